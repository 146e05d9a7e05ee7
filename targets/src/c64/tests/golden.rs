//! Each medium of an illustrated game and of a paged one, pinned by a readable manifest.

use std::io::Write;

use goldenfile::Mint;

use super::*;
use crate::parts::commodore::manifest::manifest;

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    for medium in MEDIA {
        let mut text = manifest(&build_illustrated(Mode::Nine, medium).release);
        if medium == "d64" {
            text += &format!("\n{}", manifest(&build(Probe::of(185), medium).release));
        }
        let mut file = mint.new_goldenfile(format!("c64-{medium}.txt")).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }
}
