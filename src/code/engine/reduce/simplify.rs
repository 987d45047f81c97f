//! Deductions that need no search.
//!
//! Afterwards every column has two or more choices, which differ in their tallies, and no clue is
//! repeated. Every tally could fail, and its narrowed span is not empty and reaches above 0: the
//! methods rely on that. The codes are the same.

use rustc_hash::FxHashMap;

use crate::code::engine::model::pegset::PegSet;
use crate::code::engine::model::problem::{Choice, Column, Overlap, Problem, Span, Tallies};

/// The simplest form of `problem`, or `None` if it plainly has no code.
pub(crate) fn simplify(mut problem: Problem) -> Option<Problem> {
    loop {
        settle_forced_columns(&mut problem)?;
        let reach = problem.reach();
        let spans = problem.narrowed_spans(&reach);
        if spans.iter().any(|span| span.least > span.most) {
            return None;
        }
        if drop_dead_choices(&mut problem, &spans, &reach)
            || resolve_overlaps(&mut problem, &spans)?
        {
            continue;
        }
        // Dropping a stock changes what the narrowed spans of the others are.
        drop_idle_tallies(&mut problem, &reach)?;
        problem.columns.iter_mut().for_each(merge_blank_choices);
        if problem.spans.len() == spans.len()
            && problem.columns.iter().all(|column| column.choices.len() > 1)
        {
            return Some(problem);
        }
    }
}

fn settle_forced_columns(problem: &mut Problem) -> Option<()> {
    for column in problem.columns.extract_if(.., |column| column.choices.len() < 2) {
        let choice = column.choices.first()?;
        problem.settled.push((column.place, choice.pegs));
        for tally in choice.tallies() {
            problem.spans[tally] = problem.spans[tally].after(1)?;
            let Some(stock) = tally.checked_sub(problem.clues) else { continue };
            for overlap in problem.overlaps.iter_mut().filter(|overlap| overlap.shown[stock] > 0) {
                overlap.shown[stock] -= 1;
                overlap.total = overlap.total.checked_sub(1)?;
            }
        }
    }
    Some(())
}

/// Drops choices that add to a full tally, or that starve one which needs its whole reach.
fn drop_dead_choices(problem: &mut Problem, spans: &[Span], reach: &[u32]) -> bool {
    let mut changed = false;
    for column in &mut problem.columns {
        let needs_all =
            |choice: &Choice| choice.tallies().any(|tally| spans[tally].least == reach[tally]);
        let needed = column.choices.iter().filter(|choice| needs_all(choice)).count();
        let before = column.choices.len();
        column.choices.retain(|choice| {
            let starves_none = match needed {
                0 => true,
                1 => needs_all(choice),
                _ => false,
            };
            starves_none && choice.tallies().all(|tally| spans[tally].most > 0)
        });
        changed |= column.choices.len() < before;
    }
    changed
}

/// Turns an overlap that is as low or as high as it can be into spans. Says whether it did.
fn resolve_overlaps(problem: &mut Problem, spans: &[Span]) -> Option<bool> {
    let stocks = &spans[problem.clues..];
    for index in 0..problem.overlaps.len() {
        let overlap = &problem.overlaps[index];
        let lowest = overlap.with(stocks.iter().map(|span| span.least));
        let highest = overlap.with(stocks.iter().map(|span| span.most));
        let total = overlap.total;
        if total < lowest || total > highest.min(problem.columns.len() as u32) {
            return None;
        }
        if total == lowest || total == highest {
            let Overlap { shown, .. } = problem.overlaps.swap_remove(index);
            let spans = problem.spans[problem.clues..].iter_mut().zip(stocks);
            for ((span, narrowed), shown) in spans.zip(shown) {
                if total == highest {
                    span.least = span.least.max(shown.min(narrowed.most));
                } else if shown > narrowed.least {
                    span.most = narrowed.least;
                }
            }
            return Some(true);
        }
    }
    Some(false)
}

/// Drops tallies that cannot fail, and clues that repeat another.
fn drop_idle_tallies(problem: &mut Problem, reach: &[u32]) -> Option<()> {
    let mut cells = vec![Vec::new(); problem.clues];
    for (index, choice) in problem.choices().enumerate() {
        let clues = choice.tallies().filter(|&tally| tally < problem.clues);
        clues.for_each(|clue| cells[clue].push(index as u32));
    }
    let mut first_with_cells = FxHashMap::default();
    let mut keep = Vec::with_capacity(reach.len());
    for (tally, (&span, &reach)) in problem.spans.iter().zip(reach).enumerate() {
        let matters = match tally.checked_sub(problem.clues) {
            Some(stock) => {
                span.least > 0
                    || span.most < reach
                    || problem.overlaps.iter().any(|overlap| overlap.shown[stock] > 0)
            }
            None => {
                let first = *first_with_cells.entry(&cells[tally]).or_insert(tally);
                (problem.spans[first] == span).then_some(first == tally)?
            }
        };
        keep.push(matters && reach > 0);
    }
    problem.retain_tallies(&keep);
    Some(())
}

fn merge_blank_choices(column: &mut Column) {
    let blanks = column.choices.extract_if(.., |choice| choice.tallies.is_empty());
    let pegs = blanks.fold(PegSet::default(), |pegs, choice| pegs.or(choice.pegs));
    if !pegs.is_empty() {
        column.choices.push(Choice { pegs, tallies: Tallies::new() });
    }
}

/// The columns of a simplified problem, as problems that share no tally.
///
/// If there are several, each may simplify further.
pub(crate) fn independent_parts(problem: Problem) -> Vec<Problem> {
    fn root(parents: &mut [usize], mut tally: usize) -> usize {
        while parents[tally] != tally {
            parents[tally] = parents[parents[tally]];
            tally = parents[tally];
        }
        tally
    }

    let mut parents: Vec<usize> = (0..problem.spans.len()).collect();
    let mut join = |tallies: &mut dyn Iterator<Item = usize>| {
        let first = root(&mut parents, tallies.next().unwrap_or(0));
        for tally in tallies {
            let other = root(&mut parents, tally);
            parents[other] = first;
        }
    };
    problem.columns.iter().for_each(|column| join(&mut column.tallies()));
    if !problem.overlaps.is_empty() {
        join(&mut (problem.clues..problem.spans.len()));
    }
    let roots: Vec<usize> = (0..parents.len()).map(|tally| root(&mut parents, tally)).collect();
    if roots.iter().all(|&root| root == roots[0]) {
        return if problem.columns.is_empty() { Vec::new() } else { vec![problem] };
    }
    let part = |part: usize| {
        let inside =
            |column: &&Column| column.tallies().next().is_some_and(|tally| roots[tally] == part);
        let has_stocks = roots.get(problem.clues) == Some(&part);
        let mut inner = Problem {
            columns: problem.columns.iter().filter(inside).cloned().collect(),
            spans: problem.spans.clone(),
            clues: problem.clues,
            overlaps: if has_stocks { problem.overlaps.clone() } else { Vec::new() },
            settled: Vec::new(),
        };
        inner.retain_tallies(&roots.iter().map(|&root| root == part).collect::<Vec<_>>());
        inner
    };
    (0..roots.len()).filter(|&tally| roots[tally] == tally).map(part).collect()
}
