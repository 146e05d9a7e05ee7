//! The story's pages as raw sectors, and what `disk.s` is told of them.

use std::ops::Range;

use arcc_assembler::{Source, symbols};
use arcc_disk_images::cbm::{Block, DiskKind};
use arcc_interp_6502::{Interpreter, Machine};

/// The length of the name of the file that marks a story disk.
pub const STAMP_LENGTH: usize = 11;
/// The runs of unstored pages that a story disk can leave out.
const DISK_GAPS: usize = 3;

/// Where story pages go on a disk: through the tracks in order, and round each by its interleave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DiskLayout {
    /// The pages that each track takes, from track 1 on.
    pub tracks: Vec<u8>,
    pub kind: DiskKind,
    pub pace: Pace,
    /// Whether the drive is a 1571 that must be told to use both sides.
    pub double_sided: bool,
    /// The track, sector and byte of the map of free blocks that has the first page's bit.
    pub map: [u8; 3],
    /// Whether a boot sector takes the first page's place, so that each lies one further on.
    pub has_boot_sector: bool,
}

/// The milliseconds from one sector to the next, for a machine that reads as fast as it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pace {
    pub page: u16,
    /// For the image, only from the start of a fetch until the drive looks for the next sector.
    pub image: u16,
    /// These are unpacked meanwhile.
    pub picture: u16,
}

/// How many sectors on the next one must be. A 1581 buffers whole tracks.
pub(super) fn interleave(kind: DiskKind, track: u8, milliseconds: u16) -> u8 {
    const TURN: u16 = 200;
    match kind {
        DiskKind::D81 => 1,
        _ => (milliseconds * u16::from(kind.sectors(track))).div_ceil(TURN) as u8,
    }
}

impl DiskLayout {
    pub fn of(kind: DiskKind, pace: Pace, has_boot_sector: bool) -> Self {
        let size =
            |track| if kind.data_tracks().any(|t| t == track) { kind.sectors(track) } else { 0 };
        let (Block { track, sector }, offset) = kind.first_bitmap();
        Self {
            tracks: (1..=kind.tracks()).map(size).collect(),
            kind,
            pace,
            double_sided: kind == DiskKind::D71,
            map: [track, sector, offset],
            has_boot_sector,
        }
    }

    /// Gives a machine's layer `story_read`, for a disk of this layout.
    pub fn add_to(&self, machine: &mut Machine) {
        let [track, sector, offset] = self.map.map(usize::from);
        machine.constants.extend(symbols([
            ("ON_DISK", 1),
            ("MAP_TRACK", track),
            ("MAP_SECTOR", sector),
            ("MAP_OFFSET", offset),
            ("MAP_BIT", 1 << self.blocks().next().map_or(0, |(_, sector)| sector)),
            ("BOOT_SECTOR", self.has_boot_sector.into()),
            ("DOUBLE_SIDED", self.double_sided.into()),
            ("DISK_GAPS", DISK_GAPS),
            ("STAMP_LENGTH", STAMP_LENGTH),
        ]));
        let zones = Source::bytes("disk_zones", &self.zones());
        machine.sources.extend([asm!("parts/commodore/asm/disk.s"), zones]);
    }

    /// The track and sector of each stored page in turn.
    pub fn blocks(&self) -> impl Iterator<Item = (u8, u8)> {
        let places = (1..).zip(&self.tracks).flat_map(move |(track, &size)| {
            let step = interleave(self.kind, track, self.pace.page);
            let (mut sector, mut round) = (0, 0);
            (0..size).map(move |_| {
                let place = (track, sector);
                sector = (sector + step) % size;
                if sector == round {
                    (sector, round) = (round + 1, round + 1);
                }
                place
            })
        });
        places.skip(self.has_boot_sector.into())
    }

    /// The first track, the size and the interleave of each run of equal tracks.
    fn zones(&self) -> Vec<u8> {
        let zone = |(track, &size)| [track, size, interleave(self.kind, track, self.pace.page)];
        let mut zones: Vec<_> = (1..).zip(&self.tracks).map(zone).collect();
        zones.dedup_by_key(|[_, size, _]| *size);
        zones.into_iter().flatten().chain([u8::MAX]).collect()
    }
}

/// The name of a picture's file on a disk.
pub fn picture_file(id: u16) -> String {
    format!("PIC.{id:04X}")
}

/// The pages that a disk holds, in order: those that the interpreter may ask for, and any that lie
/// in a gap too small to be worth leaving out.
pub fn pages_on_disk(interpreter: &Interpreter) -> Vec<u16> {
    let (gaps, last) = (gaps(&interpreter.stored_pages), interpreter.stored_pages.last());
    let pages = last.into_iter().flat_map(|&last| 0..=last);
    pages.filter(|page| !gaps.iter().any(|gap| gap.contains(page))).collect()
}

fn gaps(stored: &[u16]) -> Vec<Range<u16>> {
    let starts = [0].into_iter().chain(stored.iter().map(|page| page + 1));
    let mut gaps: Vec<_> = starts.zip(stored).map(|(start, &end)| start..end).collect();
    gaps.sort_by_key(|gap| std::cmp::Reverse(gap.len()));
    gaps.resize(DISK_GAPS, 0..0);
    gaps.sort_by_key(|gap| gap.end);
    gaps
}

/// Tells a fitted interpreter how to know its story disk and where its pages are.
pub fn bind_to_disk(interpreter: &mut Interpreter, stamp: &[u8; STAMP_LENGTH]) {
    let gaps = gaps(&interpreter.stored_pages).into_iter();
    let table = gaps.flat_map(|gap| [gap.end, gap.len() as u16]).flat_map(u16::to_le_bytes);
    interpreter.fill("disk_gaps", &table.collect::<Vec<_>>());
    interpreter.fill("disk_stamp", stamp);
}
