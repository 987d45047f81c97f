//! Seeded properties: every spelling of a game reads the same, and so does what is written.

use surmise::code::{Bag, Clue, Copies, Game, Reply, Scoring, write};

use crate::{Dice, game};

impl Dice {
    fn awkward_names(&mut self) -> Vec<&'static str> {
        let all = "is|not|alone|shared|by|black|white|right|b|B|a|c|0|1|2|3|01|_|?|#|C#|\"|a\"b|a b|\
                   a\u{a0}b| |pegs:|A-F|a*2|,|;|=|->|(|é|E\u{301}|ß|ss|1A2B|Score";
        let share = 3 + self.below(12);
        let mut names: Vec<_> = all.split('|').filter(|_| self.below(share) == 0).collect();
        let turn = self.below(names.len() + 1);
        names.rotate_left(turn);
        names
    }

    fn guess(&mut self, game: &Game) -> Clue {
        let choices: Vec<_> = game.bag().pegs().map(Some).chain([None]).collect();
        let right = self.below(game.length() + 1);
        let marks = Reply::BlackWhite { right, misplaced: self.below(game.length() - right + 1) };
        let pegs = (0..game.length()).map(|_| self.pick(&choices)).collect();
        Clue::Guess { pegs, reply: self.pick(&[Reply::Right(right), marks, Reply::Hidden]) }
    }

    fn score(&mut self, reply: Reply, length: usize) -> String {
        let spellings = match reply {
            Reply::Right(_) => "R|;R correct|R right|= R|-> R|R beams|N wrong",
            Reply::Hidden => "?",
            // `0/4` is also none out of four.
            _ if reply.misplaced() == Some(length) => "R M|RAMB",
            _ => "R M|R/M|R-M|(R,M)|RAMB|Rb Mw|Mw Rb|R black M white|R bull, M cows",
        };
        let (right, misplaced) = (reply.right().unwrap_or(0), reply.misplaced().unwrap_or(0));
        self.pick(&spellings.split('|').collect::<Vec<_>>())
            .replace('R', &right.to_string())
            .replace('M', &misplaced.to_string())
            .replace('N', &(length - right).to_string())
    }

    fn encoded(&mut self, text: &str) -> Vec<u8> {
        let text =
            text.replace('\n', self.pick(&["\n", "\r\n", "\r", " \n\n", " # note\n", ",,\n"]));
        let text = text.replace(' ', self.pick(&[" ", "  ", "\u{a0}"]));
        let text = self.pick(&[text.to_uppercase(), text.to_lowercase(), text]);
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        self.pick(&[
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            marked.clone().into(),
            text.into(),
        ])
    }
}

#[test]
fn a_written_sheet_reads_as_the_same_game() {
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let copies =
            [Copies::UNLIMITED, Copies::at_most(1), Copies::at_most(0), Copies::between(1, 2)];
        let variety = 1 + dice.below(4);
        let kinds =
            dice.awkward_names().into_iter().map(|name| (name, dice.pick(&copies[..variety])));
        let scorings = [Scoring::Right, Scoring::Wrong, Scoring::BlackWhite];
        let written = Game::with_places(Bag::new(kinds).unwrap(), dice.awkward_names()).unwrap();
        let mut written = written.with_scoring(dice.pick(&scorings));
        for _ in 0..dice.below(6) {
            let (place, peg) = (dice.below(written.length() + 1), dice.below(4) as u8);
            let shared = Clue::SharedBy { place, places: 1 + dice.below(2) };
            let clues =
                [dice.guess(&written), Clue::Is { place, peg }, Clue::IsNot { place, peg }, shared];
            // A clue that does not suit the game is left out.
            written.push(dice.pick(&clues)).ok();
        }
        let text = write::sheet(&written);
        assert_eq!(game(&text), Ok(written), "{text}");
    }
}

#[test]
fn every_spelling_reads_the_same_or_is_asked_about() {
    let mut asked = 0;
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let names = dice.pick(&["0 1 2 3", "a b w", "black white cow"]);
        let mut meant =
            Game::new(Bag::unlimited(names.split(' ')).unwrap(), 1 + dice.below(5)).unwrap();
        let has_length = dice.below(2) == 0;
        let mut text = format!("pegs: {names}\n");
        if has_length {
            text += &format!("length: {}\nscore: right\n", meant.length());
        }
        for _ in 0..=dice.below(4) {
            let clue = dice.guess(&meant);
            let Clue::Guess { pegs, reply } = &clue else { unreachable!() };
            let gaps = [" ", ",", ", ", ";", "\t", ""];
            let gap = dice.pick(&gaps[..if names.len() < 9 { 6 } else { 5 }]);
            let score = dice.score(*reply, meant.length());
            text += &format!("{} {score}\n", write::code(&meant, pegs).replace(' ', gap));
            meant.push(clue).unwrap();
        }
        match game(dice.encoded(&text)) {
            Ok(read) => assert_eq!(read.clues(), meant.clues(), "{text}"),
            Err(error) => {
                assert!(!has_length && !error.choices().is_empty(), "{text}\n{error}");
                asked += 1;
            }
        }
    }
    assert!((1..300).contains(&asked), "{asked}");
}

#[test]
fn a_course_file_is_written_back_as_it_was() {
    let text = "4\n1 1 2 255\n2\n1\n255 1 1\n";
    assert_eq!(write::course(&game(text).unwrap()).unwrap(), text);
    let whites = game("pegs: a b\nab 1 0").unwrap();
    assert_eq!(write::course(&whites), Err(write::CourseError::Clue));
}
