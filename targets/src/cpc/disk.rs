//! A disk in the data format, with an interpreter for 128K and, if it can, another for 64K.
//!
//! ```text
//! DISC.BIN   the loader, and in its last bytes the disk's stamp
//! GAME.DAT   the volume, which both interpreters read; on a larger disk it follows track 39 instead
//! GAME.BIN   the loading screen, then the interpreters
//! ```
//!
//! The files lie in a row from the first free block, and are read by their sectors' numbers.

use arcc_assembler::symbols;
use arcc_disk_images::amsdos::{DISK_HEADER_SIZE, Header};
use arcc_disk_images::cpm::{Disk, Format, SECTOR_SIZE};
use arcc_interp_z80::{Interpreter, Machine};
use arcc_story_analysis::save;

use super::art::{self, LoadingScreen};
use super::layer::{self, VARIABLES};
use super::loader::{self, Load};
use crate::parts::font::narrow;
use crate::parts::{upd765, z80};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

/// Opens the name of each of the 64K interpreter's labels in a release.
pub const SMALL_PREFIX: &str = "64k.";
const BLOCK: usize = 2 * SECTOR_SIZE;
/// The directory takes two blocks, and the loader one.
const STAMP_SECTOR: usize = 5;
const STAMP_SIZE: usize = 4;
const BANK_BYTES: usize = 0x10000;
/// From this many reads a turn, a 64K machine is slow enough to be worth a note.
const MANY_READS: u32 = 10;

/// The interpreters for 128K and for 64K, and what they share.
struct Game {
    large: Interpreter,
    small: Option<Interpreter>,
    screen: LoadingScreen,
    /// Without the sectors that hold only dynamic memory.
    volume: Vec<u8>,
}

pub(super) fn pack(job: &Job) -> Result<Packed, Error> {
    let machine = layer::machine(job);
    // The interpreter's tables grow with the game, so one far too large is refused first.
    let content = job.analysis.story.len() + machine.pictures.values().map(Vec::len).sum::<usize>();
    if content > raw_room(Format::Data720) + usize::from(job.analysis.header.static_base) {
        return Err(too_large(job, content));
    }
    // What the banks are sure to hold is read at the start, so that the drive is silent in play.
    let machine = Machine { reads_ahead: content > BANK_BYTES, ..machine };
    let (mut game, format) = Game::on_smallest_disk(job, &machine)?;
    let disk = game.disk(job, format)?;

    let mut core = z80::core(job, &game.large, narrow::has_glyph);
    let mut report = game.report(job, &disk);
    if let Some(small) = &game.small {
        let labels = small.symbols.iter().map(|(name, &at)| (format!("{SMALL_PREFIX}{name}"), at));
        core.symbols.extend(labels);
        if small.reads_a_turn >= MANY_READS {
            report.notes.push("Note: with only 64K, turns will wait long for the disk.".into());
        }
    }
    Ok(Packed { core, images: vec![Image::first(disk.to_dsk())], report })
}

fn fit(job: &Job, mut machine: Machine, has_banks: bool) -> Result<Interpreter, Error> {
    upd765::add_to(&mut machine, job, Format::Data);
    machine.constants.extend(symbols([("STAMP_SECTOR", STAMP_SECTOR)]));
    machine.slow.extend([asm!("cpc/asm/drive.z80"), asm!("cpc/asm/store_disk.z80")]);
    if has_banks {
        layer::add_banks(&mut machine);
        machine.slow.push(asm!("parts/z80/asm/sector_cache.z80"));
    } else {
        machine.reads_ahead = true;
        machine.slow.push(asm!("parts/upd765/asm/unbanked.z80"));
    }
    z80::fit(job, &machine, "a CPC")
}

/// The bytes that lie outside the file system.
fn raw_room(format: Format) -> usize {
    (format.sectors() - Format::Data.sectors()) * SECTOR_SIZE
}

fn file_room() -> usize {
    (Format::Data.blocks() - Format::Data.directory_blocks()) * BLOCK
}

fn too_large(job: &Job, needed: usize) -> Error {
    Error::TooLarge {
        what: job.content().into(),
        place: "a 720K CPC disk".into(),
        needed,
        available: raw_room(Format::Data720),
        advice: crate::error::OTHER_MACHINE.into(),
    }
}

impl Game {
    fn new(job: &Job, machine: &Machine) -> Result<Self, Error> {
        let large = fit(job, machine.clone(), true)?;
        let small = match fit(job, machine.clone(), false) {
            Err(Error::TooLarge { .. }) => None,
            small => Some(small?),
        };
        let volume = large.volume[upd765::first_volume_sector(job) * SECTOR_SIZE..].to_vec();
        Ok(Self { large, small, screen: art::loading_screen(job), volume })
    }

