//! Reading and rewriting the entries of lists and tables.

use super::body::Body;
use super::heap::Holder;
use super::types::{Type, Typed, count, known_number};
use crate::arcturus::syntax::ast::{Arithmetic, Element, Expr};
use crate::diagnostic::Diagnostic;
use crate::ir::{BlockId, Const, Op, Test, Value};
use crate::source::Span;

impl<'w> Body<'_, 'w> {
    /// Gives false for what is certainly no list or table.
    pub fn check_sequence(&mut self, table: &Typed, span: Span) -> bool {
        self.check_unmixed(table, span, "used as a table");
        let fits = table.ty.is_sequence() || table.stored_type() <= Type::Nothing;
        if !fits && table.ty != Type::Mixed {
            let message = format!(
                "a catalog or a matrix is needed here, but this is {}",
                table.ty.describe()
            );
            let grid = matches!(table.ty, Type::Grid(_));
            let hint =
                grid.then_some("a grid has only `entry(m, row, column)`, `rows` and `columns`");
            self.report(Diagnostic::error(span, message).prefer_hint(hint));
        }
        fits
    }

    fn sequence(&mut self, source: &'w Expr) -> Typed {
        let table = self.value(source);
        if self.check_sequence(&table, source.span) { table } else { Typed::unknown() }
    }

    pub fn check_index(&mut self, index: &Typed, most: Option<usize>, span: Span) {
        self.check_number(index, span);
        if let Some((index, most)) = known_number(index.value).filter(|_| index.firm).zip(most)
            && !usize::try_from(index).is_ok_and(|index| (1..=most).contains(&index))
        {
            let message = format!("there is no entry {index}: they run from 1 to {most}");
            self.report(Diagnostic::error(span, message));
        }
    }

    /// The length of a catalog that is known by name.
    fn fixed_length(&self, table: &Typed) -> Option<Value> {
        let layout = self.lowerer.layout(table)?;
        matches!(table.ty, Type::Table { is_matrix: false, .. }).then(|| count(layout.rows).into())
    }

    pub fn table_length(&mut self, source: &'w Expr) -> Value {
        let table = self.sequence(source);
        self.fixed_length(&table)
            .unwrap_or_else(|| self.call_library("list_length", &[table]).value)
    }

    pub fn table_address(&mut self, source: &'w Expr) -> Value {
        let table = Typed::inferred(self.sequence(source).value, Type::Number);
        self.arithmetic(Arithmetic::Add, [table, Typed::number(2)], source.span).value
    }

    pub fn table_width(&mut self, source: &'w Expr) -> Value {
        let table = self.sequence(source);
        if !matches!(table.ty, Type::Table { element: Element::Text, .. } | Type::Unknown) {
            self.report(Diagnostic::error(source.span, "a catalog of text is needed here"));
        }
        self.lowerer.facts.measures_tables = true;
        let head = self.code.value(Op::Sub, &[table.value, Value::int(2)]);
        self.code.value(Op::LoadW, &[head, Value::int(0)])
    }

    /// The entry that a block of the library picks.
    pub fn pick_entry(&mut self, block: &str, source: &'w Expr) -> Typed {
        let table = self.sequence(source);
        let value = self.call_library(block, &[table]).value;
        self.typed_entry(&table, value)
    }

    fn typed_entry(&self, table: &Typed, value: Value) -> Typed {
        let ty = self.lowerer.entry_type(table.ty);
        let is_settled = matches!(table.ty, Type::Table { .. }) && ty != Type::Mixed;
        Typed { firm: table.firm && is_settled, ..Typed::firm(value, ty) }
    }

    pub fn position(&mut self, source: &'w Expr, wanted: &'w Expr) -> Value {
        let [table, item] = self.pair(source, wanted);
        self.check_sequence(&table, source.span);
        self.find_entry(table, item, wanted)
    }

    pub fn entry(&mut self, at: &'w [Expr]) -> Typed {
        let operands = self.operands(&at.iter().collect::<Vec<_>>());
        let (result, done) = (self.code.local(), self.code.block());
        self.code.assign(result, Value::int(0));
        if let Some((element, cell)) = self.cell(&operands, at, done) {
            let is_byte = element == Some(Element::Byte) && at.len() == 3;
            self.code.emit(if is_byte { Op::LoadB } else { Op::LoadW }, &cell, Some(result));
        }
        self.fall_into(done);
        match operands[0].ty {
            Type::Grid(_) => Typed::firm(result, Type::Number),
            _ => self.typed_entry(&operands[0], result.into()),
        }
    }

    pub fn change_entry(&mut self, at: &'w [Expr], source: &'w Expr, span: Span) {
        if at.len() < 2 {
            self.fail(span, "this names no entry", "write `change entry(table, index) to ...`");
            return;
        }
        let operands = self.operands(&at.iter().chain([source]).collect::<Vec<_>>());
        let (table, value, done) = (operands[0], operands[at.len()], self.code.block());
        if let Some((element, [base, index])) = self.cell(&operands[..at.len()], at, done) {
            let value = match element {
                Some(Element::Word) => {
                    self.fail(span, "a word list is fixed", "use a catalog").value
                }
                Some(element) => {
                    self.lowerer.note_rewrite(&table, element, source);
                    self.hold_text(Holder::Catalog, Type::of_element(element), &value, source.span);
                    self.fit_entry(element, value, source.span).value
                }
                None if table.ty.is_sequence() => {
                    self.fail(span, "a list's items cannot be rewritten", "use `add` and `remove`")
                        .value
                }
                None => value.value,
            };
            let is_byte = element == Some(Element::Byte) && at.len() == 3;
            self.code.run(if is_byte { Op::StoreB } else { Op::StoreW }, &[base, index, value]);
        }
        self.fall_into(done);
    }

    /// The value as a table of this element keeps it.
    pub fn fit_entry(&mut self, element: Element, value: Typed, span: Span) -> Typed {
        let wanted = Type::of_element(element);
        self.check_unmixed(&Typed { ty: wanted, ..value }, span, "put in this table");
        self.lowerer.check_entry(element, &value, span);
        self.doubt(&value, wanted, span);
        if element != Element::Byte || value.constant().is_some() {
            return value;
        }
        Typed { value: self.code.value(Op::And, &[value.value, Value::int(0xff)]), ..value }
    }

    /// The operands that load or store an entry. Leaves for `outside` if there is no such entry.
    fn cell(
        &mut self,
        operands: &[Typed],
        at: &[Expr],
        outside: BlockId,
    ) -> Option<(Option<Element>, [Value; 2])> {
        let (table, layout) = (operands[0], self.lowerer.layout(&operands[0]));
        if table.constant().is_none() || table.value == Value::int(0) {
            self.require_nonzero(table.value, outside);
        }
        match (table.ty, layout, &operands[1..]) {
            (Type::Grid(_), Some(grid), &[row, column]) => {
                let span = at[1].span;
                for (index, most, source) in
                    [(row, grid.rows, &at[1]), (column, grid.columns, &at[2])]
                {
                    self.check_index(&index, Some(most), source.span);
                    self.require_between(index.value, count(most).into(), outside);
                }
                let width = Typed::firm(count(grid.columns), Type::Number);
                let before = self.arithmetic(Arithmetic::Multiply, [row, width], span);
                let index = self.arithmetic(Arithmetic::Add, [before, column], span);
                // Both count from 1, so the base lies one row and one cell before the first.
                let size = if grid.element == Element::Byte { 1 } else { 2 };
                let base = Const::Table(grid.table, -size * (grid.columns as i16 + 1));
                Some((Some(grid.element), [base.into(), index.value]))
            }
            (Type::Unknown, _, &[_, _]) => None,
            (Type::Grid(_), ..) | (_, _, &[_, _, ..]) => {
                let hint = "write `entry(table, index)`, or `entry(grid, row, column)`";
                self.fail(at[1].span, "a grid takes two indexes, and any other table one", hint);
                None
            }
            (ty, _, &[index]) if self.check_sequence(&table, at[0].span) => {
                self.check_index(&index, layout.map(|layout| layout.rows), at[1].span);
                let length = self.fixed_length(&table);
                let length = length
                    .unwrap_or_else(|| self.code.value(Op::LoadW, &[table.value, Value::int(0)]));
                self.require_between(index.value, length, outside);
                let element =
                    if let Type::Table { element, .. } = ty { Some(element) } else { None };
                Some((element, [table.value, index.value]))
            }
            _ => None,
        }
    }

    fn require_between(&mut self, index: Value, most: Value, outside: BlockId) {
        self.require(Test::Greater, &[index, most], false, outside);
        self.require(Test::Less, &[index, Value::int(1)], false, outside);
    }

    /// `rows` or `columns`.
    pub fn grid_size(&mut self, source: &'w Expr, across: bool) -> Value {
        let grid = self.value(source);
        match self.lowerer.layout(&grid).filter(|_| matches!(grid.ty, Type::Grid(_))) {
            Some(layout) => count(if across { layout.columns } else { layout.rows }).into(),
            None if grid.ty == Type::Unknown => grid.value,
            None => {
                let message = format!("a grid is needed here, but this is {}", grid.ty.describe());
                self.fail(source.span, message, "a grid is declared as `matrix NAME 3 by 4`").value
            }
        }
    }
}
