//! Routines as control-flow graphs. Operations carry the names and operand order of the
//! Z-machine Standard, section 15.

use arcc_zmachine::info::RoutineRole;

use super::{BlockId, Const, GlobalId, LocalId, ObjectId};
use crate::ids::IdVec;
use crate::source::Span;

#[derive(Debug, Clone, Default)]
pub struct Routine {
    pub name: String,
    pub span: Option<Span>,
    pub role: RoutineRole,
    pub library: bool,
    /// The room in which the routine is most likely to run.
    pub room: Option<ObjectId>,
    /// The first `params` locals receive the arguments. A call may pass fewer, or more, which
    /// are ignored.
    pub params: u32,
    /// Any number of locals, each with its value on entry when no argument fills it.
    pub locals: IdVec<LocalId, Const>,
    /// `BlockId(0)` is the entry.
    pub blocks: IdVec<BlockId, Block>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Block {
    pub insts: Vec<Inst>,
    pub end: Terminator,
    pub end_span: Option<Span>,
}

/// Variables are mutable. A temporary is a local like any other, and the back end decides which
/// ones live on the stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Var {
    Local(LocalId),
    Global(GlobalId),
}

/// An operand. A variable is read when its instruction runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Const(Const),
    Var(Var),
}

impl Value {
    pub const fn int(value: i16) -> Self {
        Self::Const(Const::Int(value))
    }
}

impl From<Const> for Value {
    fn from(value: Const) -> Self {
        Self::Const(value)
    }
}

impl From<Var> for Value {
    fn from(var: Var) -> Self {
        Self::Var(var)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Inst {
    pub op: Op,
    pub args: Vec<Value>,
    /// Absent when the operation has no result or nothing wants it.
    pub dest: Option<Var>,
    pub span: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Copy,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    And,
    Or,
    Not,
    LogShift,
    ArtShift,
    /// The routine, then its arguments, of which there may be any number when the routine is a
    /// constant. Calling 0 gives 0.
    Call,
    Catch,
    LoadB,
    LoadW,
    StoreB,
    StoreW,
    CopyTable,
    /// Gives the address of the match, or 0.
    ScanTable,
    /// `load` and `store` of the global whose number is the first operand.
    LoadVariable,
    StoreVariable,
    /// The program's own use of the stack.
    Push,
    Pull,
    GetParent,
    /// These two give the object or 0; a following test for 0 becomes the opcode's branch.
    GetChild,
    GetSibling,
    InsertObj,
    RemoveObj,
    SetAttr,
    ClearAttr,
    GetProp,
    PutProp,
    GetPropAddr,
    GetPropLen,
    GetNextProp,
    /// Prints a packed string. A constant one may be placed in the code.
    Print,
    PrintAddr,
    PrintChar,
    PrintNum,
    PrintObj,
    PrintTable,
    PrintUnicode,
    CheckUnicode,
    NewLine,
    Read,
    ReadChar,
    Tokenise,
    EncodeText,
    Random,
    /// These give 0 for failure in every version, also where the opcode branches.
    Save,
    Restore,
    SaveUndo,
    RestoreUndo,
    /// These give 1 or 0.
    Verify,
    Piracy,
    ShowStatus,
    SplitWindow,
    SetWindow,
    EraseWindow,
    EraseLine,
    SetCursor,
    GetCursor,
    SetTextStyle,
    SetColour,
    SetTrueColour,
    SetFont,
    BufferMode,
    OutputStream,
    InputStream,
    SoundEffect,
    /// EXT:128, with the picture's id and the band's mode.
    DrawImage,
    /// An opcode as version 6 has it. One that branches gives 1 or 0.
    Graphical(arcc_zmachine::opcode::Op),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    /// The first operand equals one of the others, of which there may be any number.
    Equal,
    /// Signed.
    Less,
    Greater,
    /// `jin`: the first object's parent is the second.
    In,
    HasAttr,
    /// `test`: every bit of the second operand is set in the first.
    HasBits,
    /// `check_arg_count`: the call passed at least this many arguments.
    HasArgs,
    /// The operand, a packed string or a packed routine, is a string.
    IsString,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Terminator {
    Jump(BlockId),
    Branch {
        test: Test,
        args: Vec<Value>,
        then: BlockId,
        otherwise: BlockId,
    },
    Return(Value),
    Throw {
        value: Value,
        frame: Value,
    },
    Quit,
    Restart,
    /// Control never gets here.
    #[default]
    Unreachable,
}
