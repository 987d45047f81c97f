//! Whatever Surmise writes reads back as the same game.

use surmise::code::read::{self, Overrides};
use surmise::code::{Bag, Clue, Game, Peg, Reply, Solver, prose, write};

use crate::{Dice, cases, game, outcome};

#[test]
fn a_puzzle_reads_back_in_every_format() {
    let boards = [
        "bag: 0-9\nlength: 3\nscore: black-white",
        "pegs: 1-4\nlength: 4\nscore: black-white",
        "pegs: a-d\nlength: 3\nscore: right",
        "pegs: red \"sky blue\" and one\nlength: 3\nscore: black-white",
        "bag: 1*2 2*1..2 3*any 4*1..1\nlength: 3\nscore: right",
        "places: Ann Bea \"Mary Jo\" Dee\nbag: Al Bo Cy \"J-P\"\nscore: right",
        "options: Mars \"2, 3\" or | True False | \"(other)\" x\nplaces: Q1 2 \"Why?\"",
        "people: Ash Bo Cy Di Ed Flo",
        "words: ant bat cab dog eel fog\nscore: common",
    ];
    let solver = Solver::new().threads(1);
    for (board, seed) in boards.iter().flat_map(|board| (0..6).map(move |seed| (board, seed))) {
        let puzzle = solver.puzzle(&game(board).unwrap(), seed).unwrap();
        let meant = puzzle.game().clone();
        assert_eq!(game(write::sheet(&meant)).as_ref(), Ok(&meant));
        if let Ok(text) = write::course(&meant) {
            assert_eq!(outcome(text), "1");
        }
        let text = prose::puzzle(&solver.worked(puzzle).unwrap());
        let read =
            read::parse(&text, &Overrides::new()).unwrap_or_else(|error| panic!("{text}{error}"));
        // Sentences do not say how later guesses would be scored.
        assert_eq!(
            read.game().clone().with_scoring(meant.scoring()).after(0),
            meant.after(0),
            "{text}"
        );
        let meaning = |clue: &Clue| prose::clue(&meant, clue);
        assert!(
            read.game().clues().iter().map(meaning).eq(meant.clues().iter().map(meaning)),
            "{text}"
        );
        assert_eq!(solver.count(read.game()).unwrap(), 1u8.into(), "{text}");
    }
}

#[test]
fn what_check_prints_is_the_same_game() {
    for (path, overrides) in cases("read") {
        let Ok(document) = read::document(&std::fs::read(&path).unwrap(), &overrides) else {
            assert!(path.contains("quiz."), "only a workbook may need a feature: {path}");
            continue;
        };
        assert_eq!(game(write::document(&document)).as_ref(), Ok(document.game()), "{path}");
    }
}

#[test]
fn any_name_reads_back_as_that_name() {
    const NAMES: &str = "1*3|8|J-P|1-6|Lee, Cy|a \"b\"|\"|_|#1|is|and|are|first|place 1|Chris S|0-9*2|?|-|NA|●|Blank|a;b|x:y|(other)|seen|Code|Clue|1..3|blackout|“q”";
    let all: Vec<_> = NAMES.split('|').collect();
    for seed in 0..600 {
        let mut dice = Dice::new(seed);
        let mut some = |count: usize| {
            let mut left = all.clone();
            (0..count).map(|_| left.remove(dice.below(left.len()))).collect::<Vec<_>>()
        };
        let size = 1 + seed as usize % 4;
        let mut names = some(2 * size + 1);
        let (label, places) = (names.pop(), names.split_off(size));
        let board =
            game(format!("places: {}\nbag: {}", write::names(&places), write::names(&names)));
        assert_eq!(
            board,
            Ok(Game::with_places(Bag::distinct(names.clone()).unwrap(), places.clone()).unwrap())
        );
        let exam = Game::of_questions(places.iter().map(|&place| (place, some(size)))).unwrap();

        for board in [board.unwrap(), exam] {
            let night: Vec<Peg> = (0..size as Peg).rev().collect();
            let mut meant = board.clone();
            let clues = [
                Clue::guess(&night, Reply::Right(0)),
                Clue::IsNot { place: 0, peg: 0 },
                Clue::Is { place: size - 1, peg: 0 },
            ];
            clues.iter().for_each(|clue| meant.push(clue.clone()).unwrap());
            let lines: String =
                clues.iter().map(|clue| write::labelled(&board, clue, label) + "\n").collect();
            for text in [write::sheet(&meant), write::sheet(&board) + &lines] {
                assert_eq!(game(&text).as_ref(), Ok(&meant), "{text}");
            }
            if board.options().is_none() && prose::has_couples(&board) {
                let couples = format!("{}: 0", write::couples(&board, &night));
                assert_eq!(read::clue(&board, &couples).as_ref(), Ok(&clues[0]), "{couples}");
            }
        }
    }
}

