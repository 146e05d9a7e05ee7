//! Diagnostics, and the quick fixes that come from their hints.

use std::collections::BTreeMap;

use arcc_compiler::diagnostic::{Diagnostic, Severity};
use arcc_compiler::source::Span;
use lsp_types as lsp;

use crate::places::{self, View};
use crate::workspace::Workspace;

/// A file that is no story at all has an error on each line.
const MOST_IN_A_FILE: usize = 200;

/// The lists that differ from what the editor shows, or that answer a new version of their file.
pub fn changes(workspace: &mut Workspace) -> Vec<lsp::PublishDiagnosticsParams> {
    let open = workspace.documents.iter();
    let mut lists: BTreeMap<_, _> =
        open.map(|(path, document)| (path.clone(), (Some(document.version), Vec::new()))).collect();
    for story in workspace.stories.values() {
        let Some(file) = story.main_file() else { continue };
        let view = View { workspace, story, file };
        for (span, diagnostic) in
            story.analysis.diagnostics.iter().filter_map(|each| convert(view, each))
        {
            let (_, list) = lists.entry(workspace.path_of(story, span.file)).or_default();
            // Two stories may share a file.
            if list.len() < MOST_IN_A_FILE && !list.contains(&diagnostic) {
                list.push(diagnostic);
            }
        }
    }
    let cleared = workspace.published.keys().filter(|path| !lists.contains_key(*path));
    let cleared = cleared.map(|path| (path, (None, Vec::new())));
    let changed = lists.iter().filter(|(path, list)| workspace.published.get(*path) != Some(list));
    let changes = (changed.map(|(path, list)| (path, list.clone())).chain(cleared))
        .filter_map(|(path, (version, diagnostics))| {
            Some(lsp::PublishDiagnosticsParams {
                uri: places::uri(workspace, path)?,
                diagnostics,
                version,
            })
        })
        .collect();
    workspace.published = lists;
    changes
}

/// One that has no place in the author's files goes at the top of the story.
fn convert(view: View, diagnostic: &Diagnostic) -> Option<(Span, lsp::Diagnostic)> {
    let mut related = diagnostic.related.clone();
    let span = match diagnostic.span {
        Some(span) if !view.story.is_real(span.file) => return None,
        Some(span) if !view.sources().files[span.file].bundled => span,
        elsewhere => {
            related.extend(elsewhere.map(|span| (span, "in the library, here".to_owned())));
            Span::new(view.story.main_file()?, 0, 0)
        }
    };
    let related = related.into_iter().filter_map(|(span, message)| {
        Some(lsp::DiagnosticRelatedInformation { location: view.location(span)?, message })
    });
    let hint = diagnostic.hint.iter().map(|hint| format!("\nhint: {hint}"));
    let converted = lsp::Diagnostic {
        range: view.range(span),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Note => lsp::DiagnosticSeverity::INFORMATION,
        }),
        source: Some("arcc".to_owned()),
        message: [diagnostic.message.clone()].into_iter().chain(hint).collect(),
        related_information: Some(related.collect::<Vec<_>>()).filter(|all| !all.is_empty()),
        ..Default::default()
    };
    Some((span, converted))
}

pub fn fixes(
    workspace: &Workspace,
    params: &lsp::CodeActionParams,
) -> Option<lsp::CodeActionResponse> {
    let view = workspace.view(&params.text_document.uri)?;
    let lines = params.range.start.line..=params.range.end.line;
    let fix = |diagnostic: &Diagnostic| {
        let [slip, name] = diagnostic.correction.as_deref()?;
        let whole = diagnostic.span.filter(|span| span.file == view.file)?;
        let start = whole.start as usize + view.sources().text(whole).find(slip)?;
        let range = view.range(Span::new(view.file, start, start + slip.len()));
        let edits =
            (params.text_document.uri.clone(), vec![lsp::TextEdit::new(range, name.clone())]);
        let action = lsp::CodeAction {
            title: format!("Change to `{name}`"),
            kind: Some(lsp::CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![convert(view, diagnostic)?.1]),
            edit: Some(lsp::WorkspaceEdit::new([edits].into())),
            is_preferred: Some(true),
            ..Default::default()
        };
        lines.contains(&range.start.line).then(|| action.into())
    };
    Some(view.story.analysis.diagnostics.iter().filter_map(fix).collect())
}
