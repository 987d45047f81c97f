//! The memory ledger against what is really allocated.
//!
//! The allocator counts for the whole process, so the tests of this file take turns.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use peak_alloc::PeakAlloc;
use surmise::code::read::{self, ErrorKind, Overrides};
use surmise::code::tree::Tries;
use surmise::code::{Bag, Clue, Copies, Game, Goal, Peg, Sampling, Scoring, Solver, Strategy};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

static TURN: Mutex<()> = Mutex::new(());

/// Guesses step through the pegs at different rates, and are scored against one more such row.
fn game(scoring: Scoring, (kinds, copies): (usize, usize), length: usize, guesses: usize) -> Game {
    let bag = Bag::new((0..kinds).map(|peg| (peg.to_string(), Copies::at_most(copies)))).unwrap();
    let row = |turn: usize| -> Vec<Peg> {
        let peg = |place: usize| (place * place * turn / 7 + place * (turn + 1) / 3) % kinds;
        (0..length).map(|place| peg(place) as Peg).collect()
    };
    let secret: Vec<_> = (0..length).map(|place| (place % kinds) as Peg).collect();
    let mut game = Game::new(bag, length).unwrap();
    for guess in (1..=guesses).map(row) {
        game.push(Clue::guess(&guess, scoring.reply(&guess, &secret))).unwrap();
    }
    game
}

/// A solver that stops after some thousands of steps, since little memory can mean much time.
fn brief(memory: u64) -> Solver {
    let steps = AtomicUsize::new(0);
    Solver::new().memory(memory).watched_by(move |_| match steps.fetch_add(1, Ordering::Relaxed) {
        ..6000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    })
}

/// The most bytes that a question holds at once.
fn peak(question: impl FnOnce()) -> u64 {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    question();
    (ALLOCATOR.peak_usage() - before) as u64
}

#[test]
fn no_question_holds_more_than_the_limit() {
    let _turn = TURN.lock();
    // Planning takes up to 3 MB whatever the limit, so that its forecasts do not depend on it.
    const LIMIT: u64 = 8 << 20;
    let games = [
        game(Scoring::Right, (4, 6), 22, 4),
        game(Scoring::Right, (4, 7), 25, 4),
        game(Scoring::Right, (3, 26), 26, 7),
        game(Scoring::Right, (14, 1), 14, 6),
        game(Scoring::Right, (12, 8), 70, 1),
        game(Scoring::BlackWhite, (8, 12), 12, 3),
    ];
    let (mut bound, sampling) = (0, Sampling::new(0).sampled().effort(0.1));
    for (number, game) in games.iter().enumerate() {
        bound += usize::from(peak(|| drop(brief(1 << 30).odds(game))) > LIMIT);
        let peaks = [
            peak(|| drop(brief(LIMIT).count(game))),
            peak(|| drop(brief(LIMIT).threads(2).count(game))),
            peak(|| drop(brief(LIMIT).odds(game))),
            peak(|| drop(brief(LIMIT).estimate(game, sampling))),
        ];
        assert!(peaks.iter().all(|&peak| peak <= LIMIT), "game {number}: {peaks:?}");
    }
    assert!(bound >= 2, "the limit binds on only {bound} games");

    // Long games, a table that is too large, and a column of copies for each of many pegs.
    for (scoring, kinds, length) in
        [(Scoring::Right, 60, 2), (Scoring::BlackWhite, 7, 4), (Scoring::BlackWhite, 200, 2)]
    {
        let game = game(scoring, (kinds, length), length, 0);
        let peaks = [
            peak(|| drop(brief(LIMIT).tree(&game, Goal::Mean))),
            peak(|| drop(brief(LIMIT).suggest(&game, Strategy::default(), 0))),
            peak(|| drop(brief(LIMIT).suggest_within(&game, Tries::new(3), 0))),
        ];
        assert!(peaks.iter().all(|&peak| peak <= LIMIT), "{length} x {kinds}: {peaks:?}");
    }
}

#[test]
fn reading_stays_within_the_limit_or_refuses_at_once() {
    const LIMIT: u64 = 2 << 20;
    let _turn = TURN.lock();
    fn numbered(size: usize, each: fn(usize) -> String) -> String {
        (1..=size).map(each).collect()
    }
    let texts: [fn(usize) -> String; 10] = [
        |size| format!("pegs: a b\nlength: 1\n# {}", "a".repeat(size)),
        |size| format!("pegs: a b\nlength: 1\n{}", "#\r\n".repeat(size)),
        |size| format!("pegs: a b\n{}", "ab 1\n".repeat(size)),
        |size| format!("pegs: a b\n{}1", "a ".repeat(size)),
        |size| {
            format!("pegs: a b\n{}", format!("{} 1\n", "a".repeat(1000)).repeat(size / 1000 + 1))
        },
        |size| {
            let row = |row| format!("1{}\n", format!(",a{row}").repeat(size / 8));
            format!(
                "Score{}\n{}",
                numbered(size / 8, |at| format!(",Q{at}")),
                (0..230).map(row).collect::<String>()
            )
        },
        |size| format!("words: {}", numbered(size, |word| format!("{word:06} "))),
        |size| {
            format!(
                "pegs: a b\nScore{}\n1{}",
                numbered(size, |at| format!(",Q{at}")),
                ",a".repeat(size)
            )
        },
        |size| {
            format!(
                "Score{}\n{}",
                numbered(size, |at| format!(",Q{at}")),
                format!("1{}\n", ",ab".repeat(size)).repeat(3)
            )
        },
        |size| {
            format!(
                "pegs: a b\nScore,Q1,Q2\n{}",
                format!("1,a,b{}\n", ",".repeat(300)).repeat(size)
            )
        },
    ];
    for (number, text) in texts.iter().enumerate() {
        let mut is_refused = false;
        for size in std::iter::successors(Some(64), |size| Some(size + size / 2)) {
            let (text, overrides) = (text(size), Overrides::new().memory(LIMIT));
            let read = || {
                is_refused = read::document(text.as_bytes(), &overrides)
                    .is_err_and(|error| error.kind() == ErrorKind::Memory)
            };
            let held = text.len() as u64 + peak(read);
            assert!(held <= LIMIT, "text {number} of size {size} took {held} bytes");
            if is_refused {
                assert!(size > 64, "text {number} is refused at any size");
                break;
            }
        }
    }
}
