//! A story's header and code as text, for people.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use crate::fault::FaultKind;
use crate::instruction::{Instruction, Operand, RoutineHeader};
use crate::memory::Memory;
use crate::objects::Objects;
use crate::opcode::Op;
use crate::story::Story;

pub fn header(story: &Story) -> String {
    let (header, bytes) = (story.header(), story.bytes());
    let at = |address: u16| format!("${address:04x}");
    let verdict = if header.verifies(bytes) { "right" } else { "wrong" };
    let words =
        crate::dictionary::Dictionary::at(bytes, header.dictionary).map_or(0, |found| found.count);
    let mut fields = vec![
        ("Version", header.version.to_string()),
        ("Release", header.release.to_string()),
        ("Serial", header.serial.escape_ascii().to_string()),
        ("IFID", ifid(story)),
        ("Length", format!("{} bytes", header.length)),
        ("Checksum", format!("{} ({verdict})", at(header.checksum))),
        ("Flags", format!("${:02x} ${:04x}", header.flags1, header.flags2)),
        (
            "Static memory",
            format!("{} ({} bytes are dynamic)", at(header.static_base), header.static_base),
        ),
        ("High memory", at(header.high_base)),
        ("Start", at(header.start)),
        ("Globals", at(header.globals)),
        (
            "Objects",
            format!("{} ({} objects)", at(header.objects), Objects::new(bytes, header).count()),
        ),
        ("Dictionary", format!("{} ({words} words)", at(header.dictionary))),
    ];
    let optional = [
        ("Abbreviations", header.abbreviations),
        ("Alphabet table", header.alphabet),
        ("Terminators", header.terminators),
        ("Header extension", header.extension),
        ("Unicode table", header.unicode_table),
    ];
    fields.extend(
        optional
            .into_iter()
            .filter(|field| field.1 != 0)
            .map(|(name, address)| (name, at(address))),
    );
    fields.into_iter().map(|(name, value)| format!("{name:<17}{value}\n")).collect()
}

/// The story's identifier under the Treaty of Babel: the one that it carries, or else a made one.
pub fn ifid(story: &Story) -> String {
    let carried = story
        .bytes()
        .windows(45)
        .find_map(|text| text.strip_prefix(b"UUID://")?.strip_suffix(b"//"));
    if let Some(uuid) = carried
        && uuid.iter().all(|&code| code.is_ascii_alphanumeric() || code == b'-')
    {
        return uuid.to_ascii_uppercase().escape_ascii().to_string();
    }
    let header = story.header();
    let plain = |code: &u8| if code.is_ascii_alphanumeric() { char::from(*code) } else { '-' };
    let serial: String = header.serial.iter().map(plain).collect();
    let modern = serial.starts_with(|first: char| first.is_ascii_digit() && first != '8')
        && !matches!(&serial[..], "000000" | "999999");
    let checksum = if modern { format!("-{:04X}", header.checksum) } else { String::new() };
    format!("ZCODE-{}-{serial}{checksum}", header.release)
}

struct Routine {
    locals: Vec<u16>,
    code: Vec<Instruction>,
    /// Why the code ends before it should.
    damage: Option<FaultKind>,
    end: u32,
}

impl Routine {
    /// Reads until no path leads further.
    fn read(story: &Story, header: RoutineHeader) -> Self {
        let mut routine =
            Self { locals: header.locals, code: Vec::new(), damage: None, end: header.code };
        let mut furthest = header.code;
        while routine.end <= furthest {
            let instruction =
                match Instruction::decode(story.bytes(), routine.end, story.header().version) {
                    Ok(instruction) => instruction,
                    Err(kind) => return Self { damage: Some(kind), ..routine },
                };
            let onward = (!instruction.op().ends_flow()).then_some(instruction.next);
            furthest =
                [instruction.destination(), onward].into_iter().flatten().fold(furthest, u32::max);
            routine.end = instruction.next;
            routine.code.push(instruction);
        }
        routine
    }

