//! Expressions, with C's operators on 32 bits that wrap.

use super::lexer::{Kind, keyword};
use super::table::{SymbolId, Table};
use super::{Outcome, Translator};

/// The most terms in an expression, and the deepest that definitions may lead. It bounds recursion.
const DEEPEST: u32 = 200;

/// `None` is a division by zero.
type Operator = fn(i32, i32) -> Option<i32>;

/// What is known when an expression is read is already a number in it, so a later `@redefn` does
/// not reach back.
#[derive(Debug, Clone)]
pub(super) enum Expression {
    Number(i32),
    Symbol(SymbolId),
    Operation(Operator, Box<[Expression; 2]>),
    Choice(Box<[Expression; 3]>),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Unknown {
    Undefined(SymbolId),
    Circular(SymbolId),
    DivisionByZero,
}

impl Expression {
    pub fn evaluate(&self, table: &Table) -> Result<i32, Unknown> {
        self.evaluate_at(table, 0)
    }

    fn evaluate_at(&self, table: &Table, depth: u32) -> Result<i32, Unknown> {
        let inner = |part: &Self| part.evaluate_at(table, depth + 1);
        match self {
            Self::Number(value) => Ok(*value),
            Self::Symbol(id) if depth > 2 * DEEPEST => Err(Unknown::Circular(*id)),
            Self::Symbol(id) => inner(table.definition(*id).ok_or(Unknown::Undefined(*id))?),
            Self::Operation(operator, parts) => {
                operator(inner(&parts[0])?, inner(&parts[1])?).ok_or(Unknown::DivisionByZero)
            }
            Self::Choice(parts) => {
                let (test, yes, no) = (inner(&parts[0])?, inner(&parts[1])?, inner(&parts[2])?);
                Ok(if test != 0 { yes } else { no })
            }
        }
    }

    fn operation(operator: Operator, left: Self, right: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&left, &right)
            && let Some(value) = operator(*left, *right)
        {
            return Self::Number(value);
        }
        Self::Operation(operator, Box::new([left, right]))
    }
}

/// A prefix ignores its second operand.
fn prefix(mark: &str) -> Option<Operator> {
    Some(match mark {
        "<" => |a, _| Some(a & 0xff),
        ">" => |a, _| Some(a >> 8 & 0xff),
        "+" => |a, _| Some(a),
        "-" => |a, _| Some(a.wrapping_neg()),
        "~" => |a, _| Some(!a),
        "!" => |a, _| Some((a == 0).into()),
        _ => return None,
    })
}

/// The operator, and how tightly it binds.
fn infix(mark: &str) -> Option<(u8, Operator)> {
    Some(match mark {
        "*" => (10, |a, b| Some(a.wrapping_mul(b))),
        "/" => (10, |a, b| (b != 0).then(|| a.wrapping_div(b))),
        "%" => (10, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
        "+" => (9, |a, b| Some(a.wrapping_add(b))),
        "-" => (9, |a, b| Some(a.wrapping_sub(b))),
        "<<" | "<<<" => (8, |a, b| Some(a.wrapping_shl(b as u32))),
        ">>" => (8, |a, b| Some(a.wrapping_shr(b as u32))),
        ">>>" => (8, |a, b| Some((a as u32).wrapping_shr(b as u32) as i32)),
        "<" => (7, |a, b| Some((a < b).into())),
        "<=" => (7, |a, b| Some((a <= b).into())),
        ">" => (7, |a, b| Some((a > b).into())),
        ">=" => (7, |a, b| Some((a >= b).into())),
        "==" => (6, |a, b| Some((a == b).into())),
        "!=" => (6, |a, b| Some((a != b).into())),
        "&" => (5, |a, b| Some(a & b)),
        "^" => (4, |a, b| Some(a ^ b)),
        "|" => (3, |a, b| Some(a | b)),
        "&&" => (2, |a, b| Some((a != 0 && b != 0).into())),
        "||" => (1, |a, b| Some((a != 0 || b != 0).into())),
        _ => return None,
    })
}

impl Translator<'_> {
    pub(super) fn expression(&mut self) -> Outcome<Expression> {
        self.choice(&mut 0)
    }

    /// The value of an expression that decides what is assembled, and so cannot wait.
    pub(super) fn known(&mut self, user: &str) -> Outcome<i32> {
        let expression = self.expression()?;
        self.value_now(&expression, user)
    }

    pub(super) fn known_word(&mut self, user: &str) -> Outcome<u16> {
        let value = self.known(user)?;
        u16::try_from(value).map_err(|_| format!("{user} takes 0 to 65535, not {value}"))
    }

    pub(super) fn value_now(&self, expression: &Expression, user: &str) -> Outcome<i32> {
        expression.evaluate(&self.table).map_err(|unknown| {
            format!("{user} needs its value at once, but {}", self.table.explain(unknown))
        })
    }

    fn choice(&mut self, terms: &mut u32) -> Outcome<Expression> {
        let test = self.binary(0, terms)?;
        if !self.tokens.skip("?") {
            return Ok(test);
        }
        let yes = self.choice(terms)?;
        self.tokens.expect(":")?;
        Ok(Expression::Choice(Box::new([test, yes, self.choice(terms)?])))
    }

    fn binary(&mut self, weaker: u8, terms: &mut u32) -> Outcome<Expression> {
        let mut left = self.term(terms)?;
        while let Kind::Mark(mark) = self.tokens.peek()
            && let Some((strength, operator)) = infix(mark).filter(|found| found.0 > weaker)
        {
            self.tokens.take();
            left = Expression::operation(operator, left, self.binary(strength, terms)?);
        }
        Ok(left)
    }

    fn term(&mut self, terms: &mut u32) -> Outcome<Expression> {
        *terms += 1;
        if *terms > DEEPEST {
            return Err(format!("an expression may have {DEEPEST} terms"));
        }
        let token = self.tokens.next();
        let unexpected = || format!("expected a value, found {token}");
        match token {
            Kind::Number(value) => Ok(Expression::Number(value)),
            Kind::Name(name) if self.macros.has(name) => {
                self.expand(name)?;
                self.term(terms)
            }
            Kind::Name(name) => {
                let symbol = Expression::Symbol(self.table.id(name)?);
                let value = symbol.evaluate(&self.table);
                value
                    .map(Expression::Number)
                    .or_else(|_| self.refuse_register(name).map(|()| symbol))
            }
            Kind::Directive(name) => match &*keyword(name) {
                "@here" => Ok(Expression::Number(self.output.address)),
                "@isdef" => {
                    let id = self.table.id(self.tokens.name()?)?;
                    Ok(Expression::Number(self.table.definition(id).is_some().into()))
                }
                _ => Err(unexpected()),
            },
            Kind::Mark("(") => {
                let inner = self.choice(terms)?;
                self.tokens.expect(")").map(|()| inner)
            }
            Kind::Mark(mark) => {
                let operator = prefix(mark).ok_or_else(unexpected)?;
                Ok(Expression::operation(operator, self.term(terms)?, Expression::Number(0)))
            }
            Kind::Text(_) | Kind::EndOfLine => Err(unexpected()),
        }
    }
}
