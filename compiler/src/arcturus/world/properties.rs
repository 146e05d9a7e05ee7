//! Properties, each with one type across the whole program.

use super::{Owner, PropertyId, PropertyType, Setting, Symbol, World};
use crate::arcturus::loader::Tier;
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::PropertyValue;
use crate::arcturus::syntax::ast::{self, DataSort, Declaration, Expr, ExprKind, Member, Name};
use crate::arcturus::syntax::ast::{Statement, WordRole};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;
use crate::source::{MAX_NESTING, Span};

/// Stands in for a standard property that the library does not declare.
const MISSING: PropertyId = PropertyId(0);

#[derive(Debug)]
pub struct Property {
    pub name: String,
    pub ty: PropertyType,
    /// The first declaration.
    pub span: Option<Span>,
    /// Declared by the library or a granule, and not `reserved`.
    pub yields: bool,
    /// No value so far has settled the type: each is `nothing`, or is computed.
    undecided: bool,
    /// The first setting that is computed.
    pub computed: Option<Span>,
}

impl Property {
    /// Whether its type is that of what its blocks return. `ty` is then text, in the meantime.
    pub fn is_inferred(&self) -> bool {
        self.undecided && self.computed.is_some()
    }
}

impl PropertyType {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Object => "an object",
            Self::Exit => "a room or a door",
            Self::Direction => "a direction",
            Self::List => "a list",
            Self::Table => "a table",
        }
    }
}

impl<'a> World<'a> {
    pub(super) fn declare_properties(&mut self) {
        self.new_property("", PropertyType::Bool, None);
        for declaration in self.declarations() {
            if let Declaration::Properties(group) = declaration {
                group.names.iter().for_each(|name| self.declare_property(name, group));
            }
        }
        for declaration in self.declarations() {
            if let Declaration::Words(WordRole::Direction(name), _) = declaration
                && !self.property_ids.contains_key(&name.text)
            {
                self.new_property(&name.text, PropertyType::Exit, Some(name.span));
            }
        }
        self.declarations().for_each(|declaration| self.claim_properties(declaration));
    }

    fn declare_property(&mut self, name: &'a Name, group: &ast::Properties) {
        let Name { text, span } = name;
        match self.property(name).map(|id| &self.properties[id]) {
            None => {
                let id = self.new_property(text, group.ty, Some(*span));
                self.properties[id].yields = !group.reserved && self.tier(*span) != Tier::Story;
            }
            Some(old) if old.ty == group.ty => {}
            Some(old) if old.yields && self.tier(*span) == Tier::Story => {
                self.own_property(name, group.ty);
            }
            Some(old) => {
                let message = format!("`{text}` is declared already, as {}", old.ty.describe());
                let mut fault = Diagnostic::error(*span, message);
                fault.related.extend(old.span.map(|first| (first, "here".to_owned())));
                self.diagnostics.push(fault);
            }
        }
    }

    /// A standard property to which the story gives another type becomes the story's own.
    fn claim_properties(&mut self, declaration: &'a Declaration) {
        let members = match declaration {
            Declaration::Kind(owner) => owner.members.as_slice(),
            Declaration::Object(object) => &object.owner.members,
            Declaration::Extension(_, member) => std::slice::from_ref(member),
            _ => return,
        };
        let on_thing = matches!(declaration, Declaration::Object(object) if !object.is_room);
        for member in members {
            if let Member::Property(syntax) = member
                && self.tier(syntax.name.span) == Tier::Story
                && let Some(id) = self.property(&syntax.name)
                && self.properties[id].yields
                && let Ok((ty, _)) = self.classify(syntax)
                && !(ty == PropertyType::Text && self.reason_for(&syntax.name.text).is_some())
                && (self.check_type(id, ty, syntax).is_err()
                    || self.is_no_exit(id, syntax, on_thing))
            {
                let own = self.own_property(&syntax.name, ty);
                self.properties[own].undecided =
                    ty == PropertyType::Object || self.computation(syntax).is_some();
            }
        }
    }

    /// Whether a property such as `port` is on a thing, or names one that no exit could lead to.
    fn is_no_exit(&self, id: PropertyId, syntax: &'a ast::Property, on_thing: bool) -> bool {
        let object = match &syntax.value {
            PropertyValue::Value(value) => {
                self.literal(value).name().and_then(|it| self.lookup_object(it))
            }
            _ => None,
        };
        self.properties[id].ty == PropertyType::Exit
            && (on_thing
                || object.is_some_and(|to| !self.objects[to].syntax.is_room && !self.is_door(to)))
    }

