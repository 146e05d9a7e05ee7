//! A release as text that a golden file pins: each image, and each file of a disk.

use arcc_disk_images::cbm::Disk;

use crate::Release;

pub fn manifest(release: &Release) -> String {
    let sum =
        |bytes: &[u8]| format!("{:7} bytes, CRC-32 {:08x}\n", bytes.len(), crc32fast::hash(bytes));
    let mut text = String::new();
    for image in &release.images {
        text += &format!(
            "{:20}{}",
            format!("probe{}.{}", image.suffix, release.medium.name),
            sum(&image.bytes)
        );
        let Ok(disk) = Disk::read(&image.bytes) else { continue };
        for file in disk.files().unwrap() {
            let name = format!("{} {}/{}", file.name, file.first.track, file.first.sector);
            text += &format!("  {name:18}{}", sum(&disk.read_file(&file).unwrap()));
        }
        text += &format!("  {} raw blocks\n", disk.validate().unwrap().len());
    }
    text + &release.report.to_string()
}
