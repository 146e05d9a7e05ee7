//! The declarations that say what the player can type: verbs, actions, readings and small words.

use super::ast::{Contract, Declaration, GrammarLine, GrammarToken, Name, Reading, Slot, Trait};
use super::ast::{Verb, VerbForm, WordRole};
use super::cursor::{Parsed, Parser};
use super::lexer::Kind;

enum VerbLine {
    Grammar(GrammarLine),
    Trait(Trait),
}

impl Parser<'_, '_> {
    /// The rest of a declaration that starts with `opener`, if it is one of these.
    pub(super) fn grammar_declaration(&mut self, opener: &Name) -> Parsed<Option<Declaration>> {
        let declaration = match opener.text.as_str() {
            "verb" => return self.verb(VerbForm::New).map(Some),
            "enhance" if self.eat("verb") => return self.verb(VerbForm::Enhance).map(Some),
            "redefine" if self.eat("verb") => return self.verb(VerbForm::Redefine).map(Some),
            "action" => Declaration::Actions(self.actions()?, self.action_traits()?),
            "requires" => Declaration::Contract(self.word("an action")?, self.contract()?),
            "reading" => Declaration::Reading(self.reading()?),
            "fold" => Declaration::Fold(
                self.plain_string("a letter")?,
                self.plain_string("its spelling")?,
            ),
            word => match self.word_role(word)? {
                Some(role) => Declaration::Words(role, self.strings("a word")?),
                None => return Ok(None),
            },
        };
        self.end_line()?;
        Ok(Some(declaration))
    }

    fn strings(&mut self, wanted: &str) -> Parsed<Vec<Name>> {
        self.separated(&[","], |parser| parser.plain_string(wanted))
    }

    fn names(&mut self, wanted: &str) -> Parsed<Vec<Name>> {
        self.separated(&[","], |parser| parser.word(wanted))
    }

    fn word_role(&mut self, opener: &str) -> Parsed<Option<WordRole>> {
        Ok(Some(match opener {
            "direction" => WordRole::Direction(self.word("a direction")?),
            "particle" => WordRole::Particle(self.word("a particle, such as `on`")?),
            "pronoun" => WordRole::Pronoun(self.names("a pronoun, such as `it`")?),
            "chain" => WordRole::Chain,
            "noise" => WordRole::Noise,
            "filler" => WordRole::Filler,
            "all" => WordRole::All,
            "both" => WordRole::Both,
            "any" => WordRole::Any,
            _ => return Ok(None),
        }))
    }

    fn reading(&mut self) -> Parsed<Reading> {
        let (actions, particles) = (self.actions()?, self.names("a particle")?);
        self.expect("as")?;
        Ok(Reading {
            actions,
            particles,
            result: self.word("an action")?,
            yields: self.eat("yielding"),
        })
    }

    fn slot(&mut self) -> Parsed<Slot> {
        match () {
            () if self.eat("noun") => Ok(Slot::Noun),
            () if self.eat("second") => Ok(Slot::Second),
            () => Err(self.expected("`noun` or `second`")),
        }
    }

    fn contract(&mut self) -> Parsed<Trait> {
        let slot = self.slot()?;
        let word = self.word("`carried` or `animate`")?;
        match word.text.as_str() {
            "carried" => Ok(Trait::Requires(slot, Contract::Carried)),
            "animate" => Ok(Trait::Requires(slot, Contract::Animate)),
            other => {
                let hint = "it asks for `carried` or `animate`; test anything else in a handler";
                self.fail(word.span, format!("a contract cannot ask for `{other}`"), hint)
            }
        }
    }

    fn reach_trait(&mut self) -> Trait {
        let (noun, second) = (self.eat("noun"), self.eat("second"));
        Trait::Reachagnostic { noun: noun || !second, second: second || !noun }
    }

    fn action_traits(&mut self) -> Parsed<Vec<Trait>> {
        let mut traits = Vec::new();
        while !self.at_line_end() {
            traits.push(match () {
                () if self.eat("internal") => Trait::Internal,
                () if self.eat("meta") => Trait::Meta,
                () if self.eat("event") => Trait::Event,
                () if self.eat("anywhere") => Trait::Anywhere,
                () if self.eat("reachagnostic") => self.reach_trait(),
                () if self.eat("needs") => Trait::Needs(self.slot()?),
                () if !self.eat("when") => return Err(self.expected("a trait, such as `meta`")),
                () if self.eat("named") => Trait::WhenNamed,
                () => self.expect("changed").map(|()| Trait::WhenChanged)?,
            });
        }
        Ok(traits)
    }

