//! Runs other people's programs, for `course grade` and both judges.
//!
//! A command works inside [`supervise`]. There it either holds a dialogue with a [`Program`], or
//! hands it a whole input with [`Program::run`]. Each run is a chain of processes:
//!
//! ```text
//! surmise → bwrap, if there is a sandbox → surmise as the monitor → the program
//! ```
//!
//! This process works the pipes and watches the wall clock. The [`monitor`] applies the other
//! limits and reports how the program ended. Every run gets an empty directory and a process group
//! of its own, and both are gone when it ends.

mod end;
mod group;
mod launch;
pub mod monitor;
mod program;
mod sandbox;
mod supervisor;
mod tool;
mod tree;
mod wording;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use end::End;
pub use launch::Launch;
pub use program::{Event, Program, Run};
pub use sandbox::Sandbox;
use serde::{Deserialize, Serialize};
pub use supervisor::{Supervisor, supervise};
pub use tool::Tool;
pub use wording::{last_lines, print_errors, printable, quoted, unless_unread};

use crate::frame::{Context, Failure, for_shell, output, seconds};

/// The most processes and threads of a program that is not trusted.
pub const MOST_TASKS: u64 = 256;
/// The bytes that such a program may write, unless it is a compiler.
pub const SCRATCH_SPACE: u64 = 16 << 20;
/// How many seconds on the wall clock each second of CPU time earns.
const WALL_PER_CPU_SECOND: u32 = 10;

/// What holds for every run of one program.
#[derive(Clone, Copy, Debug)]
pub struct Conditions<'a> {
    pub launch: &'a Launch,
    pub limits: Limits,
    pub supervisor: &'a Supervisor,
}

/// What one run may use, all its processes together.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Start-up and exit included. Where CPU time is limited, more is [earned](Self::wall_time_after).
    pub wall_time: Duration,
    pub cpu_time: Option<Duration>,
    /// Resident bytes. Address space is free, since runtimes reserve far more than they use.
    pub memory: Option<u64>,
    /// The bytes that it may write. A program with this limit is held to [`MOST_TASKS`] too.
    pub disk: Option<u64>,
}

impl Limits {
    /// The limit on the wall clock, once a program has used so much CPU time. That limit is for one
    /// that sleeps, and must not catch one that works but has to share its core.
    fn wall_time_after(&self, cpu_time: Duration) -> Duration {
        let counted = self.cpu_time.map_or(Duration::ZERO, |limit| limit.min(cpu_time));
        self.wall_time.saturating_add(counted.saturating_mul(WALL_PER_CPU_SECOND))
    }
}

/// A command line that the user typed for a judge, and the terms on which it runs.
#[derive(clap::Args)]
pub struct Judged {
    /// Wall-clock seconds for each test, or for each pass of Memo
    #[arg(long, value_name = "SECONDS", default_value = Self::USUAL_SECONDS, value_parser = seconds)]
    time_limit: Duration,
    /// Confine the program with bubblewrap. Without this it runs with your rights
    #[arg(long)]
    sandbox: bool,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Judged {
    const USUAL_SECONDS: &str = "2";

    /// The program and its arguments, for a shell.
    pub fn command(&self) -> String {
        for_shell(&self.program)
    }

    /// The end of a command line that judges it again on the same terms.
    pub fn arguments(&self) -> String {
        let seconds = self.time_limit.as_secs_f64().to_string();
        let limit = (seconds != Self::USUAL_SECONDS).then(|| format!("--time-limit {seconds} "));
        let sandbox = if self.sandbox { "--sandbox " } else { "" };
        format!("{}{sandbox}-- {}", limit.unwrap_or_default(), self.command())
    }

    /// Says which command is judged, and lets `judge` run it, as [`supervise`] does. A confined
    /// program cannot read the `secrets`.
    pub fn supervise<T>(
        &self,
        context: &Context,
        memory_limit: Option<u64>,
        secrets: &[&PathBuf],
        judge: impl FnOnce(Conditions) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let sandbox = self.sandbox.then(|| Sandbox::new("or leave out --sandbox")).transpose()?;
        let launch = &Launch::typed(&self.program, sandbox.map(|it| it.hiding(secrets)))?;
        let (memory, disk) = self.sandbox.then(|| (context.memory(), SCRATCH_SPACE)).unzip();
        let memory = memory_limit.or(memory);
        let limits = Limits { wall_time: self.time_limit, cpu_time: None, memory, disk };
        output::note(&format!("judging {}", printable(&self.command())));
        supervise(context, |supervisor| judge(Conditions { launch, limits, supervisor }))
    }
}

fn watching(error: impl Into<io::Error>) -> Failure {
    Failure::io("watch the program", error.into())
}
