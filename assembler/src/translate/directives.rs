//! The statements that start with `@`.

use super::expression::Expression;
use super::lexer::{Kind, keyword, unescape};
use super::output::{Field, Value};
use super::{Outcome, Translator};

impl Translator<'_> {
    pub(super) fn directive(&mut self, name: &str) -> Outcome {
        match &*keyword(name) {
            "@db" => self.data(Field::Byte),
            "@dw" => self.data(Field::Word),
            "@ds" => self.space(),
            "@align" => self.align(),
            "@org" => self.known_word("`@org`").map(|origin| self.output.address = origin.into()),
            "@defn" | "@defl" => self.constant(false),
            "@redefn" | "@redefl" => self.constant(true),
            "@undef" => self.table.forget(self.tokens.name()?),
            "@if" => self.condition(),
            "@else" => self.close_condition(name).and_then(|()| self.skip_other_branch()),
            "@endif" => self.close_condition(name),
            "@macro" => self.define_macro(),
            "@each" => self.each(),
            "@assert" => self.assertion(),
            "@die" => Err(self.message()?),
            "@endmacro" | "@endeach" => Err(format!("`{name}` ends nothing")),
            _ => Err(format!("`{name}` is no directive")),
        }
    }

    fn data(&mut self, field: Field) -> Outcome {
        loop {
            if let (Field::Byte, Kind::Text(text)) = (field, self.tokens.peek()) {
                self.tokens.take();
                self.output.push(&unescape(text)?)?;
            } else {
                let value = self.value()?;
                self.emit(field, value)?;
            }
            if !self.tokens.skip(",") {
                return Ok(());
            }
        }
    }

    fn space(&mut self) -> Outcome {
        let size = self.known_word("`@ds`")?;
        let zero = Value { expression: Expression::Number(0), signed: false };
        let filler = if self.tokens.skip(",") { self.value()? } else { zero };
        (0..size).try_for_each(|_| self.emit(Field::Byte, filler.clone()))
    }

    fn align(&mut self) -> Outcome {
        let step = i32::from(self.known_word("`@align`")?);
        let gap =
            (-self.output.address).checked_rem_euclid(step).ok_or("`@align` cannot take 0")?;
        self.output.push(&vec![0; gap as usize])
    }

    fn constant(&mut self, replaces: bool) -> Outcome {
        let name = self.tokens.name()?;
        self.refuse_register(name)?;
        self.tokens.expect(",")?;
        let value = self.expression()?;
        if replaces {
            self.table.forget(name)?;
        }
        self.table.define(name, value, self.place)
    }

    fn condition(&mut self) -> Outcome {
        let holds = self.known("`@if`")? != 0;
        self.open_conditions.push(self.place);
        if !holds {
            self.tokens.until("@if", &["@else", "@endif"])?;
            if !self.tokens.skip_word("@else") {
                self.tokens.take();
                self.open_conditions.pop();
            }
        }
        Ok(())
    }

    fn close_condition(&mut self, name: &str) -> Outcome {
        self.open_conditions.pop().map(drop).ok_or_else(|| format!("`{name}` follows no `@if`"))
    }

    fn skip_other_branch(&mut self) -> Outcome {
        self.tokens.until("@if", &["@endif"])?;
        self.tokens.take();
        Ok(())
    }

    fn assertion(&mut self) -> Outcome {
        let claim = self.expression()?;
        let mut message = String::from("the assertion fails");
        if self.tokens.skip(",") {
            message = format!("{message}: {}", self.message()?);
        }
        self.output.assert(claim, message, self.place);
        Ok(())
    }

    fn message(&mut self) -> Outcome<String> {
        match self.tokens.next() {
            Kind::Text(text) => Ok(String::from_utf8_lossy(&unescape(text)?).into()),
            other => Err(format!("expected a message in quotes, found {other}")),
        }
    }
}
