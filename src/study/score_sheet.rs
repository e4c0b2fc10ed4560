//! Turns a game that was played in kifu into a record, with its players, date and result.

use super::{Match, Player};
use crate::game::{Cells, GameKind, Outcome, Refereed, Ruling, Shape, Side};
use crate::record::{Field, Header, NodeId, Record, Step, Tags, Tree};

impl<G: Refereed + Cells> Match<G> {
    /// `engine` names the computer. A person's name is left for them to fill in.
    pub fn record(&self, engine: &str) -> Record<G> {
        let (history, mut header, mut tree) =
            (self.history(), Header::new(G::KIND), Tree::default());
        for side in Side::BOTH {
            if let Player::Computer(strength) = self.players[side] {
                header.fill(Field::Player(side), format!("{engine} ({})", strength.name()));
            }
        }
        header.fill(Field::Date, jiff::ZonedDateTime::now().date().to_string());
        let last =
            history.moves().iter().fold(NodeId::ROOT, |node, &mv| tree.add(node, Step::Move(mv)));
        if G::PLACES_STONES {
            let Shape { columns, rows, .. } = history.start().shape();
            header.size = Some((columns, rows));
            header.komi = Some(history.komi);
        }
        if let (Some(ruling), Some(words)) = (self.ruling(), self.result()) {
            header.winner = ruling.outcome;
            header.fill(Field::Result, self.result_code(ruling));
            tree.notes_mut(last).add_comment(&format!("{words}."));
            if let Some(marker) = self.position().end_marker(ruling) {
                tree.add(last, Step::End(marker.into()));
            }
        }
        Record {
            header,
            tags: Tags::default(),
            start: history.start().clone(),
            tree,
            warnings: Vec::new(),
        }
    }

    fn result_code(&self, ruling: Ruling) -> String {
        match (G::KIND, ruling.outcome) {
            (GameKind::Shogi, _) | (_, None) => String::new(),
            (GameKind::Go, Some(Outcome::Draw)) => "0".to_owned(),
            (GameKind::Go, Some(Outcome::Win(side))) => {
                let margin =
                    self.count().map_or("R".to_owned(), |count| count.lead.abs().to_string());
                format!("{}+{margin}", ['B', 'W'][side])
            }
            (_, Some(outcome)) => outcome.score().to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Count;
    use crate::format::testing::{outline, read_one};
    use crate::format::{Format, Writing};
    use crate::game::History;
    use crate::game::go::{Go, Size};
    use crate::game::{PieceGame, chess::Chess, shogi::Shogi, xiangqi::Xiangqi};
    use crate::record::AnyRecord;

    fn played<G: Refereed>(start: G, moves: &str) -> Match<G> {
        let mut game = Match::new(History::new(start), [Player::Person; 2]);
        moves
            .split(' ')
            .for_each(|text| game.play(game.position().read_move(text).unwrap()).unwrap());
        game
    }

    /// Writes the game's record and reads it back.
    fn saved<G: Refereed + Cells>(game: &Match<G>, format: &str, winner: Side) -> Record<G>
    where
        Record<G>: TryFrom<AnyRecord> + Into<AnyRecord>,
    {
        let (record, writer) =
            (game.record("kifu"), Format::by_id(format).unwrap().writer.as_ref());
        let bytes = (writer.unwrap().write)(&record.clone().into(), &mut Writing::default());
        let read = read_one::<G>(bytes.unwrap());
        assert_eq!(
            (outline(&read), read.start.pieces()),
            (outline(&record), record.start.pieces())
        );
        assert_eq!(
            (read.header.winner, read.header.size),
            (Some(Outcome::Win(winner)), record.header.size)
        );
        assert!(read.header.date().is_some());
        read
    }

    #[test]
    fn every_game_survives_saving() {
        saved(
            &played(Chess::from_fen("k7/8/1K6/8/8/8/8/7R w").unwrap(), "Rh8"),
            "pgn",
            Side::First,
        );
        let mut xiangqi = played(Xiangqi::default(), "h2e2 h9g7");
        xiangqi.resign();
        saved(&xiangqi, "pgn", Side::Second);
        let mut shogi = played(Shogi::default(), "7g7f");
        shogi.resign();
        saved(&shogi, "kif", Side::First);
        let mut go = played(Go::new(Size::square(9).unwrap()), "E5 pass pass");
        go.settle(Count { lead: -6.5, dead_stones: Vec::new() });
        assert_eq!(go.result().unwrap(), "White wins by 6.5 points");
        assert_eq!(saved(&go, "sgf", Side::Second).header.get(Field::Result), Some("W+6.5"));
    }
}
