//! The sweep with nothing thinned, in whole numbers and with whole states for keys.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::guide::Guide;
use super::system::Value;
use crate::code::engine::support::ledger::Ledger;
use crate::code::engine::support::resources::{Resources, Stopped};

/// The memory for a state, beside its values and its digits.
const STATE_BYTES: usize = 160;

/// The exact count. Ask only once a run has shown that the layers are small.
pub(super) fn count(
    resources: &Resources,
    guide: &Guide,
    ledger: &Ledger,
) -> Result<BigUint, Stopped> {
    let start: Vec<Value> = vec![0; guide.system.targets.len()];
    let mut layer = FxHashMap::from_iter([(start, BigUint::from(1u32))]);
    let mut cursor = guide.start();
    let mut _held = ledger.lease();
    while let Some(moves) = cursor.advance() {
        resources.report(None)?;
        let (mut next, lease) = (FxHashMap::<_, BigUint>::default(), ledger.lease());
        let mut ratings = vec![0.0; moves.len()];
        for (values, ways) in layer {
            let bytes = STATE_BYTES + size_of_val(&values[..]) + ways.bits() as usize / 4;
            cursor.rate(&values, 0.0, &mut ratings);
            for (made, _) in moves.iter().zip(&ratings).filter(|(_, it)| it.is_finite()) {
                let mut values = values.clone();
                made.terms().for_each(|(tally, amount)| values[tally] += amount);
                cursor.finished().iter().for_each(|&tally| values[tally] = 0);
                *next.entry(values).or_default() += &ways * made.weight();
                lease.cover(next.len() * bytes)?;
            }
        }
        (layer, _held) = (next, lease);
    }
    Ok(layer.into_values().sum())
}
