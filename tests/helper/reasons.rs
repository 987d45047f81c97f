//! Reasons, sentence by sentence against brute force.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use surmise::code::puzzle::PuzzleOptions;
use surmise::code::reasons::{Claim, Difficulty, Inference, Reason};
use surmise::code::{Bag, Clue, Game, Peg, Scoring, Solver, prose};

use crate::brute::{Dice, codes, with_clues};

fn reasons(game: &Game) -> Vec<Reason> {
    let solver = Solver::new();
    solver.reasons(game, &solver.explain(game).unwrap()).unwrap()
}

fn is_true(claim: Claim, code: &[Peg]) -> bool {
    let held = |peg| code.iter().filter(|&&other| other == peg).count();
    match claim {
        Claim::At { place, peg } => code[place] == peg,
        Claim::NotAt { place, peg } => code[place] != peg,
        Claim::AtLeast { peg, copies } => held(peg) >= copies,
        Claim::AtMost { peg, copies } => held(peg) <= copies,
    }
}

/// Confirms arguments by trying every code that the rules allow.
struct Checker<'a> {
    game: &'a Game,
    board: Vec<Vec<Peg>>,
}

impl Checker<'_> {
    fn fitting(&self, clues: &[usize]) -> impl Iterator<Item = &Vec<Peg>> {
        let fits = |code: &&Vec<Peg>| clues.iter().all(|&at| self.game.clues()[at].holds_for(code));
        self.board.iter().filter(fits)
    }

    /// An inference must cite only what is `known`, and follow from what it cites alone.
    fn inference(&self, inference: &Inference, known: &mut Vec<Claim>) {
        let context = || format!("{inference:#?} in\n{}", self.game);
        assert!(inference.premises().iter().all(|it| known.contains(it)), "{}", context());
        for code in self.fitting(inference.clues()) {
            if inference.premises().iter().all(|&premise| is_true(premise, code)) {
                let follows = inference.conclusions().iter().all(|&it| is_true(it, code));
                assert!(follows && !inference.is_contradiction(), "{code:?}: {}", context());
            }
        }
        if let Some(last) = inference.chain().last() {
            let &[concluded] = inference.conclusions() else { panic!("{}", context()) };
            let mut supposed = [inference.premises(), &[concluded.opposite()]].concat();
            inference.chain().iter().for_each(|link| self.inference(link, &mut supposed));
            let is_used = |it| inference.chain().iter().any(|link| link.premises().contains(it));
            assert!(last.is_contradiction() && supposed.iter().all(is_used), "{}", context());
        } else {
            assert!(inference.is_trial() || inference.clues().len() <= 1, "{}", context());
        }
        known.extend(inference.conclusions());
    }
}

/// Checks every step, and gives them.
fn check(game: &Game) -> Vec<Reason> {
    let checker = Checker { game, board: codes(&game.after(0)) };
    let (steps, explanation) = (reasons(game), Solver::new().explain(game).unwrap());
    let (mut claims, mut facts) = (Vec::new(), Vec::<Clue>::new());
    for step in &steps {
        for inference in step.inferences() {
            checker.inference(inference, &mut claims);
            assert!(inference.clues().iter().all(|clue| step.clues().contains(clue)), "{game}");
        }
        // A program that reads only the steps' clues and facts can follow too.
        for code in checker.fitting(step.clues()) {
            if facts.iter().all(|fact| fact.holds_for(code)) {
                assert!(!step.is_contradiction(), "{game}");
                assert!(step.facts().iter().all(|fact| fact.holds_for(code)), "{step:?} in {game}");
            }
        }
        assert!(step.facts().iter().all(|fact| !facts.contains(fact)), "{step:?} in {game}");
        facts.extend_from_slice(step.facts());
        assert!(prose::reason(game, step).ends_with('.'));
    }
    let ends = steps.iter().position(Reason::is_contradiction).map(|at| at + 1);
    assert_eq!(ends, codes(game).is_empty().then_some(steps.len()), "{game}");
    let is_told = |fact: &Clue| {
        facts.contains(fact)
            || matches!(*fact, Clue::IsNot { place, peg } if game.is_pairing() && place == usize::from(peg))
    };
    assert!(explanation.certainties().iter().all(is_told), "more follows in {game}");
    steps
}

