use crate::{lower, lower_files};

/// The first line of the first diagnostic, for a program that has `GO` on its line 1.
fn first_line(source: &str) -> String {
    let report = lower(&format!("<ROUTINE GO ()>\n{source}")).report();
    report.lines().next().unwrap_or_default().trim_start_matches("game.zil:").into()
}

fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> =
        (cases.iter().map(|&(source, expected)| (source, expected, first_line(source))))
            .filter(|(_, expected, found)| found != expected)
            .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn faults_in_the_text() {
    check(&[
        ("<ROUTINE A ()\n <TELL \"a\">\n<ROUTINE B ()>", "2:1: error: this `<` is never closed"),
        ("<ROUTINE A () <COND (T <B>>>", "2:27: error: expected `)`, found `>`"),
        ("<ROUTINE A ()>>", "2:15: error: this `>` has nothing to close"),
        ("<GLOBAL A \"text>", "2:11: error: this string is never closed"),
        ("<GLOBAL A “text”>", "2:11: error: a curly quote cannot start a string"),
        ("<GLOBAL A ,>", "2:11: error: `,` must be followed by one value"),
        ("99999999999", "2:1: error: the number 99999999999 is too large"),
        ("#2 12", "2:1: error: `12` is not a number in base 2"),
        ("<INSERT-FILE \"GONE\">", "2:14: error: cannot insert \"GONE\": there is no gone.zil"),
        ("<INSERT-FILE \"GAME\">", "2:1: error: game.zil inserts itself"),
    ]);
}

#[test]
fn faults_in_definitions() {
    check(&[
        (
            "<VERSION 9>",
            "2:10: error: expected a version: `ZIP`, `EZIP`, `XZIP`, `YZIP`, or 1 to 8, found `9`",
        ),
        ("<VERSION 3> <VERSION 5>", "2:13: error: the version is already 3"),
        ("<GLOBAL GO 1>", "2:9: error: `GO` is defined twice"),
        ("<ROUTNE A ()>", "2:2: error: `ROUTNE` is not a definition, macro or function"),
        (
            "<ROUTINE A <TELL \"a\">>",
            "2:12: error: expected an argument list, such as `()`, found `<TELL \"a\">`",
        ),
        ("<GLOBAL A 65536>", "2:11: error: 65536 does not fit in 16 bits"),
        ("<GLOBAL A B> <GLOBAL B A>", "2:11: error: this value is defined in terms of itself"),
        ("<GLOBAL A <TABLE (BYTE) 256>>", "2:25: error: 256 does not fit in a byte"),
        (
            "<GLOBAL A <ITABLE 40000>>",
            "2:11: error: this table needs 80000 bytes or more; all data must fit in 64 KB",
        ),
        ("<OBJECT A (IN B)> <OBJECT B (IN A)>", "2:15: error: this puts the object inside itself"),
        ("<OBJECT A (IN GO)>", "2:15: error: expected an object or room, found `GO`"),
        ("<OBJECT A (FLAGS GO)>", "2:18: error: expected the name of a flag, found `GO`"),
        (
            "<OBJECT A (SYNONYM B C D E F)>",
            "2:12: error: this property takes 10 bytes, and version 3 allows 1 to 8",
        ),
        ("<OBJECT A (SIZE 1) (SIZE 2)>", "2:21: warning: this second `SIZE` is ignored"),
        ("<ROOM A (UP TO A IF)>", "2:13: error: this is no kind of exit"),
        ("<ROOM A (UP TO B)>", "2:16: warning: `B` is not defined, so it is no object"),
        (
            "<ROOM A (UP TO A IF A)>",
            "2:21: error: expected the name of a global, with no comma, found `A`",
        ),
        (
            "<SYNTAX EAT OBJECT (HOLD) = GO>",
            "2:21: error: expected one of `HELD`, `CARRIED`, `IN-ROOM`, `ON-GROUND`, `TAKE`, `MANY`, `HAVE`, found `HOLD`",
        ),
        ("<SYNTAX EAT = V-EAT>", "2:15: warning: `V-EAT` is not defined, so it is 0"),
    ]);
}

