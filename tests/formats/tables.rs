//! Spreadsheets: what is skipped, what the headings mean, and what is asked about.

use surmise::code::read::{self, Overrides};

use crate::{game, outcome};

#[test]
fn tables_give_the_clues_of_their_plain_forms() {
    for (pegs, table, plain) in [
        ("A-D", "Student,Q1,Q2,Score\nA,A,B,1\nB,C,B,2", "AB 1\nCB 2"),
        ("A-D", "Group,Q1,Q2,Score\nD,A,B,1\nE,C,B,2", "AB 1\nCB 2"),
        ("A-D", "Name;Q1;Q2;Score\nLee, Ann;A;B;1", "AB 1"),
        ("A-D", "Name\tQ1\tQ2\tScore\nLee, Ann\t\tB\t1", "_B 1"),
        ("A-D", "Q1,Q2,Q3,Score\n,B,,1", "_B_ 1"),
        ("A-D", "P1,P2,P3,Score\n_,B,_,1\n_,C,,0", "_B_ 1\n_C_ 0"),
        ("A-D", "length: 2\nStudent;Ann;Bea;Black;White\nEve;_;B;0;1", "_B 0 1"),
        ("A-D", "This is it\nLab 1\nQ1,Q2,Q3,Q4,Q5,Q6,Q7,Score\nA,B,C,D,A,B,C,1", "ABCDABC 1"),
        ("A-D", "Q1,Q2,Notes,Score\nA,B,,2", "AB 2"),
        ("A-D", "Q1,Q2,Q3,Score,Rank\nA,B,C,2,1", "ABC 2"),
        ("T F", "Test 1\nQ1,Q2,Score\nT,F,1", "TF 1"),
        ("A-Z", "Word game\nGuess,Score\nHELLO,1", "HELLO 1"),
        ("1-4", "right: Punkte\nName,1,2,3,Punkte\nAnn,1,2,1,1", "121 1"),
        ("1-4", "score: right\nQ1,Q2,Q3,Q4,Punkte\n1,2,3,1,2", "1231 2"),
        ("1-6", "#,P1,P2,Black,White\n1,1,2,1,0\n2,3,4,0,1", "12 1 0\n34 0 1"),
        ("1-6", "#\tguess\tscore\n12\t1", "12 1"),
        ("0-9", "Guess,White,Red\n1234,2,1", "1234 1 2"),
        ("0-9", "Guess,Right peg wrong place,Right peg right place\n1234,2,1", "1234 1 2"),
        ("0-9", "Guess,Well placed,Wrongly placed\n1234,1,2", "1234 1 2"),
        ("Al D'Arcy", "places: Ann Bea\nAnn,Bea,Lights\nD’Arcy,Al,1", "D'Arcy Al 1"),
        (
            "Al Bo",
            "length: 2\nAnn May Lee is not Bo\nAnn May Lee,Bea,Beams\nAl,Bo,1",
            "1 is not Bo\nAl Bo 1",
        ),
    ] {
        let clues = |rows| game(format!("pegs: {pegs}\n{rows}")).map(|game| game.clues().to_vec());
        assert_eq!(clues(table), Ok(clues(plain).unwrap()), "{table}");
    }
}

#[test]
fn a_mistyped_clue_is_no_title() {
    for slip in ["Al Bo Cyy 1", "Al Bo Cy", "Ann si Bo", "Ann isn't Boo", "Mary Jo Lee is Boo"] {
        let text =
            format!("bag: Al Bo Cy\n{slip}\nAnn,Mary Jo Lee,Cat,Beams\nAl,Bo,Cy,1\nlength: 3");
        assert!(outcome(&text).starts_with("line 2"), "{slip}\n{}", outcome(&text));
    }
    assert!(outcome("pegs: 1-6\n1274 1\nGuess,Score\n1234,1").contains("unknown peg `7`"));
}

#[test]
fn a_statement_above_a_table_is_no_title() {
    for fact in [
        "6 is first",
        "only 1 and 2 can be in the code",
        "3 and 6 are in the code",
        "P1 and P2 are not 4",
    ] {
        let clues = |text| game(text).unwrap().clues().len();
        let (top, table) = ("pegs: 1-6", "P1,P2,P3,Score\n1,2,3,1");
        let below = clues(format!("{top}\nplaces: P1 P2 P3\n123 1\n{fact}"));
        assert_eq!(clues(format!("{top}\n{fact}\n{table}")), below, "{fact}");
    }
}

#[test]
fn skipped_text_is_pointed_out() {
    let text = b"pegs: A-D\nQuiz\nName,Q1,Q2,Score\nAnn,A,B,1\nCy,,,";
    let document = read::document(text, &Overrides::new()).unwrap();
    let remarks: Vec<_> = document.remarks().iter().map(ToString::to_string).collect();
    assert_eq!(remarks.len(), 3);
    for (remark, (line, reading)) in
        remarks.iter().zip([(2, "title"), (3, "labels"), (5, "skipped")])
    {
        assert!(
            remark.starts_with(&format!("line {line}")) && remark.contains(reading),
            "{remark}"
        );
    }
}

#[test]
fn doubtful_columns_are_asked_about() {
    for (table, cause) in [
        ("Q1,Q2,Q3,Score\nE,B,C,2", "unknown peg `E`"),
        ("P,Q,R,Score\nA,B,,2", "which columns hold the answers?"),
        ("Guess,Correct,Correct places\nABCD,2,1", "does `Correct` count"),
        ("Guess,Black,White\nABCD,1,", "two score columns"),
        ("ABCD 1 bull\nGuess,Score\nABCD,1", "is not a score"),
        ("Guess,Cows\nABCD,2", "which column counts right places?"),
        ("Guess,Mismatches\nABCD,3", "what does `Mismatches` count?"),
        ("Guess,Not correct\nABCD,3", "what does `Not correct` count?"),
        ("Guess,Near,Correct\nABCD,1,1", "does `Near` count"),
        ("Guess,Correct digits,Correct position\nABCD,2,1", "does `Correct digits` count"),
        ("Guess,Exact,Found\nABCD,2,3", "does `Found` count"),
        ("Capital?,Q2,Q3,Score\nA,B,C,1", "which columns hold the answers?"),
        ("Q1,Q2,-Points\nA,B,1", "what does `-Points` count?"),
        ("right: 3\nQ1,Q2,Note/4\nA,B,2", "is out of 4"),
        ("Q1,Q2,Score,Max marks\nA,B,2,4", "is out of 4"),
        ("Version #,Q1,Q2,Score\n1,A,B,1\n2,A,B,2", "several versions"),
        ("Q1,Q2,Bonus question,Score\nA,B,C,1", "which columns hold the answers?"),
        ("P1,P2,P3,Score,Near\nA,B,C,1,1", "does `Near` count"),
        ("Q1 (2 pts),Q2 (2 pts),Score\nA,B,2", "is out of 4"),
        ("Q1 (2 pts),Q2 (1 pt),Score\nA,B,2", "is worth 2"),
        ("A;B;C;2,0\nA;B;D;1,0", "decimal comma"),
    ] {
        let outcome = outcome(format!("pegs: A-D\n{table}"));
        assert!(outcome.contains(cause), "{table}\n{outcome}");
    }
}
