//! What points at the sites of any game's drawing: highlights, arrows, and the letters of a fork.

use super::sheet::{Layer, MIDDLE, STEP, Sheet, Xy};
use crate::board::arrows::Arrow;
use crate::board::{Board, Draw, Highlight, Ink, Site, fork_letter};

/// So many letters are kept ready.
const USUAL_FORK: usize = 3;
const BADGE: f32 = 7.5;

pub fn draw<G: Draw>(board: &Board<G>, sheet: &mut Sheet) {
    let layer = |highlight| match highlight {
        Highlight::Target if !G::PLACES_STONES => Layer::Sign,
        _ => Layer::Highlight,
    };
    for highlight in [Highlight::Target, Highlight::Cursor, Highlight::Chosen] {
        sheet.keep_ready(layer(highlight), |it| draw_highlight(highlight, layer(highlight), it));
    }
    for (place, &(site, highlight)) in board.highlights.iter().enumerate() {
        let is_covered = board.highlights[place + 1..].iter().any(|later| later.0 == site);
        if let Some(at) = find(site, sheet).filter(|_| !is_covered) {
            sheet.stamp(at, layer(highlight), |it| draw_highlight(highlight, layer(highlight), it));
        }
    }
    // Go's letters are among its marks.
    if !G::PLACES_STONES {
        draw_arrows(board, sheet);
        draw_forks(board, sheet);
    }
}

fn draw_arrows<G: Draw>(board: &Board<G>, sheet: &mut Sheet) {
    let layer = |arrow: &Arrow| if arrow.is_square() { Layer::Square } else { Layer::Sign };
    for arrow in (Board { marks: board.later_marks, ..*board }).arrows() {
        sheet.keep_ready(layer(&arrow), |sheet| draw_arrow(&arrow, sheet));
    }
    for arrow in board.arrows() {
        sheet.stamp(sheet.at(arrow.from), layer(&arrow), |sheet| draw_arrow(&arrow, sheet));
    }
}

/// From the middle of its first square.
fn draw_arrow(arrow: &Arrow, sheet: &mut Sheet) {
    if arrow.is_square() {
        return sheet.square(MIDDLE, STEP, arrow.ink);
    }
    let (from, to) = (sheet.at(arrow.from), sheet.at(arrow.to));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    // It keeps clear of the middles, so that the pieces stay in view.
    let shaft = across.hypot(down) - 21.0;
    let outline = format!("M17-3.2H{shaft:.1}v-6l14 9.2l-14 9.2v-6H17Z");
    let paint = format!(r#"{} opacity="0.85""#, sheet.fill(arrow.ink));
    let degrees = down.atan2(across).to_degrees();
    sheet.place(MIDDLE, 1.0, degrees, |sheet| sheet.path(&outline, &paint));
}

fn find(site: Site, sheet: &Sheet) -> Option<Xy> {
    sheet.sites.iter().find(|known| known.0 == site).map(|known| known.1)
}

/// A dot over the piece, or a square under it.
fn draw_highlight(highlight: Highlight, layer: Layer, sheet: &mut Sheet) {
    if layer == Layer::Sign {
        let paint = format!("{} {}", sheet.fill(Ink::Chosen), sheet.stroke(Ink::Target, 1.5));
        return sheet.circle(MIDDLE, 6.0, &format!(r#"{paint} opacity="0.9""#));
    }
    let opacity = if highlight == Highlight::Target { 0.6 } else { 0.85 };
    let paint = format!(r#"{} opacity="{opacity}""#, sheet.fill(highlight.ink()));
    sheet.rectangle(MIDDLE, (STEP, STEP), &paint);
}

/// A site's letters stand in its corners.
fn draw_forks<G: Draw>(board: &Board<G>, sheet: &mut Sheet) {
    const CORNERS: [Xy; 6] =
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, -1.0), (0.0, 1.0)];
    for (index, letter) in (0..USUAL_FORK).filter_map(fork_letter).enumerate() {
        for &ink in &Board::<G>::FORK_INKS[..=index] {
            sheet.keep_ready(Layer::Label, |sheet| draw_badge(letter, ink, sheet));
        }
    }
    for (site, letters) in board.fork_letters() {
        let Some((x, y)) = find(site, sheet) else { continue };
        for ((letter, ink), (across, down)) in letters.into_iter().zip(CORNERS) {
            let reach = STEP / 2.0 - BADGE;
            let at = (x + across * reach, y + down * reach);
            sheet.stamp(at, Layer::Label, |sheet| draw_badge(letter, ink, sheet));
        }
    }
}

fn draw_badge(letter: char, ink: Ink, sheet: &mut Sheet) {
    sheet.circle(MIDDLE, BADGE, &sheet.fill(ink));
    sheet.write_bold((0.0, -0.4), &letter.to_string(), 12.5, Ink::White);
}
