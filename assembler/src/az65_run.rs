//! Running `az65` on files in memory.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::Path;

use az65::assembler::Assembler;
use az65::fileman::FileSystem;
use az65::mos6502::Mos6502;
use az65::symtab::Symbol;
use az65::z80::Z80;

use super::{Assembly, AssemblyError, Cpu, Source};

const MAIN: &str = "main";

/// Texts by file name. There are no folders, so that paths mean the same on every host.
struct Files(HashMap<String, String>);

impl Files {
    fn text(&self, path: &Path) -> Option<&String> {
        self.0.get(path.file_name()?.to_str()?)
    }
}

impl FileSystem for Files {
    type Reader = Cursor<String>;
    type Writer = io::Sink;

    fn exists(&self, path: &Path) -> bool {
        self.text(path).is_some()
    }

    fn is_dir(&self, path: &Path) -> io::Result<bool> {
        Ok(!self.exists(path))
    }

    fn is_file(&self, path: &Path) -> io::Result<bool> {
        Ok(self.exists(path))
    }

    fn open_read(&self, path: &Path) -> io::Result<Self::Reader> {
        self.text(path).cloned().map(Cursor::new).ok_or(io::ErrorKind::NotFound.into())
    }

    fn open_write(&self, _: &Path) -> io::Result<Self::Writer> {
        Ok(io::sink())
    }
}

/// Assembles `main`, followed by each of `sources`.
pub(super) fn assemble(
    cpu: Cpu,
    mut main: String,
    sources: &[Source],
) -> Result<Assembly, AssemblyError> {
    let mut files = HashMap::new();
    for (index, source) in sources.iter().enumerate() {
        let name = format!("{index}-{}", source.name.replace(['/', '\\', '"'], "-"));
        main += &format!("@include \"{name}\"\n");
        files.insert(name, source.text.to_string());
    }
    files.insert(MAIN.into(), main);
    let module = match cpu {
        Cpu::Mos6502 => Assembler::new(Files(files), Mos6502).assemble("/", MAIN),
        Cpu::Z80 => Assembler::new(Files(files), Z80).assemble("/", MAIN),
    };
    let module = module.map_err(|error| AssemblyError(error.to_string()))?;
    let mut bytes = Vec::new();
    let (names, _, table) =
        module.link(&mut bytes).map_err(|error| AssemblyError(error.to_string()))?;
    let symbols = (&table).into_iter().filter_map(|(name, symbol)| {
        let value = match symbol.inner() {
            Symbol::Value(value) => *value,
            Symbol::Expr(expression) => expression.evaluate(&table, &names)?,
        };
        Some((names.borrow().get(*name)?.to_string(), value))
    });
    Ok(Assembly { bytes, symbols: symbols.collect() })
}
