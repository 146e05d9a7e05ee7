//! The table by which `picture_table.s` finds a picture, and pictures that stay in RAM.

use std::collections::BTreeMap;
use std::fmt::Write;

use arcc_assembler::Source;
use arcc_interp_6502::Interpreter;

use crate::pipeline::Job;

/// Each entry is an id, an expression for its address or page, and a bank.
pub fn table(entries: impl Iterator<Item = (u16, String, usize)>) -> [Source; 2] {
    let mut text = String::from("picture_table:\n");
    for (id, address, bank) in entries {
        let _ = writeln!(text, "    @dw {id}, {address}\n    @db {bank}");
    }
    [asm!("parts/mos6502/asm/picture_table.s"), Source::new("pictures", text + "    @dw 0\n\n")]
}

/// Gives the entries of [`table`] two bytes that are known only once the interpreter is fitted.
pub fn fill_table(interpreter: &mut Interpreter, entries: impl Iterator<Item = (u16, [u8; 2])>) {
    let bytes = entries.flat_map(|(id, place)| [&id.to_le_bytes()[..], &place, &[0]].concat());
    interpreter.fill("picture_table", &bytes.collect::<Vec<_>>());
}

/// Each picture is the packed sections of its slot file.
pub fn in_memory(streams: &BTreeMap<u16, &[u8]>) -> Vec<Source> {
    let table = table(streams.keys().map(|&id| (id, label(id), 0)));
    let data = streams.iter().map(|(&id, data)| Source::bytes(&label(id), data));
    [asm!("parts/mos6502/asm/picture_memory.s")].into_iter().chain(table).chain(data).collect()
}

pub(super) fn bytes_in_memory(job: &Job, interpreter: &Interpreter) -> usize {
    let is_held = |id: u16| interpreter.symbols.contains_key(&label(id));
    job.streams().into_iter().filter(|(id, _)| is_held(*id)).map(|(_, data)| data.len()).sum()
}

fn label(id: u16) -> String {
    format!("picture_{id}")
}
