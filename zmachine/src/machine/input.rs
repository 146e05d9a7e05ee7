//! Lines and keys from the player, and the timer routines that interrupt them.

use super::stack::Return;
use super::{Machine, Step, Stop};
use crate::memory::Memory;
use crate::output::{Output, Position};
use crate::zscii;

/// In a table of terminating characters: any function key.
const ANY_FUNCTION_KEY: u8 = 255;

/// The details of a request for a line or a key.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Prompt {
    /// The most characters that the line may have.
    pub capacity: usize,
    /// What the line already holds.
    pub initial: String,
    /// Tenths of a second between calls of `tick`.
    pub timer: Option<u16>,
    /// Where the input is, if in the upper window.
    pub cursor: Option<Position>,
}

#[derive(Debug, Clone)]
pub(super) struct Read {
    /// The text and parse buffers of a line; none for a key.
    pub buffers: Option<(u16, u16)>,
    pub routine: u16,
    pub prompt: Prompt,
    /// The instruction's address.
    pub address: u32,
}

impl Machine {
    pub(super) fn read_line(&mut self, text: u16, parse: u16, tenths: u16, routine: u16) -> Step {
        self.show_status()?;
        let mut prompt =
            Prompt { capacity: self.ram.byte(text.into())?.into(), ..Prompt::default() };
        if self.version() < 5 {
            // The terminating zero takes one place.
            prompt.capacity = prompt.capacity.saturating_sub(1);
        } else {
            let left_over = self.buffered_text(text)?.0.into_iter().take(prompt.capacity);
            let charset = &self.story.codec().charset;
            prompt.initial = left_over
                .filter_map(|code| charset.to_char(code.into()))
                .filter(|&letter| letter != '\n')
                .collect();
        }
        prompt.cursor = self.take_back(&prompt.initial);
        self.start_read(Some((text, parse)), prompt, tenths, routine);
        Ok(())
    }

    /// Hands text that the story has printed over to the line editor. Gives the upper cursor.
    fn take_back(&mut self, initial: &str) -> Option<Position> {
        match self.upper_cursor() {
            Some(Position { row, column }) => {
                let column = column.saturating_sub(initial.chars().count() as u16);
                self.move_below(Position { row, column }, 0);
            }
            None if initial.is_empty() => {}
            None => self.emit(Output::Retract(initial.to_owned())),
        }
        self.upper_cursor()
    }

    pub(super) fn read_key(&mut self, tenths: u16, routine: u16) -> Step {
        let prompt = Prompt { cursor: self.upper_cursor(), ..Prompt::default() };
        self.start_read(None, prompt, tenths, routine);
        Ok(())
    }

    fn start_read(
        &mut self,
        buffers: Option<(u16, u16)>,
        prompt: Prompt,
        tenths: u16,
        routine: u16,
    ) {
        let timer = (tenths != 0 && routine != 0).then_some(tenths);
        self.await_input(Read {
            buffers,
            routine,
            prompt: Prompt { timer, ..prompt },
            address: self.current,
        });
    }

    pub(super) fn await_input(&mut self, read: Read) {
        let stop = if read.buffers.is_some() { Stop::Line } else { Stop::Key };
        self.wait(stop(read.prompt.clone()));
        self.current = read.address;
        self.reads.push(read);
    }

    /// Answers `Stop::Line` with the whole line, ended by Enter.
    pub fn enter(&mut self, line: &str) {
        self.finish_line(line, zscii::NEWLINE);
    }

    /// Answers `Stop::Line` with a line that the key `terminator` ended.
    pub fn finish_line(&mut self, line: &str, terminator: u8) {
        if let Some(Ok(Stop::Line(_))) = self.waiting {
            self.resume(|machine| machine.finish_read(line, terminator));
        }
    }

    /// Answers `Stop::Key` with a ZSCII code.
    pub fn press(&mut self, key: u8) {
        if let Some(Ok(Stop::Key(_))) = self.waiting {
            self.resume(|machine| machine.finish_read("", key));
        }
    }

    /// The ZSCII for a typed character: a plain look-alike, or `?`, if the story lacks it.
    pub fn key_of(&self, character: char) -> u8 {
        let known = |character| self.story.codec().charset.to_zscii(character);
        known(character).or_else(|| known(zscii::plain_punctuation(character)?)).unwrap_or(b'?')
    }

    /// Whether `key` ends a line, by the story's table of terminating characters.
    pub fn terminates(&self, key: u8) -> bool {
        let table = u32::from(self.story.header().terminators);
        let mut codes = (table..).map_while(|at| self.ram.byte(at).ok().filter(|&code| code != 0));
        let function_key = matches!(key, 129..=154 | 252..=254);
        table != 0 && function_key && codes.any(|code| code == key || code == ANY_FUNCTION_KEY)
    }

    /// Answers a timed `Stop::Line` or `Stop::Key`: its time is up, with `typed` on the line.
    pub fn tick(&mut self, typed: &str) {
        let waits = matches!(self.waiting, Some(Ok(Stop::Line(_) | Stop::Key(_))));
        if let Some(read) =
            self.reads.last_mut().filter(|read| waits && read.prompt.timer.is_some())
        {
            typed.clone_into(&mut read.prompt.initial);
            let routine = read.routine;
            self.resume(|machine| machine.call(routine, &[], Return::Timer));
        }
    }

    pub(super) fn timer_returned(&mut self, abandon: bool) -> Step {
        if abandon {
            return self.finish_read("", 0);
        }
        if let Some(mut read) = self.reads.pop() {
            read.prompt.cursor = self.upper_cursor();
            self.await_input(read);
        }
        Ok(())
    }

    fn finish_read(&mut self, line: &str, key: u8) -> Step {
        let Some(read) = self.reads.pop() else { return Ok(()) };
        self.current = read.address;
        let Some((text, parse)) = read.buffers else {
            self.record("", key);
            return self.store(key.into());
        };
        let plain = line.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        let line: String = plain.take(read.prompt.capacity).collect();
        // What was typed before a timeout stays on the screen, though the story gets none of it.
        self.echo(if key == 0 { &read.prompt.initial } else { &line }, key);
        self.record(&line, key);

        let mut letters: Vec<u8> = line.chars().map(|letter| self.lower_case(letter)).collect();
        if self.version() < 5 {
            letters.push(0);
        } else {
            letters.insert(0, letters.len() as u8);
        }
        self.write(u32::from(text) + 1, &letters)?;
        if parse != 0 {
            self.tokenise(text, parse, 0, false)?;
        }
        if self.version() < 5 { Ok(()) } else { self.store(key.into()) }
    }

    fn lower_case(&self, letter: char) -> u8 {
        let lower = letter
            .to_lowercase()
            .next()
            .and_then(|lower| self.story.codec().charset.to_zscii(lower));
        lower.unwrap_or_else(|| self.key_of(letter))
    }

    fn echo(&mut self, line: &str, key: u8) {
        let text = [line, if key == zscii::NEWLINE { "\n" } else { "" }].concat();
        self.transcribe(&text);
        match self.upper_cursor() {
            Some(_) => self.show(&text),
            None => self.emit(Output::Typed(text)),
        }
    }
}
