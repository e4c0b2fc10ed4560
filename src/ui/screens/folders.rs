//! The tree of the folders, archives and chapters that the listed records lie in.

use std::collections::HashSet;
use std::path::PathBuf;

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::library::narrow;
use super::stats::Stats;
use crate::board::Ink;
use crate::library::Folder;
use crate::text::grouped;
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![Up Down "select", Open "list", Left Right "fold", Cancel "back"];
const WIDEST: u16 = 72;

#[derive(Default)]
pub struct Folders {
    stats: Stats<PathBuf, Vec<Folder>>,
    /// `None` until they have been counted. Each with its names from the top, by which it stays unfolded.
    all: Option<Vec<(Folder, String)>>,
    unfolded: HashSet<String>,
    /// The places of those in sight.
    shown: Vec<usize>,
    scroll: ScrollState,
}

fn rows_area(screen: Rect) -> Rect {
    let body = inset(frame(screen)[1]);
    let gap = u16::from(body.height > 8);
    Rect { y: body.y + gap, width: body.width.min(WIDEST), height: body.height - gap, ..body }
}

impl Folders {
    fn get(&self, row: usize) -> Option<&(Folder, String)> {
        self.all.as_ref()?.get(*self.shown.get(row)?)
    }

    fn take(&mut self, folders: Vec<Folder>, height: usize) {
        let mut way = Vec::new();
        let keyed = folders.into_iter().map(|folder| {
            way.truncate(folder.depth);
            way.push(folder.name.clone());
            (folder, way.join("/"))
        });
        let all = Vec::from_iter(keyed);
        // It opens as deep as it can without scrolling.
        if self.all.is_none() {
            let fits =
                |&depth: &usize| all.iter().filter(|it| it.0.depth <= depth).count() <= height;
            let depth = (0..8).take_while(fits).last().unwrap_or(0);
            self.unfolded =
                all.iter().filter(|it| it.0.depth < depth).map(|it| it.1.clone()).collect();
        }
        self.all = Some(all);
        self.lay_out();
    }

    fn lay_out(&mut self) {
        let mut deepest = usize::MAX;
        let shown = self.all.iter().flatten().enumerate().filter(|(_, (folder, key))| {
            let is_shown = folder.depth <= deepest;
            if is_shown {
                deepest = folder.depth + usize::from(self.unfolded.contains(key));
            }
            is_shown
        });
        self.shown = shown.map(|(place, _)| place).collect();
        self.scroll.selected = self.scroll.selected.min(self.shown.len().saturating_sub(1));
    }

    /// Says whether that changed anything.
    fn fold(&mut self, is_unfolded: bool) -> bool {
        let key =
            self.get(self.scroll.selected).filter(|it| it.0.has_children).map(|it| it.1.clone());
        let has_changed = key.is_some_and(|key| {
            if is_unfolded { self.unfolded.insert(key) } else { self.unfolded.remove(&key) }
        });
        self.lay_out();
        has_changed
    }

    fn select_parent(&mut self) {
        let depth = |row| self.get(row).map_or(0, |it| it.0.depth);
        let own = self.scroll.selected;
        self.scroll.selected = (0..own).rfind(|&row| depth(row) < depth(own)).unwrap_or(own);
    }

    fn open(&self) -> Transition {
        let list =
            |(folder, _): &(Folder, _)| narrow(folder.narrowing.clone(), folder.name.clone());
        self.get(self.scroll.selected).map_or(Transition::Stay, list)
    }

    /// Its sign folds a folder, and a second click elsewhere lists it.
    fn click(&mut self, at: Position, area: Rect) -> Transition {
        let Some(row) = self.scroll.place_at(at, area, self.shown.len()) else {
            return Transition::Stay;
        };
        let is_second = self.scroll.click(row);
        let is_sign = self
            .get(row)
            .is_some_and(|it| it.0.has_children && usize::from(at.x - area.x) / 2 <= it.0.depth);
        match is_sign {
            true => _ = self.fold(true) || self.fold(false),
            false if is_second => return self.open(),
            false => {}
        }
        Transition::Stay
    }
}

impl Screen for Folders {
    fn mode(&self) -> Mode {
        Mode::Folders
    }

    fn kind(&self) -> Kind {
        Kind::Stats
    }

    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        self.stats.readiness(action)
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        if let Some(folders) =
            self.stats.ask(cx.list.request(), cx.list.root.clone(), cx, Folder::tree)
        {
            self.take(folders, rows_area(cx.screen).height.into());
        }
        Transition::Stay
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let area = rows_area(cx.screen);
        match *input {
            Input::Action(Cancel) => return Transition::Close,
            Input::Action(Open) => return self.open(),
            Input::Action(Right) => _ = self.fold(true),
            Input::Action(Left) if !self.fold(false) => self.select_parent(),
            Input::Action(action) => self.scroll.step(action, area, self.shown.len()),
            Input::Click(at) => return self.click(at, area),
            _ => return Transition::FallThrough,
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.stats.draw_frame(canvas, cx, "Folders", self.mode(), HINTS);
        let area = rows_area(cx.screen);
        if self.all.as_ref().is_some_and(Vec::is_empty) {
            canvas.prose(area, "The listed records all lie in one place.");
        }
        for (row, cells) in self.scroll.rows(area, self.shown.len()) {
            let Some((folder, key)) = self.get(row) else { break };
            let sign = match self.unfolded.contains(key) {
                _ if !folder.has_children => "  ",
                true => "- ",
                false => "+ ",
            };
            let sign = Span::styled(
                format!("{}{sign}", "  ".repeat(folder.depth)),
                canvas.ink(Ink::Accent),
            );
            canvas.ends(
                cells,
                vec![sign, folder.name.as_str().into()],
                grouped(folder.records).dim(),
                3,
            );
            if row == self.scroll.selected {
                canvas.select(cells);
            }
        }
    }
}
