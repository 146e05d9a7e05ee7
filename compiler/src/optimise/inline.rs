//! Puts a routine's body in place of its calls, where that makes the story smaller, or makes
//! every turn quicker for a few bytes.

use super::{blocks, cost};
use crate::ids::{Id, IdVec};
use crate::ir::{
    Block, BlockId, ENTRY, Inst, Liveness, LocalId, LocalSet, Op, Program, Routine, RoutineId,
};
use crate::ir::{Terminator, Test, Usage, Value, Var};

/// A routine's header byte, and the padding before it.
const OVERHEAD: isize = 3;
/// Keeps routines of a size that the later passes handle quickly.
const LARGEST_CALLER: usize = 1500;
/// Leaves room in the frame for what later passes add.
const MOST_LIVE: usize = 12;
/// The instructions that a call adds: itself, and the return.
const TIME_OF_A_CALL: f32 = 2.0;
/// A higher estimate comes from loops within loops, and is not to be trusted.
const MOST_HEAT: f32 = 2.0;
/// A story with more objects than this is likely to be paged.
const LARGE_WORLD: usize = 150;

struct Candidate {
    /// What the body costs in a caller, leaving out the returns.
    body: isize,
    /// What the returns add where the result is ignored, tested, or kept.
    exits: [isize; 3],
    /// What the routine costs by itself.
    whole: isize,
    live: usize,
    is_only_call: bool,
    /// All calls together are no smaller than copies of the body.
    pays_everywhere: bool,
}

/// Gives whether it replaced any call.
pub fn run(program: &mut Program, usage: &Usage, for_speed: bool) -> bool {
    let order = program.callees_first(usage);
    order.iter().for_each(|&id| program.routines[id].sort_blocks());
    let heat = for_speed.then(|| program.heat(usage));
    let price = TIME_OF_A_CALL * program.price_of_time;
    // The bytes that each block may spend to save a call.
    let allowance = |id: RoutineId, block: BlockId| {
        heat.as_ref().map_or(0, |heat| (heat[id][block].min(MOST_HEAT) * price) as isize)
    };
    let mut sites: IdVec<RoutineId, Vec<Site>> =
        program.routines.ids().map(|_| Vec::new()).collect();
    for &id in &order {
        for (at, block) in program.routines[id].blocks.iter() {
            for (index, inst) in block.insts.iter().enumerate() {
                if let Some(callee) = inst.callee() {
                    sites[callee].push(Site::of(block, index, allowance(id, at)));
                }
            }
        }
    }
    let mut candidates: IdVec<RoutineId, Option<Candidate>> =
        program.routines.ids().map(|_| None).collect();
    let mut count = 0;
    for id in order {
        let mut routine = std::mem::take(&mut program.routines[id]);
        let inlined = expand(&mut routine, program, &candidates, |block| allowance(id, block));
        if inlined > 0 {
            blocks::simplify(&mut routine);
        }
        count += inlined;
        candidates[id] = Candidate::of(id, &routine, &sites[id], usage.routines[id].escapes > 0);
        program.routines[id] = routine;
    }
    count > 0
}

struct Site {
    /// What the call costs, with the test of its result and the worth of its time.
    call: isize,
    /// An index into `Candidate::exits`, or none where the caller returns at once.
    exit: Option<usize>,
}

impl Site {
    fn of(block: &Block, index: usize, allowance: isize) -> Self {
        let inst = &block.insts[index];
        let (is_last, result) = (index + 1 == block.insts.len(), inst.dest.map(Value::from));
        let call = cost::inst(inst) as isize + allowance;
        match (&block.end, result) {
            (Terminator::Return(value), _)
                if is_last && (result.is_none() || result == Some(*value)) =>
            {
                Self { call: call + 1, exit: None }
            }
            (_, None) => Self { call, exit: Some(0) },
            (Terminator::Branch { args, .. }, Some(result))
                if is_last && args[0] == result && result.as_local().is_some() =>
            {
                Self { call: call + cost::end(&block.end) as isize, exit: Some(1) }
            }
            _ => Self { call, exit: Some(2) },
        }
    }
}

