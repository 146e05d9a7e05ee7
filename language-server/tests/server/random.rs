//! Seeded edits and requests at any position. `FUZZ_ROUNDS` multiplies their number.

use fastrand::Rng;
use serde_json::Value;

use crate::editor::{Editor, file};
use crate::requests::tokens;

const FILE: &str = "a.storyarc";

/// The name `café` is written in both its forms.
const STORY: &str = "// ¡Olé! e\u{301}e\u{301} \u{1f600}
counter cafe\u{301}
room hall
    name \"Salo\u{301}n \u{1f600}\"
    north yard
room yard
    south hall
thing jug of container in hall
    words jarra, \"ñ\"
    desc \"\u{1f3fa} A\u{30a} ${café} and
        more \u{1100}\u{1161} ${the jug}.\"
    on take when cafe\u{301} > 0 // u\u{308}
        let año = café + 1
        say \"n\u{303} ${año} \u{1f600} ${twice(cafe\u{301})}\"
        if jug in hall
            café++
block twice(n)
    return n * 2
";

const GRAFTS: [&str; 16] = [
    "\"",
    "${",
    "}",
    "\u{301}",
    "\u{1f600}",
    " ",
    "\r\n",
    "\r\n    ",
    ",",
    ".",
    "(",
    "jug",
    "//",
    "\\",
    "\t",
    "é",
];
const METHODS: [&str; 9] = [
    "hover",
    "definition",
    "references",
    "prepareRename",
    "rename",
    "completion",
    "codeAction",
    "documentSymbol",
    "semanticTokens/full",
];

fn plain(name: &str) -> String {
    name.replace("e\u{301}", "é")
}

/// Every range in a reply, with its file.
fn ranges<'a>(value: &'a Value, name: &'a str, found: &mut Vec<(&'a str, &'a Value)>) {
    match value {
        Value::Object(fields) if fields.contains_key("start") => found.push((name, value)),
        Value::Object(fields) => {
            let name = fields.get("uri").and_then(Value::as_str).map_or(name, file);
            fields.values().for_each(|field| ranges(field, name, found));
        }
        Value::Array(items) => items.iter().for_each(|item| ranges(item, name, found)),
        _ => {}
    }
}

/// Gives how many ranges were seen to hold the right name.
fn check(editor: &Editor, method: &str, reply: &Value) -> usize {
    let mut found = Vec::new();
    ranges(reply, FILE, &mut found);
    found.retain(|(name, _)| *name == FILE);
    let text = |range| plain(&editor.texts[FILE][editor.bytes(FILE, range)]);
    let texts: Vec<_> = found.iter().map(|(_, range)| text(range)).collect();
    if method == "semanticTokens/full" {
        let spans: Vec<_> =
            tokens(reply).iter().map(|(range, _)| editor.bytes(FILE, range)).collect();
        assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
    if !["hover", "definition", "references", "prepareRename", "rename"].contains(&method) {
        return 0;
    }
    let is_name =
        |text: &String| text.chars().all(|c| c.is_alphanumeric() || "_\u{301}".contains(c));
    assert!(texts.iter().all(|each| is_name(each) && *each == texts[0]), "{method}: {texts:?}");
    texts.len()
}

#[test]
fn no_edit_or_request_gives_a_panic_or_a_wrong_range() {
    let rounds = 12 * std::env::var("FUZZ_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    let mut names = 0;
    for seed in 0..rounds {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut text = STORY.replace('\n', "\r\n");
        let mut editor = Editor::with(&[(FILE, &text)]);
        editor.open(FILE);
        for _ in 0..6 {
            let diagnostics = Value::Array(editor.diagnostics(FILE));
            check(&editor, "diagnostics", &diagnostics);
            let lines: Vec<_> = text.split('\n').map(|line| line.encode_utf16().count()).collect();
            for _ in 0..40 {
                let line = rng.usize(..=lines.len());
                let at = (line, rng.usize(..lines.get(line).map_or(3, |length| length + 2)));
                let method = rng.choice(METHODS).unwrap();
                if let Ok(reply) = editor.ask(method, FILE, at, "otra") {
                    names += check(&editor, method, &reply);
                }
            }
            // An editor never parts a CR from its LF.
            let is_place = |&at: &usize| text.is_char_boundary(at) && !text[..at].ends_with('\r');
            let places: Vec<_> = (0..=text.len()).filter(is_place).collect();
            let first = rng.usize(..places.len());
            let last = (first + rng.choice([0, 0, 1, 3, 12]).unwrap()).min(places.len() - 1);
            text.replace_range(places[first]..places[last], rng.choice(GRAFTS).unwrap());
            editor.write(FILE, &text);
        }
    }
    assert!(names as u64 > 20 * rounds, "only {names} names were checked");
}
