//! Expressions that choose between two blocks.

use super::Storage;
use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::alternatives::{self, Term};
use crate::arcturus::syntax::ast::{DataSort, Expr, ExprKind, Name};
use crate::arcturus::world::{KindId, PropertyId, Symbol};
use crate::ir::{BlockId, Const, Test, Value, Var};
use crate::source::Span;

/// What a bare name means on the right of `is`.
enum Quality {
    Attribute(PropertyId),
    Kind(KindId),
    Predicate(crate::arcturus::world::BlockId),
}

impl<'w> Body<'_, 'w> {
    pub fn condition(&mut self, expr: &'w Expr, then: BlockId, otherwise: BlockId) {
        self.lowerer.depth += 1;
        match &expr.kind {
            ExprKind::Not(operand) => self.condition(operand, otherwise, then),
            ExprKind::And(tests) => {
                let terms: Vec<_> = tests.iter().map(|test| Term { test, more: vec![] }).collect();
                self.all_of(&terms, then, otherwise);
            }
            ExprKind::Or(operands) => self.any_of(operands, then, otherwise),
            ExprKind::Less(left, right) | ExprKind::Greater(left, right) => {
                let operands = self.pair(left, right);
                operands.iter().for_each(|operand| self.check_number(operand, expr.span));
                let test = if matches!(expr.kind, ExprKind::Less(..)) {
                    Test::Less
                } else {
                    Test::Greater
                };
                self.branch(test, &operands.map(|operand| operand.value), then, otherwise);
            }
            ExprKind::In(inner, outer) => self.test_in(inner, outer, then, otherwise),
            ExprKind::Within(inner, outer) => self.test_within(inner, outer, then, otherwise),
            ExprKind::Is(left, right) => self.test_is(left, right, then, otherwise),
            _ => {
                let value = self.value(expr);
                self.check_condition(&value, expr.span);
                self.branch(Test::Equal, &[value.value, Value::int(0)], otherwise, then);
            }
        }
        self.lowerer.depth -= 1;
    }

    fn all_of(&mut self, terms: &[Term<'w>], then: BlockId, otherwise: BlockId) {
        for Term { test, more } in terms {
            if self.can_skip(test.span) {
                break;
            }
            let next = self.code.block();
            match alternatives::comparison(test).filter(|_| !more.is_empty()) {
                Some((left, right, negated)) => {
                    let (yes, no) = if negated { (otherwise, next) } else { (next, otherwise) };
                    self.test_equal(left, &[&[right], &more[..]].concat(), yes, no);
                }
                None => self.condition(test, next, otherwise),
            }
            self.enter(next);
        }
        self.jump(then);
    }

    fn any_of(&mut self, operands: &'w [Expr], then: BlockId, otherwise: BlockId) {
        let sources = self.world.sources;
        let joins = |left, right, next| self.is_alternative(left, right, next);
        for terms in alternatives::regroup(sources, operands, joins) {
            let next = self.code.block();
            self.all_of(&terms, then, next);
            self.enter(next);
        }
        self.jump(otherwise);
    }

    /// Whether `next` is one more value in `left is right or next`, and not a condition.
    fn is_alternative(&mut self, left: &'w Expr, right: &Expr, next: &'w Expr) -> bool {
        let world = self.world;
        let is_action =
            |expr: &Expr| expr.name().is_some_and(|n| world.grammar.action(&n.text).is_some());
        let on_action = self.is_action(left);
        if !(on_action && is_action(right))
            && right.name().is_some_and(|n| self.quality(n).is_some())
        {
            return false;
        }
        let name = match &next.kind {
            _ if on_action && is_action(next) => return true,
            ExprKind::Name(name) => name,
            ExprKind::Negate(inner) => return matches!(inner.kind, ExprKind::Number(_)),
            ExprKind::Call(name, _) => {
                return matches!(world.library_name(name), "word" | "action_id" | "dict_entry");
            }
            other => {
                return matches!(
                    other,
                    ExprKind::Number(_)
                        | ExprKind::Tenths(_)
                        | ExprKind::Nothing
                        | ExprKind::Text(_)
                );
            }
        };
        if world.is_local(name) {
            let local = self.read_local(name);
            let message = format!("`{}` is tested by itself, and is not compared", name.text);
            if local.ty > Type::Number {
                let left = world.sources.text(left.span);
                self.warn(name.span, message, format!("write `or {left} is {}`", name.text));
            }
            return false;
        }
        match world.lookup(name) {
            _ if ["self", "player", "here", "noun", "second"].contains(&name.text.as_str()) => true,
            Some(Symbol::Data(data)) if world.data[data].sort == DataSort::Constant => {
                self.lowerer.data_value(data).ty != Type::Bool
            }
            Some(Symbol::Object(_)) => true,
            _ => matches!(world.meaning(name), Some(Meaning::Direction(_) | Meaning::Action(_))),
        }
    }

    pub fn require_true(&mut self, expr: &'w Expr, exit: BlockId) {
        let next = self.code.block();
        self.condition(expr, next, exit);
        self.enter(next);
    }

    fn check_condition(&mut self, value: &Typed, span: Span) {
        if !value.firm || value.ty == Type::Bool || !self.world.is_authored(span) {
            return;
        }
        let hint = match value.ty {
            Type::Zero | Type::Number => "compare it: `x > 0`, or `x is not 0`",
            Type::Text => "each side of `and` and `or` must be a whole test, such as `x is \"a\"`",
            _ => "each test stands alone: `x is not nothing`, or `x is a or x is b`",
        };
        let message =
            format!("a condition must be true or false, but this is {}", value.ty.describe());
        self.fail(span, message, hint);
    }

    /// A test as the value 1 or 0.
    pub fn truth(&mut self, test: impl FnOnce(&mut Self, BlockId, BlockId)) -> Typed {
        let [then, otherwise, done] = [(); 3].map(|()| self.code.block());
        test(self, then, otherwise);
        let result = self.code.local();
        for (block, value) in [(then, 1), (otherwise, 0)] {
            self.enter(block);
            self.code.assign(result, Value::int(value));
            self.jump(done);
        }
        self.enter(done);
        match (self.is_reached(then), self.is_reached(otherwise)) {
            (true, true) => Typed::firm(result, Type::Bool),
            (truth, _) => Typed::truth(truth),
        }
    }

    pub fn give_truth(&mut self, test: &'w Expr) {
        let fails = self.code.block();
        self.require_true(test, fails);
        self.give(Value::int(1));
        self.enter(fails);
        self.give(Value::int(0));
    }

    fn test_in(&mut self, inner: &'w Expr, outer: &'w Expr, then: BlockId, otherwise: BlockId) {
        let mut item = self.value(inner);
        if self.may_call(outer) {
            item.value = self.snapshot(item.value);
        }
        let holder = self.place_or_list(outer);
        if holder.ty.is_sequence() {
            let item = self.sought(&holder, item, inner);
            let block = if self.seeks_text(&holder, &item, inner.span) {
                "text_position"
            } else {
                "list_find"
            };
            let found = self.call_library(block, &[holder, item]);
            return self.branch(Test::Equal, &[found.value, Value::int(0)], otherwise, then);
        }
        let item = self.check_object(item, inner.span);
        if self.is_room(&item) && holder.value != Value::int(0) {
            let hint = "write `thing in place`, or `place holds thing`";
            self.warn(inner.span, "this is a room, so it is never in anything", hint);
        }
        self.require_object(&item, inner.span, otherwise);
        self.branch(Test::In, &[item.value, holder.value], then, otherwise);
    }

    fn test_within(&mut self, inner: &'w Expr, outer: &'w Expr, then: BlockId, otherwise: BlockId) {
        let mut item = self.object(inner);
        if self.may_call(outer) {
            item.value = self.snapshot(item.value);
        }
        let holder = self.place_or_list(outer);
        let holder = self.check_object(holder, outer.span);
        if self.is_room(&item) {
            let hint = "write `thing within place`";
            self.warn(inner.span, "this is a room, so it is never within anything", hint);
        }
        let found = self.call_library("is_within", &[item, holder]);
        self.branch(Test::Equal, &[found.value, Value::int(0)], otherwise, then);
    }

    /// Whether `left` equals any of `values`.
    fn test_equal(
        &mut self,
        left: &'w Expr,
        values: &[&'w Expr],
        then: BlockId,
        otherwise: BlockId,
    ) {
        let mut subject = self.value(left);
        if matches!(subject.value, Value::Var(Var::Global(_))) && self.may_call(values[0]) {
            subject.value = self.snapshot(subject.value);
        }
        let mut others = Vec::new();
        for &expr in values {
            let action = (subject.ty == Type::Action).then(|| self.expected_action(expr));
            let value = action.flatten().unwrap_or_else(|| self.value(expr));
            subject = self.comparable(left, subject, &value);
            let value = self.comparable(expr, value, &subject);
            self.check_comparison([&subject, &value], left.span.to(expr.span));
            others.push(value);
        }
        self.test_among(subject, &others, left.span, then, otherwise);
    }

    pub fn test_among(
        &mut self,
        subject: Typed,
        values: &[Typed],
        span: Span,
        then: BlockId,
        otherwise: BlockId,
    ) {
        let mut operands = vec![subject.value];
        for &value in values {
            if self.compares_content([&subject, &value], span) {
                let same = self.call_library("same_text", &[subject, value]);
                self.require(Test::Equal, &[same.value, Value::int(0)], true, then);
            } else {
                operands.push(value.value);
            }
        }
        match operands.len() {
            1 => self.jump(otherwise),
            _ => self.branch(Test::Equal, &operands, then, otherwise),
        }
    }

    fn test_is(&mut self, left: &'w Expr, right: &'w Expr, then: BlockId, otherwise: BlockId) {
        let name = right.name().filter(|name| {
            !(self.world.grammar.action(&name.text).is_some() && self.is_action(left))
        });
        let Some((name, quality)) = name.and_then(|name| Some((name, self.quality(name)?))) else {
            return self.test_equal(left, &[right], then, otherwise);
        };
        match quality {
            Quality::Attribute(attribute) => {
                let object = self.object(left);
                self.test_attribute(&object, attribute, name.span, then, otherwise);
            }
            Quality::Kind(kind) => {
                let object = self.object(left);
                self.require_object(&object, name.span, otherwise);
                self.test_kind(object.value, kind, then, otherwise);
            }
            Quality::Predicate(block) => {
                let result = self.call_named(name, block, std::slice::from_ref(left));
                self.branch(Test::Equal, &[result.value, Value::int(0)], otherwise, then);
            }
        }
    }

    /// A text that is compared with a typed word stands for the word that it spells.
    pub fn comparable(&mut self, expr: &'w Expr, value: Typed, other: &Typed) -> Typed {
        if value.ty != Type::Text {
            return value;
        }
        if other.ty == Type::Input {
            return self.as_input(expr);
        }
        self.check_trigger(expr, other);
        let literal = if value.constant().is_some() { self.world.literal(expr) } else { expr };
        match literal.plain_text() {
            _ if other.ty != Type::Word => value,
            Some(text) => Typed::firm(self.lowerer.word(text), Type::Word),
            None => {
                self.lowerer.facts.spellings.get_or_insert_default();
                self.lowerer.facts.built.compares = true;
                Typed { ty: Type::Word, ..self.call_library("spelt_word", &[value]) }
            }
        }
    }

    /// Values of two types are never equal, except by the accident of their numbers.
    pub fn check_comparison(&mut self, [left, right]: [&Typed; 2], span: Span) {
        if !self.world.is_authored(span) {
            return;
        }
        let here = self.library_value("here").value;
        for (one, other) in [(left, right), (right, left)] {
            if self.is_thing(one) && other.value == here {
                let hint = "to ask where it is, write `x in here` or `x is visible`";
                self.warn(span, "`here` is a room, so it is never this thing", hint);
            }
        }
        let is_settled = |value: &Typed| value.firm && value.value != Value::int(0);
        let has = |ty| left.ty == ty || right.ty == ty;
        // An action's name beside an object is a slip, such as `x is close`.
        let is_slip = has(Type::Action) && has(Type::Object) && is_settled(right);
        if (is_slip || (is_settled(left) && is_settled(right)))
            && left.ty.join(right.ty) == Type::Mixed
        {
            let (first, second) = (left.ty.describe(), right.ty.describe());
            let hint = match () {
                () if has(Type::Direction) => {
                    "the direction typed is `way`, and the room that lies there is `here.(way)`"
                }
                () if has(Type::Action) => "the action in progress is `action`",
                () if has(Type::Bool) => "a flag or a boolean property is a test by itself",
                () if has(Type::Text) => "names and numbers are written without quotes",
                () => "the two sides of `is` have one type",
            };
            if has(Type::Number) && has(Type::Object) {
                // Legal, since objects are numbered from 1.
                return self.warn(span, format!("this compares {first} with {second}"), hint);
            }
            self.fail(span, format!("{first} cannot be compared with {second}"), hint);
        }
    }

    fn quality(&self, name: &Name) -> Option<Quality> {
        match self.world.meaning(name)? {
            Meaning::Property(attribute) => Some(Quality::Attribute(attribute)),
            Meaning::Symbol(Symbol::Kind(kind)) => Some(Quality::Kind(kind)),
            Meaning::Symbol(Symbol::Block(block)) if self.world.blocks[block].params.len() == 1 => {
                Some(Quality::Predicate(block))
            }
            _ => None,
        }
    }

    pub fn test_attribute(
        &mut self,
        object: &Typed,
        id: PropertyId,
        span: Span,
        then: BlockId,
        otherwise: BlockId,
    ) {
        self.lowerer.properties_read.insert(id);
        self.require_object(object, span, otherwise);
        if let Storage::Attribute(attribute) = self.lowerer.storage[id] {
            self.branch(
                Test::HasAttr,
                &[object.value, Const::Attribute(attribute).into()],
                then,
                otherwise,
            );
        }
    }

    /// Whatever is not a room is a thing, which saves an attribute.
    pub fn test_kind(&mut self, object: Value, kind: KindId, then: BlockId, otherwise: BlockId) {
        let room = self
            .world
            .standard_kind("room")
            .filter(|_| self.world.standard_kind("thing") == Some(kind));
        let attribute = Const::Attribute(self.lowerer.kind_attributes[room.unwrap_or(kind)]);
        let (then, otherwise) = if room.is_some() { (otherwise, then) } else { (then, otherwise) };
        self.branch(Test::HasAttr, &[object, attribute.into()], then, otherwise);
    }
}
