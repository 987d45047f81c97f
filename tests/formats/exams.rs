//! Exams whose answers are texts, so that each question has its own options.

use std::collections::BTreeSet;

use surmise::code::edit::{self, Edit, EditError};
use surmise::code::read::{self, ErrorKind, Overrides, Setting};
use surmise::code::{Change, Clue, Reply, Solver, write};

use crate::{Dice, game};

/// Questions share some of these, and a spreadsheet or a sheet could mistake others.
const POOLS: [&[&str]; 6] = [
    &["Mars", "Venus", "Jupiter"],
    &["True", "False"],
    &["CO", "Co", "Na"],
    &["2, 3", "3; 4", "10"],
    &["Mars", "He said \"no\"", "is not"],
    &["A-F", "# 1", "1*3"],
];

/// The layouts: the headings and cells before the answers, and what follows each of those.
fn export(layout: usize, rows: &[(Vec<&str>, usize)]) -> String {
    let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
    let length = rows[0].0.len();
    let heading = |number: usize| match layout {
        0 => format!(",What is {number} + {number}?"),
        1 => format!(",Topic {number}?,Topic {number}? [Score],Topic {number}? [Feedback]"),
        2 => format!(",Response {number}"),
        _ => format!(",901{number}: Topic?,1.0"),
    };
    let [start, end] = [
        ["Timestamp,Email Address,Score", ""],
        ["Timestamp,Total score", ""],
        ["Last name,Status,Grade/10.00", ""],
        ["name,id,section", ",n correct,n incorrect,score"],
    ][layout];
    let mut text = format!("{start}{}{end}\n", (1..=length).map(heading).collect::<String>());
    for (answers, right) in rows {
        let after = ["", ",-- / 1,", "", ",0.0"][layout];
        let cells: String =
            answers.iter().map(|answer| format!(",{}{after}", quoted(answer))).collect();
        text += &match layout {
            0 => format!("3/14/2025,s@example.com,{right} / {length}{cells}\n"),
            1 => format!("2025/03/14,{right}.00 / {length}{cells}\n"),
            2 => format!("Lee,Finished,{:.2}{cells}\n", 10.0 * *right as f64 / length as f64),
            _ => format!("Ann Lee,4100,Bio{cells},{right},{},{right}.0\n", length - right),
        };
    }
    text
}

/// The keys that fit, by trying every one.
fn keys(options: &[BTreeSet<&str>], rows: &[(Vec<&str>, usize)]) -> usize {
    let keys = options.iter().fold(vec![Vec::new()], |keys, options| {
        keys.iter()
            .flat_map(|key| options.iter().map(move |&option| [&key[..], &[option]].concat()))
            .collect()
    });
    let fits = |key: &&Vec<&str>| {
        rows.iter().all(|(answers, right)| {
            answers.iter().zip(*key).filter(|(one, other)| one == other).count() == *right
        })
    };
    keys.iter().filter(fits).count()
}

