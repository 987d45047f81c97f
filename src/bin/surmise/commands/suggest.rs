//! `surmise suggest`

use clap::builder::TypedValueParser;
use surmise::BigUint;
use surmise::code::suggest::{Outlook, Question, Suggestion};
use surmise::code::tree::{Response, Tries};
use surmise::code::{Game, Guesses, Peg, Strategy, json, prose, write};

use super::tries::{TriesFlags, within};
use super::{tree, wording};
use crate::frame::{Context, Failure, GameInput, one_of, output, positive};

/// Suggest a next guess, and say why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// What makes a guess good
    #[arg(long, default_value_t, value_parser = strategies(), conflicts_with = "tries")]
    strategy: Strategy,
    #[command(flatten)]
    tries: TriesFlags,
    /// Also rank the N most telling single questions, such as "is Ann with Bo?"
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    questions: Option<usize>,
    /// Seeds the search in games that are too large to search in full
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

const EXAMPLES: &str = "\
Examples:
  echo '1122 1b 1w' | surmise suggest --pegs 1-6
  echo '0123 1A1B' | surmise suggest --bag 0-9 --strategy minimax
  echo '1122 1b 1w' | surmise suggest --pegs 1-6 --tries 2
  surmise suggest examples/season.sheet --questions 5

With --tries it gives the move with the best chance of a hit before they run out.";

/// Parses `--strategy`, and describes its values in the help.
pub(super) fn strategies() -> impl TypedValueParser<Value = Strategy> {
    one_of(Strategy::ALL.iter().map(|&strategy| (strategy, strategy.name(), aim(strategy))))
}

fn aim(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Entropy => "the most information",
        Strategy::Minimax => "the fewest codes left at worst",
        Strategy::Parts => "the most different replies",
        Strategy::Expected => "the fewest codes left on average",
        Strategy::Consistent => "the most information from a guess that could win",
        _ => "the shortest game on average",
    }
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        let game = loaded.game();
        let tries = self.tries.get();
        let suggestion = match tries {
            Some(tries) => context.solver().suggest_within(game, tries, self.seed)?,
            None => context.solver().suggest(game, self.strategy, self.seed)?,
        };
        let suggestion = suggestion.ok_or(Failure::NoCodeFits)?;
        if prose::has_couples(game) && game.can_share() && game.guesses() == Guesses::FromBag {
            output::note(
                "the bag has doubles, so a guess may seat someone twice; if a night cannot, add \
                 the line `guesses: distinct`",
            );
        }
        if context.json() {
            let answer = json::suggestion(game, self.strategy, &suggestion, self.questions);
            return output::json(&answer);
        }
        let mut paragraphs = match tries.filter(|_| *suggestion.count() > BigUint::from(1u32)) {
            Some(tries) => vec![moves(game, &suggestion), chances(tries, &suggestion)],
            None => {
                let mut reasons = reasons(game, self.strategy, &suggestion);
                let best = suggestion.question().filter(|_| self.questions.is_none());
                reasons.extend(best.map(|best| {
                    format!("The most telling single question: {}.", asked(game, best))
                }));
                vec![vec![headline(game, suggestion.pegs())], reasons]
            }
        };
        paragraphs.extend(self.questions.map(|most| ranking(game, suggestion.questions(), most)));
        let paragraphs: Vec<_> = paragraphs.iter().map(|lines| lines.join("\n")).collect();
        output::print(&paragraphs.join("\n\n"))
    }
}

fn ranking(game: &Game, questions: &[Question], most: usize) -> Vec<String> {
    if questions.is_empty() {
        return vec!["No single question is open.".to_owned()];
    }
    let lines = questions.iter().take(most).zip(1..).map(|(question, rank)| {
        let (mark, bits) = (mark(question.is_exact()), question.bits());
        format!("{rank:>3}. {} ({mark}{bits:.3} bits)", asked(game, question))
    });
    std::iter::once("The most telling single questions:".to_owned()).chain(lines).collect()
}

/// `is 6 at place 2? Yes in 57% of the codes`
fn asked(game: &Game, asked: &Question) -> String {
    let (mark, chance) = (mark(asked.is_exact()), wording::open_percent(asked.chance()));
    format!(
        "{} Yes in {mark}{chance} of the codes",
        wording::question(game, asked.place(), asked.peg())
    )
}

/// The guess as a row, and below it as couples if people would say it so. A pairing has only those.
fn headline(game: &Game, pegs: &[Option<Peg>]) -> String {
    let has_both = prose::has_couples(game) && !game.is_pairing();
    let row = has_both.then(|| write::code(game, pegs) + "\n");
    row.unwrap_or_default() + &wording::guess(game, pegs)
}

