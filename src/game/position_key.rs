//! A position as one number, which is the same however the position arose.
//!
//! Users' files keep these keys, so what goes into one must not change.

use smallvec::SmallVec;

use super::{Cells, EMPTY, Shape, Symmetry, scatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(pub u64);

impl PositionKey {
    pub fn of<G: Cells>(position: &G) -> Self {
        Self::turned(position, &[Symmetry::NONE])[0]
    }

    /// In Go it is also the same however the board is turned.
    pub fn of_any_turn<G: Cells>(position: &G) -> Self {
        let keys = Self::turned(position, position.shape().turns());
        keys.into_iter().min().unwrap_or(Self(0))
    }

    /// Those of the position when it is turned in each of these ways.
    pub fn turned<G: Cells>(position: &G, turns: &[Symmetry]) -> SmallVec<[Self; 8]> {
        let shape @ Shape { game, columns, rows } = position.shape();
        let facts = [game as u8, columns, rows, position.turn() as u8];
        let facts = facts.into_iter().chain(position.variant_name().bytes());
        let seed = facts.fold(position.hidden_state(), |all, fact| scatter(all) ^ u64::from(fact));
        let mut keys = SmallVec::<[Self; 8]>::from_elem(Self(scatter(seed)), turns.len());
        let contents = (0..shape.cells()).map(|cell| (cell, position.content(cell)));
        for (cell, content) in contents.filter(|it| it.1 != EMPTY) {
            for (key, &turn) in keys.iter_mut().zip(turns) {
                key.0 ^= scatter((shape.turned_cell(turn, cell) as u64) << 8 | u64::from(content));
            }
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};

    fn after<G: Cells>(moves: &str) -> G {
        let mut position = G::default();
        moves.split(' ').for_each(|text| position.play(position.read_move(text).unwrap()));
        position
    }

    #[test]
    fn the_order_of_moves_counts_only_where_it_changes_a_right() {
        let key = |moves| PositionKey::of(&after::<Chess>(moves));
        assert_eq!(key("d4 e6 c4"), key("c4 e6 d4"));
        assert_ne!(key("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6"), key("Nf3 Nf6"));
        assert_ne!(key("e4 a6 e5 d5"), key("e4 d5 e5 a6"));
        assert_ne!(key("e3 e5 e4"), key("e4 e5"));
    }

    #[test]
    fn only_go_is_turned() {
        let [one, other] = ["Q16 C4", "D4 R16"].map(after::<Go>);
        assert_ne!(PositionKey::of(&one), PositionKey::of(&other));
        assert_eq!(PositionKey::of_any_turn(&one), PositionKey::of_any_turn(&other));
        let [right, left] =
            ["h2e2", "b2e2"].map(|mv| PositionKey::of_any_turn(&after::<Xiangqi>(mv)));
        assert_ne!(right, left);
    }

    #[test]
    fn keys_are_as_they_were_stored() {
        let keys = [
            PositionKey::of_any_turn(&after::<Go>("Q16 C4")),
            PositionKey::of_any_turn(&after::<Xiangqi>("h2e2")),
            PositionKey::of_any_turn(&after::<Shogi>("7g7f 3c3d 8h2b+")),
            PositionKey::of_any_turn(&after::<Chess>("e4 a6 e5 d5")),
        ];
        assert_eq!(
            keys.map(|key| format!("{:016x}", key.0)),
            ["070baeb3a588b2ca", "ff53b2d5db19abdc", "7fdd64ef9716b847", "d03df9dbaab927d8"]
        );
    }
}
