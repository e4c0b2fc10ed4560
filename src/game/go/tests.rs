//! The rules of Go, in diagrams.

use super::*;

const BLACK: Side = Side::First;
const WHITE: Side = Side::Second;

/// A position from rows of `X`, `O` and `.`, with Black to play.
pub fn diagram(picture: &str) -> Go {
    let rows = Vec::from_iter(picture.split_whitespace());
    let mut go = Go::new(Size::new(rows[0].len() as u8, rows.len() as u8).unwrap());
    let mut setup = Setup::default();
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let stone = "XO".find(letter).map(|index| Side::BOTH[index]);
            setup.points.push((Point { x, y }, stone));
        }
    }
    go.set_up(&setup);
    go
}

fn play(go: &mut Go, text: &str) -> Result<(), Foul> {
    let mv = go.read_move(text).unwrap();
    let verdict = go.judge(mv);
    go.play(mv);
    verdict
}

#[test]
fn one_move_captures_several_groups() {
    let mut go = diagram(
        "OOOX.
         OX.OX
         OOOX.
         XXX.O",
    );
    assert_eq!(play(&mut go, "C3"), Ok(()));
    let expected = diagram(
        "...X.
         .XX.X
         ...X.
         XXX.O",
    );
    assert_eq!(go.pieces(), expected.pieces());
    assert_eq!([go.prisoners(BLACK), go.prisoners(WHITE)], [8, 0]);
}

#[test]
fn suicide_is_a_foul_and_removes_the_group() {
    let mut go = diagram(
        "X.O
         OO.",
    );
    assert_eq!(play(&mut go, "B2"), Err(Foul::Suicide));
    assert_eq!(go.pieces(), "..O/OO.");
    assert_eq!(go.prisoners(WHITE), 2);
}

#[test]
fn a_ko_may_be_retaken_only_after_another_move() {
    let mut go = diagram(
        ".XO..
         XO.O.
         .XO..",
    );
    assert_eq!(play(&mut go, "C2"), Ok(()));
    assert_eq!(play(&mut go.clone(), "B2"), Err(Foul::Ko));
    for text in ["E1", "pass", "B2"] {
        assert_eq!(play(&mut go, text), Ok(()));
    }
    assert_eq!(go.pieces(), ".XO../XO.O./.XO.O");
}

#[test]
fn a_snapback_is_not_a_ko() {
    let mut go = diagram(
        "O.XO.
         XOOO.
         X....",
    );
    assert_eq!(play(&mut go, "B3"), Ok(()));
    assert_eq!(play(&mut go, "A3"), Ok(()));
    assert_eq!(go.pieces(), "O..O./XOOO./X....");
}

#[test]
fn a_move_overwrites_its_point_and_does_nothing_off_the_board() {
    let mut go = diagram("O..");
    assert_eq!(play(&mut go, "aa"), Err(Foul::Occupied));
    assert_eq!(play(&mut go, "ZZ"), Err(Foul::OffBoard));
    assert_eq!((go.pieces().as_str(), go.move_number()), ("X..", 3));
}

#[test]
fn a_group_may_fill_the_largest_board() {
    let mut go = diagram(&format!("{} ", "O".repeat(52)).repeat(52).replacen('O', ".", 1));
    assert_eq!(play(&mut go, "aa"), Ok(()));
    assert_eq!(go.prisoners(BLACK), 52 * 52 - 1);
}

#[test]
fn setup_captures_nothing_and_sides_need_not_alternate() {
    let mut go = diagram("XO.X");
    let points = vec![(Point { x: 3, y: 0 }, None), (Point { x: 99, y: 99 }, Some(BLACK))];
    go.set_up(&Setup { points, turn: Some(WHITE) });
    assert_eq!((go.pieces().as_str(), go.turn()), ("XO..", WHITE));
    let pass = Move { side: BLACK, point: None };
    go.play(pass);
    assert_eq!((go.last_move(), go.turn()), (Some(pass), WHITE));
}

#[test]
fn moves_are_read_and_written_in_both_notations() {
    let go = Go::default();
    for (text, expected) in [("q16", ["Q16", "pd"]), ("as", ["A1", "as"]), ("tt", ["pass"; 2])] {
        let mv = go.read_move(text).unwrap();
        assert_eq!([Notation::Gtp, Notation::Sgf].map(|style| go.write_move(mv, style)), expected);
    }
    assert_eq!(go.read_move("I3"), Err(MoveError::Syntax));
    let large = Go::new(Size::square(21).unwrap());
    assert_eq!(large.read_move("tt").unwrap().point, Some(Point { x: 19, y: 19 }));
}

pub fn under(rules: Rules, picture: &str) -> Go {
    diagram(picture).under(Conditions { named_rules: Some(rules), ..Conditions::default() })
}

#[test]
fn some_rules_allow_the_suicide_of_several_stones() {
    use Rules::*;
    let verdicts = |picture| {
        [Japanese, Chinese, Aga, NewZealand, Ing, TrompTaylor]
            .map(|rules| play(&mut under(rules, picture), "B2").is_ok())
    };
    assert_eq!(verdicts("X.O OO."), [false, false, false, true, true, true]);
    assert_eq!(verdicts("O.O OO."), [false, false, false, true, false, false]);
}

/// Black sends two, White takes them, and Black takes one back: the board is as it was, with White to
/// move. That situation is new unless White has passed in it.
#[test]
fn superko_forbids_an_earlier_board_or_an_earlier_situation() {
    let verdicts = |moves: &str| {
        [Rules::Japanese, Rules::Chinese, Rules::Aga].map(|rules| {
            let mut go = under(rules, ".X.O. XOOO. X....");
            moves.split(' ').map(|text| play(&mut go, text)).reduce(Result::and).unwrap()
        })
    };
    assert_eq!(verdicts("C3 A3 B3"), [Ok(()), Err(Foul::Superko), Ok(())]);
    assert_eq!(verdicts("pass pass C3 A3 B3"), [Ok(()), Err(Foul::Superko), Err(Foul::Superko)]);
}

#[test]
fn a_long_past_is_dropped_without_recursion() {
    let mut go = under(Rules::Chinese, "..");
    (0..200_000).for_each(|_| play(&mut go, "pass").unwrap());
}
