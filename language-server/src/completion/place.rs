//! What may come next. A half-typed line seldom parses, so this goes by its words and its indent.

use arcc_compiler::analysis::Sort::{self, *};
use arcc_compiler::arcturus::lexemes::{Class, lexemes, openers};

use crate::places::Cursor;

const VALUES: &[Sort] = &[Local, Thing, Door, Room, Global, Constant, Block, Direction];
const QUALITIES: &[Sort] =
    &[Attribute, Kind, Local, Thing, Door, Room, Global, Constant, Direction];
const PLACES: &[Sort] = &[Room, Thing];

#[derive(Default)]
pub struct Wanted {
    /// The likeliest first.
    pub sorts: &'static [Sort],
    pub words: Vec<&'static str>,
}

fn wanted(sorts: &'static [Sort], words: &[&'static str]) -> Wanted {
    Wanted { sorts, words: words.to_vec() }
}

/// How the text before the cursor ends.
enum Ending<'a> {
    /// The words and symbols since the start of the line.
    Line(Vec<&'a str>),
    /// The same, since `${`.
    Interpolation(Vec<&'a str>),
    /// In a string, after these.
    Text(Vec<&'a str>),
    Comment,
}

pub fn at(cursor: Cursor) -> Wanted {
    let (view, before) = (cursor.view, &cursor.view.text()[..cursor.offset as usize]);
    let is_around =
        |span: arcc_compiler::source::Span| span.start < cursor.offset && cursor.offset < span.end;
    let mut strings = lexemes(view.sources(), view.file).into_iter();
    let string = strings.find(|&(span, class)| class == Class::Text && is_around(span));
    let first = string.map_or(before.len(), |(span, _)| span.start as usize);
    let start = before[..first].rfind('\n').map_or(0, |at| at + 1);
    let line = before[start..].trim_end_matches(is_in_word);
    match ending(line) {
        Ending::Text(words) if matches!(words[..], [.., "perform" | "action_id", "("]) => {
            wanted(&[Action], &[])
        }
        Ending::Text(_) | Ending::Comment => Wanted::default(),
        Ending::Interpolation(words) if words.is_empty() => {
            wanted(VALUES, &["the", "The", "a", "A", "self"])
        }
        Ending::Interpolation(words) => in_code(&words),
        Ending::Line(words) => match above(&before[..start], indent(&before[start..])) {
            None => at_top(&words),
            Some("game") if words.is_empty() => wanted(&[], openers::GAME),
            Some("game") => {
                wanted(if matches!(words[..], ["start" | "body"]) { &[Room] } else { &[] }, &[])
            }
            Some("verb" | "enhance" | "redefine" | "grains") => match words[..] {
                [] | [.., ","] => wanted(&[Action], &[]),
                [.., "do"] => wanted(&[Block], &[]),
                _ => wanted(&[], &["noun", "text"]),
            },
            Some("room" | "thing" | "kind") => in_body(cursor, &words),
            Some(_) => in_code(&words),
        },
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The first word of the line that a line with this indent stands under.
fn above(earlier: &str, depth: usize) -> Option<&str> {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with("//");
    let mut lines = earlier.lines().rev().filter(is_code);
    let header = lines.find(|line| indent(line) < depth)?.trim_start();
    // The body of `when language` holds declarations.
    header.split(|c| !is_in_word(c)).next().filter(|word| *word != "when")
}

fn ending(mut rest: &str) -> Ending<'_> {
    let (mut outer, mut words, mut in_text) = (Vec::new(), Vec::new(), false);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '"' => in_text = !in_text,
            '\\' if in_text => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            '$' if in_text && rest.starts_with("${") => {
                outer.push(std::mem::take(&mut words));
                (in_text, length) = (false, 2);
            }
            _ if in_text || first.is_whitespace() => {}
            '/' if rest.starts_with("//") => return Ending::Comment,
            '}' => {
                if let Some(enclosing) = outer.pop() {
                    (words, in_text) = (enclosing, true);
                }
            }
            _ => {
                length = length.max(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
                words.push(&rest[..length]);
            }
        }
        rest = &rest[length..];
    }
    match (in_text, outer.is_empty()) {
        (true, _) => Ending::Text(words),
        (false, true) => Ending::Line(words),
        (false, false) => Ending::Interpolation(words),
    }
}

fn at_top(words: &[&str]) -> Wanted {
    match words {
        [] => wanted(&[], openers::DECLARATIONS),
        ["on", rest @ ..] => in_header(rest),
        ["summon", "."] => {
            let names =
                arcc_cosmos::GRANULES.iter().map(|file| file.name.trim_end_matches(".granule"));
            Wanted { sorts: &[], words: names.collect() }
        }
        ["block"] => wanted(&[Block], &[]),
        ["room" | "thing" | "kind", _] => wanted(&[], &["of", "in"]),
        ["room" | "thing" | "kind", _, "of"] => wanted(&[Kind], &[]),
        ["thing", .., "in"] => wanted(PLACES, &["scope"]),
        ["thing", .., "," | "and"] => wanted(&[Room], &[]),
        ["direction"] => wanted(&[Direction], &[]),
        [_, "."] => wanted(&[Property, Attribute], &["words", "grains"]),
        _ if words.contains(&"=") => in_code(words),
        _ => Wanted::default(),
    }
}

fn in_body(cursor: Cursor, words: &[&str]) -> Wanted {
    let is_direction = |word: &str| {
        let mut definitions = cursor.view.index().definitions.values();
        definitions.any(|each| each.sort == Direction && each.name == word)
    };
    match words {
        [] => wanted(&[Property, Attribute, Direction], openers::MEMBERS),
        ["on", rest @ ..] => in_header(rest),
        [exit] if is_direction(exit) => wanted(&[Room, Door], &["block"]),
        ["spans" | "territory" | "patrol", ..] => wanted(&[Room, Kind], &[]),
        ["words" | "plural", ..] => Wanted::default(),
        ["topic", ..] if !words.contains(&"when") => Wanted::default(),
        _ => in_code(words),
    }
}

/// After `on`.
fn in_header(words: &[&str]) -> Wanted {
    match words {
        _ if words.contains(&"when") => in_code(words),
        [] => wanted(&[Action], &["after", "start", "each_turn", "other"]),
        ["after"] | [.., ","] => wanted(&[Action], &[]),
        [.., "go"] => wanted(&[Direction], &["other", "when"]),
        _ => wanted(&[Thing, Door, Kind], &["self", "noun", "when"]),
    }
}

fn in_code(words: &[&str]) -> Wanted {
    match words {
        [] => {
            wanted(&[Block], &[openers::STATEMENTS, &["else", "case", "stop", "continue"]].concat())
        }
        ["let" | "for"] | ["for", "each"] | ["say" | "show" | "zcolor" | "par", "."] => {
            Wanted::default()
        }
        ["reveal" | "hide", ..] => wanted(&[Topic], &[]),
        [.., "."] => wanted(&[Property, Attribute, Direction], &[]),
        ["now", .., "is"] => wanted(&[Attribute], &["not"]),
        ["now", .., "not"] => wanted(&[Attribute], &[]),
        ["for", .., "of"] => wanted(&[Kind], &[]),
        [.., "do"] => wanted(&[Block], &[]),
        ["change"] => wanted(&[Local, Global, Thing, Door, Room], &["self"]),
        [.., "action" | "ordered", "is"] => wanted(&[Action], &["not"]),
        [.., "is"] | [.., "is", "not"] => wanted(QUALITIES, &["not", "in", "nothing", "self"]),
        _ => wanted(VALUES, &["self", "nothing", "true", "false"]),
    }
}
