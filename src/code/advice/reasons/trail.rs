//! What has been deduced so far, in order, with what each deduction rests on.
//!
//! A deduction costs a reader its own words and those of the deductions below it. The cheapest is
//! always made next, so each claim is reached by its shortest argument, as in Knuth's "A
//! generalization of Dijkstra's algorithm" (1977). What a goal rests on will be told anyway, so once
//! it is [adopted](Trail::adopt) it is free.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::rule::{Bound, Ground, Rule};
use super::{Claim, Inference};
use crate::code::{Game, Solver, Stopped};

/// What a reader pays for each premise of a sentence, where the sentence itself costs 1.
pub(super) const PREMISE_COST: f64 = 0.25;
/// What a trial costs, whatever it rests on.
pub(super) const TRIAL_COST: f64 = 10.0;
/// Under a supposition the length of the chain matters most, so earlier costs are scaled by this.
const EARLIER_SHARE: f64 = 0.1;
/// The rough nanoseconds to look at one claim of a rule.
const LOOK_WORK: f64 = 5.0;

/// A claim that was said aloud, and the position of the deduction that says it.
#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub claim: Claim,
    pub by: usize,
}

#[derive(Clone)]
pub(super) struct Deduction {
    pub ground: Ground,
    pub clues: Vec<usize>,
    /// Positions of statements.
    pub premises: Vec<usize>,
    /// For a refutation, the chain that ends in a contradiction.
    pub chain: Vec<Inference>,
    pub cost: f64,
}

impl Deduction {
    pub fn new(ground: Ground, clues: Vec<usize>, premises: Vec<usize>) -> Self {
        Self { ground, clues, premises, chain: Vec::new(), cost: 0.0 }
    }
}

#[derive(Clone)]
pub(super) struct Trail<'a> {
    pub game: &'a Game,
    /// The claims that are to be shown.
    goals: &'a FxHashSet<Claim>,
    pub goals_left: usize,
    pub statements: Vec<Statement>,
    pub deductions: Vec<Deduction>,
    /// Whether the last deduction is a contradiction.
    pub is_contradicted: bool,
    /// For each claim that is known, by its index, the cheapest statement that implies it.
    causes: Vec<Option<u32>>,
    /// The position of the deduction that is a supposition.
    supposed_at: Option<usize>,
}

impl<'a> Trail<'a> {
    pub fn new(game: &'a Game, goals: &'a FxHashSet<Claim>) -> Self {
        Self {
            game,
            goals,
            goals_left: goals.len(),
            statements: Vec::new(),
            deductions: Vec::new(),
            is_contradicted: false,
            causes: vec![None; 4 * game.length() * game.bag().kinds()],
            supposed_at: None,
        }
    }

    /// The position of the statement by which a claim is known, if it is.
    pub fn cause(&self, claim: Claim) -> Option<usize> {
        self.causes[claim.index(self.game.length())].map(|cause| cause as usize)
    }

    /// Whether a claim is known neither to be true nor to be false.
    pub fn is_open(&self, claim: Claim) -> bool {
        self.cause(claim).is_none() && self.cause(claim.opposite()).is_none()
    }

    /// The number of claims that are known. After a contradiction, all are.
    pub fn known(&self) -> usize {
        self.causes.iter().filter(|cause| self.is_contradicted || cause.is_some()).count()
    }

    /// The same trail, with an open claim taken as true.
    pub fn supposing(&self, claim: Claim) -> Self {
        let mut trail = Self { supposed_at: Some(self.deductions.len()), ..self.clone() };
        trail.add(Deduction::new(Ground::Supposed, Vec::new(), Vec::new()), &[claim]);
        trail
    }

    /// Makes the cheapest deduction that the rules allow, and says whether there was one.
    ///
    /// A contradiction comes before any other.
    pub fn advance(&mut self, solver: &Solver, rules: &[Rule]) -> Result<bool, Stopped> {
        charge_for_a_look(solver, rules)?;
        let priced = rules.iter().filter_map(|rule| {
            let (given, conclusions) = self.use_of(rule)?;
            let causes: BTreeSet<usize> = given.iter().filter_map(|&it| self.cause(it)).collect();
            let price = (!conclusions.is_empty(), self.cost(rule.ground, &Vec::from_iter(causes)));
            Some((price, rule, given, conclusions))
        });
        let cheapest = priced.reduce(|best, next| if next.0 < best.0 { next } else { best });
        let Some((_, rule, given, conclusions)) = cheapest else { return Ok(false) };
        let clues = Vec::from_iter(rule.clue);
        self.add(Deduction::new(rule.ground, clues, self.premises_for(&given)), &conclusions);
        Ok(true)
    }

