//! The illegal things that a story can do.

use crate::opcode::Op;

/// What went wrong, without the place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum FaultKind {
    #[error("read of ${0:04x}, beyond the end of the story")]
    Read(u32),
    #[error("write to ${0:04x}, outside dynamic memory")]
    Write(u32),
    #[error("write to ${0:02x}, a part of the header that a story may not change")]
    HeaderWrite(u32),
    #[error("illegal opcode ${0:02x}")]
    IllegalOpcode(u16),
    #[error("{0} has too few operands")]
    MissingOperand(Op),
    #[error("jump to an address outside the story")]
    Jump,
    #[error("call of ${0:04x}, where no routine starts")]
    NotARoutine(u32),
    #[error("return from the main routine")]
    ReturnFromMain,
    #[error("throw to frame {0}, which is not running")]
    Throw(u16),
    #[error("stack overflow")]
    StackOverflow,
    #[error("calls are nested too deep for the stack of an 8-bit machine")]
    DeepStack,
    #[error("the story reports a fault of its own")]
    Reported,
    #[error("stack underflow")]
    StackUnderflow,
    #[error("variable {0} does not exist in this routine")]
    NoVariable(u16),
    #[error("division by zero")]
    DivisionByZero,
    #[error("{0} on object 0")]
    ObjectZero(Op),
    #[error("object {0} does not exist")]
    NoObject(u16),
    #[error("attribute {0} does not exist")]
    NoAttribute(u16),
    #[error("object {object} has no property {property}")]
    NoProperty { object: u16, property: u16 },
    #[error("property {property} of object {object} is longer than a word")]
    LongProperty { object: u16, property: u16 },
    #[error("object {0} would contain itself")]
    ObjectLoop(u16),
    #[error("object {0} is not among the children of its parent")]
    BrokenTree(u16),
    #[error("an abbreviation uses an abbreviation")]
    NestedAbbreviation,
    #[error("a string has no end")]
    EndlessString,
    #[error("ZSCII {0} cannot be printed")]
    Unprintable(u16),
    #[error("output stream 3 is nested more than 16 deep")]
    StreamsTooDeep,
    #[error("{op} does not take the operand {value}")]
    BadOperand { op: Op, value: i16 },
    #[error("{0} inside a timer routine")]
    InTimer(Op),
}

/// A fault, with the address of the instruction that caused it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("fault at ${address:04x}: {kind}")]
pub struct Fault {
    pub address: u32,
    pub kind: FaultKind,
}
