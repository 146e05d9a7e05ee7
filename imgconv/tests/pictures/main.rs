mod art;
mod converting;
mod gallery;
mod golden;
mod hues;
mod masters;
mod packs;
#[path = "../../examples/picture_scores/score.rs"]
mod score;
mod slots;
mod vectors;
