//! What the boards look like, and that they keep to their room.

use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::*;
use crate::game::Game;
use crate::game::PieceGame;
use crate::game::chess::{Chess, Variant};
use crate::game::go::{self, Go};
use crate::game::shogi::Shogi;
use crate::game::xiangqi::Xiangqi;
use crate::text::width;

const VIEWER: Size = Size::new(52, 22);
const PREVIEW: Size = Size::new(40, 20);
const AMPLE: Size = Size::new(90, 44);

fn look(depth: Depth, ascii: bool) -> Look {
    Look::new(depth, ascii).unwrap()
}

fn after<G: Game>(mut position: G, moves: &str) -> G {
    for text in moves.split(' ') {
        position.play(position.read_move(text).unwrap());
    }
    position
}

fn go(columns: u8, rows: u8, moves: &str) -> Go {
    after(Go::new(go::Size::new(columns, rows).unwrap()), moves)
}

fn xiangqi() -> Xiangqi {
    after(Xiangqi::default(), "h2e2 h7e7 e2e6")
}

fn shogi() -> Shogi {
    after(Shogi::default(), "7g7f 3c3d 8h2b+ 3a2b B*3c")
}

fn chess() -> Chess {
    after(Chess::default(), "e4 d5 Bb5+")
}

fn crazyhouse() -> Chess {
    after(Chess::new(Variant::Crazyhouse), "e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2")
}

/// Reads `NAME=value` words.
fn tags(words: &str) -> Tags {
    let mut tags = Tags::default();
    for (name, value) in words.split(' ').filter_map(|word| word.split_once('=')) {
        tags.push(name, value);
    }
    tags
}

fn drawn<G: Draw>(board: &Board<G>, room: Size) -> Buffer {
    let mut buffer = Buffer::empty(Rect::from((Default::default(), board.fit(room))));
    board.render(buffer.area, &mut buffer);
    buffer
}

/// The ASCII and plain boards, the coloured one in each room, and one flipped with letters.
fn gallery<G: Draw>(position: &G, marks: &str, rooms: &[Size]) -> String {
    let marks = tags(marks);
    let text = |look: &Look, room, flipped| {
        let board = Board { marks: Some(&marks), flipped, ..Board::new(position, look) };
        to_text(&drawn(&board, room))
    };
    let colour = look(Depth::Indexed, false);
    let mut pictures = vec![
        text(&look(Depth::Rgb, true), AMPLE, false),
        text(&look(Depth::None, false), AMPLE, false),
    ];
    assert!(pictures[0].is_ascii());
    pictures.extend(rooms.iter().map(|&room| text(&colour, room, false)));
    pictures.push(text(&Look { letters: true, ..colour }, VIEWER, true));
    pictures.join("\n")
}

#[test]
fn go_boards() {
    let marks = "TR=cc TR=aa SQ=dc CR=ba MA=ca SL=da M=cd L=ea L=fa LB=ha:12 LB=dd:7 LB=ia:黒 \
                 TB=ah:bi TW=ii:hh TR=zz LB=bad";
    let position = go(9, 9, "cc dc cd dd hh bh ff");
    insta::assert_snapshot!(gallery(&position, marks, &[Size::new(30, 12), VIEWER]));
}

#[test]
fn xiangqi_boards() {
    let position = after(xiangqi(), "a9a8 b2e2 a8a7 e6e5");
    insta::assert_snapshot!(gallery(&position, "", &[Size::new(30, 14), VIEWER, AMPLE]));
}

#[test]
fn shogi_boards() {
    let rooms = [Size::new(32, 12), Size::new(40, 21), VIEWER, AMPLE];
    insta::assert_snapshot!(gallery(&shogi(), "", &rooms));
}

#[test]
fn chess_boards() {
    let rooms = [PREVIEW, VIEWER, Size::new(50, 25), AMPLE];
    insta::assert_snapshot!(gallery(&chess(), "csl=Gd4,Rz9,é cal=Bg1f3", &rooms));
}

#[test]
fn crazyhouse_boards() {
    insta::assert_snapshot!(gallery(&crazyhouse(), "", &[PREVIEW, VIEWER]));
}

#[test]
fn the_usual_rooms_get_the_usual_sizes() {
    fn sizes<G: Draw>(position: G) -> [(u16, u16); 3] {
        let look = look(Depth::Rgb, false);
        [(PREVIEW, false), (VIEWER, true), (AMPLE, true)].map(|(room, coordinates)| {
            let size = Board { coordinates, ..Board::new(&position, &look) }.fit(room);
            (size.width, size.height)
        })
    }
    assert_eq!(sizes(Go::default()), [(39, 19), (43, 21), (80, 41)]);
    assert_eq!(sizes(xiangqi()), [(38, 19), (38, 21), (74, 41)]);
    assert_eq!(sizes(shogi()), [(38, 20), (49, 22), (85, 40)]);
    assert_eq!(sizes(chess()), [(40, 20), (42, 21), (82, 41)]);
    assert_eq!(sizes(Shogi::default()), sizes(shogi()));
    assert_eq!(sizes(Chess::new(Variant::Crazyhouse)), sizes(crazyhouse()));
}

