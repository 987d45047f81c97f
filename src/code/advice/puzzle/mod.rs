//! Games with exactly one solution.
//!
//! A secret is chosen or drawn, scored guesses are added until no other code fits, and the spare ones are
//! taken out again. For a given difficulty this is repeated until the reasoning has that grade.

mod booklet;
mod guess;

pub use booklet::{MOST_IN_BOOKLET, WorkedPuzzle};

use super::needed::drop_spare;
use super::reasons::Propagator;
use crate::code::game::limits;
use crate::code::reasons::Difficulty;
use crate::code::{Clue, Game, Peg, Reply, Scoring, Solver, Stopped};
use crate::random::Random;

/// How many puzzles are made in search of a difficulty, and within how much work, in rough
/// nanoseconds, for those after the first.
const ATTEMPTS: usize = 2000;
const ATTEMPTS_BUDGET: f64 = 2e10;
/// How many words are drawn in search of one that has no anagram.
const DRAWS: usize = 1000;

/// A game with one solution, no spare clue and no guess that is the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Game,
    solution: Vec<Peg>,
}

impl Puzzle {
    /// The clues. Each is a scored guess that could be played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The one code that fits.
    pub fn solution(&self) -> &[Peg] {
        &self.solution
    }
}

/// What is asked of a puzzle. By default, nothing is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleOptions {
    /// Its solution, such as the code of a real lock.
    pub secret: Option<Vec<Peg>>,
    /// The grade of its [reasons](Solver::reasons).
    pub difficulty: Option<Difficulty>,
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No secret can be drawn.
    #[error("the bag cannot fill the places")]
    NoCode,
    /// The secret that was asked for is no code under the rules.
    #[error("the rules do not allow this secret")]
    NotASecret,
    /// A booklet was to have more than [`MOST_IN_BOOKLET`] puzzles.
    #[error("a booklet has at most {MOST_IN_BOOKLET} puzzles")]
    TooManyPuzzles,
    /// As many guesses as [`limits::CLUES`] still left several codes.
    #[error("the puzzle would be past the limit of 10,000 clues")]
    TooManyClues,
    /// Pegs in common cannot tell a code from its anagrams, and no secret without one was found.
    #[error("a score of pegs in common cannot tell the secret from its anagrams")]
    Anagrams,
    /// None of the puzzles that were tried had this difficulty. Very small boards have no hard
    /// puzzles, and large ones hardly any that are easy.
    #[error("found no {0} puzzle under these rules")]
    NoneOfDifficulty(Difficulty),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Solver {
    /// Makes a puzzle with the rules of `board`, whose clues play no part.
    ///
    /// The puzzle depends only on those and on the seed.
    ///
    /// # Errors
    /// If the board allows no puzzle, or the work is [`Stopped`].
    pub fn puzzle(&self, board: &Game, seed: u64) -> Result<Puzzle, PuzzleError> {
        self.puzzle_with(board, &PuzzleOptions::default(), seed)
    }

    /// The same, with a chosen solution or difficulty.
    ///
    /// # Errors
    /// As for [`puzzle`](Self::puzzle), if the rules do not allow the secret, or if a bounded search
    /// finds no puzzle of the difficulty.
    pub fn puzzle_with(
        &self,
        board: &Game,
        options: &PuzzleOptions,
        seed: u64,
    ) -> Result<Puzzle, PuzzleError> {
        let (mut random, secret) = (Random::new(seed), options.secret.as_deref());
        let Some(difficulty) = options.difficulty else {
            return self.ungraded(self.secret_alone(board, secret, &mut random)?, &mut random);
        };
        let mut try_once = |solver: &Self| {
            let puzzle = solver.secret_alone(board, secret, &mut random)?;
            solver.try_for(puzzle, difficulty, &mut random)
        };
        if let Some(puzzle) = try_once(self)? {
            return Ok(puzzle);
        }
        let found = self.attempt(ATTEMPTS_BUDGET, |solver| {
            for _ in 1..ATTEMPTS {
                match try_once(solver) {
                    Ok(Some(puzzle)) => return Ok(Some(puzzle)),
                    Err(PuzzleError::Stopped(stopped)) => return Err(stopped),
                    // What was wrong with the rules would have shown the first time.
                    Ok(None) | Err(_) => {}
                }
            }
            Ok(None)
        })?;
        found.flatten().ok_or(PuzzleError::NoneOfDifficulty(difficulty))
    }

    fn ungraded(&self, mut puzzle: Puzzle, random: &mut Random) -> Result<Puzzle, PuzzleError> {
        while !self.leaves_at_most(&puzzle.game, 1)? {
            self.double_clues(&mut puzzle, random)?;
        }
        Ok(self.without_spare_clues(puzzle)?)
    }

    /// Adds clues to a puzzle that has none, and gives it if it has the difficulty: if no
    /// easier steps would solve it, and its worked answer takes no harder ones.
    fn try_for(
        &self,
        puzzle: Puzzle,
        difficulty: Difficulty,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, PuzzleError> {
        let puzzle = match difficulty.widest_step() {
            None => self.ungraded(puzzle, random)?,
            Some(widest) => match self.solvable_by_steps(puzzle, widest, random)? {
                Some(puzzle) => self.without_spare_clues(puzzle)?,
                None => return Ok(None),
            },
        };
        let game = &puzzle.game;
        if Propagator::new(game).grade(self)? != difficulty {
            return Ok(None);
        }
        // No answer can be easier than that. The first search is quick, and turns most puzzles down.
        let has_grade = difficulty == Difficulty::Hard || {
            let explanation = self.explain(game)?;
            Difficulty::of(&self.reasons_after(0, game, &explanation)?) == difficulty
                && Difficulty::of(&self.reasons(game, &explanation)?) == difficulty
        };
        Ok(has_grade.then_some(puzzle))
    }

    /// Clues that are solved by steps of at most `widest` of them, and are all needed for that.
    ///
    /// Few random puzzles are so easy. These still may not be, once the clues that only a harder
    /// step can do without are gone, but they are far more often.
    fn solvable_by_steps(
        &self,
        mut puzzle: Puzzle,
        widest: usize,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, PuzzleError> {
        loop {
            let mut propagator = Propagator::new(&puzzle.game);
            let mut kept: Vec<usize> = (0..puzzle.game.clues().len()).collect();
            if self.leaves_at_most(&puzzle.game, 1)? && propagator.solves(self, &kept, widest)? {
                drop_spare(&mut kept, &mut |fewer| propagator.solves(self, fewer, widest))?;
                return Ok(Some(Puzzle { game: puzzle.game.keeping(kept), ..puzzle }));
            }
            if guess::are_plenty(&puzzle.game) {
                return Ok(None);
            }
            self.double_clues(&mut puzzle, random)?;
        }
    }

    /// A puzzle with no clues yet, whose secret scores can single out. It is drawn, unless `chosen`.
    fn secret_alone(
        &self,
        board: &Game,
        chosen: Option<&[Peg]>,
        random: &mut Random,
    ) -> Result<Puzzle, PuzzleError> {
        let game = board.after(0);
        if chosen.is_some_and(|secret| !game.fits(secret)) {
            return Err(PuzzleError::NotASecret);
        }
        let is_by_common = game.scoring() == Scoring::Common;
        if is_by_common && game.words().is_none() {
            return Err(PuzzleError::Anagrams);
        }
        for _ in 0..if chosen.is_some() { 1 } else { DRAWS } {
            let solution = match chosen {
                Some(secret) => secret.to_vec(),
                None => self.sample_one(&game, random.next_u64())?.ok_or(PuzzleError::NoCode)?,
            };
            let anagram = Clue::guess(&solution, Reply::Common(game.length()));
            if !is_by_common || self.leaves_at_most(&game.with_clues(vec![anagram]), 1)? {
                return Ok(Puzzle { game, solution });
            }
        }
        Err(PuzzleError::Anagrams)
    }

    /// Doubling the clues hurries past the half-solved games, which are the hardest to search.
    fn double_clues(&self, puzzle: &mut Puzzle, random: &mut Random) -> Result<(), PuzzleError> {
        let Puzzle { game, solution } = puzzle;
        let target = (2 * game.clues().len() + 1).min(limits::CLUES);
        if game.clues().len() == target {
            return Err(PuzzleError::TooManyClues);
        }
        while game.clues().len() < target {
            self.report(None)?;
            if let Some(clue) = guess::scored(game, solution, random) {
                game.push(clue).expect("the guess suits the game");
            }
        }
        Ok(())
    }

    fn without_spare_clues(&self, puzzle: Puzzle) -> Result<Puzzle, Stopped> {
        Ok(Puzzle { game: puzzle.game.keeping(self.needed_clues(&puzzle.game, 1, 0)?), ..puzzle })
    }
}
