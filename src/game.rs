//! A story with what lies beside it, its pictures and walks, made into a machine's release.

use std::path::{Path, PathBuf};

use arcc_imgconv::{Dither, Mode};
use arcc_story_analysis::{Analysis, Profile};
use arcc_targets::{Machine, Medium, Release, Request};
use arcc_workbench::{Walk, walk};
use arcc_zmachine::Options;
use arcc_zmachine::info::StoryInfo;
use arcc_zmachine::opcode::Op;
use arcc_zmachine::story::Story;

use crate::catalogue::Catalogue;
use crate::compile::{Built, SourceOptions, compile};
use crate::failure::Failure;
use crate::overwrite::{Force, Kind};
use crate::pictures::{self, Pictures};
use crate::{files, saves, walks};

pub struct Game {
    /// The source or the story file.
    pub path: PathBuf,
    pub story: Vec<u8>,
    /// Present when the story was compiled from source.
    pub info: Option<StoryInfo>,
    /// Empty for a story that draws none.
    pub pictures: Pictures,
    /// The band's mode, if the story states it.
    mode: Option<Mode>,
    walks: Vec<Walk>,
    /// Every file that was read, which no output may replace.
    pub inputs: Vec<PathBuf>,
}

pub type Fitted = Result<Release, Failure>;

/// What a build may be told beyond the machine and the medium.
#[derive(Debug, Clone, Copy, Default)]
pub struct Choices {
    pub dither: Dither,
    pub seed: Option<u16>,
    pub force_paging: bool,
}

