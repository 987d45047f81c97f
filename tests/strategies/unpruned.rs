//! All advice on tiny games, against a search that tries every move and bounds nothing.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use surmise::code::tree::{Move, TreeError, TreeOptions, Tries};
use surmise::code::{
    Bag, Clue, Copies, Game, Goal, Guesses, Peg, Scoring, Secrets, Solver, Strategy,
};

use crate::checker::{check, confirmed, is_legal, keeps, reply, rows, secrets};
use crate::games::{FREE, SINGLE, board, checked_tree, seeded, tiny_game};

/// Codes, one bit each.
type Set = u64;

/// A move is the sets that it tells apart. The codes that it hits are in none.
struct Unpruned<'a> {
    game: &'a Game,
    guesses: Vec<(Vec<Option<Peg>>, Vec<Set>)>,
    /// A place and a peg, and the codes that say yes.
    questions: Vec<(Cell, Set)>,
    totals: HashMap<(Set, Option<usize>), Option<u64>>,
    wins: HashMap<(Set, Tries, Vec<Cell>), u64>,
}

type Cell = (usize, Peg);

fn sets_by<K: Ord>(keys: impl Iterator<Item = Option<K>>) -> Vec<Set> {
    let mut sets = BTreeMap::new();
    for (code, key) in keys.enumerate() {
        key.into_iter().for_each(|key| *sets.entry(key).or_default() |= 1 << code);
    }
    sets.into_values().collect()
}

fn parts(set: Set, play: &[Set]) -> Vec<Set> {
    play.iter().map(|told| set & told).filter(|&part| part != 0).collect()
}

fn size(set: Set) -> u64 {
    set.count_ones().into()
}

impl<'a> Unpruned<'a> {
    fn new(game: &'a Game) -> Self {
        let codes = secrets(game);
        let mut symbols: Vec<_> = game.bag().pegs().map(Some).collect();
        symbols.extend((game.seats() < game.length()).then_some(None));
        let mut rows = rows(&symbols, game.length());
        rows.retain(|row| is_legal(game, row) && keeps(game, &confirmed(game), row));
        let told = |row: &[_]| sets_by(codes.iter().map(|code| reply(game, row, code)));
        let guesses = rows.iter().map(|row| (row.clone(), told(row))).collect();
        let cells = (0..game.length()).flat_map(|at| game.bag().pegs().map(move |peg| (at, peg)));
        let yes = |(at, peg): Cell| sets_by(codes.iter().map(|it| (it[at] == peg).then_some(())));
        let questions = cells.map(|cell| (cell, yes(cell).iter().sum())).collect();
        Self { game, guesses, questions, totals: HashMap::new(), wins: HashMap::new() }
    }

    /// The fewest guesses in all, if the tries allow every code to be hit.
    fn total(&mut self, set: Set, tries: Option<usize>) -> Option<u64> {
        if tries == Some(0) {
            return None;
        } else if let Some(&known) = self.totals.get(&(set, tries)) {
            return known;
        }
        let splits: Vec<_> = self.guesses.iter().map(|(_, guess)| parts(set, guess)).collect();
        let totals = splits.iter().filter(|&parts| *parts != [set]).filter_map(|parts| {
            parts.iter().map(|&part| self.total(part, tries.map(|n| n - 1))).sum::<Option<u64>>()
        });
        let best = totals.min().map(|later| size(set) + later);
        self.totals.insert((set, tries), best);
        best
    }

    /// The most codes that the tries can hit, once these places and pegs are `confirmed`.
    fn wins(&mut self, set: Set, tries: Tries, confirmed: &[Cell]) -> u64 {
        let is_bound = self.game.guesses() == Guesses::Distinct;
        let key = (set, tries, if is_bound { confirmed.to_vec() } else { Vec::new() });
        if tries.count() == 0 || size(set) == 1 {
            return (tries.count() > 0).into();
        } else if let Some(&known) = self.wins.get(&key) {
            return known;
        }
        let best = if tries.asks_now() {
            let mut open = self.questions.clone();
            open.retain(|(_, yes)| set & yes != 0 && set & !yes != 0);
            let wins = open.iter().map(|&(cell, yes)| {
                self.wins(set & yes, tries.asked(), &[confirmed, &[cell]].concat())
                    + self.wins(set & !yes, tries.asked(), confirmed)
            });
            wins.max()
        } else {
            let left = Tries::new(tries.count() - 1);
            let left = if tries.has_questions() { left.with_questions() } else { left };
            let legal = self.guesses.iter().filter(|(row, _)| keeps(self.game, confirmed, row));
            let splits: Vec<_> = legal.map(|(_, guess)| parts(set, guess)).collect();
            let wins = splits.iter().map(|parts| {
                let later = parts.iter().map(|&part| self.wins(part, left, confirmed));
                size(set) - size(parts.iter().sum()) + later.sum::<u64>()
            });
            wins.max()
        };
        *self.wins.entry(key).or_insert(best.unwrap())
    }
}

