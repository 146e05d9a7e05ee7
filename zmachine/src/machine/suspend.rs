//! Putting a game away while it waits for input, with no help from the story.
//!
//! Quetzal alone cannot do that: it resumes only at a `save`, and leaves out the screen's state.
//!
//! ```text
//! FORM ARCS
//!   Wait   words: version 1, the input in progress, the windows, the streams, the random numbers
//!   Line   what the line already holds, in UTF-8
//!   Play   a Quetzal file whose address is that of the input's store byte
//!   Undo   a Quetzal file for each of the last turns, oldest first
//! ```

use std::sync::Arc;

use super::input::{Prompt, Read};
use super::windows::Windows;
use super::{Machine, Options, Stop};
use crate::iff::{self, Chunk};
use crate::output::{Colour, Position, Style};
use crate::quetzal::{self, QuetzalError};
use crate::random::Random;
use crate::story::Story;

const FORM: &iff::Id = b"ARCS";
const VERSION: u16 = 1;
const UNDO_KEPT: usize = 5;
const DAMAGED: QuetzalError = QuetzalError::Damaged("input");

impl Machine {
    /// `None` unless the story waits for a line or a key, outside any timer routine.
    pub fn suspend(&self) -> Option<Vec<u8>> {
        let (Some(Ok(Stop::Line(_) | Stop::Key(_))), [read], []) =
            (&self.waiting, &self.reads[..], &self.streams.tables[..])
        else {
            return None;
        };
        let Windows { upper_selected, split, cursor, style, fixed_font, fixed_style, band, .. } =
            self.windows;
        let flags = [
            read.buffers.is_some(),
            upper_selected,
            style.reverse,
            style.bold,
            style.italic,
            fixed_font[0],
            fixed_font[1],
            fixed_style,
            self.streams.screen_off,
            self.streams.transcript_open,
        ];
        let (text, parse) = read.buffers.unwrap_or_default();
        let words = [
            VERSION,
            flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u16::from(flag)),
            text,
            parse,
            read.prompt.capacity as u16,
            read.prompt.timer.unwrap_or(0),
            read.routine,
            split,
            cursor.row,
            cursor.column,
            colour_word(style.foreground),
            colour_word(style.background),
            band.into(),
            self.random.state(),
        ]
        .map(u16::to_be_bytes);
        let play = quetzal::write(&self.story, &self.state());
        let undo = self.undo.iter().skip(self.undo.len().saturating_sub(UNDO_KEPT));
        let undo: Vec<_> = undo.map(|state| quetzal::write(&self.story, state)).collect();
        let mut chunks = vec![
            Chunk { id: *b"Wait", data: words.as_flattened() },
            Chunk { id: *b"Line", data: read.prompt.initial.as_bytes() },
            Chunk { id: *b"Play", data: &play },
        ];
        chunks.extend(undo.iter().map(|data| Chunk { id: *b"Undo", data }));
        Some(iff::write(FORM, &chunks))
    }

    /// The machine that `suspend` put away, waiting for the same input.
    pub fn wake(story: &Story, options: Options, file: &[u8]) -> Result<Self, QuetzalError> {
        if !iff::is_form(file, FORM) {
            return Err(QuetzalError::NotQuetzal);
        }
        let chunks = iff::read(file).ok_or(QuetzalError::Truncated)?;
        let chunk = |id| iff::find(&chunks, id).ok_or(DAMAGED);
        let words = chunk(b"Wait")?.as_chunks().0.first_chunk().ok_or(DAMAGED)?;
        let [VERSION, flags, text, parse, capacity, timer, routine, screen @ .., random]: [u16;
            14] = words.map(u16::from_be_bytes)
        else {
            return Err(DAMAGED);
        };
        let [split, row, column, foreground, background, band] = screen;
        let [is_line, upper_selected, reverse, bold, italic, fixed @ .., screen_off, transcript]: [bool;
            10] = std::array::from_fn(|bit| flags >> bit & 1 != 0);
        let (foreground, background) = (colour(foreground)?, colour(background)?);

        let mut machine = Self::new(story, options);
        machine.windows = Windows {
            upper_selected,
            split,
            cursor: Position { row, column },
            style: Style { reverse, bold, italic, foreground, background },
            fixed_font: [fixed[0], fixed[1]],
            fixed_style: fixed[2],
            band: band as u8,
            ..Windows::default()
        };
        (machine.streams.screen_off, machine.streams.transcript_open) = (screen_off, transcript);
        machine.random = Random::new(random);
        let state = quetzal::read(story, chunk(b"Play")?)?;
        // `load` keeps the flags for a transcript and for fixed pitch that it finds.
        machine.ram.dynamic.clone_from(&state.dynamic);
        machine.load(state);
        for undo in chunks.iter().filter(|chunk| chunk.id == *b"Undo") {
            machine.undo.push_back(Arc::new(quetzal::read(story, undo.data)?));
        }
        let prompt = Prompt {
            capacity: capacity.into(),
            initial: str::from_utf8(chunk(b"Line")?).map_err(|_| DAMAGED)?.to_owned(),
            timer: (timer != 0).then_some(timer),
            cursor: machine.upper_cursor(),
        };
        let buffers = is_line.then_some((text, parse));
        machine.await_input(Read { buffers, routine, prompt, address: machine.pc });
        Ok(machine)
    }
}

const NAMED_COLOURS: [Colour; 9] = {
    use Colour::*;
    [Default, Black, Red, Green, Yellow, Blue, Magenta, Cyan, White]
};
const TRUE_COLOUR: u16 = 0x8000;

fn colour_word(colour: Colour) -> u16 {
    match colour {
        Colour::True(bits) => TRUE_COLOUR | bits,
        _ => NAMED_COLOURS.iter().take_while(|&&named| named != colour).count() as u16,
    }
}

fn colour(word: u16) -> Result<Colour, QuetzalError> {
    match word.checked_sub(TRUE_COLOUR) {
        Some(bits) => Ok(Colour::True(bits)),
        None => NAMED_COLOURS.get(usize::from(word)).copied().ok_or(DAMAGED),
    }
}
