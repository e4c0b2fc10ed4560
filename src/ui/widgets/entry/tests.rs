//! Enters moves in every game, on boards of every size and style.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use super::*;
use crate::board::{BoardSize, Depth, Look};
use crate::game::chess::{Chess, Variant};
use crate::game::go::Go;
use crate::game::shogi::Shogi;
use crate::game::xiangqi::Xiangqi;
use crate::game::{Game, PieceGame};

const SHOGI: &str = "4k4/9/9/2P6/9/9/9/9/4K4 b G2P 1";

/// The move that comes of the keys, or else the complaint. A word that is no key is typed.
fn entered<G: Draw>(position: &G, keys: &str) -> String {
    let look = Look::new(Depth::Rgb, false).unwrap();
    let board = Board::new(position, &look);
    let placed = (&board, Rect::new(0, 0, 52, 22));
    let mut entry = MoveEntry::new(placed, None, G::NOTATIONS[0]);
    for word in keys.split(' ') {
        use Action::*;
        let actions = [Left, Right, Up, Down, Open, Complete, Pass, Cancel];
        match actions.into_iter().find(|action| action.name() == word) {
            None => word.chars().for_each(|c| _ = entry.type_key(KeyCode::Char(c).into())),
            Some(action) => {
                if let Entered::Move(mv) = entry.act(action, placed) {
                    return position.write_move(mv, G::COORDINATES);
                }
            }
        }
    }
    entry.complaint.unwrap_or_default()
}

#[track_caller]
fn check<G: Draw>(position: G, cases: &[(&str, &str)]) {
    cases.iter().for_each(|&(keys, wanted)| assert_eq!(entered(&position, keys), wanted, "{keys}"));
}

#[test]
fn moves_are_typed_in_any_notation_and_completed() {
    check(
        Chess::default(),
        &[
            ("Nf3 open", "g1f3"),
            ("e2e4 open", "e2e4"),
            ("nf open", "g1f3"),
            ("ｅ４ open", "e2e4"),
            ("Qh5 open", "Cannot play Qh5: no piece can make it."),
            ("pass", "Only Go has passes."),
        ],
    );
    check(
        Xiangqi::default(),
        &[("炮二平五 open", "h2e2"), ("C2=5 open", "h2e2"), ("馬2進3 open", "h0g2")],
    );
    check(
        Shogi::default(),
        &[("76 open", "7g7f"), ("P-2f open", "2g2f"), ("7g complete open", "7g7f")],
    );
    let mut go = Go::default();
    go.play(go.read_move("D1").unwrap());
    check(
        go,
        &[
            ("q16 open", "pd"),
            ("pd open", "pd"),
            ("pas open", "pass"),
            ("pass", "pass"),
            ("d1 open", "D1 is illegal: the point is occupied."),
        ],
    );
}

#[test]
fn a_promotion_is_chosen_and_a_piece_is_dropped() {
    check(
        Chess::from_fen("k7/4P3/8/8/8/8/8/K7 w").unwrap(),
        &[("e8 open open", "e7e8q"), ("e8 open left open", "e7e8n")],
    );
    check(
        Shogi::from_fen(SHOGI).unwrap(),
        &[
            ("left left up open up open open", "7d7c+"),
            ("left left up open up open right open", "7d7c"),
            ("left left up open down open", "The piece cannot go there."),
            ("down down down down down left open up up open", "G*8h"),
        ],
    );
}

/// Every site can be clicked, reached by the arrows and seen to be highlighted.
fn can_be_pointed_at<G: Draw>(position: G) {
    let routes = Vec::from_iter(position.legal_moves().into_iter().flat_map(G::routes));
    let wanted = Vec::from_iter(routes.iter().flat_map(|route| [route.start(), route.to]));
    let looks = [(Depth::Rgb, false), (Depth::None, false), (Depth::None, true)];
    for (look, flipped) in looks.into_iter().zip([true, false, true]) {
        let look = Look::new(look.0, look.1).unwrap();
        for size in BoardSize::ALL.into_iter().take(if look.is_plain() { 1 } else { 4 }) {
            let board = Board { flipped, size, ..Board::new(&position, &look) };
            let area = Rect::from((Position::new(3, 2), board.fit(Size::new(99, 50))));
            let drawn = |highlights: &[(Site, Highlight)]| {
                let mut buffer = Buffer::empty(area);
                Board { highlights, ..board }.render(area, &mut buffer);
                buffer
            };
            let mut reached = Vec::from_iter(board.site_or_middle(None, area));
            for next in 0.. {
                let Some(&site) = reached.get(next) else { break };
                let ways = [Action::Left, Action::Right, Action::Up, Action::Down];
                let near = ways.map(|way| board.neighbour(site, way.direction().unwrap(), area));
                reached.extend(
                    near.into_iter()
                        .flatten()
                        .filter(|site| !reached.contains(site))
                        .collect::<Vec<_>>(),
                );
            }
            assert!(wanted.iter().all(|site| reached.contains(site)), "{size:?}");
            let bare = drawn(&[]);
            for site in [wanted[0], wanted[wanted.len() - 2]] {
                let lit = drawn(&[(site, Highlight::Cursor)]);
                let changed = area.positions().filter(|&at| bare[at] != lit[at]);
                let around =
                    changed.map(|at| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union).unwrap();
                let middle =
                    Position::new(around.x + around.width / 2, around.y + (around.height - 1) / 2);
                assert_eq!(board.site_at(middle, area), Some(site), "{size:?} {:?}", look.depth);
            }
        }
    }
}

#[test]
fn the_cursor_and_the_mouse_agree_with_the_drawing() {
    can_be_pointed_at(Go::new(crate::game::go::Size::new(7, 5).unwrap()));
    can_be_pointed_at(Xiangqi::default());
    can_be_pointed_at(Shogi::from_fen(SHOGI).unwrap());
    can_be_pointed_at(
        Chess::from_variant_fen("4k3/8/8/8/8/8/8/4K2R[NPP] w K", Variant::Crazyhouse).unwrap(),
    );
}
