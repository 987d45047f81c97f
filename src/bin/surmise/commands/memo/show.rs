//! `surmise memo show`

use anstyle::{AnsiColor, Style};
use serde_json::json;
use surmise::memo::{Dealer, Deck, Hint, Rules, Team, Turn};

use super::{SizeFlags, StrategyFlag, counted};
use crate::frame::{Context, Failure, output};

/// Show one deck, its hint and the game, turn by turn
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The deck, a letter a card; its length sets the number of pairs
    #[arg(long, value_name = "LETTERS", conflicts_with_all = ["seed", "pairs"])]
    deck: Option<String>,
    /// Shuffle a deck from this seed [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    flag: StrategyFlag,
    #[command(flatten)]
    size: SizeFlags,
}

const EXAMPLES: &str = "\
Examples:
  surmise memo show --seed 1
  surmise memo show --deck ABCDBDAC --bits 8 --strategy marks";

const MATCH: Style = AnsiColor::Green.on_default().bold();
const MISS: Style = AnsiColor::Red.on_default().bold();

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let given = self.deck.as_deref().map(str::parse::<Deck>).transpose()?;
        let rules =
            Rules::new(given.as_ref().map_or(self.size.pairs, Deck::pairs), self.size.bits)?;
        let team = Team::new(self.flag.strategy, rules)?;
        let deck = given.unwrap_or_else(|| Dealer::new(rules, context.seed(self.seed)).deal());
        if self.flag.strategy.carries_bits() {
            output::note("one game has nowhere to carry bits to, so this is how `coded` plays it");
        }
        let hint = team.hint(&deck)?;
        let turns = team.play(&deck, &hint)?;
        let misses = turns.iter().filter(|turn| turn.is_miss()).count() as u64;
        if !context.json() {
            let total = format!("{} in {}", counted(misses, "miss"), counted(turns.len(), "turn"));
            return output::print(&format!(
                "{}\n{}: {total}",
                table(&deck, &hint, &turns),
                self.flag.strategy
            ));
        }
        let turns = turns.iter().map(|turn| {
            json!({ "first": turn.first() + 1, "second": turn.second() + 1, "miss": turn.is_miss() })
        });
        output::json(&json!({
            "strategy": self.flag.strategy.name(),
            "deck": deck.to_string(),
            "hint": hint.to_string(),
            "misses": misses,
            "turns": turns.collect::<Vec<_>>(),
        }))
    }
}

/// A row for each turn: its two cards, `.` for a card that is face down, and a blank for one taken.
fn table(deck: &Deck, hint: &Hint, turns: &[Turn]) -> String {
    let letters: Vec<char> = deck.letters().collect();
    let mut cards = vec![".".to_owned(); letters.len()];
    let mut text = format!("deck  {deck}\nhint  {hint}\n\n");
    for (number, turn) in (1..).zip(turns) {
        let (style, outcome, after) =
            if turn.is_miss() { (MISS, "miss", ".") } else { (MATCH, "match", " ") };
        let flipped = [turn.first(), turn.second()];
        for position in flipped {
            cards[position] = format!("{style}{}{style:#}", letters[position]);
        }
        let [first, second] = flipped.map(|position| position + 1);
        text += &format!(
            "{number:4}  {}  {first:2} {second:2}  {style}{outcome}{style:#}\n",
            cards.concat()
        );
        for position in flipped {
            cards[position] = after.to_owned();
        }
    }
    text
}
