//! The loaders, which bring a fitted interpreter from a medium into RAM and start it.
//!
//! Each has two parts: a start that runs where the machine loaded it, and a loader that the start
//! moves out of the image's way.

use arcc_assembler::{AssemblyError, Cpu, Source, Symbols, symbols};
use arcc_disk_images::prg::Program;
use arcc_story_analysis::spelled_plainly;

use super::cartridge::IMAGE_BANK;
use super::cover;
use crate::parts::commodore::host::BootDisk;
use crate::parts::commodore::rom;
use crate::parts::commodore::stages::{self, Stage};
use crate::parts::mos6502::Fitted;
use crate::pipeline::Job;

/// The longest packed image that fits above a tape's loader.
pub const MOST_PACKED: usize = PACKED_END - 0x0c00;
pub const MOST_PACKED_WITH_COVER: usize =
    PACKED_END - cover::ON_TAPE[2] as usize - cover::BITMAP_BYTES;
const PACKED_END: usize = 0xfffa;
/// Clear of the first file and its buffer.
const SECOND_START: u16 = 0x0c00;
const JMP: u8 = 0x4c;
const STACK_PAGE: u16 = 0x0100;
const TAPE_BUFFER: u16 = 0x0334;
const ULTIMAX_ROM: u16 = 0xe000;
/// The most that a disk's loader may be. It follows a page for one sector, where the call stack,
/// the variables and dynamic memory will be.
const LOADER_BYTES: usize = 0x500;
const BAR_LENGTH: usize = 30;

/// How a turbo block is recorded.
#[derive(Debug, Clone, Copy)]
pub struct Turbo {
    /// The cycles that part a short pulse from a long one.
    pub threshold: u32,
    pub leader: u8,
    pub sync: u8,
}

pub struct Boot<'a>(pub &'a Fitted);

