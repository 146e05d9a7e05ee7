//! Blorb: a story and its pictures in one file.
//!
//! ```text
//! FORM IFRS
//!   RIdx   a count, then for each resource: usage, number, offset of its chunk
//!   ARCI   version 1, and the band's mode; marks the pictures as band pictures
//!   IFmd   the iFiction record
//!   Fspc   the number of the picture that is the cover
//!   ZCOD   the story: resource Exec 0
//!   PNG    each picture: resource Pict <id>
//!   PNG    or JPEG: the cover, resource Pict 65536
//! ```
//!
//! Sounds, and JPEG pictures other than the cover, are skipped on reading.

use std::collections::BTreeMap;

use crate::iff::{self, Chunk};

const FORM: &iff::Id = b"IFRS";
const LARGEST: usize = 256 << 20;
const ARCI_VERSION: u8 = 1;
/// The first number that `draw_image` cannot name.
const COVER: u32 = 0x1_0000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BlorbError {
    #[error("not a Blorb file")]
    NotBlorb,
    #[error("the Blorb file is larger than the limit of 256 MB")]
    TooLarge,
    #[error("the Blorb file is cut short")]
    Truncated,
    #[error("the Blorb file's index is missing or damaged")]
    Index,
    #[error("the Blorb file's ARCI chunk is not of version {ARCI_VERSION}")]
    Version,
    #[error("the Blorb file holds a {0} program, not a Z-machine story")]
    OtherProgram(String),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Blorb<'a> {
    pub story: Option<&'a [u8]>,
    /// The mode in the ARCI chunk: 9, 12, or 0 for not declared. `None` without that chunk, and
    /// then the pictures are not for the band.
    pub mode: Option<u8>,
    /// PNG files by id.
    pub pictures: BTreeMap<u16, &'a [u8]>,
    /// A PNG or JPEG file.
    pub cover: Option<&'a [u8]>,
    /// An iFiction record, by the Treaty of Babel.
    pub record: Option<&'a [u8]>,
}

pub fn is_blorb(file: &[u8]) -> bool {
    iff::is_form(file, FORM)
}

impl<'a> Blorb<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, BlorbError> {
        if !is_blorb(file) {
            return Err(BlorbError::NotBlorb);
        }
        if file.len() > LARGEST {
            return Err(BlorbError::TooLarge);
        }
        let chunks = iff::read(file).ok_or(BlorbError::Truncated)?;
        let mode = match iff::find(&chunks, b"ARCI") {
            None => None,
            Some(&[ARCI_VERSION, mode, ..]) => Some(mode),
            Some(_) => return Err(BlorbError::Version),
        };
        let mut blorb = Self { mode, record: iff::find(&chunks, b"IFmd"), ..Self::default() };
        let cover = iff::find(&chunks, b"Fspc");
        for &[usage, number, offset] in index(&chunks).ok_or(BlorbError::Index)? {
            let chunk =
                Chunk::at(file, u32::from_be_bytes(offset) as usize).ok_or(BlorbError::Index)?;
            if usage == *b"Pict" && cover == Some(&number) {
                blorb.cover = Some(chunk.data);
            }
            match (&usage, &chunk.id, u16::try_from(u32::from_be_bytes(number))) {
                (b"Exec", b"ZCOD", Ok(0)) => blorb.story = Some(chunk.data),
                (b"Exec", id, Ok(0)) => {
                    return Err(BlorbError::OtherProgram(id.escape_ascii().to_string()));
                }
                (b"Pict", b"PNG ", Ok(id)) => drop(blorb.pictures.insert(id, chunk.data)),
                _ => {}
            }
        }
        Ok(blorb)
    }

    pub fn write(&self) -> Vec<u8> {
        let story = self.story.map(|data| (*b"Exec", 0, Chunk { id: *b"ZCOD", data }));
        let pictures = self.pictures.iter().map(|(&id, &data)| (u32::from(id), data));
        let pictures = pictures.chain(self.cover.map(|data| (COVER, data))).map(|(id, data)| {
            let kind = if data.starts_with(&[0xff, 0xd8]) { *b"JPEG" } else { *b"PNG " };
            (*b"Pict", id, Chunk { id: kind, data })
        });
        let resources: Vec<_> = story.into_iter().chain(pictures).collect();
        let mark = self.mode.map(|mode| [ARCI_VERSION, mode]);
        let cover = self.cover.map(|_| COVER.to_be_bytes());
        let notes = [
            mark.as_ref().map(|data| Chunk { id: *b"ARCI", data }),
            self.record.map(|data| Chunk { id: *b"IFmd", data }),
            cover.as_ref().map(|data| Chunk { id: *b"Fspc", data }),
        ];

        let index_size = 8 + 4 + 12 * resources.len();
        let mut offset =
            iff::FORM_HEADER + index_size + notes.iter().flatten().map(Chunk::size).sum::<usize>();
        let mut index = (resources.len() as u32).to_be_bytes().to_vec();
        for (usage, number, chunk) in &resources {
            index.extend([*usage, number.to_be_bytes(), (offset as u32).to_be_bytes()].concat());
            offset += chunk.size();
        }
        let mut chunks = vec![Chunk { id: *b"RIdx", data: &index }];
        chunks.extend(notes.into_iter().flatten());
        chunks.extend(resources.into_iter().map(|(_, _, chunk)| chunk));
        iff::write(FORM, &chunks)
    }
}

fn index<'a>(chunks: &[Chunk<'a>]) -> Option<&'a [[[u8; 4]; 3]]> {
    let (count, words) = iff::find(chunks, b"RIdx")?.as_chunks().0.split_first()?;
    words.as_chunks().0.get(..u32::from_be_bytes(*count) as usize)
}
