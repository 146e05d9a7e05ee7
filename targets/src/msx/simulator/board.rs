//! The slots, the ports and the clock. Each opcode that is fetched waits one cycle.

use rustzx_z80::Z80Bus;

use super::super::layer::{Model, RAM_END};
use super::CYCLES_PER_SECOND;
use super::cartridge::Cartridge;
use super::vdp::Vdp;
use crate::Release;

pub const EXPANDED: u8 = 0x80;
/// Where the disk ROM's memory ends, and the BIOS's begins.
const SYSTEM_AREA: usize = 0xf380;

/// A slot is given by its id: [`EXPANDED`], plus 4 times its secondary number, plus its primary one.
#[derive(Debug, Clone, Copy)]
pub struct Hardware {
    pub model: Model,
    /// The slot with the RAM for each page of 16K.
    pub ram: [Option<u8>; 4],
    pub cartridge_slot: u8,
    pub sram_bytes: usize,
    pub video_bytes: usize,
    pub has_drive: bool,
    pub frames_per_second: u64,
}

impl Hardware {
    /// The MSX1 has half its RAM beside the BIOS, and the rest in an expander with the cartridge.
    pub fn new(model: Model) -> Self {
        let (ram, cartridge_slot, video_bytes) = match model {
            Model::Msx1 => ([EXPANDED | 6, EXPANDED | 6, 0, 0], EXPANDED | 14, 0x4000),
            Model::Msx2 => ([EXPANDED | 11; 4], 1, 0x20000),
        };
        Self {
            model,
            ram: ram.map(Some),
            cartridge_slot,
            sram_bytes: 0x8000,
            video_bytes,
            has_drive: true,
            frames_per_second: 50,
        }
    }

    pub fn least_for(release: &Release) -> Self {
        let needs_msx2 = release.symbols.get("MSX2") == Some(&1);
        Self::new(if needs_msx2 { Model::Msx2 } else { Model::Msx1 })
    }

    pub fn is_expanded(&self, primary: u8) -> bool {
        let mut slots = self.ram.iter().flatten().chain([&self.cartridge_slot]);
        slots.any(|slot| slot & (EXPANDED | 3) == EXPANDED | primary)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Ram,
    Bios,
    Cartridge,
    Nothing,
}

pub struct Board {
    pub hardware: Hardware,
    pub ram: Box<[u8; 0x10000]>,
    pub vdp: Vdp,
    pub cartridge: Option<Cartridge>,
    pub primary: u8,
    pub secondary: [u8; 4],
    pub pages: [Device; 4],
    pub clock: u64,
    pub next_frame: u64,
    pub complaint: Option<&'static str>,
}

impl Board {
    pub fn new(hardware: Hardware, cartridge: Option<Cartridge>) -> Self {
        let mut ram = Box::new([0; 0x10000]);
        ram.copy_from_slice(&noise(0x10000));
        Self {
            hardware,
            ram,
            vdp: Vdp::new(hardware.model, noise(hardware.video_bytes)),
            cartridge,
            primary: 0,
            secondary: [0; 4],
            pages: [Device::Nothing; 4],
            clock: 0,
            next_frame: 0,
            complaint: None,
        }
    }

    pub fn device(&self, slot: u8, page: usize) -> Device {
        let bits = if self.hardware.is_expanded(slot & 3) { 15 } else { 3 };
        let is = |other: u8| other & bits == slot & bits;
        match self.hardware.ram[page] {
            Some(ram) if is(ram) => Device::Ram,
            _ if is(0) && page < 2 => Device::Bios,
            _ if is(self.hardware.cartridge_slot) && self.cartridge.is_some() => Device::Cartridge,
            _ => Device::Nothing,
        }
    }

    /// Puts the slot with this id in a page.
    pub fn select(&mut self, slot: u8, page: usize) {
        let set = |register: &mut u8, value: u8| {
            *register = *register & !(3 << (2 * page)) | (value & 3) << (2 * page);
        };
        set(&mut self.primary, slot);
        if slot & EXPANDED != 0 {
            set(&mut self.secondary[usize::from(slot & 3)], slot >> 2);
        }
        self.wire();
    }

