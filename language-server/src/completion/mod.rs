//! The names and keywords that fit at the cursor.

mod place;

use std::collections::HashSet;

use arcc_compiler::analysis::{Definition, Reach, Sort};
use lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionResponse};

use self::place::Wanted;
use crate::places::Cursor;

pub fn at(cursor: Cursor) -> CompletionResponse {
    let Wanted { sorts, words } =
        if cursor.view.is_zil() { Wanted::default() } else { place::at(cursor) };
    let definitions = cursor.view.index().definitions.values();
    let mut names: Vec<_> = definitions
        .filter(|each| sorts.contains(&each.sort) && is_visible(cursor, each))
        .map(|each| {
            // The author's own names first, in the order of what is likeliest here.
            let order = sorts.iter().take_while(|sort| **sort != each.sort).count();
            let group = if each.is_standard { 2 } else { 0 };
            item(&each.name, kind(each.sort), each.sort.name(), format!("{group}{order:02}"))
        })
        .chain(words.iter().map(|word| item(word, Kind::KEYWORD, "keyword", "1".to_owned())))
        .collect();
    names.sort_by(|a, b| a.sort_text.cmp(&b.sort_text));
    let mut seen = HashSet::new();
    names.retain(|item| seen.insert(item.label.clone()));
    CompletionResponse::Array(names)
}

fn item(name: &str, kind: Kind, detail: &str, rank: String) -> CompletionItem {
    CompletionItem {
        label: name.to_owned(),
        kind: Some(kind),
        detail: Some(detail.to_owned()),
        sort_text: Some(rank + name),
        ..Default::default()
    }
}

fn is_visible(Cursor { view, offset }: Cursor, definition: &Definition) -> bool {
    let span = definition.span;
    // A half-typed line may itself declare the word that is being typed.
    let is_being_typed = span.file == view.file && (span.start..=span.end).contains(&offset);
    let is_in_reach = match definition.reach {
        Reach::Everywhere => true,
        Reach::Library => {
            let extension = view.sources().files[view.file].path.extension();
            extension.is_some_and(|found| found == "granule" || found == "prelude")
        }
        Reach::Within(scope) => {
            let since = view.text().get(scope.end as usize..offset as usize);
            scope.file == view.file
                && scope.start <= offset
                && since.is_none_or(|blank| blank.trim().is_empty())
        }
    };
    is_in_reach && !is_being_typed && !definition.name.is_empty()
}

fn kind(sort: Sort) -> Kind {
    match sort {
        Sort::Room => Kind::MODULE,
        Sort::Thing | Sort::Door => Kind::STRUCT,
        Sort::Kind => Kind::CLASS,
        Sort::Global | Sort::Local => Kind::VARIABLE,
        Sort::Constant => Kind::CONSTANT,
        Sort::Direction => Kind::ENUM_MEMBER,
        Sort::Block | Sort::Topic | Sort::Handler => Kind::FUNCTION,
        Sort::Attribute | Sort::Property => Kind::PROPERTY,
        Sort::Action | Sort::Verb => Kind::EVENT,
    }
}
