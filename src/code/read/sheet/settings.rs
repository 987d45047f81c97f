//! The value of each setting, from its line or from an override.

use super::outline::Numbered;
use super::token::{Line, joined};
use crate::code::read::{Overrides, ReadError, Remark, Setting, cite};

/// What follows a setting's colon.
#[derive(Clone)]
pub struct Value<'a> {
    pub setting: Setting,
    pub line: Line<'a>,
    /// The number of its line, unless it is an override.
    pub number: Option<usize>,
}

impl<'a> Value<'a> {
    /// Reads the value, and marks an error in an override as such.
    pub fn read<T>(
        &self,
        read: impl FnOnce(&Line<'a>) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        read(&self.line).map_err(|error| self.own(error))
    }

    /// The value as plain text. In an override, no `#` starts a comment.
    pub fn text(&self) -> String {
        let line = &self.line;
        if self.number.is_some() { line.text_value() } else { line.as_str().trim().to_owned() }
    }

    /// Places an error on the whole value.
    pub fn blame(&self, error: ReadError) -> ReadError {
        self.own(self.line.blame(error))
    }

    pub fn error(&self, cause: impl Into<String>, help: impl Into<String>) -> ReadError {
        self.own(self.line.error(cause, help))
    }

    fn own(&self, error: ReadError) -> ReadError {
        if self.number.is_some() { error } else { error.in_override(self.setting) }
    }
}

pub struct Settings<'a> {
    values: Vec<Value<'a>>,
    pub remarks: Vec<Remark>,
}

impl<'a> Settings<'a> {
    pub fn new(lines: &[Numbered<'a>], overrides: &'a Overrides) -> Result<Self, ReadError> {
        let mut written: Vec<Value> = Vec::new();
        for numbered in lines {
            let Some((setting, line)) = numbered.setting() else { continue };
            check_is_new(&written, setting).map_err(|error| numbered.line.blame(error))?;
            written.push(Value { setting, line, number: Some(numbered.number) });
        }
        let (mut values, mut remarks) = (Vec::new(), Vec::new());
        for (setting, value) in overrides.iter() {
            check_is_new(&values, setting)?;
            values.push(Value { setting, line: Line::whole(value), number: None });
            for old in written.extract_if(.., |old| old.setting.excludes(setting)) {
                remarks
                    .extend(old.number.map(|line| Remark::overriding(line, old.setting, setting)));
            }
        }
        values.extend(written);
        Ok(Self { values, remarks })
    }

    pub fn get(&self, setting: Setting) -> Option<&Value<'a>> {
        self.values.iter().find(|value| value.setting == setting)
    }

    /// Reads a setting, if it is set.
    pub fn read<T>(
        &self,
        setting: Setting,
        read: impl FnOnce(&Line<'a>) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        self.get(setting).map(|value| value.read(read)).transpose()
    }

    /// Reads a setting whose words, in lower case, are one value. `expected` is for the error.
    pub fn parse<T>(
        &self,
        setting: Setting,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let Some(value) = self.get(setting) else { return Ok(None) };
        let words = joined(&value.read(Line::row)?);
        parse(&words.to_lowercase()).map(Some).ok_or_else(|| {
            let cause = match words.as_str() {
                "" => "the value is missing".to_owned(),
                _ => format!("{} cannot stand here", cite(&words)),
            };
            value.error(cause, format!("write {expected}"))
        })
    }

    /// Reads a setting that is one of two keywords.
    pub fn either<T: Copy>(
        &self,
        setting: Setting,
        keywords: [(&str, T); 2],
    ) -> Result<Option<T>, ReadError> {
        let expected = format!("`{}` or `{}`", keywords[0].0, keywords[1].0);
        self.parse(setting, &expected, |word| Some(keywords.iter().find(|each| each.0 == word)?.1))
    }

    /// The first setting that has a meaning only for a table.
    pub fn for_table(&self) -> Option<&Value<'a>> {
        self.columns().next().or(self.get(Setting::Where)).or(self.get(Setting::EqualPoints))
    }

    /// The settings that name columns of a table.
    pub fn columns(&self) -> impl Iterator<Item = &Value<'a>> {
        use Setting::{Answers, Misplaced, Right, Wrong};
        let names_columns = |setting| matches!(setting, Answers | Right | Wrong | Misplaced);
        self.values.iter().filter(move |value| names_columns(value.setting))
    }
}

fn check_is_new(values: &[Value], setting: Setting) -> Result<(), ReadError> {
    let Some(first) = values.iter().find(|value| value.setting.excludes(setting)) else {
        return Ok(());
    };
    let other = first.setting;
    let cause = match first.number {
        Some(line) if other == setting => format!("`{setting}:` is repeated from line {line}"),
        Some(line) => format!("`{setting}:` cannot go with `{other}:` on line {line}"),
        None => format!("`{setting}:` cannot go with `{other}:`"),
    };
    let help = match (setting.min(other), setting.max(other)) {
        (Setting::Pegs, Setting::Bag) => "keep one; in a bag, `red*any` is a peg without a limit",
        _ => "keep one of the two",
    };
    Err(ReadError::syntax(cause, help))
}