    fn own_property(&mut self, name: &'a Name, ty: PropertyType) -> PropertyId {
        let id = self.push_property(&name.text, ty, Some(name.span));
        self.own_properties.insert(&name.text, id);
        id
    }

    fn push_property(&mut self, name: &str, ty: PropertyType, span: Option<Span>) -> PropertyId {
        let name = name.to_owned();
        self.properties.push(Property {
            name,
            ty,
            span,
            yields: false,
            undecided: false,
            computed: None,
        })
    }

    /// One of type `Exit` is a new direction.
    pub(super) fn new_property(
        &mut self,
        name: &str,
        ty: PropertyType,
        span: Option<Span>,
    ) -> PropertyId {
        let id = self.push_property(name, ty, span);
        self.property_ids.insert(name.to_owned(), id);
        if ty == PropertyType::Exit {
            self.directions.push(id);
        }
        id
    }

    /// The property that `name` means where it is written.
    pub fn property(&self, name: &Name) -> Option<PropertyId> {
        let own = self.own_properties.get(name.text.as_str());
        let own = own.filter(|_| self.tier(name.span) == Tier::Story);
        own.or(self.property_ids.get(&name.text)).copied()
    }

    /// What the library means by `name`, if it or a summoned granule declares it.
    pub fn declared_property(&self, name: &str) -> Option<PropertyId> {
        let id = *self.property_ids.get(name)?;
        self.properties[id].span.filter(|&span| self.tier(span) != Tier::Story).map(|_| id)
    }

    /// A property that the library must declare.
    pub fn standard(&self, name: &str) -> PropertyId {
        self.declared_property(name).unwrap_or_else(|| {
            self.missing_properties.borrow_mut().insert(name.to_owned());
            MISSING
        })
    }

    /// An error for each property that `standard` has not found.
    pub fn missing_properties(&self) -> Vec<Diagnostic> {
        let fault = |name| {
            Diagnostic::error(None, format!("the library does not declare the property `{name}`"))
                .hint("compare your properties.prelude with the one from `arcc --extract-library`")
        };
        self.missing_properties.take().iter().map(fault).collect()
    }

    pub fn direction(&self, name: &str) -> Option<PropertyId> {
        let id = *self.property_ids.get(name)?;
        (self.properties[id].ty == PropertyType::Exit).then_some(id)
    }

    /// The reserved directions, and those of the others that are named outside their declarations.
    pub fn directions_in_use(&self) -> Vec<PropertyId> {
        let mut unused = self.directions.clone();
        unused.retain(|&id| self.properties[id].yields);
        for (&span, meaning) in &self.meanings {
            if let Meaning::Direction(named) | Meaning::Property(named) = *meaning {
                unused.retain(|&id| id != named || self.properties[id].span == Some(span));
            }
        }
        self.directions.iter().copied().filter(|id| !unused.contains(id)).collect()
    }

    pub fn direction_names(&self) -> impl Iterator<Item = &str> {
        self.directions.iter().map(|&id| self.properties[id].name.as_str())
    }

    /// The setting that an owner has or inherits, and the level that makes it.
    pub fn setting(&self, owner: Owner, property: PropertyId) -> Option<(Owner, Setting<'a>)> {
        self.levels(owner)
            .find_map(|level| Some((level, *self.members(level).properties.get(&property)?)))
    }

    pub fn starts_with(&self, object: ObjectId, attribute: PropertyId) -> bool {
        matches!(self.setting(Owner::Object(object), attribute), Some((_, Setting::Bool(true))))
    }

