//! What the Plus/4 brings to a Commodore disk.

use arcc_disk_images::cbm::DiskKind;
use arcc_imgconv::Target;
use arcc_interp_6502::Machine;

use super::{boot, layer};
use crate::Error;
use crate::parts::commodore::disks;
use crate::parts::commodore::fast::DriveCode;
use crate::parts::commodore::host::{Host, Screen};
use crate::parts::commodore::pages::{DiskLayout, Pace};
use crate::pipeline::{Job, Packed};

const SCREEN: Screen = Screen {
    layer: machine,
    cover: |job| Ok(boot::cover(job)),
    pictures: Target::P4,
    columns: None,
    kilohertz: 1250,
};

const HOST: Host = Host {
    screens: &[SCREEN],
    loader: |job, disks| boot::program(job, &disks[0]),
    described: 0,
    second_file: None,
    autoboot: None,
    bank_pages: 0,
    has_cartridge: false,
    // The least at which a 1541 loses no turn. The C64's are shorter, with half the bad lines.
    pace: Pace { page: 66, image: 50, picture: 95 },
    start: "DLOAD\"* and RUN",
};

pub(super) fn pack(job: &Job, kind: DiskKind) -> Result<Packed, Error> {
    disks::pack(&HOST, job, kind)
}

fn machine(job: &Job, layout: &DiskLayout, drive: &DriveCode) -> Machine {
    let mut machine = layer::machine(job, layer::RAM_END);
    layout.add_to(&mut machine);
    drive.add_to(&mut machine);
    SCREEN.add_pictures(job, &mut machine);
    machine
}
