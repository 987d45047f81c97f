//! Seeded properties of the forms that people write and export: each reads as its game or is asked
//! about, a slip harms one clue at most, and an edit keeps the form.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use surmise::code::edit::{self, Edit};
use surmise::code::read::{self, Document, Overrides, ReadError};
use surmise::code::{Clue, Peg, Reply, Scoring};

const NAMES: [&str; 6] = ["Ann Lee", "Bob", "#S1042", "O'Neil", "Zoë", "Lee, Cy"];
const WOMEN: [&str; 6] = ["Ann", "Bea", "Cat", "Dee", "Eve", "Fay"];
const MEN: [&str; 6] = ["Al", "Bo", "Cy", "Dan", "Ed", "Finn"];
const STRAYS: [(&str, &str); 4] = [
    ("Timestamp", "3/14/2025 10:0#:11"),
    ("Email Address", "s#@example.com"),
    ("Status", "Finished"),
    ("Duration", "1# mins"),
];

/// A text, the flags that go with it, and the clues that it means. Its last lines are those clues.
#[derive(Clone, Debug)]
struct Written {
    text: String,
    pegs: Option<&'static str>,
    clues: Vec<Clue>,
}

impl Written {
    fn overrides(&self) -> Overrides {
        self.pegs.map_or_else(Overrides::new, |pegs| Overrides::new().pegs(pegs))
    }

    fn read(&self, text: &str) -> Result<Document, ReadError> {
        read::document(text.as_bytes(), &self.overrides())
    }
}

/// A secret and some guesses, of pegs from 0 to 3.
fn rows() -> impl Strategy<Value = (Vec<Peg>, Vec<Vec<Peg>>)> {
    (3..=6usize).prop_flat_map(|length| {
        let row = prop::collection::vec(0..4 as Peg, length);
        (row.clone(), prop::collection::vec(row, 2..=6))
    })
}

fn clues(scoring: Scoring, secret: &[Peg], guesses: &[Vec<Peg>]) -> Vec<Clue> {
    guesses.iter().map(|guess| Clue::guess(guess, scoring.reply(guess, secret))).collect()
}

/// A column of an export. Answers keep their order, wherever they stand.
#[derive(Clone, Copy, Debug)]
enum Field {
    Answer,
    Score,
    Name,
    Stray(usize),
}

fn table() -> impl Strategy<Value = Written> {
    let fields = |length, strays: Vec<usize>| {
        let others =
            [Field::Score, Field::Name].into_iter().chain(strays.into_iter().map(Field::Stray));
        Just(others.chain(vec![Field::Answer; length]).collect::<Vec<_>>()).prop_shuffle()
    };
    let shape = (rows(), prop::sample::subsequence(vec![0, 1, 2, 3], 0..=4))
        .prop_flat_map(move |(rows, strays)| (fields(rows.0.len(), strays), Just(rows)));
    let style = (
        select(&[",", ";", "\t", "|"][..]),
        select(&["Q", "Response ", "Question "][..]),
        select(&["Score", "Total score", "Correct", "Points"][..]),
        select(&["R", "R.00", "R / N", "R.00 / N"][..]),
    );
    (shape, style).prop_map(|((fields, (secret, guesses)), (separator, stem, heading, score))| {
        let line = |cell: &dyn Fn(Field, usize) -> String| {
            let mut answers = 0;
            let mut written = |&field: &Field| {
                answers += usize::from(matches!(field, Field::Answer));
                let cell = cell(field, answers);
                if cell.contains(separator) { format!("\"{cell}\"") } else { cell }
            };
            fields.iter().map(&mut written).collect::<Vec<_>>().join(separator) + "\n"
        };
        let mut text = line(&|field, number| match field {
            Field::Answer => format!("{stem}{number}"),
            Field::Score => heading.to_owned(),
            Field::Name => "Name".to_owned(),
            Field::Stray(stray) => STRAYS[stray].0.to_owned(),
        });
        for (row, guess) in guesses.iter().enumerate() {
            let right = Scoring::Right.reply(guess, &secret).right().unwrap().to_string();
            text += &line(&|field, number| match field {
                Field::Answer => char::from(b'A' + guess[number - 1]).to_string(),
                Field::Score => score.replace('R', &right).replace('N', &secret.len().to_string()),
                Field::Name => NAMES[row].to_owned(),
                Field::Stray(stray) => STRAYS[stray].1.replace('#', &row.to_string()),
            });
        }
        Written { text, pegs: Some("A-D"), clues: clues(Scoring::Right, &secret, &guesses) }
    })
}

