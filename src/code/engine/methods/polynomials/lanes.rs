//! Arithmetic modulo eight primes at once, one in each SIMD lane.
//!
//! The primes are below 2^28, so some hundreds of products add up in a word before anything is
//! reduced. Sums are reduced by Montgomery's method, twice, which divides by 2^64: the weights carry
//! that factor. A value is thus always below 2^28, though not always below its prime.

use std::array::from_fn;

use num_bigint::BigUint;

use super::graph::{Edge, Marks, Row, Weight};
use crate::code::engine::support::numbers::prime_from;

pub(super) const LANES: usize = 8;
/// The primes of the largest count stay 2^21 short of 2^28, which leaves room for lazy reduction.
const LEAST_PRIME: usize = (1 << 28) - (1 << 22);
/// Each prime has at least this many bits.
const PRIME_BITS: f64 = 27.97;
/// A [folded](Primes::fold) sum can take so many products, and still be reduced within a word.
const PRODUCTS_IN_A_WORD: usize = 220;

pub(super) type Lanes = [u32; LANES];
pub(super) type Sum = [u64; LANES];

/// The primes of one pass.
pub(super) struct Primes {
    primes: Lanes,
    /// −1/prime, modulo 2^32.
    inverses: Lanes,
    /// 2^32, modulo the prime.
    carries: Lanes,
}

impl Primes {
    /// The passes whose primes tell apart all numbers within `bound` of 0.
    pub fn passes(bound: &BigUint) -> usize {
        ((bound.bits() + 1) as f64 / (PRIME_BITS * LANES as f64)).ceil() as usize
    }

    pub fn beyond(bound: &BigUint) -> Vec<Self> {
        let mut prime = LEAST_PRIME;
        let mut next = |_| {
            prime = prime_from(prime + 1);
            prime as u32
        };
        (0..Self::passes(bound)).map(|_| Self::new(from_fn(&mut next))).collect()
    }

    fn new(primes: Lanes) -> Self {
        // Newton's iteration doubles the bits that are right, and an odd number starts with three.
        let refine = |inverse: u32, prime: u32| {
            inverse.wrapping_mul(2u32.wrapping_sub(prime.wrapping_mul(inverse)))
        };
        let inverse = |prime| (0..4).fold(prime, |inverse, _| refine(inverse, prime));
        let inverses = primes.map(|prime| inverse(prime).wrapping_neg());
        Self { primes, inverses, carries: primes.map(|prime| prime.wrapping_neg() % prime) }
    }

    pub fn moduli(&self) -> Lanes {
        self.primes
    }

    /// Brings a sum below 2^60 + 2^32, and keeps its residues.
    #[inline(always)]
    fn fold(&self, sum: &mut Sum) {
        for (sum, &carry) in sum.iter_mut().zip(&self.carries) {
            *sum = (*sum >> 32) * u64::from(carry) + u64::from(*sum as u32);
        }
    }

    /// A number that is `value` / 2^32 modulo the lane's prime, and below `value` / 2^32 + prime.
    #[inline(always)]
    fn reduce(&self, value: u64, lane: usize) -> u64 {
        let multiple = (value as u32).wrapping_mul(self.inverses[lane]);
        (value + u64::from(multiple) * u64::from(self.primes[lane])) >> 32
    }

    /// Each lane of `number` as a residue.
    fn of(&self, number: i128) -> Lanes {
        self.primes.map(|prime| number.rem_euclid(prime.into()) as u32)
    }

    fn product(&self, first: Lanes, second: Lanes) -> Lanes {
        from_fn(|lane| {
            (u64::from(first[lane]) * u64::from(second[lane]) % u64::from(self.primes[lane])) as u32
        })
    }

    fn power(&self, mut base: Lanes, mut exponents: Lanes) -> Lanes {
        let mut power = [1; LANES];
        while exponents != [0; LANES] {
            let factor = from_fn(|lane| if exponents[lane] % 2 == 1 { base[lane] } else { 1 });
            (power, base) = (self.product(power, factor), self.product(base, base));
            exponents = exponents.map(|exponent| exponent / 2);
        }
        power
    }
}

/// n! and its inverse for each n up to some limit.
pub(super) struct Factorials<'a> {
    primes: &'a Primes,
    factorials: Vec<Lanes>,
    inverses: Vec<Lanes>,
    /// The 2^64 that reduction divides by.
    scale: Lanes,
}

