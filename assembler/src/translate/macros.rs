//! `@macro` and `@each`: runs of tokens, with others put in place of their parameters.

use rustc_hash::FxHashMap;

use super::lexer::{Kind, Token};
use super::{Outcome, Place, Translator};

/// Far more than 64 KB of code can come from. It stops a macro that uses itself.
const MOST_TOKENS: usize = 1 << 20;

struct Macro<'a> {
    parameters: Vec<&'a str>,
    body: Vec<Token<'a>>,
}

#[derive(Default)]
pub(super) struct Macros<'a> {
    by_name: FxHashMap<&'a str, Macro<'a>>,
    tokens_made: usize,
}

impl<'a> Macro<'a> {
    /// The body has no line end around it, so that it can be part of an expression.
    fn new(parameters: Vec<&'a str>, mut body: Vec<Token<'a>>) -> Self {
        body.pop_if(|token| token.kind == Kind::EndOfLine);
        if body.first().is_some_and(|token| token.kind == Kind::EndOfLine) {
            body.remove(0);
        }
        Self { parameters, body }
    }

    fn apply(&self, arguments: &[Vec<Kind<'a>>], call: Place) -> Vec<Token<'a>> {
        let caller = call.caller.or(Some(call.line));
        let mut tokens = Vec::new();
        for token in &self.body {
            let place = Place { caller, ..token.place };
            let mut pairs = self.parameters.iter().zip(arguments);
            match pairs.find(|(name, _)| token.kind == Kind::Name(name)) {
                Some((_, kinds)) => tokens.extend(kinds.iter().map(|&kind| Token { kind, place })),
                None => tokens.push(Token { place, ..*token }),
            }
        }
        tokens
    }
}

impl Macros<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    fn charge(&mut self, tokens: usize) -> Outcome {
        self.tokens_made += tokens + 1;
        if self.tokens_made > MOST_TOKENS {
            Err("macros expand without end".into())
        } else {
            Ok(())
        }
    }
}

impl<'a> Translator<'a> {
    pub(super) fn define_macro(&mut self) -> Outcome {
        let name = self.tokens.name()?;
        self.tokens.expect(",")?;
        let Kind::Number(count) = self.tokens.next() else {
            return Err(format!("the number of parameters must follow `{name},`"));
        };
        let mut parameters = Vec::new();
        while self.tokens.skip(",") {
            parameters.push(self.tokens.name()?);
        }
        if parameters.len() != count as usize {
            return Err(format!(
                "`{name}` counts {count} parameters but names {}",
                parameters.len()
            ));
        }
        let body = self.tokens.until("@macro", &["@endmacro"])?;
        self.tokens.take();
        match self.macros.by_name.insert(name, Macro::new(parameters, body)) {
            Some(_) => Err(format!("the macro `{name}` is already defined")),
            None => Ok(()),
        }
    }

    /// Replaces the arguments that come next with the body of the macro `name`.
    pub(super) fn expand(&mut self, name: &str) -> Outcome {
        let count = self.macros.by_name[name].parameters.len();
        let mut arguments = Vec::new();
        for index in 0..count {
            if self.tokens.peek() == Kind::EndOfLine || (index > 0 && !self.tokens.skip(",")) {
                return Err(format!("`{name}` lacks argument {} of {count}", index + 1));
            }
            arguments.push(self.argument()?);
        }
        let tokens = self.macros.by_name[name].apply(&arguments, self.place);
        self.macros.charge(tokens.len())?;
        self.tokens.put_back(tokens);
        Ok(())
    }

    /// All between braces, or else all up to a comma outside brackets.
    fn argument(&mut self) -> Outcome<Vec<Kind<'a>>> {
        if self.tokens.skip("{") {
            let inside = self.tokens.until("{", &["}"])?;
            self.tokens.take();
            return Ok(inside.iter().map(|token| token.kind).collect());
        }
        let (mut kinds, mut depth) = (Vec::new(), 0);
        loop {
            match self.tokens.peek() {
                Kind::EndOfLine => return Ok(kinds),
                Kind::Mark("," | ")") if depth == 0 => return Ok(kinds),
                Kind::Mark("(") => depth += 1,
                Kind::Mark(")") => depth -= 1,
                _ => {}
            }
            kinds.push(self.tokens.next());
        }
    }

    pub(super) fn each(&mut self) -> Outcome {
        let parameter = self.tokens.name()?;
        self.tokens.expect(",")?;
        self.tokens.expect("{")?;
        let mut items = Vec::new();
        while !self.tokens.skip("}") {
            if self.tokens.skip_word("@count") {
                items.extend((0..self.known_word("`@count`")?).map(|n| Kind::Number(n.into())));
            } else {
                let item = self.tokens.take().ok_or("this `{` has no `}`")?.kind;
                items.extend((item != Kind::EndOfLine).then_some(item));
            }
        }
        let repeated = Macro::new(vec![parameter], self.tokens.until("@each", &["@endeach"])?);
        self.tokens.take();
        let end_of_line = Token { kind: Kind::EndOfLine, place: self.place };
        for item in items.into_iter().rev() {
            self.macros.charge(repeated.body.len())?;
            self.tokens.put_back(repeated.apply(&[vec![item]], self.place));
            self.tokens.put_back(vec![end_of_line]);
        }
        Ok(())
    }
}
