//! The forms that change the length of a matrix. `matrix.granule` carries them out.

use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Edit, Element, Expr};
use crate::diagnostic::Diagnostic;

impl<'w> Body<'_, 'w> {
    pub fn edit(&mut self, edit: Edit, sources: &'w [Expr]) -> Typed {
        let operands = self.operands(&sources.iter().collect::<Vec<_>>());
        let at = usize::from(matches!(edit, Edit::Append | Edit::Insert | Edit::Remove { .. }));
        let (matrix, span) = (operands[at], sources[at].span);
        let element = match (matrix.ty, edit) {
            (Type::Table { element, is_matrix: true }, _) => element,
            (Type::Table { .. } | Type::Grid(_), _) => {
                let message = format!("{} cannot change its length", matrix.ty.describe());
                return self.fail(span, message, "declare it as `matrix NAME capacity N`");
            }
            (Type::Unknown, _) => return Typed::inferred(self.code.local(), Type::Bool),
            (_, Edit::Remove { swapping: false }) => {
                return self.change_list([operands[0], matrix], [&sources[0], &sources[1]], false);
            }
            (ty, _) => {
                let message = format!("a matrix is needed here, but this is {}", ty.describe());
                let hint = ty.is_sequence().then_some("a list has `add` and `remove`");
                return self.report(Diagnostic::error(span, message).prefer_hint(hint));
            }
        };
        let capacity = self.lowerer.layout(&matrix).map(|layout| layout.rows);
        let (block, arguments) = match edit {
            Edit::Append => {
                ("matrix_append", vec![self.fit_entry(element, operands[0], sources[0].span)])
            }
            Edit::Insert => {
                self.check_index(&operands[2], capacity, sources[2].span);
                let value = self.fit_entry(element, operands[0], sources[0].span);
                ("matrix_insert", vec![value, operands[2]])
            }
            Edit::Remove { swapping } => {
                let position = self.find_entry(matrix, operands[0], &sources[0]);
                (remover(swapping), vec![Typed::inferred(position, Type::Number)])
            }
            Edit::RemoveEntry { swapping } => {
                self.check_index(&operands[1], capacity, sources[1].span);
                (remover(swapping), vec![operands[1]])
            }
            Edit::Clear => ("matrix_clear", Vec::new()),
            Edit::Load => {
                self.check_load(element, capacity, &operands[1], &sources[1]);
                ("matrix_load", vec![operands[1], Typed::truth(element == Element::Byte)])
            }
        };
        if edit != Edit::Append {
            self.note_list_editor(block);
        }
        let result = self.call_library(block, &[&[matrix], &arguments[..]].concat());
        Typed::firm(result.value, Type::Bool)
    }

    fn check_load(
        &mut self,
        element: Element,
        capacity: Option<usize>,
        catalog: &Typed,
        source: &Expr,
    ) {
        if !self.check_sequence(catalog, source.span) {
            return;
        }
        let (wanted, given) = (Type::of_element(element), self.lowerer.entry_type(catalog.ty));
        let is_fixed = matches!(catalog.ty, Type::Table { is_matrix: false, .. });
        let length = self.lowerer.layout(catalog).filter(|_| is_fixed).map(|layout| layout.rows);
        let message = match length.zip(capacity) {
            _ if wanted.join(given) == Type::Mixed => {
                format!(
                    "each entry of this is {}, and of the matrix {}",
                    given.describe(),
                    wanted.describe()
                )
            }
            Some((length, capacity)) if length > capacity => {
                format!("this has {length} entries, and the matrix has room for {capacity}")
            }
            _ => return,
        };
        self.report(Diagnostic::error(source.span, message));
    }
}

fn remover(swapping: bool) -> &'static str {
    if swapping { "matrix_swap_out" } else { "list_remove_at" }
}
