//! What a library such as ZILF's needs of the compiler.

use arcc_compiler::Options;

use crate::{evaluated, lower, lower_with, refuses, run, run_with_warnings, values};

#[test]
fn files_are_found_in_the_library_folders() {
    let files = [
        (
            "game/main.zil",
            r#"<INSERT-FILE "one"> <USE "THREE"> <ROUTINE GO () <TELL N <+ ,A ,B ,C>>>"#,
        ),
        ("lib/zillib/one.zil", r#"<CONSTANT A 1> <INSERT-FILE "two">"#),
        ("game/two.zil", "<CONSTANT B 20>"),
        ("lib/three.mud", "<CONSTANT C 300>"),
    ];
    let options = Options { library_folders: vec!["lib".into()], ..Options::default() };
    assert_eq!(lower_with(&files, options).replies(&[]), ["321"]);
}

#[test]
fn a_missing_zillib_is_one_error_that_says_where_to_get_it() {
    let lowered = lower("<INSERT-FILE \"parser\"> <SCOPE-STAGE A>");
    assert_eq!(lowered.diagnostics.len(), 1);
    assert!(lowered.report().contains("https://") && lowered.report().contains("`-L`"));
}

#[test]
fn a_game_replaces_parts_of_its_library() {
    let library = "<DEFAULT-DEFINITION A <CONSTANT A 1>> <DEFAULT-DEFINITION B <CONSTANT B 2>>
                   <DEFAULT-DEFINITION C <CONSTANT C 3>>";
    let game = format!(
        "<REPLACE-DEFINITION B <CONSTANT B <+ ,A 10>>> <DELAY-DEFINITION C> {library}
         <REPLACE-DEFINITION C <CONSTANT C <+ ,B 10>>>"
    );
    assert_eq!(values(&game, ",A ,B ,C"), "1 11 21");
    refuses(&format!("{library} <REPLACE-DEFINITION A>"), "it is too late to replace `A`");
    let (_, warnings) = run_with_warnings("<REPLACE-DEFINITION A> <ROUTINE GO ()>");
    assert_eq!(warnings, ["this is ignored: no `DEFAULT-DEFINITION` of `A` follows"]);
}

#[test]
fn each_flag_has_its_macros() {
    let source = r#"<COMPILATION-FLAG LOUD> <COMPILATION-FLAG "FAST" <>>
        <IF-LOUD <CONSTANT A 1> <CONSTANT B 2>> <IF-FAST <CONSTANT A 3>>
        <ROUTINE GO ("AUX" <IFN-FAST (X 4)>)
          <COND <IF-FAST (T <TELL "no">)> (ELSE <TELL N ,A N ,B <IF-FAST "no"> N .X>)>
          <IFFLAG (<AND FAST LOUD> <TELL "no">) (<OR FAST <NOT FAST>> <TELL "5">)>
          <IFFLAG (IN-ZILCH <TELL "6">)>>"#;
    assert_eq!(run(source), "12456");
}

#[test]
fn a_macro_can_ask_what_the_story_defines() {
    let forms = "<ROUTINE R ()> <OBJECT O> <TYPE <GETPROP R ZVAL>> <TYPE <GETPROP O ZVAL>> <GETPROP X ZVAL>";
    assert_eq!(evaluated(forms), "R O ROUTINE OBJECT #FALSE ()");
    assert!(run("<ROUTINE GO () <TELL ,ZIL-VERSION>>").starts_with("arcc "));
}

#[test]
fn a_function_evaluates_in_its_callers_environment() {
    let forms = r#"<DEFINE F ("BIND" E 'B "AUX" (A 1)) <SET C 5 .E> (<EVAL .B> <EVAL .B .E> .A)>
                   <PROG ((A 2) C) (<F .A> .C)>"#;
    assert_eq!(evaluated(forms), "F ((1 2 1) 5)");
    refuses(r#"<DEFINE F ("BIND" E) .E> <EVAL 1 <PROG () <F>>>"#, "has ended");
}

#[test]
fn reader_macros_and_quasiquotes() {
    let prefix = "<MAKE-PREFIX-MACRO !\\@ <FUNCTION (N) <* .N 2>>> ;@<ERROR>";
    assert_eq!(values(prefix, "@21"), "42");
    let quasi = r#"<USE "QQ"> <CONSTANT K 100>
        <DEFMAC SUM ('NAME "ARGS" REST) `<+ ,~.NAME ~<LENGTH .REST> ~!.REST>>"#;
    assert_eq!(values(quasi, "<SUM K 10 20>"), "132");
}

#[test]
fn a_propspec_computes_a_property() {
    let definitions = "<OBJECT CRATE (WEIGHT 21)> <PUTPROP WEIGHT PROPSPEC DOUBLED>
        <DEFINE DOUBLED (P) <ROUTINE MADE () 7> (<> <* 2 <2 .P>> <BYTE 1>)>";
    let forms = "<GET <GETPT ,CRATE ,P?WEIGHT> 0> <PTSIZE <GETPT ,CRATE ,P?WEIGHT>> <MADE>";
    assert_eq!(values(definitions, forms), "42 3 7");
}

#[test]
fn a_macro_can_give_tell_several_items() {
    assert_eq!(
        run(r#"<DEFMAC PRICE () '#SPLICE (N 3 "p" CR)> <ROUTINE GO () <TELL "a" <PRICE>>>"#),
        "a3p\n"
    );
}

#[test]
fn a_constant_may_have_the_name_of_a_built_in() {
    assert_eq!(values("<CONSTANT INDEX 5> <CONSTANT NEXT <+ ,INDEX 1>>", ",NEXT %,INDEX"), "6 5");
}
