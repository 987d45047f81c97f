//! Tokens as pegs.

use unicode_normalization::UnicodeNormalization;

use super::names::Names;
use super::score::{ARROWS, DASHES};
use super::token::{Line, Token, cells, extent, joined, split_digits};
use crate::code::game::limits;
use crate::code::read::ReadError;
use crate::code::{Bag, Peg};

/// The marks that draw a digit as an emoji's key.
const KEYCAP: [char; 2] = ['\u{fe0f}', '\u{20e3}'];

/// Whether a cell is empty, or holds what exports put in an empty one. `Na` may be an answer.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "--" | "–" | "—" | "NA" | "N/A" | "n/a")
}

/// The names of a bag's pegs, and the ways of writing a guess that they allow.
pub struct Pegs<'a> {
    pub bag: &'a Bag,
    pub names: Names<'a>,
    /// Every name is one character.
    pub can_run_together: bool,
    has_name_with_pipe: bool,
    has_name_with_blank: bool,
    /// What starts a score even when it clings to the guess, being in no name.
    score_starts: Vec<&'static str>,
    /// What `blank:` says is no answer.
    blanks: &'a [String],
}

impl<'a> Pegs<'a> {
    pub fn of(bag: &'a Bag) -> Self {
        let names = Names::new(bag.pegs().map(|peg| bag.name(peg)));
        let is_free =
            |start: &&str| !names.any(|name| name.contains(|letter| start.contains(letter)));
        Self {
            can_run_together: !names.any(|name| name.nfc().nth(1).is_some()),
            has_name_with_pipe: names.any(|name| name.contains('|')),
            has_name_with_blank: names.any(|name| name.contains(char::is_whitespace)),
            score_starts: ARROWS.into_iter().chain(["("]).filter(is_free).collect(),
            bag,
            names,
            blanks: &[],
        }
    }

    /// The same, where these codes leave a place empty, even if they are pegs.
    pub fn with_blanks(self, blanks: &'a [String]) -> Self {
        Self { blanks, ..self }
    }

    /// The value of `blank:` with one more code.
    pub fn blanks_with(&self, code: &str) -> String {
        self.blanks.iter().map(String::as_str).chain([code]).collect::<Vec<_>>().join(",")
    }

    fn is_blank_code(&self, word: &str) -> bool {
        self.blanks.iter().any(|blank| blank.eq_ignore_ascii_case(word))
    }

