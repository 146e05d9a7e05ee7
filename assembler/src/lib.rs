#![doc = include_str!("../language.md")]

mod conditions;
mod prune;
mod translate;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cpu {
    Mos6502,
    Z80,
}

/// Values by name, for constants going in and for labels coming out.
pub type Symbols = BTreeMap<String, i32>;

pub fn symbols<'a>(values: impl IntoIterator<Item = (&'a str, usize)>) -> Symbols {
    values.into_iter().map(|(name, value)| (name.into(), value as i32)).collect()
}

/// Bytes for a loader to put at an address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub address: u16,
    pub bytes: Vec<u8>,
}

/// Overwrites the bytes at `label` with what is known only after assembly. Does nothing if the
/// label was dropped as unused.
pub fn fill(segments: &mut [Segment], symbols: &Symbols, label: &str, bytes: &[u8]) {
    let Some(&address) = symbols.get(label) else { return };
    for segment in segments {
        if let Ok(start) = usize::try_from(address - i32::from(segment.address))
            && let Some(place) = segment.bytes.get_mut(start..start + bytes.len())
        {
            place.copy_from_slice(bytes);
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// The file's name in error messages.
    pub name: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub fn new(name: &str, text: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// A table of bytes under a label.
    pub fn bytes(label: &str, bytes: &[u8]) -> Self {
        let mut text = format!("{label}:\n");
        for row in bytes.chunks(32) {
            let row: Vec<_> = row.iter().map(u8::to_string).collect();
            let _ = writeln!(text, "    @db {}", row.join(","));
        }
        Self::new(label, text + "\n")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    ZeroPage,
    Anywhere,
    PageAligned,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub size: u16,
    pub storage: Storage,
}

/// A fault in the interpreter's own source, never in a story.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the interpreter does not assemble: {0}")]
pub struct AssemblyError(String);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assembly {
    pub bytes: Vec<u8>,
    /// Every label, as `global` or `global.local`, and every constant.
    pub symbols: Symbols,
}

/// Sources with their conditions decided and their unused parts dropped.
#[derive(Debug, Clone)]
pub struct Program {
    cpu: Cpu,
    sources: Vec<Source>,
    constants: Symbols,
    /// The variables in use, in the order of their declarations.
    pub variables: Vec<Variable>,
}

impl Program {
    pub fn new(
        cpu: Cpu,
        sources: &[Source],
        constants: &Symbols,
        roots: &[&str],
    ) -> Result<Self, AssemblyError> {
        let decided = sources.iter().map(|source| conditions::decide(source, constants));
        let mut files = decided.collect::<Result<Vec<_>, _>>()?;
        let variables = prune::prune(cpu, &mut files, constants, roots)?;
        let sources = sources.iter().zip(files);
        let sources =
            sources.map(|(source, lines)| Source::new(&source.name, lines.join("\n") + "\n"));
        Ok(Self { cpu, sources: sources.collect(), constants: constants.clone(), variables })
    }

    /// Assembles the sources in order from `origin`. `late` holds the variables' addresses and
    /// any other constant that no condition or size depends on.
    pub fn assemble(&self, origin: u16, late: &Symbols) -> Result<Assembly, AssemblyError> {
        translate::translate(self.cpu, &self.sources, self.constants.iter().chain(late), origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(cpu: Cpu, text: &'static str) -> Result<(Program, Assembly), AssemblyError> {
        let constants = Symbols::from([("YES".into(), 1), ("NO".into(), 0)]);
        let program = Program::new(cpu, &[Source::new("a/b.s", text)], &constants, &["start"])?;
        let late = program.variables.iter().map(|variable| (variable.name.clone(), 2)).collect();
        let assembly = program.assemble(0x1000, &late)?;
        Ok((program, assembly))
    }

    #[test]
    fn conditions_choose_one_branch() {
        let text = "start:\n@if NO\n@if YES\n inx\n@else\n iny\n@endif\n@else\n@if 2 > 1\n dex\n@endif\n@endif\n@if !NO\n rts\n@endif";
        assert_eq!(build(Cpu::Mos6502, text).unwrap().1.bytes, [0xca, 0x60]);
    }

    #[test]
    fn only_what_the_root_leads_to_is_kept() {
        let text = "@zp used, 1\n@var idle, YES\nstart:\n jmp first ; not to spare\n\nspare:\n lda idle\n rts\n\nfirst:\n lda used\nsecond:\n rts\n";
        let (program, assembly) = build(Cpu::Mos6502, text).unwrap();
        assert_eq!(assembly.bytes, [0x4c, 3, 0x10, 0xa5, 2, 0x60]);
        assert_eq!(assembly.symbols["second"], 0x1005);
        assert_eq!(program.variables.len(), 1);
    }

    #[test]
    fn a_conditional_z80_return_falls_through() {
        let text = "start:\n ret z\n\nnext:\n ret\n\nspare:\n nop\n";
        assert_eq!(build(Cpu::Z80, text).unwrap().1.bytes, [0xc8, 0xc9]);
    }

    #[test]
    fn an_error_names_the_file_and_line() {
        let error = build(Cpu::Mos6502, "@if NO\n nop\n@endif\nstart:\n jmp nowhere").unwrap_err();
        assert!(error.to_string().contains("b.s:5"), "{error}");
    }
}
