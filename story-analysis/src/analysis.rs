//! The facts about one story that an interpreter can be fitted to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use arcc_zmachine::fault::FaultKind;
use arcc_zmachine::header::{Header, HeaderError};
use arcc_zmachine::info::StoryInfo;
use arcc_zmachine::instruction::Instruction;
use arcc_zmachine::memory::Memory;
use arcc_zmachine::objects::Objects;
use arcc_zmachine::opcode::Op;
use arcc_zmachine::text::Codec;

use crate::routines::{self, Routine};
use crate::{Profile, Wording};

/// How many a story has, from version 3.
pub const ABBREVIATIONS: u32 = 96;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StoryError {
    #[error(transparent)]
    Header(#[from] HeaderError),
    #[error("the story is damaged: {0}")]
    Damaged(#[from] FaultKind),
}

#[derive(Debug, Clone)]
pub struct Analysis<'a> {
    /// The story file without its padding.
    pub story: &'a [u8],
    pub header: Header,
    pub codec: Codec,
    pub info: Option<&'a StoryInfo>,
    /// By the address of each one's header. The code that the story starts with is among them.
    pub routines: BTreeMap<u32, Routine>,
    /// Every operation in the story, where its compiler vouches that `routines` is all its code.
    operations: Option<BTreeSet<Op>>,
    pub(crate) wording: OnceLock<Wording>,
    /// A build may fit a story several times.
    pub(crate) guessed: OnceLock<Profile>,
    pub(crate) explored: OnceLock<Profile>,
}

impl<'a> Analysis<'a> {
    pub fn new(file: &'a [u8], info: Option<&'a StoryInfo>) -> Result<Self, StoryError> {
        let header = Header::parse(file)?;
        let least = u32::from(header.static_base).max(u32::from(header.start) + 1);
        let story = &file[..header.length.max(least) as usize];
        let tables = [
            ("table of globals", header.globals),
            ("object table", header.objects),
            ("dictionary", header.dictionary),
            ("table of abbreviations", header.abbreviations),
        ];
        if let Some((field, address)) =
            tables.into_iter().find(|(_, at)| usize::from(*at) > story.len())
        {
            return Err(HeaderError::BadAddress { field, address }.into());
        }
        let codec = Codec::of(story, &header)?;
        let listed = info.and_then(|info| routines::listed(story, &header, info));
        let operations = listed.as_ref().map(|routines| {
            routines
                .values()
                .flat_map(|routine| &routine.instructions)
                .map(Instruction::op)
                .collect()
        });
        let routines = listed.unwrap_or_else(|| routines::discover(story, &header));
        let (wording, guessed, explored) = Default::default();
        Ok(Self { story, header, codec, info, routines, operations, wording, guessed, explored })
    }

    /// Whether `routines` holds all the code that can ever run.
    pub fn is_complete(&self) -> bool {
        self.operations.is_some()
    }

    /// False only where it is proved that the story never executes `op`.
    pub fn may_use(&self, op: Op) -> bool {
        op.opcode(self.header.version).is_some()
            && self.operations.as_ref().is_none_or(|operations| operations.contains(&op))
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.routines.values().flat_map(|routine| &routine.instructions)
    }

    /// The ZSCII of an abbreviation that no story can change, and that has only codes of a byte.
    pub fn fixed_abbreviation(&self, index: u32) -> Option<Vec<u8>> {
        let entry = u32::from(self.header.abbreviations) + 2 * index;
        let address = 2 * u32::from(self.story.word(entry).ok()?);
        let mut codes = Vec::new();
        self.codec.decode(self.story, address, &mut codes).ok()?;
        let is_fixed = entry.min(address) >= self.header.static_base.into();
        is_fixed.then(|| codes.into_iter().map(|code| code.try_into().ok()).collect())?
    }

    /// The pages that start below high memory and the first routine, and so hold tables.
    pub fn table_pages(&self) -> u32 {
        let code = self.routines.keys().next().copied().unwrap_or(0);
        code.min(self.header.high_base.into()).div_ceil(256)
    }

    /// A number whose high byte is at least this is no object's.
    pub fn object_high_limit(&self) -> usize {
        usize::from(Objects::new(self.story, &self.header).most(&self.header) >> 8) + 1
    }

    /// The end of dynamic memory or of the last property table, whichever is higher. An interpreter
    /// that keeps this much in RAM need not page for objects or globals.
    pub fn objects_end(&self) -> u32 {
        let objects = Objects::new(self.story, &self.header);
        let table_end = |object| {
            let start = objects.property_table(object).ok()?;
            let name_end = start + 1 + 2 * u32::from(*self.story.get(start as usize)?);
            let last = objects.properties(object).last();
            Some(1 + last.map_or(name_end, |last| last.address + u32::from(last.length)))
        };
        let end = (1..=objects.count()).filter_map(table_end).max().unwrap_or(0);
        let end = end.max(self.header.objects.into()).max(self.header.globals.into());
        end.min(self.story.len() as u32).max(self.header.static_base.into())
    }
}
