//! One routine while it is being lowered, and the jobs that make routines.

use std::collections::HashMap;

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::dispatch::Level;
use super::locals::{LocalTypes, Locals};
use super::reports::{Report, Reports};
use super::types::{Type, Typed, known_number};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{Expr, Name, Statement};
use crate::arcturus::world::{self, HandlerId, Owner, World};
use crate::diagnostic::Diagnostic;
use crate::ir::{BlockId, Builder, Const, LocalId, ObjectId, Op, Routine, RoutineId};
use crate::ir::{Terminator, Test, Value, Var};
use crate::source::Span;

pub enum Job<'w> {
    Block(world::BlockId, Vec<Type>),
    Handler(HandlerId),
    Level(Level),
    /// A computed property, a grain, a topic or an ambience line.
    Statements(Owner, &'w [Statement]),
    /// A computed text that stands within a line, such as a name.
    Phrase(Owner, &'w [Statement]),
    /// A computed property that is no text.
    Computed(Owner, world::PropertyId, &'w [Statement]),
    /// A kind's text, for one instance.
    Bound(ObjectId, Const),
    /// A declared string with `${...}`, or a topic's label that is not a string.
    Shown(Option<Owner>, &'w Expr),
    Guard(Owner, &'w Expr),
    Report(Report<'w>),
}

/// What `stop`, `return` and the end of the body give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The value of `return`, else 0.
    Value,
    /// Always 1, unless `continue` gives 0.
    Handler,
    /// A text, which gives 1 if it has ended its line, as this variable records.
    Text(Var),
    /// A text that never ends its line.
    Phrase,
}

pub struct Body<'l, 'w> {
    pub lowerer: &'l mut Lowerer<'w>,
    pub world: &'w World<'w>,
    pub code: Builder,
    pub ending: Ending,
    pub owner: Option<Owner>,
    pub block: Option<world::BlockId>,
    /// `self`. Where it is absent, `self` means `noun`.
    pub this: Option<Typed>,
    pub locals: Locals<'w>,
    /// Each `let` that hides a global.
    pub shadows: Vec<&'w Name>,
    /// Where `break` leads, for each loop that is open.
    pub loop_exits: Vec<BlockId>,
    /// The outermost open loop that keeps a note of what it has still to visit.
    pub walk: Option<Value>,
    /// The variables of the open loops over a kind.
    pub instances: Vec<(Value, world::KindId)>,
    pub reports: Reports<'w>,
    /// The current statement and those that follow it in its arm.
    pub rest_of_arm: &'w [Statement],
    pub result: Type,
    /// Only a constant is wanted, so nothing may be called.
    pub constant_only: bool,
    /// Whether control can get to the current block.
    pub live: bool,
    /// The blocks that control gets to, and the types with which it arrives.
    reached: HashMap<BlockId, LocalTypes>,
}

impl<'w> Lowerer<'w> {
    /// Gives a routine its id and its description. `run_job` fills in its body.
    pub(super) fn reserve(
        &mut self,
        name: String,
        span: Option<Span>,
        role: RoutineRole,
    ) -> RoutineId {
        let library = span.is_none_or(|span| self.world.tier(span) != Tier::Story);
        self.program.routines.push(Routine { name, span, role, library, ..Routine::default() })
    }

    pub(super) fn queue(
        &mut self,
        name: String,
        span: Span,
        role: RoutineRole,
        job: Job<'w>,
    ) -> Const {
        if let Some(&routine) = self.shared.get(&span) {
            return routine;
        }
        let routine = self.reserve(name, Some(span), role);
        self.jobs.push_back((routine, job));
        self.shared.insert(span, Const::Routine(routine));
        Const::Routine(routine)
    }

    pub(super) fn run_job(&mut self, id: RoutineId, job: Job<'w>) {
        self.define_routine(id, |lowerer| lowerer.lower_job(id, job));
    }

    fn lower_job(&mut self, id: RoutineId, job: Job<'w>) -> Routine {
        let world = self.world;
        let routine = self.program.routines[id].clone();
        match job {
            Job::Block(block, types) => self.lower_block(id, block, types),
            Job::Level(level) => {
                let mut body = Body::owned(self, routine, level.owner, Ending::Value);
                body.level(&level);
                body.finish()
            }
            Job::Handler(handler) => {
                let handler = &world.handlers[handler];
                Body::owned(self, routine, handler.owner, Ending::Handler).all(&handler.syntax.body)
            }
            Job::Statements(owner, statements) => {
                Body::owned(self, routine, Some(owner), Ending::Value).text(statements)
            }
            Job::Report(report) => self.lower_report(routine, report),
            Job::Phrase(owner, statements) => {
                Body::owned(self, routine, Some(owner), Ending::Phrase).all(statements)
            }
            Job::Computed(owner, property, statements) => {
                Body::owned(self, routine, Some(owner), Ending::Value)
                    .computed(property, statements)
            }
            Job::Bound(object, text) => {
                let mut body = Body::new(self, routine, Ending::Value);
                let ended = body.code.value(Op::Call, &[text.into(), Const::Object(object).into()]);
                body.give(ended);
                body.finish()
            }
            Job::Shown(owner, value) => {
                let mut body = Body::owned(self, routine, owner, Ending::Value);
                body.print(value, false);
                body.finish()
            }
            Job::Guard(owner, guard) => {
                let mut body = Body::owned(self, routine, Some(owner), Ending::Value);
                body.give_truth(guard);
                body.finish()
            }
        }
    }
}

impl<'l, 'w> Body<'l, 'w> {
    pub fn new(lowerer: &'l mut Lowerer<'w>, routine: Routine, ending: Ending) -> Self {
        Self {
            world: lowerer.world,
            lowerer,
            code: Builder::new(routine),
            ending,
            owner: None,
            block: None,
            this: None,
            locals: Locals::default(),
            shadows: Vec::new(),
            loop_exits: Vec::new(),
            walk: None,
            instances: Vec::new(),
            reports: Reports::default(),
            rest_of_arm: &[],
            result: Type::Unknown,
            constant_only: false,
            live: true,
            reached: HashMap::new(),
        }
    }

    /// A body of an object knows its `self`; a body of a kind receives it as its one argument.
    pub fn owned(
        lowerer: &'l mut Lowerer<'w>,
        routine: Routine,
        owner: Option<Owner>,
        ending: Ending,
    ) -> Self {
        let params = u32::from(matches!(owner, Some(Owner::Kind(_))));
        let room = lowerer.room_of(owner);
        let this = owner.map(|owner| match owner {
            Owner::Object(object) => Typed::object(object),
            Owner::Kind(_) => {
                Typed { present: true, ..Typed::firm(Var::Local(LocalId(0)), Type::Object) }
            }
        });
        Self { owner, this, ..Self::new(lowerer, Routine { params, room, ..routine }, ending) }
    }

    pub fn all(mut self, statements: &'w [Statement]) -> Routine {
        self.statements(statements);
        self.finish()
    }

    /// A text, which tells its caller whether it has ended its line.
    pub fn text(mut self, statements: &'w [Statement]) -> Routine {
        self.ending = Ending::Text(self.code.local());
        self.note_line(true);
        self.all(statements)
    }

    pub fn finish(mut self) -> Routine {
        self.stop();
        self.warn_of_shadows();
        self.warn_of_lost_reports();
        self.code.finish()
    }

    pub fn stop(&mut self) {
        self.give(match self.ending {
            Ending::Value | Ending::Phrase => Value::int(0),
            Ending::Handler => Value::int(1),
            Ending::Text(ended) => ended.into(),
        });
    }

    pub fn note_line(&mut self, ended: bool) {
        if let Ending::Text(var) = self.ending {
            self.code.assign(var, Value::int(ended.into()));
        }
    }

    pub fn give(&mut self, value: Value) {
        if let Some(walk) = self.walk {
            self.close_walk(walk);
        }
        self.end(Terminator::Return(value));
    }

    pub fn end(&mut self, end: Terminator) {
        self.code.end(end);
        self.live = false;
    }

    fn reach(&mut self, target: BlockId) {
        if self.live {
            let types = &self.locals.types;
            self.reached.entry(target).or_insert_with(|| types.clone()).join(types);
        }
    }

    pub fn jump(&mut self, target: BlockId) {
        self.reach(target);
        self.end(Terminator::Jump(target));
    }

    pub fn enter(&mut self, block: BlockId) {
        self.code.enter(block);
        self.live = self.is_reached(block);
        if let Some(types) = self.reached.get_mut(&block) {
            self.locals.types = std::mem::take(types);
        }
    }

    pub fn is_reached(&self, block: BlockId) -> bool {
        self.reached.contains_key(&block)
    }

    pub fn fall_into(&mut self, block: BlockId) {
        self.jump(block);
        self.enter(block);
    }

    pub fn branch(&mut self, test: Test, args: &[Value], then: BlockId, otherwise: BlockId) {
        if let Some(truth) = known_outcome(test, args) {
            return self.jump(if truth { then } else { otherwise });
        }
        self.reach(then);
        self.reach(otherwise);
        self.end(Terminator::Branch { test, args: args.to_vec(), then, otherwise });
    }

    /// Goes on if the test gives `wanted`, and otherwise leaves for `exit`.
    pub fn require(&mut self, test: Test, args: &[Value], wanted: bool, exit: BlockId) {
        let next = self.code.block();
        let (then, otherwise) = if wanted { (next, exit) } else { (exit, next) };
        self.branch(test, args, then, otherwise);
        self.enter(next);
    }

    pub fn require_nonzero(&mut self, value: Value, exit: BlockId) {
        self.require(Test::Equal, &[value, Value::int(0)], false, exit);
    }

    /// Leaves for `exit` if the object is `nothing`, which no object opcode accepts. Cosmos
    /// makes its own checks, so only an author's code pays for these.
    pub fn require_object(&mut self, object: &Typed, span: Span, exit: BlockId) {
        if object.value == Value::int(0) || (!object.present && self.world.is_authored(span)) {
            self.require_nonzero(object.value, exit);
        }
    }

    /// Applies an object opcode, and gives 0 for `nothing`.
    pub fn read_object(&mut self, op: Op, object: &Typed, more: &[Value], span: Span) -> Value {
        let (result, done) = (self.code.local(), self.code.block());
        self.code.assign(result, Value::int(0));
        self.require_object(object, span, done);
        self.code.emit(op, &[&[object.value], more].concat(), Some(result));
        self.fall_into(done);
        result.into()
    }

    /// A copy that later code cannot change.
    pub fn snapshot(&mut self, value: Value) -> Value {
        match value {
            Value::Var(var) => {
                let copy = self.code.value(Op::Copy, &[value]);
                if matches!(var, Var::Global(_)) && self.lowerer.holds_text(var) {
                    self.lowerer.open_text_locals.extend(copy.as_local());
                }
                copy
            }
            Value::Const(_) => value,
        }
    }

    /// Dead code in Cosmos is left out at once. An author's is still checked for errors.
    pub fn can_skip(&self, span: Span) -> bool {
        !self.live && self.world.is_bundled(span)
    }

    pub fn report(&mut self, fault: Diagnostic) -> Typed {
        self.lowerer.diagnostics.push(fault);
        Typed::unknown()
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        if self.world.is_authored(span) {
            self.report(Diagnostic::warning(span, message).hint(hint));
        }
    }

    pub fn fail(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Typed {
        self.report(Diagnostic::error(span, message).hint(hint))
    }
}

fn known_outcome(test: Test, args: &[Value]) -> Option<bool> {
    if let [subject, values @ ..] = args
        && values.len() > 1
    {
        let each = values.iter().map(|&value| known_outcome(test, &[*subject, value]));
        return each.collect::<Option<Vec<_>>>().map(|outcomes| outcomes.contains(&true));
    }
    let [Value::Const(first), Value::Const(second)] = *args else { return None };
    match (test, known_number(args[0]), known_number(args[1])) {
        (Test::Equal, Some(a), Some(b)) => Some(a == b),
        (Test::Less, Some(a), Some(b)) => Some(a < b),
        (Test::Greater, Some(a), Some(b)) => Some(a > b),
        (Test::HasBits, Some(a), Some(b)) => Some(a & b == b),
        (Test::Equal, ..) if first == second => Some(true),
        (Test::Equal, Some(0), None) | (Test::Equal, None, Some(0)) => Some(false),
        _ => None,
    }
}
