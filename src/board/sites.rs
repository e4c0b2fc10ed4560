//! The places on a board that can be pointed at: finding them by mouse or arrow key, and
//! highlighting any set of them.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::canvas::Canvas;
use super::grid::{At, Grid, Spot};
use super::{Board, Draw, Ink, Pixel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// A point or square by its column and row, however the board is turned.
    Board(Spot),
    /// A kind of piece in the hand of the side to move.
    Hand(u8),
}

/// How a move is pointed out. A stone comes from nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub from: Option<Site>,
    pub to: Site,
}

impl Route {
    pub(super) fn new(from: Site, to: Spot) -> Self {
        Self { from: Some(from), to: Site::Board(to) }
    }

    /// The site that is pointed at first.
    pub fn start(self) -> Site {
        self.from.unwrap_or(self.to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// One of a set, such as the squares that a piece can go to.
    Target,
    Cursor,
    /// The piece that has been picked up.
    Chosen,
}

impl Highlight {
    pub(super) fn ink(self) -> Ink {
        match self {
            Self::Target => Ink::Target,
            Self::Cursor => Ink::Cursor,
            Self::Chosen => Ink::Chosen,
        }
    }
}

/// On the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// Each takes the area that the board is rendered in.
impl<G: Draw> Board<'_, G> {
    fn sites_in(&self, area: Rect) -> Vec<(Site, Rect)> {
        if let Some(placement) = self.placement(area.as_size()) {
            // Only how they lie to one another matters, and a row counts as two columns.
            let spot = |(x, y): Pixel| Rect::new(2 * x as u16, y as u16, 1, 1);
            return Vec::from_iter(
                self.picture_sites(placement).iter().map(|it| (it.0, spot(it.1))),
            );
        }
        let (scale, grid) = self.choose(area.as_size());
        G::sites(self, scale, grid)
    }

    /// The site under the mouse. The lines between sites belong to the nearest.
    pub fn site_at(&self, at: Position, area: Rect) -> Option<Site> {
        if let Some(placement) = self.placement(area.as_size()) {
            let shown = Rect::from((area.as_position(), placement.size));
            let at = shown.contains(at).then(|| Position::new(at.x - area.x, at.y - area.y))?;
            return self.picture_site_at(at, placement);
        }
        let (scale, grid) = self.choose(area.as_size());
        let shown = Some(self.shown(grid, area)).filter(|shown| shown.contains(at))?;
        let (left, top) = grid.corner_around(self.kept_in_view(scale, grid), shown.as_size());
        let cell = Rect::new(left + at.x - shown.x, top + at.y - shown.y, 1, 1);
        let reach =
            Rect::new(cell.x.saturating_sub(1), cell.y, 3, 1 + u16::from(grid.half_rows > 2));
        let near = G::sites(self, scale, grid).into_iter().filter(|site| site.1.intersects(reach));
        let nearest = near.min_by_key(|&(_, cells)| {
            let (across, down) = offset(cell, cells);
            (!cells.intersects(cell), across.abs() + down.abs())
        });
        nearest.map(|(site, _)| site)
    }

    /// The site itself if the board shows it, or else the one in the middle.
    pub fn site_or_middle(&self, site: Option<Site>, area: Rect) -> Option<Site> {
        let sites = self.sites_in(area);
        let whole = sites.iter().map(|&(_, cells)| cells).reduce(Rect::union)?;
        let distance = |&&(other, cells): &&(Site, Rect)| {
            let (across, down) = offset(whole, cells);
            (Some(other) != site, across.abs() + down.abs())
        };
        sites.iter().min_by_key(distance).map(|&(site, _)| site)
    }

    /// The next site in a line. Only the way to or from the hand may be crooked.
    pub fn neighbour(&self, from: Site, direction: Direction, area: Rect) -> Option<Site> {
        let sites = self.sites_in(area);
        let &(_, here) = sites.iter().find(|(site, _)| *site == from)?;
        let ahead = sites.iter().filter_map(|&(site, cells)| {
            let (across, down) = offset(here, cells);
            let (along, aside) = match direction {
                Direction::Left => (-across, down),
                Direction::Right => (across, down),
                Direction::Up => (-down, across),
                Direction::Down => (down, across),
            };
            let may_bend = matches!(from, Site::Hand(_)) || matches!(site, Site::Hand(_));
            (along > 0 && (aside == 0 || may_bend))
                .then_some((site, (aside != 0, along + aside.abs())))
        });
        ahead.min_by_key(|&(_, distance)| distance).map(|(site, _)| site)
    }

    /// The cell that a cropped board keeps in view.
    pub(super) fn kept_in_view(&self, scale: G::Scale, grid: Grid) -> At {
        let cursor = self.highlighted(scale, grid).find(|found| found.2 != Highlight::Target);
        cursor
            .map(|(_, cells, _)| (cells.x, cells.y))
            .unwrap_or_else(|| grid.at(G::focus(self).unwrap_or((grid.columns / 2, grid.rows / 2))))
    }

    pub(super) fn highlighted(
        &self,
        scale: G::Scale,
        grid: Grid,
    ) -> impl Iterator<Item = (Site, Rect, Highlight)> {
        let sites =
            if self.highlights.is_empty() { Vec::new() } else { G::sites(self, scale, grid) };
        self.highlights.iter().filter_map(move |&(site, highlight)| {
            Some((site, sites.iter().find(|found| found.0 == site)?.1, highlight))
        })
    }

    /// Draws every highlight over the `grounds`. A site that `is_ruled` reaches half a row further
    /// up and down.
    pub(super) fn draw_highlights(
        &self,
        scale: G::Scale,
        grounds: &[Ink],
        is_ruled: bool,
        canvas: &mut Canvas,
    ) {
        for (_, cells, highlight) in self.highlighted(scale, canvas.grid) {
            if self.look.is_plain() {
                canvas.point_out(cells, highlight);
                continue;
            }
            let marks = [Ink::RedMark, Ink::GreenMark, Ink::YellowMark, Ink::BlueMark];
            let grounds = [grounds, &marks, &[Ink::Target, Ink::Cursor]].concat();
            canvas.tint(cells, &grounds, highlight.ink());
            // Empty targets leave the lines between them to be seen.
            if is_ruled && (highlight != Highlight::Target || canvas.holds_text(cells)) {
                canvas.tint_beyond(cells, &grounds, highlight.ink());
            }
        }
    }
}

/// From middle to middle, in half widths of a cell.
fn offset(from: Rect, to: Rect) -> (i32, i32) {
    let middle = |cells: Rect| {
        (i32::from(cells.left() + cells.right()), 2 * i32::from(cells.top() + cells.bottom()))
    };
    let (from, to) = (middle(from), middle(to));
    (to.0 - from.0, to.1 - from.1)
}

impl Canvas<'_> {
    pub(super) fn tint(&mut self, area: Rect, grounds: &[Ink], ink: Ink) {
        let theme = &self.look.theme;
        for at in area.positions() {
            let Some(cell) = self.cells.cell_mut(at) else { continue };
            // Blocks may be drawn with their colours swapped.
            let is_block = cell.symbol().starts_with(|c| ('▀'..='▟').contains(&c) && c != '▕');
            for colour in
                [Some(&mut cell.bg), is_block.then_some(&mut cell.fg)].into_iter().flatten()
            {
                if grounds.iter().any(|&ground| theme[ground] == *colour) {
                    *colour = theme[ink];
                }
            }
        }
    }

