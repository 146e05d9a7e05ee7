//! `arcc lsp`: the language server, on standard input and output.

use std::path::{Path, PathBuf};
use std::{fs, io};

use arcc::compile::{Disk, SourceOptions};
use arcc::failure::Failure;
use arcc_language_server::{Connection, Host, serve};

const MANUAL: [&str; 8] = [
    include_str!("../../../docs/cosmos-blocks.md"),
    include_str!("../../../docs/cosmos.md"),
    include_str!("../../../docs/language.md"),
    include_str!("../../../docs/verbs.md"),
    include_str!("../../../docs/parser.md"),
    include_str!("../../../docs/text.md"),
    include_str!("../../../docs/tables.md"),
    include_str!("../../../docs/granules.md"),
];

/// Serve an editor: diagnostics, definitions, completion and more. The editor starts this itself.
#[derive(clap::Args)]
pub struct Arguments {
    /// Use standard input and output, as it does anyway. Some editors pass this
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut options = arguments.source.options()?;
    for folder in &mut options.library_folders {
        *folder = std::path::absolute(&folder).map_err(|error| Failure::file(folder, error))?;
    }
    let failed = |error| Failure::file(&std::env::temp_dir(), error);
    let folder = tempfile::Builder::new().prefix("cosmos-").tempdir().map_err(failed)?;
    let cosmos = write_cosmos(folder.path()).map_err(failed)?;
    let (connection, threads) = Connection::stdio();
    let served = serve(&connection, Host { disk: &Disk, options, cosmos, manual: &MANUAL });
    served.map_err(|error| Failure::Input(error.to_string()))?;
    drop(connection);
    threads.join().map_err(|error| Failure::file(Path::new("the editor's connection"), error))
}

/// The copies are read-only, since an edit would change nothing and be lost.
fn write_cosmos(folder: &Path) -> io::Result<PathBuf> {
    let files =
        arcc_cosmos::PRELUDES.iter().chain([&arcc_cosmos::ENGLISH]).chain(arcc_cosmos::GRANULES);
    for file in files {
        let path = folder.join(file.name);
        fs::write(&path, file.text)?;
        let mut permissions = fs::metadata(&path)?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions)?;
    }
    // An editor may follow links in the path that it opens. Windows would give a path it cannot.
    if cfg!(windows) { Ok(folder.to_owned()) } else { folder.canonicalize() }
}
