//! Finds a cell for each room.
//!
//! Rooms that compass exits join form a district, which grows from one room and pushes its parts
//! apart where two want the same cell. Districts are then set down whole, each beside the stairs
//! or the doorway that leads to it.

use std::collections::VecDeque;

use super::grid::{Edge, Grid};
use super::{Plan, Point};

const STEPS: [Point; 4] = [(0, -1), (0, 1), (1, 0), (-1, 0)];
/// About a second. Past it, a room takes the first free cell.
const MOST_WORK: u64 = 300_000_000;
const MOST_PASSES: usize = 20;

type Moves = Vec<(usize, Option<Point>)>;

/// Each room's cell, counted from the top left.
pub fn arrange(plan: &Plan) -> Vec<Point> {
    let edges: Vec<_> = plan.links.iter().map(Edge::of).collect();
    let mut incident = vec![Vec::new(); plan.rooms.len()];
    for (index, edge) in edges.iter().enumerate() {
        edge.rooms.iter().for_each(|&room| incident[room].push(index));
    }
    let mut grid = Grid::new(&edges, &incident);
    let mut seeds: Vec<_> = (0..plan.rooms.len()).collect();
    seeds.sort_by_key(|&room| !plan.rooms[room].start);
    for seed in seeds {
        let mut entrances = VecDeque::from([(seed, None)]);
        while let Some((room, beside)) = entrances.pop_front() {
            if grid.places[room].is_none() {
                let district = district(&mut grid, room);
                set_down(&mut grid, &district, beside);
                for &(room, _) in &district {
                    entrances.extend(
                        incident[room].iter().map(|&edge| (edges[edge].other(room), Some(room))),
                    );
                }
            }
        }
    }
    settle(&mut grid);
    let places: Vec<_> = grid.places.into_iter().flatten().collect();
    let (left, top) =
        places.iter().fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    places.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// Lays out the district of `first` by itself. `first` comes first.
fn district(whole: &mut Grid, first: usize) -> Vec<(usize, Point)> {
    let mut grid = Grid { work: whole.work, ..Grid::new(whole.edges, whole.incident) };
    grid.apply(&[(first, Some((0, 0)))]);
    let mut rooms = vec![first];
    // Exits that agree in both directions are surer guides than the twists of a maze.
    let is_sure = |edge: &Edge| matches!(edge.bearings[..], [there, back] if there == back);
    loop {
        let edges = rooms
            .iter()
            .flat_map(|&room| whole.incident[room].iter().map(move |&edge| (room, edge)));
        let open = (edges.map(|(room, edge)| (room, &whole.edges[edge]))).filter(|(room, edge)| {
            !edge.bearings.is_empty() && grid.places[edge.other(*room)].is_none()
        });
        let Some((from, edge)) = open.min_by_key(|(_, edge)| !is_sure(edge)) else { break };
        let (x, y) = edge.bearings[0];
        grow(
            &mut grid,
            from,
            edge.other(from),
            if edge.rooms[0] == from { (x, y) } else { (-x, -y) },
        );
        rooms.push(edge.other(from));
    }
    settle(&mut grid);
    whole.work = grid.work;
    rooms.into_iter().filter_map(|room| Some((room, grid.places[room]?))).collect()
}

fn grow(grid: &mut Grid, from: usize, room: usize, bearing: Point) {
    let origin = grid.places[from].expect("a district grows from a room that has a place");
    let wanted = (origin.0 + bearing.0, origin.1 + bearing.1);
    let free = spiral(wanted).filter(|cell| !grid.occupants.contains_key(cell));
    let mut choices: Vec<Moves> = free.take(24).map(|cell| vec![(room, Some(cell))]).collect();
    for pushed in [from].into_iter().chain(grid.occupants.get(&wanted).copied()) {
        for mut moves in STEPS.map(|step| grid.push(pushed, step)) {
            let back = grid.apply(&moves);
            let cell = grid.places[from].map(|(x, y)| (x + bearing.0, y + bearing.1));
            if cell.is_some_and(|cell| !grid.occupants.contains_key(&cell)) {
                moves.push((room, cell));
                choices.push(moves);
            }
            grid.apply(&back);
        }
    }
    take_cheapest(grid, choices, i32::MAX);
}

/// Puts a district near the room that leads to it, or else to the right of everything.
fn set_down(grid: &mut Grid, district: &[(usize, Point)], beside: Option<usize>) {
    let entrance = district[0].1;
    let target = beside.and_then(|room| grid.places[room]).unwrap_or_else(|| {
        let right = grid.occupants.keys().map(|cell| cell.0).max().unwrap_or(0);
        let left = district.iter().map(|(_, cell)| cell.0).min().unwrap_or(0);
        (right + 1 + entrance.0 - left, 0)
    });
    let shifted = |(x, y): Point| -> Moves {
        let cells = district
            .iter()
            .map(|&(room, cell)| (room, Some((cell.0 - entrance.0 + x, cell.1 - entrance.1 + y))));
        cells.collect()
    };
    let is_free = |moves: &Moves| {
        moves.iter().flat_map(|(_, cell)| cell).all(|cell| !grid.occupants.contains_key(cell))
    };
    let choices =
        spiral(target).map(shifted).filter(is_free).take(40 + 4 * district.len().min(40)).collect();
    take_cheapest(grid, choices, i32::MAX);
}

/// Makes small improvements for as long as there are any.
fn settle(grid: &mut Grid) {
    for _ in 0..MOST_PASSES {
        let mut improved = false;
        for room in 0..grid.places.len() {
            if grid.places[room].is_none() || grid.work > MOST_WORK {
                continue;
            }
            let mut choices: Vec<Moves> = STEPS.map(|step| grid.push(room, step)).into();
            let neighbours = grid.incident[room]
                .iter()
                .filter_map(|&edge| grid.places[grid.edges[edge].other(room)]);
            let cells = neighbours.flat_map(|cell| spiral(cell).take(9));
            choices.extend(
                cells
                    .filter(|cell| !grid.occupants.contains_key(cell))
                    .map(|cell| vec![(room, Some(cell))]),
            );
            improved |= take_cheapest(grid, choices, 0);
        }
        if !improved {
            break;
        }
    }
}

/// Applies the first of the cheapest choices, if it costs less than `limit`.
fn take_cheapest(grid: &mut Grid, mut choices: Vec<Moves>, limit: i32) -> bool {
    if grid.work > MOST_WORK {
        choices.truncate(1);
    }
    let best =
        choices.iter().map(|moves| (grid.price(moves), moves)).min_by_key(|(price, _)| *price);
    best.filter(|(price, _)| *price < limit).map(|(_, moves)| grid.apply(moves)).is_some()
}

/// Every cell, in rings around `centre`.
fn spiral(centre: Point) -> impl Iterator<Item = Point> {
    (0..).flat_map(move |ring: i32| {
        let columns = (-ring..=ring).flat_map(move |x| {
            let stride = if x.abs() == ring { 1 } else { 2 * ring as usize };
            (-ring..=ring).step_by(stride).map(move |y| (x, y))
        });
        columns.map(move |(x, y)| (centre.0 + x, centre.1 + y))
    })
}
