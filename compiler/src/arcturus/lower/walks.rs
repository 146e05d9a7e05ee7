//! A `for each` whose body can change what it walks.
//!
//! Such a loop first notes what it has to visit, in `walks.prelude`. That takes time and memory, so
//! each pass lowers a loop in the plain way until an earlier one has found that its body, or
//! something that the body calls, can move a thing or take an entry out of a list.

use super::Lowerer;
use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Name, Statement};
use crate::arcturus::syntax::walk;
use crate::ir::{BlockId, Inst, Op, Test, Value};
use crate::source::Span;

/// The words before the entries of a note.
const HEAD: usize = 3;

/// There is room for this many of the longest notes at once.
const MOST_NESTED: usize = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Need {
    words: usize,
    of_list: bool,
    /// The loop can start again while it is running.
    recurs: bool,
}

struct Walk {
    span: Span,
    routine: Option<Span>,
    walked: Typed,
    /// The calls in its body, and the moves of other things than the current one.
    effects: Vec<Inst>,
}

#[derive(Default)]
pub struct Walks {
    all: Vec<Walk>,
    /// The blocks by which the story takes entries out of a list, or shifts them.
    editors: Vec<&'static str>,
}

fn is_move(inst: &Inst) -> bool {
    matches!(inst.op, Op::InsertObj | Op::RemoveObj)
}

impl Lowerer<'_> {
    pub(super) fn size_walks(&mut self) {
        let mut needs: Vec<_> = self.facts.changing_walks.values().copied().collect();
        needs.sort_by_key(|need| std::cmp::Reverse(need.words));
        let nested: usize = needs.iter().take(MOST_NESTED).map(|need| need.words).sum();
        let again = needs
            .iter()
            .find(|need| need.recurs)
            .map_or(0, |need| MOST_NESTED * need.words + 16 * HEAD);
        self.tally("walk_room", (nested + again).min(i16::MAX as usize / 2 - HEAD));
        self.flag("any_list_walks", needs.iter().any(|need| need.of_list));
    }

    pub(super) fn find_changing_walks(&mut self) {
        if self.walks.all.is_empty() {
            return;
        }
        let routines = &self.program.routines;
        let movers = self.reaching(routines.ids().filter(|&id| routines[id].insts().any(is_move)));
        let editors =
            self.reaching(self.walks.editors.iter().flat_map(|name| self.copies_of(name)));
        for walk in &self.walks.all {
            let of_list = walk.walked.ty.is_sequence();
            let changes = |inst: &Inst| match of_list {
                true => editors.follows_from(inst),
                false => is_move(inst) || movers.follows_from(inst),
            };
            if walk.effects.iter().any(changes) {
                let itself =
                    self.reaching(routines.ids().filter(|&id| routines[id].span == walk.routine));
                let recurs = walk.effects.iter().any(|inst| itself.follows_from(inst));
                let words = HEAD + self.most_visits(&walk.walked);
                let need = self.facts.changing_walks.entry(walk.span).or_default();
                *need = Need {
                    words: need.words.max(words),
                    of_list: need.of_list || of_list,
                    recurs: need.recurs || recurs,
                };
            }
        }
    }

    fn most_visits(&self, walked: &Typed) -> usize {
        match walked.ty {
            Type::List(id) => {
                // A `words` list has no declared capacity.
                let members = self.world.owners().map(|owner| self.world.members(owner));
                let words = members.map(|it| it.words.len()).max().unwrap_or(0)
                    + self.facts.added_words.len();
                self.capacities(id).max().filter(|&most| most > 0).unwrap_or(4 * words + 16)
            }
            Type::Table { .. } => self.layout(walked).map_or(self.longest_table(), |it| it.rows),
            _ => self.world.objects.values().filter(|object| !object.syntax.is_room).count(),
        }
    }
}

impl<'w> Body<'_, 'w> {
    pub fn note_list_editor(&mut self, block: &'static str) {
        self.lowerer.walks.editors.push(block);
    }

    /// Keeps what the loop that began at `start` does, until its callees are known.
    pub fn note_walk(&mut self, name: &Name, walked: &Typed, start: BlockId, body: &[Statement]) {
        let is_fixed = matches!(walked.ty, Type::Table { is_matrix: false, .. })
            && walked.constant().is_some();
        if is_fixed
            || walked.ty == Type::Unknown && walked.constant().is_some()
            || !self.world.is_authored(name.span)
        {
            return;
        }
        let current = self.locals.var(&name.text).map(Value::from);
        let current = current.filter(|_| !walk::sets_local(body, name));
        let blocks = self.code.routine.blocks.iter().filter(|(id, _)| *id >= start);
        let safe_moves: Vec<_> = self.lowerer.copies_of("move_safely").collect();
        let moved = |inst: &Inst| match inst.callee() {
            Some(callee) => safe_moves.contains(&callee).then(|| inst.args[1]),
            None => is_move(inst).then(|| inst.args[0]),
        };
        let effects = (blocks.flat_map(|(_, block)| &block.insts))
            .filter(|inst| moved(inst).map_or(inst.op == Op::Call, |obj| Some(obj) != current))
            .cloned()
            .collect();
        let routine = self.code.routine.span;
        self.lowerer.walks.all.push(Walk { span: name.span, routine, walked: *walked, effects });
    }

    pub fn changing_walk(
        &mut self,
        name: &'w Name,
        walked: Typed,
        span: Span,
        body: &'w [Statement],
    ) {
        let [top, finished, done] = [(); 3].map(|()| self.code.block());
        let walked = Typed { value: self.snapshot(walked.value), ..walked };
        let of_list = walked.ty.is_sequence();
        self.require_object(&walked, span, done);
        let note =
            self.call_library(if of_list { "note_items" } else { "note_contents" }, &[walked]);
        let outer = self.walk;
        self.walk = outer.or(Some(note.value));
        let rounds = self.start_loop(top, name.span);
        let next = match of_list {
            true => self.call_library("next_noted", &[note]).value,
            false => self.call_library("next_content", &[note, walked]).value,
        };
        self.require(Test::Equal, &[next, Value::int(0)], false, finished);
        if of_list {
            let variable = self.bind(name, self.lowerer.entry_type(walked.ty), false);
            self.code.emit(Op::LoadW, &[walked.value, next], Some(variable));
        } else {
            let variable = self.bind(name, Type::Object, true);
            self.code.assign(variable, next);
        }
        self.round(body, finished);
        self.locals.may_be_nothing(&name.text);
        self.end_round(rounds);
        self.jump(top);
        self.enter(finished);
        self.close_walk(note.value);
        self.walk = outer;
        self.fall_into(done);
    }

    /// Frees a loop's note, and those of the loops inside it.
    pub fn close_walk(&mut self, note: Value) {
        if let Value::Var(top) = self.library_value("walk_top").value {
            self.code.assign(top, note);
        }
    }
}
