//! Expressions that give a value.

use super::Storage;
use super::body::Body;
use super::types::{Type, Typed, known_number};
use crate::arcturus::habits;
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::{Arithmetic, Expr, ExprKind, Name};
use crate::arcturus::world::{Owner, PropertyId, PropertyType, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{Const, Op, Value, Var};
use crate::source::Span;

impl<'w> Body<'_, 'w> {
    pub fn value(&mut self, expr: &'w Expr) -> Typed {
        if let Some(tenths) = self.world.whole_weight(expr) {
            return Typed::number(tenths);
        }
        self.lowerer.depth += 1;
        let value = match &expr.kind {
            ExprKind::Tenths(tenths) if self.world.has_weights() => Typed::number(*tenths),
            ExprKind::Tenths(_) => {
                let hint =
                    "count in a smaller unit; for weights, add the line `summon.carryweight`";
                self.fail(expr.span, "numbers have no fractions", hint)
            }
            ExprKind::Number(number) => match i16::try_from(*number) {
                Ok(number) => Typed::number(number),
                Err(_) => {
                    let message =
                        format!("{number} is out of range: a number runs from -32768 to 32767");
                    self.report(Diagnostic::error(expr.span, message))
                }
            },
            ExprKind::Invalid => Typed::unknown(),
            ExprKind::Bool(truth) => Typed::truth(*truth),
            ExprKind::Nothing => Typed::firm(Value::int(0), Type::Nothing),
            ExprKind::Text(pieces) => self.text_value(expr, pieces),
            ExprKind::Name(name) => self.name(name),
            ExprKind::Call(name, arguments) => self.call(name, arguments),
            ExprKind::Dot(object, name) => {
                let value = self.read_property(expr, object, name);
                if value.ty == Type::Text {
                    self.copy_text(name);
                }
                value
            }
            ExprKind::Exit(room, direction) => {
                let [room, direction] = self.pair(room, direction);
                self.read_exit(&room, &direction, expr.span)
            }
            ExprKind::Edit(edit, operands) => self.edit(*edit, operands),
            ExprKind::Negate(operand) => {
                let operand = self.value(operand);
                self.arithmetic(Arithmetic::Subtract, [Typed::number(0), operand], expr.span)
            }
            ExprKind::Arithmetic(operator, left, right) => {
                let operands = self.pair(left, right);
                self.arithmetic(*operator, operands, expr.span)
            }
            _ => self.truth(|body, then, otherwise| body.condition(expr, then, otherwise)),
        };
        self.lowerer.depth -= 1;
        self.note_text(&value, expr.span);
        value
    }

    fn note_text(&mut self, value: &Typed, span: Span) {
        if self.lowerer.captures.any && !self.constant_only && self.may_be_built(value, span) {
            self.lowerer.open_text_locals.extend(value.value.as_local());
        }
    }

    /// A text property is read as a value, and not just printed.
    fn copy_text(&mut self, name: &Name) {
        if let Some(id) = self.world.property(name)
            && self.lowerer.facts.copied_texts.insert(id)
        {
            self.lowerer.facts.built.has_computed |= self.lowerer.is_live(id);
        }
    }

    /// Evaluates left to right. A global is copied if a later operand might change it.
    pub fn operands(&mut self, exprs: &[&'w Expr]) -> Vec<Typed> {
        let last_call = exprs.iter().rposition(|expr| self.may_call(expr));
        let lower = |(index, expr): (usize, &&'w Expr)| {
            let mut operand = self.value(expr);
            if Some(index) < last_call && matches!(operand.value, Value::Var(Var::Global(_))) {
                operand.value = self.snapshot(operand.value);
            }
            operand
        };
        exprs.iter().enumerate().map(lower).collect()
    }

    pub fn pair(&mut self, left: &'w Expr, right: &'w Expr) -> [Typed; 2] {
        let operands = self.operands(&[left, right]);
        [operands[0], operands[1]]
    }

    pub fn may_call(&self, expr: &Expr) -> bool {
        let computes = |id: PropertyId| {
            self.lowerer.computed.code(id).is_some()
                || (self.lowerer.has_computed_exits
                    && self.world.properties[id].ty == PropertyType::Exit)
        };
        let calls = match &expr.kind {
            ExprKind::Name(name) => matches!(
                self.world.meaning(name),
                Some(Meaning::Symbol(Symbol::Block(_)) | Meaning::Original(_))
            ),
            ExprKind::Dot(_, name) => self.world.property(name).is_some_and(computes),
            ExprKind::Call(..) | ExprKind::Edit(..) | ExprKind::Exit(..) => true,
            _ => false,
        };
        calls || expr.operands().any(|operand| self.may_call(operand))
    }

    pub fn this(&mut self) -> Typed {
        self.this.unwrap_or_else(|| self.library_value("noun"))
    }

    pub fn library_value(&mut self, name: &str) -> Typed {
        match self.world.library(name) {
            Some(Symbol::Data(data)) => self.lowerer.data_value(data),
            _ => self
                .report(Diagnostic::error(self.code.span, format!("the library has no `{name}`"))),
        }
    }

    fn name(&mut self, name: &'w Name) -> Typed {
        match self.world.meaning(name) {
            Some(Meaning::This) => self.this(),
            Some(Meaning::Local(_)) => self.read_local(name),
            Some(Meaning::Direction(direction)) => self.direction(direction),
            Some(Meaning::Supplied(_)) => self.intrinsic(name, &[]),
            Some(Meaning::Action(action)) => self.action_value(action, name),
            Some(Meaning::Original(block)) => self.call_original(name, block, None),
            Some(Meaning::Backstage) => {
                self.lowerer.facts.uses_backstage = true;
                self.lowerer.backstage.map_or(Typed::unknown(), Typed::object)
            }
            Some(Meaning::Symbol(Symbol::Object(_))) if name.text == "player" => self.player(),
            Some(Meaning::Symbol(Symbol::Object(object))) => Typed::object(object),
            Some(Meaning::Symbol(Symbol::Data(data))) => self.lowerer.data_value(data),
            Some(Meaning::Symbol(Symbol::Block(block))) => self.call_named(name, block, &[]),
            Some(Meaning::Symbol(Symbol::Kind(_))) => {
                let message = format!("`{}` is a kind, not a value", name.text);
                self.fail(name.span, message, format!("test it with `x is {}`", name.text))
            }
            Some(Meaning::Property(_) | Meaning::Topic(_)) | None => self.unknown_name(name),
        }
    }

    /// In a declaration it is the first body, and in code the present one.
    pub fn player(&mut self) -> Typed {
        match self.world.player_variable().filter(|_| !self.constant_only) {
            Some(variable) => Typed { present: true, ..self.lowerer.data_value(variable) },
            None => self.world.player().map_or(Typed::unknown(), Typed::object),
        }
    }

    pub fn direction(&self, direction: PropertyId) -> Typed {
        Typed::firm(self.lowerer.property_const(direction), Type::Direction)
    }

    /// A place that an object can be in, where `scope` is the backstage, or a list.
    pub fn place_or_list(&mut self, expr: &'w Expr) -> Typed {
        match self.value(expr) {
            list if list.ty.is_sequence() => list,
            holder => self.check_object(holder, expr.span),
        }
    }

    pub fn is_room(&self, value: &Typed) -> bool {
        self.owner_of(value).is_some_and(|owner| self.world.is_room(owner))
    }

    /// Known to be an object that is not a room.
    pub fn is_thing(&self, value: &Typed) -> bool {
        self.owner_of(value).is_some_and(|owner| !self.world.is_room(owner))
    }

    /// The object that a value is, or the kind whose `self` it is.
    pub fn owner_of(&self, object: &Typed) -> Option<Owner> {
        let is_this = self.this.is_some_and(|this| this.value == object.value);
        object
            .known_object()
            .filter(|&known| Some(known) != self.lowerer.backstage)
            .map(Owner::Object)
            .or(self.owner.filter(|_| is_this))
    }

    pub fn object(&mut self, expr: &'w Expr) -> Typed {
        let object = self.value(expr);
        self.check_object(object, expr.span)
    }

    /// Numbers pass, since objects are the numbers from 1 up.
    pub fn check_object(&mut self, object: Typed, span: Span) -> Typed {
        let count = self.lowerer.program.objects.len() as i16;
        let no_such_number = known_number(object.value).is_some_and(|n| !(0..=count).contains(&n));
        if no_such_number
            || (!matches!(object.ty, Type::Zero | Type::Number)
                && object.clashes_with(Type::Object))
        {
            let message = format!("an object is needed here, but this is {}", object.ty.describe());
            return self.report(Diagnostic::error(span, message));
        }
        self.doubt(&object, Type::Object, span);
        object
    }

    /// An inferred type is no ground for an error, since a block may tell its arguments apart.
    pub fn doubt(&mut self, value: &Typed, wanted: Type, span: Span) {
        let is_numbered = |ty: Type| ty.is_numeric() || ty == Type::Object;
        let fits = value.stored_type().join(wanted) != Type::Mixed
            || (is_numbered(value.ty) && is_numbered(wanted));
        if !value.firm && !fits && value.ty != Type::Mixed && wanted != Type::Mixed {
            let (wanted, given) = (wanted.describe(), value.ty.describe());
            let message = format!("{wanted} is needed here, but this can be {given}");
            self.warn(span, message, "check what is put in it, or what its block is called with");
        }
    }

    pub fn unknown_name(&mut self, name: &Name) -> Typed {
        let text = name.text.as_str();
        let mut fault = Diagnostic::error(name.span, format!("`{text}` is not declared"));
        let property = self.world.property(name).map(|id| self.world.properties[id].ty);
        fault = match (property, habits::name(text)) {
            (Some(PropertyType::Bool), _) => {
                fault.hint(format!("`{text}` is a property; test it on an object: `x is {text}`"))
            }
            (Some(_), _) => {
                fault.hint(format!("`{text}` is a property; read it from an object: `x.{text}`"))
            }
            (_, Some(hint)) => fault.hint(hint),
            _ if self.lowerer.diagnostics.len() > crate::MAX_DIAGNOSTICS => fault,
            _ => {
                let mut names = self.world.visible_names(name.span, |_| true);
                names.extend(self.locals.names());
                names.extend(self.world.properties.values().map(|property| property.name.as_str()));
                let public = self.world.supplied.values().filter(|supplied| !supplied.private);
                names.extend(public.map(|supplied| supplied.name.text.as_str()));
                fault.suggest(text, names)
            }
        };
        self.report(fault)
    }

    pub fn known_property(&mut self, name: &Name) -> Option<PropertyId> {
        let property = self.world.property(name);
        if property.is_none() {
            let message = format!("no object declares a property `{}`", name.text);
            let names = self.world.properties.values().map(|property| property.name.as_str());
            let hint = format!("declare it in the object's body, such as `{} false`", name.text);
            let fault = Diagnostic::error(name.span, message).hint(hint).suggest(&name.text, names);
            self.report(fault.prefer_hint(habits::property(&name.text)));
        }
        property
    }

    pub fn read_property(&mut self, expr: &'w Expr, object: &'w Expr, name: &Name) -> Typed {
        if self.world.property(name).is_none()
            && let Some(value) = self.accessor("read", &name.text, &[object])
        {
            return value;
        }
        let Some(id) = self.known_property(name) else { return Typed::unknown() };
        let ty = self.world.properties[id].ty;
        let Storage::Property(property) = self.lowerer.storage[id] else {
            return self.truth(|body, then, otherwise| {
                let object = body.object(object);
                body.test_attribute(&object, id, expr.span, then, otherwise);
            });
        };
        let object = self.object(object);
        self.lowerer.properties_read.insert(id);
        self.lowerer.facts.reads_names |= name.text == "name";
        self.lowerer.facts.lists_words |= name.text == "words";
        if ty == PropertyType::Exit {
            return self.read_exit(&object, &self.direction(id), expr.span);
        }
        let value =
            self.read_object(Op::GetProp, &object, &[Const::Property(property).into()], expr.span);
        let (value, ty) =
            (self.compute(&object, id, value, expr.span), self.lowerer.property_type(id));
        let value = Typed {
            owner: Some(object.value),
            firm: ty != Type::Unknown,
            ..Typed::firm(value, ty)
        };
        self.note_text(&value, expr.span);
        value
    }

    fn check_direction(&mut self, value: &Typed, span: Span) -> bool {
        let clashes = value.clashes_with(Type::Direction);
        if clashes {
            let message =
                format!("a direction is needed here, but this is {}", value.ty.describe());
            self.report(Diagnostic::error(span, message));
        }
        !clashes
    }

    pub fn as_direction(&mut self, expr: &'w Expr) -> Value {
        let value = self.value(expr);
        self.check_direction(&value, expr.span);
        value.value
    }

    /// An object's parent, first child or next sibling.
    pub fn relative(&mut self, op: Op, expr: &'w Expr) -> Value {
        let object = self.object(expr);
        self.read_object(op, &object, &[], expr.span)
    }

    pub fn bitwise(&mut self, op: Op, left: &'w Expr, right: &'w Expr) -> Value {
        let operands = self.pair(left, right);
        operands.iter().for_each(|operand| self.check_number(operand, left.span.to(right.span)));
        match operands.map(|operand| known_number(operand.value)) {
            [Some(a), Some(b)] => Value::int(if op == Op::And { a & b } else { a | b }),
            _ => self.code.value(op, &operands.map(|operand| operand.value)),
        }
    }

    fn read_exit(&mut self, room: &Typed, direction: &Typed, span: Span) -> Typed {
        if !self.check_direction(direction, span) {
            return Typed::unknown();
        }
        self.doubt(direction, Type::Direction, span);
        let (result, done) = (self.code.local(), self.code.block());
        self.code.assign(result, Value::int(0));
        self.require_object(room, span, done);
        self.require_object(direction, span, done);
        let exit = if self.lowerer.has_computed_exits {
            self.call_library("read_exit", &[*room, *direction]).value
        } else {
            self.code.value(Op::GetProp, &[room.value, direction.value])
        };
        self.code.assign(result, exit);
        self.fall_into(done);
        Typed::firm(result, Type::Object)
    }

    pub fn check_unmixed(&mut self, value: &Typed, span: Span, doing: &str) {
        if value.ty == Type::Mixed {
            let message =
                format!("this may hold values of different types, so it cannot be {doing}");
            let hint = "keep a variable, a list or a block's result to one type, with `nothing` \
                        for none; \"${n}\" makes text of a number";
            self.fail(span, message, hint);
        }
    }

    pub fn check_number(&mut self, operand: &Typed, span: Span) {
        if operand.firm
            && matches!(operand.ty, Type::Text | Type::List(_) | Type::Table { .. } | Type::Grid(_))
        {
            let message = format!("a number is needed here, but this is {}", operand.ty.describe());
            self.fail(span, message, "to join text, write \"${first}${second}\"");
        } else if operand.ty == Type::Text {
            self.doubt(operand, Type::Number, span);
        }
    }

    pub fn arithmetic(&mut self, operator: Arithmetic, operands: [Typed; 2], span: Span) -> Typed {
        operands.iter().for_each(|operand| self.check_number(operand, span));
        let [left, right] = operands.map(|operand| operand.value);
        let (op, fold): (Op, fn(i16, i16) -> i16) = match operator {
            Arithmetic::Add => (Op::Add, i16::wrapping_add),
            Arithmetic::Subtract => (Op::Sub, i16::wrapping_sub),
            Arithmetic::Multiply => (Op::Mul, i16::wrapping_mul),
            Arithmetic::Divide => (Op::Div, i16::wrapping_div),
            Arithmetic::Modulo => (Op::Mod, i16::wrapping_rem),
        };
        let result = match (left, known_number(left), known_number(right)) {
            (_, _, Some(0)) if matches!(op, Op::Div | Op::Mod) => {
                // A fact that a later pass may change, or a faulty operand, is no error.
                if operands[1].firm && self.live {
                    self.report(Diagnostic::error(span, "this divides by zero"));
                }
                Value::int(0)
            }
            (_, Some(a), Some(b)) => Value::int(fold(a, b)),
            (Value::Const(Const::Table(table, offset)), _, Some(b))
                if matches!(op, Op::Add | Op::Sub) =>
            {
                Const::Table(table, fold(offset, b)).into()
            }
            _ => self.code.value(op, &[left, right]),
        };
        Typed::firm(result, Type::Number)
    }
}
