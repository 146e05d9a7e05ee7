//! The plainest machine that can hold the core: a CPU, 64 KB and a layer whose routines are a bare
//! `rts` each, with the work done here. Its layer changes every register that it may.

use std::collections::{BTreeMap, HashMap};

use arcc_assembler::Source;
use arcc_interp_6502::machine::Screen as ScreenPlan;
use arcc_interp_6502::{Interpreter, Machine};
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use arcc_story_analysis::Analysis;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};
use mos6502::registers::Status;

pub const SCREEN: u16 = 0x0400;
const COLUMNS: usize = 40;
const ROWS: usize = 25;
const CYCLES_PER_SECOND: u64 = 1_000_000;
const PATIENCE_SECONDS: u64 = 200;

const ROUTINES: &[&str] = &[
    "machine_halt",
    "storage_start",
    "key_poll",
    "machine_entropy",
    "machine_beep",
    "screen_set_paper",
    "screen_show_inks",
    "picture_draw",
    "story_read",
    "bank_start",
    "bank_write",
    "bank_read",
    "machine_busy",
    "screen_draw",
    "screen_scroll",
    "save_begin",
    "save_put",
    "save_end",
    "restore_begin",
    "restore_get",
    "restore_rewind",
    "restore_end",
];

/// ASCII, and in place of the control codes and unprinted signs as many of the story's other characters as fit.
fn glyphs(analysis: &Analysis) -> BTreeMap<char, u8> {
    let others = analysis.characters().into_iter();
    let is_unprinted = |sign: &u8| !analysis.wording().characters.contains(&(*sign).into());
    let codes = (0..32).chain(b"|^_@#$%&*+<;`{}~".iter().copied().filter(is_unprinted));
    (b' '..=b'~').map(|code| (code.into(), code)).chain(others.zip(codes)).collect()
}

/// It has only the upper half of the zero page.
pub fn machine(analysis: &Analysis) -> Machine {
    let layer: String = ROUTINES.iter().map(|name| format!("{name}:\n    rts\n\n")).collect();
    Machine {
        sources: vec![Source::new("board", layer + "machine_start:\n    jmp core_start\n")],
        constants: BTreeMap::new(),
        zero_page: 0x80..0x100,
        main: 0x0a00..0xff00,
        scraps: vec![0x0100..0x0181, 0x0200..0x0400],
        screen: ScreenPlan {
            address: SCREEN,
            columns: COLUMNS as u8,
            rows: ROWS as u8,
            is_drawn: false,
            hidden_rows: 13,
            glyphs: glyphs(analysis),
            palette: Some([2, 3, 4, 5, 6, 7, 8, 9]),
            ink: 9,
            paper: 2,
        },
        pictures: false,
        banks: false,
        interpreter_number: 6,
    }
}

pub struct Board {
    cpu: CPU<Memory, Nmos6502>,
    pub interpreter: Interpreter,
    story: Vec<u8>,
    characters: HashMap<u8, char>,
    traps: HashMap<u16, &'static str>,
    key: Option<u8>,
    cache: HashMap<u16, Vec<u8>>,
    read_from: usize,
    /// The one saved game.
    pub save: Option<Vec<u8>>,
    pub pages_read: u32,
    /// The pages in the banks, if the machine has any.
    pub bank_count: u16,
    /// What the layer has drawn, on a drawn screen.
    drawn: Option<Vec<u8>>,
    pub cells_drawn: usize,
    /// The inks as last shown.
    pub inks: Vec<u8>,
    pub paper: u8,
    /// The cycles spent at each address.
    pub spent: Vec<u64>,
}

impl Board {
    pub fn new(analysis: &Analysis, machine: &Machine, interpreter: Interpreter) -> Self {
        let mut cpu = CPU::new(Memory::new(), Nmos6502);
        // RAM holds anything at power-on.
        (0..=u16::MAX)
            .for_each(|at| cpu.memory.set_byte(at, (at.wrapping_mul(0x6d2b) >> 7) as u8 | 1));
        for segment in &interpreter.segments {
            cpu.memory.set_bytes(segment.address, &segment.bytes);
        }
        cpu.registers.program_counter = interpreter.entry;
        cpu.registers.stack_pointer.0 = 0xff;
        let address = |name| Some((*interpreter.symbols.get(name)? as u16, name));
        Self {
            cpu,
            traps: ROUTINES.iter().copied().filter_map(address).collect(),
            story: analysis.story.to_vec(),
            characters: machine
                .screen
                .glyphs
                .iter()
                .rev()
                .map(|(&shown, &code)| (code, shown))
                .collect(),
            interpreter,
            key: None,
            cache: HashMap::new(),
            read_from: 0,
            save: None,
            pages_read: 0,
            bank_count: 2560,
            drawn: machine.screen.is_drawn.then(|| vec![b'?'; COLUMNS * ROWS]),
            cells_drawn: 0,
            inks: vec![0; COLUMNS * ROWS],
            paper: 0,
            spent: vec![0; 0x10000],
        }
    }

    pub fn symbol(&self, name: &str) -> u16 {
        self.interpreter.symbols[name] as u16
    }

    pub fn bytes(&self, start: u16, length: usize) -> Vec<u8> {
        let mut memory = self.cpu.memory;
        (start..).take(length).map(|at| memory.get_byte(at)).collect()
    }

    fn word(&self, name: &str) -> u16 {
        self.bytes(self.symbol(name), 2).iter().rfold(0, |word, &byte| word << 8 | u16::from(byte))
    }

    pub fn press_code(&mut self, zscii: u8) {
        self.key = Some(zscii);
    }

