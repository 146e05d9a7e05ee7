//! A drive's own 6502, while it runs code that was sent to it.
//!
//! ```text
//!                 1541, 1571                                 1581
//! RAM             $0000-$07FF                                $0000-$1FFF
//! the bus         $1800: ATN, 0, 0, answer, CLOCK out and in, DATA out and in      $4001
//! the mechanism   $1C00, $1C01; a 1571's speed and side at $180F                   $4000
//! job queue       $00, with tracks and sectors from $06      $02, from $0B
//! ```
//!
//! There is no ROM: the job queue is modelled, and code that calls the ROM is reported. So is code
//! that would drive the writing head itself, or that leaves the drive otherwise than DOS believes it to be.
//!
//! Not implemented: the chips' timers and interrupts, and every job but reading and writing.

use std::ops::Range;

use arcc_disk_images::cbm::{BLOCK_SIZE, Block};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::{Registers, Status};

use super::dos::{Dos, Model};
use super::gcr;
use super::mechanism::{Access, Mechanism, TURN};
use super::serial::Lines;
use crate::parts::mos6502::cpu::true_cycles;

/// Where the code's last `rts` leads.
const DOS: u16 = 0xfe00;
const READ_JOB: u8 = 0x80;
const WRITE_JOB: u8 = 0x90;
/// Has a 1581 write back its track cache. Here that only takes the time.
const FLUSH_JOB: u8 = 0xa2;
const BUFFERS: usize = 0x300;
const DISK_CHANGED: usize = 0x1c;
const DISK_ID: usize = 0x12;
/// Where DOS believes the head to be.
const DOS_TRACK: usize = 0x22;
/// What a 1541's job overwrites besides its buffer.
const JOB_SCRATCH: [Range<usize>; 4] = [0x16..0x1b, 0x24..0x3e, 0x44..0x5e, 0x1ba..0x200];
/// DOS's own stack starts here.
const STACK_TOP: u8 = 0x45;
/// What the job queue answers.
const JOB_DONE: u8 = 1;
const NO_HEADER: u8 = 2;
const VERIFY_ERROR: u8 = 7;
const PROTECTED: u8 = 8;
/// How long the motor must have run before a write.
const STEADY: u64 = 700_000;
/// In the bus port: how the gate answers ATN.
const ANSWER: u8 = 0x10;
const MOTOR: u8 = 0x04;
const TWO_MEGAHERTZ: u8 = 0x20;
const SECOND_SIDE: u8 = 0x04;
/// How long the light barrier is covered while a disk goes in.
const INSERTION: u64 = 500_000;

pub(super) struct Processor {
    registers: Registers,
    /// In half microseconds.
    time: u64,
    port: u8,
    /// What was last written to $1C00.
    control: u8,
    options: u8,
    /// The number of the track under the head, and its bytes.
    track: (u8, Vec<u8>),
    /// The place on the track of the byte that is passing, and the last byte that has passed.
    passing: usize,
    latch: u8,
    /// A slot of the job queue, and when its job is done.
    job: Option<(usize, u64)>,
    has_new_job: bool,
    /// Whether each byte from the head sets the overflow flag. A job ends that.
    signals_bytes: bool,
    /// When the disk was last changed.
    changed: Option<u64>,
    pub complaint: Option<&'static str>,
}

/// All that the code finds around it.
struct Board<'a> {
    chips: &'a mut Processor,
    dos: &'a mut Dos,
    mechanism: &'a mut Mechanism,
    host: Lines,
}

