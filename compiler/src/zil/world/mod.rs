//! Turns the definitions into the program's data, laid out as Infocom's parser expects.

mod exits;
mod grammar;
mod header;
mod hints;
mod objects;
mod order;
mod patterns;
mod properties;
mod symbols;
mod syntax;
mod vocabulary;

use std::collections::HashMap;

pub use symbols::{NUMBERS, Symbol};

use super::tree::{Name, Tree};
use super::{MAX_ERRORS, routine};
use crate::diagnostic::{Diagnostic, Severity};
use crate::ids::Id;
use crate::ir::{self, Access, Const, Program, StringId, TableId};
use crate::source::Span;
use vocabulary::Vocabulary;

pub type Checked<T> = Result<T, Diagnostic>;

/// The globals that the interpreter shows on the status line up to version 3, by slot.
const STATUS_GLOBALS: [&str; 3] = ["HERE", "SCORE", "MOVES"];

pub struct World<'a> {
    pub tree: &'a Tree,
    pub program: Program,
    pub version: u8,
    /// Each with where it is defined, unless the compiler supplies it.
    symbols: HashMap<Name, (Symbol<'a>, Option<Span>)>,
    strings: HashMap<String, StringId>,
    vocabulary: Vocabulary,
    diagnostics: &'a mut Vec<Diagnostic>,
    errors: usize,
    reports: usize,
}

/// The program is only usable if no error was added to `diagnostics`.
pub fn build(tree: &Tree, serial: [u8; 6], diagnostics: &mut Vec<Diagnostic>) -> Program {
    let version = tree.settings.version();
    let mut world = World {
        tree,
        program: Program { fixed_layout: true, ..Program::default() },
        version,
        symbols: HashMap::new(),
        strings: HashMap::new(),
        vocabulary: Vocabulary::default(),
        diagnostics,
        errors: 0,
        reports: 0,
    };
    if let Err(fault) = world.check_version() {
        world.report(fault);
        return world.program;
    }
    // Every name is declared before any value is worked out, so that order never matters.
    let objects = world.declare_definitions();
    let patterns = world.declare_properties();
    world.declare_high_flags();
    let grammar = world.declare_grammar();
    let objects = world.declare_objects(&objects, &patterns);
    world.add_unused_directions();
    world.finish_vocabulary();
    world.fill_grammar(&grammar);
    world.fill_objects(objects);
    order::put_eldest_first(&mut world.program, &tree.settings);
    world.fill_variables();
    world.fill_header(serial);
    routine::lower_all(&mut world);
    hints::add(&mut world.program);
    world.program
}

impl World<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.reports += 1;
        let wanted =
            if diagnostic.is_error() { self.errors < MAX_ERRORS } else { !self.is_flooded() };
        // One constant or macro can lead to the same fault many times.
        if wanted && !self.diagnostics.contains(&diagnostic) {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether there have been too many reports to spend time on warnings and suggestions.
    fn is_flooded(&self) -> bool {
        self.reports > 10 * MAX_ERRORS
    }

    /// Reports a fault, so that the search for others can go on.
    pub fn check<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|fault| self.report(fault)).ok()
    }

    /// A fault that Infocom's compiler let pass, with what it made of it. ZILF refuses these.
    pub fn slip(&mut self, fault: Diagnostic, outcome: &str) -> Checked<()> {
        if self.tree.settings.is_zilf() {
            return Err(fault);
        }
        self.tolerate(fault, outcome);
        Ok(())
    }

    /// A fault that both compilers let pass.
    pub fn tolerate(&mut self, fault: Diagnostic, outcome: &str) {
        let message = format!("{}, so {outcome}", fault.message);
        self.report(Diagnostic { severity: Severity::Warning, message, ..fault });
    }

    fn fill_variables(&mut self) {
        let tree = self.tree;
        for (id, table) in tree.tables.iter() {
            let data = table.elements.iter().filter_map(|(node, is_byte)| {
                let datum =
                    self.constant(node).and_then(|value| self.datum(value, *is_byte, &node.place));
                self.check(datum)
            });
            self.program.tables[TableId::new(id.index())].data = data.collect();
        }
        for (index, global) in tree.globals.iter().enumerate() {
            let initial = self.constant(&global.value);
            let initial = self.check(initial).unwrap_or(Const::Int(0));
            self.program.globals[Id::new(index)].initial = initial;
            if let Const::Table(table, 0) = initial {
                self.program.tables[table].name = global.name.to_string();
            }
        }
        for (slot, name) in STATUS_GLOBALS.into_iter().enumerate().filter(|_| self.version <= 3) {
            let global = match self.symbol(name) {
                Some(Symbol::Global(global, _)) => global,
                // Otherwise some other global would land in the slot, and be shown.
                _ => {
                    let first = self.program.objects.ids().next().filter(|_| slot == 0);
                    let initial = first.map_or(Const::Int(0), Const::Object);
                    self.program.globals.push(ir::Global { name: name.into(), initial, slot: None })
                }
            };
            self.program.globals[global].slot = Some(slot as u8);
        }
    }

    fn add_table(&mut self, name: &str, data: Vec<ir::Datum>, access: Access) -> Const {
        Const::Table(self.program.tables.push(ir::Table { name: name.into(), data, access }), 0)
    }
}
