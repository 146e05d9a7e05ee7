//! `DEFSTRUCT` and packages.

use crate::{evaluated, lower, lower_files, values};

#[test]
fn a_structure_in_a_table() {
    let definitions = "<DEFSTRUCT SPOT (TABLE 'NOTYPE) (SPOT-X FIX) (SPOT-Y FIX 7)
                         (SPOT-LOW FIX 'OFFSET 1 'NTH GETB 'PUT PUTB)>
                       <GLOBAL A <MAKE-SPOT 'SPOT-X 258>>
                       <GLOBAL B <MAKE-SPOT 3 4>>";
    let forms = "<SPOT-X ,A> <SPOT-Y ,A> <SPOT-LOW ,A> <GET ,B 1>
                 <BIND () <SPOT-X ,B 9> <GET ,B 0>> <SPOT-Y <MAKE-SPOT 'SPOT ,B 'SPOT-X 1>>";
    assert_eq!(values(definitions, forms), "258 7 2 4 9 7");
}

#[test]
fn a_structure_while_compiling() {
    let forms = "<DEFSTRUCT PAIR VECTOR (LEFT ATOM) (RIGHT FIX 5)> <SET P <MAKE-PAIR A>>
                 <LEFT .P> <RIGHT <RIGHT .P 6>> <TYPE .P>";
    assert_eq!(evaluated(forms), "PAIR #PAIR [A 6] A 6 PAIR");
}

#[test]
fn a_field_that_the_structure_lacks() {
    let report = lower("<DEFSTRUCT S TABLE (S-X FIX)>\n<MAKE-S 'S-Z 1> <ROUTINE GO ()>").report();
    assert!(report.starts_with("game.zil:2:9: error: `S` has no field `S-Z`"), "{report}");
}

#[test]
fn a_package_is_read_once() {
    let files = [
        ("game.zil", "<USE \"BELL\"> <USE \"BELL\"> <ZSTART MAIN> <ROUTINE MAIN () <RING>>"),
        (
            "bell.zil",
            "<PACKAGE \"BELL\"> <ENTRY RING> <ROUTINE RING () <TELL \"dong\">> <ENDPACKAGE>",
        ),
    ];
    assert_eq!(lower_files(&files, None).replies(&[]), ["dong"]);
}

#[test]
fn a_table_can_collect_the_results_of_a_map() {
    let definitions = "<GLOBAL G <MAPF ,PLTABLE <FUNCTION (N) <* .N .N>> '(2 3)>>
                       <GLOBAL H <TABLE <BYTE 1> <BYTE 2> <WORD 3>>>";
    assert_eq!(values(definitions, "<GET ,G 0> <GET ,G 2> <GET ,H 0> <GET ,H 1>"), "2 9 258 3");
}

#[test]
fn a_field_is_also_a_function() {
    let forms = "<DEFSTRUCT PAIR VECTOR (LEFT FIX) (RIGHT FIX)>
                 <MAPF ,LIST ,RIGHT (<MAKE-PAIR 1 2> <MAKE-PAIR 'RIGHT 3> <MAKE-PAIR>)>";
    assert_eq!(evaluated(forms), "PAIR (2 3 0)");
}

#[test]
fn a_structure_with_a_constructor_of_its_own() {
    let forms = r#"<DEFSTRUCT TINT (VECTOR 'NOTYPE 'CONSTRUCTOR ('CONSTRUCTOR GREY ('DARK "OPT" ('LIGHT 9))))
                     (DARK FIX) (LIGHT FIX) (LABEL STRING)>
                   <GREY <+ 1 2>> <GASSIGNED? MAKE-TINT> <VALID-TYPE? TINT>"#;
    assert_eq!(evaluated(forms), r#"TINT [3 9 ""] #FALSE () #FALSE ()"#);
}

#[test]
fn defaults_for_the_structures_of_a_file() {
    let definitions = "<SET-DEFSTRUCT-FILE-DEFAULTS ('NTH GETB) ('PUT PUTB) ('INIT-ARGS (BYTE))>
                       <DEFSTRUCT CELL TABLE (CELL-X FIX 1) (CELL-Y FIX 2)> <GLOBAL G <MAKE-CELL>>";
    assert_eq!(values(definitions, "<GET ,G 0> <CELL-Y ,G>"), "258 2");
}

#[test]
fn words_and_bytes_of_a_table_overlap_while_compiling() {
    let definitions = "<CONSTANT ROW <ITABLE 4 (BYTE)>> <ZPUT ,ROW 1 300>
                       <CONSTANT WIDE <TABLE 258 0>> <PUTB ,WIDE 0 3> <ZPUT <ZREST ,WIDE 1> 0 1029>";
    let forms = "<GET ,ROW 1> %<GETB ,ROW 3> <GET ,WIDE 0> %<ZGET ,WIDE 1>";
    assert_eq!(values(definitions, forms), "300 44 772 1280");
    crate::refuses("<PUTB <TABLE GO> 1 0>", "this takes part of `GO`");
}

#[test]
fn each_package_has_its_own_names() {
    let package = |name: &str, text: &str| {
        format!(
            r#"<PACKAGE "{name}"> <ENTRY {name}> <DEFMAC WORDS () "{text}">
               <ROUTINE SAY () <TELL <WORDS>>> <ROUTINE {name} () <SAY>> <ENDPACKAGE> <USE "{name}">"#
        )
    };
    let main = r#"<ROUTINE SAY () <TELL "c">> <ROUTINE GO () <ONE> <TWO> <SAY>>"#;
    assert_eq!(crate::run(&[&package("ONE", "a"), &package("TWO", "b"), main].concat()), "abc");
}
