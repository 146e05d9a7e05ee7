//! The statements of blocks, handlers and other bodies.

use super::ast::{Expr, ExprKind, Fate, Name, SayStyle, Statement, StatementKind, Timer};
use super::cursor::{Parsed, Parser, is_keyword};
use super::lexer::Kind;
use crate::arcturus::habits;
use crate::diagnostic::Diagnostic;

/// In the order of their numbers, from 1.
const COLOURS: [&str; 9] =
    ["default", "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// With their operands for `set_text_style`.
const EMPHASES: [(&str, u8); 2] = [("bold", 2), ("italic", 4)];

pub const OPENERS: &[&str] = &[
    "let", "change", "now", "move", "add", "remove", "say", "you", "reply", "reveal", "hide",
    "return", "finish", "if", "while", "for", "switch", "award", "after", "every", "show", "alter",
    "success", "death", "vary", "append", "insert",
];

impl Parser<'_, '_> {
    pub fn statements(&mut self) -> Parsed<Vec<Statement>> {
        self.body("statements", Self::statement)
    }

    pub fn statement(&mut self) -> Parsed<Statement> {
        self.recovering(Self::valid_statement, Self::invalid_statement)
    }

    fn valid_statement(&mut self) -> Parsed<Statement> {
        let span = self.span();
        let kind = match self.spelling(0) {
            "if" => self.conditional()?,
            "while" => {
                self.bump();
                StatementKind::While(self.expression()?, self.loop_body()?)
            }
            "for" => self.for_loop()?,
            "alter" if self.spelling(1) == "block" || self.opens_body() => {
                self.bump();
                self.eat("block");
                StatementKind::Alter(self.nested(false)?)
            }
            "switch" => self.switch()?,
            "vary" if self.value_follows() || self.opens_body() => self.vary()?,
            _ => {
                let statement = self.simple_statement()?;
                self.end_line()?;
                return Ok(statement);
            }
        };
        Ok(Statement { kind, span })
    }

    /// Whether this line is one word, with a body under it.
    fn opens_body(&self) -> bool {
        matches!((&self.ahead(1).kind, &self.ahead(2).kind), (Kind::Newline, Kind::Indent))
    }

    fn loop_body(&mut self) -> Parsed<Vec<Statement>> {
        self.nested(true)
    }

    fn nested(&mut self, in_loop: bool) -> Parsed<Vec<Statement>> {
        let outer = std::mem::replace(&mut self.in_loop, in_loop);
        let body = self.statements();
        self.in_loop = outer;
        body
    }

    /// A statement with no body, up to but not including the end of its line.
    pub fn simple_statement(&mut self) -> Parsed<Statement> {
        let start = self.span();
        let (word, next) = (self.spelling(0), self.spelling(1));
        let alone = matches!(self.ahead(1).kind, Kind::Newline);
        let kind = match word {
            "say" => self.say()?,
            "show" if next == "." => self.say()?,
            "show" if self.value_follows() => {
                let name = self.word("a block")?;
                let kind = ExprKind::Call(name, vec![self.expression()?]);
                StatementKind::Call(Expr { kind, span: self.span_since(start) })
            }
            "break" if alone && self.in_loop => {
                self.bump();
                StatementKind::Break
            }
            "death" if alone || self.value_follows() => {
                self.bump();
                StatementKind::Finish(self.optional_value()?, Fate::Death)
            }
            "alter" if self.value_follows() => {
                self.bump();
                let text = self.expression()?;
                let span = text.span;
                let kind = StatementKind::Say(SayStyle::default(), text);
                StatementKind::Alter(vec![Statement { kind, span }])
            }
            "success" if self.value_follows() => {
                self.bump();
                StatementKind::Success(self.expression()?)
            }
            "par" if next == "." => self.say()?,
            "zcolor" if next == "." => self.zcolor()?,
            "award" if next != "(" && !alone => self.award()?,
            _ if self.at_edit_statement() => {
                let kind = self.edit()?;
                StatementKind::Call(Expr { kind, span: self.span_since(start) })
            }
            _ if is_keyword(word) => self.keyword_statement(word)?,
            _ if next == "++" || next == "--" => {
                let name = self.reference("a counter")?;
                self.bump();
                StatementKind::Step(name, if next == "++" { 1 } else { -1 })
            }
            _ => self.call()?,
        };
        Ok(Statement { kind, span: self.span_since(start) })
    }

    fn keyword_statement(&mut self, word: &str) -> Parsed<StatementKind> {
        let span = self.bump();
        Ok(match word {
            "let" => {
                let name = self.new_name("a local's name")?;
                self.expect("=")?;
                StatementKind::Let(name, self.expression()?)
            }
            "change" => self.pair("to", StatementKind::Change)?,
            "move" => self.pair("to", StatementKind::Move)?,
            "add" => self.pair("to", StatementKind::Add)?,
            "now" => self.now()?,
            "you" => StatementKind::You(self.expression()?),
            "reply" => {
                self.saw_self = true;
                StatementKind::Reply(self.expression()?)
            }
            "reveal" | "hide" => {
                let (mut person, mut topic) = (None, self.word("a topic")?);
                if self.eat(".") {
                    person = Some(std::mem::replace(&mut topic, self.word("a topic")?));
                }
                StatementKind::Reveal(person, topic, word == "reveal")
            }
            "stop" if self.eat("after") => StatementKind::StopTimer(self.timer(false)?),
            "stop" if self.eat("every") => StatementKind::StopTimer(self.timer(true)?),
            "stop" if self.eat("all") => {
                self.expect("timers").map(|()| StatementKind::StopAllTimers)?
            }
            "stop" => StatementKind::Stop,
            "continue" => StatementKind::Continue,
            "return" => StatementKind::Return(self.optional_value()?),
            "finish" => StatementKind::Finish(self.optional_value()?, Fate::Finish),
            "after" | "every" => StatementKind::Timer(self.timer(word == "every")?),
            "else" => {
                return self.fail(span, "this `else` has no `if`", "line it up with its `if`");
            }
            _ => {
                let message = format!("a statement cannot start with `{word}`");
                let hint = match word {
                    "do" => "a block is called by its name alone",
                    _ => "check this line's indent",
                };
                return self.fail(span, message, hint);
            }
        })
    }

    fn timer(&mut self, repeats: bool) -> Parsed<Timer> {
        let count = self.expression()?;
        self.turns()?;
        let first = self.eat("first");
        self.expect("do")?;
        Ok(Timer { count, repeats, first, block: self.reference("a block")? })
    }

    pub fn turns(&mut self) -> Parsed<()> {
        if self.eat("turn") { Ok(()) } else { self.expect("turns") }
    }

    fn optional_value(&mut self) -> Parsed<Option<Expr>> {
        if self.at_line_end() { Ok(None) } else { self.expression().map(Some) }
    }

    fn pair(&mut self, word: &str, make: fn(Expr, Expr) -> StatementKind) -> Parsed<StatementKind> {
        let first = self.sum()?;
        self.expect(word)?;
        Ok(make(first, self.expression()?))
    }

    fn now(&mut self) -> Parsed<StatementKind> {
        let object = self.postfix()?;
        self.expect("is")?;
        let value = !self.eat("not");
        if matches!(self.spelling(0), "in" | "true" | "false") {
            let hint = "write `move x to y` to move a thing, or `change x to true` for a flag";
            return self.fail(self.span(), "`now` only sets a boolean property", hint);
        }
        Ok(StatementKind::Now(object, self.reference("a boolean property")?, value))
    }

    fn say(&mut self) -> Parsed<StatementKind> {
        let mut style = SayStyle::default();
        if self.eat("par") {
            style.break_before = true;
            self.expect(".")?;
        }
        style.inline = !style.break_before && self.eat("show");
        if !style.inline {
            self.expect("say")?;
        }
        while self.eat(".") {
            if style.inline && self.at("par") {
                let hint = "`show` stays within its line; write `say.par`";
                return self.fail(self.span(), "there is no `show.par`", hint);
            } else if self.eat("par") {
                style.break_after = true;
            } else if let Some(&(_, emphasis)) = EMPHASES.iter().find(|(name, _)| self.at(name)) {
                let span = self.bump();
                if style.emphasis.replace(emphasis).is_some() {
                    return self.fail(span, "a text has one style", "keep `bold` or `italic`");
                }
            } else {
                style.colour = Some(self.colour()?);
            }
        }
        Ok(StatementKind::Say(style, self.expression()?))
    }

    fn colour(&mut self) -> Parsed<u8> {
        let name = self.word("a colour")?;
        match COLOURS.iter().position(|colour| *colour == name.text) {
            Some(index) => Ok(index as u8 + 1),
            None => {
                let hint = format!("the colours are {}", COLOURS.join(", "));
                self.fail(name.span, format!("`{}` is not a colour", name.text), &hint)
            }
        }
    }

    fn zcolor(&mut self) -> Parsed<StatementKind> {
        self.bump();
        self.bump();
        if !matches!(self.spelling(0), "font" | "background" | "statusline" | "input") {
            return Err(self.expected("`font`, `background`, `statusline` or `input`"));
        }
        Ok(StatementKind::Zcolor(self.word("a target")?, self.colour()?))
    }

    fn award(&mut self) -> Parsed<StatementKind> {
        self.bump();
        let points = self.number_in("an award", 1, 250)? as u8;
        let pool = if self.eat("for") { Some(self.word("a pool's name")?) } else { None };
        if pool.is_some() && !self.at_line_end() {
            self.plain_string("a pool's label")?;
        }
        Ok(StatementKind::Award(points, pool))
    }

    fn call(&mut self) -> Parsed<StatementKind> {
        if !matches!(self.peek(), Kind::Word(_)) {
            if matches!(self.peek(), Kind::Text(_)) {
                return self.fail(
                    self.span(),
                    "a string is not a statement",
                    "put `say` before it",
                );
            }
            return Err(self.expected("a statement"));
        }
        let call = self.postfix()?;
        let written = &self.text[call.span.start as usize..call.span.end as usize];
        if let operator @ ("=" | "+=" | "-=" | "++" | "--") = self.spelling(0) {
            let hint = match operator.split_at(1) {
                ("=", _) => format!("write `change {written} to ...`, or `let` for a new local"),
                (sign, _) => format!("write `change {written} to {written} {sign} ...`"),
            };
            return self.fail(
                self.span(),
                format!("`{operator}` cannot change a value here"),
                &hint,
            );
        }
        match &call.kind {
            ExprKind::Name(name) if !self.at_line_end() && !self.at("when") => {
                let fault = unknown_statement(name);
                Err(self.report(fault))
            }
            ExprKind::Name(_) | ExprKind::Call(..) => Ok(StatementKind::Call(call)),
            _ => self.fail(call.span, "this line does nothing", "use `say`, `change` or `now`"),
        }
    }

    fn conditional(&mut self) -> Parsed<StatementKind> {
        self.bump();
        let mut arms = vec![(self.expression()?, self.statements()?)];
        while self.eat("else") {
            if !self.eat("if") {
                return Ok(StatementKind::If(arms, self.statements()?));
            }
            arms.push((self.expression()?, self.statements()?));
        }
        Ok(StatementKind::If(arms, Vec::new()))
    }

    fn for_loop(&mut self) -> Parsed<StatementKind> {
        self.bump();
        if self.spelling(1) == "from" {
            let name = self.new_name("a loop's variable")?;
            self.bump();
            let first = self.sum()?;
            self.expect("to")?;
            return Ok(StatementKind::ForRange(name, first, self.sum()?, self.loop_body()?));
        }
        self.expect("each")?;
        let name = self.new_name("a loop's variable")?;
        if self.eat("of") {
            return Ok(StatementKind::ForOf(name, self.reference("a kind")?, self.loop_body()?));
        }
        self.expect("in")?;
        Ok(StatementKind::ForIn(name, self.expression()?, self.loop_body()?))
    }

    fn switch(&mut self) -> Parsed<StatementKind> {
        self.bump();
        let subject = self.expression()?;
        let mut rest = None;
        let cases = self.body("cases", |parser| {
            if rest.is_some() {
                return parser.fail(
                    parser.span(),
                    "this comes after the `else`",
                    "put `else` last",
                );
            }
            if parser.eat("else") {
                rest = Some(parser.statements()?);
                return Ok(None);
            }
            parser.expect("case")?;
            Ok(Some((parser.separated(&[","], Self::expression)?, parser.statements()?)))
        })?;
        let cases = cases.into_iter().flatten().collect();
        Ok(StatementKind::Switch(subject, cases, rest.unwrap_or_default()))
    }
}

fn unknown_statement(name: &Name) -> Diagnostic {
    let word = name.text.as_str();
    let fault = Diagnostic::error(name.span, format!("`{word}` does not start a statement"));
    let fault = fault.hint(format!("a call puts its values in parentheses: `{word}(...)`"));
    fault.suggest(word, OPENERS.iter().copied()).prefer_hint(habits::statement(word))
}
