mod jsbeeb;
mod media;
mod saves;
mod screen;

use arcc_disk_images::dfs::{Disk, Side};
use arcc_simulators::Simulator;
use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, play, read_passages};

use super::disk::{self, Sides};
use super::layer::Model;
use super::simulator::{Bbc, Drive, Setup};
use super::{MACHINE, SSD};
use crate::request::request;
use crate::{Computer, Medium, Release, Request};

/// A machine, and the medium whose releases tell of the interpreter that it gets.
#[derive(Clone, Copy)]
struct Owner {
    setup: Setup,
    medium: &'static Medium,
}

const MASTER: Owner = Owner { setup: Setup::MASTER, medium: &SSD };
const TWO_SIDES: Owner = Owner { medium: &MACHINE.media[1], ..MASTER };
const ONE_BANK: Owner = Owner {
    setup: Setup { banks: 1 << 2, ..Setup::MODEL_B },
    medium: &Medium { pack: |job| disk::pack(job, Sides::One, Model::Sideways), ..SSD },
};
const FOUR_BANKS: Owner =
    Owner { setup: Setup { banks: 0x00F0, bank_lines: 15, ..Setup::MODEL_B }, ..ONE_BANK };
const PLAIN: Owner = Owner {
    setup: Setup::MODEL_B,
    medium: &Medium { pack: |job| disk::pack(job, Sides::One, Model::Plain), ..SSD },
};
const B_PLUS: Owner = Owner { setup: Setup { system: 2, banks: 0x3003, bank_lines: 15 }, ..PLAIN };

impl Owner {
    fn build(self, story: &[u8]) -> Release {
        MACHINE.build(&request(story), self.medium).unwrap()
    }

    fn build_example(self, example: &Example) -> Release {
        let request = Request { info: example.info.as_ref(), ..request(&example.story) };
        MACHINE.build(&request, self.medium).unwrap()
    }

    fn power_on(self, release: &Release) -> Bbc {
        Bbc::new(release, self.setup).unwrap()
    }

    /// At the first prompt.
    fn start(self, release: &Release) -> Bbc {
        let mut bbc = self.power_on(release);
        bbc.start().unwrap();
        bbc
    }
}

fn disk_of(release: &Release) -> Disk {
    Disk::read(release.first_image()).unwrap()
}
