//! The class's marks: on the terminal, in `grades.csv`, and as a file of feedback for each student.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value, json};
use surmise::code::course::{Test, Verdict};
use unicode_width::UnicodeWidthStr;

use super::super::trial::passed;
use super::class::Entry;
use super::grader::Marks;
use crate::commands::wording::counted;
use crate::folder::Folder;
use crate::frame::spreadsheet::{self, text_cell};
use crate::frame::{Context, Failure, output};
use crate::process::printable;

const GRADES: &str = "grades.csv";
/// The most bytes of a name in that of its file. File systems allow 255 in all.
const LONGEST_NAME: usize = 200;

pub struct Gradebook<'a> {
    class: &'a [Entry],
    out: Option<(&'a Path, Folder)>,
    /// Each student's file of feedback.
    files: Vec<String>,
    /// The first line of `grades.csv`.
    header: String,
    /// The verdicts of those who are graded, by their place in the class.
    verdicts: Vec<Option<Vec<Verdict>>>,
}

impl<'a> Gradebook<'a> {
    /// Fails if a file that it is to write in `out` is somebody else's.
    pub fn open(out: Option<&'a Path>, class: &'a [Entry]) -> Result<Self, Failure> {
        let files = feedback_files(class);
        let out = out.map(|path| Folder::open(path, "grade").map(|it| (path, it))).transpose()?;
        if let Some((_, folder)) = &out {
            folder.require_free(GRADES)?;
            files.iter().try_for_each(|name| folder.require_free(name))?;
        }
        Ok(Self { class, out, files, header: String::new(), verdicts: vec![None; class.len()] })
    }

    /// Heads the columns. An earlier gradebook stands until the first student is entered.
    pub fn begin(&mut self, tests: &[(String, Test)]) -> Result<(), Failure> {
        let columns = tests.iter().map(|(name, _)| text_cell(&format!("test {name}")) + ",");
        self.header = format!("name,verdict,passed,{}note\n", columns.collect::<String>());
        // A folder that cannot be written shows now, and not after the first student.
        self.out.as_mut().map_or(Ok(()), |(_, folder)| folder.add(&[]))
    }

    /// Writes the student's feedback, and the gradebook with everybody so far.
    pub fn enter(&mut self, index: usize, marks: Marks) -> Result<(), Failure> {
        self.verdicts[index] = Some(marks.verdicts);
        let (table, is_first) = (self.table(), self.graded() == 1);
        let Some((_, folder)) = &mut self.out else { return Ok(()) };
        let feedback = format!("{}\n{}", printable(&self.class[index].name), marks.feedback);
        let files = [(self.files[index].clone(), feedback), (GRADES.to_owned(), table)];
        // The first clears away an earlier run's feedback, so that two runs are never mixed.
        if is_first { folder.write(&files) } else { folder.add(&files) }
    }

    pub fn graded(&self) -> usize {
        self.rows().count()
    }

    /// What to say of a run that ends early.
    pub fn interruption(&self) -> String {
        let stopped = format!("stopped after {} of {}", self.graded(), self.students());
        match &self.out {
            Some((path, _)) if self.graded() > 0 => {
                format!("{stopped}; {} has those", path.join(GRADES).display())
            }
            _ => stopped,
        }
    }

    pub fn print(&self, context: &Context) -> Result<(), Failure> {
        if context.json() {
            let student = |(entry, verdict, verdicts): (&Entry, Verdict, &[Verdict])| {
                let mut student = json!({
                    "name": entry.name,
                    "verdict": verdict.to_string(),
                    "passed": passed(verdicts),
                    "tests": verdicts.len(),
                });
                if !entry.notes().is_empty() {
                    student["note"] = entry.notes().join("; ").into();
                }
                student
            };
            return output::json(
                &json!({ "students": self.rows().map(student).collect::<Value>() }),
            );
        }
        let width =
            self.class.iter().map(|entry| printable(&entry.name).width()).max().unwrap_or(0);
        let mut text = String::new();
        for (entry, verdict, verdicts) in self.rows() {
            let name = printable(&entry.name);
            let (gap, tests) = (" ".repeat(width - name.width()), verdicts.len().to_string());
            text += &format!(
                "{name}{gap}  {verdict:3}  {:1$} of {tests}\n",
                passed(verdicts),
                tests.len()
            );
        }
        let accepted = self.rows().filter(|(_, verdict, _)| *verdict == Verdict::Accepted).count();
        output::print(&format!("{text}\n{accepted} of {} passed every test", self.students()))?;
        output::note(&match &self.out {
            Some((path, _)) => {
                let [grades, feedback] = [GRADES, "feedback"].map(|name| path.join(name));
                format!(
                    "wrote {}, and a file for each student in {}",
                    grades.display(),
                    feedback.display()
                )
            }
            None => "--out DIR would keep a gradebook, and feedback for each student".to_owned(),
        });
        Ok(())
    }

    fn students(&self) -> String {
        counted(self.class.len(), "student")
    }

    /// Each student so far, with their verdict and those of the tests.
    fn rows(&self) -> impl Iterator<Item = (&Entry, Verdict, &[Verdict])> {
        self.class.iter().zip(&self.verdicts).filter_map(|(entry, verdicts)| {
            verdicts.as_deref().map(|verdicts| (entry, Verdict::overall(verdicts), verdicts))
        })
    }

    fn table(&self) -> String {
        let mut table = self.header.clone();
        for (entry, verdict, verdicts) in self.rows() {
            let [name, note] =
                [&entry.name, &entry.notes().join("; ")].map(|text| text_cell(&printable(text)));
            let cells: String = verdicts.iter().map(|verdict| format!("{verdict},")).collect();
            table += &format!("{name},{verdict},{},{cells}{note}\n", passed(verdicts));
        }
        spreadsheet::file(table)
    }
}

/// `feedback/NAME.txt` for each student: a name that any system takes, and no two alike.
fn feedback_files(class: &[Entry]) -> Vec<String> {
    let mut taken = HashSet::new();
    let file = |entry: &Entry| {
        let name = printable(&entry.name).replace(|it| "/\\:*?\"<>|\u{fffd}".contains(it), "_");
        let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
        // One would be hidden, and the other taken for a flag.
        let name = if name.starts_with(['.', '-']) { format!("_{name}") } else { name.to_owned() };
        let (mut unique, mut number) = (name.clone(), 1);
        while !taken.insert(unique.to_lowercase()) {
            number += 1;
            unique = format!("{name} ({number})");
        }
        format!("feedback/{unique}.txt")
    };
    class.iter().map(file).collect()
}
