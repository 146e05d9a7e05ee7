//! Lowers routines to control-flow graphs. Every form has a value, and a `Use` says what becomes
//! of it, so that a test goes straight to its branch and a last form straight to a return.

mod argument_count;
mod calls;
mod compound;
mod control;
mod loops;
mod operations;
mod purity;
mod sorts;
mod variables;

use super::tree::{self, Kind, Name, Node, contains};
use super::world::{Checked, World};
use crate::ids::Id;
use crate::ir::{self, BlockId, Builder, Const, LocalId, RoutineId, Test, Value, Var};
use crate::source::Span;
use calls::Calls;
use control::Activation;
pub use operations::names as operation_names;

const FALSE: Value = Value::int(0);
const TRUE: Value = Value::int(1);

#[derive(Clone, Copy)]
enum Use {
    /// After these two, control goes on in the current block.
    Discard,
    Store(Var),
    Return,
    Branch {
        then: BlockId,
        otherwise: BlockId,
    },
}

struct Lowering<'w, 'a> {
    world: &'w mut World<'a>,
    calls: &'w mut Calls,
    builder: Builder,
    /// The routine's own text, to which its instructions' lines are kept.
    extent: Span,
    /// Innermost last.
    locals: Vec<(Name, LocalId)>,
    /// The routine itself, then the blocks that are open.
    activations: Vec<Activation>,
    /// Each variable assigned so far, in order.
    assigned: Vec<Var>,
}

pub fn lower_all(world: &mut World) {
    let mut calls = Calls::default();
    for (index, source) in world.tree.routines.iter().enumerate() {
        let routine = ir::Routine {
            name: source.name.to_string(),
            span: Some(source.span),
            params: source.parameters as u32,
            ..ir::Routine::default()
        };
        let lowering = Lowering {
            world,
            calls: &mut calls,
            builder: Builder::new(routine),
            extent: source.extent,
            locals: Vec::new(),
            activations: Vec::new(),
            assigned: Vec::new(),
        };
        world.program.routines[RoutineId::new(index)] = lowering.routine(source);
    }
    let passed_around = calls::used_as_values(&world.program);
    calls.widen_parameters(world, &passed_around);
    let mut faults = purity::check(&world.program);
    // A definition that failed has left a stand-in, which may be of any sort.
    if !world.has_errors() {
        faults.extend(sorts::check(&world.program));
    }
    faults.into_iter().for_each(|fault| world.report(fault));
    if world.version < 5 {
        argument_count::pass_in_global(&mut world.program, &passed_around);
    }
}

impl Lowering<'_, '_> {
    fn routine(mut self, source: &tree::Routine) -> ir::Routine {
        // Arguments fill locals in order, so the declared ones come before any temporary.
        for _ in source.parameters..source.locals.len() {
            self.builder.local();
        }
        // A default can `RETURN` too. `AGAIN` in the body goes back to just after the defaults.
        self.open_activation(source.activation.clone(), true, None, Use::Return);
        // In ZILF it goes back to those of the "AUX" variables.
        let restarts = self.world.tree.settings.is_zilf() && control::has_again(&source.body);
        let kept = if restarts { source.parameters } else { source.locals.len() };
        for (index, local) in source.locals.iter().enumerate() {
            if index == kept {
                self.open_activation(source.activation.clone(), true, None, Use::Return);
            }
            let result = self.start_local(
                local,
                LocalId::new(index),
                index < source.parameters,
                index >= kept,
            );
            self.world.check(result);
            self.locals.push((local.name.clone(), LocalId::new(index)));
        }
        if kept == source.locals.len() {
            self.open_activation(source.activation.clone(), true, None, Use::Return);
        }
        self.sequence(&source.body, Use::Return);
        compound::cancel_pushes(&mut self.builder.routine);
        self.builder.finish()
    }

    fn start_local(
        &mut self,
        local: &tree::Local,
        id: LocalId,
        is_parameter: bool,
        restarts: bool,
    ) -> Checked<()> {
        if self.local(&local.name).is_some() {
            let message = format!("this routine already has a variable `{}`", local.name);
            return Err(tree::Place::from(local.span).error(message));
        }
        let Some(default) = &local.default else { return Ok(()) };
        let passed = self.builder.block();
        let constant = self.constant_default(default)?;
        // Before version 5 a routine's header holds its locals' first values.
        if let Some(value) =
            constant.filter(|_| is_parameter || (self.world.version < 5 && !restarts))
        {
            self.builder.routine.locals[id] = value;
        } else {
            if is_parameter {
                let absent = self.builder.block();
                self.builder.branch(
                    Test::HasArgs,
                    &[Value::int(id.index() as i16 + 1)],
                    passed,
                    absent,
                );
                self.builder.enter(absent);
            }
            self.lower(default, Use::Store(Var::Local(id)));
        }
        self.builder.fall_into(passed);
        Ok(())
    }

    fn constant_default(&mut self, node: &Node) -> Checked<Option<Const>> {
        if matches!(node.kind, Kind::Form(_)) {
            return Ok(None);
        }
        Ok(match self.leaf(node)? {
            Value::Const(value) => Some(value),
            Value::Var(_) => None,
        })
    }

    /// The last form gives the value. An empty sequence is true.
    fn sequence(&mut self, body: &[Node], usage: Use) {
        let Some((last, front)) = body.split_last() else {
            return self.deliver(TRUE, usage);
        };
        for node in front {
            self.lower(node, Use::Discard);
        }
        self.lower(last, usage);
    }

