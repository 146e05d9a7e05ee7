//! The slot file: one picture for one machine.
//!
//! ```text
//! "ARCI" version target mode n  width height id  codec hand-drawn    16 bytes
//! type flags unpacked-length packed-length                           6 bytes, n times
//! the packed sections
//! ```

use image::{Rgb, RgbImage};

use crate::layout::{self, Dots};
use crate::target::{Mode, SectionKind, Target};
use arcc_codecs::{Codec, UnpackError};

const MAGIC: &[u8; 4] = b"ARCI";
const VERSION: u8 = 1;
const HEADER: usize = 16;
const ENTRY: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SlotError {
    #[error("not a slot file: it does not start with ARCI")]
    NotSlot,
    #[error("the slot file is cut short")]
    Truncated,
    #[error("the slot file has bytes after its last section")]
    Trailing,
    #[error("the slot file's {field} is {value}, which this version does not know")]
    Unknown { field: &'static str, value: u8 },
    #[error("the size or the sections are not those of a {0} picture in mode {1}")]
    Layout(Target, Mode),
    #[error("section {0} is damaged: {1}")]
    Damaged(usize, UnpackError),
    #[error("section {0} is damaged: it unpacks to fewer bytes than it declares")]
    Short(usize),
    #[error("the picture uses a colour that the {0} format does not have")]
    Colour(Target),
}

/// A slot file, unpacked. Its sections always have the sizes that its target and mode call for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    target: Target,
    mode: Mode,
    pub id: u16,
    /// Machines read only [`Target::codec`].
    pub codec: Codec,
    /// A converter never overwrites such a file.
    pub hand_drawn: bool,
    sections: Vec<Vec<u8>>,
}

impl Slot {
    /// Takes unpacked sections in file order.
    pub fn new(
        target: Target,
        mode: Mode,
        id: u16,
        sections: Vec<Vec<u8>>,
    ) -> Result<Self, SlotError> {
        let sizes = target.machine().sections.iter().map(|section| section.size(mode.height()));
        if !sizes.eq(sections.iter().map(Vec::len)) {
            return Err(SlotError::Layout(target, mode));
        }
        if !layout::has_valid_colours(target, &sections) {
            return Err(SlotError::Colour(target));
        }
        Ok(Self::assemble(target, mode, id, sections))
    }

    /// For sections that are right by construction.
    pub(crate) fn assemble(target: Target, mode: Mode, id: u16, sections: Vec<Vec<u8>>) -> Self {
        Self { target, mode, id, codec: target.codec(), hand_drawn: false, sections }
    }

    pub fn is_slot_file(file: &[u8]) -> bool {
        file.starts_with(MAGIC)
    }

    /// Reads the header's mark alone, so that even a damaged drawing is recognised.
    pub fn is_hand_drawn_file(file: &[u8]) -> bool {
        Self::is_slot_file(file) && file.get(HEADER - 1).is_some_and(|&mark| mark != 0)
    }

    pub fn parse(file: &[u8]) -> Result<Self, SlotError> {
        if !Self::is_slot_file(file) {
            return Err(SlotError::NotSlot);
        }
        let mut rest = file;
        let mut take = |count: usize| rest.split_off(..count).ok_or(SlotError::Truncated);
        let word = |bytes: &[u8], at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        let header = take(HEADER)?;
        let unknown = |field, at: usize| SlotError::Unknown { field, value: header[at] };
        if header[4] != VERSION {
            return Err(unknown("version", 4));
        }
        let target = Target::ALL.into_iter().find(|&target| target as u8 == header[5]);
        let target = target.ok_or(unknown("target", 5))?;
        let mode = Mode::from_rows(header[6]).ok_or(unknown("mode", 6))?;
        let codec = *Codec::ALL.get(usize::from(header[14])).ok_or(unknown("codec", 14))?;
        let expected = target.machine().sections;
        let shape = [header[7].into(), word(header, 8), word(header, 10)].map(usize::from);
        if shape != [expected.len(), target.width(), mode.height()] {
            return Err(SlotError::Layout(target, mode));
        }
        let mut sections = Vec::new();
        for (entry, section) in take(ENTRY * expected.len())?.chunks(ENTRY).zip(expected) {
            let (number, size) = (sections.len() + 1, section.size(mode.height()));
            if entry[..2] != [section.kind as u8, 0] || usize::from(word(entry, 2)) != size {
                return Err(SlotError::Layout(target, mode));
            }
            match codec.unpack(take(word(entry, 4).into())?, size) {
                Ok(bytes) if bytes.len() == size => sections.push(bytes),
                Ok(_) => return Err(SlotError::Short(number)),
                Err(cause) => return Err(SlotError::Damaged(number, cause)),
            }
        }
        if !rest.is_empty() {
            return Err(SlotError::Trailing);
        }
        let slot = Self::new(target, mode, word(header, 12), sections)?;
        Ok(Self { codec, hand_drawn: Self::is_hand_drawn_file(file), ..slot })
    }

    /// Packs the sections and gives the whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let word = |value: usize| (value as u16).to_be_bytes();
        let packed = self.packed_sections();
        let mut file = MAGIC.to_vec();
        file.extend([VERSION, self.target as u8, self.mode.rows(), packed.len() as u8]);
        file.extend([self.target.width(), self.mode.height(), self.id.into()].map(word).concat());
        file.extend([self.codec as u8, self.hand_drawn.into()]);
        for ((kind, bytes), packed) in self.sections().zip(&packed) {
            file.extend([[kind as u8, 0], word(bytes.len()), word(packed.len())].concat());
        }
        file.extend(packed.concat());
        file
    }

    pub fn target(&self) -> Target {
        self.target
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The unpacked sections in file order.
    pub fn sections(&self) -> impl Iterator<Item = (SectionKind, &[u8])> {
        let kinds = self.target.machine().sections.iter().map(|section| section.kind);
        kinds.zip(self.sections.iter().map(Vec::as_slice))
    }

    /// One unpacked section; empty if the target has none of this kind.
    pub fn section(&self, kind: SectionKind) -> &[u8] {
        self.sections().find(|section| section.0 == kind).map_or(&[], |section| section.1)
    }

    /// Each section as a stream of its own, in file order.
    pub fn packed_sections(&self) -> Vec<Vec<u8>> {
        self.sections.iter().map(|bytes| self.codec.pack(bytes)).collect()
    }

    /// The machine's colour number at each of its dots.
    pub fn dots(&self) -> Dots {
        layout::decode(self.target, self.mode.height(), &self.sections)
    }

    /// The picture in the reference colours, with wide dots repeated.
    pub fn render(&self) -> RgbImage {
        let dots = self.dots();
        let across = if dots.width == 160 { 2 } else { 1 };
        let down = if self.target == Target::Ap2 { 2 } else { 1 };
        RgbImage::from_fn((dots.width * across) as u32, (dots.height() * down) as u32, |x, y| {
            Rgb(self.target.rgb(dots.at(x as usize / across, y as usize / down)))
        })
    }

    /// The top 72 lines as a mode 9 picture.
    pub fn slice9(&self) -> Self {
        let layouts = self.target.machine().sections.iter().zip(&self.sections);
        let cut = layouts.map(|(section, bytes)| {
            section.order.crop(bytes, self.mode.height(), Mode::Nine.height())
        });
        Self { mode: Mode::Nine, sections: cut.collect(), ..*self }
    }
}
