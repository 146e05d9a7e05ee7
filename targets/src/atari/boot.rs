//! The loaders. Each puts a payload at the top of RAM, around the chips: one page of unpacker,
//! and then the packed image.

use std::ops::Range;

use arcc_assembler::{AssemblyError, Cpu, Program, Source, Symbols};
use arcc_disk_images::xex::Segment;
use arcc_imgconv::Target;
use arcc_interp_6502::Interpreter;

use super::cover;
use super::layer::{STAMP_LENGTH, STAMP_SECTOR, UNPACK_ZP, rom};
use crate::Error;
use crate::pipeline::Job;

const PAGE: usize = 256;
const BOOT: u16 = 0x0700;
/// Above the boot sectors and the cover's tables.
const DRIVER: Range<u16> = 0x0b00..0x0d00;
const UNPACKER: u16 = 0x0600;
/// An .xex keeps clear of a DOS, which ends below this, and of BASIC.
const PROGRAM: u16 = 0x2000;
const STAGING: u16 = 0x2400;
const BASIC_PAGE: u8 = 0xa0;

/// The pages that a payload can take, from the top down.
fn pages() -> impl Iterator<Item = u8> {
    ((STAGING >> 8) as u8..0xd0).chain(0xd8..0xff).rev()
}

pub struct Payload {
    /// Whole pages.
    pub bytes: Vec<u8>,
    first_page: u8,
    /// How many of the bytes are the cover's. On a tape they come first.
    pub cover_bytes: usize,
}

/// Code for `place`, padded to fill it. An empty place is only a start.
pub(super) fn assemble(
    place: Range<u16>,
    parts: Vec<Source>,
    constants: &[(&str, usize)],
) -> Result<Vec<u8>, AssemblyError> {
    let fits = format!("@assert {} || @here <= {}\n", u8::from(place.is_empty()), place.end);
    let sources =
        [vec![asm!("atari/asm/hardware.s")], parts, vec![Source::new("end", fits)]].concat();
    let mut all =
        Symbols::from([("UNPACKER".into(), UNPACKER.into()), ("UNPACK_ZP".into(), UNPACK_ZP)]);
    all.extend(constants.iter().map(|&(name, value)| (name.into(), value as i32)));
    let program = Program::new(Cpu::Mos6502, &sources, &all, &["start"])?;
    let mut bytes = program.assemble(place.start, &Symbols::new())?.bytes;
    bytes.resize(bytes.len().max(place.len()), 0);
    Ok(bytes)
}

fn boot_sectors(text: &str, constants: &[(&str, usize)]) -> Result<Vec<u8>, AssemblyError> {
    let title = Source::bytes("title", &rom().screen_codes(&format!("{text:^40.40}")));
    assemble(
        BOOT..BOOT + (STAMP_SECTOR * 128 - STAMP_LENGTH) as u16,
        vec![asm!("atari/asm/boot/sectors.s"), asm!("atari/asm/boot/run.s"), title],
        constants,
    )
}

/// The boot sectors of a story disk that has no loader.
pub fn wrong_disk() -> Result<Vec<u8>, AssemblyError> {
    boot_sectors(
        "Start with the other disk.",
        &[("BOOTABLE", 0), ("COVER_PAGES", 0), ("ON_TAPE", 0)],
    )
}

impl Payload {
    /// The most bytes of packed image.
    pub fn capacity() -> usize {
        (pages().count() - 1) * PAGE
    }

    /// `image` is the interpreter's packed image. `None` if it is over the capacity.
    pub fn new(interpreter: &Interpreter, image: &[u8]) -> Result<Option<Self>, AssemblyError> {
        let image_pages = image.len().div_ceil(PAGE);
        let [Some(image_page), Some(first_page)] =
            [1, 0].map(|less| pages().nth(image_pages - less))
        else {
            return Ok(None);
        };
        let constants =
            [("IMAGE_PAGE", image_page.into()), ("ENTRY", interpreter.entry.into()), ("LOADER", 0)];
        let parts = vec![
            asm!("atari/asm/boot/unpacker.s"),
            asm!("parts/mos6502/asm/unpack.s"),
            asm!("parts/mos6502/asm/segments.s"),
        ];
        let mut bytes = assemble(UNPACKER..BOOT, parts, &constants)?;
        bytes.extend(image);
        bytes.resize((image_pages + 1) * PAGE, 0);
        Ok(Some(Self { bytes, first_page, cover_bytes: 0 }))
    }

