//! Dynamic and static memory.
//!
//! ```text
//! dynamic   header, writable tables, header extension, objects, globals, pooled constants
//! static    abbreviation table, alphabets, Unicode table, read-only tables, dictionary, IFID
//! ```
//!
//! Gaps are used: the defaults of the unused low properties lie over other data, and the IFID is
//! the first content of an input buffer.

use arcc_zmachine::header::{self, at};
use arcc_zmachine::text::standard_alphabets;
use arcc_zmachine::zscii::Charset;

use super::{Image, Parts};
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, Const, Datum, TableId, WordId};

/// The word of the header's extension that points to the Unicode table.
const UNICODE_WORD: u8 = 3;

impl Parts<'_> {
    pub(super) fn readable_memory(&self, image: &mut Image) -> Result<(), Diagnostic> {
        let program = self.program;
        let mut ifid = program.header.ifid.as_ref().map(|ifid| format!("UUID://{ifid}//"));
        image.chunk.bytes.resize(header::SIZE, 0);
        image.account("header");

        for &id in &self.numbering.writable {
            let table = &program.tables[id];
            let size = Datum::size(&table.data);
            // Catalogues look for the IFID in the file, so the story is free to write over it.
            match ifid.take_if(|ifid| table.access == Access::Scratch && ifid.len() <= size) {
                Some(ifid) => {
                    image.tables[id] = image.chunk.len();
                    image.chunk.bytes.extend(ifid.bytes().chain(std::iter::repeat(0)).take(size));
                }
                None => self.table(id, image),
            }
        }
        image.account("writable tables");

        let extras = &self.text.codec.charset;
        let (extension, has_unicode) = (image.chunk.len(), *extras != Charset::default());
        let unicode_pointer = has_unicode.then_some(extension + 2 * usize::from(UNICODE_WORD));
        let words = program.header.extension_words.max(if has_unicode { UNICODE_WORD } else { 0 });
        if words > 0 && self.limits.version >= 5 {
            image.point(at::EXTENSION);
            image.chunk.word(words.into());
            (0..words).for_each(|_| image.chunk.word(0));
        }
        image.account("header");

        let objects = self.objects(&mut image.chunk)?;
        image.chunk.set_word(at::OBJECTS, objects);
        image.account("objects");

        image.point(at::GLOBALS);
        for slot in &self.globals.variables {
            image
                .chunk
                .data(&[Datum::Word(slot.map_or(Const::Int(0), |id| program.globals[id].initial))]);
        }
        image.account("globals");
        self.globals.constants.iter().for_each(|&constant| image.chunk.hole(constant, true));
        image.account("constants in globals");

        image.point(at::STATIC_BASE);
        image.sizes.dynamic_bytes = image.chunk.len();
        image.point(at::ABBREVIATIONS);
        image.abbreviation_table = image.chunk.len();
        self.text.abbreviations.iter().for_each(|_| image.chunk.word(0));
        image.account("abbreviations");

        if self.text.codec.alphabets != standard_alphabets(self.limits.version) {
            image.point(at::ALPHABET);
            image.chunk.bytes.extend(self.text.codec.alphabets.as_flattened());
        }
        if let Some(pointer) = unicode_pointer {
            image.point(pointer);
            image.chunk.bytes.push(extras.extras.len() as u8);
            extras.extras.iter().for_each(|&character| image.chunk.word(character as u16));
        }
        image.account("character tables");

        for (id, table) in program.tables.iter() {
            if table.access == Access::ReadOnly && self.usage.tables[id].is_used() {
                self.table(id, image);
            }
        }
        image.account("read-only tables");
        if let Some(id) = program.header.terminators {
            image.chunk.set_word(at::TERMINATORS, image.tables[id]);
        }

        self.dictionary(image)?;
        image.account("dictionary");
        image.chunk.bytes.extend(ifid.unwrap_or_default().bytes());
        image.account("header");
        Ok(())
    }

    fn table(&self, id: TableId, image: &mut Image) {
        image.tables[id] = image.chunk.len();
        image.chunk.data(&self.program.tables[id].data);
    }

    fn dictionary(&self, image: &mut Image) -> Result<(), Diagnostic> {
        let (words, keys) = (&self.program.dictionary.words, &self.text.words);
        let data_bytes = words.values().map(|word| Datum::size(&word.data)).max().unwrap_or(0);
        let entry_bytes = self.text.codec.word_bytes() + data_bytes;
        self.limits.check(None, "a dictionary entry", entry_bytes, "bytes", 255)?;
        self.limits.check(None, "the dictionary", self.text.separators.len(), "separators", 255)?;
        let mut sorted: Vec<WordId> = words.ids().collect();
        sorted.sort_by_key(|&id| &keys[id]);
        if let Some(&[a, b]) = sorted.windows(2).find(|pair| keys[pair[0]] == keys[pair[1]]) {
            let message =
                format!("the dictionary cannot tell `{}` from `{}`", words[a].text, words[b].text);
            return Err(Diagnostic::error(None, message).hint("make them differ nearer the start"));
        }

        image.point(at::DICTIONARY);
        let chunk = &mut image.chunk;
        chunk.bytes.push(self.text.separators.len() as u8);
        chunk.bytes.extend(&self.text.separators);
        chunk.bytes.push(entry_bytes as u8);
        chunk.word(sorted.len() as u16);
        for id in sorted {
            image.words[id] = chunk.len();
            chunk.bytes.extend(&keys[id]);
            chunk.data(&words[id].data);
            chunk.bytes.resize(image.words[id] + entry_bytes, 0);
        }
        Ok(())
    }
}
