//! Source files as people save them, forks of the library, and the story file's header.

use std::path::Path;

use arcc_compiler::Options;
use arcc_compiler::arcturus::abbreviations_granule;

use crate::{LAB, compile_with, failures, read, story_bytes};

const SOURCE: &str = "game\n    title \"Café\"\n    release 7\n    \
    UUID 0b7e41c2-55aa-4d10-8c3e-9f2a6d7b1e04\nroom hall\n    name \"Hall\"\n    desc \"One\n        two.\"\n";

fn quick() -> Options {
    Options { optimise: false, ..Options::default() }
}

fn from_bytes(bytes: &[u8]) -> arcc_compiler::Compilation {
    arcc_compiler::compile(
        Path::new("my café.storyarc"),
        bytes,
        &Vec::<(&str, &str)>::new(),
        &quick(),
    )
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = story_bytes(from_bytes(SOURCE.as_bytes()));
    let utf16: Vec<u8> =
        format!("\u{feff}{SOURCE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [
        SOURCE.replace('\n', "\r\n").into_bytes(),
        SOURCE.replace('\n', "  \n").into_bytes(),
        SOURCE.replace("    ", "\t").into_bytes(),
        SOURCE.replace('é', "e\u{301}").into_bytes(),
        SOURCE.trim_end().into(),
        format!("\u{feff}{SOURCE}\n\n").into_bytes(),
        utf16,
    ] {
        assert!(
            story_bytes(from_bytes(&variant)) == clean,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn bad_bytes_and_limits_are_named() {
    let deep = |open: &str, close: &str| {
        format!("constant c = {}1{}", open.repeat(5000), close.repeat(5000))
    };
    let ifs: String = (1..400).map(|depth| format!("{}if true\n", " ".repeat(depth))).collect();
    for (bytes, expected) in [
        (
            b"room hall\n    name \"Caf\xe9\"\n".to_vec(),
            ":2:14: error: this line holds bytes that are not valid UTF-8",
        ),
        (
            "room hall\n\u{a0}   name \"Hall\"\n".into(),
            ":2:1: error: this indent holds a no-break space",
        ),
        (
            "room hall\n    name \"Hall\"\n\tlit\n".into(),
            ":3:1: error: this file indents with both tabs and spaces",
        ),
        (Vec::new(), "error: the story has no room"),
        (vec![b'\n'; 17 << 20], "limit of 16 MB"),
        (deep("(", ")").into(), "nested more than 200 deep"),
        (deep("not ", "").into(), "nested more than 200 deep"),
        (deep("1 + ", "").into(), "nested more than 200 deep"),
        (deep("\"${", "}\"").into(), "is never closed"),
        (format!("on start\n{ifs}").into(), "nested more than 200 deep"),
    ] {
        let compilation = from_bytes(&bytes);
        let report = compilation.report();
        assert!(
            compilation.compiled.is_none() && report.contains(expected),
            "{expected}: {report}"
        );
    }
}

#[test]
fn the_header_is_right_and_the_bytes_repeat() {
    let options = Options { serial: *b"260102", ..Options::default() };
    let story = story_bytes(compile_with(SOURCE, &[], &options));
    let word = |at: usize| usize::from(u16::from_be_bytes([story[at], story[at + 1]]));
    assert_eq!((story[0], word(2), &story[0x12..0x18]), (5, 7, &b"260102"[..]));
    assert_eq!(word(0x1a) * 4, story.len());
    assert_eq!(
        word(0x1c),
        story[0x40..].iter().map(|&byte| usize::from(byte)).sum::<usize>() % 0x10000
    );
    let ifid = b"UUID://0B7E41C2-55AA-4D10-8C3E-9F2A6D7B1E04//";
    assert!(story.windows(ifid.len()).any(|window| window == ifid));
    let saltmarsh = read("tests/cases/saltmarsh.storyarc");
    let [first, second] = [(); 2].map(|()| story_bytes(compile_with(&saltmarsh, &[], &options)));
    assert!(first == second);
}

/// A fork is checked whole, where the bundled copy is lowered only as far as the story reaches.
#[test]
fn an_unedited_fork_of_everything_compiles_cleanly_and_plays() {
    let all =
        arcc_cosmos::PRELUDES.iter().chain([&arcc_cosmos::ENGLISH]).chain(arcc_cosmos::GRANULES);
    let paths: Vec<_> = all.map(|file| (format!("fork/{}", file.name), file.text)).collect();
    let files: Vec<_> = paths.iter().map(|(path, text)| (path.as_str(), *text)).collect();
    let options = Options { library_folders: vec!["fork".into()], ..quick() };
    let saltmarsh = read("tests/cases/saltmarsh.storyarc");
    let mut forked = saltmarsh.clone();
    for name in ["statusline", "conversations", "takeall"] {
        forked = forked.replace(&format!("summon.{name}"), &format!("summon {name}.granule"));
    }
    let compilation = compile_with(&forked, &files, &options);
    // The story, every prelude but supplied.prelude, English and three granules.
    assert_eq!(compilation.inputs().len(), 1 + (arcc_cosmos::PRELUDES.len() - 1) + 1 + 3);
    assert_eq!(failures(&story_bytes(compilation), &read("tests/cases/saltmarsh.walk")), [""; 0]);
    for granule in arcc_cosmos::GRANULES {
        let summon = match granule.name.strip_suffix(".granule").unwrap() {
            language @ ("german" | "spanish") => format!("summon.language \"{language}\""),
            _ => format!("summon {}", granule.name),
        };
        assert_eq!(
            compile_with(&format!("{summon}{LAB}"), &files, &options).report(),
            "",
            "{summon}"
        );
    }
}

#[test]
fn each_form_of_summon_finds_its_own_copy() {
    let files = [
        ("verbose_exits.granule", "block msg_cant_go()\n    say \"[beside]\"\n"),
        ("lib/verbose_exits.granule", "block msg_cant_go()\n    say \"[library]\"\n"),
        ("lib/outer.granule", "summon \"lib/verbose_exits.granule\"\nsummon outer.granule\n"),
    ];
    let options = Options { library_folders: vec!["lib".into()], ..quick() };
    for (summon, files, reply, note) in [
        ("summon.verbose_exits", &files[..], "no way out", "beside the story is ignored"),
        ("summon verbose_exits.granule", &files[..], "[beside]", ""),
        ("summon verbose_exits.granule", &files[1..], "[library]", ""),
        ("summon verbose_exits.granule", &[], "no way out", "the bundled one is used"),
        ("summon outer.granule\nsummon \"lib/outer.granule\"", &files[..], "[library]", ""),
    ] {
        let compilation = compile_with(&format!("{summon}{LAB}"), files, &options);
        let report = compilation.report();
        assert!(
            report.contains(note) && report.is_empty() == note.is_empty(),
            "{summon}: {report}"
        );
        assert_eq!(
            failures(&story_bytes(compilation), &format!("> n\n{reply}")),
            [""; 0],
            "{summon}"
        );
    }
}

#[test]
fn summoned_abbreviations_change_the_size_and_nothing_else() {
    let strings = ["You ", " the ", "\"", "$", "\\", ".\n"].map(str::to_owned);
    let granule = abbreviations_granule(&strings);
    let source = format!("summon abbreviations.granule{LAB}");
    let compiled =
        compile_with(&source, &[("abbreviations.granule", &granule)], &quick()).compiled.unwrap();
    assert_eq!(compiled.program.abbreviations.as_deref(), Some(&strings[..]));
    assert_eq!(failures(&compiled.story, "> jump\nYou jump on the spot."), [""; 0]);
    let report =
        compile_with(&source, &[("abbreviations.granule", "\"a ${b}\"")], &quick()).report();
    assert!(report.starts_with("abbreviations.granule:1:1: error"), "{report}");
}

#[test]
fn chapters_are_part_of_the_story_and_are_read_once() {
    let main = format!(
        "summon \"parts/a.storyarc\"\nsummon b.2.storyarc\nverb \"hop\"\n    jump\n\
         on jump\n    say \"main in ${{here}}\"{LAB}"
    );
    let files = [
        ("parts/a.storyarc", "summon b.2.storyarc\nsummon story.storyarc\nsummon c.storyarc\n"),
        ("parts/c.storyarc", "verb \"hop\"\n    sing\non jump\n    say \"c\"\n    continue\n"),
        ("b.2.storyarc", "room attic\n    name \"Attic\"\n"),
        ("story.storyarc", &main),
    ];
    let story = story_bytes(compile_with(&main, &files, &quick()));
    assert_eq!(failures(&story, "> hop\n= c\\nmain in Lab"), [""; 0]);
    let report = compile_with(&format!("{main}global attic = 0\n"), &files, &quick()).report();
    assert!(report.contains("`attic` is declared twice") && report.contains("b.2.storyarc:1:6"));
    let report = compile_with(&main, &files[..2], &quick()).report();
    assert!(report.contains("parts/a.storyarc:1:8: error: cannot find the chapter b.2.storyarc"));
}

#[test]
fn language_groups_follow_a_language_that_a_granule_chooses() {
    let source = format!(
        "when language \"english\"\n    constant n = 1\nwhen language \"german\"\n    constant n = 2\n\
         summon de.granule\non start\n    say \"[${{n}}]\"{LAB}"
    );
    for (granule, walk) in [("", "[1]"), ("summon.language \"german\"", "[2]")] {
        let story = story_bytes(compile_with(&source, &[("de.granule", granule)], &quick()));
        assert_eq!(failures(&story, walk), [""; 0]);
    }
}

#[test]
fn selections_add_up_and_drop_the_other_verbs() {
    let granule = "verb \"hop\"\n    hop\nverb \"skip\"\n    skip\nverb \"trot\"\n    trot\n\
                   on hop, skip, trot, jump\n    say \"[${action is trot}]\"\n";
    let build = |summons: &str| {
        let source = format!(
            "{summons}\nblock msg_no_verb()\n    msg_unknown_word\nblock msg_unknown_word()\n    say \"[no]\"{LAB}"
        );
        compile_with(&source, &[("g.granule", granule)], &quick())
    };
    let some = story_bytes(build("summon g.granule hop\nsummon \"g.granule\" skip"));
    assert_eq!(failures(&some, "> hop\n[0]\n> skip\n[0]\n> jump\n[0]\n> trot\n[no]"), [""; 0]);
    let all = story_bytes(build("summon g.granule hop\nsummon g.granule"));
    assert_eq!(failures(&all, "> trot\n[1]"), [""; 0]);
    let report = build("summon g.granule hop, fly").report();
    assert!(report.contains("no verb for `fly`") && report.contains("it has hop, skip, trot"));
}

#[test]
fn granules_chain_by_original_and_the_authors_comes_last() {
    let wrap = |mark: &str| format!("block msg_cant_go()\n    say \"{mark}\"\n    original\n");
    let own = "block helper()\n";
    let source = format!(
        "summon a.granule\nsummon b.granule\nsummon.verbose_exits\n{own}{}{LAB}",
        wrap("story")
    );
    let (a, b) = (wrap("a") + own, wrap("b"));
    let compilation = compile_with(&source, &[("a.granule", &a), ("b.granule", &b)], &quick());
    assert_eq!(compilation.report().matches("replaces a granule's block").count(), 1);
    let walk = "> north\nstory b a\nno way out";
    assert_eq!(failures(&story_bytes(compilation), walk), [""; 0]);
}

#[test]
fn english_serves_for_what_a_pack_lacks() {
    let german = arcc_cosmos::granule("german.granule").unwrap().text;
    let pack = german.replace("block msg_jump(", "private block unused(");
    let source = format!("summon.language \"mine\"{LAB}");
    let compilation = compile_with(&source, &[("mine.granule", &pack)], &quick());
    let report = compilation.report();
    assert!(report.matches("note").count() == 1 && report.contains("msg_jump"), "{report}");
    assert_eq!(failures(&story_bytes(compilation), "> spring\nYou"), [""; 0]);
}
