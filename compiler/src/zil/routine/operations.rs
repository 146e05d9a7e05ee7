//! ZIL's built-in operations, and the Z-machine's that they become.

use std::collections::HashMap;
use std::sync::LazyLock;

use arcc_zmachine::opcode::Op as Z;

use super::compound::{absolute, exclusive_or, extreme, offset};
use super::compound::{drop_values, early_stream, pop_user_stack, unavailable};
use super::compound::{print_and_return, return_from_stack, throw};
use super::{FALSE, Lowering, TRUE, Use, calls, control, loops, variables};
use crate::ir::{Const, Op, Terminator, Test, Value};
use crate::zil::mdl::{ANY, count_message};
use crate::zil::tree::{Kind, Node};
use crate::zil::world::{Checked, Symbol};

type Compute = fn(&mut Lowering, &[Node]) -> Checked<Value>;
type Steer = fn(&mut Lowering, &[Node], Use) -> Checked<()>;

#[derive(Clone, Copy)]
enum Shape {
    Gives(Op),
    /// Its value is true.
    Effect(Op),
    /// Combines the operands from the left. A lone one is combined with this identity.
    Chain(Op, i16),
    /// A test, whether it is negated, and an operand to add to those given.
    Tests(Test, bool, Option<i16>),
    Computes(Compute),
    /// Delivers its own value, since it has branches.
    Steers(Steer),
}

pub struct Operation {
    /// With spaces between them.
    names: &'static str,
    least: usize,
    most: usize,
    /// The first version in which it has this shape. Versions 7 and 8 lack what 6 brought.
    since: u8,
    shape: Shape,
}

const fn op(names: &'static str, least: usize, most: usize, since: u8, shape: Shape) -> Operation {
    Operation { names, least, most, since, shape }
}

use Shape::{Chain, Computes, Effect, Gives, Steers, Tests};