    fn holds_text(&self, area: Rect) -> bool {
        let mut cells = area.positions().filter_map(|at| self.cells.cell(at));
        cells.any(|cell| cell.symbol().starts_with(char::is_alphanumeric))
    }

    /// Tints the nearer half of the rows above and below, unless they hold text.
    pub(super) fn tint_beyond(&mut self, area: Rect, grounds: &[Ink], ink: Ink) {
        for (y, upper) in [(area.y.wrapping_sub(1), false), (area.bottom(), true)] {
            if self.holds_text(Rect::new(area.x.saturating_sub(1), y, area.width + 1, 1)) {
                continue;
            }
            for x in area.left()..area.right() {
                let Some(cell) = self.cells.cell((x, y)) else { continue };
                let half = if upper || cell.symbol() != "▄" { cell.bg } else { cell.fg };
                if grounds.iter().any(|&ground| self.look.theme[ground] == half) {
                    self.ink_half((x, y), upper, ink);
                }
            }
        }
    }

    /// Without colour, an empty target is a star and an occupied one is underlined.
    fn point_out(&mut self, area: Rect, highlight: Highlight) {
        let bold = Style::new().bold();
        let [open, close] = match highlight {
            Highlight::Cursor => ["[", "]"],
            Highlight::Chosen => ["<", ">"],
            Highlight::Target => {
                let cell = self.cells.cell(area.as_position());
                return match cell.is_some_and(|cell| {
                    cell.modifier.contains(Modifier::DIM) || cell.symbol() == "+" && area.width == 1
                }) {
                    true => {
                        self.put((area.x, area.y), &format!("{:>1$}", "*", area.width.into()), bold)
                    }
                    false => self.cells.set_style(area, bold.underlined()),
                };
            }
        };
        self.put((area.x.saturating_sub(1), area.y), open, bold);
        self.put((area.right(), area.y), close, bold);
    }
}
