use crate::{evaluated, run, values};

#[test]
fn arithmetic_and_comparison() {
    assert_eq!(
        evaluated("<+> <- 3> <- 9 2 3> <* 2 3> </ -7 2> <MOD -1 5> <MIN 4 2> <MAX 4> <ABS -2>"),
        "0 -3 4 6 -3 4 2 4 2"
    );
    assert_eq!(
        evaluated("<ANDB 12 10> <ORB 12 10> <XORB 12 10> <LSH 1 4> <LSH 16 -2>"),
        "8 14 6 16 4"
    );
    assert_eq!(
        evaluated("<L? 1 2> <G=? 1 2> <=? (A \"b\") (A \"b\")> <==? (A) (A)> <==? ',X ',X>"),
        "T #FALSE () T #FALSE () T"
    );
}

#[test]
fn lists_share_their_cells() {
    assert_eq!(
        evaluated("<PROG ((A (1 2 3)) (B (0 !.A))) <PUT .A 2 X> <PUTREST <REST .A> (Y Z)> .B>"),
        "(0 1 X Y Z)"
    );
    assert_eq!(
        evaluated("<2 '(A B)> <REST '<F 1 2> 2> <CONS 1 ()> <LENGTH? (1 2) 1> <LENGTH? (1 2) 2>"),
        "B (2) (1) #FALSE () 2"
    );
    assert_eq!(
        evaluated("<MEMQ B '(A B C)> <MEMBER (1) '(0 (1))> <BACK <REST [1 2 3] 2>> <ILIST 2 7>"),
        "(B C) ((1)) [2 3] (7 7)"
    );
}

#[test]
fn strings_and_names() {
    assert_eq!(
        evaluated(
            r#"<STRING "a" !\b <SPNAME C>> <PARSE "v?take"> <UNPARSE '<A .B>> <ASCII 65> <ASCII !\A>"#
        ),
        r#""abC" V?TAKE "<A .B>" !\A 65"#
    );
    assert_eq!(
        evaluated(
            r#"<REST "hello" 3> <MEMBER "ll" "hello"> <SUBSTRUC "hello" 1 3> (!"" !<REST "ab">)"#
        ),
        r#""lo" "llo" "ell" (!\" !\b)"#
    );
}

#[test]
fn types() {
    assert_eq!(
        evaluated(
            "<TYPE 1> <PRIMTYPE '<A>> <TYPE? '.X GVAL LVAL> <CHTYPE '(F 1) FORM> <CHTYPE ',X ATOM>"
        ),
        "FIX LIST LVAL <F 1> X"
    );
    assert_eq!(
        evaluated("<NEWTYPE PAIR VECTOR> <CHTYPE [1 2] PAIR> <2 <CHTYPE [1 2] PAIR>>"),
        "PAIR #PAIR [1 2] 2"
    );
}

