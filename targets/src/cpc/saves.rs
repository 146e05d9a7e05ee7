//! Where saves go. On a tape each is a file's header, and then records of one page.

use arcc_disk_images::amsdos::Header;
use arcc_disk_images::cdt::{self, Block};
use arcc_disk_images::cpm::{Disk, Format};
use arcc_interp_z80::PAGE;
use arcc_story_analysis::{look_alike, save};

use super::layer::{SCREEN, VARIABLES};
use super::record::{self, DATA, HEADER, USUAL_BAUD};
use crate::parts::upd765;
use crate::saves::{Contents, File, Store};

pub const PAUSE_MILLISECONDS: u16 = 50;

pub const DSK: Store = Store { blank: |_| Disk::new(Format::Data).to_dsk(), ..upd765::saves::DSK };

pub const CDT: Store = Store {
    extension: "cdt",
    is_tape: true,
    name_length: 16,
    read: |image| cdt::read(image).map(|blocks| read(&blocks)),
    write: |image, file, _| {
        let mut image = image.to_vec();
        cdt::append(&mut image, recording(file));
        Ok(image)
    },
    blank: |_| cdt::blank("Saves"),
};

/// In the characters that the firmware shows.
pub(super) fn tape_name(name: &str) -> Vec<u8> {
    let letters = name.chars().map(|letter| look_alike(letter).to_ascii_uppercase() as u8);
    letters.filter(|letter| !letter.is_ascii_control()).collect()
}

/// It has no entry, which tells it from a program's.
pub(super) fn header(name: &str) -> Vec<u8> {
    Header::new(&tape_name(name), SCREEN as u16, PAGE as u16, 0).for_tape()
}

fn recording(file: &File) -> Vec<Block> {
    let block = |kind, bytes: &[u8]| record::block(kind, bytes, USUAL_BAUD, PAUSE_MILLISECONDS);
    let pages = file.bytes.chunks(PAGE).map(|page| block(DATA, page));
    [block(HEADER, &header(&file.name))].into_iter().chain(pages).collect()
}

fn read(blocks: &[Block]) -> Contents {
    let mut contents = Contents::default();
    for (index, blocks) in blocks.chunk_by(|_, next| !record::is_header(next)).enumerate() {
        let header = Header::from_tape(&record::content(&blocks[0])).ok();
        let name = header.as_ref().map_or(&[][..], |header| &header.name);
        let name = String::from_utf8_lossy(name).trim_end_matches(['\0', ' ']).to_ascii_lowercase();
        let bytes = Vec::from_iter(blocks[1..].iter().flat_map(record::content));
        if bytes.starts_with(save::MARK) {
            contents.saves.push(File { name, bytes });
        } else if index > 0 || header.is_none_or(|header| usize::from(header.entry) != VARIABLES) {
            contents.others.push(name);
        }
    }
    contents
}
