//! A disk and its files. A file is a chain of sectors: each starts with the track and sector of
//! the next, and the last with 0 and the index of its last byte.

use std::collections::BTreeSet;

use super::bam::Label;
use super::{BLOCK_SIZE, Block, DiskKind, Entry, FileKind, Name};
use crate::{Error, binary};

pub(super) const FORMAT: &str = "Commodore disk";
const PAYLOAD: usize = BLOCK_SIZE - 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    pub(super) kind: DiskKind,
    pub(super) bytes: Vec<u8>,
}

impl Disk {
    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let kinds = [DiskKind::D64, DiskKind::D71, DiskKind::D81];
        let unknown = || Error::malformed(FORMAT, format!("no disk has {} bytes", image.len()));
        let kind = kinds.into_iter().find(|kind| kind.size() == image.len()).ok_or_else(unknown)?;
        Ok(Self { kind, bytes: image.to_vec() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn kind(&self) -> DiskKind {
        self.kind
    }

    /// The disk's name and id.
    pub fn label(&self) -> Result<(Name, [u8; 2]), Error> {
        let label: Label = binary::parse(FORMAT, &self.bytes[self.kind.label_offset()..])?;
        Ok((label.name, label.id))
    }

    pub fn block(&self, block: Block) -> Result<&[u8], Error> {
        Ok(&self.bytes[self.offset(block)?..][..BLOCK_SIZE])
    }

    /// Fills a free block that belongs to no file, and marks it as in use.
    pub fn write_block(&mut self, block: Block, data: &[u8]) -> Result<(), Error> {
        let offset = self.offset(block)?;
        if !self.is_free(block) || data.len() > BLOCK_SIZE {
            let Block { track, sector } = block;
            return Err(Error::Invalid(format!("block {track}/{sector} cannot take the data")));
        }
        self.mark(block, false);
        self.put(offset, data);
        Ok(())
    }

    /// Replaces a block's bytes as a drive's head does, whatever the map says of it.
    pub fn overwrite(&mut self, block: Block, data: &[u8; BLOCK_SIZE]) -> Result<(), Error> {
        self.put(self.offset(block)?, data);
        Ok(())
    }

    pub fn read_file(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        let mut data = Vec::new();
        for block in self.chain(entry.first)? {
            let bytes = self.block(block)?;
            let end = if bytes[0] == 0 { usize::from(bytes[1]).max(1) + 1 } else { BLOCK_SIZE };
            data.extend(&bytes[2..end]);
        }
        Ok(data)
    }

    /// The blocks that a file of `size` bytes takes.
    pub fn blocks_for(size: usize) -> usize {
        size.div_ceil(PAYLOAD).max(1)
    }

    /// Adds a file, on the tracks after the directory and then on those before it, so that the
    /// head only steps on while it is read.
    pub fn write_file(&mut self, name: Name, kind: FileKind, data: &[u8]) -> Result<(), Error> {
        let interleave = self.kind.interleave();
        self.write_interleaved(name, kind, data, |_| interleave).map(drop)
    }

    /// The same with another interleave for each track. Gives the file's first block.
    pub fn write_interleaved(
        &mut self,
        name: Name,
        kind: FileKind,
        data: &[u8],
        interleave: impl Fn(u8) -> u8,
    ) -> Result<Block, Error> {
        let middle = self.kind.directory_track();
        let (before, after): (Vec<_>, Vec<_>) = self.kind.data_tracks().partition(|&t| t < middle);
        let tracks: Vec<_> = after.into_iter().chain(before.into_iter().rev()).collect();
        self.write_on(&tracks, name, kind, data, interleave)
    }

    /// Adds a file as near the directory as it can be, as DOS does, and with DOS's interleave.
    pub fn write_as_dos(&mut self, name: Name, kind: FileKind, data: &[u8]) -> Result<(), Error> {
        let interleave = if self.kind == DiskKind::D71 { 6 } else { self.kind.interleave() };
        self.write_on(&self.kind.tracks_from_directory(), name, kind, data, |_| interleave)
            .map(drop)
    }

    /// Adds a small program in the spare sectors of the directory track. It takes no room from
    /// other files, loads without a seek, and is on the side that a 1571 reads at power-on.
    pub fn write_boot_file(&mut self, name: Name, data: &[u8]) -> Result<(), Error> {
        let (track, interleave) = (self.kind.directory_track(), self.kind.interleave());
        self.write_on(&[track], name, FileKind::Program, data, |_| interleave).map(drop)
    }

    /// Adds a file in exactly these blocks, where a loader looks for it.
    pub fn write_file_in(
        &mut self,
        blocks: &[Block],
        name: Name,
        kind: FileKind,
        data: &[u8],
    ) -> Result<(), Error> {
        self.ensure_unused(name)?;
        if blocks.len() != Self::blocks_for(data.len()) {
            return Err(Error::Invalid(format!("{name} does not take {} blocks", blocks.len())));
        }
        blocks.iter().try_for_each(|&block| self.write_block(block, &[]))?;
        let slot = self.free_slot()?;
        self.fill(blocks, data, slot, Entry::new(name, kind, blocks[0], blocks.len() as u16))
    }

    fn write_on(
        &mut self,
        tracks: &[u8],
        name: Name,
        kind: FileKind,
        data: &[u8],
        interleave: impl Fn(u8) -> u8,
    ) -> Result<Block, Error> {
        self.ensure_unused(name)?;
        let slot = self.free_slot()?;
        let needed = Self::blocks_for(data.len());
        let available = tracks.iter().map(|&track| self.free_on(track)).sum();
        if needed > available {
            return Err(Error::Full { needed, available, unit: "blocks" });
        }
        let mut blocks: Vec<Block> = Vec::new();
        for &track in tracks {
            while blocks.len() < needed {
                let sector = blocks.last().map_or(0, |last| last.sector + interleave(track));
                let Some(block) = self.allocate(track, sector) else { break };
                blocks.push(block);
            }
        }
        self.fill(&blocks, data, slot, Entry::new(name, kind, blocks[0], needed as u16))?;
        Ok(blocks[0])
    }

    fn fill(
        &mut self,
        blocks: &[Block],
        data: &[u8],
        slot: usize,
        entry: Entry,
    ) -> Result<(), Error> {
        let mut chunks = data.chunks(PAYLOAD);
        for (index, &block) in blocks.iter().enumerate() {
            let chunk = chunks.next().unwrap_or_default();
            let end = Block { track: 0, sector: chunk.len() as u8 + 1 };
            let (link, offset) = (blocks.get(index + 1).unwrap_or(&end), self.offset(block)?);
            self.put(offset, &[link.track, link.sector]);
            self.put(offset + 2, chunk);
        }
        self.put(slot, &binary::bytes_of(&entry));
        Ok(())
    }

    /// Checks the BAM against the directory, and returns the blocks in use that no file owns.
    pub fn validate(&self) -> Result<Vec<Block>, Error> {
        let fault = |reason: String| Err(Error::malformed(FORMAT, reason));
        let mut owned: BTreeSet<_> = self.kind.system_blocks().collect();
        owned.extend(self.chain(self.kind.first_directory_block())?);
        for entry in self.files()? {
            let chain = self.chain(entry.first)?;
            if chain.len() != usize::from(entry.blocks) {
                return fault(format!("the length of {} is listed wrongly", entry.name));
            }
            if !chain.into_iter().all(|block| owned.insert(block)) {
                return fault(format!("{} shares a block with another file", entry.name));
            }
        }
        if let Some(Block { track, sector }) = owned.iter().find(|block| self.is_free(**block)) {
            return fault(format!("block {track}/{sector} is in use but marked free"));
        }
        let tracks = 1..=self.kind.tracks();
        if let Some(track) = tracks.clone().find(|&t| self.free_on(t) != self.counted_free_on(t)) {
            return fault(format!("the free count of track {track} is wrong"));
        }
        let blocks = tracks.flat_map(|track| self.kind.blocks_of(track));
        Ok(blocks.filter(|block| !self.is_free(*block) && !owned.contains(block)).collect())
    }

    /// Frees the blocks that no file owns, as DOS's VALIDATE does.
    pub fn collect(&mut self) -> Result<(), Error> {
        self.validate()?.into_iter().for_each(|block| self.mark(block, true));
        Ok(())
    }

    /// The blocks that are linked from `first` on.
    pub fn chain(&self, first: Block) -> Result<Vec<Block>, Error> {
        let (mut chain, mut block) = (Vec::new(), first);
        while block.track != 0 {
            if chain.len() * BLOCK_SIZE >= self.bytes.len() {
                return Err(Error::malformed(FORMAT, "a chain of blocks runs in a circle"));
            }
            chain.push(block);
            let link = self.block(block)?;
            block = Block { track: link[0], sector: link[1] };
        }
        Ok(chain)
    }

    pub(super) fn offset(&self, block: Block) -> Result<usize, Error> {
        let Block { track, sector } = block;
        let missing = || Error::malformed(FORMAT, format!("there is no block {track}/{sector}"));
        self.kind.offset(block).ok_or_else(missing)
    }

    pub(super) fn put(&mut self, offset: usize, data: &[u8]) {
        self.bytes[offset..][..data.len()].copy_from_slice(data);
    }
}
