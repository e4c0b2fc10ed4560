//! Saves the board as it is shown, or the record as a handout.

use std::path::Path;

use super::{Browsable, Viewer};
use crate::board::Board;
use crate::board::svg::Diagram;
use crate::export::{Layout, extension_of, handout, save_new};
use crate::home::{Access, Shelf};
use crate::record::{Fault, FileError};
use crate::text::sentence;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

const KINDS: [(char, &str, &str, &str); 4] = [
    ('p', "png", "The board as PNG…", "as it is shown, with its numbers and marks"),
    ('s', "svg", "The board as SVG…", "the same, for print at any size"),
    ('a', "txt", "The board as text…", "for mail"),
    ('r', "html", "The record as HTML…", "a handout, to print from a browser"),
];

type Contents = Box<dyn FnOnce() -> Result<Vec<u8>, Fault> + Send>;

impl<G: Browsable> Viewer<G> {
    pub(super) fn ask_to_export(&self, cx: &Context) -> Transition {
        if let Err(why) = cx.access.path("") {
            return Transition::Say(sentence(why));
        }
        let name = Shelf::name_for(&self.record.header, &self.origin.source.file_name());
        let ply = self.record.tree.ply(self.cursor.node());
        let row = |(key, extension, label, detail): (char, &'static str, &str, &str)| {
            let place = if extension == "html" { String::new() } else { format!(" {ply}") };
            let export = move |typed: &str, _: &mut Context| {
                let typed = typed.to_owned();
                Transition::on(move |viewer: &mut Self, cx| viewer.export(typed, extension, cx))
            };
            Row::new(label, detail, export)
                .key(key)
                .asking(format!("{name}{place}.{extension}"))
                .guessing(true)
        };
        Transition::open(Dialog::new("Export", KINDS.map(row).into()))
    }

    /// The name's own extension chooses the kind of file, if it has one.
    fn export(&self, mut typed: String, usual: &str, cx: &mut Context) -> Transition {
        if typed.is_empty() {
            return Transition::Warn("Name a file.".to_owned());
        }
        let extension = extension_of(Path::new(&typed)).unwrap_or_else(|| {
            typed += &format!(".{usual}");
            usual.to_owned()
        });
        let Some(contents) = self.contents(&extension, cx) else {
            return Transition::Warn("End the name in .png, .svg, .txt or .html.".to_owned());
        };
        let storage = cx.storage();
        let write = move |_: &_, access: Access| {
            let path = access.path(&typed)?;
            let bytes = contents().map_err(|error| FileError::new(&path, error))?;
            save_new(&path, &bytes, &*storage).map(|()| access.show(&path))
        };
        cx.write(write, |name, _| {
            Transition::Close.then(Transition::Say(format!("Saved as {name}.")))
        })
    }

    /// The work is left to whoever calls the result.
    fn contents(&self, extension: &str, cx: &Context) -> Option<Contents> {
        let (choices, look) = (&cx.choices, cx.settings.look.clone());
        let (record, notation) = (self.record.clone(), choices.notation::<G>());
        Some(match extension {
            "png" | "svg" => {
                let Board { flipped, view, .. } = self.marked_board(choices, &look);
                let (node, position) = (self.cursor.node(), self.cursor.position().clone());
                let (figure, forks) = (self.figure(choices), self.forks());
                let painter = (extension == "png").then_some(cx.graphics.prospects.painter);
                Box::new(move || {
                    let board = Board::new(&position, &look).marked_at(&record, node);
                    let board = Board { flipped, view, forks: &forks, ..board }.numbered(&figure);
                    let diagram =
                        Diagram { board, record: &record, node, notes: &figure.notes, notation };
                    painter
                        .map_or_else(|| Ok(diagram.svg().into_bytes()), |it| Ok(diagram.png(it())?))
                })
            }
            "txt" => {
                let text = self.text_diagram(choices, &look);
                Box::new(|| Ok(text.into_bytes()))
            }
            "html" | "htm" => Box::new(move || {
                Ok(handout(G::to_any(record), notation, Layout::default())?.into_bytes())
            }),
            _ => return None,
        })
    }
}
