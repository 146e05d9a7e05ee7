mod media;
mod vice;

use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;
use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_test_support::probe::Probe;
use arcc_test_support::{assert_shows, play, read_passages};

use super::MACHINE;
use super::simulator::{Connection, Model, Plus4, Setup, Video};
use crate::request::request;
use crate::{Computer, Pictures, Release, Request};

fn build(request: &Request, medium: &str) -> Release {
    MACHINE.build(request, MACHINE.medium(medium).unwrap()).unwrap()
}

/// Runs of noise in all colours.
fn picture(mode: Mode) -> Slot {
    let (mut noise, cells) = (fastrand::Rng::with_seed(4), 40 * usize::from(mode.rows()));
    let mut bytes =
        |count, mask: u8| (0..count / 4).flat_map(|_| [noise.u8(..) & mask; 4]).collect();
    let sections =
        vec![bytes(8 * cells, 0xFF), bytes(cells, 0xFF), bytes(cells, 0x77), vec![0x63, 0x95]];
    Slot::new(Target::P4, mode, 1, sections).unwrap()
}

/// The probe with that picture, paged if the medium can be.
fn build_illustrated(mode: Mode, kilobytes: usize, medium: &str) -> Release {
    let story = Probe { band_rows: mode.rows(), ..Probe::of(kilobytes) }.story();
    let pictures = Pictures { mode: mode.rows(), slots: [(1, picture(mode).to_bytes())].into() };
    build(&Request { pictures: Some(&pictures), force_paging: true, ..request(&story) }, medium)
}

/// A picture, pages, a save that is replaced, and a restore.
fn exercise(machine: &mut dyn Simulator) {
    play(machine, &[("p 1", ">"), ("t 70", "Passage 70."), ("f 1", ""), ("s", "no saves")]);
    play(machine, &[("one", "Result 1."), ("c", ""), ("s", "one"), ("one", "Replace")]);
    play(machine, &[("y", "Result 1."), ("c", "Count 2."), ("t 40", "Passage 40."), ("f 2", "")]);
    play(machine, &[("r", "one"), ("one", "Result 2."), ("n", "Count 1."), ("v", "Sum 512.")]);
}
