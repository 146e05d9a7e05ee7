//! Seeded random programs that print all that they compute.

use std::fmt::Write;

use fastrand::Rng;

use crate::zcode::assemble;

const ROUTINES: usize = 9;
const EDGES: [i32; 12] = [0, 1, 2, 3, 127, 128, 255, 256, 32767, -32768, -1, -256];
/// The last two lie beyond the first page of offsets.
const GLOBALS: [&str; 5] = ["g1", "g2", "g95", "g112", "g120"];

struct Generator {
    random: Rng,
    version: u8,
    text: String,
    routine: usize,
    locals: usize,
    labels: usize,
}

impl Generator {
    fn emit(&mut self, line: String) {
        let _ = writeln!(self.text, "{line}");
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Local 1 counts the loop, and nothing else writes to it.
    fn variable(&mut self) -> String {
        match self.random.u8(..3) {
            1.. if self.locals > 1 => format!("local{}", self.random.usize(2..=self.locals)),
            _ => self.pick(&GLOBALS).into(),
        }
    }

    fn value(&mut self, nesting: u8) -> String {
        match self.random.u8(..10) {
            ..3 => self.pick(&EDGES).to_string(),
            3 => self.random.i16(..).to_string(),
            4..7 if nesting < 2 => {
                self.expression("sp", nesting + 1);
                "sp".into()
            }
            _ => self.variable(),
        }
    }

    /// Leaves a number from `least` to `least + mask` on the stack.
    fn bounded(&mut self, mask: u8, least: u8) -> String {
        if self.random.bool() {
            return (least + (self.random.u8(..) & mask)).to_string();
        }
        let value = self.value(2);
        self.emit(format!("and {value} {mask} -> sp; add sp {least} -> sp"));
        "sp".into()
    }

    fn expression(&mut self, to: &str, nesting: u8) {
        let line = match self.random.u8(..16) {
            0 => format!("loadw TABLE {}", self.bounded(15, 0)),
            1 => format!("loadb TABLE+1 {}", self.bounded(31, 0)),
            2 => format!("get_prop {} {}", self.pick(&[0, 2, 3]), self.bounded(1, 4)),
            3 => format!("get_parent {}", self.bounded(3, 0)),
            4 => format!(
                "{} {} {}",
                self.pick(&["div", "mod"]),
                self.value(2),
                self.pick(&[1, 7, 300, -3, -32768])
            ),
            5 => format!("not {}", self.value(nesting)),
            6 => format!("load {}", self.variable()),
            7 if self.version >= 5 => {
                format!(
                    "{} {} {}",
                    self.pick(&["log_shift", "art_shift"]),
                    self.value(nesting),
                    self.random.i8(-15..16)
                )
            }
            8 | 9 if self.routine + 1 < ROUTINES => self.call("call_vs"),
            _ => {
                let operation = self.pick(&["add", "add", "sub", "and", "or", "mul"]);
                format!("{operation} {} {}", self.value(nesting), self.value(nesting))
            }
        };
        self.emit(format!("{line} -> {to}"));
    }

    fn call(&mut self, name: &str) -> String {
        let long = self.version >= 5 && self.random.u8(..5) == 0;
        let count = self.random.usize(..=if long { 7 } else { 3 });
        let arguments: Vec<_> = (0..count).map(|_| self.value(1)).collect();
        let mut callee = format!("@r{}", self.random.usize(self.routine + 1..ROUTINES));
        if self.random.u8(..6) == 0 {
            self.emit(format!("push {callee}"));
            callee = "sp".into();
        }
        format!("{name}{} {callee} {}", if long { "2" } else { "" }, arguments.join(" "))
    }

    fn condition(&mut self) -> String {
        match self.random.u8(..10) {
            0 => format!("jz {}", self.value(0)),
            1 => format!(
                "je {} {} {} {}",
                self.value(1),
                self.value(1),
                self.value(1),
                self.value(1)
            ),
            2 => format!("je {} 0 1 255", self.value(1)),
            3 => format!(
                "{} {} {}",
                self.pick(&["inc_chk", "dec_chk"]),
                self.variable(),
                self.value(1)
            ),
            4 => format!("test_attr {} {}", self.pick(&[0, 1, 2]), self.bounded(15, 3)),
            5 => format!("get_child {} -> {}", self.bounded(3, 0), self.variable()),
            _ => format!(
                "{} {} {}",
                self.pick(&["je", "jl", "jg", "test"]),
                self.value(0),
                self.value(0)
            ),
        }
    }

    fn statement(&mut self, nesting: u8) {
        let line = match self.random.u8(..14) {
            0..3 if nesting < 2 => {
                self.labels += 1;
                let (label, condition) = (self.labels, self.condition());
                let sense = self.pick(&["?", "?~"]);
                self.emit(format!("{condition} {sense}skip{label}"));
                (0..2).for_each(|_| self.statement(nesting + 1));
                format!("skip{label}:")
            }
            3 => format!("storew TABLE {1} {0}", self.value(0), self.bounded(15, 0)),
            4 => format!("storeb TABLE {1} {0}", self.value(0), self.bounded(31, 0)),
            5 => format!("{} {}", self.pick(&["inc", "dec"]), self.variable()),
            6 => format!("store {} {}", self.variable(), self.value(0)),
            7 => format!(
                "push {}; {} sp; pull {}",
                self.value(0),
                self.pick(&["inc", "dec"]),
                self.variable()
            ),
            8 => format!(
                "{} {} {}",
                self.pick(&["set_attr", "clear_attr"]),
                self.pick(&[0, 1, 2]),
                self.bounded(15, 3)
            ),
            9 => self
                .pick(&["insert_obj 2 3", "insert_obj 2 1", "remove_obj 3", "insert_obj 3 1"])
                .into(),
            10 if self.version >= 5 && self.routine + 1 < ROUTINES => self.call("call_vn"),
            11 if nesting > 0 && self.routine > 0 => {
                format!("{} ?{}", self.condition(), self.pick(&["rtrue", "~rfalse"]))
            }
            _ => {
                let to = self.variable();
                return self.expression(&to, 0);
            }
        };
        self.emit(line);
    }

    /// Each routine adds what it has to g3, so that no wrong value goes unseen.
    fn routine(&mut self, number: usize) {
        (self.routine, self.locals) = (number, self.pick(&[1, 2, 3, 4, 9, 15]));
        self.emit(format!("routine r{number} {}; store local1 0; again{number}:", self.locals));
        (0..6).for_each(|_| self.statement(0));
        if number >= ROUTINES - 3 {
            self.emit(format!("inc_chk local1 2 ?~again{number}"));
        }
        for _ in 0..3 {
            let variable = self.variable();
            self.emit(format!("mul g3 3 -> sp; add sp {variable} -> g3"));
        }
        let result = self.value(0);
        self.emit(format!("ret {result}"));
    }
}

/// The length of the first word typed steers the program, so that other words take other paths.
pub fn program(version: u8, seed: u64) -> Vec<u8> {
    let read =
        if version >= 5 { "storeb TEXT 1 0; read TEXT PARSE -> g4" } else { "read TEXT PARSE" };
    let mut text = format!("turn:; print \">\"; {read}; loadb PARSE 4 -> g1; sub 3 g1 -> g2\n");
    for number in 0..ROUTINES {
        let _ = writeln!(
            text,
            "call_vs @r{number} g1 g3 g2 -> sp; print_num sp; print_char 32; print_num g3; print_char 32"
        );
    }
    text += "store g5 15; dump:; loadw TABLE g5 -> sp; print_num sp; dec_chk g5 0 ?~dump; new_line; jump turn\n";
    let mut generator =
        Generator { random: Rng::with_seed(seed), version, text, routine: 0, locals: 0, labels: 0 };
    (0..ROUTINES).for_each(|number| generator.routine(number));
    assemble(version, &generator.text)
}
