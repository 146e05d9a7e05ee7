//! Finds files, and reads and evaluates them.

use std::io;
use std::path::{Path, PathBuf};

use super::reader::{Origin, Reader};
use super::{Builtin, Eval, Mdl, Value, fail, subr};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Files, Sources, Span};
use crate::zil::MAX_ERRORS;

pub const BUILTINS: &[Builtin] =
    &[subr("INSERT-FILE IFILE FLOAD XFLOAD", 1, 3, |mdl, args, at| mdl.insert_file(args[0], at))];

/// A file can name itself by ever longer paths, so comparing them cannot find every circle.
const MAX_OPEN_FILES: usize = 32;
const STEPS_PER_FILE: usize = 10_000;

/// The files of ZILF's library that a game asks for by name.
const ZILLIB_FILES: [&str; 5] = ["parser", "template", "libmsg", "libmsg-defaults", "testing"];

/// What holds until the end of the file that sets it.
#[derive(Default)]
pub struct FileSettings {
    /// `SETG` and `DEFINE` stand for `GLOBAL` and `ROUTINE`.
    pub mdl_zil: bool,
    pub struct_options: Vec<Value>,
}

pub struct Loader<'a> {
    files: &'a dyn Files,
    sources: &'a mut Sources,
    library_folders: &'a [PathBuf],
    /// The files being read, outermost first.
    open: Vec<FileId>,
    /// All that follows a missing file would be faults that it causes.
    lacks_file: bool,
}

impl<'a> Loader<'a> {
    pub fn new(
        files: &'a dyn Files,
        sources: &'a mut Sources,
        library_folders: &'a [PathBuf],
    ) -> Self {
        Self { files, sources, library_folders, open: Vec::new(), lacks_file: false }
    }

    /// Infocom's sources name their files in capitals and with no extension.
    fn find(&self, name: &str) -> io::Result<(PathBuf, Vec<u8>)> {
        let folder_of = |&file: &FileId| self.sources.files[file].path.parent();
        let beside = self.open.last().and_then(folder_of).unwrap_or(Path::new(""));
        let given = (self.open.first().and_then(folder_of).into_iter())
            .chain(self.library_folders.iter().map(PathBuf::as_path));
        let below = given.clone().map(|folder| folder.join("zillib"));
        let stem = match name.split_at_checked(name.len().saturating_sub(".zil".len())) {
            Some((stem, end)) if end.eq_ignore_ascii_case(".zil") => stem,
            _ => name,
        };
        let spellings = |extension| {
            let full = format!("{stem}.{extension}");
            [full.clone(), full.to_lowercase(), full.to_uppercase()]
        };
        let names = [&spellings("zil")[..], &[name.into()], &spellings("mud")].concat();
        for folder in [beside].into_iter().chain(given).map(Path::to_owned).chain(below) {
            for path in names.iter().map(|name| folder.join(name)) {
                match self.files.read(&path).map_err(|error| (error.kind(), error)) {
                    Ok(bytes) => return Ok((path, bytes)),
                    Err((
                        io::ErrorKind::NotFound
                        | io::ErrorKind::IsADirectory
                        | io::ErrorKind::NotADirectory,
                        _,
                    )) => {}
                    Err((_, error)) => return Err(error),
                }
            }
        }
        let message = format!("there is no {}", beside.join(&names[1]).display());
        Err(io::Error::new(io::ErrorKind::NotFound, message))
    }
}

impl Mdl<'_> {
    /// Evaluates each form of a file, and reports those that fail. A fault in the text itself
    /// ends the file, since nothing after it can be trusted.
    pub fn load(&mut self, file: FileId) {
        let text = self.loader.sources.files[file].text.clone();
        self.heap.allow_source(text.len());
        self.loader.open.push(file);
        let outer = std::mem::take(&mut self.file);
        let mut reader = Reader::new(&text, Origin::File(file));
        while !self.has_given_up() {
            match reader.next(self) {
                Ok(None) => break,
                Ok(Some(forms)) => {
                    for form in forms {
                        let result = self.eval(form);
                        self.report(result);
                    }
                }
                Err(fault) => {
                    self.report::<()>(Err(fault));
                    break;
                }
            }
        }
        self.file = outer;
        self.loader.open.pop();
    }

    pub fn report<T>(&mut self, result: Eval<T>) -> Option<T> {
        let fault = match result {
            Ok(value) => return Some(value),
            Err(unwind) => unwind.into_diagnostic(),
        };
        self.errors += usize::from(fault.is_error());
        self.diagnostics.push(fault);
        None
    }

    pub fn has_given_up(&self) -> bool {
        self.heap.is_spent()
            || self.errors >= MAX_ERRORS
            || self.loader.lacks_file
            || self.zilf_mark.is_some()
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        self.loader.find(name).is_ok()
    }

    fn add_file(&mut self, written: Value, verb: &str, at: Span) -> Eval<FileId> {
        let name = self.heap.text(written)?;
        self.heap.spend(STEPS_PER_FILE, at)?;
        let loader = &mut self.loader;
        let (path, bytes) = loader.find(&name).map_err(|error| {
            loader.lacks_file = true;
            let fault = Diagnostic::error(written.span, format!("cannot {verb} \"{name}\": {error}"));
            fault.prefer_hint(is_of_zillib(&name).then_some(
                "if this is ZILF's library, zillib, get it from https://foss.heptapod.net/zilf/zilf \
                 and name its folder with `-L`",
            ))
        })?;
        if loader.open.iter().any(|&file| loader.sources.files[file].path == path) {
            return fail(at, format!("{} {verb}s itself", path.display()));
        }
        Ok(loader.sources.add(&path, &bytes)?)
    }

    pub(super) fn insert_file(&mut self, name: Value, at: Span) -> Eval {
        if self.loader.open.len() >= MAX_OPEN_FILES {
            return fail(at, format!("files insert one another more than {MAX_OPEN_FILES} deep"));
        }
        let file = self.add_file(name, "insert", at)?;
        self.load(file);
        Ok(Value::truth(true, at))
    }

    pub(super) fn read_text(&mut self, name: Value, at: Span) -> Eval<String> {
        let file = self.add_file(name, "open", at)?;
        Ok(self.loader.sources.files[file].text.clone())
    }
}

fn is_of_zillib(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("zillib") || ZILLIB_FILES.contains(&name.trim_end_matches(".zil"))
}
