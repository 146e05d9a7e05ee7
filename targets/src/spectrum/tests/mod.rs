mod emulators;
mod input;
mod media;
mod pictures;
mod saves;
mod screen;
mod shadow;

use crate::request::request;
use crate::spectrum::MACHINE;
use crate::spectrum::simulator::{Model, Spectrum, colours};
use crate::{Error, Pictures, Release, Request};
use arcc_disk_images::zx_tap::Tape;
use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;

use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, differential, play, read_passages, shown};

/// The three ways in which the interpreter holds a story.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Tape48,
    Tape128,
    Disk,
}

struct Built {
    medium: &'static str,
    release: Release,
}

fn try_build(request: &Request, medium: &'static str) -> Result<Built, Error> {
    let release = MACHINE.build(request, MACHINE.medium(medium)?)?;
    Ok(Built { medium, release })
}

/// On the 128K machines the story is paged through the smallest cache.
fn build_as(request: Request, kind: Kind) -> Built {
    let request = Request { force_paging: kind != Kind::Tape48, ..request };
    try_build(&request, if kind == Kind::Disk { "dsk" } else { "tap" }).unwrap()
}

fn build(story: &[u8], kind: Kind) -> Built {
    build_as(request(story), kind)
}

impl Built {
    fn image(&self) -> &[u8] {
        &self.release.images[0].bytes
    }

    fn symbol(&self, name: &str) -> u16 {
        self.release.symbols[name]
    }

    /// The smallest machine that it runs on.
    fn model(&self) -> Model {
        match (self.medium, self.symbol("BANK_PAGES")) {
            ("dsk", _) => Model::Plus3,
            (_, 0) => Model::Spectrum48,
            _ => Model::Spectrum128,
        }
    }

    fn power_on_as(&self, model: Model) -> Spectrum {
        let tape = match self.medium {
            "dsk" => return Spectrum::with_disk(&self.release).unwrap(),
            "tzx" => Tape::read_tzx(self.image()),
            _ => Tape::read_tap(self.image()),
        };
        Spectrum::with_tape(&self.release, tape.unwrap(), model).unwrap()
    }

    fn power_on(&self) -> Spectrum {
        self.power_on_as(self.model())
    }

    /// At the first prompt.
    fn start(&self) -> Spectrum {
        let mut machine = self.power_on();
        machine.start().unwrap();
        machine
    }

    /// Plays beside the reference interpreter, which must agree, and gives the machine as it ends.
    #[track_caller]
    fn agree(&self, story: &[u8], lines: &[&str]) -> Spectrum {
        let (mut machine, size) = (self.power_on(), (42, self.release.rows));
        if let Err(difference) =
            differential::play_sized(story, &mut machine, size, lines, |_, _| {})
        {
            panic!("version {} on the {:?}: {difference}", story[0], self.model());
        }
        machine
    }
}

#[track_caller]
fn agree(version: u8, source: &str, lines: &[&str]) -> Spectrum {
    let story = assemble(version, source);
    build(&story, Kind::Tape48).agree(&story, lines)
}

fn started(source: &str) -> Spectrum {
    build(&assemble(5, source), Kind::Tape48).start()
}

/// Noise in every colour, which no packer can shrink much.
fn picture(mode: Mode, id: u16) -> Slot {
    let mut noise = fastrand::Rng::with_seed(id.into());
    let cells = 32 * usize::from(mode.rows());
    let bitmap = (0..cells * 2).flat_map(|_| [noise.u8(..); 4]).collect();
    let attributes = (0..cells).map(|_| noise.u8(..0x80)).collect();
    Slot::new(Target::Zx3, mode, id, vec![bitmap, attributes]).unwrap()
}

fn pictures(mode: Mode, ids: impl IntoIterator<Item = u16>) -> Pictures {
    let slots = ids.into_iter().map(|id| (id, picture(mode, id).to_bytes())).collect();
    Pictures { mode: mode.rows(), slots }
}

/// Whether the band has the pixels that `arcimg render` gives for `slot`.
fn shows_picture(screen: &[u8], slot: &Slot) -> bool {
    let band =
        colours(screen, slot.mode().height()).into_iter().map(|colour| Target::Zx3.rgb(colour));
    band.eq(slot.render().pixels().map(|pixel| pixel.0))
}

fn example_request(example: &arcc_test_support::examples::Example) -> Request<'_> {
    Request { info: example.info.as_ref(), ..request(&example.story) }
}

/// Puts a cut-off copy before the tape's second block, and runs until the loader complains of it.
fn run_into_a_bad_block(machine: &mut Spectrum) {
    let blocks = Vec::from(machine.recorder.playing.clone());
    let mut broken = blocks[1].clone();
    broken.data.truncate(100);
    machine.recorder.playing = [&blocks[..1], &[broken], &blocks[1..]].concat().into();
    while machine.screen_bytes()[6911] != 0x46 {
        crate::Computer::step(machine).unwrap();
    }
}
