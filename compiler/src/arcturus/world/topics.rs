//! Topics, and the subjects from which they take what they leave out.

use super::{Owner, World};
use crate::arcturus::syntax::ast::{self, Declaration, Expr, Name, Statement};
use crate::diagnostic::Diagnostic;

impl<'a> World<'a> {
    pub(super) fn read_subjects(&mut self) {
        for declaration in self.declarations() {
            if let Declaration::Subject(subject) = declaration
                && let Some(first) = self.subjects.insert(&subject.name.text, subject)
            {
                let Name { text, span } = &subject.name;
                let fault =
                    Diagnostic::error(*span, format!("the subject `{text}` is declared twice"));
                self.diagnostics.push(fault.related(first.name.span, "the first is here"));
            }
        }
    }

    pub(super) fn add_topic(&mut self, owner: Owner, topic: &'a ast::Topic) {
        let Name { text, span } = &topic.name;
        if self.members(owner).topics.iter().any(|old| old.name.text == *text) {
            self.error(*span, format!("this person has two topics named `{text}`"));
        }
        let has_subject = self.subject(topic).is_some();
        let fault = if self.topic_label(topic).is_none() {
            Some((
                "has no label",
                format!("write `topic {text} \"...\"`, or declare a `subject {text}`"),
            ))
        } else if self.topic_body(topic).is_empty() {
            Some(("has no body", "indent what is said under it, or under its subject".to_owned()))
        } else if topic.idle && (has_subject || !topic.words.is_empty()) {
            Some(("is `idle`, so it cannot have words", "it answers when no other does".to_owned()))
        } else if has_subject && !topic.words.is_empty() {
            Some(("takes its words from its subject", "add these to the subject".to_owned()))
        } else {
            None
        };
        self.diagnostics.extend(fault.map(|(problem, hint)| {
            Diagnostic::error(*span, format!("the topic `{text}` {problem}")).hint(hint)
        }));
        self.members_mut(owner).topics.push(topic);
    }

    fn subject(&self, topic: &ast::Topic) -> Option<&'a ast::Topic> {
        self.subjects.get(topic.name.text.as_str()).copied()
    }

    pub fn topic_label(&self, topic: &'a ast::Topic) -> Option<&'a Expr> {
        topic.label.as_ref().or_else(|| self.subject(topic)?.label.as_ref())
    }

    pub fn topic_words(&self, topic: &'a ast::Topic) -> &'a [Name] {
        &self.subject(topic).unwrap_or(topic).words
    }

    pub fn topic_body(&self, topic: &'a ast::Topic) -> &'a [Statement] {
        &self.subject(topic).filter(|_| topic.body.is_empty()).unwrap_or(topic).body
    }

    /// The topics of an object or a kind. A kind's come first, so that each has the same index
    /// in every instance.
    pub fn topics(&self, owner: Owner) -> Vec<(Owner, &'a ast::Topic)> {
        let mut topics: Vec<(Owner, &ast::Topic)> = Vec::new();
        for level in self.levels(owner).collect::<Vec<_>>().into_iter().rev() {
            for &topic in &self.members(level).topics {
                match topics.iter_mut().find(|(_, old)| old.name.text == topic.name.text) {
                    Some(inherited) => *inherited = (level, topic),
                    None => topics.push((level, topic)),
                }
            }
        }
        topics
    }

    pub(super) fn unused_subjects(&self) -> Vec<Diagnostic> {
        let mut unused = self.subjects.clone();
        for topic in self.owners().flat_map(|owner| &self.members(owner).topics) {
            unused.remove(topic.name.text.as_str());
        }
        let mut unused: Vec<_> = unused.into_values().map(|subject| &subject.name).collect();
        unused.sort_by_key(|name| name.span);
        let warn = |Name { text, span }: &Name| {
            Diagnostic::warning(*span, format!("nobody has a topic for the subject `{text}`"))
                .hint(format!("write `topic {text}` in each person who can speak of it"))
        };
        unused.into_iter().map(warn).collect()
    }
}
