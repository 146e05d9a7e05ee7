use arcc_zmachine::files::MemoryFiles;
use arcc_zmachine::quetzal::QuetzalError;
use arcc_zmachine::{Game, Machine, Options, Output, Reply, Session, Stop, play};

use crate::{printed, replies, started, story, strict};

/// Saves inside a routine, changes everything, restores, and shows what came back.
pub const SAVER: &str = "store g1 1; call_2s @keep 5 -> sp; print_num sp
    routine keep 1; push 7; save -> g2; print_num g2; je g2 2 ?back
    store g1 9; store local1 9; store sp 9; restore -> sp; print_num sp
    back:; print_num g1; print_num sp; ret local1";

fn notices(reply: &Reply) -> String {
    reply
        .output
        .iter()
        .map(|event| if let Output::Notice(text) = event { text.as_str() } else { "" })
        .collect()
}

fn at_restore(source: &str) -> Machine {
    let mut machine = Machine::new(&story(5, source), strict());
    while machine.run(100) == Ok(Stop::Save(None)) {
        machine.file_done(false);
    }
    machine
}

pub fn saved_game() -> Vec<u8> {
    let mut session = started(SAVER);
    session.send("slot");
    session.files().0["slot"].clone()
}

#[test]
fn a_restore_brings_back_memory_locals_and_stack() {
    for version in [4, 5, 8] {
        assert_eq!(replies(version, SAVER, &["slot", "slot"]), ["", "1", "2175"]);
    }
    assert_eq!(replies(5, SAVER, &["slot", "other"])[2], "0999");
}

#[test]
fn version_3_branches_on_a_save_and_again_on_its_restore() {
    let source = "save ?~end; print_num g1; inc g1; restore ?end; end:";
    assert_eq!(replies(3, source, &["slot", "slot", "none"]), ["", "0", "0", ""]);
}

#[test]
fn quetzal_is_written_byte_for_byte() {
    let file = saved_game();
    let checksum = story(5, SAVER).header().checksum.to_be_bytes();
    let header = [&b"IFhd\0\0\0\x0d\0\x01260101"[..], &checksum, b"\0\x03\x57\0"].concat();
    assert_eq!(file[12..34], header);
    let frames = b"Stks\0\0\0\x14\0\0\0\0\0\0\0\0\0\x03\x49\x01\0\x01\0\x01\0\x05\0\x07";
    let (last_chunks, fingerprint) = file[file.len() - 40..].split_at(28);
    assert_eq!((last_chunks, &fingerprint[..8]), (&frames[..], &b"ArcF\0\0\0\x04"[..]));
}

#[test]
fn a_wrong_file_is_refused_and_the_game_goes_on() {
    let file = saved_game();
    assert_eq!(at_restore(SAVER).restore(b"hello"), Err(QuetzalError::NotQuetzal));
    assert_eq!(at_restore(SAVER).restore(&file[..60]), Err(QuetzalError::Truncated));
    let mut other = at_restore("restore -> sp; print_num sp");
    assert_eq!(other.restore(&file), Err(QuetzalError::OtherStory));
    assert_eq!(other.run(9), Ok(Stop::Quit));
    assert_eq!(other.take_output(), [Output::Text("0".into())]);
}

#[test]
fn a_save_asks_before_it_overwrites() {
    let mut session = started("again:; inc g1; save -> sp; print_num sp; jump again");
    assert_eq!(notices(&session.send("")), "Save to [story.qzl]: ");
    let first = session.files().clone();
    assert_eq!(notices(&session.send("")), "story.qzl exists. Overwrite it? (y/n) ");
    assert_eq!((session.send("").text().as_str(), session.files()), ("0", &first));
    session.send("story.qzl");
    assert_eq!(session.send("yes").text(), "1");
    assert_ne!(session.files(), &first);
}

#[test]
fn a_story_cannot_choose_a_file_to_write() {
    let name = "output_stream 3 TABLE; print \"/etc/Pass.wd\"; output_stream -3";
    let source = format!(
        "{name}; restore TEXT 2 TABLE+1 0 -> sp; print_num sp; save TABLE+2 2 TABLE+1 0 -> sp
        restore TEXT 9 TABLE+1 0 -> sp; print_num sp"
    );
    let mut session = Session::new(&story(5, &source), strict());
    let opening = session.run();
    assert_eq!((opening.text(), notices(&opening)), ("0".into(), "Save to [etcpass.aux]: ".into()));
    assert_eq!(session.files(), &MemoryFiles::default());
    assert_eq!(session.send("").text(), "2");
}

#[test]
fn undo_goes_back_as_many_turns_as_are_kept() {
    let source = "again:; inc g1; save_undo -> g2; je g2 2 ?undone; jl g1 3 ?again; jump undo
        undone:; print_num g1; undo:; restore_undo -> sp";
    let with = |undo_levels| {
        play(&story(5, source), Options { undo_levels, ..strict() }, [""; 0]).unwrap().concat()
    };
    assert_eq!([0, 1, 100].map(with), ["", "3", "321"]);
}

#[test]
fn restart_keeps_only_two_flags() {
    let source =
        "print_num g1; inc g1; loadw 0 8 -> sp; test sp 2 ?end; storew 0 8 2; restart; end:";
    assert_eq!(printed(5, source), "00");
}

#[test]
fn a_transcript_is_named_once_and_holds_the_lower_window() {
    let source =
        "storew 0 8 1; print \"a>\"; split_window 1; set_window 1; print \"status\"; set_window 0
        read TEXT 0 -> sp; output_stream -2; print \"b\"; output_stream 2; print \"c\"";
    let mut session = started(source);
    session.send("log");
    session.send("Go");
    assert_eq!(session.files().0["log"], b"a>Go\nc");
}

#[test]
fn recorded_commands_replay() {
    let reads = "read TEXT 0 -> sp; read_char 1 -> sp; print_table TEXT+2 4; print_num sp";
    let mut recorder = started(&format!("output_stream 4; {reads}"));
    let heard = ["", "a[1]", "x"].map(|line| recorder.send(line).text()).concat();
    assert_eq!(
        (heard.as_str(), &recorder.files().0["story.rec"][..]),
        ("a[1]120", &b"a[91]1]\n[120]\n"[..])
    );

    let machine = Machine::new(&story(5, &format!("input_stream 1; {reads}")), strict());
    let mut player = Session::of(Game::new(machine, recorder.files().clone()));
    player.run();
    assert_eq!(player.send("").text(), heard);
}
