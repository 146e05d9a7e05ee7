//! What is worth typing, from the story's verbs and handlers and the things at hand.
//!
//! Every verb with every pair of things would be thousands of turns for each state. It tries those
//! that reach a handler which changes the world, the library's useful defaults, and a few at
//! random.

use arcc_zmachine::Machine;
use arcc_zmachine::survey::{Part, Phrasing, Rule, Thing};
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::board::{Board, Stage};

/// A free rule with two slots gives a command for every pair of things in scope.
const MOST_FOR_A_RULE: usize = 120;
const KEYS: [&str; 13] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "", "y", "n", "q"];
/// Yes and no, in the languages of Cosmos.
const ANSWERS: [&str; 4] = ["yes", "no", "ja", "si"];
/// These stand for the actions of an `on other`.
const OTHER_ACTIONS: [&str; 3] = ["wait", "examine", "touch"];

pub struct Scene<'a> {
    board: &'a Board<'a>,
    machine: &'a Machine,
    player: u16,
    /// The room and all that is in it. Darkness and lids are left to the parser.
    near: Vec<u16>,
    nameable: Vec<u16>,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board<'a>, machine: &'a Machine) -> Self {
        let (objects, here, player) =
            (machine.objects(), board.here(machine), board.player(machine));
        let mut pending: Vec<_> = board.backstage.into_iter().chain([player, here]).collect();
        let mut near = Vec::new();
        while let Some(object) = pending.pop() {
            if !near.contains(&object) && board.has(machine, object, "hidden") != Some(true) {
                near.push(object);
                pending.extend(objects.children(object));
                pending.extend(board.visitors.get(&object).into_iter().flatten());
            }
        }
        let has_phrase =
            |&object: &u16| board.thing(object).is_some_and(|thing| !thing.phrase.is_empty());
        Self {
            board,
            machine,
            player,
            nameable: near.iter().copied().filter(has_phrase).collect(),
            near,
        }
    }

    /// The commands that are likely to change something, shuffled, then `guesses` of any kind.
    pub fn commands(&self, stage: Stage, guesses: usize, random: &mut Rng) -> Vec<String> {
        let play = self.board.play;
        let mut commands: Vec<String> = match stage {
            Stage::Key => KEYS.map(String::from).into(),
            Stage::Question => (KEYS.into_iter().chain(ANSWERS).map(String::from))
                .chain(play.quoted.iter().cloned())
                .chain(self.numbers())
                .collect(),
            _ => self.promising(random),
        };
        commands.extend_from_slice(self.board.hints(self.machine, stage));
        random.shuffle(&mut commands);
        // Of two commands that do the same the first is kept, and one object reads better than two.
        commands.sort_by_key(|command| command.split(' ').count() > 3);
        if stage == Stage::Command {
            commands.extend((0..guesses).filter_map(|_| self.guess(random)));
        }
        let mut seen = FxHashSet::default();
        commands.retain(|command| seen.insert(command.clone()));
        commands
    }

    /// What the library lets a player do with a thing, to no good end.
    pub fn mischief(&self) -> Vec<String> {
        let mut commands = Vec::new();
        for (object, thing) in self.things(&self.nameable) {
            let has = |attribute| self.board.has(self.machine, object, attribute) == Some(true);
            let is_held = self.machine.objects().parent(object) == Ok(self.player);
            let actions =
                [("eat", has("edible")), ("drop", is_held)].into_iter().filter(|(_, fits)| *fits);
            commands.extend(actions.filter_map(|(action, _)| self.on(action, &thing.phrase)));
        }
        commands
    }

    /// Those in the code, and those now in variables, since a story may choose its code in play.
    fn numbers(&self) -> Vec<String> {
        let kept = self.board.variables(self.machine).filter(|&number| number > 1);
        self.board
            .play
            .numbers
            .iter()
            .copied()
            .chain(kept)
            .map(|number| number.to_string())
            .collect()
    }

    /// What may stand in the slot of a phrasing that takes no object.
    fn inputs(&self, phrasing: &Phrasing) -> Vec<String> {
        let play = self.board.play;
        let inputs = phrasing.parts.iter().find_map(|part| match part {
            Part::Text => Some([play.quoted.clone(), self.numbers(), vec![String::new()]].concat()),
            Part::Number => Some(self.numbers()),
            Part::Direction => Some(play.directions.clone()),
            Part::Word(_) | Part::Object => None,
        });
        inputs.filter(|inputs| !inputs.is_empty()).unwrap_or_else(|| vec![String::new()])
    }

    pub fn wait(board: &Board) -> Option<String> {
        let waits = |each: &&Phrasing| each.action == "wait" && slots(each) == 0;
        Some(spell(board.play.phrasings.iter().find(waits)?, [""; 2], ""))
    }

    fn promising(&self, random: &mut Rng) -> Vec<String> {
        let play = self.board.play;
        let mut commands = play.directions.clone();
        for (object, thing) in self.things(&self.near) {
            let grains = thing.grains.iter().filter(|grain| grain.changes_world);
            commands.extend(grains.filter_map(|grain| self.on(&grain.action, &grain.word)));
            if object != self.player && !thing.phrase.is_empty() {
                self.handle(object, thing, &mut commands);
            }
        }
        if self.machine.objects().parent(self.player) != Ok(self.board.here(self.machine)) {
            commands.extend(self.phrasings("exit").map(|each| spell(each, [""; 2], "")));
        }
        commands.extend(
            play.placements.iter().filter_map(|&(thing, holder)| self.place(thing, holder)),
        );
        let bodies = self
            .board
            .things()
            .filter(|(object, _)| self.board.has(self.machine, *object, "playable") == Some(true));
        commands.extend(bodies.filter_map(|(_, body)| self.on("become", &body.phrase)));
        for rule in play.rules.iter().filter(|rule| rule.changes_world) {
            let mut offered = self.for_rule(rule);
            offered.extend(self.orders(rule));
            random.shuffle(&mut offered);
            commands.extend(offered.into_iter().take(MOST_FOR_A_RULE));
        }
        commands
    }

    /// What the library's own rules can do with a thing.
    fn handle(&self, object: u16, thing: &Thing, commands: &mut Vec<String>) {
        let has = |attribute| self.board.has(self.machine, object, attribute);
        let is_held = self.machine.objects().parent(object) == Ok(self.player);
        let is_fixed =
            ["fixed", "scenery", "animate"].into_iter().any(|each| has(each) == Some(true));
        let actions = [
            ("take", !is_held && !is_fixed),
            ("open", has("openable") != Some(false) && has("open") != Some(true)),
            ("unlock", has("locked") == Some(true)),
            ("wear", has("wearable") == Some(true) && has("worn") != Some(true)),
            ("enter", thing.enterable && !is_held),
            ("talk", thing.talks),
            ("switch_on", has("binary") == Some(true)),
            ("switch_off", has("active") == Some(true)),
            ("search", self.machine.objects().children(object).next().is_some()),
        ];
        let fitting = actions.into_iter().filter(|(_, fits)| *fits);
        commands.extend(fitting.filter_map(|(action, _)| self.on(action, &thing.phrase)));
        let talk = if has("animate") == Some(true) { "ask" } else { "consult" };
        if let Some(push) =
            self.on("push", &thing.phrase).filter(|_| has("shiftable") == Some(true))
        {
            commands.extend(self.board.play.directions.iter().map(|way| format!("{push} {way}")));
        }
        if let Some(ask) = self.phrasings(talk).find(|each| each.parts.contains(&Part::Text)) {
            commands
                .extend(thing.subjects.iter().map(|word| spell(ask, [&thing.phrase, ""], word)));
        }
        // A lock that is not `lockable` still yields to OPEN with its key.
        if has("locked") == Some(true) && has("lockable") != Some(true) {
            for open in self.phrasings("open").filter(|each| slots(each) == 2) {
                let keys = self.things(&self.nameable);
                commands.extend(keys.map(|(_, key)| spell(open, [&thing.phrase, &key.phrase], "")));
            }
        }
    }

    /// Drops a thing in the room that is `holder`, or puts it in a holder that is at hand.
    fn place(&self, thing: u16, holder: u16) -> Option<String> {
        let phrase = |object| {
            let at_hand = self.board.thing(object).filter(|_| self.nameable.contains(&object));
            at_hand.map(|thing| thing.phrase.as_str())
        };
        if holder == self.board.here(self.machine) {
            return self.on("drop", phrase(thing)?);
        }
        let put = self.phrasings("put").find(|each| slots(each) == 2)?;
        Some(spell(put, [phrase(thing)?, phrase(holder)?], ""))
    }

    /// Every command at hand that would reach a handler.
    fn for_rule(&self, rule: &Rule) -> Vec<String> {
        let others = OTHER_ACTIONS.into_iter().filter(|_| rule.actions.is_empty());
        let actions = rule.actions.iter().map(String::as_str).chain(others);
        let phrasings = actions.flat_map(|action| self.phrasings(action));
        phrasings.flat_map(|phrasing| self.fill(phrasing, rule)).collect()
    }

    fn fill(&self, phrasing: &Phrasing, rule: &Rule) -> Vec<String> {
        let here = self.board.here(self.machine);
        let owners = rule.owners.as_ref().filter(|owners| !owners.contains(&here));
        let mut nameable = self.nameable.clone();
        if phrasing.distant {
            nameable.extend(owners.into_iter().flatten().chain(&rule.operands[0]));
        } else if owners
            .is_some_and(|owners| !nameable.iter().any(|object| owners.contains(object)))
        {
            return Vec::new();
        }
        let fitting = |slot: usize| {
            let allowed = &rule.operands[slot];
            let fits =
                |object: &u16| phrasing.distant || allowed.is_empty() || allowed.contains(object);
            self.things(&nameable).filter(|(object, _)| fits(object)).collect::<Vec<_>>()
        };
        let owns =
            |object| phrasing.distant || owners.is_none_or(|owners| owners.contains(&object));
        let (nouns, seconds) = (fitting(0), fitting(1));
        let mut fillings = Vec::new();
        if slots(phrasing) == 0 {
            fillings.extend((owners.is_none() || phrasing.distant).then_some([""; 2]));
        }
        for &(noun, thing) in &nouns {
            match slots(phrasing) {
                0 => break,
                1 => fillings.extend(owns(noun).then_some([thing.phrase.as_str(), ""])),
                _ => fillings.extend(
                    (seconds.iter())
                        .filter(|(second, _)| *second != noun && (owns(noun) || owns(*second)))
                        .map(|(_, other)| [thing.phrase.as_str(), other.phrase.as_str()]),
                ),
            }
        }
        let inputs = self.inputs(phrasing);
        let spelt = |input| fillings.iter().map(move |&filling| spell(phrasing, filling, input));
        inputs.iter().map(String::as_str).flat_map(spelt).collect()
    }

    /// NAME, COMMAND for each character at hand whose orders this handler hears.
    fn orders(&self, rule: &Rule) -> Vec<String> {
        if !rule.actions.iter().any(|action| action == "command") {
            return Vec::new();
        }
        let (play, here) = (self.board.play, self.board.here(self.machine));
        let mut orders = Vec::new();
        for action in &play.orders {
            if action == "go" {
                orders.extend_from_slice(&play.directions);
            }
            let phrasings = self.phrasings(action).filter(|each| slots(each) < 2);
            orders.extend(phrasings.flat_map(|phrasing| self.fill(phrasing, &Rule::default())));
        }
        let hears = |(object, _): &(u16, &Thing)| {
            self.board.has(self.machine, *object, "animate") != Some(false)
                && *object != self.player
                && rule
                    .owners
                    .as_ref()
                    .is_none_or(|all| all.contains(object) || all.contains(&here))
        };
        let people = self.things(&self.nameable).filter(hears);
        people
            .flat_map(|(_, it)| orders.iter().map(|order| format!("{}, {order}", it.phrase)))
            .collect()
    }

    /// A command that a handler or a grain answers, or any verb with anything.
    fn guess(&self, random: &mut Rng) -> Option<String> {
        let play = self.board.play;
        let phrase = |random: &mut Rng| {
            let thing = random.choice(&self.nameable).and_then(|&object| self.board.thing(object));
            thing.map_or("", |thing| thing.phrase.as_str())
        };
        let owner = *random.choice(&self.near)?;
        let owned: Vec<_> = (play.rules.iter())
            .filter(|rule| rule.owners.as_ref().is_none_or(|owners| owners.contains(&owner)))
            .flat_map(|rule| &rule.actions)
            .collect();
        let thing = self.board.thing(owner)?;
        let (phrasing, first) =
            match (random.u8(..4), random.choice(owned), random.choice(&thing.grains)) {
                (0, _, Some(grain)) => return self.on(&grain.action, &grain.word),
                (0 | 1, Some(action), _) => (
                    random.choice(self.phrasings(action).collect::<Vec<_>>())?,
                    thing.phrase.as_str(),
                ),
                _ => (random.choice(&play.phrasings)?, phrase(random)),
            };
        // A slot may also be left empty, and a handler that forgets this is a common fault.
        let mut filling = [first, phrase(random)];
        match random.u8(..8) {
            0 => filling[1] = "",
            1 => filling = [""; 2],
            2..5 => filling.reverse(),
            _ => {}
        }
        Some(spell(phrasing, filling, &random.choice(self.inputs(phrasing))?))
    }

    fn things<'s>(&'s self, objects: &'s [u16]) -> impl Iterator<Item = (u16, &'a Thing)> + 's {
        objects.iter().filter_map(|&object| Some((object, self.board.thing(object)?)))
    }

    fn phrasings<'s>(&'s self, action: &'s str) -> impl Iterator<Item = &'a Phrasing> + 's {
        self.board.play.phrasings.iter().filter(move |phrasing| phrasing.action == action)
    }

    /// The action with one object.
    fn on(&self, action: &str, phrase: &str) -> Option<String> {
        let phrasing = self
            .phrasings(action)
            .filter(|each| slots(each) > 0)
            .min_by_key(|each| (slots(each), each.parts.len()));
        Some(spell(phrasing?, [phrase, ""], ""))
    }
}

fn slots(phrasing: &Phrasing) -> usize {
    phrasing.parts.iter().filter(|part| **part == Part::Object).count()
}

fn spell(phrasing: &Phrasing, objects: [&str; 2], text: &str) -> String {
    let mut objects = objects.into_iter();
    let words = phrasing.parts.iter().map(|part| match part {
        Part::Word(word) => word,
        Part::Object => objects.next().unwrap_or_default(),
        Part::Text | Part::Number | Part::Direction => text,
    });
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