    /// Puts the cover in front, if there is one. The loaders of disks and tapes show it.
    pub fn add_cover(&mut self, job: &Job) -> Result<(), Error> {
        let Some(screen) = job.cover(Target::A8, cover::ROWS) else { return Ok(()) };
        if self.first_page <= cover::PAGE {
            return Err(Error::Interpreter("the game loads over its cover".into()));
        }
        let pages = cover::pages(screen)?;
        self.cover_bytes = pages.len();
        self.bytes.splice(..0, pages);
        Ok(())
    }

    /// Puts the code for a drive's high speed in front of all, as a disk's loader expects.
    pub fn add_driver(&mut self) -> Result<(), AssemblyError> {
        let parts = vec![asm!("atari/asm/boot/driver.s"), asm!("atari/asm/sio.s")];
        self.bytes.splice(..0, assemble(DRIVER, parts, &[])?);
        Ok(())
    }

    fn loader(&self, title: &str, medium: [(&str, usize); 3]) -> Result<Vec<u8>, AssemblyError> {
        let first_page = if self.cover_bytes > 0 { cover::PAGE } else { self.first_page };
        let places = [
            ("BOOTABLE", 1),
            ("DRIVER_PAGE", usize::from(DRIVER.start) / PAGE),
            ("DRIVER_PAGES", DRIVER.len() / PAGE),
            ("FIRST_PAGE", first_page.into()),
            ("PAYLOAD_PAGE", self.first_page.into()),
            ("COVER_PAGE", cover::PAGE.into()),
            ("COVER_PAGES", self.cover_bytes / PAGE),
        ];
        boot_sectors(&format!("Loading {title}"), &[&medium[..], &places].concat())
    }

    /// Boot sectors that read the payload from `sector` on.
    pub fn disk_loader(
        &self,
        title: &str,
        sector: usize,
        sector_size: usize,
    ) -> Result<Vec<u8>, AssemblyError> {
        self.loader(
            title,
            [("ON_TAPE", 0), ("PAYLOAD_SECTOR", sector), ("SECTOR_SIZE", sector_size)],
        )
    }

    /// Boot records that read the payload from the records after them.
    pub fn tape_loader(&self, title: &str) -> Result<Vec<u8>, AssemblyError> {
        self.loader(title, [("ON_TAPE", 1), ("PAYLOAD_SECTOR", 0), ("SECTOR_SIZE", 128)])
    }

    pub fn program(&self) -> Result<Vec<Segment>, AssemblyError> {
        let lifted_page = self.first_page.max(BASIC_PAGE);
        let constants = [
            ("ON_TAPE", 0),
            ("PAYLOAD_PAGE", self.first_page.into()),
            ("LIFTED_PAGE", lifted_page.into()),
            ("STAGING", STAGING.into()),
        ];
        let code = assemble(
            PROGRAM..PROGRAM,
            vec![asm!("atari/asm/boot/program.s"), asm!("atari/asm/boot/run.s")],
            &constants,
        )?;
        let (low, high) = self.bytes.split_at(usize::from(lifted_page - self.first_page) * PAGE);
        Ok(vec![
            Segment { address: PROGRAM, data: code },
            Segment { address: STAGING, data: high.into() },
            Segment::vector(Segment::INIT_VECTOR, PROGRAM + 3),
            Segment { address: u16::from(self.first_page) << 8, data: low.into() },
            Segment::vector(Segment::RUN_VECTOR, PROGRAM),
        ])
    }
}
