//! The wiring of a IIe with the extended 80-column card, and a Disk II card in one slot.
//!
//! ```text
//! $0000-$01FF, $D000-$FFFF   auxiliary with ALTZP. From $D000 is a jam unless RAM is switched in
//! $0200-$BFFF                auxiliary for reading with RAMRD, and for writing with RAMWRT
//! $0400-$07FF, $2000-$3FFF   with 80STORE, PAGE2 chooses instead; the second only with HIRES
//! ```
//!
//! Not implemented: the ROMs, the speaker, the game port but for Open Apple, and the switches' status.

use mos6502::memory::Bus;

use super::controller::Controller;

pub(super) const JAM: u8 = 0x02;
pub(super) const AUXILIARY: usize = 0x10000;

/// The soft switches that come in pairs, by the address that turns each off.
#[derive(Debug, Clone, Copy)]
pub(super) enum Switch {
    Store80 = 0x00,
    RamRead = 0x02,
    RamWrite = 0x04,
    AltZeroPage = 0x08,
    Columns80 = 0x0c,
    AltCharacters = 0x0e,
    Text = 0x50,
    Mixed = 0x52,
    Page2 = 0x54,
    Hires = 0x56,
    /// Annunciator 3, which is off for double hi-res.
    SingleHires = 0x5e,
}

pub(super) struct Board {
    /// Main memory and then auxiliary. Bank 1 of each lies at $C000.
    pub ram: Vec<u8>,
    pub clock: u64,
    /// Bit 7 is the strobe.
    pub key: u8,
    pub open_apple: bool,
    pub controller: Controller,
    /// Without it, the card has one kilobyte.
    is_extended: bool,
    slot: u8,
    switches: u64,
    bank_2: bool,
    reads_ram: bool,
    writes_ram: bool,
    /// The last access to a bank's switch was a read that counts towards writing.
    is_half_enabled: bool,
}

impl Board {
    /// RAM starts as noise, so that a program that counts on zeros fails here too.
    pub fn new(slot: u8, is_extended: bool) -> Self {
        let noise = |index: u32| (index.wrapping_mul(0x9E37_79B1) >> 19) as u8;
        Self {
            ram: (0..0x20000).map(noise).collect(),
            clock: 0,
            key: 0,
            open_apple: false,
            controller: Controller::default(),
            is_extended,
            slot,
            switches: 1 << (Switch::Text as u8 / 2) | 1 << (Switch::SingleHires as u8 / 2),
            bank_2: true,
            reads_ram: false,
            writes_ram: false,
            is_half_enabled: false,
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches >> (switch as u8 / 2) & 1 != 0
    }

    fn place(&self, address: u16, switch: Switch) -> usize {
        let is_screen = matches!(address, 0x0400..0x0800)
            || matches!(address, 0x2000..0x4000) && self.is_on(Switch::Hires);
        let chooser = match address {
            ..0x0200 | 0xd000.. => Switch::AltZeroPage,
            _ if is_screen && self.is_on(Switch::Store80) => Switch::Page2,
            _ => switch,
        };
        let is_bank_1 = matches!(address, 0xd000..0xe000) && !self.bank_2;
        let offset = usize::from(address) - if is_bank_1 { 0x1000 } else { 0 };
        match (self.is_on(chooser), self.is_extended) {
            (false, _) => offset,
            (true, true) => AUXILIARY + offset,
            (true, false) => AUXILIARY + 0x400 + offset % 0x400,
        }
    }

    fn switch(&mut self, address: u16, written: Option<u8>) -> u8 {
        match (address - 0xc000, written) {
            (0x00..0x10, None) => return self.key,
            (low @ (0x00..0x10 | 0x50..=0x5f), _) => {
                self.switches = self.switches & !(1 << (low / 2)) | u64::from(low & 1) << (low / 2);
            }
            (0x10, _) => self.key &= 0x7f,
            (0x61, None) => return u8::from(self.open_apple) << 7,
            (low @ 0x80..0x90, _) => {
                let enables = low & 1 != 0 && written.is_none();
                self.writes_ram =
                    low & 1 != 0 && self.writes_ram || enables && self.is_half_enabled;
                self.is_half_enabled = enables;
                (self.bank_2, self.reads_ram) = (low & 8 == 0, matches!(low & 3, 0 | 3));
            }
            (low, _) if low / 16 == 8 + u16::from(self.slot) => {
                // The card is reached by absolute addresses with X, in the instruction's last cycle.
                let now = self.clock + if written.is_some() { 5 } else { 4 };
                return self.controller.access(low as u8 & 15, written, now);
            }
            _ => {}
        }
        JAM
    }
}

impl Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            0xc000..0xd000 => self.switch(address, None),
            0xd000.. if !self.reads_ram => JAM,
            _ => self.ram[self.place(address, Switch::RamRead)],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match address {
            0xc000..0xd000 => _ = self.switch(address, Some(value)),
            0xd000.. if !self.writes_ram => {}
            _ => {
                let place = self.place(address, Switch::RamWrite);
                self.ram[place] = value;
            }
        }
    }
}
