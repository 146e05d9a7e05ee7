use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use arcc_compiler::Options;
use arcc_compiler::analysis::Folders;
use arcc_compiler::source::Files;
use arcc_language_server::{Connection, Host, serve};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const FOLDER: &str = "file:///my%20g%C3%A4me/";
const MANUAL: &str =
    "| Call | Does |\n|---|---|\n| `par` | A break |\n| `gain(obj)` | Gives it to the player |";

struct Disk(Vec<(PathBuf, String)>);

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }
}

impl Folders for Disk {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0
            .iter()
            .map(|(path, _)| path.clone())
            .filter(|path| path.parent() == Some(folder))
            .collect()
    }
}

pub struct Editor {
    connection: Connection,
    version: i32,
    pub texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
}

pub fn uri(file: &str) -> String {
    format!("{FOLDER}{file}")
}

pub fn file(uri: &str) -> &str {
    uri.strip_prefix(FOLDER).unwrap_or(uri)
}

impl Editor {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let on_disk =
            files.iter().map(|(name, text)| (Path::new("/my gäme").join(name), text.to_string()));
        let (disk, (server, connection)) = (Disk(on_disk.collect()), Connection::memory());
        std::thread::spawn(move || {
            let host = Host {
                disk: &disk,
                options: Options::default(),
                cosmos: "/cosmos".into(),
                manual: &[MANUAL],
            };
            serve(&server, host).unwrap();
        });
        let texts = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
        let mut editor = Self { connection, version: 0, texts, diagnostics: BTreeMap::new() };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.to_owned(), params).into()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.connection
            .sender
            .send(Request::new(1.into(), method.to_owned(), params).into())
            .unwrap();
        loop {
            match self.connection.receiver.recv().expect("the server has stopped") {
                Message::Response(reply) => {
                    return reply.response_result.map_err(|error| error.message);
                }
                Message::Notification(Notification { params, .. }) => {
                    let name = file(params["uri"].as_str().unwrap()).to_owned();
                    self.diagnostics.insert(name, params["diagnostics"].clone());
                }
                Message::Request(request) => panic!("{request:?}"),
            }
        }
    }

    pub fn open(&mut self, name: &str) {
        let document = json!({ "uri": uri(name), "languageId": "arcturus", "version": 0, "text": self.texts[name] });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn write(&mut self, name: &str, text: &str) {
        self.version += 1;
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({ "uri": uri(name), "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        // Every reply comes after the diagnostics of the edits before it.
        self.request("nothing", json!({})).unwrap_err();
        self.diagnostics.get(name).map_or(Vec::new(), |list| list.as_array().unwrap().clone())
    }

    /// Asks with all that any request may want. `position` is a line and a UTF-16 column.
    pub fn ask(
        &mut self,
        method: &str,
        name: &str,
        position: (usize, usize),
        new_name: &str,
    ) -> Result<Value, String> {
        let position = json!({ "line": position.0, "character": position.1 });
        let params = json!({
            "textDocument": { "uri": uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
            "newName": new_name,
        });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// The position just after the first `text` in a file.
    pub fn after(&self, name: &str, text: &str) -> (usize, usize) {
        let before = &self.texts[name][..self.texts[name].find(text).unwrap() + text.len()];
        (before.matches('\n').count(), before.rsplit('\n').next().unwrap().encode_utf16().count())
    }

    /// Panics unless both ends lie in the text and between characters.
    pub fn bytes(&self, name: &str, range: &Value) -> std::ops::Range<usize> {
        let text = &self.texts[name];
        let [start, end] = ["start", "end"].map(|end| {
            let [line, column] =
                ["line", "character"].map(|part| range[end][part].as_u64().unwrap() as usize);
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            let row = text.split('\n').nth(line).unwrap().trim_end_matches('\r');
            let mut places = (0..=row.len()).filter(|&at| row.is_char_boundary(at));
            let place = places.find(|&at| row[..at].encode_utf16().count() == column);
            start + place.unwrap_or_else(|| panic!("{range} in {row:?}"))
        });
        assert!(start <= end, "{range}");
        start..end
    }

    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let mut text = self.texts[file(uri)].clone();
            for edit in edits.as_array().unwrap().iter().rev() {
                text.replace_range(
                    self.bytes(file(uri), &edit["range"]),
                    edit["newText"].as_str().unwrap(),
                );
            }
            self.write(file(uri), &text);
        }
    }
}