/// Checks that each conclusion is a part of the solution, or else a premise of a later inference.
fn check_nothing_is_spare(game: &Game, steps: &[Reason]) {
    let inferences: Vec<&Inference> = steps.iter().flat_map(Reason::inferences).collect();
    for (position, inference) in inferences.iter().enumerate() {
        for claim in inference.conclusions() {
            let is_used = inferences[position..].iter().any(|it| it.premises().contains(claim));
            assert!(is_used || matches!(claim, Claim::At { .. }), "{claim:?} is spare in {game}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_argument_follows_from_what_it_cites(seed: u64) {
        check(&Dice::new(seed).game());
    }
}

#[test]
fn locks_are_argued_to_the_end_without_trying_every_code() {
    for seed in 0..24 {
        let bag = [Bag::distinct('0'..='9'), Bag::unlimited('0'..='9')][seed % 2].clone();
        let board = Game::new(bag.unwrap(), 3).unwrap().with_scoring(Scoring::BlackWhite);
        let puzzle = Solver::new().puzzle(&board, seed as u64).unwrap();
        let steps = check(puzzle.game());
        check_nothing_is_spare(puzzle.game(), &steps);
        let mut inferences = steps.iter().flat_map(Reason::inferences);
        assert!(!inferences.any(Inference::is_trial), "{}", puzzle.game());
    }
}

#[test]
fn couples_links_and_words_are_argued_too() {
    for sheet in [
        "people: A B C D E F\nA & B, C & D, E & F: 1\nA & C, B & D, E & F: 0\nA is not B",
        "people: A B C D\nA is B\nC is not D",
        "pegs: a-c\nlength: 3\n1 is with 2\n2 is not with 3\nabc 1\n3 is a or b",
        "words: cat cot dog dot cog\ncut 1\ndig 1",
        "words: cat cot dog\nscore: common\ntac 2\ngod 0",
    ] {
        assert!(!check(&sheet.parse().unwrap()).is_empty());
    }
}

#[test]
fn questions_with_their_own_options_are_argued_by_those_alone() {
    let questions = [
        ("Bats", vec!["yes", "no"]),
        ("Sum", vec!["3", "4", "5", "6"]),
        ("Cat", vec!["x", "y", "z"]),
    ];
    let board = Game::of_questions(questions).unwrap();
    for seed in 0..20 {
        let puzzle = Solver::new().puzzle(&board, seed).unwrap();
        for game in [puzzle.game().clone(), puzzle.game().after(2)] {
            let text = prose::reasons(&game, &check(&game), |_| String::new());
            assert!(!text.contains('_') && !text.contains("in the code"), "{text}");
        }
    }
}

/// Random games are mostly settled a clue at a time, so puzzles supply the harder steps.
#[test]
fn a_puzzle_has_the_grade_that_was_asked_for() {
    let board = Game::new(Bag::unlimited(["a", "b", "c", "d"]).unwrap(), 4).unwrap();
    for scoring in [Scoring::Right, Scoring::BlackWhite] {
        for (&difficulty, widest) in Difficulty::ALL.iter().zip(1..) {
            for seed in 0..3 {
                let board = board.clone().with_scoring(scoring);
                let options = PuzzleOptions { difficulty: Some(difficulty), secret: None };
                let puzzle = Solver::new().puzzle_with(&board, &options, seed).unwrap();
                assert_eq!(codes(puzzle.game()), [puzzle.solution()]);
                let steps = check(puzzle.game());
                check_nothing_is_spare(puzzle.game(), &steps);
                assert_eq!(steps.iter().map(|step| step.clues().len().min(3)).max(), Some(widest));
                assert_eq!(Difficulty::of(&steps), difficulty);
            }
        }
    }
}

#[test]
fn the_example_lock_is_worded_as_a_person_would() {
    let game = crate::real::sheet("examples/lock.sheet");
    let words: Vec<_> = check(&game).iter().map(|step| prose::reason(&game, step)).collect();
    let argument = "If 1 were in the code, 189 would put it first, but 147 says that it is not \
                    first. So 1 is not in the code.";
    assert!(words.len() <= 10 && words.iter().any(|step| step == argument), "{words:#?}");
}

#[test]
fn a_game_too_large_to_list_is_reasoned_to_its_solution() {
    let solver = Solver::new();
    let board = Game::new(Bag::distinct((0..11).map(|peg| peg.to_string())).unwrap(), 11).unwrap();
    let solution: Vec<Peg> = (0..11).collect();
    let mut game = board;
    // Each guess has one more place right than the last.
    for right in 0..10 {
        let mut guess = solution.clone();
        guess[right..].rotate_left(1);
        game.push(Clue::guess(&guess, Scoring::Right.reply(&guess, &solution))).unwrap();
    }
    let mut known = Vec::new();
    for step in reasons(&game) {
        let clues = step.clues().iter().map(|&clue| game.clues()[clue].clone());
        let given = with_clues(&game, known.iter().cloned().chain(clues));
        let after = with_clues(&game, given.clues().iter().chain(step.facts()).cloned());
        assert_eq!(solver.count(&after), solver.count(&given));
        known.extend_from_slice(step.facts());
    }
    assert!(solver.explain(&game).unwrap().certainties().iter().all(|fact| known.contains(fact)));
    assert!(!known.is_empty());
}
