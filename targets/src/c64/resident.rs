//! A program file and a tape: the story and its pictures are loaded once and stay in RAM.

use arcc_disk_images::cbm_tap::{
    TURBO_LEADER, TURBO_LONG_ONE, TURBO_ONE, TURBO_SYNC, TURBO_ZERO, Tape,
};
use arcc_disk_images::prg::Program;

use super::boot::{Boot, MOST_PACKED, MOST_PACKED_WITH_COVER, Turbo};
use super::{cover, layer};
use crate::parts::commodore;
use crate::parts::commodore::resident::{self, Limit, single_file};
use crate::parts::mos6502::Fitted;
use crate::pipeline::{Job, Packed};
use crate::{Error, Usage};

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

fn fit(job: &Job, bytes: usize, place: &str) -> Result<(Fitted, Vec<u8>), Error> {
    resident::fit(
        job,
        layer::machine,
        &Limit { bytes, place, advice: "a .d64 or .crt would hold it" },
    )
}
