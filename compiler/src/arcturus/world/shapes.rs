//! How the parser reads a verb: by a plain shape, by its lines word for word, or by one and then
//! the other.

use std::collections::BTreeSet;

use super::actions::Class;
use super::grammar::{Line, Token, Verb};
use super::{ActionId, World};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{Declaration, Name, WordRole};
use crate::diagnostic::Diagnostic;

/// Each is a constant of `parser.prelude`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plain {
    NoNoun,
    OneNoun,
    OnlyText,
    TwoNouns,
    NounAndText,
    Reversible,
    Reversed,
}

/// What a row asks for besides its tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    AsWritten,
    /// No slot may be empty.
    Filled,
    /// Its words must not name a thing in scope.
    Bare,
    /// Any preposition may stand between its two slots.
    AnySplitter,
}

pub struct Shape<'a> {
    /// In the order in which they are tried.
    pub rows: Vec<(Line<'a>, Rule)>,
    /// What serves if no row fits.
    pub plain: Option<Plain>,
}

fn is_bare(line: &Line) -> bool {
    !line.tokens.is_empty() && line.tokens.iter().all(Token::is_literal)
}

fn has_adjacent_slots(line: &Line) -> bool {
    line.tokens.windows(2).any(|pair| pair.iter().all(Token::is_slot))
}

fn outline<'a>(line: &Line<'a>) -> Vec<&'a str> {
    let spelling =
        |token: &Token<'a>| if let Token::Literal(word) = token { &*word.text } else { "" };
    line.tokens.iter().map(spelling).collect()
}

/// Whether the wording of the lines, and not just their number of slots, matters.
fn needs_positions(lines: &[&Line]) -> bool {
    let leads_with_literal = |line: &&Line| line.tokens.first().is_some_and(Token::is_literal);
    let two_slots = lines.iter().any(|line| line.count(Token::is_slot) >= 2);
    let differ =
        |same: fn(&Line, &Line) -> bool| lines.windows(2).any(|pair| !same(pair[0], pair[1]));
    let is_special = |token: &Token| matches!(token, Token::Input(_) | Token::Bound(..));
    (two_slots && lines.iter().any(leads_with_literal))
        || (differ(|a, b| a.action.text == b.action.text)
            && differ(|a, b| outline(a) == outline(b)))
        || lines.iter().any(|line| line.count(is_special) > 0)
}

/// Most literals first, and among lines with none, fewest slots first.
fn in_order<'a>(lines: &[&Line<'a>], rule: Rule) -> Vec<(Line<'a>, Rule)> {
    let is_fixed = |token: &Token| matches!(token, Token::Literal(_) | Token::Direction(_));
    let mut lines = lines.to_vec();
    lines.sort_by_key(|line| match line.count(is_fixed) {
        0 => (usize::MAX, line.count(Token::is_slot)),
        literals => (usize::MAX - literals, 0),
    });
    lines.into_iter().map(|line| (line.clone(), rule)).collect()
}

/// A line with an input slot also fits a command that stops short, which is then asked for the rest.
fn cut_short<'a>(line: &Line<'a>) -> Option<(Line<'a>, Rule)> {
    let first_slot = line.tokens.iter().position(Token::is_slot)?;
    let (head, tail) = line.tokens.split_at(first_slot);
    let tokens = head.iter().chain(tail.iter().filter(|token| token.is_slot())).copied().collect();
    let has_input = line.count(|token| matches!(token, Token::Input(_))) > 0;
    (has_input && line.count(Token::is_slot) == 2)
        .then(|| (Line { tokens, ..line.clone() }, Rule::AsWritten))
}

/// The shape of lines with no text, or with text only where the parser knows to look for it.
fn plain_shape(lines: &[&Line]) -> Option<Plain> {
    use Token::{Direction, Literal, Object, Text};
    let any = |wanted: fn(&Line) -> bool| lines.iter().any(|line| wanted(line));
    let all = |wanted: fn(&[Token]) -> bool| lines.iter().all(|line| wanted(&line.tokens));
    if any(|line| line.count(|token| matches!(token, Text)) > 0) && !any(has_adjacent_slots) {
        let only_text = all(|tokens| matches!(tokens, [] | [Text]));
        let noun_first = all(|tokens| matches!(tokens, [] | [Object] | [Object, Literal(_), Text]));
        return (only_text.then_some(Plain::OnlyText)).or(noun_first.then_some(Plain::NounAndText));
    }
    // Only GO reads a direction with no slot for it to stand in.
    let aims =
        |line: &Line| line.action.text != "go" && line.count(|t| matches!(t, Direction(_))) > 0;
    Some(match lines.iter().map(|line| line.count(Token::is_object)).max() {
        _ if any(|line| line.reverse.is_some() && !has_adjacent_slots(line)) => Plain::Reversed,
        _ if any(|line| line.reverse.is_some()) => Plain::Reversible,
        None | Some(0) if !any(aims) => Plain::NoNoun,
        None | Some(0 | 1) => Plain::OneNoun,
        Some(_) => Plain::TwoNouns,
    })
}

