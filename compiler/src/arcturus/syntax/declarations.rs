//! The declarations at the top level of a file.

use super::ast::{Block, Data, DataSort, Declaration, GameLine};
use super::ast::{Object, Owner, Pin, Rank, Summon, SummonForm};
use super::cursor::{Parsed, Parser};
use super::lexer::Kind;
use crate::arcturus::habits;
use crate::diagnostic::Diagnostic;

pub const OPENERS: &[&str] = &[
    "game",
    "summon",
    "kind",
    "room",
    "thing",
    "verb",
    "enhance",
    "redefine",
    "requires",
    "global",
    "flag",
    "counter",
    "constant",
    "catalog",
    "matrix",
    "subject",
    "hint",
    "block",
    "on",
    "ranks",
    "direction",
    "particle",
    "pronoun",
    "chain",
    "noise",
];

pub const GAME_LINES: &[&str] = &[
    "title",
    "headline",
    "author",
    "copyright",
    "release",
    "serial",
    "UUID",
    "start",
    "body",
    "scoring",
    "banner",
];

impl Parser<'_, '_> {
    pub fn declarations(&mut self) -> Vec<Declaration> {
        self.lines(Self::declaration)
    }

    fn declaration(&mut self) -> Parsed<Declaration> {
        self.recovering(Self::valid_declaration, Self::invalid_declaration)
    }

    fn valid_declaration(&mut self) -> Parsed<Declaration> {
        if self.at("on") {
            return self.handler().map(Declaration::Rule);
        }
        let private = self.spelling(1) != "." && self.eat("private");
        let opener = self.word("a declaration")?;
        let declaration = match opener.text.as_str() {
            "summon" => Declaration::Summon(self.summon()?),
            _ if self.eat(".") => return Ok(Declaration::Extension(opener, self.member()?)),
            "fixed" if self.eat("block") => {
                return self.block(private, true).map(Declaration::Block);
            }
            "block" => return self.block(private, false).map(Declaration::Block),
            "global" => self.data(DataSort::Global, private)?,
            "flag" => self.data(DataSort::Flag, private)?,
            "counter" => self.data(DataSort::Counter, private)?,
            "constant" => self.data(DataSort::Constant, private)?,
            "buffer" => self.data(DataSort::Buffer, private)?,
            "scratch" => self.data(DataSort::Scratch, private)?,
            "catalog" | "matrix" | "list" => return self.table(&opener.text, private),
            "supplied" if self.library => Declaration::Supplied(self.supplied(private)?),
            _ if private => {
                let hint = "it applies to blocks, globals, constants, tables and buffers";
                return self.fail(opener.span, "this cannot be `private`", hint);
            }
            "game" => {
                return Ok(Declaration::Game(opener.span, self.body("a title", Self::game_line)?));
            }
            "when" if self.at("language") => return self.translation(),
            "subject" => return self.subject().map(Declaration::Subject),
            "hint" => return self.hint().map(Declaration::Hint),
            "kind" => return self.kind(),
            "room" | "thing" => return self.object(opener.text == "room"),
            "ranks" => {
                return Ok(Declaration::Ranks(opener.span, self.body("titles", Self::rank)?));
            }
            "property" => Declaration::Properties(self.properties(false)?),
            "reserved" if self.eat("property") => Declaration::Properties(self.properties(true)?),
            "language" => Declaration::Language(self.plain_string("a language")?),
            word => match self.grammar_declaration(&opener)? {
                Some(declaration) => return Ok(declaration),
                None => {
                    let message = format!("`{word}` does not start a declaration");
                    let fault = Diagnostic::error(opener.span, message)
                        .hint("if this line belongs to the declaration above, indent it")
                        .suggest(word, OPENERS.iter().copied());
                    return Err(self.report(fault.prefer_hint(habits::declaration(word))));
                }
            },
        };
        self.end_line()?;
        Ok(declaration)
    }

    fn summon(&mut self) -> Parsed<Summon> {
        let (form, name) = if self.eat(".") {
            if self.eat("language") {
                (SummonForm::Language, self.plain_string("a language")?)
            } else {
                (SummonForm::Bundled, self.word("a feature")?)
            }
        } else if matches!(self.peek(), Kind::Text(_)) {
            (SummonForm::Path, self.plain_string("a path")?)
        } else {
            (SummonForm::FileName, self.unbroken("a granule")?)
        };
        let mut summon = Summon { form, name, selection: Vec::new() };
        if form != SummonForm::Language && !summon.is_chapter() && !self.at_line_end() {
            summon.selection = self.actions()?;
        }
        Ok(summon)
    }

    fn translation(&mut self) -> Parsed<Declaration> {
        self.bump();
        let language = self.plain_string("a language")?;
        let body = self.body("declarations", |parser| {
            let span = parser.span();
            match parser.declaration()? {
                Declaration::Translation(..) => {
                    parser.fail(span, "`when language` groups do not nest", "end the first one")
                }
                Declaration::Language(_)
                | Declaration::Summon(Summon { form: SummonForm::Language, .. }) => {
                    let message = "a `when language` group cannot choose the language";
                    parser.fail(span, message, "put this line at the top level")
                }
                declaration => Ok(declaration),
            }
        })?;
        Ok(Declaration::Translation(language, body))
    }

