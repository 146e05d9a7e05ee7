//! The names in statements and expressions.

use super::{Meaning, Resolver};
use crate::analysis::extent;
use crate::arcturus::syntax::ast::{Expr, ExprKind, Name, Param, Statement};
use crate::arcturus::syntax::walk::{Part, Role};
use crate::arcturus::world::{PropertyType, Symbol};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

impl<'w> Resolver<'w> {
    /// Code with locals of its own.
    pub(super) fn routine(&mut self, params: &'w [Param], body: &'w [Statement]) {
        let outer = std::mem::take(&mut self.locals);
        params.iter().for_each(|param| self.name(Role::NewLocal, &param.name));
        self.part(Part::Body(body));
        let locals = std::mem::replace(&mut self.locals, outer);
        if let Some(last) = body.last().filter(|_| !locals.is_empty()) {
            let end = extent(self.world.sources, last.span);
            self.local_scopes.extend(locals.into_values().map(|first| (first, first.to(end))));
        }
    }

    fn part(&mut self, part: Part<'w>) {
        match part {
            Part::Value(value) => self.value(value),
            Part::Place(place) => match place.name() {
                Some(name) => self.place(name),
                None => self.value(place),
            },
            Part::Body(body) => body.iter().for_each(|statement| self.statement(statement)),
            Part::Deferred(body) => {
                let outer = self.locals.clone();
                self.part(Part::Body(body));
                self.locals = outer;
            }
            Part::Name(role, name) => self.name(role, name),
        }
    }

    fn statement(&mut self, statement: &'w Statement) {
        statement.parts().into_iter().for_each(|part| self.part(part));
        if let Some(block) = self.world.block_behind(statement) {
            self.meanings.insert(statement.span, Meaning::Symbol(Symbol::Block(block)));
        }
    }

    pub(super) fn value(&mut self, expr: &'w Expr) {
        expr.parts().into_iter().for_each(|part| self.part(part));
        if let ExprKind::Is(_, right) = &expr.kind
            && let Some(name) = right.name()
        {
            let quality = self.quality(name);
            self.record(name, quality);
        }
        if let ExprKind::Call(name, arguments) = &expr.kind
            && matches!(name.text.as_str(), "perform" | "action_id")
            && let Some(Meaning::Supplied(_)) = self.meanings.get(&name.span)
            && let Some(quoted) = arguments.first()
            && let Some(text) = quoted.plain_text()
        {
            let span =
                Span { start: quoted.span.start + 1, end: quoted.span.end - 1, ..quoted.span };
            self.action(&Name { text: text.to_owned(), span });
        }
    }

    pub(super) fn record(&mut self, name: &Name, meaning: Option<Meaning>) {
        self.meanings.extend(meaning.map(|meaning| (name.span, meaning)));
    }

    pub(super) fn name(&mut self, role: Role, name: &'w Name) {
        let world = self.world;
        let meaning = match role {
            Role::Value => self.as_value(name),
            Role::NewLocal => {
                Some(Meaning::Local(*self.locals.entry(&name.text).or_insert(name.span)))
            }
            Role::Callee => self.as_callee(name),
            Role::Kind => world.lookup_kind(name).map(Symbol::Kind).map(Meaning::Symbol),
            Role::Topic => self.topics.get(name.text.as_str()).copied().map(Meaning::Topic),
            Role::Property => world.property(name).map(Meaning::Property),
        };
        self.record(name, meaning);
    }

    pub(super) fn place(&mut self, name: &'w Name) {
        let backstage = (name.text == "scope").then_some(Meaning::Backstage);
        let named = self.as_value(name).filter(|meaning| !matches!(meaning, Meaning::Action(_)));
        self.record(name, named.or(backstage));
    }

    fn local(&self, name: &Name) -> Option<Meaning> {
        self.locals.get(name.text.as_str()).copied().map(Meaning::Local)
    }

    fn supplied(&self, name: &Name) -> Option<Meaning> {
        self.world.lookup_supplied(name).map(|supplied| Meaning::Supplied(supplied.name.span))
    }

    /// The nearest declaration wins, and a story's names come last for a granule.
    fn as_value(&self, name: &Name) -> Option<Meaning> {
        let world = self.world;
        let is_authored = world.is_authored(name.span);
        let action = world.grammar.action(&name.text).map(Meaning::Action);
        let supplied = world.lookup_supplied(name);
        ((name.text == "self").then_some(Meaning::This))
            .or_else(|| self.local(name))
            .or_else(|| world.lookup_near(name).map(Meaning::Symbol))
            .or_else(|| world.direction(&name.text).map(Meaning::Direction))
            .or_else(|| self.original(name))
            .or_else(|| supplied.filter(|it| it.params.is_empty()).and(self.supplied(name)))
            // No name of a story's can change what Cosmos means.
            .or(action.filter(|_| !is_authored))
            .or_else(|| world.lookup(name).map(Meaning::Symbol))
            .or_else(|| action.filter(|_| world.property(name).is_none()))
            .or_else(|| self.supplied(name))
    }

    fn original(&self, name: &Name) -> Option<Meaning> {
        self.original.filter(|_| name.text == "original").map(Meaning::Original)
    }

    /// Only a block can be called, so no local or object hides one.
    fn as_callee(&self, name: &Name) -> Option<Meaning> {
        let world = self.world;
        let near = world.lookup_near(name).filter(|symbol| matches!(symbol, Symbol::Block(_)));
        (near.map(Meaning::Symbol))
            .or_else(|| self.original(name))
            .or_else(|| self.supplied(name))
            .or_else(|| world.lookup_block(name).map(Symbol::Block).map(Meaning::Symbol))
            .or_else(|| self.local(name))
            .or_else(|| world.lookup(name).map(Meaning::Symbol))
    }

    /// The boolean property or the kind that a name on the right of `is` stands for.
    fn quality(&mut self, name: &Name) -> Option<Meaning> {
        let world = self.world;
        let near = world.lookup_near(name);
        // A story's own names mean nothing in the library's code.
        let in_reach = |span: Span| {
            world.tier(span) <= world.tier(name.span)
                || (near.is_none() && world.is_authored(name.span))
        };
        let attribute = world.property(name).filter(|&id| {
            let property = &world.properties[id];
            property.ty == PropertyType::Bool && property.span.is_some_and(in_reach)
        });
        let kind = world.lookup_kind(name).filter(|&id| in_reach(world.kinds[id].syntax.name.span));
        let quality =
            attribute.map(Meaning::Property).or(kind.map(Symbol::Kind).map(Meaning::Symbol))?;
        if matches!(near, Some(Symbol::Object(_))) {
            // A story's own name wins over a property that is not reserved.
            if attribute.is_some_and(|id| world.properties[id].yields) {
                return None;
            }
            let other = if attribute.is_some() { "a boolean property" } else { "a kind" };
            let message =
                format!("`{}` is both an object and {other}, so `is` is ambiguous", name.text);
            self.diagnostics.push(Diagnostic::error(name.span, message).hint("rename the object"));
        }
        Some(quality)
    }

    pub(super) fn action(&mut self, name: &Name) {
        self.record(name, self.world.grammar.action(&name.text).map(Meaning::Action));
    }
}
