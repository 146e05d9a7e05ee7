//! Joins the constant text that is printed in a row into one string.

use rustc_hash::FxHashMap;

use crate::ir::{Const, Inst, Op, Program, Text, Usage, Value};

/// Up to this length, a second copy of a text costs no more than a reference to it.
const SHORT: usize = 8;

pub fn run(program: &mut Program, usage: &Usage) {
    let mut uses: FxHashMap<String, u32> = FxHashMap::default();
    for (string, references) in program.strings.values().zip(usage.strings.values()) {
        if string.text.len() > SHORT && references.is_used() {
            *uses.entry(string.text.clone()).or_default() += references.total();
        }
    }
    let strings = &mut program.strings;
    for routine in program.routines.values_mut() {
        for block in routine.blocks.values_mut() {
            // The place of the print that later text can join, its text so far, and its pieces.
            let mut open: Option<(usize, String, usize)> = None;
            let mut kept: Vec<Inst> = Vec::with_capacity(block.insts.len());
            for inst in std::mem::take(&mut block.insts).into_iter().map(Some).chain([None]) {
                let text = inst.as_ref().and_then(|inst| match (inst.op, &inst.args[..]) {
                    (Op::NewLine, _) => Some("\n".into()),
                    (Op::PrintNum, &[Value::Const(Const::Int(number))]) => Some(number.to_string()),
                    (Op::PrintChar, &[Value::Const(Const::Int(code @ 32..=126))]) => {
                        Some(char::from(code as u8).into())
                    }
                    (Op::Print, &[Value::Const(Const::String(id))]) => {
                        Some(strings[id].text.clone())
                            .filter(|text| uses.get(text).is_none_or(|&count| count == 1))
                    }
                    _ => None,
                });
                match (text, &mut open) {
                    (Some(text), Some((_, joined, pieces)))
                        if !(text == "\n" && joined.trim_matches('\n').is_empty()) =>
                    {
                        *joined += &text;
                        *pieces += 1;
                        continue;
                    }
                    (None, _) if inst.as_ref().is_some_and(is_silent) => {}
                    (text, _) => {
                        if let Some((at, text, 2..)) = open {
                            let joined =
                                Const::String(strings.push(Text { text, room: routine.room }));
                            (kept[at].op, kept[at].args) = (Op::Print, vec![joined.into()]);
                        }
                        open = text.map(|text| (kept.len(), text, 1));
                    }
                }
                kept.extend(inst);
            }
            block.insts = kept;
        }
    }
}

/// Whether text can be printed before `inst` instead of after it.
fn is_silent(inst: &Inst) -> bool {
    let may_fail = matches!(inst.op, Op::Div | Op::Mod);
    (inst.op.is_arithmetic() && !may_fail) || matches!(inst.op, Op::SetAttr | Op::ClearAttr)
}
