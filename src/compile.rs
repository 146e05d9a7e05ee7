//! Compiling a source file on disk, with its diagnostics on standard error.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arcc_compiler::analysis::Folders;
use arcc_compiler::source::{Files, MAX_SOURCE_BYTES};
use arcc_compiler::{Compilation, Compiled, Options};
use time::UtcDateTime;

use crate::failure::Failure;

/// The options of every command that compiles.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct SourceOptions {
    /// The Z-machine version: 5 (up to 256 KB) or 8 (512 KB). ZIL takes 1 to 8
    #[arg(long, value_name = "N", value_parser = version)]
    pub zversion: Option<u8>,
    /// Look for granules, forks of the library and ZIL files, such as zillib, in DIR. Repeatable
    #[arg(short = 'L', long = "lib", value_name = "DIR")]
    pub library_folders: Vec<PathBuf>,
    /// Whose ZIL the source is, if it does not show: infocom, early or zilf
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<arcc_compiler::zil::Dialect>,
}

fn version(text: &str) -> Result<u8, String> {
    let version = text.parse().ok().filter(|version| matches!(version, 1..=8));
    version.ok_or_else(|| "not supported; the versions are 5 and 8, and for ZIL 1 to 8".to_owned())
}

pub struct Built {
    pub compiled: Compiled,
    /// The source files, which no output may replace.
    pub inputs: Vec<PathBuf>,
}

pub struct Disk;

impl Files for Disk {
    /// Stops just past the limit on source, so that a huge or endless file is refused at once.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Folders for Disk {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let paths = entries.map(|entry| folder.join(entry.file_name()));
        // To open a pipe would wait for its writer.
        paths.filter(|path| path.is_file()).collect()
    }
}

impl SourceOptions {
    /// The compiler's options, for a caller to adjust.
    pub fn options(&self) -> Result<Options, Failure> {
        if let Some(missing) = self.library_folders.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::Usage(format!("-L {}: no such folder", missing.display())));
        }
        Ok(Options {
            version: self.zversion,
            dialect: self.dialect,
            serial: default_serial()?,
            library_folders: self.library_folders.clone(),
            ..Options::default()
        })
    }
}

fn default_serial() -> Result<[u8; 6], Failure> {
    let date = match std::env::var("SOURCE_DATE_EPOCH") {
        Ok(seconds) if !seconds.is_empty() => (seconds.parse().ok())
            .and_then(|seconds| UtcDateTime::from_unix_timestamp(seconds).ok())
            .ok_or_else(|| {
                Failure::Usage("SOURCE_DATE_EPOCH is not a count of seconds".to_owned())
            })?,
        _ => UtcDateTime::now(),
    };
    let [year, month, day] = [date.year().rem_euclid(100) as u8, date.month().into(), date.day()];
    Ok([year / 10, year % 10, month / 10, month % 10, day / 10, day % 10].map(|digit| b'0' + digit))
}

/// Compiles and prints nothing.
pub fn compilation(path: &Path, options: &Options) -> Result<Compilation, Failure> {
    let bytes = Disk.read(path).map_err(|error| Failure::file(path, error))?;
    Ok(arcc_compiler::compile(path, &bytes, &Disk, options))
}

pub fn compile(path: &Path, options: &Options) -> Result<Built, Failure> {
    let compilation = compilation(path, options)?;
    crate::files::tell(&compilation.report());
    let inputs = compilation.inputs();
    Ok(Built { compiled: compilation.compiled.ok_or(Failure::Reported)?, inputs })
}