#[test]
fn every_board_grows_with_its_room() {
    fn rows<G: Draw>(position: G) -> [u16; 4] {
        let look = look(Depth::Rgb, false);
        [22, 38, 46, 53].map(|rows| Board::new(&position, &look).fit(Size::new(170, rows)).height)
    }
    assert_eq!(rows(chess()), [21, 33, 41, 49]);
    assert_eq!(rows(xiangqi()), [21, 32, 41, 52]);
    assert_eq!(rows(shogi()), [22, 31, 40, 49]);
    assert_eq!(rows(go(13, 13, "aa")), [15, 29, 41, 41]);
}

#[test]
fn on_the_large_go_board_all_text_sits_on_its_lines_and_no_stone_erases_it() {
    let (position, look, marks) =
        (go(19, 19, "aa ba as"), look(Depth::Rgb, false), tags("LB=cb:x"));
    for rows in [38, 41] {
        let board = Board { marks: Some(&marks), ..Board::new(&position, &look) };
        let text = to_text(&drawn(&board, Size::new(92, rows)));
        let line = |start| text.lines().find(|line| line.starts_with(start)).unwrap();
        let column = |line: &str, sign| line.chars().position(|c| c == sign).unwrap();
        assert_eq!(text.lines().count(), usize::from(rows));
        assert!(text.starts_with("     A   B   C") && line("  1").contains("▐ ● ▌"), "{text}");
        assert_eq!([column(line(" 18"), 'x'), column(line(" 19"), '┬')], [column(&text, 'C'); 2]);
    }
}

#[test]
fn the_numbers_of_a_crowded_board_have_gaps_or_else_differ_in_shade() {
    let (position, look) = (go(2, 2, "aa pass ba"), look(Depth::Rgb, false));
    let numbers = &[((0, 0), 48), ((1, 0), 50)];
    let board = Board { numbers, coordinates: false, ..Board::new(&position, &look) };
    let room = Size::new(7, 2);
    let close = drawn(&board, Size { width: 5, ..room });
    assert_ne!(close[(2, 0)].bg, close[(3, 0)].bg, "{}", to_text(&close));
    assert_eq!(to_text(&drawn(&Board { is_crowded: true, ..board }, room)), " 48─50\n └──┘\n");
}

#[test]
fn an_arrow_differs_from_its_reverse_at_every_size() {
    let position = Chess::default();
    for look in [look(Depth::Rgb, false), look(Depth::None, true)] {
        for rows in [10, 22, 25, 33, 41, 49] {
            let [up, down] = ["cal=Ga3d6", "cal=Gd6a3"].map(tags).map(|marks| {
                drawn(
                    &Board { marks: Some(&marks), ..Board::new(&position, &look) },
                    Size::new(99, rows),
                )
            });
            assert!(up != down, "{rows}");
        }
    }
}

#[test]
fn colours_tell_the_sides_apart() {
    fn inks<G: Draw>(position: &G, cells: [(u16, u16); 2]) -> [(Color, Color); 2] {
        let buffer = drawn(&Board::new(position, &look(Depth::Indexed, false)), VIEWER);
        cells.map(|at| (buffer[at].fg, buffer[at].bg))
    }
    let indexed = |pairs: [(u8, u8); 2]| pairs.map(|(a, b)| (Color::Indexed(a), Color::Indexed(b)));
    assert_eq!(inks(&go(19, 19, "aa ca"), [(4, 1), (8, 1)]), indexed([(16, 137), (231, 137)]));
    assert_eq!(inks(&xiangqi(), [(2, 19), (2, 1)]), indexed([(124, 230), (230, 235)]));
    assert_eq!(inks(&shogi(), [(2, 19), (2, 3)]), indexed([(230, 235), (235, 230)]));
    assert_eq!(inks(&chess(), [(4, 19), (4, 1)]), indexed([(231, 231), (16, 16)]));
}

#[test]
fn chess_squares_show_the_last_move_check_and_marks() {
    let (position, look, marks) = (chess(), look(Depth::Rgb, false), tags("csl=Ya3,Bh6"));
    let buffer = drawn(&Board { marks: Some(&marks), ..Board::new(&position, &look) }, AMPLE);
    let ground = |file: u16, rank: u16| buffer[(2 + 10 * file, 5 * (8 - rank))].bg;
    let found =
        [ground(5, 1), ground(1, 5), ground(4, 8), ground(0, 3), ground(7, 6), ground(0, 1)];
    let expected = [
        Ink::MovedLight,
        Ink::MovedLight,
        Ink::Check,
        Ink::YellowMark,
        Ink::BlueMark,
        Ink::DarkSquare,
    ];
    assert_eq!(found, expected.map(|ink| look.theme[ink]));
}