    /// Follows the names of constants to the expression that they stand for.
    pub fn literal(&self, mut value: &'a Expr) -> &'a Expr {
        for _ in 0..MAX_NESTING {
            match value.name().and_then(|name| self.lookup(name)) {
                Some(Symbol::Data(data)) if self.data[data].sort == DataSort::Constant => {
                    value = self.data[data].value.as_ref().unwrap_or(value);
                }
                _ => match self.chosen_by_setting(value) {
                    Some(chosen) => value = chosen,
                    None => break,
                },
            }
        }
        value
    }

    /// `either("setting", a, b)` is `a` if the story has that constant and it is true.
    pub fn chosen_by_setting(&self, value: &'a Expr) -> Option<&'a Expr> {
        let ExprKind::Call(name, arguments) = &value.kind else { return None };
        let ("either", [setting, set, unset], true) =
            (&*name.text, &arguments[..], self.tier(name.span) != Tier::Story)
        else {
            return None;
        };
        let mut value = self
            .setting_constant(setting.plain_text()?)
            .and_then(|id| self.data[id].value.as_ref());
        let is_set = value
            .take()
            .is_some_and(|it| matches!(it.kind, ExprKind::Bool(true) | ExprKind::Number(1..)));
        Some(if is_set { set } else { unset })
    }

    /// The value that an object starts with, unless it is computed.
    pub fn initial(&self, object: ObjectId, property: PropertyId) -> Option<&'a Expr> {
        match self.setting(Owner::Object(object), property)?.1 {
            Setting::Value(ast::Property { value: PropertyValue::Value(value), .. }) => {
                Some(self.literal(value))
            }
            _ => None,
        }
    }

    /// The statements of a computed property, or of the block that it names.
    pub fn computation(&self, syntax: &'a ast::Property) -> Option<&'a [Statement]> {
        match &syntax.value {
            PropertyValue::Computed(body) => Some(body),
            PropertyValue::Value(value) => match self.lookup(self.literal(value).name()?)? {
                Symbol::Block(block) => Some(&self.blocks[block].body),
                _ => None,
            },
            _ => None,
        }
    }

    /// The object's `name`, if that is plain text.
    pub fn printed_name(&self, object: ObjectId) -> Option<&'a str> {
        self.initial(object, self.standard("name"))?.plain_text()
    }

    /// What the player can call a thing that has no `words` and no plain word in its name.
    pub fn last_resort_words(&self, object: ObjectId) -> Vec<&'a str> {
        let (entry, owner) = (&self.objects[object], Owner::Object(object));
        let shown = |property| self.setting(owner, self.standard(property)).is_some();
        // A thing that nobody could see only holds values for the code.
        if entry.syntax.is_room || !(entry.parent.is_some() || shown("name") || shown("desc")) {
            return Vec::new();
        }
        let name = self.printed_name(object).unwrap_or(&self.owner_name(owner).text);
        name.split([' ', '\n', '_', ',', '.']).filter(|word| !word.is_empty()).collect()
    }

    /// A boolean constant of the language layer.
    pub fn language_flag(&self, name: &str) -> bool {
        matches!(self.language_constant(name), Some(Expr { kind: ExprKind::Bool(true), .. }))
    }