#[test]
fn faults_in_routines() {
    check(&[
        ("<ROUTINE A () <MOVE 1>>", "2:15: error: `MOVE` takes 2 arguments, not 1"),
        (
            "<ROUTINE A () <COLOR 1 1>>",
            "2:16: error: `COLOR` needs version 5, and this story is version 3",
        ),
        ("<ROUTINE A () <SETG GO 1>>", "2:21: error: `GO` is not a variable, so it cannot change"),
        ("<ROUTINE A () <SET 2 1>>", "2:20: error: expected the name of a variable, found `2`"),
        ("<ROUTINE A (X X)>", "2:15: error: this routine already has a variable `X`"),
        (
            "<ROUTINE A () <COND <GO>>>",
            "2:21: error: expected a clause: `(TEST ACTION...)`, found a form",
        ),
        ("<ROUTINE A () (GO)>", "2:15: error: expected a value or a form, found a list"),
        ("<ROUTINE A () <GO 1>>", "2:15: warning: `GO` takes 0 arguments, not 1"),
        (
            "<ROUTINE A (X) <APPLY .X 1 2 3 4>>",
            "2:32: error: in version 3 a call through a value passes 3 arguments, not 4",
        ),
        (
            "<GLOBAL G <PTABLE 1>> <ROUTINE A () <PUT ,G 0 2>>",
            "2:37: error: this writes to a `PURE` table, which cannot change",
        ),
        (
            "<ROUTINE A () <TELL CRL>>",
            "2:21: error: `TELL` has no token `CRL`, or its value is missing",
        ),
    ]);
}

#[test]
fn the_machines_ceilings() {
    let names =
        |prefix: &str, count| (0..count).map(|n| format!(" {prefix}{n}")).collect::<String>();
    let flags = first_line(&format!("<OBJECT A (FLAGS{})>", names("F", 33)));
    assert!(flags.ends_with("version 3 has room for 32 flags, and `F32` is one more"), "{flags}");
    let properties = first_line(&format!("<DIRECTIONS{}>", names("D", 32)));
    assert!(properties.ends_with("room for 31 properties, and `D31` is one more"), "{properties}");
    let verbs: String = (0..256)
        .map(|n| {
            format!(
                "<VOC \"{}{}\" VERB>",
                (b'a' + (n / 16) as u8) as char,
                (b'a' + (n % 16) as u8) as char
            )
        })
        .collect();
    assert!(first_line(&verbs).ends_with("a story can have 255 verbs, and this is one more"));
}

#[test]
fn a_comment_that_hides_a_bracket_is_pointed_out() {
    let report = lower("<BUZZ A ;; THE>\n<ROUTINE GO ()>").report();
    assert!(report.contains("game.zil:1:9: note: this comment runs to the end"), "{report}");
}

#[test]
fn a_story_needs_go() {
    assert!(lower("").report().starts_with("error: there is no routine `GO`"));
}

#[test]
fn a_parser_is_not_moved_to_a_version_that_it_would_misread() {
    let files = [("game.zil", "<VERSION ZIP> <SYNTAX WAIT = GO> <ROUTINE GO ()>")];
    assert!(lower_files(&files, Some(5)).report().contains("this source is for version 3"));
}

#[test]
fn every_fault_is_reported_with_a_suggestion() {
    let report = lower(
        "<GLOBAL SCORE 0>\n<ROUTINE GO (\"AUX\" COUNT)\n  <PRINTN ,SCROE>\n  <PRNTN 1>\n  .CONT>",
    )
    .report();
    let hints: Vec<_> =
        report.lines().filter(|line| line.contains("hint")).map(str::trim).collect();
    assert_eq!(
        hints,
        ["SCORE", "PRINTN", "COUNT"].map(|name| format!("hint: did you mean `{name}`?"))
    );
}

#[test]
fn a_fault_from_a_macro_shows_each_use_that_led_to_it() {
    let source = "<DEFMAC INNER () '<FSET? 1 ,LITBTI>>\n<DEFMAC OUTER () '<NOT <INNER>>>\n\
                  <OBJECT A (FLAGS LITBIT)>\n<ROUTINE GO () <OUTER>>";
    let expected = "\
game.zil:1:28: warning: `LITBTI` is not defined, so it is 0
  |
1 | <DEFMAC INNER () '<FSET? 1 ,LITBTI>>
  |                            ^^^^^^^
game.zil:2:24: note: in this use of `INNER`
  |
2 | <DEFMAC OUTER () '<NOT <INNER>>>
  |                        ^^^^^^^
game.zil:4:16: note: in this use of `OUTER`
  |
4 | <ROUTINE GO () <OUTER>>
  |                ^^^^^^^
  hint: did you mean `LITBIT`?
";
    assert_eq!(lower(source).report(), expected);
}

