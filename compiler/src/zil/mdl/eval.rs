//! The rules of evaluation.

use super::types::Handled;
use super::{ANY, Atom, Builtin, Data, Eval, Mdl, Unwind, Value, fail};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Keeps the deepest evaluation within a stack of 1 MB.
const MAX_DEPTH: usize = 700;

/// The built-ins that macros commonly pass to `MAPF`, which no variable of the story hides.
const COLLECTORS: [&str; 7] = ["LIST", "FORM", "VECTOR", "STRING", "LENGTH", "MIN", "MAX"];

impl Mdl<'_> {
    pub fn eval(&mut self, value: Value) -> Eval {
        match self.types.handler(Handled::Eval, value.kind) {
            None => self.eval_as_usual(value),
            Some(handler) => self.eval_with(handler, value),
        }
    }

    #[cold]
    fn eval_with(&mut self, handler: Value, value: Value) -> Eval {
        if handler.kind != Atom::ATOM {
            return self.call(handler, &[value], value.span);
        }
        let changed = self.change_type(value, handler)?;
        self.eval_as_usual(changed)
    }

    fn eval_as_usual(&mut self, value: Value) -> Eval {
        match value.kind {
            Atom::FORM => self.nested(value.span, |mdl| mdl.eval_form(value)),
            Atom::LIST | Atom::VECTOR | Atom::ADECL => {
                self.nested(value.span, |mdl| mdl.eval_structure(value))
            }
            Atom::SEGMENT => fail(value.span, "a segment can only stand inside a list or a form"),
            _ => Ok(value),
        }
    }

    /// Evaluates a form out of which no `RETURN` or `MAPRET` may lead.
    pub fn eval_to_end(&mut self, value: Value) -> Eval {
        self.eval(value).map_err(|unwind| unwind.into_diagnostic().into())
    }

    /// Runs `work` as one step and one level of evaluation.
    pub fn nested<T>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        self.heap.spend(1, at)?;
        if self.depth >= MAX_DEPTH {
            return too_deep(at);
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Runs `work` where `,NAME` may refer to a definition that comes later.
    pub fn within_data<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        let outer = std::mem::replace(&mut self.in_data, true);
        let result = work(self);
        self.in_data = outer;
        result
    }

    /// `,NAME`. An object or routine has no value until the story is laid out, so it stands for
    /// itself.
    pub(super) fn global_value(&self, name: Value) -> Eval {
        let atom = self.heap.expect_atom(name)?;
        let defined = self.definitions.defines(atom);
        // A variable of the story may share its name with a built-in, which then serves calls.
        let variable = || {
            let is_collector = COLLECTORS.contains(&&**self.heap.name(atom));
            self.definitions.value_of(atom).filter(|_| !is_collector)
        };
        match self.globals.get(&atom) {
            Some(value) if !is_callable(*value) => Ok(*value),
            Some(_) if defined && variable().is_some() => Ok(variable().unwrap_or(name)),
            Some(value) if !(self.in_data && defined) => Ok(value.at(name.span)),
            _ if self.in_data || defined => Ok(name),
            _ => Err(self.unassigned(name, "has no global value").into()),
        }
    }

    fn unassigned(&self, name: Value, fault: &str) -> Diagnostic {
        let text = self.heap.excerpt(name);
        let known = self.globals.keys().map(|&atom| &**self.heap.name(atom));
        Diagnostic::error(name.span, format!("`{text}` {fault}")).suggest(&text, known)
    }

    #[inline(never)]
    fn eval_structure(&mut self, structure: Value) -> Eval {
        if structure.kind == Atom::ADECL {
            let inner = self.undeclared(structure)?;
            return self.eval(inner);
        }
        let items = self.heap.items(structure)?;
        if structure.kind == Atom::VECTOR {
            let values = self.eval_all(&items)?;
            return self.heap.vector(Atom::VECTOR, values, structure.span);
        }
        // A list that ends in a segment shares that segment's cells.
        let (front, last) = match items.split_last() {
            Some((last, front)) if last.kind == Atom::SEGMENT => (front, Some(*last)),
            _ => (&items[..], None),
        };
        let mut values = self.eval_all(front)?;
        let mut tail = None;
        if let Some(last) = last {
            match self.eval(last.with_kind(Atom::FORM))? {
                Value { data: Data::List(cells), .. } => tail = cells,
                other => values.extend(self.heap.items(other.at(last.span))?),
            }
        }
        self.heap.list_onto(&values, tail, structure.span)
    }

    /// The `X` of `X:TYPE`, or any other value as it is.
    pub fn undeclared(&self, value: Value) -> Eval {
        if value.kind != Atom::ADECL {
            return Ok(value);
        }
        let first = self.heap.split(value)?;
        first.map_or_else(|| self.heap.mismatch(value, "`NAME:TYPE`"), |(inner, _)| Ok(inner))
    }

    /// Evaluates each item, and splices in the elements of each segment.
    pub fn eval_all(&mut self, items: &[Value]) -> Eval<Vec<Value>> {
        let mut values = Vec::with_capacity(items.len());
        for &item in items {
            self.eval_into(item, &mut values)?;
        }
        Ok(values)
    }

    pub(super) fn eval_into(&mut self, item: Value, values: &mut Vec<Value>) -> Eval<()> {
        if item.kind == Atom::SEGMENT {
            let structure = self.eval(item.with_kind(Atom::FORM))?;
            values.extend(self.heap.items(structure.at(item.span))?);
            return Ok(());
        }
        match self.eval(item)? {
            splice if splice.kind == Atom::SPLICE && self.macro_of(item).is_some() => {
                values.extend(self.heap.items(splice)?);
            }
            value => values.push(value),
        }
        Ok(())
    }

    /// The value of the last form, or `empty` if there is none.
    pub fn eval_sequence(&mut self, forms: &[Value], empty: Value) -> Eval {
        forms.iter().try_fold(empty, |_, &form| self.eval(form))
    }

    fn eval_form(&mut self, form: Value) -> Eval {
        let items = self.heap.items(form)?;
        let Some((&head, arguments)) = items.split_first() else {
            return Ok(Value::truth(false, form.span));
        };
        let callee = self.callee(head)?;
        match callee.kind {
            Atom::FSUBR => self.call_builtin(callee, arguments, form.span),
            Atom::MACRO => {
                let expansion = self.expand_macro(callee, form)?;
                if expansion.kind != Atom::SPLICE {
                    return self.eval(expansion);
                }
                let forms = self.heap.items(expansion)?;
                let values = self.eval_all(&forms)?;
                self.heap.list(Atom::SPLICE, &values, form.span)
            }
            Atom::FUNCTION => self.nested(form.span, |mdl| mdl.call_form(callee, form)),
            _ => {
                let arguments = self.eval_all(arguments)?;
                self.apply(callee, &arguments, form.span)
            }
        }
    }

    #[inline(never)]
    fn callee(&mut self, head: Value) -> Eval {
        let Some(atom) = head.as_atom() else {
            return self.eval(head);
        };
        match self.globals.get(&atom).or(self.locals.get(&atom)) {
            Some(value) => Ok(*value),
            None if self.definitions.defines(atom) => {
                let name = self.heap.name(atom);
                fail(
                    head.span,
                    format!("`{name}` is part of the story, so only a routine can call it"),
                )
            }
            None => {
                let fault = self.unassigned(head, "is not a definition, macro or function");
                let hint = "a definition holds only constants: name a routine without `<>`, and \
                            work out other values in `GO`";
                Err(if self.in_data && fault.hint.is_none() { fault.hint(hint) } else { fault }
                    .into())
            }
        }
    }

    /// The macro that `form` calls, if it calls one.
    pub fn macro_of(&self, form: Value) -> Option<Value> {
        let (Atom::FORM, Data::List(Some(first))) = (form.kind, form.data) else { return None };
        let callee = self.globals.get(&self.heap.cells[first].value.as_atom()?)?;
        (callee.kind == Atom::MACRO).then_some(*callee)
    }

    /// Expands `item` until it is no macro, and adds it or, for a splice, its elements.
    pub fn expand_into(&mut self, item: Value, items: &mut Vec<Value>) -> Eval<()> {
        let parts = match self.macro_of(item) {
            Some(callee) => vec![self.expand_macro(callee, item)?],
            None if item.kind == Atom::SPLICE => self.heap.items(item)?,
            None => {
                items.push(item);
                return Ok(());
            }
        };
        self.nested(item.span, |mdl| {
            parts.into_iter().try_for_each(|part| mdl.expand_into(part, items))
        })
    }

    /// Expands `form` once.
    pub fn expand_macro(&mut self, callee: Value, form: Value) -> Eval {
        match self.heap.split(callee)? {
            Some((function, _)) if function.kind == Atom::FUNCTION => {
                self.nested(form.span, |mdl| mdl.call_form(function, form))
            }
            // A built-in macro gets the rest of its own list ahead of the arguments.
            Some((builtin, bound)) if builtin.kind == Atom::FSUBR => {
                let mut arguments = self.heap.items(bound)?;
                arguments.extend(self.heap.items(form)?.into_iter().skip(1));
                self.nested(form.span, |mdl| mdl.call_builtin(builtin, &arguments, form.span))
            }
            _ => self.heap.mismatch(callee.at(form.span), "a macro that holds a function"),
        }
    }

    /// Calls `callee`, or the function that it names, as one level of evaluation.
    pub fn call(&mut self, callee: Value, arguments: &[Value], at: Span) -> Eval {
        let callee = if callee.kind == Atom::ATOM { self.callee(callee)? } else { callee };
        self.nested(at, |mdl| mdl.apply(callee, arguments, at))
    }

    /// Calls `callee` with arguments that are already values.
    pub(super) fn apply(&mut self, callee: Value, arguments: &[Value], at: Span) -> Eval {
        match (callee.kind, arguments) {
            (Atom::SUBR, _) => self.call_builtin(callee, arguments, at),
            (Atom::FSUBR | Atom::MACRO, _) => self.apply_quoted(callee, arguments, at),
            (Atom::FUNCTION, _) => self.nested(at, |mdl| mdl.call_values(callee, arguments, at)),
            (Atom::FIX, &[structure]) => self.nth(structure, callee, at),
            (Atom::FIX, &[structure, value]) => self.put(structure, callee, value, at),
            (Atom::OFFSET, _) => self.nested(at, |mdl| mdl.apply_offset(callee, arguments, at)),
            _ => match self.types.handler(Handled::Apply, callee.kind) {
                Some(model) if model.kind == Atom::ATOM => {
                    let changed = self.change_type(callee, model)?;
                    self.call(changed, arguments, at)
                }
                Some(handler) => self.call(handler, &[&[callee], arguments].concat(), at),
                None => self.heap.mismatch(callee.at(at), "a function"),
            },
        }
    }

    /// For what evaluates its own arguments, such as `TABLE` or the macro of a structure's field.
    #[inline(never)]
    fn apply_quoted(&mut self, callee: Value, arguments: &[Value], at: Span) -> Eval {
        let mut parts = vec![callee];
        for &value in arguments {
            let is_inert = !matches!(value.data, Data::List(Some(_)) | Data::Vector(..));
            parts.push(if is_inert { value } else { self.heap.form("QUOTE", &[value], at)? });
        }
        let form = self.heap.list(Atom::FORM, &parts, at)?;
        self.eval(form)
    }

    fn call_builtin(&mut self, callee: Value, arguments: &[Value], at: Span) -> Eval {
        let Some(builtin) = self.builtins.get(self.heap.expect_count(callee)?) else {
            return self.heap.mismatch(callee.at(at), "a function");
        };
        if !(builtin.least..=builtin.most).contains(&arguments.len()) {
            return wrong_count(builtin, arguments.len(), at);
        }
        (builtin.run)(self, arguments, at).map_err(|unwind| within(unwind, at))
    }
}