/// Where a name has several rows, the one for the latest version comes first.
const OPERATIONS: &[Operation] = &[
    op("COND", 0, ANY, 1, Steers(control::cond)),
    op("AND", 0, ANY, 1, Steers(control::and)),
    op("OR", 0, ANY, 1, Steers(control::or)),
    op("NOT F? ZERO? 0?", 1, 1, 1, Steers(control::not)),
    op("PROG", 1, ANY, 1, Steers(|this, args, usage| this.block(args, true, false, usage))),
    op("REPEAT", 1, ANY, 1, Steers(|this, args, usage| this.block(args, true, true, usage))),
    op("BIND", 1, ANY, 1, Steers(|this, args, usage| this.block(args, false, false, usage))),
    op("DO", 1, ANY, 1, Steers(loops::count)),
    op("MAP-CONTENTS", 1, ANY, 1, Steers(loops::contents)),
    op("MAP-DIRECTIONS", 1, ANY, 1, Steers(loops::directions)),
    op("RETURN", 0, 2, 1, Computes(control::leave)),
    op("AGAIN", 0, 1, 1, Computes(control::again)),
    op("RTRUE", 0, 0, 1, Computes(|this, _| this.end(Terminator::Return(TRUE)))),
    op("RFALSE", 0, 0, 1, Computes(|this, _| this.end(Terminator::Return(FALSE)))),
    op("RFATAL", 0, 0, 1, Computes(|this, _| this.end(Terminator::Return(Value::int(2))))),
    op("RSTACK", 0, 0, 1, Computes(return_from_stack)),
    op("QUIT", 0, 0, 1, Computes(|this, _| this.end(Terminator::Quit))),
    op("RESTART", 0, 0, 1, Computes(|this, _| this.end(Terminator::Restart))),
    op("NOOP", 0, 0, 1, Computes(|_, _| Ok(TRUE))),
    op("APPLY ZAPPLY CALL", 1, ANY, 1, Computes(calls::apply)),
    op("CATCH", 0, 0, 5, Gives(Op::Catch)),
    op("THROW", 2, 2, 5, Computes(throw)),
    // Variables and the stack
    op("SET", 2, 2, 1, Computes(|this, args| this.set(args, false))),
    op("SETG", 2, 2, 1, Computes(|this, args| this.set(args, true))),
    op("VALUE", 1, 1, 1, Computes(variables::value)),
    op("INC", 1, 1, 1, Computes(|this, args| this.step(&args[0], Op::Add))),
    op("DEC", 1, 1, 1, Computes(|this, args| this.step(&args[0], Op::Sub))),
    op("IGRTR?", 2, 2, 1, Steers(|this, args, usage| this.step_past(args, Op::Add, usage))),
    op("DLESS?", 2, 2, 1, Steers(|this, args, usage| this.step_past(args, Op::Sub, usage))),
    op("ASSIGNED?", 1, 1, 1, Steers(variables::assigned)),
    op("PUSH", 1, 1, 1, Effect(Op::Push)),
    op("POP", 0, 1, 6, Computes(pop_user_stack)),
    op("FSTACK", 1, 2, 6, Computes(drop_values)),
    op("XPUSH", 2, 2, 6, Gives(Op::Graphical(Z::PushStack))),
    op("POP FSTACK", 0, 1, 1, Computes(variables::pop)),
    // Numbers
    op("+ ADD", 0, ANY, 1, Chain(Op::Add, 0)),
    op("- SUB", 0, ANY, 1, Chain(Op::Sub, 0)),
    op("* MUL", 0, ANY, 1, Chain(Op::Mul, 1)),
    op("/ DIV", 0, ANY, 1, Chain(Op::Div, 1)),
    op("MOD", 2, 2, 1, Gives(Op::Mod)),
    op("BAND ANDB", 0, ANY, 1, Chain(Op::And, -1)),
    op("BOR ORB", 0, ANY, 1, Chain(Op::Or, 0)),
    op("BCOM", 1, 1, 1, Gives(Op::Not)),
    op("XORB", 2, 2, 1, Computes(exclusive_or)),
    op("SHIFT LSH", 2, 2, 5, Gives(Op::LogShift)),
    op("ASHIFT ASH", 2, 2, 5, Gives(Op::ArtShift)),
    op("MIN", 1, ANY, 1, Computes(|this, args| extreme(this, args, Test::Less))),
    op("MAX", 1, ANY, 1, Computes(|this, args| extreme(this, args, Test::Greater))),
    op("ABS", 1, 1, 1, Computes(absolute)),
    op("RANDOM ZRANDOM", 1, 1, 1, Gives(Op::Random)),
    op("EQUAL? ==? =?", 2, ANY, 1, Tests(Test::Equal, false, None)),
    op("N==? N=?", 2, ANY, 1, Tests(Test::Equal, true, None)),
    op("1?", 1, 1, 1, Tests(Test::Equal, false, Some(1))),
    op("T?", 1, 1, 1, Tests(Test::Equal, true, Some(0))),
    op("L? LESS?", 2, 2, 1, Tests(Test::Less, false, None)),
    op("G? GRTR?", 2, 2, 1, Tests(Test::Greater, false, None)),
    op("L=?", 2, 2, 1, Tests(Test::Greater, true, None)),
    op("G=?", 2, 2, 1, Tests(Test::Less, true, None)),
    op("BTST", 2, 2, 1, Tests(Test::HasBits, false, None)),
    // Tables
    op("GET ZGET NTH", 2, 2, 1, Gives(Op::LoadW)),
    op("GETB", 2, 2, 1, Gives(Op::LoadB)),
    op("PUT ZPUT", 3, 3, 1, Effect(Op::StoreW)),
    op("PUTB", 3, 3, 1, Effect(Op::StoreB)),
    op("REST ZREST", 1, 2, 1, Computes(|this, args| offset(this, args, Op::Add))),
    op("BACK ZBACK", 1, 2, 1, Computes(|this, args| offset(this, args, Op::Sub))),
    op("COPYT", 3, 3, 5, Effect(Op::CopyTable)),
    op("INTBL?", 3, 4, 5, Gives(Op::ScanTable)),
    op("INTBL?", 3, 3, 4, Gives(Op::ScanTable)),
    // Objects
    op("LOC", 1, 1, 1, Gives(Op::GetParent)),
    op("FIRST?", 1, 1, 1, Gives(Op::GetChild)),
    op("NEXT?", 1, 1, 1, Gives(Op::GetSibling)),
    op("IN?", 2, 2, 1, Tests(Test::In, false, None)),
    op("MOVE", 2, 2, 1, Effect(Op::InsertObj)),
    op("REMOVE", 1, 1, 1, Effect(Op::RemoveObj)),
    op("FSET?", 2, 2, 1, Tests(Test::HasAttr, false, None)),
    op("FSET", 2, 2, 1, Effect(Op::SetAttr)),
    op("FCLEAR", 2, 2, 1, Effect(Op::ClearAttr)),
    op("GETP", 2, 2, 1, Gives(Op::GetProp)),
    op("PUTP", 3, 3, 1, Effect(Op::PutProp)),
    op("GETPT", 2, 2, 1, Gives(Op::GetPropAddr)),
    op("PTSIZE", 1, 1, 1, Gives(Op::GetPropLen)),
    op("NEXTP", 2, 2, 1, Gives(Op::GetNextProp)),
    // Output
    op("PRINT PRINTI ZPRINT", 1, 1, 1, Effect(Op::Print)),
    op("PRINTR", 1, 1, 1, Computes(print_and_return)),
    op("PRINTB ZPRINTB", 1, 1, 1, Effect(Op::PrintAddr)),
    op("PRINTC", 1, 1, 1, Effect(Op::PrintChar)),
    op("PRINTD", 1, 1, 1, Effect(Op::PrintObj)),
    op("PRINTN", 1, 1, 1, Effect(Op::PrintNum)),
    op("PRINTT", 2, 4, 5, Effect(Op::PrintTable)),
    op("PRINTU", 1, 1, 5, Effect(Op::PrintUnicode)),
    op("CHECKU", 1, 1, 5, Gives(Op::CheckUnicode)),
    op("CRLF ZCRLF", 0, 0, 1, Effect(Op::NewLine)),
    op("DIROUT", 1, 3, 6, Effect(Op::Graphical(Z::OutputStream))),
    op("DIROUT", 1, 2, 3, Effect(Op::OutputStream)),
    op("DIROUT", 1, 2, 1, Computes(early_stream)),
    op("BUFOUT", 1, 1, 4, Effect(Op::BufferMode)),
    op("SOUND", 1, 4, 5, Effect(Op::SoundEffect)),
    op("SOUND", 1, 3, 3, Effect(Op::SoundEffect)),
    // The screen
    op("USL", 0, 0, 4, Computes(|_, _| Ok(TRUE))),
    op("USL", 0, 0, 3, Effect(Op::ShowStatus)),
    op("SPLIT", 1, 1, 3, Effect(Op::SplitWindow)),
    op("SCREEN", 1, 1, 3, Effect(Op::SetWindow)),
    op("CLEAR", 1, 1, 4, Effect(Op::EraseWindow)),
    op("ERASE", 1, 1, 4, Effect(Op::EraseLine)),
    op("CURSET", 1, 3, 6, Effect(Op::Graphical(Z::SetCursor))),
    op("CURSET", 2, 2, 4, Effect(Op::SetCursor)),
    op("CURGET", 1, 1, 4, Effect(Op::GetCursor)),
    op("HLIGHT", 1, 1, 4, Effect(Op::SetTextStyle)),
    op("COLOR", 2, 3, 6, Effect(Op::Graphical(Z::SetColour))),
    op("COLOR", 2, 2, 5, Effect(Op::SetColour)),
    op("TCOLOR", 2, 2, 5, Effect(Op::SetTrueColour)),
    op("FONT", 1, 2, 6, Gives(Op::Graphical(Z::SetFont))),
    op("FONT", 1, 1, 5, Gives(Op::SetFont)),
    // The windows, pictures and mouse of version 6
    op("MARGIN", 2, 3, 6, Effect(Op::Graphical(Z::SetMargins))),
    op("WINPOS", 3, 3, 6, Effect(Op::Graphical(Z::MoveWindow))),
    op("WINSIZE", 3, 3, 6, Effect(Op::Graphical(Z::WindowSize))),
    op("WINATTR", 2, 3, 6, Effect(Op::Graphical(Z::WindowStyle))),
    op("WINGET", 2, 2, 6, Gives(Op::Graphical(Z::GetWindProp))),
    op("WINPUT", 3, 3, 6, Effect(Op::Graphical(Z::PutWindProp))),
    op("SCROLL", 1, 2, 6, Effect(Op::Graphical(Z::ScrollWindow))),
    op("PRINTF", 1, 1, 6, Effect(Op::Graphical(Z::PrintForm))),
    op("DISPLAY", 1, 3, 6, Effect(Op::Graphical(Z::DrawPicture))),
    op("DCLEAR", 1, 3, 6, Effect(Op::Graphical(Z::ErasePicture))),
    op("PICINF", 2, 2, 6, Gives(Op::Graphical(Z::PictureData))),
    op("PICSET", 1, 1, 6, Effect(Op::Graphical(Z::PictureTable))),
    op("MOUSE-INFO", 1, 1, 6, Effect(Op::Graphical(Z::ReadMouse))),
    op("MOUSE-LIMIT", 1, 1, 6, Effect(Op::Graphical(Z::MouseWindow))),
    op("MENU", 2, 2, 6, Gives(Op::Graphical(Z::MakeMenu))),
    // Input
    op("READ ZREAD", 1, 4, 5, Gives(Op::Read)),
    op("READ ZREAD", 2, 4, 4, Effect(Op::Read)),
    op("READ ZREAD", 2, 2, 1, Effect(Op::Read)),
    op("INPUT", 1, 3, 4, Gives(Op::ReadChar)),
    op("LEX", 2, 4, 5, Effect(Op::Tokenise)),
    op("ZWSTR", 4, 4, 5, Effect(Op::EncodeText)),
    op("DIRIN", 1, 1, 3, Effect(Op::InputStream)),
    // The story as a whole
    op("SAVE ZSAVE", 0, 4, 5, Gives(Op::Save)),
    op("SAVE ZSAVE", 0, 0, 1, Gives(Op::Save)),
    op("RESTORE ZRESTORE", 0, 4, 5, Gives(Op::Restore)),
    op("RESTORE ZRESTORE", 0, 0, 1, Gives(Op::Restore)),
    op("ISAVE", 0, 0, 5, Gives(Op::SaveUndo)),
    op("IRESTORE", 0, 0, 5, Gives(Op::RestoreUndo)),
    op("VERIFY", 0, 0, 3, Gives(Op::Verify)),
    op("ORIGINAL?", 0, 0, 5, Gives(Op::Piracy)),
    op("USL VERIFY DIRIN SOUND", 0, 3, 1, Computes(unavailable)),
];

