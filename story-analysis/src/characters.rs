//! The characters that a story prints.

use std::collections::BTreeMap;

use arcc_zmachine::dictionary::Dictionary;
use arcc_zmachine::objects::Objects;
use arcc_zmachine::opcode::Op;

use crate::Analysis;

pub(crate) struct Text {
    /// All its strings, one after another.
    pub prose: String,
    /// Those of its text and tables, the commonest first.
    pub characters: Vec<char>,
}

impl Analysis<'_> {
    pub(crate) fn text(&self) -> Text {
        let mut codes = Vec::new();
        for address in self.string_addresses() {
            // What does not decode is no text, and so prints nothing.
            let _ = self.codec.decode(self.story, address, &mut codes);
            codes.push(b' '.into());
        }
        codes.extend(self.constants_of(Op::PrintChar));
        let charset = &self.codec.charset;
        let prose: String = codes.into_iter().filter_map(|code| charset.to_char(code)).collect();
        let unicode =
            self.constants_of(Op::PrintUnicode).filter_map(|code| char::from_u32(code.into()));
        let own_table = charset.extras.iter().copied().filter(|_| self.header.unicode_table != 0);
        let mut counts = BTreeMap::new();
        for character in prose.chars().chain(unicode).chain(own_table) {
            *counts.entry(character).or_insert(0_u32) += 1;
        }
        let mut characters: Vec<_> = counts.keys().copied().collect();
        // Where glyphs run out, a small letter is the one more likely to be typed or computed.
        characters
            .sort_by_key(|c| (std::cmp::Reverse(counts[c]), !c.is_ascii() && c.is_uppercase()));
        Text { prose, characters }
    }

    fn constants_of(&self, op: Op) -> impl Iterator<Item = u16> {
        let instructions = self.instructions().filter(move |instruction| instruction.op() == op);
        instructions.filter_map(|instruction| instruction.operands.first()?.constant())
    }

    fn string_addresses(&self) -> Vec<u32> {
        let inline = self.instructions().filter_map(|instruction| instruction.text.clone());
        let mut addresses: Vec<_> = inline.map(|text| text.start).collect();
        addresses.extend(self.constants_of(Op::PrintAddr).map(u32::from));
        let objects = Objects::new(self.story, &self.header);
        addresses.extend((1..=objects.count()).filter_map(|n| objects.name_address(n).ok()?));
        if let Ok(dictionary) = Dictionary::at(self.story, self.header.dictionary) {
            addresses.extend((0..dictionary.count).map(|index| dictionary.entry(index)));
        }
        addresses.extend(self.loose_strings());
        addresses
    }

    /// The strings in high memory. Other compilers put them all after the last routine, and
    /// what lies between their routines is code that was not found.
    fn loose_strings(&self) -> Vec<u32> {
        let starts = self.routines.keys().copied().skip(1).chain([self.story.len() as u32]);
        let gaps = self.routines.values().map(|routine| routine.end()).zip(starts);
        let skipped = if self.is_complete() { 0 } else { self.routines.len().saturating_sub(1) };
        let mut addresses = Vec::new();
        for (start, end) in gaps.skip(skipped) {
            let mut address = start.next_multiple_of(self.header.packing());
            while let Ok(next) = arcc_zmachine::text::end(self.story, address)
                && next <= end
            {
                addresses.push(address);
                address = next.next_multiple_of(self.header.packing());
            }
        }
        addresses
    }
}
