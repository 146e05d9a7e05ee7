//! A changed name changes the attributes that follow from a name.

use super::Lowerer;
use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::world::NameTrait;
use crate::ir::{BlockId, Const, Test, Value};
use crate::source::Span;

const LISTS: [(NameTrait, &str); 3] = [
    (NameTrait::An, "names_with_an"),
    (NameTrait::Feminine, "feminine_names"),
    (NameTrait::Plural, "plural_names"),
];

impl Lowerer<'_> {
    /// The story cannot read its strings, so the compiler lists those that have each trait.
    pub(super) fn name_tables(&mut self) {
        let names = self.facts.possible_names.clone().unwrap_or_default();
        for (name_trait, list) in LISTS {
            let with_trait = names.iter().filter(|name| name_trait.holds_for(name));
            let strings = with_trait.map(|name| self.string(name, None)).collect();
            let table = self.list(list, strings);
            self.constant(list, table);
        }
    }
}

impl Body<'_, '_> {
    pub fn follow_name(&mut self, target: &Typed, name: &Typed, span: Span) {
        let world = self.world;
        let known = match name.constant() {
            Some(Const::String(id)) => Some(self.lowerer.program.strings[id].text.clone()),
            Some(_) => return,
            None => None,
        };
        if known.is_none() {
            self.lowerer.facts.possible_names.get_or_insert_default();
            // So that a built text keeps a name as a string, which the lists can tell.
            self.lowerer.facts.reads_names = true;
        }
        for (name_trait, attribute) in world.name_traits() {
            let done = self.code.block();
            // A declared `an` was for the old spelling. A gender or a number is the thing's own.
            let settled = world
                .objects
                .ids()
                .filter(|&it| name_trait != NameTrait::An && world.settles(it, attribute));
            let settled: Vec<Value> = settled.map(|object| Const::Object(object).into()).collect();
            if !settled.is_empty() {
                self.require(Test::Equal, &[&[target.value], &settled[..]].concat(), false, done);
            }
            if name_trait == NameTrait::Plural {
                let common = self.code.block();
                self.test_attribute(target, world.standard("named"), span, done, common);
                self.enter(common);
            }
            let holds = match &known {
                Some(text) => Typed::truth(name_trait.holds_for(text)),
                None => self.look_up_name(name_trait, *name, span, done),
            };
            self.set_attribute(target, attribute, span, holds);
            self.fall_into(done);
        }
    }

    /// Leaves for `unknown` if the answer cannot be had.
    fn look_up_name(
        &mut self,
        name_trait: NameTrait,
        name: Typed,
        span: Span,
        unknown: BlockId,
    ) -> Typed {
        // The noun that makes a name plural may be in any piece of a built text.
        if name_trait == NameTrait::Plural && self.lowerer.builds_texts() {
            let is_built = self.call_library("is_built", &[name]);
            self.require(Test::Equal, &[is_built.value, Value::int(0)], true, unknown);
        }
        let list = LISTS.iter().find(|(other, _)| *other == name_trait).map_or("", |it| it.1);
        let list = Typed::inferred(self.read_supplied(list, &[], span), Type::Unknown);
        self.call_library(
            "starts_as_one_of",
            &[name, list, Typed::truth(name_trait == NameTrait::An)],
        )
    }
}
