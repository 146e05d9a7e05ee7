//! Read-only tables that Cosmos indexes, each as narrow as its values allow.

use super::Lowerer;
use super::supplies::Supply;
use super::types::count;
use crate::ir::{Access, Builder, Const, Datum, Op, Program, Table, Value};

#[derive(Debug, Clone, Copy)]
pub enum Column {
    /// Every row has this value, so there is no table.
    Uniform(Const),
    /// `base` is where row 0 would be.
    Stored { base: Const, wide: bool },
}

pub fn fits_a_byte(value: Const) -> bool {
    match value {
        Const::Int(number) => (0..=255).contains(&number),
        Const::Object(object) => object.0 < 255,
        other => matches!(other, Const::Property(_)),
    }
}

pub fn table(
    program: &mut Program,
    name: &str,
    data: Vec<Datum>,
    access: Access,
) -> crate::ir::TableId {
    program.tables.push(Table { name: name.to_owned(), data, access })
}

impl Column {
    /// The rows are numbered from `first`.
    pub fn new(program: &mut Program, name: &str, first: usize, rows: Vec<Const>) -> Self {
        if rows.windows(2).all(|pair| pair[0] == pair[1]) {
            return Self::Uniform(rows.first().copied().unwrap_or(Const::Int(0)));
        }
        Self::stored(program, name, first, rows)
    }

    fn stored(program: &mut Program, name: &str, first: usize, rows: Vec<Const>) -> Self {
        let wide = !rows.iter().copied().all(fits_a_byte);
        let data = rows.into_iter().map(if wide { Datum::Word } else { Datum::Byte }).collect();
        let offset = (first << usize::from(wide)) as i16;
        Self::Stored {
            base: Const::Table(table(program, name, data, Access::ReadOnly), offset.wrapping_neg()),
            wide,
        }
    }

    pub fn read(self, code: &mut Builder, row: Value) -> Value {
        match self {
            Self::Uniform(value) => value.into(),
            Self::Stored { base, wide } => {
                code.value(if wide { Op::LoadW } else { Op::LoadB }, &[base.into(), row])
            }
        }
    }

    /// Nonzero if `value` is in the `rows` rows from `first`. The column must be stored.
    pub fn scan(self, code: &mut Builder, value: Value, first: Value, rows: Value) -> Value {
        let Self::Stored { base, wide } = self else { return Value::int(0) };
        let mut address = code.value(Op::Add, &[base.into(), first]);
        if wide {
            address = code.value(Op::Add, &[address, first]);
        }
        code.value(Op::ScanTable, &[value, address, rows, Value::int(if wide { 0x82 } else { 1 })])
    }
}

impl Lowerer<'_> {
    pub(super) fn column(&mut self, name: &'static str, first: usize, rows: Vec<Const>) {
        let column = Column::new(&mut self.program, name, first, rows);
        self.supply(name, Supply::Column(column));
    }

    /// A column that is searched, and so needs a table even if its rows are all the same.
    pub(super) fn stored_column(&mut self, name: &'static str, first: usize, rows: Vec<Const>) {
        let column = Column::stored(&mut self.program, name, first, rows);
        self.supply(name, Supply::Column(column));
    }

    /// A column that is read only for the rows that have a value.
    pub(super) fn sparse_column(&mut self, name: &'static str, rows: Vec<Option<Const>>) {
        let first = rows.iter().position(Option::is_some).unwrap_or(0);
        let end = rows.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let filler = rows.get(first).copied().flatten().unwrap_or(Const::Int(0));
        self.column(
            name,
            first,
            rows[first..end].iter().map(|row| row.unwrap_or(filler)).collect(),
        );
    }

    /// A fixed list in the form that `list_find` reads, shared with any equal one. Empty is 0.
    pub(super) fn list(&mut self, name: &str, items: Vec<Const>) -> Const {
        if items.is_empty() {
            return Const::Int(0);
        }
        *self.lists.entry(items).or_insert_with_key(|items| {
            let data = std::iter::once(count(items.len())).chain(items.iter().copied());
            Const::Table(
                table(&mut self.program, name, data.map(Datum::Word).collect(), Access::ReadOnly),
                0,
            )
        })
    }
}
