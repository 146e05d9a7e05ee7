mod media;
mod models;
mod openmsx;
mod saves;
mod screen;

use arcc_imgconv::{Mode, Slot, Target};
use arcc_simulators::Simulator;
use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, differential, play};

use super::simulator::{Hardware, Msx};
use super::{MACHINE, Model};
use crate::request::request;
use crate::{Computer, Error, Pictures, Release, Request};

const MODELS: [Model; 2] = [Model::Msx1, Model::Msx2];

fn try_build(request: &Request, medium: &str) -> Result<Release, Error> {
    MACHINE.build(request, MACHINE.medium(medium)?)
}

fn build(story: &[u8], medium: &str) -> Release {
    try_build(&request(story), medium).unwrap()
}

/// At the first prompt.
#[track_caller]
fn start(release: &Release, hardware: Hardware) -> Msx {
    let mut machine = Msx::new(release, hardware).unwrap();
    machine.start().unwrap();
    machine
}

/// Noise in every colour.
fn picture(model: Model, mode: Mode, id: u16) -> Slot {
    let mut noise = fastrand::Rng::with_seed(id.into());
    let mut runs =
        |bytes: usize| (0..bytes / 8).flat_map(|_| [noise.u8(..); 8]).collect::<Vec<_>>();
    let sections = match model {
        Model::Msx1 => vec![runs(32 * mode.height()), runs(32 * mode.height())],
        Model::Msx2 => {
            let entry = |at: u8| [(at % 8) << 4 | (at / 2), (at + id as u8) % 8];
            vec![runs(128 * mode.height()), (0..16).flat_map(entry).collect()]
        }
    };
    Slot::new(model.format(), mode, id, sections).unwrap()
}

fn pictures(mode: Mode, ids: &[u16]) -> [Pictures; 2] {
    MODELS.map(|model| {
        let slots = ids.iter().map(|&id| (id, picture(model, mode, id).to_bytes())).collect();
        Pictures { mode: mode.rows(), slots }
    })
}

fn illustrated<'a>(request: Request<'a>, art: &'a [Pictures; 2]) -> Request<'a> {
    Request { pictures: Some(&art[0]), other_pictures: &art[1..], ..request }
}

fn rgb(format: Target, dots: Vec<u32>) -> Vec<[u8; 3]> {
    dots.into_iter().map(|dot| format.rgb(dot)).collect()
}
