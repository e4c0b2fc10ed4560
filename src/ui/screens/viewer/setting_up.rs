//! Sets up the position that a record starts from. Each change is an edit like any other.

use ratatui::text::Line;

use super::new_record::open_record;
use super::pointing::Pointer;
use super::{Browsable, Viewer};
use crate::board::Look;
use crate::game::{Content, EMPTY, Side};
use crate::record::{NodeId, Record};
use crate::text::{self, sentence};
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};
use crate::ui::screens::prompt::Prompt;
use crate::ui::screens::saving;
use crate::ui::widgets::toolbox::Toolbox;

const MOST_IN_HAND: Content = 99;

/// Reads `19` or `13x9`.
pub fn board_lines(typed: &str) -> Option<(u8, u8)> {
    let typed = text::narrow(typed).to_lowercase();
    let (columns, rows) = typed.split_once(['x', '×', ':']).unwrap_or((&typed, &typed));
    columns.trim().parse().ok().zip(rows.trim().parse().ok())
}

impl<G: Browsable> Viewer<G> {
    /// The moves of a record are not put at stake unasked.
    pub(super) fn ask_to_set_up(&mut self, cx: &Context) -> Transition {
        if self.record.tree.ply(self.record.tree.end_of_line(NodeId::ROOT)) == 0 {
            return self.start_setting_up(cx);
        }
        let fresh = |label: &str, start: G| {
            Row::new(label, "as a new record", move |_, _| {
                let mut record = Record::new(start.clone());
                record.restart(start.clone());
                let begin = Transition::on(|viewer: &mut Self, cx| viewer.start_setting_up(cx));
                Transition::Close.then(saving::first(open_record(record).then(begin)))
            })
        };
        let own = |_: &str, _: &mut Context| {
            Transition::Close.then(Transition::on(|it: &mut Self, cx| it.start_setting_up(cx)))
        };
        let shown = self.cursor.position().afresh();
        let rows = vec![
            fresh("The board that is shown", shown.clone()).key('b'),
            fresh("An empty board", Self::with_first_to_move(shown.emptied())).key('e'),
            fresh("The usual start", self.usual_start()).key('u'),
            Row::new("This record's own start", "its moves are kept", own).key('s'),
        ];
        Transition::open(Dialog::new("Set up a position from", rows))
    }

    pub(super) fn start_setting_up(&mut self, cx: &Context) -> Transition {
        (self.shows_whole_board, self.hides_answer) = (true, false);
        self.go_to(self.record.node_after(0));
        self.start_pointing(Mode::SettingUp, cx.viewport());
        Transition::Stay
    }

    fn with_first_to_move(mut position: G) -> G {
        position.give_turn(Side::First);
        position
    }

    fn usual_start(&self) -> G {
        self.start().with_handicap("").unwrap_or_default()
    }

    pub(super) fn start(&self) -> G {
        self.record.position_at(self.record.node_after(0))
    }

    /// In the order of the toolbox.
    fn pieces() -> Vec<Content> {
        Side::BOTH.into_iter().flat_map(G::pieces_of).collect()
    }

    pub(super) fn pieces_on_offer(&self, pointer: Pointer, look: &Look) -> Toolbox {
        let start = self.cursor.position();
        let [mover, other] = [start.turn(), !start.turn()].map(|side| G::KIND.side_name(side));
        let (rights, shape) = (start.rights(), start.shape());
        let held =
            String::from_iter(rights.iter().zip("KQkq".chars()).filter(|it| it.0.1).map(|it| it.1));
        let has_hands = shape.cells() > shape.squares();
        let buttons = [
            (true, ToggleTurn, format!("{mover} to move")),
            (
                !rights.is_empty(),
                Castling,
                format!("Castling: {}", if held.is_empty() { "none" } else { &held }),
            ),
            (G::PLACES_STONES, Resize, format!("Board: {} x {}", shape.columns, shape.rows)),
            (has_hands, AddToHand, "One more in hand".to_owned()),
            (has_hands, TakeFromHand, "One fewer in hand".to_owned()),
            (has_hands, FillHand, format!("The rest to {other}")),
            (
                true,
                TypeSquares,
                format!("Type the {}", if G::PLACES_STONES { "points" } else { "squares" }),
            ),
            (true, ClearBoard, "Empty board".to_owned()),
            (true, UsualStart, "Usual start".to_owned()),
        ];
        let letters = Vec::from_iter(G::LETTERS.chars().map(String::from)).join(" ");
        let advice = match G::KIND.side_name(Side::Second) {
            _ if G::PLACES_STONES => "b and w put a stone at the cursor.".to_owned(),
            second if has_hands => format!("Type {letters}, small for {second}. + promotes."),
            second => format!("Type {letters}, or small letters for {second}."),
        };
        let tokens =
            |side| G::pieces_of(side).map(|piece| Line::from(G::token(piece, look))).collect();
        Toolbox {
            title: "Set up",
            tools: Side::BOTH.map(tokens).into(),
            selected: pointer.tool,
            buttons: buttons.into_iter().filter(|it| it.0).map(|it| (it.1, it.2)).collect(),
            advice,
            warning: start.flaw().map(|flaw| format!("Impossible: {flaw}.")),
        }
    }

