use crate::{lower, lower_files, run, values};

/// Prints `count` bytes from an address.
const DUMP: &str =
    r#"<ROUTINE DUMP (AT COUNT) <DO (I 0 <==? .I .COUNT>) <TELL N <GETB .AT .I> " ">>>"#;

fn bytes(definitions: &str, address: &str, count: &str) -> String {
    run(&format!("{definitions} {DUMP} <ROUTINE GO () <DUMP {address} {count}>>")).trim_end().into()
}

fn property(definitions: &str, name: &str) -> String {
    let address = format!("<GETPT ,IT ,P?{name}>");
    bytes(definitions, &address, &format!("<PTSIZE {address}>"))
}

#[test]
fn versions_by_name_and_number() {
    for (line, version) in [
        ("", 3),
        ("<VERSION ZIP>", 3),
        ("<version ezip>", 4),
        ("<VERSION XZIP>", 5),
        ("<VERSION 8>", 8),
    ] {
        assert_eq!(values(line, "<GETB 0 0>"), version.to_string());
    }
    let overridden =
        lower_files(&[("a.zil", "<VERSION 5> <ROUTINE GO () <TELL N <GETB 0 0>>>")], Some(8));
    assert_eq!(overridden.replies(&[]), ["8"]);
}

#[test]
fn the_header_has_the_release_and_the_clock() {
    assert_eq!(
        values(
            "<VERSION ZIP TIME> <CONSTANT RELEASEID 42>",
            "<LOWCORE RELEASEID> <BAND <GETB 0 1> 2>"
        ),
        "42 2"
    );
}

#[test]
fn the_status_line_globals_come_first() {
    let definitions =
        "<GLOBAL OTHER 9> <GLOBAL MOVES 7> <GLOBAL SCORE 5> <GLOBAL HERE HALL> <ROOM HALL>";
    assert_eq!(bytes(definitions, "<LOWCORE GLOBALS>", "6"), "0 1 0 5 0 7");
}