    /// The words of one of the language's text constants.
    pub fn language_words(&self, name: &str) -> Vec<&'a str> {
        let text = self.language_constant(name).and_then(Expr::plain_text);
        text.unwrap_or_default().split_whitespace().collect()
    }

    fn language_constant(&self, name: &str) -> Option<&'a Expr> {
        let Symbol::Data(data) = self.library(name)? else { return None };
        let data = self.data[data];
        // A rule of English spelling is no stand-in for one that a pack leaves out.
        data.value.as_ref().filter(|_| Some(data.name.span.file) != self.loaded.stand_in)
    }

    pub(super) fn set_property(
        &mut self,
        owner: Owner,
        property: &'a ast::Property,
        may_repeat: bool,
    ) {
        let Name { text, span } = &property.name;
        let is_broken = matches!(&property.value, PropertyValue::Value(value)
            if matches!(self.literal(value).kind, ExprKind::Invalid));
        if is_broken || self.set_gender(owner, property) {
            return;
        }
        if let (Owner::Object(object), "in") = (owner, text.as_str())
            && !self.objects[object].syntax.is_room
            && self.objects[object].syntax.places.is_empty()
        {
            let hint = format!("write `thing {} in PLACE`", self.owner_name(owner).text);
            let fault =
                Diagnostic::error(*span, "in a body, `in` is a room's exit and not a place");
            return self.diagnostics.push(fault.hint(hint));
        }
        let (ty, setting) = match self.classify(property) {
            Ok(classified) => classified,
            Err(fault) => return self.diagnostics.push(fault),
        };
        let computed = self.computation(property).map(|_| *span);
        let id = self.property(&property.name).unwrap_or_else(|| {
            let id = self.new_property(text, ty, Some(*span));
            self.properties[id].undecided = ty == PropertyType::Object || computed.is_some();
            id
        });
        if let Err(fault) = self.check_type(id, ty, property) {
            return self.diagnostics.push(fault);
        }
        self.properties[id].computed = self.properties[id].computed.or(computed);
        let old = self.members_mut(owner).properties.insert(id, setting);
        if let Some(Setting::Value(old)) = old.filter(|_| !may_repeat) {
            let warning =
                Diagnostic::warning(*span, format!("`{text}` is set twice; this one wins"));
            self.diagnostics.push(warning.related(old.name.span, "the first is here"));
        }
    }

    /// `der`, `die` and `das`, in a language whose genders are declared.
    fn set_gender(&mut self, owner: Owner, property: &ast::Property) -> bool {
        let word = property.name.text.as_str();
        let is_gender = matches!(word, "der" | "die" | "das")
            && matches!(property.value, PropertyValue::Bare)
            && !self.language_flag("gender_from_name");
        if is_gender {
            for (attribute, article) in [("feminine", "die"), ("neutral", "das")] {
                let id = self.standard(attribute);
                self.members_mut(owner).properties.insert(id, Setting::Bool(word == article));
            }
        }
        is_gender
    }

    fn classify(
        &self,
        property: &'a ast::Property,
    ) -> Result<(PropertyType, Setting<'a>), Diagnostic> {
        let value = match &property.value {
            PropertyValue::Bare => return Ok((PropertyType::Bool, Setting::Bool(true))),
            PropertyValue::List(_) => return Ok((PropertyType::List, Setting::Value(property))),
            PropertyValue::Computed(_) => {
                return Ok((PropertyType::Text, Setting::Value(property)));
            }
            PropertyValue::Value(value) => self.literal(value),
        };
        let ty = match &value.kind {
            ExprKind::Bool(truth) => return Ok((PropertyType::Bool, Setting::Bool(*truth))),
            ExprKind::Text(_) => PropertyType::Text,
            ExprKind::Nothing => PropertyType::Object,
            ExprKind::Name(name) => match self.lookup(name) {
                Some(Symbol::Object(_)) => PropertyType::Object,
                Some(Symbol::Block(_)) => PropertyType::Text,
                Some(Symbol::Data(id)) if self.data[id].table.is_some() => PropertyType::Table,
                None if self.direction(&name.text).is_some() => PropertyType::Direction,
                _ => {
                    let is_exit = self.direction(&property.name.text).is_some();
                    let what = if is_exit { "a room or a door" } else { "an object or a constant" };
                    let fault = self.not_a(name, what, |symbol| {
                        !is_exit || matches!(symbol, Symbol::Object(_))
                    });
                    let holds_text = (self.property(&property.name))
                        .is_some_and(|id| self.properties[id].ty == PropertyType::Text);
                    let hint = holds_text.then_some("text is written in double quotes");
                    return Err(fault.prefer_hint(hint));
                }
            },
            _ => PropertyType::Number,
        };
        Ok((ty, Setting::Value(property)))
    }

    fn check_type(
        &mut self,
        id: PropertyId,
        ty: PropertyType,
        syntax: &'a ast::Property,
    ) -> Result<(), Diagnostic> {
        let value = match &syntax.value {
            PropertyValue::Value(value) => Some(self.literal(value)),
            _ => None,
        };
        let computed = self.computation(syntax).is_some();
        let is_nothing = value.is_some_and(|value| matches!(value.kind, ExprKind::Nothing));
        // `nothing` is also no text and no direction, so it leaves the type to a later value.
        let property = &mut self.properties[id];
        let decides = match ty {
            PropertyType::Bool | PropertyType::List => false,
            PropertyType::Number => property.computed.is_some(),
            PropertyType::Table => property.computed.is_none(),
            _ => !is_nothing,
        };
        if property.undecided && decides {
            property.ty = ty;
        }
        let was_inferred = property.is_inferred();
        property.undecided &= is_nothing || computed;
        let Property { name, ty: wanted, span: first, .. } = &self.properties[id];
        let fits = match wanted {
            PropertyType::Bool | PropertyType::List => !computed && ty == *wanted,
            PropertyType::Table => is_nothing || ty == *wanted,
            _ if computed => true,
            PropertyType::Exit => ty == PropertyType::Object,
            PropertyType::Direction | PropertyType::Text => is_nothing || ty == *wanted,
            _ => ty == *wanted,
        };
        if fits {
            return Ok(());
        }
        let span = syntax.name.span;
        let holds = if was_inferred { ty.describe() } else { wanted.describe() };
        let mut fault = if computed || was_inferred {
            Diagnostic::error(span, format!("`{name}` holds {holds}, so it cannot be computed"))
                .hint("declare a block with one parameter, and write `x is NAME` or `NAME(x)`")
        } else if matches!(syntax.value, PropertyValue::Bare) {
            Diagnostic::error(span, format!("`{name}` needs a value: {holds}"))
        } else {
            Diagnostic::error(
                span,
                format!("`{name}` holds {holds}, but this is {}", ty.describe()),
            )
            .hint(match (wanted, ty) {
                (PropertyType::Exit, PropertyType::Text) => {
                    "for a refusal, write `on go north` and `say` it"
                }
                _ => "a property has one type in the whole story",
            })
        };
        if let Some(first) = first.filter(|first| self.tier(*first) != Tier::Library) {
            fault = fault.related(first, format!("`{name}` gets its type here"));
        }
        Err(fault)
    }
}
