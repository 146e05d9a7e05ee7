//! Calls of blocks.
//!
//! A parameter need not have a written type, yet `${x}` must print a name for an object and digits
//! for a number. So a block is lowered once for each set of argument types that it is called with,
//! and the copies that come out the same are merged.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::{Body, Ending, Job};
use super::types::{Type, Typed};
use crate::arcturus::loader::Tier;
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::{Expr, Name, Param, StatementKind, any_statement};
use crate::arcturus::world::{BlockId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{Const, LocalId, Op, Routine, RoutineId, Value, Var};

const MAX_INSTANCES: usize = 32;

/// A callee is lowered at once, to learn its result's type, unless the stack is this deep.
const MAX_EAGER_DEPTH: usize = 150;

impl Lowerer<'_> {
    fn is_specialised(&self, block: BlockId) -> bool {
        self.world.is_authored(self.world.blocks[block].name.span)
    }

    /// Whether the block gets its caller's `self`, after its arguments.
    pub(super) fn takes_self(&self, block: BlockId) -> bool {
        self.world.blocks[block].uses_self || self.passes_self.contains(&block)
    }

    fn signature(&self, block: BlockId, mut types: Vec<Type>) -> Vec<Type> {
        // The library's numbers are often addresses, which it may use as values of any type.
        let number = if self.is_specialised(block) { Type::Number } else { Type::Unknown };
        for (index, ty) in types.iter_mut().enumerate() {
            *ty = match (self.world.param_type(block, index), *ty) {
                (Some(written), _) => Type::written(written),
                (None, Type::Bool | Type::Void | Type::Number) => number,
                (None, Type::Zero) => number.min(Type::Zero),
                (None, ty) => ty,
            };
        }
        types
    }

    pub(super) fn instance(&mut self, block: BlockId, types: Vec<Type>) -> RoutineId {
        let types = self.signature(block, types);
        let name = &self.world.blocks[block].name;
        let known = self.instances.entry(block).or_default();
        if let Some((_, routine)) = known.iter().find(|(old, _)| *old == types) {
            return *routine;
        }
        if let Some((_, routine)) = known.get(MAX_INSTANCES) {
            let routine = *routine;
            let message = format!(
                "`{}` is called with over {MAX_INSTANCES} mixes of argument types",
                name.text
            );
            self.diagnostics
                .push(Diagnostic::error(name.span, message).hint("split it into several blocks"));
            return routine;
        }
        let routine = self.reserve(name.text.clone(), Some(name.span), RoutineRole::Block);
        self.instances.entry(block).or_default().push((types.clone(), routine));
        if let Some(&result) = self.facts.result_types.get(&(block, types.clone())) {
            self.results.insert(routine, result);
        }
        if self.depth < MAX_EAGER_DEPTH {
            self.run_job(routine, Job::Block(block, types));
        } else {
            self.jobs.push_back((routine, Job::Block(block, types)));
        }
        routine
    }

    /// A block without parameters, for a table that is built before any code can be lowered.
    pub(super) fn queued_instance(&mut self, block: BlockId) -> Const {
        self.depth += MAX_EAGER_DEPTH;
        let routine = self.instance(block, Vec::new());
        self.depth -= MAX_EAGER_DEPTH;
        Const::Routine(routine)
    }

    pub(super) fn lower_block(
        &mut self,
        id: RoutineId,
        block: BlockId,
        types: Vec<Type>,
    ) -> Routine {
        let syntax = self.world.blocks[block];
        let count = syntax.params.len() as u32;
        let params = count + u32::from(self.takes_self(block));
        let routine = Routine { params, ..self.program.routines[id].clone() };
        let mut body = Body::new(self, routine, Ending::Value);
        for ((param, &ty), index) in syntax.params.iter().zip(&types).zip(0..) {
            body.locals.add_param(&param.name.text, Var::Local(LocalId(index)), ty);
        }
        body.block = Some(block);
        if params > count {
            body.this = Some(Typed::firm(Var::Local(LocalId(count)), Type::Object));
        }
        body.statements(&syntax.body);
        let gives_value = any_statement(&syntax.body, &mut |statement| {
            matches!(statement.kind, StatementKind::Return(Some(_)))
        });
        let result = if gives_value { body.result } else { Type::Void };
        let routine = body.finish();
        self.results.insert(id, result);
        if self.is_specialised(block) {
            let known = self.facts.result_types.entry((block, types)).or_insert(result);
            *known = result.join(*known);
        }
        routine
    }
}

