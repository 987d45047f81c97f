//! Every question and every method against brute force.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::generate::{bag, guess, planted_game, small_game};
use super::{all_solvers, oracle, ran, traced};
use crate::code::engine::{Region, all_codes, black_white_spread};
use crate::code::{Clue, Copies, Game, Reply, Scoring, Solver};
use crate::random::Random;

const GAMES: u64 = 1200;

#[test]
fn every_method_gives_the_oracles_count_odds_and_codes() {
    let mut runs = BTreeMap::<&str, u64>::new();
    for seed in 0..GAMES / 2 {
        let game = small_game(seed);
        let codes = oracle::codes(&game);
        let mut ways = vec![vec![0u32; game.bag().kinds()]; game.length()];
        codes
            .iter()
            .flat_map(|code| code.iter().enumerate())
            .for_each(|(place, &peg)| ways[place][usize::from(peg)] += 1);
        for (name, solver) in all_solvers() {
            let context = format!("{name} on seed {seed}");
            let (count, traces) = traced(&solver, |solver| solver.count(&game).unwrap());
            assert_eq!(count, codes.len().into(), "{context}");
            *runs.entry(name).or_default() += u64::from(ran(name, &traces));
            assert_eq!(solver.count_up_to(&game, 5).unwrap(), codes.len().min(5), "{context}");
            let odds = solver.odds(&game).unwrap();
            for (place, row) in ways.iter().enumerate() {
                assert!(
                    game.bag()
                        .pegs()
                        .zip(row)
                        .all(|(peg, &ways)| *odds.ways(place, peg) == ways.into()),
                    "{context}"
                );
            }
            let pegs = all_codes(solver.resources(), &Region::whole(&game)).unwrap();
            let mut gathered: Vec<_> = pegs.chunks(game.length().max(1)).collect();
            gathered.sort_unstable();
            assert_eq!(gathered.concat(), codes.concat(), "{context}");
        }
        assert_eq!(Solver::new().first_codes(&game, usize::MAX).unwrap(), codes, "seed {seed}");
    }
    assert!(runs.values().all(|&games| games >= 10), "a method seldom ran: {runs:?}");
}

#[test]
fn the_generator_reaches_the_cases_that_matter() {
    let games: Vec<_> = (0..GAMES).map(small_game).collect();
    let counts: Vec<_> = games.iter().map(|game| Solver::new().count(game).unwrap()).collect();
    let open = || {
        games.iter().zip(&counts).filter(|&(_, count)| *count > 5u32.into()).map(|(game, _)| game)
    };
    let with_clue =
        |wanted: fn(&Clue) -> bool| open().filter(|game| game.clues().iter().any(wanted)).count();
    assert!(counts.iter().filter(|&count| *count == BigUint::ZERO).count() > 20);
    assert!(counts.iter().filter(|&count| *count > 200u32.into()).count() > 100);
    assert!(with_clue(|clue| matches!(clue, Clue::SharedBy { .. })) > 50);
    assert!(
        with_clue(|clue| matches!(clue, Clue::Guess { reply: Reply::BlackWhite { .. }, .. })) > 50
    );
    let is_tight = |game: &&crate::code::Game| {
        game.bag().pegs().map(|peg| game.bag().copies(peg).most_in(99)).sum::<usize>()
            == game.length()
    };
    assert!(open().filter(is_tight).count() > 50);
}

#[test]
fn previews_match_the_oracle() {
    for seed in 0..GAMES / 3 {
        let game = small_game(seed);
        let pegs = guess(&mut Random::new(seed), game.bag().kinds(), game.length(), 1);
        let (mut by_marks, mut by_right) =
            (BTreeMap::<Reply, BigUint>::new(), BTreeMap::<Reply, BigUint>::new());
        for (right, misplaced) in oracle::codes(&game).iter().map(|code| oracle::marks(&pegs, code))
        {
            *by_marks.entry(Reply::BlackWhite { right, misplaced }).or_default() += 1u32;
            *by_right.entry(Reply::Right(right)).or_default() += 1u32;
        }
        if game.length() > 0 {
            assert_eq!(
                black_white_spread(Solver::new().resources(), &game, &pegs, 1e9).unwrap().as_ref(),
                Some(&by_marks),
                "seed {seed}"
            );
        }
        for (scoring, expected) in [(Scoring::BlackWhite, by_marks), (Scoring::Right, by_right)] {
            // With next to no memory the codes are not listed, and each reply is counted.
            for solver in [Solver::new(), Solver::new().memory(64)] {
                let preview = solver.spread(&game, &pegs, scoring).unwrap();
                assert_eq!(preview.outcomes(), Vec::from_iter(expected.clone()), "seed {seed}");
            }
        }
    }
}

/// The first game is drawn blindly, the second by rank, and the third by its mixes of pegs.
#[test]
fn samples_are_uniform_and_the_same_for_every_method() {
    let uneven = [4, 2, 1, 1, 1].map(Copies::at_most);
    let mut scarce = Game::new(bag(uneven), 7).unwrap();
    for pegs in [[0, 0, 0, 0, 1, 1, 2], [1, 0, 2, 0, 3, 0, 4]] {
        scarce.push(Clue::guess(&pegs, Reply::Right(4))).unwrap();
    }
    for game in
        [planted_game(1, (4, 2), 5, 2, false).0, planted_game(3, (6, 7), 7, 4, true).0, scarce]
    {
        let draw = |solver: &Solver, draws| {
            let mut drawn = Vec::new();
            solver
                .sample(&game, draws, 7, |code| {
                    drawn.push(code.to_vec());
                    ControlFlow::Continue(())
                })
                .unwrap();
            drawn
        };
        let codes = oracle::codes(&game);
        let drawn = draw(&Solver::new(), 100 * codes.len() as u64);
        let hits = |code| drawn.iter().filter(|&drawn| drawn == code).count() as f64;
        assert_eq!(codes.iter().map(hits).sum::<f64>(), drawn.len() as f64);
        let chi_square: f64 = codes.iter().map(|code| (hits(code) - 100.0).powi(2) / 100.0).sum();
        let freedom = codes.len() as f64 - 1.0;
        assert!(
            freedom >= 5.0 && (chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{chi_square} on {freedom}"
        );
        for (name, solver) in all_solvers() {
            assert_eq!(draw(&solver.memory(256), 20), drawn[..20], "{name}");
        }
    }
}
