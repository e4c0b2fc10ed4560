//! Where the tags stand in a record's text, so that one can be changed and all else left as it is.
//!
//! The finding is loose. Whoever changes a tag reads the record again to see what came of it.

use std::ops::Range;

pub struct TagSyntax {
    pub spans: fn(&str) -> Vec<TagSpan>,
    /// Where a tag goes in a record that has none.
    pub opening: fn(&str) -> usize,
    /// The characters of a value that need a backslash before them.
    pub escaped: &'static [char],
}

pub struct TagSpan {
    pub name: String,
    /// With the end of its line, where tags have lines. It is empty for what only repeats a tag's
    /// value, as PGN's end marker does.
    pub whole: Range<usize>,
    pub value: Range<usize>,
}

impl TagSpan {
    /// Whether it stands among the tags, and does not only end the moves.
    pub fn is_tag(&self) -> bool {
        self.whole.len() > self.value.len()
    }
}

/// `红方：name`, as in xiangqi's lists of moves.
pub static LINES: TagSyntax = TagSyntax {
    spans: |text| {
        let is_move = |line: &str| line.trim_start().starts_with(char::is_numeric);
        let end = crate::text::lines(text).find(|it| is_move(it.1)).map_or(text.len(), |it| it.0);
        on_lines(&text[..end], |line| {
            let (name, value) = line.split_once([':', '：'])?;
            let is_tag = !name.starts_with(['*', '#', '&', '\'', '{']);
            is_tag.then_some((name.trim(), line.len() - value.len()..line.len()))
        })
    },
    opening: |text| after_lines(text, |line| line.starts_with('#')),
    escaped: &[],
};

/// `N+name` and `$EVENT:name`.
pub static CSA: TagSyntax = TagSyntax {
    spans: |text| {
        on_lines(text, |line| match line.strip_prefix('$') {
            Some(rest) => rest.split_once(':').map(|(name, _)| (name, name.len() + 2..line.len())),
            None => ["N+", "N-"]
                .into_iter()
                .find(|&it| line.starts_with(it))
                .map(|it| (it, 2..line.len())),
        })
    },
    opening: |text| after_lines(text, |line| line.starts_with(['\'', 'V'])),
    escaped: &[],
};

/// `[DhtmlXQ_red]name[/DhtmlXQ_red]`.
pub static BRACKETED: TagSyntax = TagSyntax {
    spans: |text| {
        let span = |(start, mark): (usize, &str)| {
            let (name, rest) = text[start + mark.len()..].split_once(']')?;
            let (from, close) = (text.len() - rest.len(), format!("[/DhtmlXQ_{name}]"));
            let to = from + rest[..rest.find("[DhtmlXQ_").unwrap_or(rest.len())].find(&close)?;
            let whole = start..with_line_end(text, to + close.len());
            Some(TagSpan { name: name.to_owned(), whole, value: from..to })
        };
        text.match_indices("[DhtmlXQ_").filter_map(span).collect()
    },
    opening: |text| with_line_end(text, text.find(']').map_or(0, |at| at + 1)),
    escaped: &[],
};

/// JKF's `"header": {"先手": "name"}`. A tag starts with the comma before it.
pub static JSON: TagSyntax = TagSyntax {
    spans: |text| {
        let first = json_header(text).and_then(|start| json_pair(text, start));
        std::iter::successors(first, |last| json_pair(text, last.whole.end)).collect()
    },
    opening: |text| json_header(text).unwrap_or(0),
    escaped: &['\\', '"'],
};

fn json_header(text: &str) -> Option<usize> {
    let (_, inside) = text.split_once("\"header\"")?.1.split_once('{')?;
    Some(text.len() - inside.len())
}

/// JKF after tags have come or gone, with a comma before each but the first.
pub fn with_commas(mut text: String) -> String {
    for (place, span) in (JSON.spans)(&text).into_iter().enumerate().rev() {
        let at = span.whole.end - text[span.whole.clone()].trim_start().len();
        match (place, text[at..].starts_with(',')) {
            (0, true) => _ = text.remove(at),
            (1.., false) => text.insert(span.whole.start, ','),
            _ => {}
        }
    }
    text
}

fn json_pair(text: &str, start: usize) -> Option<TagSpan> {
    let string = |at: usize, sign: char| {
        let rest = text[at..].trim_start().trim_start_matches(sign).trim_start();
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let (value, open) = (strings.next()?.ok()?, text.len() - rest.len());
        Some((value, open + 1..open + strings.byte_offset() - 1))
    };
    let (name, key) = string(start, ',')?;
    let (_, value) = string(key.end + 1, ':')?;
    Some(TagSpan { name, whole: start..value.end + 1, value })
}

impl TagSyntax {
    pub fn escape(&self, value: &str) -> String {
        let escaped = |c| self.escaped.contains(&c).then_some('\\').into_iter().chain([c]);
        value.chars().flat_map(escaped).collect()
    }
}

/// The place after a line's end, if one is next.
pub(super) fn with_line_end(text: &str, at: usize) -> usize {
    let rest = text[at..].trim_start_matches('\r').strip_prefix('\n');
    rest.map_or(at, |rest| text.len() - rest.len())
}

/// `tag` gives a line's name and the place of its value, with any blanks around that.
pub(super) fn on_lines(
    text: &str,
    tag: impl Fn(&str) -> Option<(&str, Range<usize>)>,
) -> Vec<TagSpan> {
    let span = |(start, whole): (usize, &str)| {
        let line = whole.trim_start_matches('\u{feff}');
        let (start, (name, place)) = (start + whole.len() - line.len(), tag(line)?);
        let from = start + place.end - line[place.clone()].trim_start().len();
        let value = from..from + line[place].trim().len();
        Some(TagSpan {
            name: name.to_owned(),
            whole: start..with_line_end(text, start + line.len()),
            value,
        })
    };
    crate::text::lines(text).filter_map(span).collect()
}

fn after_lines(text: &str, is_before: impl Fn(&str) -> bool) -> usize {
    let bare = text.trim_start_matches('\u{feff}');
    let first = crate::text::lines(bare).find(|line| !is_before(line.1));
    text.len() - bare.len() + first.map_or(bare.len(), |line| line.0)
}
