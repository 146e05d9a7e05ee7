//! The game block and the rank ladder.

use super::{Symbol, World};
use crate::arcturus::syntax::ast::{Declaration, GameLine, Name, Rank};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Game<'a> {
    pub title: Option<&'a str>,
    pub headline: Option<&'a str>,
    pub author: Option<&'a str>,
    pub copyright: Option<&'a str>,
    pub release: Option<u16>,
    pub serial: Option<[u8; 6]>,
    pub uuid: Option<&'a str>,
    pub start: Option<ObjectId>,
    /// The character who is the first player, in place of the library's.
    pub body: Option<ObjectId>,
    pub scoring: bool,
    pub no_banner: bool,
    pub ranks: &'a [Rank],
}

impl<'a> World<'a> {
    pub(super) fn read_game(&mut self) {
        let (mut game_span, mut ranks_span) = (None, None);
        for declaration in self.declarations() {
            match declaration {
                Declaration::Game(span, lines) => {
                    self.only_one("game block", *span, &mut game_span);
                    lines.iter().for_each(|line| self.read_game_line(line));
                }
                Declaration::Ranks(span, ranks) => {
                    self.only_one("ladder of ranks", *span, &mut ranks_span);
                    if ranks.len() < 2 {
                        self.error(*span, "`ranks` needs at least two titles");
                    }
                    self.game.ranks = ranks;
                }
                _ => {}
            }
        }
        // Chapters come before the main file, which still has the first word here.
        let main = self.loaded.units.last().map(|story| story.file);
        let rooms = self.objects.iter().filter(|(_, object)| object.syntax.is_room);
        let first_room = rooms
            .min_by_key(|(_, room)| Some(room.syntax.owner.name.span.file) != main)
            .map(|(id, _)| id);
        let body_room = self.game.body.and_then(|body| self.home(body));
        self.game.start = self.game.start.or(body_room).or(first_room);
        let mut broken = self.declarations().filter_map(|declaration| match declaration {
            Declaration::Invalid(line) => Some(&line.names),
            _ => None,
        });
        if first_room.is_none() && !broken.any(|words| words.iter().any(|word| word == "room")) {
            let top = main.map(|file| Span::new(file, 0, 0));
            let fault = Diagnostic::error(game_span.or(top), "the story has no room to start in");
            self.diagnostics.push(fault.hint("declare one: `room hall`, with a `name` under it"));
        }
        if let Some(player) = self.player().filter(|_| body_room != self.game.start) {
            self.objects[player].parent = self.game.start;
        }
    }

    fn only_one(&mut self, what: &str, span: Span, first: &mut Option<Span>) {
        if let Some(first) = first.replace(span) {
            let fault = Diagnostic::error(span, format!("a story has only one {what}"));
            self.diagnostics.push(fault.related(first, "the first is here"));
        }
    }

    fn read_game_line(&mut self, line: &'a GameLine) {
        match line {
            GameLine::Title(title) => self.game.title = Some(&title.text),
            GameLine::Headline(headline) => self.game.headline = Some(&headline.text),
            GameLine::Author(author) => self.game.author = Some(&author.text),
            GameLine::Copyright(notice) => self.game.copyright = Some(&notice.text),
            GameLine::Release(release) => self.game.release = Some(*release),
            GameLine::Serial(serial) => self.game.serial = Some(*serial),
            GameLine::Uuid(uuid) => self.game.uuid = Some(uuid),
            GameLine::Start(room) => self.set_start(room),
            GameLine::Body(_) => {}
            GameLine::Scoring => self.game.scoring = true,
            GameLine::NoBanner => self.game.no_banner = true,
        }
    }

    fn set_start(&mut self, name: &Name) {
        let is_room = |symbol| matches!(symbol, Symbol::Object(object) if self.objects[object].syntax.is_room);
        if self.resolve(name).is_some_and(is_room) {
            self.game.start = self.lookup_object(name);
        } else {
            let fault = self.not_a(name, "a room", is_room);
            self.diagnostics.push(fault);
        }
    }
}
