//! What the reductions leave of a game. One that misses a deduction changes no count, so only the
//! size of the problems in the trace can show it.

use std::sync::{Arc, Mutex};

use surmise::code::Solver;

/// Asserts the count, and the places, choices, clues and stocks of each problem that is left.
#[track_caller]
fn check(sheet: &str, count: u64, left: &[[usize; 4]]) {
    let sizes = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&sizes);
    let solver = Solver::new().traced_by(move |trace| {
        log.lock().unwrap().push([trace.places, trace.choices, trace.clues, trace.stocks]);
    });
    assert_eq!(solver.count(&sheet.parse().unwrap()), Ok(count.into()));
    assert_eq!(*sizes.lock().unwrap(), left);
}

#[test]
fn stocks_that_cannot_run_out_are_dropped() {
    check("bag: a*3 b*2 c*2\ncbb 0", 8, &[]);
    check("bag: a*any b*any c*3 d*3\naab_ 1b 1w\n1 is not c", 39, &[[4, 15, 1, 3]]);
}

#[test]
fn no_peg_in_common_bans_every_peg_of_the_guess() {
    check("bag: a b c*3 d*any e*any\nccbe 0b 0w", 5, &[[4, 8, 0, 1]]);
}

#[test]
fn a_guess_of_one_peg_becomes_its_stock() {
    check("bag: a*any b*3 c*1..2 d\ncaab 1\ndddd 1\ncccc 1\nddd_ 1", 16, &[[4, 16, 2, 3]]);
}

#[test]
fn a_short_difference_bans_what_no_way_to_meet_it_takes() {
    check("bag: a b c\ncab 1\nc_b 1", 2, &[[3, 8, 1, 3]]);
    // The swap changes no score, and the bag has one of each, so its four cells are banned.
    check("bag: a-g\ncgbdeaf 2\ncgbdefa 2", 240, &[[7, 45, 1, 7]]);
}

#[test]
fn a_long_difference_is_held_to_its_bounds() {
    let game = |pegs, tail, [first, second]: [&str; 2], score| {
        format!("pegs: {pegs}\n{first}{tail} 12\n{second}{tail} {score}")
    };
    // Seven changes lose seven marks, which settles those places.
    let falling = game("a b", "aabaabbbabbbabbabaabbaa", ["ababbaa", "bab__bb"], 5);
    check(&falling, 33_649, &[[23, 46, 1, 0]]);
    // With room to spare, nothing is banned.
    let rising = game("a-c", "cccaaabbccbcbccabbbcccaa", ["cbbbcbc", "__ac_cb"], 15);
    check(&rising, 599_820_075_008, &[[31, 62, 2, 0]]);
    // Seven flips cannot leave a score as it was, but that takes more than bounds to see.
    let level = game("a b", "baaabababbaababaabbbbbb", ["bbbabaa", "aaababb"], 12);
    check(&level, 0, &[[30, 60, 2, 0]]);
}

#[test]
fn parts_that_share_no_tally_are_counted_apart() {
    check("pegs: a-c\naa__ 1\n__bc 1", 16, &[[2, 4, 0, 1], [2, 4, 1, 0]]);
    let whites = "pegs: a-d\n1 is c or d\n2 is c or d\ncc___ 1\n__aba 1b 1w";
    check(whites, 16, &[[2, 4, 0, 1], [3, 9, 1, 2]]);
}
