//! Catalogs, matrices and word lists, and the forms that change a matrix.

use super::ast::{Data, DataSort, Declaration, Edit, Element, Expr, ExprKind, Table, TableShape};
use super::cursor::{Parsed, Parser};
use super::lexer::Kind;

const ELEMENTS: [(&str, Element); 4] = [
    ("number", Element::Number),
    ("byte", Element::Byte),
    ("object", Element::Object),
    ("direction", Element::Direction),
];

impl Parser<'_, '_> {
    /// The declaration that `catalog`, `matrix` or `list` has opened.
    pub fn table(&mut self, opener: &str, private: bool) -> Parsed<Declaration> {
        let name = self.new_name("a table's name")?;
        let table = match opener {
            "matrix" => self.matrix()?,
            "list" => {
                self.expect("=")?;
                let shape = TableShape::Words(self.listed_words()?);
                self.end_line()?;
                Table { shape, element: Some(Element::Word), rows: Vec::new() }
            }
            _ => {
                let rows = self.body("its values, one on each line,", Self::lone_value)?;
                Table { shape: TableShape::Catalog, element: None, rows }
            }
        };
        let (sort, table) = (DataSort::Table, Some(table));
        Ok(Declaration::Data(Data { sort, name, private, ty: None, value: None, table }))
    }

    fn listed_words(&mut self) -> Parsed<Vec<super::ast::Name>> {
        self.separated(&[","], |parser| match parser.peek() {
            Kind::Text(_) => parser.plain_string("a word"),
            _ => parser.unbroken("a word"),
        })
    }

    fn lone_value(&mut self) -> Parsed<Vec<Expr>> {
        let value = self.sum()?;
        if self.at(",") {
            return self.fail(self.span(), "a table has one value on each line", "break the line");
        }
        self.end_line()?;
        Ok(vec![value])
    }

    fn matrix(&mut self) -> Parsed<Table> {
        let is_grid = !self.eat("capacity");
        if is_grid && !self.line_has("by") {
            return Err(self.expected("`capacity N`, or a size such as `3 by 4`"));
        }
        let size = self.sum()?;
        let shape = match is_grid {
            true => TableShape::Grid(size, self.expect("by").and_then(|()| self.sum())?),
            false => TableShape::Matrix(size),
        };
        let mut element = None;
        if self.eat("of") {
            let choices = &ELEMENTS[..if is_grid { 2 } else { 4 }];
            element = choices.iter().find(|(word, _)| self.eat(word)).map(|choice| choice.1);
            if element.is_none() {
                let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
                return Err(self.expected(&format!("one of {}", words.join(", "))));
            }
        }
        self.eat("checked");
        let rows = self.optional_body(|parser| {
            if !is_grid {
                return parser.lone_value();
            }
            parser.expect("row")?;
            let row = parser.separated(&[","], Self::sum)?;
            parser.end_line()?;
            Ok(row)
        })?;
        Ok(Table { shape, element, rows })
    }

    fn line_has(&self, word: &str) -> bool {
        let ends = |&at: &usize| matches!(self.ahead(at).kind, Kind::Newline | Kind::End);
        (1..).take_while(|at| !ends(at)).any(|at| self.spelling(at) == word)
    }

    /// Whether an edit that gives a result starts here. Only `remove` is reserved.
    pub fn at_edit(&self) -> bool {
        let link = match self.spelling(0) {
            "remove" => return true,
            "append" => "to",
            "insert" => "into",
            _ => return false,
        };
        let is_apart = self.ahead(1).span.start > self.span().end;
        (self.value_follows() || matches!(self.spelling(1), "(" | "in") && is_apart)
            && self.line_has(link)
    }

    pub fn at_edit_statement(&self) -> bool {
        self.at_edit() || (matches!(self.spelling(0), "clear" | "load") && self.value_follows())
    }

    pub fn edit(&mut self) -> Parsed<ExprKind> {
        self.deepen()?;
        let word = self.spelling(0);
        self.bump();
        let first = self.sum()?;
        let (edit, links): (_, &[&str]) = match word {
            "append" => (Edit::Append, &["to"]),
            "insert" => (Edit::Insert, &["into", "at"]),
            "load" => (Edit::Load, &["from"]),
            "clear" => (Edit::Clear, &[]),
            _ => return self.removal(first),
        };
        let mut operands = vec![first];
        for link in links {
            self.expect(link)?;
            operands.push(self.sum()?);
        }
        Ok(ExprKind::Edit(edit, operands))
    }

    fn removal(&mut self, first: Expr) -> Parsed<ExprKind> {
        Ok(match first.kind {
            ExprKind::Call(name, at)
                if name.text == "entry" && at.len() == 2 && !self.at("from") =>
            {
                ExprKind::Edit(Edit::RemoveEntry { swapping: self.eat("swapping") }, at)
            }
            _ => {
                self.expect("from")?;
                let operands = vec![first, self.sum()?];
                ExprKind::Edit(Edit::Remove { swapping: self.eat("swapping") }, operands)
            }
        })
    }
}
