//! Packs for desktop interpreters: the masters' PNG files, unchanged, in a zip or a Blorb.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use arcc_zmachine::blorb::{self, Blorb, BlorbError};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::master::read_picture;
use crate::names::FileName;
use crate::target::Mode;

const MAX_UNPACKED: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("not a picture pack (.arcres, .blorb or .zblorb)")]
    NotPack,
    #[error("the Blorb file has no ARCI chunk, so its pictures are not for the band")]
    NotForBand,
    #[error("the pack holds more than the limit of 256 MB")]
    TooLarge,
    #[error(transparent)]
    Blorb(#[from] BlorbError),
    #[error("the pack is damaged: {0}")]
    Zip(#[from] ZipError),
    #[error("the pack is damaged: {0}")]
    Member(#[from] std::io::Error),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pack {
    /// PNG files by id.
    pub pictures: BTreeMap<u16, Vec<u8>>,
    /// Only a Blorb can hold one.
    pub story: Option<Vec<u8>>,
}

impl Pack {
    pub fn is_pack(file: &[u8]) -> bool {
        blorb::is_blorb(file) || file.starts_with(b"PK")
    }

    pub fn read(file: &[u8]) -> Result<Self, PackError> {
        if blorb::is_blorb(file) {
            Self::read_blorb(file)
        } else if Self::is_pack(file) {
            Self::read_arcres(file)
        } else {
            Err(PackError::NotPack)
        }
    }

    fn read_blorb(file: &[u8]) -> Result<Self, PackError> {
        let blorb = Blorb::read(file)?;
        blorb.mode.ok_or(PackError::NotForBand)?;
        // Many index entries can name one chunk, so the file's own size is no bound.
        if blorb.pictures.values().map(|png| png.len() as u64).sum::<u64>() > MAX_UNPACKED {
            return Err(PackError::TooLarge);
        }
        let pictures = blorb.pictures.into_iter().map(|(id, png)| (id, png.to_vec())).collect();
        Ok(Self { pictures, story: blorb.story.map(<[u8]>::to_vec) })
    }

    fn read_arcres(file: &[u8]) -> Result<Self, PackError> {
        let mut archive = ZipArchive::new(Cursor::new(file))?;
        let (mut pack, mut room) = (Self::default(), MAX_UNPACKED);
        for index in 0..archive.len() {
            let member = archive.by_index(index)?;
            // A pack made by zipping the art folder has that folder in each name.
            let name = member.name().rsplit(['/', '\\']).next().unwrap_or_default();
            let Some(FileName::Master(id)) = FileName::parse(name) else { continue };
            if member.size() > room {
                return Err(PackError::TooLarge);
            }
            let mut png = Vec::new();
            member.take(room + 1).read_to_end(&mut png)?;
            room = room.checked_sub(png.len() as u64).ok_or(PackError::TooLarge)?;
            pack.pictures.insert(id, png);
        }
        Ok(pack)
    }

    pub fn to_blorb(&self) -> Vec<u8> {
        self.blorb().write()
    }

    pub fn blorb(&self) -> Blorb<'_> {
        let mode = self
            .pictures
            .values()
            .find_map(|png| Mode::of_size(read_picture(png).ok()?.dimensions()));
        let pictures = self.pictures.iter().map(|(&id, png)| (id, png.as_slice())).collect();
        let mode = Some(mode.map_or(0, Mode::rows));
        Blorb { story: self.story.as_deref(), mode, pictures, ..Blorb::default() }
    }

    /// The same pictures always give the same bytes: members carry a fixed date.
    pub fn to_arcres(&self) -> Result<Vec<u8>, PackError> {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .unix_permissions(0o644);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (id, png) in &self.pictures {
            archive.start_file(format!("{id}.png"), options)?;
            archive.write_all(png)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}
