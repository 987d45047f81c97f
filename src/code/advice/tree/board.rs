//! A position made ready for the search: its codes and its moves, numbered and tabled.

use rustc_hash::FxHashSet;

use super::Limits;
use super::bounds::Branching;
use super::goal::Tries;
use super::node::{Move, Node};
use super::planes::Planes;
use super::split::{Set, Split};
use super::table::{Code, Table, whole};
use super::transpositions::{Fingerprint, mix};
use crate::code::advice::guesses::{Rows, Symmetries, ensure_room, legal, with_nearby};
use crate::code::engine::Resources;
use crate::code::{Game, Guesses, Peg, Stopped};

/// The work of finding a guess by enumeration, and of finding one near the codes.
const WORK_PER_LISTED_GUESS: f64 = 60.0;
const WORK_PER_NEARBY_GUESS: f64 = 600.0;
/// The most guesses that are gathered near the codes.
const MOST_NEARBY: usize = 1 << 14;
/// The most moves that the rows of the tables are padded with, on average over bytes and planes.
const PADDING: usize = 256;
/// The bytes that a thread needs for each guess, in the lists of moves that it is trying.
const SCRATCH_PER_GUESS: usize = 96;

pub(super) struct Board<'a> {
    pub game: &'a Game,
    pub codes: &'a Rows,
    /// First a guess that hits each code, so a code's number is also that guess's.
    pub guesses: Rows,
    /// Whether every legal guess is there, or has a twin there that gets the same replies.
    pub has_all_guesses: bool,
    /// The most that any legal guess can do.
    pub branching: Branching,
    /// What the game's own clues make every guess hold.
    kept: Vec<Option<Peg>>,
    guess_table: Table,
    questions: Vec<(usize, Peg)>,
    question_table: Table,
    all: Vec<Code>,
    fingerprints: Vec<Fingerprint>,
}

impl<'a> Board<'a> {
    /// The board with as many guesses as are allowed, unless there is no room for one per code.
    pub fn new(
        resources: &Resources,
        game: &'a Game,
        codes: &'a Rows,
        tries: Tries,
        limits: &Limits,
    ) -> Result<Option<Self>, Stopped> {
        let questions = if tries.has_questions() { codes.open_questions(game) } else { Vec::new() };
        let column = (codes.len() as f64 * (1.0 + Planes::BYTES_PER_CELL)) as usize;
        let room = limits.table_bytes.saturating_sub((questions.len() + PADDING) * column);
        let row_bytes = 4 * game.length() + 2 * game.bag().kinds();
        let each = column + row_bytes + SCRATCH_PER_GUESS * resources.thread_limit();
        let limit = limits.guesses.min(room / each);
        if limit < codes.len() {
            return Ok(None);
        }
        let (guesses, has_all_guesses) = guesses(game, codes, limit);
        ensure_room(resources, guesses.len() * each)?;
        let work = if has_all_guesses { WORK_PER_LISTED_GUESS } else { WORK_PER_NEARBY_GUESS };
        resources.spend(work * guesses.len() as f64, None)?;
        let Some(guess_table) = Table::of_guesses(resources, game, codes, &guesses)? else {
            return Ok(None);
        };
        let branching = Branching::of(game, codes.len());
        let branching = if has_all_guesses { guess_table.branching(branching) } else { branching };
        Ok(Some(Self {
            game,
            codes,
            guesses,
            has_all_guesses,
            branching,
            kept: legal::kept(game),
            guess_table: guess_table.with_planes(),
            question_table: Table::of_questions(codes, &questions).with_planes(),
            questions,
            all: whole(codes),
            fingerprints: (0..codes.len() as u64).map(mix).collect(),
        }))
    }

    /// The table of the moves that can be made next.
    pub fn table(&self, set: Set) -> &Table {
        if set.tries.asks_now() { &self.question_table } else { &self.guess_table }
    }

