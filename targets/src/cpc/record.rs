//! The firmware's form of a record on tape: a byte for its kind, pages that each end with a CRC,
//! and 32 bits of 1.

use arcc_disk_images::cdt::Block;
use arcc_interp_z80::PAGE;

pub const HEADER: u8 = 0x2c;
pub const DATA: u8 = 0x16;
/// That of `SPEED WRITE 1`.
pub const USUAL_BAUD: u16 = 2000;
const CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_GENIBUS);
const TRAILER: [u8; 4] = [0xff; 4];

/// The last page is filled with zeros.
pub fn block(kind: u8, content: &[u8], baud: u16, pause_milliseconds: u16) -> Block {
    let mut bytes = vec![kind];
    for page in content.chunks(PAGE) {
        let page = [page, &[0; PAGE][page.len()..]].concat();
        bytes.extend([&page[..], &CRC.checksum(&page).to_be_bytes()].concat());
    }
    bytes.extend(TRAILER);
    Block::new(bytes, baud, pause_milliseconds)
}

pub fn is_header(block: &Block) -> bool {
    block.bytes.first() == Some(&HEADER)
}

/// Its pages, whatever their CRCs say.
pub fn content(block: &Block) -> Vec<u8> {
    let pages = block.bytes.get(1..).unwrap_or_default().as_chunks::<{ PAGE + 2 }>().0;
    pages.iter().flat_map(|page| &page[..PAGE]).copied().collect()
}
