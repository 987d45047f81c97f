//! `surmise check`

use surmise::code::read::{Column, Document};
use surmise::code::{json, write};

use crate::frame::{Context, Failure, GameInput, output};

/// Show how a file is read: its game as a plain sheet, and the role of each column and other line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  surmise check examples/exam.csv")]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load().inspect_err(|failure| {
            if let Failure::Unreadable { error, .. } = failure {
                columns(error.columns())
                    .for_each(|column| output::note(&format!("so far, {column}")));
            }
        })?;
        context.answer(|| json::check(&loaded.document), || sheet(&loaded.document))
    }
}

/// The roles are comments, so that the whole is a sheet.
fn sheet(document: &Document) -> String {
    let lines = document.other_lines().iter();
    let lines = lines.map(|(line, role)| format!("line {line} is read as: {}", role.name()));
    let roles = lines.chain(columns(document.columns())).map(|role| format!("# {role}\n"));
    let roles: String = roles.collect();
    write::document(document) + if roles.is_empty() { "" } else { "\n" } + &roles
}

fn columns(columns: &[Column]) -> impl Iterator<Item = String> {
    columns.iter().zip(1..).map(|(column, number): (_, usize)| match column.heading() {
        "" => format!("column {number} is read as: {}", column.role().name()),
        heading => format!("column {number}, `{heading}`, is read as: {}", column.role().name()),
    })
}
