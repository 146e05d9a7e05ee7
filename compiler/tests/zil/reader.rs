use crate::{evaluated, lower, lower_files, run};

#[test]
fn atoms_ignore_case() {
    assert_eq!(evaluated(r"foo Foo-Bar? RETURN!- on!-initial \a\.b"), "FOO FOO-BAR? RETURN ON a.B");
    assert_eq!(run(r#"<routine go () <tell "Mixed Case">>"#), "Mixed Case");
}

#[test]
fn numbers_in_each_base() {
    assert_eq!(
        evaluated("12 -7 +3 *17* #2 101 #16 ff - * 1ST *9*"),
        "12 -7 3 15 5 255 - * 1ST *9*"
    );
}

#[test]
fn prefixes_and_brackets() {
    let source = r#"'(.A ,B 'C !.D !<E> [1 2] ![3!] !\x !\" #FALSE (1) "a\"b")"#;
    assert_eq!(
        evaluated(source),
        r#"(.A ,B 'C !<LVAL D> !<E> [1 2] [3] !\x !\" #FALSE (1) "a\"b")"#
    );
}

#[test]
fn a_semicolon_comments_out_the_next_form() {
    assert_eq!(
        evaluated("1 ;2 3 ;<A\n(B)> 4 ;\"two\nlines\" 5 ; \"spaced\" 6 ; (list) 7 ;,G 8"),
        "1 3 4 5 6 7 8"
    );
    assert_eq!(evaluated("1 ;%<ERROR> 2 ;#NO-SUCH-TYPE 3 4 ;\n<on the next line> 5"), "1 2 4 5");
}

#[test]
fn a_semicolon_before_a_bare_word_comments_out_the_line() {
    assert_eq!(evaluated("1 ; it's <unbalanced \" (text\n2 ;; (also) this\n3 ; 4 left"), "1 2 3");
}

#[test]
fn a_comment_that_could_hide_code_is_pointed_out() {
    let length = |comment: &str| {
        let table = format!("<GLOBAL G <LTABLE 1 {comment}\n>>");
        crate::run_with_warnings(&format!("{table} <ROUTINE GO () <TELL N <GET ,G 0>>>"))
    };
    let by_word = "this comment hides one word, since code follows that";
    let by_line = "this comment hides the rest of its line, which looks like code";
    assert_eq!(length("; OLD 2 3"), ("3".into(), vec![by_word.into()]));
    assert_eq!(length("; OLD GO"), ("1".into(), vec![by_line.into()]));
    assert_eq!(length("; was <TABLE 2>"), ("1".into(), vec![by_line.into()]));
    assert_eq!(length("; OLD ; OLDER GO"), ("1".into(), vec![by_line.into()]));
    assert_eq!(length("; OLD ;OLDER 2"), ("2".into(), vec![by_word.into()]));
    for prose in [
        "; OLD",
        "; OLD ; OLDER",
        "; OLD ; see 2",
        "; step 2",
        "; NOTE: 2 at most",
        ";; OLD 2 3",
        "; see GO (below)",
    ] {
        assert_eq!(length(prose), ("1".into(), vec![]), "{prose}");
    }
}

#[test]
fn a_name_may_end_in_an_exclamation_mark() {
    assert_eq!(run(r#"<ROUTINE SHOUT! () <TELL "!">> <ROUTINE GO () <SHOUT!> <SHOUT>>"#), "!!");
}

#[test]
fn spname_keeps_the_spelling() {
    assert_eq!(
        evaluated("<SPNAME Kettle> <SPNAME KETTLE> <==? Kettle KETTLE>"),
        r#""Kettle" "KETTLE" T"#
    );
}

#[test]
fn a_lone_semicolon_among_line_comments_swallows_nothing() {
    assert_eq!(evaluated(";\n; heading\n;\n1\n; more\n; \n2\n;;;;\n3"), "1 2 3");
}

#[test]
fn percent_evaluates_while_reading() {
    assert_eq!(evaluated("'(%<+ 1 2> %%<SETG X 9> %,X %<CHTYPE (A B) SPLICE>)"), "(3 9 A B)");
}

#[test]
fn leftovers_in_old_files_are_accepted() {
    let source = "\"Title\"\n\x0c\n^L\n\\\x0c\n/^L <ROUTINE GO ()\x0c<TELL \"ok\">>\x03\0\0\x1a";
    assert_eq!(run(source), "ok");
}

#[test]
fn strings_fold_lines_and_bars() {
    let source = "<ROUTINE GO () <TELL \"One.  Two\nthree|\nfour||five \\\"six\\\" \\\\\">>";
    assert_eq!(run(source), "One. Two three\nfour\n\nfive \"six\" \\");
}

#[test]
fn the_way_a_file_is_saved_does_not_change_the_story() {
    let clean = "; a note\n;\n<ROUTINE GO ()\n  <TELL \"caf\u{e9}|\nau\nlait\">>\n";
    let expected = lower(clean).story(true);
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \t\n"),
        clean.replace("  ", "\t"),
        clean.replace('\u{e9}', "e\u{301}"),
        format!("\u{feff}{}", clean.trim_end()),
    ] {
        assert_eq!(lower(&saved).story(true).bytes(), expected.bytes(), "{saved:?}");
    }
}

#[test]
fn insert_file_finds_any_usual_spelling_beside_the_inserting_file() {
    let files = [
        (
            "src/main.zil",
            r#"<INSERT-FILE "ONE" T> <INSERT-FILE "lib/Two.zil"> <ROUTINE GO () <TELL N <+ ,A ,B ,C>>>"#,
        ),
        ("src/one.zil", "<CONSTANT A 1>"),
        ("src/lib/Two.zil", r#"<CONSTANT B 20> <INSERT-FILE "three">"#),
        ("src/lib/THREE.ZIL", "<CONSTANT C 300>"),
    ];
    assert_eq!(lower_files(&files, None).replies(&[]), ["321"]);
}

#[test]
fn a_comment_that_would_hide_the_end_of_its_form_is_one_word() {
    let source = "; a real comment\n<GLOBAL A <LTABLE 1 ; TWO GO\n ; real, too\n 4>>
        <ROUTINE GO () <TELL N <GET ,A 0> N <GET ,B 0>>>";
    let count =
        |last: &str| crate::lower(&format!("{source}\n<GLOBAL B <LTABLE 1 {last}")).replies(&[]);
    assert_eq!(count("; two>>"), ["31"]);
    // A bracket in a comment is harmless if the form is closed all the same.
    assert_eq!(count("; 2 > 1\n>>"), ["21"]);
}
