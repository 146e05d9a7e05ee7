//! Places in RAM for variables, and the pages that are left over.

use std::ops::Range;

use arcc_assembler::{Storage, Symbols, Variable};

use crate::plan::PAGE;
use crate::{FitError, Machine};

#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub addresses: Symbols,
    pub free_pages: Vec<u8>,
    /// How far the variables run into the story.
    pub over: u32,
    /// How much more code would fit below the story.
    pub main_left: u32,
    pub zero_page_left: u32,
    pub variable_bytes: u32,
}

impl Layout {
    /// `gap` is the RAM between the code and the story.
    pub fn new(
        machine: &Machine,
        variables: &[Variable],
        gap: Range<u32>,
    ) -> Result<Self, FitError> {
        let mut addresses = Symbols::new();
        let mut place = |variable: &Variable, next: &mut u32| {
            addresses.insert(variable.name.clone(), *next as i32);
            *next += u32::from(variable.size);
        };
        let stored = |storage| variables.iter().filter(move |variable| variable.storage == storage);

        let mut zero_page = machine.zero_page.start;
        stored(Storage::ZeroPage).for_each(|variable| place(variable, &mut zero_page));
        if zero_page > machine.zero_page.end {
            return Err(FitError::ZeroPage(zero_page - machine.zero_page.end));
        }

        let mut next = gap.start.next_multiple_of(PAGE);
        // `table-1,x` must not look like an address in the zero page, where indexing wraps.
        let above_zero_page = |scrap: &Range<u32>| scrap.start.max(0x101)..scrap.end;
        let mut scraps: Vec<_> = machine.scraps.iter().map(above_zero_page).collect();
        scraps.push(gap.start..next);
        // Only `main` can hold code, so it is spared where one scrap has room for everything.
        let variable_bytes: u32 = variables.iter().map(|variable| u32::from(variable.size)).sum();
        let all = variable_bytes + PAGE * stored(Storage::PageAligned).count() as u32;
        let roomy = scraps.iter_mut().find(|scrap| scrap.len() as u32 >= all);
        let aligned = roomy.map_or(&mut next, |scrap| &mut scrap.start);
        for variable in stored(Storage::PageAligned) {
            *aligned = aligned.next_multiple_of(PAGE);
            place(variable, aligned);
        }
        let mut others: Vec<_> = stored(Storage::Anywhere).collect();
        others.sort_by_key(|variable| std::cmp::Reverse(variable.size));
        for variable in others {
            let roomy = scraps.iter_mut().filter(|scrap| scrap.len() >= variable.size.into());
            place(
                variable,
                roomy.min_by_key(|scrap| scrap.len()).map_or(&mut next, |scrap| &mut scrap.start),
            );
        }

        scraps.push(next..gap.end);
        let pages = scraps.iter().flat_map(|free| free.start.div_ceil(PAGE)..free.end / PAGE);
        // Lower numbers are marks in the page map.
        let mut free_pages: Vec<_> =
            pages.filter(|&page| page >= 16).map(|page| page as u8).collect();
        free_pages.sort_unstable();
        Ok(Self {
            addresses,
            free_pages,
            over: next.saturating_sub(gap.end),
            main_left: gap.end.saturating_sub(next),
            zero_page_left: machine.zero_page.end - zero_page,
            variable_bytes,
        })
    }
}
