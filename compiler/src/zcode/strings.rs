//! Decides which strings stand in the code and which stand apart, and forms `print_ret`.

use arcc_zmachine::opcode::Op as Z;

use super::machine::{Body, Code, Instr, Next, Operand, Run, Target};
use super::text::estimated_bytes;
use crate::ids::IdVec;
use crate::ir::{Const, Program, StringId, Text, Usage};

/// Past this much text in one routine, its jumps might not reach.
const INLINE_LIMIT: usize = 12_000;

/// Gives the strings that stand apart.
pub fn place(code: &mut Code, program: &mut Program, usage: &Usage) -> Vec<StringId> {
    let version = program.header.version;
    let mut prints: IdVec<StringId, usize> = program.strings.ids().map(|_| 0).collect();
    code.values()
        .flat_map(Body::instrs)
        .filter_map(|instr| instr.text)
        .for_each(|text| prints[text] += 1);
    let mut apart: IdVec<StringId, bool> =
        usage.strings.values().map(|uses| uses.escapes > 0).collect();
    let padding = arcc_zmachine::header::packing(version) as usize / 2 - 1;
    for body in code.values_mut() {
        let mut room = INLINE_LIMIT;
        for block in body.blocks.values_mut() {
            for instr in &mut block.instrs {
                let Some(text) = instr.text else { continue };
                let (bytes, count) = (estimated_bytes(&program.strings[text].text), prints[text]);
                let storage = if usage.strings[text].escapes > 0 { 0 } else { bytes + padding };
                // A line that `print_ret` can end is two bytes cheaper in the code.
                let ends_line = program.strings[text].text.ends_with('\n');
                let inline = count * (1 + bytes - usize::from(ends_line));
                if storage + 3 * count < inline || bytes > room {
                    apart[text] = true;
                    *instr = Instr::new(
                        Z::PrintPaddr,
                        version,
                        &[Operand::Address(Const::String(text))],
                        instr.span,
                    );
                } else {
                    room -= bytes;
                }
            }
            form_print_ret(block, program);
        }
    }
    apart.iter().filter(|(_, apart)| **apart).map(|(id, _)| id).collect()
}

fn form_print_ret(block: &mut Run, program: &mut Program) {
    if block.next != Next::Goto(Target::Return(true)) {
        return;
    }
    let (text, span) = match &block.instrs[..] {
        [.., Instr { text: Some(text), span, .. }, last] if last.op() == Z::NewLine => {
            let found = (*text, *span);
            block.instrs.pop();
            found
        }
        &[.., Instr { text: Some(text), span, .. }] => {
            let Some(line) = program.strings[text].text.strip_suffix('\n') else { return };
            (program.strings.push(Text { text: line.into(), room: None }), span)
        }
        _ => return,
    };
    block.instrs.pop();
    block.instrs.push(Instr {
        text: Some(text),
        ..Instr::new(Z::PrintRet, program.header.version, &[], span)
    });
    block.next = Next::End;
}
