//! The rarer parts of MDL.

use crate::{evaluated, lower_files, refuses, run};

#[test]
fn one_name_is_another_atom_in_another_oblist() {
    assert_eq!(
        evaluated("<==? A A!-B> <==? A A!-INITIAL> A!-B!-C <ATOM \"A\">"),
        "#FALSE () T A!-B!-C A!-#FALSE ()"
    );
    let forms = r#"<LOOKUP "X" <MOBLIST O>> <INSERT "X" <MOBLIST O>> <LOOKUP "x" <MOBLIST O>>
                   <==? <OBLIST? LIST> <ROOT>> <PARSE "Y" 10 <MOBLIST O>>"#;
    assert_eq!(evaluated(forms), "#FALSE () X!-O X!-O T Y!-O");
    let source = r#"<OBJECT BOX (DESC "box")> <DEFMAC PRINTD ('THING) <FORM FRAMED .THING>>
        <ROUTINE FRAMED (THING) <PRINTI "["> <PRINTD!-PLAIN .THING> <PRINTI "]">>
        <ROUTINE GO () <PRINTD ,BOX>>"#;
    assert_eq!(run(source), "[box]");
}

#[test]
fn a_block_reads_with_its_own_oblists() {
    let source = r#"<SETG A 1> <BLOCK (<MOBLIST O> <ROOT>)> <SETG A 2> <ENDBLOCK>
        <DEFINITIONS "D"> <SETG B 3> <END-DEFINITIONS> <INCLUDE "D"> <LINK 4 "FOUR" <ROOT>>
        <ROUTINE GO () <TELL N ,A N ,A!-O N ,B FOUR>>"#;
    assert_eq!(run(source), "1234");
    refuses("<ENDBLOCK>", "there is no `BLOCK`");
}

#[test]
fn patterns_of_types() {
    for (value, pattern, fits) in [
        ("1", "<OR STRING FIX>", true),
        ("'<1>", "<<PRIMTYPE LIST> FIX>", true),
        ("(1 2 3)", "<LIST FIX FIX>", true),
        ("(1 2 3)", "!<LIST FIX FIX>", false),
        ("(1 2 3)", "!<LIST [REST FIX FIX]>", false),
        ("(1 A 2 B)", "<LIST [2 FIX ATOM]>", true),
        ("(1 A)", "<LIST [2 FIX ATOM]>", false),
        ("(1 A B)", "<LIST [OPT FIX FIX] [REST ATOM]>", true),
        ("(1 2 A)", "<LIST [OPT FIX] [REST ATOM]>", false),
        ("A", "'B", false),
        ("',X", "GVAL", true),
    ] {
        assert_eq!(
            evaluated(&format!("<DECL? {value} '{pattern}>")) == "T",
            fits,
            "{value} {pattern}"
        );
    }
}

#[test]
fn declared_types_are_enforced_on_request() {
    assert_eq!(evaluated("<GDECL (G) FIX> <SETG G A>"), "T A");
    refuses("<DECL-CHECK T> <GDECL (G) FIX> <SETG G A>", "expected a value that fits `FIX`");
    refuses("<DECL-CHECK T> <NEWTYPE TWO LIST '!<LIST FIX FIX>> <CHTYPE (1) TWO>", "fits");
    assert_eq!(evaluated("<INDEX <SETG O <OFFSET 2 VECTOR>>> <O [A B]> <O [A B] C>"), "2 B [A C]");
}

#[test]
fn a_type_with_handlers() {
    let forms = r#"<NEWTYPE COIN FIX> <PRINTTYPE COIN <FUNCTION (C) <PRINC !\$> <PRINC <CHTYPE .C FIX>>>>
                   <APPLYTYPE COIN <FUNCTION (C N) <* <CHTYPE .C FIX> .N>>> <<CHTYPE 3 COIN> 2> [<CHTYPE 4 COIN>]
                   <NEWTYPE SUM LIST> <EVALTYPE SUM <FUNCTION (S) <+ !.S>>> <EVAL <CHTYPE (1 2) SUM>>"#;
    assert_eq!(evaluated(forms), "COIN COIN COIN 6 [$4] SUM SUM 3");
}

#[test]
fn vectors_sort_and_grow() {
    let forms = "<SORT <> [3 1 2]> <SORT ,L? [1 A 3 B 2 C] 2> <SORT <> [B A] 1 0 <SET V [1 2 3 4]> 2> .V <GROW [1] 1 0>";
    assert_eq!(evaluated(forms), "[1 2 3] [3 B 2 C 1 A] [A B] [3 4 1 2] [1 #FALSE ()]");
}

#[test]
fn the_chain_of_associations() {
    let forms = "<PUTPROP A B 1> <PUTPROP C D 2> <PUTPROP A B> <ITEM <ASSOCIATIONS>> <AVALUE <ASSOCIATIONS>> <NEXT <ASSOCIATIONS>>";
    assert_eq!(evaluated(forms), "A C 1 C 2 #FALSE ()");
}

#[test]
fn a_macro_reads_a_file() {
    let source = r#"<SET C <OPEN "READ" "motto.txt">> <SET B <ISTRING 9>>
        <CONSTANT MOTTO <SUBSTRUC .B 0 <READSTRING .B .C ";">>> <ROUTINE GO () <TELL ,MOTTO N %<FILE-LENGTH .C>>>"#;
    assert_eq!(
        lower_files(&[("a.zil", source), ("motto.txt", "Tide;turn")], None).replies(&[]),
        ["Tide9"]
    );
}
