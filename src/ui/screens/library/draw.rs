//! Lays out the library screen, and draws what is under the table or in its place.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::list::{Holdings, percent};
use super::{Completion, LibraryScreen, List, Table};
use crate::board::Ink;
use crate::library::Row;
use crate::record::{Fault, Field};
use crate::text::{self, count};
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::screens::viewer::AnyViewer;

const BROWSING: Hints = hints![
    Search "search", Open "open", NextGame "game", Folders "folders", Explore "explore", Edit "edit",
    Leave "quit", NextSort "sort", Players "players", NewRecord "new", Star "star",
    FoldDuplicates "fold", Play "play", Train "train"
];
const SHELF: Hints = hints![
    Search "search", Open "open", AddToShelf "add", Edit "edit", Delete "delete", Export "export",
    CopyRecord "copy", Leave "quit"
];
const SHELF_BESIDE: Hints = hints![
    Search "search", Open "open", AddToShelf "add", Edit "edit", Delete "delete", Export "export",
    Shelf "library"
];
const CLUB: Hints = hints![
    Search "search", Open "open", ToClub "club", Shelf "my shelf", NextGame "game",
    Explore "explore", Players "players", Play "play", Train "train", Star "star"
];
const MEMBERS_SHELF: Hints = hints![
    Open "open", Share "share", AddToShelf "add", Edit "edit", Delete "delete", Cancel "back",
    Search "search", ToClub "club"
];
const SHARED: Hints = hints![
    Search "search", Open "open", AddToShelf "keep a copy", Cancel "back", ToClub "club"
];
const FOCUSED: Hints = hints![
    Up Down "select", Open "open", Mark "mark", Edit "edit", Export "export", Explore "explore", Cancel "back",
    Search "search"
];
const MARKING: Hints = hints![
    Search "search", Mark "mark", Edit "edit", Export "export", ClearMarks "unmark all", Leave "quit"
];
const TYPING: Hints = hints![
    Up Down "select", Open "open", Complete "complete", Recall "earlier", Cancel "done",
    Help "syntax"
];

const PREVIEW_WIDTH: u16 = 40;
const LEAST_PREVIEW: u16 = 20;
const NARROWEST_TABLE: u16 = 32;

pub struct Areas {
    search: Rect,
    pub table: Rect,
    preview: Rect,
    details: Rect,
    keys: Rect,
}