impl<'a> Factorials<'a> {
    pub fn new(primes: &'a Primes, limit: u32) -> Self {
        let mut factorials = vec![[1; LANES]];
        for n in 1..=limit {
            factorials.push(primes.product(factorials[n as usize - 1], [n; LANES]));
        }
        // By Fermat's little theorem, x^(p − 2) is the inverse of x.
        let last = primes.power(factorials[limit as usize], primes.primes.map(|prime| prime - 2));
        let mut inverses = vec![last; factorials.len()];
        for n in (1..=limit).rev() {
            inverses[n as usize - 1] = primes.product(inverses[n as usize], [n; LANES]);
        }
        Self { primes, factorials, inverses, scale: primes.of(1 << 64) }
    }

    pub fn of(&self, weight: &Weight, marks: Option<Marks>) -> Lanes {
        let Weight { base, power, choose: (all, some), arrange, disarrange, .. } = *weight;
        let (times, arrange) = match marks {
            None => (1, arrange),
            Some(Marks::Pinned) => (weight.pinned, arrange),
            Some(Marks::Free) => (weight.free, arrange.saturating_sub(1)),
        };
        let power = if base.abs() == 1 { power % 2 } else { power };
        let above = [all, arrange].map(|n| self.factorials[n as usize]);
        let below = [some, all - some, disarrange].map(|n| self.inverses[n as usize]);
        let rest = [self.primes.power(self.primes.of(base.into()), [power; LANES]), [times; LANES]];
        let factors =
            above.into_iter().chain(below).chain(rest).filter(|&lanes| lanes != [1; LANES]);
        factors.fold(self.scale, |product, factor| self.primes.product(product, factor))
    }
}

/// The layer after a step, with the step's weights.
pub(super) struct Next<'a> {
    pub rows: &'a [Row],
    pub values: &'a [Lanes],
    pub weights: &'a [Lanes],
}

simd! {
    /// Sets the values of one state's `row` from its edges. Gives the rows that it added, and their entries.
    pub(super) fn gather(
        primes: &Primes,
        edges: &[Edge],
        next: &Next<'_>,
        row: Row,
        sums: &mut [Sum],
        values: &mut [Lanes],
    ) -> [usize; 2] {
        let (mut terms, mut products) = (0, 0);
        for edge in edges {
            let (to, least) = (next.rows[edge.to as usize], i32::from(edge.low));
            for free in least.max(to.low - row.high)..(to.high - row.low).min(edge.high.into()) + 1 {
                let weight = next.weights[edge.weight as usize + (free - least) as usize];
                let first = row.low.max(to.low - free);
                let onward = &next.values[to.start..][(first + free - to.low) as usize..to.len()];
                let reached = &mut sums[(first - row.low) as usize..];
                products += reached.len().min(onward.len());
                for (sum, value) in reached.iter_mut().zip(onward) {
                    *sum = add_product(*sum, weight, *value);
                }
                terms += 1;
                if terms % PRODUCTS_IN_A_WORD == 0 {
                    sums.iter_mut().for_each(|sum| primes.fold(sum));
                }
            }
        }
        for (value, sum) in values.iter_mut().zip(sums) {
            let sum = std::mem::take(sum);
            *value = from_fn(|lane| primes.reduce(primes.reduce(sum[lane], lane), lane) as u32);
        }
        [terms, products]
    }
}

simd! {
    /// The inner product of one layer's values from its two ends. Those count its rows opposite ways.
    pub(super) fn meet(primes: &Primes, rows: &[Row], first: &[Lanes], second: &[Lanes]) -> Lanes {
        let (mut sum, mut room) = (Sum::default(), PRODUCTS_IN_A_WORD);
        for range in rows.iter().map(|row| row.start..row.start + row.len()) {
            for (&one, &other) in first[range.clone()].iter().rev().zip(&second[range]) {
                (sum, room) = (add_product(sum, one, other), room - 1);
                if room == 0 {
                    primes.fold(&mut sum);
                    room = PRODUCTS_IN_A_WORD;
                }
            }
        }
        from_fn(|lane| (sum[lane] % u64::from(primes.primes[lane])) as u32)
    }
}

#[inline(always)]
fn add_product(mut sum: Sum, first: Lanes, second: Lanes) -> Sum {
    for lane in 0..LANES {
        sum[lane] += u64::from(first[lane]) * u64::from(second[lane]);
    }
    sum
}
