//! A whole strategy, and how long its games are.

use serde::Serialize;
use serde_json::{Value, json};

use super::parts::{Cell, Marks, names};
use crate::code::simulate::Simulation;
use crate::code::tree::{Move, Response};
use crate::code::{self, Game, Goal, Secrets, Strategy};

/// `{"total":5625,"games":1296,"worst":6,"optimal":true,"bound":5625,…,"tree":{"guess":[…],…}}`
#[derive(Debug, Serialize)]
pub struct Tree {
    total: u64,
    games: usize,
    worst: usize,
    optimal: bool,
    bound: u64,
    goal: &'static str,
    won: usize,
    stopped: bool,
    tree: Node,
}

/// A strategy for `game`.
pub fn tree(game: &Game, tree: &code::tree::Tree) -> Tree {
    let root = tree.root();
    Tree {
        total: root.total(),
        games: root.codes(),
        worst: root.worst(),
        optimal: tree.is_optimal(),
        bound: tree.bound(),
        goal: match tree.goal() {
            Goal::Mean | Goal::MeanWithin(_) => "mean",
            Goal::Worst => "worst",
            Goal::Wins(_) => "wins",
        },
        won: root.wins(),
        stopped: tree.is_stopped(),
        tree: Node::new(game, root),
    }
}

/// The figures of a strategy that has been replayed: `{"total":5625,"games":1296,"worst":6}`
pub fn replay(root: &code::tree::Node) -> Value {
    json!({ "total": root.total(), "games": root.codes(), "worst": root.worst() })
}

/// How `strategy` did against these `secrets`. Only a sample has a standard error.
///
/// `{"games":1296,"total":5801,"mean":4.476,"worst":5,…,"histogram":[{"guesses":1,"games":1},…]}`
pub fn simulation(simulation: &Simulation, strategy: Strategy, secrets: Secrets) -> Value {
    let rows = simulation.histogram().iter().enumerate().skip_while(|&(_, &games)| games == 0);
    let rows = rows.map(|(guesses, games)| json!({ "guesses": guesses, "games": games }));
    json!({
        "games": simulation.games(),
        "won": simulation.won(),
        "total": simulation.total(),
        "mean": simulation.mean(),
        "worst": simulation.worst(),
        "standard_error": simulation.standard_error().filter(|_| secrets != Secrets::All),
        "strategy": strategy.name(),
        "histogram": Value::from_iter(rows),
    })
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub(super) enum Node {
    Guess { guess: Vec<String>, replies: Vec<Branch> },
    Question { question: Cell, yes: Option<Box<Node>>, no: Option<Box<Node>> },
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct Branch {
    #[serde(flatten)]
    reply: Marks,
    then: Node,
}

impl Node {
    pub fn new(game: &Game, node: &code::tree::Node) -> Self {
        match *node.play() {
            Move::Guess(ref guess) => {
                let replies = node.branches().iter().filter_map(|(response, next)| {
                    let Response::Reply(reply) = *response else { return None };
                    Some(Branch { reply: reply.into(), then: Self::new(game, next) })
                });
                Self::Guess { guess: names(game, guess), replies: replies.collect() }
            }
            Move::Question { place, peg } => {
                let [yes, no] = [Response::Yes, Response::No]
                    .map(|answer| Some(Self::new(game, node.after(answer)?).into()));
                Self::Question { question: Cell::new(game, place, peg), yes, no }
            }
        }
    }
}
