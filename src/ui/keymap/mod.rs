//! Which key does what. The key bar and the help are both built from this.

mod club;
mod custom;
mod defaults;
mod editing;
#[cfg(test)]
mod reference;

use crokey::KeyCombination;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use defaults::{Table, defaults};
use strum::{EnumIter, EnumMessage, IntoEnumIterator, IntoStaticStr};

use super::action::Action;

/// A table of keys. Its name goes into settings files, its comment into the key reference, and its
/// message, if it has one, into the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    /// The list of records.
    #[strum(message = "Library")]
    Library,
    /// A line is being typed, so letters are text.
    #[strum(message = "While searching")]
    Typing,
    /// One record, on its board.
    #[strum(message = "Viewer")]
    Viewer,
    /// A move is being entered. Letters are text.
    #[strum(message = "While entering a move")]
    Moving,
    /// A comment is being written. Letters are text.
    #[strum(message = "While writing a comment")]
    Writing,
    /// Marks are being put on the board. A mark's letter puts it at the cursor.
    #[strum(message = "While marking the board")]
    Marking,
    /// A position is being set up. A piece's letter puts it at the cursor.
    #[strum(message = "While setting up a position")]
    SettingUp,
    /// The tree of folders.
    #[strum(message = "Folders")]
    Folders,
    /// The moves played from a position.
    #[strum(message = "Explorer")]
    Explorer,
    /// The rectangle of a Go pattern is being chosen.
    #[strum(message = "While choosing a pattern")]
    Selecting,
    /// The squares of a chess, xiangqi or shogi pattern are being picked.
    #[strum(message = "While picking pieces")]
    Picking,
    /// The leaderboard, and a player's page.
    #[strum(message = "Players")]
    Players,
    /// An event's crosstable or standings.
    #[strum(message = "Event")]
    Event,
    /// A game in play. The keys of `moving` apply too.
    #[strum(message = "In a game")]
    Playing,
    /// The count of a Go board.
    #[strum(message = "While counting")]
    Scoring,
    /// The levels of a training course.
    #[strum(message = "Levels")]
    Levels,
    /// A problem. The keys of `moving` apply too.
    #[strum(message = "In a problem")]
    Solving,
    /// A repertoire is being drilled. The keys of `moving` apply too.
    #[strum(message = "In a drill")]
    Drilling,
    /// Where the listed games left a repertoire.
    #[strum(message = "Games against a repertoire")]
    Departures,
    /// Guess the move. The keys of `moving` apply too.
    #[strum(message = "While guessing moves")]
    Guessing,
    /// A club's members and its room.
    #[strum(message = "Club")]
    Club,
    /// A message is being written. Letters are text.
    #[strum(message = "While writing a message")]
    Chatting,
    /// What waits for a club's member.
    #[strum(message = "Inbox")]
    Inbox,
    /// A game against another member. The keys of `moving` apply too.
    #[strum(message = "In a game with a member")]
    Live,
    /// Other members' game.
    #[strum(message = "While watching a game")]
    Watching,
    /// A club's ranking, and a member's page.
    #[strum(message = "Rankings")]
    Standings,
    /// A question with several answers, or a record's tags.
    Dialog,
    /// Help, a record's details, or the unreadable files.
    Page,
    /// Applies wherever the mode itself does not bind the key.
    #[strum(message = "Everywhere")]
    Everywhere,
}

impl Mode {
    pub fn takes_text(self) -> bool {
        matches!(
            self,
            Self::Typing | Self::Writing | Self::Chatting | Self::Marking | Self::SettingUp
        ) || self.takes_moves()
    }

    /// Whether its key bar ends with the key for help.
    pub fn offers_help(self) -> bool {
        !self.takes_text()
            && !matches!(self, Self::Selecting | Self::Picking | Self::Dialog | Self::Page)
    }

    pub fn takes_moves(self) -> bool {
        matches!(
            self,
            Self::Moving
                | Self::Playing
                | Self::Solving
                | Self::Drilling
                | Self::Guessing
                | Self::Live
        )
    }

    fn name(self) -> &'static str {
        self.into()
    }
}

pub struct Binding {
    pub mode: Mode,
    pub action: Action,
    pub keys: Vec<KeyCombination>,
    pub description: &'static str,
    /// Whether the user chose the keys.
    is_custom: bool,
}

pub struct Keymap {
    bindings: Vec<Binding>,
}

