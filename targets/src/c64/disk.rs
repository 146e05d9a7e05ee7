//! What the C64 brings to a Commodore disk: its loader, and pictures that load while keys wait.

use arcc_assembler::symbols;
use arcc_disk_images::cbm::DiskKind;
use arcc_disk_images::prg::Program;
use arcc_interp_6502::Machine;

use super::boot::Boot;
use super::{cover, layer};
use crate::Error;
use crate::parts::commodore::disks::{self, Host};
use crate::parts::commodore::fast::DriveCode;
use crate::parts::commodore::pages::{DiskLayout, Pace};
use crate::parts::mos6502::pictures;
use crate::pipeline::{Job, Packed};

const HOST: Host = Host {
    layer: machine,
    loader: |job, fitted, disk| {
        Ok(Program::with_basic_stub(&Boot(fitted).disk(Program::CODE_START, disk, job)?))
    },
    cover: |job| cover::segments(job, cover::ON_DISK),
    // Chosen by measurement: see docs/benchmarks.md.
    pace: Pace { page: 57, image: 66, picture: 85 },
    start: "LOAD\"*\",8 and RUN",
};

pub(super) fn pack(job: &Job, kind: DiskKind) -> Result<Packed, Error> {
    disks::pack(&HOST, job, kind)
}

fn machine(job: &Job, layout: &DiskLayout, drive: &DriveCode) -> Machine {
    let mut machine = layer::machine(job);
    layout.add_to(&mut machine);
    machine.constants.extend(symbols([("LATE_PICTURES", machine.pictures.into())]));
    drive.add_to(&mut machine);
    machine.sources.retain(|source| source.name != asm!("parts/mos6502/asm/unpack.s").name);
    machine.sources.extend([
        asm!("parts/mos6502/asm/unpack_quickly.s"),
        asm!("parts/commodore/asm/pictures.s"),
    ]);
    machine.sources.extend(pictures::table(job.pictures.keys().map(|&id| (id, "0".into(), 0))));
    machine
}
