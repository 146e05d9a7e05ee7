//! `summon.extendedverbs dig, rub`: a granule cut down to some of its verbs.

use std::collections::{BTreeSet, HashSet};

use super::Unit;
use crate::arcturus::syntax::ast::{Declaration, Name};
use crate::arcturus::syntax::walk;
use crate::diagnostic::Diagnostic;

fn verb_actions(declaration: &Declaration) -> Vec<&Name> {
    match declaration {
        Declaration::Verb(verb) => verb.lines.iter().map(|line| &line.action).collect(),
        _ => Vec::new(),
    }
}

fn declared_actions(declaration: &Declaration) -> Vec<&Name> {
    match declaration {
        Declaration::Actions(names, _) => names.iter().collect(),
        other => verb_actions(other),
    }
}

/// The names and strings in its code, any of which may stand for an action.
fn mentions(declaration: &Declaration) -> Vec<&str> {
    let expressions = match declaration {
        Declaration::Block(block) => walk::expressions(&block.body),
        Declaration::Rule(rule) => {
            [walk::expressions(&rule.body), walk::within(&rule.guard)].concat()
        }
        _ => Vec::new(),
    };
    let spellings = expressions.into_iter();
    spellings.filter_map(|it| it.name().map(|name| &*name.text).or(it.plain_text())).collect()
}

pub fn apply(granule: &mut Unit, wanted: &[Name], library: &[Unit]) -> Vec<Diagnostic> {
    let offered: Vec<Name> = granule.declarations.iter().flat_map(verb_actions).cloned().collect();
    let is_wanted = |action: &Name| wanted.iter().any(|name| name.text == action.text);
    let standard = library.iter().flat_map(|unit| &unit.declarations).flat_map(declared_actions);
    let standard: HashSet<_> = standard.map(|action| &action.text).collect();
    let mut dropped = offered.clone();
    dropped.retain(|action| !is_wanted(action) && !standard.contains(&action.text));
    let stays = |action: &Name| dropped.iter().all(|name| name.text != action.text);
    granule.declarations.retain_mut(|declaration| match declaration {
        Declaration::Verb(_) => verb_actions(declaration).into_iter().any(is_wanted),
        Declaration::Rule(rule) => {
            rule.actions.retain(stays);
            !rule.actions.is_empty()
        }
        Declaration::Contract(action, _) => stays(action),
        Declaration::Reading(reading) => {
            reading.actions.retain(stays);
            !reading.actions.is_empty() && stays(&reading.result)
        }
        _ => true,
    });
    // What is left may still compare `action` with one that no verb leads to.
    let mentioned: HashSet<_> = granule.declarations.iter().flat_map(mentions).collect();
    let (kept, gone): (Vec<_>, Vec<_>) =
        dropped.into_iter().partition(|action| mentioned.contains(action.text.as_str()));
    for declaration in &mut granule.declarations {
        if let Declaration::Actions(names, _) = declaration {
            names.retain(|name| gone.iter().all(|action| action.text != name.text));
        }
    }
    granule.declarations.push(Declaration::Actions(kept, Vec::new()));

    let offered: BTreeSet<_> = offered.iter().map(|action| action.text.as_str()).collect();
    let unknown = wanted.iter().filter(|name| !offered.contains(name.text.as_str()));
    let fault = |Name { text, span }: &Name| {
        let actions = offered.iter().copied().collect::<Vec<_>>().join(", ");
        let hint =
            if actions.is_empty() { "it has none".into() } else { format!("it has {actions}") };
        Diagnostic::error(*span, format!("this granule has no verb for `{text}`")).hint(hint)
    };
    unknown.map(fault).collect()
}