/// Holds `tree`, `suggest` and `simulate` to the unpruned search, and so to one another.
fn check_advice(game: &Game, most_tries: usize) {
    let (solver, codes, mut unpruned) = (Solver::new(), secrets(game), Unpruned::new(game));
    let all = Set::MAX >> (Set::BITS as usize - codes.len());
    let best = |goal| {
        let tree = solver.tree(game, goal)?.unwrap();
        check(game, &codes, &tree);
        assert!(tree.is_optimal(), "{goal:?}");
        Ok(tree.value())
    };
    let total = unpruned.total(all, None).unwrap();
    assert_eq!(best(Goal::Mean), Ok(total));
    let worst = (1..).find(|&tries| unpruned.total(all, Some(tries)).is_some()).unwrap();
    assert_eq!(best(Goal::Worst), Ok(worst as u64));
    for tries in [worst - 1, worst] {
        let total = unpruned.total(all, Some(tries)).ok_or(TreeError::TooFewTries);
        assert_eq!(best(Goal::MeanWithin(tries)), total);
    }

    for plain in (1..=most_tries).map(Tries::new) {
        for tries in [plain, plain.with_questions(), plain.with_questions().asked()] {
            let wins = unpruned.wins(all, tries, &confirmed(game));
            assert_eq!(best(Goal::Wins(tries)), Ok(wins), "{tries:?}");
            let advice = solver.suggest_within(game, tries, 0).unwrap().unwrap();
            assert_eq!((advice.wins(), advice.is_optimal()), (Some(wins), true), "{tries:?}");
            assert_eq!(*advice.count(), codes.len().into());
            check(game, &codes, advice.plan().unwrap());
            let played = solver.simulate_within(game, tries, Secrets::All, 0).unwrap();
            assert_eq!((played.won(), played.games()), (wins, size(all)), "{tries:?}");
        }
    }

    let advice = solver.suggest(game, Strategy::default(), 0).unwrap().unwrap();
    let guess = sets_by(codes.iter().map(|code| reply(game, advice.pegs(), code)));
    let later: u64 = guess.iter().map(|&part| unpruned.total(part, None).unwrap()).sum();
    let played = solver.simulate(game, Strategy::default(), Secrets::All, 0).unwrap();
    assert_eq!(played.games(), size(all));
    for &strategy in Strategy::ALL {
        let advice = solver.suggest(game, strategy, 0).unwrap().unwrap();
        assert!(keeps(game, &confirmed(game), advice.pegs()), "{strategy}");
    }
    // The budget of advice may end before the proof, where replies tell little.
    if advice.is_optimal() || codes.len() <= 30 {
        assert!(advice.is_optimal());
        assert_eq!([size(all) + later, played.total()], [total; 2]);
    } else {
        assert!(played.total() >= total);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn all_advice_equals_an_unpruned_search_under_every_rule(game in tiny_game()) {
        check_advice(&game, 3);
    }

    #[test]
    fn a_first_guess_gets_its_best_strategy(game in tiny_game(), first: prop::sample::Index) {
        let (codes, mut unpruned) = (secrets(&game), Unpruned::new(&game));
        let (first, parts) = first.get(&unpruned.guesses).clone();
        let best = |goal| {
            let tree = Solver::new().tree_with(&game, TreeOptions::new(goal).first(&first))?.unwrap();
            check(&game, &codes, &tree);
            assert!(tree.is_optimal() && *tree.root().play() == Move::Guess(first.clone()));
            Ok(tree.value())
        };
        let mut total = |tries| {
            let later: Option<u64> = parts.iter().map(|&part| unpruned.total(part, tries)).sum();
            later.map(|later| codes.len() as u64 + later).ok_or(TreeError::TooFewTries)
        };
        prop_assert_eq!(best(Goal::Mean), total(None));
        prop_assert_eq!(best(Goal::MeanWithin(3)), total(Some(2)));
        let worst = (0..).find(|&tries| total(Some(tries)).is_ok()).unwrap() + 1;
        prop_assert_eq!(best(Goal::Worst), Ok(worst as u64));
        for count in 1..=3 {
            let left = Tries::new(count - 1).with_questions();
            let lost = parts.iter().map(|&part| size(part) - unpruned.wins(part, left, &confirmed(&game)));
            let wins = codes.len() as u64 - lost.sum::<u64>();
            prop_assert_eq!(best(Goal::Wins(Tries::new(count).with_questions().asked())), Ok(wins));
        }
    }
}

/// Replies tell little here, so one set is met by many paths, and with different tries left.
#[test]
fn games_with_many_transpositions_equal_an_unpruned_search() {
    for game in [
        board(4, 4, SINGLE, Scoring::Right),
        board(3, 3, FREE, Scoring::Right),
        board(5, 2, FREE, Scoring::Right),
        board(3, 3, FREE, Scoring::Common),
    ] {
        check_advice(&game, 5);
    }
}

#[test]
fn small_seasons_equal_an_unpruned_search_that_keeps_couples_together() {
    let season = |places, partners, copies| {
        let bag = Bag::new((0..partners).map(|peg: usize| (peg.to_string(), copies))).unwrap();
        Game::new(bag, places).unwrap().with_guesses(Guesses::Distinct).unwrap()
    };
    let (mut plain, mut double) = (season(5, 5, SINGLE), season(5, 4, Copies::between(1, 2)));
    plain.push(Clue::Is { place: 3, peg: 1 }).unwrap();
    double.push(Clue::Is { place: 3, peg: 1 }).unwrap();
    for game in [plain, double, season(4, 4, SINGLE), season(4, 3, Copies::between(1, 2))] {
        check_advice(&game, 3);
    }
}

/// A yes to one question and a no to another can leave the same codes. Only after the yes must
/// guesses keep the couple together, so a transposition table that confuses the two loses a win here.
#[test]
fn equal_sets_are_told_apart_by_what_is_confirmed() {
    let sheet = "bag: a*1..2 b*1..3 c*1..2 d*1..2\nlength: 6\nguesses: distinct\n1 is c\n\
                 2 is not b\n3 is not a\n3 is not c\n4 is not c\n6 is not a\n6 is not c";
    let (game, tries): (Game, _) = (sheet.parse().unwrap(), Tries::new(2).with_questions());
    let all = Set::MAX >> (Set::BITS as usize - secrets(&game).len());
    let tree = checked_tree(&Solver::new(), &game, Goal::Wins(tries));
    assert_eq!(tree.value(), Unpruned::new(&game).wins(all, tries, &confirmed(&game)));
}
