//! The plainest machine that can hold the core: a CPU, 64 KB and a layer whose routines are a bare
//! `ret` each, with the work done here. Its layer changes every register that it may.

use std::collections::HashMap;

use arcc_assembler::Source;
use arcc_interp_z80::{Interpreter, Machine, Options, PAGE, fit};
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use arcc_story_analysis::{Analysis, Profile};
use arcc_test_support::differential::SEED;
use rustzx_z80::{Z80, Z80Bus};

const COLUMNS: usize = 40;
const ROWS: usize = 25;
const CYCLES_PER_SECOND: u64 = 4_000_000;
const PATIENCE_SECONDS: u64 = 100;

const ROUTINES: &str = "screen_pen screen_locate screen_draw screen_cursor screen_scroll screen_clear \
    screen_border key_poll key_idle key_fresh machine_beep story_read save_begin save_put save_end \
    restore_begin restore_get restore_end";
const BANK_ROUTINES: &str = "stash_write stash_read";
const START: &str = "
@defn TICKS_PER_TENTH, 5

machine_start:
    ld sp,STORY
    call reset_queue
    call unpack_dynamic_memory
    jp start_story
";

/// Where a machine keeps what is not resident.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub has_banks: bool,
    pub has_medium: bool,
}

impl Shape {
    pub const FLAT: Self = Self { has_banks: false, has_medium: false };
}

pub const SHAPES: [Shape; 4] = [
    Shape::FLAT,
    Shape { has_banks: true, has_medium: false },
    Shape { has_banks: false, has_medium: true },
    Shape { has_banks: true, has_medium: true },
];

struct Memory {
    bytes: Vec<u8>,
    clock: u64,
}

pub struct Board {
    cpu: Z80,
    memory: Memory,
    pub interpreter: Interpreter,
    traps: HashMap<u16, &'static str>,
    halt: usize,
    stash: HashMap<u8, Vec<u8>>,
    cells: Vec<u8>,
    cursor: usize,
    key: Option<u8>,
    pub save: Vec<u8>,
    read_from: usize,
    /// The calls of `story_read` and `stash_write`.
    pub reads: usize,
    pub stash_writes: usize,
}

impl Board {
    /// With the smallest cache, and no native code.
    pub fn new(story: &[u8], shape: Shape) -> Self {
        Self::fitted(story, shape, Options { force_paging: true, ..Options::default() })
    }

    /// With the cache that the fitter would choose.
    pub fn roomy(story: &[u8], shape: Shape) -> Self {
        Self::fitted(story, shape, Options::default())
    }

    /// With all that `lines` run translated.
    pub fn translated(story: &[u8], shape: Shape, lines: &[&str]) -> Self {
        let profile = Profile::record(&Analysis::new(story, None).unwrap(), &[lines]);
        let options =
            Options { force_paging: true, force_native: true, profile: Some(&profile), seed: None };
        let board = Self::fitted(story, shape, options);
        assert_eq!(board.interpreter.symbol("NATIVE"), 1);
        board
    }

    fn fitted(story: &[u8], Shape { has_banks, has_medium }: Shape, options: Options) -> Self {
        let banked = BANK_ROUTINES.split_whitespace().filter(|_| has_banks);
        let routines: Vec<_> = ROUTINES.split_whitespace().chain(banked).collect();
        let stubs: String = routines.iter().map(|name| format!("{name}:\n    ret\n\n")).collect();
        let machine = Machine {
            first: vec![Source::new("start", START)],
            slow: vec![Source::new("stubs", stubs)],
            side: if has_banks { 0x1000..0x4000 } else { 0..0 },
            main: 0x4000..0xf000,
            bank_pages: if has_banks { 256 } else { 0 },
            sector_pages: has_medium.then_some(2),
            is_lean: !options.force_native,
            columns: COLUMNS as u8,
            rows: ROWS as u8,
            ink: 9,
            paper: 2,
            interpreter_number: 6,
            ..Machine::default()
        };
        let options = Options { seed: Some(SEED), ..options };
        let interpreter = fit(&Analysis::new(story, None).unwrap(), &machine, options).unwrap();
        let address = |name| Some((*interpreter.symbols.get(name)? as u16, name));
        let mut board = Self {
            cpu: Z80::default(),
            memory: Memory::loaded(&interpreter),
            traps: routines.into_iter().chain(["machine_halt"]).filter_map(address).collect(),
            halt: interpreter.symbol("machine_halt"),
            interpreter,
            stash: HashMap::new(),
            cells: vec![b'?'; COLUMNS * ROWS],
            cursor: 0,
            key: None,
            save: Vec::new(),
            read_from: 0,
            reads: 0,
            stash_writes: 0,
        };
        board.cpu.regs.set_pc(board.interpreter.symbol("machine_start") as u16);
        board
    }