    /// Makes every deduction that the rules allow, with no note of why. That is much quicker, and
    /// shows where they lead.
    pub fn saturated(mut self, solver: &Solver, rules: &[Rule]) -> Result<Self, Stopped> {
        let mut seen = 0;
        while seen < self.deductions.len() {
            seen = self.deductions.len();
            charge_for_a_look(solver, rules)?;
            for rule in rules {
                if self.is_contradicted {
                    return Ok(self);
                }
                if let Some((_, conclusions)) = self.use_of(rule) {
                    self.push(Deduction::new(rule.ground, Vec::new(), Vec::new()), &conclusions);
                }
            }
        }
        Ok(self)
    }

    /// If a rule tells something new: the known claims that it needs, and what follows from them.
    /// Nothing follows at a contradiction.
    fn use_of(&self, rule: &Rule) -> Option<(Vec<Claim>, Vec<Claim>)> {
        let is_known = |claim: &Claim| self.cause(*claim).is_some();
        if rule.condition.is_some_and(|condition| is_known(&condition.opposite())) {
            return None;
        }
        let open_condition = rule.condition.filter(|condition| !is_known(condition));
        let denials = rule.claims.iter().map(|claim| claim.opposite()).filter(is_known);
        let possible = rule.claims.len() - denials.clone().count();
        if possible < rule.least {
            let mut given: Vec<Claim> = denials.collect();
            let cost = |&claim: &Claim| self.cause(claim).map_or(0.0, |cause| self.cost_of(cause));
            given.sort_by(|first, second| cost(first).total_cmp(&cost(second)));
            given.truncate((rule.claims.len() + 1).saturating_sub(rule.least));
            given.extend(rule.condition.filter(is_known));
            return Some((given, Vec::from_iter(open_condition.map(Claim::opposite))));
        }
        if possible > rule.least || open_condition.is_some() {
            return None;
        }
        let news: Vec<Claim> = rule.claims.iter().copied().filter(|&it| self.is_open(it)).collect();
        (!news.is_empty()).then(|| (denials.chain(rule.condition).collect(), news))
    }

    /// Statements that imply these known claims, with none to spare.
    fn premises_for(&self, claims: &[Claim]) -> Vec<usize> {
        let causes: BTreeSet<usize> = claims.iter().filter_map(|&it| self.cause(it)).collect();
        let covered = |cause: usize| {
            let mut implied = self.statements[cause].claim.implied(self.game);
            implied.retain(|claim| claims.contains(claim));
            (cause, implied)
        };
        let mut kept: Vec<(usize, Vec<Claim>)> = causes.into_iter().map(covered).collect();
        for position in (0..kept.len()).rev() {
            let (cause, implied) = kept.remove(position);
            if !implied.iter().all(|claim| kept.iter().any(|(_, other)| other.contains(claim))) {
                kept.insert(position, (cause, implied));
            }
        }
        kept.into_iter().map(|(cause, _)| cause).collect()
    }

    /// The cost of the deduction that makes a statement.
    fn cost_of(&self, statement: usize) -> f64 {
        self.deductions[self.statements[statement].by].cost
    }

    /// The cost of one sentence with these premises, which are in order, and of all below it.
    fn cost(&self, ground: Ground, premises: &[usize]) -> f64 {
        let mut below: Vec<usize> = premises.iter().map(|&it| self.statements[it].by).collect();
        below.dedup();
        let share = |by| if Some(by) < self.supposed_at { EARLIER_SHARE } else { 1.0 };
        let below: f64 = below.into_iter().map(|by| share(by) * self.deductions[by].cost).sum();
        match ground {
            Ground::Supposed | Ground::Bag => 0.0,
            Ground::Trial => TRIAL_COST,
            _ if self.reading_below(ground, premises).is_some() => below,
            _ => below + 1.0 + PREMISE_COST * premises.len() as f64,
        }
    }

    /// Where one guess would put a peg just where another says that it is not, the deduction that
    /// reads the other guess. People say the two in one breath.
    pub fn reading_below(&self, ground: Ground, premises: &[usize]) -> Option<usize> {
        let (Ground::NoneMisplaced(_), &[premise]) = (ground, premises) else { return None };
        let by = self.statements[premise].by;
        (self.deductions[by].ground == Ground::Placed(Bound::NoMore, 0)).then_some(by)
    }