    /// The tokens of a row, with a cell such as `light blue` as one, and `1234=2` as two.
    pub fn row<'t>(&self, line: &Line<'t>) -> Result<Vec<Token<'t>>, ReadError> {
        let mut tokens = line.row()?;
        if !self.has_name_with_pipe {
            tokens.retain(|token| !token.is_keyword("|"));
        }
        if self.has_name_with_blank && cells(&tokens).nth(1).is_some() {
            tokens = cells(&tokens).flat_map(|cell| self.as_one_name(cell)).collect();
        }
        self.split_dash(line, &mut tokens);
        // After pegs that are run together, a lone dash cannot be meant as an empty place.
        if let [guess, dash, _, ..] = &tokens[..]
            && DASHES.contains(&&*dash.word)
            && self.run(guess).is_some()
        {
            tokens.remove(1);
        }
        // A sentence may follow the guess, so the token that ends the pegs is tried too.
        let near_the_end = tokens.len().saturating_sub(8)..tokens.len();
        let after_pegs = tokens.iter().position(|token| self.one(token).is_none());
        if let Some(index @ 1..) = after_pegs.filter(|&index| tokens[index].suffix == ":") {
            let last = &mut tokens[index];
            (last.suffix, last.span.end) = ("", last.span.end - 1);
            let span = last.span.end..last.span.end + 1;
            let colon =
                Token { word: ":".into(), is_quoted: false, suffix: "", starts_cell: false, span };
            tokens.insert(index + 1, colon);
            return Ok(tokens);
        }
        let clinging = after_pegs.into_iter().chain(near_the_end).find_map(|index| {
            let word =
                Some(&tokens[index]).filter(|token| !token.is_quoted).map(|token| &token.word)?;
            let cut = self.score_starts.iter().filter_map(|start| word.find(start)).min()?;
            Some((index, cut))
        });
        if let Some((index, cut @ 1..)) = clinging {
            split(line, &mut tokens, index, cut);
        }
        Ok(tokens)
    }

    /// Parts a dash from the digits that it clings to, in `682- One digit…` and `682-One digit…`.
    fn split_dash<'t>(&self, line: &Line<'t>, tokens: &mut Vec<Token<'t>>) {
        let [first, _, ..] = &tokens[..] else { return };
        let (digits, rest) = split_digits(&first.word);
        let after = DASHES.iter().find_map(|dash| rest.strip_prefix(dash));
        let cut = digits.len();
        let is_parted = after.is_some_and(|after| after.chars().all(char::is_alphabetic));
        if cut > 1 && is_parted && !first.is_quoted && !self.are_in(first) {
            split(line, tokens, 0, cut);
        }
    }

    fn as_one_name<'t>(&self, cell: &[Token<'t>]) -> Vec<Token<'t>> {
        let (word, span) = (joined(cell).into(), extent(cell));
        let name = Token { word, is_quoted: true, suffix: "", starts_cell: true, span };
        if cell.len() > 1 && self.names.has(&name.word) { vec![name] } else { cell.to_vec() }
    }

    /// Whether a cell of a table is an empty place.
    pub fn is_empty_place(&self, cell: &str) -> bool {
        self.in_cell(cell) == Some(None)
    }

    /// What one token puts in one place: a peg, or nothing.
    pub fn one(&self, token: &Token) -> Option<Option<Peg>> {
        match &*token.word {
            _ if !token.suffix.is_empty() => None,
            "" => Some(None),
            word if self.is_blank_code(word) => Some(None),
            "_" if !token.is_quoted => Some(None),
            word => {
                let peg =
                    self.names.peg(word).or_else(|| self.names.peg(word.trim_end_matches(KEYCAP)));
                peg.map(Some).or((word == "_").then_some(None))
            }
        }
    }

    /// The same for a cell of a table, where a dash too is an empty place, unless it is a peg.
    pub fn in_cell(&self, cell: &str) -> Option<Option<Peg>> {
        // A column of numbers with gaps is often exported as decimals.
        let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<u32>().is_ok());
        let cell = whole.filter(|_| self.names.find(cell).is_none()).unwrap_or(cell);
        if self.is_blank_code(cell) {
            return Some(None);
        }
        self.names.peg(cell).map(Some).or_else(|| (is_blank(cell) || cell == "_").then_some(None))
    }

    /// What one character of a run puts in its place.
    pub fn letter(&self, letter: char) -> Option<Option<Peg>> {
        match &*letter.encode_utf8(&mut [0; 4]) {
            name if name == "_" || self.is_blank_code(name) => Some(None),
            name => self.names.peg(name).map(Some),
        }
    }

    /// How many characters of a word could be part of a run.
    pub fn count_in(&self, word: &str) -> usize {
        word.chars().filter(|&letter| self.letter(letter).is_some()).count()
    }

    /// The pegs of a token such as `RGBY`, `6-8-2` or `6️⃣8️⃣2️⃣`, cut off just past the limit.
    pub fn run(&self, token: &Token) -> Option<Vec<Option<Peg>>> {
        if !self.can_run_together || !token.suffix.is_empty() || self.one(token).is_some() {
            return None;
        }
        let letters = || token.word.nfc().filter(|letter| !KEYCAP.contains(letter));
        let pegs = |step| -> Option<Vec<_>> {
            let letters = letters().step_by(step).take(limits::PLACES + 1);
            letters.map(|letter| self.letter(letter)).collect()
        };
        // With only two pegs, it would be a score.
        let has_dashes = || {
            letters().nth(4).is_some()
                && letters().count() % 2 == 1
                && letters().skip(1).step_by(2).all(|letter| letter == '-')
        };
        pegs(1).filter(|pegs| !pegs.is_empty()).or_else(|| pegs(2).filter(|_| has_dashes()))
    }

    /// Whether the token is a peg or several.
    pub fn are_in(&self, token: &Token) -> bool {
        !token.is_empty() && (self.one(token).is_some() || self.run(token).is_some())
    }

    /// The error for a token that is no peg. In a would-be run, it points at the character.
    pub fn unknown(&self, text: &str, token: &Token, may_be_run: bool) -> ReadError {
        let written = &text[token.span.clone()];

        let is_mostly_pegs = 2 * self.count_in(written) >= written.chars().count();
        if may_be_run && self.can_run_together && !token.is_quoted && is_mostly_pegs {
            let stranger =
                written.char_indices().find(|&(_, letter)| self.letter(letter).is_none());
            if let Some((offset, letter)) = stranger {
                let start = token.span.start + offset;
                let error = self.names.unknown(&letter.to_string(), "peg");
                return error.at(text, start..start + letter.len_utf8());
            }
        }
        self.names.unknown(&joined(std::slice::from_ref(token)), "peg").at(text, token.span.clone())
    }
}

/// Cuts an unquoted token in two, after `cut` bytes.
fn split<'t>(line: &Line<'t>, tokens: &mut Vec<Token<'t>>, index: usize, cut: usize) {
    let whole = tokens[index].clone();
    let middle = whole.span.start + cut;
    let part = |span: std::ops::Range<usize>, starts_cell| Token {
        word: line.text[span.clone()].into(),
        span,
        starts_cell,
        ..whole.clone()
    };
    let parts =
        [part(whole.span.start..middle, whole.starts_cell), part(middle..whole.span.end, false)];
    tokens.splice(index..=index, parts);
}
