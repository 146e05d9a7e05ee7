//! Each medium of an illustrated game and of a paged one, pinned by a readable manifest.

use std::io::Write;

use goldenfile::Mint;

use super::*;

fn manifest(built: &Built) -> String {
    let sum =
        |bytes: &[u8]| format!("{:7} bytes, CRC-32 {:08x}\n", bytes.len(), crc32fast::hash(bytes));
    let mut text = String::new();
    for image in &built.release.images {
        text += &format!(
            "{:20}{}",
            format!("probe{}.{}", image.suffix, built.medium),
            sum(&image.bytes)
        );
        let Ok(disk) = Disk::read(&image.bytes) else { continue };
        for file in disk.files().unwrap() {
            let name = format!("{} {}/{}", file.name, file.first.track, file.first.sector);
            text += &format!("  {name:18}{}", sum(&disk.read_file(&file).unwrap()));
        }
        text += &format!("  {} raw blocks\n", disk.validate().unwrap().len());
    }
    text + &built.release.report.to_string()
}

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    for medium in MEDIA {
        let mut text = manifest(&build_illustrated(Mode::Nine, medium));
        if medium == "d64" {
            text += &format!("\n{}", manifest(&build(Probe::of(185), medium)));
        }
        let mut file = mint.new_goldenfile(format!("c64-{medium}.txt")).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }
}
