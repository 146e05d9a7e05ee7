//! The operations that write to and search memory, and lexical analysis.

use super::options::FLAGS2_LOW;
use super::{Machine, Step};
use crate::dictionary::Dictionary;
use crate::fault::FaultKind;
use crate::header::{self, at};
use crate::memory::Memory;

/// The form of `scan_table` when none is given: words, two bytes apart.
const WORD_FIELDS: u16 = 0x82;

impl Machine {
    /// A write by the story to an address of its choice.
    #[inline(always)]
    pub(super) fn write(&mut self, address: u32, bytes: &[u8]) -> Step {
        if (address as usize) < header::SIZE {
            return self.write_header(address, bytes);
        }
        self.ram.write(address, bytes)
    }

    #[cold]
    fn write_header(&mut self, address: u32, bytes: &[u8]) -> Step {
        for (at, &byte) in (address as usize..header::SIZE).zip(bytes) {
            if self.ram.dynamic[at] != byte && !(at::FLAGS2..=FLAGS2_LOW).contains(&at) {
                self.tolerate(FaultKind::HeaderWrite(at as u32))?;
            }
        }
        self.ram.write(address, bytes)?;
        self.open_transcript_if_wanted();
        Ok(())
    }

    pub(super) fn scan_table(
        &mut self,
        wanted: u16,
        table: u16,
        count: u16,
        form: Option<u16>,
    ) -> Step {
        let form = form.unwrap_or(WORD_FIELDS);
        for index in 0..count {
            let address = table.wrapping_add(index.wrapping_mul(form & 0x7f));
            let found = match form & 0x80 {
                0 => self.ram.byte(address.into())?.into(),
                _ => self.ram.word(address.into())?,
            };
            if found == wanted {
                self.store(address)?;
                return self.branch(true);
            }
        }
        self.store(0)?;
        self.branch(false)
    }

    pub(super) fn copy_table(&mut self, from: u16, to: u16, size: i16) -> Step {
        let (from, to, length) = (u32::from(from), u32::from(to), size.unsigned_abs());
        match (to, size) {
            (_, 0) => Ok(()),
            (0, _) => self.write(from, &vec![0; length.into()]),
            (_, 1..) => self.write(to, &self.ram.bytes(from, length)?),
            // A negative size copies forwards even over bytes that are still to be read.
            _ => (0..length.into())
                .try_for_each(|index| self.write(to + index, &[self.ram.byte(from + index)?])),
        }
    }

    pub(super) fn encode_text(&mut self, text: u16, length: u16, coded: u16) -> Step {
        let word = self.ram.bytes(text.into(), length.min(9))?;
        self.write(coded.into(), &self.story.codec().encode_word(&word))
    }

    /// The letters in a text buffer, and their offset in it.
    pub(super) fn buffered_text(&self, buffer: u16) -> Step<(Vec<u8>, usize)> {
        let buffer = u32::from(buffer);
        if self.version() >= 5 {
            return Ok((self.ram.bytes(buffer + 2, self.ram.byte(buffer + 1)?.into())?, 2));
        }
        let letters = (buffer + 1..buffer + 256).map(|address| self.ram.byte(address));
        Ok((letters.take_while(|letter| *letter != Ok(0)).collect::<Step<_>>()?, 1))
    }

    /// With `keep_unknown`, the slot of a word that is not in the dictionary stays as it is.
    pub(super) fn tokenise(
        &mut self,
        text: u16,
        parse: u16,
        dictionary: u16,
        keep_unknown: bool,
    ) -> Step {
        let dictionary = match dictionary {
            0 => self.dictionary()?,
            address => Dictionary::at(&self.ram, address)?,
        };
        let (letters, offset) = self.buffered_text(text)?;
        let parse = u32::from(parse);
        let mut words = dictionary.split(&letters);
        words.truncate(self.ram.byte(parse)?.into());
        self.write(parse + 1, &[words.len() as u8])?;
        for (word, slot) in words.into_iter().zip((parse + 2..).step_by(4)) {
            let entry = self.look_up(&dictionary, &letters[word.clone()])?;
            if entry.is_some() || !keep_unknown {
                let [high, low] = (entry.unwrap_or(0) as u16).to_be_bytes();
                self.write(slot, &[high, low, word.len() as u8, (word.start + offset) as u8])?;
            }
        }
        Ok(())
    }

    fn look_up(&self, dictionary: &Dictionary, typed: &[u8]) -> Step<Option<u32>> {
        let find = |word: &[u8]| dictionary.find(&self.ram, &self.story.codec().encode_word(word));
        let respelt = self.options.respellings.iter().filter_map(|way| way.apply(typed));
        let mut attempts = std::iter::once(find(typed)).chain(respelt.map(|word| find(&word)));
        attempts.find_map(Result::transpose).transpose()
    }
}
