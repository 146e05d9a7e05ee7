//! What the author's code shows that it expects of the library. These are read from the syntax,
//! since the grammar and the objects depend on them.

use std::collections::HashSet;

use super::{Owner, Symbol, Trigger, World};
use crate::arcturus::syntax::ast::{Declaration, Expr, ExprKind, Handler, Member, Name};
use crate::arcturus::syntax::ast::{Param, PropertyValue, Statement, StatementKind};
use crate::arcturus::syntax::walk::{self, Part, Role};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;

/// A routine of the author's.
pub struct Code<'a> {
    /// The name of the object or kind that is its `self`.
    owner: Option<&'a Name>,
    params: &'a [Param],
    pub statements: Vec<&'a Statement>,
    pub expressions: Vec<&'a Expr>,
}

impl<'a> Code<'a> {
    fn new(owner: Option<&'a Name>, guard: Option<&'a Expr>, body: &'a [Statement]) -> Self {
        let mut expressions = walk::expressions(body);
        expressions.extend(walk::within(guard));
        Self { owner, params: &[], statements: walk::statements(body), expressions }
    }

    pub fn of(handler: &'a Handler) -> Self {
        Self::new(None, handler.guard.as_ref(), &handler.body)
    }

    fn has_local(&self, text: &str) -> bool {
        let declares = |part| matches!(part, Part::Name(Role::NewLocal, name) if name.text == text);
        self.params.iter().any(|param| param.name.text == text)
            || self.statements.iter().any(|statement| statement.parts().into_iter().any(declares))
    }

    pub fn reads(&self, text: &str) -> Option<&'a Name> {
        let mut names = self.expressions.iter().filter_map(|expr| expr.name());
        names.find(|name| name.text == text).filter(|_| !self.has_local(text))
    }

    /// Whether it asks if the variable of one of these names is `nothing`.
    pub fn tests_for_nothing(&self, names: &[&str]) -> bool {
        let is_it = |expr: &Expr| expr.name().is_some_and(|name| names.contains(&&*name.text));
        let is_none = |expr: &Expr| matches!(expr.kind, ExprKind::Nothing | ExprKind::Number(0));
        let switches = |statement: &&Statement| {
            matches!(&statement.kind, StatementKind::Switch(subject, cases, _)
                if is_it(subject) && cases.iter().flat_map(|case| &case.0).any(is_none))
        };
        self.statements.iter().any(switches)
            || self.expressions.iter().any(|expr| match &expr.kind {
                ExprKind::Is(a, b) => (is_it(a) && is_none(b)) || (is_none(a) && is_it(b)),
                ExprKind::Or(all) => {
                    all.iter().any(is_none) && walk::within(all).into_iter().any(is_it)
                }
                _ => false,
            })
    }

    fn calls(&self, block: &str) -> impl Iterator<Item = (&'a Name, &'a [Expr])> {
        self.expressions.iter().filter_map(move |expr| match &expr.kind {
            ExprKind::Call(name, arguments) if name.text == block => Some((name, &arguments[..])),
            _ => None,
        })
    }

    /// The objects on which it may clear this attribute.
    fn clears(&self, attribute: &str) -> impl Iterator<Item = &'a Expr> {
        self.statements.iter().filter_map(move |statement| match &statement.kind {
            StatementKind::Now(object, name, false) if name.text == attribute => Some(object),
            StatementKind::Change(Expr { kind: ExprKind::Dot(object, name), .. }, _)
                if name.text == attribute =>
            {
                Some(&**object)
            }
            _ => None,
        })
    }

    /// The places where it puts the player.
    fn player_moves(&self) -> Vec<&'a Expr> {
        let moves = self.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Move(object, place) if is_named(object, "player") => Some(place),
            _ => None,
        });
        moves.chain(self.calls("teleport").filter_map(|(_, places)| places.first())).collect()
    }

    /// What it compares the player's place with.
    fn player_tests(&self) -> impl Iterator<Item = &'a Expr> {
        let is_place = |expr: &Expr| {
            matches!(&expr.kind, ExprKind::Call(name, arguments)
                if name.text == "parent_of" && arguments.iter().any(|it| is_named(it, "player")))
        };
        self.expressions.iter().filter_map(move |expr| match &expr.kind {
            ExprKind::In(inner, place) | ExprKind::Within(inner, place)
                if is_named(inner, "player") =>
            {
                Some(&**place)
            }
            ExprKind::Is(a, b) if is_place(a) => Some(&**b),
            ExprKind::Is(a, b) if is_place(b) => Some(&**a),
            _ => None,
        })
    }
}

