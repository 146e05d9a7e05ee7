//! The text that tells a player how to start each file.

use arcc_targets::Machine;

use super::{CHECKSUMS, File};
use crate::bundle::{Platform, System};
use crate::catalogue::Catalogue;

pub const NAME: &str = "README.txt";
const WIDTH: usize = 76;
const INDENT: &str = "    ";

pub struct Guide(String);

impl Guide {
    pub fn new(catalogue: &Catalogue) -> Self {
        let Catalogue { title, headline, author, ifid, .. } = catalogue;
        let lines = [
            Some(title.clone()),
            headline.clone(),
            author.as_ref().map(|name| format!("by {name}")),
        ];
        let heading: Vec<_> = lines.into_iter().flatten().collect();
        Self(format!("{}\nIFID {ifid}\n", heading.join("\n")))
    }

    pub fn page(&mut self, file: &File) {
        self.entry(
            "In a browser",
            [file],
            "Open it. It needs no connection, and remembers your place.",
        );
    }

    pub fn executable(&mut self, file: &File, Platform { system, processor }: Platform) {
        let start = match system {
            System::Linux => "Run it. It plays in the terminal, or in a window if it has pictures.",
            System::MacOs => {
                "Open it. It is not signed, so the first time you must allow it in System \
                 Settings, under Privacy & Security."
            }
            System::Windows => "Open it. It is not signed, so Windows may ask whether to run it.",
        };
        self.entry(&format!("{} ({processor})", system.name()), [file], start);
    }

    pub fn blorb(&mut self, file: &File) {
        let start = "Open it in a Z-machine interpreter, such as Gargoyle, Lectrote or Frotz.";
        self.entry("In an interpreter of your own", [file], start);
    }

    pub fn story(&mut self, file: &File) {
        self.entry(
            "The story alone",
            [file],
            "For an interpreter that does not read the file above.",
        );
    }

    pub fn machine(&mut self, files: &[File], machine: &Machine, start: &str) {
        self.entry(machine.title, files, start);
    }

    pub fn extras(&mut self, files: &[File]) {
        if !files.is_empty() {
            self.entry("From the author", files, "");
        }
    }

    pub fn finish(self) -> String {
        format!("{}\n{CHECKSUMS} holds a checksum of every file.\n", self.0)
    }

    fn entry<'a>(&mut self, heading: &str, files: impl IntoIterator<Item = &'a File>, text: &str) {
        let names: Vec<_> = files.into_iter().map(|file| &file.name[..]).collect();
        self.0 += &format!("\n{heading}: {}\n", names.join(", "));
        let mut line = String::new();
        for word in text.split_whitespace() {
            if INDENT.len() + line.len() + word.len() > WIDTH {
                self.0 += &format!("{INDENT}{}\n", std::mem::take(&mut line).trim_end());
            }
            line += &format!("{word} ");
        }
        if !line.is_empty() {
            self.0 += &format!("{INDENT}{}\n", line.trim_end());
        }
    }
}
