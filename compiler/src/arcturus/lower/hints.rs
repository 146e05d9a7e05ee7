//! The tables of the hint menu.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::types::count;
use crate::arcturus::syntax::ast::Declaration;
use crate::arcturus::world::{Owner, needs_granule};

impl Lowerer<'_> {
    pub(super) fn hint_tables(&mut self) {
        let world = self.world;
        let (mut questions, mut answers) = (Vec::new(), Vec::new());
        for declaration in world.declarations() {
            let (Declaration::Hint(hint), Some(player)) = (declaration, world.player()) else {
                continue;
            };
            if questions.is_empty() && world.support("show_hints").is_none() {
                self.diagnostics.push(needs_granule(hint.question.span, "hint", "hints"));
            }
            let (owner, first) = (Owner::Object(player), answers.len());
            for (line, guard) in &hint.answers {
                let line = std::slice::from_ref(line);
                answers.push([
                    self.response(owner, line, "hint", RoutineRole::Text),
                    self.guard(owner, guard.as_ref()),
                ]);
            }
            questions.push([
                self.owned_text(owner, &hint.question, "hint"),
                self.guard(owner, hint.guard.as_ref()),
                count(first),
                count(answers.len()),
            ]);
        }
        self.tally("question_count", questions.len());
        self.tally("hint_count", answers.len());
        self.columns(["question_text", "question_guard", "first_hint", "hints_end"], 0, &questions);
        self.columns(["hint_text", "hint_guard"], 0, &answers);
    }
}
