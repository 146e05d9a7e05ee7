mod emulator;
mod files;
mod terminals;

use arcc_simulators::{Fault, Simulator, Stop};
use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, differential, play, read_passages, shown};

use super::MACHINE;
use super::simulator::{Cpm, Kind};
use crate::request::request;
use crate::{Computer, Release, Request};

fn build_from(request: &Request) -> Release {
    MACHINE.build(request, MACHINE.usual_medium()).unwrap()
}

fn build(story: &[u8]) -> Release {
    build_from(&request(story))
}

/// At the first prompt.
fn start(release: &Release, kind: Kind, word: &str) -> Cpm {
    let mut machine = Cpm::new(release, kind, word).unwrap();
    machine.start().unwrap();
    machine
}
