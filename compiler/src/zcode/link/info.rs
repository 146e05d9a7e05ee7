//! What the back end can tell about the story that it has made.

use std::collections::BTreeMap;

use arcc_zmachine::info::{ObjectInfo, RoutineInfo, SourceLine, StoryInfo};

use super::encode::EncodedRoutine;
use super::{Image, Parts};
use crate::ids::{Id, IdVec};
use crate::ir::{Datum, RoutineId};
use crate::source::{Sources, Span};
use crate::zcode::Sizes;

impl Parts<'_> {
    pub(super) fn info(
        &self,
        image: &Image,
        routines: &IdVec<RoutineId, EncodedRoutine>,
        sources: &Sources,
    ) -> StoryInfo {
        let program = self.program;
        let line = |span: Span| SourceLine { file: span.file.0, line: sources.line(span) };
        let mut present: Vec<RoutineId> =
            routines.ids().filter(|&id| routines[id].chunk.len() > 0).collect();
        present.sort_by_key(|&id| image.routines[id]);

        let mut info = StoryInfo::default();
        for id in present {
            let (routine, encoded, start) =
                (&program.routines[id], &routines[id], image.routines[id]);
            info.routines.push(RoutineInfo {
                name: routine.name.clone(),
                bytes: start as u32..(start + encoded.chunk.len()) as u32,
                role: routine.role,
                line: routine.span.map(line),
                library: routine.library,
                room: routine.room.map(|room| room.0 as u16 + 1),
            });
            let spans =
                routine.span.map(|span| (0, span)).into_iter().chain(encoded.spans.iter().copied());
            let mut lines: Vec<_> =
                spans.map(|(offset, span)| ((start + offset) as u32, line(span))).collect();
            lines.dedup_by_key(|entry| entry.1);
            info.lines.extend(lines);
        }
        info.files = sources.files.values().map(|file| file.path.display().to_string()).collect();
        info.objects = (program.objects.values())
            .map(|object| ObjectInfo {
                symbol: object.symbol.clone(),
                is_room: object.is_room,
                line: object.span.map(line),
            })
            .collect();
        info.globals = named(&self.globals.numbers, |id| &program.globals[id].name);
        let bytes = |id| {
            image.tables[id] as u32
                ..(image.tables[id] + Datum::size(&program.tables[id].data)) as u32
        };
        let writable = self.numbering.writable.iter();
        info.tables = writable.map(|&id| (program.tables[id].name.clone(), bytes(id))).collect();
        info.attributes = named(&self.numbering.attributes, |id| &program.attributes[id].name);
        info.properties = named(&self.numbering.properties, |id| &program.properties[id].name);
        info.constants = self
            .globals
            .pooled
            .iter()
            .map(|(&operand, &number)| (number, self.value(operand, image)))
            .collect();
        info
    }

    pub(super) fn sizes(
        &self,
        mut sizes: Sizes,
        routines: &IdVec<RoutineId, EncodedRoutine>,
    ) -> Sizes {
        let inline = routines.values().map(|routine| routine.text_bytes).sum();
        sizes.split("code", "text in code", inline);
        Sizes {
            limit: self.limits.story,
            attributes: self.numbering.attributes.values().flatten().count(),
            attribute_limit: self.limits.attributes,
            properties: self.numbering.properties.values().flatten().count(),
            property_limit: self.limits.properties,
            globals: self.globals.variables.len(),
            abbreviations: self.text.abbreviations.len(),
            string_bytes: sizes.part("strings") + inline,
            routines: routines.values().filter(|routine| routine.chunk.len() > 0).count(),
            code_bytes: sizes.part("code"),
            ..sizes
        }
    }
}

fn named<'a, I: Id>(
    numbers: &IdVec<I, Option<u8>>,
    name: impl Fn(I) -> &'a String,
) -> BTreeMap<String, u8> {
    numbers.iter().filter_map(|(id, number)| Some((name(id).clone(), (*number)?))).collect()
}
