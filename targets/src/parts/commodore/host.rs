//! What a machine brings to its disks, and what its loader is told of them.

use arcc_assembler::{AssemblyError, Segment, Source, symbols};
use arcc_disk_images::cbm::{Block, Name};
use arcc_disk_images::prg::Program;
use arcc_imgconv::Target;
use arcc_interp_6502::Machine;

use super::fast::DriveCode;
use super::pages::{DiskLayout, Pace};
use crate::parts::mos6502::{Fitted, pictures};
use crate::pipeline::{Job, Picture};

/// What one machine brings to its disks.
pub struct Host {
    /// At least one. They share the story's pages.
    pub screens: &'static [Screen],
    /// The one whose size and labels a release gives.
    pub described: usize,
    /// The disk's first file, which loads one screen's `GAME.DATA`. It is told of each in turn.
    pub loader: fn(&Job, &[BootDisk]) -> Result<Program, AssemblyError>,
    /// `GAME.START`, where the first file loads only that, and so leaves less to the kernal.
    pub second_file: Option<SecondFile>,
    pub autoboot: Option<Autoboot>,
    pub pace: Pace,
    /// As in the fitter's `Options`.
    pub bank_pages: usize,
    /// What the player types, as in "Start it with ...".
    pub start: &'static str,
    /// Whether a .crt may be advised for what no disk holds.
    pub has_cartridge: bool,
}

pub type SecondFile = fn(&Job, &BootDisk) -> Result<Program, AssemblyError>;

impl Host {
    /// All that the story disk holds, screen by screen.
    pub(super) fn pictures<'a>(
        &self,
        job: &'a Job,
    ) -> impl Iterator<Item = (&'static Screen, u16, &'a Picture<'a>)> {
        self.screens.iter().flat_map(move |screen| {
            job.pictures_in(screen.pictures).iter().map(move |(&id, picture)| (screen, id, picture))
        })
    }
}

/// An interpreter with its own pictures. A machine has one for each of its screens.
pub struct Screen {
    /// The layer, for a disk of this layout.
    pub layer: fn(&Job, &DiskLayout, &DriveCode) -> Machine,
    /// What the loader unpacks and shows before the interpreter.
    pub cover: fn(&Job) -> Result<Vec<Segment>, AssemblyError>,
    pub pictures: Target,
    /// Ends the names of its files, as in `GAME.DATA-80`, on a machine that has several.
    pub columns: Option<u8>,
    /// The cycles that its loader can count on in a millisecond.
    pub kilohertz: u32,
}

/// For a machine that reads track 1, sector 0 at power-on.
#[derive(Clone, Copy)]
pub struct Autoboot {
    pub sector: &'static [u8],
    /// Such a loader would leave the directory too little of its track. It lies among the other
    /// files, padded to this size so that their places are known before it is assembled.
    pub loader_blocks: usize,
}

impl Screen {
    /// Gives a layer the reading of pictures while keys wait.
    pub fn add_pictures(&self, job: &Job, machine: &mut Machine) {
        let sections =
            job.pictures_in(self.pictures).values().map(|one| one.slot.sections().count());
        machine.constants.extend(symbols([
            ("LATE_PICTURES", machine.pictures.into()),
            ("SLOT_FORMAT", self.pictures as usize),
            ("SLOT_SECTIONS", sections.max().unwrap_or(0)),
            self.named_columns(),
        ]));
        machine.sources.extend([
            asm!("parts/mos6502/asm/unpack_quickly.s"),
            asm!("parts/commodore/asm/pictures.s"),
        ]);
        machine.sources.extend(pictures::table(job.pictures.keys().map(|&id| (id, "0".into(), 0))));
    }

    fn named_columns(&self) -> (&'static str, usize) {
        ("NAMED_COLUMNS", self.columns.unwrap_or(0).into())
    }

    pub(super) fn file_name(&self, name: &str) -> Name {
        let suffix = self.columns.map(|columns| format!("-{columns}"));
        Name::from_text(&[name, &suffix.unwrap_or_default()].concat())
    }
}

/// What a loader is told of one screen's interpreter, and of the disk that it comes from.
pub struct BootDisk<'a> {
    pub screen: &'a Screen,
    pub fitted: &'a Fitted,
    pub layout: &'a DiskLayout,
    pub drive: &'a DriveCode,
    /// Where `GAME.DATA` starts.
    pub image: Block,
    /// The blocks of `GAME.START`.
    pub second: &'a [Block],
    pub is_story_disk: bool,
}

impl BootDisk<'_> {
    /// The loader, whose entry is `load`. They follow the machine's own source of `bus.md`.
    pub fn sources() -> Vec<Source> {
        let rest = vec![
            asm!("parts/mos6502/asm/unpack_quickly.s"),
            asm!("parts/mos6502/asm/segments.s"),
            asm!("parts/commodore/asm/loader.s"),
        ];
        [Self::link_sources(), rest].concat()
    }

    /// The part of them that talks to a drive.
    pub fn link_sources() -> Vec<Source> {
        let bus = [asm!("parts/commodore/asm/serial.s"), asm!("parts/commodore/asm/drive.s")];
        [bus, DriveCode::host_sources()].concat()
    }

    pub fn constants(&self) -> [(&'static str, usize); 5] {
        [
            self.screen.named_columns(),
            ("DOUBLE_SIDED", self.layout.double_sided.into()),
            ("IS_STORY_DISK", self.is_story_disk.into()),
            ("IMAGE_TRACK", self.image.track.into()),
            ("IMAGE_SECTOR", self.image.sector.into()),
        ]
    }
}
