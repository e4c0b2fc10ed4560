//! Starts a record: its game, a form for its tags, and then its moves.

use super::loose::open_loose;
use super::{Browsable, Viewer};
use crate::game::{GameKind, with_game};
use crate::record::Record;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};
use crate::ui::screens::saving;

/// It stands until the record has a title or players.
const NAME: &str = "New record";

/// The likeliest game is selected.
pub fn ask_for_game(likeliest: GameKind) -> Transition {
    let row = |game: GameKind| {
        let row = Row::new(game.name(), "", move |_, _| {
            Transition::Close.then(saving::first(open_new(game)))
        });
        game.id().chars().take(1).fold(row, Row::key)
    };
    let mut dialog = Dialog::new("A new record of", GameKind::ALL.map(row).into());
    dialog.selected = likeliest as usize;
    Transition::open(dialog)
}

pub fn open_new(game: GameKind) -> Transition {
    with_game!(game, G => open::<G>())
}

fn open<G: Browsable>() -> Transition {
    open_record(Record::new(G::default())).then(Transition::on(|viewer: &mut Viewer<G>, cx| {
        viewer.start_moving(cx.viewport());
        Transition::open(viewer.tags_dialog("", true).typing())
    }))
}

pub(super) fn open_record<G: Browsable>(record: Record<G>) -> Transition {
    open_loose(record, NAME, "new", |_| {})
}
