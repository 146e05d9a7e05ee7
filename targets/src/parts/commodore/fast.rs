//! The fast loader's code for the drive, which lies on the disk, and the commands that start it.
//!
//! `asm/fast/drive/link.s` describes the protocol. A machine supplies `fast_get`: see `bus.md`.

use arcc_assembler::{AssemblyError, Cpu, Program, Source, Symbols, symbols};
use arcc_disk_images::cbm::{BLOCK_SIZE, Block, DiskKind};
use arcc_interp_6502::Machine;

use super::gcr;

/// The file that holds it.
pub(super) const DRIVE_FILE: &str = "GAME.DRIVE";

const BUFFERS: usize = 0x0300;
/// What a sector holds after its link.
const PAYLOAD: usize = BLOCK_SIZE - 2;
/// The stub runs in the first buffer, and then the code.
const CODE: u16 = BUFFERS as u16;
/// The room for `unfold.s`, at the end of the last sector.
const UNFOLD_BYTES: usize = 40;
/// Ends a good reply. Its four pairs of bits all differ, so no stuck line can spell it.
const GOOD_SECTOR: usize = 0x1b;
/// The most that one M-W carries.
const CHUNK: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DriveCode {
    /// In spare sectors of the directory track.
    pub blocks: Vec<Block>,
    pub code: Vec<u8>,
    /// `fast_commands`: an M-R, then some M-W and an M-E. Each follows its length.
    pub commands: Source,
    constants: Symbols,
}

/// Where a ROM's message has the last two digits of the model, and the first of them for each
/// drive that takes this kind of disk. The second is a 1 with bit 7 set.
fn models(kind: DiskKind) -> (u16, [u8; 2]) {
    match kind {
        DiskKind::D64 => (0xe5c6, *b"47"),
        DiskKind::D71 => (0xe5c6, *b"77"),
        DiskKind::D81 => (0xa6e9, *b"88"),
    }
}

/// Whether the drive's code can write a sector.
pub(super) fn writes(kind: DiskKind) -> bool {
    kind == DiskKind::D64
}

impl DriveCode {
    /// The computer's end of the protocol, and reading a file through it.
    pub fn host_sources() -> [Source; 2] {
        [
            asm!("parts/commodore/asm/fast/host/link.s"),
            asm!("parts/commodore/asm/fast/host/chain.s"),
        ]
    }

    /// `fast_install`, and the commands that it sends.
    pub fn installer(&self) -> [Source; 2] {
        [asm!("parts/commodore/asm/fast/host/install.s"), self.commands.clone()]
    }

    /// Makes a machine's layer read its disk with the fast loader.
    pub fn add_to(&self, machine: &mut Machine) {
        machine.constants.extend(self.constants.clone());
        machine.sources.extend(Self::host_sources());
        // A direct save has no use for it, and so takes its place too.
        let last = asm!("parts/commodore/asm/disk_by_dos.s").name;
        let last = machine.sources.iter().position(|source| source.name == last);
        let after = last.map_or(machine.sources.len(), |index| index + 1);
        machine.sources.splice(after..after, self.installer());
    }

    pub fn of(kind: DiskKind) -> Result<Self, AssemblyError> {
        let is_gcr = kind != DiskKind::D81;
        // Far enough apart for DOS to take each as it comes, and clear of the boot file.
        let sectors = if is_gcr { &[5, 11, 17, 18][..] } else { &[18, 19] };
        let track = kind.directory_track();
        let places: Vec<_> = sectors.iter().map(|&sector| Block { track, sector }).collect();
        let mut constants = drive_constants(kind, places.len());
        let unfold = BUFFERS + (1 + places.len()) * BLOCK_SIZE - UNFOLD_BYTES;
        let tail = [asm!("parts/commodore/asm/fast/drive/unfold.s")];
        let tail = assemble(&tail, &constants, "unfold", unfold as u16)?;
        let mut code = resident(kind, &constants)?;
        code.resize(places.len() * PAYLOAD - UNFOLD_BYTES, 0);
        code.extend(&tail);
        code.resize(places.len() * PAYLOAD, 0);
        constants.extend(symbols([
            ("CODE_TRACK", track.into()),
            ("UNFOLD", unfold),
            ("UNFOLD_START", tail[0].into()),
            ("CODE_SUM", sum(&code, &places).into()),
        ]));
        let stub =
            [asm!("parts/commodore/asm/fast/drive/stub.s"), Source::bytes("code_sectors", sectors)];
        let (address, [model, other]) = models(kind);
        let commands = commands(address, &assemble(&stub, &constants, "stub", CODE)?);
        Ok(Self {
            blocks: places,
            code,
            commands: Source::bytes("fast_commands", &commands),
            constants: symbols([
                ("FAST_LOADER", 1),
                ("STORY_NOTICE", 1),
                ("FAST_COMMAND_BYTES", commands.len()),
                ("GOOD_SECTOR", GOOD_SECTOR),
                ("MODEL", model.into()),
                ("OTHER_MODEL", other.into()),
                ("MODEL_END", (b'1' | 0x80).into()),
            ]),
        })
    }
}

