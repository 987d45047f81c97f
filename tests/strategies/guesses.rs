//! Which guesses advice gets to see: all that symmetry leaves, or else those near the codes.
//!
//! A lost symmetry or a poorer choice of guesses breaks no rule, so these tests hold advice to what
//! it achieves today. A change that betters a figure should update it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use surmise::code::tree::Tree;
use surmise::code::{Game, Goal, Scoring, Solver, Stopped, Strategy};

use crate::checker::check;
use crate::games::{FREE, board};

/// The best tree that is found in so many kilobytes, once the checker has replayed it.
fn tree_within(kilobytes: u64, sheet: &str) -> Tree {
    let (game, solver): (Game, _) = (sheet.parse().unwrap(), Solver::new());
    let codes: Vec<_> = solver.codes(&game).map(Result::unwrap).collect();
    let tree = solver.memory(kilobytes << 10).tree(&game, Goal::Mean).unwrap().unwrap();
    check(&game, &codes, &tree);
    tree
}

#[test]
fn symmetry_brings_every_guess_within_reach() {
    let longest = format!("pegs: 1-2\n{} 63", "1".repeat(64));
    let words = "bag: a b*2 c*3\nwords: aab aba aca acc bab bcc caa cab cca ccc";
    // The first needs exchanges of pegs, the second of pegs at one place, the third of places.
    for sheet in
        ["pegs: 1-40\nlength: 3\nscore: black-white", "pegs: 1-6\n123456 0", &longest, words]
    {
        let advice = Solver::new().suggest(&sheet.parse().unwrap(), Strategy::Parts, 0);
        assert!(advice.unwrap().unwrap().is_exhaustive(), "{sheet}");
    }
}

#[test]
fn a_peg_that_a_place_cannot_hold_is_no_twin_of_those_that_it_can() {
    let advice = Solver::new().suggest(&"pegs: 1-6\n123456 0".parse().unwrap(), Strategy::Parts, 0);
    assert_eq!(advice.unwrap().unwrap().guess(), [1, 0, 0, 0, 0, 0]);
}

#[test]
fn symmetry_shortens_a_proof() {
    let reports = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&reports);
    let solver = Solver::new().watched_by(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    solver.tree(&board(4, 6, FREE, Scoring::BlackWhite), Goal::Mean).unwrap();
    // There is a report for each code, and then one for each lot of counted work.
    assert!(reports.load(Ordering::Relaxed) < 1296 + 300, "{reports:?}");
}

#[test]
fn pegs_that_no_code_holds_take_no_room() {
    assert!(tree_within(500, "pegs: 1-30\n1 2 3 4 1b 3w").is_optimal());
}

#[test]
fn guesses_near_the_codes_stand_in_where_not_all_have_room() {
    for (kilobytes, sheet, expected) in [
        (300, "pegs: 1-6\n112233 5b 0w", 89),
        (200, "bag: 1-9\n12345 4", 77),
        (200, "bag: 1*2 2*2 3*2 4*2 5*2\n1122334 6", 42),
        (300, "bag: 1-9\nguesses: distinct\n123456789 6\n214356789 5\n8 is 8", 46),
        (100, "people: a b c d e f g h i j\na & b, c & d, e & f, g & h, i & j: 3", 69),
    ] {
        assert_eq!(tree_within(kilobytes, sheet).value(), expected, "{sheet}");
    }
}

#[test]
fn the_greedy_tree_stands_where_no_guess_has_room() {
    assert_eq!(tree_within(1, "bag: 1-6\nlength: 6").value(), 3970);
    assert_eq!(tree_within(1, "pegs: 1-5\nlength: 4\nscore: black-white").value(), 2483);
}

#[test]
fn a_confirmed_partner_is_seated_nowhere_else() {
    assert_eq!(tree_within(1 << 20, "guesses: distinct\nbag: a-e\nlength: 4\n1 is a").value(), 81);
}

#[test]
fn advice_is_refused_where_its_tables_would_take_over_half_of_the_memory() {
    let game = board(5, 8, FREE, Scoring::BlackWhite);
    let advice = |bytes| Solver::new().memory(bytes).suggest(&game, Strategy::Parts, 0).map(drop);
    assert_eq!([advice(2 << 20), advice(8 << 20)], [Err(Stopped::OutOfMemory), Ok(())]);
}
