//! The intrinsics by which Cosmos asks about the story with a name in quotes.

use super::body::Body;
use super::types::{Type, Typed, known_number};
use crate::arcturus::syntax::ast::{Expr, ExprKind};
use crate::arcturus::world::{ActionId, Symbol, Trigger};
use crate::diagnostic::Diagnostic;
use crate::ir::Value;

/// The dictionary compares at most this many words with an input slot.
const MAX_INPUT_WORDS: usize = 3;

fn truth(value: bool) -> Option<Value> {
    Some(Value::int(value.into()))
}

impl<'w> Body<'_, 'w> {
    fn quoted_actions(&mut self, names: &'w [Expr]) -> Vec<ActionId> {
        let names: Vec<_> = names.iter().filter_map(|name| self.literal(name)).collect();
        names.iter().filter_map(|name| self.world.grammar.action(&name.text)).collect()
    }

    pub fn any_action(
        &mut self,
        names: &'w [Expr],
        wanted: fn(&Self, ActionId) -> bool,
    ) -> Option<Value> {
        truth(self.quoted_actions(names).into_iter().any(|action| wanted(self, action)))
    }

    pub fn heeded(&mut self, names: &'w [Expr], also_after: bool) -> Option<Value> {
        let actions = self.quoted_actions(names);
        let afters = actions.iter().copied().map(Trigger::After).filter(|_| also_after);
        let triggers: Vec<_> = actions.iter().copied().map(Trigger::Action).chain(afters).collect();
        Some(self.is_heeded(&triggers))
    }

    pub fn called(&mut self, names: &'w [Expr]) -> Option<Value> {
        let names: Vec<_> = names.iter().filter_map(|name| self.literal(name)).collect();
        truth(names.iter().any(|name| self.lowerer.facts.called.contains(&name.text)))
    }

    pub fn uses_token(&mut self, tokens: &'w [Expr]) -> Option<Value> {
        let tokens: Vec<_> =
            tokens.iter().filter_map(|token| known_number(self.value(token).value)).collect();
        truth(tokens.iter().any(|token| self.lowerer.facts.grammar_tokens.contains(token)))
    }

    /// The story's constant of this name.
    pub fn story_constant(&mut self, name: &'w Expr) -> Option<Value> {
        let data = self.world.setting_constant(&self.literal(name)?.text)?;
        Some(self.lowerer.data_value(data).value)
    }

    /// The story's variable of this name, unless it has shown that the library is to leave it alone.
    pub fn story_global(&mut self, name: &'w Expr) -> Option<Value> {
        let name = self.literal(name).filter(|name| !self.world.is_own_name(&name.text))?;
        let data = self.world.setting_variable(&name.text)?;
        Some(self.lowerer.data_value(data).value)
    }

    /// `x.name` where there is no such property, but the library has a block with this prefix for it.
    pub fn accessor(&mut self, prefix: &str, name: &str, arguments: &[&'w Expr]) -> Option<Typed> {
        let name = format!("{prefix}_{name}");
        let block = self.world.accessor(&name)?;
        let mut operands = self.operands(arguments);
        operands[0] = self.check_object(operands[0], arguments[0].span);
        self.lowerer.facts.called.insert(name);
        let result = self.call_block(block, &operands);
        Some(if result.ty == Type::Unknown { Typed { ty: Type::Number, ..result } } else { result })
    }

    /// Equals `letters` and `anychar`, which are 1, if the input is the words of this string.
    pub fn as_input(&mut self, text: &'w Expr) -> Typed {
        let words: Vec<_> =
            self.world.literal(text).plain_text().unwrap_or("").split_whitespace().collect();
        if !(1..=MAX_INPUT_WORDS).contains(&words.len()) {
            let message =
                format!("typed input compares only with a string of 1 to {MAX_INPUT_WORDS} words");
            return self.report(Diagnostic::error(text.span, message));
        }
        let words: Vec<_> =
            words.iter().map(|word| Typed::firm(self.lowerer.word(word), Type::Word)).collect();
        Typed { ty: Type::Input, ..self.call_library("input_is", &words) }
    }

    /// `verb_trigger` is always the first word of a command.
    pub fn check_trigger(&mut self, text: &'w Expr, other: &Typed) {
        let Some(Symbol::Data(trigger)) = self.world.library("verb_trigger") else { return };
        let ExprKind::Text(_) = self.world.literal(text).kind else { return };
        if let Some(word) = self.world.literal(text).plain_text()
            && other.value == self.lowerer.data_value(trigger).value
            && !self.world.opens_command(word)
        {
            let hint = format!("add it to a verb: `enhance verb \"push\", \"{word}\"`");
            self.fail(
                text.span,
                format!("\"{word}\" is no verb, so `verb_trigger` is never this"),
                hint,
            );
        }
    }
}
