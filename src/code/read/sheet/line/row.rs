//! The readings of some tokens as a guess and a score.
//!
//! Digits can be pegs or scores, so a row may have several. Given the length, it has at most one.

use std::ops::Range;

use super::Cast;
use crate::code::game::limits;
use crate::code::read::sheet::pegs::Pegs;
use crate::code::read::sheet::score::{DASHES, Score};
use crate::code::read::sheet::token::{Line, Token, extent, is_numeral};
use crate::code::{Clue, Game, Peg};

/// No score but a sentence has more tokens.
const SCORE_TOKENS: usize = 7;
/// No sentence has more.
const SENTENCE_TOKENS: usize = 40;
/// The words that number a clue, as in `Hint 2`.
pub const LABEL_WORDS: &str = "clue hint guess try attempt turn round night";
const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// A guess and its score, as one line or row has them.
#[derive(Clone, Debug)]
pub struct Reading {
    pub pegs: Vec<Option<Peg>>,
    pub score: Score,
    /// How many of the first and of the last places are empty cells, which may be mere layout.
    pub margins: (usize, usize),
    /// Where an error in its length is shown.
    pub guess_span: Range<usize>,
    pub score_span: Range<usize>,
}

impl Reading {
    pub fn new(pegs: Vec<Option<Peg>>, score: Score, score_span: Range<usize>) -> Self {
        Self { pegs, score, margins: (0, 0), guess_span: score_span.clone(), score_span }
    }

    pub fn is_possible(&self) -> bool {
        self.pegs.len() <= limits::PLACES && self.score.is_possible(self.pegs.len())
    }

    /// Its score in a game that has the clues before it. A blackout is as many right as the facts
    /// among those confirm.
    pub fn score_after(&self, game: &Game) -> Score {
        if self.score != Score::Blackout {
            return self.score;
        }
        let mut is_confirmed = vec![false; self.pegs.len()];
        for clue in game.clues() {
            let (place, peg) = match *clue {
                Clue::Is { place, peg } => (place, peg),
                Clue::OneOf { place, ref pegs } if pegs.len() == 1 => (place, pegs[0]),
                _ => continue,
            };
            if self.pegs[place] == Some(peg) {
                // A couple of a pairing counts once, whichever way round it was confirmed.
                is_confirmed[if game.is_pairing() { place.min(peg.into()) } else { place }] = true;
            }
        }
        Score::Right(is_confirmed.iter().filter(|&&is_confirmed| is_confirmed).count())
    }

    /// The reading with so many places, if need be without its margins.
    fn with_length(&self, length: usize) -> Option<Self> {
        let (left, right) = self.margins;
        let kept = match self.pegs.len() {
            all if all == length => 0..all,
            all if all == length + left + right => left..all - right,
            _ => return None,
        };
        Some(Self { pegs: self.pegs[kept].to_vec(), ..self.clone() })
    }
}

/// A line, or what follows its label, as tokens.
pub struct Row<'p, 'a> {
    pub line: Line<'a>,
    pub tokens: Vec<Token<'a>>,
    pub pegs: &'p Pegs<'p>,
    pub cast: &'p Cast<'p>,
}

impl<'p, 'a> Row<'p, 'a> {
    /// The row that starts at this byte of the same line.
    fn from(&self, start: usize) -> Option<Self> {
        let line = self.line.from(start);
        Some(Self { tokens: self.pegs.row(&line).ok()?, line, ..*self })
    }

    pub fn with_tokens(&self, tokens: Vec<Token<'a>>) -> Self {
        Self { line: self.line.clone(), tokens, ..*self }
    }

