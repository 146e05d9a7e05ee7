//! The open files, the story that each belongs to, and the analysis of each story.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use arcc_compiler::analysis::{Folders, story_of};
use arcc_compiler::source::{FileId, Files};
use arcc_compiler::{Analysis, Options, analyse};
use lsp_types::{Diagnostic, TextDocumentPositionParams, Uri};

use crate::Host;
use crate::places::{self, Cursor, View};

pub struct Workspace<'a> {
    pub host: Host<'a>,
    pub documents: BTreeMap<PathBuf, Document>,
    /// By the path of the main file.
    pub stories: BTreeMap<PathBuf, Story>,
    /// What the editor now shows for each file.
    pub published: BTreeMap<PathBuf, (Option<i32>, Vec<Diagnostic>)>,
    is_stale: bool,
}

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    text: String,
    story: Option<PathBuf>,
}

pub struct Story {
    pub main: PathBuf,
    options: Options,
    pub analysis: Analysis,
    is_stale: bool,
}

impl<'a> Workspace<'a> {
    pub fn new(host: Host<'a>) -> Self {
        let (documents, stories, published) = Default::default();
        Self { host, documents, stories, published, is_stale: false }
    }

    pub fn write(&mut self, uri: Uri, version: i32, text: String) {
        let path = places::path(&uri);
        let story = self.documents.remove(&path).and_then(|old| old.story);
        self.touch(&path);
        self.documents.insert(path, Document { uri, version, text, story });
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = places::path(uri);
        self.documents.remove(&path);
        self.touch(&path);
    }

    /// Any file on disk may have changed, and with it which story a document belongs to.
    pub fn reread(&mut self) {
        self.stories.clear();
        self.is_stale = true;
    }

    fn touch(&mut self, path: &Path) {
        for story in self.stories.values_mut() {
            // An error may be that this very file was missing.
            let Analysis { sources, diagnostics, .. } = &story.analysis;
            story.is_stale |=
                sources.find(path).is_some() || diagnostics.iter().any(|it| it.is_error());
        }
        self.is_stale = true;
    }

    /// Brings every analysis up to date, and gives whether any may have changed.
    pub fn refresh(&mut self) -> bool {
        if !std::mem::take(&mut self.is_stale) {
            return false;
        }
        let mut stories = std::mem::take(&mut self.stories);
        for story in stories.values_mut().filter(|story| story.is_stale) {
            story.analysis = story.analyse(self);
            story.is_stale = false;
        }
        let paths = || self.documents.keys().filter(|path| !path.starts_with(&self.host.cosmos));
        for path in paths() {
            let is_new = self.documents[path].story.is_none();
            if largest_reader(&stories, path).is_none_or(|main| is_new && main == *path) {
                let (main, options) = story_of(path, self, &self.host.options);
                let analysis = Analysis::default();
                let mut story = Story { main: main.clone(), options, analysis, is_stale: false };
                story.analysis = story.analyse(self);
                stories.insert(main, story);
            }
        }
        let owner =
            |path: &PathBuf| (path.clone(), largest_reader(&stories, path).unwrap_or(path.clone()));
        let owners: Vec<_> = paths().map(owner).collect();
        stories.retain(|main, _| owners.iter().any(|(_, owner)| owner == main));
        for (path, main) in owners {
            self.documents.entry(path).and_modify(|document| document.story = Some(main));
        }
        self.stories = stories;
        true
    }

    pub fn view(&self, uri: &Uri) -> Option<View<'_>> {
        let path = places::path(uri);
        let own = self
            .documents
            .get(&path)
            .and_then(|document| self.stories.get(document.story.as_ref()?));
        own.into_iter().chain(self.stories.values()).find_map(|story| {
            let mut files = story.analysis.sources.files.ids();
            let file = files.find(|&file| self.path_of(story, file) == path)?;
            Some(View { workspace: self, story, file })
        })
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<Cursor<'_>> {
        self.view(&at.text_document.uri).map(|view| view.cursor(at.position))
    }

    pub fn path_of(&self, story: &Story, file: FileId) -> PathBuf {
        let source = &story.analysis.sources.files[file];
        match source.bundled {
            true => self.host.cosmos.join(&source.path),
            false => arcc_compiler::source::tidy_path(&source.path),
        }
    }
}

fn largest_reader(stories: &BTreeMap<PathBuf, Story>, path: &Path) -> Option<PathBuf> {
    let readers = stories.values().filter(|story| story.analysis.sources.find(path).is_some());
    readers.max_by_key(|story| story.analysis.sources.files.len()).map(|story| story.main.clone())
}

impl Story {
    /// A granule that no story summons is read as a part of an empty one.
    fn is_lone_granule(&self) -> bool {
        self.main.extension().is_some_and(|extension| extension == "granule")
    }

    /// The file that stands for the whole story.
    pub fn main_file(&self) -> Option<FileId> {
        self.analysis.sources.find(&self.main)
    }

    /// Whether the editor can open this file.
    pub fn is_real(&self, file: FileId) -> bool {
        file != FileId(0) || !self.is_lone_granule()
    }

    pub fn analyse(&self, files: &(dyn Files + Sync)) -> Analysis {
        if let Some(name) = self.main.file_name().filter(|_| self.is_lone_granule()) {
            let text = format!("summon \"{}\"\nroom no_story\n    lit\n", name.to_string_lossy());
            let path = self.main.with_extension("granule.storyarc");
            return analyse(&path, text.as_bytes(), files, &self.options);
        }
        match files.read(&self.main) {
            Ok(bytes) => analyse(&self.main, &bytes, files, &self.options),
            // Its other files then look for another story.
            Err(_) => Analysis::default(),
        }
    }
}

/// The disk, with the editor's unsaved text laid over it.
impl Files for Workspace<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.documents.get(&arcc_compiler::source::tidy_path(path)) {
            Some(document) => Ok(document.text.clone().into_bytes()),
            None => self.host.disk.read(path),
        }
    }
}

impl Folders for Workspace<'_> {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let unsaved = self.documents.keys().filter(|path| path.parent() == Some(folder));
        self.host.disk.list(folder).into_iter().chain(unsaved.cloned()).collect()
    }
}
