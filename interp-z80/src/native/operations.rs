//! The code for each operation that neither calls nor returns.

use arcc_story_analysis::Analysis;
use arcc_story_analysis::flow::named_variable;
use arcc_zmachine::instruction::{Instruction, Operand};
use arcc_zmachine::opcode::Op;

use super::code::Order::{Plain, Swapped};
use super::code::Pair::{De, Hl};
use super::code::{Code, Order, Pair, STACK, local_halves};

/// What an operation's code leaves.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Nothing,
    /// The result. An instruction that also branches does so if that is not 0.
    Value(Pair, Order),
    /// The Z80's condition that holds if the instruction's does.
    Condition(&'static str),
}

use Outcome::{Condition, Nothing, Value};

/// Gives `None`, and no code, for an instruction that is better interpreted.
pub(super) fn translate(
    code: &mut Code,
    analysis: &Analysis,
    instruction: &Instruction,
) -> Option<Outcome> {
    if instruction.opcode.indirect {
        return on_variable(code, instruction);
    }
    (test(code, instruction))
        .or_else(|| arithmetic(code, instruction))
        .or_else(|| memory(code, analysis, instruction))
        .or_else(|| objects(code, analysis, instruction))
        .or_else(|| text(code, instruction))
}

fn on_variable(code: &mut Code, instruction: &Instruction) -> Option<Outcome> {
    let number = named_variable(instruction).filter(|&number| number != STACK)?;
    let (op, variable) = (instruction.op(), Operand::Variable(number));
    let step = if matches!(op, Op::Inc | Op::IncChk) { "inc" } else { "dec" };
    match (op, &instruction.operands[1..]) {
        (Op::Load, []) => code.copy(variable, instruction.store?),
        (Op::Store, &[value]) => code.copy(value, number),
        (Op::Pull, []) => code.copy(Operand::Variable(STACK), number),
        (Op::Inc | Op::Dec, []) => {
            let pair = code.load_any(variable, Plain);
            code.emit(1, format!("{step} {pair}"));
            code.store(number, pair, Plain);
        }
        (Op::IncChk | Op::DecChk, &[limit]) => {
            let pair = if op == Op::IncChk { De } else { Hl };
            code.load_two(variable, limit, pair);
            code.emit(1, format!("{step} {pair}"));
            code.store(number, pair, Plain);
            code.load(variable, pair);
            code.emit(3, "call is_less");
            return Some(Condition("c"));
        }
        _ => return None,
    }
    Some(Nothing)
}

fn test(code: &mut Code, instruction: &Instruction) -> Option<Outcome> {
    let is_stack = |operand: &Operand| *operand == Operand::Variable(STACK);
    Some(match (instruction.op(), &instruction.operands[..]) {
        (Op::Jz, &[value]) => equals(code, value, 0),
        (Op::Je, &[first, second]) => match (first.constant(), second.constant()) {
            (_, Some(constant @ ..256)) => equals(code, first, constant as u8),
            (Some(constant @ ..256), _) => equals(code, second, constant as u8),
            _ => {
                let order = code.order_of(first).or(code.order_of(second));
                code.load_both(first, second, order.unwrap_or(Plain));
                code.emit(3, "or a; sbc hl,de");
                Condition("z")
            }
        },
        (Op::Je, [first, others @ .., last]) if !instruction.operands[1..].iter().any(is_stack) => {
            let order = code.order_of(*first).unwrap_or(Plain);
            code.load_as(*first, De, order);
            let matched = format!(".matched_{}", instruction.address);
            for &other in others {
                compare_with_de(code, other, order);
                code.emit(2, format!("jr z,{matched}"));
            }
            compare_with_de(code, *last, order);
            code.label(matched);
            Condition("z")
        }
        (Op::Jl, &[value, zero]) if zero.constant() == Some(0) => {
            let (high, _) = inspect(code, value);
            code.emit(2, format!("bit 7,{high}"));
            Condition("nz")
        }
        (op @ (Op::Jl | Op::Jg), &[first, second]) => {
            code.load_two(first, second, if op == Op::Jl { Hl } else { De });
            code.emit(3, "call is_less");
            Condition("c")
        }
        (Op::Test, &[value, flags]) => {
            if let Some(flags @ ..256) = flags.constant() {
                let (_, low) = inspect(code, value);
                code.emit(4, format!("ld a,{low}; cpl; and {flags}"));
            } else {
                code.load_two(value, flags, Hl);
                code.emit(8, "ld a,h; cpl; and d; ld h,a; ld a,l; cpl; and e; or h");
            }
            Condition("z")
        }
        (Op::CheckArgCount, [count]) => {
            let count = count.constant().filter(|&count| count < 256)?;
            code.settle();
            code.emit(7, format!("ld a,(ix+3); and 7; cp {count}"));
            Condition("nc")
        }
        _ => return None,
    })
}

