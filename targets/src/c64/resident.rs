//! A program file and a tape: the story and its pictures are loaded once and stay in RAM.

use std::collections::BTreeMap;

use arcc_disk_images::cbm_tap::{
    TURBO_LEADER, TURBO_LONG_ONE, TURBO_ONE, TURBO_SYNC, TURBO_ZERO, Tape,
};
use arcc_disk_images::prg::Program;
use arcc_interp_6502::{Interpreter, Options};

use super::boot::{Boot, MOST_PACKED, MOST_PACKED_WITH_COVER, Turbo};
use super::{cover, layer};
use crate::parts::commodore;
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

/// LOAD must stop short of the I/O chips at $D000.
const LONGEST_PROGRAM: usize = 0xD000 - Program::BASIC_START as usize;
/// More than the BASIC line and the unpacker take.
const PROGRAM_OVERHEAD: usize = 384;

pub(super) fn program(job: &Job) -> Result<Packed, Error> {
    let (fitted, packed) = fit(job, LONGEST_PROGRAM - PROGRAM_OVERHEAD, "a program file")?;
    let program = Program::with_basic_stub(&Boot(&fitted).program(Program::CODE_START, &packed)?);
    let parts = [("packed image", packed.len()), ("unpacker", program.data.len() - packed.len())];
    let usage = Usage::new("program", "bytes", LONGEST_PROGRAM, parts);
    Ok(single_file(job, &fitted, program.to_bytes(), usage, "LOAD it and RUN."))
}

pub(super) fn tape(job: &Job) -> Result<Packed, Error> {
    let (fitted, packed) = fit(job, MOST_PACKED, "a tape's loader")?;
    let picture = cover::packed(job);
    if picture.is_some() && packed.len() > MOST_PACKED_WITH_COVER {
        return Err(Error::Interpreter("the game loads over its cover".into()));
    }
    let one = if picture.is_some() { TURBO_LONG_ONE } else { TURBO_ONE };
    let turbo = Turbo { threshold: (TURBO_ZERO + one) / 2, leader: TURBO_LEADER, sync: TURBO_SYNC };
    let loader =
        Boot(&fitted).tape(job, Program::CODE_START, picture.as_deref(), &packed, turbo)?;
    let mut tape = Tape::default();
    tape.add_program(commodore::name(job), &Program::with_basic_stub(&loader));
    let start = tape.seconds() as usize;
    picture.iter().for_each(|picture| tape.add_turbo_block(picture, one));
    let before = tape.seconds() as usize;
    tape.add_turbo_block(&packed, one);
    let image = tape.seconds() as usize - before;
    let parts = [("loader", start), ("cover", before - start), ("packed image", image)];
    let usage = Usage::new("one side of a C15 tape", "seconds", 450, parts);
    let start = "Start it with LOAD\"\",1 and RUN, and leave PLAY down.";
    Ok(single_file(job, &fitted, tape.to_bytes(), usage, start))
}

fn single_file(job: &Job, fitted: &Fitted, bytes: Vec<u8>, usage: Usage, start: &str) -> Packed {
    let start = format!("{start} Saving needs a disk drive.");
    let report = Report { usage: vec![usage], start, notes: Vec::new() };
    Packed { core: fitted.core(job), images: vec![Image::first(bytes)], report }
}

fn fit_with(job: &Job, streams: &BTreeMap<u16, &[u8]>, options: &Options) -> Result<Fitted, Error> {
    let mut machine = layer::machine(job);
    machine.sources.push(asm!("c64/asm/storage/memory.s"));
    machine.sources.extend(pictures::in_memory(streams));
    Fitted::new(job, machine, options)
}

/// Gives up native code if that brings the packed image down to `available` bytes.
fn fit(job: &Job, available: usize, place: &str) -> Result<(Fitted, Vec<u8>), Error> {
    let mut options = mos6502::resident_options(job);
    if !job.pictures.is_empty() {
        refuse_hopeless_pictures(job, &options)?;
    }
    loop {
        let fitted = fit_with(job, &job.streams(), &options)?;
        let (packed, native) = (fitted.packed_image(), fitted.interpreter.usage.native_code);
        if packed.len() <= available {
            return Ok((fitted, packed));
        }
        if native == 0 || options.native_bytes == Some(0) {
            return Err(Error::TooLarge {
                what: "the packed story".into(),
                place: place.into(),
                needed: packed.len(),
                available,
                advice: "a .d64 or .crt would hold it".into(),
            });
        }
        let allowed = options.native_bytes.map_or(native, u32::from).min(native);
        let cut = 2 * (packed.len() - available) as u32 + 256;
        options.native_bytes = Some(allowed.saturating_sub(cut) as u16);
    }
}

/// Pictures are assembled with the interpreter, so the fitter cannot even measure 64 KB of them.
fn refuse_hopeless_pictures(job: &Job, options: &Options) -> Result<(), Error> {
    // More than the fitter can still win back, from the call stack and the code for undo.
    const MARGIN: u32 = 4096;
    let size = job.streams().values().map(|stream| stream.len() as u32).sum::<u32>();
    let blanks = job.pictures.keys().map(|&id| (id, &[0][..])).collect();
    let over = match fit_with(job, &blanks, options) {
        Ok(Fitted { interpreter: Interpreter { usage, .. }, .. }) => {
            let room = usage.free + usage.undo + usage.native_code;
            if size <= room + MARGIN {
                return Ok(());
            }
            size - room
        }
        Err(Error::TooLarge { needed, available, .. }) => size + (needed - available) as u32,
        Err(error) => return Err(error),
    };
    Err(mos6502::not_resident(job, over as usize))
}
