//! How undo, restore and the cache share memory.

use arcc_test_support::probe::Probe;
use arcc_test_support::read_passages;
use arcc_test_support::zcode::set_word;
use arcc_zmachine::header::at;

use super::*;

const BANKED: Shape = SHAPES[1];
const UNBANKED: Shape = SHAPES[2];

/// Its dynamic memory is far more than an ordinary turn writes to.
fn wide() -> Probe {
    Probe { table_bytes: 9_000, ..Probe::of(60) }
}

#[test]
fn undo_copies_only_the_pages_that_a_turn_writes_to() {
    let mut machine = Board::new(&Probe { table_bytes: 9_000, ..Probe::of(16) }.story(), BANKED);
    machine.start().unwrap();
    play(&mut machine, &[("k", ""), ("c", "Count 1.")]);
    assert!(machine.stash_writes <= 5, "{}", machine.stash_writes);
    play(&mut machine, &[("f 1", ""), ("k", ""), ("f 2", ""), ("u", ""), ("v", "Sum 9000.")]);
    play(&mut machine, &[("f 3", ""), ("u", "Result 2."), ("v", "Sum 0."), ("n", "Count 0.")]);
}

#[test]
fn a_word_across_two_pages_is_undone_whole() {
    for write in ["storew $1ff 0 $1234", "copy_table TABLE $1ff 2", "copy_table $1ff 0 2"] {
        let source = format!(
            "storew TABLE 0 5; storew $1ff 0 777; save_undo -> g1; je g1 2 ?back
            {write}; restore_undo -> g1; back:; loadw $1ff 0 -> sp; print_num sp"
        );
        // The globals' pages are always copied, so they move out of the way.
        let mut story = assemble(5, &source);
        set_word(&mut story, at::GLOBALS, 0x2f0);
        assert_eq!(shown(&agree_on(BANKED, &story, &[])), "777");
    }
}

#[test]
fn a_large_turn_and_a_restore_borrow_from_the_cache_and_give_it_back() {
    let story = wide().story();
    let mut machine = Board::roomy(&story, UNBANKED);
    let layout = &machine.interpreter.layout;
    assert!(layout.stash_pages * 256 < 9_000 / 2, "{layout:?}");
    machine.start().unwrap();
    play(&mut machine, &[("f 1", ""), ("s", "Result 1."), ("k", ""), ("f 2", "")]);
    read_passages(&mut machine, wide(), 11);
    play(&mut machine, &[("u", "Result 2."), ("v", "Sum 9000."), ("f 3", "")]);
    machine.save[300] ^= 1;
    play(&mut machine, &[("r", "damaged"), ("v", "Sum 27000.")]);
    machine.save[300] ^= 1;
    play(&mut machine, &[("r", "Result 2."), ("v", "Sum 9000.")]);

    let mut lap = || {
        let before = machine.reads;
        (150..200).for_each(|number| play(&mut machine, &[(&format!("t {number}"), "Passage")]));
        machine.reads - before
    };
    assert!(lap() > 40);
    lap();
    assert_eq!(lap(), 0);
}

#[test]
fn a_page_in_use_outlasts_many_that_are_read_once() {
    let mut machine = Board::roomy(&Probe::of(120).story(), UNBANKED);
    machine.start().unwrap();
    play(&mut machine, &[("t 470", "Passage 470.")]);
    for number in 200..440 {
        play(&mut machine, &[(&format!("t {number}"), "Passage")]);
        let before = machine.reads;
        play(&mut machine, &[("t 470", "Passage 470.")]);
        // The first round of the hand finds every page marked.
        assert!(machine.reads == before || number < 320, "{number}");
    }
}

/// A version 4 story, and so one without undo. `s` saves and `r` restores, in capitals from deep
/// in the stack.
fn saver(length: usize, dynamic: usize) -> Vec<u8> {
    let source = "key:; read_char 1 -> g1; store g2 0; jl g1 97 ?~go; store g2 40
        go:; call_vs @nest g2 -> g3; print_num g3; new_line; jump key
        routine nest 8; jz local1 ?act; sub local1 1 -> sp; call_vs @nest sp -> sp; ret_popped
        act:; or g1 32 -> sp; je sp 115 ?keep; restore -> sp; ret_popped; keep:; save -> sp; ret_popped";
    let mut story = assemble(4, source);
    story.resize(length, 0);
    set_word(&mut story, at::LENGTH, length / 4);
    set_word(&mut story, at::STATIC_BASE, dynamic);
    story
}

#[track_caller]
fn answers(machine: &mut Board, keys: &[(char, &str)]) {
    for &(key, expected) in keys {
        let reply = machine.type_key(key).unwrap().text;
        assert!(reply.trim_end().ends_with(expected), "{key}: {reply}");
    }
}

#[test]
fn without_undo_a_restore_needs_no_memory_beside_the_cache() {
    let mut machine = Board::roomy(&saver(94_000, 12_000), BANKED);
    let layout = &machine.interpreter.layout;
    assert!(layout.stash_pages * 256 < 12_000 / 2, "{layout:?}");
    machine.start().unwrap();
    answers(&mut machine, &[('S', "1"), ('R', "2")]);
    machine.save[20] ^= 1;
    answers(&mut machine, &[('R', "0"), ('s', "1"), ('r', "2")]);
}

#[test]
fn the_last_pages_of_memory_are_won_by_backing_up_less_of_the_stack() {
    let is_short = |machine: &Board| {
        machine.interpreter.symbol("BACKUP_FLOOR") * 256
            > machine.interpreter.symbol("STACK_BOTTOM")
    };
    let sizes = (26_000..).step_by(512);
    let mut machine =
        sizes.map(|size| Board::new(&saver(size, 0x300), Shape::FLAT)).find(is_short).unwrap();
    machine.start().unwrap();
    answers(&mut machine, &[('S', "1"), ('r', "2"), ('R', "0"), ('s', "1"), ('R', "2")]);
    machine.save[20] ^= 1;
    answers(&mut machine, &[('R', "0"), ('r', "0")]);
}
