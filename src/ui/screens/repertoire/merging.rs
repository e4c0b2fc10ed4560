//! Merges the marked or listed records, and opens the tree.

use std::ops::ControlFlow::Continue;

use super::refusal;
use crate::home::Draft;
use crate::study::{Merge, MergeError};
use crate::text::{count, sentence};
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row, refill};
use crate::ui::screens::library::{BulkWrite, report};
use crate::ui::screens::{saving, viewer};
use crate::ui::stepping::beside;

const PLIES: [usize; 7] = [10, 16, 20, 30, 40, 60, usize::MAX];
const MIN_GAMES: [usize; 8] = [1, 2, 3, 5, 10, 30, 100, 1000];
/// A larger tree would make each change in the viewer slow.
const MOST_MOVES: usize = 200_000;

pub fn ask_to_merge(cx: &Context) -> Transition {
    let records = cx.list.export_count();
    let min_games = [(100_000, 100), (10_000, 10), (1000, 2)].into_iter().find(|it| records > it.0);
    let merge = Merge { plies: 30, min_games: min_games.map_or(1, |it| it.1), limit: MOST_MOVES };
    match refusal(records, cx) {
        Some(refusal) => refusal,
        None if records == 0 => Transition::say("There is no game to merge."),
        None => Transition::open(Dialog::new(
            &format!("Merge {}", count(records, "record")),
            rows(merge),
        )),
    }
}

fn rows(merge: Merge) -> Vec<Row> {
    let start = move |_: &str, cx: &mut Context| Transition::Close.then(start(merge, cx));
    let turn = |merge| refill(move |_| rows(merge));
    let depth = match merge.plies {
        usize::MAX => "whole games".to_owned(),
        plies => format!("the first {plies} plies"),
    };
    let depths = beside(&PLIES, merge.plies).map(|plies| turn(Merge { plies, ..merge }));
    let minimums =
        beside(&MIN_GAMES, merge.min_games).map(|min_games| turn(Merge { min_games, ..merge }));
    vec![
        Row::new("Take", depth, start).turning(depths),
        Row::new("Moves with", format!("{} or more", count(merge.min_games, "game")), start)
            .turning(minimums),
        Row::new("Merge", "", start),
    ]
}

fn start(merge: Merge, cx: &mut Context) -> Transition {
    let collection = cx.list.library.collection().clone();
    let (listing, marks) = (cx.list.listing.clone(), cx.list.marks.clone());
    BulkWrite::start(("merging", Some(cx.list.export_count())), cx, move |_, follow| {
        let mut faults = Vec::new();
        let game = Merge::commonest(marks.rows(&listing).map(|row| row.game()));
        let merged = game.ok_or(MergeError::Empty).and_then(|game| {
            let selection = marks.selection(&listing);
            merge.run((&collection, &selection), game, &mut |read| {
                read.map_err(|fault| faults.push(fault)).map_or(Continue(()), follow)
            })
        });
        let merged = match merged {
            Ok(merged) => merged,
            Err(error) => return Ok(report("Merge", sentence(error), faults)),
        };
        Ok(Box::new(move |_: &mut Context| {
            let draft = Draft {
                record: merged.record,
                name: "Repertoire".to_owned(),
                original: None,
                place: None,
            };
            let tell = Transition::run(|_, cx| report("Merge", merged.summary, faults)(cx));
            saving::first(viewer::open_draft(draft, "merged", false).then(tell))
        }))
    })
}
