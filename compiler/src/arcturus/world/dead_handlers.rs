//! Handlers that an earlier one would hide, and those that can never run.

use std::collections::{BTreeSet, HashMap};

use super::{ActionId, Handler, HandlerId, Operand, Owner, Trigger, World};
use super::{Class, Line, Token};
use crate::arcturus::syntax::ast::{Declaration, StatementKind, any_statement};
use crate::diagnostic::Diagnostic;

impl World<'_> {
    pub(super) fn dead_handlers(&self, performed: &BTreeSet<ActionId>) -> Vec<Diagnostic> {
        let levels = self.owners().map(|owner| &self.members(owner).handlers);
        levels.chain([&self.free_rules]).flat_map(|level| self.dead_in(level, performed)).collect()
    }

    /// A handler with a pattern or a `when` goes before an earlier one that would always hide it.
    pub(super) fn order_handlers(&mut self) {
        for owner in self.owners().collect::<Vec<_>>() {
            self.members_mut(owner).handlers = self.in_running_order(&self.members(owner).handlers);
        }
        self.free_rules = self.in_running_order(&self.free_rules);
    }

    fn in_running_order(&self, level: &[HandlerId]) -> Vec<HandlerId> {
        let mut ordered: Vec<HandlerId> = Vec::new();
        let mut consumers: HashMap<Trigger, Vec<HandlerId>> = HashMap::new();
        for &id in level {
            let handler = &self.handlers[id];
            let hides = |earlier: &&HandlerId| {
                let earlier = &self.handlers[**earlier];
                let is_narrower = handler.syntax.guard.is_some() || !covers(handler, earlier);
                earlier.syntax.span.file == handler.syntax.span.file
                    && covers(earlier, handler)
                    && is_narrower
            };
            let blocker = |trigger: &Trigger| consumers.get(trigger)?.iter().find(hides).copied();
            let blockers: Option<Vec<_>> = handler.triggers.iter().map(blocker).collect();
            let place = blockers.and_then(|all| ordered.iter().position(|id| all.contains(id)));
            ordered.insert(place.unwrap_or(ordered.len()), id);
            for trigger in
                handler.triggers.iter().filter(|it| always_consumes(handler) && is_consumable(**it))
            {
                consumers.entry(*trigger).or_default().push(id);
            }
        }
        ordered
    }

    fn dead_in(&self, level: &[HandlerId], performed: &BTreeSet<ActionId>) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let mut consumers: HashMap<Trigger, Vec<&Handler>> = HashMap::new();
        for handler in level.iter().map(|&id| &self.handlers[id]) {
            let span = handler.syntax.span;
            if !self.is_authored(span) {
                continue;
            }
            let blocker = |trigger: &Trigger| {
                consumers.get(trigger)?.iter().find(|earlier| covers(earlier, handler)).copied()
            };
            let blockers: Option<Vec<_>> = handler.triggers.iter().map(blocker).collect();
            let never = || Diagnostic::warning(span, "this handler can never run");
            let untyped = |trigger: &Trigger| match *trigger {
                Trigger::Action(id) | Trigger::After(id) if !performed.contains(&id) => {
                    self.never_typed(handler, self.grammar.action_name(id))
                }
                _ => None,
            };
            let untyped: Option<Vec<_>> = handler.triggers.iter().map(untyped).collect();
            let misplaced = handler.triggers.iter().find_map(|&t| self.never_fires(handler, t));
            if let Some(reason) = misplaced.or(untyped.and_then(|mut reasons| reasons.pop())) {
                warnings.push(never().hint(reason));
            } else if let Some([earlier, ..]) = blockers.as_deref() {
                // A story's rule is meant to take the place of a granule's.
                if earlier.syntax.span.file == span.file {
                    let warning =
                        never().related(earlier.syntax.span, "this one always comes first");
                    warnings.push(warning.hint("swap them, or end the first with `continue`"));
                }
            } else if always_consumes(handler) {
                for trigger in handler.triggers.iter().filter(|it| is_consumable(**it)) {
                    consumers.entry(*trigger).or_default().push(handler);
                }
            }
        }
        warnings
    }

    /// Whether the handler is reached only through an object of the command.
    pub fn is_on_noun(&self, handler: &Handler) -> bool {
        handler.owner.is_some_and(|owner| !self.is_room(owner)) && !handler.syntax.as_player
    }

    /// Why no command can match this handler for the action.
    fn never_typed(&self, handler: &Handler, action: &str) -> Option<String> {
        let objects =
            |line: &Line| line.count(|token| matches!(token, Token::Object | Token::Bound(..)));
        let names_objects = |slot: &Vec<Operand>| {
            slot.first().is_some_and(|operand| !matches!(operand, Operand::Direction(_)))
        };
        let is_wordless_room = |operand: &Operand| match *operand {
            Operand::Object(room) if self.objects[room].syntax.is_room => {
                self.levels(Owner::Object(room)).all(|level| self.members(level).words.is_empty())
            }
            _ => false,
        };
        let [noun, second] = &handler.operands;
        let on_thing = self.is_on_noun(handler);
        let needs_noun = on_thing || names_objects(noun);
        // A verb takes as many objects as the longest of its lines, whichever action that names.
        let verbs = self.grammar.verbs.iter();
        let verbs = verbs.filter(|verb| verb.all_lines().any(|line| line.action.text == action));
        let is_read = |declaration: &Declaration| matches!(declaration, Declaration::Reading(it) if it.result.text == action);
        // The library may dispatch an action of its own that no verb leads to.
        let is_sent = verbs.clone().next().is_none()
            && self
                .grammar
                .action(action)
                .is_some_and(|id| !self.grammar.traits(id).traits.is_empty());
        let rewritten = self.is_replaced("remap_action")
            || is_sent
            || (verbs.clone().next().is_none() && self.declarations().any(is_read));
        Some(match verbs.flat_map(|verb| verb.all_lines()).map(objects).max() {
            _ if !noun.is_empty() && noun.iter().all(is_wordless_room) => match action {
                "go" | "enter" => "to act on an arrival, write `on enter` in the room's own body",
                _ => "a pattern names what is typed; for the place, write `when here is ROOM`",
            }
            .to_owned(),
            _ if rewritten => return None,
            None => format!("no verb leads to `{action}`: declare one, or summon its granule"),
            _ if action == "look" && needs_noun => "looking at a thing is `examine`".to_owned(),
            Some(0) if needs_noun => format!("`{action}` takes no noun; declare its verb with one"),
            Some(0 | 1) if names_objects(second) => match action {
                "ask" | "tell" => "a subject of talk is a `topic` in the person's body".to_owned(),
                _ => format!(
                    "`{action}` takes one noun; declare its verb with `{action} noun with noun`"
                ),
            },
            _ => return None,
        })
    }

    fn never_fires(&self, handler: &Handler, trigger: Trigger) -> Option<String> {
        let on_thing = self.is_on_noun(handler);
        match trigger {
            Trigger::Start if handler.owner.is_some() => {
                Some("`on start` counts only at the top level".to_owned())
            }
            Trigger::DeadEnd if on_thing => Some("`on go other` belongs to a room".to_owned()),
            Trigger::Action(action) | Trigger::After(action) => {
                let (name, class) =
                    (self.grammar.action_name(action), self.grammar.traits(action).class);
                let names_others = |slot: &Vec<Operand>| {
                    let other = |operand: &Operand| matches!(operand, Operand::Object(object) if Some(Owner::Object(*object)) != handler.owner);
                    !slot.is_empty() && slot.iter().all(other)
                };
                if class == Class::Internal {
                    Some(format!("`{name}` never reaches a handler"))
                } else if handler.owner.is_some() && class == Class::Meta {
                    Some(format!("`{name}` reaches only rules at the top level"))
                } else if trigger == Trigger::After(action) && !self.has_after_pass(action) {
                    Some(format!("`{name}` has no after pass"))
                } else if on_thing && name == "go" {
                    Some(
                        "`go` has no noun, so it reaches only rooms and top-level rules".to_owned(),
                    )
                } else if on_thing
                    && matches!(handler.owner, Some(Owner::Object(_)))
                    && handler.operands.iter().all(names_others)
                {
                    Some("a thing's handlers run only when it is the noun or the second".to_owned())
                } else {
                    None
                }
            }
            _ => None,
        }
    }
}

/// Every handler of an event runs.
fn is_consumable(trigger: Trigger) -> bool {
    use Trigger::{Action, After, AfterOther, DeadEnd, Other};
    matches!(trigger, Action(_) | After(_) | Other | AfterOther | DeadEnd)
}

fn always_consumes(handler: &Handler) -> bool {
    handler.syntax.guard.is_none()
        && !any_statement(&handler.syntax.body, &mut |statement| {
            matches!(statement.kind, StatementKind::Continue)
        })
}

/// Whether `earlier` matches every command that `later` does.
fn covers(earlier: &Handler, later: &Handler) -> bool {
    earlier.syntax.as_player == later.syntax.as_player
        && earlier.operands.iter().zip(&later.operands).all(|(wide, narrow)| {
            wide.is_empty()
                || (!narrow.is_empty() && narrow.iter().all(|operand| wide.contains(operand)))
        })
}
