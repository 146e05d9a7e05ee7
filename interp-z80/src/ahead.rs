//! Choosing the pages to read while the player thinks.

use arcc_story_analysis::Profile;

use crate::layout::{Layout, Needs};

/// The least weight of a page that play is known to need.
const NEEDED: u8 = 4;

/// The bytes of one pass in `likely_pages`.
pub(crate) fn pass_bytes(volume_pages: usize) -> usize {
    volume_pages.div_ceil(8)
}

/// The table `likely_pages`: see `read_ahead.z80`.
pub(crate) fn table(needs: &Needs, layout: &Layout, profile: &Profile, pages: usize) -> Vec<u8> {
    let unit = needs.machine.sector_pages.unwrap_or(1);
    let has_banks = needs.machine.bank_pages > 0;
    let (unit, room) =
        if has_banks { (unit, layout.stored_pages / unit) } else { (1, layout.frames.len()) };
    let paged = layout.resident_pages..needs.game_pages;
    let mut likely = profile.likely_pages(paged.start as u16..paged.end as u16, room * unit);
    likely.sort_by_key(|&(page, weight)| (std::cmp::Reverse(weight), page));
    let others = paged.map(|page| (page as u16, 0));

    let (mut table, mut chosen) = (vec![0; 2 * pass_bytes(pages)], Vec::new());
    for (page, weight) in likely.into_iter().chain(others) {
        // One page brings its whole sector into the banks.
        let page = usize::from(page) / unit * unit;
        if chosen.len() < room && !chosen.contains(&page) {
            chosen.push(page);
            let pass = if weight >= NEEDED { 0 } else { pass_bytes(pages) };
            table[pass + page / 8] |= 0x80 >> (page % 8);
        }
    }
    table
}
