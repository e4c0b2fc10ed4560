//! Lays out and draws a board in play, with its players, its news and its moves.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{Clue, Exercise, PlayScreen};
use crate::board::{Board, Highlight, Ink, Site};
use crate::game::{History, Notation, Outcome, Refereed, Side};
use crate::record::{Caption, Tags};
use crate::text;
use crate::ui::prelude::*;
use crate::ui::screens::Browsable;
use crate::ui::viewport::share;
use crate::ui::widgets::entry;
use crate::ui::widgets::plate::{name_plate, seats};

const MOVE_WIDTH: usize = 11;

/// What an exercise has to show besides its moves.
#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub subtitle: String,
    /// Stands opposite the title.
    pub facts: String,
    /// Each side's name, and its strength or rank.
    pub players: [(String, String); 2],
    pub clocks: [Option<ClockFace>; 2],
    pub remark: Remark,
    pub comment: String,
    pub marks: Option<Tags>,
}

pub struct ClockFace {
    pub text: String,
    pub is_running: bool,
    pub is_low: bool,
}

/// A word or two that stand out, and the rest.
#[derive(Default)]
pub struct Remark(pub Tone, pub String, pub String);

#[derive(Clone, Copy, Default)]
pub enum Tone {
    #[default]
    Calm,
    Good,
    Bad,
}

impl ClockFace {
    fn span(&self, canvas: &Canvas, width: usize) -> Span<'static> {
        let (text, ink) = (
            format!(" {:>width$} ", self.text),
            if self.is_low { Ink::Warning } else { Ink::Accent },
        );
        if self.is_running {
            Span::styled(text, canvas.ink(ink).bold().reversed())
        } else {
            text.bold()
        }
    }
}

impl Remark {
    /// For the player who has `own`, or for anyone.
    pub fn of_end(outcome: Option<Outcome>, own: Option<Side>, detail: String) -> Self {
        let (tone, headline) = match outcome {
            None => (Tone::Calm, "Game over"),
            Some(Outcome::Draw) => (Tone::Good, "Draw"),
            Some(Outcome::Win(side)) if own == Some(side) => (Tone::Good, "You win"),
            Some(_) if own.is_some() => (Tone::Bad, "You lose"),
            Some(_) => (Tone::Good, "Game over"),
        };
        Self::new(tone, headline, detail)
    }

    pub fn new(tone: Tone, headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self(tone, headline.into(), detail.into())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Self(tone, headline, detail) = self;
        let lit = |ink| Span::styled(format!(" {headline} "), canvas.ink(ink).bold().reversed());
        let headline = match tone {
            Tone::Calm => headline.as_str().bold(),
            Tone::Good => lit(Ink::Accent),
            Tone::Bad => lit(Ink::Warning),
        };
        if area.height == 1 {
            canvas.line(area, vec![headline, " ".into(), detail.into()]);
            return;
        }
        let details = text::wrap(detail, area.width.into()).into_iter().map(Span::from);
        let lines = std::iter::once(headline).chain(details);
        area.rows().zip(lines).for_each(|(row, line)| _ = canvas.line(row, line));
    }
}

pub struct Areas {
    pub board: Rect,
    players: Rect,
    remark: Rect,
    /// The moves and the comment.
    story: Rect,
    pub entry: Rect,
    pub chat: Rect,
    /// All that is under the remark.
    pub rest: Rect,
}

impl<G: Browsable, E: Exercise<G>> PlayScreen<G, E> {
    pub fn areas(&self, view: Viewport) -> Areas {
        let (board, panel) = share(&self.board(view), frame(view.screen)[1]);
        let (players, gap, remark, entry) = match panel.height {
            18.. => (2, 1, 4, entry::HEIGHT),
            10.. => (2, 0, 3, 1),
            6.. => (2, 0, 2, 1),
            2.. => (0, 0, 1, 1),
            _ => (0, 0, self.entry.is_none().into(), 1),
        };
        let entry = if self.entry.is_some() { entry } else { 0 };
        let chat = if E::HAS_CHAT && panel.height >= 14 { panel.height * 3 / 10 } else { 0 };
        let heights =
            [Length(players), Length(gap), Length(remark), Fill(1), Length(entry), Length(chat)];
        let [players, _, remark, story, entry, chat] = Layout::vertical(heights).areas(panel);
        let rest = Rect { y: story.y, height: panel.bottom() - story.y, ..panel };
        Areas { board, players, remark, story, entry, chat, rest }
    }

    pub fn draw_screen(&self, canvas: &mut Canvas, view: Viewport) {
        let (mut areas, notation) = (self.areas(view), view.choices.notation::<G>());
        let panel = self.exercise.panel(notation);
        let title = vec![panel.title.as_str().bold(), "  ".into(), panel.subtitle.as_str().into()];
        canvas.ends(frame(view.screen)[0], title, panel.facts.as_str().dim(), 6);
        let (highlights, marks) = (&self.highlights(), panel.marks.as_ref());
        canvas.board(&Board { highlights, marks, ..self.board(view) }, areas.board);
        self.draw_players(canvas, areas.players, &panel);
        if self.fault.is_some() {
            areas.remark = areas.remark.union(std::mem::take(&mut areas.story));
        }
        self.own_remark(notation).as_ref().unwrap_or(&panel.remark).draw(canvas, areas.remark);
        self.draw_story(canvas, areas.story, &panel.comment, notation);
        if let Some(entry) = &self.entry {
            entry.draw(canvas, areas.entry);
        }
    }

