//! `SYNTAX`: the sentences that the parser knows, and the actions that they lead to.

use std::collections::HashMap;

use super::syntax::COMPACT_PREPOSITION;
use super::{Checked, World};
use crate::ir::Const;
use crate::zil::tree::{Declaration, Declared, Kind, Name, Node, Part, Place};

const SEARCH_BITS: [(&str, u8); 7] = [
    ("HELD", 128),
    ("CARRIED", 64),
    ("IN-ROOM", 32),
    ("ON-GROUND", 16),
    ("TAKE", 8),
    ("MANY", 4),
    ("HAVE", 2),
];

/// `HELD`, `CARRIED`, `IN-ROOM` and `ON-GROUND`.
const EVERYWHERE: u8 = 240;

#[derive(Default)]
pub struct Grammar<'a> {
    /// By verb number.
    pub lines: HashMap<u8, Vec<Line>>,
    pub actions: Vec<Action<'a>>,
}

pub struct Line {
    pub slots: Vec<Slot>,
    pub action: u8,
}

pub struct Action<'a> {
    name: Name,
    pub routine: &'a Node,
    pub preaction: Option<&'a Node>,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub preposition: u8,
    pub find: Option<Const>,
    pub search: u8,
    /// Whether `search` still has the bits that it gets with no options.
    has_default: bool,
}

