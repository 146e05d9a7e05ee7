//! A game in one file: the story and its pictures are loaded once and stay in RAM.

use std::collections::BTreeMap;

use arcc_interp_6502::{Interpreter, Machine, Options};

use crate::parts::mos6502::{self, Fitted, pictures};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

/// A machine's layer, with an unpacker.
type Layer = fn(&Job) -> Machine;

/// The longest packed image, and the words of the error for a longer one.
pub struct Limit<'a> {
    pub bytes: usize,
    pub place: &'a str,
    pub advice: &'a str,
}

pub fn single_file(
    job: &Job,
    fitted: &Fitted,
    bytes: Vec<u8>,
    usage: Usage,
    start: &str,
) -> Packed {
    let start = format!("{start} Saving needs a disk drive.");
    let report = Report { usage: vec![usage], start, notes: Vec::new() };
    Packed { core: fitted.core(job), images: vec![Image::first(bytes)], report }
}

fn fit_with(
    job: &Job,
    layer: Layer,
    streams: &BTreeMap<u16, &[u8]>,
    options: &Options,
) -> Result<Fitted, Error> {
    let mut machine = layer(job);
    machine.sources.push(asm!("parts/commodore/asm/resident.s"));
    machine.sources.extend(pictures::in_memory(streams));
    Fitted::new(job, machine, options)
}

/// Gives up native code if that brings the packed image within the limit.
pub fn fit(job: &Job, layer: Layer, limit: &Limit) -> Result<(Fitted, Vec<u8>), Error> {
    let available = limit.bytes;
    let mut options = mos6502::resident_options(job);
    if !job.pictures.is_empty() {
        refuse_hopeless_pictures(job, layer, &options)?;
    }
    loop {
        let fitted = fit_with(job, layer, &job.streams(), &options)?;
        let (packed, native) = (fitted.packed_image(), fitted.interpreter.usage.native_code);
        if packed.len() <= available {
            return Ok((fitted, packed));
        }
        if native == 0 || options.native_bytes == Some(0) {
            return Err(Error::TooLarge {
                what: "the packed story".into(),
                place: limit.place.into(),
                needed: packed.len(),
                available,
                advice: limit.advice.into(),
            });
        }
        let allowed = options.native_bytes.map_or(native, u32::from).min(native);
        let cut = 2 * (packed.len() - available) as u32 + 256;
        options.native_bytes = Some(allowed.saturating_sub(cut) as u16);
    }
}

/// Pictures are assembled with the interpreter, so the fitter cannot even measure 64 KB of them.
fn refuse_hopeless_pictures(job: &Job, layer: Layer, options: &Options) -> Result<(), Error> {
    // More than the fitter can still win back, from the call stack and the code for undo.
    const MARGIN: u32 = 4096;
    let size = job.streams().values().map(|stream| stream.len() as u32).sum::<u32>();
    let blanks = job.pictures.keys().map(|&id| (id, &[0][..])).collect();
    let over = match fit_with(job, layer, &blanks, options) {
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
