//! What the C64 brings to a Commodore disk: its loader, and pictures that load while keys wait.

use arcc_disk_images::cbm::DiskKind;
use arcc_imgconv::Target;
use arcc_interp_6502::Machine;

use super::boot::Boot;
use super::{cover, layer};
use crate::Error;
use crate::parts::commodore::disks;
use crate::parts::commodore::fast::DriveCode;
use crate::parts::commodore::host::{Host, Screen};
use crate::parts::commodore::pages::{DiskLayout, Pace};
use crate::pipeline::{Job, Packed};

const SCREEN: Screen = Screen {
    layer: machine,
    cover: |job| Ok(cover::segments(job, cover::ON_DISK)),
    pictures: Target::C64,
    columns: None,
    kilohertz: 920,
};

pub(super) const HOST: Host = Host {
    screens: &[SCREEN],
    described: 0,
    loader: |_, disks| Boot(disks[0].fitted).first_file(&disks[0]),
    second_file: Some(|job, disk| Boot(disk.fitted).second_file(disk, job)),
    autoboot: None,
    bank_pages: 0,
    has_cartridge: true,
    // Chosen by measurement: with less, many a sector has gone past and costs a whole turn.
    pace: Pace { page: 57, image: 40, picture: 70 },
    start: "LOAD\"*\",8 and RUN",
};

pub(super) fn pack(job: &Job, kind: DiskKind) -> Result<Packed, Error> {
    disks::pack(&HOST, job, kind)
}

fn machine(job: &Job, layout: &DiskLayout, drive: &DriveCode) -> Machine {
    let mut machine = layer::machine(job);
    machine.sources.retain(|source| source.name != asm!("parts/mos6502/asm/unpack.s").name);
    layout.add_to(&mut machine);
    drive.add_to(&mut machine);
    SCREEN.add_pictures(job, &mut machine);
    machine
}
