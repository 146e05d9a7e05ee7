//! A .cas file: a description, the speed, and one chunk for each record of the tape.
//!
//! ```text
//! record    $55 $55    $FC full or $FE end of file    128 bytes    sum, with its carries added in
//! ```
//!
//! Partly full records and turbo chunks are not read.

use binrw::binrw;
use binrw::helpers::until_eof;

use crate::{Error, binary};

pub const RECORD_SIZE: usize = 128;

const FORMAT: &str = ".cas";
const BAUD: u16 = 600;
/// In milliseconds. The OS lets about ten seconds of leader pass before it listens.
const LEADER: u16 = 20_000;
const GAP: u16 = 260;
const PAUSE: u16 = 3000;
const FULL: u8 = 0xFC;
const END: u8 = 0xFE;

#[binrw]
#[brw(little)]
struct Chunk {
    kind: [u8; 4],
    #[bw(calc = data.len() as u16)]
    length: u16,
    /// The speed, or the gap before a record.
    argument: u16,
    #[br(count = length)]
    data: Vec<u8>,
}

#[binrw]
#[brw(little)]
struct File(#[br(parse_with = until_eof)] Vec<Chunk>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Record {
    Full(Box<[u8; RECORD_SIZE]>),
    End,
}

impl Record {
    /// As on the tape, and as the OS leaves it in its buffer.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (control, data) = match self {
            Self::Full(data) => (FULL, **data),
            Self::End => (END, [0; RECORD_SIZE]),
        };
        let mut bytes = [&[0x55, 0x55, control][..], &data].concat();
        bytes.push(bytes.iter().fold(0, |sum: u8, &byte| {
            let (sum, carry) = sum.overflowing_add(byte);
            sum + u8::from(carry)
        }));
        bytes
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tape {
    pub description: String,
    pub records: Vec<Record>,
    /// The record that has a long gap before it, in which a loader can work.
    pub pause: Option<usize>,
}

impl Tape {
    /// Adds a file in whole records, and its end. It follows the last one with no new leader.
    pub fn add_file(&mut self, bytes: &[u8]) {
        let record =
            |part: &[u8]| Box::new(std::array::from_fn(|at| part.get(at).copied().unwrap_or(0)));
        self.records.extend(bytes.chunks(RECORD_SIZE).map(record).map(Record::Full));
        self.records.push(Record::End);
    }

    pub fn seconds(&self) -> usize {
        let record = (RECORD_SIZE + 4) * 10 * 1000 / usize::from(BAUD);
        self.gaps().map(|gap| usize::from(gap) + record).sum::<usize>() / 1000
    }

    /// The milliseconds before each record.
    fn gaps(&self) -> impl Iterator<Item = u16> {
        (0..self.records.len()).map(|index| match index {
            0 => LEADER,
            _ if self.pause == Some(index) => PAUSE,
            _ => GAP,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let description = &self.description[..self.description.floor_char_boundary(255)];
        let mut chunks = vec![
            Chunk { kind: *b"FUJI", argument: 0, data: description.into() },
            Chunk { kind: *b"baud", argument: BAUD, data: Vec::new() },
        ];
        let records = self.records.iter().zip(self.gaps());
        chunks.extend(records.map(|(record, gap)| Chunk {
            kind: *b"data",
            argument: gap,
            data: record.to_bytes(),
        }));
        binary::bytes_of(&File(chunks))
    }

    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let File(chunks) = binary::parse(FORMAT, image)?;
        let head = chunks.first().filter(|chunk| chunk.kind == *b"FUJI");
        let head = head.ok_or_else(|| Error::malformed(FORMAT, "it does not start with FUJI"))?;
        let record = |chunk: &Chunk| {
            let data = chunk.data.get(3..3 + RECORD_SIZE).and_then(|data| data.try_into().ok());
            let mut forms =
                data.map(|data| Record::Full(Box::new(data))).into_iter().chain([Record::End]);
            forms
                .find(|form| form.to_bytes() == chunk.data)
                .ok_or_else(|| Error::malformed(FORMAT, "a record is damaged"))
        };
        let data = || chunks.iter().filter(|chunk| chunk.kind == *b"data");
        Ok(Self {
            description: String::from_utf8_lossy(&head.data).into(),
            records: data().map(record).collect::<Result<_, _>>()?,
            pause: data().position(|chunk| chunk.argument == PAUSE),
        })
    }
}