    /// Adds a deduction, and states those of its conclusions that are open. With no conclusions it
    /// is a contradiction.
    pub fn add(&mut self, deduction: Deduction, conclusions: &[Claim]) {
        let cost = self.cost(deduction.ground, &deduction.premises) + deduction.chain.len() as f64;
        self.push(Deduction { cost, ..deduction }, conclusions);
    }

    fn push(&mut self, deduction: Deduction, conclusions: &[Claim]) {
        let (by, cost) = (self.deductions.len(), deduction.cost);
        self.deductions.push(deduction);
        self.is_contradicted = conclusions.is_empty();
        for &claim in conclusions {
            // A rule's conclusions may clash with one another. The next look at it then shows that.
            if !self.is_open(claim) {
                continue;
            }
            let statement = self.statements.len() as u32;
            self.statements.push(Statement { claim, by });
            for claim in claim.implied(self.game) {
                match self.cause(claim) {
                    Some(cause) if self.cost_of(cause) < cost => continue,
                    Some(_) => {}
                    None => self.goals_left -= usize::from(self.goals.contains(&claim)),
                }
                self.causes[claim.index(self.game.length())] = Some(statement);
            }
        }
    }

    /// The positions, from `first` on, of the last deduction and of those that it rests on.
    pub fn support(&self, first: usize) -> BTreeSet<usize> {
        let mut needed = BTreeSet::from_iter(self.deductions.len().checked_sub(1));
        for position in (first..self.deductions.len()).rev() {
            if needed.contains(&position) {
                let premises = self.deductions[position].premises.iter();
                needed.extend(premises.map(|&premise| self.statements[premise].by));
            }
        }
        needed.split_off(&first)
    }

    /// Takes over the last deduction of a `longer` copy of this trail, and those that it rests on.
    pub fn adopt(&mut self, longer: &Self) {
        // Where each of its statements stands here.
        let mut moved: Vec<usize> = (0..longer.statements.len()).collect();
        for position in longer.support(self.deductions.len()) {
            let (deduction, stated) =
                (&longer.deductions[position], longer.statements_of(position));
            let premises = deduction.premises.iter().map(|&premise| moved[premise]).collect();
            let claims: Vec<Claim> = stated.clone().map(|it| longer.statements[it].claim).collect();
            stated.zip(self.statements.len()..).for_each(|(from, to)| moved[from] = to);
            self.push(Deduction { premises, cost: 0.0, ..deduction.clone() }, &claims);
        }
    }

    /// The clues that a deduction needs, given only what is known about places.
    ///
    /// They are its own, and those by which its premises know how often a peg is in the code.
    pub fn clues_behind(&self, deduction: &Deduction) -> Vec<usize> {
        let (mut clues, mut seen, mut open) = (BTreeSet::new(), BTreeSet::new(), vec![deduction]);
        while let Some(next) = open.pop() {
            clues.extend(&next.clues);
            for &Statement { claim, by } in next.premises.iter().map(|&it| &self.statements[it]) {
                if !claim.is_about_places() && seen.insert(by) {
                    open.push(&self.deductions[by]);
                }
            }
        }
        clues.into_iter().collect()
    }

    /// A deduction as it is told, with only those of its statements that are `used`.
    pub fn told(&self, position: usize, used: &BTreeSet<usize>) -> Inference {
        let Deduction { ground, clues, premises, chain, .. } = &self.deductions[position];
        let claim = |&statement: &usize| self.statements[statement].claim;
        Inference {
            ground: *ground,
            clues: clues.clone(),
            premises: premises.iter().map(claim).collect(),
            conclusions: used.range(self.statements_of(position)).map(claim).collect(),
            chain: chain.clone(),
        }
    }

    /// The positions of the statements that a deduction makes.
    pub fn statements_of(&self, deduction: usize) -> std::ops::Range<usize> {
        let start = |by| self.statements.partition_point(|statement| statement.by < by);
        start(deduction)..start(deduction + 1)
    }
}

fn charge_for_a_look(solver: &Solver, rules: &[Rule]) -> Result<(), Stopped> {
    let looks: usize = rules.iter().map(|rule| 4 + rule.claims.len()).sum();
    solver.resources().spend(looks as f64 * LOOK_WORK, None)
}
