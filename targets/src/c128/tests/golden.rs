//! Each medium of an illustrated game, and two disks, pinned by a readable manifest.

use std::io::Write;

use goldenfile::Mint;

use super::*;
use crate::parts::commodore::manifest::manifest;

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    for medium in ["d64", "d71", "d81"] {
        let mut text = manifest(&build_illustrated(Mode::Nine, medium, Wide));
        if medium == "d64" {
            text += &format!("\n{}", manifest(&build_probe(Probe::of(150), medium, Wide)));
        }
        let mut file = mint.new_goldenfile(format!("c128-{medium}.txt")).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }
}