impl<'a> Verb<'a> {
    /// The lines that decide its shape. One of literals alone leaves the others as they are.
    fn main_lines(&self) -> Vec<&Line<'a>> {
        let has_others = !self.lines.iter().all(is_bare);
        self.lines.iter().filter(|line| !(has_others && is_bare(line))).collect()
    }

    /// The action of a command that no row has taken.
    pub fn action(&self) -> Option<&'a Name> {
        self.main_lines().first().copied().or(self.added.first()).map(|line| line.action)
    }

    pub fn is_positional(&self) -> bool {
        needs_positions(&self.main_lines())
    }
}

impl<'a> World<'a> {
    pub fn shape(&self, verb: &Verb<'a>) -> Shape<'a> {
        let (lines, main): (Vec<_>, _) = (verb.lines.iter().collect(), verb.main_lines());
        let mut rows = in_order(&verb.added.iter().collect::<Vec<_>>(), Rule::Filled);
        if verb.is_positional() {
            rows.extend(in_order(&lines, Rule::AsWritten));
            rows.extend(verb.lines.iter().filter_map(cut_short));
            return Shape { rows, plain: None };
        }
        let plain = plain_shape(&main);
        let is_own = self.is_authored(verb.span);
        // The author's wording comes before a reading, and bounds a text better than any splitter.
        let is_exact = |line: &&Line| match plain {
            None => true,
            Some(Plain::NounAndText) => is_own,
            _ => {
                is_own
                    && line.literals().next().is_some()
                    && self
                        .grammar
                        .action(&line.action.text)
                        .is_some_and(|id| self.yielding_actions().contains(&id))
            }
        };
        let (bare, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| is_bare(line));
        let takes_nouns = plain != Some(Plain::NoNoun);
        rows.extend(in_order(&bare, if takes_nouns { Rule::Bare } else { Rule::AsWritten }));
        rows.extend(in_order(
            &others.into_iter().filter(is_exact).collect::<Vec<_>>(),
            Rule::AsWritten,
        ));
        if plain.is_none()
            && let (Some(action), Some(longest)) =
                (verb.action(), main.iter().max_by_key(|line| line.count(Token::is_slot)))
        {
            let slots: Vec<_> = longest.tokens.iter().copied().filter(Token::is_slot).collect();
            let row =
                |tokens: &[Token<'a>]| Line { action, tokens: tokens.to_vec(), reverse: None };
            rows.extend((slots.len() == 2).then(|| (row(&slots), Rule::AnySplitter)));
            rows.push((row(&slots[..slots.len().min(1)]), Rule::AsWritten));
        }
        Shape { rows, plain }
    }

    /// The actions whose readings give way to a handler.
    pub fn yielding_actions(&self) -> BTreeSet<ActionId> {
        let readings = self.declarations().filter_map(|declaration| match declaration {
            Declaration::Reading(reading) if reading.yields => Some(&reading.actions),
            _ => None,
        });
        readings.flatten().filter_map(|name| self.grammar.action(&name.text)).collect()
    }

    /// Whether a command can start with this word.
    pub fn opens_command(&self, word: &str) -> bool {
        let is_it = |name: &Name| {
            name.text.split(' ').next().is_some_and(|it| it.to_lowercase() == word.to_lowercase())
        };
        self.grammar.live_verbs().flat_map(|verb| &verb.words).any(|name| is_it(name))
            || self.declarations().any(|declaration| {
                matches!(declaration, Declaration::Words(WordRole::Direction(_), words) if words.iter().any(is_it))
            })
    }

    pub(super) fn check_verbs(&mut self) {
        let mut faults = Vec::new();
        for verb in &self.grammar.verbs {
            let positional = verb.is_positional();
            faults.extend(verb.lines.iter().filter_map(|line| check_line(line, positional, false)));
            faults.extend(verb.added.iter().filter_map(|line| check_line(line, true, true)));
            let linked = verb.lines.iter().filter(|line| line.count(Token::is_object) == 2);
            let linked: Vec<_> = linked.filter(|line| !has_adjacent_slots(line)).collect();
            if let Some(odd) =
                linked.iter().find(|line| line.reverse.is_some() != linked[0].reverse.is_some())
            {
                let message = "a verb's lines with a preposition must all have `reverse`, or none";
                faults.push(Diagnostic::error(odd.action.span, message).hint("declare two verbs"));
            }
            if let Some(word) =
                verb.words.iter().find(|word| positional && word.text.trim().contains(' '))
            {
                faults.push(Diagnostic::error(
                    word.span,
                    "a positional verb's synonyms must be single words",
                ));
            }
            faults.extend(self.mixed_meta(verb));
        }
        faults.dedup_by_key(|fault| fault.span);
        self.diagnostics.append(&mut faults);
    }

    /// Whether a command is meta follows from its action, so two verbs for one cannot differ.
    fn mixed_meta(&self, verb: &Verb) -> Option<Diagnostic> {
        let is_meta = |name: &Name| {
            self.grammar
                .action(&name.text)
                .is_some_and(|id| self.grammar.traits(id).class <= Class::Meta)
        };
        let is_shared = |name: &Name| {
            let mut plain = self
                .grammar
                .live_verbs()
                .filter(|other| !other.meta && self.is_authored(other.span));
            plain.any(|other| other.all_lines().any(|line| line.action.text == name.text))
        };
        let mut actions = verb
            .lines
            .iter()
            .map(|line| line.action)
            .filter(|_| verb.meta && self.is_authored(verb.span));
        let Name { text, span } = actions.find(|name| !is_meta(name) || is_shared(name))?;
        let warning =
            Diagnostic::warning(*span, format!("a verb that is not `meta` also leads to `{text}`"));
        Some(warning.hint("give the meta verb an action of its own"))
    }

    /// Declaring a standard word again, with a line for something new, loses its old meaning.
    pub(super) fn dropped_lines(
        &self,
        old: &Verb,
        word: &Name,
        lines: &[Line],
    ) -> Option<Diagnostic> {
        let old_action = old.action()?;
        let is_standard = self.tier(old.span) == Tier::Library && self.is_authored(word.span);
        let has_literal = |line: &Line| line.literals().next().is_some();
        let objects = |line: &Line| line.count(Token::is_object);
        let covers = |line: &Line| {
            lines.iter().any(|new| {
                objects(new) >= objects(line)
                    && (objects(line) > 0
                        || new.tokens.is_empty()
                        || new.action.text == line.action.text)
            })
        };
        let adds_only = lines.iter().all(|line| {
            line.tokens.first().is_some_and(Token::is_literal)
                && line.action.text != old_action.text
        });
        let loses =
            lines.iter().any(|line| line.action.text == old_action.text && has_literal(line))
                && !old.lines.iter().all(covers);
        let is_headword = old.span == old.words.first()?.span && old.words[0].text == word.text;
        (is_standard && is_headword && !old.meta && (adds_only || loses)).then(|| {
            let text = &word.text;
            Diagnostic::warning(word.span, format!("this drops the standard lines of \"{text}\""))
                .hint(format!("to add to them, write `enhance verb \"{text}\"`; to replace them, `redefine verb \"{text}\"`"))
        })
    }
}

fn check_line(line: &Line, positional: bool, added: bool) -> Option<Diagnostic> {
    let error = |span, message: &str| Some(Diagnostic::error(span, message));
    let span = line.action.span;
    let aim = line.tokens.iter().enumerate().find_map(|(index, token)| match token {
        Token::Direction(span) if positional && index + 1 < line.tokens.len() => Some(*span),
        _ => None,
    });
    match line.reverse {
        _ if line.count(|token| matches!(token, Token::Text | Token::Input(_))) > 1
            && positional =>
        {
            error(span, "a line has at most one of `text`, `number`, `letters` and `anychar`")
        }
        _ if line.count(|token| token.is_slot() || matches!(token, Token::Bound(..)))
            > 2 + line.count(|token| matches!(token, Token::Input(_))) =>
        {
            error(span, "a grammar line has at most two slots")
        }
        Some(reverse) if line.count(Token::is_object) != 2 => {
            error(reverse, "`reverse` needs exactly two noun slots")
        }
        Some(reverse) if positional && !added => {
            error(reverse, "`reverse` cannot be used in a positional verb")
        }
        _ if positional && has_adjacent_slots(line) => {
            error(span, "a positional verb needs a literal word between two slots")
        }
        _ => error(aim?, "in a positional verb, `direction` must end the line"),
    }
}
