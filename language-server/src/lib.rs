//! The Language Server Protocol, on `arcc_compiler::analyse`.
//!
//! Each edit analyses its whole story again. That is quick enough, and an editor then shows exactly
//! what `arcc check` says. Edits that queue up meanwhile are analysed together.

mod completion;
mod diagnostics;
mod highlighting;
mod hover;
mod navigation;
mod places;
mod rename;
mod workspace;

use std::path::PathBuf;

use arcc_compiler::Options;
use arcc_compiler::analysis::Folders;
pub use lsp_server::{Connection, ProtocolError};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{self as lsp, OneOf};
use serde_json::{Value, json};

use self::workspace::Workspace;

/// What the server needs of the world outside.
pub struct Host<'a> {
    pub disk: &'a dyn Folders,
    pub options: Options,
    /// Holds a copy of each file of Cosmos, for the editor to open.
    pub cosmos: PathBuf,
    /// The pages of the manual that describe the library's names, in Markdown.
    pub manual: &'a [&'a str],
}

/// Answers the editor until it shuts the server down or goes away.
pub fn serve(connection: &Connection, host: Host) -> Result<(), ProtocolError> {
    let (id, _) = connection.initialize_start()?;
    let about = json!({ "name": "arcc", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": about }))?;
    let mut workspace = Workspace::new(host);
    for message in &connection.receiver {
        let mut replies: Vec<Message> = Vec::new();
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => {
                replies.extend(publish(&mut workspace));
                replies.push(answer(&workspace, request).into());
            }
            Message::Notification(notification) if notification.method == told::Exit::METHOD => {
                break;
            }
            Message::Notification(notification) => _ = note(&mut workspace, notification),
            Message::Response(_) => {}
        }
        if connection.receiver.is_empty() {
            replies.extend(publish(&mut workspace));
        }
        if replies.into_iter().any(|reply| connection.sender.send(reply).is_err()) {
            break;
        }
    }
    Ok(())
}

fn capabilities() -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(true.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: Some([".", "{"].map(String::from).into()),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(lsp::RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        semantic_tokens_provider: Some(highlighting::options().into()),
        ..Default::default()
    }
}

fn publish(workspace: &mut Workspace) -> Vec<Message> {
    if !workspace.refresh() {
        return Vec::new();
    }
    let method = || told::PublishDiagnostics::METHOD.to_owned();
    let changes = diagnostics::changes(workspace).into_iter();
    changes.map(|change| Notification::new(method(), change).into()).collect()
}

/// A notification has no reply, so one that cannot be read is passed over.
fn note(workspace: &mut Workspace, notification: Notification) -> serde_json::Result<()> {
    let Notification { method, params } = notification;
    match method.as_str() {
        told::DidOpenTextDocument::METHOD => {
            let lsp::DidOpenTextDocumentParams { text_document } = serde_json::from_value(params)?;
            workspace.write(text_document.uri, text_document.version, text_document.text);
        }
        told::DidChangeTextDocument::METHOD => {
            let lsp::DidChangeTextDocumentParams { text_document, mut content_changes } =
                serde_json::from_value(params)?;
            if let Some(whole) = content_changes.pop() {
                workspace.write(text_document.uri, text_document.version, whole.text);
            }
        }
        told::DidCloseTextDocument::METHOD => {
            let lsp::DidCloseTextDocumentParams { text_document } = serde_json::from_value(params)?;
            workspace.close(&text_document.uri);
        }
        told::DidSaveTextDocument::METHOD | told::DidChangeWatchedFiles::METHOD => {
            workspace.reread()
        }
        _ => {}
    }
    Ok(())
}

fn answer(workspace: &Workspace, request: Request) -> Response {
    let Request { id, method, params } = request;
    let outcome = match method.as_str() {
        asked::CodeActionRequest::METHOD => {
            run::<asked::CodeActionRequest>(params, |it| Ok(diagnostics::fixes(workspace, &it)))
        }
        asked::Completion::METHOD => run::<asked::Completion>(params, |it| {
            Ok(workspace.cursor(&it.text_document_position).map(completion::at))
        }),
        asked::DocumentSymbolRequest::METHOD => run::<asked::DocumentSymbolRequest>(params, |it| {
            Ok(workspace.view(&it.text_document.uri).map(navigation::outline))
        }),
        asked::GotoDefinition::METHOD => run::<asked::GotoDefinition>(params, |it| {
            Ok(workspace.cursor(&it.text_document_position_params).and_then(navigation::definition))
        }),
        asked::HoverRequest::METHOD => run::<asked::HoverRequest>(params, |it| {
            Ok(workspace.cursor(&it.text_document_position_params).and_then(hover::at))
        }),
        asked::PrepareRenameRequest::METHOD => run::<asked::PrepareRenameRequest>(params, |it| {
            workspace.cursor(&it).map(rename::prepare).transpose()
        }),
        asked::References::METHOD => run::<asked::References>(params, |it| {
            let cursor = workspace.cursor(&it.text_document_position);
            Ok(cursor.and_then(|at| navigation::references(at, it.context.include_declaration)))
        }),
        asked::Rename::METHOD => run::<asked::Rename>(params, |it| {
            let cursor = workspace.cursor(&it.text_document_position);
            cursor.map(|at| rename::edits(at, &it.new_name)).transpose()
        }),
        asked::SemanticTokensFullRequest::METHOD => {
            run::<asked::SemanticTokensFullRequest>(params, |it| {
                Ok(workspace.view(&it.text_document.uri).and_then(highlighting::tokens))
            })
        }
        _ => Err((ErrorCode::MethodNotFound, format!("arcc does not answer {method}"))),
    };
    match outcome {
        Ok(result) => Response::new_ok(id, result),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }
}

fn run<R: asked::Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Result<Value, (ErrorCode, String)> {
    let params = serde_json::from_value(params)
        .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let result = handler(params).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
