//! What an automatic player needs to know: what to type, and what might change the world.

use std::collections::BTreeSet;

use arcc_zmachine::survey::{Grain, Play, Rule, Thing};

use super::answers::{self, Answers};
use super::code::{self, Body, Source};
use super::phrases;
use crate::arcturus::lower::vary_state;
use crate::arcturus::lower::{Award, Facts};
use crate::arcturus::syntax::ast::{
    DataSort, Expr, ExprKind, Fate, Name, Statement, StatementKind,
};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::PropertyType;
use crate::arcturus::world::{Handler, Operand, Owner, Trigger, World};
use crate::ir::ObjectId;
use crate::survey::{line, number};

const PRINTERS: &str = "show print_name new_line par show_char";

pub fn of(world: &World, bodies: &[Body], facts: &Facts, max_score: i32) -> Play {
    let statements = || bodies.iter().flat_map(|body| walk::statements(body.statements));
    let is_lesser = |statement: &&Statement| match &statement.kind {
        StatementKind::Award(points, Some(pool)) => {
            facts.awards.get(&Award::Pool(pool.text.clone())).is_some_and(|(_, most)| points < most)
        }
        _ => false,
    };
    let line = |statement: &Statement| line(world.sources, statement.span);
    let tables = world
        .data
        .values()
        .filter(|data| world.is_authored(data.name.span) && data.table.is_some());
    let Answers { quoted, numbers, longest_wait } = answers::of(world, bodies);
    let is_death =
        |statement: &&Statement| matches!(statement.kind, StatementKind::Finish(_, Fate::Death));
    let orders = facts.named_actions.iter().map(|&action| world.grammar.action_name(action));
    let takes_orders = world
        .data
        .values()
        .any(|data| data.name.text == "ordered" && !world.is_authored(data.name.span));
    let variables = world.data.values().filter(|data| {
        world.is_authored(data.name.span)
            && matches!(data.sort, DataSort::Global | DataSort::Flag | DataSort::Counter)
    });
    // The state of a `vary` matters only if some variant does more than print.
    let steps = statements().filter(|statement| {
        matches!(statement.kind, StatementKind::Vary(..))
            && changes_world(world, std::slice::from_ref(statement))
    });
    let steps = steps.map(|statement| vary_state(statement.span));
    let lists = world.properties.values().filter(|property| {
        property.ty == PropertyType::List
            && property.span.is_some_and(|span| world.is_authored(span))
    });
    let things = world.objects.ids().zip(phrases::object_phrases(world));
    Play {
        directions: phrases::directions(world),
        phrasings: phrases::phrasings(world),
        things: things.map(|(id, phrase)| thing(world, id, phrase)).collect(),
        rules: (bodies.iter())
            .filter_map(|body| match body.source {
                Source::Handler(id) => rule(world, &world.handlers[id]),
                _ => None,
            })
            .collect(),
        quoted,
        numbers,
        longest_wait,
        orders: orders.chain(["go"]).filter(|_| takes_orders).map(str::to_owned).collect(),
        globals: variables.map(|data| data.name.text.clone()).chain(steps).collect(),
        tables: tables
            .map(|data| data.name.text.clone())
            .chain(lists.map(|list| list.name.clone()))
            .collect(),
        placements: placements(world, bodies),
        effects: statements().filter(|each| is_effect(world, each)).map(line).collect(),
        lesser_awards: statements().filter(is_lesser).map(line).collect(),
        deaths: statements().filter(is_death).map(line).collect(),
        max_score,
    }
}

fn placements<'w>(world: &World<'w>, bodies: &[Body<'w>]) -> Vec<(u16, u16)> {
    let mut found = BTreeSet::new();
    for body in bodies {
        let selves = body.owner.map(|owner| code::instances(world, owner)).unwrap_or_default();
        let objects = |expr: &'w Expr| match expr.name().map(|name| name.text.as_str()) {
            Some("self") => selves.clone(),
            Some("here") => selves.iter().filter_map(|&owner| world.home(owner)).collect(),
            _ => code::object(world, expr).into_iter().collect(),
        };
        for expr in walk::expressions(body.statements).into_iter().chain(walk::within(body.guard)) {
            if let ExprKind::In(thing, holder) | ExprKind::Within(thing, holder) = &expr.kind {
                for holder in
                    objects(holder).into_iter().filter(|&holder| Some(holder) != world.player())
                {
                    found.extend(
                        objects(thing).into_iter().map(|thing| (number(thing), number(holder))),
                    );
                }
            }
        }
    }
    found.into_iter().collect()
}