    fn wire(&mut self) {
        self.pages = std::array::from_fn(|page| {
            let primary = self.primary >> (2 * page) & 3;
            let secondary = self.secondary[usize::from(primary)] >> (2 * page) & 3;
            self.device(secondary << 2 | primary, page)
        });
    }

    /// The primary slot whose register is at this address.
    fn expander_at(&self, address: u16) -> Option<usize> {
        (address == 0xffff && self.hardware.is_expanded(self.primary >> 6))
            .then_some(usize::from(self.primary >> 6))
    }

    pub fn read_device(&self, device: Device, address: u16) -> u8 {
        match (device, address, &self.cartridge) {
            (Device::Ram, ..) => self.ram[usize::from(address)],
            (Device::Cartridge, _, Some(cartridge)) => cartridge.read(address.into()),
            (Device::Bios, 0x2b, _) => 0x11 | u8::from(self.hardware.frames_per_second == 50) << 7,
            (Device::Bios, 0x2d, _) => (self.hardware.model == Model::Msx2).into(),
            _ => 0xff,
        }
    }

    pub fn write_device(&mut self, device: Device, address: u16, byte: u8) {
        let address = usize::from(address);
        match (device, &mut self.cartridge) {
            (Device::Ram, _) if (RAM_END..SYSTEM_AREA).contains(&address) => {
                self.complaint = Some("it wrote to the disk ROM's memory");
            }
            (Device::Ram, _) => self.ram[address] = byte,
            (Device::Cartridge, Some(cartridge)) => cartridge.write(address, byte, self.clock),
            _ => {}
        }
    }

    /// Raises the video chip's interrupt, if a frame has ended.
    pub fn keep_time(&mut self) {
        while self.clock >= self.next_frame {
            self.next_frame += CYCLES_PER_SECOND / self.hardware.frames_per_second;
            self.vdp.has_frame = true;
        }
    }
}

pub fn noise(length: usize) -> Vec<u8> {
    (0..length as u32).map(|at| (at.wrapping_mul(at ^ 0x9e37_79b9) >> 13) as u8).collect()
}

impl Z80Bus for Board {
    #[inline]
    fn read_internal(&mut self, address: u16) -> u8 {
        match (self.expander_at(address), self.pages[usize::from(address >> 14)]) {
            (Some(slot), _) => !self.secondary[slot],
            (None, Device::Ram) => self.ram[usize::from(address)],
            (None, device) => self.read_device(device, address),
        }
    }

    #[inline]
    fn write_internal(&mut self, address: u16, byte: u8) {
        if let Some(slot) = self.expander_at(address) {
            self.secondary[slot] = byte;
            return self.wire();
        }
        self.write_device(self.pages[usize::from(address >> 14)], address, byte);
    }

    #[inline]
    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.clock += cycles as u64 + u64::from(cycles == 4);
    }

    #[inline]
    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.clock += cycles as u64;
    }

    #[inline]
    fn wait_internal(&mut self, cycles: usize) {
        self.clock += cycles as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.clock += 4;
        match port as u8 {
            0x98 => self.vdp.read(self.clock),
            0xa8 => self.primary,
            _ => 0xff,
        }
    }

    fn write_io(&mut self, port: u16, byte: u8) {
        self.clock += 4;
        match (port as u8, self.hardware.model) {
            // An MSX1 may decode only the lowest bit.
            (0x98, _) | (0x9a, Model::Msx1) => self.vdp.write(byte, self.clock),
            (0x99, _) => self.vdp.write_control(byte, self.clock),
            (0x9a, _) => self.vdp.write_palette(byte),
            (0xa8, _) => {
                self.primary = byte;
                self.wire();
            }
            _ => {}
        }
    }

    fn read_interrupt(&mut self) -> u8 {
        0xff
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    #[inline]
    fn int_active(&self) -> bool {
        self.vdp.interrupts()
    }

    #[inline]
    fn nmi_active(&self) -> bool {
        false
    }

    #[inline]
    fn pc_callback(&mut self, _: u16) {}
}
