//! A line as words and empty cells.

use std::borrow::Cow;
use std::ops::Range;

use crate::code::GameError;
use crate::code::game::limits;
use crate::code::read::ReadError;

/// More tokens than the longest clue has, even with names of several words.
const ROW_TOKENS: usize = 8 * limits::PLACES;

/// A stretch of one line of `text`. All spans are bytes of that whole text.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// How a quote is written: doubled, if the line is the inside of a quoted cell.
    pub quote: &'static str,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// Without its quotes. It is empty for an empty cell.
    pub word: Cow<'a, str>,
    pub is_quoted: bool,
    /// What clings to the closing quote, such as `*2`.
    pub suffix: &'a str,
    /// Whether it is first, or follows a comma, a semicolon or a tab.
    pub starts_cell: bool,
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn is_empty(&self) -> bool {
        self.word.is_empty()
    }

    pub fn is_keyword(&self, keyword: &str) -> bool {
        !self.is_quoted && self.word.eq_ignore_ascii_case(keyword)
    }

    /// Whether it is one of a [list](is_in) of keywords.
    pub fn is_any(&self, keywords: &str) -> bool {
        !self.is_quoted && is_in(keywords, &self.word)
    }
}

/// Whether a word, in any case, is in a list that has blanks between its entries.
pub fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a word starts with a digit.
pub fn is_numeral(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit())
}

/// The digits that a text starts with, and the rest of it.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()))
}

pub fn ends_cell(letter: char) -> bool {
    matches!(letter, ',' | ';' | '\t')
}

pub fn separates(letter: char) -> bool {
    letter.is_whitespace() || ends_cell(letter)
}

/// The span that holds all of these tokens.
pub fn extent(tokens: &[Token]) -> Range<usize> {
    let spans = tokens.iter().map(|token| token.span.clone());
    spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or(0..0)
}

/// The words of these tokens as one name.
pub fn joined(tokens: &[Token]) -> String {
    let words = tokens.iter().filter(|token| !token.is_empty());
    words.map(|token| [&token.word, token.suffix].concat()).collect::<Vec<_>>().join(" ")
}

/// Text in double quotes, as a token or a cell has it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Text with one blank between its words, and no control character.
pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn cells<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|_, next| !next.starts_cell)
}

impl<'a> Line<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, span: 0..text.len(), quote: "\"" }
    }

    pub fn as_str(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    /// The same text, from the byte `start` of the whole.
    pub fn from(&self, start: usize) -> Self {
        self.part(start..self.span.end)
    }

    /// The end of the line that `rest` is.
    pub fn ending(&self, rest: &str) -> Self {
        self.from(self.span.end - rest.len())
    }

    pub fn part(&self, span: Range<usize>) -> Self {
        Self { span, ..self.clone() }
    }

    pub fn tokens(&self) -> Tokens<'a> {
        Tokens { rest: self.clone(), is_first: true, empty_cells: 0, after_empty_cell: false }
    }

    /// The tokens that are no empty cells.
    pub fn words(&self) -> impl Iterator<Item = Result<Token<'a>, ReadError>> + use<'a> {
        self.tokens().filter(|token| !token.as_ref().is_ok_and(Token::is_empty))
    }

    pub fn only_word(&self) -> Option<Token<'a>> {
        let mut words = self.words();
        words.next()?.ok().filter(|_| words.next().is_none())
    }

    /// The tokens of a row, less its trailing empty cells.
    pub fn row(&self) -> Result<Vec<Token<'a>>, ReadError> {
        let mut tokens = self.tokens().take(ROW_TOKENS).collect::<Result<Vec<_>, _>>()?;
        if tokens.len() == ROW_TOKENS {
            return Err(self.refuse(GameError::TooManyPlaces));
        }
        while tokens.pop_if(|token| token.is_empty()).is_some() {}
        Ok(tokens)
    }

    /// The comment that ends the line, with the blanks before it. It may be empty.
    pub fn comment(&self) -> &'a str {
        let last = self.tokens().map_while(Result::ok).last();
        let rest = self.from(last.map_or(self.span.start, |last| last.span.end)).as_str();
        if rest.trim_start_matches(separates).starts_with('#') { rest } else { "" }
    }

    /// The line as one value: without its comment, its empty cells, or quotes round all of it.
    pub fn text_value(&self) -> String {
        if let Ok([only]) = self.row().as_deref() {
            return joined(std::slice::from_ref(only));
        }
        let text = self.as_str();
        text[..text.len() - self.comment().len()].trim_matches(separates).to_owned()
    }

    /// Places an error on the whole line.
    pub fn blame(&self, error: ReadError) -> ReadError {
        let start = self.span.end - self.as_str().trim_start_matches(separates).len();
        let width = self.text[start..self.span.end].trim_end_matches(separates).len();
        error.at(self.text, start..start + width)
    }

    pub fn error(&self, cause: impl Into<String>, help: impl Into<String>) -> ReadError {
        self.blame(ReadError::syntax(cause, help))
    }

    pub fn refuse(&self, error: GameError) -> ReadError {
        self.blame(error.into())
    }
}

