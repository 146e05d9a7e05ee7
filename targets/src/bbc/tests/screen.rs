//! Teletext, the bitmap and the loading screen.

use super::*;

const ASK: &str = "read TEXT PARSE -> sp";

#[test]
fn a_master_shows_accents_and_a_model_b_their_plain_letters() {
    let story = assemble(5, &format!("print \"äñ£ [a_b#]\"; new_line; {ASK}"));
    let release = MASTER.build(&story);
    assert_shows(&release.report.to_string(), "each shows as a plain letter");
    assert!(MASTER.start(&release).screen().contains("äñ£ [a_b#]"));
    let bbc = PLAIN.start(&PLAIN.build(&story));
    assert_eq!(bbc.teletext()[..10], *b"an\x23\x87(a\x60b\x5f)");
}

#[test]
fn reverse_video_is_a_bar_or_yellow_text() {
    let source = "split_window 1; set_window 1; set_text_style 1; print \" Hall\"; store g2 0
        pad:; print_char 32; inc_chk g2 34 ?~pad; set_text_style 0; set_window 0
        print \"a \"; set_text_style 1; print \"red\"; set_text_style 0; print \" b\"";
    let bbc = ONE_BANK.start(&ONE_BANK.build(&assemble(5, &format!("{source}; {ASK}"))));
    assert_eq!(bbc.teletext()[..7], *b"\x9d\x84Hall ");
    assert_eq!(bbc.teletext()[40..47], *b"a\x83red\x87b");
}

#[test]
fn the_loading_screen_has_the_title_and_fills_its_bar() {
    for owner in [MASTER, FOUR_BANKS, PLAIN] {
        let release = owner.build(&Probe::of(60).story());
        let mut bbc = owner.power_on(&release);
        while bbc.address() != release.symbols["machine_start"] || bbc.drives[0].reads == 0 {
            bbc.step().unwrap();
        }
        assert_shows(&String::from_utf8_lossy(&bbc.teletext()[400..440]), "Probe");
        assert_eq!(bbc.teletext()[14 * 40 + 4..][..33], [&[0xFF; 32][..], b" "].concat());
    }
}

#[test]
fn a_model_b_keeps_time() {
    for owner in [ONE_BANK, PLAIN] {
        let mut bbc = owner.start(&owner.build(&arcc_test_support::probe::timer()));
        for (tenths, rung) in [(18, false), (3, true)] {
            bbc.wait(bbc.cycles_per_second() * tenths / 10).unwrap();
            assert_eq!(bbc.screen().contains("Time."), rung);
        }
    }
}