    fn game_line(&mut self) -> Parsed<GameLine> {
        let key = self.word("a line of the game block")?;
        let line = match key.text.as_str() {
            "title" => GameLine::Title(self.plain_string("the title")?),
            "headline" => GameLine::Headline(self.plain_string("the headline")?),
            "author" => GameLine::Author(self.plain_string("the author")?),
            "copyright" => GameLine::Copyright(self.plain_string("the copyright")?),
            "release" => GameLine::Release(self.number_in("a release", 0, 65_535)? as u16),
            "serial" => self.serial()?,
            "UUID" => self.uuid()?,
            "start" => GameLine::Start(self.reference("a room")?),
            "body" => GameLine::Body(self.reference("a character")?),
            "scoring" => GameLine::Scoring,
            "banner" => self.expect("false").map(|()| GameLine::NoBanner)?,
            other => {
                let fault = Diagnostic::error(key.span, format!("the game block has no `{other}`"))
                    .hint(format!("its lines are {}", GAME_LINES.join(", ")))
                    .suggest(other, GAME_LINES.iter().copied());
                return Err(self.report(fault));
            }
        };
        self.end_line()?;
        Ok(line)
    }

    fn serial(&mut self) -> Parsed<GameLine> {
        let serial = self.plain_string("the serial")?;
        match <[u8; 6]>::try_from(serial.text.as_bytes()) {
            Ok(digits) if digits.iter().all(u8::is_ascii_digit) => Ok(GameLine::Serial(digits)),
            _ => self.fail(serial.span, "a serial is six digits", "write the date as \"YYMMDD\""),
        }
    }

    fn uuid(&mut self) -> Parsed<GameLine> {
        let uuid = match self.peek() {
            Kind::Text(_) => self.plain_string("a UUID")?,
            _ => self.unbroken("a UUID")?,
        };
        if !uuid.text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            || !uuid.text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
        {
            let hint = "it has groups of 8, 4, 4, 4 and 12 hexadecimal digits, joined by hyphens";
            return self.fail(uuid.span, "this is not a UUID", hint);
        }
        Ok(GameLine::Uuid(uuid.text))
    }

    fn owner(&mut self, wanted: &str) -> Parsed<Owner> {
        let name = self.new_name(wanted)?;
        let kind = if self.eat("of") { Some(self.reference("a kind")?) } else { None };
        Ok(Owner { name, kind, members: Vec::new() })
    }

    fn kind(&mut self) -> Parsed<Declaration> {
        let mut owner = self.owner("a kind's name")?;
        owner.members = self.optional_body(Self::member)?;
        Ok(Declaration::Kind(owner))
    }

    fn object(&mut self, is_room: bool) -> Parsed<Declaration> {
        let mut owner = self.owner("an object's name")?;
        let places = if !is_room && self.eat("in") { self.places()? } else { Vec::new() };
        owner.members = match owner.kind {
            Some(_) => self.optional_body(Self::member)?,
            None => self.body("a `name` or other properties", Self::member)?,
        };
        Ok(Declaration::Object(Object { owner, is_room, places }))
    }

    fn data(&mut self, sort: DataSort, private: bool) -> Parsed<Declaration> {
        let name = self.new_name("a name")?;
        let ty = if sort == DataSort::Global { self.optional_type()? } else { None };
        let optional = matches!(sort, DataSort::Flag | DataSort::Counter);
        let mut value = None;
        if !(optional && self.at_line_end()) {
            self.expect("=")?;
            value = Some(self.expression()?);
        }
        Ok(Declaration::Data(Data { sort, name, private, ty, value, table: None }))
    }

    fn block(&mut self, private: bool, fixed: bool) -> Parsed<Block> {
        let name = self.new_name("a block's name")?;
        let mut params = Vec::new();
        if self.eat("(") {
            if !self.at(")") {
                params = self.separated(&[","], Self::param)?;
            }
            self.expect(")")?;
        }
        self.saw_self = false;
        let body = self.optional_body(Self::statement)?;
        Ok(Block { name, private, fixed, params, uses_self: self.saw_self, body })
    }

    fn rank(&mut self) -> Parsed<Rank> {
        self.recovering(Self::valid_rank, Self::invalid_rank)
    }

    fn valid_rank(&mut self) -> Parsed<Rank> {
        if !matches!(self.peek(), Kind::Text(_)) {
            return Err(self.expected("a title in double quotes"));
        }
        let title = self.postfix()?;
        let mut pin = None;
        if self.eat("at") {
            let percent = self.spelling(1) == "percent";
            let limit = if percent { 100 } else { i16::MAX.into() };
            let number = self.number_in("a rank's pin", 0, limit)? as i16;
            if !(self.eat("percent") || self.eat("points") || self.eat("point")) {
                return Err(self.expected("`percent` or `points`"));
            }
            pin = Some(if percent { Pin::Percent(number) } else { Pin::Points(number) });
        }
        self.end_line()?;
        Ok(Rank { title, pin })
    }
}
