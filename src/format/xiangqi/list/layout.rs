//! Finds where a list starts, where its moves are, and where the next list begins.

use std::ops::Range;

use super::line::{ListLine, WXF_END, WXF_START};
use super::seam::Seam;
use crate::format::Tagged;
use crate::format::pgn_syntax::{Cut, Token, Tokens};
use crate::format::xiangqi::pgn::LEXICON;
use crate::game::xiangqi::Xiangqi;
use crate::record::Field;

pub struct Layout {
    /// At its first tag or, with no tags, at the paragraph above its moves.
    pub start: usize,
    pub moves: Range<usize>,
    /// After any footer, so that it is not taken for the next list's title.
    pub end: usize,
}

/// The first list among these lines, which end at `length`.
pub fn layout<L: AsRef<str>>(
    lines: impl Iterator<Item = (usize, L)>,
    length: usize,
) -> Option<Layout> {
    let mut lines = lines.peekable();
    let (mut above, mut body) = (Above::default(), None::<Body>);
    while let Some((at, text)) = lines.next() {
        let (text, end) = (text.as_ref(), lines.peek().map_or(length, |next| next.0));
        let line = ListLine::of(text);
        if body.is_none() {
            match above.take(at, line) {
                Next::Above => continue,
                Next::Moves => body = Some(Body::new(at, above.tags.is_none())),
                Next::List => return Some(Layout { start: above.tags?, moves: at..at, end: at }),
            }
        }
        if body
            .as_mut()
            .is_some_and(|body| !body.take(text, line, at..end) || body.ends_at_seam(false))
        {
            break;
        }
    }
    body.iter_mut().for_each(|body| _ = body.ends_at_seam(true));
    let Some(Body { moves, end, .. }) = body else {
        return Some(Layout { start: above.tags?, moves: length..length, end: length });
    };
    Some(Layout { start: above.tags.or(above.paragraph).unwrap_or(moves.start), moves, end })
}

/// What has been seen above the moves.
#[derive(Default)]
struct Above {
    tags: Option<usize>,
    paragraph: Option<usize>,
    is_in_paragraph: bool,
    has_title: bool,
}

enum Next {
    Above,
    Moves,
    /// Another list starts, and this one has no moves.
    List,
}

impl Above {
    fn take(&mut self, at: usize, line: ListLine) -> Next {
        match line {
            ListLine::Moves { has_move } if has_move || self.tags.is_some() => return Next::Moves,
            ListLine::Tag { name, is_known: true, .. } => {
                let is_title = Xiangqi::field_of(name) == Some(Field::Title);
                if is_title && std::mem::replace(&mut self.has_title, true) {
                    return Next::List;
                }
                self.tags.get_or_insert(at);
            }
            ListLine::Blank | ListLine::Rule => self.is_in_paragraph = false,
            _ if self.is_in_paragraph => {}
            _ => (self.paragraph, self.is_in_paragraph) = (Some(at), true),
        }
        Next::Above
    }
}

struct Body {
    moves: Range<usize>,
    end: usize,
    /// The last line that was not prose.
    after: ListLine<'static>,
    plies: usize,
    depth: usize,
    /// What will end the comment that is open.
    closer: Option<&'static str>,
    /// Kept while the list has neither tags nor numbers.
    seam: Option<Seam>,
}

impl Body {
    fn new(at: usize, is_untagged: bool) -> Self {
        let seam = is_untagged.then(Seam::default);
        Self {
            moves: at..at,
            end: at,
            after: ListLine::Blank,
            plies: 0,
            depth: 0,
            closer: None,
            seam,
        }
    }

    /// Cuts the list short if another turns out to start inside it.
    fn ends_at_seam(&mut self, is_last_chance: bool) -> bool {
        let seam = self.seam.take_if(|seam| is_last_chance || seam.has_seen_enough());
        let Some(at) = seam.and_then(|seam| seam.find()) else { return false };
        (self.moves.end, self.end) = (at, at);
        true
    }

    /// Takes a line. False if the list is over.
    ///
    /// Prose that touches the last move is its comment. After a rule or a gap it is a footer.
    fn take(&mut self, text: &str, line: ListLine, place: Range<usize>) -> bool {
        let end = place.end;
        let is_moves =
            matches!(line, ListLine::Moves { .. }) || text.trim_start().starts_with("/*");
        if self.closer.is_some() || is_moves || line.result().is_some() {
            if self.closer.is_none() && self.restarts(text) {
                return false;
            }
            if self.closer.is_none() && self.depth == 0 {
                self.seam.iter_mut().for_each(|seam| seam.begin_line(place.start));
            }
            let is_over = self.follow(text);
            (self.moves.end, self.end, self.after) = (end, end, ListLine::Moves { has_move: true });
            return !is_over;
        }
        match (line, self.after) {
            (ListLine::Tag { name, is_known: true, .. }, _) if opens_list(name) => return false,
            (ListLine::Blank, _) => self.after = ListLine::Blank,
            (ListLine::Rule, _) => self.after = ListLine::Rule,
            (_, ListLine::Rule) => self.end = end,
            (_, ListLine::Moves { .. }) => (self.moves.end, self.end) = (end, end),
            _ => {}
        }
        true
    }

    /// Whether the line is the first move of another game.
    fn restarts(&self, text: &str) -> bool {
        let first = Tokens::new(text, 0, &LEXICON).next();
        let is_reply = text.contains("..") || text.contains('…');
        let is_first = matches!(first, Some((_, Token::Number(1)))) && !is_reply;
        self.plies > 1 && self.depth == 0 && is_first
    }

    /// Keeps up with the comments and variations of a line. True if it ends a WXF file.
    fn follow(&mut self, text: &str) -> bool {
        let mut rest = text.trim_start().trim_start_matches(WXF_START);
        loop {
            if let Some(closer) = self.closer {
                let Some((_, after)) = rest.split_once(closer) else { return false };
                (rest, self.closer) = (after, None);
            }
            let mut tokens = Tokens::new(rest, 0, &LEXICON).with(Some(cut_comment_opener));
            while self.closer.is_none() {
                let Some((at, token)) = tokens.next() else { return rest.contains(WXF_END) };
                match token {
                    Token::OpenComment(_) if rest[at..].starts_with("/*") => {
                        (rest, self.closer) = (&rest[at + 2..], Some("*/"))
                    }
                    Token::OpenComment(_) if rest[at..].starts_with('{') => {
                        (rest, self.closer) = ("", Some("}"))
                    }
                    Token::Move(text) if self.depth == 0 => {
                        self.plies += 1;
                        self.seam.iter_mut().for_each(|seam| seam.add_move(text));
                    }
                    Token::Number(_) => self.seam = None,
                    Token::Open => self.depth += 1,
                    Token::Close => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
            }
        }
    }
}

/// Cut as a word, `/*` would run on through every comment that touches it.
fn cut_comment_opener(rest: &str, _: bool) -> Option<Cut<'_>> {
    rest.starts_with("/*").then_some((Some(Token::OpenComment("")), 2))
}

/// A line such as `评论：…` among the moves is only a comment.
fn opens_list(tag: &str) -> bool {
    Xiangqi::field_of(tag).is_some() || matches!(tag, "FEN" | "FORMAT")
}
