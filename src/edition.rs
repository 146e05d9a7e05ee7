//! A game for today's computers: as a Blorb, and as a web page.

use arcc_imgconv::{Pack, is_plain, is_png, write_png};
use arcc_web::{Page, Picture};
use arcc_zmachine::Story;

use crate::catalogue::Catalogue;
use crate::failure::Failure;
use crate::game::Game;

const ICON_SIDE: u32 = 64;

pub struct Edition {
    pub catalogue: Catalogue,
    story: Story,
    pack: Pack,
}

impl Edition {
    /// A picture that is missing or cannot be read is an error.
    pub fn new(game: &Game) -> Result<Self, Failure> {
        let gallery = &game.pictures.gallery;
        game.ensure_pictures(|id| gallery.masters().any(|(master, ..)| master == id))?;
        let mut pack = Pack { story: Some(game.story.clone()), ..Pack::default() };
        for (id, _, file) in gallery.masters() {
            let picture = gallery.picture(id)?;
            // Other interpreters differ on orientation and on what lies behind clear pixels.
            let png = match is_png(file) && is_plain(file) {
                true => file.to_vec(),
                false => write_png(&picture).map_err(unwritable)?,
            };
            pack.pictures.insert(id, png);
        }
        let story = Story::load(&game.story).map_err(unwritable)?;
        Ok(Self { catalogue: game.catalogue()?, story, pack })
    }

    pub fn zblorb(&self) -> Vec<u8> {
        let record = self.catalogue.record();
        let mut blorb = self.pack.blorb();
        blorb.cover = self.catalogue.cover.as_ref().map(|cover| cover.file());
        blorb.record = Some(&record);
        blorb.write()
    }

    pub fn page(&self, seed: Option<u16>) -> Result<String, Failure> {
        let Catalogue { ifid, title, headline, author, language, cover, .. } = &self.catalogue;
        let icon = cover.as_ref().map(|cover| write_png(&cover.icon(ICON_SIDE)));
        let icon = icon.transpose().map_err(unwritable)?;
        let header = self.story.header();
        // Version 4, and Infocom's own stories after it, lay out their windows for a wide screen.
        let is_wide = header.version == 4 || header.version > 4 && header.serial[0] == b'8';
        let page = Page {
            blorb: &self.pack.to_blorb(),
            title,
            headline: headline.as_deref(),
            author: author.as_deref(),
            language: language.as_deref().unwrap_or("en"),
            ifid,
            fewest_columns: if is_wide { 80 } else { 40 },
            seed,
            cover: cover.as_ref().map(|cover| picture(cover.file())),
            icon: icon.as_deref().map(picture),
        };
        page.to_html().map_err(unwritable)
    }
}

fn picture(file: &[u8]) -> Picture<'_> {
    Picture { media_type: if is_png(file) { "image/png" } else { "image/jpeg" }, file }
}

fn unwritable(cause: impl ToString) -> Failure {
    Failure::Input(cause.to_string())
}
