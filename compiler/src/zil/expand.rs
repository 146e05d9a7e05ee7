//! Expands the macros in every routine, and turns all definitions into a `Tree`.

use std::rc::Rc;

use super::definitions::{self, Body, Definition};
use super::mdl::{Atom, Data, Eval, Mdl, Parameter, TableRef, Unwind, Value, fail, is_callable};
use super::tree::{self, Declared, Expansion, Kind, Name, Node, Place, Tree};
use crate::diagnostic::Diagnostic;
use crate::ids::Id;
use crate::source::{MAX_NESTING, Span};

/// A form in a routine becomes code, which costs far more than a step of evaluation.
const STEPS_PER_FORM: usize = 20;

/// Inside a routine these still run at compile time.
const DATA_FORMS: [&str; 6] = ["TABLE", "LTABLE", "PTABLE", "PLTABLE", "ITABLE", "VOC"];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Code,
    /// Already evaluated, so there is nothing to expand.
    Data,
    /// Data that keeps the types of `NAME:TYPE`.
    Pattern,
}

#[derive(Clone)]
struct Context {
    mode: Mode,
    expansion: Option<Rc<Expansion>>,
    depth: usize,
}

impl Context {
    fn new(mode: Mode) -> Self {
        Self { mode, expansion: None, depth: 0 }
    }

    fn place(&self, span: Span) -> Place {
        Place { span, expansion: self.expansion.clone() }
    }

    /// Adds the macro uses around this context to an error in evaluation.
    fn trace<T>(&self, result: Eval<T>, at: Span) -> Eval<T> {
        result.map_err(|unwind| self.place(at).traced(Unwind::into_diagnostic(*unwind)).into())
    }
}

/// Faults go to `mdl.diagnostics`, and leave the tree incomplete.
pub fn expand(mdl: &mut Mdl) -> Tree {
    let mut tree = Tree::default();
    let result = definitions::finish(mdl);
    mdl.report(result);
    // A macro can add definitions while these loops run.
    let mut next = 0;
    while let Some(definition) = mdl.definitions.named.get(next).filter(|_| !mdl.has_given_up()) {
        let result = add_definition(mdl, definition.clone(), &mut tree);
        mdl.report(result);
        next += 1;
    }
    let result = add_data(mdl, &mut tree);
    mdl.report(result);
    tree.settings = mdl.definitions.settings.clone();
    tree
}

fn add_definition(mdl: &mut Mdl, definition: Definition, tree: &mut Tree) -> Eval<()> {
    let (name, span) = (mdl.story_name(definition.name), definition.span);
    let data = Context::new(Mode::Data);
    match definition.body {
        Body::Routine(parts) => tree.routines.push(routine(mdl, name, span, &parts)?),
        Body::Object { is_room, properties } => {
            let properties = object_properties(mdl, &properties)?;
            tree.objects.push(tree::Object { name, span, is_room, properties });
        }
        Body::Global(value) => {
            tree.globals.push(tree::Variable { name, span, value: node(mdl, value, &data)? });
        }
        Body::Constant(value) => {
            tree.constants.push(tree::Variable { name, span, value: node(mdl, value, &data)? });
        }
    }
    Ok(())
}

/// A property that has a `PROPSPEC` holds what that function makes of it, less the first element.
fn object_properties(mdl: &mut Mdl, written: &[Value]) -> Eval<Vec<Node>> {
    let (data, mut properties) = (Context::new(Mode::Data), Vec::new());
    for &property in written {
        let name = mdl.heap.split(property).ok().flatten().filter(|_| property.kind == Atom::LIST);
        let indicator = Value::atom(Atom::PROPSPEC, property.span);
        let function = name.and_then(|(name, _)| mdl.association(name, indicator));
        let Some(((name, _), function)) = name.zip(function.filter(|function| function.is_true()))
        else {
            push_nodes(mdl, property, &data, &mut properties)?;
            continue;
        };
        let result = mdl.within_data(|mdl| mdl.call(function, &[property], property.span));
        let result = result.map_err(|unwind| {
            unwind.into_diagnostic().related(property.span, "in this property")
        })?;
        let values =
            mdl.heap.expect_list(result.at(property.span), "its `PROPSPEC` to give a list")?;
        let values = [&[name], values.get(1..).unwrap_or_default()].concat();
        let kind = Kind::Computed(nodes(mdl, &values, &data)?);
        properties.push(Node { kind, place: property.span.into() });
    }
    Ok(properties)
}

