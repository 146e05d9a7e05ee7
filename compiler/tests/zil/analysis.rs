use std::path::Path;

use arcc_compiler::Options;
use arcc_compiler::zil::{Analysis, DefinitionKind, analyse};

const MAIN: &str =
    "<INSERT-FILE \"HALL\">\n<DEFMAC TWO () 2>\n<ROUTINE GO () <PRINTD ,hall> <WAIT>>";

fn analysis(hall: &str) -> Analysis {
    analyse(Path::new("main.zil"), MAIN.as_bytes(), &vec![("hall.zil", hall)], &Options::default())
}

#[test]
fn an_editor_gets_the_outline_the_faults_and_each_definition() {
    let found = analysis("<ROOM HALL (DESC \"Hall\")>");
    let outline: Vec<_> = found.definitions.iter().map(|each| (&*each.name, each.kind)).collect();
    use DefinitionKind::{Macro, Room, Routine};
    assert_eq!(outline, [("TWO", Macro), ("GO", Routine), ("HALL", Room)]);
    let [fault] = &found.diagnostics[..] else { panic!("{:?}", found.diagnostics) };
    assert_eq!(found.sources.text(fault.span.unwrap()), "WAIT");

    assert_eq!(found.sources.text(found.definitions[2].extent), "<ROOM HALL (DESC \"Hall\")>");
}

#[test]
fn a_broken_file_leaves_the_outline_of_the_rest() {
    let found = analysis("<ROOM HALL (DESC");
    assert_eq!(found.definitions.len(), 2);
    assert!(found.diagnostics[0].message.contains("never closed"));
}
