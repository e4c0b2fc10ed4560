//! The buffer that screens draw on, with the lines, rules, prompts and key bars that they share.
//! Text is made printable here, so that nothing in a record can command the terminal.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use tui_input::Input;

use super::action::Action;
use super::keymap::{Keymap, Mode};
use super::output::OPEN;
use super::settings::Settings;
use super::viewport::frame;
use crate::board::{Board, Draw, Ink, Look, Picture};
use crate::text;

/// The keys to show in a key bar, the most useful first. Help is always added.
pub type Hints = &'static [(&'static [Action], &'static str)];

/// A key bar as it reads, with actions for their keys: `hints![Up Down "select", Open "solve"]`.
macro_rules! hints {
    ($($($action:ident)+ $words:literal),*) => {
        &[$((&[$($crate::ui::action::Action::$action),+], $words)),*]
    };
}
pub(super) use hints;

/// The interface's signs, each with its stand-in for `--ascii`.
const SIGNS: [(&str, &str); 17] = [
    ("─", "-"),
    ("│", "|"),
    ("├", "+"),
    ("└", "\\"),
    ("▸", ">"),
    ("…", "~"),
    ("·", "-"),
    ("–", "-"),
    ("←", "<"),
    ("→", ">"),
    ("↑", "^"),
    ("↓", "v"),
    ("✗", "X"),
    ("★", "*"),
    ("✓", "+"),
    ("━", "="),
    ("✉", "@"),
];

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: &'a Look,
    pub keymap: &'a Keymap,
    /// Where the terminal's cursor shows, which is also where an input method draws.
    pub cursor: Option<Position>,
    /// A mode that the user is in, for the right end of the last row.
    pub badge: Option<String>,
    /// Where a prompt over this screen goes.
    pub prompt_row: Rect,
    picture: Option<Picture>,
    /// What a click does, each with its cells as they were drawn.
    buttons: Vec<(Rect, Action, Vec<Cell>)>,
    /// Not where it is only asked for its buttons.
    pub draws_boards: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, Settings { look, keymap, .. }: &'a Settings) -> Self {
        let [.., prompt_row] = frame(buffer.area);
        Self {
            buffer,
            look,
            keymap,
            cursor: None,
            badge: None,
            prompt_row,
            picture: None,
            buttons: Vec::new(),
            draws_boards: true,
        }
    }

    pub fn ink(&self, ink: Ink) -> Style {
        Style::new().fg(self.look.theme[ink])
    }

    /// A picture if the terminal can show one, and else text. A screen has only one board.
    pub fn board<G: Draw>(&mut self, board: &Board<G>, area: Rect) {
        if !self.draws_boards {
            return;
        }
        let area = area.intersection(self.buffer.area);
        self.picture = board.picture(area);
        let Some(picture) = &self.picture else { return board.render(area, self.buffer) };
        Clear.render(picture.area, self.buffer);
        picture.area.positions().for_each(|at| _ = self.buffer[at].set_symbol(OPEN));
    }

    /// Draws one line, made printable and cut to the area. Returns its width.
    pub fn line<'s>(&mut self, area: Rect, line: impl Into<Line<'s>>) -> u16 {
        let area = area.intersection(self.buffer.area);
        let line = fitted(line.into(), area.width.into());
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, &line, area.width);
        }
        width_of(&line) as u16
    }

    /// Draws `right` at the right end, in at most `share` tenths of the width unless `left` leaves
    /// more, and `left` in what remains.
    pub fn ends<'s>(
        &mut self,
        area: Rect,
        left: impl Into<Line<'s>>,
        right: impl Into<Line<'s>>,
        share: usize,
    ) {
        let (left, width) = (left.into(), usize::from(area.width));
        let right = fitted(
            right.into(),
            (width * share / 10).max(width.saturating_sub(width_of(&left) + 2)),
        );
        let right_width = width_of(&right) as u16;
        let gap = if right_width > 0 { 2 } else { 0 };
        self.line(Rect { width: area.width.saturating_sub(right_width + gap), ..area }, left);
        self.line(Rect { x: area.right() - right_width, width: right_width, ..area }, right);
    }

    /// Draws one line against the area's right end.
    pub fn right<'s>(&mut self, area: Rect, line: impl Into<Line<'s>>) {
        self.ends(area, "", line, 10);
    }

    /// Faint text, wrapped to the area.
    pub fn prose(&mut self, area: Rect, words: &str) {
        for (row, line) in area.rows().zip(text::wrap(words, area.width.into())) {
            self.line(row, line.dim());
        }
    }

    /// `Moves ──────── 12/80`.
    pub fn rule(&mut self, area: Rect, title: &str, note: &str) {
        let spaced = |text: &str| if text.is_empty() { "" } else { " " };
        // The note stays whole.
        let room = usize::from(area.width).saturating_sub(text::width(note) + 3);
        let title = &*text::fit(title, room.max(12), "…");
        let (title, note) =
            (format!("{title}{}", spaced(title)), format!("{}{note}", spaced(note)));
        let length =
            usize::from(area.width).saturating_sub(text::width(&title) + text::width(&note));
        self.line(area, format!("{title}{}{note}", "─".repeat(length)).dim());
    }

    fn draw_badge(&mut self, text: &str) {
        let (text, screen) = (format!(" {text} "), self.buffer.area);
        let width = (text::width(&text) as u16 + 1).min(screen.width);
        let Some(row) = screen.rows().next_back() else { return };
        let area = Rect { x: row.right() - width, width, ..row };
        // Half of a wide character would hide the badge's first cell.
        if let Some(cell) = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, row.y)))
            && text::width(cell.symbol()) > 1
        {
            cell.reset();
        }
        Clear.render(area, self.buffer);
        self.line(area, vec![" ".into(), Span::styled(text, self.ink(Ink::Accent).reversed())]);
    }

    /// The selection. Colours are dropped, since reversed they would be patches.
    pub fn select(&mut self, area: Rect) {
        self.buffer
            .set_style(area, Style::new().fg(ratatui::style::Color::Reset).not_dim().reversed());
    }

    pub fn key_bar(&mut self, area: Rect, mode: Mode, hints: Hints) {
        let hint = |&(actions, what): &(&[Action], &str)| {
            let keys = Span::styled(self.keymap.label(mode, actions), self.ink(Ink::Accent).bold());
            [keys, format!(" {what}  ").dim()]
        };
        let help: &(&[Action], _) = &(&[Action::Help], "help");
        let help = mode.offers_help().then(|| (help.0, hint(help)));
        let width = |(_, spans): &(_, [Span; 2])| spans[0].width() + spans[1].width();
        let mut room = (usize::from(area.width) + 2).saturating_sub(help.as_ref().map_or(0, width));
        let bound =
            hints.iter().map(|it| (it.0, hint(it))).filter(|it| !it.1[0].content.is_empty());
        let fits = |hint: &_| room.checked_sub(width(hint)).map(|left| room = left).is_some();
        let shown = Vec::from_iter(bound.take_while(fits).chain(help));
        Line::from_iter(shown.iter().flat_map(|it| it.1.clone())).render(area, self.buffer);
        let mut x = area.x;
        for hint @ (actions, [keys, _]) in &shown {
            // Each of several keys is a button, and the words go with the last.
            let (step, end) = (keys.width().div_ceil(actions.len()) as u16, x + width(hint) as u16);
            for (&action, start) in actions.iter().zip((x..).step_by(step.into())) {
                self.button(
                    Rect::new(start, area.y, (end - 2).saturating_sub(start), area.height),
                    action,
                );
            }
            x = end;
        }
    }

    /// Lets a click on what has just been drawn there stand for a key.
    pub fn button(&mut self, area: Rect, action: Action) {
        let area = area.intersection(self.buffer.area);
        self.buttons.push((area, action, self.cells(area)));
    }

    /// A button that has been drawn over is none.
    pub fn button_at(&self, at: Position) -> Option<Action> {
        let is_there =
            |(area, _, cells): &&(Rect, _, _)| area.contains(at) && self.cells(*area) == *cells;
        self.buttons.iter().rfind(is_there).map(|button| button.1)
    }

    fn cells(&self, area: Rect) -> Vec<Cell> {
        area.positions().map(|at| self.buffer[at].clone()).collect()
    }

    /// A line being typed after a prompt, scrolled to keep its cursor in view.
    pub fn input(&mut self, area: Rect, prompt: &str, input: &Input) {
        let prompt = self.line(area, Span::styled(prompt, self.ink(Ink::Accent).bold()));
        let field = Rect { x: area.x + prompt, width: area.width.saturating_sub(prompt), ..area };
        let scroll = input.visual_scroll(usize::from(field.width).saturating_sub(1));
        let mut hidden = 0;
        let is_hidden = |c: &char| {
            let before = hidden;
            hidden += text::width(c.encode_utf8(&mut [0; 4]));
            before < scroll
        };
        self.line(field, String::from_iter(input.value().chars().skip_while(is_hidden)));
        self.cursor = Some(Position::new(
            field.x + input.visual_cursor().saturating_sub(scroll) as u16,
            area.y,
        ));
    }

    /// Returns what the buffer does not hold.
    pub fn finish(mut self) -> (Option<Position>, Option<Picture>) {
        if let Some(badge) = self.badge.take() {
            self.draw_badge(&badge);
        }
        if !self.look.theme.dim_text {
            self.buffer.set_style(self.buffer.area, Style::new().not_dim());
        }
        for cell in self.buffer.content.iter_mut().filter(|_| self.look.avoids_signs()) {
            if let Some((_, ascii)) = SIGNS.iter().find(|(sign, _)| *sign == cell.symbol()) {
                cell.set_symbol(ascii);
            } else if self.look.wide_ambiguous
                && let Some(c) = text::unambiguous(cell.symbol())
            {
                cell.set_char(c);
            }
        }
        (self.cursor, self.picture)
    }
}

/// `Line::width` leaves out half-width sound marks, though they are drawn.
pub fn width_of(line: &Line) -> usize {
    line.iter().map(|span| text::width(&span.content)).sum()
}

/// The area less a column at each side.
pub fn inset(area: Rect) -> Rect {
    if area.width > 2 { area.inner(Margin::new(1, 0)) } else { area }
}

/// The parts that are known, with a dot between each two.
pub fn dotted(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join("  ·  ")
}

/// The line, made printable and cut to so many columns.
pub fn fitted(line: Line, columns: usize) -> Line<'static> {
    let widths: Vec<_> =
        line.iter().map(|span| text::width(&text::printable(&span.content))).collect();
    let is_cut = widths.iter().sum::<usize>() > columns;
    let (mut spans, mut room) = (Vec::new(), columns);
    for (span, width) in line.spans.into_iter().zip(widths) {
        let style = line.style.patch(span.style);
        if is_cut && width >= room {
            spans.push(Span::styled(text::fit(&format!("{}  ", span.content), room, "…"), style));
            break;
        }
        spans.push(Span::styled(text::printable(&span.content).into_owned(), style));
        room -= width;
    }
    spans.into()
}
