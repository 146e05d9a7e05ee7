mod keys;
mod mame;
mod media;
mod screen;

use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;
use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, differential, play, read_passages};

use super::MACHINE;
use super::Model::{self, Cpc464, Cpc6128};
use super::simulator::{Cpc, FRAME, WIDTH, matrix};
use crate::request::request;
use crate::{Computer, Pictures, Release, Request};

const BLACK: u32 = 0;
const WHITE: u32 = 26;

fn build(request: &Request, medium: &str) -> Release {
    MACHINE.build(request, MACHINE.medium(medium).unwrap()).unwrap()
}

fn probe(kilobytes: usize, medium: &str) -> Release {
    build(&request(&Probe::of(kilobytes).story()), medium)
}

fn power_on(release: &Release, model: Model) -> Cpc {
    let with = if release.medium.is_paged() { Cpc::with_disk } else { Cpc::with_tape };
    with(release, model).unwrap()
}

/// At the first prompt.
fn start(release: &Release, model: Model) -> Cpc {
    let mut cpc = power_on(release, model);
    cpc.start().unwrap();
    cpc
}

fn started(source: &str) -> Cpc {
    start(&build(&request(&assemble(5, source)), "dsk"), Cpc6128)
}

/// Picture 1: noise in 16 colours, with black and white or without either.
fn picture(mode: Mode, has_black: bool) -> Slot {
    let mut noise = fastrand::Rng::with_seed(1);
    let bitmap = (0..mode.height() * 20).flat_map(|_| [noise.u8(..); 4]).collect();
    let palette = if has_black { (0..15).chain([26]).collect() } else { (5..21).collect() };
    Slot::new(Target::Cpc, mode, 1, vec![bitmap, palette, vec![0]]).unwrap()
}

/// A probe that has `picture`.
fn illustrated(kilobytes: usize, picture: &Slot, medium: &str) -> Release {
    let mode = picture.mode().rows();
    let story = Probe { band_rows: mode, ..Probe::of(kilobytes) }.story();
    let pictures = Pictures { mode, slots: [(1, picture.to_bytes())].into() };
    build(&Request { pictures: Some(&pictures), ..request(&story) }, medium)
}
