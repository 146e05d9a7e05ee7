//! Handler headers: what fires each one, and what its pattern tests.

use super::{ActionId, HandlerId, KindId, Object, Owner, PropertyId, Symbol, World};
use super::{Line, Token};
use crate::arcturus::habits;
use crate::arcturus::syntax::ast::{self, Declaration, Name, WordRole};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trigger {
    Action(ActionId),
    After(ActionId),
    Other,
    AfterOther,
    Start,
    EachTurn,
    /// `on each_turn first`.
    TurnStart,
    /// `on enter` of a room.
    Arrival,
    /// `on go other`.
    DeadEnd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Object(ObjectId),
    Kind(KindId),
    Direction(PropertyId),
    /// `self` in a kind.
    Instance,
    /// `player`, in a story where that can change.
    Player,
}

#[derive(Debug)]
pub struct Handler<'a> {
    pub syntax: &'a ast::Handler,
    pub owner: Option<Owner>,
    pub triggers: Vec<Trigger>,
    /// The alternatives for `noun` and for `second`. None at all matches anything.
    pub operands: [Vec<Operand>; 2],
}

/// Whether the header is `on` and just these two words.
fn is_spelt(syntax: &ast::Handler, first: &str, second: &str) -> bool {
    let words = syntax.actions.iter().chain(syntax.pattern.iter().flatten());
    !syntax.after && syntax.actions.len() == 1 && words.map(|word| &word.text).eq([first, second])
}

impl<'a> World<'a> {
    pub(super) fn read_free_rules(&mut self) {
        for declaration in self.declarations() {
            if let Declaration::Rule(rule) = declaration {
                let id = self.read_handler(rule, None);
                self.free_rules.push(id);
            }
        }
        let mut rules = std::mem::take(&mut self.free_rules);
        rules.sort_by_key(|&rule| std::cmp::Reverse(self.tier(self.handlers[rule].syntax.span)));
        self.free_rules = rules;
    }

    pub(super) fn read_handler(
        &mut self,
        syntax: &'a ast::Handler,
        owner: Option<Owner>,
    ) -> HandlerId {
        let mut handler =
            Handler { syntax, owner, triggers: Vec::new(), operands: Default::default() };
        if let Some(fault) = self.players_words(syntax) {
            self.diagnostics.push(fault);
        } else if is_spelt(syntax, "each_turn", "first") {
            handler.triggers.push(Trigger::TurnStart);
        } else if is_spelt(syntax, "go", "other") {
            handler.triggers.push(Trigger::DeadEnd);
        } else {
            handler.triggers = syntax
                .actions
                .iter()
                .filter_map(|name| self.trigger(name, syntax, owner))
                .collect();
            for (slot, group) in self.operand_groups(syntax) {
                handler.operands[slot] = self.operands(group, owner);
            }
        }
        self.diagnostics.extend(self.misplaced_as_player(&handler));
        self.handlers.push(handler)
    }

    /// A header such as `on turn on lamp`, which spells a command that reaches another action.
    fn players_words(&self, syntax: &ast::Handler) -> Option<Diagnostic> {
        let action = syntax.actions.last()?;
        let next = syntax.pattern.first().and_then(|group| group.first());
        let next = next.map_or("", |word| word.text.as_str());
        let is_own =
            |line: &Line| line.action.text == action.text && self.is_authored(line.action.span);
        let hint =
            habits::handler(&action.text, next).filter(|_| !self.grammar.lines().any(is_own))?;
        let words = format!("{} {next}", action.text);
        let message = format!("there is no action `{}`", words.trim_end());
        Some(Diagnostic::error(action.span, message).hint(hint))
    }

    fn trigger(
        &mut self,
        name: &Name,
        syntax: &ast::Handler,
        owner: Option<Owner>,
    ) -> Option<Trigger> {
        let on_room = owner.is_some_and(|owner| self.is_room(owner));
        let event = match name.text.as_str() {
            "start" => Trigger::Start,
            "each_turn" => Trigger::EachTurn,
            "other" if syntax.after => return Some(Trigger::AfterOther),
            "other" => Trigger::Other,
            "enter" if on_room && !syntax.after && syntax.pattern.is_empty() => Trigger::Arrival,
            _ if syntax.after => return self.known_action(name).map(Trigger::After),
            _ => return self.known_action(name).map(Trigger::Action),
        };
        if syntax.after {
            self.error(
                name.span,
                format!("`{}` is not an action, so it has no `after`", name.text),
            );
        } else if event != Trigger::Other && !syntax.pattern.is_empty() {
            let fault =
                Diagnostic::error(syntax.span, format!("`on {}` takes no objects", name.text));
            self.diagnostics.push(fault.hint("put a condition after `when`"));
        }
        Some(event)
    }

