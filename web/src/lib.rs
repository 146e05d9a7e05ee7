//! A story as one HTML file that makes no request.
//!
//! ```text
//! player/  --rebuild-->  player.wasm --+
//! page/    markup, style and script ---+--> Page::to_html
//! the story's Blorb, cover and title --+
//! ```

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use html_escape::encode_double_quoted_attribute as escaped;

const PLAYER: &[u8] = include_bytes!("../player.wasm");

/// Each module comes after those that it imports.
const MODULES: [&str; 15] = [
    include_str!("../page/dom.js"),
    include_str!("../page/words.js"),
    include_str!("../page/machine.js"),
    include_str!("../page/style.js"),
    include_str!("../page/flow.js"),
    include_str!("../page/grid.js"),
    include_str!("../page/band.js"),
    include_str!("../page/pager.js"),
    include_str!("../page/screen.js"),
    include_str!("../page/entry.js"),
    include_str!("../page/store.js"),
    include_str!("../page/saves.js"),
    include_str!("../page/game.js"),
    include_str!("../page/frame.js"),
    include_str!("../page/main.js"),
];

pub struct Page<'a> {
    /// The story and its band pictures.
    pub blorb: &'a [u8],
    pub title: &'a str,
    pub headline: Option<&'a str>,
    pub author: Option<&'a str>,
    /// An ISO 639 code. It tells a screen reader how to speak, and chooses the page's own words.
    pub language: &'a str,
    /// It keeps this story's saves apart from those of others on the same host.
    pub ifid: &'a str,
    /// On a narrower screen the upper window's letters shrink.
    pub fewest_columns: u8,
    /// Makes random numbers repeat.
    pub seed: Option<u16>,
    pub cover: Option<Picture<'a>>,
    pub icon: Option<Picture<'a>>,
}

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// Such as `image/png`.
    pub media_type: &'static str,
    pub file: &'a [u8],
}

impl Page<'_> {
    pub fn to_html(&self) -> io::Result<String> {
        let html = format!(
            include_str!("../page/page.html"),
            language = escaped(self.language),
            title = escaped(self.title),
            headline = escaped(self.headline.unwrap_or_default()),
            author = escaped(self.author.unwrap_or_default()),
            ifid = escaped(self.ifid),
            columns = self.fewest_columns,
            seed = self.seed.unwrap_or(0),
            cover = data_url(self.cover),
            no_cover = if self.cover.is_some() { "" } else { "hidden" },
            icon = data_url(self.icon),
            style = include_str!("../page/page.css"),
            script = script(),
            player = packed(PLAYER)?,
            blorb = packed(self.blorb)?,
        );
        // So that a checkout with CRLF line ends gives the same page.
        Ok(html.replace('\r', ""))
    }
}

pub fn is_page(file: &[u8]) -> bool {
    const MARK: &[u8] = b"<!doctype html>\n<!-- An arcc page, format 1. -->";
    file.starts_with(MARK)
}

/// Joins the modules into one, since a page of one file has nowhere to import from.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let kept = lines.filter(|line| !line.starts_with("import "));
    kept.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

/// An empty URL of this kind also keeps a browser from asking the host for an icon.
fn data_url(picture: Option<Picture>) -> String {
    picture.map_or("data:,".into(), |Picture { media_type, file }| {
        format!("data:{media_type};base64,{}", STANDARD.encode(file))
    })
}

fn packed(bytes: &[u8]) -> io::Result<String> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes)?;
    Ok(STANDARD.encode(packer.finish()?))
}
