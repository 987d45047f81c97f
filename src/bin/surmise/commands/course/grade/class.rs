//! Reads a folder of submissions, as a course's site hands it out.
//!
//! No link is followed, since one in an archive could lead to the answers or to a neighbour's work.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use surmise::code::course::{Student, Submission, SubmissionError, roster};

use crate::frame::{Failure, output};
use crate::process::printable;

/// The most bytes of source, and the most files and folders, of one student.
const MOST_BYTES: u64 = 4 << 20;
const MOST_FILES: usize = 2000;
/// The most bytes in the path of a source file, so that all of them fit on a command line.
const LONGEST_PATH: usize = 400;
/// How many of the files that cannot be used are named.
const NAMED_FILES: usize = 3;

/// What systems leave in any folder, beside their hidden files.
const LITTER: &[&str] = &["__MACOSX", "Thumbs.db", "desktop.ini"];
/// How the names of folders start in which tools keep source that no student wrote.
const TOOLS_FOLDERS: &[&str] = &["CMakeFiles", "__pycache__", "cmake-build-", "site-packages"];
const ARCHIVES: &[&str] = &[".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".jar"];

const LAYOUT: &str = "name a folder that holds a source file or a folder for each student";

/// One student, and what they handed in.
#[derive(Debug)]
pub struct Entry {
    pub name: String,
    /// Their program, or why there is none.
    pub submission: Result<Submission, String>,
    /// What the teacher should know of a program that is graded all the same.
    pub remarks: Vec<String>,
}

/// At least one student, by name. `own` are the folders of tests and of results, which are none.
pub fn read(folder: &Path, own: &[&Path]) -> Result<Vec<Entry>, Failure> {
    let shown = folder.display();
    if folder.is_file() {
        let help =
            if is_archive(&name(folder)) { "unpack it, and name its folder" } else { LAYOUT };
        return Err(Failure::usage(format!("{shown} is not a folder"), help));
    }
    let unreadable = Failure::on_file("read the folder", folder);
    let own: Vec<PathBuf> = own.iter().flat_map(|path| path.canonicalize()).collect();
    let whole = folder.canonicalize().map_err(unreadable)?;
    if own.contains(&whole) {
        let cause =
            format!("{shown} holds the students' work, and cannot hold tests or results too");
        return Err(Failure::usage(cause, "give --tests and --out folders of their own"));
    }
    let mut paths = listing(&whole).map_err(unreadable)?;
    paths.retain(|path| !own.contains(path));
    if paths.is_empty() {
        return Err(Failure::usage(format!("{shown} has no submissions"), LAYOUT));
    }
    if let [only] = &paths[..]
        && listing(only)
            .is_ok_and(|inner| inner.iter().filter(|it| is_moodles(&name(it))).count() > 1)
    {
        let inner = printable(&folder.join(name(only)).to_string_lossy());
        return Err(Failure::usage(format!("the class is in {inner}"), "name that folder"));
    }
    let names: Vec<_> = paths.iter().map(|path| (name(path), is_folder(path))).collect();
    let students = roster(names.iter().map(|(name, is_folder)| (&**name, *is_folder)));
    let class: Vec<_> = students.iter().map(|student| Entry::read(student, &paths)).collect();
    for entry in &class {
        for problem in entry.notes() {
            output::warning(&printable(&format!("{}: {problem}", entry.name)));
        }
    }
    Ok(class)
}

impl Entry {
    fn read(student: &Student, paths: &[PathBuf]) -> Self {
        let mut files = Files::default();
        let found = student.entries.iter().try_for_each(|&index| match &paths[index] {
            path if is_folder(path) => files.add_folder(path, ""),
            path => {
                // In a download without folders, Moodle puts its own name before the file's.
                let name = name(path);
                let own = name.split_once("_assignsubmission_file_").map_or(&*name, |(_, own)| own);
                files.add(path, own.to_owned())
            }
        });
        let submission = found.map_err(|error| error.to_string()).and_then(|()| files.submission());
        let mut remarks = Vec::new();
        if student.has_namesake {
            remarks.push("another entry has the same name; each is graded".to_owned());
        }
        if let Ok([chosen, others @ ..]) = submission.as_ref().map(|it| &it.programs[..])
            && !others.is_empty()
        {
            remarks.push(format!("graded {chosen}, and not {}", others.join(", ")));
        }
        Self { name: student.name.clone(), submission, remarks }
    }

    /// Why there is no program, and the remarks.
    pub fn notes(&self) -> Vec<&str> {
        let problem = self.submission.as_ref().err();
        problem.into_iter().chain(&self.remarks).map(String::as_str).collect()
    }
}

/// A student's files, by their paths within the submission.
#[derive(Default)]
struct Files {
    sources: Vec<(String, Vec<u8>)>,
    others: Vec<String>,
    visited: usize,
    bytes: u64,
}

impl Files {
    fn add_folder(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        listing(folder)?
            .iter()
            .try_for_each(|path| self.add(path, format!("{prefix}{}", name(path))))
    }

    fn add(&mut self, path: &Path, relative: String) -> io::Result<()> {
        self.visited += 1;
        if self.visited > MOST_FILES {
            return Err(io::Error::other(format!("more than {MOST_FILES} files")));
        }
        let kind = fs::symlink_metadata(path)?.file_type();
        if kind.is_dir() {
            // By this file Cargo, among others, marks a folder as a cache.
            let is_of_a_tool = TOOLS_FOLDERS.iter().any(|start| name(path).starts_with(start))
                || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| path.join(mark).exists());
            if !is_of_a_tool {
                self.add_folder(path, &format!("{relative}/"))?;
            }
        } else if kind.is_file() && Submission::can_use(&relative) {
            if relative.len() > LONGEST_PATH {
                return Err(io::Error::other(format!("a path of more than {LONGEST_PATH} bytes")));
            }
            let mut bytes = Vec::new();
            self.bytes += File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64;
            if self.bytes > MOST_BYTES {
                return Err(io::Error::other(format!(
                    "more than {} MiB of source",
                    MOST_BYTES >> 20
                )));
            }
            self.sources.push((relative, bytes));
        } else {
            self.others.push(if kind.is_symlink() {
                format!("{relative} (a link)")
            } else {
                relative
            });
        }
        Ok(())
    }

    fn submission(&self) -> Result<Submission, String> {
        let sources = self.sources.iter().map(|(path, bytes)| (&**path, &**bytes));
        Submission::new(sources).map_err(|error| {
            let mut names = self.sources.iter().map(|(path, _)| path).chain(&self.others);
            let named: Vec<&str> = names.by_ref().take(NAMED_FILES).map(String::as_str).collect();
            let more = if names.next().is_some() { " and more" } else { "" };
            match (&error, self.others.iter().find(|name| is_archive(name))) {
                (SubmissionError::NoSource, Some(archive)) => {
                    format!("{archive} must be unpacked first")
                }
                (SubmissionError::NoSource, _) if named.is_empty() => {
                    "the folder is empty".to_owned()
                }
                (SubmissionError::NoSource, _) => {
                    format!("{error}, only {}{more}", named.join(", "))
                }
                _ => error.to_string(),
            }
        })
    }
}

/// What a folder holds, in order, but for what no person put there.
fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<io::Result<_>>()?;
    // Beside `a.c`, an archive from macOS has `._a.c`, which is no source.
    let is_hidden = |name: &str| {
        let is_work = Submission::can_use(name) || is_moodles(name);
        name.starts_with("._") || name.starts_with('.') && !is_work
    };
    paths.retain(|path| !is_hidden(&name(path)) && !LITTER.contains(&&*name(path)));
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() && !path.is_symlink()
}

fn is_moodles(name: &str) -> bool {
    name.contains("_assignsubmission_")
}

fn is_archive(name: &str) -> bool {
    ARCHIVES.iter().any(|ending| name.to_lowercase().ends_with(ending))
}
