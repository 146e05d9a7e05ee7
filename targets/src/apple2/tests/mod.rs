mod mame;
mod media;
mod saves;
mod screen;

use arcc_disk_images::disk2::Disk;
use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;
use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, play, read_passages};

use super::MACHINE;
use super::simulator::{Apple, Setup};
use crate::request::request;
use crate::{Computer, Pictures, Release, Request};

/// In kilobytes: more than the two memories hold, and more than one disk does.
const PAGED: usize = 116;
const TWO_DISKS: usize = 140;

fn build_as(request: &Request, medium: &str) -> Release {
    MACHINE.build(request, MACHINE.medium(medium).unwrap()).unwrap()
}

fn build(story: &[u8]) -> Release {
    build_as(&request(story), "dsk")
}

/// The probe with pictures 1 and 300.
fn build_illustrated(probe: Probe, mode: Mode, medium: &str) -> Release {
    let story = Probe { band_rows: mode.rows(), ..probe }.story();
    let slots = [1, 300].map(|id| (id, picture(mode, id).to_bytes())).into();
    let pictures = Pictures { mode: mode.rows(), slots };
    build_as(&Request { pictures: Some(&pictures), ..request(&story) }, medium)
}

/// Runs of noise.
fn picture(mode: Mode, id: u16) -> Slot {
    let mut noise = fastrand::Rng::with_seed(id.into());
    let mut half = || (0..mode.height() * 10).flat_map(|_| [noise.u8(..0x80); 4]).collect();
    Slot::new(Target::Ap2, mode, id, vec![half(), half()]).unwrap()
}

/// At the first prompt.
fn start(release: &Release) -> Apple {
    let mut apple = Apple::new(release).unwrap();
    apple.start().unwrap();
    apple
}

fn disk(release: &Release, index: usize) -> Disk {
    Disk::read(&release.images[index].bytes).unwrap()
}

fn wait_seconds(apple: &mut Apple, seconds: u64) {
    apple.wait(seconds * apple.cycles_per_second()).unwrap();
}
