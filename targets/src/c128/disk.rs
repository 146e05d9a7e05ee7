//! What the C128 brings to a Commodore disk: a boot sector, and an interpreter for each screen.

use arcc_disk_images::cbm::DiskKind;
use arcc_interp_6502::Machine;

use super::layer::{self, Width};
use super::{boot, cover};
use crate::Error;
use crate::parts::commodore::disks;
use crate::parts::commodore::fast::DriveCode;
use crate::parts::commodore::host::{Host, Screen};
use crate::parts::commodore::pages::{DiskLayout, Pace};
use crate::pipeline::{Job, Packed};

const WIDE: Screen = Screen {
    layer: |job, layout, drive| machine(job, &WIDE, Width::Wide, layout, drive),
    cover: |job| cover::segments(job, Width::Wide.format()),
    pictures: Width::Wide.format(),
    columns: Some(Width::Wide.columns()),
    kilohertz: 1800,
};

const NARROW: Screen = Screen {
    layer: |job, layout, drive| machine(job, &NARROW, Width::Narrow, layout, drive),
    cover: |job| cover::segments(job, Width::Narrow.format()),
    pictures: Width::Narrow.format(),
    columns: Some(Width::Narrow.columns()),
    kilohertz: 880,
};

pub(super) const BOTH: Host = Host {
    screens: &[WIDE, NARROW],
    described: 0,
    loader: boot::program,
    second_file: None,
    autoboot: Some(boot::AUTOBOOT),
    pace: Pace { page: 57, image: 41, picture: 85 },
    bank_pages: layer::BANK_PAGES,
    start: "BOOT, or by switching on with it in the drive",
    has_cartridge: false,
};

/// The 40-column screen gives way if the story refuses it, or if it is all that does not fit.
pub(super) fn pack(job: &Job, kind: DiskKind) -> Result<Packed, Error> {
    let reason = match job.analysis.columns_wanted(Width::Narrow.columns()) {
        Some(_) => "the story stops on 40 columns",
        None => match disks::pack(&BOTH, job, kind) {
            Err(Error::TooLarge { .. } | Error::Image(_)) => "there is no room for 40 columns too",
            outcome => return outcome,
        },
    };
    let mut packed = disks::pack(&Host { screens: &[WIDE], ..BOTH }, job, kind)?;
    packed.report.notes.push(format!("Note: {reason}, so it needs the 80-column screen."));
    Ok(packed)
}

fn machine(
    job: &Job,
    screen: &Screen,
    width: Width,
    layout: &DiskLayout,
    drive: &DriveCode,
) -> Machine {
    let mut machine = layer::machine(job, width);
    layout.add_to(&mut machine);
    drive.add_to(&mut machine);
    screen.add_pictures(job, &mut machine);
    machine
}
