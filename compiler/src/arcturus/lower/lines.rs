//! Encodes each verb's shape, and the lines that `grammar.prelude` reads word for word.

use std::collections::BTreeMap;

use super::Lowerer;
use super::columns::table;
use super::types::count;
use crate::arcturus::world::{Class, Input, Line, Plain, Rule, Token};
use crate::ids::Id;
use crate::ir::{Access, Const, Datum};

impl Lowerer<'_> {
    /// The action and the shape of each verb that the player can type.
    pub(super) fn verb_shapes(&mut self) -> Vec<Option<(usize, i16)>> {
        let world = self.world;
        let first_table = self.library_number("first_table");
        let (mut shapes, mut tables) = (Vec::new(), Vec::new());
        for verb in &world.grammar.verbs {
            let action = verb.action().and_then(|name| world.grammar.action(&name.text));
            let Some(action) = action.filter(|_| self.is_typed(verb)) else {
                shapes.push(None);
                continue;
            };
            let shape = world.shape(verb);
            let mut number = self.library_number(shape.plain.map_or("first_table", plain_name));
            if !shape.rows.is_empty() {
                let mut words = Vec::new();
                shape.rows.iter().for_each(|(line, rule)| self.row(line, *rule, &mut words));
                words.extend([Const::Int(0), Const::Int(number)]);
                let data = words.into_iter().map(Datum::Word).collect();
                number = first_table + tables.len() as i16;
                tables.push(Const::Table(
                    table(&mut self.program, "grammar lines", data, Access::ReadOnly),
                    0,
                ));
            }
            shapes.push(Some((action.index(), number)));
        }
        let is_reversed = |verb| world.shape(verb).plain == Some(Plain::Reversed);
        self.flag("any_reversed", world.grammar.live_verbs().any(is_reversed));
        self.flag("any_tables", !tables.is_empty());
        self.column("verb_lines", first_table as usize, tables);
        self.action_links();
        shapes
    }

    fn token(&mut self, name: &str) -> Const {
        let token = self.library_number(name);
        self.facts.grammar_tokens.insert(token);
        Const::Int(token)
    }

    fn row(&mut self, line: &Line, rule: Rule, words: &mut Vec<Const>) {
        words.extend(
            self.world.grammar.action(&line.action.text).map(|action| count(action.index())),
        );
        match rule {
            Rule::Filled => words.push(self.token("filled_token")),
            Rule::Bare => words.push(self.token("bare_token")),
            Rule::AsWritten | Rule::AnySplitter => {}
        }
        for (index, token) in line.tokens.iter().enumerate() {
            if rule == Rule::AnySplitter && index > 0 {
                words.push(self.token("splitter_token"));
            }
            words.push(match *token {
                Token::Literal(word) => self.word(&word.text),
                Token::Object => self.token("object_token"),
                Token::Text => self.token("text_token"),
                Token::Direction(_) => self.token("direction_token"),
                Token::Input(Input::Number) => self.token("number_token"),
                Token::Input(Input::Letters) => self.token("letters_token"),
                Token::Input(Input::AnyChar) => self.token("anychar_token"),
                Token::Bound(..) => self.token("bound_token"),
            });
            if let Token::Bound(_, object) = *token {
                words.push(Const::Object(object));
            }
        }
        if line.reverse.is_some() {
            words.push(self.token("reverse_token"));
        }
        words.push(Const::Int(0));
    }

    /// The word before an action's last slot, if its verbs alone say that it needs two objects, or
    /// if that is an object after a text, or an input after an object.
    fn action_links(&mut self) {
        let grammar = &self.world.grammar;
        let mut links = BTreeMap::new();
        for line in grammar.lines() {
            let Some(action) = grammar.action(&line.action.text) else { continue };
            let traits = grammar.traits(action);
            let is_mixed = matches!(
                line.tokens[..],
                [.., Token::Text | Token::Input(_), _, Token::Object]
                    | [.., Token::Object, _, Token::Input(_)]
            );
            if is_mixed || (traits.class == Class::NeedsSecond && traits.homes.is_empty()) {
                let link =
                    line.literals().last().map_or(Const::Int(0), |word| self.word(&word.text));
                links.entry(action.index()).or_insert(link);
            }
        }
        let pairs = links.into_iter().flat_map(|(action, link)| [count(action), link]);
        let pairs = self.list("action links", pairs.collect());
        self.constant("action_links", pairs);
    }
}

fn plain_name(shape: Plain) -> &'static str {
    match shape {
        Plain::NoNoun => "no_noun",
        Plain::OneNoun => "one_noun",
        Plain::OnlyText => "only_text",
        Plain::TwoNouns => "two_nouns",
        Plain::NounAndText => "noun_and_text",
        Plain::Reversible => "reversible",
        Plain::Reversed => "reversed",
    }
}