    fn lower(&mut self, node: &Node, usage: Use) {
        // A string among statements is a comment.
        if matches!((&node.kind, usage), (Kind::Text(_), Use::Discard)) {
            return;
        }
        // Zork II has one of these, and this is what Infocom's compiler made of it.
        if let Kind::List(forms) = &node.kind
            && forms.first().is_some_and(|test| matches!(test.keyword(), "T" | "ELSE"))
        {
            let fault = node.place.warning("this clause is outside any `COND`, so it always runs");
            self.world.report(fault.hint("a `>` before it may have closed the `COND` too soon"));
            return self.sequence(forms, usage);
        }
        // 0 is true in MDL, and Infocom's parsers end an `AND` with `<SET X 0>` for its effect.
        if let (Kind::Form(parts), Use::Branch { then, .. }) = (&node.kind, usage)
            && let [head, _, Node { kind: Kind::Number(0), .. }] = &parts[..]
            && matches!(head.keyword(), "SET" | "SETG")
        {
            self.lower(node, Use::Discard);
            return self.builder.jump(then);
        }
        if self.is_stray(node, usage) {
            return;
        }
        if let Some(value) = self.evaluate(node, Some(usage)) {
            self.deliver(value, usage);
        }
    }

    fn value(&mut self, node: &Node) -> Value {
        self.evaluate(node, None).unwrap_or(FALSE)
    }

    /// Gives the value, unless it has already been delivered to `usage`.
    fn evaluate(&mut self, node: &Node, usage: Option<Use>) -> Option<Value> {
        let outer = self.builder.span;
        let uses = node.place.expansions().map(|expansion| expansion.used.span);
        let own =
            [node.place.span].into_iter().chain(uses).find(|&span| contains(self.extent, span));
        self.builder.span = own.or(outer);
        let result = match &node.kind {
            Kind::Form(parts) => self.form(node, &parts[0], &parts[1..], usage),
            _ => self.leaf(node).map(Some),
        };
        self.builder.span = outer;
        self.world.check(result).unwrap_or(Some(FALSE))
    }

    fn form(
        &mut self,
        form: &Node,
        head: &Node,
        args: &[Node],
        usage: Option<Use>,
    ) -> Checked<Option<Value>> {
        match self.operation(form, head, args.len())? {
            Some((operation, count)) => self.operate(operation, &args[..count], usage),
            None => self.call(form, head, args).map(Some),
        }
    }

    /// Runs `work`, which needs a `Use`, and makes it one with a temporary if there is none.
    fn with_use(
        &mut self,
        usage: Option<Use>,
        work: impl FnOnce(&mut Self, Use) -> Checked<()>,
    ) -> Checked<Option<Value>> {
        if let Some(usage) = usage {
            return work(self, usage).map(|()| None);
        }
        let result = self.builder.local();
        work(self, Use::Store(result)).map(|()| Some(result.into()))
    }

    fn deliver(&mut self, value: Value, usage: Use) {
        match (usage, value) {
            (Use::Discard, _) => {}
            (Use::Store(var), _) => self.builder.assign(var, value),
            (Use::Return, _) => self.builder.ret(value),
            (Use::Branch { then, otherwise }, Value::Const(Const::Int(number))) => {
                self.builder.jump(if number != 0 { then } else { otherwise });
            }
            (Use::Branch { then, otherwise }, _) => {
                self.builder.branch(Test::Equal, &[value, FALSE], otherwise, then);
            }
        }
    }

    /// Runs `decide`, which must end by going to the first block for true or the second for false.
    fn decide(&mut self, usage: Use, decide: impl FnOnce(&mut Self, BlockId, BlockId)) {
        if let Use::Branch { then, otherwise } = usage {
            return decide(self, then, otherwise);
        }
        let [then, otherwise, done] = [(); 3].map(|()| self.builder.block());
        decide(self, then, otherwise);
        for (block, value) in [(then, TRUE), (otherwise, FALSE)] {
            self.builder.enter(block);
            self.deliver(value, usage);
            self.builder.jump(done);
        }
        self.builder.enter(done);
    }

    /// Evaluates from left to right. As in Infocom's compiler, a variable is read when the
    /// operation runs, so it shows what a call among the later operands did to it. It is only
    /// copied first if a later operand assigns it in plain sight, or by ZILF if it is a global.
    fn operands(&mut self, nodes: &[Node]) -> Vec<Value> {
        let last_form = nodes.iter().rposition(|node| matches!(node.kind, Kind::Form(_)));
        let (mut values, mut copies) = (Vec::new(), Vec::new());
        for (index, node) in nodes.iter().enumerate() {
            let value = self.value(node);
            if let Value::Var(var) = value
                && last_form.is_some_and(|last| index < last)
            {
                let copy = self.builder.value(ir::Op::Copy, &[value]);
                copies.push((index, var, copy, self.assigned.len()));
            }
            values.push(value);
        }
        for (index, var, copy, mark) in copies {
            let is_zilf_global =
                matches!(var, Var::Global(_)) && self.world.tree.settings.is_zilf();
            if is_zilf_global || self.assigned[mark..].contains(&var) {
                values[index] = copy;
            }
        }
        values
    }
}