    /// Most players have only a 3-inch drive. So native code gives way, and then the interpreter for
    /// 64K, if that is all that keeps the game off such a disk.
    fn on_smallest_disk(job: &Job, machine: &Machine) -> Result<(Self, Format), Error> {
        let whole = Self::new(job, machine)?;
        if whole.fits_in_files() {
            return Ok((whole, Format::Data));
        }
        let size = whole.volume.len();
        if size < file_room() {
            let mut lean = Self::new(job, &Machine { is_lean: true, ..machine.clone() })?;
            if !lean.fits_in_files() {
                lean.small = None;
            }
            if lean.fits_in_files() {
                return Ok((lean, Format::Data));
            }
        }
        let format =
            [Format::Data360, Format::Data720].into_iter().find(|&it| size <= raw_room(it));
        Ok((whole, format.ok_or_else(|| too_large(job, size))?))
    }

    fn interpreters(&self) -> impl Iterator<Item = &Interpreter> {
        [&self.large].into_iter().chain(&self.small)
    }

    /// The parts of GAME.BIN.
    fn loads(&self) -> Vec<Load> {
        let code = self.interpreters().flat_map(|one| Load::code(one, SECTOR_SIZE));
        [Load::screen(&self.screen, SECTOR_SIZE)].into_iter().chain(code).collect()
    }

    /// What the loader and GAME.BIN take.
    fn program_size(&self) -> usize {
        let size: usize = self.loads().iter().map(|load| load.bytes.len()).sum();
        BLOCK + size.next_multiple_of(BLOCK)
    }

    fn fits_in_files(&self) -> bool {
        self.program_size() + self.volume.len() <= file_room()
    }

    fn disk(&mut self, job: &Job, format: Format) -> Result<Disk, Error> {
        let (volume_sector, first_sector) = match format {
            Format::Data => {
                (STAMP_SECTOR + 1, STAMP_SECTOR + 1 + 2 * self.volume.len().div_ceil(BLOCK))
            }
            _ => (Format::Data.sectors(), STAMP_SECTOR + 1),
        };
        let stamp = z80::stamp(&self.large);
        for interpreter in [&mut self.large].into_iter().chain(&mut self.small) {
            upd765::fill(interpreter, job, volume_sector, stamp);
        }
        let (mut disk, loads) = (Disk::new(format), self.loads());
        disk.add_file("DISC.BIN", &self.loader(job, &loads, first_sector, stamp)?)?;
        if format == Format::Data {
            disk.add_file("GAME.DAT", &self.volume)?;
        } else {
            for (number, bytes) in (volume_sector..).zip(self.volume.chunks(SECTOR_SIZE)) {
                disk.sector_mut(number)
                    .into_iter()
                    .for_each(|sector| sector.copy_from_slice(bytes));
            }
        }
        disk.add_file("GAME.BIN", &Vec::from_iter(loads.into_iter().flat_map(|load| load.bytes)))?;
        Ok(disk)
    }

    /// One block.
    fn loader(
        &self,
        job: &Job,
        loads: &[Load],
        mut sector: usize,
        stamp: [u8; STAMP_SIZE],
    ) -> Result<Vec<u8>, Error> {
        let mut entries = loads.iter().map(|load| {
            let next = sector + load.bytes.len() / SECTOR_SIZE;
            load.entry(SECTOR_SIZE, std::mem::replace(&mut sector, next))
        });
        let screen = entries.next();
        let lists = Vec::from_iter(self.interpreters().map(|interpreter| {
            let code = entries.by_ref().take(interpreter.segments.len());
            loader::list(screen.iter().cloned().chain(code), interpreter)
        }));
        let sources = [
            asm!("cpc/asm/disk_loader.z80"),
            asm!("cpc/asm/drive.z80"),
            asm!("parts/upd765/asm/fdc.z80"),
        ];
        let room = VARIABLES + BLOCK - DISK_HEADER_SIZE - STAMP_SIZE;
        let limit = loads.iter().map(|load| load.address).fold(room, usize::min);
        let lists = (&lists[0][..], lists.get(1).map(Vec::as_slice));
        let code = loader::assemble(job, &self.screen, &sources, lists, limit)?;
        let start = VARIABLES as u16;
        let mut file = Header::new(b"\0DISC    BIN", start, code.len() as u16, start).for_disk();
        file.extend(code);
        file.resize(BLOCK - STAMP_SIZE, 0);
        Ok([&file[..], &stamp].concat())
    }

    fn report(&self, job: &Job, disk: &Disk) -> Report {
        let files = [("interpreters", self.program_size()), ("game", self.volume.len())];
        let memory = if self.small.is_some() { "" } else { "128K and " };
        let drive = match disk.format() {
            Format::Data => "",
            Format::Data360 => " of 80 tracks",
            _ => " of 80 tracks and two sides",
        };
        let usual_save = save::usual(&job.analysis.header).div_ceil(BLOCK);
        Report {
            usage: vec![Usage::new("Disk", "bytes", file_room() + raw_room(disk.format()), files)],
            start: format!(
                "It needs a CPC with {memory}a disk drive{drive}. Start it with RUN\"DISC."
            ),
            notes: vec![crate::saves::room_note(disk.free_blocks().len(), usual_save)],
        }
    }
}
