//! The long form of `PROPDEF`, by which a program lays out a property itself:
//!
//! ```text
//! <PROPDEF HEIGHT <> (HEIGHT FEET:FIX FOOT "OPT" INCHES:FIX = 3 <WORD .FEET> (H-INCHES <BYTE .INCHES>))>
//! ```

use std::collections::{HashMap, HashSet};

use super::objects::{Field, Role};
use super::{Checked, World};
use crate::ir::Const;
use crate::zil::tree::{Kind, Node, Part};

#[derive(Default)]
pub struct Patterns<'a> {
    pub directions: HashSet<&'a str>,
    /// By property. Those of `DIRECTIONS` serve every direction.
    alternatives: HashMap<&'a str, Vec<Pattern<'a>>>,
}

#[derive(Default)]
struct Pattern<'a> {
    /// Words that must appear, and `NAME:TYPE` for each value.
    inputs: Vec<&'a Node>,
    /// Where "OPT" stands among the inputs, and where "MANY" stands among each.
    optional: Option<usize>,
    repeated_inputs: Option<usize>,
    repeated_outputs: Option<usize>,
    outputs: Vec<Output<'a>>,
}

struct Output<'a> {
    /// `.NAME` or a constant.
    source: &'a Node,
    role: Role,
    /// A byte, a word, or, if absent, a byte in version 3 only.
    is_byte: Option<bool>,
}

impl<'a> Output<'a> {
    fn read(node: &'a Node) -> Checked<Self> {
        let wanted = "a field, such as `<WORD .X>` or `<BYTE .X>`";
        let Kind::Form(parts) = &node.kind else { return Err(node.expected(wanted)) };
        let (role, is_byte) = match (parts[0].keyword(), &parts[1..]) {
            ("BYTE", [_]) => (Role::Any, Some(true)),
            ("WORD", [_]) => (Role::Any, Some(false)),
            ("STRING", [_]) => (Role::Text, Some(false)),
            ("ROOM" | "OBJECT", [_]) => (Role::Object, None),
            ("GLOBAL", [_]) => (Role::Variable, Some(true)),
            ("NOUN", [_]) => (Role::Word(Part::Noun), Some(false)),
            ("ADJ" | "ADJECTIVE", [_]) => (Role::Adjective, None),
            ("VOC", [_, part]) => (Role::Word(Part::named(part)?), Some(false)),
            _ => return Err(node.expected(wanted)),
        };
        Ok(Self { source: &parts[1], role, is_byte })
    }

