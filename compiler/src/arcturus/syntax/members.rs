//! The body of an object or a kind.

use super::ast::{Ambience, Expr, ExprKind, Grain, Handler, Member, Name, Property};
use super::ast::{Hint, Mark, View};
use super::ast::{PropertyValue, SayStyle, Statement, StatementKind, Topic};
use super::cursor::{Parsed, Parser};
use super::lexer::Kind;
use crate::arcturus::habits;

impl Parser<'_, '_> {
    pub fn member(&mut self) -> Parsed<Member> {
        self.recovering(Self::valid_member, Self::invalid_member)
    }

    fn valid_member(&mut self) -> Parsed<Member> {
        let opens_ambience = matches!(self.spelling(1), "about" | "every" | "in" | "once" | "when")
            || matches!(self.ahead(1).kind, Kind::Newline);
        let member = match self.spelling(0) {
            "on" => return self.handler().map(Member::Handler),
            "topic" => return self.topic().map(Member::Topic),
            "ambience" if opens_ambience => return self.ambience().map(Member::Ambience),
            "grains" => {
                self.bump();
                return self.body("grain lines", Self::grain).map(Member::Grains);
            }
            "words" => Member::Words(self.vocabulary_line(Self::marked_word)?),
            "plural" => Member::Plural(self.vocabulary_line(Self::vocabulary_word)?),
            "untouchable" if self.spelling(1) == "from" => Member::View(self.view(false)?),
            "adjacent" if self.spelling(1) == "to" => Member::View(self.view(true)?),
            "spans" => {
                self.bump();
                Member::Spans(self.places()?)
            }
            "patrol" | "territory" if matches!(self.spelling(2), "," | "and") => {
                Member::Beat(self.word("a property")?, self.places()?)
            }
            _ => return self.property().map(Member::Property),
        };
        self.end_line()?;
        Ok(member)
    }

    pub fn places(&mut self) -> Parsed<Vec<Name>> {
        self.separated(&[",", "and"], |parser| parser.reference("a place"))
    }

    fn view(&mut self, within_reach: bool) -> Parsed<View> {
        let name = Name { text: "untouchable_why".to_owned(), span: self.bump() };
        self.bump();
        let (places, mut refusal) = (self.places()?, None);
        if !within_reach && !self.at_line_end() {
            refusal = Some(Property { name, value: PropertyValue::Value(self.expression()?) });
        }
        Ok(View { within_reach, places, refusal })
    }

    fn vocabulary_word(&mut self) -> Parsed<Name> {
        match self.peek() {
            Kind::Text(_) => self.plain_string("a word"),
            _ => self.unbroken("a word"),
        }
    }

    fn marked_word(&mut self) -> Parsed<(Name, Mark)> {
        let mark = match () {
            () if self.eat(">") => Mark::Adjective,
            () if self.eat("#") => Mark::Trigger,
            () => Mark::None,
        };
        Ok((self.vocabulary_word()?, mark))
    }

    fn vocabulary(&mut self) -> Parsed<Vec<Name>> {
        self.bump();
        self.separated(&[","], Self::vocabulary_word)
    }

    fn vocabulary_line<T>(&mut self, word: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.bump();
        let words = self.separated(&[","], word)?;
        if matches!(self.peek(), Kind::Word(_) | Kind::Number(_) | Kind::Text(_)) {
            return self.fail(
                self.span(),
                "a comma is missing before this word",
                "write `a, b, c`",
            );
        }
        Ok(words)
    }

    pub fn property_name(&mut self) -> Parsed<Name> {
        if self.at("in") { self.word("a property") } else { self.new_name("a property's name") }
    }

    fn property(&mut self) -> Parsed<Property> {
        if let Some(hint) = habits::member(self.spelling(0)) {
            let message = format!("`{}` cannot start a line of an object's body", self.spelling(0));
            return self.fail(self.span(), message, hint);
        }
        let name = self.property_name()?;
        if self.eat("block") {
            return Ok(Property { name, value: PropertyValue::Computed(self.statements()?) });
        }
        if self.at("=") || self.at(":") {
            let hint = format!("the value follows the name directly: `{} ...`", name.text);
            let message = format!("a property takes no `{}`", self.spelling(0));
            return self.fail(self.span(), message, &hint);
        }
        if self.at_line_end() && matches!(self.ahead(1).kind, Kind::Indent) {
            let Name { text, span } = &name;
            let hint =
                format!("write `{text} \"...\"` on one line, or `{text} block` above statements");
            return self.fail(*span, format!("`{text}` opens no body"), &hint);
        }
        let value = if self.at_line_end() {
            PropertyValue::Bare
        } else if self.eat("list") {
            PropertyValue::List(self.number_in("a list's capacity", 1, 10_000)? as i16)
        } else {
            PropertyValue::Value(self.expression()?)
        };
        self.end_line()?;
        Ok(Property { name, value })
    }

