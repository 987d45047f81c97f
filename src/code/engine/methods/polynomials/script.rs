//! The pins of a problem, stock by stock, in an order that keeps few groups of columns open.

use std::cmp::Reverse;

use crate::code::engine::model::alike::{Group, equal_columns};
use crate::code::engine::model::problem::{Choice, Problem, Span, Tallies};

/// With more clues or pins than these, the states would be too many to be worth forecasting.
const MOST_CLUES: usize = 6;
const MOST_PINS: usize = 4096;

/// A stock, or `None` for all the pegs that never run out.
pub(super) type Supply = Option<usize>;

/// One term of a correction, which any number of a group's columns may take.
#[derive(Clone)]
pub(super) struct Pin {
    pub group: usize,
    pub supply: Supply,
    pub weight: i64,
    /// The clues whose z it has, and whether it has the main clue's z − 1.
    pub hits: Tallies,
    pub is_main: bool,
    /// The choice that it corrects, by its rank in the group.
    pub choice: Option<usize>,
    /// Whether the group's other columns stay free after it.
    pub is_last: bool,
}

pub(super) enum Act {
    Pin(Pin),
    /// Gives a supply its free columns, once all its pins are placed.
    Fill(Supply),
}

pub(super) struct Script<'a> {
    pub problem: &'a Problem,
    pub groups: Vec<Group<'a>>,
    pub acts: Vec<Act>,
    /// The narrowed span of each stock.
    pub stocks: Vec<Span>,
    /// How many pegs without a stock a free column may take.
    pub unstocked: u32,
    /// The clue whose pins are counted in place of its hits. If it has nearly all the pins, the
    /// two totals go together, and the clue adds few states.
    pub main: Option<usize>,
}

impl<'a> Script<'a> {
    pub fn new(problem: &'a Problem, is_forced: bool) -> Option<Self> {
        if problem.stocks().is_empty() || problem.clues > MOST_CLUES && !is_forced {
            return None;
        }
        let groups = equal_columns(problem);
        let stocks = problem.narrowed_spans(&problem.reach()).split_off(problem.clues);
        let mut script =
            Self { problem, groups, acts: Vec::new(), stocks, unstocked: 0, main: None };
        script.unstocked = script.usual_unstocked();
        script.main = (0..problem.clues).max_by_key(|&clue| problem.spans[clue].most);
        let mut pins = script.pins()?;
        let is_other = |group: &&[Pin]| group.iter().any(|pin| !pin.is_main);
        let groups = pins.chunk_by(|a, b| a.group == b.group).filter(is_other);
        let others: u32 = groups.map(|pins| script.size(pins[0].group)).sum();
        if script.main.take_if(|&mut clue| others > problem.spans[clue].most).is_some() {
            pins = script.pins()?;
        }
        script.acts = script.in_order(pins);
        Some(script)
    }

    /// The columns of a group.
    pub fn size(&self, group: usize) -> u32 {
        self.groups[group][0].1.len() as u32
    }

    /// The copies that a supply may have in a code, counting only free ones if it is no stock.
    pub fn span(&self, supply: Supply) -> Span {
        let most = if self.unstocked > 0 { self.problem.columns.len() as u32 } else { 0 };
        supply.map_or(Span { least: 0, most }, |stock| self.stocks[stock])
    }

    pub fn unstocked_pegs(&self, group: &Group<'_>) -> u32 {
        let unstocked = group.iter().filter(|(choice, _)| self.problem.stock_of(choice).is_none());
        unstocked.map(|(choice, _)| choice.weight()).sum()
    }

    /// The number of pegs without a stock that most columns allow.
    fn usual_unstocked(&self) -> u32 {
        let mut columns = [0; crate::code::limits::KINDS + 1];
        for (index, group) in self.groups.iter().enumerate() {
            columns[self.unstocked_pegs(group) as usize] += self.size(index);
        }
        (0..columns.len()).max_by_key(|&pegs| columns[pegs]).unwrap_or(0) as u32
    }

