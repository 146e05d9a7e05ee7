//! Dropping the code, data and variables that nothing leads to.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{AssemblyError, Cpu, Storage, Symbols, Variable};

/// A label with what follows it, a macro, or a one-line definition.
#[derive(Default)]
struct Block<'a> {
    /// The file and line number of each line.
    lines: Vec<(usize, usize)>,
    names_used: Vec<&'a str>,
    /// The block that this one runs on into.
    next: Option<usize>,
    variable: Option<Variable>,
}

#[derive(Default)]
struct Blocks<'a> {
    all: Vec<Block<'a>>,
    by_name: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Blocks<'a> {
    fn open(&mut self, name: &'a str) -> usize {
        self.by_name.entry(name).or_default().push(self.all.len());
        self.all.push(Block::default());
        self.all.len() - 1
    }
}

/// Blanks the unused lines and all declarations of variables, and returns the variables in use.
pub(super) fn prune(
    cpu: Cpu,
    files: &mut [Vec<&str>],
    constants: &Symbols,
    roots: &[&str],
) -> Result<Vec<Variable>, AssemblyError> {
    let blocks = split(cpu, files, constants)?;
    let named = |name: &str| blocks.by_name.get(name).into_iter().flatten().copied();
    let mut waiting: Vec<_> = roots.iter().chain(&[""]).flat_map(|root| named(root)).collect();
    let mut kept = vec![false; blocks.all.len()];
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut kept[index], true) {
            let block = &blocks.all[index];
            waiting.extend(block.names_used.iter().flat_map(|name| named(name)).chain(block.next));
        }
    }
    let mut variables = Vec::new();
    for (block, kept) in blocks.all.into_iter().zip(kept) {
        if !kept || block.variable.is_some() {
            block.lines.iter().for_each(|&(file, line)| files[file][line] = "");
        }
        variables.extend(block.variable.filter(|_| kept));
    }
    Ok(variables)
}

fn split<'a>(
    cpu: Cpu,
    files: &[Vec<&'a str>],
    constants: &Symbols,
) -> Result<Blocks<'a>, AssemblyError> {
    let mut blocks = Blocks::default();
    for (file, lines) in files.iter().enumerate() {
        // What comes before a file's first label has no name, and always stays.
        let mut current = blocks.open("");
        let (mut in_macro, mut ends_flow, mut runs_on) = (None, true, false);
        for (number, line) in lines.iter().enumerate() {
            let mut code = without_comment(line).trim();
            if code.is_empty() {
                runs_on &= !(ends_flow && line.trim().is_empty());
                continue;
            }
            if let Some((label, rest)) = global_label(code).filter(|_| in_macro.is_none()) {
                let new = blocks.open(label);
                blocks.all[current].next = runs_on.then_some(new);
                (current, code) = (new, rest.trim());
            }
            let mut words = names(code);
            let (first, name) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
            let owner = match (in_macro, first) {
                (Some(owner), _) => {
                    in_macro = in_macro.filter(|_| first != "@endmacro");
                    owner
                }
                (None, "@macro") => *in_macro.insert(blocks.open(name)),
                (None, "@defn" | "@defl") => blocks.open(name),
                (None, "@zp" | "@var" | "@page") => {
                    let owner = blocks.open(name);
                    blocks.all[owner].variable = Some(variable(first, name, code, constants)?);
                    owner
                }
                _ => {
                    if !matches!(first, "@assert" | "@if" | "@else" | "@endif") {
                        (ends_flow, runs_on) = (is_end(cpu, code), true);
                    }
                    current
                }
            };
            blocks.all[owner].lines.push((file, number));
            blocks.all[owner].names_used.extend(names(code));
        }
    }
    Ok(blocks)
}

fn variable(
    directive: &str,
    name: &str,
    code: &str,
    constants: &Symbols,
) -> Result<Variable, AssemblyError> {
    let size = code.rsplit(',').next().unwrap_or("").trim();
    let size = size.parse().ok().or_else(|| u16::try_from(*constants.get(size)?).ok());
    let size = size.ok_or_else(|| AssemblyError(format!("`{code}` has no known size")))?;
    let storage = match directive {
        "@zp" => Storage::ZeroPage,
        "@page" => Storage::PageAligned,
        _ => Storage::Anywhere,
    };
    Ok(Variable { name: name.into(), size, storage })
}

/// Whether control never passes from this line to the next.
fn is_end(cpu: Cpu, code: &str) -> bool {
    let code = code.strip_prefix('.').and_then(global_label).map_or(code, |(_, rest)| rest);
    let (operation, operands) = code.trim().split_once(' ').unwrap_or((code.trim(), ""));
    match (cpu, operation) {
        (_, "@db" | "@dw" | "@ds") | (Cpu::Mos6502, "jmp" | "rts" | "rti") => true,
        (Cpu::Z80, "jp" | "jr") => !operands.contains(','),
        (Cpu::Z80, "ret" | "reti" | "retn") => operands.is_empty(),
        _ => false,
    }
}

fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn global_label(code: &str) -> Option<(&str, &str)> {
    code.split_once(':').filter(|(label, _)| label.chars().all(is_name_part))
}

/// The directives, operations and names in `code`. Of `global.local`, only the first part.
fn names(code: &str) -> impl Iterator<Item = &str> {
    let outside_strings = code.split('"').step_by(2);
    let words =
        outside_strings.flat_map(|part| part.split(|c| !is_name_part(c) && !"@.$".contains(c)));
    words.filter_map(|word| word.split('.').next()).filter(|word| !word.is_empty())
}

fn without_comment(line: &str) -> &str {
    let quoted = |span: Range<usize>| line[span].matches('"').count() % 2 == 1;
    let mut marks = line.match_indices(';').map(|(at, _)| at);
    let start = marks.find(|&at| !quoted(0..at) && !line[..at].ends_with('\''));
    &line[..start.unwrap_or(line.len())]
}
