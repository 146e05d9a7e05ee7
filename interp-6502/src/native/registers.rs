//! Dropping the loads and stores that native code has no need of.

use super::code::{Byte, Flag, Item};

/// What is known of the registers: the bytes that each is equal to.
#[derive(Default)]
struct Known {
    a: Vec<Byte>,
    x: Vec<Byte>,
    /// Whether the zero and minus flags tell of A.
    flags_of_a: bool,
    kept: Vec<Item>,
}

/// Drops a load of what a register holds already, and picks the register for each move.
pub(super) fn drop_loads(items: Vec<Item>) -> Vec<Item> {
    let mut known = Known::default();
    for (index, item) in items.iter().enumerate() {
        let flags_wanted = matches!(items.get(index + 1), Some(Item::Branch(..)));
        match item {
            Item::With("lda", byte) if known.a.contains(byte) => {
                if flags_wanted && !known.flags_of_a {
                    known.run(item.clone());
                }
            }
            Item::With("ldx", byte) if known.x.contains(byte) => {}
            Item::Move(from, to) if known.a.contains(from) => {
                known.run(Item::With("sta", to.clone()))
            }
            Item::Move(from, to) if known.x.contains(from) => {
                known.run(Item::With("stx", to.clone()))
            }
            Item::Move(from, to) => {
                // A zero is often wanted again, and lasts longer in X.
                let (load, store) =
                    if *from == Byte::ZERO { ("ldx", "stx") } else { ("lda", "sta") };
                known.run(Item::With(load, from.clone()));
                known.run(Item::With(store, to.clone()));
            }
            _ => known.run(item.clone()),
        }
    }
    known.kept
}

impl Known {
    fn run(&mut self, mut item: Item) {
        let transfer = |text: &str| Item::Line(text.into(), 1);
        match item.clone() {
            Item::With("lda", byte) if self.x.contains(&byte) => {
                (self.a, self.flags_of_a, item) = (self.x.clone(), true, transfer("txa"));
            }
            Item::With("ldx", byte) if self.a.contains(&byte) => {
                (self.x, self.flags_of_a, item) = (self.a.clone(), true, transfer("tax"));
            }
            Item::With("ldy", byte) if self.a.contains(&byte) => {
                (self.flags_of_a, item) = (true, transfer("tay"));
            }
            Item::With("lda", byte) => (self.a, self.flags_of_a) = (vec![byte], true),
            Item::With("ldx", byte) => (self.x, self.flags_of_a) = (vec![byte], false),
            Item::With("sta", byte) => {
                self.x.retain(|held| *held != byte);
                self.a.push(byte);
            }
            Item::With("stx", byte) => {
                self.a.retain(|held| *held != byte);
                self.x.push(byte);
            }
            Item::With("and" | "ora" | "eor" | "adc" | "sbc", _) => {
                (self.a, self.flags_of_a) = (Vec::new(), true);
            }
            Item::With("cmp" | "cpx" | "ldy", _) => self.flags_of_a = false,
            Item::Branch((Flag::Zero, false), _) if self.flags_of_a => self.a.push(Byte::ZERO),
            Item::Branch(..) | Item::Needed(_) | Item::End(..) => {}
            Item::ZeroInX => self.x = vec![Byte::ZERO],
            Item::Line(line, _) if matches!(line.as_str(), "clc" | "sec") => {}
            _ => (self.a, self.x, self.flags_of_a) = (Vec::new(), Vec::new(), false),
        }
        self.kept.push(item);
    }
}

/// Drops the store of a value for the next instruction, where that took it from the register.
pub(super) fn drop_stores(items: &mut Vec<Item>) {
    let within = |item: &&Item| !matches!(item, Item::End(..));
    let mut dead = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let Item::End(_, Some(word)) = item else { continue };
        for byte in [&word.lo, &word.hi] {
            let is_store =
                |item: &Item| matches!(item, Item::With("sta" | "stx", to) if to == byte);
            let reads = |item: &Item| match item {
                Item::With(_, other) | Item::Needed(other) => other == byte && !is_store(item),
                _ => false,
            };
            if !items[index + 1..].iter().take_while(within).any(reads) {
                let back = items[..index].iter().rev().take_while(within).position(is_store);
                dead.extend(back.map(|back| index - 1 - back));
            }
        }
    }
    dead.sort_unstable();
    dead.into_iter().rev().for_each(|index| _ = items.remove(index));
}
