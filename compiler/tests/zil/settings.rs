//! Each setting works, or is an error that names it.

use crate::{lower, refuses, run, run_with_warnings, values};

const GRAMMAR: &str = "<SYNTAX PUT = GO> <SYNTAX PUT ON OBJECT (HELD) = GO <> WEAR>
    <SYNTAX PUT OBJECT (MANY) IN OBJECT (FIND OPENBIT) = GO <> STOW> <PREP-SYNONYM IN INTO>";

fn bytes(definitions: &str, table: &str, range: std::ops::Range<u8>) -> String {
    values(definitions, &range.map(|at| format!("<GETB {table} {at}>")).collect::<String>())
}

#[test]
fn compact_syntaxes() {
    let source = format!("<SETG COMPACT-SYNTAXES? T> {GRAMMAR}");
    assert_eq!(bytes(&source, ",ST?PUT", 0..14), "3 128 2 0 4 62 31 0 127 1 0 128 0 0");
}

#[test]
fn compact_vocabulary() {
    let source = format!("<SETG COMPACT-VOCABULARY? T> {GRAMMAR}");
    let forms = "<GETB ,VOCAB 4> <GETB ,W?PUT 5> <GETB ,W?IN 5> <GET ,PREPOSITIONS 0>
                 <==? <GET ,PREPOSITIONS 4> ,W?INTO> <GETB ,PREPOSITIONS 10>";
    assert_eq!(values(&source, forms), "6 255 0 3 1 254");
}

#[test]
fn a_noun_can_do_without_a_value() {
    let words = "<VOC \"a\" NOUN>";
    assert_eq!(
        [words, &format!("<SETG NEW-VOC? T> {words}")].map(|source| bytes(source, ",W?A", 4..6)),
        ["128 1", "128 0"]
    );
}

#[test]
fn after_version_3_a_noun_has_no_value() {
    assert_eq!(bytes("<VERSION 4> <VOC \"a\" NOUN>", ",W?A", 6..8), "128 0");
}

