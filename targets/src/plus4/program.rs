//! A program file: the story and its pictures are loaded once and stay in RAM.

use arcc_assembler::Source;
use arcc_disk_images::prg::Program;
use arcc_interp_6502::Machine;

use super::layer::{self, BASIC_START, CODE_START, RAM_END};
use crate::parts::commodore::resident::{self, Limit};
use crate::parts::commodore::stages;
use crate::pipeline::{Job, Packed};
use crate::{Error, Usage};

/// The packed image moves to the end of RAM, and what it unpacks to must end a page sooner.
const IMAGE_END: u32 = RAM_END - 256;
const LONGEST_PROGRAM: usize = IMAGE_END as usize - BASIC_START as usize;
/// More than the BASIC line and the unpacker take.
const OVERHEAD: usize = 384;
const UNPACKER: u16 = 0x0200;

pub(super) fn pack(job: &Job) -> Result<Packed, Error> {
    let limit = Limit {
        bytes: LONGEST_PROGRAM - OVERHEAD,
        place: "a program file",
        advice: "a .d64 would hold it",
    };
    let (fitted, packed) = resident::fit(job, machine, &limit)?;
    let constants = [
        ("LOADER", 0),
        ("PACKED_START", RAM_END as usize - packed.len()),
        ("PACKED_LENGTH", packed.len()),
    ];
    let start = [
        asm!("plus4/asm/boot/program_start.s"),
        asm!("parts/commodore/asm/program.s"),
        Source::bytes("packed", &packed),
    ];
    let loader = stages::in_place();
    let code = stages::assemble(&fitted, &constants, (CODE_START, &start), (UNPACKER, &loader))?;
    let program = Program::with_basic_stub_at(BASIC_START, &code);
    let parts = [("packed image", packed.len()), ("unpacker", program.data.len() - packed.len())];
    let usage = Usage::new("program", "bytes", LONGEST_PROGRAM, parts);
    Ok(resident::single_file(job, &fitted, program.to_bytes(), usage, "LOAD it and RUN."))
}

fn machine(job: &Job) -> Machine {
    let mut machine = layer::machine(job, IMAGE_END);
    machine.sources.push(asm!("parts/mos6502/asm/unpack.s"));
    machine
}