fn add_data(mdl: &mut Mdl, tree: &mut Tree) -> Eval<()> {
    if mdl.has_given_up() {
        return Ok(());
    }
    for (kind, parts, span) in mdl.definitions.declarations.clone() {
        let mode = if kind == Declared::Property { Mode::Pattern } else { Mode::Data };
        let parts = nodes(mdl, &parts, &Context::new(mode))?;
        if parts.is_empty() {
            return fail(span, "this declares nothing");
        }
        tree.declarations.push(tree::Declaration { kind, parts, span });
    }
    for index in 0..mdl.definitions.tables.len() {
        let table = mdl.definitions.tables[TableRef::new(index)].clone();
        let mut elements = Vec::new();
        for element in table.elements {
            elements.push((node(mdl, element.value, &Context::new(Mode::Data))?, element.is_byte));
        }
        tree.tables.push(tree::Table { elements, pure: table.pure });
    }
    Ok(())
}

fn routine(mdl: &mut Mdl, name: Name, span: Span, parts: &[Value]) -> Eval<tree::Routine> {
    let code = Context::new(Mode::Code);
    let (parameters, body) = mdl.parameters(parts, span)?;
    if let Some(Parameter { span, .. }) =
        parameters.rest.or(parameters.call).or(parameters.environment)
    {
        return fail(span, "only a macro or function can take any number of arguments");
    }
    let mut locals = Vec::new();
    for parameter in parameters.positional.iter().chain(&parameters.auxiliary) {
        let default = parameter.default.map(|value| node(mdl, value, &code)).transpose()?;
        let name = mdl.story_name(parameter.name);
        if matches!(&*name, "AUX" | "OPTIONAL") {
            return fail(parameter.span, format!("this needs its quotes: `\"{name}\"`"));
        }
        locals.push(tree::Local { name, span: parameter.span, default });
    }
    let last = parts.last().map(|part| part.span).filter(|last| last.file == span.file);
    Ok(tree::Routine {
        name,
        span,
        extent: span.to(last.unwrap_or(span)),
        locals,
        required: parameters.required,
        parameters: parameters.positional.len(),
        activation: parameters.activation.map(|atom| mdl.story_name(atom)),
        body: nodes(mdl, body, &code)?,
    })
}

fn nodes(mdl: &mut Mdl, values: &[Value], context: &Context) -> Eval<Vec<Node>> {
    let mut nodes = Vec::with_capacity(values.len());
    for &value in values {
        push_nodes(mdl, value, context, &mut nodes)?;
    }
    Ok(nodes)
}

fn node(mdl: &mut Mdl, value: Value, context: &Context) -> Eval<Node> {
    match <[Node; 1]>::try_from(nodes(mdl, &[value], context)?) {
        Ok([node]) => Ok(node),
        Err(_) => Err(context.place(value.span).error("this must give one value").into()),
    }
}

/// Usually pushes one node. A declaration or a remark gives none, and a splice gives its elements.
fn push_nodes(mdl: &mut Mdl, value: Value, outer: &Context, into: &mut Vec<Node>) -> Eval<()> {
    let context = Context { depth: outer.depth + 1, ..outer.clone() };
    let in_code = context.mode == Mode::Code;
    let steps = if value.kind == Atom::FORM { STEPS_PER_FORM } else { 1 };
    context.trace(mdl.heap.spend(steps, value.span), value.span)?;
    if context.depth > MAX_NESTING {
        return Err(too_deep(&context.place(value.span)).into());
    }
    if let Some(callee) = mdl.macro_of(value).filter(|_| in_code) {
        let (result, inner) = expand_once(mdl, callee, value, &context)?;
        return push_nodes(mdl, result, &inner, into);
    }
    match value.kind {
        Atom::DECL | Atom::SEMI => {}
        Atom::SPLICE => {
            let items = mdl.heap.items(value)?;
            into.extend(nodes(mdl, &items, &context)?);
        }
        Atom::FORM | Atom::LIST | Atom::ADECL | Atom::BYTE | Atom::WORD => {
            into.push(compound(mdl, value, &context)?);
        }
        _ => into.push(Node { kind: leaf(mdl, value)?, place: context.place(value.span) }),
    }
    Ok(())
}

#[cold]
fn too_deep(place: &Place) -> Diagnostic {
    let fault =
        place.error(format!("forms and macro expansions nest more than {MAX_NESTING} deep"));
    match &place.expansion {
        Some(expansion) => fault.hint(format!("`{}` may be expanding without end", expansion.name)),
        None => fault,
    }
}

#[inline(never)]
fn expand_once(
    mdl: &mut Mdl,
    callee: Value,
    form: Value,
    context: &Context,
) -> Eval<(Value, Context)> {
    let name = head(mdl, form).unwrap_or(Atom::MACRO);
    let result = context.trace(mdl.expand_macro(callee, form), form.span)?;
    let expansion = Expansion { name: mdl.heap.name(name).clone(), used: context.place(form.span) };
    Ok((result, Context { expansion: Some(Rc::new(expansion)), ..context.clone() }))
}