fn is_named(expr: &Expr, text: &str) -> bool {
    expr.name().is_some_and(|name| name.text == text)
}

fn member_code<'a>(owner: &'a Name, member: &'a Member, all: &mut Vec<Code<'a>>) {
    let mut add = |guard, body| all.push(Code::new(Some(owner), guard, body));
    match member {
        Member::Property(property) => match &property.value {
            PropertyValue::Computed(body) => add(None, body),
            PropertyValue::Value(value) => add(Some(value), &[]),
            _ => {}
        },
        Member::Handler(handler) => add(handler.guard.as_ref(), &handler.body),
        Member::Grains(grains) => grains.iter().for_each(|grain| add(None, &grain.body)),
        Member::Topic(topic) => add(topic.guard.as_ref(), &topic.body),
        Member::Ambience(ambience) => {
            add(ambience.guard.as_ref(), &[]);
            ambience.lines.iter().for_each(|(_, guard)| add(guard.as_ref(), &[]));
        }
        _ => {}
    }
}

impl<'a> World<'a> {
    pub(super) fn gather_code(&mut self) {
        let mut all = Vec::new();
        let units = self
            .loaded
            .units
            .iter()
            .filter(|unit| self.is_authored(crate::source::Span::new(unit.file, 0, 0)));
        for declaration in units.flat_map(|unit| &unit.declarations) {
            let owner = match declaration {
                Declaration::Kind(owner) => owner,
                Declaration::Object(object) => &object.owner,
                Declaration::Extension(name, member) => {
                    member_code(name, member, &mut all);
                    continue;
                }
                Declaration::Block(block) => {
                    all.push(Code { params: &block.params, ..Code::new(None, None, &block.body) });
                    continue;
                }
                Declaration::Hint(hint) => {
                    all.push(Code::new(None, hint.guard.as_ref(), &[]));
                    all.extend(hint.answers.iter().map(|(line, guard)| {
                        Code::new(None, guard.as_ref(), std::slice::from_ref(line))
                    }));
                    continue;
                }
                Declaration::Rule(rule) => {
                    all.push(Code::of(rule));
                    continue;
                }
                _ => continue,
            };
            owner.members.iter().for_each(|member| member_code(&owner.name, member, &mut all));
        }
        self.code = all;
    }

    /// Whether the story reads the library's `number` or `letters`, and not a name of its own.
    pub(super) fn reads_input(&self, text: &str) -> bool {
        let is_own = |name: &Name| {
            self.in_scope(name).is_some_and(|symbol| Some(symbol) != self.library(text))
        };
        self.code.iter().filter_map(|code| code.reads(text)).any(|name| !is_own(name))
    }

    /// The objects that a name stands for, if it is that of an object or a kind, or is `self`.
    fn named_objects(&self, code: Option<&Code>, name: &Name) -> Option<Vec<ObjectId>> {
        let name = if name.text == "self" { code?.owner? } else { name };
        match self.resolve(name)? {
            Symbol::Object(object) => Some(vec![object]),
            Symbol::Kind(kind) => Some(self.instances(kind).collect()),
            _ => None,
        }
    }

    fn objects_in(&self, code: &Code, expr: &Expr) -> Option<Vec<ObjectId>> {
        self.named_objects(Some(code), expr.name()?)
    }

