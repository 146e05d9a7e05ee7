//! Catalogs, matrices and word lists: their declarations, and reading and rewriting their entries.
//!
//! All but a grid have the form of a list, so that `lists.prelude` serves for them too.

use std::collections::HashMap;

use super::Lowerer;
use super::body::Body;
use super::columns::table;
use super::heap::Holder;
use super::types::{Type, Typed, count, known_number};
use crate::arcturus::syntax::ast::{Arithmetic, Element, Expr, ExprKind, Name, Table, TableShape};
use crate::arcturus::world::{DataId, PropertyId};
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, BlockId, Const, Datum, Op, TableId, Test, Value};
use crate::source::Span;

/// More would not fit in the memory that a story can write to.
const MAX_CELLS: usize = 16_000;

/// Stands for the width of a text that is not known until the story runs.
const ANY_WIDTH: usize = 255;

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    data: DataId,
    table: TableId,
    element: Element,
    /// A catalog's length, a matrix's capacity, or a grid's height.
    pub rows: usize,
    columns: usize,
}

#[derive(Default)]
pub struct Tables {
    layouts: HashMap<DataId, Layout>,
    /// The elements of the tables that are rewritten through a variable.
    written: Vec<Element>,
}

impl<'w> Lowerer<'w> {
    pub(super) fn define_table(&mut self, data: DataId, syntax: &'w Table) -> Typed {
        let name = &self.world.data[data].name;
        let is_matrix = matches!(syntax.shape, TableShape::Matrix(_) | TableShape::Grid(..));
        if is_matrix && self.world.support("matrix_append").is_none() {
            let fault = Diagnostic::error(name.span, "`matrix` needs its granule");
            self.diagnostics.push(fault.hint("add the line `summon.matrix`"));
        }
        let (element, mut cells) = self.first_values(syntax, is_matrix);
        let (mut head, mut columns) = (vec![count(cells.len())], 1);
        let rows = match &syntax.shape {
            TableShape::Catalog | TableShape::Words(_) => cells.len(),
            TableShape::Matrix(capacity) => {
                let capacity = self.table_size(capacity, MAX_CELLS);
                head.insert(0, count(capacity));
                capacity
            }
            TableShape::Grid(height, width) => {
                (head, columns) = (Vec::new(), self.table_size(width, MAX_CELLS));
                self.table_size(height, MAX_CELLS / columns)
            }
        };
        self.check_rows(name, syntax, rows, columns);
        if element == Element::Text && self.facts.measures_tables {
            head.insert(0, count(self.catalog_width(data, syntax)));
        }
        cells.resize(rows * columns, Const::Int(0));
        let is_grid = head.is_empty();
        let datum = if is_grid && element == Element::Byte { Datum::Byte } else { Datum::Word };
        let offset = 2 * head.len().saturating_sub(1) as i16;
        let all = head.into_iter().map(Datum::Word).chain(cells.into_iter().map(datum)).collect();
        let access = if is_matrix { Access::Writable } else { Access::ReadOnly };
        let table = table(&mut self.program, &name.text, all, access);
        self.tables.layouts.insert(data, Layout { data, table, element, rows, columns });
        let ty = if is_grid { Type::Grid(data) } else { Type::Table { element, is_matrix } };
        Typed::firm(Const::Table(table, offset), ty)
    }

    fn table_size(&mut self, size: &'w Expr, most: usize) -> usize {
        let value = self.evaluate(size);
        let number = value.value.as_int().and_then(|number| usize::try_from(number).ok());
        number.filter(|number| (1..=most).contains(number)).unwrap_or_else(|| {
            self.error(size.span, format!("this size must be a number from 1 to {most}"));
            1
        })
    }

    fn check_rows(&mut self, name: &Name, syntax: &Table, rows: usize, columns: usize) {
        if let Some([extra, ..]) = syntax.rows.get(rows).map(Vec::as_slice) {
            self.error(
                extra.span,
                format!("`{}` has room for only {rows} of these lines", name.text),
            );
        } else if rows > MAX_CELLS {
            self.error(name.span, format!("a table has at most {MAX_CELLS} entries, not {rows}"));
        }
        for row in syntax.rows.iter().filter(|row| row.len() != columns) {
            self.error(row[0].span, format!("this row has {} values, not {columns}", row.len()));
        }
    }

