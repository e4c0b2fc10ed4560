//! The panel beside a board that is being marked or set up: what can be put on it, and buttons.

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::board::Ink;
use crate::text;
use crate::ui::canvas::width_of;
use crate::ui::prelude::*;

pub struct Toolbox {
    pub title: &'static str,
    /// Each group starts a row.
    pub tools: Vec<Vec<Line<'static>>>,
    pub selected: usize,
    pub buttons: Vec<(Action, String)>,
    /// How the tools are used from the keyboard.
    pub advice: String,
    pub warning: Option<String>,
}

impl Toolbox {
    pub fn tool_count(&self) -> usize {
        self.tools.iter().map(Vec::len).sum()
    }

    pub fn tool_at(&self, at: Position, area: Rect) -> Option<usize> {
        self.placed(area).iter().position(|cells| cells.contains(at))
    }

    /// The cells of each tool, with room for the brackets of the selected one. In a low panel
    /// the rows scroll to keep that in view.
    fn placed(&self, area: Rect) -> Vec<Rect> {
        let (mut placed, mut y) = (Vec::new(), 0);
        for group in &self.tools {
            let mut x = 0;
            for width in group.iter().map(|tool| width_of(tool) as u16 + 2) {
                if x > 0 && x + width > area.width {
                    (x, y) = (0, y + 1);
                }
                placed.push(Rect::new(x, y, width, 1));
                x += width - 1;
            }
            y += 1;
        }
        let rule = u16::from(area.height > 2);
        let hidden =
            placed.get(self.selected).map_or(0, |it| (it.y + rule + 1).saturating_sub(area.height));
        let shifted = |cells: Rect| match cells.y.checked_sub(hidden) {
            Some(y) => {
                Rect { x: area.x + cells.x, y: area.y + rule + y, ..cells }.intersection(area)
            }
            None => Rect::ZERO,
        };
        placed.into_iter().map(shifted).collect()
    }

    /// Says whether the warning had room.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, mode: Mode) -> bool {
        let (placed, accent) = (self.placed(area), canvas.ink(Ink::Accent).bold());
        if area.height > 2 {
            canvas.rule(Rect { height: 1, ..area }, self.title, "");
        }
        for (tool, cells) in self.tools.iter().flatten().zip(&placed) {
            canvas.line(
                Rect { x: cells.x + 1, width: cells.width.saturating_sub(1), ..*cells },
                tool.clone(),
            );
        }
        if let Some(&cells) = placed.get(self.selected).filter(|cells| !cells.is_empty()) {
            canvas.line(Rect { width: 1, ..cells }, Span::styled("[", accent));
            canvas
                .line(Rect { x: cells.right() - 1, width: 1, ..cells }, Span::styled("]", accent));
        }
        let used = placed.iter().map(|cells| cells.bottom()).max().unwrap_or(area.y);
        let wrapped = |words: &str| text::wrap(words, area.width.into());
        let warning = self.warning.as_deref().map(wrapped).unwrap_or_default();
        let rows = Vec::from_iter(area.rows().filter(|row| row.y >= used));
        let gap = usize::from(rows.len() > self.buttons.len() + warning.len() + 1);
        let mut rows = rows.into_iter().skip(gap);
        for (words, row) in self.buttons.iter().map(Some).chain([None]).zip(rows.by_ref()) {
            let Some((action, words)) = words else { break };
            let key = text::padded(&canvas.keymap.label(mode, &[*action]), 4);
            canvas.line(row, vec![Span::styled(key, accent), words.as_str().into()]);
            canvas.button(row, *action);
        }
        let rest = Vec::from_iter(rows);
        let style = canvas.ink(Ink::Warning);
        let lines = match warning.is_empty() {
            true => Vec::from_iter(wrapped(&self.advice).into_iter().map(Stylize::dim)),
            false => Vec::from_iter(warning.into_iter().map(|line| Span::styled(line, style))),
        };
        let fits = lines.len() <= rest.len();
        rest.into_iter()
            .zip(lines)
            .filter(|_| fits)
            .for_each(|(row, line)| _ = canvas.line(row, line));
        fits
    }
}
