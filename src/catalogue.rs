//! What a catalogue knows of a story, and its iFiction record by the Treaty of Babel.

use std::path::Path;

use arcc_imgconv::{Cover, is_png};
use arcc_zmachine::blorb::Blorb;
use arcc_zmachine::info::StoryInfo;
use arcc_zmachine::{Story, listing};

use crate::failure::Failure;
use crate::{bundle, files, pictures};

const NAMESPACE: &str = "http://babel.ifarchive.org/protocol/iFiction/";

#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    pub ifid: String,
    pub title: String,
    pub headline: Option<String>,
    pub author: Option<String>,
    pub language: Option<String>,
    pub cover: Option<Cover>,
    /// The record of a finished Blorb, which may say much more.
    given_record: Option<Vec<u8>>,
}

impl Catalogue {
    /// Asks the compiler's `info`, or else the Blorb or executable at `path`. The cover is that
    /// file's own, or else the one beside `path`. The title falls back on the file's name.
    pub fn find(path: &Path, story: &Story, info: Option<&StoryInfo>) -> Result<Self, Failure> {
        let file = if info.is_none() { files::read(path)? } else { Vec::new() };
        if let Some(blorb) = bundle::blorb_in(&file) {
            return Self::of(path, story, info, &blorb);
        }
        let mut found = Self::of(path, story, info, &file)?;
        if let (None, Some(path)) = (&found.cover, pictures::cover_beside(path)?) {
            found.cover = Some(cover(&path, &files::read(&path)?)?);
            found.given_record = None;
        }
        Ok(found)
    }

    /// The same, from nothing but `file`, which need not be a Blorb.
    pub fn of(
        path: &Path,
        story: &Story,
        info: Option<&StoryInfo>,
        file: &[u8],
    ) -> Result<Self, Failure> {
        let blorb = Blorb::read(file).unwrap_or_default();
        let record = blorb.record.and_then(|record| str::from_utf8(record).ok());
        let record = record.and_then(|record| roxmltree::Document::parse(record).ok());
        let field = |name: &str, compiled: fn(&StoryInfo) -> &Option<String>| {
            let recorded = || record.as_ref()?.descendants().find(|node| node.has_tag_name(name));
            one_line(
                info.and_then(|info| compiled(info).as_deref()).or_else(|| recorded()?.text())?,
            )
        };
        let stem = || one_line(&path.file_stem()?.to_string_lossy());
        Ok(Self {
            ifid: field("ifid", |_| &None).unwrap_or_else(|| listing::ifid(story)),
            title: (field("title", |info| &info.title).or_else(stem))
                .unwrap_or_else(|| "An Interactive Fiction".into()),
            headline: field("headline", |info| &info.headline),
            author: field("author", |info| &info.author),
            language: field("language", |info| &info.language),
            cover: blorb.cover.map(|file| cover(path, file)).transpose()?,
            given_record: blorb.record.filter(|_| record.is_some()).map(<[u8]>::to_vec),
        })
    }

    pub fn record(&self) -> Vec<u8> {
        let identification = [("ifid", Some(&self.ifid[..])), ("format", Some("zcode"))];
        let bibliographic = [
            ("title", Some(&self.title[..])),
            ("author", self.author.as_deref().or(Some("Anonymous"))),
            ("headline", self.headline.as_deref()),
            ("language", self.language.as_deref()),
        ];
        let mut story = section("identification", &identification);
        story += &section("bibliographic", &bibliographic);
        if let Some(cover) = &self.cover {
            let [width, height] = <[u32; 2]>::from(cover.size()).map(|side| side.to_string());
            let format = if is_png(cover.file()) { "png" } else { "jpg" };
            let fields = [("format", format), ("height", &height), ("width", &width)];
            story += &section("cover", &fields.map(|(name, text)| (name, Some(text))));
        }
        let record = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <ifindex version=\"1.0\" xmlns=\"{NAMESPACE}\">\n  <story>\n{story}  </story>\n</ifindex>\n"
        );
        self.given_record.clone().unwrap_or(record.into_bytes())
    }
}

fn cover(path: &Path, file: &[u8]) -> Result<Cover, Failure> {
    Cover::new(file).map_err(|cause| Failure::Input(format!("{}: {cause}", path.display())))
}

fn section(name: &str, fields: &[(&str, Option<&str>)]) -> String {
    let lines = fields.iter().filter_map(|(name, text)| {
        Some(format!("      <{name}>{}</{name}>\n", html_escape::encode_text((*text)?)))
    });
    format!("    <{name}>\n{}    </{name}>\n", lines.collect::<String>())
}

/// The Treaty allows only single spaces and no empty value, and XML no control code.
fn one_line(text: &str) -> Option<String> {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}
