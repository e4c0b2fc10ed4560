//! A record and its moves in words, for the browser and for `kifu show` alike.

use super::{Cursor, Field, Header, NodeId, Step, Tree, key};
use crate::game::{Game, GameKind, Notation, Outcome, Side};

impl Header<'_> {
    /// The player's name, or else the side's colour.
    pub fn name(&self, side: Side) -> String {
        self.get(Field::Player(side)).map_or_else(|| self.game.side_name(side), str::to_owned)
    }

    /// The player's rank and rating, as far as the name does not already say them.
    pub fn standing(&self, side: Side) -> String {
        let name = self.get(Field::Player(side)).unwrap_or_default();
        let parts = [Field::Rank(side), Field::Rating(side)].map(|field| self.get(field));
        Vec::from_iter(parts.into_iter().flatten().filter(|part| !name.contains(part))).join(" ")
    }

    /// `Honinbo Shusaku 4d – Gennan Inseki 8d`, if either player is known.
    pub fn pairing(&self) -> Option<String> {
        Side::BOTH.into_iter().find_map(|side| self.get(Field::Player(side)))?;
        let player =
            |side| format!("{} {}", self.name(side), self.standing(side)).trim_end().to_owned();
        Some(Side::BOTH.map(player).join(" – "))
    }

    /// The title, or else the event.
    pub fn headline(&self) -> Option<&str> {
        self.get(Field::Title).or(self.get(Field::Event))
    }

    /// The result as written, and who won if that does not say.
    pub fn verdict(&self) -> Option<String> {
        let written = self.get(Field::Result).filter(|&result| result != "*");
        let outcome = self.winner.map(|outcome| match outcome {
            Outcome::Win(side) => format!("{} wins", self.game.side_name(side)),
            Outcome::Draw => "Draw".to_owned(),
        });
        match (written, outcome) {
            // Shogi's end markers say how the game ended, and name no side.
            (Some(marker), Some(outcome))
                if self.game == GameKind::Shogi && !marker.contains("手の") =>
            {
                Some(format!("{outcome} ({marker})"))
            }
            (written, outcome) => written.map(str::to_owned).or(outcome),
        }
    }

    /// The result in at most seven columns: `B+2.5`, or else `1-0` with the first player first.
    pub fn score(&self) -> Option<&str> {
        let short = self
            .get(Field::Result)
            .filter(|result| result.len() <= 7 && result.is_ascii() && result.contains('+'));
        short.or(self.winner.map(|it| if it == Outcome::Draw { "draw" } else { it.score() }))
    }
}

/// A node as a score sheet has it.
pub struct Caption {
    /// `27`, or `13.` where a move and its reply share a number. Empty for a node with no move.
    pub number: String,
    /// Whether the move is the second under its number.
    pub is_reply: bool,
    /// Who moves, in a game whose sides need not alternate.
    pub mover: Option<Side>,
    /// With its annotation glyphs.
    pub text: String,
}

impl Caption {
    pub fn new<G: Game>(
        tree: &Tree<G>,
        cursor: &mut Cursor<G>,
        node: NodeId,
        notation: Notation,
    ) -> Self {
        let bare = |text: &str| Self {
            number: String::new(),
            is_reply: false,
            mover: None,
            text: text.to_owned(),
        };
        let mv = match tree.step(node) {
            Step::Move(mv) => *mv,
            Step::Unread(text) | Step::End(text) => return bare(text),
            Step::Pause if node == NodeId::ROOT => return bare("Start"),
            Step::Pause if tree.setup(node).is_some() => {
                return bare("Setup");
            }
            Step::Pause => return bare("Note"),
        };
        let mut caption = Self::of_move(&cursor.position_before(tree, node), mv, notation);
        caption.text.extend(tree.extra(node, key::GLYPH).iter().map(|number| glyph(number)));
        caption.text.extend(judgement(tree, node).filter(|_| G::PLACES_STONES));
        caption
    }

    pub fn of_move<G: Game>(before: &G, mv: G::Move, notation: Notation) -> Self {
        let (mover, pairs) = (before.mover(mv), G::KIND.numbers_pairs());
        Self {
            number: format!("{}{}", before.move_number(), if pairs { "." } else { "" }),
            is_reply: pairs && mover == Side::Second,
            mover: Some(mover).filter(|_| G::PLACES_STONES),
            text: before.write_move(mv, notation),
        }
    }

    /// `B Q16`, or just `Nf3`.
    pub fn with_mover(&self) -> String {
        format!("{}{}", self.mover.map_or("", |side| ["B ", "W "][side]), self.text)
    }
}

/// The sign for SGF's judgement of a move.
fn judgement<G: Game>(tree: &Tree<G>, node: NodeId) -> Option<&'static str> {
    let signs = [("BM", ["?", "??"]), ("TE", ["!", "!!"]), ("DO", ["?!"; 2]), ("IT", ["!?"; 2])];
    signs
        .into_iter()
        .find_map(|(name, signs)| Some(signs[usize::from(tree.extra(node, name).first()? == "2")]))
}

/// Many terminal fonts lack the printed signs, so most are spelled out.
fn glyph(number: &str) -> String {
    let sign = match number.parse().unwrap_or(0) {
        judgement @ 1..=6 => return ["!", "?", "!!", "??", "!?", "?!"][judgement - 1].to_owned(),
        7 | 8 => "only move",
        10..=12 => "=",
        13 => "unclear",
        14 => "+=",
        15 => "=+",
        16 => "+/-",
        17 => "-/+",
        18 | 20 => "+-",
        19 | 21 => "-+",
        22 | 23 => "zugzwang",
        32 | 33 => "development",
        36 | 37 => "initiative",
        40 | 41 => "attack",
        44 | 45 => "compensation",
        132 | 133 => "counterplay",
        136..=139 => "time trouble",
        140 => "the idea",
        142 => "better",
        143 => "worse",
        146 => "N",
        _ => return format!(" ${number}"),
    };
    format!(" {sign}")
}
