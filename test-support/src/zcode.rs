//! A small assembler, so that a test can be a few lines of Z-code.
//!
//! ```text
//! add local1 5 -> sp; jz sp ?~done; print "text"    statements end with `;` or the line
//! done:                                             a label
//! routine name 2                                    a routine with two locals; `@name` calls it
//! ```
//!
//! Every story has the same data. Object 1, "room", holds 2, "lamp", and 3, "box"; the lamp has
//! properties 5 (a word, 500), 4 (a byte, 7) and 3 (four bytes); property 2 defaults to 22. The
//! dictionary has "lamp", "take" and "café", with a comma as separator. TEXT, PARSE and TABLE name
//! buffers. The code ends with `quit` before the first routine.

use std::collections::BTreeMap;

use arcc_zmachine::header::{self, at};
use arcc_zmachine::opcode::{Kind, Op, Opcode};
use arcc_zmachine::text::{self, Codec, DEFAULT_ALPHABETS};
use arcc_zmachine::zscii::Charset;

const GLOBALS: usize = 0x40;
const OBJECTS: usize = 0x100;
const TEXT: usize = 0x200;
const PARSE: usize = 0x260;
const TABLE: usize = 0x280;
const DICTIONARY: usize = 0x300;
const CODE: usize = 0x340;

pub fn assemble(version: u8, source: &str) -> Vec<u8> {
    let codec = Codec {
        version,
        alphabets: DEFAULT_ALPHABETS,
        charset: Charset::default(),
        abbreviations: 0,
    };
    let mut assembler =
        Assembler { codec, bytes: Vec::new(), labels: BTreeMap::new(), is_last_pass: false };
    // No instruction's size depends on a label, so the second pass is right.
    for is_last_pass in [false, true] {
        assembler.is_last_pass = is_last_pass;
        assembler.lay_out_data();
        source.split([';', '\n']).for_each(|statement| assembler.statement(statement.trim()));
        assembler.statement("quit");
    }
    let mut story = assembler.bytes;
    story.resize(story.len().next_multiple_of(8), 0);
    let length = story.len() / header::length_unit(version) as usize;
    let checksum = header::checksum(&story);
    set_word(&mut story, at::LENGTH, length);
    set_word(&mut story, at::CHECKSUM, checksum.into());
    story
}

pub fn set_word(story: &mut [u8], address: usize, value: usize) {
    story[address..address + 2].copy_from_slice(&(value as u16).to_be_bytes());
}

struct Assembler {
    codec: Codec,
    bytes: Vec<u8>,
    labels: BTreeMap<String, usize>,
    is_last_pass: bool,
}

impl Assembler {
    fn zscii(&self, text: &str) -> Vec<u8> {
        text.chars().map(|letter| self.codec.charset.to_zscii(letter).unwrap()).collect()
    }

    fn string(&self, text: &str) -> Vec<u8> {
        let escape = |code: u8| [5, 6, code >> 5, code & 31];
        text::pack(
            &self.zscii(&text.replace('^', "\n")).into_iter().flat_map(escape).collect::<Vec<_>>(),
        )
    }

    fn put(&mut self, address: usize, bytes: &[u8]) {
        self.bytes[address..address + bytes.len()].copy_from_slice(bytes);
    }

    fn lay_out_data(&mut self) {
        self.bytes = vec![0; CODE];
        self.put(at::VERSION, &[self.codec.version, 0, 0, 1]);
        self.put(at::SERIAL, b"260101");
        let fields = [
            (at::HIGH_BASE, CODE),
            (at::START, CODE),
            (at::DICTIONARY, DICTIONARY),
            (at::OBJECTS, OBJECTS),
            (at::GLOBALS, GLOBALS),
            (at::STATIC_BASE, DICTIONARY),
            (GLOBALS, 1),
            (OBJECTS + 2, 22),
        ];
        fields.into_iter().for_each(|(address, value)| set_word(&mut self.bytes, address, value));
        self.put(TEXT, &[40]);
        self.put(PARSE, &[6]);
        self.lay_out_objects();
        let words = ["café", "lamp", "take"].map(|word| self.codec.encode_word(&self.zscii(word)));
        self.put(
            DICTIONARY,
            &[&[1, b',', words[0].len() as u8, 0, 3][..], &words.concat()].concat(),
        );
    }

    fn lay_out_objects(&mut self) {
        let small = self.codec.version == 3;
        let lamp: &[u8] = match small {
            true => &[0x25, 1, 244, 0x04, 7, 0x63, 1, 2, 3, 4],
            false => &[0x45, 1, 244, 0x04, 7, 0x83, 0x84, 1, 2, 3, 4],
        };
        let objects =
            [("room", [0, 0, 2], &[][..]), ("lamp", [1, 3, 0], lamp), ("box", [1, 0, 0], &[])];
        let (mut entry, size) = if small { (OBJECTS + 62, 9) } else { (OBJECTS + 126, 14) };
        let mut table = entry + 3 * size;
        for (name, links, properties) in objects {
            match small {
                true => self.put(entry + 4, &links),
                false => self.put(entry + 6, links.map(|link| [0, link]).as_flattened()),
            }
            set_word(&mut self.bytes, entry + size - 2, table);
            let name = self.string(name);
            let bytes = [&[name.len() as u8 / 2][..], &name, properties, &[0]].concat();
            self.put(table, &bytes);
            (entry, table) = (entry + size, table + bytes.len());
        }
    }

