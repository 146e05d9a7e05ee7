use arcc_zmachine::header::at;
use arcc_zmachine::memory::Memory;
use arcc_zmachine::{End, Machine, Options, Session, Stop, Story, zscii};

use crate::{replies, started, story, strict};
use arcc_test_support::zcode::{assemble, set_word};

const TEXT: usize = 0x200;
const PARSE: usize = 0x260;

fn bytes(machine: &Machine, address: usize, length: usize) -> &[u8] {
    &machine.memory().dynamic()[address..][..length]
}

#[test]
fn a_line_is_lowered_split_and_looked_up() {
    let mut session = started("read TEXT PARSE -> g1");
    session.send("TAKE  CAFÉ,zzz");
    let machine = session.machine();
    assert_eq!(bytes(machine, TEXT, 16), b"\x28\x0etake  caf\xaa,zzz");
    assert_eq!(
        bytes(machine, PARSE, 18),
        [6, 4, 3, 0x11, 4, 2, 3, 0x05, 4, 8, 0, 0, 1, 12, 0, 0, 3, 13]
    );
    assert_eq!(machine.global(17), Ok(13));
}

#[test]
fn early_versions_end_the_line_with_a_zero_within_the_buffer() {
    let mut session =
        Session::new(&story(3, "storeb TEXT 0 5; storeb TEXT 6 99; read TEXT PARSE"), strict());
    session.run();
    session.send("lampshade");
    assert_eq!(bytes(session.machine(), TEXT, 7), b"\x05lamp\0\x63");
    assert_eq!(bytes(session.machine(), PARSE, 6), [6, 1, 3, 0x09, 4, 1]);
}

#[test]
fn words_beyond_the_parse_buffer_are_dropped() {
    let mut session = started("storeb PARSE 0 1; read TEXT PARSE -> g1");
    session.send("a b");
    assert_eq!(bytes(session.machine(), PARSE, 10), [1, 1, 0, 0, 1, 2, 0, 0, 0, 0]);
}

#[test]
fn a_second_dictionary_fills_only_its_own_slots() {
    let source = "read TEXT PARSE -> g1; storew TABLE 0 6; storew TABLE 1 -1
        encode_text TEXT 3 7 TABLE+4; tokenise TEXT PARSE TABLE 1";
    let mut session = started(source);
    session.send("take zzz");
    assert_eq!(bytes(session.machine(), PARSE, 10), [6, 2, 3, 0x11, 4, 2, 2, 0x84, 3, 7]);
}

#[test]
fn a_typed_line_presses_one_key() {
    let source = "again:; read_char 1 -> sp; print_num sp; jump again";
    assert_eq!(replies(5, source, &["ab", "", "é", "’"]), ["", "97", "13", "170", "39"]);
}

#[test]
fn left_over_input_starts_the_line() {
    let source = "storew TEXT 0 $2801; storeb TEXT 2 $61; read TEXT 0 -> g1; print_table TEXT+2 2";
    assert_eq!(replies(5, source, &["b"])[1], "ab");
}

#[test]
fn a_timer_keeps_the_line_until_its_routine_gives_up() {
    let source = "read TEXT PARSE 5 @timer -> g2; routine timer 0; inc_chk g1 1 ?rtrue; rfalse";
    let mut machine = Machine::new(&story(5, source), strict());
    machine.run(100).unwrap();
    machine.tick("ta");
    let Ok(Stop::Line(prompt)) = machine.run(100) else { panic!("the input goes on") };
    assert_eq!((prompt.initial.as_str(), prompt.timer), ("ta", Some(5)));
    machine.tick("tak");
    assert_eq!(machine.run(100), Ok(Stop::Quit));
    assert_eq!((machine.global(18), machine.memory().byte(TEXT as u32 + 1)), (Ok(0), Ok(0)));
}

#[test]
fn only_listed_function_keys_end_a_line() {
    let mut file = assemble(5, "read TEXT 0 -> g1");
    set_word(&mut file, at::TERMINATORS, 0x280);
    file[0x280..0x282].copy_from_slice(&[zscii::UP, b'a']);
    let mut machine = Machine::new(&Story::load(&file).unwrap(), strict());
    assert_eq!(
        [zscii::UP, zscii::DOWN, b'a'].map(|key| machine.terminates(key)),
        [true, false, false]
    );
    machine.run(9).unwrap();
    machine.finish_line("x", zscii::UP);
    assert_eq!(machine.global(17), Ok(zscii::UP.into()));
}

#[test]
fn a_snapshot_plays_on_alone_in_another_thread() {
    let mut session =
        started("again:; read_char 1 -> sp; add g1 sp -> g1; print_num g1; jump again");
    let mut copy = session.clone();
    assert_eq!(std::thread::spawn(move || copy.send("a").text()).join().unwrap(), "97");
    assert_eq!(session.send("b").text(), "98");
}

#[test]
fn a_reply_tells_the_windows_apart() {
    let source = "print \"low\"; split_window 2; set_window 1; print \"1. \"; set_text_style 2; print \"Ask^2. Go\"
        set_window 0; print \">\"; read_char 1 -> sp";
    let reply = Session::new(&story(5, source), Options::default()).run();
    assert_eq!((reply.text().as_str(), reply.end), ("low>", End::Key));
    assert_eq!(reply.both_windows(), "low\n1. Ask\n2. Go\n>");
}
