//! Setting up a position of xiangqi.

use super::{Foul, Piece, Role, Square, Xiangqi};
use crate::game::arrange::in_check_out_of_turn;
use crate::game::{Arrange, Content, Game, Spot, owner, role_of};

impl Arrange for Xiangqi {
    const LETTERS: &'static str = "KABNRCP";

    fn cell_at(&self, (column, row): Spot) -> usize {
        Square::from_row(column, row).map_or(0, Square::index)
    }

    fn fill(&mut self, cell: usize, content: Content) {
        let role =
            role_of(content).and_then(|role| Role::from_letter(Self::LETTERS.chars().nth(role)?));
        let new =
            Square::all().nth(cell).zip(role.map(|role| Piece { side: owner(content), role }));
        let turn = self.turn;
        *self = Self::from_pieces(self.placed().filter(|it| it.0.index() != cell).chain(new));
        self.turn = turn;
    }

    fn afresh(&self) -> Self {
        let mut start = Self::from_pieces(self.placed());
        start.turn = self.turn;
        start
    }

    fn flaw(&self) -> Option<String> {
        let misplaced = self.placed().find_map(|(square, piece @ Piece { side, role })| {
            let (side, most) =
                (Self::KIND.side_name(side), Self::default().squares_of(piece).count());
            match self.squares_of(piece).count() > most {
                true if most == 1 => Some(format!("{side} has more than one {role}")),
                true => Some(format!("{side} has more than {most} {role}s")),
                false => (!can_reach(piece, square))
                    .then(|| format!("{side}'s {role} cannot reach {square}")),
            }
        });
        misplaced.or_else(|| match self.judge_king(!self.turn).err()? {
            Foul::KingsFacing => Some("the kings face each other".to_owned()),
            _ => Some(in_check_out_of_turn::<Self>(self.turn)),
        })
    }

    fn spot_name(&self, (column, row): Spot) -> String {
        Square::from_row(column, row).map(|square| square.to_string()).unwrap_or_default()
    }

    /// WXF's `E` and `H` are known too.
    fn piece_typed(letter: char) -> Option<Content> {
        let Piece { side, role } = Piece::from_fen_letter(letter)?;
        Self::pieces_of(side).nth(role as usize)
    }
}

fn can_reach(Piece { side, role }: Piece, square: Square) -> bool {
    let (file, rank) = (square.x(), square.rank_for(side));
    match role {
        Role::King => square.in_palace(side),
        Role::Advisor => square.in_palace(side) && (file + rank) % 2 == 1,
        Role::Elephant => rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2,
        Role::Pawn => square.across_river(side) || rank >= 3 && file % 2 == 0,
        Role::Horse | Role::Chariot | Role::Cannon => true,
    }
}
