//! The flags for the moves that are left, which `tree`, `suggest` and `simulate` share.

use surmise::code::tree::Tries;

use crate::frame::positive;

#[derive(clap::Args)]
pub(super) struct TriesFlags {
    /// The guesses that are left
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    tries: Option<usize>,
    /// One question, such as "is Ann with Bo?", comes before each try
    #[arg(long, requires = "tries")]
    with_questions: bool,
    /// The question before the next try has already been answered
    #[arg(long, requires = "with_questions")]
    asked: bool,
}

impl TriesFlags {
    pub fn get(&self) -> Option<Tries> {
        let tries = Tries::new(self.tries?);
        let tries = if self.with_questions { tries.with_questions() } else { tries };
        Some(if self.asked { tries.asked() } else { tries })
    }
}

/// `in 1 try`, `in 3 tries with questions`.
pub(super) fn within(tries: Tries) -> String {
    let noun = if tries.count() == 1 { "try" } else { "tries" };
    let questions = if tries.has_questions() { " with questions" } else { "" };
    format!("in {} {noun}{questions}", tries.count())
}
