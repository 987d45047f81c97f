//! From the entries of a downloaded folder to the students who handed them in.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// One student of a class.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Student {
    /// Where students share a name, each has Moodle's number or their entry after it, in brackets.
    pub name: String,
    /// Which of the entries are theirs. Only Moodle's number joins several.
    pub entries: Vec<usize>,
    /// Whether another student's entry has the same name.
    pub has_namesake: bool,
}

/// The students, by name, of a folder with these entries: each a name, and whether it is a folder.
///
/// ```
/// use surmise::code::course::roster;
///
/// let class = roster([("Jo Lee_1234_assignsubmission_file", true), ("ann.c", false)]);
/// assert_eq!([&class[0].name, &class[1].name], ["ann", "Jo Lee"]);
/// ```
pub fn roster<'a>(entries: impl IntoIterator<Item = (&'a str, bool)>) -> Vec<Student> {
    // By the name in lower case, and then by what tells namesakes apart.
    let mut by_name: BTreeMap<String, BTreeMap<(&str, usize), Student>> = BTreeMap::new();
    for (index, (entry, is_folder)) in entries.into_iter().enumerate() {
        let (name, identity) = match moodle(entry) {
            Some((name, number)) => (name, (number, 0)),
            None if is_folder => (entry, (entry, index)),
            None => (stem(entry), (entry, index)),
        };
        // macOS stores an accent apart from its letter.
        let name: String = name.nfc().collect();
        let namesakes = by_name.entry(name.to_lowercase()).or_default();
        let student = Student { name, entries: Vec::new(), has_namesake: false };
        namesakes.entry(identity).or_insert(student).entries.push(index);
    }
    let mut students = Vec::new();
    for namesakes in by_name.into_values() {
        let has_namesake = namesakes.len() > 1;
        for ((identity, _), student) in namesakes {
            let name =
                if has_namesake { format!("{} ({identity})", student.name) } else { student.name };
            students.push(Student { name, has_namesake, ..student });
        }
    }
    students
}

/// The name and the number in `Jo Lee_1234_assignsubmission_file`, whatever follows that.
fn moodle(entry: &str) -> Option<(&str, &str)> {
    let (name, number) = entry.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && !name.is_empty()).then_some((name, number))
}

/// A file's name without its folders and its extension.
pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
