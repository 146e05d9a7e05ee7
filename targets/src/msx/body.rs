//! What a cartridge and a disk both hold, as one run of sectors.
//!
//! ```text
//! the loader | each interpreter | the MSX2's volume | the MSX1's, from where it differs
//! ```

use arcc_assembler::{Symbols, symbols};
use arcc_disk_images::fat::SECTOR_SIZE;
use arcc_interp_z80::{Interpreter, Machine, PAGE};

use super::layer::{self, MSX2_PREFIX, Model, RAM_END};
use crate::Error;
use crate::parts::font::narrow;
use crate::parts::z80;
use crate::pipeline::{Core, Job};

/// Above the loader's buffer, and below a disk ROM's memory.
pub const LOADER: u16 = 0xd200;
const LOADER_SECTORS: usize = 2;

pub(super) struct Body {
    /// The MSX1's first, if the story can run there.
    interpreters: Vec<(Model, Interpreter)>,
    /// Where the medium has the loader.
    first_sector: usize,
    skipped_sectors: usize,
    /// What keeps the story off an MSX1.
    obstacle: Option<String>,
}

impl Body {
    pub fn fit(job: &Job, machines: [Machine; 2], first_sector: usize) -> Result<Self, Error> {
        let [msx1, msx2] = machines;
        let mut interpreters = vec![(Model::Msx2, z80::fit(job, &msx2, "an MSX2")?)];
        let mut obstacle = (job.analysis.columns_wanted(msx1.columns))
            .map(|wanted| format!("the story wants {wanted} columns"));
        if obstacle.is_none() {
            match z80::fit(job, &msx1, "an MSX1") {
                Ok(interpreter) => interpreters.insert(0, (Model::Msx1, interpreter)),
                Err(Error::TooLarge { what, needed, available, .. }) => {
                    obstacle = Some(format!("{what} is {} bytes too large", needed - available));
                }
                Err(error) => return Err(error),
            }
        }
        let skipped_sectors = layer::first_volume_sector(job);
        Ok(Self { interpreters, first_sector, skipped_sectors, obstacle })
    }

    /// Overwrites the bytes at `label` in each interpreter.
    pub fn fill(&mut self, label: &str, bytes: &[u8]) {
        self.interpreters.iter_mut().for_each(|(_, own)| own.fill(label, bytes));
    }

    /// Tells the game's disk from any other.
    pub fn stamp(&self) -> [u8; 4] {
        let stamps = self.interpreters.iter().flat_map(|(_, own)| z80::stamp(own));
        crc32fast::hash(&Vec::from_iter(stamps)).to_le_bytes()
    }

    /// In bytes: the loader with the interpreters, and the volumes.
    pub fn sizes(&self) -> [usize; 2] {
        let programs = self.interpreters.iter().map(|(_, own)| program(own).len());
        [LOADER_SECTORS * SECTOR_SIZE + programs.sum::<usize>(), self.volumes().concat().len()]
    }

    /// What the medium's own start-up needs to know.
    pub fn constants(&self) -> Symbols {
        symbols([
            ("LOADER", LOADER.into()),
            ("LOADER_SECTOR", self.first_sector),
            ("LOADER_SECTORS", LOADER_SECTORS),
        ])
    }

