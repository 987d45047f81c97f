//! `surmise completions`

use clap_complete::Shell;

use crate::frame::{Failure, output};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(surmise completions bash)")]
pub struct Arguments {
    /// The shell to write for
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::interface(), "surmise", &mut script);
        output::print(&String::from_utf8_lossy(&script))
    }
}
