//! Asks how the marked or listed records are to be printed, and exports them as one page.

use std::path::Path;

use super::bulk;
use crate::export::{Conversion, Layout, Target, extension_of};
use crate::text::count;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row, refill};
use crate::ui::stepping::beside;

pub fn ask(cx: &Context) -> Transition {
    let title = format!("Handout of {}", count(cx.list.export_count(), "record"));
    let mut dialog = Dialog::new(&title, rows(Layout::default()));
    dialog.selected = dialog.rows.len() - 1;
    Transition::open(dialog)
}

fn rows(layout: Layout) -> Vec<Row> {
    let turn = |layout| refill(move |_| rows(layout));
    let go_on = |_: &str, _: &mut Context| Transition::Act(Action::Down);
    let Layout { figure_moves, per_page, as_games } = layout;
    let ([short, long], [few, many]) = (Layout::FIGURES.map(Some), Layout::SHEETS.map(Some));
    let figures = beside(&[None, short, long], figure_moves)
        .map(|figure_moves| turn(Layout { figure_moves, ..layout }));
    let sheets =
        beside(&[(None, false), (few, false), (many, false), (None, true)], (per_page, as_games))
            .map(|(per_page, as_games)| turn(Layout { per_page, as_games, ..layout }));
    let problems = match per_page {
        _ if as_games => "as games, with all their lines".to_owned(),
        Some(problems) => format!("{problems} to a page"),
        None => "6 to a page, or 12 corners of Go".to_owned(),
    };
    let moves =
        figure_moves.map_or("50 moves, or 100 without comments".to_owned(), |it| count(it, "move"));
    let write = move |typed: &str, cx: &mut Context| {
        let name = match extension_of(Path::new(typed)) {
            _ if typed.is_empty() => return Transition::Warn("Name a file.".to_owned()),
            None if !typed.ends_with('/') => format!("{typed}.html"),
            _ => typed.to_owned(),
        };
        let conversion = Conversion { to: Some(Target::Html), layout, ..Conversion::default() };
        Transition::Close.then(bulk::export(&name, conversion, cx))
    };
    vec![
        Row::new("Problems", problems, go_on).turning(sheets),
        Row::new("Figures of Go", moves, go_on).turning(figures),
        Row::new("Write to…", "one HTML page, to print from a browser", write)
            .asking("handout.html")
            .guessing(true),
    ]
}