    fn field(&self, values: &HashMap<&str, &'a Node>, version: u8) -> Field<'a> {
        let node = match &self.source.kind {
            Kind::Local(name) => values.get(&**name).copied(),
            _ => Some(self.source),
        };
        Field { node, role: self.role, is_byte: self.is_byte.unwrap_or(version <= 3) }
    }
}

fn marker(node: &Node) -> Option<&str> {
    match &node.kind {
        Kind::Text(text) => Some(text),
        _ => None,
    }
}

impl<'a> Pattern<'a> {
    fn fields(&self, mut values: &'a [Node], version: u8) -> Option<Vec<Field<'a>>> {
        let (mut inputs, mut outputs) = (&self.inputs[..], &self.outputs[..]);
        let mut required = self.optional.unwrap_or(inputs.len());
        let (mut fields, mut bound) = (Vec::new(), HashMap::new());
        loop {
            let (these, rest) = values.split_at(inputs.len().min(values.len()));
            if these.len() < required {
                return None;
            }
            for (input, value) in inputs.iter().zip(these) {
                match &input.kind {
                    Kind::Typed(name, kind) if has_type(value, kind) => {
                        bound.insert(&**name, value);
                    }
                    Kind::Name(word) if value.name() == Some(word) => {}
                    _ => return None,
                }
            }
            fields.extend(outputs.iter().map(|output| output.field(&bound, version)));
            if rest.is_empty() {
                return Some(fields);
            }
            inputs = self.inputs.get(self.repeated_inputs?..).filter(|many| !many.is_empty())?;
            outputs = &self.outputs[self.repeated_outputs?..];
            (values, required) = (rest, inputs.len());
        }
    }
}

fn has_type(value: &Node, kind: &str) -> bool {
    match kind {
        // A name may be a constant.
        "FIX" => matches!(value.kind, Kind::Number(_) | Kind::Character(_) | Kind::Name(_)),
        "STRING" => matches!(value.kind, Kind::Text(_)),
        "ATOM" | "ROOM" | "OBJECT" | "FCN" | "GLOBAL" | "NOUN" | "ADJ" | "ADJECTIVE" => {
            value.name().is_some()
        }
        _ => true,
    }
}

impl<'a> Patterns<'a> {
    /// A property that is written as an exit is a direction, even if `DIRECTIONS` lacks it.
    pub fn undeclared_exit(&self, values: &'a [Node], version: u8) -> Option<Vec<Field<'a>>> {
        let exits = self.alternatives.get("DIRECTIONS")?.iter();
        let mut worded = exits
            .filter(|pattern| pattern.inputs.first().is_some_and(|first| first.name().is_some()));
        worded.find_map(|pattern| pattern.fields(values, version))
    }

    /// `None` if the property has no patterns.
    pub fn fields(
        &self,
        head: &Node,
        values: &'a [Node],
        version: u8,
    ) -> Checked<Option<Vec<Field<'a>>>> {
        let name = head.keyword();
        let general =
            self.alternatives.get("DIRECTIONS").filter(|_| self.directions.contains(name));
        let Some(alternatives) = self.alternatives.get(name).or(general) else {
            return Ok(None);
        };
        match alternatives.iter().find_map(|pattern| pattern.fields(values, version)) {
            None => {
                Err(head.place.error(format!("this fits no pattern in the `PROPDEF` for `{name}`")))
            }
            fields => Ok(fields),
        }
    }
}

impl<'a> World<'a> {
    pub(super) fn declare_patterns(
        &mut self,
        name: &'a Node,
        lists: &'a [Node],
        patterns: &mut Patterns<'a>,
    ) -> Checked<()> {
        for list in lists {
            let pattern = self.pattern(list)?;
            patterns.alternatives.entry(name.keyword()).or_default().push(pattern);
        }
        Ok(())
    }

    fn pattern(&mut self, list: &'a Node) -> Checked<Pattern<'a>> {
        let parts = if let Kind::List(parts) = &list.kind { &parts[..] } else { &[] };
        let equals = parts.iter().position(|part| part.keyword() == "=");
        let Some(([_, inputs @ ..], [_, outputs @ ..])) = equals.map(|at| parts.split_at(at))
        else {
            return Err(list.expected("a pattern: `(NAME VALUES... = FIELDS...)`"));
        };
        let mut pattern = Pattern::default();
        for input in inputs {
            match (&input.kind, marker(input)) {
                (Kind::Name(_) | Kind::Typed(..), _) => pattern.inputs.push(input),
                (_, Some("OPT" | "OPTIONAL")) => pattern.optional = Some(pattern.inputs.len()),
                (_, Some("MANY")) => pattern.repeated_inputs = Some(pattern.inputs.len()),
                _ => return Err(input.expected("a word, `NAME:TYPE`, \"OPT\" or \"MANY\"")),
            }
        }
        let mut offset = 0;
        for output in outputs {
            // `(NAME FIELD)` also defines a constant: the index of the field, or the length.
            let (constant, output) = match &output.kind {
                Kind::List(pair) if pair.len() == 2 => {
                    (Some(pair[0].expect_name("a name")?), &pair[1])
                }
                _ => (None, output),
            };
            let value = match output.kind {
                Kind::Number(length) => length as i16,
                Kind::False => 0,
                _ if marker(output) == Some("MANY") => {
                    pattern.repeated_outputs = Some(pattern.outputs.len());
                    continue;
                }
                _ => {
                    let field = Output::read(output)?;
                    pattern.check_source(field.source)?;
                    let size = field.field(&HashMap::new(), self.version).size();
                    pattern.outputs.push(field);
                    offset += size;
                    (offset / size - 1) as i16
                }
            };
            if let Some(name) = constant {
                self.supply(name, Const::Int(value));
            }
        }
        Ok(pattern)
    }
}

impl Pattern<'_> {
    fn check_source(&self, source: &Node) -> Checked<()> {
        let Kind::Local(name) = &source.kind else { return Ok(()) };
        if self.inputs.iter().any(|input| matches!(&input.kind, Kind::Typed(own, _) if own == name))
        {
            return Ok(());
        }
        Err(source.place.error(format!("the pattern has no value `{name}`")))
    }
}
