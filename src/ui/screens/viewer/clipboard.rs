//! Copies a position, a diagram or a record.

use super::{Browsable, Viewer};
use crate::format::{Format, Writing, position_as_sgf};
use crate::record::AnyRecord;
use crate::text::count;
use crate::ui::prelude::*;

/// Some terminals drop a sequence of more than 100,000 bytes, which is this much before encoding.
const SAFE_BYTES: usize = 74_000;

/// The terminal gives no receipt, so the notice says all that was sent. `what` follows "Copied".
pub fn copy(what: String, text: String) -> Transition {
    let doubt = if text.len() > SAFE_BYTES { ". Some terminals refuse so much." } else { "" };
    Transition::run(move |_, cx| {
        cx.clipboard = Some(text);
        Transition::Say(format!("Copied {what}{doubt}"))
    })
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn copy(&self, action: Action, cx: &Context) -> Transition {
        match (action, G::to_any(self.record.clone())) {
            (Action::CopyDiagram, _) => {
                let text = self.text_diagram(&cx.choices, &cx.settings.look);
                copy(format!("a diagram of {}", count(text.lines().count(), "line")), text)
            }
            (Action::CopyPosition, record) => {
                let text = match record {
                    AnyRecord::Go(go) => {
                        position_as_sgf(&go.position_at(self.cursor.node()), go.header.komi)
                    }
                    _ => self.cursor.position().fen().unwrap_or_default(),
                };
                copy(format!("the position as {}: {text}", G::KIND.position_format()), text)
            }
            (_, record) => whole(&record),
        }
    }
}

fn whole(record: &AnyRecord) -> Transition {
    let (format, mut writing) = (Format::standard(record.header().game), Writing::default());
    let bytes = match format.write(record, &mut writing) {
        Ok(bytes) => bytes,
        Err(fault) => return Transition::Say(fault.message),
    };
    let mut what = format!("the record as {}, {}", format.name, count(bytes.len(), "byte"));
    if !writing.losses.is_empty() {
        what += &format!(", without {}", writing.losses.join(", "));
    }
    copy(what, String::from_utf8_lossy(&bytes).into_owned())
}
