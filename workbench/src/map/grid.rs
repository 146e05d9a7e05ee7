//! Rooms on a grid, and how badly an arrangement reads.
//!
//! An arrangement pays for wrong bearings, length, crossings and lines through rooms.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Link, Point};

const WRONG_WAY: i32 = 90;
const ASKEW: i32 = 40;
const THROUGH_A_ROOM: i32 = 70;
const CROSSING: i32 = 14;
const STEP: i32 = 3;
/// Up is best drawn above, but anywhere near will do.
const UPSIDE_DOWN: i32 = 2;

/// A link as the layout sees it.
pub struct Edge {
    pub rooms: [usize; 2],
    /// Where the second room should lie from the first, by the exits of either.
    pub bearings: Vec<Point>,
    /// 1 if the second room is lower, -1 if it is higher.
    descent: i32,
}

impl Edge {
    pub fn of(link: &Link) -> Self {
        let back = link.port(1).map(|(x, y)| (-x, -y));
        let goes = |side: usize, direction: &str| {
            link.exits[side].iter().any(|exit| exit.direction == direction)
        };
        let descent = i32::from(goes(0, "down") || goes(1, "up"))
            - i32::from(goes(0, "up") || goes(1, "down"));
        Self {
            rooms: link.rooms,
            bearings: link.port(0).into_iter().chain(back).collect(),
            descent,
        }
    }

    pub fn other(&self, room: usize) -> usize {
        self.rooms[usize::from(self.rooms[0] == room)]
    }

    fn misfit(&self, (x, y): Point) -> i32 {
        let off = |&(east, south): &Point| match () {
            _ if (x.signum(), y.signum()) == (east, south) => {
                (x * south).abs().abs_diff((y * east).abs()) as i32
            }
            _ if x * east + y * south > 0 => ASKEW,
            _ => WRONG_WAY,
        };
        self.bearings.iter().map(off).sum()
    }
}

pub struct Grid<'a> {
    pub edges: &'a [Edge],
    /// For each room, the indexes of its edges.
    pub incident: &'a [Vec<usize>],
    pub places: Vec<Option<Point>>,
    pub occupants: FxHashMap<Point, usize>,
    /// Counts comparisons, so that a huge map can settle for less.
    pub work: u64,
}

impl<'a> Grid<'a> {
    pub fn new(edges: &'a [Edge], incident: &'a [Vec<usize>]) -> Self {
        Self {
            edges,
            incident,
            places: vec![None; incident.len()],
            occupants: FxHashMap::default(),
            work: 0,
        }
    }

    /// Moves rooms, and gives the moves that take it back.
    pub fn apply(&mut self, moves: &[(usize, Option<Point>)]) -> Vec<(usize, Option<Point>)> {
        let back: Vec<_> = moves.iter().map(|&(room, _)| (room, self.places[room])).collect();
        back.iter()
            .filter_map(|(_, old)| old.as_ref())
            .for_each(|old| _ = self.occupants.remove(old));
        for &(room, place) in moves {
            self.places[room] = place;
            self.occupants.extend(place.map(|place| (place, room)));
        }
        back
    }

    /// By how much these moves would raise the cost.
    pub fn price(&mut self, moves: &[(usize, Option<Point>)]) -> i32 {
        let rooms: FxHashSet<_> = moves.iter().map(|(room, _)| *room).collect();
        let before = self.cost(&rooms);
        let back = self.apply(moves);
        let after = self.cost(&rooms);
        self.apply(&back);
        after - before
    }

    fn ends(&self, edge: &Edge) -> Option<[Point; 2]> {
        Some([self.places[edge.rooms[0]]?, self.places[edge.rooms[1]]?])
    }

    /// The part of the cost that depends on where these rooms are.
    fn cost(&mut self, rooms: &FxHashSet<usize>) -> i32 {
        let drawn = self.edges.iter().filter_map(|edge| Some((edge, self.ends(edge)?)));
        let (moved, still): (Vec<_>, Vec<_>) =
            drawn.partition(|(edge, _)| edge.rooms.iter().any(|room| rooms.contains(room)));
        let mut cost = 0;
        for (index, &(edge, [from, to])) in moved.iter().enumerate() {
            let (x, y) = (to.0 - from.0, to.1 - from.1);
            cost += edge.misfit((x, y)) + STEP * x.abs().max(y.abs()) + x.abs().min(y.abs());
            cost += UPSIDE_DOWN * (edge.descent.abs() - edge.descent * y.signum());
            cost += THROUGH_A_ROOM
                * self.occupants.keys().filter(|&&room| touches([from, to], room)).count() as i32;
            let others = moved[..index].iter().chain(&still);
            cost +=
                CROSSING * others.filter(|(_, other)| crosses([from, to], *other)).count() as i32;
        }
        for place in rooms.iter().filter_map(|&room| self.places[room]) {
            cost += THROUGH_A_ROOM
                * still.iter().filter(|(_, ends)| touches(*ends, place)).count() as i32;
        }
        self.work += ((2 * moved.len() + rooms.len() + 4) * self.edges.len()) as u64;
        cost
    }

    /// One step for a room, and for all that must go with it to keep their cells and bearings.
    pub fn push(&self, room: usize, step: Point) -> Vec<(usize, Option<Point>)> {
        let mut moves = Vec::new();
        let (mut pending, mut taken) = (vec![room], FxHashSet::from_iter([room]));
        while let Some(room) = pending.pop() {
            let Some((x, y)) = self.places[room] else { continue };
            let place = (x + step.0, y + step.1);
            moves.push((room, Some(place)));
            let strained =
                self.incident[room].iter().map(|&edge| &self.edges[edge]).filter(|edge| {
                    let sign = if edge.rooms[1] == room { 1 } else { -1 };
                    self.ends(edge).is_some_and(|[from, to]| {
                        let (x, y) = (to.0 - from.0, to.1 - from.1);
                        edge.misfit((x + sign * step.0, y + sign * step.1))
                            >= edge.misfit((x, y)) + ASKEW / 2
                    })
                });
            let followers =
                strained.map(|edge| edge.other(room)).chain(self.occupants.get(&place).copied());
            pending.extend(followers.filter(|&other| taken.insert(other)));
        }
        moves
    }
}

fn side([from, to]: [Point; 2], point: Point) -> i32 {
    (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
}

/// Whether a line passes through the box of a room that is not one of its ends.
fn touches(line @ [from, to]: [Point; 2], room: Point) -> bool {
    let between = |a: i32, b: i32, c: i32| a.min(b) <= c && c <= a.max(b);
    // A box is about two thirds of a cell in each direction.
    between(from.0, to.0, room.0)
        && between(from.1, to.1, room.1)
        && !line.contains(&room)
        && 3 * side(line, room).abs() <= (to.0 - from.0).abs() + (to.1 - from.1).abs()
}

fn crosses(one: [Point; 2], other: [Point; 2]) -> bool {
    let splits = |line, [a, b]: [Point; 2]| side(line, a).signum() * side(line, b).signum() < 0;
    splits(one, other) && splits(other, one)
}
