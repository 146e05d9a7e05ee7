//! The syntax tree. Names are unresolved; a name's span tells which file's scope it is read in.

use crate::source::Span;

/// An identifier, a vocabulary word or a plain string.
#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub enum Declaration {
    Game(Span, Vec<GameLine>),
    Summon(Summon),
    Kind(Owner),
    Object(Object),
    /// `player.desc ...` or `foyer.grains`.
    Extension(Name, Member),
    Verb(Verb),
    Data(Data),
    Block(Block),
    Rule(Handler),
    /// The label, the words and perhaps the body of every topic of this name.
    Subject(Topic),
    Hint(Hint),
    Ranks(Span, Vec<Rank>),
    Language(Name),
    /// `when language "german"`. The loader puts its body in its place, or drops it.
    Translation(Name, Vec<Declaration>),
    Words(WordRole, Vec<Name>),
    Actions(Vec<Name>, Vec<Trait>),
    Contract(Name, Trait),
    Reading(Reading),
    /// A letter, and another way to type it.
    Fold(Name, Name),
    Supplied(Supplied),
    Properties(Properties),
    /// A broken line, at any depth. These come last in their file.
    Invalid(Invalid),
}

#[derive(Debug)]
pub struct Invalid {
    pub span: Span,
    /// The names that it may have been meant to declare.
    pub names: Vec<String>,
}

/// A type as it is written after a colon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeName {
    Object,
    Number,
    Boolean,
    Text,
    Direction,
    Word,
    Input,
    Action,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PropertyType {
    Bool,
    Number,
    Text,
    Object,
    /// The property is a direction. It holds an object, or a block that gives one.
    Exit,
    /// Holds a direction as its value.
    Direction,
    List,
    /// Holds a catalog or a matrix.
    Table,
}

/// `property fixed, scenery: boolean`.
#[derive(Debug)]
pub struct Properties {
    pub names: Vec<Name>,
    pub ty: PropertyType,
    /// A story cannot have a property of its own by one of these names.
    pub reserved: bool,
}

/// A name that the compiler supplies.
#[derive(Debug)]
pub struct Supplied {
    pub name: Name,
    pub private: bool,
    pub params: Vec<Param>,
    /// The parameters end in `...`.
    pub takes_more: bool,
    pub result: Option<TypeName>,
}

#[derive(Debug)]
pub struct Param {
    pub name: Name,
    pub ty: Option<TypeName>,
}

#[derive(Debug)]
pub enum GameLine {
    Title(Name),
    Headline(Name),
    Author(Name),
    Copyright(Name),
    Release(u16),
    Serial([u8; 6]),
    Uuid(String),
    Start(Name),
    Body(Name),
    Scoring,
    NoBanner,
}

