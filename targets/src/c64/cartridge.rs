//! An EasyFlash cartridge.
//!
//! ```text
//! bank 0       the loader, in its high half
//! banks 1-4    RAM as the interpreter starts with it
//! from bank 5  the whole story, and then the pictures
//! ```

use arcc_assembler::symbols;
use arcc_disk_images::crt::{BANK_SIZE, Cartridge, MOST_BANKS};
use arcc_interp_6502::{Machine, Options};

use super::boot::Boot;
use super::layer;
use crate::parts::commodore;
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

pub(super) const IMAGE_BANK: u8 = 1;
const STORY_BANK: u8 = 5;
const ERASED: u8 = 0xFF;

pub(super) fn pack(job: &Job) -> Result<Packed, Error> {
    let (story, story_start) = (job.analysis.story, usize::from(STORY_BANK) * BANK_SIZE);
    let mut flash = vec![ERASED; story_start];
    flash.extend(story);
    flash.resize(flash.len().next_multiple_of(256), 0);
    let (pictures_start, mut places) = (flash.len(), Vec::new());
    for (id, stream) in job.streams() {
        places.push((id, flash.len()));
        flash.extend(stream);
    }
    let (needed, available) = (flash.len(), MOST_BANKS * BANK_SIZE);
    if needed > available {
        let (what, place) = ("the story with its pictures".into(), "a cartridge".into());
        let advice = "try a band of mode 9".into();
        return Err(Error::TooLarge { what, place, needed, available, advice });
    }

    let options = Options { quick_storage: true, ..mos6502::paged_options(job) };
    let fitted = Fitted::new(job, machine(job, &places), &options)?;
    flash[BANK_SIZE / 2..BANK_SIZE].copy_from_slice(&Boot(&fitted).cartridge()?);
    for segment in &fitted.interpreter.segments {
        let start = usize::from(IMAGE_BANK) * BANK_SIZE + usize::from(segment.address);
        flash[start..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
    }

    let parts = [
        ("loader and RAM image", story_start),
        ("story", pictures_start - story_start),
        ("pictures", needed - pictures_start),
    ];
    let usage = Usage::new("cartridge", "bytes", available, parts);
    let image = Image::first(Cartridge { name: commodore::name(job), flash }.to_bytes()?);
    let start = "It starts at power-on. Saving needs a disk drive.".into();
    let report = Report { usage: vec![usage], start, notes: Vec::new() };
    Ok(Packed { core: fitted.core(job), images: vec![image], report })
}

/// `places` gives the offset in the flash of each picture's packed sections.
fn machine(job: &Job, places: &[(u16, usize)]) -> Machine {
    // An EasyFlash has RAM where an expansion's registers would be.
    let mut machine = Machine { banks: false, ..layer::machine(job) };
    machine.constants.extend(symbols([("IN_CARTRIDGE", 1), ("STORY_BANK", STORY_BANK.into())]));
    let entry = |&(id, offset): &(u16, usize)| {
        (id, (0x8000 + offset % BANK_SIZE).to_string(), offset / BANK_SIZE)
    };
    machine.sources.push(asm!("c64/asm/storage/cartridge.s"));
    machine.sources.push(asm!("parts/mos6502/asm/picture_memory.s"));
    machine.sources.extend(pictures::table(places.iter().map(entry)));
    machine
}