    /// The move that has this number in that table.
    pub fn play(&self, set: Set, play: usize) -> Move {
        if set.tries.asks_now() {
            let (place, peg) = self.questions[play];
            Move::Question { place, peg }
        } else {
            Move::Guess(self.game.shown(self.guesses.row(play)))
        }
    }

    /// The guess that hits the first code of `set`.
    pub fn hit(&self, set: Set) -> Move {
        let mut kept = self.kept.clone();
        set.confirmed.iter().for_each(|&(place, peg)| kept[place] = Some(peg));
        let code = self.codes.row(set.codes[0].into());
        Move::Guess(self.game.shown(&legal::seating_around(self.game, code, &kept)))
    }

    /// Whether a move keeps together all that has been confirmed on the way to `set`.
    pub fn allows(&self, set: Set, play: usize) -> bool {
        let keeps = |&(place, peg): &(usize, Peg)| self.guesses.row(play)[place] == peg;
        set.tries.asks_now() || set.confirmed.iter().all(keeps)
    }

    /// The set of all codes.
    pub fn whole(&self, tries: Tries) -> Set<'_> {
        let fingerprint = self.fingerprints.iter().fold(0, |all, print| all ^ print);
        Set { codes: &self.all, fingerprint, tries, confirmed: &[] }
    }

    /// The parts that a move of the table leaves of `set`.
    pub fn split<'s>(&self, set: Set<'s>, play: usize) -> Split<'s> {
        let table = self.table(set);
        let confirms = set.tries.asks_now().then(|| self.confirms(set, self.questions[play]));
        let marks = (table.marks, |code| table.mark(code, play));
        Split::new(set, &self.fingerprints, marks, confirms.flatten())
    }

    /// The parts of `set` that go down each branch of `node`, in order.
    pub fn split_as<'s>(&self, set: Set<'s>, node: &Node) -> Split<'s> {
        let mark = |code: Code| {
            let response = node.play.response(self.game, self.codes.row(code.into()));
            let branch = node.branches.iter().position(|&(heard, _)| Some(heard) == response);
            // After a last try, the codes that are lost have no branch.
            response.map_or(0, |_| 1 + branch.unwrap_or(node.branches.len()))
        };
        let confirms = match node.play {
            Move::Question { place, peg } => self.confirms(set, (place, peg)),
            Move::Guess(_) => None,
        };
        Split::new(set, &self.fingerprints, (node.branches.len() + 2, mark), confirms)
    }

    /// The question itself, if later guesses must keep to its yes. A peg can keep only one place.
    fn confirms(&self, set: Set, (place, peg): (usize, Peg)) -> Option<(usize, Peg)> {
        let is_seated =
            self.kept.contains(&Some(peg)) || set.confirmed.iter().any(|it| it.1 == peg);
        (self.game.guesses() == Guesses::Distinct && !is_seated).then_some((place, peg))
    }
}

/// One guess to hit each of `codes`, then others up to `limit`, and whether those are all.
fn guesses(game: &Game, codes: &Rows, limit: usize) -> (Rows, bool) {
    let hitting = legal::seatings(game, codes.iter());
    let members: FxHashSet<_> = codes.iter().collect();
    let with = |others: &mut dyn Iterator<Item = &[Peg]>| {
        let mut guesses = hitting.clone();
        let mut others = others.filter(|guess| !members.contains(guess));
        others.by_ref().take(limit - codes.len()).for_each(|guess| guesses.push(guess));
        (guesses, others.next().is_none())
    };
    if game.words().is_some() {
        return with(&mut legal::words(game));
    }
    let all = Symmetries::of_absent_pegs(game, codes).guesses(game, limit);
    // The lowest guesses are much alike and tell little, so a part of them is of no use.
    let all = all.map(|all| with(&mut all.iter())).filter(|&(_, is_whole)| is_whole);
    all.unwrap_or_else(|| (with_nearby(game, hitting, limit.min(codes.len() + MOST_NEARBY)), false))
}
