//! Names and articles with their first letter raised, for `${The x}` and `${A x}`.

use super::Lowerer;
use crate::ir::{Const, ObjectId};

impl Lowerer<'_> {
    pub(super) fn capitals(&mut self) {
        let world = self.world;
        for (field, property) in [
            ("capital_name", "name"),
            ("capital_article", "article"),
            ("capital_indefinite", "indefinite"),
        ] {
            let id = world.standard(property);
            let may_change = self.facts.changed_properties.contains(&id);
            self.object_field(field, |lowerer, object: ObjectId| {
                let is_named = world.starts_with(object, world.standard("named"));
                let is_fixed = if property == "name" {
                    !lowerer.facts.slots.contains(&(object, id))
                } else {
                    !may_change
                };
                let text = world.initial(object, id).filter(|text| world.is_authored(text.span));
                let text = text.filter(|_| is_fixed && is_named == (property == "name"));
                let mut letters = text.and_then(|text| text.plain_text()).unwrap_or("").chars();
                let Some(first) = letters.next().filter(|first| first.is_lowercase()) else {
                    return Const::Int(0);
                };
                lowerer.string(
                    &first.to_uppercase().chain(letters).collect::<String>(),
                    world.home(object),
                )
            });
        }
    }
}