    /// Drops the words between operands, and says which slot each operand tests.
    fn operand_groups(&mut self, syntax: &'a ast::Handler) -> Vec<(usize, &'a [Name])> {
        let mut groups = syntax.pattern.as_slice();
        let mut first_slot = 0;
        if let [lead, _, ..] = groups
            && let [word] = lead.as_slice()
            && self.is_preposition(word)
        {
            // `on put in chest` names the second object; `on dig in sand` may name the first.
            first_slot = usize::from(groups.len() == 2 && !self.opens_a_line(word, syntax));
            groups = &groups[1..];
        }
        match groups {
            [] => Vec::new(),
            [only] => vec![(first_slot, only)],
            [first, second] => vec![(0, first), (1, second)],
            [first, word, second] if word.len() == 1 => vec![(0, first), (1, second)],
            _ => {
                let fault =
                    Diagnostic::error(syntax.span, "this pattern has more than two operands");
                self.diagnostics.push(fault.hint("join alternatives with `or`"));
                Vec::new()
            }
        }
    }

    fn is_preposition(&self, word: &Name) -> bool {
        let spells =
            |token: &Token| matches!(token, Token::Literal(literal) if literal.text == word.text);
        self.lookup(word).is_none()
            && self.grammar.lines().flat_map(|line| &line.tokens).any(spells)
    }

    fn opens_a_line(&self, word: &Name, syntax: &ast::Handler) -> bool {
        let mut lines = self
            .grammar
            .lines()
            .filter(|line| syntax.actions.iter().any(|action| action.text == line.action.text));
        let has_two = |line: &Line| line.count(Token::is_object) == 2;
        let mut any_two = false;
        let opens = lines.any(|line| {
            any_two |= has_two(line);
            matches!(line.tokens.first(), Some(Token::Literal(first)) if first.text == word.text)
        });
        opens || !any_two
    }

    fn operands(&mut self, group: &[Name], owner: Option<Owner>) -> Vec<Operand> {
        if group.iter().any(|name| matches!(name.text.as_str(), "noun" | "second")) {
            return Vec::new();
        }
        let operands: Vec<_> = group.iter().filter_map(|name| self.operand(name, owner)).collect();
        let directions = operands.iter().filter(|operand| matches!(operand, Operand::Direction(_)));
        if ![0, operands.len()].contains(&directions.count()) {
            self.error(
                group[0].span,
                "directions and objects cannot be alternatives of each other",
            );
        }
        operands
    }

    fn operand(&mut self, name: &Name, owner: Option<Owner>) -> Option<Operand> {
        let fault = match (self.resolve(name), owner) {
            (_, Some(Owner::Object(object))) if name.text == "self" => {
                return Some(Operand::Object(object));
            }
            (_, Some(Owner::Kind(_))) if name.text == "self" => return Some(Operand::Instance),
            _ if name.text == "self" => {
                Diagnostic::error(name.span, "a free-standing rule has no `self`")
                    .hint("name the object, or move the handler into its body")
            }
            _ if name.text == "player" && self.player_variable().is_some() => {
                return Some(Operand::Player);
            }
            (Some(Symbol::Object(object)), _) => return Some(Operand::Object(object)),
            (Some(Symbol::Kind(kind)), _) => return Some(Operand::Kind(kind)),
            _ => match self.direction(&name.text) {
                Some(direction) => return Some(Operand::Direction(direction)),
                None => self
                    .not_a(name, "an object, a kind or a direction", |symbol| {
                        matches!(symbol, Symbol::Object(_) | Symbol::Kind(_))
                    })
                    .suggest(&name.text, self.direction_names())
                    .prefer_hint(self.operand_hint(name)),
            },
        };
        self.diagnostics.push(fault);
        None
    }

    fn operand_hint(&self, name: &Name) -> Option<String> {
        if matches!(name.text.as_str(), "the" | "a" | "an") {
            return Some("code has no articles: leave it out".to_owned());
        }
        if matches!(name.text.as_str(), "held" | "multi" | "anything") {
            return Some("write `noun` to match anything".to_owned());
        }
        let spells = |words: &[Name]| words.iter().any(|word| word.text == name.text);
        let meant = self.declarations().find_map(|declaration| match declaration {
            Declaration::Words(WordRole::Direction(direction), words) if spells(words) => {
                Some(direction)
            }
            _ => None,
        });
        let is_called =
            |object: &&Object| object.members.words.iter().any(|(w, _)| w.text == name.text);
        let meant =
            meant.or_else(|| Some(&self.objects.values().find(is_called)?.syntax.owner.name))?;
        Some(format!("that is the player's word; in code it is `{}`", meant.text))
    }
}
