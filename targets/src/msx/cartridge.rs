//! A cartridge with the ASCII 8K mapper: a sector with its header, and then the body.

use arcc_assembler::{Source, symbols};
use arcc_disk_images::fat::{BOOT_CODE, SECTOR_SIZE};
use arcc_interp_z80::Machine;

use super::body::{self, Body};
use super::layer::{self, Model};
use super::saves;
use crate::error::OTHER_MACHINE;
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

pub const BANK: usize = 8 * 1024;
/// Emulators take a smaller file for a cartridge without a mapper.
const LEAST: usize = 16 * BANK;
/// The bit above a bank's number selects the SRAM.
const MOST: usize = 128 * BANK;
const HEADER: u16 = 0x4000;

pub(super) fn pack(job: &Job, is_lean: bool) -> Result<Packed, Error> {
    let too_large = |needed| Error::TooLarge {
        what: job.content().into(),
        place: "a cartridge".into(),
        needed,
        available: MOST,
        advice: OTHER_MACHINE.into(),
    };
    let machines =
        [Model::Msx1, Model::Msx2].map(|model| Machine { is_lean, ..machine(job, model) });
    body::check_size(job, &machines, MOST, too_large)?;
    let mut body = Body::fit(job, machines, 1)?;
    let [programs, volumes] = body.sizes();
    let needed = SECTOR_SIZE + programs + volumes;
    if needed > MOST {
        return Err(too_large(needed));
    }
    let size = needed.next_power_of_two().max(LEAST);
    body.fill("sram_bank", &[(size / BANK) as u8]);
    let header = asm!("msx/asm/boot/header.z80");
    let mut image = layer::boot_code(header, &body.constants(), "header", HEADER)?;
    image.resize(SECTOR_SIZE, 0xff);
    image.extend(body.bytes(symbols([("CARTRIDGE", 1), ("CHUNK_SECTORS", 1)]))?);
    image.resize(size, 0xff);
    let parts = [("interpreters", SECTOR_SIZE + programs), ("game", volumes)];
    Ok(Packed {
        core: body.core(job),
        images: vec![Image::first(image)],
        report: Report {
            usage: vec![Usage::new("Cartridge", "bytes", size, parts)],
            start: format!(
                "It needs {}, and the ASCII 8K mapper. It saves to the cartridge's SRAM, or else \
                 to a disk.",
                body.least_machine()
            ),
            notes: Vec::new(),
        },
    })
}

fn machine(job: &Job, model: Model) -> Machine {
    let mut machine = Machine { is_quick: true, ..layer::machine(job, model, 1) };
    // Before the font, which ends on a page's boundary.
    machine.first.insert(2, asm!("msx/asm/store/cartridge.z80"));
    // The list of saves may be the SRAM's, so its heading is a variable.
    let dialogue = asm!("parts/z80/asm/saves.z80");
    machine.fast.extend([
        Source::new(&dialogue.name, dialogue.text.replace("disk_heading", "(saves_heading)")),
        asm!("msx/asm/store/direct.z80"),
        asm!("msx/asm/store/cartridge_saves.z80"),
        Source::bytes("sram_header", &saves::blank_sram()[..BOOT_CODE]),
    ]);
    machine.constants.extend(symbols([("SRAM_HEADER_BYTES", BOOT_CODE)]));
    machine
}
