//! The object table (Standard, section 12).

use crate::fault::FaultKind;
use crate::header::Header;
use crate::memory::Memory;
use crate::text::Codec;

/// The three links of the object tree, in their order in an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Parent,
    Sibling,
    Child,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Property {
    pub number: u8,
    /// The address of the data.
    pub address: u32,
    pub length: u8,
}

/// A view of the objects in a story file or a running machine.
pub struct Objects<'a, M: ?Sized> {
    memory: &'a M,
    table: u32,
    /// Version 3 has byte links, 32 attributes and 31 properties.
    small: bool,
}

impl<'a, M: Memory + ?Sized> Objects<'a, M> {
    #[inline(always)]
    pub fn new(memory: &'a M, header: &Header) -> Self {
        Self { memory, table: header.objects.into(), small: header.version <= 3 }
    }

    #[inline(always)]
    pub fn attribute_count(&self) -> u16 {
        if self.small { 32 } else { 48 }
    }

    #[inline(always)]
    pub fn max_property(&self) -> u16 {
        if self.small { 31 } else { 63 }
    }

    /// How many objects there are, judged by where the first property table begins.
    pub fn count(&self) -> u16 {
        let mut limit = u32::MAX;
        let mut fits = |object: u16| {
            let (Ok(entry), Ok(table)) = (self.entry(object), self.property_table(object)) else {
                return false;
            };
            let fits = entry + self.entry_size() <= limit && table != 0;
            if table > entry {
                limit = limit.min(table);
            }
            fits
        };
        (1..=u16::MAX).take_while(|&object| fits(object)).count() as u16
    }

    /// The highest number that can be an object's, even where `count` misjudges the table.
    pub fn most(&self, header: &Header) -> u16 {
        let first = self.table + 2 * u32::from(self.max_property());
        let changeable = u32::from(header.static_base).saturating_sub(first) / self.entry_size();
        self.count().max(changeable as u16).min(if self.small { 255 } else { u16::MAX })
    }

    #[inline(always)]
    fn entry_size(&self) -> u32 {
        if self.small { 9 } else { 14 }
    }

    /// The address of the object's entry, which begins with its attributes.
    #[inline(always)]
    pub fn entry(&self, object: u16) -> Result<u32, FaultKind> {
        let first = self.table + 2 * u32::from(self.max_property());
        let end = first + u32::from(object) * self.entry_size();
        if object == 0 || end > 0x1_0000 || (self.small && object > 255) {
            return Err(FaultKind::NoObject(object));
        }
        Ok(end - self.entry_size())
    }

    #[inline(always)]
    pub(crate) fn link_address(&self, object: u16, link: Link) -> Result<u32, FaultKind> {
        Ok(self.entry(object)? + if self.small { 4 + link as u32 } else { 6 + 2 * link as u32 })
    }

    #[inline(always)]
    pub fn link(&self, object: u16, link: Link) -> Result<u16, FaultKind> {
        let address = self.link_address(object, link)?;
        if self.small {
            self.memory.byte(address).map(u16::from)
        } else {
            self.memory.word(address)
        }
    }

    pub fn parent(&self, object: u16) -> Result<u16, FaultKind> {
        self.link(object, Link::Parent)
    }

    /// The direct children, eldest first. The list ends early where the tree is damaged.
    pub fn children(&self, object: u16) -> impl Iterator<Item = u16> {
        let follow = |object, link| self.link(object, link).ok().filter(|&next| next != 0);
        std::iter::successors(follow(object, Link::Child), move |&child| {
            follow(child, Link::Sibling)
        })
        .take(MAX_OBJECTS)
    }

    /// The byte that holds an attribute, and its mask.
    #[inline(always)]
    pub(crate) fn attribute_bit(
        &self,
        object: u16,
        attribute: u16,
    ) -> Result<(u32, u8), FaultKind> {
        if attribute >= self.attribute_count() {
            return Err(FaultKind::NoAttribute(attribute));
        }
        Ok((self.entry(object)? + u32::from(attribute / 8), 0x80 >> (attribute % 8)))
    }

    #[inline(always)]
    pub fn has_attribute(&self, object: u16, attribute: u16) -> Result<bool, FaultKind> {
        let (address, mask) = self.attribute_bit(object, attribute)?;
        Ok(self.memory.byte(address)? & mask != 0)
    }

    #[inline(always)]
    pub fn property_table(&self, object: u16) -> Result<u32, FaultKind> {
        self.memory.word(self.entry(object)? + self.entry_size() - 2).map(u32::from)
    }

    /// The address of the short name, unless that is empty.
    pub fn name_address(&self, object: u16) -> Result<Option<u32>, FaultKind> {
        let table = self.property_table(object)?;
        Ok((self.memory.byte(table)? != 0).then_some(table + 1))
    }

    pub fn name(&self, object: u16, codec: &Codec) -> Result<String, FaultKind> {
        self.name_address(object)?.map_or(Ok(String::new()), |at| codec.string(self.memory, at))
    }

    #[inline(always)]
    pub fn first_property(&self, object: u16) -> Result<Option<Property>, FaultKind> {
        let table = self.property_table(object)?;
        self.property_at(table + 1 + 2 * u32::from(self.memory.byte(table)?))
    }

    #[inline(always)]
    pub fn next_property(&self, after: Property) -> Result<Option<Property>, FaultKind> {
        self.property_at(after.address + u32::from(after.length))
    }

    /// The object's own properties. The list ends early where the table is damaged.
    pub fn properties(&self, object: u16) -> impl Iterator<Item = Property> {
        let first = self.first_property(object).ok().flatten();
        std::iter::successors(first, |&property| self.next_property(property).ok().flatten())
    }

    #[inline(always)]
    fn property_at(&self, address: u32) -> Result<Option<Property>, FaultKind> {
        let size = self.memory.byte(address)?;
        let number = size & self.max_property() as u8;
        if number == 0 {
            return Ok(None);
        }
        let address = address + if !self.small && size & 0x80 != 0 { 2 } else { 1 };
        Ok(Some(Property { number, address, length: self.property_length(address)? }))
    }

    /// The length of the property whose data is at `address`.
    #[inline(always)]
    pub fn property_length(&self, address: u32) -> Result<u8, FaultKind> {
        let size = self.memory.byte(address.wrapping_sub(1))?;
        Ok(match size {
            _ if self.small => (size >> 5) + 1,
            0x80.. => (size.wrapping_sub(1) & 63) + 1,
            _ => (size >> 6) + 1,
        })
    }

    /// The object's own property `number`, if it has one.
    #[inline(always)]
    pub fn property(&self, object: u16, number: u16) -> Result<Option<Property>, FaultKind> {
        let mut next = self.first_property(object)?;
        while let Some(property) = next.filter(|property| u16::from(property.number) > number) {
            next = self.next_property(property)?;
        }
        Ok(next.filter(|property| u16::from(property.number) == number))
    }

    /// What `get_prop` gives: the first byte or word of the property, or else its default.
    #[inline(always)]
    pub fn value(&self, object: u16, number: u16) -> Result<u16, FaultKind> {
        match self.property(object, number)? {
            Some(Property { address, length: 1, .. }) => self.memory.byte(address).map(u16::from),
            Some(property) => self.memory.word(property.address),
            None if (1..=self.max_property()).contains(&number) => {
                self.memory.word(self.table + 2 * u32::from(number - 1))
            }
            None => Err(FaultKind::NoProperty { object, property: number }),
        }
    }
}

/// No more entries fit in 64 KB, so a longer chain of links is a loop.
pub(crate) const MAX_OBJECTS: usize = 0x1_0000 / 14;