    fn at(story: &Story, address: u32) -> Option<Self> {
        let header = RoutineHeader::decode(story.bytes(), address, story.header().version).ok()?;
        Some(Self::read(story, header))
    }

    /// Whether it could be a compiler's work: whole, and with no jump that leaves it.
    fn is_plausible(&self) -> bool {
        let starts_instruction =
            |to| self.code.binary_search_by_key(&to, |found| found.address).is_ok();
        self.damage.is_none()
            && self.code.iter().filter_map(Instruction::destination).all(starts_instruction)
            && self.code.iter().all(|found| usize::from(found.highest_local()) <= self.locals.len())
    }
}

/// Every routine that a call names, and those that lie next to them, which tables may name.
fn find_routines(story: &Story) -> BTreeMap<u32, Routine> {
    let header = story.header();
    let start = u32::from(header.start);
    let main = Routine::read(story, RoutineHeader { locals: Vec::new(), code: start });
    let (mut called, mut neighbours) = (Vec::new(), vec![u32::from(header.high_base)]);
    let mut found: BTreeMap<u32, Routine> = BTreeMap::new();
    let mut next = Some((start, main));
    loop {
        if let Some((address, routine)) = next {
            called.extend(routine.code.iter().filter_map(|call| callee(story, call)));
            neighbours.push(routine.end);
            found.insert(address, routine);
        }
        let (address, guessed) = match called.pop() {
            Some(address) => (address, false),
            None => match neighbours.pop() {
                Some(end) => (end.next_multiple_of(header.packing()), true),
                None => return found,
            },
        };
        let overlaps =
            |end: u32| found.range(..end).next_back().is_some_and(|(_, other)| other.end > address);
        let routine = if overlaps(address + 1) { None } else { Routine::at(story, address) };
        let routine = routine
            .filter(|routine| !guessed || (routine.is_plausible() && !overlaps(routine.end)));
        next = routine.map(|routine| (address, routine));
    }
}

/// The routine that a call names by a constant, or by the first value of a global.
fn callee(story: &Story, call: &Instruction) -> Option<u32> {
    let header = story.header();
    let packed = match *call.operands.first().filter(|_| call.op().is_call())? {
        Operand::Variable(global @ 16..) => {
            story.bytes().word(u32::from(header.globals) + 2 * u32::from(global - 16)).ok()
        }
        operand => operand.constant(),
    };
    packed.filter(|&packed| packed != 0).map(|packed| header.unpack_routine(packed))
}

pub fn disassembly(story: &Story) -> String {
    let mut listing = String::new();
    for (address, routine) in find_routines(story) {
        // Writing to a string cannot fail.
        let _ = write_routine(&mut listing, story, address, &routine);
    }
    listing
}

fn write_routine(out: &mut String, story: &Story, address: u32, routine: &Routine) -> fmt::Result {
    let kind = if address == story.header().start.into() { "Start" } else { "Routine" };
    write!(out, "{kind} {address:05x}, {} locals", routine.locals.len())?;
    if routine.locals.iter().any(|&value| value != 0) {
        write!(out, " {:?}", routine.locals)?;
    }
    for instruction in &routine.code {
        write!(out, "\n  {:05x}  {instruction}", instruction.address)?;
        let string = match (
            instruction.op(),
            instruction.operands.first().and_then(|first| first.constant()),
        ) {
            (Op::PrintPaddr, Some(packed)) => Some(story.header().unpack_string(packed)),
            (Op::PrintAddr, Some(address)) => Some(address.into()),
            _ => instruction.text.as_ref().map(|text| text.start),
        };
        if let Some(Ok(text)) = string.map(|address| story.codec().string(story.bytes(), address)) {
            write!(out, " {text:?}")?;
        }
        if let Some(address) = callee(story, instruction) {
            write!(out, "  ; {address:05x}")?;
        }
    }
    if let Some(kind) = routine.damage {
        write!(out, "\n  {:05x}  ({kind})", routine.end)?;
    }
    out.write_str("\n\n")
}
