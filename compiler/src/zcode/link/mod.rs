//! Lays the story out and fills in every address.

mod chunk;
mod encode;
mod high;
mod info;
mod memory;
mod objects;
mod order;

use arcc_zmachine::header::{at, checksum, length_unit};
use arcc_zmachine::opcode::Op as Z;
use chunk::Chunk;
use encode::EncodedRoutine;
pub use objects::property_header;

use super::limits::{Limits, READABLE};
use super::machine::{Body, Code, Instr, Operand, Variable};
use super::numbering::Numbering;
use super::pool::Globals;
use super::text::Encoded;
use super::{Assembled, Sizes};
use crate::diagnostic::Diagnostic;
use crate::ids::IdVec;
use crate::ir::{Const, Program, RoutineId, StringId, TableId, Usage, WordId};
use crate::source::Sources;

/// All that has been decided about a story, but for its code.
pub struct Parts<'a> {
    pub program: &'a Program,
    pub usage: &'a Usage,
    pub limits: &'a Limits,
    pub numbering: &'a Numbering,
    pub globals: &'a Globals,
    pub packed: &'a [StringId],
    pub text: &'a Encoded,
}

/// The story so far, and the byte address of each thing in it.
struct Image {
    chunk: Chunk,
    sizes: Sizes,
    routines: IdVec<RoutineId, usize>,
    strings: IdVec<StringId, usize>,
    tables: IdVec<TableId, usize>,
    words: IdVec<WordId, usize>,
    abbreviation_table: usize,
    routines_end: usize,
    /// What versions 6 and 7 add to a packed address of each kind, in bytes.
    routine_offset: usize,
    string_offset: usize,
}

impl Image {
    /// Counts the bytes that are not yet counted toward `part`.
    fn account(&mut self, part: &'static str) {
        self.sizes.add(part, self.chunk.len() - self.sizes.total);
    }

    fn pad(&mut self, unit: usize) {
        self.chunk.align(unit);
        self.account("padding");
    }

    /// Makes the word at `pointer` hold the address of what comes next.
    fn point(&mut self, pointer: usize) {
        self.chunk.set_word(pointer, self.chunk.len());
    }
}

