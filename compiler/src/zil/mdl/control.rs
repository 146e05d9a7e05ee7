//! Built-ins that define functions and steer evaluation.

use super::{ANY, Atom, Block, Builtin, Eval, Mdl, Unwind, Value, fail, fsubr, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    fsubr("QUOTE", 1, 1, |_, args, _| Ok(args[0])),
    fsubr("FUNCTION", 2, ANY, function),
    fsubr("DEFINE20", 3, ANY, |mdl, args, at| mdl.define_function(args, false, at)),
    fsubr("DEFMAC", 3, ANY, |mdl, args, at| mdl.define_function(args, true, at)),
    fsubr("COND", 0, ANY, cond),
    fsubr("AND", 0, ANY, |mdl, args, at| first_with_truth(mdl, args, false, at)),
    fsubr("OR", 0, ANY, |mdl, args, at| first_with_truth(mdl, args, true, at)),
    subr("AND?", 0, ANY, |_, args, at| Ok(first_value_with_truth(args, false, at))),
    subr("OR?", 0, ANY, |_, args, at| Ok(first_value_with_truth(args, true, at))),
    subr("NOT", 1, 1, |_, args, at| Ok(Value::truth(!args[0].is_true(), at))),
    fsubr("PROG", 1, ANY, |mdl, args, at| mdl.run_block(args, Block::PROG, at)),
    fsubr("REPEAT", 1, ANY, |mdl, args, at| mdl.run_block(args, Block::REPEAT, at)),
    fsubr("BIND", 1, ANY, |mdl, args, at| mdl.run_block(args, Block::FUNCTION, at)),
    subr("RETURN", 0, 2, |mdl, args, at| {
        let value = args.first().copied().unwrap_or(Value::truth(true, at));
        Err(Unwind::Return(activation(mdl, args.get(1), at)?, value).into())
    }),
    subr("AGAIN", 0, 1, |mdl, args, at| {
        Err(Unwind::Again(activation(mdl, args.first(), at)?, at).into())
    }),
    subr("EVAL", 1, 2, |mdl, args, _| mdl.in_environment(args.get(1), |mdl| mdl.eval(args[0]))),
    subr("EVAL-IN-SEGMENT", 2, 3, |mdl, args, _| mdl.eval(args[1])),
    subr("EXPAND", 1, 1, |mdl, args, _| match mdl.macro_of(args[0]) {
        Some(callee) => mdl.expand_macro(callee, args[0]),
        None => mdl.eval(args[0]),
    }),
    subr("APPLY", 1, ANY, |mdl, args, at| mdl.nested(at, |mdl| mdl.apply(args[0], &args[1..], at))),
    subr("ERROR", 0, ANY, error),
    // A story must not depend on when it is compiled.
    subr("TIME", 0, 0, |_, _, at| Ok(Value::fix(0, at))),
    // Directions to the MDL system and to Infocom's compiler, which change nothing in a story.
    fsubr(
        "MANIFEST SNAME ID GC GC-MON ZSTR-ON ZSTR-OFF FREQUENT-WORDS? COMPILING?",
        0,
        ANY,
        |_, _, at| Ok(Value::truth(true, at)),
    ),
    fsubr("BLOAT ENDLOAD", 0, ANY, |mdl, _, at| {
        mdl.definitions.settings.early_mark = Some("`BLOAT` or `ENDLOAD`");
        Ok(Value::truth(true, at))
    }),
    fsubr(
        "ASK-FOR-PICTURE-FILE? BEGIN-SEGMENT CHECKPOINT DEFAULTS-DEFINED DEFINE-SEGMENT END-SEGMENT \
         NEVER-ZAP-TO-SOURCE-DIRECTORY? PICFILE PUT-PURE-HERE",
        0,
        ANY,
        |_, _, at| Ok(Value::truth(false, at)),
    ),
    subr("QUIT", 0, 1, |_, _, at| fail(at, "`QUIT` outside a routine stops the compiler")),
];

fn function(mdl: &mut Mdl, parts: &[Value], at: Span) -> Eval {
    mdl.parameters(parts, at)?;
    mdl.heap.list(Atom::FUNCTION, parts, at)
}

impl Mdl<'_> {
    pub fn define_function(&mut self, args: &[Value], is_macro: bool, at: Span) -> Eval {
        let name = self.eval(args[0])?;
        let mut value = function(self, &args[1..], at)?;
        if is_macro {
            value = self.heap.list(Atom::MACRO, &[value], at)?;
        }
        self.definitions.functions.push((name, value));
        self.set_global(name, value).map(|_| name)
    }
}

fn cond(mdl: &mut Mdl, clauses: &[Value], at: Span) -> Eval {
    let mut outcome = Value::truth(false, at);
    for &clause in clauses {
        let wanted = "a clause: `(TEST ACTION...)`";
        if clause.kind == Atom::FALSE {
            continue;
        }
        let forms = mdl.heap.expect_list(clause, wanted)?;
        let Some((&test, body)) = forms.split_first() else {
            return mdl.heap.mismatch(clause, wanted);
        };
        outcome = mdl.eval(test)?;
        if outcome.is_true() {
            return mdl.eval_sequence(body, outcome);
        }
    }
    Ok(outcome)
}

fn first_with_truth(mdl: &mut Mdl, forms: &[Value], truth: bool, at: Span) -> Eval {
    let mut outcome = Value::truth(!truth, at);
    for &form in forms {
        outcome = mdl.eval(form)?;
        if outcome.is_true() == truth {
            break;
        }
    }
    Ok(outcome)
}

fn first_value_with_truth(values: &[Value], truth: bool, at: Span) -> Value {
    let found = values.iter().find(|value| value.is_true() == truth).or(values.last());
    found.copied().unwrap_or(Value::truth(!truth, at))
}

fn activation(mdl: &Mdl, named: Option<&Value>, at: Span) -> Eval<i32> {
    match (named, mdl.innermost_block) {
        (Some(&value), _) if value.kind == Atom::ACTIVATION => mdl.heap.expect_number(value),
        (Some(&value), _) => mdl.heap.mismatch(value, "the activation of a block"),
        (None, Some(activation)) => Ok(activation),
        (None, None) => fail(at, "this is not inside a `PROG` or `REPEAT`"),
    }
}

fn error(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let mut words = Vec::new();
    for &value in args {
        let is_text = value.kind == Atom::STRING;
        words.push(if is_text { mdl.heap.text(value)? } else { mdl.heap.excerpt(value) });
    }
    fail(at, if words.is_empty() { "`ERROR` was called".into() } else { words.join(" ") })
}
