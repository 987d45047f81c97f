//! How each language is compiled and run.

use std::ffi::OsString;
use std::path::Path;

use surmise::code::course::{Language, Submission};

use crate::frame::Failure;
use crate::process::Tool;

/// Java's space for new objects. It is added to the heap, so that old ones have the whole limit.
const JAVA_NURSERY: u64 = 32 << 20;
/// One thread for garbage, however many cores there are, and no files in `/tmp`.
const JAVA_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

#[derive(Debug)]
pub struct Toolchain {
    pub language: Language,
    pub compiler: Tool,
    /// What runs a program that is not native code.
    runtime: Option<Tool>,
}

/// Where a submission is built.
#[derive(Clone, Copy, Debug)]
pub struct Places<'a> {
    pub sources: &'a Path,
    pub output: &'a Path,
}

impl Toolchain {
    /// `student` is one who needs it.
    pub fn find(language: Language, student: &str) -> Result<Self, Failure> {
        let (name, package) = match language {
            Language::C => ("gcc", "gcc"),
            Language::Cpp => ("g++", "g++"),
            Language::Java => ("javac", "default-jdk-headless"),
            Language::Python => ("python3", "python3"),
            Language::Rust => ("rustc", "rustc"),
        };
        let missing = |name: &str| {
            Failure::usage(
                format!("{name} is not installed, and {student} wrote in {language}"),
                format!("install it, as with `sudo apt install {package}`; nobody has been graded"),
            )
        };
        let compiler = Tool::find(name).ok_or_else(|| missing(name))?;
        let runtime = match language {
            Language::Java => Some(compiler.sibling("java").ok_or_else(|| missing("java"))?),
            Language::Python => Some(compiler.clone()),
            _ => None,
        };
        Ok(Self { language, compiler, runtime })
    }

    /// The flags of each version of the language. A later one is tried if an earlier one fails.
    pub fn versions(&self) -> &'static [&'static str] {
        match self.language {
            Language::C => &["-std=gnu17"],
            Language::Cpp => &["-std=gnu++17", "-std=gnu++20"],
            Language::Rust => &["--edition=2021", "--edition=2024"],
            Language::Java | Language::Python => &[""],
        }
    }

    /// The compiler's arguments.
    pub fn compiling(
        &self,
        submission: &Submission,
        version: &str,
        places: Places,
    ) -> Vec<OsString> {
        let (flags, output) = match self.language {
            Language::C => ("-O2 -pipe -pthread -x c -o", places.output.join("program").into()),
            Language::Cpp => ("-O2 -pipe -pthread -x c++ -o", places.output.join("program").into()),
            Language::Rust => (
                "-O -Cstrip=debuginfo -Awarnings --crate-name=main -o",
                places.output.join("program").into(),
            ),
            Language::Java => (
                "-J-XX:TieredStopAtLevel=1 -J-Xmx1g -proc:none -encoding UTF-8 -d",
                places.output.into(),
            ),
            // Python only checks its syntax, and leaves the bytecode where it does no harm.
            Language::Python => (
                "-I -X",
                OsString::from_iter(["pycache_prefix=".as_ref(), places.output.as_os_str()]),
            ),
        };
        let mut words: Vec<OsString> =
            format!("{version} {flags}").split_whitespace().map(Into::into).collect();
        words.push(output);
        match self.language {
            Language::Java => words.extend(JAVA_FLAGS.map(|flag| format!("-J{flag}").into())),
            Language::Python => words.extend(["-m".into(), "py_compile".into()]),
            _ => {}
        }
        words.extend(submission.units.iter().map(|unit| places.sources.join(unit).into()));
        words.extend((self.language == Language::C).then(|| "-lm".into()));
        words
    }

    /// What runs the compiled program, and its arguments.
    pub fn running(
        &self,
        submission: &Submission,
        memory: u64,
        places: Places,
    ) -> (Tool, Vec<OsString>) {
        let Some(runtime) = self.runtime.clone() else {
            return (Tool { program: places.output.join("program") }, Vec::new());
        };
        if self.language == Language::Python {
            return (runtime, vec!["-BEs".into(), places.sources.join(&submission.start).into()]);
        }
        let heap = format!("-Xmx{}k", memory.min(1 << 40).saturating_add(JAVA_NURSERY) >> 10);
        let flags = [
            &heap,
            &format!("-Xmn{JAVA_NURSERY}"),
            "-Xss64m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-cp",
        ];
        let flags = JAVA_FLAGS.into_iter().chain(flags).map(OsString::from);
        (runtime, flags.chain([places.output.into(), (&submission.start).into()]).collect())
    }

    /// A program that does nothing, with which the tools are tried.
    pub fn empty_program(&self) -> Submission {
        let (name, text) = match self.language {
            Language::C => ("main.c", "#include <stdio.h>\nint main(void) { return 0; }"),
            Language::Cpp => ("main.cpp", "#include <cstdio>\nint main() {}"),
            Language::Java => {
                ("Main.java", "class Main { public static void main(String[] a) {} }")
            }
            Language::Python => ("main.py", "import collections"),
            Language::Rust => ("main.rs", "fn main() {}"),
        };
        Submission::new([(name, text.as_bytes())]).expect("one source file is a program")
    }
}