    /// The objects that the expressions may be. `None` if that could be any.
    fn reach_of(&self, pick: impl Fn(&Code<'a>) -> Vec<&'a Expr>) -> Option<HashSet<ObjectId>> {
        let mut found = HashSet::new();
        for code in &self.code {
            for expr in pick(code) {
                found.extend(self.objects_in(code, expr)?);
            }
        }
        Some(found)
    }

    /// The components that a statement could hand over or set free.
    pub(super) fn detachable(&self) -> Option<HashSet<ObjectId>> {
        self.reach_of(|code| {
            let gained = code.calls("gain").filter_map(|(_, arguments)| arguments.first());
            gained.chain(code.clears("component")).collect()
        })
    }

    pub fn unlocked_by_code(&self) -> Option<HashSet<ObjectId>> {
        self.reach_of(|code| code.clears("locked").collect())
    }

    /// Whether the story's code may put the player in something that is no room.
    pub fn seats_player(&self) -> bool {
        let places = self.reach_of(|code| {
            let mut places = code.player_moves();
            places.retain(|place| !is_named(place, "here"));
            places
        });
        places.is_none_or(|places| places.iter().any(|&place| !self.objects[place].syntax.is_room))
    }

    /// The things in which the story's code expects the player to be.
    pub(super) fn expected_seats(&self) -> HashSet<ObjectId> {
        let mut seats = HashSet::new();
        for code in &self.code {
            let conveyed = code.calls("convey").filter_map(|(_, arguments)| arguments.first());
            for place in code.player_moves().into_iter().chain(code.player_tests()).chain(conveyed)
            {
                seats.extend(self.objects_in(code, place).into_iter().flatten());
            }
        }
        let moves = ["enter", "exit"].map(|name| self.grammar.action(name));
        for handler in self.handlers.values().filter(|it| self.is_authored(it.syntax.span)) {
            let is_move = |trigger: &Trigger| matches!(trigger, Trigger::Action(id) | Trigger::After(id) if moves.contains(&Some(*id)));
            if handler.triggers.iter().any(is_move) {
                let code = Code::of(handler.syntax);
                let owner = handler.owner.map(|owner| self.owner_name(owner));
                let names = code.expressions.iter().filter_map(|expr| expr.name());
                let names = names.chain(handler.syntax.pattern.iter().flatten()).chain(owner);
                seats.extend(names.filter_map(|name| self.named_objects(None, name)).flatten());
            }
        }
        seats
    }

    /// The library leaves `exposed`, `prefer` and `carry_limit` to a story that uses them itself.
    pub(super) fn note_own_names(&mut self) {
        let tests_exposed = |code: &Code<'a>| {
            code.expressions.iter().find_map(|expr| match &expr.kind {
                ExprKind::Is(_, right) => right.name().filter(|name| name.text == "exposed"),
                ExprKind::Dot(_, name) => Some(name).filter(|name| name.text == "exposed"),
                _ => None,
            })
        };
        let take = self.grammar.action("take").map(Trigger::Action);
        let on_take = self
            .handlers
            .values()
            .filter(|handler| take.is_some_and(|take| handler.triggers.contains(&take)));
        let uses = [
            self.code.iter().find_map(tests_exposed).filter(|name| {
                self.setting_constant("exposed_line").is_none() && self.in_scope(name).is_none()
            }),
            self.code.iter().find_map(|code| Some(code.calls("prefer").next()?.0)),
            on_take
                .filter(|it| self.is_authored(it.syntax.span))
                .find_map(|it| Code::of(it.syntax).reads("carry_limit")),
        ];
        for Name { text, span } in uses.into_iter().flatten() {
            let note =
                Diagnostic::note(*span, format!("`{text}` is the story's own, since this uses it"));
            self.diagnostics
                .push(note.hint("the library does nothing with it; rename it to silence this"));
            self.own_names.push(text);
        }
    }

    pub fn is_own_name(&self, name: &str) -> bool {
        self.own_names.contains(&name)
    }

    pub fn is_of_kind(&self, object: ObjectId, kind: &str) -> bool {
        self.standard_kind(kind).is_some_and(|kind| self.objects[object].kinds.contains(&kind))
    }

    pub fn is_holder(&self, object: ObjectId) -> bool {
        self.is_of_kind(object, "container") || self.is_of_kind(object, "supporter")
    }

    pub fn declares(&self, object: ObjectId, property: &str) -> bool {
        self.setting(Owner::Object(object), self.standard(property)).is_some()
    }
}
