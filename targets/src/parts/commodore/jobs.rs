//! The reads and writes that DOS makes for each command, from which a true drive takes its time.
//! They are in the order in which a 1541 puts them in its job queue.

use arcc_disk_images::cbm::{Block, DiskKind};

use super::dos::Dos;
use super::mechanism::Access::{self, Busy, Read, Write};

const NAMES_A_SECTOR: usize = 8;
/// In microseconds. While it reads ahead or writes behind, DOS serves the bus for the rest.
const READ_AHEAD: u64 = 95_000;
const WRITE_BEHIND: u64 = 300_000;
const EXPLAIN: u64 = 50_000;

/// Something that DOS does with the disk. Each that has a name is done before the disk changes.
#[derive(Clone, Copy)]
pub(super) enum Work<'a> {
    /// With a disk that it has not seen yet.
    Initialise,
    /// Through the directory, as far as this name.
    Search(&'a [u8]),
    OpenToRead(&'a [u8]),
    /// When it has sent that many blocks of a file.
    ReadOn(usize),
    OpenToWrite,
    WriteOn,
    Close(&'a [u8]),
    Scratch(&'a [u8]),
    Rename(&'a [u8]),
    /// The words for any status but OK.
    Explain,
}

impl Dos {
    pub(super) fn work(&mut self, work: Work) {
        let jobs = self.jobs_for(work).unwrap_or_default();
        if let (Work::OpenToRead(_), Some(&Read(first))) = (work, jobs.last()) {
            self.first_block = first;
        }
        self.jobs.extend(jobs);
    }

    fn jobs_for(&self, work: Work) -> Option<Vec<Access>> {
        let disk = self.disk.as_ref()?;
        let kind = disk.kind();
        let map = kind.first_bitmap().0;
        let directory = disk.chain(kind.first_directory_block()).ok()?;
        let sector_of = |name: &[u8]| {
            let index = disk.files().ok()?.iter().position(|entry| entry.name.matches(name))?;
            directory.get(index / NAMES_A_SECTOR).copied()
        };
        let (last, entry_of) = (*directory.last()?, |name| disk.find(name).ok().flatten());
        let search = |name| {
            let before = directory.iter().take_while(|&&block| Some(block) != sector_of(name));
            before.copied().chain(sector_of(name)).map(Read).collect::<Vec<_>>()
        };
        let is_cached = kind == DiskKind::D81;
        // A 1571 has a second map on the other side, and counts the free blocks of both.
        let other_map = Block { track: 53, sector: 0 };
        let (read_maps, write_maps, count) = match kind {
            DiskKind::D71 => (
                vec![Busy(450_000), Read(other_map), Read(map)],
                vec![Write(map), Write(other_map), Read(map)],
                vec![Busy(380_000)],
            ),
            _ => (vec![Busy(45_000), Read(map)], vec![Write(map)], vec![]),
        };
        Some(match work {
            Work::Initialise => read_maps,
            Work::Explain => vec![Busy(EXPLAIN)],
            Work::Search(name) => search(name),
            Work::OpenToRead(name) => vec![Read(entry_of(name)?.first)],
            Work::ReadOn(1) => {
                let link = disk.block(self.first_block).ok().filter(|link| link[0] != 0)?;
                vec![Read(Block { track: link[0], sector: link[1] })]
            }
            Work::ReadOn(_) | Work::WriteOn if is_cached => vec![],
            Work::ReadOn(_) => vec![Busy(READ_AHEAD)],
            Work::OpenToWrite => [write_maps, vec![Write(last)]].concat(),
            Work::WriteOn => vec![Busy(WRITE_BEHIND)],
            Work::Close(name) => {
                let blocks = kind.tracks_from_directory().into_iter();
                let mut blocks = blocks.flat_map(|track| kind.blocks_of(track));
                let data = blocks.find(|&block| disk.is_free(block))?;
                let entry = sector_of(name)?;
                [vec![Write(data), Read(entry), Write(entry)], count, write_maps].concat()
            }
            Work::Scratch(name) => {
                let (entry, blocks) = (sector_of(name)?, disk.chain(entry_of(name)?.first).ok()?);
                let rest = directory.iter().skip_while(|&&block| block != entry);
                let (blocks, rest) = (blocks.into_iter().map(Read), rest.copied().map(Read));
                let freeing = [write_maps.clone(), blocks.collect(), count, write_maps].concat();
                [Write(entry)].into_iter().chain(freeing).chain(rest).collect()
            }
            Work::Rename(old) => [search(old), vec![Write(sector_of(old)?)]].concat(),
        })
    }
}
