//! The numbering of properties and flags, which counts down from the highest. Directions come
//! first, since code tells them from other properties by comparing with `LOW-DIRECTION`.

use super::patterns::Patterns;
use super::{Checked, Symbol, World, exits};
use crate::ir::{self, AttributeId, Const, PropertyId};
use crate::zil::tree::{Declared, Node, Part};

impl<'a> World<'a> {
    /// The number for the next of a kind of which there are `count`, from `lowest` to `highest`.
    fn next_number(
        &self,
        node: &Node,
        kind: &str,
        count: usize,
        [lowest, highest]: [usize; 2],
    ) -> Checked<u8> {
        if count <= highest - lowest {
            return Ok((highest - count) as u8);
        }
        let (version, name) = (self.version, node.keyword());
        let fault = node.place.error(format!(
            "version {version} has room for {count} {kind}, and `{name}` is one more"
        ));
        Err(if version <= 3 {
            fault.hint("later versions have 48 flags and 63 properties")
        } else {
            fault
        })
    }

    pub(super) fn flag(&mut self, node: &'a Node) -> Checked<AttributeId> {
        let name = self.unaliased(node.expect_name("the name of a flag")?);
        match self.symbol(name) {
            Some(Symbol::Known(Const::Attribute(id))) => return Ok(id),
            Some(_) => return Err(self.with_definition(node.expected("the name of a flag"), name)),
            None => {}
        }
        let range = [0, if self.version <= 3 { 31 } else { 47 }];
        let number = self.next_number(node, "flags", self.program.attributes.len(), range);
        let attribute = ir::Attribute { name: name.into(), number: self.check(number) };
        let id = self.program.attributes.push(attribute);
        self.declare(name, Symbol::Known(Const::Attribute(id)), node.place.span);
        Ok(id)
    }

    pub(super) fn property(&mut self, node: &Node) -> Checked<PropertyId> {
        let name = node.expect_name("the name of a property")?;
        let symbol = format!("P?{name}");
        match self.symbol(&symbol) {
            Some(Symbol::Known(Const::Property(id))) => return Ok(id),
            Some(_) => {
                let fault = node.place.error(format!("this property needs the name `{symbol}`"));
                return Err(self.with_definition(fault, &symbol));
            }
            None => {}
        }
        let range = [1, if self.version <= 3 { 31 } else { 63 }];
        let number = self.next_number(node, "properties", self.program.properties.len(), range);
        let (name, number, default) = (name.to_string(), self.check(number), Const::Int(0));
        let id = self.program.properties.push(ir::Property { name, number, default });
        self.declare(&symbol, Symbol::Known(Const::Property(id)), node.place.span);
        Ok(id)
    }

    /// Makes `node` a property, and a word that means the property's number.
    pub(super) fn direction(&mut self, node: &Node) -> Checked<u8> {
        let (property, word) = (self.property(node)?, self.word_of(node)?);
        let number = self.program.properties[property].number.ok_or_else(|| {
            node.place.error(format!("no property is left for the direction `{}`", node.keyword()))
        })?;
        self.vocabulary.set(word, Part::Direction, number, &node.place);
        Ok(number)
    }

    /// Infocom's compiler makes a direction a word when an exit uses it, so `CROSS` stays a plain
    /// verb in a game with no such exit. One that is in the dictionary anyway should be understood.
    /// ZILF makes a word of each.
    pub(super) fn add_unused_directions(&mut self) {
        let lines = self.tree.declarations.iter().filter(|line| line.kind == Declared::Directions);
        for node in lines.flat_map(|line| &line.parts) {
            let word = self.find_word(node.keyword());
            let is_free =
                word.is_some_and(|word| self.vocabulary.value(word, Part::Verb).is_none());
            if is_free || self.tree.settings.is_zilf() {
                let result = self.direction(node);
                self.check(result);
            }
        }
    }

    /// Code takes flag 0 for no flag, so a program can ask for some to be numbered first.
    pub(super) fn declare_high_flags(&mut self) {
        let lines = self.tree.declarations.iter().filter(|line| line.kind == Declared::HighFlags);
        for node in lines.flat_map(|line| &line.parts) {
            let flag = self.flag(node);
            self.check(flag);
        }
    }

    /// `DIRECTIONS` and `PROPDEF`.
    pub(super) fn declare_properties(&mut self) -> Patterns<'a> {
        let of_kind = |kind| self.tree.declarations.iter().filter(move |line| line.kind == kind);
        let (directions, definitions) =
            (of_kind(Declared::Directions), of_kind(Declared::Property));
        let mut patterns = Patterns::default();
        let mut lowest = if self.version <= 3 { 32 } else { 64 };
        for node in directions.flat_map(|line| &line.parts) {
            let property = self.property(node);
            let number = self.check(property).and_then(|id| self.program.properties[id].number);
            lowest = lowest.min(number.unwrap_or(lowest));
            patterns.directions.insert(node.keyword());
        }
        self.supply("LOW-DIRECTION", Const::Int(lowest.into()));
        for line in definitions {
            let name = &line.parts[0];
            let result =
                self.declare_patterns(name, line.parts.get(2..).unwrap_or_default(), &mut patterns);
            self.check(result);
            if name.keyword() != "DIRECTIONS" {
                let property = self.property(name);
                self.check(property);
            }
        }
        for (name, values) in exits::CONSTANTS {
            self.supply(name, Const::Int(values[usize::from(self.version > 3)]));
        }
        patterns
    }

    pub(super) fn fill_defaults(&mut self) {
        for line in &self.tree.declarations {
            if let (Declared::Property, [name, default, ..]) = (line.kind, &line.parts[..])
                && let Some(Symbol::Known(Const::Property(id))) =
                    self.symbol(&format!("P?{}", name.keyword()))
            {
                let default = self.constant(default);
                self.program.properties[id].default = self.check(default).unwrap_or(Const::Int(0));
            }
        }
    }
}
