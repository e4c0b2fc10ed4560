//! The keys that only a club's member has.

use super::Mode;
use super::defaults::Table;
use crate::ui::action::Action::*;

pub fn club_keys(mode: Mode) -> Table {
    match mode {
        Mode::Club => &[
            (Up, "up k", "row above"),
            (Down, "down j", "row below"),
            (First, "home g", "the room"),
            (Last, "end shift-g", "last row"),
            (NextPane, "tab backtab", "members, or games"),
            (Open, "enter", "write, watch or join"),
            (Write, "m", "write a message"),
            (Seek, "s", "seek a game, or stop"),
            (Challenge, "c", "challenge the member"),
            (Answer, "y", "answer a challenge, call"),
            (Call, "v", "call, or hang up"),
            (Mute, "u", "mute or unmute"),
            (OpenRanking, "shift-r", "rankings"),
            (OpenProfile, "p", "the member's page"),
            (OpenGames, "shift-f", "finished games"),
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
            (Delete, "d delete", "decline"),
            (Cancel, "esc q i", "back"),
        ],
        Mode::Live => &[
            (Write, "ctrl-t f3", "chat"),
            (Claim, "ctrl-d", "offer or accept a draw"),
            (Resign, "ctrl-r", "resign"),
            (Undo, "ctrl-u", "take back, or play on"),
            (Agree, "ctrl-g f4", "accept the count (Go)"),
            (ClaimWin, "ctrl-b", "claim a win by absence"),
            (Play, "ctrl-n", "rematch"),
            (Palette, "ctrl-k", "command palette"),
            (Cancel, "esc", "put down, or the club"),
        ],
        Mode::Watching => &[
            (Open, "enter", "chat, or view the game"),
            (Write, "m", "chat"),
            (Flip, "f", "flip the board"),
            (Palette, "ctrl-p ctrl-k", "command palette"),
            (Cancel, "esc q", "back"),
        ],
        Mode::Standings => &[
            (Up, "up k", "row above"),
            (Down, "down j", "row below"),
            (PageUp, "pageup ctrl-u", "page up"),
            (PageDown, "pagedown ctrl-d", "page down"),
            (First, "home g", "first row"),
            (Last, "end shift-g", "last row"),
            (Open, "enter right l", "the member, or the game"),
            (NextGame, "tab", "next game's ranking"),
            (PreviousGame, "backtab", "previous game's ranking"),
            (ToggleEndgame, "e", "endgames, or whole games"),
            (MoreGames, "+ =", "raise the minimum"),
            (FewerGames, "hyphen", "lower the minimum"),
            (Cancel, "esc q left h", "back"),
        ],
        Mode::Viewer => &[(Present, "shift-b", "present to the club")],
        Mode::Moving => &[(Mark, "ctrl-e", "mark, while presenting")],
        Mode::Library => {
            &[(Share, "h", "share, from my shelf"), (Rename, "n", "rename, on my shelf")]
        }
        Mode::Everywhere => &[
            (ToClub, "ctrl-x f6", "the club, or back"),
            (OpenInbox, "f7", "inbox"),
            (Answer, "f8", "answer a challenge, call"),
        ],
        _ => &[],
    }
}