#[derive(Debug, Clone)]
pub struct Summon {
    pub form: SummonForm,
    pub name: Name,
    /// The actions whose verbs are wanted. None at all means the whole granule.
    pub selection: Vec<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SummonForm {
    Bundled,
    FileName,
    Path,
    Language,
}

/// What objects and kinds have in common.
#[derive(Debug)]
pub struct Owner {
    pub name: Name,
    pub kind: Option<Name>,
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub struct Object {
    pub owner: Owner,
    pub is_room: bool,
    pub places: Vec<Name>,
}

#[derive(Debug)]
pub enum Member {
    Property(Property),
    Words(Vec<(Name, Mark)>),
    View(View),
    Plural(Vec<Name>),
    Spans(Vec<Name>),
    /// `patrol` or `territory` with several rooms. With one, the line reads as a property.
    Beat(Name, Vec<Name>),
    Handler(Handler),
    Grains(Vec<Grain>),
    Topic(Topic),
    Ambience(Ambience),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    None,
    /// `>red`.
    Adjective,
    /// `#kettle`.
    Trigger,
}

/// `untouchable from a, b "text"` or `adjacent to a, b`.
#[derive(Debug)]
pub struct View {
    pub within_reach: bool,
    pub places: Vec<Name>,
    pub refusal: Option<Property>,
}

#[derive(Debug)]
pub struct Property {
    pub name: Name,
    pub value: PropertyValue,
}

#[derive(Debug)]
pub enum PropertyValue {
    Bare,
    Value(Expr),
    List(i16),
    Computed(Vec<Statement>),
}

#[derive(Debug)]
pub struct Handler {
    pub span: Span,
    pub after: bool,
    pub actions: Vec<Name>,
    /// Operands and the words between them; each group is joined by `or`.
    pub pattern: Vec<Vec<Name>>,
    pub as_player: bool,
    pub guard: Option<Expr>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Grain {
    pub span: Span,
    pub actions: Vec<Name>,
    pub words: Vec<Name>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Topic {
    pub name: Name,
    /// This, the words and the body may be left to a subject.
    pub label: Option<Expr>,
    pub words: Vec<Name>,
    pub guard: Option<Expr>,
    pub once: bool,
    pub hidden: bool,
    pub idle: bool,
    pub body: Vec<Statement>,
}

/// A question of the hint menu, and its answers from the gentlest on.
#[derive(Debug)]
pub struct Hint {
    pub question: Expr,
    pub guard: Option<Expr>,
    pub answers: Vec<(Statement, Option<Expr>)>,
}

#[derive(Debug)]
pub struct Ambience {
    pub span: Span,
    pub period: Option<i16>,
    pub strict: bool,
    pub in_order: bool,
    pub once: bool,
    pub guard: Option<Expr>,
    pub lines: Vec<(Statement, Option<Expr>)>,
}

#[derive(Debug)]
pub struct Verb {
    pub form: VerbForm,
    /// At least one.
    pub words: Vec<Name>,
    pub meta: bool,
    pub lines: Vec<GrammarLine>,
    /// These apply to each action of its lines.
    pub traits: Vec<Trait>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VerbForm {
    New,
    Enhance,
    Redefine,
}

/// What is declared of an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// The parser carries it out itself.
    Internal,
    Meta,
    /// `on other` does not see it.
    Event,
    Needs(Slot),
    Requires(Slot, Contract),
    Reachagnostic {
        noun: bool,
        second: bool,
    },
    Anywhere,
    /// The player can ask for it only in a story that names it.
    WhenNamed,
    /// The same, for a story that changes the global of its name.
    WhenChanged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Noun,
    Second,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contract {
    Carried,
    Animate,
}

/// `reading take off as take_off`.
#[derive(Debug)]
pub struct Reading {
    pub actions: Vec<Name>,
    pub particles: Vec<Name>,
    pub result: Name,
    /// It gives way to a handler for the action as typed.
    pub yields: bool,
}

#[derive(Debug)]
pub struct GrammarLine {
    pub action: Name,
    pub tokens: Vec<GrammarToken>,
    pub reverse: Option<Span>,
}

#[derive(Debug)]
pub enum GrammarToken {
    Object,
    Text,
    Direction(Span),
    /// A literal, an input slot or an object's name.
    Word(Name),
    Quoted(Name),
    Choice(Vec<Name>),
}

#[derive(Debug)]
pub struct Data {
    pub sort: DataSort,
    pub name: Name,
    pub private: bool,
    pub ty: Option<TypeName>,
    /// The first value, or a buffer's size in bytes.
    pub value: Option<Expr>,
    pub table: Option<Table>,
}

#[derive(Debug)]
pub struct Table {
    pub shape: TableShape,
    /// What follows `of`.
    pub element: Option<Element>,
    /// One value on each line, unless it is a grid.
    pub rows: Vec<Vec<Expr>>,
}

#[derive(Debug)]
pub enum TableShape {
    Catalog,
    /// With its capacity.
    Matrix(Expr),
    /// With its numbers of rows and of columns.
    Grid(Expr, Expr),
    Words(Vec<Name>),
}

/// What a table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Element {
    Byte,
    Number,
    Text,
    Object,
    Direction,
    Word,
    /// Of a value that may be either of two tables.
    Mixed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DataSort {
    Global,
    Flag,
    Counter,
    Constant,
    /// Bytes that start as zeros.
    Buffer,
    /// Bytes that are written before they are read.
    Scratch,
    /// A catalog, a matrix or a word list.
    Table,
}

#[derive(Debug)]
pub struct Block {
    pub name: Name,
    pub private: bool,
    /// `fixed`: a block of the same name hides it, and does not replace it.
    pub fixed: bool,
    pub params: Vec<Param>,
    pub uses_self: bool,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Rank {
    pub title: Expr,
    pub pin: Option<Pin>,
}

#[derive(Debug, Clone, Copy)]
pub enum Pin {
    Percent(i16),
    Points(i16),
}

#[derive(Debug)]
pub enum WordRole {
    Direction(Name),
    Particle(Name),
    Pronoun(Vec<Name>),
    Chain,
    Noise,
    /// Noise, except as a word of a name.
    Filler,
    All,
    Both,
    Any,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Let(Name, Expr),
    Change(Expr, Expr),
    Step(Name, i16),
    Now(Expr, Name, bool),
    Move(Expr, Expr),
    Add(Expr, Expr),
    Say(SayStyle, Expr),
    You(Expr),
    Reply(Expr),
    /// The person if named, the topic, and whether it comes into view.
    Reveal(Option<Name>, Name, bool),
    Stop,
    Continue,
    Return(Option<Expr>),
    Break,
    Finish(Option<Expr>, Fate),
    /// The report of the action in progress. `alter TEXT` is one `say`.
    Alter(Vec<Statement>),
    /// A text, or a block that prints one.
    Success(Expr),
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    While(Expr, Vec<Statement>),
    ForIn(Name, Expr, Vec<Statement>),
    ForOf(Name, Name, Vec<Statement>),
    /// The variable, and its first and last values.
    ForRange(Name, Expr, Expr, Vec<Statement>),
    Switch(Expr, Vec<(Vec<Expr>, Vec<Statement>)>, Vec<Statement>),
    Award(u8, Option<Name>),
    Timer(Timer),
    StopTimer(Timer),
    StopAllTimers,
    Vary(Policy, Vec<Vec<Statement>>),
    /// The target, such as `font`, and the colour's number.
    Zcolor(Name, u8),
    Call(Expr),
    /// A broken line, with whatever stands under it.
    Invalid(Vec<Statement>),
}

#[derive(Debug)]
pub struct Timer {
    pub count: Expr,
    pub repeats: bool,
    /// It counts down before the command, and not after it.
    pub first: bool,
    pub block: Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    Sequence,
    Loop,
    Mutate,
    Dice,
}

/// A change to a list or a matrix, with its operands in the order in which they are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    /// A value and a matrix.
    Append,
    /// A value, a matrix and an index.
    Insert,
    /// A value, and a list or a matrix.
    Remove {
        swapping: bool,
    },
    /// A matrix and an index.
    RemoveEntry {
        swapping: bool,
    },
    Clear,
    /// A matrix and a catalog.
    Load,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Finish,
    Death,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SayStyle {
    /// `show`, which does not end the line.
    pub inline: bool,
    /// Bold or italic, as the operand of `set_text_style`.
    pub emphasis: Option<u8>,
    pub break_before: bool,
    pub break_after: bool,
    pub colour: Option<u8>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    /// Up to 65535, which only a picture's id may use.
    Number(i32),
    /// A number with one decimal place, as ten times itself.
    Tenths(i16),
    Bool(bool),
    Nothing,
    Text(Vec<Piece>),
    Name(Name),
    Dot(Box<Expr>, Name),
    /// `room.(direction)`.
    Exit(Box<Expr>, Box<Expr>),
    Call(Name, Vec<Expr>),
    Edit(Edit, Vec<Expr>),
    Negate(Box<Expr>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    Less(Box<Expr>, Box<Expr>),
    Greater(Box<Expr>, Box<Expr>),
    Is(Box<Expr>, Box<Expr>),
    In(Box<Expr>, Box<Expr>),
    Within(Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    /// `x is a or b` is parsed as this too. See `alternatives`.
    Or(Vec<Expr>),
    Invalid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

#[derive(Debug)]
pub enum Piece {
    Literal(String),
    Value(Expr),
    Article(Article, Expr),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ArticleForm {
    Definite,
    Indefinite,
    /// `${is x}`.
    Copula,
}

#[derive(Debug, Clone, Copy)]
pub struct Article {
    pub form: ArticleForm,
    pub capital: bool,
    pub case: u8,
}

impl Param {
    /// The names, as a call would list them.
    pub fn list(params: &[Self]) -> String {
        params.iter().map(|param| param.name.text.as_str()).collect::<Vec<_>>().join(", ")
    }
}

impl Table {
    /// Every expression in the declaration.
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        let sizes = match &self.shape {
            TableShape::Matrix(capacity) => vec![capacity],
            TableShape::Grid(rows, columns) => vec![rows, columns],
            TableShape::Catalog | TableShape::Words(_) => Vec::new(),
        };
        sizes.into_iter().chain(self.rows.iter().flatten())
    }
}

impl Summon {
    pub fn is_chapter(&self) -> bool {
        matches!(self.form, SummonForm::FileName | SummonForm::Path)
            && self.name.text.to_lowercase().ends_with(".storyarc")
    }
}

impl Expr {
    /// The text of a string with no interpolation.
    pub fn plain_text(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Text(pieces) => match pieces.as_slice() {
                [] => Some(""),
                [Piece::Literal(text)] => Some(text),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }
}

/// Whether `wanted` holds for any statement in `body`, at any depth. A report is a body of its own.
pub fn any_statement(body: &[Statement], wanted: &mut impl FnMut(&Statement) -> bool) -> bool {
    body.iter().any(|statement| {
        let is_report = matches!(statement.kind, StatementKind::Alter(_));
        wanted(statement)
            || (!is_report && statement.bodies().any(|inner| any_statement(inner, wanted)))
    })
}
