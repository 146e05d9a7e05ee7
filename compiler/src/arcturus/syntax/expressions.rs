//! Expressions, loosest first: or, and, not, tests, sums, products, minus, dot and call.

use super::ast::{Arithmetic, Article, ArticleForm, Expr, ExprKind, Name, Piece};
use super::cursor::{Parsed, Parser, is_keyword};
use super::lexer::{Fragment, Kind, Token};
use crate::source::Span;

impl<'s> Parser<'s, '_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        let (start, depth) = (self.span(), self.depth);
        self.deepen()?;
        let parsed = self.joined("or", ExprKind::Or, |parser| {
            parser.joined("and", ExprKind::And, Self::negation)
        });
        self.depth = depth;
        Ok(self.or_invalid(start, parsed))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Expr>) -> ExprKind,
        mut operand: impl FnMut(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let (start, depth) = (self.span(), self.depth);
        let operands = self.separated(&[word], |parser| {
            parser.depth = depth;
            operand(parser)
        })?;
        Ok(match <[Expr; 1]>::try_from(operands) {
            Ok([only]) => only,
            Err(operands) => self.node(start, join(operands)),
        })
    }

    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_since(start) }
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if !self.eat("not") {
            return self.test();
        }
        self.deepen()?;
        let operand = self.negation()?;
        Ok(self.node(start, ExprKind::Not(operand.into())))
    }

    fn test(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let left = self.sum()?;
        let mut operator = self.spelling(0);
        if !matches!(operator, "is" | "in" | "within" | "holds" | "<" | ">" | "<=" | ">=") {
            return Ok(left);
        }
        self.bump();
        let negated = matches!(operator, "<=" | ">=") || (operator == "is" && self.eat("not"));
        // With no operand after it, `in` is the direction.
        if operator == "is" && (self.at("in") || self.at("within")) && self.starts_operand(1) {
            operator = self.spelling(0);
            self.bump();
        }
        let (left, right) = (Box::new(left), Box::new(self.sum()?));
        let test = self.node(
            start,
            match operator {
                "is" => ExprKind::Is(left, right),
                "in" => ExprKind::In(left, right),
                "within" => ExprKind::Within(left, right),
                "holds" => ExprKind::In(right, left),
                "<" | ">=" => ExprKind::Less(left, right),
                _ => ExprKind::Greater(left, right),
            },
        );
        Ok(if negated { self.node(start, ExprKind::Not(test.into())) } else { test })
    }

    fn starts_operand(&self, ahead: usize) -> bool {
        match self.ahead(ahead).kind {
            Kind::Word(word) => word == "nothing" || !is_keyword(word),
            Kind::Symbol(symbol) => symbol == "(",
            _ => false,
        }
    }

    /// Whether the word that opens this line is followed by a value, and so is not a call.
    pub fn value_follows(&self) -> bool {
        match self.ahead(1).kind {
            Kind::Text(_) | Kind::Number(_) | Kind::Symbol("-") => true,
            Kind::Word(word) => matches!(word, "true" | "false" | "nothing") || !is_keyword(word),
            _ => false,
        }
    }

    pub fn sum(&mut self) -> Parsed<Expr> {
        self.chain(&[("+", Arithmetic::Add), ("-", Arithmetic::Subtract)], |parser| {
            use Arithmetic::{Divide, Modulo, Multiply};
            parser.chain(&[("*", Multiply), ("/", Divide), ("mod", Modulo)], Self::unary)
        })
    }

    fn chain(
        &mut self,
        operators: &[(&str, Arithmetic)],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let start = self.span();
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.at(symbol)) {
            self.bump();
            self.deepen()?;
            let right = operand(self)?;
            left = self.node(start, ExprKind::Arithmetic(operator, left.into(), right.into()));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if !self.eat("-") {
            return self.postfix();
        }
        // The one negative number whose magnitude is not a number itself.
        if matches!(self.peek(), Kind::Number("32768")) {
            self.bump();
            return Ok(self.node(start, ExprKind::Number(i16::MIN.into())));
        }
        self.deepen()?;
        let operand = self.unary()?;
        Ok(self.node(start, ExprKind::Negate(operand.into())))
    }

    pub fn postfix(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut value = self.primary()?;
        while self.eat(".") {
            self.deepen()?;
            let kind = if self.eat("(") {
                let direction = self.expression()?;
                self.expect(")")?;
                ExprKind::Exit(value.into(), direction.into())
            } else if let (&ExprKind::Number(whole), Kind::Number(_)) = (&value.kind, self.peek()) {
                self.tenths(start, whole)?
            } else {
                ExprKind::Dot(value.into(), self.word("a property")?)
            };
            value = self.node(start, kind);
        }
        Ok(value)
    }

    /// What follows the point of a decimal number.
    fn tenths(&mut self, start: Span, whole: i32) -> Parsed<ExprKind> {
        if matches!(self.peek(), Kind::Number(digits) if digits.len() > 1) {
            let hint = "only a weight has a fraction; count anything finer in a smaller unit";
            return self.fail(self.span(), "a number has at most one decimal place", hint);
        }
        match i16::try_from(whole * 10 + self.number_in("a digit", 0, 9)?) {
            Ok(tenths) => Ok(ExprKind::Tenths(tenths)),
            Err(_) => self.fail(start, "a weight is at most 3276.7", "count in a larger unit"),
        }
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.peek() {
            Kind::Number(digits) if digits.starts_with("0x") => {
                let bits = self.number_in("a hexadecimal number", 0, u16::MAX.into())?;
                ExprKind::Number((bits as i16).into())
            }
            Kind::Number(digits) => {
                let high =
                    if digits.parse::<u16>().is_ok() { u16::MAX.into() } else { i16::MAX.into() };
                ExprKind::Number(self.number_in("a number", i16::MIN.into(), high)?)
            }
            Kind::Text(fragments) => {
                self.bump();
                ExprKind::Text(self.pieces(fragments)?)
            }
            Kind::Symbol("(") => {
                self.bump();
                let inner = self.expression()?;
                self.expect(")")?;
                return Ok(inner);
            }
            Kind::Word(word @ ("true" | "false" | "nothing")) => {
                self.bump();
                if *word == "nothing" { ExprKind::Nothing } else { ExprKind::Bool(*word == "true") }
            }
            _ if self.at_edit() => self.edit()?,
            Kind::Word("in") => ExprKind::Name(self.word("a value")?),
            _ => {
                let name = self.reference("a value")?;
                self.saw_self |= name.text == "self";
                self.name_or_call(name)?
            }
        };
        Ok(self.node(start, kind))
    }

    fn name_or_call(&mut self, name: Name) -> Parsed<ExprKind> {
        if !self.eat("(") {
            return Ok(ExprKind::Name(name));
        }
        let arguments =
            if self.at(")") { Vec::new() } else { self.separated(&[","], Self::expression)? };
        self.expect(")")?;
        Ok(ExprKind::Call(name, arguments))
    }

    fn pieces(&mut self, fragments: &'s [Fragment<'s>]) -> Parsed<Vec<Piece>> {
        // Collected first, so that every faulty `${...}` of the string is reported.
        let pieces: Vec<_> = fragments
            .iter()
            .map(|fragment| match fragment {
                Fragment::Literal(text) => Ok(Piece::Literal(text.clone())),
                Fragment::Code(tokens) => self.interpolation(tokens),
            })
            .collect();
        pieces.into_iter().collect()
    }

    fn interpolation(&mut self, tokens: &'s [Token<'s>]) -> Parsed<Piece> {
        let mut inner = Parser::new(self.text, tokens, self.library, self.diagnostics);
        inner.depth = self.depth;
        let article = inner.article()?;
        let value = inner.expression()?;
        if !inner.at_line_end() {
            return Err(inner.expected("`}`"));
        }
        self.saw_self |= inner.saw_self;
        Ok(match article {
            Some(article) => Piece::Article(article, value),
            None => Piece::Value(value),
        })
    }

    fn article(&mut self) -> Parsed<Option<Article>> {
        let word = self.spelling(0);
        let form = match word {
            "the" | "The" => ArticleForm::Definite,
            "a" | "A" | "an" | "An" => ArticleForm::Indefinite,
            "is" | "Is" => ArticleForm::Copula,
            _ => return Ok(None),
        };
        let is_variable = self.spelling(1) == "within" && self.starts_operand(2);
        if is_variable || !(self.starts_operand(1) || self.spelling(1) == ":") {
            return Ok(None);
        }
        self.bump();
        let mut case = 0;
        if form == ArticleForm::Copula && self.at(":") {
            return self.fail(self.span(), "`is` takes no case", "write `${is x}`");
        }
        if self.eat(":") {
            let tag = self.word("a case")?;
            case = match tag.text.as_str() {
                "nom" => 0,
                "acc" | "akk" => 1,
                "dat" => 2,
                "gen" => 3,
                other => {
                    let message = format!("`{other}` is not a grammatical case");
                    return self.fail(tag.span, message, "the cases are nom, acc, dat and gen");
                }
            };
        }
        Ok(Some(Article { form, capital: word.starts_with(char::is_uppercase), case }))
    }
}