#[test]
fn the_next_moves_at_a_fork_are_lettered_in_order() {
    let (position, look) = (go(5, 1, "aa"), look(Depth::None, true));
    let forks = ["ca", "pass", "ea"].map(|text| position.read_move(text).unwrap());
    let board = Board { forks: &forks, coordinates: false, ..Board::new(&position, &look) };
    assert_eq!(to_text(&drawn(&board, AMPLE)), "(X). a . c\n");
}

#[test]
fn a_flood_of_marks_is_drawn_at_once() {
    let (position, look) = (go(3, 1, "pass"), look(Depth::None, true));
    let marks = tags(&"TR=aa:ZZ ".repeat(200_000));
    let board = Board { marks: Some(&marks), coordinates: false, ..Board::new(&position, &look) };
    assert_eq!(to_text(&drawn(&board, AMPLE)), " ^ ^ ^\n");
}

#[test]
fn a_cropped_board_keeps_the_last_move_in_view() {
    let look = look(Depth::None, true);
    for (point, flipped) in ["aa", "Za", "zA", "ZZ"].into_iter().zip([false, true].repeat(2)) {
        let position = go(52, 52, point);
        let board = Board { flipped, ..Board::new(&position, &look) };
        assert!(!board.fits_whole(VIEWER));
        assert!(to_text(&drawn(&board, VIEWER)).contains("(X)"), "{point}");
    }
}

#[test]
fn the_fullest_hand_shows_on_the_smallest_board() {
    let position = Shogi::from_fen("4k4/9/9/9/9/9/9/9/9 b 2R2B4G4S4N4L18P 1").unwrap();
    let text = to_text(&drawn(&Board::new(&position, &look(Depth::Rgb, false)), Size::new(28, 11)));
    assert!(text.ends_with("飛2角2金4銀4桂4香4歩18\n"), "{text}");
}

#[test]
fn both_emblems_have_one_width() {
    for look in [look(Depth::Rgb, false), look(Depth::Ansi, false), look(Depth::Rgb, true)] {
        for emblem in [Go::emblem, Xiangqi::emblem, Shogi::emblem, Chess::emblem] {
            let [first, second] = Side::BOTH.map(|side| emblem(side, &look));
            assert_ne!(first, second);
            assert_eq!(first[0].width(), second[0].width());
        }
    }
}

/// Checks `fit` in every room, and draws each size that it gives, but only some of the crops.
fn sweep<G: Draw>(position: &G) {
    for look in [look(Depth::Rgb, false), look(Depth::None, false), look(Depth::None, true)] {
        let mut seen = std::collections::HashSet::new();
        for room in Rect::new(0, 0, 84, 42).positions().map(|at| Size::new(at.x, at.y)) {
            let board = Board { flipped: room.width % 2 == 1, ..Board::new(position, &look) };
            let size = board.fit(room);
            assert_eq!((overlap(size, room), board.fit(size)), (size, size));
            let is_sampled = [0, 1, 2, 9].contains(&room.height) && room.width % 20 < 5;
            if (board.fits_whole(room) || is_sampled) && seen.insert(size) {
                assert_stays_inside(&board, room, size);
            }
        }
    }
}

fn assert_stays_inside<G: Draw>(board: &Board<G>, room: Size, size: Size) {
    let untouched = Cell::new("?");
    let mut buffer =
        Buffer::filled(Rect::new(1, 1, room.width + 4, room.height + 4), Cell::new("?"));
    board.render(Rect::new(3, 2, room.width, room.height), &mut buffer);
    let inside = Rect::new(3, 2, size.width, size.height);
    for at in buffer.area.positions() {
        assert_eq!(buffer[at] != untouched, inside.contains(at), "{at} in {room}");
        assert!(at.x + 1 != inside.right() || width(buffer[at].symbol()) == 1, "{at} in {room}");
    }
}

#[test]
fn go_keeps_to_its_room() {
    for (columns, rows) in [(1, 1), (19, 19), (52, 3)] {
        sweep(&go(columns, rows, "aa ZZ"));
    }
}

#[test]
fn xiangqi_keeps_to_its_room() {
    sweep(&after(xiangqi(), "a9a8 i0i1"));
}

#[test]
fn shogi_keeps_to_its_room() {
    sweep(&after(shogi(), "9a9b"));
}

#[test]
fn chess_keeps_to_its_room() {
    sweep(&chess());
    sweep(&crazyhouse());
}
