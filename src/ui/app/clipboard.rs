//! Copies a position, a diagram, a record or a path.

use super::App;
use crate::format::{Format, Writing, position_as_sgf};
use crate::game::{Game, GameKind};
use crate::library::Entry;
use crate::record::{AnyRecord, NodeId, with_record};
use crate::text::count;
use crate::ui::action::Action;
use crate::ui::event::Effect;

/// Some terminals drop a sequence of more than 100,000 bytes, which is this much before encoding.
const SAFE_BYTES: usize = 74_000;

struct Clipping {
    text: String,
    /// Worded to follow "Copied".
    what: String,
}

impl App {
    /// The terminal gives no receipt, so the notice says all that was sent.
    pub(super) fn copy(&mut self, action: Action) {
        match self.clipping(action) {
            Ok(Clipping { text, what }) => {
                let is_long = text.len() > SAFE_BYTES;
                let doubt = if is_long { ". Some terminals refuse so much." } else { "" };
                self.say(format!("Copied {what}{doubt}"));
                self.effects.push(Effect::Copy(text));
            }
            Err(why) => self.say(why),
        }
    }

    fn clipping(&self, action: Action) -> Result<Clipping, String> {
        let nothing = "There is no record to copy.";
        if action == Action::CopyPath {
            return Ok(path(&self.list.entry().ok_or(nothing)?));
        }
        let replay = self.shown_replay().ok_or(nothing)?;
        match action {
            Action::CopyPosition => Ok(position(&replay.to_record(), replay.node())),
            Action::CopyDiagram => {
                let text = replay.diagram(&self.choices, &self.look);
                Ok(Clipping {
                    what: format!("a diagram of {}", count(text.lines().count(), "line")),
                    text,
                })
            }
            _ => whole(&replay.to_record()),
        }
    }
}

fn path(entry: &Entry) -> Clipping {
    let name = entry.source.name();
    // Standard input and downloads have no stamp.
    let absolute = entry.source.origin.stamp.and_then(|_| std::path::absolute(&*name).ok());
    let text = absolute.map_or_else(|| name.into_owned(), |path| path.display().to_string());
    Clipping { what: format!("the path: {text}"), text }
}

fn position(record: &AnyRecord, node: NodeId) -> Clipping {
    let fen = || with_record!(record, record => record.position_at(node).fen()).unwrap_or_default();
    let (form, text) = match record {
        AnyRecord::Go(record) => {
            ("SGF", position_as_sgf(&record.position_at(node), record.header.komi))
        }
        _ if record.header().game == GameKind::Shogi => ("SFEN", fen()),
        _ => ("FEN", fen()),
    };
    Clipping { what: format!("the position as {form}: {text}"), text }
}

fn whole(record: &AnyRecord) -> Result<Clipping, String> {
    let format = Format::standard(record.header().game);
    let mut writing = Writing::default();
    let bytes = format.write(record, &mut writing).map_err(|fault| fault.message)?;
    let mut what = format!("the record as {}, {}", format.name, count(bytes.len(), "byte"));
    if !writing.losses.is_empty() {
        what += &format!(", without {}", writing.losses.join(", "));
    }
    Ok(Clipping { text: String::from_utf8_lossy(&bytes).into_owned(), what })
}