pub fn is_callable(value: Value) -> bool {
    matches!(value.kind, Atom::SUBR | Atom::FSUBR | Atom::FUNCTION | Atom::MACRO)
}

/// A value that came from far away is blamed where it was made, so also show where it was used.
#[cold]
fn within(mut unwind: Box<Unwind>, call: Span) -> Box<Unwind> {
    if let Unwind::Error(Diagnostic { span: Some(span), related, .. }) = &mut *unwind {
        let inside = span.file == call.file && (call.start..=call.end).contains(&span.start);
        if !inside && related.is_empty() && span.file == call.file {
            related.push((call, "while evaluating this".into()));
        }
    }
    unwind
}

#[cold]
fn too_deep<T>(at: Span) -> Eval<T> {
    Err(Diagnostic::error(at, format!("evaluation nests more than {MAX_DEPTH} deep"))
        .hint("a macro or function may be calling itself without end")
        .into())
}

#[cold]
fn wrong_count(builtin: &Builtin, given: usize, at: Span) -> Eval {
    fail(at, count_message(builtin.names, builtin.least, builtin.most, given))
}

/// "`NAME` takes 2 arguments, not 3".
pub fn count_message(name: &str, least: usize, most: usize, given: usize) -> String {
    let plural = |count| if count == 1 { "argument" } else { "arguments" };
    let wanted = match most {
        ANY => format!("at least {least} {}", plural(least)),
        _ if most == least => format!("{least} {}", plural(least)),
        _ => format!("{least} to {most} arguments"),
    };
    format!("`{name}` takes {wanted}, not {given}")
}
