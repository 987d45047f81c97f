//! What a guess, or a single question, is expected to reveal.

use num_bigint::BigUint;

use crate::code::advice::guesses::{Rows, open_questions};
use crate::code::questions::odds::share;
use crate::code::questions::preview::entropy;
use crate::code::{Game, Peg, Solver, Stopped};

/// What figures are taken from: the codes that fit, a sample of them, or the engine's counts.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    All(&'a Rows),
    Sample(&'a Rows),
    Counts,
}

/// A guess, and how its reply would split the codes that fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pegs: Vec<Option<Peg>>,
    bits: f64,
    worst: BigUint,
    expected: BigUint,
    replies: usize,
    can_win: bool,
    exact: bool,
}

impl Outlook {
    /// The outlook of `guess` against `count` codes.
    pub(super) fn of(
        solver: &Solver,
        game: &Game,
        guess: &[Peg],
        count: &BigUint,
        source: Source,
    ) -> Result<Self, Stopped> {
        let (pegs, exact) = (game.shown(guess), !matches!(source, Source::Sample(_)));
        let (sizes, can_win): (Vec<BigUint>, _) = match source {
            Source::All(codes) | Source::Sample(codes) => {
                let parts = codes.split(|code| Some(game.scoring().reply(guess, code)));
                // A sample may lack the code that is hit.
                let can_win = codes.iter().any(|code| game.hits(guess, code))
                    || !exact && solver.could_win(game, &pegs)?;
                (parts.values().map(|part| part.len().into()).collect(), can_win)
            }
            Source::Counts => {
                let spread = solver.spread(game, &pegs, game.scoring())?;
                (spread.outcomes().iter().map(|(_, size)| size.clone()).collect(), spread.can_win())
            }
        };
        let seen: BigUint = sizes.iter().sum();
        let (squares, scale) = (sizes.iter().map(|size| size * size).sum::<BigUint>(), seen.pow(2));
        let bits = entropy(sizes.iter().map(|size| share(size, &seen)));
        let worst = sizes.iter().max().map(|size| size * count / &seen).unwrap_or_default();
        let expected = (squares * count + &scale / 2u32) / scale;
        Ok(Self { pegs, bits, worst, expected, replies: sizes.len(), can_win, exact })
    }

    /// The guess, which is legal. Only [distinct](crate::code::Guesses::Distinct) ones leave places
    /// empty.
    pub fn pegs(&self) -> &[Option<Peg>] {
        &self.pegs
    }

    /// The information that the reply is expected to give, in bits.
    pub fn bits(&self) -> f64 {
        self.bits
    }

    /// The most codes that the guess could leave.
    pub fn worst(&self) -> &BigUint {
        &self.worst
    }

    /// The number of codes that it leaves on average, to the nearest whole number.
    pub fn expected(&self) -> &BigUint {
        &self.expected
    }

    /// The number of different replies that it could get.
    pub fn replies(&self) -> usize {
        self.replies
    }

    /// Whether the guess could be the secret. This is never an estimate.
    pub fn can_win(&self) -> bool {
        self.can_win
    }

    /// Whether the figures are exact, and not estimated from a sample of the codes.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

/// "Is this peg at this place?"
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    place: usize,
    peg: Peg,
    chance: f64,
    exact: bool,
}

impl Question {
    /// The open questions, the most telling first.
    pub(super) fn open(solver: &Solver, game: &Game, source: Source) -> Result<Vec<Self>, Stopped> {
        let exact = !matches!(source, Source::Sample(_));
        let questions = |cells: Vec<_>, chance: &dyn Fn(usize, Peg) -> f64| {
            let question = |(place, peg)| Self { place, peg, chance: chance(place, peg), exact };
            Ok(cells.into_iter().map(question).collect())
        };
        if let Source::All(codes) | Source::Sample(codes) = source {
            let (ways, count) = (codes.ways(game.bag().kinds()), codes.len() as f64);
            let chance = |place: usize, peg| f64::from(ways[place][usize::from(peg)]) / count;
            return questions(codes.open_questions(game), &chance);
        }
        let odds = solver.odds(game)?;
        let open = open_questions(game, odds.count().clone(), |at, peg| odds.ways(at, peg).clone());
        questions(open, &|place, peg| odds.chance(place, peg))
    }

    /// The place that is asked about.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The peg that is asked about.
    pub fn peg(&self) -> Peg {
        self.peg
    }

    /// The chance that the answer is yes.
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// The information that the answer is expected to give: at most one bit.
    pub fn bits(&self) -> f64 {
        entropy([self.chance, 1.0 - self.chance].into_iter())
    }

    /// Whether it was chosen by the exact odds, and not by a sample of the codes.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}
