//! Globals, constants and buffers, and the evaluation of expressions at compile time.

use super::Lowerer;
use super::body::{Body, Ending};
use super::types::{Type, Typed, known_number};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{Data, DataSort, Expr, ExprKind};
use crate::arcturus::world::DataId;
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, Const, Datum, Global, Routine, Table, Var};
use crate::source::MAX_NESTING;

impl<'w> Lowerer<'w> {
    /// The value of an expression that must be known at compile time.
    pub(super) fn evaluate(&mut self, value: &'w Expr) -> Typed {
        let mut body = Body::new(self, Routine::default(), Ending::Value);
        body.constant_only = true;
        let result = body.value(value);
        if result.constant().is_some() {
            return result;
        }
        let hint = "use a literal, a constant or an object here, and `change` it in `on start`";
        body.fail(value.span, "this value is not known until the story runs", hint)
    }

    pub(super) fn evaluate_const(&mut self, value: &'w Expr) -> Const {
        self.evaluate(value).constant().unwrap_or(Const::Int(0))
    }

    /// A plain number needs no check, and as a picture's id it may exceed the signed range.
    pub(super) fn check_data(&mut self, id: DataId) {
        let data = self.world.data[id];
        let value = data.value.as_ref().map(|value| &self.world.literal(value).kind);
        if data.sort != DataSort::Constant || !matches!(value, Some(ExprKind::Number(_))) {
            self.data_value(id);
        }
    }

    pub(super) fn data_value(&mut self, id: DataId) -> Typed {
        let data = self.world.data[id];
        let mut value = match self.data.get(&id) {
            Some(Some(value)) => *value,
            None if self.depth < MAX_NESTING * 2 => {
                self.data.insert(id, None);
                let value = self.define(id, data);
                self.data.insert(id, Some(value));
                value
            }
            _ => {
                self.error(
                    data.name.span,
                    format!("`{}` is defined in terms of itself", data.name.text),
                );
                Typed::unknown()
            }
        };
        if let Some(&widened) = self.facts.global_types.get(&id) {
            (value.ty, value.firm) = (widened, widened != Type::Mixed);
        }
        value
    }

    fn define(&mut self, id: DataId, data: &'w Data) -> Typed {
        if let Some(table) = &data.table {
            return self.define_table(id, table);
        }
        let name = &data.name;
        let is_library = self.world.tier(name.span) == Tier::Library;
        let first = match &data.value {
            Some(value) => self.evaluate(value),
            None => Typed::unknown(),
        };
        let ty = match data.sort {
            DataSort::Constant | DataSort::Table => return first,
            DataSort::Buffer => return self.buffer(data, first, Access::Writable),
            DataSort::Scratch => return self.buffer(data, first, Access::Scratch),
            DataSort::Flag => Type::Bool,
            DataSort::Counter => Type::Number,
            DataSort::Global => match (data.ty, first.ty) {
                (Some(written), _) => Type::written(written),
                (None, Type::Number) if !is_library => first.stored_type(),
                (None, Type::Nothing) if is_library => Type::Object,
                (None, ty) => ty,
            },
        };
        if first.clashes_with(ty) {
            let message = format!(
                "`{}` holds {}, but this is {}",
                name.text,
                ty.describe(),
                first.ty.describe()
            );
            let hint = data.ty.is_none().then_some("declare it as a `global`");
            self.diagnostics.push(Diagnostic::error(name.span, message).prefer_hint(hint));
        }
        let initial = first.constant().unwrap_or(Const::Int(0));
        let global =
            self.program.globals.push(Global { name: name.text.clone(), initial, slot: None });
        let mut value = Typed::firm(Var::Global(global), ty);
        value.present = is_library && name.text == "here";
        // An untyped number of the library's, such as `refused`, also serves as a condition.
        value.firm =
            ty != Type::Unknown && (!is_library || data.ty.is_some() || ty == Type::Object);
        value
    }

    fn buffer(&mut self, data: &Data, size: Typed, access: Access) -> Typed {
        let size = known_number(size.value).and_then(|size| usize::try_from(size).ok());
        if size.is_none() {
            self.error(data.name.span, "a buffer's size is a number of bytes, up to 32767");
        }
        let bytes = vec![Datum::Byte(Const::Int(0)); size.unwrap_or(0)];
        let table =
            self.program.tables.push(Table { name: data.name.text.clone(), data: bytes, access });
        Typed::inferred(Const::Table(table, 0), Type::Number)
    }
}
