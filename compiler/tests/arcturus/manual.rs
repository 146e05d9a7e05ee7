//! Every block marked `arcturus` in the manual is a whole story. A `walk` block after one plays it.
//! One marked `arcturus FILE` is a file that a later story of the page may summon.

use arcc_compiler::Options;

use crate::{compile_with, failures, listing, read};

#[test]
fn its_examples_compile_and_play() {
    let (mut stories, mut story) = (0, Vec::new());
    let pages = listing("../docs", "md").into_iter().chain(listing("..", "md"));
    for page in pages {
        let (text, mut files) = (read(&page), Vec::new());
        for block in text.split("```").skip(1).step_by(2) {
            match block.split_once('\n') {
                Some(("arcturus", source)) => {
                    let compilation = compile_with(source, &files, &Options::default());
                    assert_eq!(compilation.report(), "", "{}:\n{source}", page.display());
                    story = compilation.compiled.unwrap().story;
                    stories += 1;
                }
                Some(("walk", walk)) => {
                    assert_eq!(failures(&story, walk), [""; 0], "{}", page.display())
                }
                Some((mark, text)) => {
                    files.extend(mark.strip_prefix("arcturus ").map(|name| (name, text)))
                }
                None => {}
            }
        }
    }
    assert!(stories >= 10, "only {stories} examples were found");
}

#[test]
fn it_lists_every_standard_verb_with_its_lines() {
    let manual = read("../docs/verbs.md");
    let verbs: Vec<_> = arcc_cosmos::ENGLISH.text.split("\nverb ").skip(1).collect();
    assert!(verbs.len() > 50);
    for verb in verbs {
        let (header, body) = verb.split_once('\n').unwrap();
        let words = header.trim_end_matches(" meta").replace('"', "");
        let lines: Vec<_> = body.lines().map_while(|line| line.strip_prefix("    ")).collect();
        let row = format!("| {words} | `{}` |", lines.join("`; `"));
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn it_lists_every_block_that_a_story_can_replace() {
    let manual = read("../docs/cosmos.md")
        + &read("../docs/cosmos-blocks.md")
        + &read("../docs/granules.md");
    let files = arcc_cosmos::PRELUDES.iter().chain([&arcc_cosmos::ENGLISH]);
    let declared = files
        .flat_map(|file| file.text.lines())
        .filter_map(|line| line.trim_start_matches("fixed ").strip_prefix("block "));
    let names = declared.map(|header| header.split('(').next().unwrap());
    let listed =
        |name: &&str| ["`", "("].iter().any(|end| manual.contains(&format!("`{name}{end}")));
    assert_eq!(names.filter(|name| !listed(name)).collect::<Vec<_>>(), [""; 0]);
}
