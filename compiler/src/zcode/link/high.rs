//! High memory: routines, strings, and the abbreviations, which fill the gaps between them.
//!
//! For paging, library routines come first and each room's routines follow together. Strings that
//! are values come after all routines, also by room.

use arcc_zmachine::header::{at, length_unit};

use super::encode::EncodedRoutine;
use super::{Image, Parts};
use crate::ids::IdVec;
use crate::ir::{RoutineId, StringId};

/// A larger story will not be all in memory on an 8-bit machine.
const PAGED: usize = 40 << 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Routine(RoutineId),
    String(StringId),
}

impl Parts<'_> {
    /// With `strings_last`, one comparison tells a string from a routine.
    pub(super) fn high_memory(
        &self,
        image: &mut Image,
        routines: &IdVec<RoutineId, EncodedRoutine>,
        strings_last: bool,
    ) {
        let (program, unit) = (self.program, self.limits.unit);
        let present = routines.iter().filter(|(_, routine)| routine.chunk.len() > 0);
        let mut pieces: Vec<Piece> = present
            .map(|(id, _)| Piece::Routine(id))
            .chain(self.packed.iter().copied().map(Piece::String))
            .collect();
        let size = |piece: &Piece| match *piece {
            Piece::Routine(id) => routines[id].chunk.len(),
            Piece::String(id) => self.text.strings[id].len(),
        };
        let is_paged = image.chunk.len() + pieces.iter().map(size).sum::<usize>() > PAGED;
        // The start has a byte address. Then comes what every turn needs, then each room's own.
        pieces.sort_by_key(|&piece| match piece {
            Piece::Routine(id) => {
                let routine = &program.routines[id];
                (
                    Some(id) != program.entry,
                    false,
                    routine.room.filter(|_| !routine.library),
                    !routine.library,
                )
            }
            Piece::String(id) => (true, strings_last || !is_paged, program.strings[id].room, true),
        });

        // An abbreviation needs only an even address, so it can use up the gap before a routine.
        // In a paged story they all stay together, where every string can reach them cheaply.
        let mut waiting: Vec<usize> = (0..self.text.abbreviations.len()).collect();
        let length = |number: usize| self.text.abbreviations[number].1.len();
        let mut fillers: Vec<usize> =
            waiting.extract_if(.., |number| !is_paged && length(*number) % unit != 0).collect();
        waiting.into_iter().for_each(|number| self.abbreviation(number, image));

        image.pad(unit);
        image.point(at::HIGH_BASE);
        image.sizes.readable_bytes = image.chunk.len();
        for piece in pieces {
            let gap = image.chunk.len().next_multiple_of(2).wrapping_neg() % unit;
            if let Some(index) = fillers.iter().position(|&number| length(number) % unit == gap) {
                self.abbreviation(fillers.swap_remove(index), image);
            }
            image.pad(unit);
            match piece {
                Piece::Routine(id) => {
                    image.routines[id] = image.chunk.append(&routines[id].chunk);
                    image.routines_end = image.chunk.len();
                    image.account("code");
                }
                Piece::String(id) => {
                    image.strings[id] = image.chunk.len();
                    image.chunk.bytes.extend(&self.text.strings[id]);
                    image.account("strings");
                }
            }
        }
        fillers.into_iter().for_each(|number| self.abbreviation(number, image));
        image.pad(length_unit(self.limits.version) as usize);
    }

    fn abbreviation(&self, number: usize, image: &mut Image) {
        image.pad(2);
        image.chunk.set_word(image.abbreviation_table + 2 * number, image.chunk.len() / 2);
        image.chunk.bytes.extend(&self.text.abbreviations[number].1);
        image.account("abbreviations");
    }
}
