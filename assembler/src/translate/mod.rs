//! Source text to bytes, in one pass. A value that is not yet known is filled in at the end.

mod directives;
mod expression;
mod lexer;
mod macros;
mod mos6502;
mod output;
mod table;
mod tokens;
mod z80;

use crate::{Assembly, AssemblyError, Cpu, Source};
use lexer::Kind;
use macros::Macros;
use output::Output;
use table::Table;
use tokens::Tokens;

/// A line, counted from 0 through all the sources.
type Line = u32;

#[derive(Debug, Clone, Copy, Default)]
struct Place {
    line: Line,
    /// The line outside any macro that brought this one in.
    caller: Option<Line>,
}

/// What is wrong with a statement. The loop over the statements adds the place.
type Outcome<T = ()> = Result<T, String>;

struct Translator<'a> {
    cpu: Cpu,
    tokens: Tokens<'a>,
    macros: Macros<'a>,
    table: Table<'a>,
    output: Output,
    /// Where the current statement starts.
    place: Place,
    /// The `@if`s that await their `@endif`.
    open_conditions: Vec<Place>,
}

pub(crate) fn translate<'a>(
    cpu: Cpu,
    sources: &'a [Source],
    constants: impl Iterator<Item = (&'a String, &'a i32)>,
    origin: u16,
) -> Result<Assembly, AssemblyError> {
    let mut table = Table::default();
    for (name, &value) in constants {
        table.give(name, value).map_err(AssemblyError)?;
    }
    let run = || {
        let translator = Translator {
            cpu,
            tokens: Tokens::new(lexer::scan(sources)?),
            macros: Macros::default(),
            table,
            output: Output::at(origin),
            place: Place::default(),
            open_conditions: Vec::new(),
        };
        translator.run()
    };
    run().map_err(|(place, message)| {
        let caller = place.caller.map(|line| format!(" (used at {})", name_line(sources, line)));
        let line = name_line(sources, place.line);
        AssemblyError(format!("{line}: {message}{}", caller.unwrap_or_default()))
    })
}

fn name_line(sources: &[Source], line: Line) -> String {
    let mut lines = sources.iter().flat_map(|source| {
        (1..).zip(source.text.lines()).map(|(number, _)| (&source.name, number))
    });
    lines.nth(line as usize).map(|(name, number)| format!("{name}:{number}")).unwrap_or_default()
}

impl<'a> Translator<'a> {
    fn run(mut self) -> Result<Assembly, (Place, String)> {
        while let Some(token) = self.tokens.take() {
            self.place = token.place;
            self.statement(token.kind).map_err(|message| (self.place, message))?;
        }
        if let Some(place) = self.open_conditions.pop() {
            return Err((place, "this `@if` has no `@endif`".into()));
        }
        let symbols = self.table.values()?;
        Ok(Assembly { bytes: self.output.finish(&self.table)?, symbols })
    }

    fn statement(&mut self, first: Kind<'a>) -> Outcome {
        match first {
            Kind::EndOfLine => return Ok(()),
            Kind::Name(name) if self.tokens.skip(":") => return self.label(name),
            Kind::Name(name) if self.macros.has(name) => return self.expand(name),
            Kind::Name(name) => self.instruction(name)?,
            Kind::Directive(name) => self.directive(name)?,
            other => return Err(format!("expected a label or an instruction, found {other}")),
        }
        match self.tokens.peek() {
            Kind::EndOfLine => Ok(()),
            other => Err(format!("expected the end of the line, found {other}")),
        }
    }

    fn label(&mut self, name: &'a str) -> Outcome {
        self.refuse_register(name)?;
        self.table.label(name, self.output.address, self.place)
    }

    fn refuse_register(&self, name: &str) -> Outcome {
        let reserved = match self.cpu {
            Cpu::Mos6502 => mos6502::is_register(name),
            Cpu::Z80 => z80::is_register_or_condition(name),
        };
        if reserved { Err(format!("`{name}` names a register or a condition")) } else { Ok(()) }
    }

    fn instruction(&mut self, name: &str) -> Outcome {
        let mnemonic = lexer::keyword(name);
        let known = match self.cpu {
            Cpu::Mos6502 => self.mos6502_instruction(&mnemonic)?,
            Cpu::Z80 => self.z80_instruction(&mnemonic)?,
        };
        known.ok_or_else(|| format!("`{name}` is no instruction or macro, and a label needs a `:`"))
    }
}
