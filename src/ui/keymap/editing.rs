//! The keys for marking a board, for setting one up, and for the tree of folders.

use super::defaults::Table;
use crate::ui::action::Action::*;

pub const MARKING: Table = &[
    (Left, "left", "cursor left"),
    (Right, "right", "cursor right"),
    (Up, "up", "cursor up"),
    (Down, "down", "cursor down"),
    (Open, "enter", "mark, or unmark"),
    (Complete, "tab", "next mark or colour"),
    (CompleteBack, "backtab", "previous mark or colour"),
    (TypeSquares, "ctrl-g", "type the squares"),
    (Delete, "backspace delete", "clear the square"),
    (ClearBoard, "ctrl-e", "clear all marks"),
    (Back, "pageup", "back one move"),
    (Forward, "pagedown", "forward one move"),
    (Undo, "ctrl-u", "undo"),
    (Redo, "ctrl-r", "redo"),
    (Save, "ctrl-s f2", "save"),
    (Cancel, "esc", "done"),
];

pub const SETTING_UP: Table = &[
    (Left, "left", "cursor left"),
    (Right, "right", "cursor right"),
    (Up, "up", "cursor up"),
    (Down, "down", "cursor down"),
    (Open, "enter", "place, or remove"),
    (Complete, "tab", "next piece"),
    (CompleteBack, "backtab", "previous piece"),
    (TypeSquares, "ctrl-g", "type the squares"),
    (Delete, "backspace delete", "clear the square"),
    (ToggleTurn, "ctrl-t", "side to move"),
    (Castling, "ctrl-o", "castling (chess)"),
    (Resize, "ctrl-b", "board size (Go)"),
    (AddToHand, "ctrl-a", "add to hand (shogi)"),
    (TakeFromHand, "ctrl-d", "take from hand (shogi)"),
    (FillHand, "ctrl-w", "rest to defender (shogi)"),
    (ClearBoard, "ctrl-e", "empty board"),
    (UsualStart, "ctrl-n", "usual start"),
    (Flip, "ctrl-f", "flip the board"),
    (Undo, "ctrl-u", "undo"),
    (Redo, "ctrl-r", "redo"),
    (Save, "ctrl-s f2", "save"),
    (Cancel, "esc", "done"),
];

pub const FOLDERS: Table = &[
    (Up, "up k", "row above"),
    (Down, "down j", "row below"),
    (PageUp, "pageup ctrl-u", "page up"),
    (PageDown, "pagedown ctrl-d", "page down"),
    (First, "home g", "first row"),
    (Last, "end shift-g", "last row"),
    (Right, "right l space", "unfold"),
    (Left, "left h", "fold, or the one above"),
    (Open, "enter", "list its records"),
    (Palette, "ctrl-p ctrl-k", "command palette"),
    (Cancel, "esc q f", "back"),
];
