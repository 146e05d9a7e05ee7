//! The one way from a story to a release: analyse it, check its pictures, have the medium fit and
//! pack it, and report.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};

use arcc_imgconv::{Codec, Screen, Slot, Target};
use arcc_story_analysis::{Analysis, look_alike};
use arcc_zmachine::Options;
use arcc_zmachine::machine::Gallery;

use crate::{Error, Image, Machine, Medium, Pictures, Release, Report, Request, Usage, notes};

/// A request that has been checked.
pub(crate) struct Job<'a> {
    pub request: &'a Request<'a>,
    pub analysis: Analysis<'a>,
    /// The title in ASCII.
    pub title: String,
    /// 0 for a game without pictures.
    pub band_rows: u8,
    /// In the machine's first format.
    pub pictures: BTreeMap<u16, Picture<'a>>,
    /// The same ids in each of its other formats.
    other_pictures: BTreeMap<Target, BTreeMap<u16, Picture<'a>>>,
    /// Each is converted when a medium first asks.
    covers: BTreeMap<Target, OnceCell<Screen>>,
    /// The most that the 6502's excerpts of pages may take, and the most that they have taken.
    pub excerpt_bytes: Option<u16>,
    pub excerpts_taken: Cell<u16>,
}

pub(crate) struct Picture<'a> {
    /// The slot file, in ZX0.
    pub file: Cow<'a, [u8]>,
    pub slot: Slot,
}

/// What the pipeline needs to know of a fitted interpreter, whatever its CPU.
#[derive(Clone)]
pub(crate) struct Core {
    pub ram: Usage,
    pub symbols: arcc_assembler::Symbols,
    /// The columns, and the rows below the band.
    pub screen: (u8, u8),
    /// What it tells a story of itself, but for its screen.
    pub reference: Options,
    /// What each screen code shows, on a machine whose screen holds codes.
    pub glyphs: BTreeMap<u8, char>,
    /// The story's characters that the font cannot show.
    pub lacking: Vec<char>,
    /// The pages that a turn reads from the medium, on average.
    pub reads_a_turn: u32,
    /// What the author should know of the fitter's choices.
    pub notes: Vec<String>,
}

/// What a medium makes of a job.
pub(crate) struct Packed {
    pub core: Core,
    pub images: Vec<Image>,
    /// Without RAM and the core's notes.
    pub report: Report,
}

impl Machine {
    pub fn build(&self, request: &Request, medium: &'static Medium) -> Result<Release, Error> {
        let mut job = Job::new(request, self.pictures)?;
        let Packed { core, images, mut report } =
            job.pack(medium).map_err(|error| job.advise(error))?;
        let (columns, rows) = core.screen;
        if let Some(wanted) = job.analysis.columns_wanted(columns) {
            return Err(Error::TooNarrow { machine: self.title, columns, wanted });
        }
        let keys = job.analysis.wording().keys.clone();
        report.start.extend(keys.advice().map(|advice| format!(" {advice}")));
        let ids: Vec<_> = job.pictures.keys().copied().collect();
        let reference = Options {
            columns,
            rows: rows + job.band_rows,
            band: job.band_rows,
            seed: request.seed.unwrap_or(1),
            pictures: (job.band_rows > 0).then(|| Gallery::new(move |id| ids.contains(&id))),
            respellings: keys.respellings[..].into(),
            unicode: Some(job.analysis.unicode().into_iter().map(|(letter, _)| letter).collect()),
            ..core.reference
        };
        report.usage.insert(0, core.ram);
        report.notes.extend(core.notes);
        report.notes.extend(notes::slowness(self, medium, &job, core.reads_a_turn));
        report.notes.extend(notes::story(&job.analysis, &core.lacking));
        let address = |(name, value): (String, i32)| Some((name, value.try_into().ok()?));
        Ok(Release {
            medium,
            images,
            report,
            columns,
            rows,
            keys,
            reference,
            band_rows: job.band_rows,
            symbols: core.symbols.into_iter().filter_map(address).collect(),
            glyphs: core.glyphs,
            extras: job.analysis.codec.charset.extras.clone(),
        })
    }
}

impl<'a> Job<'a> {
    fn new(request: &'a Request<'a>, formats: &[Target]) -> Result<Self, Error> {
        let analysis = Analysis::new(request.story, request.info)?;
        let (mut pictures, mut other_pictures, mut band_rows) = Default::default();
        if let Some((first, (&format, others))) = request.pictures.zip(formats.split_first()) {
            band_rows = first.mode;
            let sets = || [first].into_iter().chain(request.other_pictures);
            let ids = sets().flat_map(|art| art.slots.keys().copied()).filter(|&id| id != 0);
            let ids = BTreeSet::from_iter(ids);
            let checked = |art, format| Picture::check_all(art, &ids, format, first.mode);
            pictures = checked(Some(first), format)?;
            other_pictures = (others.iter().enumerate())
                .map(|(at, &format)| Ok((format, checked(request.other_pictures.get(at), format)?)))
                .collect::<Result<_, Error>>()?;
        }
        let title = request.title.chars().map(look_alike).collect();
        let covers = Target::ALL.map(|format| (format, OnceCell::new())).into();
        let (excerpt_bytes, excerpts_taken) = Default::default();
        Ok(Self {
            request,
            analysis,
            title,
            band_rows,
            pictures,
            other_pictures,
            covers,
            excerpt_bytes,
            excerpts_taken,
        })
    }

