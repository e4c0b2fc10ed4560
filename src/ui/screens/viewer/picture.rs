//! The board as the viewer and the preview show it, and the keys that change it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::{Clear, Widget};

use super::{Browsable, Viewer};
use crate::board::{self, Board, BoardSize, Depth, Figure, Look, View};
use crate::game::Game;
use crate::record::{Tags, Tree, key};
use crate::ui::choices::{Choices, Numbers};
use crate::ui::prelude::*;
use crate::ui::stepping::cycled;

const MOST_ARROWS: usize = 32;
const NOTES_WIDTH: usize = 60;

/// The first of the record's arrows and coloured squares.
pub fn arrows<G: Game>(tree: &Tree<G>) -> Tags {
    let lists = tree
        .ids()
        .flat_map(|node| [key::ARROWS, key::SQUARES].map(|name| tree.extra(node, name)))
        .flatten();
    let mut arrows = Tags::default();
    lists
        .flat_map(|list| list.split(','))
        .take(MOST_ARROWS)
        .for_each(|it| arrows.push(key::ARROWS, it));
    arrows
}

impl<G: Browsable> Viewer<G> {
    /// The board with all that decides its size, and no marks.
    pub(super) fn board<'a>(&'a self, choices: &Choices, look: &'a Look) -> Board<'a, G> {
        let crop = self.crop.filter(|_| !self.shows_whole_board);
        Board {
            flipped: self.is_flipped,
            view: View { orientation: self.orientation, crop, visible: None },
            size: choices.size,
            is_numbered: self.is_numbered(choices),
            is_crowded: G::PLACES_STONES && choices.numbers == Numbers::All,
            ..Board::new(self.cursor.position(), look)
        }
    }

    pub(super) fn draw_board(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        figure: &Figure,
        choices: &Choices,
    ) {
        let forks = self.forks();
        let mut highlights = self.best_move_highlights();
        highlights.extend(self.lesson_marks());
        highlights.extend(self.entry.iter().flat_map(|entry| entry.highlights()));
        highlights.extend(self.pointer.iter().flat_map(|pointer| pointer.highlights()));
        let board = Board {
            highlights: &highlights,
            later_marks: Some(&self.arrows),
            forks: &forks,
            numbers: &figure.stones,
            ..self.marked_board(choices, canvas.look)
        };
        canvas.board(&board, area);
    }

    /// With what the record has put on it.
    pub(super) fn marked_board<'a>(&'a self, choices: &Choices, look: &'a Look) -> Board<'a, G> {
        let (node, mut board) = (self.cursor.node(), self.board(choices, look));
        board.marks = self.record.tree.notes(node).map(|notes| &notes.extra);
        board.view.visible = G::visible(&self.record, node).filter(|_| !self.shows_whole_board);
        board
    }

    pub(super) fn text_diagram(&self, choices: &Choices, look: &Look) -> String {
        let plain = Look { depth: Depth::None, pictures: None, ..look.clone() };
        let figure = self.figure(choices);
        let board = self.marked_board(choices, &plain).numbered(&figure);
        let mut buffer = Buffer::empty(Rect::from(board.fit(Size::MAX)));
        board.render(buffer.area, &mut buffer);
        let notes = String::from_iter(
            figure.under_text(&board, NOTES_WIDTH).into_iter().map(|it| it + "\n"),
        );
        let side = G::KIND.side_name(self.cursor.position().turn());
        format!("{}\n{notes}{side} to move\n", board::to_text(&buffer).trim_end())
    }

    /// Coordinates say which part of the board a cropped one is.
    pub(super) fn draw_small_board(&self, canvas: &mut Canvas, mut area: Rect, spare: u16) {
        let board = Board {
            coordinates: self.crop.is_some(),
            view: View { crop: self.crop, ..View::default() },
            ..Board::new(&self.preview, canvas.look)
        };
        if !board.is_picture(area.as_size()) {
            area.height += spare;
        }
        let size = board.fit(area.as_size());
        let corner = Position::new(
            area.x + (area.width - size.width) / 2,
            area.y + (area.height - size.height) / 2,
        );
        let area = Rect::from((corner, size));
        Clear.render(area, canvas.buffer);
        canvas.board(&board, area);
    }

    /// In xiangqi the moves are mirrored too, since they are named by files.
    pub(super) fn mirror(&mut self) -> &'static str {
        if G::PLACES_STONES {
            self.orientation.mirror();
        } else if self.record.mirror() {
            let node = self.cursor.node();
            self.is_mirrored ^= true;
            self.cursor = self.record.cursor();
            self.go_to(node);
        } else {
            return "Only Go and xiangqi can be mirrored.";
        }
        "Mirrored left to right."
    }

    pub(super) fn rotate(&mut self) -> &'static str {
        if !G::PLACES_STONES {
            return "Only Go can be rotated.";
        }
        self.orientation.rotate();
        "Rotated. The points keep their names."
    }

    pub(super) fn toggle_crop(&mut self) -> &'static str {
        if self.crop.or(G::visible(&self.record, self.cursor.node())).is_none() {
            return "This is the whole board.";
        }
        self.shows_whole_board ^= true;
        if self.shows_whole_board { "The whole board." } else { "The part that the record uses." }
    }

    /// Chooses the next size that makes a difference, or says that there is none.
    pub(super) fn next_size(&self, cx: &mut Context) {
        let drawn = |size| {
            let choices = &Choices { size, ..cx.choices.clone() };
            self.usual_areas(Viewport { choices, ..cx.viewport() }).board
        };
        let now = cx.choices.size;
        let mut others =
            (1..BoardSize::ALL.len() as isize).map(|it| cycled(&BoardSize::ALL, now, it));
        match others.find(|&size| drawn(size) != drawn(now)) {
            Some(size) => cx.choices.size = size,
            None => cx.notice = Some("No other size of board fits here.".to_owned()),
        }
    }
}