/// The number of codes that fit, marked if it is an estimate.
fn count(suggestion: &Suggestion) -> String {
    number(suggestion.count(), suggestion.estimate().is_none())
}

/// The guess or, where a question comes first, that question and the guess for each answer.
fn moves(game: &Game, suggestion: &Suggestion) -> Vec<String> {
    let Some(asked) = suggestion.question().filter(|_| suggestion.asks_first()) else {
        return vec![headline(game, suggestion.pegs())];
    };
    let mut lines = vec![format!("Ask: {}", wording::question(game, asked.place(), asked.peg()))];
    for (answer, word) in [(Response::Yes, "yes"), (Response::No, "no")] {
        lines.extend(suggestion.plan().and_then(|plan| plan.root().after(answer)).map(|next| {
            let (guess, codes) = (tree::play(game, next.play()), next.codes().into());
            format!(
                "If {word}, guess {guess}  (wins {} of {})",
                next.wins(),
                wording::codes(&codes)
            )
        }));
    }
    if suggestion.plan().is_none() {
        lines.push("Then add the answer to the game, and run this again with --asked.".to_owned());
    }
    lines
}

fn chances(tries: Tries, suggestion: &Suggestion) -> Vec<String> {
    let (count, within) = (count(suggestion), within(tries));
    let wins = suggestion.wins().unwrap_or_default();
    let Some(plan) = suggestion.plan() else {
        return vec![
            format!("{count} codes fit, and the game is too large to plan in full."),
            format!("This is the usual advice. It wins at least {wins} of them {within}."),
        ];
    };
    let share = wording::percent(&wins.into(), suggestion.count());
    vec![
        format!("{count} codes fit. This plan wins {wins} of them ({share}) {within}."),
        if plan.is_optimal() {
            "It is proved best: no plan wins more.".to_owned()
        } else {
            format!("A better plan may exist, but none wins more than {}.", plan.bound())
        },
    ]
}

fn reasons(game: &Game, strategy: Strategy, suggestion: &Suggestion) -> Vec<String> {
    if suggestion.is_won() {
        return vec!["The game is already won: this is the secret.".to_owned()];
    }
    if *suggestion.count() == BigUint::from(1u32) && suggestion.estimate().is_none() {
        return vec!["This is the only code that fits, so it wins.".to_owned()];
    }
    let (outlook, count) = (suggestion.outlook(), count(suggestion));
    let mut lines = vec![format!("{count} codes fit. This guess {}.", figures(outlook))];
    match suggestion.alternative() {
        None => lines.push("It could be the secret.".to_owned()),
        Some(alternative) => {
            let merit = merit(strategy);
            lines.push(format!("It cannot be the secret, but it {merit} than a guess that could:"));
            let guess = wording::guess(game, alternative.pegs());
            lines.push(format!("  {guess} {}.", figures(alternative)));
        }
    }
    let method = match suggestion.plan().filter(|plan| plan.is_optimal()) {
        Some(plan) => {
            let mean = plan.value() as f64 / plan.root().codes() as f64;
            &format!("and proved best: {mean:.2} guesses from here")
        }
        None if suggestion.is_exhaustive() => "from all guesses",
        None => "by sampling and local search, so a better guess may exist",
    };
    lines.push(format!("Chosen for {} ({strategy}), {method}.", aim(strategy)));
    if !outlook.is_exact() {
        lines.push("Figures with ~ are estimated from a sample of the codes.".to_owned());
    }
    lines.extend(suggestion.estimate().map(|it| format!("The count is out of reach. It is {it}.")));
    lines
}

fn merit(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Entropy | Strategy::Consistent => "tells more",
        Strategy::Minimax => "leaves fewer codes at worst",
        Strategy::Parts => "has more different replies",
        Strategy::Expected => "leaves fewer codes on average",
        _ => "promises a shorter game",
    }
}

fn figures(outlook: &Outlook) -> String {
    let exact = outlook.is_exact();
    format!(
        "gives {mark}{:.2} bits in {mark}{} replies, and leaves {} on average, {} at worst",
        outlook.bits(),
        outlook.replies(),
        number(outlook.expected(), exact),
        number(outlook.worst(), exact),
        mark = mark(exact),
    )
}

fn mark(exact: bool) -> &'static str {
    if exact { "" } else { "~" }
}

/// A count, cut to three digits if it is an estimate or too long to read.
fn number(count: &BigUint, exact: bool) -> String {
    let digits = count.to_string();
    if digits.len() <= if exact { 15 } else { 4 } {
        return format!("{}{digits}", mark(exact));
    }
    format!("{}{}.{}e{}", mark(exact), &digits[..1], &digits[1..3], digits.len() - 1)
}
