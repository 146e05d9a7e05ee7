//! What the BIOS and the disk ROM do for a game: starting it, slots, keys and sectors.

use arcc_disk_images::fat::{BOOT_CODE, SECTOR_SIZE};
use rustzx_z80::Z80;

use super::super::disk::BOOT_SECTOR;
use super::board::{Board, Device, EXPANDED};
use super::drive::{DiskError, Drive};

/// Stands for the rest of the start-up, to which a cartridge returns.
const START_UP: u16 = 0x0000;
const RDSLT: u16 = 0x000c;
const WRSLT: u16 = 0x0014;
const ENASLT: u16 = 0x0024;
const KEYINT: u16 = 0x0038;
const INITXT: u16 = 0x006c;
const CHPUT: u16 = 0x00a2;
const PHYDIO: u16 = 0x0144;

const PUTPNT: usize = 0xf3f8;
const GETPNT: usize = 0xf3fa;
const KEYBUF: u16 = 0xfbf0;
const HIMEM: usize = 0xfc4a;
const EXPTBL: usize = 0xfcc1;
const SLTTBL: usize = 0xfcc5;
const H_STKE: usize = 0xfeda;
const H_PHYD: usize = 0xffa7;
const RG9SAV: usize = 0xffe8;
const HOOKS: std::ops::Range<usize> = 0xfd9a..0xffca;
const RETURN: u8 = 0xc9;
const FAR_CALL: u8 = 0xf7;
/// For the registers that a routine need not keep.
const JUNK: u16 = 0x5aa5;

/// Estimates, with which a whole game's time agrees with openMSX's.
const KEYINT_CYCLES: u64 = 1900;
const SLOT_CYCLES: u64 = 400;

#[derive(Default)]
pub struct Bios {
    pub drive: Drive,
    /// For the next interrupt to put in its buffer.
    pub key: Option<u8>,
    pub printed: String,
}

/// The code that the BIOS gives for a key of the international keyboard.
pub fn key_code(key: char) -> Option<u8> {
    match key {
        '\n' => Some(13),
        ' '..='~' | '\x08' | '\x1b' => Some(key as u8),
        _ => ("→←↑↓".chars().zip(28..)).find_map(|(arrow, code)| (arrow == key).then_some(code)),
    }
}

fn word(board: &Board, at: usize) -> u16 {
    u16::from_le_bytes([board.ram[at], board.ram[at + 1]])
}

fn set_word(board: &mut Board, at: usize, value: u16) {
    board.ram[at..at + 2].copy_from_slice(&value.to_le_bytes());
}

fn enable_slot(board: &mut Board, slot: u8, page: usize) {
    board.select(slot, page);
    let primary = usize::from(slot & 3);
    board.ram[SLTTBL + primary] = board.secondary[primary];
}

impl Bios {
    /// Sets up the system's variables, and calls the cartridge or the boot sector.
    pub fn start(&mut self, cpu: &mut Z80, board: &mut Board) -> Result<(), String> {
        let hardware = board.hardware;
        board.ram[HOOKS].fill(RETURN);
        for primary in 0..4 {
            let at = usize::from(primary);
            board.ram[EXPTBL + at] = if hardware.is_expanded(primary) { EXPANDED } else { 0 };
            board.ram[SLTTBL + at] = 0;
        }
        (2..4).for_each(|page| enable_slot(board, hardware.ram[page].unwrap_or(0), page));
        let top = if hardware.has_drive { 0xde77 } else { 0xf380 };
        for (at, value) in [(HIMEM, top), (PUTPNT, KEYBUF), (GETPNT, KEYBUF)] {
            set_word(board, at, value);
        }
        board.ram[H_PHYD] = if hardware.has_drive { FAR_CALL } else { RETURN };
        board.ram[RG9SAV] = if hardware.frames_per_second == 50 { 2 } else { 0 };
        let entry = match (&board.cartridge, self.drive.sector(0, 0)) {
            (Some(cartridge), _) => match [0, 1, 2, 3].map(|at| cartridge.read(0x4000 + at)) {
                [b'A', b'B', low, high] => {
                    enable_slot(board, hardware.cartridge_slot, 1);
                    u16::from_le_bytes([low, high])
                }
                _ => return Err("an MSX cannot start this cartridge".into()),
            },
            (None, Ok(sector @ [0xeb | 0xe9, ..])) => {
                board.ram[BOOT_SECTOR.into()..][..256].copy_from_slice(&sector[..256]);
                BOOT_SECTOR + BOOT_CODE as u16
            }
            _ => return Err("an MSX cannot start this disk".into()),
        };
        cpu.set_im(1);
        cpu.regs.set_sp(0xc200);
        cpu.regs.set_pc(START_UP);
        cpu.push_pc_to_stack(board);
        cpu.regs.set_pc(entry);
        Ok(())
    }

