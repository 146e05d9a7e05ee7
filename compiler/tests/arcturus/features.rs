//! The examples in `features/`. Each is `==== title`, a source to which a room `lab` is added,
//! and then `---- walk` with a walk, or `---- diagnostics` with fragments of the report in order.

use arcc_compiler::Options;

use crate::{LAB, compile_with, failures, read};

fn check_diagnostics(report: &str, fragments: &str) -> Vec<String> {
    let mut rest = report;
    for fragment in fragments.lines().filter(|line| !line.is_empty()) {
        match rest.split_once(fragment) {
            Some((_, after)) => rest = after,
            None => return vec![format!("lacks {fragment}\n{report}")],
        }
    }
    let count = |text: &str| text.matches("error").count() + text.matches("warning").count();
    if count(report) == count(fragments) { vec![] } else { vec![format!("says more:\n{report}")] }
}

fn check(example: &str) -> Vec<String> {
    let (source, expected) = example.split_once("---- ").unwrap();
    let compilation = compile_with(&format!("{source}{LAB}"), &[], &Options::default());
    let report = compilation.report();
    match (expected.split_once('\n').unwrap(), compilation.compiled) {
        (("diagnostics", fragments), _) => check_diagnostics(&report, fragments),
        (("walk", walk), Some(compiled)) if !report.contains("warning") => {
            failures(&compiled.story, walk)
        }
        _ => vec![report],
    }
}

fn all_hold(file: &str) {
    let text = read(format!("tests/arcturus/features/{file}.txt"));
    let mut report = String::new();
    for example in text.split("==== ").skip(1) {
        let (title, example) = example.split_once('\n').unwrap();
        for failure in check(example) {
            report += &format!("{title}: {failure}\n");
        }
    }
    assert!(text.starts_with("==== ") && report.is_empty(), "{report}");
}

macro_rules! feature_files {
    ($($file:ident),*) => {$(
        #[test]
        fn $file() {
            all_hold(stringify!($file));
        }
    )*};
}

feature_files!(
    characters,
    conveniences,
    diagnostics,
    dispatch,
    fair_play,
    granules,
    hints,
    languages,
    measures,
    mistakes,
    names,
    parser,
    phrasing,
    statements,
    tables,
    texts,
    translations,
    types,
    values,
    verbs
);