    /// Whether the token at this index is one of a list of keywords.
    pub fn has_at(&self, index: usize, keywords: &str) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is_any(keywords))
    }

    /// The same row, less what stands round its guess: a word such as `Code` before it, and
    /// brackets round it or round each of its pegs.
    pub fn bare(self) -> Self {
        let row = self.without_lead_word().unwrap_or(self);
        row.without_brackets().unwrap_or(row)
    }

    fn without_lead_word(&self) -> Option<Self> {
        let [word, next, ..] = &self.tokens[..] else { return None };
        let is_code = word.is_any("code combination");
        if !(is_code || word.is_any(LABEL_WORDS)) || self.pegs.are_in(word) || next.is_keyword("is")
        {
            return None;
        }
        let rest = self.from(next.span.start)?;
        let first = rest.tokens.first()?;
        // `Guess 1` may be a label, so a guess whose pegs stand apart cannot follow that word.
        let is_guess = self.pegs.run(first).is_some_and(|pegs| pegs.len() > 2)
            || is_code && self.pegs.are_in(first)
            || first.word.starts_with(BRACKETS.map(|(open, _)| open));
        is_guess.then_some(rest)
    }

    /// The same row with its score last, if it is a sentence or the like and then a guess.
    pub fn turned_round(&self) -> Option<Self> {
        let first = self.tokens.first()?;
        if self.pegs.one(first).is_some() && !is_numeral(&first.word) {
            return None;
        }
        // The longest score first, so that none of it is taken for a peg.
        let ends = self.tokens.iter().take(SENTENCE_TOKENS).rev();
        let is_word =
            |token: &&Token| token.word.ends_with(|letter: char| !letter.is_ascii_digit());
        ends.filter(is_word).find_map(|last| {
            let said = self.line.part(first.span.start..last.span.end);
            let written = said.as_str().trim_end_matches([':', '=', '>', '→', '-', '–', '—', ' ']);
            let said = said.part(said.span.start..said.span.start + written.len());
            let is_sentence = written.split_whitespace().nth(1).is_some()
                && written
                    .ends_with(|letter: char| letter.is_alphabetic() || ".!".contains(letter));
            Score::of_text(written).filter(|score| is_sentence && score.is_worded())?;
            let guess = self.from(last.span.end)?.bare();
            let mut tokens: Vec<_> = guess.tokens.into_iter().skip_while(Token::is_empty).collect();
            self.guess(&tokens).filter(|pegs| pegs.len() > 1)?;
            tokens.extend(said.row().ok()?);
            Some(self.with_tokens(tokens))
        })
    }

    /// The same row, less its brackets and any `'` round the pegs inside them.
    fn without_brackets(&self) -> Option<Self> {
        let first = self.tokens.first().filter(|first| !self.pegs.are_in(first))?;
        let mut rest = self.line.from(first.span.start);
        let (open, close) =
            BRACKETS.into_iter().find(|&(open, _)| rest.as_str().starts_with(open))?;
        let boxed = |rest: &Line<'a>| {
            let inside = rest.as_str().trim_start().strip_prefix(open)?;
            let start = rest.span.end - inside.len();
            let end = start + inside.find(close)?;
            Some((self.pegs.row(&rest.part(start..end)).ok()?, rest.from(end + 1)))
        };
        let is_one_peg =
            |tokens: &[Token]| matches!(tokens, [only] if self.pegs.one(only).is_some());
        let mut tokens;
        (tokens, rest) = boxed(&rest)?;
        if is_one_peg(&tokens) {
            while let Some((peg, after)) = boxed(&rest).filter(|(peg, _)| is_one_peg(peg)) {
                tokens.extend(peg);
                rest = after;
            }
        }
        for token in &mut tokens {
            let name = token.word.strip_prefix('\'').and_then(|word| word.strip_suffix('\''));
            if let Some(name) = name.filter(|_| self.pegs.one(token).is_none()) {
                token.word = name.to_owned().into();
            }
        }
        let score = rest.row().ok()?;
        tokens.extend(score.into_iter().skip_while(Token::is_empty));
        Some(self.with_tokens(tokens))
    }

    /// How many of the first tokens are single pegs.
    pub fn leading_pegs(&self) -> usize {
        self.tokens.iter().take_while(|token| self.pegs.one(token).is_some()).count()
    }

    /// Each way to end the row with a score, as the tokens before it, longest score first.
    pub fn endings(&self) -> impl Iterator<Item = (usize, Score)> {
        let (tokens, near_the_end) = (&self.tokens, self.tokens.len().saturating_sub(SCORE_TOKENS));
        // A sentence follows a run, or the pegs, of which the last may be its count.
        let pegs = self.leading_pegs().max(1);
        let sentences = (pegs - 1..=pegs).filter(move |&start| start < near_the_end);
        sentences.chain(near_the_end..tokens.len()).filter_map(move |start| {
            // A peg such as `right` or `-` is never the start of a score.
            let first = &tokens[start];
            let is_word =
                first.word.starts_with(char::is_alphabetic) || DASHES.contains(&&*first.word);
            let is_peg = is_word && self.pegs.one(first).is_some();
            Some((start, Score::of_tokens(&tokens[start..]).filter(|_| !is_peg)?))
        })
    }

    /// Every reading with known pegs, whatever its length and however high its score.
    fn readings(&self) -> Vec<Reading> {
        self.endings().filter_map(|(start, score)| self.reading(start, score)).collect()
    }

    /// The same, less those without a peg, which only a declared length can justify.
    pub fn guesses(&self) -> Vec<Reading> {
        self.readings().into_iter().filter(|reading| !reading.pegs.is_empty()).collect()
    }

    fn reading(&self, score_start: usize, score: Score) -> Option<Reading> {
        let (guess, score_tokens) = self.tokens.split_at(score_start);
        let pegs = self.guess(guess)?;
        let mut margins = (0, 0);
        if pegs.len() == guess.len() && self.run(guess).is_none() {
            let left = guess.iter().take_while(|token| token.is_empty()).count();
            margins =
                (left, guess[left..].iter().rev().take_while(|token| token.is_empty()).count());
        }
        let score_span = extent(score_tokens);
        let guess_span = if guess.is_empty() { score_span.clone() } else { extent(guess) };
        Some(Reading { pegs, score, margins, guess_span, score_span })
    }

    /// The pegs of these tokens, if they are one word of pegs that are run together.
    pub fn run(&self, tokens: &[Token]) -> Option<Vec<Option<Peg>>> {
        let mut words = tokens.iter().filter(|token| !token.is_empty());
        self.pegs.run(words.next().filter(|_| words.next().is_none())?)
    }

    /// The pegs of these tokens.
    pub fn guess(&self, tokens: &[Token]) -> Option<Vec<Option<Peg>>> {
        self.run(tokens).or_else(|| {
            // Where blanks separate the pegs, tabs only line things up.
            let has_cells = tokens.iter().all(|token| token.starts_cell);
            let is_place =
                |token: &&Token| has_cells || !token.is_empty() || !self.follows_tab(token);
            tokens.iter().filter(is_place).map(|token| self.pegs.one(token)).collect()
        })
    }

    fn follows_tab(&self, token: &Token) -> bool {
        let before = &self.line.text[..token.span.start];
        before.bytes().rev().take(64).find(|&byte| byte != b' ') == Some(b'\t')
    }

    /// The reading with this many places, whose score may yet be too high.
    pub fn with_length(&self, length: usize) -> Option<Reading> {
        let readings = self.readings();
        let exact = readings.iter().find(|reading| reading.pegs.len() == length).cloned();
        exact.or_else(|| readings.iter().find_map(|reading| reading.with_length(length)))
    }
}