    fn first_values(&mut self, syntax: &'w Table, is_matrix: bool) -> (Element, Vec<Const>) {
        if let TableShape::Words(words) = &syntax.shape {
            return (Element::Word, words.iter().map(|word| self.dictionary_word(word)).collect());
        }
        let values: Vec<_> =
            syntax.rows.iter().flatten().map(|it| (it, self.evaluate(it))).collect();
        let settled = values.iter().find_map(|(_, value)| match value.ty {
            _ if matches!(syntax.shape, TableShape::Grid(..)) => None,
            Type::Text if !is_matrix => Some(Element::Text),
            Type::Direction => Some(Element::Direction),
            Type::Object => Some(Element::Object),
            Type::Nothing | Type::Unknown => None,
            _ => Some(Element::Number),
        });
        let all_nothing = values.first().is_some_and(|(_, value)| value.ty == Type::Nothing);
        let usual = if all_nothing { Element::Object } else { Element::Number };
        let element = syntax.element.or(settled).unwrap_or(usual);
        for (source, value) in &values {
            let literal = self.world.literal(source);
            if matches!(literal.kind, ExprKind::Text(_)) && literal.plain_text().is_none() {
                self.error(source.span, "a table's text cannot hold `${...}`");
            }
            let value = Typed { firm: value.ty != Type::Unknown, ..*value };
            self.check_entry(element, &value, source.span);
        }
        (element, values.iter().filter_map(|(_, value)| value.constant()).collect())
    }

    pub(super) fn dictionary_word(&mut self, Name { text, span }: &Name) -> Const {
        if text.is_empty() || text.contains([' ', '\n', ',', '.']) && text.chars().count() > 1 {
            self.error(*span, format!("\"{text}\" cannot be typed as one word"));
        }
        self.word(text)
    }

    pub(super) fn check_entry(&mut self, element: Element, value: &Typed, span: Span) {
        let wanted = Type::of_element(element);
        if value.clashes_with(wanted) {
            let (wanted, given) = (wanted.describe(), value.ty.describe());
            self.error(span, format!("each entry of this table is {wanted}, but this is {given}"));
        } else if element == Element::Byte && value.value.as_int().is_some_and(|n| n >> 8 != 0) {
            self.error(span, "a byte runs from 0 to 255");
        }
    }

    fn catalog_width(&self, data: DataId, syntax: &'w Table) -> usize {
        let first = syntax.rows.iter().flatten().map(|text| self.width(text));
        let later = [None, Some(data)].map(|key| self.facts.entry_widths.get(&key).copied());
        first.chain(later.into_iter().flatten()).max().unwrap_or(0).min(ANY_WIDTH)
    }

    fn width(&self, text: &'w Expr) -> usize {
        self.world.literal(text).plain_text().map_or(ANY_WIDTH, |text| text.chars().count())
    }

    pub(super) fn widen_table_property(&mut self, id: PropertyId, ty: Type) {
        let joined = self.element_type(id).join(ty);
        self.facts.element_types.insert(id, joined);
    }

    /// A catalog that nothing rewrites stays out of the memory that is saved.
    pub(super) fn open_written_tables(&mut self) {
        for layout in self.tables.layouts.values() {
            if self.tables.written.contains(&layout.element) {
                self.program.tables[layout.table].access = Access::Writable;
            }
        }
    }

    /// The layout of a table that is known by name.
    pub(super) fn layout(&self, table: &Typed) -> Option<Layout> {
        match (table.ty, table.constant()) {
            (Type::Grid(data), _) => self.tables.layouts.get(&data).copied(),
            (_, Some(Const::Table(id, _))) => {
                self.tables.layouts.values().find(|layout| layout.table == id).copied()
            }
            _ => None,
        }
    }

    /// Each catalog of text, with its length.
    pub(super) fn text_catalogs(&mut self) -> Vec<(Const, usize)> {
        let world = self.world;
        let tables = world.data.ids().filter(|&id| {
            world.data[id].table.is_some() && !world.is_bundled(world.data[id].name.span)
        });
        let tables: Vec<_> = tables.map(|id| self.data_value(id)).collect();
        let of_text =
            tables.iter().filter(|it| matches!(it.ty, Type::Table { element: Element::Text, .. }));
        of_text.filter_map(|table| Some((table.constant()?, self.layout(table)?.rows))).collect()
    }

    /// The most entries that any catalog or matrix has.
    pub(super) fn longest_table(&self) -> usize {
        self.tables.layouts.values().map(|layout| layout.rows).max().unwrap_or(0)
    }

    pub(super) fn entry_type(&self, sequence: Type) -> Type {
        match sequence {
            Type::List(property) => self.element_type(property),
            Type::Table { element, .. } => Type::of_element(element),
            _ => Type::Unknown,
        }
    }
}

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
                Some(element) => self.note_rewrite(&table, element, value, source),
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

    fn note_rewrite(
        &mut self,
        table: &Typed,
        element: Element,
        value: Typed,
        source: &'w Expr,
    ) -> Value {
        let layout = self.lowerer.layout(table);
        match layout {
            Some(layout) => self.lowerer.program.tables[layout.table].access = Access::Writable,
            None => self.lowerer.tables.written.push(element),
        }
        if element == Element::Text {
            self.hold_text(Holder::Catalog, Type::Text, &value, source.span);
            let width = self.lowerer.width(source);
            let widest =
                self.lowerer.facts.entry_widths.entry(layout.map(|it| it.data)).or_default();
            *widest = width.max(*widest);
        }
        self.fit_entry(element, value, source.span).value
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
