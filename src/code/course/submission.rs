//! From the files that a student handed in to the one program among them.

use encoding_rs::UTF_8;
use rustc_hash::FxHashSet;

use super::Language;
use super::outline::Outline;
use super::roster::{file_name, stem};

const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "ipp", "tpp"];

/// A student's program, ready to be written to a folder and built there.
///
/// ```
/// use surmise::code::course::{Language, Submission};
///
/// let text = "public class Count { public static void main(String[] words) {} }";
/// let submission = Submission::new([("Jo Lee.java", text.as_bytes())])?;
/// assert_eq!((submission.language, &*submission.start), (Language::Java, "Count"));
/// assert_eq!(submission.units, ["Count.java"]);
/// # Ok::<(), surmise::code::course::SubmissionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// The language of its main file.
    pub language: Language,
    /// The path and the text of each file to write. A Java file has the name of its public class.
    pub files: Vec<(String, String)>,
    /// The paths to give to the compiler.
    pub units: Vec<String>,
    /// Where it starts: the path of its main file or, in Java, the name of its main class.
    pub start: String,
    /// The files that were each a program, as they were handed in. The chosen one is first.
    pub programs: Vec<String>,
}

/// Why some files hold no program to grade.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SubmissionError {
    /// No file is in a known language.
    #[error("no source file in C, C++, Java, Python or Rust")]
    NoSource,
    /// There are several files, and none has a `main`.
    #[error("none of its source files has a main function")]
    NoMain,
    /// These files are each a program, and nothing says which is meant.
    #[error("several programs ({}); keep one, or name it main", .0.join(", "))]
    SeveralPrograms(Vec<String>),
}

struct Source<'a> {
    path: &'a str,
    text: &'a str,
    language: Language,
    outline: Outline,
}

impl Submission {
    /// Whether a file of this name can be part of a program.
    pub fn can_use(path: &str) -> bool {
        let is_header =
            |(_, extension): (&str, &str)| HEADERS.contains(&&*extension.to_lowercase());
        Language::of(path).is_some() || path.rsplit_once('.').is_some_and(is_header)
    }

    /// Finds the program among `files`: each a relative path, with `/` between its parts, and its bytes.
    ///
    /// A program is a file that has a `main` or, in Python, that no other imports. Of several, those
    /// named as tests give way, and then all to one that is named `main`.
    ///
    /// # Errors
    /// If that leaves none, or more than one.
    pub fn new<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Self, SubmissionError> {
        // Most compilers refuse a byte-order mark, or a comment in an old encoding.
        let decode =
            |(path, bytes): (&str, _)| (path.to_owned(), UTF_8.decode(bytes).0.into_owned());
        let files: Vec<_> =
            files.into_iter().filter(|(path, _)| Self::can_use(path)).map(decode).collect();
        let sources: Vec<Source> =
            files.iter().filter_map(|(path, text)| Source::new(path, text)).collect();
        let used = used_by_others(&sources);
        let is_program = |source: &&Source| match source.language {
            _ if sources.len() == 1 => true,
            Language::Python => {
                !used.contains(stem(source.path)) && stem(source.path) != "__init__"
            }
            _ => source.outline.has_main,
        };
        let programs: Vec<&Source> = sources.iter().filter(is_program).collect();
        let main = match programs[..] {
            [] if sources.is_empty() => return Err(SubmissionError::NoSource),
            [] => return Err(SubmissionError::NoMain),
            _ => choose(programs.clone())?,
        };
        let others = programs.iter().map(|source| source.path).filter(|&path| path != main.path);
        let programs = [main.path].into_iter().chain(others).map(str::to_owned).collect();

        let is_linked = |source: &&Source| match (main.language, source.language) {
            _ if source.path == main.path => false,
            (Language::C, Language::C) | (Language::Cpp, Language::C | Language::Cpp) => {
                !source.outline.has_main && !used.contains(file_name(source.path))
            }
            (Language::Java, Language::Java) => !source.text.contains("org.junit"),
            // Python and Rust find their own modules.
            _ => false,
        };
        let units = [main].into_iter().chain(sources.iter().filter(is_linked));
        let language = main.language;
        if language != Language::Java {
            let (units, start) =
                (units.map(|it| it.path.to_owned()).collect(), main.path.to_owned());
            return Ok(Self { language, files, units, start, programs });
        }
        let mut taken = FxHashSet::default();
        let files = units.map(|unit| (unit.java_path(), unit.text.to_owned()));
        let files: Vec<_> = files.filter(|(path, _)| taken.insert(path.clone())).collect();
        let units = files.iter().map(|(path, _)| path.clone()).collect();
        Ok(Self { language, files, units, start: main.java_class(), programs })
    }
}

