//! The moves of chess, xiangqi or shogi as running text, with comments, variations and diagrams.

use super::{Press, escaped};
use crate::board::Draw;
use crate::game::Refereed;
use crate::record::{Caption, Cursor, NodeId, Notes, Step, Visit};

/// Variations are indented so many levels deep, and then put in brackets.
const INDENTS: usize = 4;
/// Where nearly every move has a comment, as from an engine, diagrams are so many plies apart.
const SPARSE_GAP: usize = 10;
const MANY_COMMENTS: usize = 20;

pub struct Book<'a, G: Draw> {
    press: &'a Press<G>,
    cursor: Cursor<G>,
    html: String,
    /// Whether it is a problem's answer: one paragraph, without diagrams.
    is_brief: bool,
    posed: NodeId,
    level: usize,
    is_open: bool,
    /// Whether the next move follows something other than the move before it.
    resumes: bool,
    /// The ply of the main line's last diagram, and the plies that must pass before the next.
    last_diagram: Option<usize>,
    gap: usize,
}

impl<'a, G: Draw + Refereed> Book<'a, G> {
    pub fn game(press: &'a Press<G>) -> String {
        let tree = &press.record.tree;
        let comments = tree.line_from(NodeId::ROOT).filter_map(|it| tree.remarks(it)).count();
        let is_chatty = comments > MANY_COMMENTS.max(tree.main_moves().count() * 2 / 3);
        Self { gap: if is_chatty { SPARSE_GAP } else { 1 }, ..Self::new(press, false) }.write()
    }

    /// Without the comment at the start, and without the move at `posed`, which the problem's board has.
    pub fn answer(press: &'a Press<G>, posed: NodeId) -> String {
        Self { posed, ..Self::new(press, true) }.write()
    }

    fn new(press: &'a Press<G>, is_brief: bool) -> Self {
        let (cursor, html, last_diagram) = (press.record.cursor(), String::new(), None);
        Self {
            press,
            cursor,
            html,
            is_brief,
            posed: NodeId::ROOT,
            level: 0,
            is_open: false,
            resumes: true,
            last_diagram,
            gap: 1,
        }
    }

    fn write(mut self) -> String {
        let press = self.press;
        for visit in press.record.tree.in_reading_order().take_while(|_| !press.is_over_limit()) {
            match visit {
                Visit::Node(NodeId::ROOT) if self.is_brief => {}
                Visit::Node(node) => self.add_node(node),
                Visit::Open => {
                    self.level += 1;
                    if self.is_bracketed() {
                        self.add("(")
                    } else {
                        self.end_paragraph()
                    }
                    self.resumes = true;
                }
                Visit::Close => {
                    if self.is_bracketed() {
                        self.add(")")
                    } else {
                        self.end_paragraph()
                    }
                    (self.level, self.resumes) = (self.level - 1, true);
                }
            }
        }
        self.end_paragraph();
        self.html
    }

    fn is_bracketed(&self) -> bool {
        self.level > if self.is_brief { 0 } else { INDENTS }
    }

    fn add_node(&mut self, node: NodeId) {
        let Press { record, notation, .. } = self.press;
        let tree = &record.tree;
        self.add_comment(tree.preface(node));
        let caption = Caption::with_signs(tree, &mut self.cursor, node, *notation, true);
        if *tree.step(node) != Step::Pause && node != self.posed {
            let text = escaped(&caption.in_text(self.resumes).concat());
            let tag = if self.is_brief && self.level == 0 { "b" } else { "span" };
            self.add(&format!("<{tag} class=\"move\">{text}</{tag}>"));
            self.resumes = false;
        }
        if !self.is_brief && self.wants_diagram(node) {
            self.end_paragraph();
            self.cursor.go_to(tree, node);
            let position = self.cursor.position();
            let words = match tree.step(node) {
                Step::Move(_) => format!("After {}", caption.in_text(true).concat()),
                _ => format!("{} to move", G::KIND.side_name(position.turn())),
            };
            self.html += &self.press.diagram(position, node, &escaped(&words));
            self.last_diagram = (self.level == 0).then(|| tree.ply(node)).or(self.last_diagram);
        }
        self.add_comment(tree.afterword(node));
    }

    /// Where one is asked for or arrows are drawn, and in the main line where it is annotated, at a
    /// start that is not the usual one, and at the end.
    fn wants_diagram(&self, node: NodeId) -> bool {
        let (record, tree) = (&self.press.record, &self.press.record.tree);
        let (notes, ply) = (tree.notes(node), tree.ply(node));
        if notes.is_some_and(|notes| notes.asks_for_diagram() || !notes.arrows().is_empty()) {
            return true;
        }
        let is_annotated = || {
            let has_lines = || tree.alternatives(node).next().is_some();
            tree.afterword(node).is_some() || notes.is_some_and(Notes::judges_move) && has_lines()
        };
        let is_last = || tree.line_from(node).skip(1).all(|it| tree.move_at(it).is_none());
        match tree.step(node) {
            _ if self.level > 0 => false,
            _ if node == NodeId::ROOT => record.start.pieces() != G::default().pieces(),
            Step::Move(_) if is_last() => true,
            Step::Move(_) => {
                self.last_diagram.is_none_or(|it| ply >= it + self.gap) && is_annotated()
            }
            _ => false,
        }
    }

    /// One on the main line has a paragraph of its own.
    fn add_comment(&mut self, text: Option<String>) {
        let Some(comment) = self.press.comment(text) else { return };
        if self.level == 0 && !self.is_brief {
            self.end_paragraph();
            self.html += &format!("<p>{comment}</p>\n");
        } else {
            self.add(&comment);
        }
        self.resumes = true;
    }

    fn add(&mut self, html: &str) {
        if !std::mem::replace(&mut self.is_open, true) {
            self.html += &match self.level {
                _ if self.is_brief => "<p>".to_owned(),
                0 => "<p class=\"main\">".to_owned(),
                level => format!("<p class=\"v{}\">", level.min(INDENTS)),
            };
        } else if html != ")" && !self.html.ends_with('(') {
            self.html.push('\n');
        }
        self.html += html;
    }

    fn end_paragraph(&mut self) {
        self.html += if std::mem::take(&mut self.is_open) { "</p>\n" } else { "" };
        self.resumes = true;
    }
}