fn is_effect(world: &World, statement: &Statement) -> bool {
    use StatementKind::*;
    let lasts = |name: &Name| {
        world.lookup(name).is_some() && !matches!(world.library_name(name), "refused" | "meta_turn")
    };
    match &statement.kind {
        Change(place, _) => place.name().is_none_or(lasts),
        Step(name, _) => lasts(name),
        Now(..) | Move(..) | Add(..) | Reveal(..) | Award(..) => true,
        Timer(_) | StopTimer(_) | StopAllTimers => true,
        _ => {
            walk::within(statement.values()).iter().any(|it| matches!(it.kind, ExprKind::Edit(..)))
        }
    }
}

/// Any call but one that prints is taken to change something.
fn changes_world(world: &World, body: &[Statement]) -> bool {
    let acts = |statement: &Statement| match &statement.kind {
        StatementKind::Finish(..) => true,
        StatementKind::Call(call) => match &call.kind {
            ExprKind::Call(name, _) | ExprKind::Name(name) => {
                !PRINTERS.split(' ').any(|printer| printer == world.library_name(name))
            }
            _ => true,
        },
        _ => is_effect(world, statement),
    };
    walk::statements(body).into_iter().any(acts)
        || walk::expressions(body).into_iter().any(|expr| {
            code::callee(world, expr).is_some()
                || matches!(&expr.kind, ExprKind::Call(name, _) if world.library_name(name) == "perform")
        })
}

fn thing(world: &World, id: ObjectId, phrase: String) -> Thing {
    let topics = world.topics(Owner::Object(id));
    let grains = world.levels(Owner::Object(id)).flat_map(|level| &world.members(level).grains);
    let grains = grains.flat_map(|grain| {
        let changes_world = changes_world(world, &grain.body);
        grain.actions.iter().filter_map(move |action| {
            let word = grain.words.first()?.text.clone();
            Some(Grain { action: action.text.clone(), word, changes_world })
        })
    });
    Thing {
        phrase,
        rooms: world.objects[id]
            .rooms
            .iter()
            .copied()
            .chain(code::viewpoints(world, id))
            .map(number)
            .collect(),
        enterable: code::is_enterable(world, id),
        scored: world.starts_with(id, world.standard("scored")),
        talks: !topics.is_empty(),
        subjects: (topics.iter().filter_map(|&(_, topic)| world.topic_words(topic).first()))
            .map(|word| word.text.clone())
            .collect(),
        grains: grains.collect(),
    }
}

fn rule(world: &World, handler: &Handler) -> Option<Rule> {
    let numbers = |owner| code::instances(world, owner).into_iter().map(number);
    let actions: Vec<_> = (handler.triggers.iter())
        .filter_map(|trigger| match *trigger {
            Trigger::Action(action) | Trigger::After(action) => {
                Some(world.grammar.action_name(action).to_owned())
            }
            _ => None,
        })
        .collect();
    let operands = |slot: &Vec<Operand>| {
        let owners = slot.iter().filter_map(|operand| match *operand {
            Operand::Object(object) => Some(Owner::Object(object)),
            Operand::Kind(kind) => Some(Owner::Kind(kind)),
            Operand::Instance => handler.owner,
            Operand::Direction(_) | Operand::Player => None,
        });
        owners.flat_map(numbers).collect()
    };
    (!actions.is_empty() || handler.triggers.contains(&Trigger::Other)).then(|| Rule {
        owners: handler
            .owner
            .filter(|_| !handler.syntax.as_player)
            .map(|owner| numbers(owner).collect()),
        actions,
        operands: handler.operands.each_ref().map(operands),
        changes_world: changes_world(world, &handler.syntax.body),
    })
}