impl<'a> Source<'a> {
    fn new(path: &'a str, text: &'a str) -> Option<Self> {
        let language = Language::of(path)?;
        Some(Self { path, text, language, outline: Outline::of(language, text) })
    }

    fn is_test(&self) -> bool {
        let name = stem(self.path).to_lowercase();
        name.starts_with("test") || name.ends_with("_test")
    }

    fn java_path(&self) -> String {
        let folder = &self.path[..self.path.len() - file_name(self.path).len()];
        format!("{folder}{}.java", self.outline.public_class.as_deref().unwrap_or(stem(self.path)))
    }

    fn java_class(&self) -> String {
        let Outline { package, main_class, public_class, .. } = &self.outline;
        let class = main_class.as_deref().or(public_class.as_deref()).unwrap_or(stem(self.path));
        package.iter().map(|package| format!("{package}.")).collect::<String>() + class
    }
}

/// The modules that a Python file imports, and the names of the files that a C file includes.
fn used_by_others<'a>(sources: &[Source<'a>]) -> FxHashSet<&'a str> {
    let folders: FxHashSet<&str> =
        sources.iter().flat_map(|source| source.path.rsplit('/').skip(1)).collect();
    let mut used = FxHashSet::default();
    for source in sources.iter().filter(|source| !source.is_test()) {
        for line in source.text.lines().map(str::trim_start) {
            if source.language == Language::Python {
                let code = line.split_once('#').map_or(line, |(code, _)| code);
                let modules = code.split(';').flat_map(|it| imported(it.trim_start(), &folders));
                used.extend(modules.filter(|&module| module != stem(source.path)));
            } else if line.strip_prefix('#').is_some_and(|it| it.trim().starts_with("include")) {
                used.extend(line.split('"').nth(1).map(file_name));
            }
        }
    }
    used
}

/// The modules that a Python statement imports. What it takes from one is a module only if that one
/// is a package: `.`, or one of the submission's `folders`.
fn imported<'a>(statement: &'a str, folders: &FxHashSet<&str>) -> Vec<&'a str> {
    let from = statement.strip_prefix("from ").and_then(|rest| rest.split_once(" import"));
    let (origin, names) = match from {
        Some((origin, names)) => (origin.trim(), names),
        None => ("", statement.strip_prefix("import ").unwrap_or_default()),
    };
    let last = origin.rsplit('.').next().unwrap_or_default();
    let names = if last.is_empty() || folders.contains(last) { names } else { "" };
    // Only the first word of `name as alias` counts.
    let names = names.split([',', '(', ')']).filter_map(|name| name.split_whitespace().next());
    names.chain([origin]).flat_map(|path| path.split('.')).collect()
}

fn choose<'a, 'b>(mut programs: Vec<&'a Source<'b>>) -> Result<&'a Source<'b>, SubmissionError> {
    let preferences: [fn(&Source) -> bool; 2] =
        [|source| !source.is_test(), |source| stem(source.path).eq_ignore_ascii_case("main")];
    for is_preferred in preferences {
        if programs.iter().any(|source| is_preferred(source)) {
            programs.retain(|source| is_preferred(source));
        }
    }
    match programs[..] {
        [main] => Ok(main),
        _ => Err(SubmissionError::SeveralPrograms(
            programs.iter().map(|it| it.path.to_owned()).collect(),
        )),
    }
}
