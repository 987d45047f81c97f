//! The kit for the course, against solutions that share no code with it.

#[cfg(all(feature = "cli", unix))]
mod commands;
#[cfg(all(feature = "cli", unix))]
mod flags;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod grade;
#[cfg(all(feature = "cli", unix))]
#[path = "../helper/run.rs"]
#[allow(dead_code)]
mod run;
mod solutions;
mod submissions;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use surmise::code::Solver;
use surmise::code::course::{Grade, Mistake, Test, generate};

use solutions::Input;

fn is_failed_by(test: &Test, mistake: Mistake) -> bool {
    Input::read(test.input()).answer(Some(mistake)).to_string() != test.answer().to_string()
}

#[test]
fn every_set_is_legal_and_catches_the_usual_mistakes() {
    for seed in 0..50 {
        let set = generate(&Solver::new(), 10, Grade::Easy, seed).unwrap();
        for graded in &set {
            let input = Input::read(graded.test.input());
            assert!(input.is_a_lost_game(), "{}", graded.test.input());
            assert_eq!(input.answer(None).to_string(), graded.test.answer().to_string());
            assert!(graded.catches.iter().all(|&mistake| is_failed_by(&graded.test, mistake)));
        }
        for mistake in &Mistake::ALL[..6] {
            assert!(set.iter().any(|graded| graded.catches.contains(mistake)), "seed {seed}");
        }
        let answers: BTreeSet<_> = set.iter().map(|graded| graded.test.answer()).collect();
        assert!(answers.len() >= 9, "seed {seed}");
    }
}

#[test]
fn harder_grades_need_pruning_and_then_64_bits() {
    let set = generate(&Solver::new(), 10, Grade::Hard, 1).unwrap();
    let grades: Vec<_> = set.iter().map(|graded| graded.grade as usize).collect();
    assert_eq!(grades, [0, 0, 0, 0, 1, 1, 1, 2, 2, 2]);
    for graded in set.iter().filter(|graded| graded.grade > Grade::Easy) {
        let input = Input::read(graded.test.input());
        let answer = input.answer(None);
        assert!(input.is_a_lost_game() && *graded.test.answer() == answer.into());
        assert!(Input { turns: Vec::new(), ..input }.answer(None) > 10u64.pow(11));
        assert_eq!(answer > u32::MAX.into(), graded.grade == Grade::Hard);
    }
}

#[test]
fn a_set_is_the_same_on_any_number_of_threads() {
    let on = |threads| generate(&Solver::new().threads(threads), 4, Grade::Medium, 1).unwrap();
    assert_eq!(on(1), on(2));
}

#[test]
fn each_usual_mistake_shrinks_to_twenty_numbers() {
    let set = generate(&Solver::new(), 1, Grade::Easy, 3).unwrap();
    for &mistake in &Mistake::ALL[..6] {
        let fails = |test: &Test| ControlFlow::Continue(is_failed_by(test, mistake));
        let small = set[0].test.shrink(&Solver::new(), fails).unwrap();
        assert!(is_failed_by(&small, mistake) && Input::read(small.input()).is_a_lost_game());
        assert!(small.input().split_whitespace().count() <= 20, "{}", small.input());
    }
}

#[test]
fn a_fault_that_no_tiny_game_shows_is_cut_out_of_the_test() {
    let set = generate(&Solver::new(), 1, Grade::Medium, 3).unwrap();
    let fails = |test: &Test| ControlFlow::Continue(test.game().length() > 8);
    let small = Input::read(set[0].test.shrink(&Solver::new(), fails).unwrap().input());
    assert!(small.is_a_lost_game());
    assert_eq!((small.bag.len(), small.length, small.turns.len()), (9, 9, 1));
}
