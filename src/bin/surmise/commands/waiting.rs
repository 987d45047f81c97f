//! A count that keeps its user informed: of the time that it expects to need, of the estimate so
//! far, and, if it gives up, of what to try instead.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use surmise::BigUint;
use surmise::code::{Game, Sampling, Solver};

use super::estimate::brief;
use crate::frame::{Context, Failure, Timer, output, progress};

/// How long a count runs before an estimate starts beside it.
const PATIENCE: Duration = Duration::from_secs(1);
/// The effort of that estimate, and the part of the memory that it gets, out of the count's spare.
const SAMPLING_SECONDS: f64 = 5.0;
const MEMORY_SHARE: u64 = 16;
/// A count that needs more than about a week on one thread is beyond shards too.
const SHARDABLE_SECONDS: f64 = 6e5;

const ESTIMATE: &str = "`surmise estimate` gives the count roughly, and soon";

/// What is known while the count runs.
#[derive(Default)]
struct Outlook {
    /// On one thread.
    seconds: f64,
    threads: usize,
    estimate: String,
}

impl Outlook {
    fn time(&self) -> String {
        duration(self.seconds / self.threads as f64)
    }

    fn show(&self) {
        let time = (self.seconds >= 1.0).then(|| format!("expects {}", self.time()));
        let estimate = (!self.estimate.is_empty()).then(|| format!("count {}", self.estimate));
        progress::remark(estimate.into_iter().chain(time).collect::<Vec<_>>().join(", "));
    }

    fn way_out(&self) -> String {
        if self.seconds > SHARDABLE_SECONDS {
            return format!("the exact count is out of reach, but {ESTIMATE}");
        }
        format!(
            "it expects to need {}: allow longer with --timeout, or share it among machines with \
             --shard. {ESTIMATE}",
            self.time()
        )
    }
}

pub fn count(context: &Context, game: &Game) -> Result<BigUint, Failure> {
    Failure::when_out_of_time(format!("allow longer with --timeout. {ESTIMATE}"));
    let outlook =
        Arc::new(Mutex::new(Outlook { threads: context.threads(), ..Outlook::default() }));
    let shared = Arc::clone(&outlook);
    let solver = context.solver_telling(move |seconds| {
        let mut outlook = output::lock(&shared);
        if seconds > outlook.seconds.max(1.0) {
            outlook.seconds = seconds;
            Failure::when_out_of_time(outlook.way_out());
            outlook.show();
        }
    });
    let _sampler = progress::is_wanted().then(|| {
        let (game, memory) = (game.clone(), context.memory());
        Timer::after(PATIENCE, move || estimate_meanwhile(&game, memory, &outlook))
    });
    Ok(solver.count(game)?)
}

/// Nothing stops this, since the process ends with the count.
fn estimate_meanwhile(game: &Game, memory: u64, outlook: &Mutex<Outlook>) {
    let solver = Solver::new().memory(memory / MEMORY_SHARE);
    let sampling = Sampling::new(0).sampled().effort(SAMPLING_SECONDS);
    // The count goes on whatever becomes of this.
    let _ = solver.estimate_with(game, sampling, |estimate| {
        let mut outlook = output::lock(outlook);
        outlook.estimate = brief(estimate);
        outlook.show();
        ControlFlow::Continue(())
    });
}

/// A rough time, in its largest unit.
fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] = [(86400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    match UNITS.into_iter().find(|&(unit, _)| seconds >= 2.0 * unit) {
        Some((unit, _)) if seconds > 700.0 * unit => "years".to_owned(),
        Some((unit, name)) => format!("about {:.0} {name}", seconds / unit),
        None => "about 1 s".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_rough_and_shards_are_offered_only_where_they_can_finish() {
        let times = [0.6, 45.0, 600.0, 9e4, 9e5, 1e12].map(duration);
        assert_eq!(
            times,
            ["about 1 s", "about 45 s", "about 10 min", "about 25 h", "about 10 days", "years"]
        );
        let way_out = |seconds| Outlook { seconds, threads: 2, ..Outlook::default() }.way_out();
        assert!(way_out(1200.0).contains("10 min") && way_out(1200.0).contains("--shard"));
        assert!(!way_out(1e9).contains("--shard") && way_out(1e9).contains("estimate"));
    }
}
