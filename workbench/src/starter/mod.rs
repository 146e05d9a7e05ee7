//! The small game that `arcc new` writes.

use arcc_zmachine::zscii::Charset;

pub const WALK: &str = include_str!("game.walk");
const STORY: &str = include_str!("game.storyarc");
pub const ZIL_WALK: &str = include_str!("game.zil.walk");
const ZIL_STORY: &str = include_str!("game.zil");

/// The source, with a title made from a file's `name`.
pub fn story(name: &str, uuid: &str) -> String {
    STORY.replace("@UUID@", uuid).replace("@TITLE@", &title(name))
}

/// The same in ZIL. It inserts `parser.zil` and `verbs.zil`, which are those of The Stopped Clock.
pub fn zil_story(name: &str) -> String {
    // Version 3 has no codes for the other letters.
    let has_code = |c: char| Charset::default().to_zscii(c).is_some();
    ZIL_STORY.replace("@TITLE@", &title(name).replace(|c| !has_code(c), "?"))
}

fn title(name: &str) -> String {
    // Only letters that every machine can show, and nothing that means something in a string.
    let keeps = |c: char| c == '\'' || (c.is_alphanumeric() && c <= 'ÿ');
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    let words: Vec<_> =
        name.split(|c| !keeps(c)).filter(|word| !word.is_empty()).map(capitalised).collect();
    if words.is_empty() { "Untitled".to_owned() } else { words.join(" ") }
}
