//! A story that outgrows a limit of the manual fails its tests, and what it does not use is free.

use arcc_compiler::Options;
use arcc_zmachine::{End, FaultKind, Session};

use crate::{LAB, compile_with, story, story_bytes};

/// The reply to JUMP, and the fault at which a walk would stop.
fn jump(source: &str, options: arcc_zmachine::Options) -> (String, Option<FaultKind>) {
    let mut session = Session::new(&story(&format!("{source}{LAB}")), options);
    session.run();
    let reply = session.send("jump");
    (reply.text(), if let End::Fault(fault) = reply.end { Some(fault.kind) } else { None })
}

#[test]
fn a_story_fault_stops_strict_play_and_no_other() {
    let texts = "on jump\n    let log = \"\"\n    for i from 1 to 900\n        \
                 change log to \"${log}${i},\"\n    say \"Done.\"\n";
    let loops = "thing cup of thing in lab\nblock dive(n)\n    for each x in lab\n        \
                 move cup to lab\n        if n > 0 and x is player\n            dive(n - 1)\n\
                 on jump\n    dive(40)\n    say \"Done.\"\n";
    for (source, reason) in [(texts, "text_space"), (loops, "too many loops")] {
        let (text, fault) = jump(source, arcc_workbench::walk::options());
        assert!(text.contains(reason) && fault == Some(FaultKind::Reported), "{text}");
        let (text, fault) = jump(source, arcc_zmachine::Options::default());
        assert!(text.matches("Story fault").count() == 1 && text.contains("Done."), "{text}");
        assert_eq!(fault, None);
    }
}

#[test]
fn the_stated_depth_passes_and_more_than_a_machine_has_fails() {
    let source = |depth| {
        format!(
            "block sum(n, a, b, c, d, e)\n    if n is 0\n        return a + b + c + d + e\n    \
             return n + sum(n - 1, b, c, d, e, a) + a + b + c + d + e\n\
             on jump\n    say \"[${{sum({depth}, turns, score, turns, score, turns)}}]\"\n"
        )
    };
    let (text, fault) = jump(&source(50), arcc_workbench::walk::options());
    assert!(text.contains("[1275]") && fault.is_none(), "{text}");
    assert_eq!(jump(&source(80), arcc_workbench::walk::options()).1, Some(FaultKind::DeepStack));
}

#[test]
fn what_a_story_does_not_use_takes_no_bytes() {
    let size = |source: &str| {
        story_bytes(compile_with(&format!("{source}{LAB}"), &[], &Options::default())).len()
    };
    let unused = "summon.matrix\nmatrix m capacity 500\ncatalog c\n    \"Never.\"\nblock hook(x)\n\
                  on jump\n    hook(lab)\n    say \"a\"\n";
    assert_eq!(size(unused), size("on jump\n    say \"a\"\n"));
    let walk = |thing: &str| {
        size(&format!(
            "thing cup of thing in lab\non jump\n    for each x in player\n        \
             say \"${{the x}}\"\n        move {thing} to nothing\n"
        ))
    };
    assert!(walk("x") + 100 < walk("cup"), "a loop that moves only its own thing pays nothing");
}
