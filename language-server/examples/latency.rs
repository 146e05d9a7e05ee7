//! Prints how long diagnostics take to follow an edit, in a story and in one ten times its size.
//!
//!     cargo run --release -p arcc-language-server --example latency -- STORY

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use arcc_compiler::analysis::Folders;
use arcc_compiler::source::{FileId, Files};
use arcc_compiler::{Options, analyse};
use arcc_language_server::{Connection, Host, serve};
use lsp_server::{Message, Notification, Request};
use serde_json::json;

const RUNS: usize = 20;

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

impl Folders for NoFiles {
    fn list(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// Adds nine copies of each object, variable, block and rule, under new names. The start room of
/// each copy is led to, so that the world's check has all of it to go through.
fn tenfold(source: &str) -> String {
    let analysis =
        analyse(Path::new("a.storyarc"), source.as_bytes(), &NoFiles, &Options::default());
    let (index, text) = (&analysis.index, &analysis.sources.files[FileId(0)].text);
    let declared = |span| index.outline.iter().find(|heading| heading.span == span);
    let is_renamed = |definition: &arcc_compiler::analysis::Definition| {
        !definition.is_standard && declared(definition.span).is_some()
    };
    let kept = index.outline.iter().filter(|heading| {
        let name = index.reference_at(heading.span.file, heading.span.start);
        heading.span.file == FileId(0)
            && !heading.name.starts_with('"')
            && name.is_none_or(|name| is_renamed(&index.definitions[name.definition]))
    });
    let start = text.lines().find_map(|line| line.trim().strip_prefix("start "));
    let mut all = source.to_owned();
    for copy in 1..10 {
        for extent in kept.clone().map(|heading| heading.extent) {
            let mut at = extent.start as usize;
            for name in index.references.iter().filter(|name| extent.contains(name.span)) {
                if is_renamed(&index.definitions[name.definition]) {
                    all += &format!("{}_{copy}", &text[at..name.span.end as usize]);
                    at = name.span.end as usize;
                }
            }
            all += &format!("{}\n", &text[at..extent.end as usize]);
        }
        all.extend(
            start
                .map(|room| format!("on jump when turns is {copy}\n    teleport({room}_{copy})\n")),
        );
    }
    all
}

fn least(mut work: impl FnMut(usize) -> Result<(), Box<dyn Error>>) -> Result<f64, Box<dyn Error>> {
    let mut least = Duration::MAX;
    for run in 0..RUNS {
        let start = Instant::now();
        work(run)?;
        least = least.min(start.elapsed());
    }
    Ok(least.as_secs_f64() * 1000.0)
}

fn measure(source: &str) -> Result<(), Box<dyn Error>> {
    let alone = least(|_| {
        let analysis =
            analyse(Path::new("a.storyarc"), source.as_bytes(), &NoFiles, &Options::default());
        let error = analysis.diagnostics.iter().find(|each| each.is_error());
        error.map_or(Ok(()), |error| Err(error.render(&analysis.sources).into()))
    })?;
    let (server, editor) = Connection::memory();
    let host = || Host {
        disk: &NoFiles,
        options: Options::default(),
        cosmos: "/cosmos".into(),
        manual: &[],
    };
    std::thread::spawn(move || serve(&server, host()));
    let notify =
        |method: &str, params| editor.sender.send(Notification::new(method.into(), params).into());
    editor.sender.send(Request::new(1.into(), "initialize".into(), json!({})).into())?;
    notify("initialized", json!({}))?;
    let served = least(|version| {
        let document = json!({ "uri": "file:///a.storyarc", "version": version });
        let changes = [json!({ "text": format!("{source}// {version}\n") })];
        notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        )?;
        while !matches!(editor.receiver.recv()?, Message::Notification(_)) {}
        Ok(())
    })?;
    println!("| {} | {alone:.0} | {served:.0} |", source.lines().count());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::fs::read_to_string(std::env::args_os().nth(1).ok_or("name a story")?)?;
    println!("| Lines | `analyse`, ms | From an edit to its diagnostics, ms |\n|--:|--:|--:|");
    measure(&source)?;
    measure(&tenfold(&source))
}