/// Gives a value's high byte and its low one as operands, for code that changes only A and F.
fn inspect(code: &mut Code, value: Operand) -> (char, char) {
    let order = code.order_of(value).unwrap_or(Plain);
    let pair = code.load_any(value, order);
    code.remember(value, pair, order);
    pair.bytes(order)
}

fn equals(code: &mut Code, value: Operand, constant: u8) -> Outcome {
    let (bytes, high, low) = match value {
        Operand::Variable(local @ 1..16) if code.holder(value).is_none() => {
            code.settle_stack();
            let (high, low) = local_halves(local);
            (6, high, low)
        }
        _ => {
            let (high, low) = inspect(code, value);
            (2, high.into(), low.into())
        }
    };
    match constant {
        0 => code.emit(bytes, format!("ld a,{low}; or {high}")),
        _ => code.emit(bytes + 2, format!("ld a,{low}; xor {constant}; or {high}")),
    }
    Condition("z")
}

fn compare_with_de(code: &mut Code, other: Operand, order: Order) {
    if let Some(constant @ ..256) = other.constant() {
        let (high, low) = De.bytes(order);
        code.emit(4, format!("ld a,{low}; xor {constant}; or {high}"));
    } else {
        code.load_as(other, Hl, order);
        code.emit(3, "or a; sbc hl,de");
    }
}

/// HL = `value` + `constant`, or DE if that is quicker and `anywhere`.
fn add_constant(code: &mut Code, value: Operand, constant: u16, anywhere: bool) -> Pair {
    let pair = code.holder(value).filter(|_| anywhere).unwrap_or(Hl);
    let steps = constant as i16;
    if steps.unsigned_abs() > 4 {
        code.load_both(value, Operand::Large(constant), Plain);
        code.emit(1, "add hl,de");
        return Hl;
    }
    code.load(value, pair);
    let step = if steps < 0 { "dec" } else { "inc" };
    (0..steps.unsigned_abs()).for_each(|_| code.emit(1, format!("{step} {pair}")));
    pair
}

fn arithmetic(code: &mut Code, instruction: &Instruction) -> Option<Outcome> {
    let (op, operands) = (instruction.op(), &instruction.operands[..]);
    if let (Op::Push, &[value]) = (op, operands) {
        code.copy(value, STACK);
        return Some(Nothing);
    }
    let &[first, second] = operands else { return None };
    match (op, second.constant()) {
        (Op::Add, Some(constant)) => {
            return Some(Value(add_constant(code, first, constant, true), Plain));
        }
        (Op::Sub, Some(constant)) => {
            return Some(Value(add_constant(code, first, constant.wrapping_neg(), true), Plain));
        }
        (Op::Add, None) => {
            code.load_both(first, second, Plain);
            code.emit(1, "add hl,de");
        }
        (Op::Sub, None) => {
            code.load_two(first, second, Hl);
            code.emit(3, "or a; sbc hl,de");
        }
        (Op::Mul, Some(factor @ (2 | 4 | 8 | 16))) => {
            code.load(first, Hl);
            (0..factor.ilog2()).for_each(|_| code.emit(1, "add hl,hl"));
        }
        (Op::Mul, _) => {
            code.load_both(first, second, Plain);
            code.emit(3, "call multiply");
        }
        (Op::And, Some(mask @ ..256)) => {
            let (_, low) = inspect(code, first);
            code.settle();
            code.emit(6, format!("ld a,{low}; and {mask}; ld l,a; ld h,0"));
        }
        (Op::And | Op::Or, _) => {
            let name = instruction.opcode.name;
            code.load_both(first, second, Plain);
            code.emit(6, format!("ld a,h; {name} d; ld h,a; ld a,l; {name} e; ld l,a"));
        }
        _ => return None,
    }
    Some(Value(Hl, Plain))
}

