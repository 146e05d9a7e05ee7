mod atari800;
mod media;
mod pictures;
mod saves;
mod speed;

use crate::atari::simulator::{Atari, Drive, Setup, Source, Video};
use crate::request::request;
use crate::{Computer, Error, Pictures, Release, Request};
use arcc_disk_images::atr::{Density, Disk};
use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;

use arcc_test_support::probe::Probe;
use arcc_test_support::{assert_shows, differential, play, read_passages};

const MEDIA: [&str; 5] = ["atr-sd", "atr-ed", "atr-dd", "xex", "cas"];
const XL: Setup = Setup { video: Video::Pal, banks: false };
const XE: Setup = Setup { video: Video::Ntsc, banks: true };

struct Built {
    medium: &'static str,
    release: Release,
}

fn try_build(request: &Request, medium: &'static str) -> Result<Built, Error> {
    let machine = crate::machine("atari").unwrap();
    Ok(Built { medium, release: machine.build(request, machine.medium(medium)?)? })
}

fn build(probe: Probe, medium: &'static str) -> Built {
    try_build(&request(&probe.story()), medium).unwrap()
}

/// A story that is paged through a few frames, and so is quick to start.
fn build_paged(probe: Probe, medium: &'static str) -> Built {
    try_build(&Request { force_paging: true, ..request(&probe.story()) }, medium).unwrap()
}

/// The probe with pictures 1 and 300.
fn build_illustrated(mode: Mode, medium: &'static str) -> Built {
    let story = Probe { band_rows: mode.rows(), ..Probe::default() }.story();
    let slots = [1, 300].map(|id| (id, picture(mode, id).to_bytes())).into();
    let pictures = Pictures { mode: mode.rows(), slots };
    try_build(&Request { pictures: Some(&pictures), ..request(&story) }, medium).unwrap()
}

/// Runs of noise, with four other colours in each strip.
fn picture(mode: Mode, id: u16) -> Slot {
    let mut noise = fastrand::Rng::with_seed(id.into());
    let bitmap = (0..mode.height() * 10).flat_map(|_| [noise.u8(..); 4]).collect();
    let colours =
        (0..mode.rows()).flat_map(|_| (noise.u32(..) & 0xFEFE_FEFE).to_le_bytes().repeat(8));
    Slot::new(Target::A8, mode, id, vec![bitmap, colours.collect()]).unwrap()
}

/// The values of the colour registers for the dots of a picture, or of a clear band.
fn dots(mode: Mode, id: u16) -> Vec<u8> {
    let dots = picture(mode, id).dots();
    dots.colours.iter().map(|&colour| if id == 0 { 0 } else { 2 * colour as u8 }).collect()
}

impl Built {
    fn power_on(&self, setup: Setup) -> Atari {
        let source = match self.medium {
            "xex" => Source::Program,
            "cas" => Source::Tape,
            _ => Source::Disk,
        };
        Atari::new(&self.release, source, setup).unwrap()
    }

    /// At the probe's first prompt.
    fn start(&self, setup: Setup) -> Atari {
        let mut atari = self.power_on(setup);
        assert_shows(&atari.start().unwrap().text, "Probe ready.");
        atari
    }

    fn disk(&self, index: usize) -> Disk {
        Disk::read(&self.release.images[index].bytes).unwrap()
    }
}

fn example_request(example: &arcc_test_support::examples::Example) -> Request<'_> {
    Request { info: example.info.as_ref(), ..request(&example.story) }
}
