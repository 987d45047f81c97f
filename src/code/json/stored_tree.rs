//! Strategies that are read back: a tree to check, and the checkpoint of a search.

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::parts::{Cell, names};
use super::tree::Node;
use crate::code::tree::{self, Entry, Move, Response, digest};
use crate::code::{Game, Peg, Reply, Scoring, limits};

/// The version of a checkpoint's layout.
const FORMAT: u32 = 1;
/// The keys of a proof hold only within one release. Another keeps the tree and the bound.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The deepest JSON that is read: three levels for each move of the longest game, and some to spare.
const DEEPEST: usize = 1000;

/// Why stored JSON gives no strategy for a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoredTreeError {
    /// It is no JSON of the right shape, or is past a limit.
    #[error("{0}")]
    Malformed(String),
    /// It names a peg that the game does not have.
    #[error("the game has no peg {0:?}")]
    UnknownPeg(String),
    /// It asks about a place that the game does not have.
    #[error("the game has no place {0}")]
    UnknownPlace(usize),
    /// A guess has this many pegs.
    #[error("a guess has {0} pegs, which is not the game's length")]
    WrongLength(usize),
    /// A reply has other marks than the game's score.
    #[error("a reply is not of the game's kind of score")]
    OtherScore,
    /// A node is both a guess and a question, or neither.
    #[error("a node must have either a `guess` or a `question`")]
    NoMove,
    /// A checkpoint has this later format.
    #[error("it has format {0}, which needs a later release")]
    LaterFormat(u32),
    /// A checkpoint's proof does not match its checksum.
    #[error("its proof has been changed or damaged")]
    Damaged,
}

/// The moves in the `tree` of a [`tree`](super::tree()) or a [`checkpoint`], or in the `plan` of a
/// suggestion, to be given to [`Solver::replay`](crate::code::Solver::replay).
///
/// # Errors
/// If it is malformed, or not written in the terms of `game`.
pub fn read_tree(game: &Game, text: &[u8]) -> Result<tree::Node, StoredTreeError> {
    #[derive(Deserialize)]
    struct StoredTree {
        #[serde(alias = "plan")]
        tree: Step,
    }

    parse::<StoredTree>(text)?.tree.moves(game)
}

#[derive(Deserialize)]
struct Step {
    guess: Option<Vec<String>>,
    #[serde(default)]
    replies: Vec<Answer>,
    question: Option<Cell>,
    yes: Option<Box<Step>>,
    no: Option<Box<Step>>,
}

#[derive(Deserialize)]
struct Answer {
    right: Option<usize>,
    misplaced: Option<usize>,
    common: Option<usize>,
    then: Option<Step>,
}

impl Step {
    fn moves(self, game: &Game) -> Result<tree::Node, StoredTreeError> {
        // By place, each name that is written there.
        let mut pegs = vec![FxHashMap::default(); game.length()];
        for peg in game.bag().pegs().map(Some).chain([None]) {
            for (pegs, name) in pegs.iter_mut().zip(names(game, &vec![peg; game.length()])) {
                pegs.entry(name).or_insert(peg);
            }
        }
        self.read(game.scoring(), &pegs)
    }

    fn read(
        self,
        scoring: Scoring,
        names: &[FxHashMap<String, Option<Peg>>],
    ) -> Result<tree::Node, StoredTreeError> {
        use StoredTreeError::{NoMove, OtherScore, UnknownPeg, UnknownPlace, WrongLength};

        let mut branches = Vec::new();
        let play = match (self.guess, self.question) {
            (Some(guess), None) if guess.len() != names.len() => {
                return Err(WrongLength(guess.len()));
            }
            (Some(guess), None) => {
                for Answer { right, misplaced, common, then } in self.replies {
                    let reply = match (scoring, right, misplaced, common) {
                        (Scoring::Right | Scoring::Wrong, Some(right), None, None) => {
                            Reply::Right(right)
                        }
                        (Scoring::Couples, Some(right), None, None) => Reply::Couples(right),
                        (Scoring::BlackWhite, Some(right), Some(misplaced), None) => {
                            Reply::BlackWhite { right, misplaced }
                        }
                        (Scoring::Common, None, None, Some(common)) => Reply::Common(common),
                        _ => return Err(OtherScore),
                    };
                    if let Some(next) = then {
                        branches.push((Response::Reply(reply), next.read(scoring, names)?));
                    }
                }
                let pegs = guess.into_iter().zip(names);
                let pegs =
                    pegs.map(|(name, names)| names.get(&name).copied().ok_or(UnknownPeg(name)));
                Move::Guess(pegs.collect::<Result<_, _>>()?)
            }
            (None, Some(Cell { place, peg })) => {
                for (response, next) in [(Response::Yes, self.yes), (Response::No, self.no)] {
                    if let Some(next) = next {
                        branches.push((response, next.read(scoring, names)?));
                    }
                }
                let there = names.get(place.wrapping_sub(1)).ok_or(UnknownPlace(place))?;
                let peg = there.get(&peg).copied().flatten().ok_or(UnknownPeg(peg))?;
                Move::Question { place: place - 1, peg }
            }
            _ => return Err(NoMove),
        };
        Ok(tree::Node::unplayed(play, branches))
    }
}