fn memory(code: &mut Code, analysis: &Analysis, instruction: &Instruction) -> Option<Outcome> {
    let op = instruction.op();
    let (table, index, value) = match (op, &instruction.operands[..]) {
        (Op::Loadw | Op::Loadb, &[table, index]) => (table, index, None),
        (Op::Storew | Op::Storeb, &[table, index, value]) => (table, index, Some(value)),
        _ => return None,
    };
    let size = if matches!(op, Op::Loadw | Op::Storew) { 2 } else { 1 };
    let offset = index.constant().map(|index| index.wrapping_mul(size));
    let fixed = table.constant().zip(offset).map(|(table, offset)| table.wrapping_add(offset));
    let is_dynamic = |address: &u16| *address < analysis.header.static_base.saturating_sub(1);
    if let (Some(address), None) = (fixed.filter(is_dynamic), value) {
        code.settle();
        code.emit(3, format!("ld hl,(STORY+{address})"));
        if op == Op::Loadw {
            return Some(Value(Hl, Swapped));
        }
        code.emit(2, "ld h,0");
        return Some(Value(Hl, Plain));
    }
    match (fixed, offset) {
        (Some(address), _) => code.load(Operand::Large(address), Hl),
        (_, Some(offset)) => _ = add_constant(code, table, offset, false),
        _ if size == 2 => {
            code.load_two(table, index, De);
            code.emit(2, "add hl,hl; add hl,de");
        }
        _ => {
            code.load_both(table, index, Plain);
            code.emit(1, "add hl,de");
        }
    }
    if let Some(value) = value {
        code.load(value, De);
    }
    match op {
        Op::Loadw => code.emit(3, "call read_word"),
        Op::Loadb if instruction.store >= Some(16) => {
            code.emit(6, "call story_pointer; ld h,(hl); ld l,0");
            return Some(Value(Hl, Swapped));
        }
        Op::Loadb => code.emit(6, "call story_pointer; ld l,(hl); ld h,0"),
        Op::Storew => code.emit(3, "call write_word"),
        _ => code.emit(4, "call writable_pointer; ld (hl),e"),
    }
    Some(if value.is_some() { Nothing } else { Value(Hl, Plain) })
}

fn objects(code: &mut Code, analysis: &Analysis, instruction: &Instruction) -> Option<Outcome> {
    let attributes = if analysis.header.version <= 3 { 32 } else { 48 };
    let (op, operands) = (instruction.op(), &instruction.operands[..]);
    if let (Op::TestAttr, &[object, attribute]) = (op, operands)
        && let Some(attribute) = attribute.constant().filter(|&number| number < attributes)
    {
        let (byte, mask) = (attribute / 8, 0x80 >> (attribute % 8));
        code.load(object, De);
        code.emit(8, format!("ld bc,ATTRIBUTES+{byte}; call object_byte; and {mask}"));
        return Some(Condition("nz"));
    }
    let (routine, outcome) = match (op, operands.len()) {
        (Op::GetParent, 1) => ("parent_of", Value(De, Plain)),
        (Op::GetChild, 1) => ("child_of", Value(De, Plain)),
        (Op::GetSibling, 1) => ("sibling_of", Value(De, Plain)),
        (Op::GetPropLen, 1) | (Op::GetProp | Op::GetPropAddr, 2) => {
            (instruction.opcode.name, Value(De, Plain))
        }
        (Op::Jin, 2) => ("is_inside", Condition("z")),
        (Op::TestAttr, 2) => ("has_attribute", Condition("nz")),
        _ => return None,
    };
    match *operands {
        [object, second] => code.load_two(object, second, De),
        _ => code.load(operands[0], De),
    }
    code.emit(3, format!("call {routine}"));
    Some(outcome)
}

fn text(code: &mut Code, instruction: &Instruction) -> Option<Outcome> {
    let op = instruction.op();
    if let Some(text) = &instruction.text {
        code.settle();
        code.emit(
            8,
            format!("ld hl,{}; ld c,{}; call print_at", text.start >> 8, text.start as u8),
        );
    }
    match (op, &instruction.operands[..]) {
        (Op::Print, _) => {}
        (Op::PrintRet, _) => code.emit(8, "ld a,NEW_LINE; call print_char; jp op_rtrue"),
        (Op::NewLine, _) => {
            code.settle();
            code.emit(5, "ld a,NEW_LINE; call print_char");
        }
        (Op::PrintChar, &[character]) => {
            code.load(character, De);
            code.emit(3, "call print_wide_char");
        }
        _ => return None,
    }
    Some(Nothing)
}
