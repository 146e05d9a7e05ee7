use arcc_zmachine::quetzal::QuetzalError;
use arcc_zmachine::{Machine, Output, Stop};

use crate::saves::{SAVER, saved_game};
use crate::{started, story, strict};

/// Waits with a value on the stack, a style, a colour, an undo state and the upper window selected.
const WAITER: &str = "call_1n @inner
    routine inner 1; store local1 5; push 7; random 100 -> g3; save_undo -> g1; je g1 2 ?undone
    split_window 2; set_text_style 2; set_colour 3 6; set_window 1; set_cursor 2 4
    read TEXT PARSE 10 @timer -> sp; print_num sp; print_num sp; print_num local1
    set_text_style 4; random 1000 -> sp; print_num sp; loadb TEXT 1 -> sp; print_num sp
    restore_undo -> sp; undone:; print \"undone\"; read_char 1 -> sp; print_num sp; quit
    routine timer 0; print \"tick\"; rfalse";

fn run(machine: &mut Machine) -> (Stop, Vec<Output>) {
    (machine.run(1000).unwrap(), machine.take_output())
}

#[test]
fn a_woken_machine_goes_on_as_the_first_does() {
    let story = story(5, WAITER);
    let mut first = Machine::new(&story, strict());
    run(&mut first);
    let answers: [fn(&mut Machine); 3] = [|m| m.tick("la"), |m| m.enter("lamp"), |m| m.press(65)];
    for answer in answers {
        let mut woken = Machine::wake(&story, strict(), &first.suspend().unwrap()).unwrap();
        assert_eq!(woken.run(0), first.run(0));
        answer(&mut first);
        answer(&mut woken);
        assert_eq!(first.suspend(), None);
        let expected = run(&mut first);
        assert!(!expected.1.is_empty());
        assert_eq!(run(&mut woken), expected);
    }
}

#[test]
fn only_its_own_whole_file_wakes_a_story() {
    let file = started(WAITER).machine().suspend().unwrap();
    let wake = |source, file: &[u8]| Machine::wake(&story(5, source), strict(), file).err();
    assert_eq!(wake(SAVER, &file), Some(QuetzalError::OtherStory));
    assert_eq!(wake(SAVER, &saved_game()), Some(QuetzalError::NotQuetzal));
    assert!((0..file.len()).all(|length| wake(WAITER, &file[..length]).is_some()));
}

#[test]
fn a_save_can_be_restored_without_the_story_asking() {
    let mut machine = Machine::new(&story(5, SAVER), strict());
    assert_eq!(machine.restore_unasked(b"junk"), Err(QuetzalError::NotQuetzal));
    machine.restore_unasked(&saved_game()).unwrap();
    assert_eq!(run(&mut machine), (Stop::Quit, vec![Output::Text("2175".into())]));
}

#[test]
fn each_way_of_asking_for_fixed_pitch_is_reported() {
    for (on, off) in [
        ("set_text_style 8", "set_text_style 0"),
        ("set_font 4 -> sp", "set_font 1 -> sp"),
        ("storeb 0 $11 2", "storeb 0 $11 0"),
    ] {
        let source = format!("{on}; print \"a\"; {off}; print \"b\"");
        let [a, b] = ["a", "b"].map(|text| Output::Text(text.into()));
        assert_eq!(
            run(&mut Machine::new(&story(5, &source), strict())).1,
            [Output::FixedPitch(true), a, Output::FixedPitch(false), b]
        );
    }
}
