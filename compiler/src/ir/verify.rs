//! Checks that a program is well formed, so that a fault shows at the pass that made it.

use std::ops::RangeInclusive;

use super::{Const, Inst, Op, Program, Routine, Terminator, Test, Value, Var};
use crate::ids::Id;

impl Program {
    /// Describes the first fault.
    pub fn verify(&self) -> Result<(), String> {
        let mut constants: Vec<Const> = self.entry.map(Const::Routine).into_iter().collect();
        for object in self.objects.values() {
            constants.extend(object.parent.map(Const::Object));
            constants.extend(object.attributes.iter().copied().map(Const::Attribute));
            constants.extend(object.properties.iter().map(|(id, _)| Const::Property(*id)));
        }
        self.clone().each_constant(|constant| constants.push(*constant));
        if let Some(missing) = constants.into_iter().find(|&constant| !self.has(constant)) {
            return Err(format!("{missing:?} does not exist"));
        }
        for routine in self.routines.values() {
            self.verify_routine(routine)
                .map_err(|fault| format!("in `{}`: {fault}", routine.name))?;
        }
        Ok(())
    }

    fn has(&self, constant: Const) -> bool {
        match constant {
            Const::Int(_) => true,
            Const::Routine(id) => id.index() < self.routines.len(),
            Const::String(id) => id.index() < self.strings.len(),
            Const::Word(id) => id.index() < self.dictionary.words.len(),
            Const::Table(id, _) => id.index() < self.tables.len(),
            Const::Object(id) => id.index() < self.objects.len(),
            Const::Attribute(id) => id.index() < self.attributes.len(),
            Const::Property(id) => id.index() < self.properties.len(),
            Const::GlobalNumber(id) => id.index() < self.globals.len(),
        }
    }

    fn verify_routine(&self, routine: &Routine) -> Result<(), String> {
        if routine.params as usize > routine.locals.len() {
            return Err("it has more parameters than locals".into());
        }
        for (id, block) in routine.blocks.iter() {
            let mut vars = block
                .operands()
                .filter_map(Value::as_var)
                .chain(block.insts.iter().filter_map(|inst| inst.dest));
            let missing = vars.find(|var| match var {
                Var::Local(local) => local.index() >= routine.locals.len(),
                Var::Global(global) => global.index() >= self.globals.len(),
            });
            if let Some(var) = missing {
                return Err(format!("{id:?} uses {var:?}, which does not exist"));
            }
            if let Some(target) =
                block.end.successors().find(|target| target.index() >= routine.blocks.len())
            {
                return Err(format!("{id:?} leads to {target:?}, which does not exist"));
            }
            if let Some(inst) = block.insts.iter().find(|inst| !is_well_formed(inst)) {
                return Err(format!("{id:?} holds the malformed {inst:?}"));
            }
            if let Terminator::Branch { test, args, .. } = &block.end {
                let wanted = match test {
                    Test::Equal => 1..=usize::MAX,
                    Test::HasArgs | Test::IsString => 1..=1,
                    _ => 2..=2,
                };
                if !wanted.contains(&args.len()) {
                    return Err(format!("{id:?} tests {test:?} with {} operands", args.len()));
                }
            }
        }
        Ok(())
    }
}

fn is_well_formed(inst: &Inst) -> bool {
    let (operands, has_result) = signature(inst.op);
    operands.contains(&inst.args.len()) && (has_result || inst.dest.is_none())
}

/// How many operands an operation takes, and whether it has a result.
fn signature(op: Op) -> (RangeInclusive<usize>, bool) {
    use Op::*;
    match op {
        Catch | Pull | SaveUndo | RestoreUndo | Verify | Piracy => (0..=0, true),
        Copy | Not | LoadVariable | GetParent | GetChild | GetSibling | GetPropLen
        | CheckUnicode | Random | SetFont => (1..=1, true),
        Add | Sub | Mul | Div | Mod | And | Or | LogShift | ArtShift | LoadB | LoadW | GetProp
        | GetPropAddr | GetNextProp => (2..=2, true),
        Call => (1..=usize::MAX, true),
        ScanTable => (3..=4, true),
        Read => (1..=4, true),
        ReadChar => (1..=3, true),
        Save | Restore | Graphical(_) => (0..=4, true),
        NewLine | ShowStatus => (0..=0, false),
        Push | RemoveObj | Print | PrintAddr | PrintChar | PrintNum | PrintObj | PrintUnicode
        | SplitWindow | SetWindow | EraseWindow | EraseLine | GetCursor | SetTextStyle
        | BufferMode | InputStream => (1..=1, false),
        StoreVariable | InsertObj | SetAttr | ClearAttr | SetCursor | SetColour | SetTrueColour
        | DrawImage => (2..=2, false),
        StoreB | StoreW | CopyTable | PutProp => (3..=3, false),
        EncodeText => (4..=4, false),
        OutputStream => (1..=2, false),
        PrintTable | Tokenise => (2..=4, false),
        SoundEffect => (0..=4, false),
    }
}
