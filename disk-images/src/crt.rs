//! An EasyFlash cartridge as a .crt file: a header, then one packet for each 8 KB half of a bank.
//!
//! The cartridge has 64 banks. A bank's low half shows at $8000 and its high half at $A000. At
//! power-on the machine is in Ultimax mode, where the high half of bank 0 shows at $E000 and so
//! holds the reset vector.
//!
//! Not implemented: other kinds of cartridge.

use binrw::binrw;
use binrw::helpers::until_eof;

use crate::cbm::Name;
use crate::{Error, binary};

pub const BANK_SIZE: usize = 0x4000;
pub const MOST_BANKS: usize = 64;
const CHIP_SIZE: usize = BANK_SIZE / 2;
const FORMAT: &str = "EasyFlash cartridge";
const ERASED: u8 = 0xFF;

#[binrw]
#[brw(big, magic = b"C64 CARTRIDGE   \0\0\0\x40\x01\0")]
struct File {
    #[br(assert(hardware == 32, "it is of hardware type {}", hardware))]
    #[bw(calc = 32)]
    hardware: u16,
    /// The levels of EXROM and GAME at power-on.
    #[brw(pad_after = 6)]
    lines: [u8; 2],
    name: [u8; 32],
    #[br(parse_with = until_eof)]
    chips: Vec<Chip>,
}

/// The magic includes the packet's length and the chip type, flash.
#[binrw]
#[brw(big, magic = b"CHIP\0\0\x20\x10\0\x02")]
struct Chip {
    bank: u16,
    address: u16,
    #[brw(magic = 0x2000u16)]
    #[br(count = CHIP_SIZE)]
    data: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cartridge {
    pub name: Name,
    /// The banks one after another, each with its low half first.
    pub flash: Vec<u8>,
}

impl Cartridge {
    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let file: File = binary::parse(FORMAT, image)?;
        if image.len() != 0x40 + file.chips.len() * (0x10 + CHIP_SIZE) {
            return Err(Error::malformed(FORMAT, "its last packet is cut short"));
        }
        let mut flash = Vec::new();
        for chip in file.chips {
            if usize::from(chip.bank) >= MOST_BANKS {
                return Err(Error::malformed(FORMAT, format!("it has a bank {}", chip.bank)));
            }
            let half = if chip.address == 0x8000 { 0 } else { CHIP_SIZE };
            let start = usize::from(chip.bank) * BANK_SIZE + half;
            flash.resize(flash.len().max(start + CHIP_SIZE), ERASED);
            flash[start..][..CHIP_SIZE].copy_from_slice(&chip.data);
        }
        let name = file.name.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(Self { name: Name::from_petscii(name), flash })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let (needed, available) = (self.flash.len(), MOST_BANKS * BANK_SIZE);
        if needed > available {
            return Err(Error::Full { needed, available, unit: "bytes" });
        }
        let chips = (0..).zip(self.flash.chunks(CHIP_SIZE)).map(|(half, data): (u16, _)| {
            let mut data = data.to_vec();
            data.resize(CHIP_SIZE, ERASED);
            Chip { bank: half / 2, address: 0x8000 + half % 2 * 0x2000, data }
        });
        let name = std::array::from_fn(|i| self.name.petscii().get(i).copied().unwrap_or(0));
        Ok(binary::bytes_of(&File { lines: [1, 0], name, chips: chips.collect() }))
    }
}
