use arcc_zmachine::opcode::Op;
use arcc_zmachine::session::PlayError;
use arcc_zmachine::{End, FaultKind, Machine, Options, Session, play};

use crate::{story, strict};

fn fault(source: &str, options: Options) -> Option<FaultKind> {
    Machine::new(&story(5, source), options).run(1_000_000).err().map(|fault| fault.kind)
}

#[test]
fn a_fault_has_its_address_and_callers() {
    let story = story(5, "nop; call_1n @divide; routine divide 0; div 1 0 -> sp");
    let mut machine = Machine::new(&story, Options::default());
    let fault = machine.run(100).unwrap_err();
    assert_eq!(fault.to_string(), "fault at $0349: division by zero");
    assert_eq!(machine.call_stack(), [0x349, 0x343]);
    assert_eq!(machine.run(100), Err(fault));
}

#[test]
fn what_cannot_go_on_is_always_a_fault() {
    let cases = [
        ("byte 0 0 0", FaultKind::IllegalOpcode(0)),
        ("byte $be 14 $ff", FaultKind::IllegalOpcode(0xbe0e)),
        ("storew 1 2", FaultKind::MissingOperand(Op::Storew)),
        ("storew $2ff 0 0", FaultKind::Write(0x2ff)),
        ("loadb $7000 0 -> sp", FaultKind::Read(0x7000)),
        ("byte $8c $70 0", FaultKind::Jump),
        ("call_1n $80", FaultKind::NotARoutine(0x200)),
        ("rtrue", FaultKind::ReturnFromMain),
        ("throw 0 3", FaultKind::Throw(3)),
        ("again:; push 1; jump again", FaultKind::StackOverflow),
        ("call_1n @deep; routine deep 0; call_1n @deep", FaultKind::StackOverflow),
        ("push local1", FaultKind::NoVariable(1)),
        ("again:; output_stream 3 TABLE; jump again", FaultKind::StreamsTooDeep),
    ];
    for (source, kind) in cases {
        assert_eq!(fault(source, Options::default()), Some(kind), "{source}");
    }
}

#[test]
fn harmless_acts_are_faults_only_when_strict() {
    let cases = [
        ("get_parent 0 -> sp", FaultKind::ObjectZero(Op::GetParent)),
        ("set_attr 0 1", FaultKind::ObjectZero(Op::SetAttr)),
        ("insert_obj 2 0", FaultKind::ObjectZero(Op::InsertObj)),
        ("get_prop 0 1 -> sp", FaultKind::ObjectZero(Op::GetProp)),
        ("print_obj 0", FaultKind::ObjectZero(Op::PrintObj)),
        ("push 1; call_1n @take; routine take 1; ret_popped", FaultKind::StackUnderflow),
        ("put_prop 3 5 0", FaultKind::NoProperty { object: 3, property: 5 }),
        ("get_parent 9000 -> sp", FaultKind::NoObject(9000)),
        ("get_next_prop 3 5 -> sp", FaultKind::NoProperty { object: 3, property: 5 }),
        ("insert_obj 2 300", FaultKind::NoObject(300)),
        ("set_attr 2 48", FaultKind::NoAttribute(48)),
        ("insert_obj 1 2", FaultKind::ObjectLoop(1)),
        ("get_prop 2 3 -> sp", FaultKind::LongProperty { object: 2, property: 3 }),
        ("storeb 0 4 99", FaultKind::HeaderWrite(4)),
        ("print_char 7", FaultKind::Unprintable(7)),
        ("draw_image 1 10", FaultKind::BadOperand { op: Op::DrawImage, value: 10 }),
        ("set_window 1; set_cursor 1 1", FaultKind::BadOperand { op: Op::SetCursor, value: 1 }),
    ];
    for (source, kind) in cases {
        assert_eq!(fault(source, Options::default()), None, "{source}");
        assert_eq!(fault(source, strict()), Some(kind), "{source}");
    }
}

#[test]
fn endless_printing_stops_before_it_fills_the_memory() {
    let story = story(5, "again:; print \"on and on and on and on\"; jump again");
    let reply = Session::new(&story, Options::default()).with_budget(u64::MAX).run();
    assert_eq!(reply.end, End::Budget);
}

#[test]
fn play_refuses_lines_after_the_end() {
    assert_eq!(play(&story(5, ""), strict(), ["look"]), Err(PlayError::Ended { typed: 0 }));
}
