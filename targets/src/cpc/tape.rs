//! A tape, for 64K if that holds the game: the loader as a file, then records with no headers.

use arcc_assembler::Source;
use arcc_disk_images::amsdos::Header;
use arcc_disk_images::cdt::{self, Block};
use arcc_interp_z80::{Interpreter, Machine, PAGE};

use super::layer::{self, BANK_PAGES, SCREEN, VARIABLES};
use super::loader::{self, Load, NO_BANK};
use super::record::{self, DATA, HEADER, USUAL_BAUD};
use super::{art, saves};
use crate::parts::font::narrow;
use crate::parts::z80;
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report};

/// The most that the firmware's manual allows.
const QUICK_BAUD: u16 = 2500;
/// Unlike the firmware's two.
const FIRST_KIND: u8 = 0x81;
const FIRST_BANK: u8 = 0xc4;
/// The most that an error makes the player hear again.
const RECORD_PAGES: usize = 32;
/// The pauses, in milliseconds: for the loader to start, and for it to unpack the loading screen.
const START_PAUSE: u16 = 1000;
const SCREEN_PAUSE: u16 = 500;
const PAUSE: u16 = 15;

pub(super) fn pack(job: &Job) -> Result<Packed, Error> {
    let machine = layer::machine(job);
    let interpreter = match (!job.request.force_paging).then(|| fit(job, machine.clone(), false)) {
        Some(Err(Error::TooLarge { .. })) | None => fit(job, machine, true)?,
        Some(small) => small?,
    };
    let has_banks = interpreter.symbol("BANK_PAGES") > 0;
    let screen = art::loading_screen(job);
    let loads = [vec![Load::screen(&screen, PAGE)], loads(job, &interpreter)].concat();
    let kinds = || loads.iter().zip(FIRST_KIND..);

    let list =
        loader::list(kinds().map(|(load, kind)| load.entry(PAGE, kind.into())), &interpreter);
    let sources = [asm!("cpc/asm/tape_loader.z80"), asm!("cpc/asm/tape.z80")];
    let limit = loads.iter().map(|load| load.address).fold(SCREEN, usize::min);
    let lists = (&list[..], (!has_banks).then_some(&list[..]));
    let code = loader::assemble(job, &screen, &sources, lists, limit)?;
    let (name, start) = (saves::tape_name(job.request.title), VARIABLES as u16);
    let header = Header::new(&name, start, code.len() as u16, start).for_tape();

    let mut blocks = vec![
        record::block(HEADER, &header, USUAL_BAUD, PAUSE),
        record::block(DATA, &code, USUAL_BAUD, START_PAUSE),
    ];
    blocks.extend(kinds().map(|(load, kind)| {
        let pause = if kind == FIRST_KIND { SCREEN_PAUSE } else { PAUSE };
        record::block(kind, &load.bytes, QUICK_BAUD, pause)
    }));
    let seconds =
        blocks.iter().flat_map(Block::pulses).map(u64::from).sum::<u64>() / cdt::CYCLES_A_SECOND;
    let mut image = cdt::blank(job.request.title);
    cdt::append(&mut image, blocks);
    let machines = if has_banks { "It needs a CPC with 128K" } else { "It runs on any CPC" };
    Ok(Packed {
        core: z80::core(job, &interpreter, narrow::has_glyph),
        images: vec![Image::first(image)],
        report: Report {
            usage: Vec::new(),
            start: format!("{machines}. Start it with RUN\", after |TAPE where there is a drive."),
            notes: vec![format!("The tape plays for {} min {} s.", seconds / 60, seconds % 60)],
        },
    })
}

fn fit(job: &Job, mut machine: Machine, has_banks: bool) -> Result<Interpreter, Error> {
    machine.slow.extend([
        asm!("cpc/asm/tape.z80"),
        asm!("cpc/asm/tape_saves.z80"),
        asm!("parts/z80/asm/tape_saves.z80"),
        asm!("parts/z80/asm/loaded.z80"),
        Source::bytes("save_header", &saves::header(job.request.title)),
    ]);
    if has_banks {
        layer::add_banks(&mut machine);
    }
    z80::fit(job, &machine, "a CPC with 128K")
}

/// The code, and each page of the volume that holds more than dynamic memory.
fn loads(job: &Job, interpreter: &Interpreter) -> Vec<Load> {
    let Interpreter { layout, volume, .. } = interpreter;
    let mut loads = Vec::from_iter(Load::code(interpreter, PAGE));
    let dynamic = usize::from(job.analysis.header.static_base) / PAGE;
    for (index, page) in volume.chunks(PAGE).enumerate().skip(dynamic) {
        let (bank, address) = match index.checked_sub(layout.resident_pages) {
            None => (NO_BANK, (layout.story_page + index) * PAGE),
            Some(stored) if let Some(&frame) = layout.stored_frames.get(stored) => {
                (NO_BANK, usize::from(frame) * PAGE)
            }
            Some(stored) => {
                let place = layout.stash_pages + stored;
                (FIRST_BANK + (place / BANK_PAGES) as u8, SCREEN + place % BANK_PAGES * PAGE)
            }
        };
        let goes_on = |last: &&mut Load| {
            (last.bank, last.address + last.bytes.len()) == (bank, address)
                && last.bytes.len() < RECORD_PAGES * PAGE
        };
        match loads.last_mut().filter(goes_on) {
            Some(last) => last.bytes.extend(page),
            None => loads.push(Load { bank, address, bytes: page.to_vec() }),
        }
    }
    loads
}