#[test]
fn a_fault_in_a_macros_argument_needs_no_trail() {
    let lowered = lower("<ROUTINE GO () <TELL \"a\" N ,NOTHING>>");
    assert!(lowered.report().starts_with("game.zil:1:28: warning: `NOTHING` is not defined"));
    assert_eq!(lowered.diagnostics[0].related, []);
}

#[test]
fn a_macro_that_fails_shows_its_use() {
    let report = lower("<DEFMAC M ('X) <ERROR BAD-ARGUMENT .X>>\n<ROUTINE GO () <M 5>>").report();
    assert!(report.starts_with("game.zil:1:16: error: BAD-ARGUMENT 5"), "{report}");
    assert!(report.contains("game.zil:2:16: note: in this use of `M`"), "{report}");
}

/// On the smallest stack that a main thread usually has.
#[test]
fn runaway_programs_are_stopped() {
    let deep =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let circle = "<SET L (1)> <PUTREST .L .L>";
    let nest = "<SET L (1)> <PUT .L 1 .L> <SET M (1)> <PUT .M 1 .M>";
    let cases = [
        ("<DEFMAC M () '<M>> <ROUTINE A () <M>>".into(), "expansions nest more than 200 deep"),
        ("<DEFMAC M () '<M>> <M>".into(), "evaluation nests more than"),
        ("<DEFINE F () <+ 1 <F>>> <F>".into(), "evaluation nests more than"),
        ("<DEFINE F () <MAPF ,LIST ,F>> <F>".into(), "evaluation nests more than"),
        ("<DEFINE F (\"AUX\" (X <F>)) 1> <F>".into(), "evaluation nests more than"),
        ("<DEFINE F () <TABLE <ITABLE 1 '<F>>>> <F>".into(), "evaluation nests more than"),
        ("<DEFINE F () <PARSE \"(((((((%<F>)))))))\">> <F>".into(), "evaluation nests more than"),
        (format!("<DEFINE F () <F>> <DEFMAC M () <F>> <ROUTINE A () {}>", deep("<+ ", ">", 190).replace('1', "<M>")), "evaluation nests more than"),
        ("<REPEAT ()>".into(), "does not end"),
        ("<SET S \"a\"> <REPEAT () <SET S <STRING .S .S>>>".into(), "does not end"),
        ("<DEFMAC M (N) <COND (<0? .N> 1) (T <SET N <FORM M <- .N 1>>> <FORM + .N .N>)>> <ROUTINE A () <M 60>>".into(), "does not end"),
        (format!("{circle} <LENGTH .L>"), "circular"),
        (format!("{circle} <UNPARSE .L>"), "too large to print"),
        (format!("{nest} <=? .L .M>"), "nests more than 200 deep"),
        (format!("{nest} <GLOBAL G .L>"), "nest more than 200 deep"),
        (deep("(", ")", 100_000), "forms nest more than 200 deep"),
        (deep("'", "", 100_000), "forms nest more than 200 deep"),
        (deep(";", "", 100_000), "forms nest more than 200 deep"),
        (format!("<ROUTINE A () {} <B>>", deep("<OR <GO> ", ">", 195)), "`B` is not defined"),
    ];
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || {
        for (source, expected) in cases {
            let found = first_line(&source);
            assert!(found.contains(expected), "{:.80}: {found}", source);
        }
    });
    thread.unwrap().join().unwrap();
}

#[test]
fn code_given_to_an_unquoted_parameter_gets_a_hint() {
    let report =
        lower("<DEFMAC TWICE (X) <FORM + .X .X>> <ROUTINE GO (\"AUX\" N) <TWICE .N>>").report();
    assert!(report.contains("`N` has no local value") && report.contains("`('X)`"), "{report}");
}
