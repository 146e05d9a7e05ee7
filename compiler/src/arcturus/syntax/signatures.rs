//! Written types: on parameters, globals and properties, and on what the compiler supplies.

use super::ast::{Param, Properties, PropertyType, Supplied, TypeName};
use super::cursor::{Parsed, Parser};

const TYPES: [(&str, TypeName); 9] = [
    ("object", TypeName::Object),
    ("number", TypeName::Number),
    ("boolean", TypeName::Boolean),
    ("text", TypeName::Text),
    ("direction", TypeName::Direction),
    ("word", TypeName::Word),
    ("input", TypeName::Input),
    ("action", TypeName::Action),
    ("any", TypeName::Any),
];

const PROPERTY_TYPES: [(&str, PropertyType); 7] = [
    ("boolean", PropertyType::Bool),
    ("number", PropertyType::Number),
    ("text", PropertyType::Text),
    ("object", PropertyType::Object),
    ("direction", PropertyType::Direction),
    ("list", PropertyType::List),
    ("exit", PropertyType::Exit),
];

impl Parser<'_, '_> {
    fn type_among<T: Copy>(&mut self, types: &[(&str, T)]) -> Parsed<T> {
        if let Some(&(_, ty)) = types.iter().find(|(name, _)| self.eat(name)) {
            return Ok(ty);
        }
        let names: Vec<_> = types.iter().map(|(name, _)| *name).collect();
        Err(self.expected(&format!("a type ({})", names.join(", "))))
    }

    pub fn optional_type(&mut self) -> Parsed<Option<TypeName>> {
        if self.eat(":") { self.type_among(&TYPES).map(Some) } else { Ok(None) }
    }

    pub fn param(&mut self) -> Parsed<Param> {
        Ok(Param { name: self.new_name("a parameter")?, ty: self.optional_type()? })
    }

    pub fn supplied(&mut self, private: bool) -> Parsed<Supplied> {
        let name = self.new_name("a name")?;
        let (mut params, mut takes_more) = (Vec::new(), false);
        if self.eat("(") {
            self.separated(&[","], |parser| {
                takes_more = parser.eat("...");
                if !takes_more {
                    params.push(parser.param()?);
                }
                Ok(())
            })?;
            self.expect(")")?;
        }
        Ok(Supplied { name, private, params, takes_more, result: self.optional_type()? })
    }

    pub fn properties(&mut self, reserved: bool) -> Parsed<Properties> {
        let names = self.separated(&[","], Self::property_name)?;
        self.expect(":")?;
        Ok(Properties { names, ty: self.type_among(&PROPERTY_TYPES)?, reserved })
    }
}