impl<'a> World<'a> {
    pub(super) fn declare_grammar(&mut self) -> Grammar<'a> {
        let mut grammar = Grammar::default();
        for line in &self.tree.declarations {
            let result = match line.kind {
                Declared::Syntax => self.syntax(line, &mut grammar),
                _ => self.declare_words(line),
            };
            self.check(result);
        }
        grammar
    }

    fn syntax(&mut self, line: &'a Declaration, grammar: &mut Grammar<'a>) -> Checked<()> {
        let place = Place::from(line.span);
        let equals = line.parts.iter().position(|part| part.keyword() == "=");
        let Some(([verb, pattern @ ..], [_, action @ ..])) =
            equals.map(|at| line.parts.split_at(at))
        else {
            return Err(place.error("a `SYNTAX` needs a verb, then `=` and the action's routine"));
        };
        let (_, number) = self.word_as(verb, Part::Verb)?;
        let pattern = match pattern {
            [Node { kind: Kind::List(others), .. }, rest @ ..] => {
                self.declare_synonyms(verb, others, Some(Part::Verb)).map(|()| rest)?
            }
            _ => pattern,
        };
        let slots = self.slots(pattern)?;
        let action = self.action(action, &place, grammar)?;
        let lines = grammar.lines.entry(number).or_default();
        if lines.len() == usize::from(u8::MAX) {
            return Err(place.error("a verb can have 255 lines of syntax, and this is one more"));
        }
        lines.push(Line { slots, action });
        Ok(())
    }

    /// An `OBJECT` with no options.
    pub(super) fn plain_slot(&self) -> Slot {
        let settings = &self.tree.settings;
        let usual = if settings.is_zilf() { EVERYWHERE } else { 0 };
        let search = settings.search_bits.as_ref().map_or(usual, |bits| bits.default);
        Slot { preposition: 0, find: None, search, has_default: true }
    }

    fn slots(&mut self, pattern: &'a [Node]) -> Checked<Vec<Slot>> {
        let mut slots: Vec<Slot> = Vec::new();
        let (mut pending, mut next) = (None, self.plain_slot());
        for part in pattern {
            match (&part.kind, slots.last_mut(), pending) {
                (Kind::List(options), Some(slot), None) => self.slot_options(options, slot)?,
                (Kind::List(options), ..) => self.slot_options(options, &mut next)?,
                _ if part.keyword() == "OBJECT" => {
                    if slots.len() == 2 {
                        return Err(part.place.error("a `SYNTAX` can have two objects, not three"));
                    }
                    let preposition =
                        pending.take().map_or(Ok(0), |word| self.preposition(word))?;
                    slots.push(Slot {
                        preposition,
                        ..std::mem::replace(&mut next, self.plain_slot())
                    });
                }
                (Kind::Name(_), ..) => self.loose_preposition(pending.replace(part))?,
                _ => return Err(part.expected("`OBJECT`")),
            }
        }
        self.loose_preposition(pending).map(|()| slots)
    }

    fn preposition(&mut self, word: &Node) -> Checked<u8> {
        let (_, number) = self.word_as(word, Part::Preposition)?;
        if self.tree.settings.compact_syntaxes && number <= !COMPACT_PREPOSITION {
            let message = "`COMPACT-SYNTAXES?` has room for 63 prepositions, and this is one more";
            return Err(word.place.error(message));
        }
        Ok(number)
    }

    /// One that no `OBJECT` follows becomes a word, but the line has no place for it.
    fn loose_preposition(&mut self, word: Option<&Node>) -> Checked<()> {
        let Some(word) = word else { return Ok(()) };
        let fault = word.place.error("no `OBJECT` follows this preposition");
        let hint = "Infocom's parser lets the player omit an `OBJECT (FIND RMUNGBIT)`";
        self.tolerate(fault.hint(hint), "the line is compiled without it");
        self.preposition(word).map(drop)
    }

    fn slot_options(&mut self, options: &'a [Node], slot: &mut Slot) -> Checked<()> {
        if let [first, flag, rest @ ..] = options
            && first.keyword() == "FIND"
        {
            if let Some(surplus) = rest.first() {
                let fault = surplus.place.error("`FIND` takes one flag");
                self.slip(
                    fault.hint("give the options a list of their own"),
                    "the rest are ignored",
                )?;
            }
            slot.find = Some(Const::Attribute(self.flag(flag)?));
            return Ok(());
        }
        let known: Vec<_> = match &self.tree.settings.search_bits {
            Some(own) => {
                own.options.iter().map(|(name, bits, adds)| (&**name, *bits, *adds)).collect()
            }
            None => SEARCH_BITS.map(|(name, bit)| (name, bit, false)).into(),
        };
        for option in options {
            let Some(&(_, bits, adds)) = known.iter().find(|(name, ..)| *name == option.keyword())
            else {
                let names: Vec<_> = known.iter().map(|(name, ..)| format!("`{name}`")).collect();
                return Err(option.expected(&format!("one of {}", names.join(", "))));
            };
            if !adds && std::mem::take(&mut slot.has_default) {
                slot.search &= !self.plain_slot().search;
            }
            slot.search |= bits;
        }
        Ok(())
    }

    /// `ROUTINE PREACTION NAME`, of which the last two are optional. Gives the action's number.
    fn action(
        &mut self,
        parts: &'a [Node],
        line: &Place,
        grammar: &mut Grammar<'a>,
    ) -> Checked<u8> {
        let (routine, name) = match parts {
            [routine] | [routine, _] => (routine, routine),
            [routine, _, name] => (routine, name),
            _ => return Err(line.error("`=` takes a routine, then perhaps a preaction and a name")),
        };
        let name = name.expect_name("the name of the action's routine")?;
        let name: Name =
            format!("V?{}", name.trim_start_matches("V-").trim_start_matches("V?")).into();
        let preaction = parts.get(1).filter(|node| !matches!(node.kind, Kind::False));
        let known = grammar.actions.iter().position(|action| action.name == name);
        let Ok(number) = u8::try_from(known.unwrap_or(grammar.actions.len())) else {
            return Err(line.error("a story can have 256 actions, and this is one more"));
        };
        let Some(known) = known else {
            self.supply(&name, Const::Int(number.into()));
            grammar.actions.push(Action { name, routine, preaction });
            return Ok(number);
        };
        // The first line of an action decides, also that it has no preaction.
        let first = &grammar.actions[known];
        for (old, new) in [(Some(first.routine), Some(routine)), (first.preaction, preaction)] {
            if let Some(new) = new.filter(|new| old.and_then(Node::name) != new.name()) {
                let given = old.map_or("no preaction".into(), |old| format!("`{}`", old.keyword()));
                let fault = new
                    .place
                    .warning(format!("this is ignored, since `{name}` already has {given}"));
                self.report(
                    fault
                        .related(old.unwrap_or(first.routine).place.span, "its first line is here"),
                );
            }
        }
        Ok(number)
    }
}
