//! The table of opcodes (Standard, section 14), with `draw_image`.

use std::fmt;

/// An operation, under its Inform name. `call` is `CallVs`; `sread` and `aread` are `Read`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Je,
    Jl,
    Jg,
    DecChk,
    IncChk,
    Jin,
    Test,
    Or,
    And,
    TestAttr,
    SetAttr,
    ClearAttr,
    Store,
    InsertObj,
    Loadw,
    Loadb,
    GetProp,
    GetPropAddr,
    GetNextProp,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Call2s,
    Call2n,
    SetColour,
    Throw,
    Jz,
    GetSibling,
    GetChild,
    GetParent,
    GetPropLen,
    Inc,
    Dec,
    PrintAddr,
    Call1s,
    RemoveObj,
    PrintObj,
    Ret,
    Jump,
    PrintPaddr,
    Load,
    Not,
    Call1n,
    Rtrue,
    Rfalse,
    Print,
    PrintRet,
    Nop,
    Save,
    Restore,
    Restart,
    RetPopped,
    Pop,
    Catch,
    Quit,
    NewLine,
    ShowStatus,
    Verify,
    Piracy,
    CallVs,
    Storew,
    Storeb,
    PutProp,
    Read,
    PrintChar,
    PrintNum,
    Random,
    Push,
    Pull,
    SplitWindow,
    SetWindow,
    CallVs2,
    EraseWindow,
    EraseLine,
    SetCursor,
    GetCursor,
    SetTextStyle,
    BufferMode,
    OutputStream,
    InputStream,
    SoundEffect,
    ReadChar,
    ScanTable,
    CallVn,
    CallVn2,
    Tokenise,
    EncodeText,
    CopyTable,
    PrintTable,
    CheckArgCount,
    LogShift,
    ArtShift,
    SetFont,
    SaveUndo,
    RestoreUndo,
    PrintUnicode,
    CheckUnicode,
    SetTrueColour,
    DrawImage,
    // Version 6 only, which is compiled but not played.
    DrawPicture,
    PictureData,
    ErasePicture,
    SetMargins,
    MoveWindow,
    WindowSize,
    WindowStyle,
    GetWindProp,
    ScrollWindow,
    PopStack,
    ReadMouse,
    MouseWindow,
    PushStack,
    PutWindProp,
    PrintForm,
    MakeMenu,
    PictureTable,
    /// Any other extended opcode from 29 up, which an interpreter must ignore.
    Unassigned,
}

/// The operand count, within which opcodes are numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Op0,
    Op1,
    Op2,
    Var,
    Ext,
}

impl Kind {
    /// The kind and number of a one-byte opcode.
    pub fn of_byte(byte: u8) -> (Self, u8) {
        match byte {
            0x00..=0x7f | 0xc0..=0xdf => (Self::Op2, byte & 0x1f),
            0x80..=0xaf => (Self::Op1, byte & 0x0f),
            0xb0..=0xbf => (Self::Op0, byte & 0x0f),
            0xe0..=0xff => (Self::Var, byte & 0x1f),
        }
    }
}

/// How an operation is encoded in some range of versions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Opcode {
    pub op: Op,
    pub name: &'static str,
    pub kind: Kind,
    pub number: u8,
    pub min_operands: u8,
    pub stores: bool,
    pub branches: bool,
    /// A string follows in line.
    pub text: bool,
    /// The first operand is the number of a variable.
    pub indirect: bool,
    versions: (u8, u8),
}

const STORES: u8 = 1;
const BRANCHES: u8 = 2;
const TEXT: u8 = 4;
const INDIRECT: u8 = 8;
const ALL: (u8, u8) = (1, 8);

const fn row(
    op: Op,
    name: &'static str,
    kind: Kind,
    number: u8,
    min_operands: u8,
    flags: u8,
    versions: (u8, u8),
) -> Opcode {
    let (stores, branches) = (flags & STORES != 0, flags & BRANCHES != 0);
    let (text, indirect) = (flags & TEXT != 0, flags & INDIRECT != 0);
    Opcode { op, name, kind, number, min_operands, stores, branches, text, indirect, versions }
}

static UNASSIGNED: Opcode = row(Op::Unassigned, "unassigned", Kind::Ext, 255, 0, 0, (5, 8));