    fn highlights(&self) -> Vec<(Site, Highlight)> {
        let mut highlights = self.entry.as_ref().map(|it| it.highlights()).unwrap_or_default();
        highlights.retain(|&(_, kind)| self.is_pointing || kind != Highlight::Target);
        highlights.extend(self.pointer.map(|site| (site, Highlight::Cursor)));
        match self.hint {
            Some(Clue::Move(mv)) => highlights.extend(G::suggestion(mv)),
            Some(Clue::Piece(mv)) => highlights.extend(G::suggestion(mv).into_iter().take(1)),
            _ => {}
        }
        highlights
    }

    fn own_remark(&self, notation: Notation) -> Option<Remark> {
        let hint = match (&self.fault, &self.complaint, self.hint) {
            (Some(fault), ..) => return Some(Remark::new(Tone::Bad, "No answer", fault)),
            (.., Some(Clue::Unknown)) => "Thinking…".to_owned(),
            (.., Some(Clue::Piece(_))) => "This piece moves.".to_owned(),
            (.., Some(Clue::Move(mv))) => {
                format!("Try {}.", self.exercise.position().write_move(mv, notation))
            }
            (_, complaint, None) => {
                return Some(Remark::new(Tone::Bad, "Sorry", complaint.as_ref()?));
            }
        };
        Some(Remark::new(Tone::Calm, "Hint", hint))
    }

    fn draw_players(&self, canvas: &mut Canvas, area: Rect, panel: &Panel) {
        let (position, start) = (self.exercise.position(), self.exercise.history().start());
        let widest = panel.clocks.iter().flatten().map(|clock| clock.text.len().max(5)).max();
        for (row, side) in area.rows().zip(seats(G::KIND, self.is_flipped)) {
            let mut name = name_plate(canvas, position, side, panel.players[side].clone());
            let gains = position.gains(start, side, canvas.look).unwrap_or_default();
            let mut rest = row;
            if let Some((clock, widest)) = panel.clocks[side].as_ref().zip(widest) {
                canvas.right(row, clock.span(canvas, widest));
                rest.width = row.width.saturating_sub(widest as u16 + 3);
                // Part of a rating would mislead.
                let others = if gains.is_empty() { 0 } else { text::width(&gains) + 2 };
                name.spans.truncate(
                    name.spans.len() - usize::from(name.width() + others > rest.width.into()),
                );
            }
            canvas.ends(rest, name, gains, 4);
        }
    }

    /// The latest moves, over the comment, which comes first where room is short.
    fn draw_story(&self, canvas: &mut Canvas, area: Rect, comment: &str, notation: Notation) {
        let wrapped = |line| text::wrap(&text::printable(line), area.width.into());
        let comment = Vec::from_iter(comment.lines().flat_map(wrapped));
        let moves = score_sheet(self.exercise.history(), notation);
        let with_rule = |rows: usize| if rows == 0 { 0 } else { (rows + 1).min(99) as u16 };
        let least = with_rule(moves.len().min(2));
        let below = with_rule(comment.len()).min(area.height.saturating_sub(least));
        let above = with_rule(moves.len()).min(area.height - below);
        let [above, below] = Layout::vertical([Length(above), Length(below)]).areas(area);
        let hidden = moves.len().saturating_sub(above.height.saturating_sub(1).into());
        section(canvas, above, "Moves", moves.into_iter().skip(hidden));
        section(canvas, below, "Comment", comment.into_iter().map(Line::from));
    }
}

fn section<'a>(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    lines: impl Iterator<Item = Line<'a>>,
) {
    if area.height > 1 {
        canvas.rule(Rect { height: 1, ..area }, title, "");
        area.rows().skip(1).zip(lines).for_each(|(row, line)| _ = canvas.line(row, line));
    }
}

/// `White played e4.` `None` before the first move.
pub fn last_move<G: Refereed>(
    history: &History<G>,
    mover: &str,
    notation: Notation,
) -> Option<String> {
    let (before, &mv) = history.positions().zip(history.moves()).last()?;
    Some(match before.pass() == Some(mv) {
        true => format!("{mover} passed. Another pass ends the game."),
        false => format!("{mover} played {}.", before.write_move(mv, notation)),
    })
}

/// A row for each move, or for each pair where the two share a number.
fn score_sheet<G: Refereed>(history: &History<G>, notation: Notation) -> Vec<Line<'static>> {
    let (mut rows, pairs): (Vec<Line>, _) = (Vec::new(), G::KIND.numbers_pairs());
    for (ply, (before, &mv)) in history.positions().zip(history.moves()).enumerate() {
        let caption = Caption::of_move(&before, mv, notation);
        let (name, is_reply) = (caption.with_mover(), caption.is_reply);
        if !is_reply || rows.is_empty() {
            let gap = if is_reply { text::padded("…", MOVE_WIDTH) } else { String::new() };
            rows.push(format!("{:>5} {gap}", caption.number).dim().into());
        }
        let name =
            Span::from(if pairs && !is_reply { text::padded(&name, MOVE_WIDTH) } else { name });
        if let Some(row) = rows.last_mut() {
            row.push_span(if ply + 1 == history.moves().len() { name.bold() } else { name });
        }
    }
    rows
}