    /// Lets a tenth of a second pass at the keyboard.
    pub fn tick(&mut self) -> Result<Stop, Fault> {
        let clock = self.symbol("clock");
        let now = self.cpu.memory.get_byte(clock);
        self.cpu.memory.set_byte(clock, now.wrapping_add(1));
        self.key = Some(0);
        self.run()
    }

    /// Lets the interpreter poll the keyboard so many times in vain.
    pub fn idle(&mut self, polls: usize) {
        for _ in 0..polls {
            self.key = Some(0);
            self.run().unwrap();
        }
    }

    /// Does the job of a layer's routine. Gives its result in A, or `None` for failure.
    fn serve(&mut self, routine: &str) -> Option<u8> {
        let a = self.cpu.registers.accumulator;
        let page = u16::from(a) << 8;
        let story_page = self.interpreter.symbols.get("story_page").map(|&at| at as u16);
        let memory = &mut self.cpu.memory;
        let number =
            story_page.map(|at| u16::from_le_bytes([memory.get_byte(at), memory.get_byte(at + 1)]));
        match routine {
            "key_poll" => return self.key.take(),
            "machine_entropy" => return Some(self.cpu.cycles as u8),
            "story_read" => {
                assert!(
                    self.interpreter.stored_pages.contains(&number?),
                    "page {number:?} is not stored"
                );
                let mut bytes: Vec<_> =
                    self.story.iter().skip(usize::from(number?) * 256).take(256).copied().collect();
                bytes.resize(256, 0xee);
                memory.set_bytes(page, &bytes);
                self.pages_read += 1;
            }
            "bank_write" => {
                assert!(self.word("bank_page") < self.bank_count);
                self.cache.insert(self.word("bank_page"), self.bytes(page, 256));
            }
            "bank_read" => {
                let bytes = &self.cache[&self.word("bank_page")];
                self.cpu.memory.set_bytes(page, bytes);
            }
            "screen_show_inks" => {
                let start = usize::from(self.cpu.registers.index_x) * COLUMNS;
                let count = usize::from(self.cpu.registers.index_y) + 1;
                let cells = self.bytes(self.word("ink_row"), count);
                let row = if a < 0x80 { vec![a; count] } else { cells };
                self.inks[start..][..count].copy_from_slice(&row);
            }
            "machine_busy" => return Some(0),
            "screen_draw" => {
                let [row, first] =
                    [self.cpu.registers.index_x, self.cpu.registers.index_y].map(usize::from);
                let end = usize::from(self.bytes(self.symbol("drawn_end"), 1)[0]);
                let codes = self.bytes(self.word("drawn_row"), end);
                self.drawn.as_mut()?[row * COLUMNS..][first..end].copy_from_slice(&codes[first..]);
                self.cells_drawn += end - first;
            }
            // An odd number of rows is left to the core, to try both ways.
            "screen_scroll" if a % 2 == 1 => return None,
            "screen_scroll" => {
                let top = usize::from(self.cpu.registers.index_x) * COLUMNS;
                self.drawn.as_mut()?.copy_within(top + usize::from(a) * COLUMNS.., top);
            }
            "screen_set_paper" => self.paper = a,
            "save_begin" => self.save = Some(Vec::new()),
            "save_put" => self.save.as_mut()?.push(a),
            "restore_begin" | "restore_rewind" => self.read_from = self.save.as_ref().map(|_| 0)?,
            "restore_get" => {
                self.read_from += 1;
                return self.save.as_ref()?.get(self.read_from - 1).copied();
            }
            _ => {}
        }
        Some(0xa5)
    }
}

impl Simulator for Board {
    fn run(&mut self) -> Result<Stop, Fault> {
        let limit = self.cycles() + PATIENCE_SECONDS * CYCLES_PER_SECOND;
        let layer_end = self.interpreter.entry;
        loop {
            let (address, before) = (self.cpu.registers.program_counter, self.cpu.cycles);
            match (address < layer_end).then(|| self.traps.get(&address).copied()).flatten() {
                Some("machine_halt") => return Ok(Stop::Ended),
                Some("key_poll") if self.key.is_none() => return Ok(Stop::Key),
                Some(routine) => {
                    let result = self.serve(routine);
                    let registers = &mut self.cpu.registers;
                    (registers.accumulator, registers.index_x, registers.index_y) =
                        (result.unwrap_or(0), 0xc3, 0x96);
                    if routine == "bank_start" {
                        [registers.accumulator, registers.index_x] = self.bank_count.to_le_bytes();
                    }
                    registers.status.set(Status::PS_CARRY, result.is_none());
                }
                None => {}
            }
            if self.cpu.memory.get_byte(address) == 0 || !self.cpu.single_step() {
                return Err(Fault::Crash { address, reason: "it ran into data".into() });
            }
            self.spent[usize::from(address)] += self.cpu.cycles - before;
            if self.cycles() > limit {
                return Err(Fault::Hang { address, seconds: PATIENCE_SECONDS });
            }
        }
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        let zscii = if key == '\n' { Some(13) } else { key.is_ascii().then_some(key as u8) };
        self.press_code(zscii.ok_or(Fault::Key(key))?);
        Ok(())
    }

    fn screen(&self) -> Screen {
        let character =
            |code: &u8| self.characters.get(&(code & 0x7f)).copied().unwrap_or('\u{fffd}');
        let row =
            |codes: &[u8]| codes.iter().map(character).collect::<String>().trim_end().to_owned();
        Screen {
            rows: self
                .drawn
                .clone()
                .unwrap_or_else(|| self.bytes(SCREEN, COLUMNS * ROWS))
                .chunks(COLUMNS)
                .map(row)
                .collect(),
            window_top: self.bytes(self.symbol("window_top"), 1)[0].into(),
        }
    }

    fn cycles(&self) -> u64 {
        self.cpu.cycles
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_PER_SECOND
    }
}