fn head(mdl: &Mdl, form: Value) -> Option<Atom> {
    mdl.heap.split(form).ok()??.0.as_atom()
}

fn compound(mdl: &mut Mdl, value: Value, context: &Context) -> Eval<Node> {
    if let Some(known) = context.trace(known_value(mdl, value, context), value.span)? {
        return node(mdl, known.at(value.span), &Context { mode: Mode::Data, ..context.clone() });
    }
    let kind = match (variable(mdl, value, context), value.data) {
        (Some(kind), _) => kind,
        (_, Data::Word(_)) => {
            sized(value, Node { kind: leaf(mdl, value)?, place: value.span.into() })
        }
        (_, Data::Vector(..)) => {
            let inner = mdl.undeclared(value.with_kind(Atom::ADECL))?;
            sized(value, node(mdl, inner, context)?)
        }
        _ => {
            let items = mdl.heap.items(value)?;
            let items = nodes(mdl, &items, context)?;
            match value.kind {
                Atom::LIST => Kind::List(items),
                _ if items.is_empty() => Kind::False,
                _ => Kind::Form(items),
            }
        }
    };
    Ok(Node { kind, place: context.place(value.span) })
}

fn sized(wrapper: Value, inner: Node) -> Kind {
    if wrapper.kind == Atom::BYTE { Kind::Byte(Box::new(inner)) } else { inner.kind }
}

/// The value of a form in code that is a table, a word, a quoted value, or a global that only
/// `SETG` has defined.
#[inline(never)]
fn known_value(mdl: &mut Mdl, form: Value, context: &Context) -> Eval<Option<Value>> {
    if form.kind != Atom::FORM || context.mode != Mode::Code {
        return Ok(None);
    }
    if let Some(name) = mdl.heap.marked(form, Atom::GVAL).and_then(Value::as_atom) {
        let value = mdl.globals.get(&name).filter(|_| !mdl.definitions.defines(name));
        return Ok(value.copied().filter(|&value| !is_callable(value)));
    }
    if let Some(quoted) = mdl.heap.marked(form, Atom::QUOTE) {
        return Ok(Some(quoted).filter(|quoted| quoted.kind != Atom::ATOM));
    }
    let is_data = head(mdl, form).is_some_and(|name| {
        DATA_FORMS.contains(&&**mdl.heap.name(name))
            && mdl.definitions.kind_of(name) != Some(Atom::ROUTINE)
    });
    is_data.then(|| mdl.eval(form)).transpose()
}

#[inline(never)]
fn variable(mdl: &mut Mdl, value: Value, context: &Context) -> Option<Kind> {
    if context.mode == Mode::Pattern && value.kind == Atom::ADECL {
        let [name, kind] = mdl.heap.items(value).ok()?[..] else { return None };
        let name_of = |value: Value| Some(mdl.heap.name(value.as_atom()?).clone());
        return Some(Kind::Typed(name_of(name)?, name_of(kind).unwrap_or("ANY".into())));
    }
    let name = |marker| Some(mdl.story_name(mdl.heap.marked(value, marker)?.as_atom()?));
    let local = name(Atom::LVAL).map(Kind::Local);
    local
        .or_else(|| name(Atom::GVAL).map(Kind::Global))
        .or_else(|| name(Atom::QUOTE).map(Kind::Quoted))
}

#[inline(never)]
fn leaf(mdl: &mut Mdl, value: Value) -> Eval<Kind> {
    // `,LIST` in data, ahead of an object of that name, evaluates to the built-in.
    if let Some(name) = mdl.builtin_name(value) {
        return Ok(Kind::Name(name.into()));
    }
    Ok(match (value.kind, value.data) {
        (Atom::FIX | Atom::BYTE | Atom::WORD, Data::Word(number)) => Kind::Number(number),
        (Atom::CHARACTER, Data::Word(code)) => {
            value.as_char().map_or(Kind::Number(code), Kind::Character)
        }
        (Atom::FALSE, _) => Kind::False,
        (Atom::STRING, _) => Kind::Text(mdl.heap.text(value)?),
        (
            Atom::ATOM | Atom::ROUTINE | Atom::OBJECT | Atom::GLOBAL | Atom::CONSTANT,
            Data::Atom(atom),
        ) => Kind::Name(mdl.story_name(atom)),
        (Atom::VOC, Data::Atom(atom)) => Kind::Word(mdl.heap.name(atom).clone()),
        (_, Data::Table(table, offset)) => Kind::Table(table, offset),
        _ => Kind::Other(mdl.heap.excerpt(value)),
    })
}