    /// The cover gives way, and then excerpts do, if they are all that keeps the game off the medium
    /// or off one disk.
    fn pack(&mut self, medium: &Medium) -> Result<Packed, Error> {
        let disks =
            |packed: &Result<Packed, _>| packed.as_ref().map_or(usize::MAX, |one| one.images.len());
        let whole = (medium.pack)(self);
        let has_cover = self.covers.values().any(|cover| cover.get().is_some());
        let excerpts = self.excerpts_taken.get();
        if disks(&whole) == 1 || !has_cover && excerpts == 0 {
            return whole;
        }
        self.covers.clear();
        let mut with = |bytes| {
            self.excerpt_bytes = Some(bytes);
            (medium.pack)(self)
        };
        let bare = with(0);
        if whole.is_ok() && disks(&bare) >= disks(&whole) {
            return whole;
        }
        let shares = [has_cover.then_some(u16::MAX), Some(excerpts / 2), Some(excerpts / 4)];
        let shares = shares.into_iter().flatten().filter(|_| excerpts > 0 && bare.is_ok());
        let mut packed = shares.map(with).find(|one| disks(one) == disks(&bare)).unwrap_or(bare)?;
        let note = "Note: there is no room for the cover while the game loads.";
        packed.report.notes.extend(has_cover.then(|| note.into()));
        Ok(packed)
    }

    /// The cover on this machine's screen, of `rows` text rows.
    pub fn cover(&self, target: Target, rows: u8) -> Option<&Screen> {
        let (cover, dither) = self.request.cover?;
        Some(self.covers.get(&target)?.get_or_init(|| cover.screen(target, rows, dither)))
    }

    /// The pictures in one of the machine's formats.
    pub fn pictures_in(&self, format: Target) -> &BTreeMap<u16, Picture<'a>> {
        self.other_pictures.get(&format).unwrap_or(&self.pictures)
    }

    /// A medium's advice names other media. This adds what the user can change of the game.
    fn advise(&self, mut error: Error) -> Error {
        if let Error::TooLarge { advice, .. } = &mut error {
            *advice += match (self.request.info.is_some(), !self.pictures.is_empty()) {
                (true, true) => ", or make the story shorter or the pictures fewer",
                (true, false) => ", or make the story smaller",
                (false, true) => ", or use fewer pictures",
                (false, false) => "",
            };
        }
        error
    }

    /// The error for a game that has `over` bytes too many in whole pages, of which the story's
    /// last is only partly filled.
    pub fn too_large(&self, place: &str, over: usize, advice: &str) -> Error {
        let story = self.analysis.story.len();
        let pictures = self.other_pictures.values().chain([&self.pictures]).flatten();
        let needed = story + pictures.map(|(_, picture)| picture.stream().len()).sum::<usize>();
        let over = over.saturating_sub(story.next_multiple_of(256) - story).max(1);
        let [what, place, advice] = [self.content(), place, advice].map(String::from);
        Error::TooLarge { what, place, needed, available: needed.saturating_sub(over), advice }
    }

    /// What has to fit, in the words of an error.
    pub fn content(&self) -> &'static str {
        if self.pictures.is_empty() { "the story" } else { "the story with its pictures" }
    }

    /// Each picture's packed sections, one after another, in the first format.
    pub fn streams(&self) -> BTreeMap<u16, &[u8]> {
        self.pictures.iter().map(|(&id, picture)| (id, picture.stream())).collect()
    }
}

impl<'a> Picture<'a> {
    /// A story must show the same pictures on every screen, so each format needs all of `ids`.
    fn check_all(
        art: Option<&'a Pictures>,
        ids: &BTreeSet<u16>,
        format: Target,
        rows: u8,
    ) -> Result<BTreeMap<u16, Self>, Error> {
        let check = |id| match art.and_then(|art| art.slots.get(&id)) {
            Some(file) => Self::check(file, format, rows),
            None => Err(format!("there is neither {id}.png nor {}", format.file_name(id))),
        };
        (ids.iter())
            .map(|&id| Ok((id, check(id).map_err(|reason| Error::Picture { id, reason })?)))
            .collect()
    }

    fn check(file: &'a [u8], target: Target, rows: u8) -> Result<Self, String> {
        let mut slot = Slot::parse(file).map_err(|error| error.to_string())?;
        if (slot.target(), slot.mode().rows()) != (target, rows) {
            return Err(format!("it is no {} picture of mode {rows}", target.tag()));
        }
        let codec = std::mem::replace(&mut slot.codec, Codec::Zx0);
        let file = if codec == Codec::Zx0 { file.into() } else { slot.to_bytes().into() };
        Ok(Self { file, slot })
    }

    /// What follows the file's header and its table of sections.
    pub fn stream(&self) -> &[u8] {
        &self.file[16 + 6 * self.slot.sections().count()..]
    }
}
