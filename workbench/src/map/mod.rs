//! Draws a story's rooms, exits and doors.

mod graphviz;
mod grid;
mod layout;
mod route;
mod svg;

use std::collections::BTreeMap;

use arcc_zmachine::survey::{Atlas, Door, Exit, Room};

pub use self::graphviz::graphviz;
pub use self::svg::svg;

/// A step on the map, with north up.
type Point = (i32, i32);

const COMPASS: [(&str, &str, Point); 8] = [
    ("north", "n", (0, -1)),
    ("south", "s", (0, 1)),
    ("east", "e", (1, 0)),
    ("west", "w", (-1, 0)),
    ("northeast", "ne", (1, -1)),
    ("northwest", "nw", (-1, -1)),
    ("southeast", "se", (1, 1)),
    ("southwest", "sw", (-1, 1)),
];

/// A ship is drawn with its bow to the north. Its lines keep their labels.
const SHIP: [(&str, &str); 4] =
    [("fore", "north"), ("aft", "south"), ("port", "west"), ("starboard", "east")];

/// Each format's opening. A drawing program that saves the file again writes its own.
const SVG_HEADING: &str = "<svg class=\"arcc-map\" xmlns=\"http://www.w3.org/2000/svg\"";
const GRAPHVIZ_HEADING: &str = "// Drawn by `arcc map`, which replaces this file.";

/// Whether a file is one that this module wrote.
pub fn is_map(file: &[u8]) -> bool {
    [SVG_HEADING, GRAPHVIZ_HEADING].iter().any(|heading| file.starts_with(heading.as_bytes()))
}

/// All the exits between two rooms, which are drawn as one line.
struct Link<'a> {
    /// Indexes of the atlas's rooms.
    rooms: [usize; 2],
    /// Those that leave each of the two.
    exits: [Vec<&'a Exit>; 2],
}

struct Plan<'a> {
    rooms: &'a [Room],
    links: Vec<Link<'a>>,
    /// For each room, the directions that lead back into it.
    loops: Vec<Vec<&'a str>>,
}

impl<'a> Plan<'a> {
    fn of(atlas: &'a Atlas) -> Self {
        let index: BTreeMap<_, _> = atlas.rooms.iter().map(|room| room.object).zip(0..).collect();
        let mut links: BTreeMap<[usize; 2], [Vec<&Exit>; 2]> = BTreeMap::new();
        let mut loops = vec![Vec::new(); atlas.rooms.len()];
        for exit in &atlas.exits {
            let Some((&from, &to)) = index.get(&exit.from).zip(index.get(&exit.to)) else {
                continue;
            };
            if from == to {
                loops[from].push(short(&exit.direction));
                continue;
            }
            let exits =
                &mut links.entry([from.min(to), from.max(to)]).or_default()[usize::from(from > to)];
            if exits.iter().all(|old| old.direction != exit.direction) {
                exits.push(exit);
            }
        }
        let links = links.into_iter().map(|(rooms, exits)| Link { rooms, exits }).collect();
        Self { rooms: &atlas.rooms, links, loops }
    }
}

impl<'a> Link<'a> {
    fn door(&self) -> Option<&'a Door> {
        self.exits.iter().flatten().find_map(|exit| exit.door.as_ref())
    }

    fn is_conditional(&self) -> bool {
        self.exits.iter().any(|side| !side.is_empty() && side.iter().all(|exit| exit.conditional))
    }

    /// The compass point by which the line leaves one of its rooms.
    fn port(&self, side: usize) -> Option<Point> {
        let points =
            |side: usize| self.exits[side].iter().filter_map(|exit| compass(&exit.direction));
        let answered = |&(x, y): &Point| points(1 - side).any(|back| back == (-x, -y));
        points(side).find(answered).or_else(|| points(side).next())
    }

    /// The directions that the port does not show.
    fn label(&self, side: usize) -> String {
        let port = self.port(side);
        let others = self.exits[side].iter().filter(|exit| {
            port.is_none() || compass(&exit.direction) != port || ship(&exit.direction).is_some()
        });
        others.map(|exit| short(&exit.direction)).collect::<Vec<_>>().join(", ")
    }
}

fn ship(direction: &str) -> Option<&'static str> {
    SHIP.iter().find(|(name, _)| *name == direction).map(|(_, point)| *point)
}

fn compass(direction: &str) -> Option<Point> {
    let direction = ship(direction).unwrap_or(direction);
    COMPASS.iter().find(|(name, ..)| *name == direction).map(|(.., point)| *point)
}

fn short(direction: &str) -> &str {
    COMPASS.iter().find(|(name, ..)| *name == direction).map_or(direction, |(_, short, _)| short)
}

/// An author's text on one line, without the control characters that no format allows.
fn plain(text: &str) -> String {
    let words = text
        .split(|c: char| c.is_whitespace() || c.is_control() || c == '\u{fffe}' || c == '\u{ffff}');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
