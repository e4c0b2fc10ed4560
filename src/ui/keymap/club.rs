//! The keys that only a club's member has.

use super::Mode;
use super::defaults::Table;
use crate::ui::action::Action::*;

pub fn club_keys(mode: Mode) -> Table {
    match mode {
        Mode::Club => &[
            (Up, "up k", "member above"),
            (Down, "down j", "member below"),
            (First, "home g", "the room"),
            (Last, "end shift-g", "last member"),
            (Open, "enter m", "write a message"),
            (PageUp, "pageup ctrl-u", "earlier messages"),
            (PageDown, "pagedown ctrl-d", "later messages"),
            (Search, "/", "find a member"),
            (Befriend, "f", "add or remove a friend"),
            (ToggleBlock, "b", "block or unblock"),
            (OpenInbox, "i", "inbox"),
            (ToLibrary, "shift-l", "library"),
            (Shelf, "shift-m", "my shelf"),
            (OpenShared, "shift-s", "shared with me"),
            (Train, "shift-t", "the built-in problems"),
            (OpenAccount, "a", "password, keys, terminal"),
            (Palette, "ctrl-p ctrl-k", "command palette"),
            (Cancel, "esc", "back to the room"),
            (Leave, "q", "quit"),
        ],
        Mode::Chatting => &[
            (Open, "enter", "send"),
            (Complete, "tab", "complete an @name"),
            (PageUp, "pageup", "earlier messages"),
            (PageDown, "pagedown", "later messages"),
            (Cancel, "esc", "stop typing"),
        ],
        Mode::Inbox => &[
            (Up, "up k", "row above"),
            (Down, "down j", "row below"),
            (PageUp, "pageup ctrl-u", "page up"),
            (PageDown, "pagedown ctrl-d", "page down"),
            (First, "home g", "newest"),
            (Last, "end shift-g", "oldest"),
            (Open, "enter right l", "open, answer or accept"),
            (Delete, "d delete", "decline a request"),
            (Cancel, "esc q i", "back"),
        ],
        Mode::Library => {
            &[(Share, "h", "share, from my shelf"), (Rename, "n", "rename, on my shelf")]
        }
        Mode::Everywhere => {
            &[(ToClub, "ctrl-x f6", "the club, or back"), (OpenInbox, "f7", "inbox")]
        }
        _ => &[],
    }
}
