//! Lines of a game in which each place has its own options, so that a name means a peg only there.

use super::row::{Reading, Row};
use super::{Cast, LineReader, Said, Written, clue_span, labels, wrong_length};
use crate::code::read::ReadError;
use crate::code::read::layout::Form;
use crate::code::read::sheet::pegs::Pegs;
use crate::code::read::sheet::score::{Score, no_score};
use crate::code::read::sheet::token::{Line, Token, cells, extent, joined};
use crate::code::{Bag, Peg};

/// The clue of a line. If it has none, the error is that of its last cut into a label and the rest.
pub fn clue(reader: &LineReader, line: &Line) -> Result<Written, ReadError> {
    let written = |label, line: &Line| {
        let row =
            Row { tokens: line.row()?, line: line.clone(), pegs: reader.pegs, cast: &reader.cast };
        let said = said(&row)?;
        Ok(Written { said, form: Form::Plain, label, span: clue_span(&row) })
    };
    let labels = labels(&reader.row(line)?).into_iter();
    labels
        .fold(written(None, line), |found, (label, rest)| found.or_else(|_| written(label, &rest)))
}

fn said(row: &Row) -> Result<Said, ReadError> {
    let Row { line, tokens, cast, .. } = row;
    if let Some(place) = row.verb().and_then(|verb| cast.place(&joined(&tokens[..verb]))) {
        let bag = Bag::unlimited(cast.options[place].all().iter().copied());
        let bag = bag.map_err(|error| line.refuse(error))?;
        let pegs = &Pegs::of(&bag);
        let row = Row { tokens: pegs.row(line)?, line: line.clone(), pegs, cast };
        return Ok(Said::Facts(vec![row.fact()?]));
    }
    let length = cast.options.len();
    let answers = match cells(tokens).count() {
        all if all == length + 1 => cells(tokens).take(length).map(<[_]>::len).sum(),
        _ => length.min(tokens.len()),
    };
    let (answers, score) = tokens.split_at(answers);
    let pegs = guess(cast, line, answers)?;
    let score_span = if score.is_empty() { extent(tokens) } else { extent(score) };
    let score = Score::of_tokens(score)
        .ok_or_else(|| no_score(&joined(score)).at(line.text, score_span.clone()))?;
    Ok(Said::Guess(Reading::new(pegs, score, score_span)))
}

/// An answer for each place. One that has blanks needs quotes, or commas round it.
pub fn guess(cast: &Cast, line: &Line, tokens: &[Token]) -> Result<Vec<Option<Peg>>, ReadError> {
    let length = cast.options.len();
    let answers: Vec<_> = match cells(tokens).count() {
        all if all == length => cells(tokens).collect(),
        _ => tokens.chunks(1).collect(),
    };
    if answers.len() != length {
        return Err(line.blame(wrong_length(answers.len(), length, "")));
    }
    let peg = |(place, answer): (usize, &[Token])| {
        let (name, options) = (joined(answer), &cast.options[place]);
        // A colon may part the last answer from a sentence.
        let is_parted = place + 1 == length && options.find(&name).is_none();
        let name = name.strip_suffix(':').filter(|_| is_parted).unwrap_or(&name);
        match options.peg(name).filter(|_| !answer[0].is_keyword("_")) {
            Some(peg) => Ok(Some(peg)),
            None if name.is_empty() || name == "_" => Ok(None),
            None => Err(options.unknown(name, "option").at(line.text, extent(answer))),
        }
    };
    answers.into_iter().enumerate().map(peg).collect()
}