    fn statement(&mut self, statement: &str) {
        let (statement, text) = statement.split_once('"').unwrap_or((statement, ""));
        match statement.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [label] if label.ends_with(':') => {
                self.labels.insert(label.replace(':', ""), self.bytes.len());
            }
            ["byte", ref values @ ..] => {
                self.bytes.extend(values.iter().map(|value| number(value) as u8))
            }
            ["routine", name, locals] => {
                self.statement("quit");
                self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
                self.labels.insert(name.to_owned(), self.bytes.len());
                self.bytes.push(number(locals) as u8);
                if self.codec.version < 5 {
                    self.bytes.extend([0, 9].repeat(number(locals).into()));
                }
            }
            [name, ref rest @ ..] => self.instruction(name, rest, text.trim_end_matches('"')),
        }
    }

    fn instruction(&mut self, name: &str, words: &[&str], text: &str) {
        let opcode =
            Opcode::all(self.codec.version).find(|opcode| opcode.name == name).expect(name);
        if opcode.op == Op::Jump {
            self.bytes.push(0x8c);
            return self.bytes.extend(self.offset(words[0]).to_be_bytes());
        }
        let given = words.iter().take_while(|word| **word != "->" && !word.starts_with('?'));
        let mut operands: Vec<_> = given.map(|word| self.operand(word)).collect();
        if opcode.indirect {
            operands[0].0 = 1;
        }
        let form = |index: usize| operands.get(index).map_or(3, |operand| operand.0);
        let types =
            |first: usize| (first..first + 4).fold(0, |byte, index| byte << 2 | form(index));
        let number = opcode.number;
        self.bytes.extend(match opcode.kind {
            Kind::Op0 => vec![0xb0 | number],
            Kind::Op1 => vec![0x80 | form(0) << 4 | number],
            Kind::Op2 if operands.len() == 2 && form(0) * form(1) > 0 => {
                vec![(form(0) - 1) << 6 | (form(1) - 1) << 5 | number]
            }
            Kind::Op2 => vec![0xc0 | number, types(0)],
            Kind::Var if matches!(opcode.op, Op::CallVs2 | Op::CallVn2) => {
                vec![0xe0 | number, types(0), types(4)]
            }
            Kind::Var => vec![0xe0 | number, types(0)],
            Kind::Ext => vec![0xbe, number, types(0)],
        });
        for (form, value) in &operands {
            self.bytes.extend(&value.to_be_bytes()[usize::from(*form > 0)..]);
        }
        if opcode.stores {
            self.bytes.push(self.operand(words[operands.len() + 1]).1 as u8);
        }
        if opcode.branches {
            let target = words[words.len() - 1];
            let when = if target.starts_with("?~") { 0 } else { 0x8000 };
            self.bytes.extend(
                (when | self.offset(target.trim_start_matches(['?', '~'])) & 0x3fff).to_be_bytes(),
            );
        }
        if opcode.text {
            self.bytes.extend(self.string(text));
        }
    }

    fn offset(&self, label: &str) -> u16 {
        match label {
            "rfalse" => 0,
            "rtrue" => 1,
            _ => self.address(label).wrapping_sub(self.bytes.len()) as u16,
        }
    }

    fn address(&self, label: &str) -> usize {
        let address = self.labels.get(label).copied();
        assert!(address.is_some() || !self.is_last_pass, "there is no label `{label}`");
        address.unwrap_or(self.bytes.len())
    }

    /// The operand's type and value.
    fn operand(&self, word: &str) -> (u8, u16) {
        let packing = [2, 4, 4, 4, 4, 8][usize::from(self.codec.version - 3)];
        match word.split_at(
            word.find(|letter: char| !letter.is_alphabetic() && letter != '@')
                .unwrap_or(word.len()),
        ) {
            ("sp", _) => (2, 0),
            ("local", index) => (2, number(index)),
            ("g", index) => (2, 16 + number(index)),
            ("TEXT", offset) => (0, TEXT as u16 + offset.parse().unwrap_or(0)),
            ("PARSE", _) => (0, PARSE as u16),
            ("TABLE", offset) => (0, TABLE as u16 + offset.parse().unwrap_or(0)),
            ("", value) => (u8::from(number(value) < 256), number(value)),
            _ => (0, (self.address(&word[1..]) / packing) as u16),
        }
    }
}

fn number(word: &str) -> u16 {
    word.strip_prefix('$')
        .map_or_else(|| word.parse(), |hex| i32::from_str_radix(hex, 16))
        .expect(word) as u16
}
