//! A program file and a tape: the story and its pictures are loaded once and stay in RAM.

use arcc_disk_images::cas::{RECORD_SIZE, Tape};
use arcc_disk_images::xex::Program;

use super::boot::Payload;
use super::layer;
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report};

pub(super) fn program(job: &Job) -> Result<Packed, Error> {
    let (fitted, payload) = fit(job)?;
    let bytes = Program::new(payload.program()?).to_bytes();
    Ok(single_file(job, &fitted, bytes, "Start it from DOS or from any program loader.".into()))
}

pub(super) fn tape(job: &Job) -> Result<Packed, Error> {
    let (fitted, mut payload) = fit(job)?;
    payload.add_cover(job)?;
    let mut tape = Tape { description: job.title.clone(), ..Tape::default() };
    tape.add_file(&payload.tape_loader(&job.title)?);
    // The tape runs on while the cover unpacks.
    let after_cover = tape.records.len() + payload.cover_bytes / RECORD_SIZE;
    tape.pause = (payload.cover_bytes > 0).then_some(after_cover);
    tape.add_file(&payload.bytes);
    let minutes = tape.seconds().div_ceil(60);
    let start = format!(
        "Hold Start while switching on, then press Play and Return. It loads in {minutes} minutes."
    );
    Ok(single_file(job, &fitted, tape.to_bytes(), start))
}

fn fit(job: &Job) -> Result<(Fitted, Payload), Error> {
    let mut machine = layer::machine(job);
    machine.sources.push(asm!("atari/asm/memory.s"));
    machine.sources.extend(pictures::in_memory(&job.streams()));
    layer::fit(job, machine, &mos6502::resident_options(job))
}

fn single_file(job: &Job, fitted: &Fitted, bytes: Vec<u8>, start: String) -> Packed {
    let notes = vec!["Saves go to a disk drive, if there is one.".into()];
    let report = Report { usage: Vec::new(), start, notes };
    Packed { core: fitted.core(job), images: vec![Image::first(bytes)], report }
}
