mod golden;
mod keys;
mod media;
mod screens;
mod vice;

use arcc_disk_images::cbm::{Disk, DiskKind};
use arcc_imgconv::{Dither, Mode, Slot};
use arcc_simulators::Simulator;
use arcc_test_support::probe::Probe;
use arcc_test_support::{assert_shows, play, read_passages};

use super::layer::Width::{self, Narrow, Wide};
use super::simulator::{C128, Setup};
use super::{MACHINE, disk};
use crate::parts::commodore::disks;
use crate::parts::commodore::dos::Model;
use crate::parts::commodore::host::Host;
use crate::parts::commodore::vic::Video;
use crate::{Computer, Medium, Pictures, Release, Request};

const BOTH_WIDTHS: [Width; 2] = [Wide, Narrow];

/// The same disks, in releases that describe the 40-column screen.
static NARROW_MEDIA: [Medium; 3] = {
    const HOST: Host = Host { described: 1, ..disk::BOTH };
    [
        Medium { pack: |job| disks::pack(&HOST, job, DiskKind::D64), ..MACHINE.media[0] },
        Medium { pack: |job| disks::pack(&HOST, job, DiskKind::D71), ..MACHINE.media[1] },
        Medium { pack: |job| disks::pack(&HOST, job, DiskKind::D81), ..MACHINE.media[2] },
    ]
};

#[track_caller]
fn build(request: &Request, medium: &str, width: Width) -> Release {
    let media = if width == Wide { MACHINE.media } else { &NARROW_MEDIA };
    MACHINE.build(request, media.iter().find(|one| one.name == medium).unwrap()).unwrap()
}

fn build_probe(probe: Probe, medium: &str, width: Width) -> Release {
    build(&Request::new(&probe.story(), "Probe"), medium, width)
}

/// A paged probe with pictures 1 and 300.
fn build_illustrated(mode: Mode, medium: &str, width: Width) -> Release {
    let story = Probe { band_rows: mode.rows(), ..Probe::of(20) }.story();
    let [wide, narrow] = BOTH_WIDTHS.map(|width| Pictures {
        mode: mode.rows(),
        slots: [1, 300].map(|id| (id, picture(width, mode, id).to_bytes())).into(),
    });
    let request = Request {
        pictures: Some(&wide),
        other_pictures: &[narrow],
        force_paging: true,
        ..Request::new(&story, "Probe")
    };
    build(&request, medium, width)
}

/// Runs of noise, with all sixteen colours right up to the band's edges.
fn picture(width: Width, mode: Mode, id: u16) -> Slot {
    let mut noise = fastrand::Rng::with_seed(id.into());
    let cells = usize::from(width.columns()) * usize::from(mode.rows());
    let mut runs = |size: usize, run: usize, mask: u8| -> Vec<u8> {
        (0..size / run).flat_map(|_| vec![noise.u8(..) & mask; run]).collect()
    };
    let mut sections = vec![runs(cells * 8, 12, 0xFF), runs(cells, 1, 0xFF)];
    if width == Narrow {
        sections.extend([runs(cells, 2, 15), runs(1, 1, 15)]);
    }
    Slot::new(width.format(), mode, id, sections).unwrap()
}

/// At the probe's first prompt.
#[track_caller]
fn start_with(release: &Release, setup: Setup) -> C128 {
    let mut c128 = C128::new(release, setup).unwrap();
    assert_shows(&c128.start().unwrap().text, "Probe ready.");
    c128
}

#[track_caller]
fn start(release: &Release) -> C128 {
    start_with(release, Setup::USUAL)
}

fn first_disk(release: &Release) -> Disk {
    Disk::read(release.first_image()).unwrap()
}