#[test]
fn table_forms() {
    for (table, expected) in [
        ("<TABLE 1 258 #BYTE 3 <>>", "0 1 1 2 3 0 0"),
        ("<LTABLE (PURE) 7 8>", "0 2 0 7 0 8"),
        ("<PLTABLE -1>", "0 1 255 255"),
        ("<TABLE (BYTE LENGTH) 7 #WORD 8 -1>", "3 7 0 8 255"),
        (r#"<TABLE (STRING) "a|" 0>"#, "97 13 0"),
        ("<ITABLE NONE 2>", "0 0 0 0"),
        ("<ITABLE BYTE 2 9>", "2 9 9"),
        ("<ITABLE WORD 1>", "0 1 0 0"),
        ("<ITABLE 2 (BYTE) 1 2>", "1 2 1 2"),
        ("<ITABLE 3 (BYTE) '<SETG N <+ ,N 1>>>", "1 2 3"),
        ("<ITABLE 1 (LEXV) 0 #BYTE 0 #BYTE 0>", "1 0 0 0 0 0"),
        ("<ITABLE 2 (LEXV) 7 0>", "2 0 0 7 0 0 0 7 0 0"),
        ("<TABLE (LEXV) 1 2 3 4>", "2 0 0 1 2 3 0 4 0 0"),
        ("<REST <PUTB <ZPUT <TABLE 0 0 #BYTE 0> 1 5> 4 6> 2>", "0 5 6"),
    ] {
        let definitions = format!("<SETG N 0> <GLOBAL IT {table}>");
        let count = expected.split(' ').count();
        assert_eq!(bytes(&definitions, ",IT", &count.to_string()), expected, "{table}");
    }
}

#[test]
fn writable_tables_lie_in_the_order_of_their_definitions() {
    let definitions =
        "<GLOBAL A <ITABLE NONE 3>> <GLOBAL UNUSED <ITABLE BYTE 4 0>> <GLOBAL B <TABLE 0>>";
    assert_eq!(
        values(definitions, "<- ,B ,A> <BIND () <PUT <REST ,A 11> 0 77> <GET ,B 0>>"),
        "11 77"
    );
}

#[test]
fn data_can_name_what_is_defined_later() {
    let definitions = r#"<GLOBAL ALL <TABLE ,LIST INNER ,SIZE F <TABLE 4> ,P?SIZE>>
        <OBJECT LIST (SIZE ,SIZE)> <GLOBAL INNER <TABLE 2>> <CONSTANT SIZE <+ 1 2>> <ROUTINE F () 5>"#;
    let forms = "<==? <GET ,ALL 0> ,LIST> <GET <GET ,ALL 1> 0> <GET ,ALL 2> <GET <GET ,ALL 4> 0> <APPLY <GET ,ALL 3>> <GETP ,LIST <GET ,ALL 5>>";
    assert_eq!(values(definitions, forms), "1 2 3 4 5 3");
}

#[test]
fn a_name_may_be_that_of_a_built_in() {
    let definitions = "<OBJECT TABLE> <GLOBAL LENGTH 4> <GLOBAL T2 <TABLE ,TABLE ,LENGTH <LENGTH (1 2)>>> <ROUTINE MIN () 9>";
    assert_eq!(values(definitions, "<GET ,T2 0> <GET ,T2 1> <GET ,T2 2> <MIN>"), "1 4 2 9");
}

#[test]
fn redefine_lets_the_later_definition_win() {
    assert_eq!(
        values("<CONSTANT K 1> <CONSTANT K 1> <SET REDEFINE T> <GLOBAL G 1> <GLOBAL G 2>", ",K ,G"),
        "1 2"
    );
}

#[test]
fn rooms_are_numbered_first_unless_the_source_says_otherwise() {
    let objects = "<OBJECT A> <ROOM B> <OBJECT C>";
    assert_eq!(values(objects, ",A ,B ,C ,LAST-OBJECT"), "2 1 3 3");
    assert_eq!(values(&format!("{objects} <ORDER-OBJECTS? DEFINED>"), ",A ,B ,C"), "1 2 3");
    assert_eq!(values(&format!("{objects} <ORDER-OBJECTS? ROOMS-LAST>"), ",A ,B ,C"), "1 3 2");
}

#[test]
fn defaults_flags_and_directions() {
    let definitions = "<PROPDEF SIZE 5> <DIRECTIONS NORTH IN> <BIT-SYNONYM ONBIT LITBIT> <OBJECT A (FLAGS LITBIT TAKEBIT)>";
    assert_eq!(
        values(
            definitions,
            "<GETP ,A ,P?SIZE> ,P?NORTH ,LOW-DIRECTION ,P?SIZE ,ONBIT ,LITBIT ,TAKEBIT"
        ),
        "5 31 30 29 31 31 30"
    );
}

#[test]
fn each_kind_of_exit_has_its_length() {
    let world = r#"<DIRECTIONS NORTH EAST WEST SOUTH UP IN> <GLOBAL FLAG 7> <ROUTINE F ()>
        <ROOM IT (IN DOOR) (NORTH TO IT) (EAST "No.") (WEST PER F) (SOUTH TO IT IF FLAG) (UP TO IT IF DOOR IS OPEN) (IN SORRY "No.")>
        <OBJECT DOOR> <ROUTINE SIZE (P) <PTSIZE <GETPT ,IT .P>>>"#;
    let sizes = "<SIZE ,P?NORTH> <SIZE ,P?EAST> <SIZE ,P?WEST> <SIZE ,P?SOUTH> <SIZE ,P?UP> <SIZE ,P?IN> <LOC ,IT>";
    assert_eq!(values(world, sizes), "1 2 3 4 5 2 2");
    assert_eq!(property(world, "UP"), "1 2 0 0 0");
    assert_eq!(values(world, "<VALUE <GETB <GETPT ,IT ,P?SOUTH> 1>>"), "7");
    let world = format!("<VERSION 4> {world}");
    assert_eq!(values(&world, sizes), "2 3 4 5 6 3 2");
    assert_eq!(property(&world, "UP"), "0 1 0 2 0 0");
    assert_eq!(values(&world, "<VALUE <GETB <GETPT ,IT ,P?SOUTH> 4>>"), "7");
}

#[test]
fn adjectives_and_globals_are_bytes_in_version_3() {
    let world = "<OBJECT IT (ADJECTIVE RED BIG) (GLOBAL IT SKY) (MIXED #BYTE 1 2)> <OBJECT SKY>";
    assert_eq!(property(world, "ADJECTIVE"), "255 254");
    assert_eq!(property(world, "GLOBAL"), "1 2");
    assert_eq!(property(world, "MIXED"), "1 0 2");
    let world = format!("<VERSION 5> {world}");
    assert_eq!(property(&world, "GLOBAL"), "0 1 0 2");
    assert_eq!(
        values(&world, "<==? <GET <GETPT ,IT ,P?ADJECTIVE> 1> ,W?BIG> <==? ,A?BIG ,W?BIG>"),
        "1 1"
    );
}

#[test]
fn a_program_can_write_a_word_over_an_objects_name() {
    let source = r#"<OBJECT STAND-IN (DESC "pseudo") (ACTION GO)> <ROOM HALL (PSEUDO "CHASM" GO)>
        <ROUTINE GO ("AUX" (WORD <GET <GETPT ,HALL ,P?PSEUDO> 0>) (NAME <BACK <GETPT ,STAND-IN ,P?ACTION> 5>))
          <PUT .NAME 0 <GET .WORD 0>> <PUT .NAME 1 <GET .WORD 1>>
          <TELL D ,STAND-IN " pseudo, pseudo. pseudo! pseudo? pseudo; pseudo">>"#;
    assert!(run(source).starts_with("chasm pseudo"));
}

#[test]
fn propdef_patterns_lay_out_a_property() {
    let patterns = r#"<DIRECTIONS UP>
        <PROPDEF HEIGHT <> (HEIGHT F:FIX FEET "OPT" I:FIX = (H-SIZE 3) <WORD .F> (H-INCHES <BYTE .I>))
                           (HEIGHT TINY = <BYTE 1>)>
        <PROPDEF PAIRS <> (PAIRS "MANY" O:OBJECT N:FIX = "MANY" <OBJECT .O> <BYTE .N>)>
        <PROPDEF DIRECTIONS <> (DIR VIA R:ROOM = <BYTE 9> <ROOM .R>)>"#;
    for (clause, expected) in [
        ("HEIGHT 5 FEET 11", "0 5 11"),
        ("HEIGHT 6 FEET", "0 6 0"),
        ("HEIGHT TINY", "1"),
        ("PAIRS IT 7 IT 8", "1 7 1 8"),
        ("UP VIA IT", "9 1"),
    ] {
        let name = clause.split(' ').next().unwrap();
        assert_eq!(property(&format!("{patterns} <OBJECT IT ({clause})>"), name), expected);
    }
    assert_eq!(values(patterns, ",H-SIZE ,H-INCHES"), "3 2");
}

#[test]
fn what_the_source_prints_while_it_compiles_is_a_note() {
    assert_eq!(
        lower(r#"<PRINC "Building "> <PRINC 2> <CRLF> <ROUTINE GO ()>"#).report(),
        "note: Building 2\n"
    );
}

#[test]
fn the_supplied_constants_read_an_exit() {
    for (version, small) in [(3, "GETB"), (5, "GET")] {
        let definitions = format!(
            "<VERSION {version}> <DIRECTIONS UP DOWN> <GLOBAL OK 9> <OBJECT GATE>
             <ROOM A (UP TO A IF OK ELSE \"x\") (DOWN TO A IF GATE IS OPEN ELSE \"y\")>
             <GLOBAL C 0> <GLOBAL D 0>"
        );
        let forms = format!(
            "<==? <PTSIZE <SETG C <GETPT ,A ,P?UP>>> ,CEXIT> <VALUE <GETB ,C ,CEXITFLAG>>
             <==? <GET ,C ,CEXITSTR> \"x\"> <==? <PTSIZE <SETG D <GETPT ,A ,P?DOWN>>> ,DEXIT>
             <==? <{small} ,D ,DEXITOBJ> ,GATE> <==? <GET ,D ,DEXITSTR> \"y\">"
        );
        assert_eq!(crate::values(&definitions, &forms), "1 9 1 1 1 1");
    }
}