#[test]
fn argument_lists() {
    let define = r#"<DEFINE F (A 'B "OPT" (C <+ .A 1>) D "TUPLE" R "AUX" (E 5)) (.A .B .C <ASSIGNED? D> .R .E)>"#;
    assert_eq!(evaluated(&format!("{define} <F 1 <X>>")), "F (1 <X> 2 #FALSE () () 5)");
    assert_eq!(evaluated(&format!("{define} <F 1 Y !'(7 8) <+ 4 5> 10>")), "F (1 Y 7 T (9 10) 5)");
    assert_eq!(evaluated(r#"<DEFINE G ("CALL" C) .C> <G <1> 2>"#), "G <G <1> 2>");
}

#[test]
fn binding_is_dynamic_and_is_undone() {
    assert_eq!(
        evaluated("<DEFINE PEEK () .X> <SET X 1> <PROG ((X 2)) <PEEK>> <PEEK>"),
        "PEEK 1 2 1"
    );
}

#[test]
fn return_and_again_reach_their_blocks() {
    assert_eq!(
        evaluated("<REPEAT ((N 0)) <BIND () <AND <G? <SET N <+ .N 1>> 3> <RETURN .N>>>>"),
        "4"
    );
    assert_eq!(evaluated("<PROG ((N 0)) <COND (<L? <SET N <+ .N 1>> 3> <AGAIN>)> .N>"), "3");
    assert_eq!(evaluated("<DEFINE F OUT () <REPEAT () <RETURN 7 .OUT>> 8> <F>"), "F 7");
}

#[test]
fn mapping() {
    assert_eq!(
        evaluated("<MAPF ,LIST ,+ '(1 2 3) '[10 20]> <MAPR ,VECTOR ,LENGTH '(A B)>"),
        "(11 22) [2 1]"
    );
    let filter = "<FUNCTION (X) <COND (<0? .X> <MAPRET>) (<1? .X> <MAPRET A B>) (<==? .X 9> <MAPSTOP Z>) (T .X)>>";
    assert_eq!(evaluated(&format!("<MAPF ,LIST {filter} '(0 1 2 9 3)>")), "(A B 2 Z)");
    assert_eq!(
        evaluated(
            "<MAPF ,LIST <FUNCTION (X) <AND <G? .X 1> <MAPLEAVE .X>>> '(1 2 3)> <MAPF <> ,- '(1 2)>"
        ),
        "2 -2"
    );
}

#[test]
fn a_function_can_recurse_deeply() {
    assert_eq!(
        evaluated("<DEFINE SUM (N) <COND (<0? .N> 0) (T <+ .N <SUM <- .N 1>>>)>> <SUM 150>"),
        "SUM 11325"
    );
}

#[test]
fn macros_expand_in_routines_and_at_top_level() {
    let definitions = "<DEFMAC TWICE ('X) <FORM + .X .X>>
        <DEFMAC FOUR-TIMES ('X) <FORM TWICE <FORM TWICE .X>>>
        <DEFMAC BOTH () '#SPLICE (1 2)>
        <DEFMAC GETTER ('NAME VALUE) <FORM ROUTINE .NAME () .VALUE>>
        <GETTER ANSWER <FOUR-TIMES 10>>";
    assert_eq!(values(definitions, "<FOUR-TIMES <ANSWER>> <+ <BOTH> <BOTH>>"), "160 6");
}

#[test]
fn a_program_replaces_the_standard_macros() {
    assert_eq!(
        run(r#"<DEFMAC TELL ('X) <FORM PRINTN .X>> <ROUTINE DO () 5> <ROUTINE GO () <TELL <DO>>>"#),
        "5"
    );
}

#[test]
fn tell_takes_tokens_of_the_programs_own() {
    let source = r#"<ADD-TELL-TOKENS (SUM PLUS) * * <ADD-UP .X .Y> LOUD X:STRING <SHOUT .X>>
        <ROUTINE ADD-UP (A B) <PRINTN <+ .A .B>>>
        <ROUTINE SHOUT (S) <TELL .S !\!>>
        <ROUTINE GO () <TELL PLUS 2 3 C 32 LOUD "hey" CR 7>>"#;
    assert_eq!(run(source), "5 hey!\n7");
}

#[test]
fn conditional_compilation() {
    let definitions =
        "<VERSION 8> <COMPILATION-FLAG DEBUG> <COMPILATION-FLAG-DEFAULT DEBUG <>> <SETG LEVEL 3>";
    let forms = "<VERSION? (ZIP 3) (XZIP 5) (ELSE 0)> <IFFLAG (BETA 1) (DEBUG 2)> ,LEVEL %<COND (<GASSIGNED? ZILCH> 4)>";
    assert_eq!(values(definitions, forms), "5 2 3 4");
}

#[test]
fn do_takes_a_computed_limit_and_a_step_in_a_variable() {
    let source = r#"<ROUTINE GO ("AUX" (S -1))
        <DO (I 1 <+ .S 3>) <TELL N .I>> <DO (I 5 3 .S) <TELL N .I>> <LOWCORE-TABLE SERIAL 2 PRINTC>>"#;
    assert_eq!(crate::run(source), "1254326");
}

#[test]
fn tell_prints_the_name_of_a_quoted_object() {
    let source = r#"<OBJECT LAMP (DESC "lamp")> <GLOBAL IT LAMP> <ROUTINE GO () <TELL 'LAMP 'IT>>"#;
    assert_eq!(crate::run(source), "lamplamp");
}
