//! Where the compilers differ, and how the source shows which it was written for.

use arcc_compiler::Options;
use arcc_compiler::zil::Dialect;

use crate::{lower, lower_files, lower_with};

/// What a program prints as early Infocom, as Infocom and as ZILF.
fn in_each(source: &str) -> [String; 3] {
    [Dialect::Early, Dialect::Infocom, Dialect::Zilf].map(|dialect| {
        let options = Options { dialect: Some(dialect), ..Options::default() };
        let lowered = lower_with(&[("game.zil", source)], options);
        assert_eq!(lowered.dialect, format!("the dialect is {dialect}, as asked"));
        lowered.replies(&[]).concat()
    })
}

#[test]
fn the_source_shows_its_dialect() {
    for (source, note) in [
        ("", "Infocom, since the source shows no other"),
        (";<DEFAULT-DEFINITION A>", "Infocom, since the source shows no other"),
        ("<BLOAT 9>", "early Infocom, since the source has `BLOAT` or `ENDLOAD`"),
        ("<SETG ZILLIB-VERSION \"X\">", "ZILF, since the source has `ZILLIB-VERSION`"),
        ("<USE \"QQ\">", "ZILF, since the source has `QQ`"),
    ] {
        assert_eq!(
            lower(&format!("<ROUTINE GO ()> {source}")).dialect,
            format!("the dialect is {note}")
        );
    }
}

#[test]
fn a_source_with_the_exits_of_version_4_is_of_that_version() {
    let lowered = lower("<CONSTANT UEXIT 2> <ROUTINE GO () <TELL N <GETB 0 0>>>");
    assert_eq!(lowered.replies(&[]), ["4"]);
    assert!(lowered.dialect.contains("early Infocom"));
}

#[test]
fn an_early_game_has_its_clock_in_the_assemblers_file() {
    let source = "\"Q7 for THE TIDE\" <ROUTINE GO () <TELL N <BAND <GETB 0 1> 2>>>";
    for (name, text, flag) in
        [("tide.xzap", "\t.TIME\n", "2"), ("q7.xzap", ".TIME", "2"), ("q7.xzap", ".END", "0")]
    {
        assert_eq!(lower_files(&[("tide.zil", source), (name, text)], None).replies(&[]), [flag]);
    }
}

const JAR: &str = r#"<OBJECT JAR> <OBJECT ANT (IN JAR) (DESC "a")> <OBJECT BEE (IN JAR) (DESC "b")>
    <OBJECT CAT (IN JAR) (DESC "c")> <ROUTINE GO () <MAP-CONTENTS (X ,JAR) <TELL D .X>> <TELL N ,ANT>>"#;

#[test]
fn the_order_of_objects() {
    assert_eq!(in_each(JAR), ["acb2", "cba2", "acb3"]);
    let stated = format!("<ORDER-TREE? REVERSE-DEFINED> <ORDER-OBJECTS? DEFINED> {JAR}");
    assert_eq!(in_each(&stated), ["cba2"; 3]);
}

#[test]
fn the_search_bits_of_a_plain_object() {
    let source = r#"<SYNTAX POKE OBJECT WITH OBJECT (HAVE) = GO>
        <ROUTINE GO ("AUX" (LINES <GET ,VERBS 0>)) <TELL N <GETB .LINES 6> " " N <GETB .LINES 7>>>"#;
    assert_eq!(in_each(source), ["0 2", "0 2", "240 2"]);
}

#[test]
fn what_a_synonym_shares() {
    let source = r#"<SYNTAX PAINT = GO> <OBJECT TIN (SYNONYM PAINT)>
        <VERB-SYNONYM PAINT TINT> <SYNONYM PAINT DYE> <VOC "dye" ADJ>
        <ROUTINE GO () <TELL N <BAND <GETB ,W?TINT 4> 252> " " N <BAND <GETB ,W?DYE 4> 252>>>"#;
    assert_eq!(in_each(source), ["64 192", "64 224", "192 224"]);
}

#[test]
fn where_a_return_with_a_value_goes() {
    let routines =
        "<ROUTINE UNUSED () <DO (I 1 3) <RETURN 1>> 0> <ROUTINE USED () <+ <PROG () <RETURN 1>> 1>>
                    <ROUTINE GO () <TELL N <UNUSED> N <USED>>>";
    assert_eq!(in_each(routines), ["12", "12", "02"]);
    assert_eq!(in_each(&format!("<VERSION 5> {routines}")), ["12", "12", "11"]);
    assert_eq!(in_each(&format!("<SETG DO-FUNNY-RETURN? T> {routines}")), ["11"; 3]);
}

#[test]
fn loops() {
    let empty =
        r#"<ROUTINE GO ("AUX" (LAST 0)) <DO (I 1 .LAST) <TELL "a">> <DO (I 2 1 1) <TELL "b">>>"#;
    assert_eq!(in_each(empty), ["", "", "ab"]);
    let emptying = r#"<OBJECT JAR> <OBJECT A (IN JAR)> <OBJECT B (IN JAR)>
        <ROUTINE GO () <MAP-CONTENTS (X ,JAR) <REMOVE .X> <TELL "x">>>"#;
    assert_eq!(in_each(emptying), ["xx", "xx", "x"]);
    let again =
        r#"<GLOBAL G 0> <ROUTINE GO ("AUX" (X 0)) <TELL N <INC X>> <OR <IGRTR? G 1> <AGAIN>>>"#;
    assert_eq!(in_each(again), ["12", "12", "11"]);
}

#[test]
fn a_global_before_a_call_that_changes_it() {
    let source = "<GLOBAL G 1> <ROUTINE BUMP () <INC G> 0> <ROUTINE GO () <TELL N <+ ,G <BUMP>>>>";
    assert_eq!(in_each(source), ["2", "2", "1"]);
}

#[test]
fn a_table_with_a_byte_for_its_count() {
    let source =
        "<CONSTANT ROW <ITABLE BYTE 2 7>> <ROUTINE GO () <TELL N <GETB ,ROW 0> N <GETB ,ROW 1>>>";
    assert_eq!(in_each(source), ["27", "27", "20"]);
}

#[test]
fn a_flag_that_was_never_defined() {
    assert_eq!(in_each("<ROUTINE GO () <TELL N <IFFLAG (RAIN 1) (ELSE 2)>>>"), ["2", "2", "1"]);
}

#[test]
fn zilf_refuses_an_undefined_name() {
    crate::refuses("<ROUTINE A () <TELL ,ZIL-VERSION N ,GONE>>", "error: `GONE` is not defined");
}

#[test]
fn a_failed_build_names_its_dialect_however_much_else_it_says() {
    for warnings in [0, 60] {
        let slips: String = (0..warnings).map(|n| format!("<PRINTN ,LOST-{n}>")).collect();
        let source = format!("<ROUTINE GO () {slips} <PRINT 5>>");
        let no_files: Vec<(&str, &str)> = Vec::new();
        let (path, options) = ("game.zil".as_ref(), Options::default());
        let built = arcc_compiler::compile(path, source.as_bytes(), &no_files, &options);
        assert!(built.compiled.is_none());
        assert!(built.report().contains("note: the dialect is Infocom"), "{}", built.report());
    }
}