/// `@` stands for the row's number, `$` for its pegs, `%` for the length, and `<` and `>` for the
/// right and the misplaced pegs.
fn lines() -> impl Strategy<Value = Written> {
    let forms = [
        ("", "", "Guess @: $ <b >w"),
        ("", ", ", "[$] = < black > white"),
        ("", "", "Try @: $ <S >B"),
        ("", "", "$ >B<H"),
        ("| Guess | Black | White |\n|---|---|---|\n", "", "| $ | < | > |"),
        ("| White | Guess | Black |\n|:-:|:-:|:-:|\n", "", "| > | $ | < |"),
        ("", "", "$ </% correct"),
        ("", "", "$ Likeness=<"),
        ("", " ", "Night @: $ < lights"),
    ];
    (rows(), select(forms.to_vec())).prop_map(|((secret, guesses), (header, gap, form))| {
        let mut text = header.to_owned();
        for (number, guess) in (1..).zip(&guesses) {
            let reply = Scoring::BlackWhite.reply(guess, &secret);
            let pegs: Vec<_> = guess.iter().map(Peg::to_string).collect();
            let values = [number, secret.len(), reply.right().unwrap(), reply.misplaced().unwrap()];
            let fill =
                |line: String, (mark, value): (char, usize)| line.replace(mark, &value.to_string());
            text += &"@%<>".chars().zip(values).fold(form.replace('$', &pegs.join(gap)), fill);
            text.push('\n');
        }
        let scoring = if form.contains('>') { Scoring::BlackWhite } else { Scoring::Right };
        Written { text, pegs: Some("0-3"), clues: clues(scoring, &secret, &guesses) }
    })
}

fn couples() -> impl Strategy<Value = Written> {
    let order = || Just((0..6).collect::<Vec<Peg>>()).prop_shuffle();
    let nights = prop::collection::vec((order(), order(), any::<u8>()), 2..=4);
    let style = select(vec![(" & ", ", ", ": "), ("+", " ", " "), ("-", ", ", " ")]);
    (order(), nights, style).prop_map(|(secret, nights, (link, gap, end))| {
        let mut text = format!("places: {}\nbag: {}\n", WOMEN.join(" "), MEN.join(" "));
        for (night, order, turned) in &nights {
            let couple = |&place: &Peg| {
                let mut names =
                    [WOMEN[usize::from(place)], MEN[usize::from(night[usize::from(place)])]];
                names.rotate_left(usize::from(turned >> place & 1));
                names.join(link)
            };
            let couples: Vec<_> = order.iter().map(couple).collect();
            let beams = Scoring::Right.reply(night, &secret).right().unwrap();
            text += &format!("{}{end}{beams} beams\n", couples.join(gap));
        }
        let nights: Vec<_> = nights.into_iter().map(|(night, ..)| night).collect();
        Written { text, pegs: None, clues: clues(Scoring::Right, &secret, &nights) }
    })
}

fn any_form() -> impl Strategy<Value = Written> {
    prop_oneof![2 => table(), 2 => lines(), 1 => couples()]
}

proptest! {
    #![proptest_config(Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_form_reads_as_its_game(written in any_form()) {
        let read = written.read(&written.text);
        prop_assert_eq!(read.as_ref().map(|read| read.game().clues()), Ok(&written.clues[..]), "{}", written.text);
    }

    #[test]
    fn a_slip_is_refused_or_changes_its_own_clue_alone(
        written in any_form(),
        (clue, at) in any::<(Index, Index)>(),
        slip in select(&["", "x", "9", " ", ",", "A", "-", "#", "\"", "?"][..]),
    ) {
        let mut lines: Vec<String> = written.text.lines().map(str::to_owned).collect();
        let clue = clue.index(written.clues.len());
        let number = lines.len() - written.clues.len() + clue + 1;
        let line = &mut lines[number - 1];
        let (start, letter) = *at.get(&line.char_indices().collect::<Vec<_>>());
        line.replace_range(start..start + letter.len_utf8(), slip);
        // In a sheet, this is how a line is taken out on purpose.
        prop_assume!(!line.starts_with('#'));
        let text = lines.join("\n");
        if let Ok(read) = written.read(&text) {
            let mut clues = read.game().clues().to_vec();
            clues.get_mut(clue).into_iter().for_each(|slipped| *slipped = written.clues[clue].clone());
            prop_assert!(clues == written.clues, "{}\n{}", text, read.game());
        }
    }

    #[test]
    fn an_edited_table_keeps_every_other_cell(written in table(), row: Index) {
        let (clue, reply) = (row.index(written.clues.len()), Reply::Right(0));
        let Clue::Guess { pegs, .. } = written.clues[clue].clone() else { unreachable!() };
        let apply = |edit| edit::apply(&written.text, &written.overrides(), &edit).unwrap();
        let changed = Clue::Guess { pegs, reply };

        let edited = apply(Edit::Replace { index: clue, clue: changed.clone() });
        prop_assert_eq!(edited.len(), written.text.len(), "{}", edited);
        let differing = edited.bytes().zip(written.text.bytes()).filter(|(new, old)| new != old);
        prop_assert!(differing.count() <= 1, "{}", edited);

        let longer = apply(Edit::Add { clue: changed.clone(), label: Some("Di".into()) });
        let read = written.read(&longer).unwrap();
        prop_assert!(longer.starts_with(&written.text), "{}", longer);
        prop_assert_eq!(read.game().clues().last(), Some(&changed));
        prop_assert_eq!(read.label(written.clues.len()), Some("Di"), "{}", longer);
    }
}
