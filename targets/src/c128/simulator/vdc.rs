//! The 8563 VDC with 16 KB: its registers, its memory, its fills and copies, and how long each keeps
//! it busy. The times are those of VICE.
//!
//! ```text
//! $d600   write: a register's number      read: bit 7, ready
//! $d601   that register. Number 31 is the memory at the address in 18 and 19, which then steps
//! ```
//!
//! Not implemented: the cursor, smooth scrolling, the light pen, and other sizes of cell or line.

pub const MEMORY_BYTES: usize = 0x4000;
pub const REGISTERS: usize = 37;
pub const COLUMNS: usize = 80;

const ROWS_SHOWN: usize = 6;
const DISPLAY_START: usize = 12;
const UPDATE_ADDRESS: usize = 18;
const ATTRIBUTE_START: usize = 20;
const BLOCK_MODE: usize = 24;
const VIDEO_MODE: usize = 25;
const PAPER_AND_INK: usize = 26;
const FONT_START: usize = 28;
const WORD_COUNT: usize = 30;
const MEMORY_BYTE: usize = 31;
const BLOCK_SOURCE: usize = 32;

/// In cycles of the 1 MHz clock.
const LINE: u64 = 63;
const FRAME_LINES: u64 = 312;
const ACCESS_WHILE_SHOWING: u64 = 43;
const ACCESS_IN_BORDER: u64 = 4;

/// What the kernal writes to the registers, by their numbers, for a PAL machine.
#[rustfmt::skip]
pub const AT_POWER_ON: [(u8, u8); 27] = [
    (0, 126), (1, 80), (2, 102), (3, 0x49), (4, 38), (5, 0), (6, 25), (7, 32), (8, 0), (9, 7),
    (10, 0x20), (11, 7), (12, 0), (13, 0), (20, 8), (21, 0), (22, 0x78), (23, 8), (24, 0x20),
    (25, 0x47), (26, 0xf0), (27, 0), (28, 0x20), (29, 7), (34, 125), (35, 100), (36, 5),
];

/// A cell as it shows.
pub struct Cell {
    pub lines: [u8; 8],
    pub ink: u8,
    pub paper: u8,
}

pub struct Vdc {
    pub memory: Vec<u8>,
    pub registers: [u8; REGISTERS],
    /// Whether a register was used while the chip was busy, which a real one ignores or garbles.
    pub was_hurried: bool,
    selected: usize,
    ready_at: u64,
}

impl Vdc {
    pub fn new(memory: Vec<u8>) -> Self {
        let mut registers = [0; REGISTERS];
        AT_POWER_ON.iter().for_each(|&(number, value)| registers[usize::from(number)] = value);
        Self { memory, registers, was_hurried: false, selected: 0, ready_at: 0 }
    }

    pub fn status(&self, clock: u64) -> u8 {
        u8::from(clock >= self.ready_at) << 7 | 1
    }

    pub fn select(&mut self, register: u8) {
        self.selected = usize::from(register & 0x3f);
    }

    pub fn read(&mut self, clock: u64) -> u8 {
        self.was_hurried |= clock < self.ready_at;
        if self.selected != MEMORY_BYTE {
            return self.registers.get(self.selected).copied().unwrap_or(0xff);
        }
        self.access(clock);
        let address = self.step(UPDATE_ADDRESS);
        self.memory[address]
    }

    pub fn write(&mut self, value: u8, clock: u64) {
        self.was_hurried |= clock < self.ready_at;
        let Some(register) = self.registers.get_mut(self.selected) else { return };
        *register = value;
        match self.selected {
            MEMORY_BYTE => {
                let address = self.step(UPDATE_ADDRESS);
                self.memory[address] = value;
                self.access(clock);
            }
            WORD_COUNT => self.block(u64::from(value.wrapping_sub(1)) + 1, clock),
            register if register & !1 == UPDATE_ADDRESS => self.access(clock),
            _ => {}
        }
    }

    fn access(&mut self, clock: u64) {
        let is_showing = clock / LINE % FRAME_LINES < 8 * self.rows() as u64;
        self.ready_at =
            clock + 1 + if is_showing { ACCESS_WHILE_SHOWING } else { ACCESS_IN_BORDER };
    }

    fn block(&mut self, count: u64, clock: u64) {
        let copies = self.registers[BLOCK_MODE] & 0x80 != 0;
        for _ in 0..count {
            if copies {
                let source = self.step(BLOCK_SOURCE);
                self.registers[MEMORY_BYTE] = self.memory[source];
            }
            let address = self.step(UPDATE_ADDRESS);
            self.memory[address] = self.registers[MEMORY_BYTE];
        }
        self.ready_at = clock + 1 + count * if copies { 120 } else { 66 } / 100;
    }

    fn address(&self, pair: usize) -> usize {
        u16::from_be_bytes([self.registers[pair], self.registers[pair + 1]]).into()
    }

    /// Adds 1 to the address in a pair of registers, and gives the place that it named.
    fn step(&mut self, pair: usize) -> usize {
        let address = self.address(pair);
        self.registers[pair..][..2].copy_from_slice(&((address + 1) as u16).to_be_bytes());
        address % MEMORY_BYTES
    }

    fn byte(&self, address: usize) -> u8 {
        self.memory[address % MEMORY_BYTES]
    }

    pub fn rows(&self) -> usize {
        self.registers[ROWS_SHOWN].into()
    }

    /// The cell of this number, counted along the rows.
    pub fn cell(&self, index: usize) -> Cell {
        let (start, mode) = (self.address(DISPLAY_START), self.registers[VIDEO_MODE]);
        let colours = self.registers[PAPER_AND_INK];
        let attribute =
            (mode & 0x40 != 0).then(|| self.byte(self.address(ATTRIBUTE_START) + index));
        let (mut paper, ink) = (colours & 15, attribute.map_or(colours >> 4, |byte| byte & 15));
        let (first, stride) = if mode & 0x80 != 0 {
            paper = attribute.map_or(paper, |byte| byte >> 4);
            (start + index / COLUMNS * 8 * COLUMNS + index % COLUMNS, COLUMNS)
        } else {
            let code = usize::from(attribute.unwrap_or(0) >> 7) << 8
                | usize::from(self.byte(start + index));
            ((usize::from(self.registers[FONT_START] >> 5) << 13) + 16 * code, 1)
        };
        Cell { lines: std::array::from_fn(|line| self.byte(first + line * stride)), ink, paper }
    }

    /// The colour of each dot of the first `rows` rows.
    pub fn dots(&self, rows: usize) -> Vec<u32> {
        let cells: Vec<_> = (0..rows * COLUMNS).map(|index| self.cell(index)).collect();
        let line = |y: usize| {
            cells[y / 8 * COLUMNS..][..COLUMNS].iter().flat_map(move |cell| {
                let is_set = move |x: u8| cell.lines[y % 8] << x & 0x80 != 0;
                (0..8).map(move |x| u32::from(if is_set(x) { cell.ink } else { cell.paper }))
            })
        };
        (0..8 * rows).flat_map(line).collect()
    }
}
