//! The machines, as a table: what each shows of a master and what its slot file holds.

use std::fmt;

use crate::gamut::{self, Gamut};
use crate::layout::{Order, cpc_row_key, spectrum_row_key};
use arcc_codecs::Codec;

/// The band's height in text rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Nine = 9,
    Twelve = 12,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::Nine, Self::Twelve];

    pub fn from_rows(rows: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.rows() == rows)
    }

    pub fn rows(self) -> u8 {
        self as u8
    }

    /// In pixels.
    pub fn height(self) -> usize {
        8 * self as usize
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().fmt(out)
    }
}

/// A machine. The discriminant is its id in a slot file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Ami = 1,
    Ast,
    Dos,
    C64,
    P4,
    Cpc,
    Ms1,
    Ms2,
    Zx3,
    A8,
    Ap2,
    Nxt,
    M65,
    Vdc,
    Trsm4,
    Agn,
}

/// The discriminant is the section's type in a slot file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SectionKind {
    Bitmap = 1,
    Screen,
    Colour,
    Attributes,
    Palette,
    LineTable,
    Registers,
}

#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub kind: SectionKind,
    pub order: Order,
    /// For each text row, or in all if the order is [`Order::Fixed`].
    bytes: usize,
}

impl Section {
    pub fn size(&self, height: usize) -> usize {
        match self.order {
            Order::Fixed => self.bytes,
            _ => self.bytes * height / 8,
        }
    }
}

pub(crate) struct Machine {
    tag: &'static str,
    name: &'static str,
    /// The first master column shown, and how many.
    pub window: (usize, usize),
    /// Dots in a row.
    pub dots: usize,
    pub gamut: Gamut,
    codec: Codec,
    pub sections: &'static [Section],
}

#[rustfmt::skip]
static MACHINES: [Machine; 16] = {
    use Codec::{Lzsa2, Rle, Zx0};
    use SectionKind::{Attributes, Bitmap, Colour, LineTable, Palette, Registers, Screen};
    const fn ordered(kind: SectionKind, order: Order, bytes: usize) -> Section { Section { kind, order, bytes } }
    const fn rows(kind: SectionKind, bytes: usize) -> Section { ordered(kind, Order::TextRows, bytes) }
    const fn fixed(kind: SectionKind, bytes: usize) -> Section { ordered(kind, Order::Fixed, bytes) }
    const fn machine(
        tag: &'static str, name: &'static str, window: (usize, usize), dots: usize, gamut: Gamut, codec: Codec,
        sections: &'static [Section],
    ) -> Machine {
        Machine { tag, name, window, dots, gamut, codec, sections }
    }
    const WHOLE: (usize, usize) = (0, 320);
    const NARROW: (usize, usize) = (24, 256);
    [
        machine("AMI", "Amiga OCS", WHOLE, 320, Gamut::Guns(4), Lzsa2, &[rows(Bitmap, 1600), fixed(Palette, 64)]),
        machine("AST", "Atari ST", WHOLE, 320, Gamut::Guns(3), Lzsa2, &[rows(Bitmap, 1280), fixed(Palette, 32)]),
        machine("DOS", "VGA mode 13h", WHOLE, 320, Gamut::Guns(6), Lzsa2, &[rows(Bitmap, 2560), fixed(Palette, 768)]),
        machine("C64", "Commodore 64 and 128", WHOLE, 160, Gamut::Table(&gamut::C64), Zx0,
            &[rows(Bitmap, 320), rows(Screen, 40), rows(Colour, 40), fixed(Registers, 1)]),
        machine("P4", "Commodore Plus/4", WHOLE, 160, Gamut::Table(&gamut::PLUS4), Zx0,
            &[rows(Bitmap, 320), rows(Screen, 40), rows(Colour, 40), fixed(Registers, 2)]),
        machine("CPC", "Amstrad CPC mode 0", WHOLE, 160, Gamut::Cpc, Zx0,
            &[ordered(Bitmap, Order::Lines(cpc_row_key), 640), fixed(Palette, 16), fixed(Registers, 1)]),
        machine("MS1", "MSX1 screen 2", NARROW, 256, Gamut::Table(&gamut::MSX1), Zx0, &[rows(Bitmap, 256), rows(Colour, 256)]),
        machine("MS2", "MSX2 screen 5", NARROW, 256, Gamut::Guns(3), Lzsa2, &[rows(Bitmap, 1024), fixed(Palette, 32)]),
        machine("ZX3", "ZX Spectrum", NARROW, 256, Gamut::Spectrum, Zx0,
            &[ordered(Bitmap, Order::Lines(spectrum_row_key), 256), rows(Attributes, 32)]),
        machine("A8", "Atari 8-bit mode E", WHOLE, 160, Gamut::Atari, Zx0, &[rows(Bitmap, 320), rows(LineTable, 32)]),
        machine("AP2", "Apple II double hi-res", (8, 280), 560, Gamut::Table(&gamut::APPLE), Zx0,
            &[rows(Bitmap, 320), rows(Screen, 320)]),
        machine("NXT", "Spectrum Next layer 2", WHOLE, 320, Gamut::Guns(3), Lzsa2,
            &[ordered(Bitmap, Order::Columns, 2560), fixed(Palette, 512)]),
        machine("M65", "MEGA65 full colour", WHOLE, 320, Gamut::Guns(8), Lzsa2, &[rows(Bitmap, 2560), fixed(Palette, 765)]),
        machine("VDC", "Commodore 128 VDC", WHOLE, 640, Gamut::Rgbi, Zx0, &[rows(Bitmap, 640), rows(Attributes, 80)]),
        machine("TRSM4", "TRS-80 Model 4 hi-res", WHOLE, 640, Gamut::Table(&[0x101010, 0xE8E8E8]), Zx0, &[rows(Bitmap, 640)]),
        machine("AGN", "Agon Light mode 3", WHOLE, 640, Gamut::Guns(2), Rle, &[rows(Bitmap, 5120)]),
    ]
};

impl Target {
    pub const ALL: [Self; 16] = {
        use Target::*;
        [Ami, Ast, Dos, C64, P4, Cpc, Ms1, Ms2, Zx3, A8, Ap2, Nxt, M65, Vdc, Trsm4, Agn]
    };

    pub(crate) fn machine(self) -> &'static Machine {
        &MACHINES[self as usize - 1]
    }

    /// The tag's case is free.
    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.tag().eq_ignore_ascii_case(tag))
    }

    pub fn tag(self) -> &'static str {
        self.machine().tag
    }

    pub fn name(self) -> &'static str {
        self.machine().name
    }

    /// The one codec that this machine's loaders carry.
    pub fn codec(self) -> Codec {
        self.machine().codec
    }

    /// The width in a slot file's header. The Apple's counts pairs of dots.
    pub fn width(self) -> usize {
        if self == Self::Ap2 { 280 } else { self.machine().dots }
    }

    /// The columns of a master that the machine shows.
    pub fn columns(self) -> std::ops::Range<usize> {
        let (left, width) = self.machine().window;
        left..left + width
    }

    /// The reference colour of one of the machine's colour numbers.
    pub fn rgb(self, colour: u32) -> [u8; 3] {
        self.machine().gamut.rgb(colour)
    }

    /// The name under which loaders look for a picture.
    pub fn file_name(self, id: u16) -> String {
        if self == Self::Trsm4 { format!("ARC{id}.TR4") } else { format!("{id}.{self}") }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.tag())
    }
}
