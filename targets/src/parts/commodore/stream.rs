//! Where the sectors of a packed image lie: each where the head is when the loader is ready for it.
//!
//! One sector takes twice as long to unpack as another, so any one interleave would either wait or
//! lose whole turns. The build runs the unpacker to learn what each sector takes. Times are in
//! microseconds.

use arcc_assembler::{AssemblyError, Cpu, Program, Symbols, symbols};
use arcc_disk_images::cbm::{BLOCK_SIZE, Block, Disk, DiskKind};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

const TURN: u32 = 200_000;
/// No two drives align their tracks alike, so a step costs half a turn on average.
const NEXT_TRACK: u32 = 7_000 + TURN / 2;
const PAYLOAD: usize = BLOCK_SIZE - 2;
/// The unpacker reads its input here.
const INPUT: u16 = 0x01;
const CODE: u16 = 0x0200;

/// What a sector costs the loader.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cost {
    /// From the start of its fetch until the drive looks for the next.
    pub transfer: u32,
    /// From then until the computer wants the next.
    pub work: u32,
}

/// The cycles that the loader spends on each sector of `image`, once that has arrived.
pub(super) fn unpacking_cycles(image: &[u8]) -> Result<Vec<u32>, AssemblyError> {
    let sources = [
        asm!("parts/commodore/asm/timed_loader.s"),
        asm!("parts/mos6502/asm/unpack_quickly.s"),
        asm!("parts/mos6502/asm/segments.s"),
    ];
    let constants = symbols([("LOADER", 1), ("INPUT", INPUT.into()), ("UNPACK_ZP", 2)]);
    let program = Program::new(Cpu::Mos6502, &sources, &constants, &["start"])?;
    let code = program.assemble(CODE, &Symbols::new())?.bytes;
    let ram = [vec![0; CODE.into()], code].concat();
    let mut cpu = CPU::new(Bench { ram, image, taken: 0 }, Nmos6502);
    cpu.registers.program_counter = CODE;
    let mut cycles = vec![0; Disk::blocks_for(image.len())];
    while cpu.memory.taken < image.len() && cpu.single_step() {
        let sector = cpu.memory.taken.saturating_sub(1) / PAYLOAD;
        cycles[sector] += std::mem::take(&mut cpu.cycles) as u32;
    }
    Ok(cycles)
}

/// What is unpacked has no bearing on the time, so it is not kept.
struct Bench<'a> {
    ram: Vec<u8>,
    image: &'a [u8],
    taken: usize,
}

impl Bus for Bench<'_> {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.taken += usize::from(address == INPUT);
        let byte = match address {
            INPUT => self.image.get(self.taken - 1),
            _ => self.ram.get(usize::from(address)),
        };
        byte.copied().unwrap_or(0)
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        if address < CODE {
            self.ram[usize::from(address)] = value;
        }
    }
}

/// Free blocks for sectors with these costs, or too few if the disk is full.
pub(super) fn blocks(disk: &Disk, costs: &[Cost]) -> Vec<Block> {
    let (kind, mut blocks) = (disk.kind(), Vec::new());
    let free = |track| kind.blocks_of(track).filter(|&block| disk.is_free(block));
    let room = |tracks: &[u8]| tracks.iter().flat_map(|&track| free(track)).count();
    let (mut outer, inner): (Vec<_>, Vec<_>) =
        kind.data_tracks().partition(|&track| track < kind.directory_track());
    outer.reverse();
    // The outer tracks hold more, so the head steps less often.
    let tracks = if room(&outer) >= costs.len() * 5 / 4 { [outer, inner] } else { [inner, outer] };
    let tracks = tracks.concat();
    for (index, &track) in tracks.iter().enumerate() {
        let left = &costs[blocks.len()..];
        let order = round(free(track).collect(), kind, left);
        // The last free sectors of a track are long in coming, so they are left if there is room.
        let least = left.len().saturating_sub(room(&tracks[index + 1..])).min(order.len());
        let waste = |&count: &usize| {
            let step = if count == left.len() { 0 } else { NEXT_TRACK };
            (order[..count].iter().map(|(_, wait)| wait).sum::<u32>() + step) / count as u32
        };
        let count = (least.max(1)..=order.len()).rev().min_by_key(waste).unwrap_or(0);
        blocks.extend(order[..count].iter().map(|(block, _)| block));
    }
    blocks
}

/// Fills one track. Gives each block with the time that the loader waits for it.
fn round(mut free: Vec<Block>, kind: DiskKind, costs: &[Cost]) -> Vec<(Block, u32)> {
    // A 1581 keeps a whole track, so its sectors lie in order.
    if kind == DiskKind::D81 {
        return free.into_iter().take(costs.len()).map(|block| (block, 0)).collect();
    }
    let length = free.first().map_or(0, |block| TURN / u32::from(kind.sectors(block.track)));
    let start = |block: &Block| u32::from(block.sector) * length;
    // When the drive looks for a sector, and when the computer wants it.
    let mut looks = free.first().map_or(0, start);
    let mut wants = looks + length;
    let place = |&Cost { transfer, work }: &Cost| {
        let read = |block: &Block| looks + (start(block) + TURN - looks % TURN) % TURN + length;
        let next = (0..free.len()).min_by_key(|&at| read(&free[at]))?;
        let block = free.remove(next);
        let wait = read(&block).saturating_sub(wants);
        looks = wants + wait + transfer;
        wants = looks + work;
        Some((block, wait))
    };
    costs.iter().map_while(place).collect()
}

/// Blocks of the directory track, but not `taken`, for a file that the kernal loads.
pub(super) fn first_file(disk: &Disk, taken: &[Block], count: usize) -> Vec<Block> {
    let (kind, track) = (disk.kind(), disk.kind().directory_track());
    let is_free = |block: &Block| disk.is_free(*block) && !taken.contains(block);
    let mut free: Vec<_> = kind.blocks_of(track).filter(is_free).collect();
    // DOS reads the first soon after the directory, the second almost three turns later when
    // it has sent the first, and each other ahead.
    let steps = if kind == DiskKind::D81 { [1; 3] } else { [7, 1, 7] };
    let (sectors, mut last) = (kind.sectors(track), 1);
    let place = |index: usize| {
        let wanted = (last + steps[index.min(2)]) % sectors;
        let next =
            (0..free.len()).min_by_key(|&at| (free[at].sector + sectors - wanted) % sectors)?;
        last = free[next].sector;
        Some(free.remove(next))
    };
    (0..count).map_while(place).collect()
}
