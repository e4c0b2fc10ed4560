//! Turns a game that was played in kifu into a record, with its players, date and result.

use super::{Match, Player, mark_territory};
use crate::game::{Event, GameKind, Outcome, Reason, Refereed, Ruling, Side};
use crate::record::{Field, Header, NodeId, Record, Step, Tags, Tree};

impl<G: Refereed> Match<G> {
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
        let last = history.events().fold(NodeId::ROOT, |node, event| match event {
            Event::Move(mv) => tree.add(node, Step::Move(mv)),
            Event::Setup(setup) => {
                let node = tree.add(node, Step::Pause);
                tree.notes_mut(node).setup = Some(setup);
                node
            }
        });
        let mut tags = Tags::default();
        if let Some(go) = self.position().as_go() {
            header.size = Some((go.size().columns(), go.size().rows()));
            (header.komi, header.handicap) = (Some(go.conditions.komi), go.conditions.handicap);
            go.conditions.named_rules.iter().for_each(|rules| tags.push("RU", rules.sgf_name()));
        }
        if let Some(count) = self.count() {
            mark_territory(count, &mut tree.notes_mut(last).extra);
        }
        if let (Some(ruling), Some(words)) = (self.ruling(), self.result()) {
            header.winner = ruling.outcome;
            header.fill(Field::Result, self.result_code(ruling));
            tree.notes_mut(last).add_comment(&format!("{words}."));
            if let Some(marker) = self.position().end_marker(ruling) {
                tree.add(last, Step::End(marker.into()));
            }
        }
        Record { header, tags, start: history.origin().clone(), tree, warnings: Vec::new() }
    }

    fn result_code(&self, ruling: Ruling) -> String {
        match (G::KIND, ruling.outcome) {
            _ if let Some(count) = self.count() => count.result(),
            _ if ruling.reason == Reason::LongCycle => "Void".to_owned(),
            (GameKind::Shogi, _) | (_, None) => String::new(),
            (GameKind::Go, Some(Outcome::Draw)) => "0".to_owned(),
            (GameKind::Go, Some(Outcome::Win(side))) => {
                let how = match ruling.reason {
                    Reason::Resignation => 'R',
                    Reason::Time => 'T',
                    _ => 'F',
                };
                format!("{}+{how}", ['B', 'W'][side])
            }
            (_, Some(outcome)) => outcome.score().to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::format::testing::{outline, read_one};
    use crate::format::{Format, Writing};
    use crate::game::History;
    use crate::game::go::{Count, Go, Size};
    use crate::game::{PieceGame, chess::Chess, shogi::Shogi, xiangqi::Xiangqi};
    use crate::record::AnyRecord;
    use crate::study::Counted;

    fn played<G: Refereed>(start: G, moves: &str) -> Match<G> {
        let mut game = Match::new(History::new(start), [Player::Person; 2]);
        moves
            .split(' ')
            .for_each(|text| game.play(game.position().read_move(text).unwrap()).unwrap());
        game
    }

    /// Writes the game's record and reads it back.
    fn saved<G: Refereed>(game: &Match<G>, format: &str, winner: Side) -> Record<G>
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
        go.settle(Count::new(go.position(), [].into()));
        assert_eq!(go.result().unwrap(), "Black wins by 80 points");
        assert_eq!(saved(&go, "sgf", Side::First).header.get(Field::Result), Some("B+80"));
    }

    #[test]
    fn a_game_that_is_played_on_keeps_its_prisoners_across_a_setup() {
        let record = read_one::<Go>("(;SZ[5]RU[Japanese];B[ba];W[aa];B[ab];AB[cc];B[dd])");
        let mut game = Match::new(History::at(&record, record.node_after(9)), [Player::Person; 2]);
        (0..2).for_each(|_| game.play(game.position().pass().unwrap()).unwrap());
        game.settle(Count::new(game.position(), [].into()));
        let read = saved(&game, "sgf", Side::First);
        let recount = Counted::at(&read, read.node_after(9));
        assert_eq!(
            (read.header.get(Field::Result), &*recount.count.result()),
            (Some("B+22"), "B+22")
        );
        assert!(recount.is_marked() && read.tags.first("RU") == Some("Japanese"));
    }
}