#[test]
fn facts_mean_what_reasons_say() {
    type Test = fn(&[Peg]) -> bool;
    fn copies(code: &[Peg], peg: Peg) -> usize {
        code.iter().filter(|&&held| held == peg).count()
    }
    let facts: [(&str, Test); 14] = [
        ("4 is not in the code", |code| !code.contains(&4)),
        ("0, 1, 2 and 4 are not in the code.", |code| code == [3, 3, 3]),
        ("only 1 and 2 can be in the code", |code| code.iter().all(|peg| [1, 2].contains(peg))),
        ("2 is in the code", |code| code.contains(&2)),
        ("2 and 3 are in the code", |code| code.contains(&2) && code.contains(&3)),
        ("2 is in the code at least twice", |code| copies(code, 2) >= 2),
        ("2 is in the code at least three times", |code| copies(code, 2) == 3),
        ("place 1 is not 4", |code| code[0] != 4),
        ("Place 3 is 1, 2 or 4.", |code| [1, 2, 4].contains(&code[2])),
        ("1 is second", |code| code[1] == 1),
        ("1 is first and third", |code| code[0] == 1 && code[2] == 1),
        ("2 is not first or second", |code| code[0] != 2 && code[1] != 2),
        ("1 and 3 are not third", |code| code[2] != 1 && code[2] != 3),
        ("place 1 and place 2 are not 0 or 4", |code| {
            code[..2].iter().all(|peg| ![0, 4].contains(peg))
        }),
    ];
    let board = game("pegs: 0-4\nlength: 3").unwrap();
    for (fact, holds) in facts {
        // The guess tells nothing, but is all that shows the length.
        for read in [game(format!("pegs: 0-4\n{fact}\n0 1 2 ?")), board.assume(fact)] {
            let read = read.unwrap_or_else(|error| panic!("{fact}: {error}"));
            for code in (0..125).map(|number| [number / 25, number / 5 % 5, number % 5]) {
                assert_eq!(read.fits(&code), holds(&code), "{fact}: {code:?}");
            }
        }
    }
    assert_eq!(outcome("places: Ann Bea Cat\nbag: Al Bo Cy\nAnn and Bea are not Al"), "2");
    assert!(outcome("pegs: 0-4\nlength: 3\n2 is in the code at most once").contains("in the bag"));
}

#[test]
fn a_blackout_counts_the_couples_that_earlier_facts_confirm() {
    let show = "places: Ann Bea Cat Dee\nbag: Al Bo Cy Dan";
    for (rules, before, night, right) in [
        (show, "", "Al Bo Cy Dan blackout", 0),
        (show, "Ann is Al\nAnn & Al: match\nBea is not Bo", "Al Bo Cy Dan: Blackout", 1),
        (show, "Ann is Al\nBo & Bea: match", "Ann & Al, Bea & Bo, Cat & Dan: black out", 2),
        (show, "Ann is Bo", "Ann-Al Bea-Bo black-out", 0),
        (
            "people: Ash Bo Cy Di Ed Flo",
            "Bo is Ash\nAsh is Bo",
            "Ash & Bo, Cy & Di, Ed & Flo: blackout",
            1,
        ),
        (show, "Ann,Bea,Cat,Dee,Beams\nAnn is Al", "Al,Bo,Cy,Dan,blackout", 1),
    ] {
        let read = game(format!(
            "{rules}\n{before}\n{night}\n{}",
            if rules == show { "Cat is Cy" } else { "Cy is Di" }
        ))
        .unwrap();
        let [.., Clue::Guess { reply, .. }, _] = read.clues() else { panic!("{night}") };
        assert!(
            matches!(*reply, Reply::Right(count) | Reply::Couples(count) if count == right),
            "{night}"
        );
    }
}

#[test]
fn a_saved_game_reads_as_it_always_did() {
    let saved = game(
        "format: 1\npegs: 1-6\nlength: 4\nscore: right\n#1122 1\nBlank: 1 2 3 4   1 right\n1133 01",
    );
    assert_eq!(saved, game("pegs: 1-6\n1234 1\n1133 1"));
}
