//! Random games under every rule, answered with random settings, against the oracle or each other.
//!
//! `docs/architecture.md` gives the command for the long run.

use std::collections::BTreeMap;
use std::ops::Range;

use super::generate::{Rule, ruled_game, small_game};
use super::habits::{HABITS, Habit, habit_game};
use super::{oracle, traced};
use crate::code::{Clue, Game, Reply, Solver, Stopped};
use crate::random::Random;

/// The problems that each method answered.
type Answered = BTreeMap<&'static str, u64>;

/// A game, and whether it is small enough for the oracle.
fn game(seed: u64, random: &mut Random) -> (Game, bool) {
    let (sizes, is_small): (&[_], _) = match random.below(64) {
        0..=19 => return (small_game(seed), true),
        20..=31 => return (ruled_game(seed, &Rule::mixture(random)), true),
        // Only these leave differences that are worth sweeping, once the reductions are done.
        32..=37 => {
            let habit = [Habit::Changes, Habit::Swaps][random.below(2)];
            return (habit_game(seed, habit, 3 + random.below(3), 10, 2 + random.below(4)), false);
        }
        38..=61 => (&[(2, 9), (3, 6), (3, 7), (4, 5), (4, 6), (5, 5), (8, 4), (16, 3)], true),
        _ => (&[(2, 18), (3, 11), (4, 9), (6, 8), (8, 8), (14, 6)], false),
    };
    let (kinds, length) = sizes[random.below(sizes.len())];
    let habit = HABITS[random.below(HABITS.len())];
    let game = habit_game(seed, habit, kinds, length, random.below(length));
    let mut clues = game.clues().to_vec();
    // A wrong score leaves equations that nothing satisfies.
    if let Some(Clue::Guess { pegs, reply: Reply::Right(right) }) = clues.last_mut()
        && random.below(8) == 0
    {
        *right = random.below(pegs.iter().flatten().count().max(1));
    }
    (game.with_clues(clues), is_small)
}

fn solver(random: &mut Random) -> Solver {
    let methods: Vec<&str> = Solver::methods().collect();
    let forced = methods.get(random.below(methods.len() + 1));
    forced
        .map_or_else(Solver::new, |name| Solver::new().only(name).unwrap())
        .reductions(random.below(2) == 0, random.below(2) == 0)
        .threads(if random.below(16) == 0 { 2 + random.below(2) } else { 1 })
        .memory(if random.below(8) == 0 { 4096 << random.below(8) } else { 1 << 30 })
}

fn check(seeds: Range<u64>) -> Answered {
    let mut answered = Answered::new();
    for seed in seeds {
        let random = &mut Random::new(!seed);
        let ((game, is_small), solver) = (game(seed, random), solver(random));
        let plain = Solver::new().reductions(false, false);
        let asks_oracle = is_small && random.below(8) == 0;
        let (outcome, traces) = traced(&solver, |solver| {
            if asks_oracle {
                assert_eq!(solver.count(&game)?, oracle::codes(&game).len().into(), "seed {seed}");
            } else if random.below(4) == 0 {
                assert!(solver.odds(&game)? == plain.odds(&game).unwrap(), "seed {seed}");
            } else {
                assert_eq!(solver.count(&game)?, plain.count(&game).unwrap(), "seed {seed}");
            }
            Ok(())
        });
        let is_starved = outcome == Err(Stopped::OutOfMemory) && solver.memory_limit() < 1 << 20;
        assert!(outcome.is_ok() || is_starved, "seed {seed}: {outcome:?}");
        let last_runs = traces.iter().filter_map(|trace| trace.runs.last());
        for name in last_runs.map(|run| run.method).chain(is_starved.then_some("out of memory")) {
            *answered.entry(name).or_default() += 1;
        }
    }
    answered
}

#[test]
fn random_settings_change_no_answer() {
    let answered = check(0..2500);
    let runs = |name| answered.get(name).copied().unwrap_or(0);
    assert!(Solver::methods().all(|name| runs(name) >= 10), "a method seldom ran: {answered:?}");
    assert!(runs("out of memory") < 50, "{answered:?}");
}

#[test]
#[ignore = "takes a long time"]
fn long_differential_run() {
    const LOT: u64 = 100_000;
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, games) = (setting("FIRST_SEED", 0), setting("GAMES", 10_000_000));
    for start in (first..first + games).step_by(LOT as usize) {
        let seeds = start..(start + LOT).min(first + games);
        println!("seeds {seeds:?} agree: {:?}", check(seeds.clone()));
    }
}