static BY_NAME: LazyLock<HashMap<&str, Vec<&Operation>>> = LazyLock::new(|| {
    let mut rows: HashMap<_, Vec<_>> = HashMap::new();
    for operation in OPERATIONS {
        for name in operation.names.split(' ') {
            rows.entry(name).or_default().push(operation);
        }
    }
    rows
});

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    BY_NAME.keys().copied()
}

impl Lowering<'_, '_> {
    /// The rows for `head`, unless the program has a routine of that name.
    fn rows(&self, head: &Node) -> &'static [&'static Operation] {
        let name = head.keyword();
        let replaced = || matches!(self.world.symbol(name), Some(Symbol::Known(Const::Routine(_))));
        BY_NAME.get(name).filter(|_| !replaced()).map_or(&[], Vec::as_slice)
    }

    /// Also gives how many of the `count` operands it takes.
    pub(super) fn operation(
        &mut self,
        form: &Node,
        head: &Node,
        count: usize,
    ) -> Checked<Option<(&'static Operation, usize)>> {
        let (rows, name, version) = (self.rows(head), head.keyword(), self.world.version);
        let exists = |row: &&&Operation| row.since <= version && (row.since != 6 || version == 6);
        match (rows.iter().find(exists), rows.last()) {
            (Some(row), _) => {
                let fault = || form.place.error(count_message(name, row.least, row.most, count));
                if count < row.least {
                    return Err(fault());
                } else if count > row.most {
                    self.world.slip(fault(), "the rest are ignored")?;
                }
                Ok(Some((row, count.min(row.most))))
            }
            (None, Some(Operation { since, .. })) => Err(head
                .place
                .error(format!(
                    "`{name}` needs version {since}, and this story is version {version}"
                ))
                .hint(format!("start the source with `<VERSION {since}>`"))),
            (None, None) => Ok(None),
        }
    }

    /// Whether the value of `node` can only be 1 or 0.
    pub(super) fn is_test(&self, node: &Node) -> bool {
        let Kind::Form(parts) = &node.kind else { return false };
        match (self.rows(&parts[0]).first(), parts[0].keyword()) {
            (Some(_), "AND") => parts[1..].last().is_none_or(|last| self.is_test(last)),
            (Some(_), "OR") => parts[1..].iter().all(|part| self.is_test(part)),
            (Some(_), "COND" | "PROG" | "REPEAT" | "BIND") | (None, _) => false,
            (Some(_), "DO" | "MAP-CONTENTS" | "MAP-DIRECTIONS") => false,
            (Some(row), _) => matches!(row.shape, Tests(..) | Steers(_)),
        }
    }

    pub(super) fn operate(
        &mut self,
        operation: &Operation,
        args: &[Node],
        usage: Option<Use>,
    ) -> Checked<Option<Value>> {
        Ok(Some(match operation.shape {
            Gives(op) => {
                let operands = self.operands(args);
                self.builder.value(op, &operands)
            }
            Effect(op) => {
                let operands = self.operands(args);
                self.builder.run(op, &operands);
                TRUE
            }
            Chain(op, identity) => {
                let mut operands = self.operands(args);
                if operands.len() < 2 {
                    operands.insert(0, Value::int(identity));
                }
                let combine = |total, &next| self.builder.value(op, &[total, next]);
                operands[1..].iter().fold(operands[0], combine)
            }
            Tests(test, negated, extra) => {
                let mut operands = self.operands(args);
                operands.extend(extra.map(Value::int));
                return self.with_use(usage, |this, usage| {
                    this.test(test, &operands, negated, usage);
                    Ok(())
                });
            }
            Computes(compute) => compute(self, args)?,
            Steers(steer) => return self.with_use(usage, |this, usage| steer(this, args, usage)),
        }))
    }

    pub(super) fn test(&mut self, test: Test, operands: &[Value], negated: bool, usage: Use) {
        self.decide(usage, |this, then, otherwise| match negated {
            false => this.builder.branch(test, operands, then, otherwise),
            true => this.builder.branch(test, operands, otherwise, then),
        });
    }

    /// The value is for code that is never reached.
    pub(super) fn end(&mut self, end: Terminator) -> Checked<Value> {
        self.builder.end(end);
        Ok(FALSE)
    }
}
