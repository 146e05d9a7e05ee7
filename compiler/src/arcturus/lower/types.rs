//! Static types. Every value is 16 bits; its type decides only how it prints and what is an error.

use crate::arcturus::syntax::ast::{Element, TypeName};
use crate::arcturus::world::{DataId, PropertyId};
use crate::ir::{Const, ObjectId, Value};

/// Those up to `Nothing` stand for "none" of any type, and yield to it in `join`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Unknown,
    /// The result of a block that returns no value.
    Void,
    /// A variable that has so far held only 0.
    Zero,
    Nothing,
    Bool,
    Action,
    Number,
    Direction,
    Text,
    /// A dictionary word.
    Word,
    /// `letters` or `anychar`, whose words the library keeps.
    Input,
    Object,
    List(PropertyId),
    /// A catalog or a word list; or a matrix, which can change its length.
    Table {
        element: Element,
        is_matrix: bool,
    },
    Grid(DataId),
    /// One type on some paths and another on others, so it cannot be printed.
    Mixed,
}

impl Type {
    pub fn written(name: TypeName) -> Self {
        match name {
            TypeName::Object => Self::Object,
            TypeName::Number => Self::Number,
            TypeName::Action => Self::Action,
            TypeName::Boolean => Self::Bool,
            TypeName::Text => Self::Text,
            TypeName::Direction => Self::Direction,
            TypeName::Word => Self::Word,
            TypeName::Input => Self::Input,
            TypeName::Any => Self::Unknown,
        }
    }

    pub fn of_element(element: Element) -> Self {
        match element {
            Element::Byte | Element::Number => Self::Number,
            Element::Text => Self::Text,
            Element::Object => Self::Object,
            Element::Direction => Self::Direction,
            Element::Word => Self::Word,
            Element::Mixed => Self::Mixed,
        }
    }

    /// Whether it has entries that `for each` and `in` go through.
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::List(_) | Self::Table { .. })
    }

    /// The type of a variable that may hold either.
    pub fn join(self, other: Self) -> Self {
        let (low, high) = (self.min(other), self.max(other));
        if let (Self::Table { element: a, is_matrix }, Self::Table { element: b, is_matrix: too }) =
            (low, high)
        {
            let element = if a == b || b == Element::Number { b } else { Element::Mixed };
            return Self::Table { element, is_matrix: is_matrix && too };
        }
        let agree = low == high || low <= Self::Nothing || high <= Self::Number;
        if agree { high } else { Self::Mixed }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Zero | Self::Bool | Self::Action | Self::Number)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Unknown | Self::Void | Self::Mixed => "a value",
            Self::Nothing | Self::Object => "an object",
            Self::Bool => "true or false",
            Self::Zero | Self::Number => "a number",
            Self::Action => "an action",
            Self::Direction => "a direction",
            Self::Text => "text",
            Self::Word => "a typed word",
            Self::Input => "typed input",
            Self::List(_) => "a list",
            Self::Table { element: Element::Word, .. } => "a word list",
            Self::Table { is_matrix: true, .. } => "a matrix",
            Self::Table { .. } => "a catalog",
            Self::Grid(_) => "a grid",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Typed {
    pub value: Value,
    pub ty: Type,
    /// The language fixes this type. The type of a local or a call is only inferred, and so is
    /// never a ground for an error.
    pub firm: bool,
    /// Known not to be `nothing`.
    pub present: bool,
    /// The object from which a text was read, which is `self` if the text is computed.
    pub owner: Option<Value>,
}

impl Typed {
    pub fn firm(value: impl Into<Value>, ty: Type) -> Self {
        let value = value.into();
        let present = matches!(value, Value::Const(Const::Object(_) | Const::Property(_)));
        Self { value, ty, firm: true, present, owner: None }
    }

    pub fn inferred(value: impl Into<Value>, ty: Type) -> Self {
        Self { firm: false, ..Self::firm(value, ty) }
    }

    pub fn number(value: i16) -> Self {
        Self::firm(Value::int(value), Type::Number)
    }

    pub fn truth(value: bool) -> Self {
        Self::firm(Value::int(value.into()), Type::Bool)
    }

    pub fn object(object: ObjectId) -> Self {
        Self::firm(Const::Object(object), Type::Object)
    }

    /// Stands in for a faulty expression, and causes no further errors.
    pub fn unknown() -> Self {
        Self::inferred(Value::int(0), Type::Unknown)
    }

    pub fn constant(&self) -> Option<Const> {
        match self.value {
            Value::Const(constant) => Some(constant),
            Value::Var(_) => None,
        }
    }

    pub fn known_object(&self) -> Option<ObjectId> {
        match self.value {
            Value::Const(Const::Object(object)) => Some(object),
            _ => None,
        }
    }

    /// What this makes of the type of a variable that it is put in.
    pub fn stored_type(&self) -> Type {
        match self.ty {
            Type::Void => Type::Zero,
            ty if ty.is_numeric() && self.value == Value::int(0) => Type::Zero,
            ty => ty,
        }
    }

    /// Whether this is certainly not a value for a place of type `wanted`.
    pub fn clashes_with(&self, wanted: Type) -> bool {
        // A global that starts as `nothing`, and is never changed, has no other type.
        let is_none = (self.value == Value::int(0) && wanted != Type::Bool)
            || (self.ty == Type::Nothing && wanted > Type::Number);
        let fits = self.ty == wanted
            || matches!((self.ty, wanted), (Type::Table { .. }, Type::Table { .. }))
            || (self.ty.is_numeric() && matches!(wanted, Type::Number | Type::Action));
        self.firm && !fits && !is_none && wanted > Type::Nothing && wanted != Type::Mixed
    }
}

/// The number that a constant is known to be before the story is laid out.
pub fn known_number(value: Value) -> Option<i16> {
    match value {
        Value::Const(Const::Int(number)) => Some(number),
        Value::Const(Const::Object(object)) => Some((object.0 + 1) as i16),
        _ => None,
    }
}

pub fn count(number: usize) -> Const {
    Const::Int(number as i16)
}