impl<'w> Body<'_, 'w> {
    pub fn call(&mut self, name: &'w Name, arguments: &'w [Expr]) -> Typed {
        match self.world.meaning(name) {
            Some(Meaning::Symbol(Symbol::Block(block))) => self.call_named(name, block, arguments),
            Some(Meaning::Original(block)) => self.call_original(name, block, Some(arguments)),
            Some(Meaning::Supplied(_)) => self.intrinsic(name, arguments),
            Some(_) => {
                self.report(Diagnostic::error(name.span, format!("`{}` is not a block", name.text)))
            }
            None => self.unknown_name(name),
        }
    }

    /// `original`, which with no parentheses passes on the replacement's own parameters.
    pub fn call_original(
        &mut self,
        name: &Name,
        original: BlockId,
        arguments: Option<&'w [Expr]>,
    ) -> Typed {
        let Some(block) = self.block else { return self.unknown_name(name) };
        let syntax = self.world.blocks[block];
        match arguments {
            Some(arguments) if arguments.len() != syntax.params.len() => {
                self.wrong_count(name, &syntax.params, arguments.len())
            }
            Some(arguments) => {
                let name = Name { text: syntax.name.text.clone(), span: name.span };
                self.call_named(&name, original, arguments)
            }
            None => {
                let params = syntax.params.iter().map(|param| self.read_local(&param.name));
                let params: Vec<_> = params.collect();
                self.call_block(original, &params)
            }
        }
    }

    pub fn wrong_count(&mut self, name: &Name, params: &[Param], given: usize) -> Typed {
        let (text, wanted, params) = (&name.text, params.len(), Param::list(params));
        let plural = if wanted == 1 { "" } else { "s" };
        let message = format!("`{text}` takes {wanted} value{plural}, but this gives it {given}");
        let hint = if wanted == 0 {
            format!("write `{text}`")
        } else {
            format!("write `{text}({params})`")
        };
        self.fail(name.span, message, hint)
    }

    pub fn call_named(&mut self, name: &Name, block: BlockId, arguments: &'w [Expr]) -> Typed {
        let syntax = self.world.blocks[block];
        let is_article = name.text.starts_with("art_") && self.world.library(&name.text).is_some();
        if arguments.len() != syntax.params.len()
            && !(is_article && matches!(arguments.len(), 2 | 3))
        {
            return self.wrong_count(name, &syntax.params, arguments.len());
        }
        let passes_on = |(argument, param): (&Expr, &Param)| {
            argument.name().is_some_and(|name| name.text == param.name.text)
        };
        if self.block == Some(block)
            && self.world.original(block).is_some()
            && arguments.iter().zip(&syntax.params).all(passes_on)
        {
            let message = format!("this calls the new `{}` again, not the library's", name.text);
            self.warn(name.span, message, "to call the block that it replaces, write `original`");
        }
        let in_library = self.world.tier(syntax.name.span) == Tier::Library;
        if in_library && self.world.tier(name.span) != Tier::Library {
            self.lowerer.facts.called.insert(name.text.clone());
            self.lowerer.facts.matches_topics |= name.text == "topic_matches";
            self.lowerer.facts.sets_here |=
                name.text == "set_here" && self.world.is_authored(name.span);
        }
        let mut values = self.operands(&arguments.iter().collect::<Vec<_>>());
        for (index, (value, argument)) in values.iter_mut().zip(arguments).enumerate() {
            if let Some(wanted) = self.world.param_type(block, index) {
                *value = self.argument(argument, *value, Type::written(wanted));
            }
        }
        let reported = self.lowerer.diagnostics.len();
        let result = self.call_block(block, &values);
        if self.world.is_authored(name.span) && self.world.is_bundled(syntax.name.span) {
            self.blame_call(name, reported);
        }
        result
    }

    /// An error in a bundled block comes of what it is given, so it belongs at the call.
    fn blame_call(&mut self, name: &Name, reported: usize) {
        let (world, diagnostics) = (self.world, &mut self.lowerer.diagnostics);
        let is_bundled =
            |it: &mut Diagnostic| it.is_error() && it.span.is_some_and(|it| world.is_bundled(it));
        let faults: Vec<_> = diagnostics.extract_if(reported.., is_bundled).collect();
        if let Some(Diagnostic { span: Some(span), message, .. }) = faults.into_iter().next() {
            let fault = Diagnostic::error(name.span, format!("in `{}`, {message}", name.text));
            diagnostics.push(fault.related(span, "here"));
        }
    }

    /// The value for a parameter whose type is written.
    fn argument(&mut self, source: &'w Expr, value: Typed, wanted: Type) -> Typed {
        match wanted {
            Type::Word => self.comparable(source, value, &Typed::firm(Value::int(0), Type::Word)),
            Type::Object => self.check_object(value, source.span),
            _ if self.world.is_authored(source.span) && value.clashes_with(wanted) => {
                let (wanted, given) = (wanted.describe(), value.ty.describe());
                let message = format!("{wanted} is needed here, but this is {given}");
                self.report(Diagnostic::error(source.span, message))
            }
            _ => value,
        }
    }

    /// Calls the block that the library knows by this name, or whatever replaces it.
    pub fn call_library(&mut self, name: &str, arguments: &[Typed]) -> Typed {
        match self.world.support(name) {
            Some(block) => self.call_block(block, arguments),
            None => self.report(Diagnostic::error(
                self.code.span,
                format!("the library has no block `{name}`"),
            )),
        }
    }

    pub fn call_block(&mut self, block: BlockId, arguments: &[Typed]) -> Typed {
        if self.constant_only {
            return Typed::inferred(self.code.local(), Type::Unknown);
        }
        let syntax = self.world.blocks[block];
        if syntax.body.is_empty() {
            self.lowerer.instances.entry(block).or_default();
            return Typed::inferred(Value::int(0), Type::Void);
        }
        let mut arguments = arguments.to_vec();
        arguments.resize(syntax.params.len(), Typed::number(0));
        let routine =
            self.lowerer.instance(block, arguments.iter().map(|argument| argument.ty).collect());
        if self.lowerer.takes_self(block) {
            let caller = self.block.filter(|&caller| self.lowerer.is_specialised(caller));
            self.lowerer.facts.passes_self.extend(caller);
            arguments.push(self.this());
        }
        let mut operands = vec![Value::Const(Const::Routine(routine))];
        operands.extend(arguments.iter().map(|argument| argument.value));
        let result = self.lowerer.results.get(&routine).copied().unwrap_or(Type::Unknown);
        Typed::inferred(self.code.value(Op::Call, &operands), result)
    }
}
