//! Everything that an author publishes, as a list of files.

mod folder;
mod guide;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use self::guide::Guide;
use crate::bundle::Player;
use crate::edition::Edition;
use crate::failure::Failure;
use crate::game::{Choices, Game, suffixed};
use crate::{files, pictures};

const CHECKSUMS: &str = "SHA256SUMS";
const EXTRAS: &str = "extras";
/// The zip's comment, and so its last bytes.
const ZIP_MARK: &str = "arcc release, format 1";

pub struct Publication {
    /// The story's file name, without its extension.
    stem: String,
    pub files: Vec<File>,
    /// Each machine that the game does not fit, with the reason.
    pub left_out: Vec<(&'static str, Failure)>,
    /// For the author, from the machines that it fits.
    pub notes: Vec<String>,
    /// Every file that was read, which no output may replace.
    inputs: Vec<PathBuf>,
}

pub struct File {
    /// With `/` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
    is_executable: bool,
}

impl Publication {
    /// `extras` are files and folders of the author's, beside those in `extras/`.
    pub fn new(
        game: &Game,
        choices: Choices,
        players: &[Player],
        extras: &[PathBuf],
    ) -> Result<Self, Failure> {
        let edition = Edition::new(game)?;
        let stem = portable(&game.path.file_stem().unwrap_or_default().to_string_lossy());
        let mut inputs = game.inputs.clone();
        inputs.extend(players.iter().map(|player| player.path.clone()));
        let (files, left_out, notes) = Default::default();
        let mut all = Self { stem: stem.clone(), files, left_out, notes, inputs };
        let mut guide = Guide::new(&edition.catalogue);

        guide.page(all.add("index.html".into(), edition.page(None)?.into_bytes())?);
        let zblorb = edition.zblorb();
        for player in players {
            let system = player.platform.system;
            let name =
                format!("{stem}-{}-{}", system.name().to_lowercase(), player.platform.processor);
            let name = [&name, system.extension()].join(".").trim_end_matches('.').to_owned();
            let file = all.add(name, player.with(&zblorb))?;
            file.is_executable = true;
            guide.executable(file, player.platform);
        }
        guide.blorb(all.add(format!("{stem}.zblorb"), zblorb)?);
        guide.story(all.add(format!("{stem}.z{}", game.story[0]), game.story.clone())?);
        all.add_machines(game, choices, &mut guide)?;

        let before = all.files.len();
        let usual = game.path.with_file_name(EXTRAS);
        let usual = if usual.is_dir() { visible(&usual)? } else { Vec::new() };
        usual.iter().chain(extras).try_for_each(|path| all.add_extra(path, EXTRAS))?;
        guide.extras(&all.files[before..]);
        all.add(guide::NAME.into(), guide.finish().into_bytes())?;
        let sums =
            all.files.iter().map(|file| format!("{}  {}\n", checksum(&file.bytes), file.name));
        all.add(CHECKSUMS.into(), sums.collect::<String>().into_bytes())?;
        Ok(all)
    }

    fn add_machines(
        &mut self,
        game: &Game,
        choices: Choices,
        guide: &mut Guide,
    ) -> Result<(), Failure> {
        for machine in arcc_targets::MACHINES {
            let release = match game.first_that_fits(machine, choices)? {
                Ok(release) => release,
                Err(reason) => {
                    self.left_out.push((machine.title, reason));
                    continue;
                }
            };
            let before = self.files.len();
            for image in release.images {
                let (stem, extension) = (&self.stem, release.medium.extension);
                let first = format!("{stem}-{}.{extension}", machine.name);
                let name = suffixed(Path::new(&first), image.suffix);
                self.add(name.to_string_lossy().into_owned(), image.bytes)?;
            }
            guide.machine(&self.files[before..], machine, &release.report.start);
            self.notes.extend(
                release.report.notes.iter().map(|note| format!("{}: {note}", machine.name)),
            );
        }
        Ok(())
    }

    fn add_extra(&mut self, path: &Path, folder: &str) -> Result<(), Failure> {
        let whole = std::path::absolute(path).map_err(|error| Failure::file(path, error))?;
        let name = format!(
            "{folder}/{}",
            portable(&whole.file_name().unwrap_or_default().to_string_lossy())
        );
        if path.is_dir() {
            return visible(path)?.iter().try_for_each(|path| self.add_extra(path, &name));
        }
        self.inputs.push(path.to_owned());
        self.add(name, files::read(path)?).map(drop)
    }

    fn add(&mut self, name: String, bytes: Vec<u8>) -> Result<&mut File, Failure> {
        // Windows and macOS would unpack one over the other.
        if self.files.iter().any(|file| file.name.to_lowercase() == name.to_lowercase()) {
            return Err(Failure::Usage(format!("two files of the release would be named {name}")));
        }
        Ok(self.files.push_mut(File { name, bytes, is_executable: false }))
    }

    /// Members carry a fixed date, so the same files give the same bytes.
    fn zip(&self) -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for file in &self.files {
            let options = SimpleFileOptions::DEFAULT
                .system(zip::System::Unix)
                .compression_method(CompressionMethod::Deflated)
                .unix_permissions(if file.is_executable { 0o755 } else { 0o644 });
            archive.start_file(&file.name, options)?;
            archive.write_all(&file.bytes)?;
        }
        archive.set_comment(ZIP_MARK)?;
        Ok(archive.finish()?.into_inner())
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// A folder's entries, less what file managers leave there.
fn visible(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = pictures::list(folder)?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && !matches!(&name[..], "thumbs.db" | "desktop.ini")
    });
    Ok(paths)
}

/// A name that every system can unpack, and that keeps to its line among the checksums.
fn portable(name: &str) -> String {
    name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "_")
}
