//! `vary`, whose lone strings become statements that say them.

use super::ast::{Expr, ExprKind, Policy, SayStyle, Statement, StatementKind};
use super::cursor::{Parsed, Parser};
use super::lexer::Kind;

const POLICIES: [(&str, Policy); 4] = [
    ("sequence", Policy::Sequence),
    ("loop", Policy::Loop),
    ("mutate", Policy::Mutate),
    ("dice", Policy::Dice),
];

enum Line {
    Text(Expr),
    Statement(Statement),
}

impl Line {
    /// Among strings it is a variant, and among statements a call like any other.
    fn is_silence(&self) -> bool {
        matches!(self, Self::Statement(Statement { kind: StatementKind::Call(call), .. })
            if matches!(&call.kind, ExprKind::Name(name) if name.text == "silence"))
    }
}

impl Parser<'_, '_> {
    pub fn vary(&mut self) -> Parsed<StatementKind> {
        let (span, reported) = (self.bump(), self.diagnostics.len());
        let Some(&(_, policy)) = POLICIES.iter().find(|(word, _)| self.eat(word)) else {
            return Err(self.expected("`sequence`, `loop`, `mutate` or `dice`"));
        };
        let style = SayStyle { inline: self.eat("show"), ..SayStyle::default() };
        let mut variants = self.group(style)?;
        while self.eat("or") {
            variants.extend(self.group(style)?);
        }
        if variants.len() < 2 && self.diagnostics.len() == reported {
            let hint = "each lone string is one; divide groups of statements with a line `or`";
            let _ = self.fail::<()>(span, "`vary` needs at least two variants", hint);
        }
        Ok(StatementKind::Vary(policy, variants))
    }

    fn group(&mut self, style: SayStyle) -> Parsed<Vec<Vec<Statement>>> {
        let lines = self.body("strings or statements", |parser| {
            if !matches!(parser.peek(), Kind::Text(_)) {
                return parser.statement().map(Line::Statement);
            }
            let text = parser.postfix()?;
            parser.end_line()?;
            Ok(Line::Text(text))
        })?;
        let is_lone = |line: &Line| matches!(line, Line::Text(_)) || line.is_silence();
        let all_lone = lines.iter().all(is_lone);
        let mut variants = Vec::new();
        for line in lines {
            variants.push(match line {
                silence if all_lone && silence.is_silence() => Vec::new(),
                Line::Statement(statement) => vec![statement],
                Line::Text(text) => {
                    if !all_lone {
                        let message =
                            "a group of `vary` holds lone strings or statements, not both";
                        let hint = "put `say` before this, or a line `or` between the two";
                        let _ = self.fail::<()>(text.span, message, hint);
                    }
                    vec![Statement { span: text.span, kind: StatementKind::Say(style, text) }]
                }
            });
        }
        Ok(if all_lone { variants } else { vec![variants.into_iter().flatten().collect()] })
    }
}
