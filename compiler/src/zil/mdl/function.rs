//! Argument lists, and the calling of functions and blocks.

use super::bindings::Frame;
use super::{ANY, Atom, Data, Eval, Mdl, Unwind, Value, count_message, fail};
use crate::source::Span;

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: Atom,
    pub span: Span,
    /// Written `'NAME`: it receives its argument unevaluated.
    pub quoted: bool,
    pub default: Option<Value>,
}

/// An argument list, such as `(A "OPTIONAL" (B 1) "AUX" C)`.
#[derive(Default)]
pub struct Parameters {
    /// The required ones, then the optional ones.
    pub positional: Vec<Parameter>,
    pub required: usize,
    /// `"TUPLE"`, or `"ARGS"` if it is quoted.
    pub rest: Option<Parameter>,
    pub auxiliary: Vec<Parameter>,
    /// `"CALL"`: receives the whole form.
    pub call: Option<Parameter>,
    /// `"BIND"`: receives the environment of the call.
    pub environment: Option<Parameter>,
    /// A name by which `RETURN` and `AGAIN` reach this function or block.
    pub activation: Option<Atom>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Required,
    Optional,
    Rest { quoted: bool },
    Auxiliary,
    Call,
    Environment,
    Activation,
}

impl Mdl<'_> {
    /// Splits `ACTIVATION (PARAMETERS) BODY...`, where the first part may be left out.
    pub fn parameters<'v>(
        &mut self,
        parts: &'v [Value],
        at: Span,
    ) -> Eval<(Parameters, &'v [Value])> {
        let activation = parts.first().and_then(|first| first.as_atom());
        let Some((&list, body)) = parts[usize::from(activation.is_some())..].split_first() else {
            return fail(at, "an argument list is missing here; an empty one is written `()`");
        };
        let mut parameters = Parameters { activation, ..Parameters::default() };
        let mut section = Section::Required;
        let mut items = Vec::new();
        for item in self.heap.expect_list(list, "an argument list, such as `()`")? {
            self.expand_into(item, &mut items)?;
        }
        for item in items {
            if item.kind == Atom::STRING {
                section = self.section(item, &parameters)?;
                continue;
            }
            let parameter = self.parameter(item)?;
            match section {
                Section::Required | Section::Optional => {
                    if section == Section::Required && parameter.default.is_none() {
                        parameters.required += 1;
                    } else {
                        section = Section::Optional;
                    }
                    parameters.positional.push(parameter);
                }
                Section::Rest { quoted } => {
                    parameters.rest = Some(Parameter { quoted, ..parameter });
                    section = Section::Auxiliary;
                }
                Section::Auxiliary => parameters.auxiliary.push(parameter),
                Section::Call => parameters.call = Some(parameter),
                Section::Environment => {
                    parameters.environment = Some(parameter);
                    section = Section::Required;
                }
                Section::Activation => parameters.activation = Some(parameter.name),
            }
        }
        Ok((parameters, body))
    }

    fn section(&mut self, marker: Value, before: &Parameters) -> Eval<Section> {
        Ok(match &*self.heap.text(marker)?.to_uppercase() {
            "OPT" | "OPTIONAL" if !before.auxiliary.is_empty() => {
                return fail(marker.span, "\"OPTIONAL\" must come before \"AUX\"");
            }
            "OPT" | "OPTIONAL" => Section::Optional,
            "ARGS" => Section::Rest { quoted: true },
            "TUPLE" => Section::Rest { quoted: false },
            "AUX" | "EXTRA" => Section::Auxiliary,
            "CALL" => Section::Call,
            "BIND" => Section::Environment,
            "NAME" | "ACT" => Section::Activation,
            _ => {
                let wanted = r#""OPTIONAL", "AUX", "ARGS", "TUPLE", "CALL", "BIND" or "NAME""#;
                return self.heap.mismatch(marker, wanted);
            }
        })
    }

    fn parameter(&mut self, item: Value) -> Eval<Parameter> {
        let (name, default) = match item.kind {
            Atom::LIST => match self.heap.items(item)?[..] {
                [name, default] => (name, Some(default)),
                _ => return self.heap.mismatch(item, "`(NAME VALUE)`"),
            },
            _ => (item, None),
        };
        let name = self.undeclared(name)?;
        let quoted = self.heap.marked(name, Atom::QUOTE);
        let name = self.undeclared(quoted.unwrap_or(name))?;
        let (atom, span) = (self.heap.expect_atom(name)?, name.span);
        Ok(Parameter { name: atom, span, quoted: quoted.is_some(), default })
    }

    /// Calls `function` with the arguments in `form`, evaluating those that it does not quote.
    #[inline(never)]
    pub(super) fn call_form(&mut self, function: Value, form: Value) -> Eval {
        let parts = self.heap.items(function)?;
        let (parameters, body) = self.parameters(&parts, function.span)?;
        let items = self.heap.items(form)?;
        let mut values = Vec::new();
        for &item in items.iter().skip(1).filter(|_| parameters.call.is_none()) {
            let receiver = parameters.positional.get(values.len()).or(parameters.rest.as_ref());
            if receiver.is_some_and(|parameter| parameter.quoted) {
                values.push(item);
            } else {
                self.eval_into(item, &mut values)?;
            }
        }
        let name = items.first().and_then(|head| head.as_atom()).unwrap_or(Atom::FUNCTION);
        self.check_count(name, &parameters, values.len(), form.span)?;
        self.enter(&parameters, body, &values, form, Block::FUNCTION)
            .map_err(|unwind| self.traced(unwind, name, form.span))
    }

    pub(super) fn call_values(&mut self, function: Value, values: &[Value], at: Span) -> Eval {
        let parts = self.heap.items(function)?;
        let (parameters, body) = self.parameters(&parts, function.span)?;
        self.check_count(Atom::FUNCTION, &parameters, values.len(), at)?;
        self.enter(&parameters, body, values, Value::truth(false, at), Block::FUNCTION)
    }

    fn check_count(&self, name: Atom, parameters: &Parameters, given: usize, at: Span) -> Eval<()> {
        let most = if parameters.rest.is_some() { ANY } else { parameters.positional.len() };
        if (parameters.required..=most).contains(&given) {
            return Ok(());
        }
        fail(at, count_message(self.heap.name(name), parameters.required, most, given))
    }

    /// Notes the innermost and the outermost of the calls that led to an error.
    #[cold]
    fn traced(&self, mut unwind: Box<Unwind>, name: Atom, call: Span) -> Box<Unwind> {
        if let Unwind::Error(diagnostic) = &mut *unwind {
            diagnostic.related.truncate(1);
            if diagnostic.related.first().is_none_or(|(span, _)| *span != call) {
                diagnostic
                    .related
                    .push((call, format!("in this use of `{}`", self.heap.name(name))));
            }
        }
        unwind
    }

    /// `PROG`, `REPEAT` and `BIND`.
    pub(super) fn run_block(&mut self, parts: &[Value], block: Block, at: Span) -> Eval {
        let (parameters, body) = self.parameters(parts, at)?;
        self.enter(&parameters, body, &[], Value::truth(false, at), block)
    }

    fn enter(
        &mut self,
        parameters: &Parameters,
        body: &[Value],
        values: &[Value],
        call: Value,
        block: Block,
    ) -> Eval {
        self.activations += 1;
        let caller = self.frames.last().map_or(0, |frame| frame.activation);
        let (activation, mark, outer) =
            (self.activations, self.shadowed.len(), self.innermost_block);
        self.frames.push(Frame { activation, shadowed: mark });
        if let Some(Parameter { name, .. }) = parameters.environment {
            self.bind(name, Some(Value::new(Atom::ENVIRONMENT, Data::Word(caller), call.span)));
        }
        let mut result = self.bind_all(parameters, values, call, activation).map(|()| call);
        if block.catches {
            self.innermost_block = Some(activation);
        }
        while result.is_ok() {
            result = self.heap.spend(1, call.span).map(|()| call);
            result = result.and_then(|_| self.eval_sequence(body, Value::truth(false, call.span)));
            match result.as_ref().map_err(|unwind| &**unwind) {
                Ok(_) if !block.repeats => break,
                Err(&Unwind::Return(target, value)) if target == activation => {
                    result = Ok(value);
                    break;
                }
                Err(&Unwind::Again(target, _)) if target == activation => result = Ok(call),
                _ => {}
            }
        }
        self.innermost_block = outer;
        self.frames.pop();
        self.unbind(mark);
        result
    }

    #[inline(never)]
    fn bind_all(
        &mut self,
        parameters: &Parameters,
        values: &[Value],
        call: Value,
        activation: i32,
    ) -> Eval<()> {
        if let Some(name) = parameters.activation {
            self.bind(name, Some(Value::new(Atom::ACTIVATION, Data::Word(activation), call.span)));
        }
        if let Some(parameter) = parameters.call {
            self.bind(parameter.name, Some(call));
        }
        for (index, parameter) in parameters.positional.iter().enumerate() {
            self.bind_parameter(parameter, values.get(index).copied())?;
        }
        if let Some(parameter) = parameters.rest {
            let rest = values.get(parameters.positional.len()..).unwrap_or_default();
            let list = self.heap.list(Atom::LIST, rest, call.span)?;
            self.bind(parameter.name, Some(list));
        }
        parameters.auxiliary.iter().try_for_each(|parameter| self.bind_parameter(parameter, None))
    }

    fn bind_parameter(&mut self, parameter: &Parameter, argument: Option<Value>) -> Eval<()> {
        let value = match (argument, parameter.default) {
            (None, Some(default)) => Some(self.eval(default)?),
            _ => argument,
        };
        self.bind(parameter.name, value);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    /// Whether a `RETURN` or `AGAIN` that names no activation means this block.
    pub catches: bool,
    pub repeats: bool,
}

impl Block {
    pub const FUNCTION: Self = Self { catches: false, repeats: false };
    pub const PROG: Self = Self { catches: true, repeats: false };
    pub const REPEAT: Self = Self { catches: true, repeats: true };
}
