//! Writing out the bundled library files, for an author to fork, and telling how old forks are.

use std::fs;
use std::path::{Path, PathBuf};

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Force, Kind};
use arcc_cosmos::{self as cosmos, Age};

#[derive(clap::Args)]
#[group(id = "eject")]
#[command(next_help_heading = "Forking the library")]
pub struct Arguments {
    /// Write a bundled granule or language pack into the working folder
    #[arg(long, value_name = "NAME")]
    eject_granule: Option<String>,
    /// Write the English layer as english.prelude, for use with -L
    #[arg(long, value_name = "DIR", num_args = 0..=1, default_missing_value = ".")]
    eject_language: Option<PathBuf>,
    /// Write every library file and granule, for use with -L
    #[arg(long, value_name = "DIR")]
    extract_library: Option<PathBuf>,
    /// Tell which forks in a folder are older than the bundled files
    #[arg(long, value_name = "DIR", num_args = 0..=1, default_missing_value = ".")]
    library_status: Option<PathBuf>,
}

/// Gives whether anything was asked for.
pub fn run(arguments: &Arguments, force: Force) -> Result<bool, Failure> {
    let mut wanted: Vec<(&Path, cosmos::File)> = Vec::new();
    if let Some(name) = &arguments.eject_granule {
        wanted.push((Path::new("."), granule(name)?));
    }
    if let Some(folder) = &arguments.eject_language {
        wanted.push((folder, cosmos::ENGLISH));
    }
    if let Some(folder) = &arguments.extract_library {
        wanted.extend(cosmos::files().map(|file| (folder.as_path(), file)));
    }
    for (folder, file) in &wanted {
        force.writer().check(&folder.join(file.name), file.stamped().as_bytes(), Kind::Draft)?;
    }
    for (folder, file) in &wanted {
        let path = folder.join(file.name);
        fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
        files::write(&path, file.stamped().as_bytes())?;
        files::print(&format!("{}\n", path.display()))?;
    }
    if let Some(folder) = &arguments.library_status {
        files::print(&status(folder)?)?;
    }
    Ok(!wanted.is_empty() || arguments.library_status.is_some())
}

fn status(folder: &Path) -> Result<String, Failure> {
    fs::read_dir(folder).map_err(|error| Failure::file(folder, error))?;
    let mut report = String::new();
    for file in cosmos::files().filter(|file| folder.join(file.name).exists()) {
        let path = folder.join(file.name);
        let fork = fs::read(&path).map_err(|error| Failure::file(&path, error))?;
        let age = match file.age_of(&encoding_rs::UTF_8.decode(&fork).0) {
            Age::Current => "current",
            Age::Aged => "aged",
            Age::Unstamped => "unstamped",
        };
        report += &format!("{age:9}  {}\n", file.name);
    }
    if report.is_empty() {
        report = format!("{} holds no fork of a library file\n", folder.display());
    }
    Ok(report)
}

fn granule(name: &str) -> Result<cosmos::File, Failure> {
    cosmos::granule(&format!("{}.granule", name.trim_end_matches(".granule"))).ok_or_else(|| {
        let names: Vec<_> =
            cosmos::GRANULES.iter().map(|file| file.name.trim_end_matches(".granule")).collect();
        Failure::Usage(format!(
            "there is no granule `{name}`; the bundled ones are {}",
            names.join(", ")
        ))
    })
}
