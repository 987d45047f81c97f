//! A tree as an outline or for Graphviz, with what is proved of it.

use surmise::code::tree::{Move, Node, Response, Tree};
use surmise::code::{Game, Goal, write};

use crate::commands::wording;

/// A line for each position, and then the `verdict`.
pub fn outline(game: &Game, tree: &Tree, verdict: &str) -> String {
    fn add(game: &Game, node: &Node, depth: usize, text: &mut String) {
        let codes = codes(node).map(|codes| format!("  ({codes})")).unwrap_or_default();
        *text += &format!("{}{codes}\n", play(game, node.play()));
        for (response, next) in node.branches() {
            *text += &format!("{}{}: ", "  ".repeat(depth + 1), heard(game, *response));
            add(game, next, depth + 1, text);
        }
    }

    let mut text = String::new();
    add(game, tree.root(), 0, &mut text);
    text + &format!("\n{}\n{verdict}", summary(tree))
}

/// The same in Graphviz's DOT language. A guess that could win has a bold frame.
pub fn dot(game: &Game, tree: &Tree, verdict: &str) -> String {
    /// Adds `node`, which has the last number that was taken, and all after it.
    fn add(game: &Game, node: &Node, taken: &mut usize, text: &mut String) {
        let (own, codes) = (*taken, codes(node).map(|codes| format!("\n{codes}")));
        let label = quoted(&(play(game, node.play()) + &codes.unwrap_or_default()));
        let style = if node.hits() > 0 { ", style=bold" } else { "" };
        *text += &format!("  {own} [label={label}{style}];\n");
        for (response, next) in node.branches() {
            *taken += 1;
            *text += &format!("  {own} -> {taken} [label={}];\n", quoted(&heard(game, *response)));
            add(game, next, taken, text);
        }
    }

    let label = quoted(&format!("{}\n{verdict}", summary(tree)));
    let mut text =
        format!("digraph strategy {{\n  rankdir=LR;\n  label={label};\n  node [shape=box];\n");
    add(game, tree.root(), &mut 0, &mut text);
    text + "}"
}

/// A label of DOT that shows just this text. Graphviz reads both escapes and entities in it.
fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.replace('\n', "\\n"))
}

pub fn play(game: &Game, play: &Move) -> String {
    match *play {
        Move::Guess(ref guess) => wording::guess(game, guess),
        Move::Question { place, peg } => wording::question(game, place, peg),
        _ => format!("{play:?}"),
    }
}

fn heard(game: &Game, response: Response) -> String {
    match response {
        Response::Reply(reply) => write::reply(game, reply),
        Response::Yes => "yes".to_owned(),
        _ => "no".to_owned(),
    }
}

/// The codes that fit at a position, if they are several.
fn codes(node: &Node) -> Option<String> {
    (node.codes() > 1).then(|| wording::codes(&node.codes().into()))
}

fn summary(tree: &Tree) -> String {
    let root = tree.root();
    match tree.goal() {
        Goal::Wins(_) => {
            format!("It wins {} of {}.", root.wins(), wording::codes(&root.codes().into()))
        }
        _ => figures(root),
    }
}

/// The lengths of the games of a strategy that wins them all.
pub fn figures(root: &Node) -> String {
    let (total, codes) = (root.total(), wording::codes(&root.codes().into()));
    let (mean, guesses) = (total as f64 / root.codes() as f64, wording::counted(total, "guess"));
    format!("{guesses} for {codes}: {mean:.3} on average, {} at worst.", root.worst())
}

/// What is proved, of all strategies or of those with the same `first` guess.
pub fn verdict(tree: &Tree, has_first: bool, is_interrupted: bool) -> String {
    let (bound, none) =
        (tree.bound(), if has_first { "no strategy that starts so" } else { "no strategy" });
    let claim = match tree.goal() {
        Goal::Wins(_) => format!("{none} wins more than {bound}"),
        Goal::Worst => format!("{none} takes fewer than {bound} at worst"),
        Goal::MeanWithin(tries) => {
            format!("{none} with at most {tries} at worst takes fewer than {bound} in all")
        }
        _ => format!("{none} takes fewer than {bound} in all"),
    };
    let cause = match tree.is_stopped() {
        _ if tree.is_optimal() => return format!("This is proved best: {claim}."),
        true if is_interrupted => "The search was interrupted",
        true => "Time ran out",
        false => "There were too many guesses to try them all",
    };
    format!("{cause}, so a better one may exist, but {claim}.")
}
