//! Language packs as files. How they play is in `features/languages.txt` and the `lang-` cases.

use std::collections::HashSet;

use arcc_compiler::Options;
use arcc_cosmos::{ENGLISH, PRELUDES, granule};

use crate::{LAB, compile_with, failures, story_bytes};

/// The blocks and constants of a file, and whether each is private.
fn declared(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.lines().filter_map(|line| {
        let header = line.trim_start_matches("private ");
        let rest = header.strip_prefix("block ").or(header.strip_prefix("constant "))?;
        Some((rest.split(['(', ' ']).next()?, header != line))
    })
}

/// English would serve for a missing one, and for a private one without a word.
#[test]
fn the_bundled_packs_have_all_that_the_library_asks_of_english() {
    let code = PRELUDES.iter().flat_map(|file| file.text.lines());
    let code = code.filter(|line| !line.trim_start().starts_with("//"));
    let used: HashSet<_> =
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let wanted: Vec<_> =
        declared(ENGLISH.text).filter(|(name, private)| !private || used.contains(name)).collect();
    assert!(wanted.contains(&("tell_lock_state", true)) && wanted.contains(&("msg_wait", false)));
    for pack in ["german.granule", "spanish.granule"] {
        let own: Vec<_> = declared(granule(pack).unwrap().text).collect();
        let lacking: Vec<_> = wanted.iter().filter(|it| !own.contains(it)).collect();
        assert!(lacking.is_empty(), "{pack} lacks {lacking:?}");
    }
}

#[test]
fn the_bundled_packs_have_a_verb_for_every_action_of_english() {
    fn actions(text: &str) -> HashSet<&str> {
        let verbs = text.split("\nverb ").skip(1).filter_map(|rest| rest.split("\n\n").next());
        let lines = verbs.flat_map(|verb| verb.lines().skip(1));
        lines.filter_map(|line| line.split_whitespace().next()).collect()
    }
    let wanted = actions(ENGLISH.text);
    assert!(wanted.contains("transcript_off"));
    for pack in ["german.granule", "spanish.granule"] {
        let own = actions(granule(pack).unwrap().text);
        assert_eq!(wanted.difference(&own).collect::<Vec<_>>(), [&""; 0], "{pack}");
    }
}

#[test]
fn a_pack_for_the_old_parser_gets_one_error_that_says_so() {
    let pack = "language \"mine\"\nprivate block direction_is_command(role)\n    return true\n\
                private block rewrite_command()\n    change splitter to splitter_after(0)\n";
    let source = format!("summon.language \"mine\"{LAB}");
    let report = compile_with(&source, &[("mine.granule", pack)], &Options::default()).report();
    assert!(report.matches("error").count() == 1 && report.contains("0.1.0"), "{report}");
}

#[test]
fn a_bundled_granule_speaks_english_to_an_unknown_language() {
    let source = format!("summon.language \"mine\"\nsummon.takeall\nsummon.extendedverbs{LAB}");
    let pack = granule("german.granule").unwrap().text;
    let story = story_bytes(compile_with(&source, &[("mine.granule", pack)], &Options::default()));
    assert_eq!(failures(&story, "> nimm alles\nnothing here to take\n> pray\nprayer"), [""; 0]);
}