    /// `constants` tell the loader how to read the medium.
    pub fn bytes(&mut self, mut constants: Symbols) -> Result<Vec<u8>, Error> {
        let [shared, msx2_rest, msx1_rest] = self.volumes().map(<[u8]>::to_vec);
        let volume = self.first_sector + self.sizes()[0] / SECTOR_SIZE;
        let word = |value: usize| (value as u16).to_le_bytes();
        self.fill("volume_sector", &word(volume.wrapping_sub(self.skipped_sectors)));
        self.fill("own_sectors", &word(volume + shared.len() / SECTOR_SIZE));
        constants.extend(symbols([("RAM_END", RAM_END), ("MSX1_SECTOR", 0), ("MSX1_PAGES", 0)]));
        let mut bytes = vec![0; LOADER_SECTORS * SECTOR_SIZE];
        for (model, interpreter) in &mut self.interpreters {
            let [sector, pages] = if *model == Model::Msx1 {
                interpreter.fill("own_distance", &word(msx2_rest.len() / SECTOR_SIZE));
                ["MSX1_SECTOR", "MSX1_PAGES"]
            } else {
                ["MSX2_SECTOR", "MSX2_PAGES"]
            };
            let (program, first) = (program(interpreter), bytes.len() / SECTOR_SIZE);
            constants.extend(symbols([
                (sector, self.first_sector + first),
                (pages, program.len() / PAGE),
            ]));
            bytes.extend(program);
        }
        let source = asm!("msx/asm/boot/loader.z80");
        let loader = layer::boot_code(source, &constants, "loader", LOADER)?;
        let too_long = || Error::Interpreter("the MSX's loader outgrows its sectors".into());
        let room = bytes[..LOADER_SECTORS * SECTOR_SIZE].get_mut(..loader.len());
        room.ok_or_else(too_long)?.copy_from_slice(&loader);
        Ok([bytes, shared, msx2_rest, msx1_rest].concat())
    }

    /// That of the least model, with the labels of the other too.
    pub fn core(&self, job: &Job) -> Core {
        let mut core = z80::core(job, &self.interpreters[0].1, narrow::has_glyph);
        if let [_, (_, msx2)] = &self.interpreters[..] {
            let prefixed = |(name, &value)| (format!("{MSX2_PREFIX}{name}"), value);
            core.symbols.extend(msx2.symbols.iter().map(prefixed));
            core.ram.name = "RAM of an MSX1".into();
            let levels = msx2.layout.undo_levels();
            for note in core.notes.iter_mut().filter(|note| note.starts_with("Levels of undo")) {
                *note = format!("{} on an MSX1, {levels} on an MSX2.", note.trim_end_matches('.'));
            }
        }
        let note = |obstacle| format!("Note: it cannot run on an MSX1, as {obstacle}.");
        core.notes.extend(self.obstacle.as_ref().map(note));
        core
    }

    /// For the player.
    pub fn least_machine(&self) -> &'static str {
        match self.obstacle {
            None => "an MSX with 64 KB of RAM",
            Some(_) => "an MSX2 with 128 KB of video memory",
        }
    }

    /// The sectors with which both volumes begin, and the rest of the MSX2's and of the MSX1's.
    fn volumes(&self) -> [&[u8]; 3] {
        let volume = |wanted| {
            let found = self.interpreters.iter().find(|(model, _)| *model == wanted);
            found.map_or(&[][..], |(_, own)| &own.volume[self.skipped_sectors * SECTOR_SIZE..])
        };
        let [msx1, msx2] = [Model::Msx1, Model::Msx2].map(volume);
        let alike = msx1.iter().zip(msx2).take_while(|(one, other)| one == other).count();
        let shared = alike / SECTOR_SIZE * SECTOR_SIZE;
        [&msx2[..shared], &msx2[shared..], &msx1[shared..]]
    }
}

/// Refuses a game that is far too large, before the interpreter's tables grow with it.
pub(super) fn check_size(
    job: &Job,
    machines: &[Machine; 2],
    capacity: usize,
    too_large: impl Fn(usize) -> Error,
) -> Result<(), Error> {
    let pictures = machines.iter().flat_map(|machine| machine.pictures.values());
    match pictures.map(Vec::len).sum::<usize>() {
        size if size > capacity => Err(too_large(size + job.analysis.story.len())),
        _ => Ok(()),
    }
}

/// Whole sectors, from address 0.
fn program(interpreter: &Interpreter) -> Vec<u8> {
    let mut bytes = Vec::new();
    for segment in &interpreter.segments {
        bytes.resize(segment.address.into(), 0);
        bytes.extend(&segment.bytes);
    }
    bytes.resize(bytes.len().next_multiple_of(SECTOR_SIZE), 0);
    bytes
}
