//! The squares and arrows that a comment colours with `[%csl Ge4]` and `[%cal Re2e4]`, in any game
//! but Go.

use ratatui::style::Style;

use super::canvas::Canvas;
use super::grid::{Grid, Spot};
use super::{Board, Draw, Ink, Site, brackets};
use crate::record::key;

/// A coloured square is an arrow that ends where it starts.
pub struct Arrow {
    pub from: Spot,
    pub to: Spot,
    pub ink: Ink,
}

/// The ink of a mark that starts with this letter.
pub fn mark_ink(colour: char) -> Ink {
    match colour.to_ascii_uppercase() {
        'R' => Ink::RedMark,
        'Y' | 'O' => Ink::YellowMark,
        'B' | 'C' => Ink::BlueMark,
        _ => Ink::GreenMark,
    }
}

impl Arrow {
    pub fn is_square(&self) -> bool {
        self.from == self.to
    }

    /// From its start to its end, in squares on the screen.
    pub fn course(&self, grid: Grid) -> (f32, f32) {
        let [from, to] = [self.from, self.to].map(|spot| grid.seen(spot));
        (f32::from(to.0) - f32::from(from.0), f32::from(to.1) - f32::from(from.1))
    }

    /// The sign that is nearest to its direction.
    pub fn heading(&self, grid: Grid) -> &'static str {
        let (across, down) = self.course(grid);
        let eighths = (down.atan2(across).to_degrees() / 45.0).round() as i32;
        ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighths.rem_euclid(8) as usize]
    }

    /// The spots that it passes over after its start, if it is straight, and its end.
    fn way(&self) -> Vec<Spot> {
        let span = |from: u8, to: u8| to.cast_signed() - from.cast_signed();
        let (across, down) = (span(self.from.0, self.to.0), span(self.from.1, self.to.1));
        let is_straight = across == 0 || down == 0 || across.abs() == down.abs();
        let at = |step: i8| {
            let along = |line: u8, span: i8| line.wrapping_add_signed(step * span.signum());
            (along(self.from.0, across), along(self.from.1, down))
        };
        (1..across.abs().max(down.abs())).filter(|_| is_straight).map(at).chain([self.to]).collect()
    }
}

impl<G: Draw> Board<'_, G> {
    pub(super) fn arrows(&self) -> Vec<Arrow> {
        let read = |word: &str| {
            let (colour, names) =
                word.trim().split_at_checked(1).filter(|it| matches!(it.1.len(), 2 | 4))?;
            let spot = |name: Option<&str>| self.position.spot_named(name?);
            let (from, to) = (spot(names.get(..2))?, spot(names.get(names.len() - 2..))?);
            Some(Arrow { from, to, ink: mark_ink(colour.chars().next()?) })
        };
        let lists = self.marked(key::ARROWS).chain(self.marked(key::SQUARES));
        lists.flat_map(|list| list.split([',', ' '])).filter_map(read).collect()
    }

    /// On a board of tiles: colours the `grounds` at each end, and shows the way on the empty spots.
    pub(super) fn draw_arrows(
        &self,
        scale: G::Scale,
        grounds: &[Ink],
        is_ruled: bool,
        canvas: &mut Canvas,
    ) {
        let (arrows, grid) = (self.arrows(), canvas.grid);
        let sites = if arrows.is_empty() { return } else { G::sites(self, scale, grid) };
        let cells = |spot| sites.iter().find(|site| site.0 == Site::Board(spot)).map(|site| site.1);
        for arrow in arrows {
            for (spot, area) in
                [arrow.from, arrow.to].into_iter().filter_map(|it| Some((it, cells(it)?)))
            {
                if self.look.is_plain() {
                    let [open, close] =
                        if spot == arrow.from { brackets::MARKED } else { brackets::AIMED_AT };
                    canvas.put((area.x.saturating_sub(1), area.y), open, Style::new().bold());
                    canvas.put((area.right(), area.y), close, Style::new().bold());
                    continue;
                }
                canvas.tint(area, grounds, arrow.ink);
                if is_ruled {
                    canvas.tint_beyond(area, grounds, arrow.ink);
                }
            }
            let is_empty = |&spot: &Spot| self.position.content(self.position.cell_at(spot)) == 0;
            let way = arrow.way().into_iter().filter(is_empty).chain([arrow.from]);
            for spot in way.filter(|_| !arrow.is_square() && !self.look.is_plain()) {
                let Some(area) = cells(spot) else { continue };
                let x =
                    if is_empty(&spot) { area.x + (area.width - 1) / 2 } else { area.right() - 1 };
                let pen = self.look.pen_on(Ink::Black, arrow.ink).bold();
                canvas.put((x, area.y + (area.height - 1) / 2), arrow.heading(grid), pen);
            }
        }
    }
}
