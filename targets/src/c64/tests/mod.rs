mod direct;
mod fast;
mod golden;
mod media;
mod pictures;
mod saves;
mod vice;

use crate::c64::simulator::{C64, Dos, Model, Setup, Source, Video};
use crate::{Computer, Error, Pictures, Release, Request};
use arcc_disk_images::cbm::{Disk, FileKind, Name};
use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;

use arcc_test_support::probe::Probe;
use arcc_test_support::{assert_shows, play, read_passages};

const MEDIA: [&str; 6] = ["d64", "d71", "d81", "crt", "prg", "tap"];

struct Built {
    medium: &'static str,
    release: Release,
}

fn try_build(request: &Request, medium: &'static str) -> Result<Built, Error> {
    let machine = crate::machine("c64").unwrap();
    Ok(Built { medium, release: machine.build(request, machine.medium(medium)?)? })
}

fn build(probe: Probe, medium: &'static str) -> Built {
    try_build(&Request::new(&probe.story(), "Probe"), medium).unwrap()
}

/// A story that is paged through a few frames, and so is quick to start.
fn build_paged(probe: Probe, medium: &'static str) -> Built {
    let story = probe.story();
    try_build(&Request { force_paging: true, ..Request::new(&story, "Probe") }, medium).unwrap()
}

/// The probe with pictures 1 and 300.
fn build_illustrated(mode: Mode, medium: &'static str) -> Built {
    // On a cartridge the first picture then runs over from one bank into the next.
    let kilobytes = if medium == "crt" { 15 } else { 4 };
    let story = Probe { band_rows: mode.rows(), ..Probe::of(kilobytes) }.story();
    let slots = [1, 300].map(|id| (id, picture(mode, id).to_bytes())).into();
    let pictures = Pictures { mode: mode.rows(), slots };
    try_build(&Request { pictures: Some(&pictures), ..Request::new(&story, "Probe") }, medium)
        .unwrap()
}

/// Runs of noise, with all sixteen colours right up to the band's edges.
fn picture(mode: Mode, id: u16) -> Slot {
    let mut noise = fastrand::Rng::with_seed(id.into());
    let cells = 40 * usize::from(mode.rows());
    let mut section = |size: usize, run: usize, mask: u8| -> Vec<u8> {
        (0..size / run).flat_map(|_| vec![noise.u8(..) & mask; run]).collect()
    };
    let paper = vec![2 + id as u8 % 13];
    let sections =
        vec![section(cells * 8, 8, 0xFF), section(cells, 1, 0xFF), section(cells, 2, 15), paper];
    Slot::new(Target::C64, mode, id, sections).unwrap()
}

impl Built {
    fn power_on(&self, setup: Setup) -> C64 {
        let source = match self.medium {
            "crt" => Source::Cartridge,
            "prg" => Source::Program,
            "tap" => Source::Tape,
            _ => Source::Disk,
        };
        C64::new(&self.release, source, setup).unwrap()
    }

    /// At the probe's first prompt.
    fn start_with(&self, setup: Setup) -> C64 {
        let mut c64 = self.power_on(setup);
        assert_shows(&c64.start().unwrap().text, "Probe ready.");
        c64
    }

    fn start_with_reu(&self, setup: Setup, answer: &str) -> C64 {
        let mut c64 = self.power_on(setup);
        assert_shows(&c64.start().unwrap().text, "Use the RAM expansion?");
        play(&mut c64, &[(answer, "Probe ready.")]);
        c64
    }

    fn start(&self) -> C64 {
        self.start_with(Setup::USUAL)
    }

    fn disk(&self, index: usize) -> Disk {
        Disk::read(&self.release.images[index].bytes).unwrap()
    }
}

/// A drive that speaks only the standard protocol.
const VIRTUAL: Setup = Setup { model: Some(Model::Virtual), ..Setup::USUAL };

fn dos(c64: &mut C64) -> &mut Dos {
    &mut c64.drive(8).unwrap().dos
}
