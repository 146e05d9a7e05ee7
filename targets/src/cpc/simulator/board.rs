//! The CPC's memory, ports and clock, as the CPU sees them.
//!
//! The gate array lets the CPU at memory once a microsecond, which rounds every instruction up.
//! A port answers to one or two address lines, so a write can reach several chips at once.
//! Not modelled: the ROMs' content, the RAM's arrangements 1 to 3, and sound beyond its registers.

use rustzx_z80::Z80Bus;

use super::recorder::Recorder;
use super::video::Video;
use crate::cpc::Model;
use crate::parts::upd765::controller::{self, Drive};

pub const CYCLES_PER_SECOND: u64 = 4_000_000;
const BANK_SIZE: usize = 0x4000;
const KEY_REGISTER: usize = 14;

pub(super) struct Board {
    model: Model,
    pub clock: u64,
    pub ram: Vec<u8>,
    /// How far the bank at $4000 is from the RAM that the screen shows.
    bank_offset: usize,
    pub video: Video,
    pub drive: Drive,
    pub recorder: Recorder,
    /// The keys held in each row as set bits, and those that the last reading of each row saw.
    pub keys: [u8; 10],
    pub keys_seen: [u8; 10],
    pub sound: [u8; 16],
    sound_register: usize,
    /// What the 8255's port A drives, or `None` while it is an input.
    port_a: Option<u8>,
    port_c: u8,
    /// Whether the CPU would take an interrupt.
    pub is_listening: bool,
    /// The first thing that the program did which is not modelled.
    pub complaint: Option<&'static str>,
}

impl Board {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            clock: 0,
            // Memory is not blank when a program starts.
            ram: (0..8 * BANK_SIZE).map(|index| (index * 37 + 11) as u8).collect(),
            bank_offset: 0,
            video: Video::new(),
            drive: Drive::default(),
            recorder: Recorder::default(),
            keys: [0; 10],
            keys_seen: [0; 10],
            sound: [0; 16],
            sound_register: 0,
            port_a: Some(0),
            port_c: 0,
            is_listening: false,
            complaint: None,
        }
    }

    #[inline]
    fn place(&self, address: u16) -> usize {
        usize::from(address) + if address >> 14 == 1 { self.bank_offset } else { 0 }
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.ram[self.place(address)]
    }

    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        (address..=u16::MAX).zip(bytes).for_each(|(at, &byte)| self.write_internal(at, byte));
    }

    /// Lets the video catch up with the clock, after each instruction.
    #[inline]
    pub fn settle(&mut self) {
        while self.video.next_sync <= self.clock {
            self.video.end_line();
        }
    }

    pub fn drive_clock(&self) -> u64 {
        self.clock * controller::MILLISECOND / (CYCLES_PER_SECOND / 1000)
    }

    /// Skips the polling that could change nothing.
    fn skip_to_data(&mut self) {
        let end = self.clock + self.drive.quiet_time(self.drive_clock());
        let end = match self.is_listening {
            true if self.video.interrupts => self.clock,
            true => end.min(self.video.quiet_until()),
            false => end,
        };
        self.clock = self.clock.max(end / 4 * 4);
    }

    fn wait_for_port(&mut self) {
        self.clock = (self.clock + 1).next_multiple_of(4) + 3;
    }

    fn choose_ram(&mut self, arrangement: usize) {
        match arrangement {
            _ if self.model == Model::Cpc464 => {}
            0 => self.bank_offset = 0,
            4.. => self.bank_offset = (arrangement - 1) * BANK_SIZE,
            _ => self.complaint = Some("it chose an arrangement of RAM that is not simulated"),
        }
    }

    fn write_8255(&mut self, port: u16, byte: u8) {
        match port {
            0 => self.port_a = self.port_a.map(|_| byte),
            2 => self.port_c = byte,
            3 if byte >= 0x80 => (self.port_a, self.port_c) = ((byte & 0x10 == 0).then_some(0), 0),
            _ => self.complaint = Some("it used the 8255 in a way that is not simulated"),
        }
        match (self.port_c >> 6, self.port_a) {
            (3, Some(number)) => self.sound_register = usize::from(number & 15),
            (2, Some(value)) => self.sound[self.sound_register] = value,
            _ => {}
        }
        self.recorder.drive(self.port_c & 0x10 != 0, self.port_c & 0x20 != 0, self.clock);
    }

    fn read_keys(&mut self) -> u8 {
        let row = usize::from(self.port_c & 15);
        let is_shown = self.port_c >> 6 == 1 && self.sound_register == KEY_REGISTER;
        if !is_shown || self.sound[7] & 0x40 != 0 || row >= self.keys.len() {
            return 0xff;
        }
        self.keys_seen[row] = self.keys[row];
        !self.keys[row]
    }
}

impl Z80Bus for Board {
    #[inline]
    fn read_internal(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    #[inline]
    fn write_internal(&mut self, address: u16, byte: u8) {
        let place = self.place(address);
        self.ram[place] = byte;
    }

    #[inline]
    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.clock = self.clock.next_multiple_of(4) + cycles as u64;
    }

    #[inline]
    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.clock += cycles as u64;
    }

    /// The CPU calls this only as it takes an interrupt, which lasts five microseconds.
    fn wait_internal(&mut self, cycles: usize) {
        self.clock += cycles as u64 + 4;
        self.video.acknowledge();
    }

    fn read_io(&mut self, port: u16) -> u8 {
        if port & 0x0581 == 0x0100 {
            self.skip_to_data();
        }
        self.wait_for_port();
        match (port & 0x0b00, port & 0x0581) {
            (0x0000, _) => self.port_a.unwrap_or_else(|| self.read_keys()),
            (0x0100, _) => {
                let sync = self.video.is_in_vertical_sync(self.clock);
                u8::from(self.recorder.level(self.clock)) << 7 | 0x5e | u8::from(sync)
            }
            (_, 0x0100) => self.drive.status(self.drive_clock()),
            (_, 0x0101) => self.drive.read(self.drive_clock()),
            _ => 0xff,
        }
    }

    fn write_io(&mut self, port: u16, byte: u8) {
        self.wait_for_port();
        match (port >> 14, byte >> 6) {
            (0 | 1, 3) => self.choose_ram(usize::from(byte & 7)),
            (1, 2) if byte & 0x1c != 0x0c => self.complaint = Some("it switched a ROM in"),
            (1, _) => self.video.command(byte, self.clock),
            _ => {}
        }
        match port & 0x4300 {
            0x0000 => self.video.register = byte,
            0x0100 => self.video.write_register(byte, self.clock),
            _ => {}
        }
        if port & 0x0800 == 0 {
            self.write_8255(port >> 8 & 3, byte);
        }
        match port & 0x0580 {
            0x0000 => self.drive.set_motor(byte & 1 != 0, self.drive_clock()),
            0x0100 => self.drive.write(byte, self.drive_clock()),
            _ => {}
        }
    }

    fn read_interrupt(&mut self) -> u8 {
        self.clock as u8
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    #[inline]
    fn int_active(&self) -> bool {
        self.video.interrupts
    }

    #[inline]
    fn nmi_active(&self) -> bool {
        false
    }

    #[inline]
    fn pc_callback(&mut self, _: u16) {}
}
