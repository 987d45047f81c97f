//! The kinds of pasted line.

use surmise::code::read::Setting::{Hash, Length, Misplaced, Right, Score};
use surmise::code::read::{self, Overrides};
use surmise::code::{Clue, Peg, Reply, Scoring};

use super::Must::{Ask, Read, Refuse};
use super::{check, is_settled_by};

#[test]
fn pasted_lines_are_read_or_asked_about() {
    let pairs = [
        (Read, ["", "{$g|$s|$h|$y|$l} $S", ""]),
        (Read, ["", "{$g:|$s:|$g :|$g -|$s –|$g-|$g =|$g →|$g,|$l:} $S", ""]),
        (Read, ["", "{Clue $n:|Hint $n -|$n.|$n)|Clue #$n:|•|Hint $n} {$g:|$s -|$g} $S", ""]),
        (
            Read,
            [
                "",
                "{Clue $n: Code $s :|Code $g -|Guess $g:|Hint $n: code [$x]|Combination $s:} $S",
                "",
            ],
        ),
        (Read, ["", "{[$x]|[$s]|($l)|[$g]}{ -|:|} $S", ""]),
        (Read, ["", "{$g|$s|[$x]|Clue $n: $g|$g:|Clue $n\n$g}\n{|\n|  }$S", ""]),
        (Read, ["", "{|Clue $n: }$S{: | - | |:\n|\n}{$g|$s|[$x]}", ""]),
        (
            Read,
            [
                "{Can you open the lock?|Crack the code!|CRACK THE CODE\nWhat is the code?|Friday's puzzle|A numeric lock has a $k digit key|Puzzle: the safe|Here are the clues:|Lock puzzle 7|Find the right combination|Guess the $k-digit code|Crack it, if you can}",
                "$g $S",
                "",
            ],
        ),
        (
            Refuse("line 1"),
            [
                "{The digits add up to twelve|A multiple of seven|Divisible by 7|Ascending}",
                "$g $S",
                "",
            ],
        ),
        (
            Refuse("state a rule?"),
            [
                "{Find the code above 50|Lock with rising digits|Isogram|Digits unrepeated|Can you find the code with two sevens?|A seven digit code|Secret below 7|Guess my birthday|Palindrome puzzle|Even game}",
                "$g $S",
                "",
            ],
        ),
        (Refuse("state a rule?"), ["", "$g $S", "Which square fits?"]),
        (
            Read,
            [
                "{Halloween puzzle|Grandpa's safe|Day 12|Can you crack the code using these hints?}",
                "$g $S",
                "",
            ],
        ),
        (Read, ["{Bulls and cows|Guess the number|My game}", "$g $r $m", ""]),
        (
            Refuse("line 1"),
            [
                "{No digit repeats|The code is even|All digits are different|Sum of digits: 12|Digits: 1-6|length $k|$g|Nothing is correct|$gO Nothing is corect|$g Nothing is correct, sorry}",
                "$g $S",
                "",
            ],
        ),
        (
            Refuse("line 1"),
            [
                "{$g: $S, I think.|$s: $S, more or less|$g $S, right|Guess Cows Bulls|Tipp Weiß Schwarz|Code White Black}",
                "$g $r $m",
                "",
            ],
        ),
        (Read, ["Guess,{Clue|Hint|Reply|Feedback}", "$g,\"$S\"", ""]),
        (Read, ["", "$g: $S", "{What is the code?|Can you open it?}"]),
        (
            Refuse("is not a score"),
            ["", "{$g:|Clue $n: $g:|$s} {One number is corect|Nothing is corect}", ""],
        ),
        (Refuse("line 2"), ["", "$g $S, {sorry|they say|right}", ""]),
        (Read, ["", "$n{ |\t|   |,}$g {$rb $mw|$r $m|$rA$mB|$S}", ""]),
        (Read, ["length: $k", "$n $s {$rb $mw|$S}", ""]),
        (Ask(&[Length]), ["", "$n $s $rb $mw", ""]),
        (Ask(&[Hash]), ["", "#$n{|:} $g $rb $mw", ""]),
        (Read, ["", "{$g|$s|$g:} $M", ""]),
        (
            Read,
            ["", "{Try $n: $g $rA$mB|$g $rS $mB|$g $rH$mB|Guess $n: [$l] = $r Black $m White}", ""],
        ),
        (Read, ["Guess,{Black,White|Bulls,Cows|B,W|B,C|Hits,Blows|A,B|Red,White}", "$g,$r,$m", ""]),
        (Ask(&[Right, Misplaced]), ["Guess,{C,B|c,b|Near,Spot on|Weiß,Schwarz}", "$g,$m,$r", ""]),
        (
            Ask(&[Right, Misplaced]),
            ["Guess,{Correct,Close|Black,Near|Score,Almost}", "$g,$r,$m", ""],
        ),
        (Refuse("line"), ["{4|$k|4 $k}", "$g $r $m", ""]),
    ];
    let commons = [(
        Read,
        [
            "",
            "$g{|:| -} {$C digits are correct|$c numbers are right|$c in common|$C digits are in the code}",
            "",
        ],
    )];
    let rights = [
        (
            Read,
            ["", "$g {$r/$k correct|Likeness=$r|$r out of $k|$r digits are in their places}", ""],
        ),
        (Refuse("a digit for each mark"), ["", "$g {000$r|0$r|00$r}", ""]),
    ];
    let kinds =
        [(Scoring::BlackWhite, &pairs[..]), (Scoring::Common, &commons), (Scoring::Right, &rights)];
    let faults = kinds.into_iter().flat_map(|(scoring, kinds)| {
        kinds.iter().flat_map(move |&(must, text)| check(must, ("0-9", scoring), text))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn none_out_of_all_is_asked_about() {
    for length in 2..12 {
        let text = format!("{} 0/{length}", &"abcdefghijkl"[..length]);
        let guess: Vec<Peg> = (0..length as Peg).collect();
        let overrides = Overrides::new().pegs("a-z");
        assert!(read::parse(&text, &overrides).is_err());
        for reply in [Reply::Right(0), Reply::BlackWhite { right: 0, misplaced: length }] {
            assert!(is_settled_by(
                &text,
                overrides.clone(),
                &[Score],
                &[Clue::guess(&guess, reply)]
            ));
        }
    }
}

#[test]
fn a_negation_is_read_only_if_it_settles_the_score() {
    let outcome = |score: &str| crate::outcome(format!("bag: 0-9\n591: {score}"));
    assert_eq!(outcome("One digit is correct but isn't in the right place"), "252");
    assert_eq!(outcome("Two digits are correct but aren’t well placed"), "63");
    assert!(outcome("Two digits are correct but not both well placed").contains("not a score"));
}
