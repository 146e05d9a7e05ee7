//! A generated story of any size, which does one thing for each typed letter.
//!
//! | Line | Reply |
//! |---|---|
//! | `c`, `n` | `Count N.`, after adding 1 or as it is |
//! | `s`, `r`, `k`, `u` | `Result N.` of save, restore, save_undo and restore_undo |
//! | `f N`, `v` | Fills a table in dynamic memory with N; `Sum N.` of that table |
//! | `t N` | `Passage N.`, from a routine that has a page to itself |
//! | `p N` | Draws picture N |
//! | `x`, `q` | Restarts; quits |

use arcc_zmachine::{header, text};

const GLOBALS: usize = 0x40;
const OBJECTS: usize = GLOBALS + 480;
const LINE: u16 = 0x2C0;
const TABLE: u16 = 0x300;
/// The variable numbers of globals.
const COUNT: u8 = 16;
const LETTER: u8 = 17;
const NUMBER: u8 = 18;
const INDEX: u8 = 19;
const RESULT: u8 = 20;

#[derive(Debug, Clone, Copy)]
pub struct Probe {
    /// The story is this long, and as hard to pack as text.
    pub kilobytes: usize,
    pub table_bytes: u16,
    pub band_rows: u8,
    pub release: u16,
}

impl Default for Probe {
    fn default() -> Self {
        Self { kilobytes: 4, table_bytes: 512, band_rows: 9, release: 1 }
    }
}

#[derive(Clone, Copy)]
enum Operand {
    Constant(u16),
    Variable(u8),
}
use Operand::{Constant as C, Variable as V};

struct Code(Vec<u8>);

impl Code {
    /// An instruction in its variable or extended form, and then `tail`.
    fn op(&mut self, opcode: &[u8], operands: &[Operand], tail: &[u8]) {
        let kind =
            |index| operands.get(index).map_or(3, |operand| 2 * u8::from(matches!(operand, V(_))));
        self.0.extend(opcode);
        self.0.push((0..4).fold(0, |kinds, index| kinds << 2 | kind(index)));
        for operand in operands {
            match *operand {
                C(value) => self.0.extend(value.to_be_bytes()),
                V(number) => self.0.push(number),
            }
        }
        self.0.extend(tail);
    }

    fn print(&mut self, words: &str) {
        let zchars = |byte: u8| vec![5, 6, byte >> 5, byte & 31];
        self.0.push(0xB2);
        self.0.extend(text::pack(&words.bytes().flat_map(zchars).collect::<Vec<_>>()));
    }

    fn report(&mut self, words: &str, variable: u8) {
        self.print(words);
        self.op(&[0xE6], &[V(variable)], &[]);
        self.print(".\r");
    }

    fn set(&mut self, variable: u8, value: u16) {
        self.op(&[0xCD], &[C(variable.into()), C(value)], &[]);
    }

    fn jump(&mut self, to: usize) {
        let offset = to.wrapping_sub(self.0.len() + 1) as u16;
        self.0.push(0x8C);
        self.0.extend(offset.to_be_bytes());
    }

    /// Runs `body` if the two-operand test holds.
    fn when(&mut self, test: u8, operands: [Operand; 2], body: impl FnOnce(&mut Self)) {
        self.op(&[test], &operands, &[0, 0]);
        let start = self.0.len();
        body(self);
        let offset = (self.0.len() - start + 2) as u16;
        self.0[start - 2..start].copy_from_slice(&offset.to_be_bytes());
    }

    /// Runs `body` with INDEX from `first` to below `end`.
    fn each(&mut self, first: u16, end: Operand, body: impl FnOnce(&mut Self)) {
        self.set(INDEX, first);
        let top = self.0.len();
        self.when(0xC2, [V(INDEX), end], |code| {
            body(code);
            code.0.extend([0x95, INDEX]);
            code.jump(top);
        });
    }

    fn command(&mut self, letter: u8, body: impl FnOnce(&mut Self)) {
        self.when(0xC1, [V(LETTER), C(letter.into())], body);
    }
}

impl Probe {
    pub fn of(kilobytes: usize) -> Self {
        Self { kilobytes, ..Self::default() }
    }

    /// The numbers that `t` takes.
    pub fn passages(&self) -> std::ops::Range<usize> {
        usize::from(TABLE + self.table_bytes) / 256 + 4..self.kilobytes * 4
    }

