//! The program that `RUN"` starts, and the lists of what it loads.

use arcc_assembler::{Source, symbols};
use arcc_interp_z80::Interpreter;

use super::art::LoadingScreen;
use super::layer::{self, MAIN, VARIABLES};
use crate::Error;
use crate::parts::z80;
use crate::pipeline::Job;

/// The gate array's command for the plain 64K.
pub const NO_BANK: u8 = 0xc0;

/// Whole units of the medium, and where they go.
#[derive(Clone)]
pub(super) struct Load {
    pub bank: u8,
    pub address: usize,
    pub bytes: Vec<u8>,
}

impl Load {
    pub fn flat(address: usize, bytes: &[u8], unit: usize) -> Self {
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().next_multiple_of(unit), 0);
        Self { bank: NO_BANK, address, bytes }
    }

    /// It waits where the core's code will be.
    pub fn screen(screen: &LoadingScreen, unit: usize) -> Self {
        Self::flat(MAIN, &screen.packed, unit)
    }

    /// Each part starts at a multiple of `unit`, so that none runs on into the screen.
    pub fn code(interpreter: &Interpreter, unit: usize) -> impl Iterator<Item = Self> {
        interpreter.segments.iter().map(move |segment| {
            let (address, lead) =
                (usize::from(segment.address), usize::from(segment.address) % unit);
            Self::flat(address - lead, &[&vec![0; lead], &segment.bytes[..]].concat(), unit)
        })
    }

    /// Its entry in a list. `place` is a disk's sector, or the kind of a tape's record.
    pub fn entry(&self, unit: usize, place: usize) -> Vec<u8> {
        let words = [self.address, place].map(|word| (word as u16).to_le_bytes());
        [&[self.bank, (self.bytes.len() / unit) as u8], words.as_flattened()].concat()
    }
}

/// A whole list, after which `interpreter` starts.
pub(super) fn list(entries: impl Iterator<Item = Vec<u8>>, interpreter: &Interpreter) -> Vec<u8> {
    let entry = (interpreter.symbol("machine_start") as u16).to_le_bytes();
    entries.flatten().chain([0]).chain(entry).collect()
}

/// The loader's code, for the address [`VARIABLES`]. It must end by `limit`, the lowest address that
/// it loads. `medium` is the source of that medium's part.
pub(super) fn assemble(
    job: &Job,
    screen: &LoadingScreen,
    medium: &[Source],
    (large, small): (&[u8], Option<&[u8]>),
    limit: usize,
) -> Result<Vec<u8>, Error> {
    let mut sources = vec![asm!("cpc/asm/loader.z80"), asm!("cpc/asm/ports.z80")];
    sources.extend_from_slice(medium);
    sources.extend([arcc_interp_z80::unpacker(), Source::bytes("screen_inks", &screen.inks)]);
    sources.push(Source::bytes("loads_128k", large));
    sources.extend(small.map(|small| Source::bytes("loads_64k", small)));
    sources.push(Source::new("end", "@assert @here <= LIMIT, \"the loader is too long\"\n"));
    let constants = symbols([
        ("LOADER", 1),
        ("PICTURES", 0),
        ("RUNS_IN_64K", small.is_some().into()),
        ("SYNC_ROW", layer::sync_row(job)),
        ("PACKED_SCREEN", MAIN),
        ("LIMIT", limit),
    ]);
    Ok(z80::assemble(&sources, &constants, "loader", VARIABLES as u16)?)
}
