//! Errors, warnings and notes as plain data, and the one function that renders them.

use std::collections::HashSet;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Sources, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Absent when the fault belongs to the whole story, such as its size.
    pub span: Option<Span>,
    pub message: String,
    /// Other places that matter: an earlier declaration, a macro's call.
    pub related: Vec<(Span, String)>,
    pub hint: Option<String>,
    /// The slip that the hint corrects, and the name to put in its place.
    pub correction: Option<Box<[String; 2]>>,
}

impl Diagnostic {
    fn new(severity: Severity, span: Option<Span>, message: String) -> Self {
        Self { severity, span, message, related: Vec::new(), hint: None, correction: None }
    }

    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span.into(), message.into())
    }

    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span.into(), message.into())
    }

    pub fn note(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, span.into(), message.into())
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        (self.hint, self.correction) = (Some(hint.into()), None);
        self
    }

    /// Replaces the hint if there is a better one.
    pub fn prefer_hint(self, hint: Option<impl Into<String>>) -> Self {
        match hint {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Hints at the candidate that `name` is most likely a slip for, if one is close.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let typed = name.to_lowercase();
        let limit = (name.chars().count() / 3).clamp(1, 3).min(name.len().saturating_sub(1));
        let nearest = candidates
            .into_iter()
            .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= limit)
            .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
            .min();
        match nearest {
            Some((distance, found)) if distance <= limit => {
                let correction = Some(Box::new([name, found].map(str::to_owned)));
                Self { correction, ..self.hint(format!("did you mean `{found}`?")) }
            }
            _ => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line:column: error: text`, then the source line with a caret, then the hint.
    pub fn render(&self, sources: &Sources) -> String {
        let label = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let mut text = entry(sources, self.span, label, &self.message);
        for (span, message) in &self.related {
            text += &entry(sources, Some(*span), "note", message);
        }
        if let Some(hint) = &self.hint {
            text += &format!("  hint: {hint}\n");
        }
        // Source text must not be able to send commands to the terminal.
        text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
    }
}

/// Puts diagnostics in source order, each once: a body that is lowered for several callers reports
/// its faults for each.
pub(crate) fn tidy(diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = HashSet::new();
    diagnostics.retain(|entry| seen.insert((entry.span, entry.message.clone())));
    if diagnostics.iter().any(Diagnostic::is_error) {
        // Notes about unused things are mostly echoes of the errors. One with no place says how the
        // source was read, which may be their cause.
        diagnostics.retain(|entry| entry.severity != Severity::Note || entry.span.is_none());
    }
    diagnostics.sort_by_key(|entry| (entry.span.is_none(), entry.span));
}

fn entry(sources: &Sources, span: Option<Span>, label: &str, message: &str) -> String {
    let Some(span) = span else {
        return format!("{label}: {message}\n");
    };
    let (line, start) = sources.line_text(span);
    let column = line[..start].chars().count() + 1;
    let end = line.floor_char_boundary(start + span.end.saturating_sub(span.start) as usize);
    let snippet = Snippet::source(line)
        .line_start(sources.line(span) as usize)
        .annotation(AnnotationKind::Primary.span(start..end));
    let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
    format!("{}:{column}: {label}: {message}\n{excerpt}\n", sources.place(span))
}
