//! Catalogs, matrices and word lists as data.
//!
//! All but a grid have the form of a list, so that `lists.prelude` serves for them too.

use std::collections::HashMap;

use super::Lowerer;
use super::columns::table;
use super::types::{Type, Typed, count};
use crate::arcturus::syntax::ast::{Element, Expr, ExprKind, Name, Table, TableShape};
use crate::arcturus::world::{DataId, PropertyId};
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, Const, Datum, TableId};
use crate::source::Span;

/// More would not fit in the memory that a story can write to.
const MAX_CELLS: usize = 16_000;

/// Stands for the width of a text that is not known until the story runs.
const ANY_WIDTH: usize = 255;

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    data: DataId,
    pub table: TableId,
    pub element: Element,
    /// A catalog's length, a matrix's capacity, or a grid's height.
    pub rows: usize,
    pub columns: usize,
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

    /// Notes that an entry of the table can become `source`.
    pub(super) fn note_rewrite(&mut self, table: &Typed, element: Element, source: &'w Expr) {
        let layout = self.layout(table);
        match layout {
            Some(layout) => self.program.tables[layout.table].access = Access::Writable,
            None => self.tables.written.push(element),
        }
        if element == Element::Text {
            let width = self.width(source);
            let widest = self.facts.entry_widths.entry(layout.map(|it| it.data)).or_default();
            *widest = width.max(*widest);
        }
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
