//! What the kernal does with a disk at power-on, and the state in which it leaves the chips.

use arcc_disk_images::cbm::{Block, Disk};
use arcc_disk_images::prg::Program;
use arcc_simulators::Fault;

use crate::c128::boot::BOOT_SECTOR;
use crate::computer::bad_image;
use crate::parts::commodore::dos::{self, Model};

pub const KEY_BUFFER: u16 = 0x034A;
pub const KEY_COUNT: u16 = 0xD0;

/// Writes, in order, and then the address to run from.
pub struct Start {
    pub writes: Vec<(u16, u8)>,
    pub entry: u16,
}

impl Start {
    /// A boot sector has `CBM`, four bytes that ask for more sectors, a message, the name of a
    /// file to load, and then code.
    pub fn new(disk: &Disk, drive: u8, is_wide: bool) -> Result<Self, Fault> {
        let sector = disk.block(Block { track: 1, sector: 0 }).map_err(bad_image)?;
        let texts = sector.strip_prefix(b"CBM\0\0\0\0").unwrap_or_default();
        let [_, b"*", code] = texts.splitn(3, |&byte| byte == 0).collect::<Vec<_>>()[..] else {
            return Err(Fault::Media(
                "the disk has no boot sector that loads its first file".into(),
            ));
        };
        let Program { address, data } = dos::first_program(disk).map_err(bad_image)?;
        let mut writes = vec![
            (0x0001, 0x73),
            (0x0000, 0x2F),
            (0x00BA, drive),
            (0x00D7, u8::from(is_wide) << 7),
            (0xD506, 0x04),
            (0xD011, 0x1B),
            (0xD012, 0xFF),
            (0xD016, 0x08),
            (0xD018, 0x14),
            (0xD019, 0xFF),
            (0xD01A, 0x01),
            (0xD020, 13),
            (0xD021, 11),
            (0xD02F, 0xFF),
            (0xDC00, 0x7F),
            (0xDC02, 0xFF),
            (0xDD00, 0x07),
            (0xDD02, 0x3F),
        ];
        writes.extend((BOOT_SECTOR..).zip(sector.iter().copied()));
        writes.extend((address..=u16::MAX).zip(data.iter().copied()));
        let entry = BOOT_SECTOR + (sector.len() - code.len()) as u16;
        Ok(Self { writes, entry })
    }
}

/// From power-on to the boot sector's code, as VICE has it with Commodore's ROMs. The first file
/// always has the same size.
pub fn cycles(drive: Model) -> u64 {
    match drive {
        Model::C1541 => 12_050_000,
        Model::C1571 => 7_800_000,
        Model::C1581 => 5_940_000,
        Model::Virtual | Model::Imitation => 0,
    }
}
