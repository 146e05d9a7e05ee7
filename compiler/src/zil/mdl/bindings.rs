//! Local variables. Binding is dynamic: `Mdl::locals` has the current values, `Mdl::shadowed`
//! those to restore, and `Mdl::frames` says how many of these each open call began with.

use super::{Atom, Builtin, Eval, Mdl, Value, fail, subr};

pub const BUILTINS: &[Builtin] = &[subr("LEGAL?", 1, 1, |mdl, args, at| {
    let is_frame = matches!(args[0].kind, Atom::ACTIVATION | Atom::ENVIRONMENT);
    Ok(Value::truth(!is_frame || mdl.depth_of(args[0])?.is_some(), at))
})];

pub struct Frame {
    /// From 1. As an environment, 0 is the top level.
    pub activation: i32,
    pub shadowed: usize,
}

impl Mdl<'_> {
    pub(super) fn bind(&mut self, name: Atom, value: Option<Value>) {
        let outer = self.set_local(name, value);
        self.shadowed.push((name, outer));
    }

    /// Gives the bindings that it undid, innermost first.
    #[inline(never)]
    pub(super) fn unbind(&mut self, mark: usize) -> Vec<(Atom, Option<Value>)> {
        let mut undone = self.shadowed.split_off(mark);
        undone.reverse();
        for (name, value) in &mut undone {
            *value = self.set_local(*name, *value);
        }
        undone
    }

    fn set_local(&mut self, name: Atom, value: Option<Value>) -> Option<Value> {
        match value {
            Some(value) => self.locals.insert(name, value),
            None => self.locals.remove(&name),
        }
    }

    /// How many frames are open at `frame`, if that is still open itself.
    fn depth_of(&self, frame: Value) -> Eval<Option<usize>> {
        let activation = self.heap.expect_number(frame)?;
        let index = self.frames.iter().rposition(|frame| frame.activation == activation);
        Ok(index.map(|index| index + 1).or((activation == 0).then_some(0)))
    }

    /// Runs `work` with the variables that were bound in `environment`.
    pub(super) fn in_environment<T>(
        &mut self,
        environment: Option<&Value>,
        work: impl FnOnce(&mut Self) -> Eval<T>,
    ) -> Eval<T> {
        let Some(&environment) = environment else { return work(self) };
        if !matches!(environment.kind, Atom::ENVIRONMENT | Atom::ACTIVATION) {
            return self.heap.mismatch(environment, "an environment");
        }
        let Some(depth) = self.depth_of(environment)? else {
            return fail(environment.span, "the call that gave this environment has ended");
        };
        let inner = self.frames.split_off(depth);
        let undone = self.unbind(inner.first().map_or(self.shadowed.len(), |frame| frame.shadowed));
        let result = work(self);
        self.frames.extend(inner);
        undone.into_iter().rev().for_each(|(name, value)| self.bind(name, value));
        result
    }
}
