//! The letters of the next moves, when there are several. Each stands where its move goes and on
//! the piece that makes it, and all the moves of one piece have one colour.

use ratatui::style::Style;

use super::canvas::Canvas;
use super::grid::{At, Spot};
use super::{Board, Draw, Ink, Look, Site};

/// The letter that the board gives to one of the next moves at a fork.
pub fn fork_letter(index: usize) -> Option<char> {
    ('a'..='z').nth(index)
}

pub fn fork_pen(ink: Ink, look: &Look) -> Style {
    look.pen_on(Ink::White, ink).bold()
}

impl<G: Draw> Board<'_, G> {
    pub(super) const FORK_INKS: [Ink; 4] = [Ink::Mark, Ink::Chosen, Ink::RedOnLight, Ink::Label];

    /// The colour of each move's letter.
    pub fn fork_inks(forks: &[G::Move]) -> Vec<Ink> {
        let mut pieces = Vec::new();
        let inks = forks.iter().map(|&mv| {
            let from = G::routes(mv).first().and_then(|route| route.from);
            pieces.extend(Some(from).filter(|from| !pieces.contains(from)));
            let place = pieces.iter().position(|&known| known == from).unwrap_or(0);
            Self::FORK_INKS[place % Self::FORK_INKS.len()]
        });
        inks.collect()
    }

    pub(super) fn fork_letters(&self) -> Vec<(Site, Vec<(char, Ink)>)> {
        let mut sites: Vec<(Site, Vec<_>)> = Vec::new();
        for (index, (&mv, ink)) in self.forks.iter().zip(Self::fork_inks(self.forks)).enumerate() {
            let Some((letter, route)) = fork_letter(index).zip(G::routes(mv).first().copied())
            else {
                continue;
            };
            for site in route.from.into_iter().chain([route.to]) {
                match sites.iter_mut().find(|known| known.0 == site) {
                    Some((_, letters)) => letters.push((letter, ink)),
                    None => sites.push((site, vec![(letter, ink)])),
                }
            }
        }
        sites
    }

    /// `room` gives the cells that the letters of a spot may take, the best first.
    pub(super) fn draw_forks(&self, canvas: &mut Canvas, room: impl Fn(Spot) -> Vec<At>) {
        for (site, letters) in self.fork_letters() {
            let Site::Board(spot) = site else { continue };
            for ((letter, ink), at) in letters.into_iter().zip(room(spot)) {
                // On a plain board a letter could pass for a piece.
                let pen = fork_pen(ink, self.look);
                let pen = if self.look.is_plain() { pen.reversed() } else { pen };
                canvas.put(at, &letter.to_string(), pen);
            }
        }
    }
}
