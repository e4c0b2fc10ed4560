//! The menu of all ways to edit, glyphs, a problem's right and wrong moves, and lines from elsewhere.

use super::{Browsable, Viewer};
use crate::game::Side;
use crate::record::{NodeId, glyph_sign};
use crate::text::count;
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

/// Each with its key and its meaning. SGF has only the first six, which judge the move.
const GLYPHS: [(u8, char, &str); 14] = [
    (1, '1', "good move"),
    (2, '2', "mistake"),
    (3, '3', "brilliant move"),
    (4, '4', "blunder"),
    (5, '5', "interesting move"),
    (6, '6', "dubious move"),
    (10, '=', "equal"),
    (13, 'u', "unclear"),
    (14, 'a', "{1} is slightly better"),
    (16, 's', "{1} is better"),
    (18, 'd', "{1} is winning"),
    (15, 'z', "{2} is slightly better"),
    (17, 'x', "{2} is better"),
    (19, 'c', "{2} is winning"),
];

const EDITS: [(char, &str, Action); 14] = [
    ('m', "Enter moves", TryMoves),
    ('c', "Write the comment", EditComment),
    ('g', "Glyph, right or wrong…", Glyph),
    ('b', "Mark the board", MarkBoard),
    ('e', "Add the engine's line", AddLine),
    ('x', "Correct this move…", Correct),
    ('v', "Promote the variation", Promote),
    ('d', "Delete from here on", Delete),
    ('i', "Tags…", EditTags),
    ('p', "Set up a position", SetUp),
    ('n', "New record…", NewRecord),
    ('u', "Undo", Undo),
    ('r', "Redo", Redo),
    ('s', "Save…", Save),
];

impl<G: Browsable> Viewer<G> {
    pub(super) fn edit_menu(&self, cx: &Context) -> Dialog {
        let row = |(key, label, action)| Row::acting(label, action, Mode::Viewer, cx).key(key);
        Dialog::new("Edit", EDITS.map(row).into())
    }

    pub(super) fn ask_for_glyph(&self, cx: &Context) -> Transition {
        let node = self.cursor.node();
        if self.record.tree.move_at(node).is_none() {
            return Transition::say("Go to the move that is to be judged.");
        }
        let (had, answer) =
            (self.record.tree.notes(node).map(|it| it.glyphs()), self.record.answer_mark(node));
        let detail =
            |meaning: &str, is_set: bool| format!("{meaning}{}", if is_set { "  ✓" } else { "" });
        let glyph = |&(glyph, key, meaning): &(u8, char, &str)| {
            let is_set = had.iter().flatten().any(|&other| other == glyph);
            let [first, second] = Side::BOTH.map(|side| G::KIND.side_name(side));
            let meaning = meaning.replace("{1}", &first).replace("{2}", &second);
            let sign = glyph_sign(glyph, !cx.settings.look.avoids_signs());
            let set = move |viewer: &mut Self| {
                viewer.edit(|record| {
                    record.tree.notes_mut(node).set_glyph(glyph, !is_set);
                    node
                });
                Transition::Stay
            };
            Self::row(sign.trim(), &detail(&meaning, is_set), set).key(key)
        };
        let verdict = |(label, key, is_right): (&str, char, bool)| {
            let is_set = answer == Some(is_right);
            let mark =
                move |viewer: &mut Self| viewer.mark_answer(node, (!is_set).then_some(is_right));
            Self::row(label, &detail("as the answer to a problem", is_set), mark).key(key)
        };
        let glyphs = GLYPHS.iter().filter(|it| it.0 <= 6 || !G::PLACES_STONES).map(glyph);
        let rows = glyphs.chain([("Right", 'r', true), ("Wrong", 'w', false)].map(verdict));
        Transition::open(Dialog::new(
            &format!("Judge {}", self.name_of(node, cx.viewport())),
            rows.collect(),
        ))
    }

    /// One that closes its dialog, and acts on the viewer.
    pub(super) fn row(
        label: &str,
        detail: &str,
        act: impl Fn(&mut Self) -> Transition + Copy + 'static,
    ) -> Row {
        Row::new(label, detail, move |_, _| {
            Transition::Close.then(Transition::on(move |it, _| act(it)))
        })
    }

    fn mark_answer(&mut self, node: NodeId, is_right: Option<bool>) -> Transition {
        self.edit(|record| {
            record.mark_answer(node, is_right);
            node
        });
        Transition::say(match is_right {
            None => "The mark is gone.",
            Some(false) => "Marked as wrong.",
            Some(true) if self.record.is_answer(node) => "Marked as right.",
            Some(true) => {
                "Marked, but an earlier move or another line keeps it from being the answer."
            }
        })
    }

    pub(super) fn add_engine_line(&mut self, cx: &mut Context) -> Transition {
        match self.best_line() {
            Some(moves) => self.add_line(self.cursor.node(), &moves),
            None if std::mem::replace(&mut cx.choices.shows_analysis, true) => {
                Transition::say("The engine has no line yet.")
            }
            None => Transition::Say(format!(
                "Analysing. {} now adds the best line.",
                cx.key(Mode::Viewer, AddLine)
            )),
        }
    }

    /// The user stays where they are.
    pub(super) fn add_line(&mut self, after: NodeId, moves: &[G::Move]) -> Transition {
        let (mut record, here) = (self.record.clone(), self.cursor.node());
        if record.add_line(after, moves).is_none() {
            return Transition::say("The record has that line already.");
        }
        let added = record.tree.move_count() - self.record.tree.move_count();
        self.edit(|own| {
            *own = record;
            here
        });
        Transition::Say(format!("Added {} to the record.", count(added, "move")))
    }
}
