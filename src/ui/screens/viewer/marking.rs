//! Puts marks on the board: shapes and labels in Go, and elsewhere arrows and coloured squares.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::pointing::Pointer;
use super::{Browsable, Viewer};
use crate::board::{Ink, Look, mark_ink};
use crate::game::Spot;
use crate::game::go::Point;
use crate::record::{GoMark, Notes};
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::widgets::toolbox::Toolbox;

/// Each with its letter.
const GO_MARKS: [(char, &str, GoMark); 6] = [
    ('t', "triangle", GoMark::Shape("TR")),
    ('s', "square", GoMark::Shape("SQ")),
    ('c', "circle", GoMark::Shape("CR")),
    ('x', "cross", GoMark::Shape("MA")),
    ('l', "letter", GoMark::Letter),
    ('n', "number", GoMark::Number),
];

const COLOURS: [(char, &str); 4] = [('g', "green"), ('r', "red"), ('y', "yellow"), ('b', "blue")];

impl<G: Browsable> Viewer<G> {
    pub(super) fn marks_on_offer(pointer: Pointer, look: &Look) -> Toolbox {
        let shapes = GO_MARKS
            .map(|(key, name, _)| vec![Line::from(vec![format!(" {key} ").bold(), name.into()])]);
        let colours = COLOURS.map(|(key, name)| {
            let swatch = Span::styled(format!(" {key} "), look.pen_on(Ink::Black, mark_ink(key)));
            vec![Line::from(vec![swatch, format!(" {name}").into()])]
        });
        let advice = match pointer.held {
            _ if G::PLACES_STONES => {
                "A letter puts its mark at the cursor, and takes it off again."
            }
            None => "Choose where an arrow starts, by a colour's letter or a click.",
            Some(_) => "Now choose where it ends. The same square again colours the square.",
        };
        let buttons =
            [(TypeSquares, "Type the squares"), (ClearBoard, "Clear all marks"), (Undo, "Undo")];
        Toolbox {
            title: "Marks",
            tools: if G::PLACES_STONES { shapes.into() } else { colours.into() },
            selected: pointer.tool,
            buttons: buttons.map(|(action, words)| (action, words.to_owned())).into(),
            advice: advice.to_owned(),
            warning: None,
        }
    }

    pub(super) fn mark_typed(letter: char) -> Option<usize> {
        let letter = letter.to_ascii_lowercase();
        match G::PLACES_STONES {
            true => GO_MARKS.iter().position(|mark| mark.0 == letter),
            false => COLOURS.iter().position(|colour| colour.0 == letter),
        }
    }

    /// The same mark again takes it off, and another colour takes its place.
    pub(super) fn put_mark(
        &mut self,
        pointer @ Pointer { spot: spot @ (x, y), tool, .. }: Pointer,
    ) {
        if G::PLACES_STONES {
            return self
                .edit_marks(|notes| notes.extra.toggle_go_mark(Point { x, y }, GO_MARKS[tool].2));
        }
        self.pointer = Some(Pointer { held: pointer.held.xor(Some(spot)), ..pointer });
        let Some(from) = pointer.held else { return };
        let name = |spot| self.cursor.position().spot_name(spot);
        let way = if from == spot { name(spot) } else { name(from) + &name(spot) };
        let mark = format!("{}{way}", COLOURS[tool].0.to_ascii_uppercase());
        self.edit_marks(|notes| {
            let mut marks = notes.arrows();
            let had_it = marks.contains(&mark);
            marks.retain(|other| other.get(1..) != Some(&way));
            marks.extend((!had_it).then_some(mark));
            notes.set_arrows(&marks);
        });
    }

    pub(super) fn act_on_marks(&mut self, input: &Input, pointer: Pointer) -> Option<Transition> {
        match input {
            Input::Action(Cancel) => self.pointer = None,
            Input::Action(Delete) => self.clear_marks(Some(pointer.spot)),
            Input::Action(ClearBoard) => self.clear_marks(None),
            _ => return None,
        }
        Some(Transition::Stay)
    }

    /// Those that start or end on a spot, or else all.
    fn clear_marks(&mut self, spot: Option<Spot>) {
        let name = spot.map(|spot| self.cursor.position().spot_name(spot)).unwrap_or_default();
        self.edit_marks(|notes| {
            let is_kept = |mark: &String| !mark.ends_with(&name) && mark.get(1..3) != Some(&name);
            match G::PLACES_STONES {
                true => {
                    notes.extra.clear_go_marks(|Point { x, y }| spot.is_none_or(|it| it == (x, y)))
                }
                false => {
                    notes.set_arrows(&Vec::from_iter(notes.arrows().into_iter().filter(is_kept)))
                }
            }
        });
    }

    fn edit_marks(&mut self, change: impl FnOnce(&mut Notes<G>)) {
        let node = self.cursor.node();
        let mut notes = self.record.tree.notes(node).cloned().unwrap_or_default();
        let before = notes.extra.clone();
        change(&mut notes);
        if notes.extra != before {
            self.edit(|record| {
                *record.tree.notes_mut(node) = notes;
                node
            });
        }
    }
}