#[test]
fn each_question_has_the_options_in_its_column() {
    for seed in 0..80 {
        let mut dice = Dice::new(seed);
        let pools: Vec<_> = (0..3 + dice.below(3)).map(|_| dice.pick(&POOLS)).collect();
        let key: Vec<_> = pools.iter().map(|pool| dice.pick(pool)).collect();
        let row = |_| {
            let answers: Vec<_> = pools.iter().map(|pool| dice.pick(pool)).collect();
            let right = answers.iter().zip(&key).filter(|(one, other)| one == other).count();
            (answers, right)
        };
        let rows: Vec<_> = (0..3).map(row).collect();
        let (layout, only_seen) = (seed as usize % 4, seed % 8 > 3);
        let own = |place: usize| {
            let mut seen: BTreeSet<_> = rows.iter().map(|(answers, _)| answers[place]).collect();
            if !only_seen && seen != BTreeSet::from(["True", "False"]) {
                seen.insert("(other)");
            }
            seen
        };
        let options: Vec<_> = (0..pools.len()).map(own).collect();

        let text = export(layout, &rows);
        let mut overrides = Overrides::new().with(Setting::Spelling, "exact");
        for (is_set, setting, value) in
            [(layout == 2, Setting::EqualPoints, "yes"), (only_seen, Setting::Options, "seen")]
        {
            overrides = if is_set { overrides.with(setting, value) } else { overrides };
        }
        let document =
            read::parse(&text, &overrides).unwrap_or_else(|error| panic!("{text}{error}"));
        let exam = document.game();
        assert_eq!(Solver::new().count(exam).unwrap(), keys(&options, &rows).into(), "{text}");
        assert_eq!(game(write::document(&document)).as_ref(), Ok(exam), "{text}");

        // An earlier moment has the same options, as each step of the whole has.
        assert_eq!(*document.after("2").unwrap().game(), exam.after(2), "{text}");

        // An edit keeps the export's form, whatever its marks are out of.
        let Clue::Guess { pegs, .. } = exam.clues()[0].clone() else { unreachable!() };
        let clue = Clue::Guess { pegs, reply: Reply::Right(2) };
        let longer =
            edit::apply(&text, &overrides, &Edit::Add { clue: clue.clone(), label: None }).unwrap();
        assert!(longer.starts_with(&text), "{longer}");
        assert_eq!(read::parse(&longer, &overrides).unwrap().game().clues()[3], clue);
    }
}

#[test]
fn answers_that_differ_in_case_or_a_full_stop_are_asked_about() {
    let quiz = |answer: &str| format!("Q1,Q2,Score\nÉire,True,1\n{answer},false,1");
    for answer in ["éire", "ÉIRE", "Éire.", "éire .", "Éｉｒｅ"] {
        let question = game(quiz(answer)).unwrap_err();
        assert_eq!(question.cause(), format!("is `{answer}` the same answer as `Éire`?"));
        let [loose, exact] = [0, 1].map(|choice| {
            let overrides = question.choices()[choice].apply(Overrides::new());
            read::parse(&quiz(answer), &overrides).unwrap().into_game()
        });
        assert_eq!(Ok(loose), game(quiz("Éire")));
        assert_eq!(exact.options().unwrap()[0], ["Éire", answer, "(other)"]);
    }
}

#[test]
fn two_hundred_questions_are_within_the_limits() {
    let headings: String = (1..=200).map(|number| format!(",Q{number}")).collect();
    let row =
        |row| format!("0{}\n", (0..200).map(|at| format!(",text {at}.{row}")).collect::<String>());
    let exam = game(format!("Score{headings}\n{}", (0..5).map(row).collect::<String>())).unwrap();
    assert_eq!((exam.length(), exam.bag().kinds(), exam.peg_name(7, 2)), (200, 6, "text 7.2"));
    assert_eq!(Solver::new().count(&exam).unwrap(), 1u8.into());
}

#[test]
fn pegs_are_never_offered_from_the_guesses() {
    for text in [
        "Q1,Q2,Score\nA,B,1",
        "1234 2\n5678 1",
        "Guess,Score\n1234,1",
        "P1,P2,Black,White\nred,blue,1,0",
        "Ann,Bea,Beams\nAl,Bo,1",
    ] {
        let error = game(text).unwrap_err();
        assert_eq!((error.kind(), error.choices()), (ErrorKind::Undeclared, &[][..]), "{text}");
    }
}

#[test]
fn a_spreadsheet_stays_one() {
    let (table, overrides) = (
        "Name,Version,Q1,Q2,Score\r\nAnn,1,A,B,1\r\nBob,2,B,B,0\r\n",
        Overrides::new().bag("A-C").with(Setting::Where, "Version=1"),
    );
    let apply = |edit| edit::apply(table, &overrides, &edit);
    let added =
        Edit::Add { clue: Clue::guess(&[2, 1], Reply::Right(0)), label: Some("Lee, Cy".into()) };
    assert_eq!(apply(added), Ok(table.replace("Bob", "\"Lee, Cy\",1,C,B,0\r\nBob")));
    let fact = Edit::Add { clue: Clue::Is { place: 0, peg: 0 }, label: None };
    assert_eq!(
        [apply(fact), apply(Edit::Change(Change::Repeats))],
        [Err(EditError::NoRow), Err(EditError::NoRow)]
    );
}