/// A [`Node`] is written as its tree, and a [`Step`] is read.
#[derive(Serialize, Deserialize)]
struct Checkpoint<Tree> {
    format: u32,
    release: String,
    search: [String; 2],
    bound: u64,
    checksum: String,
    tree: Tree,
    proof: Vec<String>,
}

/// The state of a search in `game`. Numbers of over 53 bits are in hexadecimal.
///
/// `{"format":1,"release":"0.2.0","search":["9f…","03…"],"bound":5513,…,"tree":{"guess":[…],…}}`
pub fn checkpoint(game: &Game, checkpoint: &tree::Checkpoint) -> impl Serialize + use<> {
    let entries = checkpoint.entries.iter();
    Checkpoint {
        format: FORMAT,
        release: RELEASE.to_owned(),
        search: checkpoint.identity.map(|word| format!("{word:x}")),
        bound: checkpoint.bound,
        checksum: checksum(checkpoint),
        tree: Node::new(game, &checkpoint.root),
        proof: entries.map(|(key, Entry(entry))| format!("{key:x} {entry:x}")).collect(),
    }
}

/// Reads a [`checkpoint`] back, to be given to [`resuming`](tree::TreeOptions::resuming).
///
/// # Errors
/// If it is malformed or damaged, of a later format, or not written in the terms of `game`.
pub fn read_checkpoint(game: &Game, text: &[u8]) -> Result<tree::Checkpoint, StoredTreeError> {
    let stored: Checkpoint<Step> = parse(text)?;
    if stored.format > FORMAT {
        return Err(StoredTreeError::LaterFormat(stored.format));
    }
    // A number that does not parse fails the checksum like any other change.
    let word = |digits: &str| u64::from_str_radix(digits, 16).unwrap_or_default();
    let entries = stored.proof.iter().filter_map(|line| {
        let (key, entry) = line.split_once(' ')?;
        Some((u128::from_str_radix(key, 16).ok()?, Entry(word(entry))))
    });
    let mut checkpoint = tree::Checkpoint {
        identity: stored.search.map(|digits| word(&digits)),
        root: stored.tree.moves(game)?,
        bound: stored.bound,
        entries: entries.collect(),
    };
    if checksum(&checkpoint) != stored.checksum {
        return Err(StoredTreeError::Damaged);
    }
    if stored.release != RELEASE {
        checkpoint.entries.clear();
    }
    Ok(checkpoint)
}

/// It covers what must be taken on trust. The tree is not, since it is replayed.
fn checksum(checkpoint: &tree::Checkpoint) -> String {
    let entries = checkpoint.entries.iter();
    let words = entries.flat_map(|&(key, Entry(entry))| [key as u64, (key >> 64) as u64, entry]);
    format!("{:x}", digest(words.chain(checkpoint.identity).chain([checkpoint.bound])))
}

fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, StoredTreeError> {
    use StoredTreeError::Malformed;

    if text.len() > limits::INPUT_BYTES {
        return Err(Malformed("it is past the limit of 64 MiB".to_owned()));
    } else if depth(text) > DEEPEST {
        return Err(Malformed("its games are past the limit of 300 moves".to_owned()));
    }
    // Editors on Windows put a byte order mark first.
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut reader = serde_json::Deserializer::from_slice(text);
    // Its own limit would allow games of only 42 moves.
    reader.disable_recursion_limit();
    let parsed = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    parsed.map_err(|error| Malformed(error.to_string()))
}

/// How deep the arrays and objects of some JSON are nested.
fn depth(bytes: &[u8]) -> usize {
    let (mut depth, mut deepest, mut is_quoted, mut bytes) = (0usize, 0, false, bytes.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' if is_quoted => _ = bytes.next(),
            b'[' | b'{' if !is_quoted => depth += 1,
            b']' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
