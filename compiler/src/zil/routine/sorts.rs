//! Finds operands of the wrong sort, such as a flag where an object belongs. ZIL has no types, so
//! the story would take the number for something else, and print rubbish or damage its memory.

use std::collections::HashMap;

use super::purity::Fixed;
use crate::diagnostic::Diagnostic;
use crate::ir::{Const, Datum, Inst, Op, Program, Routine, Terminator, Test, Value, Var};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    Text,
    Object,
    Flag,
    Property,
    Routine,
    Table,
    Word,
    /// Several of the others, or one that is not known.
    Any,
}

impl Sort {
    /// `None` for 0, which stands for none of any sort.
    fn of(value: Const) -> Option<Self> {
        Some(match value {
            Const::Int(0) => return None,
            Const::Int(_) | Const::GlobalNumber(_) => Self::Number,
            Const::String(_) => Self::Text,
            Const::Object(_) => Self::Object,
            Const::Attribute(_) => Self::Flag,
            Const::Property(_) => Self::Property,
            Const::Routine(_) => Self::Routine,
            Const::Table(..) => Self::Table,
            Const::Word(_) => Self::Word,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Text => "a string",
            Self::Object => "an object",
            Self::Flag => "a flag",
            Self::Property => "a property",
            Self::Routine => "a routine",
            Self::Table => "a table",
            Self::Word => "a dictionary word",
            Self::Any => "a value",
        }
    }

    /// Objects, flags and addresses may be written as numbers, and any small number counted with.
    fn admits(self, found: Self) -> bool {
        match (self, found) {
            (_, Self::Any) | (Self::Table, Self::Word) => true,
            (Self::Number, _) => found != Self::Text,
            (Self::Text, _) => found == Self::Text,
            _ => found == self || found == Self::Number,
        }
    }
}

fn wanted_by(op: Op) -> &'static [Sort] {
    use Sort::{Flag, Number, Object, Property, Table, Text};
    match op {
        Op::Print => &[Text],
        Op::PrintNum | Op::PrintChar | Op::Random => &[Number],
        Op::Mul | Op::Div | Op::Mod => &[Number, Number],
        Op::PrintObj | Op::GetParent | Op::GetChild | Op::GetSibling | Op::RemoveObj => &[Object],
        Op::InsertObj => &[Object, Object],
        Op::SetAttr | Op::ClearAttr => &[Object, Flag],
        Op::GetProp | Op::PutProp | Op::GetPropAddr | Op::GetNextProp => &[Object, Property],
        Op::LoadW | Op::LoadB | Op::StoreW | Op::StoreB => &[Table, Number],
        _ => &[],
    }
}

fn instructions(routine: &Routine) -> impl Iterator<Item = &Inst> {
    routine.blocks.values().flat_map(|block| &block.insts)
}

/// The sort of everything that is put in each variable. One that only ever holds 0 is absent.
#[derive(Default)]
struct Variables(HashMap<Var, Sort>);

impl Variables {
    fn holds(&mut self, var: Var, sort: Option<Sort>) {
        if let Some(sort) = sort
            && *self.0.entry(var).or_insert(sort) != sort
        {
            self.0.insert(var, Sort::Any);
        }
    }

    fn of_globals(program: &Program) -> Self {
        let mut globals = Self::default();
        for (id, global) in program.globals.iter() {
            globals.holds(Var::Global(id), Sort::of(global.initial));
        }
        for routine in program.routines.values() {
            let locals = Self::of_locals(routine);
            for inst in instructions(routine) {
                match inst.dest {
                    Some(var @ Var::Global(_)) => globals.holds(var, locals.result(inst)),
                    // It may assign any global.
                    _ if inst.op == Op::StoreVariable => return Self::default(),
                    _ => {}
                }
            }
        }
        globals
    }

    /// The first round takes a copy to be of any sort, and the second sees through one copy.
    fn of_locals(routine: &Routine) -> Self {
        Self::default().refined(routine).refined(routine)
    }

    fn refined(&self, routine: &Routine) -> Self {
        let mut locals = Self::default();
        for (id, &first) in routine.locals.iter() {
            let sort = if id.0 < routine.params { Some(Sort::Any) } else { Sort::of(first) };
            locals.holds(Var::Local(id), sort);
        }
        for inst in instructions(routine) {
            if let Some(var @ Var::Local(_)) = inst.dest {
                locals.holds(var, self.result(inst));
            }
        }
        locals
    }

