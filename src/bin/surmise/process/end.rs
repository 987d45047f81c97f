//! How a run can end.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use surmise::code::course::Verdict;

use super::MOST_TASKS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// The status, as `wait` gives it.
    Exit(i32),
    /// The number of the error.
    NotStarted(i32),
    OutOfCpuTime,
    OutOfWallTime,
    OutOfMemory,
    TooManyTasks,
    TooMuchOutput,
}

impl End {
    pub const SUCCESS: Self = Self::Exit(0);

    /// What it earns, if all that the program printed was right.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::SUCCESS => Verdict::Accepted,
            Self::Exit(_) | Self::NotStarted(_) | Self::TooManyTasks => Verdict::Crashed,
            Self::OutOfCpuTime | Self::OutOfWallTime => Verdict::OutOfTime,
            Self::OutOfMemory => Verdict::OutOfMemory,
            Self::TooMuchOutput => Verdict::WrongAnswer,
        }
    }
}

/// What the program did: `exited with code 3`, or `was killed by signal 11 (SIGSEGV)`.
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exit(status) => match ExitStatus::from_raw(status).signal() {
                Some(signal) => {
                    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                    write!(f, "was killed by signal {signal} ({name})")
                }
                None => write!(
                    f,
                    "exited with code {}",
                    ExitStatus::from_raw(status).code().unwrap_or_default()
                ),
            },
            Self::NotStarted(code) => {
                write!(f, "could not be started ({})", io::Error::from_raw_os_error(code).kind())
            }
            Self::OutOfCpuTime => f.write_str("ran out of CPU time"),
            Self::OutOfWallTime => f.write_str("ran out of time on the wall clock"),
            Self::OutOfMemory => f.write_str("ran out of memory"),
            Self::TooManyTasks => {
                write!(f, "reached the limit of {MOST_TASKS} processes and threads")
            }
            Self::TooMuchOutput => f.write_str("printed far too much"),
        }
    }
}
