//! Lattice reduction on the games that it is for, which are too large for brute force.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use num_bigint::BigUint;

use super::generate::planted_game;
use super::{ran, traced};
use crate::code::engine::{Region, all_codes};
use crate::code::{Clue, Game, Reply, Solver, Stopped};

fn only(method: &str) -> Solver {
    Solver::new().only(method).unwrap()
}

/// What a question gives when lattice reduction answers every one of its problems.
fn by_lattice<T>(solver: &Solver, question: impl FnOnce(&Solver) -> T) -> T {
    let (answer, traces) = traced(solver, question);
    assert!(!traces.is_empty() && traces.iter().all(|trace| trace.method() == Some("lattice")));
    answer
}

fn sorted_codes(solver: &Solver, game: &Game) -> Vec<Vec<u8>> {
    let pegs = all_codes(solver.resources(), &Region::whole(game)).unwrap();
    let mut codes: Vec<_> = pegs.chunks(game.length()).map(<[u8]>::to_vec).collect();
    codes.sort_unstable();
    codes
}

/// Every solution meets the last test with equality, so this fails if rounding is not allowed for.
#[test]
fn it_agrees_with_meeting_in_the_middle_on_counts_odds_and_codes() {
    // Plenty of each peg, a bag with room to spare, one that is used up, and pegs in no guess.
    let families =
        [((2, 30), 30, 9), ((3, 16), 16, 8), ((4, 5), 12, 7), ((3, 5), 15, 6), ((9, 7), 7, 5)];
    let mut most = BigUint::ZERO;
    for (seed, (bag, length, clues)) in (0..).zip(families) {
        let (game, _) = planted_game(seed, bag, length, clues, false);
        let (odds, lattice) = (only("halves").odds(&game).unwrap(), only("lattice"));
        assert_eq!(by_lattice(&lattice, |solver| solver.count(&game).unwrap()), *odds.count());
        assert!(by_lattice(&lattice, |solver| solver.odds(&game).unwrap()) == odds, "seed {seed}");
        assert_eq!(sorted_codes(&lattice, &game), sorted_codes(&only("search"), &game));
        most = most.max(odds.count().clone());
    }
    assert!(most > 1000u32.into());
}

#[test]
fn the_planner_takes_it_for_a_long_true_false_exam_and_threads_change_nothing() {
    let (game, secret) = planted_game(1, (2, 58), 58, 16, false);
    let odds = by_lattice(&Solver::new(), |solver| solver.odds(&game).unwrap());
    assert!(by_lattice(&Solver::new().threads(3), |solver| solver.odds(&game).unwrap()) == odds);
    let codes = sorted_codes(&Solver::new(), &game);
    assert_eq!(BigUint::from(codes.len()), *odds.count());
    assert!(codes.len() > 10 && codes.contains(&secret));
}

#[test]
fn the_replies_to_the_last_guess_share_out_the_count() {
    let (game, _) = planted_game(2, (2, 44), 44, 13, false);
    let (shorter, lattice) = (game.after(12), only("lattice"));
    let Clue::Guess { pegs, .. } = &game.clues()[12] else { panic!("a guess") };
    let after = |right| {
        let mut game = shorter.clone();
        game.push(Clue::Guess { pegs: pegs.clone(), reply: Reply::Right(right) }).unwrap();
        lattice.count(&game).unwrap()
    };
    // Every second reply has the wrong parity, and so leaves no integer point at all.
    let counts: Vec<BigUint> = (0..=44).map(after).collect();
    assert!(counts.iter().filter(|&count| *count > BigUint::ZERO).count() > 3);
    let whole = by_lattice(&lattice, |solver| solver.count(&shorter).unwrap());
    assert_eq!(counts.iter().sum::<BigUint>(), whole);
}

/// With more clues than the basis can take in, the rest must be applied at the leaves.
#[test]
fn a_wrong_score_is_noticed_among_very_many_clues() {
    let (game, _) = planted_game(3, (2, 40), 40, 60, false);
    let lattice = only("lattice");
    assert_eq!(by_lattice(&lattice, |solver| solver.count(&game).unwrap()), 1u32.into());
    let mut clues = game.clues().to_vec();
    let Some(Clue::Guess { reply: Reply::Right(right), .. }) = clues.last_mut() else {
        panic!("a guess")
    };
    *right += 2;
    let mistyped = game.with_clues(clues);
    assert_eq!(by_lattice(&lattice, |solver| solver.count(&mistyped).unwrap()), BigUint::ZERO);
}

#[test]
fn it_is_not_even_sampled_where_the_codes_are_many() {
    let (game, _) = planted_game(4, (2, 40), 40, 5, false);
    let (_, traces) = traced(&Solver::new(), |solver| solver.count(&game).unwrap());
    let mut forecasts = traces.iter().flat_map(|trace| &trace.forecasts);
    assert!(!traces.is_empty() && forecasts.all(|forecast| forecast.method != "lattice"));
}

#[test]
fn it_stops_when_asked_or_when_it_has_enough() {
    // There are far too many codes to visit.
    let (game, _) = planted_game(5, (2, 60), 60, 6, false);
    let (enough, traces) = traced(&only("lattice"), |solver| solver.count_up_to(&game, 3));
    assert!(enough == Ok(3) && ran("lattice", &traces));
    let calls = AtomicU32::new(0);
    let impatient = only("lattice").threads(2).watched_by(move |progress| {
        let is_walking = progress.fraction().is_some();
        let is_done = calls.fetch_add(is_walking.into(), Relaxed) > 5;
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let (count, traces) = traced(&impatient, |solver| solver.count(&game));
    assert!(count == Err(Stopped::Cancelled) && ran("lattice", &traces));
}

#[test]
fn it_leaves_a_problem_to_others_if_its_basis_would_not_fit() {
    let (game, _) = planted_game(6, (2, 20), 20, 7, false);
    let (count, traces) = traced(&only("lattice").memory(1 << 16), |solver| solver.count(&game));
    assert!(!ran("lattice", &traces));
    assert_eq!(count, by_lattice(&only("lattice"), |solver| solver.count(&game)));
}
