//! Statements: the choice among them, and the ones that become a single library call.

use super::body::{Body, Ending};
use super::facts::Award;
use super::types::{Type, Typed, count};
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::{Expr, ExprKind, Fate, Name, SayStyle};
use crate::arcturus::syntax::ast::{Statement, StatementKind};
use crate::arcturus::world::Symbol;
use crate::ir::{Terminator, Value};
use crate::source::Span;

const PRINTS_INLINE: [&str; 4] = ["show", "show_char", "print_name", "dir_name"];

impl<'w> Body<'_, 'w> {
    pub fn statements(&mut self, statements: &'w [Statement]) {
        self.lowerer.depth += 1;
        self.warn_of_dead_lines(statements);
        for (index, statement) in statements.iter().enumerate() {
            if self.can_skip(statement.span) {
                break;
            }
            self.code.span = Some(statement.span);
            self.rest_of_arm = &statements[index..];
            self.statement(statement);
        }
        self.lowerer.depth -= 1;
    }

    fn warn_of_dead_lines(&mut self, statements: &[Statement]) {
        use StatementKind::{Break, Continue, Finish, Return, Stop};
        for pair in statements.windows(2) {
            let hint = match (&pair[0].kind, &pair[1].kind) {
                (_, Stop) => continue,
                _ if self.world.block_behind(&pair[0]).is_some() => continue,
                (Continue, _) => {
                    "`continue` leaves the handler; for what follows the action, write `on after`"
                }
                (Stop | Break | Return(_) | Finish(..), _) => "the line above always leaves",
                _ => continue,
            };
            self.warn(pair[1].span, "this line can never run", hint);
        }
    }

    fn statement(&mut self, statement: &'w Statement) {
        let span = statement.span;
        if let Some(block) = self.world.block_behind(statement) {
            self.call_block(block, &[]);
            return self.note_line(true);
        }
        match &statement.kind {
            StatementKind::Let(name, value) => self.introduce(name, value),
            StatementKind::Change(place, value) => self.change(place, value),
            StatementKind::Step(name, step) => self.step(name, *step),
            StatementKind::Now(object, name, value) => self.now(object, name, *value),
            StatementKind::Move(object, place) => self.move_object(object, place),
            StatementKind::Add(item, list) => self.add(item, list),
            StatementKind::Say(style, text) => self.say(*style, text),
            StatementKind::You(text) => self.speech("line_you", text),
            StatementKind::Reply(text) => self.speech("line_reply", text),
            StatementKind::Reveal(person, topic, shown) => {
                self.reveal(person.as_ref(), topic, *shown)
            }
            StatementKind::Stop | StatementKind::Return(None) => self.stop(),
            StatementKind::Return(Some(value)) => self.return_value(value),
            StatementKind::Continue if self.ending == Ending::Handler => self.pass_on(span),
            StatementKind::Continue => {
                let hint = "it passes an action on; to leave a block, write `stop` or `return`";
                self.fail(span, "`continue` belongs in an `on` handler", hint);
            }
            StatementKind::Break => self.leave_loop(),
            StatementKind::Finish(message, fate) => {
                self.finish_story(message.as_ref(), *fate, span)
            }
            StatementKind::Alter(body) => self.alter(body, span),
            StatementKind::Success(text) => self.success(text),
            StatementKind::ForRange(name, first, last, body) => self.count(name, first, last, body),
            StatementKind::If(arms, rest) => self.conditional(arms, rest),
            StatementKind::While(condition, body) => self.repeat(condition, body),
            StatementKind::ForIn(name, source, body) => self.for_in(name, source, body),
            StatementKind::ForOf(name, kind, body) => self.for_of(name, kind, body),
            StatementKind::Switch(subject, cases, rest) => self.switch(subject, cases, rest),
            StatementKind::Award(points, pool) => self.award(*points, pool.as_ref(), span),
            StatementKind::Timer(timer) => self.arm_timer(timer),
            StatementKind::StopTimer(timer) => self.stop_timer(timer),
            StatementKind::StopAllTimers => _ = self.call_library("stop_timers", &[]),
            StatementKind::Vary(policy, variants) => self.vary(*policy, variants, span),
            StatementKind::Call(edit @ Expr { kind: ExprKind::Edit(..), .. }) => {
                _ = self.value(edit)
            }
            StatementKind::Zcolor(target, colour) => {
                self.call_library(
                    &format!("zcolor_{}", target.text),
                    &[Typed::number((*colour).into())],
                );
            }
            StatementKind::Invalid(body) => self.statements(body),
            StatementKind::Call(call) => self.call_statement(call),
        }
    }

    fn pass_on(&mut self, span: Span) {
        if !self.loop_exits.is_empty() {
            let message = "`continue` leaves the whole handler, and passes the action on";
            self.warn(span, message, "to skip the rest of one round, put that under an `if`");
        }
        self.pass_report();
        self.give(Value::int(0));
    }

    fn call_statement(&mut self, call: &'w Expr) {
        if let Some(name) = call.name() {
            let meaning = self.world.meaning(name);
            if let Some(Meaning::Action(_)) = meaning {
                let message = format!("`{}` is an action, so this line does nothing", name.text);
                self.fail(name.span, message, format!("write `perform(\"{}\")`", name.text));
                return;
            }
            if meaning.is_some_and(|meaning| !meaning.can_be_called()) {
                let message = format!("`{}` is not a block, so this line does nothing", name.text);
                self.fail(name.span, message, "use `say`, `change` or `now`");
                return;
            }
        }
        let result = self.value(call);
        let callee = match &call.kind {
            ExprKind::Call(name, _) => name.text.as_str(),
            _ => "",
        };
        if callee == "dir_name" && result.ty == Type::Direction {
            self.print_value(result, call.span);
        }
        self.note_line(!PRINTS_INLINE.contains(&callee));
    }

    fn return_value(&mut self, value: &'w Expr) {
        let is_test = matches!(
            value.kind,
            ExprKind::Not(_)
                | ExprKind::And(_)
                | ExprKind::Or(_)
                | ExprKind::Is(..)
                | ExprKind::In(..)
                | ExprKind::Within(..)
                | ExprKind::Less(..)
                | ExprKind::Greater(..)
        );
        if is_test && self.ending == Ending::Value {
            self.result = self.result.join(Type::Bool);
            return self.give_truth(value);
        }
        // What a computed text returns is printed at once, so it need not be built.
        if matches!(
            (&value.kind, self.ending),
            (ExprKind::Text(_), Ending::Text(_) | Ending::Phrase)
        ) {
            self.print(value, false);
            self.note_line(false);
            return self.stop();
        }
        let result = self.value(value);
        self.result = self.result.join(result.stored_type());
        match self.ending {
            Ending::Value => return self.give(result.value),
            Ending::Handler if result.ty != Type::Void => {
                let hint = "write `continue` to pass the action on, or `stop` to end it";
                self.warn(value.span, "a handler's result is ignored", hint);
            }
            Ending::Text(_) | Ending::Phrase if result.stored_type() > Type::Nothing => {
                self.return_text(result, value.span);
            }
            _ => {}
        }
        self.stop();
    }

    fn return_text(&mut self, text: Typed, span: Span) {
        if text.ty == Type::Text {
            self.print_value(text, span);
            self.note_line(false);
        } else {
            let message = format!("this property holds text, but this is {}", text.ty.describe());
            self.fail(span, message, "to print it, write \"${...}\"");
        }
    }

    fn finish_story(&mut self, message: Option<&'w Expr>, fate: Fate, span: Span) {
        if self.block.is_some() && self.block.map(Symbol::Block) == self.world.library("game_over")
        {
            let hint = "`game_over` replaces the library's closing questions; rename this block";
            self.fail(span, "`finish` calls `game_over`, so it cannot stand in it", hint);
        }
        if self.lowerer.captures.any {
            self.call_library("end_capture", &[]);
        }
        if let Some(message) = message {
            self.say(SayStyle { break_before: true, ..SayStyle::default() }, message);
        }
        if fate == Fate::Death {
            self.lowerer.facts.kills = true;
            self.call_library("mark_death", &[]);
        }
        self.call_library("game_over", &[]);
        self.end(Terminator::Quit);
    }

    fn speech(&mut self, opener: &str, text: &'w Expr) {
        let speaker = self.this();
        self.call_library(opener, &[speaker]);
        self.print(text, false);
        self.call_library("line_end", &[]);
        self.note_line(true);
    }

    fn award(&mut self, points: u8, pool: Option<&Name>, span: Span) {
        let key = pool.map_or(Award::Site(span), |pool| Award::Pool(pool.text.clone()));
        let awards = &mut self.lowerer.facts.awards;
        let next = awards.len();
        let (index, most) = awards.entry(key).or_insert((next, points));
        *most = points.max(*most);
        let index = Typed::firm(count(*index), Type::Number);
        self.call_library("pay_award", &[index, Typed::number(points.into())]);
    }
}