impl From<arcc_targets::Error> for Failure {
    fn from(error: arcc_targets::Error) -> Self {
        match error {
            arcc_targets::Error::UnknownMedium { .. } => Self::Usage(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}

impl Game {
    /// Compiles a source, or reads a finished story file or a Blorb that holds one.
    pub fn open(
        path: &Path,
        source: &SourceOptions,
        images: Option<&Path>,
    ) -> Result<Self, Failure> {
        if is_source(path) {
            let Built { compiled, inputs } = compile(path, &source.options()?)?;
            let mut game = Self::new(path, compiled.story, Some(compiled.info), images)?;
            game.inputs.extend(inputs);
            return Ok(game);
        }
        let story = Story::load(&files::read(path)?).map_err(|error| in_file(path, error))?;
        let version = story.header().version;
        if let Some(asked) = source.zversion.filter(|&asked| asked != version) {
            let name = path.display();
            return Err(Failure::Usage(format!(
                "{name} is a finished story of version {version}; only a source can give version {asked}"
            )));
        }
        Self::new(path, story.bytes().to_vec(), None, images)
    }

    pub fn new(
        path: &Path,
        story: Vec<u8>,
        info: Option<StoryInfo>,
        images: Option<&Path>,
    ) -> Result<Self, Failure> {
        let (draws, rows) = match &info {
            Some(info) => (info.pictures.is_some(), info.pictures.as_ref().map(|band| band.mode)),
            None => drawing(&Analysis::new(&story, None).map_err(|error| in_file(path, error))?),
        };
        // A search of another compiler's story can miss a draw, so `--images` is believed.
        let illustrated = draws || info.is_none() && images.is_some();
        let pictures =
            if illustrated { pictures::find(path, images)? } else { Pictures::default() };
        let (walk_files, walks): (Vec<_>, _) = walks::beside(path)?.into_iter().unzip();
        let cover = pictures::cover_beside(path)?;
        let inputs =
            [&[path.to_owned()], &pictures.files[..], &walk_files, cover.as_slice()].concat();
        let mode = rows.and_then(Mode::from_rows);
        Ok(Self { path: path.to_owned(), story, info, pictures, mode, walks, inputs })
    }

    pub fn catalogue(&self) -> Result<Catalogue, Failure> {
        let story = Story::load(&self.story).map_err(|error| in_file(&self.path, error))?;
        Catalogue::find(&self.path, &story, self.info.as_ref())
    }

    pub fn release(
        &self,
        machine: &Machine,
        medium: &'static Medium,
        choices: Choices,
    ) -> Result<Release, Failure> {
        self.release_on(machine, medium, &[], choices)?
    }

    /// On the usual medium, or else on the first other that will do. The inner error says why the
    /// game does not fit the machine; the outer one is a fault in the game's own files.
    pub fn first_that_fits(&self, machine: &Machine, choices: Choices) -> Result<Fitted, Failure> {
        self.release_on(machine, machine.usual_medium(), &machine.media[1..], choices)
    }

    fn release_on(
        &self,
        machine: &Machine,
        first: &'static Medium,
        others: &'static [Medium],
        choices: Choices,
    ) -> Result<Fitted, Failure> {
        let (pictures, notes) = self.pictures_for(machine, choices.dither)?;
        let Catalogue { title, cover, .. } = &self.catalogue()?;
        let profile = self.profile()?;
        let request = Request {
            info: self.info.as_ref(),
            pictures: pictures.first(),
            other_pictures: pictures.get(1..).unwrap_or_default(),
            cover: cover.as_ref().map(|cover| (cover, choices.dither)),
            profile: profile.as_ref(),
            seed: choices.seed,
            force_paging: choices.force_paging,
            ..Request::new(&self.story, title)
        };
        let on = |medium| machine.build(&request, medium).map_err(Failure::from);
        let mut fitted: Fitted = on(first)
            .or_else(|reason| others.iter().find_map(|medium| on(medium).ok()).ok_or(reason));
        if let Ok(release) = &mut fitted {
            release.report.notes.extend(notes.iter().map(|note| format!("Note: {note}.")));
        }
        Ok(fitted)
    }

    /// Writes a release's first image to `path` and any other beside it, and gives their paths.
    /// The saves on the images that they replace are kept.
    pub fn write(
        &self,
        release: &Release,
        path: &Path,
        force: Force,
    ) -> Result<Vec<PathBuf>, Failure> {
        let paths: Vec<_> =
            release.images.iter().map(|image| suffixed(path, image.suffix)).collect();
        let (writer, outputs) = (force.sparing(&self.inputs), paths.iter().zip(&release.images));
        outputs
            .clone()
            .try_for_each(|(path, image)| writer.check(path, &image.bytes, Kind::Image))?;
        let images = saves::carry_over(&self.story, release, path)?;
        paths.iter().zip(images).try_for_each(|(path, image)| files::write(path, &image.bytes))?;
        Ok(paths)
    }

    /// How its walks are played. What a finished story does wrong is past mending, and its words
    /// may be spelled as on an 8-bit keyboard.
    pub fn walk_options(&self) -> Result<Options, Failure> {
        if self.info.is_some() {
            return Ok(walk::options());
        }
        let analysis =
            Analysis::new(&self.story, None).map_err(|error| in_file(&self.path, error))?;
        let respellings = analysis.wording().keys.respellings[..].into();
        Ok(Options { strict: false, respellings, ..walk::options() })
    }

    /// Fails if the source names a picture for which `has_file` is false.
    pub fn ensure_pictures(&self, has_file: impl Fn(u16) -> bool) -> Result<(), Failure> {
        let uses = self.info.iter().flat_map(|info| &info.pictures).flat_map(|band| &band.uses);
        let missing: Vec<_> = (uses.filter(|(id, _)| !has_file(*id)))
            .map(|(id, user)| format!("{user} shows picture {id}, but there is no {id}.png"))
            .collect();
        if missing.is_empty() {
            return Ok(());
        }
        let advice =
            "pictures are read from --images, or else from art/ or a pack beside the story";
        Err(Failure::Input(format!("{}\n{advice}", missing.join("\n"))))
    }

    /// The slot files in each format, and notes on the pictures that are cut, padded or left out.
    fn pictures_for(
        &self,
        machine: &Machine,
        dither: Dither,
    ) -> Result<(Vec<arcc_targets::Pictures>, Vec<String>), Failure> {
        let (gallery, formats) = (&self.pictures.gallery, machine.pictures);
        let (mut sets, mut notes) = (Vec::new(), Vec::new());
        if formats.is_empty() {
            return Ok((sets, notes));
        }
        let ids: Vec<_> = formats.iter().flat_map(|&format| gallery.ids(format)).collect();
        self.ensure_pictures(|id| ids.contains(&id))?;
        if ids.is_empty() {
            return Ok((sets, notes));
        }
        let own_mode = || formats.iter().find_map(|&format| gallery.mode(format));
        let mode = self.mode.or_else(own_mode).unwrap_or(Mode::Nine);
        for &format in formats {
            let slots = gallery.slots(format, mode, dither)?;
            let (slots, unused): (Vec<_>, Vec<_>) =
                slots.iter().partition(|slot| self.may_draw(slot.id));
            let left_out = |id| format!("picture {id} is left out, as the story never names it");
            let unused = unused.iter().map(|slot| left_out(slot.id));
            for note in gallery.misfits(format, mode).into_iter().chain(unused) {
                if !notes.contains(&note) {
                    notes.push(note);
                }
            }
            let slots = slots.iter().map(|slot| (slot.id, slot.to_bytes())).collect();
            sets.push(arcc_targets::Pictures { mode: mode.rows(), slots });
        }
        Ok((sets, notes))
    }

    fn may_draw(&self, id: u16) -> bool {
        let band = self.info.as_ref().and_then(|info| info.pictures.as_ref());
        band.is_none_or(|band| band.is_open || band.uses.iter().any(|used| used.0 == id))
    }

    fn profile(&self) -> Result<Option<Profile>, Failure> {
        let walks: Vec<Vec<_>> = self.walks.iter().map(Walk::commands).collect();
        if walks.iter().all(Vec::is_empty) {
            return Ok(None);
        }
        let analysis = Analysis::new(&self.story, self.info.as_ref());
        Ok(Some(Profile::record(&analysis.map_err(|error| in_file(&self.path, error))?, &walks)))
    }
}

pub fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["storyarc", "zil"].iter().any(|source| extension.eq_ignore_ascii_case(source))
}

/// `path` with `suffix` before its extension.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    if let Some(extension) = suffix.strip_prefix('.') {
        return path.with_extension(extension);
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

fn in_file(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("{}: {error}", path.display()))
}

/// Whether a story draws pictures, and in a band of how many rows.
fn drawing(analysis: &Analysis) -> (bool, Option<u8>) {
    let draws: Vec<_> =
        analysis.instructions().filter(|found| found.op() == Op::DrawImage).collect();
    let rows = draws.iter().find_map(|draw| draw.operands.get(1)?.constant()?.try_into().ok());
    (!draws.is_empty(), rows)
}
