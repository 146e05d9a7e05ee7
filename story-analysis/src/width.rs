//! Stories that refuse a narrow screen, as Trinity does.

use arcc_zmachine::{End, Options, Session, Story};

use crate::Analysis;

/// Such a story may wait for a key or two before it stops.
const KEYS: usize = 2;

impl Analysis<'_> {
    /// The columns that the story asks for, if it stops at its start on a screen of `columns` and
    /// does not on a wider one.
    pub fn columns_wanted(&self, columns: u8) -> Option<u8> {
        let story = Story::load(self.story).ok()?;
        let stops = |columns: &u8| {
            let mut session =
                Session::new(&story, Options { columns: *columns, ..Options::default() });
            let mut end = session.run().end;
            for _ in 0..KEYS {
                if end == End::Key {
                    end = session.send("").end;
                }
            }
            end == End::Quit
        };
        let widest = Options::default().columns;
        (stops(&columns) && !stops(&widest))
            .then(|| (columns..=widest).find(|width| !stops(width)))?
    }
}