    fn verb(&mut self, form: VerbForm) -> Parsed<Declaration> {
        let words = self.strings("a verb word")?;
        if form == VerbForm::Enhance && self.at("meta") {
            let hint = "to make a verb meta, write `redefine verb`";
            return self.fail(self.span(), "`enhance` cannot make a verb `meta`", hint);
        }
        let meta = self.eat("meta");
        let body = match form {
            VerbForm::Enhance => self.optional_body(Self::verb_line)?,
            _ => self.body("grammar lines", Self::verb_line)?,
        };
        let mut verb = Verb { form, words, meta, lines: Vec::new(), traits: Vec::new() };
        for line in body {
            match line {
                VerbLine::Grammar(line) => verb.lines.push(line),
                VerbLine::Trait(each) => verb.traits.push(each),
            }
        }
        Ok(Declaration::Verb(verb))
    }

    fn verb_line(&mut self) -> Parsed<VerbLine> {
        let names_slot = matches!(self.spelling(1), "noun" | "second");
        let is_contract = names_slot && matches!(self.ahead(2).kind, Kind::Word(_));
        let each = match self.spelling(0) {
            "requires" if is_contract && self.eat("requires") => self.contract()?,
            "reachagnostic" if self.eat("reachagnostic") => self.reach_trait(),
            "anywhere" if matches!(self.ahead(1).kind, Kind::Newline) && self.eat("anywhere") => {
                Trait::Anywhere
            }
            _ => return self.grammar_line().map(VerbLine::Grammar),
        };
        self.end_line()?;
        Ok(VerbLine::Trait(each))
    }

    fn grammar_line(&mut self) -> Parsed<GrammarLine> {
        let action = self.word("an action")?;
        if matches!(action.text.as_str(), "noun" | "held" | "multi") {
            let hint = "name the action before the slots, as in `dig noun`";
            return self.fail(action.span, "a grammar line starts with its action", hint);
        }
        let mut tokens = Vec::new();
        while !self.at_line_end() && !self.at("reverse") {
            tokens.push(self.grammar_token()?);
        }
        let reverse = self.at("reverse").then(|| self.bump());
        self.end_line()?;
        Ok(GrammarLine { action, tokens, reverse })
    }

    fn grammar_token(&mut self) -> Parsed<GrammarToken> {
        let start = self.span();
        let mut choices = vec![self.single_token()?];
        while self.eat("or") || self.eat("/") {
            choices.push(self.single_token()?);
        }
        if choices.len() == 1 {
            return Ok(choices.remove(0));
        }
        let mut words = Vec::new();
        for choice in choices {
            let (GrammarToken::Word(word) | GrammarToken::Quoted(word)) = choice else {
                let hint = "write a line for each slot";
                return self.fail(self.span_since(start), "a slot cannot be an alternative", hint);
            };
            words.push(word);
        }
        Ok(GrammarToken::Choice(words))
    }

    fn single_token(&mut self) -> Parsed<GrammarToken> {
        if matches!(self.peek(), Kind::Text(_)) {
            return self.plain_string("a literal word").map(GrammarToken::Quoted);
        }
        let word = self.word("a slot or a literal word")?;
        Ok(match word.text.as_str() {
            "noun" | "held" | "multi" => GrammarToken::Object,
            "text" => GrammarToken::Text,
            "direction" => GrammarToken::Direction(word.span),
            "second" => {
                let hint = "write `noun` for both slots; the later one binds `second`";
                return self.fail(word.span, "`second` is not a slot", hint);
            }
            other @ ("thing" | "object" | "something" | "someone") => {
                let hint = format!(
                    "write `noun`, or `text` for any words; the word itself is \"{other}\""
                );
                return self.fail(word.span, format!("`{other}` is not a slot"), &hint);
            }
            _ => GrammarToken::Word(word),
        })
    }
}