impl Parts<'_> {
    pub fn link(&self, mut code: Code, sources: &Sources) -> Result<Assembled, Diagnostic> {
        let limits = self.limits;
        let tests_strings = code.values().flat_map(Body::instrs).any(is_string_test);
        let (mut image, mut routines) = self.lay_out(&code, tests_strings)?;
        if tests_strings && image.chunk.len() > 0x8000 * limits.unit {
            make_string_tests_unsigned(&mut code, limits.version);
            (image, routines) = self.lay_out(&code, true)?;
        }
        let reach = 0xffff * limits.unit;
        if matches!(limits.version, 6 | 7) && image.chunk.len() > reach {
            (image, routines) = self.lay_out(&code, true)?;
            self.choose_offsets(&mut image, reach)?;
        }
        // The first instruction needs a byte address too.
        let subject = "the data of the story (objects, dictionary and tables)";
        limits.check(None, subject, image.sizes.readable_bytes, "bytes", READABLE - limits.unit)?;
        limits.check(None, "the story", image.chunk.len(), "bytes", limits.story).map_err(
            |error| match image.chunk.len() / 0xffff {
                ..4 => error.hint("version 5 holds 256 KB"),
                4..8 => error.hint("version 8 holds 512 KB"),
                _ => error,
            },
        )?;

        for hole in std::mem::take(&mut image.chunk.holes) {
            let value = self.value(hole.value, &image);
            if hole.is_word {
                image.chunk.set_word(hole.at, value.into());
            } else if (-128..256).contains(&(value as i16)) {
                image.chunk.bytes[hole.at] = value as u8;
            } else {
                let name = match hole.value {
                    Operand::Address(constant) => self.program.constant(constant),
                    _ => value.to_string(),
                };
                let message = format!(
                    "`{name}` must fit in a byte, but is {value}, {} too much",
                    value - 255
                );
                return Err(Diagnostic::error(None, message));
            }
        }
        self.header(&mut image, &code);
        Ok(Assembled {
            info: self.info(&image, &routines, sources),
            abbreviations: self.text.abbreviations.iter().map(|(text, _)| text.clone()).collect(),
            sizes: self.sizes(image.sizes, &routines),
            story: image.chunk.bytes,
        })
    }

    /// Routines and strings each have an offset, and so each a `reach` of their own. The offset
    /// stays below the first of them, since a packed address of 0 means none.
    fn choose_offsets(&self, image: &mut Image, reach: usize) -> Result<(), Diagnostic> {
        const STEP: usize = 8;
        let offset = |subject, start: usize, end: usize| {
            let checked = self.limits.check(None, subject, end - start, "bytes", reach - STEP);
            checked.map_err(|error| error.hint("version 8 has 512 KB for both together"))?;
            Ok(end.saturating_sub(reach).next_multiple_of(STEP))
        };
        image.routine_offset = offset("the code", image.sizes.readable_bytes, image.routines_end)?;
        image.string_offset = offset("the text", image.routines_end, image.chunk.len())?;
        Ok(())
    }

    fn lay_out(
        &self,
        code: &Code,
        strings_last: bool,
    ) -> Result<(Image, IdVec<RoutineId, EncodedRoutine>), Diagnostic> {
        let program = self.program;
        let encode = |(id, body): (RoutineId, &Body)| {
            if body.blocks.is_empty() {
                Ok(EncodedRoutine::default())
            } else {
                self.encode(body, &program.routines[id])
            }
        };
        let routines = code.iter().map(encode).collect::<Result<_, _>>()?;
        let mut image = Image {
            chunk: Chunk::default(),
            sizes: Sizes::default(),
            routines: program.routines.ids().map(|_| 0).collect(),
            strings: program.strings.ids().map(|_| 0).collect(),
            tables: program.tables.ids().map(|_| 0).collect(),
            words: program.dictionary.words.ids().map(|_| 0).collect(),
            abbreviation_table: 0,
            routines_end: 0,
            routine_offset: 0,
            string_offset: 0,
        };
        self.readable_memory(&mut image)?;
        self.high_memory(&mut image, &routines, strings_last);
        Ok((image, routines))
    }

    fn value(&self, operand: Operand, image: &Image) -> u16 {
        let packed = |address: usize| address.div_ceil(self.limits.unit) as u16;
        match operand {
            Operand::Number(value) => value,
            Operand::FirstString(bias) => packed(image.routines_end).wrapping_add(bias),
            Operand::Var(variable) | Operand::Ref(variable) => self.variable(variable).into(),
            Operand::Address(Const::GlobalNumber(id)) => self.variable(Variable::Global(id)).into(),
            Operand::Address(Const::Routine(id)) => {
                packed(image.routines[id] - image.routine_offset)
            }
            Operand::Address(Const::String(id)) => packed(image.strings[id] - image.string_offset),
            Operand::Address(Const::Word(id)) => image.words[id] as u16,
            Operand::Address(Const::Table(id, offset)) => {
                (image.tables[id] as u16).wrapping_add_signed(offset)
            }
            Operand::Address(constant) => {
                self.numbering.value(constant).expect("all that is used has a number")
            }
        }
    }

    fn header(&self, image: &mut Image, code: &Code) {
        let header = &self.program.header;
        let wanted = code.values().flat_map(Body::instrs).map(|instr| match instr.op() {
            Z::SaveUndo | Z::RestoreUndo => 0x10,
            Z::SetColour | Z::SetTrueColour => 0x40,
            _ => 0,
        });
        let flags2 = wanted.fold(header.flags2, |flags, bit| flags | bit);
        let chunk = &mut image.chunk;
        chunk.bytes[at::VERSION] = header.version;
        chunk.bytes[at::FLAGS1] = header.flags1;
        chunk.bytes[at::SERIAL..][..6].copy_from_slice(&header.serial);
        chunk.set_word(at::RELEASE, header.release.into());
        chunk.set_word(at::FLAGS2, flags2.into());
        // Version 6 calls its first routine, and the others start inside it.
        let first = image.sizes.readable_bytes;
        let packed = (first - image.routine_offset) / self.limits.unit;
        chunk.set_word(at::START, if header.version == 6 { packed } else { first + 1 });
        chunk.set_word(at::ROUTINE_OFFSET, image.routine_offset / 8);
        chunk.set_word(at::STRING_OFFSET, image.string_offset / 8);
        chunk.set_word(at::LENGTH, chunk.len() / length_unit(header.version) as usize);
        chunk.set_word(at::CHECKSUM, checksum(&chunk.bytes).into());
    }
}

fn is_string_test(instr: &Instr) -> bool {
    matches!(instr.operands[..], [_, Operand::FirstString(_)])
}

/// Comparisons are signed, so where packed addresses reach the sign bit, both sides flip it.
fn make_string_tests_unsigned(code: &mut Code, version: u8) {
    const SIGN: u16 = 0x8000;
    for block in code.values_mut().flat_map(|body| body.blocks.values_mut()) {
        if let Some(mut test) = block.instrs.pop_if(|instr| is_string_test(instr)) {
            let flip =
                Instr::new(Z::Add, version, &[test.operands[0], Operand::Number(SIGN)], test.span);
            test.operands = vec![Operand::STACK, Operand::FirstString(SIGN)];
            block.instrs.extend([Instr { store: Some(Variable::Stack), ..flip }, test]);
        }
    }
}