    pub fn handler(&mut self) -> Parsed<Handler> {
        let start = self.bump();
        let after = self.eat("after");
        let actions = self.actions()?;
        let mut pattern = Vec::new();
        while matches!(self.peek(), Kind::Word(word) if *word != "when") && !self.at_as_player() {
            let hint = match self.spelling(0) {
                "if" | "unless" | "while" | "is" => Some("a handler's condition follows `when`"),
                "or" | "and" => Some("join actions with commas, and objects with `or`"),
                _ => None,
            };
            if let Some(hint) = hint {
                let message = format!("`{}` cannot stand here in a header", self.spelling(0));
                return self.fail(self.span(), message, hint);
            }
            pattern.push(self.separated(&["or"], |parser| parser.word("an object or a kind"))?);
        }
        let as_player = self.eat("as") && self.eat("player");
        let span = self.span_since(start);
        Ok(Handler {
            as_player,
            span,
            after,
            actions,
            pattern,
            guard: self.guard()?,
            body: self.statements()?,
        })
    }

    fn at_as_player(&self) -> bool {
        self.at("as") && self.spelling(1) == "player"
    }

    pub fn actions(&mut self) -> Parsed<Vec<Name>> {
        self.separated(&[","], |parser| parser.word("an action"))
    }

    fn guard(&mut self) -> Parsed<Option<Expr>> {
        if self.eat("when") { self.expression().map(Some) } else { Ok(None) }
    }

    fn grain(&mut self) -> Parsed<Grain> {
        let start = self.span();
        let actions = self.actions()?;
        let words = self.separated(&["or"], |parser| parser.plain_string("a scenery word"))?;
        let span = self.span_since(start);
        if self.at_line_end() {
            return Ok(Grain { span, actions, words, body: self.statements()? });
        }
        let response = match self.spelling(0) {
            "do" => self.do_block()?,
            "say" | "par" => self.simple_statement()?,
            _ => return Err(self.expected("`or`, `say`, `do` or an indented body")),
        };
        self.end_line()?;
        Ok(Grain { span, actions, words, body: vec![response] })
    }

    fn do_block(&mut self) -> Parsed<Statement> {
        self.expect("do")?;
        let name = self.reference("a block")?;
        let span = name.span;
        let call = Expr { kind: ExprKind::Call(name, Vec::new()), span };
        Ok(Statement { kind: StatementKind::Call(call), span })
    }

    fn topic(&mut self) -> Parsed<Topic> {
        self.bump();
        self.topic_header()
    }

    fn topic_header(&mut self) -> Parsed<Topic> {
        let name = self.word("the topic's name")?;
        let is_option = matches!(self.spelling(0), "words" | "when" | "once" | "hidden" | "idle");
        let label = if is_option || self.at_line_end() { None } else { Some(self.sum()?) };
        let (mut words, mut guard) = (Vec::new(), None);
        let (mut once, mut hidden, mut idle) = (false, false, false);
        while !self.at_line_end() {
            match self.spelling(0) {
                "words" => words.extend(self.vocabulary()?),
                "when" if guard.is_none() => guard = self.guard()?,
                "once" => once = self.eat("once"),
                "hidden" => hidden = self.eat("hidden"),
                "idle" => idle = self.eat("idle"),
                _ => return Err(self.expected("`words`, `when`, `once`, `hidden` or `idle`")),
            }
        }
        let body = self.optional_body(Self::statement)?;
        Ok(Topic { name, label, words, guard, once, hidden, idle, body })
    }

    pub fn subject(&mut self) -> Parsed<Topic> {
        let subject = self.topic_header()?;
        let Topic { name, label, words, guard, once, hidden, idle, .. } = &subject;
        if label.is_none() || words.is_empty() || guard.is_some() || *once || *hidden || *idle {
            let hint = "`when`, `once`, `hidden` and `idle` belong to each topic";
            let _ =
                self.fail::<()>(name.span, "a subject has a label and `words`, and no more", hint);
        }
        Ok(subject)
    }

    fn ambience(&mut self) -> Parsed<Ambience> {
        let span = self.bump();
        let (mut period, mut strict, mut in_order, mut once) = (None, false, false, false);
        loop {
            if period.is_none() && (self.at("about") || self.at("every")) {
                strict = self.at("every");
                self.bump();
                period = Some(self.number_in("a number of turns", 1, i16::MAX.into())? as i16);
                self.turns()?;
            } else if !in_order && self.eat("in") {
                self.expect("order")?;
                in_order = true;
            } else if !once && self.eat("once") {
                once = true;
            } else {
                break;
            }
        }
        let guard = self.guard()?;
        let lines = self.body("ambience lines", Self::guarded_line)?;
        Ok(Ambience { span, period, strict, in_order, once, guard, lines })
    }

    pub fn hint(&mut self) -> Parsed<Hint> {
        if !matches!(self.peek(), Kind::Text(_)) {
            return Err(self.expected("a question in double quotes"));
        }
        let (question, guard) = (self.postfix()?, self.guard()?);
        Ok(Hint { question, guard, answers: self.body("its hints", Self::guarded_line)? })
    }

    fn guarded_line(&mut self) -> Parsed<(Statement, Option<Expr>)> {
        let line = match self.peek() {
            Kind::Text(_) => {
                let text = self.postfix()?;
                Statement { span: text.span, kind: StatementKind::Say(SayStyle::default(), text) }
            }
            Kind::Word("do") => self.do_block()?,
            _ => return Err(self.expected("a string, or `do` and a block")),
        };
        let guard = self.guard()?;
        self.end_line()?;
        Ok((line, guard))
    }
}