pub struct Tokens<'a> {
    rest: Line<'a>,
    is_first: bool,
    /// Empty cells that were passed and are yet to be given out.
    empty_cells: usize,
    after_empty_cell: bool,
}

impl<'a> Tokens<'a> {
    fn empty_cell(&mut self) -> Token<'a> {
        self.empty_cells -= 1;
        self.after_empty_cell = true;
        let at = self.rest.span.start;
        Token { word: "".into(), is_quoted: false, suffix: "", starts_cell: true, span: at..at }
    }

    /// The name inside the quotes that open the rest of the line, which moves past them.
    fn quoted(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let quote = self.rest.quote;
        let inside = &self.rest.as_str()[quote.len()..];
        let mut end = 0;
        loop {
            let Some(found) = inside[end..].find(quote) else {
                let help = "close it on the same line; a quote inside a name is written twice";
                return Err(self.rest.error("this quote is never closed", help));
            };
            end += found;
            if !inside[end + quote.len()..].starts_with(quote) {
                break;
            }
            end += 2 * quote.len();
        }
        self.rest.span.start += end + 2 * quote.len();
        let name = &inside[..end];
        let has_quote = name.contains('"');
        Ok(if has_quote { name.replace(&quote.repeat(2), "\"").into() } else { name.into() })
    }

    /// The same for the curly quotes that a word processor puts in, if they are closed.
    fn curly_quoted(&mut self) -> Option<&'a str> {
        const OPENING: [char; 2] = ['“', '„'];
        let inside = self.rest.as_str().strip_prefix(OPENING)?;
        let name = &inside[..inside.find(['”', '“', '„'])?];
        let after = inside[name.len()..].strip_prefix(['”', '“'])?;
        self.rest.span.start = self.rest.span.end - after.len();
        Some(name)
    }

    fn unquoted(&mut self) -> &'a str {
        let rest = self.rest.as_str();
        let word = &rest[..rest.find(separates).unwrap_or(rest.len())];
        self.rest.span.start += word.len();
        word
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.empty_cells > 0 {
            return Some(Ok(self.empty_cell()));
        }
        let rest = self.rest.as_str();
        let (gap, next) = rest.split_at(rest.find(|letter| !separates(letter))?);
        let is_first = std::mem::take(&mut self.is_first);
        if next.starts_with('#') && (is_first || gap.ends_with(char::is_whitespace)) {
            self.rest.span.start = self.rest.span.end;
            return None;
        }
        self.rest.span.start += gap.len();
        // Beside a comma or a semicolon, a tab is only a blank.
        let walls = match gap.bytes().filter(|byte| matches!(byte, b',' | b';')).count() {
            0 => gap.bytes().filter(|&byte| byte == b'\t').count(),
            walls => walls,
        };
        self.empty_cells = walls.saturating_sub(usize::from(!is_first));
        if self.empty_cells > 0 {
            return Some(Ok(self.empty_cell()));
        }
        let starts_cell = std::mem::take(&mut self.after_empty_cell) || is_first || walls > 0;
        let start = self.rest.span.start;
        let curly = self.curly_quoted();
        let is_quoted = curly.is_some() || next.starts_with(self.rest.quote);
        let word = match curly {
            Some(name) => name.into(),
            None if !is_quoted => self.unquoted().into(),
            None => match self.quoted() {
                Ok(name) => name,
                Err(error) => {
                    self.rest.span.start = self.rest.span.end;
                    return Some(Err(error));
                }
            },
        };
        let suffix = self.unquoted();
        Some(Ok(Token { word, is_quoted, suffix, starts_cell, span: start..self.rest.span.start }))
    }
}
