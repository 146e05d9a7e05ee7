//! Verbs, as they stand once every `verb`, `enhance` and `redefine` has been read.

use std::collections::HashMap;

use super::actions::Action;
use super::{ActionId, Symbol, World};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{self, Declaration, GrammarLine, GrammarToken, Member, Name};
use crate::arcturus::syntax::ast::{PropertyValue, Trait, VerbForm};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;
use crate::source::Span;

/// Alternatives multiply, and each becomes a line of its own.
const MAX_CHOICES: usize = 256;

#[derive(Debug, Default)]
pub struct Grammar<'a> {
    /// `ActionId(1)` comes first; 0 is no action.
    pub actions: Vec<Action<'a>>,
    pub verbs: Vec<Verb<'a>>,
    pub(super) action_ids: HashMap<&'a str, ActionId>,
    /// The verb that each word now belongs to.
    owners: HashMap<String, usize>,
}

#[derive(Debug)]
pub struct Verb<'a> {
    pub span: Span,
    /// Those that no later verb has taken.
    pub words: Vec<&'a Name>,
    pub lines: Vec<Line<'a>>,
    /// The lines from `enhance`, which are tried first.
    pub added: Vec<Line<'a>>,
    pub meta: bool,
    pub(super) traits: Vec<Trait>,
}

#[derive(Debug, Clone)]
pub struct Line<'a> {
    pub action: &'a Name,
    pub tokens: Vec<Token<'a>>,
    pub reverse: Option<Span>,
}

#[derive(Debug, Clone, Copy)]
pub enum Token<'a> {
    Object,
    Text,
    Input(Input),
    Direction(Span),
    Literal(&'a Name),
    /// The noun, which the player does not type.
    Bound(&'a Name, ObjectId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Number,
    Letters,
    AnyChar,
}

impl Token<'_> {
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object)
    }

    pub fn is_literal(&self) -> bool {
        matches!(self, Self::Literal(_))
    }

    pub fn is_slot(&self) -> bool {
        matches!(self, Self::Object | Self::Text | Self::Input(_))
    }
}

impl<'a> Line<'a> {
    pub fn count(&self, wanted: impl Fn(&Token<'a>) -> bool) -> usize {
        self.tokens.iter().filter(|token| wanted(token)).count()
    }

    pub fn literals(&self) -> impl Iterator<Item = &'a Name> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Literal(word) => Some(*word),
            _ => None,
        })
    }
}

impl<'a> Verb<'a> {
    pub fn all_lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.added.iter().chain(&self.lines)
    }
}

impl<'a> Grammar<'a> {
    pub fn action(&self, name: &str) -> Option<ActionId> {
        self.action_ids.get(name).copied()
    }

    pub fn traits(&self, action: ActionId) -> &Action<'a> {
        &self.actions[action.0 as usize - 1]
    }

    pub fn action_name(&self, action: ActionId) -> &'a str {
        &self.traits(action).name.text
    }

    pub fn action_ids(&self) -> impl Iterator<Item = ActionId> + use<> {
        (1..=self.actions.len() as u32).map(ActionId)
    }

    /// The verbs that still have a word.
    pub fn live_verbs(&self) -> impl Iterator<Item = &Verb<'a>> {
        self.verbs.iter().filter(|verb| !verb.words.is_empty())
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.live_verbs().flat_map(Verb::all_lines)
    }

    pub fn verb_with(&self, word: &str) -> Option<usize> {
        self.owners.get(&key(word)).copied()
    }

    /// The latest declaration of a word wins.
    fn claim(&mut self, verb: usize, word: &'a Name) {
        if let Some(old) = self.owners.insert(key(&word.text), verb) {
            self.verbs[old].words.retain(|other| key(&other.text) != key(&word.text));
        }
        self.verbs[verb].words.push(word);
    }
}

fn key(word: &str) -> String {
    word.trim().to_lowercase()
}

impl<'a> World<'a> {
    pub(super) fn read_grammar(&mut self) {
        let verbs = self.declarations().filter_map(|declaration| match declaration {
            Declaration::Verb(verb) => Some(verb),
            _ => None,
        });
        let mut verbs: Vec<_> = verbs.collect();
        // Within a file the order of declarations is free, so a verb may be enhanced before it stands.
        let files: Vec<_> = self.loaded.units.iter().map(|unit| unit.file).collect();
        verbs.sort_by_key(|verb| {
            let span = verb.words[0].span;
            let file = files.iter().position(|file| *file == span.file);
            (self.tier(span), verb.form == VerbForm::Enhance, file)
        });
        verbs.into_iter().for_each(|verb| self.read_verb(verb));
        self.folds.extend(self.declarations().filter_map(|declaration| match declaration {
            Declaration::Fold(letter, plain) if !letter.text.is_empty() => {
                Some((key(&letter.text), key(&plain.text)))
            }
            _ => None,
        }));
        self.read_actions();
        self.check_verbs();
    }