#[test]
fn search_bits_of_the_programs_own() {
    let source = format!(
        r#"<SETG NEW-SFLAGS ["HELD" 8 "NEAR" (+ 64)]> <CONSTANT SEARCH-MANY 4> <CONSTANT SEARCH-ALL 24>
           {GRAMMAR} <SYNTAX PUT OBJECT (NEAR) = GO>"#
    );
    assert_eq!(
        values(&source, "<GETB ,ST?PUT 6> <GETB ,ST?PUT 14> <GETB ,ST?PUT 15> <GETB ,ST?PUT 22>"),
        "88 28 24 8"
    );
    crate::refuses(r#"<SETG NEW-SFLAGS ["NEAR" (- 64)]>"#, "one that is added");
}

#[test]
fn how_strings_are_printed() {
    let printed = |setting| run(&format!("{setting} <ROUTINE GO () <TELL \"a.  b~c|%a%%\">>"));
    assert_eq!(printed(""), "a. b~c\n%a%%");
    assert_eq!(printed("<SETG CRLF-CHARACTER !\\~> <SETG PRESERVE-SPACES? T>"), "a.  b\nc|%a%%");
    assert_eq!(printed("<VERSION 5> <LANGUAGE GERMAN>"), "a. b~c\nä%");
}

#[test]
fn alphabets_of_the_programs_own() {
    let source = r#"<VERSION 5> <CHRSET 0 "zyxwvutsrqponmlkjihgfedcba"> <VOC "zyx">"#;
    assert_eq!(values(source, "<GET ,W?ZYX 0>"), (6 << 10 | 7 << 5 | 8).to_string());
    // With the usual alphabets these two would be cut alike.
    let german = r#"<VERSION 5> <LANGUAGE GERMAN> <VOC "t%ur%offner"> <VOC "t%ur%offnung">"#;
    assert_eq!(values(german, "<GET ,VOCAB 2>"), (9 << 8).to_string());
    assert_eq!(values(german, "<GETB ,VOCAB 6>"), "2");
    refuses("<LANGUAGE GERMAN>", "version 3 cannot have alphabets of its own");
}

#[test]
fn what_the_header_asks_for() {
    let asked = "<VERSION 5> <ZIP-OPTIONS UNDO MOUSE> <SETG USE-SOUND? T>
                 <CONSTANT TCHARS <TABLE (BYTE) 129 0>> <ROUTINE GO () <TELL N <IFFLAG (UNDO 1) (ELSE 0)>
                 N <IFFLAG (COLOR 1) (ELSE 0)> N <==? <LOWCORE TCHARS> ,TCHARS> N <LOWCORE MSLOCY> N <LOWCORE (ZVERSION 0)>>>";
    let lowered = lower(asked);
    assert_eq!(lowered.replies(&[]), ["10105"]);
    assert_eq!(lowered.story(true).header().flags2, 0xb0);
    refuses("<ZIP-OPTIONS SMELL>", "found `SMELL`");
}

#[test]
fn a_declared_last_object_is_filled_in() {
    assert_eq!(
        values(
            "<CONSTANT LAST-OBJECT <>> <GLOBAL G ,LAST-OBJECT> <OBJECT A> <OBJECT B>",
            ",LAST-OBJECT ,G"
        ),
        "2 2"
    );
}

#[test]
fn the_order_of_flags_and_objects() {
    assert_eq!(values("<OBJECT O (FLAGS A B)> <ORDER-FLAGS? LAST B>", ",A ,B"), "30 31");
    let objects = "<OBJECT LOCAL-GLOBALS> <OBJECT SKY (IN LOCAL-GLOBALS)> <OBJECT ROOMS> <OBJECT HALL (IN ROOMS)>";
    assert_eq!(
        values(&format!("<ORDER-OBJECTS? ROOMS-AND-LGS-FIRST> {objects}"), ",SKY ,HALL"),
        "1 2"
    );
}

#[test]
fn a_table_of_long_words() {
    let source = r#"<LONG-WORDS?> <VOC "lantern"> <VOC "candle">
        <ROUTINE GO () <TELL N <GET ,LONG-WORD-TABLE 0> B <GET ,LONG-WORD-TABLE 1> <GET ,LONG-WORD-TABLE 2>>>"#;
    assert_eq!(run(source), "1lanterlantern");
}

#[test]
fn globals_in_other_forms() {
    let many: String = (0..300).map(|n| format!("(G{n} BYTE {})", n % 9)).collect();
    let sum: String = (0..300).map(|n| format!("<G{n} <+ <G{n}> 1>>")).collect();
    assert_eq!(
        values(
            &format!("<FUNNY-GLOBALS?> <DEFINE-GLOBALS ALL {many}>"),
            &format!("<PROG () {sum}>")
        ),
        "3"
    );
    assert_eq!(
        values(
            "<FILE-FLAGS MDL-ZIL?> <SETG G 1> <DEFINE BUMP () <INC G>> <FILE-FLAGS>",
            "<BUMP> ,G"
        ),
        "2 2"
    );
}

#[test]
fn what_becomes_of_warnings() {
    let slip = "<GLOBAL X 5> <ROUTINE A () <TELL N .X>>";
    for (setting, count) in [("NONE", 1), ("ALL", 0), ("\"ZIL0204\"", 0)] {
        let (_, warnings) =
            run_with_warnings(&format!("<SUPPRESS-WARNINGS? {setting}> {slip} <ROUTINE GO ()>"));
        assert_eq!(warnings.len(), count);
    }
    refuses(&format!("<WARN-AS-ERROR? T> {slip}"), "error: there is no local `X`");
}

#[test]
fn settings_that_are_refused() {
    refuses("<SETG NEW-PARSER? T>", "`NEW-PARSER?` is not supported");
    refuses("<ADD-WORD A NOUN>", "`ADD-WORD` is not supported");
    refuses("<VERSION 6> <FILE-FLAGS SENTENCE-ENDS?>", "`SENTENCE-ENDS?` is not supported");
    refuses("<FILE-FLAGS FAST?>", "found `FAST?`");
}