impl Boot<'_> {
    /// A disk's first file, which loads the second.
    pub fn first_file(&self, disk: &BootDisk) -> Result<Program, AssemblyError> {
        let second = disk.second.first().copied().unwrap_or_default();
        let mut constants = self.0.machine.constants.clone();
        constants.extend(symbols(disk.constants()));
        constants.extend(symbols([
            ("LOADER", 1),
            ("PORT", 1),
            ("VIDEO_BANK_BITS", 3),
            ("SECOND_START", SECOND_START.into()),
            ("SECOND_TRACK", second.track.into()),
            ("SECOND_SECTOR", second.sector.into()),
            ("SECOND_BLOCKS", disk.second.len()),
        ]));
        let own = vec![
            disk.drive.commands.clone(),
            asm!("c64/asm/storage/port.s"),
            asm!("parts/commodore/asm/cia_port.s"),
        ];
        let end = Source::new("end", "@assert @here <= SECOND_START - $100\n");
        let sources = [own, BootDisk::link_sources(), vec![asm!("c64/asm/boot/first.s"), end]];
        let code =
            arcc_assembler::Program::new(Cpu::Mos6502, &sources.concat(), &constants, &["start"])?
                .assemble(Program::CODE_START + 3, &Symbols::new())?;
        let [low, high] = (code.symbols["start"] as u16).to_le_bytes();
        Ok(Program::with_basic_stub(&[&[JMP, low, high], &code.bytes[..]].concat()))
    }

    /// A disk's second file, which shows the cover or the title, and loads `GAME.DATA`.
    pub fn second_file(&self, disk: &BootDisk, job: &Job) -> Result<Program, AssemblyError> {
        let segments = self.0.interpreter.segments.iter();
        let pages: usize = segments.map(|segment| segment.bytes.len() / 256 + 1).sum();
        let buffer = usize::from(self.0.interpreter.scratch.start);
        let title = rom().screen_codes(&format!(" {:.38} ", job.title));
        let constants = [
            ("LOADER_BYTES", LOADER_BYTES),
            ("FREE_END", self.free_end()),
            ("chain_buffer", buffer),
            ("TITLE_LENGTH", title.len()),
            ("BAR_LENGTH", BAR_LENGTH),
            ("BAR_STEP", (BAR_LENGTH * 256 - 1) / pages.max(1)),
        ];
        let cover = cover::constants(job, cover::ON_DISK);
        let mut constants = [&constants[..], &disk.constants(), &cover].concat();
        // The serial routines write the video bank too, and a message takes a cover's place at $0400.
        let has_cover = constants.contains(&("COVER", 1));
        constants.extend(
            has_cover
                .then_some([("VIDEO_BANK_BITS", 0), ("VIDEO_MATRIX", 0x0400)])
                .into_iter()
                .flatten(),
        );
        let bar = Source::new("bar", "@defn BAR, VIDEO_MATRIX + 13 * 40 + (40 - BAR_LENGTH) / 2\n");
        let error = job.analysis.wording().language.translate("The disk cannot be read.");
        let error = spelled_plainly(&error, |_| false);
        let error = rom().screen_codes(&format!("{:^BAR_LENGTH$.BAR_LENGTH$}", error));
        let own = vec![
            asm!("c64/asm/boot/disk.s"),
            asm!("c64/asm/boot/cover.s"),
            Source::bytes("error_text", &error),
            Source::new(
                "end",
                "@assert @here <= LOADER_START + LOADER_BYTES\n@assert LOADER_START + LOADER_BYTES <= FREE_END\n",
            ),
        ];
        let port =
            vec![asm!("c64/asm/storage/port.s"), asm!("parts/commodore/asm/cia_port.s"), bar];
        let loader = [port, BootDisk::sources(), own].concat();
        let start = [asm!("c64/asm/boot/disk_start.s"), Source::bytes("title", &title)];
        let data =
            self.assemble(&constants, (SECOND_START, &start), (buffer as u16 + 256, &loader))?;
        Ok(Program { address: SECOND_START, data })
    }

    /// Where the image goes on after the code.
    fn free_end(&self) -> usize {
        let story = self.0.interpreter.segments.get(1);
        story.map_or(self.0.machine.main.end as usize, |story| story.address.into())
    }

    /// Code for `origin` that holds the packed image.
    pub fn program(&self, origin: u16, packed: &[u8]) -> Result<Vec<u8>, AssemblyError> {
        let start = [asm!("parts/commodore/asm/program.s"), Source::bytes("packed", packed)];
        self.in_place(origin, packed, &[], &start)
    }

    /// Code for `origin` that reads the packed image from a turbo block, after any `picture`.
    pub fn tape(
        &self,
        job: &Job,
        origin: u16,
        picture: Option<&[u8]>,
        packed: &[u8],
        turbo: Turbo,
    ) -> Result<Vec<u8>, AssemblyError> {
        let sums = |block: &[u8]| {
            let [low, high] = block.iter().fold([0, 0], |[low, high], &byte| {
                let low = low + usize::from(byte);
                [low & 0xff, (high + (low & 0xff) + (low >> 8)) & 0xff]
            });
            high << 8 | low
        };
        let first = picture.unwrap_or(packed);
        let constants = [
            // The timer starts some cycles after one pulse's end and is read sooner after the next.
            ("THRESHOLD", turbo.threshold as usize - 8),
            ("TURBO_LEADER", turbo.leader.into()),
            ("TURBO_SYNC", turbo.sync.into()),
            ("SUMS", sums(first)),
            ("IMAGE_SUMS", sums(packed)),
            ("IMAGE_START", PACKED_END - packed.len()),
        ];
        let error = rom().screen_codes(&format!("{:40}", "Tape error. Rewind, and load again."));
        let start = [
            asm!("c64/asm/boot/tape.s"),
            asm!("c64/asm/boot/cover.s"),
            Source::bytes("error_text", &error),
        ];
        let constants = [&constants[..], &cover::constants(job, cover::ON_TAPE)].concat();
        self.in_place(origin, first, &constants, &start)
    }

    /// The high half of a cartridge's bank 0, with the reset vector.
    pub fn cartridge(&self) -> Result<Vec<u8>, AssemblyError> {
        let segments = &self.0.interpreter.segments;
        let end = segments.last().map_or(0, |last| usize::from(last.address) + last.bytes.len());
        let constants = [
            ("IMAGE_BANK", IMAGE_BANK.into()),
            ("FIRST_PAGE", segments.first().map_or(0, |first| usize::from(first.address >> 8))),
            ("END_PAGE", end.div_ceil(256)),
        ];
        let loader = [asm!("c64/asm/storage/cartridge.s"), asm!("c64/asm/boot/cartridge.s")];
        let start = [asm!("c64/asm/boot/cartridge_reset.s")];
        let mut rom = self.assemble(&constants, (ULTIMAX_ROM, &start), (TAPE_BUFFER, &loader))?;
        rom.resize(0x2000 - 6, 0xff);
        rom.extend(ULTIMAX_ROM.to_le_bytes().repeat(3));
        Ok(rom)
    }

    fn in_place(
        &self,
        origin: u16,
        packed: &[u8],
        constants: &[(&str, usize)],
        fetch: &[Source],
    ) -> Result<Vec<u8>, AssemblyError> {
        let place = [
            ("PACKED_START", PACKED_END.saturating_sub(packed.len())),
            ("PACKED_LENGTH", packed.len()),
        ];
        let loader = [&stages::in_place()[..], &[asm!("c64/asm/boot/in_place.s")]].concat();
        let start = [&[asm!("c64/asm/boot/take_over.s")], fetch].concat();
        self.assemble(&[&place, constants].concat(), (origin, &start), (STACK_PAGE, &loader))
    }

    fn assemble(
        &self,
        constants: &[(&str, usize)],
        start: Stage,
        loader: Stage,
    ) -> Result<Vec<u8>, AssemblyError> {
        stages::assemble(self.0, &[&[("PORT", 1)], constants].concat(), start, loader)
    }
}
