//! Marks as exports write them, and the number of right answers that earns one.

use crate::code::read::layout::{Number, POINT};

/// `4`, `6,67`, `4.00 / 6` or `50%`.
#[derive(Clone, Copy)]
pub struct Mark {
    pub points: Number,
    /// How far rounding may have moved it.
    slack: Number,
    pub total: Option<Number>,
}

impl Mark {
    pub fn of(cell: &str) -> Option<Self> {
        let (points, total) = match cell.split_once('/').or_else(|| cell.split_once(" out of ")) {
            Some((points, total)) => (points, Some(number(total)?.0)),
            None => {
                cell.strip_suffix('%').map_or((cell, None), |points| (points, Some(100 * POINT)))
            }
        };
        let (points, decimals) = number(points)?;
        // A spreadsheet drops the zeros of `5.00`, so only a whole percentage is rounded further.
        let slack = match decimals {
            0 if cell.ends_with('%') => POINT / 2,
            1 => POINT / 20,
            _ => POINT / 200,
        };
        Some(Self { points, slack, total })
    }

    /// The points, if they are whole.
    pub fn whole(self) -> Option<usize> {
        self.points
            .is_multiple_of(POINT)
            .then(|| usize::try_from(self.points / POINT).unwrap_or(usize::MAX))
    }

    /// The one number of equal shares of the total, among so many questions, that rounds to it.
    pub fn shares(self, total: Number, questions: usize) -> Option<usize> {
        let (total, questions) = (u128::from(total), questions as u128);
        // All three are times the number of questions, so that a share is the total.
        let (points, slack) =
            (u128::from(self.points) * questions, u128::from(self.slack) * questions);
        let shares = (points + total / 2).checked_div(total)?;
        let error = points.abs_diff(shares * total);
        let is_sure = error <= slack && 2 * slack < total
            || error == 0 && questions * u128::from(POINT / 100) <= total;
        (is_sure && shares <= questions).then_some(shares as usize)
    }
}

/// A number with a decimal point or comma, or none, and how many decimals it has.
pub fn number(text: &str) -> Option<(Number, usize)> {
    let text = text.trim();
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let is_digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole) || !is_digits(decimals) || text.ends_with(['.', ',']) {
        return None;
    }
    // Rounded, since a spreadsheet's sum may be 2.9999999999999996.
    let tenths: Number = format!("{:0<7.7}", decimals).parse().ok()?;
    let whole = whole.parse::<Number>().ok()?.checked_mul(POINT)?;
    Some((whole.checked_add((tenths + 5) / 10)?, decimals.len()))
}

/// A number as a message or a cell gives it.
pub fn written(number: Number) -> String {
    let text = format!("{}.{:06}", number / POINT, number % POINT);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
