//! How screens are laid out: a title, a body and a key bar, and in the body a board and its panel.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::canvas::inset;
use super::choices::Choices;
use crate::board::{Board, Draw, Look};

const PANEL_WIDTH: u16 = 27;
/// Beside a Go board that needs more room for its numbers.
const NARROW_PANEL: u16 = 19;
pub const PANEL_HEIGHT: u16 = 7;
/// Prose is hard to read in longer lines.
const WIDEST_PANEL: u16 = 110;

/// All that decides where things are on the screen.
#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    pub choices: &'a Choices,
    pub look: &'a Look,
    pub screen: Rect,
}

/// The title, the body and the key bar.
pub fn frame(screen: Rect) -> [Rect; 3] {
    let [title, body, keys] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(screen);
    [inset(title), body, inset(keys)]
}

/// The panel stands beside the board, or else under it, or else shrinks to a row for the move.
pub fn share<G: Draw>(board: &Board<G>, body: Rect) -> (Rect, Rect) {
    // A picture takes whatever it is given, so its panel is given more.
    let (width, height) = match board.is_picture(body.as_size()) {
        true => (PANEL_WIDTH.max(body.width / 3), PANEL_HEIGHT.max(body.height / 3)),
        false if board.is_crowded => (NARROW_PANEL, PANEL_HEIGHT),
        false => (PANEL_WIDTH, PANEL_HEIGHT),
    };
    let room_beside = Size::new(body.width.saturating_sub(width + 1), body.height);
    let room_above = Size::new(body.width, body.height.saturating_sub(height));
    let area_in = |room| if board.fits_whole(room) { board.fit(room).area() } else { 0 };
    let is_wide = body.width >= 80 && area_in(room_above) == 0;
    if is_wide || area_in(room_beside) >= area_in(room_above).max(1) {
        let size = board.fit(room_beside);
        let spare = body.width.saturating_sub(size.width + 3 + WIDEST_PANEL);
        let margin = (spare / 2).max((size.width + 2 < room_beside.width).into());
        let board = Rect::new(body.x + margin, body.y, size.width, size.height);
        let x = board.right() + 2;
        return (
            board,
            Rect { x, width: body.right().saturating_sub(x + 1).min(WIDEST_PANEL), ..body },
        );
    }
    let size = board.fit(if area_in(room_above) > 0 {
        room_above
    } else {
        Size { height: body.height.saturating_sub(1), ..room_above }
    });
    let board = Rect::new(
        body.x + body.width.saturating_sub(size.width) / 2,
        body.y,
        size.width,
        size.height,
    );
    (
        board,
        inset(Rect { y: board.bottom(), height: body.height.saturating_sub(size.height), ..body }),
    )
}
