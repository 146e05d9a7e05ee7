//! The tables through which the parser reads the grammar.
//!
//! ```text
//! VERBS         a word for each verb, from number 255 down: the address of a count byte and
//!               then that verb's lines, last defined first
//! a line        objects, preposition 1 and 2, FIND flag 1 and 2, search bits 1 and 2, action
//!   compact     objects * 64 + preposition 1, action; for an object, its flag and search bits;
//!               for a second, its preposition, flag and search bits
//! ACTIONS       the routine of each action, from 0; PREACTIONS likewise
//! PREPOSITIONS  a count, then each preposition's word and number
//!   compact     the number is a byte, and synonyms are listed too
//! ```

use super::grammar::{Grammar, Line, Slot};
use super::vocabulary::byte;
use super::{Checked, World};
use crate::ir::{Access, Const, Datum};
use crate::zil::tree::{Node, Part};

/// A compact line keeps these bits of a preposition's number. The others are all set.
pub const COMPACT_PREPOSITION: u8 = 0x3f;

impl Slot {
    fn flag(self) -> Datum {
        self.find.map_or(byte(0), Datum::Byte)
    }
}

impl World<'_> {
    pub(super) fn fill_grammar(&mut self, grammar: &Grammar) {
        let mut verbs = Vec::new();
        for (word, number) in
            self.vocabulary.numbered(Part::Verb).to_vec().into_iter().zip((0..=u8::MAX).rev())
        {
            let lines = grammar.lines.get(&number).map_or(&[][..], Vec::as_slice);
            let mut data = vec![byte(lines.len() as u8)];
            data.extend(lines.iter().rev().flat_map(|line| self.line_data(line)));
            let table = self.add_table("syntax", data, Access::ReadOnly);
            let verb = self.program.dictionary.words[word].text.to_uppercase();
            self.supply(&format!("ST?{verb}"), table);
            verbs.push(Datum::Word(table));
        }
        let (mut actions, mut preactions) = (Vec::new(), Vec::new());
        for action in &grammar.actions {
            actions.push(self.action_routine(Some(action.routine)));
            preactions.push(self.action_routine(action.preaction));
        }
        for (name, data) in [
            ("VERBS", verbs),
            ("ACTIONS", actions),
            ("PREACTIONS", preactions),
            ("PREPOSITIONS", self.prepositions()),
        ] {
            let table = self.add_table(name, data, Access::ReadOnly);
            self.supply(name, table);
        }
    }

    fn line_data(&self, line: &Line) -> Vec<Datum> {
        let [first, second] =
            [0, 1].map(|index| line.slots.get(index).copied().unwrap_or(self.plain_slot()));
        let count = line.slots.len();
        if !self.tree.settings.compact_syntaxes {
            return vec![
                byte(count as u8),
                byte(first.preposition),
                byte(second.preposition),
                first.flag(),
                second.flag(),
                byte(first.search),
                byte(second.search),
                byte(line.action),
            ];
        }
        let whole = [
            byte((count as u8) << 6 | first.preposition & COMPACT_PREPOSITION),
            byte(line.action),
            first.flag(),
            byte(first.search),
            byte(second.preposition & COMPACT_PREPOSITION),
            second.flag(),
            byte(second.search),
        ];
        whole[..[2, 4, 7][count]].into()
    }

    fn prepositions(&self) -> Vec<Datum> {
        let is_compact = self.tree.settings.compact_vocabulary;
        let words = match is_compact {
            true => self.program.dictionary.words.ids().collect(),
            false => self.vocabulary.numbered(Part::Preposition).to_vec(),
        };
        let entry = |word| {
            let number = Const::Int(self.vocabulary.value(word, Part::Preposition)?.into());
            let number = if is_compact { Datum::Byte(number) } else { Datum::Word(number) };
            Some([Datum::Word(Const::Word(word)), number])
        };
        let entries: Vec<_> = words.into_iter().filter_map(entry).collect();
        [&[Datum::Word(Const::Int(entries.len() as i16))], entries.as_flattened()].concat()
    }

    fn action_routine(&mut self, node: Option<&Node>) -> Datum {
        let routine = node.map(|node| self.routine_value(node));
        Datum::Word(routine.and_then(|routine| self.check(routine)).unwrap_or(Const::Int(0)))
    }

    pub(super) fn routine_value(&mut self, node: &Node) -> Checked<Const> {
        match self.constant(node)? {
            value @ (Const::Routine(_) | Const::Int(0)) => Ok(value),
            _ => Err(self.with_definition(node.expected("a routine"), node.keyword())),
        }
    }
}
