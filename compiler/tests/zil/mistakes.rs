//! What a beginner writes, and would otherwise get a story that runs wrong.

use crate::{lower, run};

const WORLD: &str = r#"<DIRECTIONS NORTH> <ROOM HALL (DESC "Hall")>
    <OBJECT LAMP (IN HALL) (DESC "lamp") (SIZE 3) (FLAGS TAKEBIT)>
    <GLOBAL POINTS 0> <GLOBAL PLACE HALL> <GLOBAL THREE <TABLE 1 2 3>>
    <ROUTINE EARN () <SETG POINTS <+ ,POINTS 1>>>"#;

#[track_caller]
fn reports(source: &str, pieces: [&str; 2]) {
    let report = lower(&format!("{WORLD}\n{source}")).report();
    assert!(pieces.iter().all(|piece| report.contains(piece)), "{source}\n{report}");
}

#[track_caller]
fn in_go(cases: &[(&str, &str, &str)]) {
    for &(body, message, hint) in cases {
        reports(&format!("<ROUTINE GO (\"AUX\" X) {body} <CRLF>>"), [message, hint]);
    }
}

#[test]
fn an_operand_of_the_wrong_sort() {
    in_go(&[
        ("<TELL ,LAMP>", "error: this needs a string, and gets an object", "TELL D"),
        ("<TELL ,PLACE>", "error: this needs a string, and gets an object", "TELL D"),
        ("<SET X <LOC ,LAMP>> <TELL .X>", "error: this needs a string", "TELL D"),
        ("<TELL ,POINTS>", "error: this needs a string, and gets a number", "TELL N"),
        ("<TELL ,EARN>", "warning: this needs a string, and gets a routine", "`<NAME>`"),
        ("<TELL N \"3\">", "warning: this needs a number", "gets a string"),
        ("<FSET ,TAKEBIT ,LAMP>", "warning: this needs an object", "the object comes first"),
        ("<FSET? ,LAMP ,P?SIZE>", "warning: this needs a flag", "`GETP`"),
        ("<GETP ,LAMP ,TAKEBIT>", "warning: this needs a property", "`FSET?`"),
        ("<GET ,LAMP 1>", "warning: this needs a table", "`GETP`"),
    ]);
}

#[test]
fn a_variable_may_hold_several_sorts() {
    let source = r#"<GLOBAL G 1> <ROUTINE SAY (S) <TELL .S> <SET S 2>>
        <ROUTINE GO ("AUX" (X 1)) <TELL N .X N ,G> <SET X "a"> <SETG G .X> <TELL .X ,G> <SAY "b">>"#;
    assert_eq!(run(source), "11aab");
}

#[test]
fn a_constant_that_cannot_work() {
    in_go(&[
        ("<PUTP ,HALL ,P?SIZE 1>", "error: `HALL` has no property `SIZE`", "`(SIZE 0)`"),
        ("<PUT ,THREE 3 1>", "warning: this table has 3 elements", "count from 0"),
        ("<MOD .X 0>", "error: this divides by zero", "MOD"),
    ]);
    assert_eq!(run(&format!("{WORLD} <ROUTINE GO () <TELL N <GETB ,THREE 5>>>")), "3");
}

#[test]
fn code_that_does_not_do_what_it_seems_to() {
    in_go(&[
        ("EARN", "warning: the name of a routine does nothing", "`<EARN>`"),
        ("<COND (,EARN 1)>", "warning: the name of a routine is no test", "`<EARN>`"),
        ("<COND (,TAKEBIT 1)>", "warning: the name of a flag is no test", "FSET?"),
        ("<COND (ELSE 1) (.X 2)>", "warning: this clause is never tried", "belongs last"),
        ("<TELL \"a\\nb\">", "warning: this prints an `n`", "`|`"),
    ]);
}

#[test]
fn habits_from_other_languages() {
    in_go(&[
        ("<IF .X 1>", "`IF` is not defined", "<COND"),
        ("<= .X 1>", "`=` is not defined", "`EQUAL?`"),
        ("<1 + 2>", "expected a routine", "the operation comes first"),
        ("<COND (EQUAL? .X 1)>", "`EQUAL?` is not defined", "angle brackets"),
        ("<SET Y 1>", "`Y` is not defined", "(\"AUX\" Y)"),
        ("<SETG Y 1>", "`Y` is not defined", "<GLOBAL Y 0>"),
        ("<GETP ,LAMP ,SIZE>", "`SIZE` is not defined", "`,P?SIZE`"),
    ]);
}

#[test]
fn slips_in_definitions() {
    for (source, message, hint) in [
        ("<ROOM YARD (NORTH HALL)>", "error: an exit needs `TO`", "(NORTH TO HALL)"),
        ("<OBJECT BOX (SYNONYM \"big box\")>", "cannot have a space", "ADJECTIVE"),
        ("<GLOBAL G 1 2>", "error: a global holds one value", "TABLE"),
        ("<GLOBAL G <RANDOM 6>>", "error: `RANDOM`", "only constants"),
        ("<ROUTINE F (AUX X) 1>", "error: this needs its quotes", "\"AUX\""),
    ] {
        reports(&format!("{source} <ROUTINE GO ()>"), [message, hint]);
    }
}