impl Processor {
    /// Starts at `address`, `now` microseconds after power-on.
    pub fn new(dos: &mut Dos, mechanism: &Mechanism, address: u16, now: u64) -> Self {
        let id = dos.known_id.unwrap_or_default();
        dos.ram[DISK_ID..][..2].copy_from_slice(&id);
        dos.ram[DOS_TRACK] = mechanism.half_track / 2;
        dos.ram[0xff + usize::from(STACK_TOP)..][..2].copy_from_slice(&(DOS - 1).to_le_bytes());
        let mut registers = Registers::new();
        (registers.program_counter, registers.stack_pointer.0) = (address, STACK_TOP - 2);
        registers.status.remove(Status::PS_DISABLE_INTERRUPTS);
        Self {
            registers,
            time: 2 * now,
            port: if dos.model == Model::C1581 { ANSWER } else { 0 },
            control: 0x40 | MOTOR | mechanism.half_track & 3,
            options: dos_options(dos),
            track: (0, Vec::new()),
            passing: 0,
            latch: 0,
            job: None,
            has_new_job: false,
            signals_bytes: false,
            changed: None,
            complaint: None,
        }
    }

    pub fn change_disk(&mut self) {
        (self.changed, self.track.0) = (Some(self.time / 2), 0);
    }

    /// Runs up to `now`, with the host's lines as given. False once the code is back in DOS.
    pub fn run(&mut self, now: u64, host: Lines, dos: &mut Dos, mechanism: &mut Mechanism) -> bool {
        let registers = self.registers;
        let mut cpu = CPU::new(Board { chips: self, dos, mechanism, host }, Nmos6502);
        cpu.registers = registers;
        // An access to the bus is the fourth cycle of its instruction, as it is on the host.
        while cpu.memory.chips.time < 2 * now && cpu.registers.program_counter != DOS {
            let board = &mut cpu.memory;
            if board.chips.complaint.is_some() {
                return false;
            }
            if !cpu.registers.status.contains(Status::PS_DISABLE_INTERRUPTS) {
                board.do_jobs();
            } else if board.turn() && board.chips.signals_bytes {
                cpu.registers.status.insert(Status::PS_OVERFLOW);
            }
            let opcode = board.get_byte(cpu.registers.program_counter);
            cpu.cycles = 0;
            if opcode == 0 || !cpu.single_step() {
                cpu.memory.complain("the drive ran into an illegal opcode");
            }
            let is_quick = cpu.memory.is_1581() || cpu.memory.chips.options & TWO_MEGAHERTZ != 0;
            cpu.memory.chips.time += true_cycles(opcode, cpu.cycles) << u8::from(!is_quick);
        }
        cpu.memory.chips.registers = cpu.registers;
        let is_running = cpu.registers.program_counter != DOS;
        if !is_running {
            cpu.memory.hand_back();
        }
        is_running
    }

    /// The lines that the drive pulls. A gate answers ATN on DATA, whatever the code does.
    pub fn lines(&self, model: Model, host: Lines) -> Lines {
        let answer = self.port & ANSWER != 0;
        let answers = if model == Model::C1581 { host.atn && answer } else { host.atn != answer };
        Lines { atn: false, clock: self.port & 0x08 != 0, data: self.port & 0x02 != 0 || answers }
    }
}

/// A 1571 runs at twice the speed when DOS uses both sides.
fn dos_options(dos: &Dos) -> u8 {
    if dos.double_sided { TWO_MEGAHERTZ } else { 0 }
}

