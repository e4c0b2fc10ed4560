//! The words that end a record of shogi, such as 投了. Each speaks of the side to move, and so says
//! who has won without naming them.

use Verdict::*;

use crate::game::{Outcome, Reason, Ruling, Side};

/// The mover is the side to move after the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    MoverLoses,
    MoverWins,
    /// The mover loses a game, but a problem has no loser.
    Mate,
    /// A draw, unless one side checked throughout.
    Repetition,
    Draw,
    Undecided,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Marker {
    /// The word that ends a line of a record.
    pub kif: &'static str,
    /// The word in CSA, without its `%`, and in JKF.
    pub csa: Option<&'static str>,
    pub english: &'static str,
    pub verdict: Verdict,
}

pub const FOUL_BY_MOVER: Marker =
    Marker::new("反則負け", Some("ILLEGAL_MOVE"), "Illegal move", MoverLoses);
/// CSA names the offender instead: `+ILLEGAL_ACTION`.
pub const FOUL_BY_OPPONENT: Marker = Marker::new("反則勝ち", None, "Illegal move", MoverWins);

pub const DECLARATION: Marker =
    Marker::new("入玉勝ち", Some("KACHI"), "Entering king declared", MoverWins);

/// Of the markers with one CSA word, the first is the usual one.
pub static MARKERS: &[Marker] = &[
    Marker::new("投了", Some("TORYO"), "Resignation", MoverLoses),
    Marker::new("詰み", Some("TSUMI"), "Checkmate", Mate),
    Marker::new("詰", Some("TSUMI"), "Checkmate", Mate),
    Marker::new("切れ負け", Some("TIME_UP"), "Loss on time", MoverLoses),
    Marker::new("時間切れ", Some("TIME_UP"), "Loss on time", MoverLoses),
    Marker::new("Time-up", Some("TIME_UP"), "Loss on time", MoverLoses),
    Marker::new("接続切れ", None, "Connection lost", MoverLoses),
    FOUL_BY_MOVER,
    FOUL_BY_OPPONENT,
    DECLARATION,
    Marker::new("千日手", Some("SENNICHITE"), "Repetition", Repetition),
    Marker::new("持将棋", Some("JISHOGI"), "Impasse", Draw),
    Marker::new("引き分け", Some("HIKIWAKE"), "Draw", Draw),
    Marker::new("最大手数", Some("MAX_MOVES"), "Move limit reached", Draw),
    Marker::new("中断", Some("CHUDAN"), "Game suspended", Undecided),
    Marker::new("封じ手", Some("CHUDAN"), "Sealed move", Undecided),
    Marker::new("不戦勝", None, "Forfeit", MoverWins),
    Marker::new("不戦敗", None, "Forfeit", MoverLoses),
    Marker::new("不詰", Some("FUZUMI"), "No mate", Undecided),
    Marker::new("待った", Some("MATTA"), "Move taken back", Undecided),
    Marker::new("エラー", Some("ERROR"), "Stopped by an error", Undecided),
];

impl Marker {
    const fn new(
        kif: &'static str,
        csa: Option<&'static str>,
        english: &'static str,
        verdict: Verdict,
    ) -> Self {
        Self { kif, csa, english, verdict }
    }

    pub fn from_kif(word: &str) -> Option<&'static Self> {
        MARKERS.iter().find(|marker| marker.kif == word)
    }

    /// The one for a game that has ended so, with `mover` to move.
    pub fn of(ruling: Ruling, mover: Side) -> Option<&'static Self> {
        let mover_wins = ruling.outcome == Some(Outcome::Win(mover));
        let usual = |verdict| MARKERS.iter().find(|marker| marker.verdict == verdict);
        match ruling.reason {
            Reason::Mate | Reason::Stalemate => usual(Mate),
            Reason::Repetition => usual(Repetition),
            Reason::PerpetualCheck | Reason::FalseDeclaration => {
                Some(if mover_wins { &FOUL_BY_OPPONENT } else { &FOUL_BY_MOVER })
            }
            Reason::Declaration => Some(&DECLARATION),
            Reason::Agreement => Self::from_kif("引き分け"),
            Reason::MoveLimit => Self::from_kif("最大手数"),
            Reason::Time => Self::from_kif("切れ負け"),
            Reason::Absence => Self::from_kif("接続切れ"),
            Reason::Forfeit => Self::from_kif(if mover_wins { "不戦勝" } else { "不戦敗" }),
            _ => usual(MoverLoses).filter(|_| !mover_wins),
        }
    }

    /// Who wins by the marker alone, without a look at the board.
    pub fn winner(&self, mover: Side) -> Option<Outcome> {
        match self.verdict {
            MoverLoses | Mate => Some(Outcome::Win(!mover)),
            MoverWins => Some(Outcome::Win(mover)),
            Repetition | Draw => Some(Outcome::Draw),
            Undecided => None,
        }
    }
}
