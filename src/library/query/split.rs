//! Splits a query into terms and their alternatives, without judging them.

use std::ops::Range;

use super::Kind;
use crate::text::narrow;

pub struct Term {
    pub span: Range<usize>,
    pub is_negated: bool,
    /// At least one.
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Default)]
pub struct Alternative {
    /// In lower case. An alternative that names none has that of the one before.
    pub field: Option<String>,
    /// Whether the field was followed by `:=`.
    pub is_whole: bool,
    /// Without its quotes.
    pub value: String,
    /// Where the value starts, or its opening quote.
    pub start: usize,
    /// Where it ends, which is the end of the text if a quote is still open.
    pub end: usize,
}

pub fn terms(text: &str) -> Vec<Term> {
    let mut reader = Reader { text, at: 0 };
    let more = || {
        reader.skip_spaces();
        reader.peek().is_some().then(|| reader.term())
    };
    std::iter::from_fn(more).collect()
}

/// `tag:Annotator=tal|keres` asks for either annotator.
pub fn with_tag_names(mut alternatives: Vec<Alternative>) -> Vec<Alternative> {
    let mut last_name = None;
    for Alternative { value, .. } in
        alternatives.iter_mut().filter(|it| it.field.as_deref() == Some("tag"))
    {
        match (narrow(value).split_once('=').map(|it| it.0.to_owned()), &last_name) {
            (None, Some(name)) if !value.is_empty() => *value = format!("{name}={value}"),
            (name, _) => last_name = name,
        }
    }
    alternatives
}

/// The text as one value of a term.
pub fn quoted(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_.,'()".contains(c);
    if value.chars().all(is_plain) && !value.starts_with('ー') {
        return value.to_owned();
    }
    let doubled = |c| if plain(c) == '"' { "\"\"".to_owned() } else { String::from(c) };
    let printable = value.chars().map(|c| if c.is_control() { ' ' } else { c });
    format!("\"{}\"", String::from_iter(printable.map(doubled)))
}

/// Undoes what input methods make of punctuation.
fn plain(c: char) -> char {
    match c {
        '“' | '”' | '„' => '"',
        '−' => '-',
        _ => narrow(c.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(c),
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Reader<'_> {
    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next().map(plain)
    }

    fn take_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let c = self.peek().filter(|&c| is_wanted(c))?;
        self.at = self.text.ceil_char_boundary(self.at + 1);
        Some(c)
    }

    fn skip(&mut self, wanted: char) -> bool {
        self.take_if(|c| c == wanted).is_some()
    }

    fn skip_spaces(&mut self) {
        while self.take_if(char::is_whitespace).is_some() {}
    }

    fn term(&mut self) -> Term {
        let start = self.at;
        // A Japanese keyboard's minus key types ー, with which no word starts.
        let is_negated = self.skip('-') || self.skip('ー');
        let mut alternatives = vec![self.alternative(None)];
        while self.skip_bar() {
            alternatives.push(self.alternative(alternatives.last()));
        }
        Term { span: start..self.at, is_negated, alternatives }
    }

    /// Skips `|`, or ` | `.
    fn skip_bar(&mut self) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let is_spaced = ahead.at > self.at;
        let is_bar = ahead.skip('|');
        if is_bar {
            *self = ahead;
            if is_spaced {
                self.skip_spaces();
            }
        }
        is_bar
    }

    fn alternative(&mut self, before: Option<&Alternative>) -> Alternative {
        let (field, is_whole) = match self.field() {
            Some(field) => (Some(field), self.skip('=')),
            None => before.map_or((None, false), |it| (it.field.clone(), it.is_whole)),
        };
        let start = self.at;
        Alternative { field, is_whole, value: self.value(), start, end: self.at }
    }

    /// Reads `name:`, unless it is plainly no field: `10:30`, `https://`, `C:\`.
    fn field(&mut self) -> Option<String> {
        let mut ahead = *self;
        let letters = std::iter::from_fn(|| ahead.take_if(|c| c.is_ascii_alphabetic() || c == '_'));
        let name = String::from_iter(letters).to_ascii_lowercase();
        let is_field = !name.is_empty()
            && ahead.skip(':')
            && (Kind::of(&name).is_some() || !matches!(ahead.peek(), Some('/' | '\\')));
        is_field.then(|| {
            *self = ahead;
            name
        })
    }

    fn value(&mut self) -> String {
        let (mut value, mut is_quoted) = (String::new(), false);
        while let Some(c) = self.take_if(|c| is_quoted || !(c == '|' || c.is_whitespace())) {
            if c != '"' || (is_quoted && self.skip('"')) {
                value.push(c);
            } else {
                is_quoted = !is_quoted;
            }
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Vec<String> {
        let alternative = |it: &Alternative| match &it.field {
            Some(field) => format!("{field}{}[{}]", if it.is_whole { "=" } else { "" }, it.value),
            None => format!("[{}]", it.value),
        };
        let term = |term: &Term| {
            let sign = if term.is_negated { "not " } else { "" };
            sign.to_owned()
                + &Vec::from_iter(term.alternatives.iter().map(alternative)).join(" or ")
        };
        terms(text).iter().map(term).collect()
    }

    #[test]
    fn quotes_protect_every_sign() {
        assert_eq!(
            shown(r#""-a|b c:d" -Event:="x ""y""" "half typ"#),
            ["[-a|b c:d]", r#"not event=[x "y"]"#, "[half typ]"]
        );
    }

    #[test]
    fn alternatives_share_a_field_until_one_names_another() {
        assert_eq!(
            shown("won:=a|b|event:c|d e | f"),
            ["won=[a] or won=[b] or event[c] or event[d]", "[e] or [f]"]
        );
    }

    #[test]
    fn not_every_colon_makes_a_field() {
        assert_eq!(
            shown(r"10:30 https://a.b C:\x 先手:羽生 path:/a"),
            ["[10:30]", "[https://a.b]", r"[C:\x]", "[先手:羽生]", "path[/a]"]
        );
    }
}
