//! MAME, which is strict about the drive's timing, with keys held on its real matrix.

use crate::spectrum::simulator::matrix;
use arcc_imgconv::read_picture;

use super::*;

const ROMS: &str = "/usr/share/spectrum-roms";

/// The screen after `keys`. A screenshot is left in the rig.
fn screen_after(built: &Built, rig: &Rig, keys: &str) -> Vec<u8> {
    let rom = |number| fs::read(format!("{ROMS}/plus3-{number}.rom")).expect("spectrum-roms");
    rig.write("specpls3/40092.ic7", &[rom(0), rom(1)].concat());
    rig.write("specpls3/40093.ic8", &[rom(2), rom(3)].concat());

    let rows = |key| format!("{:?}", matrix(key).unwrap()).replace('[', "{").replace(']', "},");
    let (keys, idle) = (keys.chars().map(rows).collect::<String>(), built.symbol("key_idle"));
    let values = format!("{{{keys}}}, {idle}, {}, {SHADOW_PAGING}", built.symbol("SCREEN"));
    let script = format!(
        "local KEYS, IDLE, SCREEN, SHADOW_PAGING = {values}\n{}",
        include_str!("drive.lua")
    );
    rig.write("drive.lua", script.as_bytes());
    let arguments = "specpls3 -flop1 game.dsk -noreadconfig -rompath . -video none -sound none -nothrottle \
        -skip_gameinfo -noplugins -snapshot_directory . -snapname shot -seconds_to_run 120 -autoboot_script drive.lua";
    rig.run("/usr/games/mame", &arguments.split_whitespace().collect::<Vec<_>>());
    rig.read("screen.bin")
}

#[test]
#[ignore = "needs MAME and the Spectrum ROMs"]
fn the_plus3_boots_pages_saves_restores_and_shows_the_picture_on_either_screen() {
    [Probe { band_rows: 12, ..Probe::default() }, shadow::WIDE].into_iter().for_each(assert_plays);
}

fn assert_plays(probe: Probe) {
    let story = probe.story();
    let art = pictures(Mode::Twelve, [11]);
    let built = build_as(Request { pictures: Some(&art), ..request(&story) }, Kind::Disk);
    let mut rehearsal = Rehearsal::of(built.power_on());
    rehearsal.start().unwrap();
    play(
        &mut rehearsal,
        &[("x", "Probe ready."), ("p 11", ""), ("C", ""), ("s", ""), ("a_oo", "Result 1.")],
    );
    play(
        &mut rehearsal,
        &[("c", ""), ("r", "Disk: a-oo"), ("a_oo", "Result 2."), ("n", "Count 1.")],
    );
    let (rig, _) = rig(&built);
    rehearsal.assert_same_screen(&built, &screen_after(&built, &rig, &rehearsal.keys));

    // MAME has its own level for a gun that is lit but not bright.
    let levels = |pixel: [u8; 3]| pixel.map(|gun| u8::from(gun > 0) + u8::from(gun == 255));
    let shot = read_picture(&rig.read("shot.png")).unwrap();
    let left = (shot.width() - 256) / 2;
    for (x, y, pixel) in picture(Mode::Twelve, 11).render().enumerate_pixels() {
        assert_eq!(levels(shot.get_pixel(left + x, 48 + y).0), levels(pixel.0), "at {x}, {y}");
    }
}
