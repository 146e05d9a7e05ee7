//! What is shown for the name under the pointer.

use arcc_compiler::analysis::{Definition, Sort};
use arcc_compiler::source::Sources;
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use crate::places::Cursor;

const LONGEST_DECLARATION: usize = 160;

pub fn at(cursor: Cursor) -> Option<Hover> {
    let (view, (reference, definition)) = (cursor.view, cursor.name()?);
    let sources = view.sources();
    let language = if view.is_zil() { "zil" } else { "arcturus" };
    let mut parts = vec![format!("```{language}\n{}\n```", declaration(sources, definition))];
    let verb = if definition.sort == Sort::Block { "Gives" } else { "Holds" };
    parts.extend(definition.ty.map(|ty| format!("{verb} {ty}.")));
    parts.extend(definition.about.iter().map(|line| escaped(line)));
    let manual =
        definition.is_standard.then(|| manual_line(view.workspace.host.manual, definition));
    parts.extend(manual.flatten().or_else(|| comment_above(sources, definition)));
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n") };
    Some(Hover {
        contents: HoverContents::Markup(contents),
        range: Some(view.range(reference.span)),
    })
}

fn declaration(sources: &Sources, definition: &Definition) -> String {
    use Sort::*;
    if let Attribute | Property | Direction | Action | Local = definition.sort {
        return format!("{} {}", definition.sort.name(), definition.name);
    }
    let line = sources.line_text(definition.span).0.trim();
    line[..line.floor_char_boundary(LONGEST_DECLARATION)].to_owned()
}

fn comment_above(sources: &Sources, definition: &Definition) -> Option<String> {
    let (span, text) = (definition.span, &sources.files[definition.span.file].text);
    let above = text[..span.start as usize].rsplit('\n').skip(1);
    let mut lines: Vec<_> = above.map_while(|line| line.trim_start().strip_prefix("//")).collect();
    lines.reverse();
    (!lines.is_empty() && definition.sort != Sort::Local).then(|| escaped(lines.concat().trim()))
}

/// An author's text stays text.
fn escaped(text: &str) -> String {
    let escape = |c: char| "\\*[]<>&#|~!".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}

/// The first row of a table that has the name in its first column of names, under the table's headings.
fn manual_line(manual: &[&str], definition: &Definition) -> Option<String> {
    let is_action = definition.sort == Sort::Action;
    let names = |row: &&str| {
        let cell = row.split('|').skip(1 + usize::from(is_action)).take(1);
        let mut quoted = cell.flat_map(|cell| cell.split('`').skip(1).step_by(2));
        quoted.any(|code| code.split(['(', ' ']).next() == Some(&definition.name))
    };
    let paragraphs = manual.iter().flat_map(|page| page.split("\n\n"));
    paragraphs.filter(|paragraph| paragraph.starts_with('|')).find_map(|table| {
        let rows: Vec<_> = table.lines().collect();
        let (head, body) = rows.split_at_checked(2)?;
        // Actions are in the tables of verbs, after the words. One may share a block's name.
        let fits = head[0].starts_with("| Words") == is_action;
        Some(format!("{}\n{}", head.join("\n"), body.iter().copied().find(names).filter(|_| fits)?))
    })
}
