//! Trees that are read back: replayed by `--check`, or taken up again by `--save`.

use std::fs;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;
use serde_json::{Value, json};
use surmise::code::json as stored;
use surmise::code::tree::{ReplayError, Tree, TreeOptions, Tries};
use surmise::code::{Game, Goal, Scoring, Solver};

use crate::checker::{check, play, secrets};
use crate::games::{FREE, board, seeded, tiny_game};
use crate::run::{Run, run, words};

/// Takes one branch out of a tree, at the end of a path that `choices` pick.
fn cut(node: &mut Value, choices: &[usize]) {
    let replies = node["replies"].as_array_mut().unwrap();
    let Some(index) = choices[0].checked_rem(replies.len()) else { return };
    if choices.len() > 1 && replies[index]["then"]["replies"] != json!([]) {
        cut(&mut replies[index]["then"], &choices[1..]);
    } else {
        replies.remove(index);
    }
}

/// Searches until so many reports, from the checkpoint in `file`, and leaves the last one there.
fn resume(game: &Game, goal: Goal, file: &mut Option<String>, reports: usize) -> (Tree, usize) {
    let mut options = TreeOptions::new(goal);
    if let Some(text) = file {
        options = options.resuming(stored::read_checkpoint(game, text.as_bytes()).unwrap());
    }
    // Reports are counted from the first checkpoint on, so the codes always get listed.
    let (heard, has_begun) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let (counter, step) = (Arc::clone(&heard), Arc::clone(&has_begun));
    let solver = Solver::new().watched_by(move |_| {
        let is_late = counter.fetch_add(step.load(Ordering::Relaxed), Ordering::Relaxed) > reports;
        if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let options = options.kept_by(|checkpoint| {
        has_begun.store(1, Ordering::Relaxed);
        *file = Some(serde_json::to_string(&stored::checkpoint(game, checkpoint)).unwrap());
        ControlFlow::Continue(())
    });
    let tree = solver.tree_with(game, options).unwrap().unwrap();
    check(game, &secrets(game), &tree);
    (tree, heard.load(Ordering::Relaxed))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_replay_names_the_first_code_that_the_checker_loses(game in tiny_game(), choices: [usize; 3]) {
        let (solver, codes) = (Solver::new(), secrets(&game));
        let tree = solver.tree(&game, Goal::Mean).unwrap().unwrap();
        let mut written = serde_json::to_value(stored::tree(&game, &tree)).unwrap();
        let read = |written: &Value| {
            stored::read_tree(&game, written.to_string().as_bytes()).unwrap()
        };
        prop_assert_eq!(solver.replay(&game, read(&written), None), Ok(tree.root().clone()));

        cut(&mut written["tree"], &choices);
        for tries in [Tries::new(2), Tries::new(99)] {
            let lost = codes.iter().find(|code| play(&game, &read(&written), tries, code).is_none());
            let named = match solver.replay(&game, read(&written), Some(tries)) {
                Err(ReplayError::Lost(code, _)) => Some(code),
                replayed => replayed.map(|_| None).unwrap(),
            };
            prop_assert_eq!(named.as_ref(), lost);
        }
    }

    #[test]
    fn a_search_that_is_taken_up_again_ends_as_well(game in tiny_game(), reports in 0..60usize) {
        for goal in [Goal::Mean, Goal::Worst, Goal::Wins(Tries::new(2).with_questions())] {
            let mut file = None;
            resume(&game, goal, &mut file, reports);
            let (tree, _) = resume(&game, goal, &mut file, usize::MAX);
            let whole = Solver::new().tree(&game, goal).unwrap().unwrap();
            prop_assert_eq!((tree.value(), tree.bound()), (whole.value(), whole.bound()));
        }
    }
}

#[test]
fn short_runs_add_up_to_a_proof_that_none_could_make() {
    let game = board(3, 9, FREE, Scoring::BlackWhite);
    let (_, whole) = resume(&game, Goal::Mean, &mut None, usize::MAX);
    // Each run must fill its table again, with a report for each code.
    let (mut file, reports) = (None, 729 + (whole - 729) * 2 / 3);
    let runs = (0..10).map(|_| resume(&game, Goal::Mean, &mut file, reports).0);
    let gaps: Vec<_> = runs.map(|tree| (tree.value() - 3596, 3596 - tree.bound())).collect();
    assert!(gaps[0] != (0, 0) && gaps.ends_with(&[(0, 0)]), "{gaps:?}");
    assert!(gaps.is_sorted_by(|a, b| a.0 >= b.0 && a.1 >= b.1), "{gaps:?}");
}

const SMALL: &str = "--pegs 1-3 --length 3 --score black-white";

fn tree(flags: &str, file: &std::path::Path) -> Run {
    run(&[words(&format!("tree {flags}")), vec![file.to_str().unwrap()]].concat(), "")
}

#[test]
fn check_trusts_no_figure_and_names_a_code_that_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.json");
    let mut written = run(&words(&format!("tree {SMALL} --json")), "").json();
    written["total"] = json!(1);
    fs::write(&path, format!("\u{feff}{written:#}")).unwrap();
    let replayed = tree(&format!("{SMALL} --json --check"), &path).json();
    assert_eq!(replayed, json!({"total": 73, "games": 27, "worst": written["worst"]}));
    tree(&format!("{SMALL} --tries 2 --check"), &path).fails(1, "the tries run out");
    tree("--pegs 1-4 --length 3 --score black-white --check", &path)
        .fails(1, "not win against 1 1 4");
    tree("--bag 1-3 --length 3 --score black-white --check", &path).fails(1, "not legal");
    tree("--pegs a-c --length 3 --score black-white --check", &path).fails(2, "no peg");
    tree("--pegs 1-3 --length 3 --check", &path).fails(2, "kind of score");
    fs::write(&path, "[".repeat(100_000)).unwrap();
    tree(&format!("{SMALL} --check"), &path).fails(2, "300 moves");

    let asking = "--pegs a,b --length 1 --tries 1 --with-questions";
    fs::write(&path, run(&words(&format!("tree {asking} --goal wins --json")), "").answer())
        .unwrap();
    tree(&format!("{asking} --check"), &path).says("2 guesses for 2 codes");
    tree("--pegs a,b --length 1 --check", &path).fails(1, "out of turn");

    let long = "--pegs 1-200 --length 1";
    fs::write(&path, run(&words(&format!("tree {long} --json")), "").answer()).unwrap();
    tree(&format!("{long} --check"), &path).says("200 at worst");
}

#[test]
fn save_opens_only_its_own_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.json");
    let first = tree(&format!("{SMALL} --save"), &path);
    assert_eq!(first.says("fewer than 73").out, tree(&format!("{SMALL} --save"), &path).out);
    tree(&format!("{SMALL} --check"), &path).says("73 guesses");

    let saved = fs::read_to_string(&path).unwrap();
    for (text, flags, cause) in [
        (saved.clone(), "--pegs 1-4 --length 3 --score black-white", "another game"),
        (saved.clone(), "--pegs 1-3 --length 3", "another game"),
        (saved.clone(), &format!("{SMALL} --first 111"), "another first guess"),
        (saved.clone(), &format!("{SMALL} --goal worst"), "another goal"),
        (saved.replace("\"bound\":73", "\"bound\":74"), SMALL, "damaged"),
        (saved.replace("\"format\":1", "\"format\":2"), SMALL, "later release"),
        ("my notes".to_owned(), SMALL, "not a saved search"),
    ] {
        fs::write(&path, &text).unwrap();
        tree(&format!("{flags} --save"), &path).fails(2, cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    tree(&format!("{SMALL} --save"), &folder.path().join("no/folder")).fails(2, "cannot save");
}

#[test]
fn a_search_of_format_1_opens() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_str!("search-format-1.json")).unwrap();
    tree(&format!("{SMALL} --save"), file.path())
        .says("proved best: no strategy takes fewer than 73");
}
