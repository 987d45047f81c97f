//! Rows of exact signed integers, in words that are no wider than their values need.
//!
//! A sweep is bound by the bytes that it moves. So rows start as 32-bit words, become 64-bit ones,
//! and then gain a *limb*, one more table of higher digits, whenever the next step could overflow.
//! Each step measures its results, so the width follows the real values and not a bound on them.

use bytemuck::{cast_slice, cast_slice_mut};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::code::engine::support::dense::{self, Lane};

/// The unit in which pages hold both keys and rows.
pub(super) type Word = u128;

/// The entries that are added up in registers at a time, and the padding before a row.
pub(super) const BLOCK: usize = 32;
pub(super) type Shift = dense::Shift<BLOCK>;
/// A row takes a multiple of this many entries, so that it starts where SIMD stores are quickest.
const ALIGNMENT: usize = 8;
/// With digits of up to a bit more than this, the products of a block add up within 127 bits.
const MAX_DIGIT_BITS: u32 = 59;

/// How all the rows of a layer are written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Format {
    /// The entries of one limb.
    pub size: usize,
    /// The lower limbs hold digits from 0 to 2^`digit_bits`, and the top one has the sign.
    pub limbs: usize,
    digit_bits: u32,
    /// Whether the one limb has 32-bit words.
    is_narrow: bool,
}

impl Format {
    /// The narrowest format, for steps that scale values by up to `growth`.
    pub fn new(size: usize, growth: u64) -> Self {
        let digit_bits = 61 - growth.next_power_of_two().ilog2();
        assert!(digit_bits >= 32, "a step would overflow");
        Self { size, limbs: 1, digit_bits: digit_bits.min(MAX_DIGIT_BITS), is_narrow: true }
    }

    /// The format for the next layer, if no value of its top limb is further from 0 than `bound`.
    ///
    /// Every digit thus stays within 2^(`digit_bits` + 1), and a step's sums within 2^62.
    pub fn widened_for(self, bound: u64) -> Self {
        let limbs = self.limbs + usize::from(bound > 1 << self.digit_bits);
        Self { limbs, is_narrow: self.is_narrow && bound < 1 << 31, ..self }
    }

    /// The format for values of so many bits.
    pub fn holding(self, bits: u64) -> Self {
        let limbs = bits.div_ceil(self.digit_bits.into()).max(1) as usize;
        Self { limbs, is_narrow: bits < 32, ..self }
    }

    pub fn entry_bytes(self) -> usize {
        if self.is_narrow { 4 } else { 8 }
    }

    /// The words of one block of entries, which is also the padding before a row.
    pub fn block_words(self) -> usize {
        BLOCK * self.entry_bytes() / size_of::<Word>()
    }

    pub fn row_words(self) -> usize {
        (self.size * self.limbs).next_multiple_of(ALIGNMENT) * self.entry_bytes()
            / size_of::<Word>()
    }

    /// One entry of a row, unless it is 0. Here and below, a row starts with its padding.
    pub fn read(self, row: &[Word], entry: usize) -> Option<BigInt> {
        let digit = |limb: usize| match BLOCK + limb * self.size + entry {
            at if self.is_narrow => cast_slice::<_, i32>(row)[at].into(),
            at => cast_slice::<_, i64>(row)[at],
        };
        let digits = (0..self.limbs).rev().map(digit);
        let has_any = digits.clone().any(|digit| digit != 0);
        has_any.then(|| digits.fold(BigInt::ZERO, |high, digit| (high << self.digit_bits) + digit))
    }

    /// Sets one entry to a value that the format is [`holding`](Self::holding). Gives its top limb.
    pub fn write(self, row: &mut [Word], entry: usize, mut value: BigInt) -> u64 {
        let mut digit = 0;
        for at in (0..self.limbs).map(|limb| BLOCK + limb * self.size + entry) {
            digit = (&value & BigInt::from((1u64 << self.digit_bits) - 1)).to_u64().unwrap_or(0);
            value >>= self.digit_bits;
            match self.is_narrow {
                true => cast_slice_mut::<_, i32>(row)[at] = digit as i32,
                false => cast_slice_mut::<_, i64>(row)[at] = digit as i64,
            }
        }
        debug_assert!(value == BigInt::ZERO, "the value is negative or too large");
        digit
    }

    /// Sets `row` to the sum of some shifted rows, which are in the format `source`.
    ///
    /// Gives a bound on its top limb, or `None` if the whole row is 0. It writes zeros up to the end
    /// of a block, so no row may follow it yet.
    pub fn sum(self, source: Self, terms: &[(&Shift, &[Word])], row: &mut [Word]) -> Option<u64> {
        let row =
            &mut row[self.block_words()..][..self.row_words().next_multiple_of(self.block_words())];
        match (source.is_narrow, self.is_narrow) {
            (_, true) => sum_rows::<i32, i32>(self, terms, cast_slice_mut(row)),
            (true, _) => sum_rows::<i32, i64>(self, terms, cast_slice_mut(row)),
            _ => sum_rows::<i64, i64>(self, terms, cast_slice_mut(row)),
        }
    }
}