static TABLE: &[Opcode] = &[
    row(Op::Je, "je", Kind::Op2, 1, 2, BRANCHES, ALL),
    row(Op::Jl, "jl", Kind::Op2, 2, 2, BRANCHES, ALL),
    row(Op::Jg, "jg", Kind::Op2, 3, 2, BRANCHES, ALL),
    row(Op::DecChk, "dec_chk", Kind::Op2, 4, 2, BRANCHES | INDIRECT, ALL),
    row(Op::IncChk, "inc_chk", Kind::Op2, 5, 2, BRANCHES | INDIRECT, ALL),
    row(Op::Jin, "jin", Kind::Op2, 6, 2, BRANCHES, ALL),
    row(Op::Test, "test", Kind::Op2, 7, 2, BRANCHES, ALL),
    row(Op::Or, "or", Kind::Op2, 8, 2, STORES, ALL),
    row(Op::And, "and", Kind::Op2, 9, 2, STORES, ALL),
    row(Op::TestAttr, "test_attr", Kind::Op2, 10, 2, BRANCHES, ALL),
    row(Op::SetAttr, "set_attr", Kind::Op2, 11, 2, 0, ALL),
    row(Op::ClearAttr, "clear_attr", Kind::Op2, 12, 2, 0, ALL),
    row(Op::Store, "store", Kind::Op2, 13, 2, INDIRECT, ALL),
    row(Op::InsertObj, "insert_obj", Kind::Op2, 14, 2, 0, ALL),
    row(Op::Loadw, "loadw", Kind::Op2, 15, 2, STORES, ALL),
    row(Op::Loadb, "loadb", Kind::Op2, 16, 2, STORES, ALL),
    row(Op::GetProp, "get_prop", Kind::Op2, 17, 2, STORES, ALL),
    row(Op::GetPropAddr, "get_prop_addr", Kind::Op2, 18, 2, STORES, ALL),
    row(Op::GetNextProp, "get_next_prop", Kind::Op2, 19, 2, STORES, ALL),
    row(Op::Add, "add", Kind::Op2, 20, 2, STORES, ALL),
    row(Op::Sub, "sub", Kind::Op2, 21, 2, STORES, ALL),
    row(Op::Mul, "mul", Kind::Op2, 22, 2, STORES, ALL),
    row(Op::Div, "div", Kind::Op2, 23, 2, STORES, ALL),
    row(Op::Mod, "mod", Kind::Op2, 24, 2, STORES, ALL),
    row(Op::Call2s, "call_2s", Kind::Op2, 25, 1, STORES, (4, 8)),
    row(Op::Call2n, "call_2n", Kind::Op2, 26, 1, 0, (5, 8)),
    row(Op::SetColour, "set_colour", Kind::Op2, 27, 2, 0, (5, 8)),
    row(Op::Throw, "throw", Kind::Op2, 28, 2, 0, (5, 8)),
    row(Op::Jz, "jz", Kind::Op1, 0, 1, BRANCHES, ALL),
    row(Op::GetSibling, "get_sibling", Kind::Op1, 1, 1, STORES | BRANCHES, ALL),
    row(Op::GetChild, "get_child", Kind::Op1, 2, 1, STORES | BRANCHES, ALL),
    row(Op::GetParent, "get_parent", Kind::Op1, 3, 1, STORES, ALL),
    row(Op::GetPropLen, "get_prop_len", Kind::Op1, 4, 1, STORES, ALL),
    row(Op::Inc, "inc", Kind::Op1, 5, 1, INDIRECT, ALL),
    row(Op::Dec, "dec", Kind::Op1, 6, 1, INDIRECT, ALL),
    row(Op::PrintAddr, "print_addr", Kind::Op1, 7, 1, 0, ALL),
    row(Op::Call1s, "call_1s", Kind::Op1, 8, 1, STORES, (4, 8)),
    row(Op::RemoveObj, "remove_obj", Kind::Op1, 9, 1, 0, ALL),
    row(Op::PrintObj, "print_obj", Kind::Op1, 10, 1, 0, ALL),
    row(Op::Ret, "ret", Kind::Op1, 11, 1, 0, ALL),
    row(Op::Jump, "jump", Kind::Op1, 12, 1, 0, ALL),
    row(Op::PrintPaddr, "print_paddr", Kind::Op1, 13, 1, 0, ALL),
    row(Op::Load, "load", Kind::Op1, 14, 1, STORES | INDIRECT, ALL),
    row(Op::Not, "not", Kind::Op1, 15, 1, STORES, (1, 4)),
    row(Op::Call1n, "call_1n", Kind::Op1, 15, 1, 0, (5, 8)),
    row(Op::Rtrue, "rtrue", Kind::Op0, 0, 0, 0, ALL),
    row(Op::Rfalse, "rfalse", Kind::Op0, 1, 0, 0, ALL),
    row(Op::Print, "print", Kind::Op0, 2, 0, TEXT, ALL),
    row(Op::PrintRet, "print_ret", Kind::Op0, 3, 0, TEXT, ALL),
    row(Op::Nop, "nop", Kind::Op0, 4, 0, 0, ALL),
    row(Op::Save, "save", Kind::Op0, 5, 0, BRANCHES, (1, 3)),
    row(Op::Save, "save", Kind::Op0, 5, 0, STORES, (4, 4)),
    row(Op::Restore, "restore", Kind::Op0, 6, 0, BRANCHES, (1, 3)),
    row(Op::Restore, "restore", Kind::Op0, 6, 0, STORES, (4, 4)),
    row(Op::Restart, "restart", Kind::Op0, 7, 0, 0, ALL),
    row(Op::RetPopped, "ret_popped", Kind::Op0, 8, 0, 0, ALL),
    row(Op::Pop, "pop", Kind::Op0, 9, 0, 0, (1, 4)),
    row(Op::Catch, "catch", Kind::Op0, 9, 0, STORES, (5, 8)),
    row(Op::Quit, "quit", Kind::Op0, 10, 0, 0, ALL),
    row(Op::NewLine, "new_line", Kind::Op0, 11, 0, 0, ALL),
    row(Op::ShowStatus, "show_status", Kind::Op0, 12, 0, 0, ALL),
    row(Op::Verify, "verify", Kind::Op0, 13, 0, BRANCHES, ALL),
    row(Op::Piracy, "piracy", Kind::Op0, 15, 0, BRANCHES, (5, 8)),
    row(Op::CallVs, "call_vs", Kind::Var, 0, 1, STORES, ALL),
    row(Op::Storew, "storew", Kind::Var, 1, 3, 0, ALL),
    row(Op::Storeb, "storeb", Kind::Var, 2, 3, 0, ALL),
    row(Op::PutProp, "put_prop", Kind::Var, 3, 3, 0, ALL),
    row(Op::Read, "read", Kind::Var, 4, 1, 0, (1, 4)),
    row(Op::Read, "read", Kind::Var, 4, 1, STORES, (5, 8)),
    row(Op::PrintChar, "print_char", Kind::Var, 5, 1, 0, ALL),
    row(Op::PrintNum, "print_num", Kind::Var, 6, 1, 0, ALL),
    row(Op::Random, "random", Kind::Var, 7, 1, STORES, ALL),
    row(Op::Push, "push", Kind::Var, 8, 1, 0, ALL),
    row(Op::Pull, "pull", Kind::Var, 9, 0, STORES, (6, 6)),
    row(Op::Pull, "pull", Kind::Var, 9, 1, INDIRECT, ALL),
    row(Op::SplitWindow, "split_window", Kind::Var, 10, 1, 0, ALL),
    row(Op::SetWindow, "set_window", Kind::Var, 11, 1, 0, ALL),
    row(Op::CallVs2, "call_vs2", Kind::Var, 12, 1, STORES, (4, 8)),
    row(Op::EraseWindow, "erase_window", Kind::Var, 13, 1, 0, (4, 8)),
    row(Op::EraseLine, "erase_line", Kind::Var, 14, 1, 0, (4, 8)),
    row(Op::SetCursor, "set_cursor", Kind::Var, 15, 1, 0, (6, 6)),
    row(Op::SetCursor, "set_cursor", Kind::Var, 15, 2, 0, (4, 8)),
    row(Op::GetCursor, "get_cursor", Kind::Var, 16, 1, 0, (4, 8)),
    row(Op::SetTextStyle, "set_text_style", Kind::Var, 17, 1, 0, (4, 8)),
    row(Op::BufferMode, "buffer_mode", Kind::Var, 18, 1, 0, (4, 8)),
    row(Op::OutputStream, "output_stream", Kind::Var, 19, 1, 0, ALL),
    row(Op::InputStream, "input_stream", Kind::Var, 20, 1, 0, ALL),
    row(Op::SoundEffect, "sound_effect", Kind::Var, 21, 0, 0, ALL),
    row(Op::ReadChar, "read_char", Kind::Var, 22, 0, STORES, (4, 8)),
    row(Op::ScanTable, "scan_table", Kind::Var, 23, 3, STORES | BRANCHES, (4, 8)),
    row(Op::Not, "not", Kind::Var, 24, 1, STORES, (5, 8)),
    row(Op::CallVn, "call_vn", Kind::Var, 25, 1, 0, (5, 8)),
    row(Op::CallVn2, "call_vn2", Kind::Var, 26, 1, 0, (5, 8)),
    row(Op::Tokenise, "tokenise", Kind::Var, 27, 2, 0, (5, 8)),
    row(Op::EncodeText, "encode_text", Kind::Var, 28, 4, 0, (5, 8)),
    row(Op::CopyTable, "copy_table", Kind::Var, 29, 3, 0, (5, 8)),
    row(Op::PrintTable, "print_table", Kind::Var, 30, 2, 0, (5, 8)),
    row(Op::CheckArgCount, "check_arg_count", Kind::Var, 31, 1, BRANCHES, (5, 8)),
    row(Op::Save, "save", Kind::Ext, 0, 0, STORES, (5, 8)),
    row(Op::Restore, "restore", Kind::Ext, 1, 0, STORES, (5, 8)),
    row(Op::LogShift, "log_shift", Kind::Ext, 2, 2, STORES, (5, 8)),
    row(Op::ArtShift, "art_shift", Kind::Ext, 3, 2, STORES, (5, 8)),
    row(Op::SetFont, "set_font", Kind::Ext, 4, 1, STORES, (5, 8)),
    row(Op::SaveUndo, "save_undo", Kind::Ext, 9, 0, STORES, (5, 8)),
    row(Op::RestoreUndo, "restore_undo", Kind::Ext, 10, 0, STORES, (5, 8)),
    row(Op::PrintUnicode, "print_unicode", Kind::Ext, 11, 1, 0, (5, 8)),
    row(Op::CheckUnicode, "check_unicode", Kind::Ext, 12, 1, STORES, (5, 8)),
    row(Op::SetTrueColour, "set_true_colour", Kind::Ext, 13, 2, 0, (5, 8)),
    row(Op::DrawPicture, "draw_picture", Kind::Ext, 5, 1, 0, (6, 6)),
    row(Op::PictureData, "picture_data", Kind::Ext, 6, 2, BRANCHES, (6, 6)),
    row(Op::ErasePicture, "erase_picture", Kind::Ext, 7, 1, 0, (6, 6)),
    row(Op::SetMargins, "set_margins", Kind::Ext, 8, 2, 0, (6, 6)),
    row(Op::MoveWindow, "move_window", Kind::Ext, 16, 3, 0, (6, 6)),
    row(Op::WindowSize, "window_size", Kind::Ext, 17, 3, 0, (6, 6)),
    row(Op::WindowStyle, "window_style", Kind::Ext, 18, 2, 0, (6, 6)),
    row(Op::GetWindProp, "get_wind_prop", Kind::Ext, 19, 2, STORES, (6, 6)),
    row(Op::ScrollWindow, "scroll_window", Kind::Ext, 20, 1, 0, (6, 6)),
    row(Op::PopStack, "pop_stack", Kind::Ext, 21, 1, 0, (6, 6)),
    row(Op::ReadMouse, "read_mouse", Kind::Ext, 22, 1, 0, (6, 6)),
    row(Op::MouseWindow, "mouse_window", Kind::Ext, 23, 1, 0, (6, 6)),
    row(Op::PushStack, "push_stack", Kind::Ext, 24, 2, BRANCHES, (6, 6)),
    row(Op::PutWindProp, "put_wind_prop", Kind::Ext, 25, 3, 0, (6, 6)),
    row(Op::PrintForm, "print_form", Kind::Ext, 26, 1, 0, (6, 6)),
    row(Op::MakeMenu, "make_menu", Kind::Ext, 27, 2, BRANCHES, (6, 6)),
    row(Op::PictureTable, "picture_table", Kind::Ext, 28, 1, 0, (6, 6)),
    row(Op::DrawImage, "draw_image", Kind::Ext, 128, 2, 0, (5, 8)),
];