    pub fn story(&self) -> Vec<u8> {
        let (version, unit) = if self.kilobytes < 256 { (5, 4) } else { (8, 8) };
        let dictionary = TABLE + self.table_bytes;
        let mut code = Code(vec![0; dictionary.into()]);
        code.0[OBJECTS + 138..][..2].copy_from_slice(&(OBJECTS as u16 + 140).to_be_bytes());
        code.0[usize::from(LINE)] = 20;
        code.0.extend([0, 6, 0, 0]);
        let start = code.0.len() as u16;
        self.main(&mut code, 256 / unit);
        let mut noise = fastrand::Rng::with_seed(64);
        for passage in self.passages() {
            code.0.resize_with(passage * 256, || noise.u8(..));
            code.0.push(0);
            code.print(&format!("Passage {passage}.\r"));
            code.0.push(0xB0);
        }
        let mut story = code.0;
        story.resize(self.kilobytes * 1024, 0);
        story[0] = version;
        story[0x12..0x18].copy_from_slice(b"260101");
        let (objects, globals) = (OBJECTS as u16, GLOBALS as u16);
        let words = [self.release, start, start, dictionary, objects, globals, dictionary];
        let length = (story.len() / usize::from(unit)) as u16;
        let mut set = |at: usize, word: u16| story[at..at + 2].copy_from_slice(&word.to_be_bytes());
        (2..).step_by(2).zip(words).chain([(0x1A, length)]).for_each(|(at, word)| set(at, word));
        let checksum = header::checksum(&story);
        story[0x1C..0x1E].copy_from_slice(&checksum.to_be_bytes());
        story
    }

    fn main(&self, code: &mut Code, units_a_page: u16) {
        let [add, sub, mul, loadb] = [[0xD4], [0xD5], [0xD6], [0xD0]];
        code.print("Probe ready.\r");
        let top = code.0.len();
        code.print(">");
        code.op(&[0xE2], &[C(LINE), C(1), C(0)], &[]);
        code.op(&[0xE4], &[C(LINE), C(0)], &[RESULT]);
        code.op(&loadb, &[C(LINE), C(2)], &[LETTER]);
        code.op(&loadb, &[C(LINE), C(1)], &[RESULT]);
        code.set(NUMBER, 0);
        code.each(2, V(RESULT), |code| {
            code.op(&mul, &[V(NUMBER), C(10)], &[NUMBER]);
            code.op(&loadb, &[C(LINE + 2), V(INDEX)], &[0]);
            code.op(&sub, &[V(0), C(b'0'.into())], &[0]);
            code.op(&add, &[V(NUMBER), V(0)], &[NUMBER]);
        });
        for (letter, step) in [(b'c', 1), (b'n', 0)] {
            code.command(letter, |code| {
                code.op(&add, &[V(COUNT), C(step)], &[COUNT]);
                code.report("Count ", COUNT);
            });
        }
        for (letter, extended) in [(b's', 0), (b'r', 1), (b'k', 9), (b'u', 10)] {
            code.command(letter, |code| {
                code.op(&[0xBE, extended], &[], &[RESULT]);
                code.report("Result ", RESULT);
                code.jump(top);
            });
        }
        let table = C(self.table_bytes);
        code.command(b'f', |code| {
            code.each(0, table, |code| code.op(&[0xE2], &[C(TABLE), V(INDEX), V(NUMBER)], &[]));
        });
        code.command(b'v', |code| {
            code.each(0, table, |code| {
                code.op(&loadb, &[C(TABLE), V(INDEX)], &[0]);
                code.op(&add, &[V(NUMBER), V(0)], &[NUMBER]);
            });
            code.report("Sum ", NUMBER);
        });
        code.command(b't', |code| {
            code.op(&mul, &[V(NUMBER), C(units_a_page)], &[0]);
            code.op(&[0xF9], &[V(0)], &[]);
        });
        code.command(b'p', |code| {
            code.op(&[0xBE, 0x80], &[V(NUMBER), C(self.band_rows.into())], &[])
        });
        code.command(b'x', |code| code.0.push(0xB7));
        code.command(b'q', |code| code.0.push(0xBA));
        code.jump(top);
    }
}

/// Prints "Time." after each two seconds without a key.
pub fn timer() -> Vec<u8> {
    let wait = "again:; read_char 1 20 @tick -> sp; print \"Time.\"; jump again";
    crate::zcode::assemble(5, &format!("{wait}; routine tick 0; rtrue"))
}
