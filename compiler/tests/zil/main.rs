//! Small ZIL programs, compiled and played on the reference interpreter.

mod analysis;
mod definitions;
mod diagnostics;
mod dialects;
mod game;
mod grammar;
mod library;
mod macros;
mod mdl;
mod mistakes;
mod mutation;
mod operations;
mod reader;
mod routines;
mod settings;
mod slips;
mod structures;
mod versions;

use std::path::Path;

use arcc_compiler::diagnostic::Diagnostic;
use arcc_compiler::ir::Program;
use arcc_compiler::source::Sources;
use arcc_compiler::{optimise, zcode, zil};
use arcc_zmachine::{Options, Story, play};

struct Lowered {
    program: Option<Program>,
    diagnostics: Vec<Diagnostic>,
    /// The note that says which it is.
    dialect: String,
    sources: Sources,
}

impl Lowered {
    fn report(&self) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.render(&self.sources)).collect()
    }

    fn story(&self, optimised: bool) -> Story {
        Story::load(&self.bytes(optimised)).unwrap()
    }

    fn bytes(&self, optimised: bool) -> Vec<u8> {
        let mut program = self.program.clone().unwrap_or_else(|| panic!("{}", self.report()));
        if optimised {
            optimise::run(&mut program);
        }
        let assembled = zcode::assemble(&program, &self.sources);
        assembled.unwrap_or_else(|fault| panic!("{}", fault.render(&self.sources))).story
    }

    /// The opening and each reply, which the optimiser must not change.
    fn replies(&self, lines: &[&str]) -> Vec<String> {
        let options = Options { strict: true, ..Options::default() };
        let [plain, optimised] = [false, true]
            .map(|optimised| play(&self.story(optimised), options.clone(), lines).unwrap());
        assert_eq!(plain, optimised);
        plain
    }
}

/// The first file is the main one.
fn lower_files(files: &[(&str, &str)], version: Option<u8>) -> Lowered {
    lower_with(files, arcc_compiler::Options { version, ..Default::default() })
}

fn lower_with(files: &[(&str, &str)], options: arcc_compiler::Options) -> Lowered {
    let options = arcc_compiler::Options { serial: *b"260101", ..options };
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let (path, text) = (Path::new(files[0].0), files[0].1.as_bytes());
    let files = files.to_vec();
    let program = zil::lower(path, text, &files, &options, &mut sources, &mut diagnostics);
    let dialect = diagnostics.pop_if(|last| last.message.starts_with("the dialect is"));
    let dialect = dialect.map(|note| note.message).unwrap_or_default();
    assert_eq!(program.is_none(), diagnostics.iter().any(Diagnostic::is_error));
    program.iter().for_each(|program| program.verify().unwrap());
    Lowered { program, diagnostics, dialect, sources }
}

fn lower(source: &str) -> Lowered {
    lower_files(&[("game.zil", source)], None)
}

/// What a program prints. It must compile without a remark.
fn run(source: &str) -> String {
    let lowered = lower(source);
    assert_eq!(lowered.report(), "");
    lowered.replies(&[]).concat()
}

/// What a program prints, and the messages of its warnings.
fn run_with_warnings(source: &str) -> (String, Vec<String>) {
    let lowered = lower(source);
    let printed = lowered.replies(&[]).concat();
    (printed, lowered.diagnostics.into_iter().map(|warning| warning.message).collect())
}

#[track_caller]
fn refuses(source: &str, message: &str) {
    let lowered = lower(&format!("<ROUTINE GO ()> {source}"));
    assert!(
        lowered.program.is_none() && lowered.report().contains(message),
        "{}",
        lowered.report()
    );
}

/// The values of `forms` at run time, with spaces between them.
fn values(definitions: &str, forms: &str) -> String {
    let show = "<DEFMAC SHOW (\"ARGS\" FORMS)
                  <FORM TELL !<MAPF ,LIST <FUNCTION (F) <MAPRET N .F \" \">> .FORMS>>>";
    run(&format!("{definitions}\n{show} <ROUTINE GO () <SHOW {forms}>>")).trim_end().into()
}

/// The values of `forms` at compile time, as MDL prints them.
fn evaluated(forms: &str) -> String {
    let lowered = lower(&format!("<PRIN1 ({forms}\n)> <ROUTINE GO ()>"));
    assert!(lowered.program.is_some(), "{}", lowered.report());
    let printed = &lowered.diagnostics[0].message;
    printed[1..printed.len() - 1].into()
}
