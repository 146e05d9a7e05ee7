//! `analyse`: definitions, references, types and positions.

use std::path::{Path, PathBuf};

use arcc_compiler::analysis::{Definition, Folders, Sort, story_of};
use arcc_compiler::source::{FileId, Files, Position};
use arcc_compiler::{Analysis, Options, analyse};

use crate::{LAB, compile_with};

const MAIN: FileId = FileId(0);

pub fn analysed(source: &str) -> Analysis {
    let no_files = Vec::<(&str, &str)>::new();
    analyse(Path::new("story.storyarc"), source.as_bytes(), &no_files, &Options::default())
}

fn at(analysis: &Analysis, line: u32, column: u32) -> (&Definition, Vec<(u32, u32)>) {
    let offset = analysis.sources.offset(MAIN, Position { line, column });
    let id = analysis.index.reference_at(MAIN, offset).unwrap().definition;
    let uses = analysis.index.uses(id).filter(|span| span.file == MAIN);
    let places = uses.map(|span| analysis.sources.position(MAIN, span.start));
    (&analysis.index.definitions[id], places.map(|place| (place.line, place.column)).collect())
}

#[test]
fn a_local_and_the_thing_that_it_hides_have_their_own_uses() {
    let source = "thing gem in lab\n    on push\n        say gem\n        let gem = 3\n        say \"gem ${gem}\"\n";
    let analysis = analysed(&format!("{source}{LAB}"));
    let (thing, uses) = at(&analysis, 0, 7);
    assert_eq!((thing.sort, uses), (Sort::Thing, vec![(0, 6), (2, 12)]));
    assert_eq!(thing.about, ["Kind: thing", "Place: lab", "Handlers: on push"]);
    let (local, uses) = at(&analysis, 4, 20);
    assert_eq!((local.ty, uses), (Some("a number"), vec![(3, 12), (4, 19)]));
}

#[test]
fn an_action_is_found_in_quotes_and_after_is() {
    let source = "verb \"glow\"\n    lit\non lit\n    if action_id(\"lit\") is lit\n        now lab is lit\n";
    let analysis = analysed(&format!("{source}{LAB}"));
    assert_eq!(at(&analysis, 1, 4).1, [(1, 4), (2, 3), (3, 18), (3, 27)]);
    assert_eq!(at(&analysis, 4, 19).0.sort, Sort::Attribute);
}

#[test]
fn positions_are_those_of_the_text_as_saved() {
    let source = "\u{feff}flag cafe\u{301}\r\non start\r\n    say \"e\u{301}\u{1f600} ${cafe\u{301}} ${café}\"\r\n";
    let analysis = analysed(&format!("{source}{LAB}"));
    assert_eq!(at(&analysis, 0, 6).1, [(0, 5), (2, 16), (2, 25)]);
    let end = analysis.sources.position(MAIN, at(&analysis, 0, 6).0.span.end);
    assert_eq!(end, Position { line: 0, column: 10 });
}

#[test]
fn the_advice_of_check_is_among_the_diagnostics() {
    let analysis = analysed(&format!("thing gem\n    name \"gem\"\n{LAB}"));
    assert_eq!(analysis.diagnostics[0].message, "`gem` is never placed");
}

#[test]
fn far_too_many_things_are_refused_for_that_reason() {
    let things: String = (0..40_000).map(|n| format!("thing t{n} in lab\n    fixed\n")).collect();
    let report = compile_with(&format!("{things}{LAB}"), &[], &Options::default()).report();
    assert!(report.contains("has 40002 rooms and things, and no Z-machine story can"), "{report}");
}

#[test]
fn far_too_much_text_is_refused_for_that_reason() {
    let line = |n| format!("    say \"{n} {}\"\n", "word ".repeat(2000));
    let source = format!("on start\n{}{LAB}", (0..220).map(line).collect::<String>());
    let report = compile_with(&source, &[], &Options::default()).report();
    assert!(
        report.contains("characters of text, and a story of version 5 holds about"),
        "{report}"
    );
}

struct Desk(Vec<(&'static str, &'static str)>);

impl Files for Desk {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.0.read(path)
    }
}

impl Folders for Desk {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let paths = self.0.iter().map(|(path, _)| PathBuf::from(path));
        paths.filter(|path| path.parent() == Some(folder)).collect()
    }
}

#[test]
fn each_file_of_a_game_leads_to_its_story() {
    let desk = Desk(vec![
        ("/g/another.storyarc", "// Do not summon rope.granule here.\n"),
        ("/g/main.storyarc", "summon \"parts/tools.granule\"\n"),
        ("/g/parts/tools.granule", "summon rope.granule\n"),
        ("/g/rope.granule", ""),
        ("/g/unused.granule", ""),
        ("/g/lib/score.prelude", ""),
    ]);
    let story = |path| story_of(Path::new(path), &desk, &Options::default());
    for part in ["/g/main.storyarc", "/g/parts/tools.granule", "/g/parts/../rope.granule"] {
        assert_eq!(story(part).0, Path::new("/g/main.storyarc"), "{part}");
    }
    assert_eq!(story("/g/unused.granule").0, Path::new("/g/unused.granule"));
    let (main, options) = story("/g/lib/score.prelude");
    assert_eq!((main, options.library_folders), ("/g/main.storyarc".into(), vec!["/g/lib".into()]));
}
