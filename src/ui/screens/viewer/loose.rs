//! Opens a record that is in no file: one that was pasted, played or recovered, or a problem.
//! Pasted text is shown or typed, and never runs as commands.

use std::sync::Arc;

use encoding_rs::UTF_8;

use super::{AnyViewer, Browsable, Viewer};
use crate::format::{Format, Location, Snippet};
use crate::home::Draft;
use crate::library::Entry;
use crate::record::{Fault, Record, with_record};
use crate::source::{Origin, Source};
use crate::ui::prelude::*;
use crate::ui::screens::saving;

pub const NO_RECORD: &str = "The pasted text is neither a record nor a position.";
pub const PASTED: &str = "Pasted text";

#[derive(Clone, Default)]
pub struct Loose {
    /// Where it came from, in a word.
    kind: &'static str,
    /// The records that were pasted with it, and which of them it is.
    snippet: Arc<Snippet>,
    current: usize,
}

impl Loose {
    /// Stands where the record's place in the library would.
    pub fn place(&self) -> String {
        match self.snippet.record_count() {
            ..2 => self.kind.to_owned(),
            all => format!("{} {} of {all}", self.kind, self.current + 1),
        }
    }

    /// `None` if there is no other record in that direction.
    pub fn turn(&self, step: impl Fn(usize) -> usize, cx: &mut Context) -> Option<Transition> {
        let current = step(self.current).min(self.snippet.record_count().saturating_sub(1));
        (current != self.current).then(|| match (Self { current, ..self.clone() }).read() {
            Ok(viewer) => Transition::Replace(viewer.enter(cx)),
            Err(fault) => unreadable_paste(&fault),
        })
    }

    fn read(self) -> Result<Box<dyn AnyViewer>, Fault> {
        let (record, location) = self.snippet.read(self.current)?;
        let origin = fileless(PASTED, self.current + 1, location);
        Ok(
            with_record!(record, it => Box::new(Viewer { loose: Some(self), ..Viewer::new(*it, origin) })),
        )
    }
}

fn fileless(name: &str, ordinal: usize, location: Location) -> Entry {
    Entry { source: Arc::new(Source::from(Arc::new(Origin::at(name.into())))), ordinal, location }
}

/// `None` if the text holds no record.
pub fn open_pasted(text: &str) -> Option<Transition> {
    let snippet = Snippet::new(text.to_owned());
    let read = |snippet| Loose { kind: "pasted", snippet: Arc::new(snippet), current: 0 }.read();
    let viewer = match snippet.as_ref().is_ok_and(|it| it.record_count() == 0) {
        true => return None,
        false => snippet.and_then(read),
    };
    Some(viewer.map_or_else(
        |fault| unreadable_paste(&fault),
        |viewer| {
            saving::first(Transition::run(|stack, cx| {
                let is_viewer =
                    |kind| matches!(kind, Kind::Library | Kind::Viewer | Kind::LooseViewer);
                while let Some(screen) = stack.screens.pop_if(|top| !is_viewer(top.kind())) {
                    screen.close(cx);
                }
                show(viewer.enter(cx))
            }))
        },
    ))
}

pub fn unreadable_paste(fault: &Fault) -> Transition {
    Transition::Warn(format!("The pasted record cannot be read: {}", fault.message))
}

/// `kind` says in a word where it came from.
pub fn open_draft(draft: Draft, kind: &'static str, is_saved: bool) -> Transition {
    let Draft { record, name, original, place } = draft;
    with_record!(record, record => open_loose(*record, &name, kind, |viewer| {
        viewer.saved_as = original;
        viewer.history.set_saved(is_saved);
        viewer.go_to(place.and_then(|it| viewer.hashes.node(it)).unwrap_or(viewer.cursor.node()));
    }))
}

pub(super) fn open_loose<G: Browsable>(
    record: Record<G>,
    name: &str,
    kind: &'static str,
    prepare: impl FnOnce(&mut Viewer<G>),
) -> Transition {
    let location =
        Location { format: Format::standard(G::KIND), encoding: UTF_8, offset: 0, length: 0 };
    let mut viewer = Viewer::new(record, fileless(name, 1, location));
    viewer.loose = Some(Loose { kind, ..Loose::default() });
    prepare(&mut viewer);
    show(Box::new(viewer))
}

/// It takes the place of any other such record.
fn show(viewer: Box<dyn Screen>) -> Transition {
    Transition::run(|stack, cx| {
        stack.close_all(cx, |kind| kind.is_popup() || kind == Kind::LooseViewer);
        cx.choices.is_autoplaying = false;
        Transition::Open(viewer)
    })
}
