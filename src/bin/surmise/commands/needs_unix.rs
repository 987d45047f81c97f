//! Stands in, on other systems, for each command that runs programs.

use crate::frame::{Context, Failure};

/// This needs Unix
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    _any: Vec<std::ffi::OsString>,
}

impl Arguments {
    pub fn run(self, _: &Context) -> Result<(), Failure> {
        Err(Failure::usage("running programs needs Unix", "on Windows, run it under WSL"))
    }
}