    /// Does the job of a layer's routine. Gives its result in A, or `None` for the carry.
    fn serve(&mut self, routine: &str) -> Option<u8> {
        let registers = &self.cpu.regs;
        let (a, hl) = (registers.get_acc(), usize::from(registers.get_hl()));
        let ([d, e], c) =
            (registers.get_de().to_be_bytes().map(usize::from), registers.get_bc() as u8);
        let (memory, rows) = (&mut self.memory.bytes, usize::from(a) * COLUMNS);
        self.reads += usize::from(routine == "story_read");
        self.stash_writes += usize::from(routine == "stash_write");
        match routine {
            "key_poll" => return Some(self.key.take().unwrap_or(0)),
            "key_fresh" => self.key = None,
            "screen_locate" => self.cursor = d * COLUMNS + e,
            "screen_draw" => (self.cells[self.cursor], self.cursor) = (a, self.cursor + 1),
            "screen_clear" => self.cells[d * COLUMNS..][..rows].fill(b' '),
            "screen_scroll" => {
                self.cells.drain(d * COLUMNS..d * COLUMNS + rows);
                self.cells.resize(COLUMNS * ROWS, b' ');
            }
            "story_read" => {
                let page = self.interpreter.volume.chunks(PAGE).nth(hl).unwrap_or(&[0xee; PAGE]);
                memory[d * PAGE..][..PAGE].copy_from_slice(page);
            }
            "stash_write" => _ = self.stash.insert(c, memory[hl & 0xff00..][..PAGE].into()),
            "stash_read" => memory[hl & 0xff00..][..PAGE].copy_from_slice(&self.stash[&c]),
            "save_begin" => self.save.clear(),
            "save_put" => self.save.push(a),
            "restore_begin" => self.read_from = 0,
            "restore_get" => {
                self.read_from += 1;
                return self.save.get(self.read_from - 1).copied();
            }
            _ => {}
        }
        Some(0xa5)
    }

    fn variable(&self, name: &str) -> u8 {
        self.memory.bytes[self.interpreter.symbol(name)]
    }

    fn ending(&self, address: u16) -> Result<Stop, Fault> {
        let reason = self.screen().rows.join(" ").trim().to_owned();
        if self.variable("story_failed") == 0 {
            Ok(Stop::Ended)
        } else {
            Err(Fault::Crash { address, reason })
        }
    }
}

impl Simulator for Board {
    fn run(&mut self) -> Result<Stop, Fault> {
        let limit = self.cycles() + PATIENCE_SECONDS * CYCLES_PER_SECOND;
        while self.cycles() < limit {
            let address = self.cpu.regs.get_pc();
            let is_return = self.memory.bytes[usize::from(address)] == 0xc9;
            let is_halt = usize::from(address) == self.halt;
            match (is_return || is_halt).then(|| self.traps.get(&address).copied()).flatten() {
                Some("machine_halt") => return self.ending(address),
                Some("key_idle" | "key_fresh") if self.key.is_none() => return Ok(Stop::Key),
                Some(routine) => {
                    let result = self.serve(routine);
                    let (registers, zero) = (&mut self.cpu.regs, u16::from(result == Some(0)) << 6);
                    registers.set_af(result.map_or(1, |value| u16::from(value) << 8 | zero));
                    registers.set_bc(0x5a5a);
                    registers.set_de(0x5a5a);
                    registers.set_hl(0x5a5a);
                }
                None => {}
            }
            self.cpu.emulate(&mut self.memory);
        }
        Err(Fault::Hang { address: self.cpu.regs.get_pc(), seconds: PATIENCE_SECONDS })
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.key = Some(if key == '\n' { 13 } else { key.try_into().or(Err(Fault::Key(key)))? });
        Ok(())
    }

    fn screen(&self) -> Screen {
        let row = |codes: &[u8]| String::from_utf8_lossy(codes).trim_end().to_owned();
        let rows = self.cells.chunks(COLUMNS).map(row).collect();
        Screen { rows, window_top: self.variable("window_top").into() }
    }

    fn cycles(&self) -> u64 {
        self.memory.clock
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_PER_SECOND
    }
}

impl Memory {
    /// Noise, and in it what a loader would bring.
    fn loaded(Interpreter { segments, layout, volume, .. }: &Interpreter) -> Self {
        let mut bytes: Vec<_> = (0..0x10000).map(|at| (at * 37 + 11) as u8).collect();
        for segment in segments {
            bytes[segment.address.into()..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
        }
        let resident = (layout.story_page..).take(layout.resident_pages);
        let frames = resident.chain(layout.stored_frames.iter().map(|&frame| frame.into()));
        for (frame, page) in frames.zip(volume.chunks(PAGE)) {
            bytes[frame * PAGE..][..PAGE].copy_from_slice(page);
        }
        Self { bytes, clock: 0 }
    }
}

impl Z80Bus for Memory {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write_internal(&mut self, address: u16, byte: u8) {
        assert!((0x1000..0xf000).contains(&address), "a write to ${address:04x}");
        self.bytes[usize::from(address)] = byte;
    }

    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_internal(&mut self, cycles: usize) {
        self.clock += cycles as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        panic!("the core read port ${port:04x}")
    }

    fn write_io(&mut self, port: u16, _: u8) {
        panic!("the core wrote to port ${port:04x}")
    }

    fn read_interrupt(&mut self) -> u8 {
        0
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn pc_callback(&mut self, _: u16) {}
}