fn drive_constants(kind: DiskKind, sectors: usize) -> Symbols {
    let is_gcr = kind != DiskKind::D81;
    // A 1581's gate answers ATN only while bit 4 is set.
    let (bus, idle, jobs, places) = if is_gcr { (0x1800, 0, 0, 6) } else { (0x4001, 0x10, 2, 11) };
    symbols([
        ("GCR", is_gcr.into()),
        ("DOUBLE_SIDED", (kind == DiskKind::D71).into()),
        ("BUFFERS", BUFFERS),
        ("WRITES", writes(kind).into()),
        ("UNFOLD_BYTES", UNFOLD_BYTES),
        ("CODE_SECTORS", sectors),
        ("BUS", bus),
        ("IDLE_LINES", idle),
        ("DATA_IN", 0x01),
        ("DATA_OUT", 0x02),
        ("CLOCK_IN", 0x04),
        ("CLOCK_OUT", 0x08),
        ("JOBS", jobs),
        ("JOB_PLACES", places),
        ("READ_JOB", 0x80),
        ("DISK_CHANGED", 0x1c),
        ("GOOD_SECTOR", GOOD_SECTOR),
        ("GOOD_HIGH_CODE", gcr::CODES[GOOD_SECTOR >> 4].into()),
        ("GOOD_LOW_CODE", gcr::CODES[GOOD_SECTOR & 15].into()),
    ])
}

fn resident(kind: DiskKind, constants: &Symbols) -> Result<Vec<u8>, AssemblyError> {
    // The port's bits for half a byte: the first pair in bits 3 and 1, the second in 2 and 0.
    let pairs = |half: u8| !((half & 1) << 3 | half & 2 | half & 4 | half >> 3) & 15;
    let link = asm!("parts/commodore/asm/fast/drive/link.s");
    let sources = if kind != DiskKind::D81 {
        let mut decoded = [0; 32];
        (0..).zip(gcr::CODES).for_each(|(half, code)| decoded[usize::from(code)] = pairs(half));
        vec![
            asm!("parts/commodore/asm/fast/drive/1541.s"),
            Source::bytes("line_pairs", &decoded),
            Source::bytes("gcr_codes", &gcr::CODES.map(|code| code << 3 | 4)),
            link,
            asm!("parts/commodore/asm/fast/drive/write.s"),
            Source::new("end", "@assert @here <= CODE_END\n"),
        ]
    } else {
        let plain: Vec<_> = (0..16).map(|half| pairs(half) | 0x10).collect();
        vec![
            asm!("parts/commodore/asm/fast/drive/1581.s"),
            Source::bytes("line_pairs", &plain),
            link,
        ]
    };
    let end = Source::new("end", "@assert @here <= BUFFERS + CODE_SECTORS * 254 - UNFOLD_BYTES\n");
    assemble(&[sources, vec![end]].concat(), constants, "start", CODE)
}

fn assemble(
    sources: &[Source],
    constants: &Symbols,
    root: &str,
    origin: u16,
) -> Result<Vec<u8>, AssemblyError> {
    let program = Program::new(Cpu::Mos6502, sources, constants, &[root])?;
    Ok(program.assemble(origin, &Symbols::new())?.bytes)
}

/// As `stub.s` adds it up.
fn sum(code: &[u8], blocks: &[Block]) -> u8 {
    let links = blocks[1..].iter().map(|next| [next.track, next.sector]).chain([[0, 0xff]]);
    let code: Vec<_> =
        links.zip(code.chunks(PAYLOAD)).flat_map(|(link, rest)| [&link, rest].concat()).collect();
    (0..BLOCK_SIZE).fold(0, |sum, at| {
        let (first, carry) = u8::overflowing_add(sum, code[at]);
        let second = first ^ code[BLOCK_SIZE + at];
        let rest = code.get(2 * BLOCK_SIZE + at).zip(code.get(3 * BLOCK_SIZE + at));
        rest.map_or(second, |(third, fourth)| {
            second.wrapping_add(*third).wrapping_add(carry.into()) ^ fourth
        })
    })
}

/// Each follows its length.
fn commands(model: u16, stub: &[u8]) -> Vec<u8> {
    let command = |name: &[u8], address: u16, rest: &[u8]| {
        let text = [name, &address.to_le_bytes(), rest].concat();
        [&[text.len() as u8][..], &text].concat()
    };
    let writes = (CODE..).step_by(CHUNK).zip(stub.chunks(CHUNK)).flat_map(|(address, chunk)| {
        command(b"M-W", address, &[&[chunk.len() as u8], chunk].concat())
    });
    [command(b"M-R", model, &[2]), writes.collect(), command(b"M-E", CODE, &[])].concat()
}