    fn result(&self, inst: &Inst) -> Option<Sort> {
        match (inst.op, &inst.args[..]) {
            (Op::Copy, [Value::Const(value)]) => Sort::of(*value),
            (Op::Copy, [Value::Var(var)]) => Some(self.0.get(var).copied().unwrap_or(Sort::Any)),
            (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod | Op::Random, _) => Some(Sort::Number),
            (Op::GetParent | Op::GetChild | Op::GetSibling, _) => Some(Sort::Object),
            _ => Some(Sort::Any),
        }
    }
}

pub fn check(program: &Program) -> Vec<Diagnostic> {
    let globals = Variables::of_globals(program);
    let (fixed, mut faults) = (Fixed::of(program), Vec::new());
    for routine in program.routines.values() {
        let locals = Variables::of_locals(routine);
        let mut check = |wanted: &[Sort], args: &[Value], span| {
            faults.extend(wanted.iter().zip(args).find_map(|(&wanted, arg)| {
                let found = match arg {
                    Value::Const(value) => Sort::of(*value)?,
                    Value::Var(var) => *locals.0.get(var).or(globals.0.get(var))?,
                };
                (!wanted.admits(found)).then(|| misfit(wanted, found, span))
            }));
        };
        for block in routine.blocks.values() {
            block.insts.iter().for_each(|inst| check(wanted_by(inst.op), &inst.args, inst.span));
            match &block.end {
                Terminator::Branch { test: Test::HasAttr, args, .. } => {
                    check(&[Sort::Object, Sort::Flag], args, block.end_span);
                }
                Terminator::Branch { test: Test::In, args, .. } => {
                    check(&[Sort::Object, Sort::Object], args, block.end_span);
                }
                _ => {}
            }
        }
        faults.extend(instructions(routine).filter_map(|inst| out_of_range(&fixed, inst)));
    }
    faults
}

fn misfit(wanted: Sort, found: Sort, span: Option<Span>) -> Diagnostic {
    let message = format!("this needs {}, and gets {}", wanted.name(), found.name());
    // Infocom shipped games that mix up the others, but these two are never meant.
    let fault = match (wanted, found) {
        (Sort::Text, Sort::Number | Sort::Object) => Diagnostic::error(span, message),
        _ => Diagnostic::warning(span, message),
    };
    fault.prefer_hint(match (wanted, found) {
        (Sort::Text, Sort::Number) => Some("print a number with `<TELL N ...>`"),
        (Sort::Text, Sort::Object) => Some("print an object's name with `<TELL D ...>`"),
        (Sort::Text, Sort::Word) => Some("print a word with `<TELL B ...>`"),
        (_, Sort::Routine) => Some("a call is written `<NAME>`"),
        (Sort::Object, Sort::Flag | Sort::Property) => Some("the object comes first"),
        (Sort::Flag, Sort::Property) => Some("a property goes with `GETP` and `PUTP`"),
        (Sort::Property, Sort::Flag) => Some("a flag goes with `FSET?`, `FSET` and `FCLEAR`"),
        (Sort::Table, Sort::Object) => Some("an object's property goes with `GETP` and `PUTP`"),
        _ => None,
    })
}

/// A constant operand of the right sort that cannot work.
fn out_of_range(fixed: &Fixed, inst: &Inst) -> Option<Diagnostic> {
    let program = fixed.program;
    let [first, Value::Const(second), ..] = inst.args[..] else { return None };
    match (inst.op, first, second) {
        (Op::Div | Op::Mod, _, Const::Int(0)) => {
            Some(Diagnostic::error(inst.span, "this divides by zero"))
        }
        (Op::PutProp, Value::Const(Const::Object(id)), Const::Property(property)) => {
            let object = &program.objects[id];
            object.properties.iter().all(|(own, _)| *own != property).then(|| {
                let (object, name) = (&object.symbol, &program.properties[property].name);
                Diagnostic::error(
                    inst.span,
                    format!("`{object}` has no property `{name}` to change"),
                )
                .hint(format!("add `({name} 0)` to its definition"))
            })
        }
        (Op::LoadW | Op::StoreW | Op::LoadB | Op::StoreB, _, Const::Int(index)) => {
            let Const::Table(table, start) = fixed.value(first)? else {
                return None;
            };
            let width = if matches!(inst.op, Op::LoadW | Op::StoreW) { 2 } else { 1 };
            let size = |datum: &Datum| if matches!(datum, Datum::Byte(_)) { 1 } else { 2 };
            let bytes: i32 = program.tables[table].data.iter().map(size).sum();
            let count = (bytes - i32::from(start)) / width;
            (i32::from(index) >= count).then(|| {
                let message =
                    format!("this table has {count} elements, so it has no element {index}");
                Diagnostic::warning(inst.span, message).hint("elements count from 0")
            })
        }
        _ => None,
    }
}
