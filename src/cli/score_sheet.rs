//! A record as text for people: its details, a board, and the moves with their comments.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use crate::board::svg::Diagram;
use crate::board::{self, Board, Draw, Figure, View};
use crate::game::{Notation, Side};
use crate::record::{Caption, Field, NodeId, Numbering, Record, Visit};
use crate::text::{self, count};

const WIDTH: usize = 79;
const DEEPEST_INDENT: usize = 10;

/// The figure is the diagram's own. All of the result is safe to print.
pub fn score_sheet<G: Draw>(diagram: Diagram<G>, figure: &Figure, origin: &str) -> String {
    let Diagram { board, record, node, notation, .. } = diagram;
    let (header, tree, look) = (&record.header, &record.tree, board.look);
    let field = |field| header.get(field).map(str::to_owned);
    let joined = |parts: Vec<Option<String>>| {
        Some(Vec::from_iter(parts.into_iter().flatten()).join("  ")).filter(|line| !line.is_empty())
    };
    let details = [
        header.pairing(),
        joined(vec![
            field(Field::Title),
            field(Field::Event),
            field(Field::Place),
            header.date().map(|date| date.to_string()),
        ]),
        joined(vec![
            header.verdict(),
            header.komi.map(|komi| format!("komi {komi}")),
            Some(count(record.length_in_moves(), "move")),
            header.deletion_notice(),
        ]),
        Some(origin.to_owned()),
    ];
    let position = record.position_at(node);
    let tally = |side| Some(format!("{} {}", G::KIND.side_name(side), position.tally(side, look)?));
    let turn = format!("Ply {}, {} to move", tree.ply(node), G::KIND.side_name(position.turn()));
    let status = joined(vec![Some(turn), tally(Side::First), tally(Side::Second)]);
    let board = Board { view: View::default(), ..board };
    let sections = [
        printed(details.into_iter().flatten()),
        drawn(&board),
        printed(figure.under_text(&board, WIDTH).into_iter().chain(status)),
        printed(moves(record, notation)),
    ];
    Vec::from_iter(sections.into_iter().filter(|section| !section.is_empty())).join("\n")
}

fn printed(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("{}\n", text::printable(&line).trim_end())).collect()
}

/// At the size that suits 80x24, unless a large Go board needs more.
fn drawn<G: Draw>(board: &Board<G>) -> String {
    let fits = |room: &Size| board.fits_whole(*room);
    let width = if board.is_crowded { 80 } else { 52 };
    let rooms = (0..40).map(|more| Size::new(width + 4 * more, 22 + 2 * more));
    let size = board.fit(rooms.into_iter().find(fits).unwrap_or_default());
    let mut buffer = Buffer::empty(Rect::from(size));
    board.render(buffer.area, &mut buffer);
    let drawn =
        if board.look.is_plain() { board::to_text(&buffer) } else { board::to_ansi(&buffer) };
    format!("{}\n", drawn.trim_end_matches('\n'))
}

/// Runs of moves, broken by comments, and by variations indented in brackets.
fn moves<G: Draw>(record: &Record<G>, notation: Notation) -> Vec<String> {
    let (tree, mut cursor) = (&record.tree, record.cursor());
    let mut page = Page::default();
    let stated = |node| Numbering::stated(tree, node);
    let is_renumbered = tree.ids().any(|node| stated(node).is_some());
    let numbering = is_renumbered.then(|| Numbering::new(tree, stated));
    for visit in tree.in_reading_order() {
        match visit {
            Visit::Open => page.open(),
            Visit::Close => page.close(),
            Visit::Node(node) => {
                if node != NodeId::ROOT {
                    let mut caption = Caption::new(tree, &mut cursor, node, notation);
                    if let Some(numbering) = numbering.as_ref().filter(|_| caption.mover.is_some())
                    {
                        caption.number = numbering.number(node).to_string();
                    }
                    page.add_move(&caption);
                }
                if let Some(remarks) = tree.all_remarks(node) {
                    page.add_comment(&remarks);
                }
            }
        }
    }
    page.break_line();
    page.lines
}

#[derive(Default)]
struct Page {
    lines: Vec<String>,
    /// The line being filled, without its indent.
    line: String,
    level: usize,
}

impl Page {
    fn indent(&self) -> String {
        "  ".repeat(self.level.min(DEEPEST_INDENT))
    }

    fn break_line(&mut self) {
        if !self.line.is_empty() {
            let line = std::mem::take(&mut self.line);
            self.lines.push(self.indent() + &line);
        }
    }

    fn add_move(&mut self, caption: &Caption) {
        let Caption { number, is_reply, text, .. } = caption;
        if self.indent().len() + text::width(&self.line) + number.len() + text::width(text) + 3
            > WIDTH
        {
            self.break_line();
        }
        let is_first = matches!(&*self.line, "" | "(");
        let (gap, number) = match (is_first, is_reply) {
            (true, true) => ("", format!("{number}.. ")),
            (true, false) => ("", format!("{number} ")),
            (false, true) => (" ", String::new()),
            (false, false) => ("  ", format!("{number} ")),
        };
        self.line += &format!("{gap}{}{text}", number.trim_start());
    }

    fn add_comment(&mut self, comment: &str) {
        self.break_line();
        let indent = self.indent() + "    ";
        self.lines.extend(
            text::wrap(comment, WIDTH - indent.len()).iter().map(|line| format!("{indent}{line}")),
        );
    }

    fn open(&mut self) {
        self.break_line();
        self.level += 1;
        self.line.push('(');
    }

    fn close(&mut self) {
        self.break_line();
        if let Some(line) = self.lines.last_mut() {
            line.push(')');
        }
        self.level -= 1;
    }
}
