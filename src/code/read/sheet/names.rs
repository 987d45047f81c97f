//! Finding a peg or a place by its name, however that was typed.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::code::Peg;
use crate::code::read::{ErrorKind, ReadError, cite};

/// Longer names are not compared for likeness, which takes quadratic time.
const LONGEST_COMPARED: usize = 64;

pub struct Names<'a> {
    names: Vec<&'a str>,
    composed: FxHashMap<String, usize>,
    /// Empty if two names differ only in case, which then matters for all.
    folded: FxHashMap<String, usize>,
    /// The answer for each name of one ASCII character, which most games use.
    ascii: [Option<u32>; 128],
}

impl<'a> Names<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<_> = names.collect();
        let composed: FxHashMap<String, usize> =
            names.iter().map(|name| name.nfc().collect()).zip(0..).collect();
        let mut folded: FxHashMap<_, _> = names.iter().map(|name| fold(name)).zip(0..).collect();
        if folded.len() < names.len() {
            folded.clear();
        }
        let mut ascii = [None; 128];
        for (name, &index) in folded.iter().chain(&composed) {
            if let [byte] = *name.as_bytes() {
                let upper = if folded.is_empty() { byte } else { byte.to_ascii_uppercase() };
                for byte in [byte, upper] {
                    ascii[usize::from(byte)] = Some(index as u32);
                }
            }
        }
        Self { names, composed, folded, ascii }
    }

    pub fn of(names: &'a [String]) -> Self {
        Self::new(names.iter().map(String::as_str))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The peg of this name, where the names are those of pegs.
    pub fn peg(&self, name: &str) -> Option<Peg> {
        self.find(name).map(|index| index as Peg)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        match name.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)].map(|index| index as usize),
            _ => self.search(name),
        }
    }

    fn search(&self, name: &str) -> Option<usize> {
        let found = self.composed.get(name).or_else(|| self.folded.get(&fold(name)));
        found.or_else(|| self.composed.get(&name.nfc().collect::<String>())).copied()
    }

    pub fn all(&self) -> &[&'a str] {
        &self.names
    }

    pub fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.names.iter().any(|name| test(name))
    }

    /// The error for a `name` that is no `kind`, which is "peg" or "place".
    pub fn unknown(&self, name: &str, kind: &str) -> ReadError {
        let help = match nearest(name, self.names.iter().copied()) {
            Some(near) => format!("did you mean {}?", cite(near)),
            None if self.names.is_empty() => format!("this game has no {kind}s"),
            None => {
                let shown: Vec<_> = self.names.iter().take(12).map(|name| cite(name)).collect();
                let more = if shown.len() < self.names.len() { " and more" } else { "" };
                format!("the {kind}s are {}{more}; correct it, or declare it", shown.join(", "))
            }
        };
        ReadError::new(ErrorKind::UnknownName, format!("unknown {kind} {}", cite(name)), help)
    }
}

/// The known name that is most like `name`, if any is like it at all.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let short = |name: &str| (name.len() <= LONGEST_COMPARED).then(|| fold(name));
    let name = short(name)?;
    let likeness = |other: String| {
        // To offer one word in the place of several would drop part of the line.
        if other.split(' ').count() < name.split(' ').count() && other.len() + 1 < name.len() {
            return 0.0;
        }
        let is_prefix = other.starts_with(&name) || name.starts_with(&other);
        strsim::normalized_damerau_levenshtein(&name, &other).max(if is_prefix { 0.4 } else { 0.0 })
    };
    let rated = known.filter_map(|other| Some((likeness(short(other)?), other)));
    let alike = rated.filter(|&(likeness, _)| likeness >= 0.4);
    alike.min_by(|left, right| right.0.total_cmp(&left.0)).map(|(_, other)| other)
}

/// One spelling for all letter cases, normal forms and kinds of blank and apostrophe.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let letters = name.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    let plain = |letter: char| match letter {
        '’' => '\'',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    };
    letters.map(plain).nfc().collect()
}
