//! The commands on a game that is too hard to count.

use crate::brute::Dice;
use crate::run::{run, words};

/// Random guesses, scored against the secret that is all zeros.
fn random_game(places: usize, kinds: usize, guesses: usize) -> String {
    let mut dice = Dice::new(2);
    let mut sheet = format!("pegs: 0-{}\n", kinds - 1);
    for _ in 0..guesses {
        let guess: String = (0..places).map(|_| dice.below(kinds).to_string()).collect();
        sheet += &format!("{guess} {}\n", guess.matches('0').count());
    }
    sheet
}

/// Far too many codes to visit, and slow even to estimate.
pub fn crowded_game() -> String {
    random_game(40, 8, 14)
}

#[test]
fn an_estimate_is_marked_and_a_quick_count_is_exact() {
    let game = random_game(40, 8, 7);
    let estimate = run(&words("estimate --json --seed 1 --sampled"), &game).json();
    let [low, value, high] = ["low", "estimate", "high"]
        .map(|key| estimate[key].as_str().unwrap().parse::<f64>().unwrap());
    assert!(low < value && value < high && high < 1.06 * value, "{estimate}");
    assert_eq!((&estimate["exact"], &estimate["reliable"]), (&false.into(), &true.into()));
    run(&words("estimate --seed 1 --sampled"), &game).says("about").says("95% interval");
    run(&words("estimate examples/course-1.in"), "").says("exactly 4");
}

#[test]
fn estimated_odds_are_marked_in_every_form() {
    let game = "pegs: A-D\nABCDABCDABCDABCDABCD 6\nAABBCCDDAABBCCDDAABB 7\nDDDDCCCCBBBBAAAADCBA 5\n1 is not A\n";
    let ask = |flags| run(&words(&format!("odds --estimate --sampled --seed 1 {flags}")), game);
    let (estimated, exact) = (ask("--json").json(), run(&words("odds --csv"), game));
    for (row, chances) in
        exact.answer().lines().skip(1).zip(estimated["chances"].as_array().unwrap())
    {
        for (cell, chance) in row.split(',').skip(1).zip(chances.as_array().unwrap()) {
            assert!((cell.parse::<f64>().unwrap() - chance.as_f64().unwrap()).abs() < 0.03);
        }
    }
    assert_eq!(estimated["exact"], false);
    ask("").says("~2").says(" no ");
    ask("--csv").says("estimated");
    ask("--svg -").says("Estimated odds");
    run(&words("odds --seed 1"), game).fails(2, "--estimate");
}

#[test]
fn advice_comes_where_the_count_does_not() {
    let advice = run(&words("suggest --json --memory 256M"), random_game(200, 4, 6)).json();
    assert_eq!(advice["guess"].as_array().unwrap().len(), 200);
    assert_eq!((&advice["exact"], &advice["estimate"]["exact"]), (&false.into(), &false.into()));
}

#[test]
fn giving_up_offers_an_estimate() {
    run(&words("count --timeout 0.2"), crowded_game()).fails(3, "surmise estimate");
    run(&words("odds --timeout 0.2"), crowded_game()).fails(3, "--estimate");
}
