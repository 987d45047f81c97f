//! A next guess and why, and the replies that a guess could get.

use serde::Serialize;

use super::parts::{Cell, Marks, names};
use super::tree::Node;
use super::{Estimate, estimate};
use crate::code::{self, Game, Strategy, suggest};

/// `{"guess":["1","1","2","3"],"bits":3.04,"worst":"276",…,"alternative":null,"question":{…}}`
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Suggestion {
    #[serde(flatten)]
    outlook: Outlook,
    count: String,
    /// Present only if `count` is not exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
    strategy: &'static str,
    exhaustive: bool,
    won: bool,
    alternative: Option<Outlook>,
    question: Option<Question>,
    /// Present only if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    questions: Option<Vec<Question>>,
    optimal: bool,
    #[serde(flatten)]
    within: Option<Within>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Outlook {
    guess: Vec<String>,
    bits: f64,
    worst: String,
    can_win: bool,
    expected: String,
    replies: usize,
    exact: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Question {
    #[serde(flatten)]
    cell: Cell,
    chance: f64,
    bits: f64,
    exact: bool,
}

/// What advice for a number of tries adds.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Within {
    wins: String,
    ask_first: bool,
    plan: Option<Node>,
}

/// What `strategy` suggested for `game`, with at most so many of its most telling `questions`.
pub fn suggestion(
    game: &Game,
    strategy: Strategy,
    suggestion: &suggest::Suggestion,
    questions: Option<usize>,
) -> Suggestion {
    let outlook = |outlook: &suggest::Outlook| Outlook {
        guess: names(game, outlook.pegs()),
        bits: outlook.bits(),
        worst: outlook.worst().to_string(),
        can_win: outlook.can_win(),
        expected: outlook.expected().to_string(),
        replies: outlook.replies(),
        exact: outlook.is_exact(),
    };
    let question = |question: &suggest::Question| Question {
        cell: Cell::new(game, question.place(), question.peg()),
        chance: question.chance(),
        bits: question.bits(),
        exact: question.is_exact(),
    };
    let ranked = suggestion.questions().iter().map(question);
    Suggestion {
        outlook: outlook(suggestion.outlook()),
        count: suggestion.count().to_string(),
        estimate: suggestion.estimate().map(estimate),
        strategy: strategy.name(),
        exhaustive: suggestion.is_exhaustive(),
        won: suggestion.is_won(),
        alternative: suggestion.alternative().map(outlook),
        question: suggestion.question().map(question),
        questions: questions.map(|most| ranked.take(most).collect()),
        optimal: suggestion.is_optimal(),
        within: suggestion.wins().map(|wins| Within {
            wins: wins.to_string(),
            ask_first: suggestion.asks_first(),
            plan: suggestion.plan().map(|plan| Node::new(game, plan.root())),
        }),
    }
}

/// `{"outcomes":[{"right":0,"count":"3"},…],"count":"4","bits":0.81,"worst":"3","can_win":true}`
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Preview {
    outcomes: Vec<Outcome>,
    count: String,
    bits: f64,
    worst: String,
    can_win: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Outcome {
    #[serde(flatten)]
    reply: Marks,
    count: String,
}

/// The spread of replies to one guess.
pub fn preview(preview: &code::Preview) -> Preview {
    let outcomes = preview.outcomes().iter();
    Preview {
        outcomes: outcomes
            .map(|(reply, count)| Outcome { reply: (*reply).into(), count: count.to_string() })
            .collect(),
        count: preview.count().to_string(),
        bits: preview.bits(),
        worst: preview.worst().to_string(),
        can_win: preview.can_win(),
    }
}