    fn read_verb(&mut self, syntax: &'a ast::Verb) {
        let first = &syntax.words[0];
        let lines = syntax.lines.iter().flat_map(|line| self.read_line(syntax, line)).collect();
        let old = self.grammar.verb_with(&first.text);
        let verb = match (syntax.form, old) {
            (VerbForm::Enhance, Some(old)) => {
                let verb = &mut self.grammar.verbs[old];
                verb.added.splice(0..0, lines);
                verb.traits.extend(&syntax.traits);
                old
            }
            _ => {
                self.retire(syntax, old, &lines);
                let (words, added, traits) = (Vec::new(), Vec::new(), syntax.traits.clone());
                let verb =
                    Verb { span: first.span, words, lines, added, meta: syntax.meta, traits };
                self.grammar.verbs.push(verb);
                self.grammar.verbs.len() - 1
            }
        };
        syntax.words.iter().for_each(|word| self.grammar.claim(verb, word));
    }

    /// Deals with the verb that has had the first word so far.
    fn retire(&mut self, syntax: &ast::Verb, old: Option<usize>, lines: &Vec<Line>) {
        let Name { text, span } = &syntax.words[0];
        match (syntax.form, old) {
            (VerbForm::New, None) => {}
            (VerbForm::New, Some(old)) => {
                let warning = self.dropped_lines(&self.grammar.verbs[old], &syntax.words[0], lines);
                self.diagnostics.extend(warning);
            }
            (_, Some(old)) => {
                for word in std::mem::take(&mut self.grammar.verbs[old].words) {
                    self.grammar.owners.remove(&key(&word.text));
                }
            }
            (_, None) => {
                let known = self.grammar.live_verbs().flat_map(|verb| &verb.words);
                let fault = Diagnostic::error(*span, format!("there is no verb \"{text}\" so far"))
                    .hint(format!("for a new one, write `verb \"{text}\"`"))
                    .suggest(text, known.map(|word| word.text.as_str()));
                self.diagnostics.push(fault);
            }
        }
    }

    /// One line for each choice among the alternatives.
    fn read_line(&mut self, verb: &ast::Verb, line: &'a GrammarLine) -> Vec<Line<'a>> {
        let mut rows = vec![Vec::new()];
        for token in &line.tokens {
            let after_slot = rows[0].iter().any(|token: &Token| !token.is_literal());
            let choices = match token {
                GrammarToken::Object => vec![Token::Object],
                GrammarToken::Text => vec![Token::Text],
                GrammarToken::Direction(span) => vec![Token::Direction(*span)],
                GrammarToken::Quoted(word) => vec![Token::Literal(word)],
                GrammarToken::Choice(words) => words.iter().map(Token::Literal).collect(),
                GrammarToken::Word(word) => vec![self.bare_word(verb, word, after_slot)],
            };
            if rows.len() * choices.len() > MAX_CHOICES {
                let message = format!("this line stands for more than {MAX_CHOICES} lines");
                self.error(line.action.span, message);
                break;
            }
            let longer = |row: &Vec<_>| {
                choices.iter().map(|&token| [row.clone(), vec![token]].concat()).collect::<Vec<_>>()
            };
            rows = rows.iter().flat_map(longer).collect();
        }
        let line = |tokens| Line { action: &line.action, tokens, reverse: line.reverse };
        rows.into_iter().map(line).collect()
    }

    /// A word without quotes is a literal, unless it is an input slot or an object's name.
    fn bare_word(&mut self, verb: &ast::Verb, word: &'a Name, after_slot: bool) -> Token<'a> {
        let Name { text, span } = word;
        let quote = format!("if the player types this word, write \"{text}\"");
        let note = match (text.as_str(), self.in_scope(word)) {
            _ if self.tier(*span) == Tier::Library => return Token::Literal(word),
            ("anychar", _) => return Token::Input(Input::AnyChar),
            ("number", _) if self.reads_input(text) => return Token::Input(Input::Number),
            ("letters", _) if self.reads_input(text) => return Token::Input(Input::Letters),
            ("number" | "letters", _) => Diagnostic::note(
                *span,
                format!("nothing reads `{text}`, so this is a literal word"),
            )
            .hint(format!("read `{text}` in a handler to make it a slot; {quote}")),
            ("topic" | "creature" | "special", _) => {
                let slot = if text == "creature" { "noun" } else { "text" };
                Diagnostic::warning(*span, format!("`{text}` is a literal word here, not a slot"))
                    .hint(format!("write `{slot}`; {quote}"))
            }
            (_, Some(Symbol::Object(object))) if !after_slot && self.is_authored(*span) => {
                if verb.words.iter().any(|own| own.text == *text) || !self.is_called(object, text) {
                    return Token::Bound(word, object);
                }
                Diagnostic::note(
                    *span,
                    format!("`{text}` is a literal word, as the thing is called so"),
                )
                .hint(format!("to bind the object, rename it in the code; {quote}"))
            }
            _ => return Token::Literal(word),
        };
        self.diagnostics.push(note);
        Token::Literal(word)
    }

    /// Whether the object's own lines give it this word. Its members have not been read yet.
    fn is_called(&self, object: ObjectId, word: &str) -> bool {
        self.objects[object].syntax.owner.members.iter().any(|member| match member {
            Member::Words(words) => words.iter().any(|(own, _)| key(&own.text) == key(word)),
            Member::Property(ast::Property { name, value: PropertyValue::Value(value) }) => {
                let printed = value.plain_text().filter(|_| name.text == "name");
                printed.is_some_and(|printed| printed.split(' ').any(|own| key(own) == key(word)))
            }
            _ => false,
        })
    }
}
