//! A tape, for the smallest Spectrum that holds the game.

use arcc_assembler::{Segment, Source, symbols};
use arcc_codecs::zx0;
use arcc_disk_images::zx_basic::Loader;
use arcc_disk_images::zx_tap::{Block, Tape, tape_name};
use arcc_interp_z80::{Interpreter, PAGE};

use super::layer::{self, FIRST_SCREEN, SHADOW_BANK};
use super::{art, saves};
use crate::parts::font::narrow;
use crate::parts::z80;
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report};

/// Flags from $80 up get the short pilot tone of a data block.
const FIRST_FLAG: u8 = 0x81;

/// Makes the file from a tape and its title.
type Encode = fn(&Tape, &str) -> Result<Vec<u8>, arcc_disk_images::Error>;

/// A block of the tape and where it goes.
struct Load {
    bank: u8,
    address: usize,
    bytes: Vec<u8>,
    /// Where it is then unpacked to, if it is packed.
    unpacked: Option<usize>,
}

pub(super) fn pack(job: &Job, encode: Encode) -> Result<Packed, Error> {
    let (interpreter, model, start, advice) =
        match (!job.request.force_paging).then(|| fit(job, false)) {
            Some(Err(Error::TooLarge { .. })) | None => {
                // The first sentence of the excuse fills BASIC's row, so no space follows it.
                (
                    fit(job, true)?,
                    "128K",
                    "Loader or Tape Loader in the menu",
                    "Start it from the menu.",
                )
            }
            Some(small) => (small?, "48K", "LOAD \"\"", ""),
        };
    let loads = loads(job, &interpreter);
    let loader = Loader {
        name: tape_name(job.request.title),
        code: loader(job, &interpreter, &loads)?,
        excuse: format!("This game needs a {model} Spectrum.{advice}"),
    };
    let blocks = (FIRST_FLAG..).zip(loads).map(|(flag, load)| Block { flag, data: load.bytes });
    let tape = Tape { blocks: loader.blocks().into_iter().chain(blocks).collect() };
    let (minutes, seconds) = (tape.seconds() / 60, tape.seconds() % 60);
    Ok(Packed {
        core: z80::core(job, &interpreter, narrow::has_glyph),
        images: vec![Image::first(encode(&tape, job.request.title)?)],
        report: Report {
            usage: Vec::new(),
            start: format!("It needs a {model} Spectrum or better. Start it with {start}."),
            notes: vec![format!("The tape plays for {minutes} min {seconds} s.")],
        },
    })
}

fn fit(job: &Job, has_banks: bool) -> Result<Interpreter, Error> {
    let mut machine = layer::machine(job);
    machine.slow.extend([asm!("spectrum/asm/tape.z80"), asm!("spectrum/asm/tape_saves.z80")]);
    machine.slow.push(asm!("parts/z80/asm/tape_saves.z80"));
    machine.slow.push(Source::bytes("save_header", &saves::header(job.request.title).data));
    let pager = asm!("parts/z80/asm/loaded.z80");
    if has_banks {
        return layer::fit_banked(job, machine, pager, "a 128K Spectrum");
    }
    machine.slow.push(pager);
    z80::fit(job, &machine, "a 48K Spectrum")
}

/// Code for USR to call wherever it lies. It returns if the machine is too small.
fn loader(job: &Job, interpreter: &Interpreter, loads: &[Load]) -> Result<Vec<u8>, Error> {
    let mut table = Vec::new();
    for (load, flag) in loads.iter().zip(FIRST_FLAG..) {
        table.extend([flag, load.bank]);
        let words = [load.address, load.bytes.len(), load.unpacked.unwrap_or(0)];
        table.extend(words.map(|word| (word as u16).to_le_bytes()).concat());
    }
    table.push(0);
    let sources = [
        asm!("spectrum/asm/tape_loader.z80"),
        asm!("spectrum/asm/tape.z80"),
        arcc_interp_z80::unpacker(),
        Source::bytes("tape_blocks", &table),
        Source::bytes("error_lines", &art::tape_error()),
        Source::new("end", "loader_end:\n"),
    ];
    let constants = symbols([
        ("BANK_PAGES", interpreter.symbol("BANK_PAGES")),
        ("SHADOW", interpreter.symbol("SHADOW")),
        ("SCREEN", interpreter.symbol("SCREEN")),
        ("COVER", art::cover(job).is_some().into()),
        ("STORY", interpreter.symbol("STORY")),
        ("ENTRY", interpreter.symbol("machine_start")),
    ]);
    Ok(z80::assemble(&sources, &constants, "loader", interpreter.symbol("STACK_BOTTOM") as u16)?)
}

fn loads(job: &Job, interpreter: &Interpreter) -> Vec<Load> {
    let Interpreter { layout, segments, volume, .. } = interpreter;
    let (story, dynamic) = (layout.story_page * PAGE, job.analysis.header.static_base.into());
    let flat =
        |address, bytes: &[u8]| Load { bank: 0, address, bytes: bytes.to_vec(), unpacked: None };
    let packed = |to, bytes| Load { bank: 0, address: story, bytes, unpacked: Some(to) };
    let (resident, stored) = volume.split_at(layout.resident_pages * PAGE);
    let screen = packed(interpreter.symbol("SCREEN"), art::loading_screen(job, false));
    let mut loads = vec![match interpreter.symbol("SHADOW") {
        0 => screen,
        _ => Load { bank: SHADOW_BANK, address: FIRST_SCREEN, ..screen },
    }];
    // Code waits where the story will be, as far as there is room.
    let room = layout.resident_pages * PAGE;
    for Segment { address, bytes } in segments {
        let stream = (bytes.len() < 2 * room).then(|| zx0::pack(bytes, zx0::SLOT_WINDOW));
        loads.push(match stream.filter(|stream| stream.len() <= room) {
            Some(stream) => packed(usize::from(*address), stream),
            None => flat(usize::from(*address), bytes),
        });
    }
    loads.push(flat(story + dynamic, &resident[dynamic..]));
    for (index, page) in stored.chunks(PAGE).enumerate() {
        let (bank, address) = match layout.stored_frames.get(index) {
            Some(&frame) => (0, usize::from(frame) * PAGE),
            None => layer::store_page(interpreter, layout.stash_pages + index),
        };
        match loads.last_mut() {
            Some(last)
                if last.unpacked.is_none()
                    && last.bank == bank
                    && last.address + last.bytes.len() == address =>
            {
                last.bytes.extend(page);
            }
            _ => loads.push(Load { bank, address, bytes: page.to_vec(), unpacked: None }),
        }
    }
    loads.retain(|load| !load.bytes.is_empty());
    loads
}