impl Candidate {
    fn of(id: RoutineId, routine: &Routine, sites: &[Site], escapes: bool) -> Option<Self> {
        // These belong to the routine's own frame.
        let needs_frame = |inst: &Inst| {
            matches!(inst.op, Op::Catch | Op::Push | Op::Pull) || inst.callee() == Some(id)
        };
        if sites.is_empty() || routine.insts().any(needs_frame) {
            return None;
        }
        let whole = cost::routine(routine) as isize;
        let mut candidate = Self {
            body: whole,
            exits: [0; 3],
            whole: whole + OVERHEAD,
            live: 0,
            is_only_call: false,
            pays_everywhere: false,
        };
        // In half bytes. One return can run on into what follows; the others must jump there.
        let (mut halves, mut computed) = ([-4; 3], false);
        for (block, edges) in routine.blocks.values().zip(routine.edges_in().values()) {
            let Terminator::Return(value) = block.end else { continue };
            candidate.body -= cost::end(&block.end) as isize;
            let leaving = if block.insts.is_empty() { *edges as isize } else { 4 };
            let is_last_result =
                block.insts.last().is_some_and(|last| last.dest.map(Value::from) == Some(value));
            computed |= value.as_const().is_none();
            halves[0] += leaving;
            halves[1] += leaving;
            halves[2] += if is_last_result { 4 } else { 10 };
        }
        halves[1] += 6 * isize::from(computed);
        candidate.exits = halves.map(|halves| halves.max(0) / 2);

        // A routine that is called once or twice has an address of two bytes at each call.
        let addresses = (sites.len() as isize).min(2);
        // A site that gains is inlined anyway, so its gain cannot pay for the others.
        let growth: isize = sites.iter().map(|site| candidate.growth(site).max(0)).sum();
        candidate.pays_everywhere = !escapes && growth <= candidate.whole + addresses;
        candidate.is_only_call = !escapes && sites.len() == 1;
        if !candidate.pays_everywhere && sites.iter().all(|site| candidate.growth(site) > 0) {
            return None;
        }
        let liveness = Liveness::of(routine);
        candidate.live = liveness.on_entry.values().map(Vec::len).max().unwrap_or(0) + 1;
        Some(candidate)
    }

    fn growth(&self, site: &Site) -> isize {
        site.exit.map_or(self.whole - OVERHEAD, |exit| self.body + self.exits[exit]) - site.call
    }
}

fn expand(
    routine: &mut Routine,
    program: &Program,
    candidates: &IdVec<RoutineId, Option<Candidate>>,
    allowance: impl Fn(BlockId) -> isize,
) -> usize {
    if routine.insts().filter_map(Inst::callee).all(|callee| candidates[callee].is_none()) {
        return 0;
    }
    let liveness = Liveness::of(routine);
    let mut live = LocalSet::new(routine);
    let mut size = cost::routine(routine);
    let mut chosen = Vec::new();
    for (id, block) in routine.blocks.iter() {
        live.start(routine, &liveness, id);
        for (index, inst) in block.insts.iter().enumerate().rev() {
            if let Some(callee) = inst.callee()
                && let Some(candidate) = &candidates[callee]
            {
                let growth = candidate.growth(&Site::of(block, index, 0));
                let fits = live.members().len() + candidate.live <= MOST_LIVE
                    && size + growth.max(0) as usize <= LARGEST_CALLER;
                // In a larger story a room's code should stay with the room.
                let moves_away = candidate.is_only_call
                    && program.routines[callee].room.is_some_and(|room| routine.room != Some(room));
                let pays = growth <= allowance(id) || candidate.pays_everywhere;
                if growth <= 0
                    || (pays && fits && !(moves_away && program.objects.len() > LARGE_WORLD))
                {
                    size = size.saturating_add_signed(growth);
                    chosen.push((id, index, callee));
                }
            }
            live.step_back(inst);
        }
    }
    chosen.iter().for_each(|&(block, index, callee)| {
        splice(routine, block, index, &program.routines[callee])
    });
    chosen.len()
}

/// Replaces the call at `index`. The instructions before it keep their places.
fn splice(routine: &mut Routine, at: BlockId, index: usize, callee: &Routine) {
    let block = &mut routine.blocks[at];
    let rest = Block::new(
        block.insts.split_off(index + 1),
        std::mem::take(&mut block.end),
        block.end_span,
    );
    let Some(call) = block.insts.pop() else { return };
    let after = routine.blocks.push(rest);
    let (first_block, first_local) = (routine.blocks.len(), routine.locals.len());
    let moved = |local: LocalId| Var::Local(LocalId::new(first_local + local.index()));
    callee.locals.ids().for_each(|_| _ = routine.new_local());

    let passed = (call.args.len() - 1).min(callee.params as usize);
    let start = |local: LocalId| {
        if local.index() < passed {
            call.args[1 + local.index()]
        } else {
            callee.locals[local].into()
        }
    };
    let block = &mut routine.blocks[at];
    block.insts.extend(
        callee
            .read_before_written()
            .into_iter()
            .map(|local| Inst::copy(moved(local), start(local), call.span)),
    );
    (block.end, block.end_span) =
        (Terminator::Jump(BlockId::new(first_block + ENTRY.index())), call.span);

    for mut block in callee.blocks.values().cloned() {
        block.rename(|var| var.as_local().map_or(var, moved));
        block.end.retarget(|target| BlockId::new(first_block + target.index()));
        match &mut block.end {
            &mut Terminator::Return(value) => {
                block.insts.extend(call.dest.map(|dest| Inst::copy(dest, value, block.end_span)));
                block.end = Terminator::Jump(after);
            }
            Terminator::Branch { test: test @ Test::HasArgs, args, .. } => {
                *test = Test::Less;
                args.push(Value::int(passed as i16 + 1));
            }
            _ => {}
        }
        routine.blocks.push(block);
    }
}
