//! A broken line hides no other error, and causes no false one.

use std::collections::BTreeSet;

use arcc_compiler::Analysis;
use fastrand::Rng;

use crate::analysis::analysed;
use crate::fuzz::rounds;
use crate::{LAB, listing, read};

fn error_lines(analysis: &Analysis) -> BTreeSet<usize> {
    let errors = analysis.diagnostics.iter().filter(|fault| fault.is_error());
    errors.map(|fault| fault.span.map_or(0, |span| analysis.sources.line(span) as usize)).collect()
}

#[track_caller]
fn errs_on(source: &str, lines: &[usize]) {
    let analysis = analysed(&format!("{}\n{LAB}", source.replace('|', "\n").replace('>', "    ")));
    let found: Vec<_> = error_lines(&analysis).into_iter().collect();
    assert_eq!(found, lines, "{:#?}", analysis.diagnostics);
}

#[test]
fn a_syntax_error_hides_no_unknown_name() {
    errs_on("thing lamp in lab|>on take|>>say \"x\" +|>on drop|>>move lmap to lab", &[3, 5]);
}

#[test]
fn the_lines_under_a_broken_one_are_checked() {
    errs_on("on start|>if 1 ==|>>say lmap|>else if|>>say lmap|>else|>>say lmap", &[2, 3, 4, 5, 7]);
    errs_on("on take if lab|>say lmap", &[1, 2]);
    errs_on("block f(a, |>say a|>say lmap", &[2, 3]);
    errs_on("thng lamp in lab|>on take|>>say lmap", &[1, 3]);
    errs_on("on start|>for each x|>>say x|>>say lmap", &[2, 4]);
}

#[test]
fn what_a_broken_line_declares_is_not_missed() {
    errs_on("thing lamp in|>oil 3|on start|>say lamp.oil", &[1]);
    errs_on("thing lamp in lab|>oil = 3|on start|>change lamp.oil to 2", &[2]);
    errs_on("global n 3|on start|>change n to 4", &[1]);
    errs_on("on start|>let n 3|>say n", &[2]);
    errs_on("verb dig|>dig noun|on dig|>say noun", &[1]);
    errs_on("summon.|on dig|>say 1", &[1]);
}

#[test]
fn broken_lines_within_each_other_take_no_exponential_time() {
    let nest = |depth: usize| format!("{}while (\n", " ".repeat(depth));
    let source: String = (1..150).map(nest).collect();
    assert_eq!(error_lines(&analysed(&format!("on start\n{source}{LAB}"))).len(), 149);
}

/// Always a syntax error, wherever the line stands.
fn damage(line: &str, rng: &mut Rng) -> String {
    let indent = line.len() - line.trim_start().len();
    let code = &line[..line.find('"').unwrap_or(line.len())];
    let gaps = code.match_indices(' ').map(|(at, _)| at).filter(|&at| at > indent);
    match (rng.u8(..4), rng.choice(gaps.collect::<Vec<_>>())) {
        (0 | 1, Some(gap)) => format!("{} @{}", &line[..gap], &line[gap..]),
        (2, _) if line.ends_with("\"") && line.matches('"').count() == 2 => {
            line[..line.len() - 1].to_owned()
        }
        (3, _) => format!("{}@{}", &line[..indent], &line[indent..]),
        _ => format!("{line} )"),
    }
}

#[test]
fn a_line_broken_at_random_changes_nothing_on_the_others() {
    let is_plain = |line: &str| line.matches('"').count().is_multiple_of(2) && !line.ends_with(',');
    let mut sources: Vec<_> = listing("tests/cases", "storyarc").into_iter().map(read).collect();
    sources.retain(|source| source.len() < 3000 && source.lines().all(is_plain));
    let (mut tried, mut faults) = (0, Vec::new());
    for seed in 0..rounds(120) {
        let rng = &mut Rng::with_seed(seed);
        let mut lines: Vec<_> = rng.choice(&sources).unwrap().lines().map(str::to_owned).collect();
        let is_code = |&at: &usize| {
            !lines[at].trim().is_empty()
                && !["//", "summon"].iter().any(|it| lines[at].contains(it))
        };
        let code: Vec<_> = (0..lines.len()).filter(is_code).collect();
        let broken = rng.choice(code.clone()).unwrap();
        let says =
            code.into_iter().filter(|&at| at != broken && lines[at].trim().starts_with("say "));
        // One nearby is the likeliest to be hidden.
        let Some(planted) = says.min_by_key(|at| at.wrapping_sub(broken)) else { continue };
        lines[planted] = format!("{}say undeclared", lines[planted].split("say").next().unwrap());
        let mut expected = error_lines(&analysed(&lines.join("\n")));
        if expected != BTreeSet::from([planted + 1]) {
            continue;
        }
        lines[broken] = damage(&lines[broken], rng);
        expected.insert(broken + 1);
        let analysis = analysed(&lines.join("\n"));
        tried += 1;
        if error_lines(&analysis) != expected {
            let report = analysis.diagnostics.iter().map(|fault| fault.render(&analysis.sources));
            faults.push(format!("seed {seed}, {expected:?}:\n{}", report.collect::<String>()));
        }
    }
    assert!(faults.is_empty() && tried > rounds(50), "{tried} tried\n{}", faults.join("\n"));
}