impl List {
    pub(super) fn areas(&self, screen: Rect) -> Areas {
        let details = if screen.height >= 12 { 3 } else { 0 };
        let rows = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(details),
            Constraint::Length(1),
        ];
        let [search, body, details, keys] = Layout::vertical(rows).areas(screen);
        let has_preview = !self.preview.is_hidden
            && self.listing.len() > 0
            && body.width >= NARROWEST_TABLE + PREVIEW_WIDTH;
        let preview = if has_preview {
            // It takes a quarter of what a window adds to 80 columns, and all once the table has 80.
            let beyond = body.width.saturating_sub(2 * PREVIEW_WIDTH);
            let share = (PREVIEW_WIDTH + beyond / 4).max(beyond).min(body.width / 2);
            PREVIEW_WIDTH.max(share.min(body.height.saturating_mul(2) + 4))
        } else {
            0
        };
        let [table, preview] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(preview)]).areas(body);
        Areas { search: inset(search), table, preview, details: inset(details), keys: inset(keys) }
    }

    pub(super) fn page_height(&self, screen: Rect) -> usize {
        self.areas(screen).table.height.saturating_sub(1).into()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, screen: &LibraryScreen, cx: &Context) {
        let areas = self.areas(cx.screen);
        self.draw_search(canvas, areas.search, screen.is_typing);
        let read = self.preview.read.as_ref().filter(|_| self.preview.unpacked.is_none());
        let viewer = read.and_then(|(_, read)| read.as_deref().ok());
        if let Some(row) = self.listing.get(self.selected) {
            let fault = read.filter(|it| it.0 == row.entry()).and_then(|it| it.1.as_ref().err());
            let (top, selected) =
                (self.first_visible(self.page_height(cx.screen)), Some(self.selected));
            Table { listing: &self.listing, survey: &self.survey, list: Some(self), top, selected }
                .draw(canvas, areas.table);
            self.draw_details(canvas, areas.details, row, viewer, fault);
            if let Some(viewer) = viewer {
                // Chess and shogi need 20 rows, so at 80x24 they cover the end of the rule below.
                let is_short = areas.preview.height < LEAST_PREVIEW && !areas.preview.is_empty();
                viewer.draw_preview(
                    canvas,
                    areas.preview,
                    areas.details.height.min(is_short.into()),
                );
            }
        } else {
            self.draw_why_empty(canvas, inset(areas.table), screen.is_typing, cx);
        }
        let hints = match self.holdings {
            _ if screen.is_typing => TYPING,
            _ if self.marks.len() > 0 && cx.club.is_none() => MARKING,
            _ if !self.focuses.is_empty() => FOCUSED,
            Holdings::Shelf if cx.club.is_some() => MEMBERS_SHELF,
            Holdings::Shelf if cx.covered_list.is_some() => SHELF_BESIDE,
            Holdings::Shelf => SHELF,
            Holdings::Club => CLUB,
            Holdings::Shared(_) | Holdings::Games => SHARED,
            Holdings::Named => BROWSING,
        };
        let line = match (&self.preview.unpacked, &cx.notice, &screen.completion) {
            (Some((_, share)), ..) => format!(
                "Unpacking… {}  {} stops it",
                percent(*share),
                cx.key(Mode::Library, Cancel)
            )
            .into(),
            (_, None, Some(completion)) => choices(completion),
            (_, None, _) if let Some(error) = self.listing.request.query.error() => {
                Line::styled(error.to_string(), canvas.ink(Ink::Warning))
            }
            _ => return cx.draw_footer(canvas, screen.mode(), hints),
        };
        canvas.line(areas.keys, line);
    }

    fn draw_details(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        row: Row,
        viewer: Option<&dyn AnyViewer>,
        fault: Option<&Fault>,
    ) {
        let [rule, about, file] = Layout::vertical([Constraint::Length(1); 3]).areas(area);
        let (header, entry) = (row.header(), row.entry());
        canvas.rule(rule, &row.opening().map(|it| it.short()).unwrap_or_default(), "");
        let title = header.pairing().or(header.headline().map(str::to_owned));
        let length = viewer.map(|viewer| count(viewer.length_in_moves(), "move"));
        let facts = [
            header.deletion_notice(),
            header.verdict(),
            length,
            header.get(Field::Date).map(str::to_owned),
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join("  ");
        canvas.ends(
            about,
            title.unwrap_or_else(|| entry.source.file_name().into_owned()).bold(),
            facts,
            5,
        );
        if let Some(fault) = fault {
            canvas.line(
                file,
                Span::styled(fault.report(entry.source.file_name()), canvas.ink(Ink::Warning)),
            );
            return;
        }
        let name = entry.source.name();
        let path = name.strip_prefix(&*self.root.to_string_lossy()).filter(|rest| !rest.is_empty());
        let kind = format!("{}  {}", entry.location.format.name, entry.location.encoding.name());
        let event = header.pairing().and(header.headline());
        let room = usize::from(file.width).saturating_sub(kind.len() + 2);
        let path_room =
            event.map_or(room, |event| room.saturating_sub(text::width(event) + 2).max(room / 2));
        let path = text::tail(
            path.map_or(&name, |path| path.trim_start_matches(std::path::MAIN_SEPARATOR)),
            path_room,
        );
        match event {
            Some(event) => canvas.ends(file, event, format!("{path}  {kind}").dim(), 10),
            None => canvas.ends(file, path.dim(), kind.dim(), 5),
        }
    }

    fn draw_why_empty(&self, canvas: &mut Canvas, area: Rect, is_typing: bool, cx: &Context) {
        let press = |action: Action, to: &str| {
            format!("Press {} to {to}.", canvas.keymap.label(Mode::Library, &[action]))
        };
        let (why, advice) = match self.listing.index.len() {
            0 if self.now.scan.is_indexing() => ("Looking for records…", String::new()),
            0 if self.bulk_write.is_some() && self.is_shelf() => ("Adding records…", String::new()),
            0 if self.problems().is_empty() => match self.holdings {
                Holdings::Shelf if cx.club.is_some() => (
                    "Your shelf is empty.",
                    press(AddToShelf, "paste a record, or copy files to mine/ with scp"),
                ),
                Holdings::Shelf => {
                    ("Your shelf is empty.", press(AddToShelf, "add a file, a URL or a paste"))
                }
                Holdings::Club => {
                    ("The club's library is empty.", press(Shelf, "see your own shelf"))
                }
                Holdings::Shared(_) => {
                    ("Nothing here is shared with you.", press(Cancel, "go back"))
                }
                Holdings::Games => ("No game has been finished yet.", press(Cancel, "go back")),
                Holdings::Named => {
                    ("No game records here.", "Name a folder or a file: kifu PATH".to_owned())
                }
            },
            0 => ("No record could be read.", press(Problems, "see why")),
            _ if self.listing.awaits_moves() => match &self.now.moves_fault {
                Some(fault) => ("The moves cannot be searched.", fault.clone()),
                None => ("Reading the moves…", "It is needed only once.".to_owned()),
            },
            _ if !self.focuses.is_empty() => ("No record matches.", press(Cancel, "go back")),
            _ if self.input.value().is_empty() => {
                ("No record of this game.", press(NextGame, "try the next"))
            }
            _ if is_typing => ("No record matches.", "Try fewer or shorter words.".to_owned()),
            _ => ("No record matches.", press(Cancel, "clear the search")),
        };
        for (row, line) in area
            .rows()
            .skip(usize::from(area.height) / 3)
            .zip([Line::from(why), advice.dim().into()])
        {
            canvas.line(row.centered_horizontally(Constraint::Length(line.width() as u16)), line);
        }
    }
}

fn choices(completion: &Completion) -> Line<'_> {
    let styles =
        std::iter::once(Style::new().reversed()).chain(std::iter::repeat(Style::new().dim()));
    completion
        .choices()
        .zip(styles)
        .flat_map(|(choice, style)| [Span::styled(choice, style), "  ".into()])
        .collect()
}
