//! Each ceiling is either hidden from the program or reported with its excess.

use arcc_compiler::ir::*;

use crate::{build, noise, output, program, refusal, routine, say, string, table, when};

#[test]
fn an_unsupported_version_is_named() {
    assert_eq!(refusal(&program(9, |_, _| {})), "the Z-machine has no version 9");
}

#[test]
fn an_opcode_of_a_later_version_is_named() {
    let story = program(3, |_, code| code.run(Op::SetTextStyle, &[Value::int(1)]));
    assert_eq!(refusal(&story), "`set_text_style` needs version 4, and the story is version 3");
}

#[test]
fn too_many_objects() {
    let story =
        program(3, |program, _| program.objects = (0..260).map(|_| Object::default()).collect());
    assert_eq!(
        refusal(&story),
        "the story needs 260 objects, 5 more than the 255 that version 3 allows"
    );
}

#[test]
fn a_fixed_layout_does_not_spill() {
    let story = program(5, |program, _| {
        program.fixed_layout = true;
        program.attributes =
            (0..50).map(|_| Attribute { name: "a".into(), number: None }).collect();
    });
    assert_eq!(
        refusal(&story),
        "the story needs 50 attributes, 2 more than the 48 that version 5 allows"
    );
}

#[test]
fn a_property_that_is_too_long() {
    let story = program(3, |program, _| {
        program.fixed_layout = true;
        let id = program.properties.push(Property {
            name: "synonym".into(),
            number: None,
            default: Const::Int(0),
        });
        let properties = vec![(id, vec![Datum::Word(Const::Int(1)); 5])];
        program.objects.push(Object { symbol: "lamp".into(), properties, ..Object::default() });
    });
    let expected =
        "the property `synonym` of `lamp` needs 10 bytes, 2 more than the 8 that version 3 allows";
    assert_eq!(refusal(&story), expected);
}

#[test]
fn too_much_readable_memory() {
    let story = program(8, |program, code| {
        let big = table(program, vec![Datum::Word(Const::Int(0)); 33_000], Access::Writable);
        code.run(Op::StoreW, &[big, Value::int(0), Value::int(0)]);
    });
    assert!(
        refusal(&story).contains("needs 66072 bytes, 544 more than the 65528"),
        "{}",
        refusal(&story)
    );
}

#[test]
fn a_byte_that_cannot_hold_its_value() {
    let story = program(5, |program, code| {
        let bytes = table(program, vec![Datum::Byte(Const::Int(300))], Access::ReadOnly);
        code.value(Op::LoadB, &[bytes, Value::int(0)]);
    });
    assert_eq!(refusal(&story), "`300` must fit in a byte, but is 300, 45 too much");
}

/// Prints `count` texts of 2,000 bytes each, then tells a string from a routine.
fn wordy(version: u8, count: u64) -> Program {
    program(version, |program, code| {
        program.abbreviations = Some(Vec::new());
        let mut last = Value::int(0);
        for seed in 0..count {
            last = routine(program, "speech", 0, |program, code| {
                say(program, code, &noise(seed, 3000))
            });
            code.run(Op::Call, &[last]);
        }
        for (value, digit) in [(string(program, "text"), 1), (last, 2), (Value::int(0), 3)] {
            when(code, Test::IsString, &[value], |code| {
                code.run(Op::PrintNum, &[Value::int(digit)])
            });
        }
    })
}

#[test]
fn a_story_that_is_too_long() {
    let message = refusal(&wordy(3, 66));
    assert!(message.ends_with("more than the 131070 that version 3 allows"), "{message}");
}

#[test]
fn packed_addresses_reach_the_sign_bit() {
    for (version, count) in [(5, 125), (8, 250)] {
        let story = wordy(version, count);
        assert!(build(&story).story.len() > 2000 * count as usize);
        assert!(output(&story, &[]).ends_with(&(noise(count - 1, 3000) + "1")));
    }
}

/// A loop around `count` instructions of four bytes.
fn long_loop(count: i16) -> Program {
    program(5, |_, code| {
        let (rounds, sum) = (code.local(), code.local());
        let (head, done) = (code.block(), code.block());
        code.fall_into(head);
        when(code, Test::Equal, &[rounds.into(), Value::int(1)], |code| {
            (0..count).for_each(|_| code.emit(Op::Add, &[sum.into(), Value::int(2)], Some(sum)));
        });
        code.emit(Op::Add, &[rounds.into(), Value::int(1)], Some(rounds));
        code.branch(Test::Less, &[rounds.into(), Value::int(3)], head, done);
        code.enter(done);
        code.run(Op::PrintNum, &[sum.into()]);
    })
}

#[test]
fn branches_reach_at_every_width() {
    for count in (10..20).chain(2040..2052).chain([8000]) {
        assert_eq!(output(&long_loop(count), &[]), (2 * count).to_string());
    }
    assert!(refusal(&long_loop(9000)).starts_with("the routine `main` needs 360"));
}

#[test]
fn a_routine_can_print_more_text_than_a_jump_can_cross() {
    let story =
        program(5, |program, code| (0..40).for_each(|seed| say(program, code, &noise(seed, 1500))));
    assert_eq!(output(&story, &[]), (0..40).map(|seed| noise(seed, 1500)).collect::<String>());
}

#[test]
fn a_spilled_property_has_an_address_and_a_length() {
    let story = program(5, |program, code| {
        let mut object = Object::default();
        for index in 0..70 {
            let id = program.properties.push(Property {
                name: "p".into(),
                number: None,
                default: Const::Int(0),
            });
            object
                .properties
                .push((id, vec![Datum::Word(Const::Int(index)); 1 + index as usize % 3]));
            let address = code.value(
                Op::GetPropAddr,
                &[Const::Object(ObjectId(0)).into(), Const::Property(id).into()],
            );
            for (op, args) in
                [(Op::GetPropLen, vec![address]), (Op::LoadW, vec![address, Value::int(index % 3)])]
            {
                let value = code.value(op, &args);
                code.run(Op::PrintNum, &[value]);
            }
        }
        program.objects.push(object);
    });
    assert_eq!(
        output(&story, &[]),
        (0..70).map(|index| format!("{}{index}", 2 + index % 3 * 2)).collect::<String>()
    );
}

#[test]
fn locals_spill_past_the_globals_up_to_a_limit() {
    let summing = |count: i16| {
        program(5, |_, code| {
            let locals: Vec<Value> = (0..count)
                .map(|index| code.value(Op::Add, &[Value::int(index), Value::int(0)]))
                .collect();
            let sum = locals.into_iter().reduce(|sum, local| code.value(Op::Sub, &[sum, local]));
            code.run(Op::PrintNum, &[sum.unwrap()]);
        })
    };
    assert_eq!(output(&summing(256), &[]), "-32640");
    assert_eq!(
        refusal(&summing(2005)),
        "`main` needs 2005 locals at once, 5 more than the 2000 allowed"
    );
}
