//! A record and its moves in words, for the browser and for `kifu show` alike.

use super::{Cursor, Field, Header, NodeId, Notes, Step, Tree, glyph};
use crate::game::{Game, GameKind, Notation, Outcome, Side};
use crate::text;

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

    pub fn deletion_notice(&self) -> Option<String> {
        self.is_deleted.then(|| "marked for deletion".to_owned())
    }

    /// The result as written, and who won if that does not say.
    pub fn verdict(&self) -> Option<String> {
        let written = self.get(Field::Result).filter(|&result| result != "*");
        if let Some(score) = self.go_score().filter(|score| !score.ends_with('+')) {
            return Some(score);
        }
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

    /// The result in a few columns: in Go `B+R` or `W+2.5`, and else `1-0` with the first player first.
    pub fn score(&self) -> Option<String> {
        let score = |it: Outcome| if it == Outcome::Draw { "draw" } else { it.score() }.to_owned();
        self.go_score().or(self.winner.map(score))
    }

    /// As SGF writes it, in whatever words the record has it. `B+` if they do not say how.
    fn go_score(&self) -> Option<String> {
        const WAYS: [(&str, &[&str]); 3] = [
            ("R", &["+r", "resign", "中押", "中盘", "中盤", "불계", "投了"]),
            ("T", &["+t", "time", "時間", "时间", "超时", "超時", "시간"]),
            ("F", &["+f", "forfeit", "反則", "不戦", "弃权", "반칙", "기권"]),
        ];
        let (GameKind::Go, Some(Outcome::Win(side))) = (self.game, self.winner) else {
            return None;
        };
        let written = text::narrow(self.get(Field::Result).unwrap_or_default()).to_lowercase();
        let written = written.replace("+ ", "+").replace(',', ".");
        let way = WAYS.iter().find(|way| way.1.iter().any(|words| written.contains(words)));
        // A margin in other words may be in stones and not points, or have a fraction.
        let margin = written.split_once('+').map(|(_, rest)| rest.trim());
        let margin =
            margin.and_then(|it| it.parse::<f32>().ok()).filter(|it| (0.0..1000.0).contains(it));
        let how = way.map(|way| way.0.to_owned()).or(margin.map(|margin| margin.to_string()));
        Some(format!("{}+{}", ["B", "W"][side], how.unwrap_or_default()))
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
    /// Its glyphs are in ASCII.
    pub fn new<G: Game>(
        tree: &Tree<G>,
        cursor: &mut Cursor<G>,
        node: NodeId,
        notation: Notation,
    ) -> Self {
        Self::with_signs(tree, cursor, node, notation, false)
    }

    pub fn with_signs<G: Game>(
        tree: &Tree<G>,
        cursor: &mut Cursor<G>,
        node: NodeId,
        notation: Notation,
        has_signs: bool,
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
        caption.text += &Self::glyphs(tree, node, has_signs);
        caption
    }

    /// A judgement of the move stands first, against it.
    pub fn glyphs<G: Game>(tree: &Tree<G>, node: NodeId, has_signs: bool) -> String {
        let glyphs = tree.notes(node).into_iter().flat_map(Notes::glyphs);
        let mut glyphs = Vec::from_iter(glyphs.map(|it| glyph::written(it, has_signs)));
        glyphs.sort_by_key(|glyph| glyph.starts_with(' '));
        glyphs.concat()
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

    /// As running text has it: `12. Nf3`, and for a reply `Nc6` or, where the text `resumes`, `12… Nc6`.
    /// There Go names the mover: `Black 53. N12`.
    pub fn in_text(&self, resumes: bool) -> [String; 2] {
        let number = match self.number.trim_end_matches('.') {
            "" => String::new(),
            number if let Some(side) = self.mover.filter(|_| resumes) => {
                format!("{} {number}. ", GameKind::Go.side_name(side))
            }
            number if !self.is_reply => format!("{number}. "),
            number if resumes => format!("{number}… "),
            _ => String::new(),
        };
        [number, self.text.clone()]
    }

    /// Moves that follow a position, as running text. Only the first has a number unless moves are
    /// counted in pairs.
    pub fn line<G: Game>(start: &G, moves: &[G::Move], notation: Notation) -> Vec<[String; 2]> {
        let mut position = start.clone();
        let words = moves.iter().enumerate().map(|(place, &mv)| {
            let caption = Self { mover: None, ..Self::of_move(&position, mv, notation) };
            position.play(mv);
            let [number, text] = caption.in_text(place == 0);
            [if place == 0 || G::KIND.numbers_pairs() { number } else { String::new() }, text]
        });
        words.collect()
    }

    /// `B Q16`, or just `Nf3`.
    pub fn with_mover(&self) -> String {
        format!("{}{}", self.mover.map_or("", |side| ["B ", "W "][side]), self.text)
    }
}

/// A comment, ready to be wrapped. It keeps its lines, but for those that PGN breaks in the middle of a sentence.
pub fn prose(text: &str, game: GameKind) -> String {
    let mut prose = String::new();
    for line in text.lines().map(text::printable) {
        let is_open = prose.ends_with(|c: char| !".:!?\n".contains(c));
        let goes_on = line.starts_with(|c: char| c.is_alphanumeric() || c == '(');
        prose.extend(
            (!prose.is_empty()).then_some(if game == GameKind::Chess && is_open && goes_on {
                ' '
            } else {
                '\n'
            }),
        );
        prose += line.trim_end();
    }
    prose
}
