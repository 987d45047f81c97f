//! Facts as reasoning words them, of which a line may hold several: `6 is not first or second`,
//! `Ann and Bea are not Al`, `3 and 6 are not in the code`.

use super::fact::ISNT;
use super::row::Row;
use crate::code::read::ReadError;
use crate::code::read::sheet::score::atoms;
use crate::code::read::sheet::sentence;
use crate::code::read::sheet::token::{Token, cells, joined};
use crate::code::{Clue, Peg, Reply};

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";

/// A row, cut at its verb.
struct Statement<'t, 'a> {
    subjects: Vec<&'t [Token<'a>]>,
    is_true: bool,
    /// After `only`, it is about all the pegs that are not named.
    is_about_others: bool,
    rest: &'t [Token<'a>],
}

impl Statement<'_, '_> {
    /// The words after `in the code`, if the rest starts so.
    fn after_code(&self) -> Option<String> {
        let words = joined(self.rest).to_lowercase();
        let after = words.trim_end_matches('.').strip_prefix("in the code")?;
        self.rest.iter().all(|token| !token.is_quoted).then(|| after.trim().to_owned())
    }
}

impl<'a> Row<'_, 'a> {
    fn statement(&self) -> Option<Statement<'_, 'a>> {
        let is_verb = |token: &Token| token.is_any("is are can") || token.is_any(ISNT);
        let (list, rest) = self.tokens.split_at(self.tokens.iter().position(is_verb)?);
        let (list, is_true, is_about_others, rest) = match (list, rest) {
            ([only, list @ ..], [can, be, rest @ ..])
                if only.is_keyword("only") && can.is_keyword("can") && be.is_keyword("be") =>
            {
                (list, false, true, rest)
            }
            (_, [can, ..]) if can.is_keyword("can") => return None,
            (_, [_, not, rest @ ..]) if not.is_keyword("not") => (list, false, false, rest),
            _ => (list, !rest[0].is_any(ISNT), false, &rest[1..]),
        };
        let subjects = items(list, "and");
        // Without `and`, `3, 6, 1 is in the code` is a guess of two pegs and its score.
        let is_list = subjects.len() == 1 || list.iter().any(|token| token.is_keyword("and"));
        let statement = Statement { subjects, is_true, is_about_others, rest };
        (is_list && !rest.is_empty()).then_some(statement)
    }

    fn subject_pegs(&self, statement: &Statement) -> Option<Vec<Peg>> {
        let named = statement.subjects.iter().map(|name| self.find_peg(name));
        let named: Vec<_> = named.collect::<Option<_>>()?;
        let all = (0..self.pegs.names.all().len()).map(|peg| peg as Peg);
        Some(all.filter(|peg| named.contains(peg) != statement.is_about_others).collect())
    }

    /// Whether the row is meant as a statement that [`fact`](Self::fact) does not read.
    pub fn is_statement(&self) -> bool {
        self.statement().is_some_and(|statement| {
            statement.after_code().is_some() && self.subject_pegs(&statement).is_some()
                || statement.subjects.len() > 1 && self.guesses().is_empty()
        })
    }

    /// The clues of such a statement, which are at least one.
    pub fn statement_clues(&self, length: usize) -> Option<Result<Vec<Clue>, ReadError>> {
        let (cast, statement) = (self.cast, self.statement().filter(|_| length > 0)?);
        let pegs = self.subject_pegs(&statement);
        if let Some(after) = statement.after_code() {
            return self.presence(&pegs?, statement.is_true, &after, length);
        }
        let Statement { is_true, rest, .. } = statement;
        let fact =
            |place, peg| if is_true { Clue::Is { place, peg } } else { Clue::IsNot { place, peg } };
        let joiner = if is_true { "and" } else { "or" };
        let ordinal = |word: &[Token]| {
            let name = joined(word).to_lowercase();
            let place =
                ORDINALS.split(' ').position(|ordinal| ordinal == name.trim_end_matches('.'));
            place.filter(|_| self.find_peg(word).is_none() && cast.place(&name).is_none())
        };
        let places: Option<Vec<_>> = items(rest, joiner).into_iter().map(ordinal).collect();
        let (places, pegs) = match places.zip(pegs) {
            Some(both) => both,
            None if statement.subjects.len() > 1 => {
                let rest = &rest[usize::from(cast.is_pairing && rest[0].is_keyword("with"))..];
                let places = statement.subjects.iter().map(|name| cast.place(&joined(name)));
                let pegs = items(rest, joiner).into_iter().map(|name| self.find_peg(name));
                (places.collect::<Option<_>>()?, pegs.collect::<Option<_>>()?)
            }
            None => return None,
        };
        let facts_at = |&place: &usize| pegs.iter().map(move |&peg| fact(place, peg));
        let facts: Vec<_> = places.iter().flat_map(facts_at).collect();
        (!facts.is_empty() && !statement.is_about_others).then_some(Ok(facts))
    }

    /// That pegs are in the secret, perhaps `at least twice`, or are not. Each clue is a guess that
    /// shows some of them, and has all or none of those in common with the secret.
    fn presence(
        &self,
        pegs: &[Peg],
        is_present: bool,
        after: &str,
        length: usize,
    ) -> Option<Result<Vec<Clue>, ReadError>> {
        if after.starts_with("at most") {
            let help = "give it at most so many in the bag, as in `bag: 7*2 0-6*any`";
            return Some(Err(self.line.error("no clue can limit the copies of a peg", help)));
        }
        let copies = match after.strip_prefix("at least ").filter(|_| is_present) {
            _ if after.is_empty() => 1,
            Some("once") => 1,
            Some("twice") => 2,
            times => {
                let [number] = atoms(times?.strip_suffix(" times")?)[..] else { return None };
                sentence::number(&number).filter(|copies| (1..=length).contains(copies))?
            }
        };
        let clue = |pegs: &[Peg]| {
            let reply = Reply::Common(if is_present { pegs.len() * copies } else { 0 });
            let pegs = (0..length).map(|place| pegs.get(place / copies).copied()).collect();
            Clue::Guess { pegs, reply }
        };
        let clues = pegs.chunks((length / copies).max(1)).map(clue);
        Some(Ok(if pegs.is_empty() { vec![clue(&[])] } else { clues.collect() }))
    }
}

/// The items of `a, b and c`.
fn items<'t, 'a>(list: &'t [Token<'a>], joiner: &str) -> Vec<&'t [Token<'a>]> {
    list.split(|token| token.is_keyword(joiner)).flat_map(cells).collect()
}
