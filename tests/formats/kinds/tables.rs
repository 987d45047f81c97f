//! The kinds of exported table.

use surmise::code::Scoring;
use surmise::code::read::Setting::{Answers, Blank, EqualPoints, Hash, Right, Where, Wrong};

use super::Must::{Ask, Read, Refuse};
use super::check;

#[test]
fn exports_are_read_or_asked_about() {
    const PLAIN: &str = "Student<,Q$i>,Score";
    const ROW: &str = "$N<,$a>,$r";
    const MOODLE: &str =
        "{Last name|Surname},First name,{Status|State},Grade/{$k.00}<,Response $i>";
    let kinds = [
        (
            Read,
            [
                "Timestamp,{Email Address|Username},Score<,$t?>",
                "3/14/2025 10:0$n:11,s$n@example.com,$r / $k<,$a>",
                "",
            ],
        ),
        (
            Read,
            [
                "Timestamp,Score<,\"{What is $i + $i?|In 19$i0, who won?|$i. $t|Which is $t?}\">",
                "2025-03-14,$r / $k<,$a>",
                "",
            ],
        ),
        (
            Read,
            [
                "Timestamp,Total score<,$t,$t [Score],$t [Feedback]>",
                "2025/03/14 GMT+1,$r.00 / $k<,$a,{--|$e.00} / 1,>",
                "",
            ],
        ),
        (
            Refuse("is worth 2"),
            ["Timestamp,Total score<,$t,$t [Score]>", "2025/03/14,$r / $k<,$a,-- / $i>", ""],
        ),
        (
            Ask(&[Answers]),
            [
                "Timestamp,Score,{Name|Who are you?|Your table}<,$t?>",
                "3/14/2025,$r / $k,{$N|$N|$p}<,$a>",
                "",
            ],
        ),
        (
            Ask(&[Answers]),
            ["Timestamp,Score<,$t?>,{Your table|Which set?}", "3/14/2025,$r / $k<,$a>,$p", ""],
        ),
        (Read, [MOODLE, "Lee,$N,Finished,$r.00<,$a>", "Overall average,,,2.25<,>"]),
        (
            Read,
            [
                MOODLE,
                "Lee,$N,Finished,$r<,$a>",
                "Ng,Di,{In progress|Never submitted|Overdue},{-|}<,{$a|-}>",
            ],
        ),
        (
            Read,
            [
                "Surname,State,Grade/$k.00<,Question $i,Response $i,Right answer $i>",
                "$N,Finished,$r.00<,$t?,$a,$p>",
                "",
            ],
        ),
        (
            Ask(&[EqualPoints]),
            [
                "Name,Status,{Grade/10.00|Score (out of 10)|Points/10|Mark [10]}<,Response $i>",
                "$N,Finished,$G<,$a>",
                "",
            ],
        ),
        (Ask(&[EqualPoints]), ["Timestamp,Score<,{Q$i|$t?}>", "3/14/2025,$R / $K<,$a>", ""]),
        (
            Ask(&[EqualPoints]),
            ["Name,{Score|Points},{Max|Out of|Total|Points possible}<,Q$i>", "$N,$R,$K<,$a>", ""],
        ),
        (Ask(&[EqualPoints]), ["Name,{Score|Percent|Score (%)}<,Q$i>", "$N,$P<,$a>", ""]),
        (
            Refuse("no whole number"),
            ["equal-points: yes\nName,Score<,Q$i>", "$N,$R / $K<,$a>", "Di,{1|2|4|4.5} / $K<,$a>"],
        ),
        (
            Read,
            [
                "name,id,section,attempt<,9010$i: $t?,{1.0|1|2.5}>,n correct,n incorrect,score",
                "$N,41$n,$p,1<,$a,{$e.0|$e}>,$r,$w,{$r|$r.0|$G}",
                "",
            ],
        ),
        (
            Read,
            [
                "Student,{Score|Total|Total score|Points|Correct|n correct|SCORE|total_score|NumCorrect|# Correct}<,{Q$i|Item.$i|Question $i|q_$i|Frage $i}>",
                "$N,$r<,$a>",
                "",
            ],
        ),
        (
            Read,
            [
                "Student,{Room|Section|Hall|Seat|Set|House|Grade|Period|Raum|Table}<,Q$i>,Score",
                "$N,$p<,$a>,$r",
                "",
            ],
        ),
        (Read, ["Student<,Q$i>,Score,{Grade|Letter|Band|Level|Note|Tier}", "$N<,$a>,$r,$p", ""]),
        (
            Ask(&[Answers]),
            ["Student<,Q$i>,{Capital|Essay|Last one|Zusatz},Score", "$N<,$a>,$p,$r", ""],
        ),
        (Ask(&[Answers]), ["Student,Score<,Q$i>,Notes,{Capital|Band}", "$N,$r<,$a>,late,$p", ""]),
        (Read, ["Student<,Q$i>,{Room|Seat|Letter grade},Score", "$N<,$a>,$p,$r", ""]),
        (Read, ["Student<,Q$i>,Band,{Score/$k|Score (out of $k)}", "$N<,$a>,$p,$r", ""]),
        (Read, ["length: $k\nStudent<,Q$i>,Band,Score", "$N<,$a>,$p,$r", ""]),
        (
            Read,
            [
                "{Quiz no. 7|Unit 9: prime numbers|All answers, 14 March}\nStudent<,Q$i>,Score",
                ROW,
                "",
            ],
        ),
        (
            Refuse("state a rule?"),
            [
                "{No repeats|Each question is worth two points|The answers never repeat|The code is even|No answer above 3}\nStudent<,Q$i>,Score",
                ROW,
                "",
            ],
        ),
        (Read, ["Student<,Q$i,{Q$i points|Q$i_score|Points$i|Key $i}>,Score", "$N<,$a,$e>,$r", ""]),
        (Read, ["Student,{Version|Form|Key Version}<,Q$i>,Score", "$N,{A|1|B}<,$a>,$r", ""]),
        (
            Ask(&[Where]),
            [
                "Student,{Version|Form|Key Version|key_version|Test Form}<,Q$i>,Score",
                "$N,{A|1|Blue}<,$a>,$r",
                "Kim,{B|2|Pink}<,$p>,$k",
            ],
        ),
        (Read, ["{Student #|ID}<,Q$i>,Score", "{#S10$n|#$n|#N/A}<,$a>,$r", ""]),
        (Ask(&[Hash]), [PLAIN, ROW, "# $N<,$a>,$r"]),
        (Ask(&[Hash]), ["length: $k\nStudent<,Q$i>,Score", "#{|S| }$n<,$a>,$r", ""]),
        (Read, ["Student<;Q$i>;Score", "Lee, $N<;$a>;$r,{00|000}", ""]),
        (Read, ["\"Student\nname\"<,Q$i>,Score", "\"$N{\n|; |, }Lee\"<,$a>,$r", ""]),
        (Read, [PLAIN, ROW, "Kim<,{|-|NA|N/A|n/a}>,{|0|-}"]),
        (Ask(&[Blank]), [PLAIN, ROW, "Kim<,{8|9|*|X|99|-1|omit|?|.|BLANK}>,0"]),
        (Refuse("a score but no answers"), [PLAIN, ROW, "{Max|Best|Points possible}<,>,$k"]),
        (Refuse("line 1"), ["Surname,Grade/$k.00<,Q. $i /1.00>", "$N,$r.00<,$e.00>", ""]),
        (
            Refuse("which columns"),
            [
                "name,{Old question,1.0|90100: Old?,none}<,9010$i: $t?,1.0>,n correct",
                "$N,$p,0.0<,$a,$e.0>,$r",
                "",
            ],
        ),
        (Refuse("has no score"), [PLAIN, ROW, "Kim<,$a>,{|-|NA}"]),
        (
            Refuse("cells, but the table has"),
            ["Student,Score,Q0<,Q$i>", "$N,$r<,$a>,$p", "Kim,1<,$a>"],
        ),
        (
            Read,
            [
                "Student<,Q$i>,{Num Correct|Correct|Right},{Num Blank|Omitted|Incorrect}",
                "$N<,$a>,$r,{0|0|$w}",
                "",
            ],
        ),
        (
            Ask(&[Wrong]),
            [
                "Student<,Q$i>,{Missed|Points lost|Total missed|Penalty points|Total # wrong|Wrong|Score deducted|Not correct|Fehler|Marks off}",
                "$N<,$a>,$w",
                "",
            ],
        ),
        (Ask(&[Right]), ["Student<,Q$i>,{Punkte|Aciertos|Grade|Final score|Sum}", ROW, ""]),
        (Ask(&[Wrong]), ["Student<,Q$i>,Missed,Total", "$N<,$a>,$w,$k", ""]),
        (Ask(&[Answers]), ["Student,{Section|Stream|ID|Lab|Desk}<,$t>,Score", "$N,$p<,$a>,$r", ""]),
        (Ask(&[Answers]), ["Beams<,{him|man|A}$i,{her|woman|B}$i>", "$r<,$t,$a>", ""]),
        (Ask(&[Answers, Right]), ["Student<,$t>,Punkte", ROW, ""]),
        (
            Refuse("a column for each guess"),
            ["Question<,$t>", "Q$n<,$a>", "{Score|Total|Correct}<,$i>"],
        ),
    ];
    let faults = |pegs| {
        kinds.iter().flat_map(move |&(must, text)| check(must, (pegs, Scoring::Right), text))
    };
    let faults: Vec<_> = faults("A-D").chain(faults("1-4")).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
