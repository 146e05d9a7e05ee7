//! Calls, by name and through a value.

use std::collections::{HashMap, HashSet};

use super::{FALSE, Lowering, Use};
use crate::ids::Id;
use crate::ir::{Const, Datum, Op, Program, RoutineId, Terminator, Value};
use crate::zil::mdl::count_message;
use crate::zil::tree::{Kind, Node};
use crate::zil::world::{Checked, Symbol, World};

/// The most arguments that calls pass.
#[derive(Default)]
pub struct Calls {
    by_name: HashMap<RoutineId, usize>,
    through_values: usize,
}

impl Calls {
    /// On the Z-machine a surplus argument lands in the next "AUX" variable, and Infocom's games
    /// rely on it. Such a variable is therefore a parameter too.
    pub fn widen_parameters(&self, world: &mut World, passed_around: &HashSet<RoutineId>) {
        for (index, source) in world.tree.routines.iter().enumerate() {
            let id = RoutineId::new(index);
            let indirect = if passed_around.contains(&id) { self.through_values } else { 0 };
            let most = self.by_name.get(&id).map_or(indirect, |&direct| direct.max(indirect));
            world.program.routines[id].params =
                most.clamp(source.parameters, source.locals.len()) as u32;
        }
    }
}

pub fn used_as_values(program: &Program) -> HashSet<RoutineId> {
    let properties = program.objects.values().flat_map(|object| &object.properties);
    let data = properties
        .flat_map(|(_, data)| data)
        .chain(program.tables.values().flat_map(|table| &table.data));
    let mut values: Vec<Value> =
        data.map(|(Datum::Byte(value) | Datum::Word(value))| (*value).into()).collect();
    values.extend(program.globals.values().map(|global| Value::from(global.initial)));
    values.extend(program.properties.values().map(|property| Value::from(property.default)));
    for routine in program.routines.values() {
        values.extend(routine.locals.values().copied().map(Value::from));
        for block in routine.blocks.values() {
            for inst in &block.insts {
                values.extend(&inst.args[usize::from(inst.op == Op::Call)..]);
            }
            if let Terminator::Return(value) | Terminator::Throw { value, .. } = block.end {
                values.push(value);
            }
        }
    }
    let routine =
        |value| if let Value::Const(Const::Routine(id)) = value { Some(id) } else { None };
    values.into_iter().filter_map(routine).collect()
}

pub fn apply(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let operands = this.operands(args);
    this.emit_call(&operands, &args[1..])
}

impl Lowering<'_, '_> {
    /// `<NAME ARGUMENTS...>`, where the name is a routine or a variable that holds one.
    pub(super) fn call(&mut self, form: &Node, head: &Node, args: &[Node]) -> Checked<Value> {
        let name = head.keyword();
        let callee = match &head.kind {
            Kind::Name(name) if self.local(name).is_none() && self.world.symbol(name).is_none() => {
                self.missing(name, head, true)?;
                args.iter().for_each(|node| self.lower(node, Use::Discard));
                return Ok(FALSE);
            }
            // As in MDL, `<2 .TABLE>` is an element.
            Kind::Number(_) if args.len() == 1 => {
                let operands = [self.value(&args[0]), self.value(head)];
                return Ok(self.builder.value(Op::LoadW, &operands));
            }
            // A local does not hide a routine from a call.
            Kind::Name(_) if matches!(self.world.symbol(name), Some(Symbol::Known(_))) => {
                self.world.constant(head)?.into()
            }
            _ => self.value(head),
        };
        match callee {
            Value::Const(Const::Routine(id)) => {
                let routine = &self.world.tree.routines[id.index()];
                let (least, most, given) = (routine.required, routine.parameters, args.len());
                if !(least..=most).contains(&given) {
                    let fault =
                        form.place.warning(count_message(&routine.name, least, most, given));
                    self.world.report(self.world.with_definition(fault, &routine.name));
                }
            }
            Value::Const(_) if matches!(head.kind, Kind::Number(_)) => {
                return Err(head
                    .expected("a routine")
                    .hint("the operation comes first: `<+ 1 2>`"));
            }
            Value::Const(_) => {
                return Err(self.world.with_definition(head.expected("a routine"), name));
            }
            Value::Var(_) => {}
        }
        let operands = [vec![callee], self.operands(args)].concat();
        self.emit_call(&operands, args)
    }

    fn emit_call(&mut self, operands: &[Value], args: &[Node]) -> Checked<Value> {
        let (version, count) = (self.world.version, args.len());
        let most = match operands[0] {
            Value::Const(Const::Routine(id)) => self.calls.by_name.entry(id).or_default(),
            _ => {
                let limit = if version <= 3 { 3 } else { 7 };
                if let Some(surplus) = args.get(limit) {
                    return Err(surplus.place.error(format!(
                        "in version {version} a call through a value passes {limit} arguments, not {count}"
                    )));
                }
                &mut self.calls.through_values
            }
        };
        *most = count.max(*most);
        Ok(self.builder.value(Op::Call, operands))
    }
}
