//! What Infocom's compiler let pass, and its rarer forms.

use crate::{lower_files, run, run_with_warnings, values};

#[test]
fn a_slip_is_a_warning() {
    for (definitions, body, printed, warning) in [
        ("", "<TELL N ,GONE>", "0", "`GONE` is not defined, so it is 0"),
        ("", "<TELL N <GONE <PRINTN 1>>>", "10", "`GONE` is not defined, so the call does nothing"),
        ("", "ZZ <PRINTN 1>", "1", "`ZZ` is not defined, so it is ignored"),
        ("", "[A] <PRINTN 1>", "1", "`[A]` is not code, so it is ignored"),
        ("", "<AND ,GO <PRINTN 1>>", "1", "the name of a routine is no test by itself"),
        (
            "",
            "<PRINTN <NOT 0 <PRINTN 2>>>",
            "1",
            "`NOT` takes 1 argument, not 2, so the rest are ignored",
        ),
        ("<OBJECT A (IN B)>", "<PRINTN <LOC ,A>>", "0", "`B` is not defined, so it is no object"),
        (
            "<SYNTAX LIE DOWN ON OBJECT = GO>",
            "<PRINTN <==? <GETB ,ST?LIE 2> ,PR?ON>>",
            "1",
            "no `OBJECT` follows this preposition, so the line is compiled without it",
        ),
        (
            "<SYNTAX EAT OBJECT (FIND FOODBIT HELD) = GO>",
            "<PRINTN <GETB ,ST?EAT 6>>",
            "0",
            "`FIND` takes one flag, so the rest are ignored",
        ),
        (
            "<SYNTAX WALK = GO> <SYNTAX SKI = GO GO>",
            "<PRINTN <GET ,PREACTIONS 0>>",
            "0",
            "this is ignored, since `V?GO` already has no preaction",
        ),
    ] {
        let found = run_with_warnings(&format!("{definitions} <ROUTINE GO () {body}>"));
        assert_eq!(found, (printed.into(), vec![warning.into()]));
    }
}

#[test]
fn rarer_forms_of_syntax() {
    let source = "<SYNTAX HUM (SING CROON) = GO> <SYNTAX PROP UP (HELD) OBJECT = GO>";
    assert_eq!(values(source, ",ACT?HUM ,ACT?CROON <GETB ,ST?PROP 6>"), "255 255 128");
}

#[test]
fn a_variable_to_assign_may_have_its_prefix() {
    let source = r#"<GLOBAL G 0> <ROUTINE GO ("AUX" X) <SET .X 1> <INC .X> <SETG ,G .X> <INC ,G> <TELL N .X N ,G>>"#;
    assert_eq!(run(source), "23");
}

#[test]
fn a_source_that_states_no_version_takes_any() {
    let files = [("game.zil", "<SYNTAX WAIT = GO> <ROUTINE GO () <TELL N <GETB 0 0>>>")];
    assert_eq!(lower_files(&files, Some(4)).replies(&[]), ["4"]);
}

#[test]
fn an_object_that_ends_a_search_of_all_objects_is_the_last() {
    let source = r#"<ROOM HALL> <OBJECT A> <OBJECT B>
        <ROUTINE GO ("AUX" (X 1)) <REPEAT () <TELL N .X> <COND (<IGRTR? X ,HALL> <RETURN>)>>>"#;
    assert_eq!(run(source), "123");
}

#[test]
fn an_empty_table_of_bytes_has_room_for_as_many_words() {
    let tables = "<CONSTANT A <ITABLE BYTE 10>> <CONSTANT B <TABLE 0>>";
    assert_eq!(values(tables, "<GETB ,A 0> <- ,B ,A>"), "10 20");
}

#[test]
fn a_pattern_gives_the_sizes_in_a_table() {
    let tables =
        "<CONSTANT A <TABLE (PATTERN (WORD [REST BYTE WORD])) 1 2 3 4>> <CONSTANT B <TABLE 0>>";
    assert_eq!(values(tables, "<GETB ,A 2> <GETB ,A 5> <- ,B ,A>"), "2 4 6");
}

#[test]
fn a_property_pattern_takes_a_constant_for_a_number() {
    let source = "<PROPDEF KEY <> (KEY X:FIX = <BYTE .X>)> <CONSTANT BACK 8> <OBJECT A (KEY BACK)>";
    assert_eq!(values(source, "<GETB <GETPT ,A ,P?KEY> 0>"), "8");
}