    /// Runs the routine at the program counter.
    pub fn call(&mut self, cpu: &mut Z80, board: &mut Board) -> Result<(), &'static str> {
        let is_stale = |primary: usize| {
            board.ram[EXPTBL + primary] != 0
                && board.ram[SLTTBL + primary] != board.secondary[primary]
        };
        if cpu.regs.get_sp() < 0xc000 || board.pages[3] != Device::Ram || (0..4).any(is_stale) {
            return Err("it called the BIOS with the stack or the slots out of order");
        }
        let (slot, address) = (cpu.regs.get_acc(), cpu.regs.get_hl());
        let (page, routine) = (usize::from(address >> 14), cpu.regs.get_pc());
        match routine {
            START_UP if board.ram[H_STKE] == FAR_CALL => {
                enable_slot(board, board.ram[H_STKE + 1], 1);
                cpu.regs.set_pc(word(board, H_STKE + 2));
                return Ok(());
            }
            RDSLT => _ = cpu.regs.set_acc(board.read_device(board.device(slot, page), address)),
            WRSLT => board.write_device(board.device(slot, page), address, cpu.regs.get_e()),
            ENASLT if page == 1 || page == 2 => enable_slot(board, slot, page),
            KEYINT => self.interrupt(board),
            INITXT => self.printed.clear(),
            CHPUT => self.printed.push(cpu.regs.get_acc().into()),
            PHYDIO if board.hardware.has_drive && address >= 0x8000 => self.phydio(cpu, board),
            _ => return Err("it called a part of the BIOS that is not simulated"),
        }
        if [RDSLT, WRSLT, ENASLT, PHYDIO].contains(&routine) {
            board.clock += SLOT_CYCLES;
            cpu.regs.set_bc(JUNK);
            cpu.regs.set_de(JUNK);
        }
        cpu.pop_pc_from_stack(board);
        Ok(())
    }

    pub fn interrupt(&mut self, board: &mut Board) {
        board.vdp.read_status();
        board.clock += KEYINT_CYCLES;
        if let Some(key) = self.key.take() {
            let place = word(board, PUTPNT);
            board.ram[usize::from(place)] = key;
            set_word(board, PUTPNT, if place == KEYBUF + 39 { KEYBUF } else { place + 1 });
        }
    }

    /// It leaves no register as it was.
    fn phydio(&mut self, cpu: &mut Z80, board: &mut Board) {
        let regs = &mut cpu.regs;
        let (first, media) = (usize::from(regs.get_de()), regs.get_c());
        let sectors = first..first + usize::from(regs.get_b());
        let (is_write, start) = (regs.get_flags() & 1 != 0, usize::from(regs.get_hl()));
        let mut buffers = sectors.clone().zip(board.ram[start..].chunks_exact_mut(SECTOR_SIZE));
        let outcome: Result<(), DiskError> = buffers.try_for_each(|(number, buffer)| {
            if is_write {
                return self.drive.write(number, media, buffer);
            }
            self.drive.sector(number, media).map(|sector| buffer.copy_from_slice(sector))
        });
        board.clock = self.drive.finish_time(sectors, media, board.clock);
        board.keep_time();
        board.vdp.read_status();
        for _ in 0..2 {
            regs.exx();
            regs.swap_af_alt();
            regs.set_af(JUNK);
            regs.set_bc(JUNK);
            regs.set_de(JUNK);
            regs.set_hl(JUNK);
        }
        regs.set_ix(JUNK);
        regs.set_iy(JUNK);
        regs.set_af(outcome.map_or_else(|error| (error as u16) << 8 | 1, |()| 0));
    }
}
