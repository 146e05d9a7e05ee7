//! Making the jumps and branches of native code as short as they can be.

use std::collections::{HashMap, HashSet};

use super::code::Item;

/// Drops the labels that start with a dot and that nothing leads to, and code that none reaches.
pub(super) fn drop_idle(items: &mut Vec<Item>) {
    let used: HashSet<_> = items.iter().filter_map(Item::target).map(String::from).collect();
    items.retain(|item| !matches!(item, Item::Label(label) if !used.contains(label)));
    let mut is_reached = true;
    items.retain(|item| {
        is_reached |= matches!(item, Item::Label(_) | Item::Entry(_));
        let is_kept = is_reached || matches!(item, Item::End(..));
        is_reached &= !matches!(item, Item::Jump(_));
        is_kept
    });
}

/// Drops a jump or branch to the next line, and one of two equal jumps in a row. Turns a branch
/// over a jump into one branch.
pub(super) fn shorten(items: &mut Vec<Item>) {
    drop_idle(items);
    let mut kept: Vec<Item> = Vec::new();
    for item in std::mem::take(items) {
        let end =
            kept.iter().rposition(|item| !matches!(item, Item::Label(_))).map_or(0, |at| at + 1);
        match (&kept[..end], &item) {
            ([.., Item::Jump(to) | Item::Branch(_, to)], Item::Label(label)) if to == label => {
                kept.remove(end - 1);
            }
            ([.., Item::Jump(first)], Item::Jump(second)) if first == second => {
                kept.remove(end - 1);
            }
            ([.., Item::Branch((flag, set), over), Item::Jump(to)], Item::Label(label))
                if over == label =>
            {
                let inverted = Item::Branch((*flag, !set), to.clone());
                kept.splice(end - 2..end, [inverted]);
            }
            _ => {}
        }
        kept.push(item);
    }
    *items = kept;
    drop_idle(items);
}

/// Gives each branch that cannot reach its label a jump to go by: one that is near, or its own.
pub(super) fn lengthen(items: &mut Vec<Item>) {
    let mut ends_at: HashMap<String, String> = HashMap::new();
    while let Some((index, places)) = first_too_far(items) {
        let Item::Branch((flag, set), to) = items[index].clone() else { return };
        let to = ends_at.get(&to).cloned().unwrap_or(to);
        let label = format!(".by{}", ends_at.len());
        ends_at.insert(label.clone(), to.clone());
        // The margin is for the branches between them that are still to be lengthened.
        let is_near = |&at: &usize| (places[at] - places[index + 1]).abs() < 116;
        let jump = Item::Jump(to);
        match (0..items.len()).filter(is_near).find(|&at| items[at] == jump) {
            Some(at) => {
                items[index] = Item::Branch((flag, set), label.clone());
                items.insert(at, Item::Label(label));
            }
            None => {
                let branch = Item::Branch((flag, !set), label.clone());
                items.splice(index..=index, [branch, jump, Item::Label(label)]);
            }
        }
    }
}

/// That branch's index, and the place of every item.
fn first_too_far(items: &[Item]) -> Option<(usize, Vec<i64>)> {
    let (mut places, mut labels) = (vec![0], HashMap::new());
    for (index, item) in items.iter().enumerate() {
        places.push(places[index] + i64::from(item.size()));
        if let Item::Label(label) = item {
            labels.insert(label, places[index]);
        }
    }
    let reaches = |to, from: i64| labels.get(to).is_some_and(|at| i8::try_from(at - from).is_ok());
    let mut all = items.iter().zip(&places[1..]);
    let index =
        all.position(|(item, &end)| matches!(item, Item::Branch(_, to) if !reaches(to, end)));
    Some((index?, places))
}
