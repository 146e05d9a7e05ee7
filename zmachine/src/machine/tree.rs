//! The operations on objects. On object 0, or one past the table, each does nothing and gives 0,
//! unless strict.

use super::{Machine, Step};
use crate::fault::FaultKind;
use crate::objects::{Link, MAX_OBJECTS, Property};
use crate::opcode::Op;

impl Machine {
    #[cold]
    fn on_no_object<T: Default>(&self, op: Op, object: u16) -> Step<T> {
        let kind =
            if object == 0 { FaultKind::ObjectZero(op) } else { FaultKind::NoObject(object) };
        self.tolerate(kind).map(|()| T::default())
    }

    #[inline(always)]
    pub(super) fn link(&self, op: Op, object: u16, link: Link) -> Step<u16> {
        if !self.story.has_object(object) {
            self.on_no_object(op, object)
        } else {
            self.objects().link(object, link)
        }
    }

    fn set_link(&mut self, object: u16, link: Link, to: u16) -> Step {
        let address = self.objects().link_address(object, link)?;
        let skipped = usize::from(self.version() <= 3);
        self.ram.write(address, &to.to_be_bytes()[skipped..])
    }

    #[inline(always)]
    pub(super) fn test_attr(&self, object: u16, attribute: u16) -> Step<bool> {
        if !self.story.has_object(object) {
            return self.on_no_object(Op::TestAttr, object);
        }
        match self.objects().has_attribute(object, attribute) {
            Err(kind @ FaultKind::NoAttribute(_)) => self.tolerate(kind).map(|()| false),
            outcome => outcome,
        }
    }

    pub(super) fn change_attr(&mut self, op: Op, object: u16, attribute: u16) -> Step {
        if !self.story.has_object(object) {
            return self.on_no_object(op, object);
        }
        let (address, mask) = match self.objects().attribute_bit(object, attribute) {
            Err(kind @ FaultKind::NoAttribute(_)) => return self.tolerate(kind),
            outcome => outcome?,
        };
        let byte = self.ram.dynamic.get_mut(address as usize).ok_or(FaultKind::Write(address))?;
        *byte = if op == Op::SetAttr { *byte | mask } else { *byte & !mask };
        Ok(())
    }

    pub(super) fn remove_obj(&mut self, object: u16) -> Step {
        let parent = self.link(Op::RemoveObj, object, Link::Parent)?;
        if parent == 0 {
            return Ok(());
        }
        let objects = self.objects();
        let (holder, link) = if objects.link(parent, Link::Child)? == object {
            (parent, Link::Child)
        } else {
            let elder = objects
                .children(parent)
                .find(|&child| objects.link(child, Link::Sibling) == Ok(object));
            (elder.ok_or(FaultKind::BrokenTree(object))?, Link::Sibling)
        };
        self.set_link(holder, link, objects.link(object, Link::Sibling)?)?;
        self.set_link(object, Link::Parent, 0)?;
        self.set_link(object, Link::Sibling, 0)
    }

    pub(super) fn insert_obj(&mut self, object: u16, parent: u16) -> Step {
        if let Some(none) = [object, parent].into_iter().find(|&one| !self.story.has_object(one)) {
            return self.on_no_object(Op::InsertObj, none);
        }
        if self.options.strict {
            let ancestors =
                std::iter::successors(Some(parent), |&inner| self.objects().parent(inner).ok());
            if ancestors.take(MAX_OBJECTS).any(|ancestor| ancestor == object) {
                return Err(FaultKind::ObjectLoop(object));
            }
        }
        self.remove_obj(object)?;
        self.set_link(object, Link::Sibling, self.objects().link(parent, Link::Child)?)?;
        self.set_link(object, Link::Parent, parent)?;
        self.set_link(parent, Link::Child, object)
    }

    pub(super) fn print_obj(&mut self, object: u16) -> Step {
        if !self.story.has_object(object) {
            return self.on_no_object(Op::PrintObj, object);
        }
        let name = self.objects().name_address(object)?;
        name.map_or(Ok(()), |address| self.print_string(address).map(drop))
    }

    pub(super) fn get_prop(&self, object: u16, number: u16) -> Step<u16> {
        if !self.story.has_object(object) {
            return self.on_no_object(Op::GetProp, object);
        }
        if self.options.strict
            && self.objects().property(object, number)?.is_some_and(|found| found.length > 2)
        {
            return Err(FaultKind::LongProperty { object, property: number });
        }
        match self.objects().value(object, number) {
            Err(kind @ FaultKind::NoProperty { .. }) => self.tolerate(kind).map(|()| 0),
            outcome => outcome,
        }
    }

    pub(super) fn get_prop_addr(&self, object: u16, number: u16) -> Step<u16> {
        if !self.story.has_object(object) {
            return self.on_no_object(Op::GetPropAddr, object);
        }
        Ok(self.objects().property(object, number)?.map_or(0, |found| found.address as u16))
    }

    #[inline(always)]
    pub(super) fn get_prop_len(&self, address: u16) -> Step<u16> {
        if address == 0 {
            Ok(0)
        } else {
            self.objects().property_length(address.into()).map(u16::from)
        }
    }

    pub(super) fn get_next_prop(&self, object: u16, number: u16) -> Step<u16> {
        let next = match (object, number) {
            _ if !self.story.has_object(object) => self.on_no_object(Op::GetNextProp, object),
            (_, 0) => self.objects().first_property(object),
            _ => self
                .own_property(object, number)?
                .map_or(Ok(None), |own| self.objects().next_property(own)),
        };
        Ok(next?.map_or(0, |property| property.number.into()))
    }

    pub(super) fn put_prop(&mut self, object: u16, number: u16, value: u16) -> Step {
        if !self.story.has_object(object) {
            return self.on_no_object(Op::PutProp, object);
        }
        let Some(property) = self.own_property(object, number)? else { return Ok(()) };
        if property.length > 2 {
            self.tolerate(FaultKind::LongProperty { object, property: number })?;
        }
        self.ram.write(property.address, &value.to_be_bytes()[usize::from(property.length == 1)..])
    }

    fn own_property(&self, object: u16, property: u16) -> Step<Option<Property>> {
        match self.objects().property(object, property)? {
            None => self.tolerate(FaultKind::NoProperty { object, property }).map(|()| None),
            own => Ok(own),
        }
    }
}
