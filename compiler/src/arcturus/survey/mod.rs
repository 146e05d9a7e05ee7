//! What the declarations and the author's code say of the world as a whole.

mod advice;
mod answers;
mod atlas;
mod code;
mod conditions;
mod phrases;
mod play;
mod reach;

use arcc_zmachine::survey::{Spot, Survey};

use super::lower::Lowered;
use super::syntax::ast::{PropertyValue, SayStyle, Statement, StatementKind};
use super::syntax::walk;
use super::world::{Setting, World};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::survey::{Inspection, stored_text};

pub fn inspect(world: &World, lowered: &Lowered) -> Inspection {
    let bodies = code::bodies(world);
    let files = world.sources.files.ids();
    let survey = Survey {
        authored: files.map(|file| world.is_authored(Span::new(file, 0, 0))).collect(),
        atlas: atlas::of(world, &bodies),
        spots: stored_texts(world, &bodies),
        play: Some(play::of(world, &bodies, &lowered.facts, lowered.max_score)),
    };
    Inspection { survey, advice: advise(world, lowered) }
}

pub fn advise(world: &World, lowered: &Lowered) -> Vec<Diagnostic> {
    let mut advice = advice::on_world(world, &code::bodies(world));
    advice
        .extend(advice::on_darkness(world, &lowered.facts).filter(|_| lowered.pictures.is_some()));
    advice
}

/// The plain texts that lowering keeps as data: descriptions, entries of tables, and responses of one `say`.
fn stored_texts<'w>(world: &World<'w>, bodies: &[code::Body<'w>]) -> Vec<Spot> {
    let (mut texts, mut responses) = (Vec::new(), Vec::new());
    for members in world.owners().map(|owner| world.members(owner)) {
        for name in ["desc", "intro", "appearance", "beyond_why", "untouchable_why"] {
            if let Some(Setting::Value(property)) = members.properties.get(&world.standard(name))
                && let PropertyValue::Value(value) = &property.value
            {
                texts.push((value.span, world.literal(value)));
            }
        }
        let grains = members.grains.iter().map(|grain| grain.body.as_slice());
        let ambience = members.ambience.iter().flat_map(|block| &block.lines);
        responses.extend(grains.chain(ambience.map(|(line, _)| std::slice::from_ref(line))));
    }
    for statement in bodies.iter().flat_map(|body| walk::statements(body.statements)) {
        if let StatementKind::Alter(report) = &statement.kind {
            responses.push(report);
        }
    }
    for body in responses {
        if let [Statement { kind: StatementKind::Say(style, text), span }] = body
            && *style == SayStyle::default()
        {
            texts.push((*span, text));
        }
    }
    let entries = world.data.values().flat_map(|data| &data.table).flat_map(|table| &table.rows);
    texts.extend(entries.flatten().map(|entry| (entry.span, world.literal(entry))));
    (texts.into_iter().filter(|(span, _)| world.is_authored(*span)))
        .filter_map(|(span, text)| stored_text(world.sources, span, text.plain_text()?))
        .collect()
}