simd! {
    fn sum_rows<S: Lane, T: Lane>(
        format: Format,
        terms: &[(&Shift, &[Word])],
        row: &mut [T],
    ) -> Option<u64> {
        // Reading all the sources side by side keeps several streams from memory in flight.
        for (block, stored) in row.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [T::zero(); BLOCK];
            for (shift, source) in terms {
                shift.add_block(cast_slice::<_, S>(source), block, &mut sums);
            }
            *stored = sums;
        }
        let (mut rest, mut lower_bits) = (row, 0);
        for _ in 1..format.limbs {
            let (digits, higher) = rest.split_at_mut(format.size);
            for (digit, next) in digits.iter_mut().zip(&mut *higher) {
                let value: i64 = (*digit).into();
                let kept = value & ((1 << format.digit_bits) - 1);
                *next = next.wrapping_add(&T::truncate(value >> format.digit_bits));
                *digit = T::truncate(kept);
                lower_bits |= kept;
            }
            rest = higher;
        }
        let absolute = |value: T| if value < T::zero() { T::zero().wrapping_sub(&value) } else { value };
        let top_bits: i64 = rest.iter().fold(T::zero(), |bits, &value| bits | absolute(value)).into();
        (lower_bits | top_bits != 0).then_some(top_bits as u64)
    }
}

/// The rows of a layer, as one factor of a [`Dot`].
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub format: Format,
    /// No value of the top limb is further from 0 than this.
    pub magnitude: u64,
}

/// A running sum of the inner products of rows from two layers.
#[derive(Clone)]
pub(super) struct Dot {
    factors: [Factor; 2],
    /// Whether the product of two whole rows fits in a word, which is several times quicker.
    is_small: bool,
    /// For each power of the digits, the sums of the low and of the high words of its products.
    sums: Vec<[i128; 2]>,
}

impl Dot {
    pub fn new(factors: [Factor; 2]) -> Self {
        let [first, second] = factors;
        let powers = first.format.limbs + second.format.limbs - 1;
        let largest = first.magnitude.saturating_mul(second.magnitude);
        let is_small = powers == 1 && largest.saturating_mul(first.format.size as u64) < 1 << 63;
        Self { factors, is_small, sums: vec![[0; 2]; powers] }
    }

    /// Adds the product of a row of the first layer, under the shift of one limb, and one of the second.
    pub fn add(&mut self, shift: &Shift, first: &[Word], second: &[Word]) {
        match self.factors.map(|factor| factor.format.is_narrow) {
            [true, true] => dot_rows::<i32, i32>(self, shift, first, second),
            [true, false] => dot_rows::<i32, i64>(self, shift, first, second),
            [false, true] => dot_rows::<i64, i32>(self, shift, first, second),
            [false, false] => dot_rows::<i64, i64>(self, shift, first, second),
        }
    }

    pub fn total(&self) -> BigInt {
        let add = |higher: BigInt, &[low, high]: &[i128; 2]| {
            (higher << self.factors[0].format.digit_bits) + (BigInt::from(high) << 64) + low
        };
        self.sums.iter().rev().fold(BigInt::ZERO, add)
    }
}

simd! {
    fn dot_rows<S: Lane, T: Lane>(dot: &mut Dot, shift: &Shift, first: &[Word], second: &[Word]) {
        let (first, second) = (cast_slice::<_, S>(first), cast_slice::<_, T>(second));
        if dot.is_small {
            return dot.sums[0][0] += i128::from(shift.dot(first, second));
        }
        let [Format { size, limbs, .. }, other] = dot.factors.map(|factor| factor.format);
        for own in 0..limbs {
            for (its, [low, high]) in dot.sums[own..][..other.limbs].iter_mut().enumerate() {
                shift.meet(&first[own * size..], &second[its * size..], #[inline(always)] |values, met| {
                    if is_zero(values) || is_zero(met) {
                        return;
                    }
                    let wide = |(&value, &other): (&S, &T)| i128::from(value.into()) * i128::from(other.into());
                    let sum: i128 = values.iter().zip(met).map(wide).sum();
                    *low += i128::from(sum as u64);
                    *high += sum >> 64;
                });
            }
        }
    }
}

#[inline(always)]
fn is_zero<T: Lane>(block: &[T; BLOCK]) -> bool {
    block.iter().fold(T::zero(), |bits, &value| bits | value) == T::zero()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::code::engine::support::dense::Shape;
    use crate::code::engine::tests::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        /// Each step of this recurrence is one of a sweep: it scales two rows and adds them.
        #[test]
        fn rows_widen_to_hold_a_long_signed_number(
            growth in prop_oneof![2..8i64, 2..1i64 << 29],
            shares in prop::collection::vec((0.0..1.0f64, any::<bool>()), 1..80),
        ) {
            let mut shape = Shape::POINT;
            shape.add(2);
            let mut factor = Factor { format: Format::new(shape.size, growth as u64), magnitude: 1 };
            let (mut row, mut number) = (vec![0; 200], BigInt::from(1));
            factor.format.write(&mut row, 1, number.clone());
            for (share, is_negative) in shares {
                let first = ((growth as f64 * share) as i64).max(1);
                let weights = [first, growth - first].map(|weight| if is_negative { -weight } else { weight });
                let shifts = weights.map(|weight| shape.shift(&[], weight, factor.format.limbs));
                let format = factor.format.widened_for(factor.magnitude.saturating_mul(growth as u64));
                let mut next = vec![0; 200];
                let terms = shifts.each_ref().map(|shift| (shift, &row[..]));
                factor = Factor { format, magnitude: format.sum(factor.format, &terms, &mut next).unwrap() };
                (row, number) = (next, number * (weights[0] + weights[1]));
                prop_assert_eq!(format.read(&row, 1), Some(number.clone()));
                prop_assert_eq!(format.read(&row, 2), None);
                let mut dot = Dot::new([factor; 2]);
                dot.add(&shape.shift(&[], 1, 1), &row, &row);
                prop_assert_eq!(dot.total(), &number * &number);
            }
        }
    }
}
