//! The object table (Standard, section 12).

use std::cmp::Reverse;

use super::Parts;
use super::chunk::Chunk;
use crate::diagnostic::Diagnostic;
use crate::ids::IdVec;
use crate::ir::{Const, Datum, ObjectId, Program, PropertyId};
use crate::zcode::limits::Limits;

/// The size byte or bytes of a property.
pub fn property_header(
    program: &Program,
    object: ObjectId,
    property: PropertyId,
    number: u8,
    size: usize,
    limits: &Limits,
) -> Result<Vec<u8>, Diagnostic> {
    if size > limits.property_bytes {
        let object = &program.objects[object];
        let subject =
            format!("the property `{}` of `{}`", program.properties[property].name, object.symbol);
        limits.check(object.span, &subject, size, "bytes", limits.property_bytes)?;
    }
    Ok(match size.max(1) as u8 {
        size if limits.version <= 3 => vec![(size - 1) << 5 | number],
        size @ (1 | 2) => vec![(size - 1) << 6 | number],
        size => vec![0x80 | number, 0x80 | size & 0x3f],
    })
}

impl Parts<'_> {
    /// Gives the table's address. The defaults of the properties below the lowest in use are never
    /// read, so they lie over whatever comes before.
    pub(super) fn objects(&self, image: &mut Chunk) -> Result<usize, Diagnostic> {
        let (program, count) = (self.program, self.limits.properties);
        let mut defaults = vec![Datum::Word(Const::Int(0)); count];
        let mut unused = if program.fixed_layout { 0 } else { count };
        for (id, number) in
            self.numbering.properties.iter().filter(|(id, _)| self.usage.properties[*id].is_used())
        {
            let unnumbered = || Diagnostic::error(None, "a property in use has no number");
            let index = usize::from(number.ok_or_else(unnumbered)?) - 1;
            defaults[index] = Datum::Word(program.properties[id].default);
            unused = unused.min(index);
        }
        unused = unused.min((image.len() - arcc_zmachine::header::SIZE) / 2);
        let address = image.len() - 2 * unused;
        image.data(&defaults[unused..]);

        let mut pointers = Vec::new();
        for (object, links) in program.objects.values().zip(family(program).values()) {
            let mut flags = vec![0; self.limits.attributes / 8];
            for number in object.attributes.iter().filter_map(|&id| self.numbering.attributes[id]) {
                flags[usize::from(number / 8)] |= 0x80 >> (number % 8);
            }
            image.bytes.extend(flags);
            for link in links.map(|link| link.map_or(0, |id| id.0 as u16 + 1)) {
                if self.limits.version <= 3 {
                    image.bytes.push(link as u8)
                } else {
                    image.word(link)
                }
            }
            pointers.push(image.len());
            image.word(0);
        }
        for (id, pointer) in program.objects.ids().zip(pointers) {
            // The zero that ends one list can be the length of the next object's empty name.
            if id.0 > 0 && self.text.short_names[id].is_empty() && !program.fixed_layout {
                image.bytes.pop();
            }
            image.set_word(pointer, image.len());
            self.property_table(id, image)?;
        }
        Ok(address)
    }

    fn property_table(&self, id: ObjectId, image: &mut Chunk) -> Result<(), Diagnostic> {
        let (object, name) = (&self.program.objects[id], &self.text.short_names[id]);
        self.limits.check(
            object.span,
            &format!("the name of `{}`", object.symbol),
            name.len(),
            "bytes",
            510,
        )?;
        image.bytes.push((name.len() / 2) as u8);
        image.bytes.extend(name);

        let used = object.properties.iter().filter(|(id, _)| self.usage.properties[*id].is_used());
        let mut numbered: Vec<_> = used
            .filter_map(|(id, data)| Some((self.numbering.properties[*id]?, *id, data)))
            .collect();
        numbered.sort_by_key(|&(number, ..)| Reverse(number));
        for (number, property, data) in numbered {
            let byte = match data[..] {
                [] => Some(Const::Int(0)),
                [Datum::Word(value)] if self.may_shrink(property, value) => Some(value),
                _ => None,
            };
            let byte = byte.map(|value| [Datum::Byte(value)]);
            let data = byte.as_ref().map_or(&data[..], |byte| byte);
            image.bytes.extend(property_header(
                self.program,
                id,
                property,
                number,
                Datum::size(data),
                self.limits,
            )?);
            image.data(data);
        }
        image.bytes.push(0);
        Ok(())
    }

    fn may_shrink(&self, property: PropertyId, value: Const) -> bool {
        !self.program.fixed_layout
            && !self.usage.may_write_property(property)
            && self.numbering.value(value).is_some_and(|value| value < 256)
    }
}

/// Each object's parent, sibling and child.
fn family(program: &Program) -> IdVec<ObjectId, [Option<ObjectId>; 3]> {
    let mut links: IdVec<ObjectId, _> =
        program.objects.values().map(|object| [object.parent, None, None]).collect();
    let mut last_first: Vec<ObjectId> = program.objects.ids().collect();
    last_first.sort_by_key(|&id| Reverse((program.objects[id].sibling_rank, id)));
    for id in last_first {
        if let Some(parent) = program.objects[id].parent {
            links[id][1] = links[parent][2].replace(id);
        }
    }
    links
}
