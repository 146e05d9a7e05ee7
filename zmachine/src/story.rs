//! A story that is checked and ready to run.

use std::sync::Arc;

use crate::blorb::{self, Blorb, BlorbError};
use crate::fault::FaultKind;
use crate::header::{Header, HeaderError};
use crate::machine::code::Cache;
use crate::objects::Objects;
use crate::text::Codec;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Header(#[from] HeaderError),
    #[error(transparent)]
    Blorb(#[from] BlorbError),
    #[error("the Blorb file holds pictures but no story")]
    NoStory,
    #[error("the story's alphabet or Unicode table is damaged: {0}")]
    Tables(#[from] FaultKind),
}

/// Cheap to clone: every machine that runs a story shares it.
#[derive(Debug, Clone)]
pub struct Story(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    bytes: Arc<[u8]>,
    header: Header,
    codec: Codec,
    cache: Cache,
    most_objects: u16,
}

impl Story {
    /// Takes a story file, or a Blorb file that holds one.
    pub fn load(file: &[u8]) -> Result<Self, LoadError> {
        let bytes = match blorb::is_blorb(file) {
            true => Blorb::read(file)?.story.ok_or(LoadError::NoStory)?,
            false => file,
        };
        let header = Header::parse(bytes)?;
        let codec = Codec::of(bytes, &header)?;
        let cache = Cache::new(header.length);
        let most_objects = Objects::new(bytes, &header).most(&header);
        Ok(Self(Arc::new(Parts { bytes: bytes.into(), header, codec, cache, most_objects })))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    #[inline]
    pub fn header(&self) -> &Header {
        &self.0.header
    }

    #[inline]
    pub fn codec(&self) -> &Codec {
        &self.0.codec
    }

    /// Dynamic memory as it is before the first instruction.
    pub fn dynamic(&self) -> &[u8] {
        &self.bytes()[..self.header().static_base.into()]
    }

    pub(crate) fn shared_bytes(&self) -> Arc<[u8]> {
        Arc::clone(&self.0.bytes)
    }

    #[inline(always)]
    pub(crate) fn has_object(&self, object: u16) -> bool {
        object.wrapping_sub(1) < self.0.most_objects
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }
}
