//! The rules by which a class's files become students and programs.

use surmise::code::course::{Language, Submission, SubmissionError, roster};

const MAIN: &str = "int main() {}";

fn submission(files: &[(&str, &str)]) -> Result<Submission, SubmissionError> {
    Submission::new(files.iter().map(|&(path, text)| (path, text.as_bytes())))
}

#[test]
fn moodles_number_joins_entries_and_tells_namesakes_apart() {
    let class = roster([
        ("Jo Lee_12_assignsubmission_file", true),
        ("Jo Lee_12_assignsubmission_onlinetext_", true),
        ("Jo Lee_34_assignsubmission_file_main.c", false),
        ("Ann.c", false),
        ("ann.py", false),
        ("J. Doe_Jr", true),
        ("Zoe\u{308}.v2.rs", false),
    ]);
    let found: Vec<_> = class.iter().map(|it| (&*it.name, &*it.entries, it.has_namesake)).collect();
    assert_eq!(
        found,
        [
            ("Ann (Ann.c)", &[3][..], true),
            ("ann (ann.py)", &[4], true),
            ("J. Doe_Jr", &[5], false),
            ("Jo Lee (12)", &[0, 1], true),
            ("Jo Lee (34)", &[2], true),
            ("Zoë.v2", &[6], false),
        ]
    );
}

#[test]
fn a_program_is_linked_with_its_parts_and_with_no_other_program() {
    let files = [
        ("src/count.cpp", "#include \"inline.cpp\"\nint main () {}"),
        ("src/inline.cpp", ""),
        ("src/bag.c", "// int main() {}\n/* main() */ char q = '\"', *s = \"\\\" main(\";"),
        ("src/bag.H", ""),
        ("test_bag.cpp", MAIN),
        ("report.pdf", ""),
    ];
    let found = submission(&files).unwrap();
    assert_eq!((found.language, found.files.len()), (Language::Cpp, 5));
    assert_eq!(found.units, ["src/count.cpp", "src/bag.c"]);
    assert_eq!(found.programs, ["src/count.cpp", "test_bag.cpp"]);
}

#[test]
fn between_two_programs_only_a_name_decides() {
    let several = SubmissionError::SeveralPrograms(vec!["old.c".into(), "new.py".into()]);
    assert_eq!(submission(&[("old.c", MAIN), ("new.py", "")]), Err(several));
    assert_eq!(submission(&[("old.c", MAIN), ("Main.py", "")]).unwrap().start, "Main.py");
    assert_eq!(submission(&[("a.c", ""), ("b.c", "")]), Err(SubmissionError::NoMain));
    assert_eq!(submission(&[("a.h", MAIN), ("a.txt", MAIN)]), Err(SubmissionError::NoSource));
}

#[test]
fn python_starts_in_the_file_that_no_other_imports() {
    let files = [("bag.py", ""), ("solve.py", "from bag import Bag"), ("tests.py", "import solve")];
    assert_eq!(submission(&files).unwrap().start, "solve.py");
}

#[test]
fn only_a_module_counts_as_imported() {
    for import in [
        "import lib.bag as b",
        "import sys; import os, lib.bag",
        "from lib import (bag, other)",
        "from lib.bag import *",
        "from . import bag",
    ] {
        for mention in ["from itertools import count", "import os as count", "import os # count"] {
            let files = [("lib/bag.py", mention), ("count.py", import)];
            assert_eq!(submission(&files).unwrap().start, "count.py", "{import}, {mention}");
        }
    }
}

#[test]
fn an_included_file_is_not_linked_again() {
    let files = [("count.c", " #  include \"bag.c\"\nint main() {}"), ("bag.c", "")];
    assert_eq!(submission(&files).unwrap().units, ["count.c"]);
}

#[test]
fn java_is_named_by_its_classes_and_not_by_its_file() {
    let text = "\u{feff}package cz.pal; // public class No\nclass Bag { Object o = Bag.class; }\n\
        public final class Count { record P(int a) {} static class In { public static void main(String[] a) {} } }";
    let found = submission(&[("Count (1).JAVA", text)]).unwrap();
    assert_eq!((&*found.units, &*found.start), (&["Count.java".to_owned()][..], "cz.pal.Count$In"));
    assert!(found.files[0].1.starts_with("package"));
}

#[test]
fn source_that_is_cut_anywhere_is_still_a_submission() {
    let text = "package é; /* é */ public class É { char c = '\\é'; \"\"\"é\\é\"\"\" \"é\\é\" 'é' void main( // é";
    for (at, _) in text.char_indices() {
        for part in [&text[..at], &text[at..]] {
            assert_eq!(submission(&[("a.java", part)]).unwrap().files[0].1, part);
        }
    }
}
