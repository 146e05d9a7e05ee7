//! Printing, and the streams that carry it (Standard, section 7).

use std::mem;

use super::options::{FLAGS2_LOW, TRANSCRIPT};
use super::{Machine, Step, Stop};
use crate::fault::FaultKind;
use crate::opcode::Op;
use crate::output::Output;
use crate::zscii;

/// A run stops when about this many bytes of output wait, so that no story can fill the memory.
const BACKLOG: usize = 4 << 20;

/// How a story tells that it has outgrown a limit of its own, and goes on as best it can.
const FAULT_MARK: &str = "[Story fault: ";

/// A stream that needs a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    /// Output stream 2.
    Transcript,
    /// Output stream 4: the player's commands.
    Recording,
    /// Input stream 1: commands from a file.
    Replay,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Streams {
    queue: Vec<Output>,
    backlog: usize,
    pub screen_off: bool,
    /// The player is asked for the file once, however often the story stops and starts.
    pub transcript_open: bool,
    recording: bool,
    /// Stream 3, innermost last: each table's address and the characters written so far.
    pub tables: Vec<(u16, u16)>,
    /// Kept between prints for their allocations alone.
    codes: Vec<u16>,
    text: String,
}

impl Machine {
    /// All that the story has shown since the last call.
    pub fn take_output(&mut self) -> Vec<Output> {
        self.streams.backlog = 0;
        mem::take(&mut self.streams.queue)
    }

    pub(crate) fn emit(&mut self, output: Output) {
        self.streams.queue.push(output);
        self.count_output(size_of::<Output>());
    }

    pub(super) fn last_output(&mut self) -> Option<&mut Output> {
        self.streams.queue.last_mut()
    }

    fn count_output(&mut self, bytes: usize) {
        self.streams.backlog += bytes;
        if self.is_backed_up() {
            self.limit = 0;
        }
    }

    pub(super) fn is_backed_up(&self) -> bool {
        self.streams.backlog > BACKLOG
    }

    /// Gives the address after the string.
    pub(super) fn print_string(&mut self, address: u32) -> Step<u32> {
        let mut codes = mem::take(&mut self.streams.codes);
        let end = self.story.codec().decode(&self.ram, address, &mut codes)?;
        self.print_zscii(&codes)?;
        codes.clear();
        self.streams.codes = codes;
        Ok(end)
    }

    pub(super) fn print_zscii(&mut self, codes: &[u16]) -> Step {
        let mut codes = codes.iter().copied().filter(|&code| code != 0);
        if !self.streams.tables.is_empty() {
            return codes
                .try_for_each(|code| self.print_to_table(u8::try_from(code).unwrap_or(b'?')));
        }
        let mut text = mem::take(&mut self.streams.text);
        let charset = &self.story.codec().charset;
        for code in codes {
            text.push(match charset.to_char(code) {
                Some(character) => character,
                None => self.tolerate(FaultKind::Unprintable(code)).map(|()| stand_in(code))?,
            });
        }
        self.print(&text)?;
        text.clear();
        self.streams.text = text;
        Ok(())
    }

    pub(super) fn print(&mut self, text: &str) -> Step {
        if !self.streams.tables.is_empty() {
            return text.chars().try_for_each(|character| {
                self.print_to_table(self.story.codec().charset.to_zscii(character).unwrap_or(b'?'))
            });
        }
        self.count_output(text.len());
        if !self.streams.screen_off {
            self.show(text);
        }
        self.transcribe(text);
        if self.options.strict && text.contains(FAULT_MARK) {
            return Err(FaultKind::Reported);
        }
        Ok(())
    }

    fn print_to_table(&mut self, code: u8) -> Step {
        let Some((table, length)) = self.streams.tables.last_mut() else { return Ok(()) };
        let address = u32::from(*table) + 2 + u32::from(*length);
        *length = length.saturating_add(1);
        self.write(address, &[code])
    }

    pub(super) fn print_unicode(&mut self, code: u16) -> Step {
        self.print(self.printable(code).unwrap_or('?').encode_utf8(&mut [0; 4]))
    }

    /// Bit 0: it can be printed. Bit 1: it can be typed.
    pub(super) fn check_unicode(&self, code: u16) -> u16 {
        let typed = |character: char| match self.options.unicode {
            Some(_) => character.is_ascii(),
            None => self.story.codec().charset.to_zscii(character).is_some(),
        };
        self.printable(code).map_or(0, |character| 1 | u16::from(typed(character)) << 1)
    }

