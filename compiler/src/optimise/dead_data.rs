//! Removes the writes to globals, attributes, properties and tables that nothing reads, and the
//! property values that repeat the default.

use crate::ir::{Access, Const, Datum, Op, Program, References, Usage, Value, Var};

pub fn run(program: &mut Program, usage: &Usage) {
    let is_unread = |uses: References| uses.reads == 0 && uses.escapes == 0;
    let mut addressed: Vec<bool> = program.properties.ids().map(|_| false).collect();
    for inst in program.routines.values().flat_map(|routine| routine.insts()) {
        if let (Op::GetPropAddr, Some(&Value::Const(Const::Property(id)))) =
            (inst.op, inst.args.get(1))
        {
            addressed[id.0 as usize] = true;
        }
    }
    let needed = super::needed::globals(program, usage);
    for block in program.routines.values_mut().flat_map(|routine| routine.blocks.values_mut()) {
        block.insts.retain_mut(|inst| {
            inst.dest.take_if(|dest| matches!(*dest, Var::Global(id) if !needed[id]));
            match (inst.op, &inst.args[..]) {
                (Op::SetAttr | Op::ClearAttr, &[_, Value::Const(Const::Attribute(id))]) => {
                    !is_unread(usage.attributes[id])
                }
                (Op::PutProp, &[_, Value::Const(Const::Property(id)), _]) => {
                    addressed[id.0 as usize] || !is_unread(usage.properties[id])
                }
                (Op::StoreB | Op::StoreW, &[Value::Const(Const::Table(id, _)), ..]) => {
                    !is_unread(usage.tables[id])
                }
                _ => true,
            }
        });
    }
    if program.fixed_layout {
        return;
    }
    for (table, uses) in program.tables.values_mut().zip(usage.tables.values()) {
        if uses.writes == 0 && uses.escapes == 0 {
            table.access = Access::ReadOnly;
        }
    }
    // Listing an object's properties would show the difference.
    if program
        .routines
        .values()
        .flat_map(|routine| routine.insts())
        .all(|inst| inst.op != Op::GetNextProp)
    {
        for object in program.objects.values_mut() {
            object.properties.retain(|(id, data)| {
                usage.may_write_property(*id)
                    || data[..] != [Datum::Word(program.properties[*id].default)]
            });
        }
    }
}