    /// Every pin, group by group, unless they are too many.
    fn pins(&self) -> Option<Vec<Pin>> {
        let mut pins = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let pin = |supply, weight| Pin {
                group: index,
                supply,
                weight,
                hits: Tallies::new(),
                is_main: false,
                choice: None,
                is_last: false,
            };
            let mut is_banned = vec![true; self.stocks.len()];
            for (rank, (choice, _)) in group.iter().enumerate() {
                let supply = self.problem.stock_of(choice);
                supply.into_iter().for_each(|stock| is_banned[stock] = false);
                pins.extend(self.terms(choice, Pin { choice: Some(rank), ..pin(supply, 1) }));
            }
            let banned = (0..self.stocks.len()).filter(|&stock| is_banned[stock]);
            pins.extend(banned.map(|stock| pin(Some(stock), -1)));
            let more = i64::from(self.unstocked_pegs(group)) - i64::from(self.unstocked);
            pins.extend((more != 0).then(|| pin(None, more)));
            if pins.len() > MOST_PINS {
                return None;
            }
        }
        Some(pins)
    }

    /// The terms of (the product of a choice's z) − 1, with the main clue's z as (z − 1) + 1.
    fn terms(&self, choice: &Choice, one: Pin) -> Vec<Pin> {
        let is_plain = |&clue: &usize| clue < self.problem.clues && Some(clue) != self.main;
        let hits: Tallies = choice.tallies().filter(is_plain).map(|clue| clue as u16).collect();
        let mut terms = Vec::new();
        if self.main.is_some_and(|main| choice.adds_to(main)) {
            terms.push(Pin { hits: hits.clone(), is_main: true, ..one.clone() });
        }
        if !hits.is_empty() {
            terms.extend([Pin { hits, ..one.clone() }, Pin { weight: -1, ..one }]);
        }
        terms
    }

    /// Each stock's pins and then its fill. A pin without a stock goes with its group's last other.
    fn in_order(&self, pins: Vec<Pin>) -> Vec<Act> {
        let mut by_stock = vec![Vec::new(); self.stocks.len()];
        let mut unstocked = vec![Vec::new(); self.groups.len()];
        let mut left = vec![0; self.groups.len()];
        for pin in pins {
            left[pin.group] += usize::from(pin.supply.is_some());
            pin.supply.map_or(&mut unstocked[pin.group], |stock| &mut by_stock[stock]).push(pin);
        }
        let mut acts = Vec::new();
        let mut finish = |acts: &mut Vec<Act>, group: usize| {
            acts.extend(unstocked[group].drain(..).map(Act::Pin));
            if let Some(Act::Pin(last)) = acts.last_mut() {
                last.is_last |= last.group == group;
            }
        };
        (0..left.len())
            .filter(|&group| left[group] == 0)
            .for_each(|group| finish(&mut acts, group));
        let mut is_open = vec![false; self.groups.len()];
        let mut waiting = self.largest_at_the_ends();
        while !waiting.is_empty() {
            let growth = |&at: &usize| {
                let groups = by_stock[waiting[at]].chunk_by(|a, b| a.group == b.group);
                let bits = groups.map(|pins| {
                    let group = pins[0].group;
                    let change = i32::from(left[group] > pins.len()) - i32::from(is_open[group]);
                    change * (self.size(group) + 1).pow(2).ilog2() as i32
                });
                bits.sum::<i32>()
            };
            let stock = waiting.remove((0..waiting.len()).min_by_key(growth).unwrap_or(0));
            let mut pins = std::mem::take(&mut by_stock[stock]);
            pins.sort_by_key(|pin| !is_open[pin.group]);
            for pin in pins {
                let group = pin.group;
                acts.push(Act::Pin(pin));
                left[group] -= 1;
                is_open[group] = left[group] > 0;
                if left[group] == 0 {
                    finish(&mut acts, group);
                }
            }
            acts.push(Act::Fill(Some(stock)));
        }
        acts.push(Act::Fill(None));
        acts
    }

    /// The stocks, with the largest first and last, where the states are fewest.
    fn largest_at_the_ends(&self) -> Vec<usize> {
        let mut stocks: Vec<usize> = (0..self.stocks.len()).collect();
        stocks.sort_by_key(|&stock| Reverse(self.stocks[stock].most));
        stocks.iter().step_by(2).chain(stocks.iter().skip(1).step_by(2).rev()).copied().collect()
    }
}