    fn printable(&self, code: u16) -> Option<char> {
        let font = self.options.unicode.as_deref();
        zscii::printable(code).filter(|c| c.is_ascii() || font.is_none_or(|font| font.contains(c)))
    }

    pub(super) fn print_table(&mut self, table: u16, width: u16, height: u16, skip: u16) -> Step {
        let corner = self.upper_cursor().filter(|_| self.streams.tables.is_empty());
        let mut address = u32::from(table);
        for row in 0..height {
            match corner {
                Some(corner) => self.move_below(corner, row),
                None if row > 0 => self.print("\n")?,
                None => {}
            }
            let codes: Vec<u16> =
                self.ram.bytes(address, width)?.into_iter().map(u16::from).collect();
            self.print_zscii(&codes)?;
            address = address.saturating_add(u32::from(width) + u32::from(skip)).min(u32::MAX / 2);
        }
        Ok(())
    }

    pub(super) fn output_stream(&mut self, stream: i16, table: Option<u16>) -> Step {
        let op = Op::OutputStream;
        match stream {
            0 => {}
            1 | -1 => self.streams.screen_off = stream < 0,
            2 | -2 => self.set_transcript(stream > 0),
            3 if self.streams.tables.len() == 16 => return Err(FaultKind::StreamsTooDeep),
            3 => self.streams.tables.push((table.ok_or(FaultKind::MissingOperand(op))?, 0)),
            -3 => {
                if let Some((table, length)) = self.streams.tables.pop() {
                    self.write(table.into(), &length.to_be_bytes())?;
                }
            }
            4 if self.streams.recording => {}
            4 => self.wait(Stop::Open(Stream::Recording)),
            -4 => self.streams.recording = false,
            value => self.tolerate(FaultKind::BadOperand { op, value })?,
        }
        Ok(())
    }

    pub(super) fn input_stream(&mut self, stream: u16) -> Step {
        match stream {
            0 => self.emit(Output::Keyboard),
            1 => self.wait(Stop::Open(Stream::Replay)),
            _ => {
                self.tolerate(FaultKind::BadOperand { op: Op::InputStream, value: stream as i16 })?
            }
        }
        Ok(())
    }

    pub(super) fn reset_streams(&mut self) {
        self.streams.tables.clear();
        self.streams.screen_off = false;
    }

    fn transcribing(&self) -> bool {
        self.ram.dynamic[FLAGS2_LOW] & TRANSCRIPT != 0
    }

    pub(crate) fn set_transcript(&mut self, on: bool) {
        let flags = &mut self.ram.dynamic[FLAGS2_LOW];
        *flags = *flags & !TRANSCRIPT | u8::from(on);
        self.open_transcript_if_wanted();
    }

    pub(super) fn open_transcript_if_wanted(&mut self) {
        if self.transcribing() && !self.streams.transcript_open {
            self.wait(Stop::Open(Stream::Transcript));
        }
    }

    /// Records that the file of `stream` is open or, perhaps after a failed write, is not.
    pub(crate) fn set_open(&mut self, stream: Stream, open: bool) {
        match stream {
            Stream::Transcript => {
                self.streams.transcript_open = open;
                self.set_transcript(open);
            }
            Stream::Recording => self.streams.recording = open,
            Stream::Replay => {}
        }
    }

    pub(super) fn transcribe(&mut self, text: &str) {
        if self.transcribing() && self.upper_cursor().is_none() {
            self.emit(Output::Transcript(text.to_owned()));
        }
    }

    /// Writes an input to stream 4. A key other than Enter follows as its code in brackets.
    pub(super) fn record(&mut self, text: &str, key: u8) {
        if self.streams.recording {
            let key = if key == zscii::NEWLINE { String::new() } else { format!("[{key}]") };
            self.emit(Output::Command(format!("{}{key}\n", text.replace('[', "[91]"))));
        }
    }
}

/// What to show for a code that is not defined for output. Old stories do print the first three.
fn stand_in(code: u16) -> char {
    match code {
        9 | 11 => ' ',
        10 => '\n',
        _ => '?',
    }
}
