//! The saves on a tape: each is the header of a CODE block, and then blocks of one page.

use std::io::Cursor;

use arcc_disk_images::Error;
use arcc_disk_images::zx_basic::Loader;
use arcc_disk_images::zx_tap::{Block, Tape, tape_name};
use arcc_interp_z80::PAGE;
use arcc_story_analysis::save;
use binrw::{BinRead, BinWrite, binrw};

use crate::saves::{Contents, File, Store};

const HEADER_FLAG: u8 = 0;
const DATA_FLAG: u8 = 0xff;

pub const TAP: Store = Store {
    extension: "tap",
    is_tape: true,
    name_length: 10,
    read: |image| Tape::read_tap(image).map(read),
    write: |image, file, _| Ok([image, &recording(file).to_tap()?].concat()),
    blank: |_| Vec::new(),
};

pub const TZX: Store = Store {
    extension: "tzx",
    read: |image| Tape::read_tzx(image).map(read),
    write: |image, file, _| appended(image, file),
    blank: |_| Tape::default().to_tzx("Saves").unwrap_or_default(),
    ..TAP
};

#[binrw]
#[brw(little, magic = 3u8)]
struct CodeHeader {
    name: [u8; 10],
    length: u16,
    /// Version 0.1.0 kept the first four bytes of its save here.
    parameters: [u8; 4],
}

pub(super) fn header(name: &str) -> Block {
    // Should BASIC load it, the block goes to the screen and does no harm.
    let header =
        CodeHeader { name: tape_name(name), length: PAGE as u16, parameters: [0, 0x40, 0, 0x80] };
    let mut data = Cursor::new(Vec::new());
    let _ = header.write(&mut data);
    Block { flag: HEADER_FLAG, data: data.into_inner() }
}

fn recording(file: &File) -> Tape {
    let page =
        |bytes: &[u8]| Block { flag: DATA_FLAG, data: [bytes, &[0; PAGE][bytes.len()..]].concat() };
    Tape {
        blocks: [header(&file.name)].into_iter().chain(file.bytes.chunks(PAGE).map(page)).collect(),
    }
}

fn appended(image: &[u8], file: &File) -> Result<Vec<u8>, Error> {
    let mut image = image.to_vec();
    recording(file).append_to_tzx(&mut image)?;
    Ok(image)
}

fn read(tape: Tape) -> Contents {
    let mut contents = Contents::default();
    for (index, blocks) in tape.blocks.chunk_by(|_, next| next.flag != HEADER_FLAG).enumerate() {
        let name = blocks[0].data.get(1..11).unwrap_or_default();
        let name = String::from_utf8_lossy(name).trim_end().to_ascii_lowercase();
        let data: Vec<_> = blocks[1..].iter().flat_map(|block| block.data.clone()).collect();
        match CodeHeader::read(&mut Cursor::new(&blocks[0].data)) {
            Ok(_) if data.starts_with(save::MARK) => {
                contents.saves.push(File { name, bytes: data })
            }
            Ok(header) if data.starts_with(&save::MARK[..3]) => {
                contents.saves.push(File { name, bytes: [&header.parameters[..], &data].concat() });
            }
            _ if index == 0 && Loader::read(&tape).is_ok() => {}
            _ => contents.others.push(name),
        }
    }
    contents
}
