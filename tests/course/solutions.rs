//! A student's solution, with each of the usual mistakes on request.

use std::collections::{BTreeMap, HashMap};

use surmise::code::course::Mistake;

#[derive(Clone)]
pub struct Input {
    pub bag: Vec<usize>,
    pub length: usize,
    pub turns: Vec<(Vec<usize>, usize)>,
}

/// The copies left of each peg, and the right places that each guess still needs.
type State = (Vec<usize>, Vec<usize>);

fn copies(pegs: &[usize]) -> BTreeMap<usize, usize> {
    pegs.iter().map(|&peg| (peg, pegs.iter().filter(|&&other| other == peg).count())).collect()
}

impl Input {
    pub fn read(text: &str) -> Self {
        let mut numbers = text.split_whitespace().map(|number| number.parse::<usize>().unwrap());
        let mut take = |count: usize| numbers.by_ref().take(count).collect::<Vec<_>>();
        let size = take(1)[0];
        let (bag, length, guesses) = (take(size), take(1)[0], take(1)[0]);
        Self { bag, length, turns: (0..guesses).map(|_| (take(length), take(1)[0])).collect() }
    }

    pub fn is_a_lost_game(&self) -> bool {
        let bag = copies(&self.bag);
        let is_miss = |(guess, distance): &(Vec<usize>, usize)| {
            *distance > 0 && copies(guess).iter().all(|(peg, used)| Some(used) <= bag.get(peg))
        };
        let has_bytes = self.bag.iter().all(|&peg| peg < 256);
        has_bytes
            && !self.turns.is_empty()
            && self.turns.iter().all(is_miss)
            && self.answer(None) > 0
    }

    pub fn answer(&self, mistake: Option<Mistake>) -> u64 {
        let mut read = self.clone();
        match mistake {
            Some(Mistake::PrintsOne) => return 1,
            Some(Mistake::IgnoresLimits) => read.bag = self.bag.repeat(self.length),
            Some(Mistake::LosesHighPegs) => read.bag.retain(|&peg| peg < 128),
            Some(Mistake::ReadsOneGuess) => read.turns.truncate(1),
            _ => {}
        }
        let swaps = mistake == Some(Mistake::ReadsDistanceAsRight);
        let needs = read.turns.iter().map(|&(_, it)| if swaps { it } else { read.length - it });
        let (pegs, stock): (Vec<_>, _) = copies(&read.bag).into_iter().unzip();
        let mut layer: HashMap<State, u64> = [((stock, needs.collect()), 1)].into();
        for place in 0..read.length {
            let mut next = HashMap::new();
            for (state, ways) in layer {
                for (kind, &left) in state.0.iter().enumerate() {
                    let picks =
                        if mistake == Some(Mistake::TellsEqualPegsApart) { left } else { 1 };
                    if let Some(after) = read.after(&state, place, kind, pegs[kind]) {
                        *next.entry(after).or_default() += ways * picks as u64;
                    }
                }
            }
            layer = next;
        }
        layer.into_values().sum()
    }

    fn after(&self, (bag, needs): &State, place: usize, kind: usize, peg: usize) -> Option<State> {
        let left = bag[kind].checked_sub(1)?;
        let need = |((guess, _), need): (&(Vec<usize>, usize), &usize)| {
            need.checked_sub((guess[place] == peg).into())
                .filter(|&need| need < self.length - place)
        };
        let needs = self.turns.iter().zip(needs).map(need).collect::<Option<_>>()?;
        Some(([&bag[..kind], &[left], &bag[kind + 1..]].concat(), needs))
    }
}
