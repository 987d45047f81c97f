//! `surmise estimate`

use surmise::code::estimate::Estimate;
use surmise::code::{Sampling, json};

use crate::frame::{Context, Failure, GameInput, output, progress};

/// Estimate the count, with a 95% interval, where counting would take too long
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    #[command(flatten)]
    sampling: SamplingFlags,
}

const EXAMPLES: &str = "\
Examples:
  surmise estimate examples/season.sheet
  surmise estimate --sampled --error 0.01 --timeout 10 examples/course-3.in

At --timeout or Ctrl-C it prints what it has. Without a timeout, it stops after a few minutes.";

const DEFAULT_ERROR: f64 = 0.05;

/// The flags that `estimate` shares with `odds --estimate`.
#[derive(clap::Args)]
#[group(id = "sampling")]
pub struct SamplingFlags {
    /// Make the same estimate each time [default: a fresh seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Sample until the interval is this close to the estimate, such as 0.01 or 1% [default: 0.05]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    error: Option<f64>,
    /// Only sample, without trying first for an exact answer
    #[arg(long)]
    sampled: bool,
}

impl SamplingFlags {
    /// Also takes over the deadline and Ctrl-C, so that the estimate so far can be printed then.
    pub fn sampling(&self, context: &Context) -> Sampling {
        let mut sampling = Sampling::new(context.seed(self.seed)).error(self.error());
        if context.stop_with_best_so_far().is_some() {
            sampling = sampling.effort(f64::INFINITY);
        }
        if self.sampled { sampling.sampled() } else { sampling }
    }

    fn error(&self) -> f64 {
        self.error.unwrap_or(DEFAULT_ERROR)
    }

    /// Says so if the estimate is less good than was asked for.
    pub fn note_shortfall(&self, context: &Context, estimate: &Estimate) {
        let shortfall = match estimate.error() {
            Some(error) if error <= self.error() => return,
            Some(error) => {
                format!("stopped at ±{}, short of ±{}", percent(error), percent(self.error()))
            }
            None => "the sample holds too few codes for an interval that can be trusted".to_owned(),
        };
        let help = if context.is_interrupted() { "" } else { "; allow longer with --timeout" };
        output::note(&format!("{shortfall}{help}"));
    }
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        let sampling = self.sampling.sampling(context);
        let estimate = context.solver().estimate_with(loaded.game(), sampling, |estimate| {
            progress::remark(brief(estimate));
            std::ops::ControlFlow::Continue(())
        })?;
        let lead = if estimate.is_exact() { "exactly " } else { "" };
        context.answer(|| json::estimate(&estimate), || format!("{lead}{estimate}"))?;
        self.sampling.note_shortfall(context, &estimate);
        Ok(())
    }
}

/// An estimate in few enough words for the progress line, or nothing if no code was found.
pub fn brief(estimate: &Estimate) -> String {
    match (estimate.figures(), estimate.error()) {
        ((None, ..), _) => String::new(),
        ((Some(value), ..), Some(error)) if !estimate.is_exact() => {
            format!("about {value} ±{}", percent(error))
        }
        ((Some(count), ..), Some(_)) => count,
        ((_, low, _), None) => format!("at least {low}"),
    }
}

/// A share in percent, rounded up to two digits or a whole number.
fn percent(share: f64) -> String {
    let decimals = (1.0 - (100.0 * share).log10().floor()).clamp(0.0, 6.0) as i32;
    let scale = 10f64.powi(decimals);
    // The margin keeps 0.07 from becoming 7.1%.
    format!("{}%", (100.0 * share * scale - 1e-9).ceil().max(0.0) / scale)
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    let share = share.filter(|&share| share > 0.0 && share < 1.0);
    share.ok_or("give a share between 0 and 1, such as 0.05 or 5%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_a_fraction_or_has_a_percent_sign() {
        assert_eq!([share("0.25"), share("25%")], [Ok(0.25); 2]);
        for bad in ["5", "0", "-0.1", "100%", "nan", ""] {
            assert!(share(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn errors_are_never_understated() {
        assert_eq!([0.07, 0.0512, 0.254, 0.001].map(percent), ["7%", "5.2%", "26%", "0.1%"]);
    }
}
