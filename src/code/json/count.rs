//! Counts: whole, estimated, clue by clue, or of one shard.

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};

use super::parts::{joined, located};
use crate::code::read::Document;
use crate::code::{self, Shard, ShardCount, Steps};

/// `{"count":"4"}`
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Count {
    count: String,
}

/// The number of codes that fit.
pub fn count(count: &BigUint) -> Count {
    Count { count: count.to_string() }
}

/// `{"estimate":"3.60e17","low":"3.52e17","high":"3.68e17","exact":false,"reliable":true}`
///
/// `high` is `null` unless it is reliable, and `estimate` is `null` if no code was found.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Estimate {
    estimate: Option<String>,
    low: String,
    high: Option<String>,
    exact: bool,
    reliable: bool,
}

/// An estimate, with its figures rounded unless it is exact.
pub fn estimate(estimate: &code::estimate::Estimate) -> Estimate {
    let (value, low, high) = estimate.figures();
    let (exact, reliable) = (estimate.is_exact(), estimate.is_reliable());
    Estimate { estimate: value, low, high, exact, reliable }
}

/// `{"count":"2","start":"9","steps":[{"clue":1,"line":3,"count":"2","bits":2.17}]}`
pub fn steps(document: &Document, steps: &Steps) -> Value {
    let after = |clues| steps.after(clues).to_string();
    let step = |clue| {
        let outcome = json!({ "count": after(clue + 1), "bits": steps.bits(clue) });
        joined(located(document, clue), outcome)
    };
    let each: Value = (0..steps.clues()).map(step).collect();
    json!({ "count": after(steps.clues()), "start": after(0), "steps": each })
}

/// `{"count":"1","shard":2,"shards":3,"split":"…"}`
pub fn shard_count(counted: &ShardCount) -> Value {
    json!({
        "count": counted.count().to_string(),
        "shard": counted.shard().index() + 1,
        "shards": counted.shard().shards(),
        "split": counted.split(),
    })
}

/// Reads a [`shard_count`] back, if that is what `text` is.
pub fn read_shard_count(text: &[u8]) -> Option<ShardCount> {
    let object: Value = serde_json::from_slice(text).ok()?;
    let number = |key: &str| usize::try_from(object[key].as_u64()?).ok();
    let shard = Shard::new(number("shard")?.checked_sub(1)?, number("shards")?)?;
    // `parse` alone would also take a sign and underscores.
    let digits = object["count"].as_str().filter(|it| it.bytes().all(|it| it.is_ascii_digit()))?;
    Some(ShardCount::new(shard, digits.parse().ok()?, object["split"].as_str()?.to_owned()))
}