impl Board<'_> {
    fn now(&self) -> u64 {
        self.chips.time / 2
    }

    fn is_1581(&self) -> bool {
        self.dos.model == Model::C1581
    }

    fn complain(&mut self, complaint: &'static str) {
        self.chips.complaint.get_or_insert(complaint);
    }

    fn hand_back(&mut self) {
        let took_disk = self.is_1581() || std::mem::take(&mut self.dos.ram[DISK_CHANGED]) == 1;
        if !took_disk || self.chips.options != dos_options(self.dos) {
            self.complain("the drive's code left DOS's buffers, speed or side changed");
        }
        let has_spun_up = self.mechanism.angle(self.now()).is_some();
        let is_home = self.mechanism.half_track == 2 * self.dos.ram[DOS_TRACK];
        if !(self.is_1581() || is_home && has_spun_up || self.mechanism.has_slipped) {
            self.complain("the drive's code left the head or the motor otherwise than it found it");
        }
        self.mechanism.run_on(self.now());
        self.dos.forget_disk();
    }

    /// DOS's interrupt takes the jobs one by one.
    fn do_jobs(&mut self) {
        if !self.chips.has_new_job || self.chips.job.is_some_and(|(_, done)| done > self.now()) {
            return;
        }
        let (jobs, places) = if self.is_1581() { (0x02, 0x0b) } else { (0x00, 0x06) };
        let block = |ram: &[u8], slot: usize| Block {
            track: ram[places + 2 * slot],
            sector: ram[places + 2 * slot + 1],
        };
        if let Some((slot, _)) = self.chips.job.take() {
            let (block, buffer) = (block(&self.dos.ram, slot), BUFFERS + slot * BLOCK_SIZE);
            let answer = match self.dos.ram[jobs + slot] {
                FLUSH_JOB => JOB_DONE,
                job => self.finish_job(block, buffer, job == WRITE_JOB),
            };
            self.dos.ram[jobs + slot] =
                if self.is_1581() && answer == JOB_DONE { 0 } else { answer };
        }
        // It takes whichever comes round first.
        let (kind, now) = (self.dos.kind(), self.now());
        let waiting = (0..5).filter(|slot| self.dos.ram[jobs + slot] >= READ_JOB);
        let soonest = |&slot: &usize| {
            self.mechanism.clone().dos_access(now, kind, Access::Read(block(&self.dos.ram, slot)))
        };
        let slot = waiting.min_by_key(soonest);
        self.chips.has_new_job = slot.is_some();
        let Some(slot) = slot else { return };
        let block = block(&self.dos.ram, slot);
        let access = match (self.dos.ram[jobs + slot], self.is_1581()) {
            (FLUSH_JOB, true) => self.mechanism.flush(),
            (READ_JOB, _) => Access::Read(block),
            (WRITE_JOB, false) => {
                self.prepare_write();
                Access::Write(block)
            }
            _ => return self.complain("the drive's code set a job that is not simulated"),
        };
        self.chips.job = Some((slot, self.mechanism.dos_access(now, kind, access)));
    }

    /// DOS takes it that the drive is as it left it.
    fn prepare_write(&mut self) {
        let is_steady = self.mechanism.motor.is_some_and(|start| start + STEADY <= self.now());
        let is_there = self.mechanism.half_track == 2 * self.dos.ram[DOS_TRACK];
        let is_dos_speed = self.chips.options == dos_options(self.dos);
        if !(is_steady && is_dos_speed && (is_there || self.mechanism.has_slipped)) {
            self.complain("the drive's code set a write before the motor, head or clock was ready");
        }
        self.mechanism.run_on(self.now());
    }

    fn finish_job(&mut self, block: Block, buffer: usize, is_write: bool) -> u8 {
        if !self.is_1581() {
            JOB_SCRATCH.into_iter().for_each(|range| self.dos.ram[range].fill(0xa5));
            self.dos.ram[DOS_TRACK] = self.mechanism.half_track / 2;
            (self.chips.signals_bytes, self.chips.track.0) = (false, 0);
        }
        let Ok(old) = self.dos.sector(block).map(<[u8]>::to_vec) else { return NO_HEADER };
        let buffer = &mut self.dos.ram[buffer..][..BLOCK_SIZE];
        if !is_write {
            buffer.copy_from_slice(&old);
            return JOB_DONE;
        }
        let faults = &mut self.dos.faults;
        if faults.protected {
            return PROTECTED;
        }
        // Without power nothing is written. A passing fault leaves noise, though not in the disk's
        // label, which here stands for the id in the headers.
        let fails = faults.strikes();
        let data =
            std::array::from_fn(|at| if fails && at < 0x90 { !buffer[at] } else { buffer[at] });
        if let Some(disk) = self.dos.disk.as_mut().filter(|_| !(fails && faults.lasting)) {
            _ = disk.overwrite(block, &data);
        }
        if fails { VERIFY_ERROR } else { JOB_DONE }
    }

    /// Moves the disk on to the present. True if a byte has come from the head.
    fn turn(&mut self) -> bool {
        let side = if self.chips.options & SECOND_SIDE != 0 { 35 } else { 0 };
        let track = self.mechanism.half_track / 2;
        let angle = self.mechanism.angle(self.now()).filter(|_| !self.is_1581());
        let in_step = gcr::density(track) == self.chips.control >> 5 & 3 && track <= 35;
        let (Some(angle), Some(disk), true) = (angle, &self.dos.disk, in_step) else {
            self.chips.latch = 0;
            return false;
        };
        if self.chips.track.0 != track + side {
            self.chips.track = (track + side, gcr::track(disk, track + side, &self.dos.weak));
        }
        let bytes = &self.chips.track.1;
        let passing = (angle * bytes.len() as u64 / TURN) as usize;
        if std::mem::replace(&mut self.chips.passing, passing) == passing {
            return false;
        }
        let before = |back: usize| bytes[(passing + bytes.len() - back) % bytes.len()];
        self.chips.latch = before(1);
        [before(2), before(1)] != [gcr::SYNC; 2]
    }

    fn mechanism_port(&self) -> u8 {
        let passing = self.chips.track.1.get(self.chips.passing).copied();
        let is_sync = [Some(self.chips.latch), passing] == [Some(gcr::SYNC); 2];
        let is_covered = self.chips.changed.is_some_and(|when| self.now() < when + INSERTION);
        let is_lit = self.dos.faults.protected == is_covered;
        self.chips.control & 0x6f | u8::from(!is_sync) << 7 | u8::from(is_lit) << 4
    }

    fn bus_port(&self) -> u8 {
        let bus = self.host | self.chips.lines(self.dos.model, self.host);
        let inputs = u8::from(bus.atn) << 7 | u8::from(bus.clock) << 2 | u8::from(bus.data);
        self.chips.port & 0x1a | inputs
    }

    fn drive_mechanism(&mut self, value: u8) {
        let (now, old) = (self.now(), std::mem::replace(&mut self.chips.control, value));
        self.mechanism.motor = (value & MOTOR != 0).then(|| self.mechanism.motor.unwrap_or(now));
        if let turn @ (1 | 3) = value.wrapping_sub(old) & 3 {
            self.mechanism.step(now, turn == 1);
        }
    }
}

impl Bus for Board<'_> {
    fn get_byte(&mut self, address: u16) -> u8 {
        match (address, self.is_1581()) {
            (..0x0800, false) | (..0x2000, true) => self.dos.ram[usize::from(address)],
            (0x1800, false) | (0x4001, true) => self.bus_port(),
            (0x180f, false) => self.chips.options,
            (0x1c00, false) => self.mechanism_port(),
            (0x1c01, false) => self.chips.latch,
            (0x4000, true) => u8::from(self.chips.changed.is_none()) << 7,
            _ => {
                self.complain("the drive's code read the ROM, or a register that is not simulated");
                0
            }
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match (address, self.is_1581()) {
            (..0x0800, false) | (..0x2000, true) => {
                self.dos.ram[usize::from(address)] = value;
                self.chips.has_new_job |= address < 0x0b;
            }
            (0x1800, false) | (0x4001, true) => self.chips.port = value,
            (0x180f, false) if self.dos.model == Model::C1571 => self.chips.options = value,
            (0x180f, false) => {}
            (0x1c00, false) => self.drive_mechanism(value),
            (0x1c0c, false) if value == 0xee => self.chips.signals_bytes = true,
            _ => self.complain("the drive's code would write, or set what is not simulated"),
        }
    }
}
