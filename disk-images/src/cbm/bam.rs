//! The header and the block availability map (BAM).
//!
//! Each track has a count of free sectors and a bitmap, lowest bit first, in which 1 is free.
//!
//! ```text
//! 1541  18/0 from byte 4: count and 3 bitmap bytes a track; the name at byte $90
//! 1571  as the 1541, and for tracks 36-70 the counts in 18/0 from $DD, the bitmaps in 53/0
//! 1581  the name in 40/0; 40/1 and 40/2 from byte $10: count and 5 bitmap bytes a track
//! ```

use binrw::binrw;

use super::name::PAD;
use super::{BLOCK_SIZE, Block, Disk, DiskKind, Name};
use crate::binary;

#[binrw]
#[brw(little)]
pub(super) struct Label {
    pub name: Name,
    gap: [u8; 2],
    pub id: [u8; 2],
    space: u8,
    pub dos_type: [u8; 2],
    end: [u8; 2],
}

impl DiskKind {
    /// The image offsets of a track's count and of its bitmap.
    fn bam_entry(self, track: u8) -> (usize, usize) {
        let (header, index) = (self.start_of(self.directory_track()), usize::from(track) - 1);
        let count = match self {
            Self::D81 => header + (1 + index / 40) * BLOCK_SIZE + 0x10 + index % 40 * 6,
            _ if track <= 35 => header + 4 + index * 4,
            _ => return (header + 0xDD + index - 35, self.start_of(53) + (index - 35) * 3),
        };
        (count, count + 1)
    }

    /// The block and the byte at which track 1's bitmap starts.
    pub fn first_bitmap(self) -> (Block, u8) {
        let track = self.directory_track();
        let offset = self.bam_entry(1).1 - self.start_of(track);
        (Block { track, sector: (offset / BLOCK_SIZE) as u8 }, offset as u8)
    }

    pub(super) fn label_offset(self) -> usize {
        self.start_of(self.directory_track()) + if self == Self::D81 { 4 } else { 0x90 }
    }

    /// The blocks that an empty disk has in use.
    pub(super) fn system_blocks(self) -> impl Iterator<Item = Block> {
        let first = self.first_directory_block();
        let reserved = self.blocks_of(if self == Self::D71 { 53 } else { 0 });
        self.blocks_of(first.track).filter(move |block| *block <= first).chain(reserved)
    }
}

impl Disk {
    /// An empty disk. A real drive tells disks apart by `id` alone.
    pub fn format(kind: DiskKind, name: Name, id: [u8; 2]) -> Self {
        let mut disk = Self { kind, bytes: vec![0; kind.size()] };
        let first = kind.first_directory_block();
        let header = kind.start_of(first.track);
        let dos_type = if kind == DiskKind::D81 { *b"3D" } else { *b"2A" };
        let sides = if kind == DiskKind::D71 { 0x80 } else { 0 };
        disk.put(header, &[first.track, first.sector, dos_type[1], sides]);
        let label = Label { name, gap: [PAD; 2], id, space: PAD, dos_type, end: [PAD; 2] };
        disk.put(kind.label_offset(), &binary::bytes_of(&label));
        if kind == DiskKind::D81 {
            for (sector, link) in [(1, [40, 2]), (2, [0, 0xFF])] {
                let verify_and_check_crc = 0xC0;
                let start = [link[0], link[1], b'D', !b'D', id[0], id[1], verify_and_check_crc];
                disk.put(header + sector * BLOCK_SIZE, &start);
            }
        } else {
            disk.put(header + 0xA9, &[PAD; 2]);
        }
        disk.put(header + usize::from(first.sector) * BLOCK_SIZE, &[0, 0xFF]);
        for block in (1..=kind.tracks()).flat_map(|track| kind.blocks_of(track)) {
            disk.mark(block, true);
        }
        kind.system_blocks().for_each(|block| disk.mark(block, false));
        disk
    }

    pub fn is_free(&self, block: Block) -> bool {
        self.kind.offset(block).is_some() && {
            let bitmap = self.kind.bam_entry(block.track).1 + usize::from(block.sector / 8);
            self.bytes[bitmap] & 1 << (block.sector % 8) != 0
        }
    }

    /// The "blocks free" of a directory listing.
    pub fn free_blocks(&self) -> usize {
        self.kind.data_tracks().map(|track| self.free_on(track)).sum()
    }

    pub(super) fn free_on(&self, track: u8) -> usize {
        self.kind.blocks_of(track).filter(|block| self.is_free(*block)).count()
    }

    pub(super) fn counted_free_on(&self, track: u8) -> usize {
        usize::from(self.bytes[self.kind.bam_entry(track).0])
    }

    /// Marks a block, which must exist, as free or in use.
    pub(super) fn mark(&mut self, block: Block, free: bool) {
        let (count, bitmap) = self.kind.bam_entry(block.track);
        let byte = &mut self.bytes[bitmap + usize::from(block.sector / 8)];
        *byte = *byte & !(1 << (block.sector % 8)) | u8::from(free) << (block.sector % 8);
        self.bytes[count] = self.free_on(block.track) as u8;
    }

    /// Takes the first free sector of `track` at or after `sector`, going round once.
    pub(super) fn allocate(&mut self, track: u8, sector: u8) -> Option<Block> {
        let sectors = self.kind.sectors(track);
        let mut round = (0..sectors).map(|step| Block { track, sector: (sector + step) % sectors });
        let block = round.find(|block| self.is_free(*block))?;
        self.mark(block, false);
        Some(block)
    }
}