impl Opcode {
    /// Every opcode of `version`.
    pub fn all(version: u8) -> impl Iterator<Item = &'static Self> {
        TABLE.iter().filter(move |row| (row.versions.0..=row.versions.1).contains(&version))
    }

    pub fn find(kind: Kind, number: u8, version: u8) -> Option<&'static Self> {
        Self::all(version).find(|row| row.kind == kind && row.number == number).or((kind
            == Kind::Ext
            && number >= 29
            && version >= 5)
            .then_some(&UNASSIGNED))
    }
}

impl Op {
    /// The encoding in `version`, if that version has the operation.
    pub fn opcode(self, version: u8) -> Option<&'static Opcode> {
        Opcode::all(version).find(|row| row.op == self)
    }

    pub fn is_call(self) -> bool {
        use Op::*;
        matches!(self, Call1s | Call1n | Call2s | Call2n | CallVs | CallVn | CallVs2 | CallVn2)
    }

    /// Whether the next instruction in memory is never reached from this one.
    pub fn ends_flow(self) -> bool {
        use Op::*;
        matches!(self, Ret | Rtrue | Rfalse | RetPopped | PrintRet | Jump | Throw | Restart | Quit)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(TABLE.iter().find(|row| row.op == *self).unwrap_or(&UNASSIGNED).name)
    }
}