impl Default for Keymap {
    fn default() -> Self {
        Self::of(defaults)
    }
}

impl Keymap {
    /// A club's member has more keys, and neither a shell nor files to export to.
    pub fn of_member() -> Self {
        let mut bindings = Self::default().bindings;
        bindings.retain(|binding| {
            !matches!(binding.action, Action::Suspend | Action::Export | Action::Handout)
        });
        bindings.extend(Self::of(club::club_keys).bindings);
        Self { bindings }
    }

    fn of(table: fn(Mode) -> Table) -> Self {
        let bindings = Mode::iter().flat_map(|mode| {
            table(mode).iter().map(move |&(action, keys, description)| {
                let keys = keys
                    .split(' ')
                    .filter_map(|key| crokey::parse(key).ok())
                    .map(simplified)
                    .collect();
                Binding { mode, action, keys, description, is_custom: false }
            })
        });
        Self { bindings: bindings.collect() }
    }

    /// Those that have keys.
    fn modes(&self) -> Vec<Mode> {
        Mode::iter().filter(|&mode| self.bindings(mode).next().is_some()).collect()
    }

    pub fn bindings(&self, mode: Mode) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(move |binding| binding.mode == mode)
    }

    pub fn in_force(&self, mode: Mode) -> impl Iterator<Item = &Binding> {
        let moving = self.bindings(Mode::Moving).filter(move |_| mode.takes_moves());
        self.bindings(mode).chain(moving).chain(self.bindings(Mode::Everywhere))
    }

    pub fn action(&self, mode: Mode, event: KeyEvent) -> Option<Action> {
        self.bound_to(mode, &simplified(event.into()))
    }

    fn bound_to(&self, mode: Mode, key: &KeyCombination) -> Option<Action> {
        if mode.takes_text() && key.as_letter().is_some() {
            return None;
        }
        Some(self.in_force(mode).find(|binding| binding.keys.contains(key))?.action)
    }

    /// The first key of each action: `←→`, `[ ]`.
    pub fn label(&self, mode: Mode, actions: &[Action]) -> String {
        let first_key = |&action: &Action| {
            let mut keys = self.in_force(mode).flat_map(|binding| &binding.keys);
            keys.find(|key| self.bound_to(mode, key) == Some(action))
        };
        let labels: Vec<_> = actions.iter().filter_map(first_key).map(label).collect();
        labels.join(if labels.iter().any(|label| label.is_ascii()) { " " } else { "" })
    }
}

/// Terminals disagree on whether `G`, `?` and back-tab come with Shift.
fn simplified(key: KeyCombination) -> KeyCombination {
    let mut key = key.normalized();
    if matches!(key.codes.first(), KeyCode::Char(_) | KeyCode::BackTab) {
        key.modifiers.remove(KeyModifiers::SHIFT);
    }
    key
}

pub fn label(key: &KeyCombination) -> String {
    let name = match key.codes.first() {
        KeyCode::Char(c) if key.modifiers == KeyModifiers::CONTROL => {
            return format!("^{}", c.to_uppercase());
        }
        _ if !key.modifiers.is_empty() => return key.to_string(),
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::BackTab => "Shift-Tab",
        KeyCode::Backspace => "Bksp",
        KeyCode::Enter => "Enter",
        other => return other.to_string(),
    };
    name.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_parses_and_is_bound_once() {
        let (local, member) = (Keymap::default(), Keymap::of_member());
        for mode in Mode::iter() {
            for (keymap, table) in [(&local, defaults(mode)), (&member, club::club_keys(mode))] {
                for &(action, keys, _) in table {
                    for key in keys.split_whitespace() {
                        let event = crokey::parse(key).unwrap().into();
                        assert_eq!(keymap.action(mode, event), Some(action), "{key} in {mode:?}");
                    }
                }
            }
            assert_eq!(member.label(mode, &[Action::ToClub]), "^X", "{mode:?}");
        }
    }

    #[test]
    fn shift_does_not_matter_for_a_character() {
        let keymap = Keymap::default();
        for modifiers in [KeyModifiers::NONE, KeyModifiers::SHIFT] {
            let action = |mode, c| keymap.action(mode, KeyEvent::new(KeyCode::Char(c), modifiers));
            assert_eq!(action(Mode::Viewer, 'G'), Some(Action::Last));
            assert_eq!(action(Mode::Viewer, '?'), Some(Action::Help));
            assert_eq!(action(Mode::Typing, '?'), None);
        }
    }
}
