//! The wiring of a Model B or a Master: who answers at each address.
//!
//! ```text
//! $3000-$7FFF    on a Master, shadow RAM while bit 2 of ACCCON ($FE34) is set
//! $8000-$BFFF    the bank that ROMSEL ($FE30) names: RAM, or else a jam, since there is no ROM
//! $C000-$FFFF    the OS: a jam too
//! ```
//!
//! Not implemented: the VIAs, sound, all of the CRTC but where its screen starts, and all of the disk
//! controller but its reset.

use mos6502::memory::Bus;

use super::Setup;

pub(super) const JAM: u8 = 0x02;
const BANK_BYTES: usize = 0x4000;
const SHADOW_IN: u8 = 4;
/// Where each kind of memory starts in `ram`.
const SHADOW: usize = 0x8000;
const BANKS: usize = 0x10000;

/// A Master's 1770, or a Model B's 8271.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Controller {
    #[default]
    Ready,
    /// In a command that no disk has answered.
    Busy,
    /// As a reset leaves an 8271.
    InDmaMode,
}

pub(super) struct Board {
    /// Main RAM, shadow RAM at its own addresses plus $8000, and sixteen banks.
    pub ram: Vec<u8>,
    pub setup: Setup,
    pub clock: u64,
    pub bank: u8,
    pub access: u8,
    /// Register 12 of the CRTC.
    pub screen_start: u8,
    pub controller: Controller,
    crtc_register: u8,
}

impl Board {
    /// RAM starts as noise, so that a program that counts on zeros fails here too.
    pub fn new(setup: Setup) -> Self {
        let noise = |index: usize| ((index as u32).wrapping_mul(0x9E37_79B1) >> 19) as u8;
        let ram = (0..BANKS + 16 * BANK_BYTES).map(noise).collect();
        let (clock, access, screen_start, controller, crtc_register) = Default::default();
        Self { ram, setup, clock, bank: 15, access, screen_start, controller, crtc_register }
    }

    pub fn is_shadow_in(&self) -> bool {
        self.access & SHADOW_IN != 0
    }

    /// The 32 KB that the video chip reads.
    pub fn video_ram(&self) -> &[u8] {
        let start = if self.access & 1 == 0 { 0 } else { SHADOW };
        &self.ram[start..start + SHADOW]
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.place(address).map_or(JAM, |place| self.ram[place])
    }

    fn place(&self, address: u16) -> Option<usize> {
        let at = usize::from(address);
        match address {
            0x3000..0x8000 if self.is_shadow_in() => Some(SHADOW + at),
            ..0x8000 => Some(at),
            0x8000..0xC000 => {
                let bank = self.bank & self.setup.bank_lines;
                let is_ram = self.setup.banks >> bank & 1 != 0;
                is_ram.then(|| BANKS + usize::from(bank) * BANK_BYTES + at % BANK_BYTES)
            }
            _ => None,
        }
    }
}

impl Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        match (self.place(address), address) {
            (Some(place), _) => self.ram[place],
            (None, 0xFE34) if self.setup.is_master() => self.access,
            (None, 0xFE64) => self.clock as u8,
            _ => JAM,
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match (self.place(address), address) {
            (Some(place), _) => self.ram[place] = value,
            (None, 0xFE00) => self.crtc_register = value,
            (None, 0xFE01) if self.crtc_register == 12 => self.screen_start = value,
            (None, 0xFE34) if self.setup.is_master() => self.access = value,
            (None, 0xFE24 | 0xFE81 | 0xFE82) => {
                self.controller = match (self.setup.is_master(), self.controller, address, value) {
                    (true, _, 0xFE24, 0) => Controller::Ready,
                    (false, _, 0xFE82, 1) => Controller::InDmaMode,
                    (false, Controller::InDmaMode, 0xFE81, 0xC1) => Controller::Ready,
                    _ => self.controller,
                }
            }
            (None, 0xFE30..0xFE40) => self.bank = value & 15,
            _ => (),
        }
    }
}
