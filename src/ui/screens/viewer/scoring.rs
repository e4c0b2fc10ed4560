//! Counts the Go board that is shown, and writes the count into the record.

use std::any::Any;

use super::{Browsable, Viewer};
use crate::board::View;
use crate::game::go::Go;
use crate::record::Field;
use crate::study::Counted;
use crate::ui::prelude::*;
use crate::ui::screens::scoring::{Purpose, Scoring};

impl<G: Browsable> Viewer<G> {
    pub(super) fn score(&self, cx: &Context) -> Transition {
        let Some(viewer) = (self as &dyn Any).downcast_ref::<Viewer<Go>>() else {
            return Transition::say("Only Go is counted.");
        };
        let (record, node) = (viewer.record.clone(), viewer.cursor.node());
        let (position, header) = (viewer.cursor.position().clone(), &viewer.record.header);
        let mut scoring =
            Scoring::new(position, Purpose::Record(write), move || Counted::at(&record, node), cx);
        scoring.view = View { orientation: viewer.orientation, ..View::default() };
        scoring.is_flipped = viewer.is_flipped;
        scoring.subtitle =
            header.pairing().or(header.headline().map(str::to_owned)).unwrap_or_default();
        scoring.stated = header.verdict();
        Transition::open(scoring)
    }
}

fn write(counted: Counted) -> Transition {
    Transition::on(move |viewer: &mut Viewer<Go>, _| {
        let (node, mut has_result) = (viewer.cursor.node(), false);
        let (old, new) =
            (viewer.record.header.get(Field::Result).map(str::to_owned), counted.count.result());
        viewer.edit(|record| {
            has_result = counted.write(record, node);
            node
        });
        Transition::Say(match old.filter(|old| *old != new) {
            _ if !has_result => {
                "The territory is marked. The result stays, as the game ends elsewhere.".to_owned()
            }
            Some(old) => format!("The territory is marked, and the result is {new}. It was {old}."),
            None => format!("The territory is marked, and the result is {new}."),
        })
    })
}