    /// `+` stands for the piece at the cursor, turned over.
    pub(super) fn piece_typed(&self, pointer: Pointer, letter: char) -> Option<usize> {
        let start = self.cursor.position();
        let piece = match letter {
            '+' => G::turned_over(start.content(start.cell_at(pointer.spot)))?,
            _ => G::piece_typed(letter)?,
        };
        Self::pieces().iter().position(|&known| known == piece)
    }

    /// The same piece again takes it off.
    pub(super) fn put_piece(&mut self, Pointer { spot, tool, .. }: Pointer) {
        self.change_start(|start| {
            let (cell, piece) = (start.cell_at(spot), Self::pieces()[tool]);
            start.fill(cell, if start.content(cell) == piece { EMPTY } else { piece });
        });
    }

    pub(super) fn change_start(&mut self, change: impl FnOnce(&mut G)) {
        let (old, mut start) = (self.start(), self.start());
        change(&mut start);
        let all = |it: &G| (it.pieces(), it.turn(), it.fen(), it.handicap());
        if all(&start) != all(&old) {
            self.edit(|record| {
                record.restart(start);
                record.node_after(0)
            });
        }
    }

    pub(super) fn act_on_start(
        &mut self,
        input: &Input,
        Pointer { spot, tool, .. }: Pointer,
    ) -> Option<Transition> {
        let (hand, usual) = (G::hand_of(Self::pieces()[tool]), self.usual_start());
        match *input {
            Input::Action(Cancel) => return Some(self.finish_setting_up()),
            Input::Action(Delete) => self.change_start(|it| it.fill(it.cell_at(spot), EMPTY)),
            Input::Action(ToggleTurn) => self.change_start(|it| it.give_turn(!it.turn())),
            Input::Action(ClearBoard) => self.change_start(|it| *it = it.emptied()),
            Input::Action(UsualStart) => self.change_start(|it| *it = usual),
            Input::Action(FillHand) => self.change_start(|it| it.fill_hand(!it.turn())),
            Input::Action(action @ (AddToHand | TakeFromHand)) => {
                let Some(cell) = hand else {
                    return Some(Transition::say("That piece is never in hand."));
                };
                let more = if action == AddToHand { 1 } else { -1 };
                self.change_start(|it| {
                    it.fill(cell, it.content(cell).saturating_add_signed(more).min(MOST_IN_HAND))
                });
            }
            Input::Action(Castling) if !self.start().rights().is_empty() => {
                return Some(Transition::open(self.castling_dialog(0)));
            }
            Input::Action(Resize) if G::PLACES_STONES => return Some(Self::ask_for_size()),
            Input::Paste(ref text) => match G::read_position(text.trim()) {
                Ok((position, _)) => self.change_start(|it| *it = position),
                Err(why) => return Some(Transition::Say(format!("That is no position: {why}."))),
            },
            Input::Action(Undo | Redo | Flip) => return None,
            _ => {}
        }
        Some(Transition::Stay)
    }

    fn castling_dialog(&self, selected: usize) -> Dialog {
        let row = |(right, (name, is_held)): (usize, (&str, bool))| {
            Row::new(name, if is_held { "yes" } else { "no" }, move |_, _| {
                Transition::on(move |viewer: &mut Self, _| {
                    viewer.change_start(|start| start.toggle_right(right));
                    match viewer.start().rights()[right].1 == is_held {
                        true => Transition::Warn(
                            "The king and that rook must stand where they started.".to_owned(),
                        ),
                        false => Transition::Replace(Box::new(viewer.castling_dialog(right))),
                    }
                })
            })
        };
        let mut dialog = Dialog::new(
            "Who may castle",
            self.start().rights().into_iter().enumerate().map(row).collect(),
        );
        dialog.selected = selected;
        dialog
    }

    fn ask_for_size() -> Transition {
        Prompt::open(
            |_| "Lines, as 13 or 9x13: ".to_owned(),
            |line, _| {
                let lines = board_lines(line);
                Transition::on(move |viewer: &mut Self, cx| {
                    let Some(start) = lines.and_then(|lines| viewer.start().resized(lines)) else {
                        return Transition::say("There is no such board.");
                    };
                    viewer.change_start(|it| *it = start);
                    viewer.put_cursor(None, cx.viewport());
                    Transition::Stay
                })
            },
        )
    }

    /// Moves follow, unless the record has some. Then the first that no longer fits is shown.
    fn finish_setting_up(&mut self) -> Transition {
        let finish = |viewer: &mut Self| {
            let tree = &viewer.record.tree;
            let misfit =
                tree.line_from(NodeId::ROOT).skip(1).find(|it| viewer.warnings.contains_key(it));
            let next = if tree.next(viewer.cursor.node()).is_none() {
                Transition::Act(TryMoves)
            } else {
                Transition::Stay
            };
            viewer.pointer = None;
            misfit.into_iter().for_each(|node| viewer.go_to(node));
            next
        };
        let Some(flaw) = self.start().flaw() else { return finish(self) };
        let rows = vec![
            Row::new("Mend it", "", |_, _| Transition::Close).key('m'),
            Self::row("Keep it as it is", "engines and other programs may refuse it", finish)
                .key('y'),
        ];
        let mut dialog = Dialog::new("No game can reach this position", rows);
        dialog.warning = Some(sentence(flaw));
        Transition::open(dialog)
    }
}
