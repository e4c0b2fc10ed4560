//! The movetext: numbers, moves and variations, filled into lines.

use super::{Dialect, notes};
use crate::format::Writing;
use crate::format::pgn_syntax::tokens::{Token, Tokens};
use crate::record::{Cursor, NodeId, Record, Step, Visit, key};
use crate::text::width;

const MAX_COLUMNS: usize = 79;

pub fn movetext<G: Dialect>(
    record: &Record<G>,
    spelling: G::Spelling,
    marker: Option<&str>,
    writing: &mut Writing,
) -> String {
    let mut printer = Printer {
        record,
        spelling,
        writing,
        cursor: record.cursor(),
        page: Page::default(),
        depth: 0,
        needs_number: true,
        is_in_comment: vec![false; record.tree.node_count()],
    };
    record.tree.in_reading_order().for_each(|visit| printer.visit(visit));
    if let Some(marker) = marker {
        printer.page.put(marker);
    }
    printer.page.text
}

struct Printer<'a, G: Dialect> {
    record: &'a Record<G>,
    spelling: G::Spelling,
    writing: &'a mut Writing,
    cursor: Cursor<G>,
    page: Page,
    /// How many variations are open.
    depth: usize,
    /// Whether something has come between a move and its reply.
    needs_number: bool,
    /// For each node, whether its move or an earlier one had to be put in a comment.
    is_in_comment: Vec<bool>,
}

impl<G: Dialect> Printer<'_, G> {
    fn visit(&mut self, visit: Visit) {
        match visit {
            Visit::Node(node) => return self.node(node),
            Visit::Open => {
                self.depth += 1;
                self.page.opens_variation = true;
            }
            Visit::Close => {
                self.depth -= 1;
                self.page.close_variation();
            }
        }
        self.needs_number = true;
    }

    fn node(&mut self, node: NodeId) {
        let tree = &self.record.tree;
        tree.extra(node, key::PREFACE).iter().for_each(|preface| self.comment(preface));
        let is_adrift = tree.parent(node).is_some_and(|parent| self.is_in_comment[parent.index()]);
        let text = match tree.step(node) {
            Step::Move(mv) => Some(self.spell(node, *mv)),
            Step::Unread(text) => Some(text.to_string()),
            Step::End(text) => {
                self.comment(text);
                None
            }
            Step::Pause => None,
        };
        let is_played = tree.move_at(node).is_some();
        match &text {
            Some(text) if !is_adrift && (is_played || is_one_move::<G>(text)) => {
                self.numbered(node, text);
            }
            Some(text) => {
                self.writing.lose("unreadable moves (they became comments)");
                self.is_in_comment[node.index()] = true;
                self.comment(text);
            }
            None => self.is_in_comment[node.index()] = is_adrift,
        }
        if let Some(said) = tree.notes(node) {
            for word in notes::words(&said.comment, &said.extra, text.is_some(), self.writing) {
                self.needs_number |= word.starts_with('{');
                self.page.put(&word);
            }
            for line in said.extra.all(key::REMARK).iter().flat_map(|remark| remark.split('\n')) {
                self.page.put_line(&format!("%{line}"));
            }
        }
    }

    /// An illegal move that the notation would hide, such as one out of turn, goes by its squares.
    fn spell(&mut self, node: NodeId, mv: G::Move) -> String {
        let position = self.cursor.position_before(&self.record.tree, node);
        let text = position.spell(mv, self.spelling);
        let is_clear = position.judge(mv).is_ok() || position.read_move(&text) == Ok(mv);
        if is_clear { text } else { position.write_move(mv, G::COORDINATES) }
    }

    fn numbered(&mut self, node: NodeId, text: &str) {
        let (number, is_reply) = self.record.start.number_after(self.record.tree.ply(node) - 1);
        if !is_reply {
            if G::IS_IN_COLUMNS && self.depth == 0 {
                self.page.end_line();
            }
            self.page.put(&format!("{number}. {text}"));
        } else if self.needs_number {
            self.page.put(&format!("{number}... {text}"));
        } else {
            self.page.put(text);
        }
        self.needs_number = false;
    }

    fn comment(&mut self, text: &str) {
        if let Some(comment) = notes::comment(text, self.writing) {
            self.page.put(&comment);
            self.needs_number = true;
        }
    }
}

/// Whether a reader would take the text for a move, and for nothing more.
fn is_one_move<G: Dialect>(text: &str) -> bool {
    Tokens::new(text, 0, G::LEXICON).next() == Some((0, Token::Move(text))) && !text.contains('}')
}

/// Lines under 80 columns. A comment is never broken, since its line breaks are its author's.
#[derive(Default)]
struct Page {
    text: String,
    column: usize,
    /// Whether a `(` is owed to the next word.
    opens_variation: bool,
}

impl Page {
    fn put(&mut self, word: &str) {
        let opening = if std::mem::take(&mut self.opens_variation) { "(" } else { "" };
        let first_line = word.lines().next().unwrap_or_default();
        if self.column + 1 + opening.len() + width(first_line) > MAX_COLUMNS {
            self.end_line();
        }
        self.append(if self.column > 0 { " " } else { "" });
        self.append(opening);
        self.append(word);
    }

    fn put_line(&mut self, line: &str) {
        self.end_line();
        self.append(line);
        self.append("\n");
    }

    fn close_variation(&mut self) {
        if std::mem::take(&mut self.opens_variation) {
            return;
        }
        if self.column >= MAX_COLUMNS {
            self.end_line();
        }
        self.append(")");
    }

    fn end_line(&mut self) {
        self.append(if self.column > 0 { "\n" } else { "" });
    }

    fn append(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => width(last_line),
            None => self.column + width(text),
        };
    }
}
