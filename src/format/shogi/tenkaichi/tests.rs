//! Games in XML, under the usual names and under others.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::shogi::Shogi;
use crate::game::{Outcome, Side};
use crate::record::{FaultKind, Field};

const MOVES: &str = "7g7f 3c3d 8h2b+ 3a2b B*4e";
const GAME: &str = r#"<?xml version="1.0"?>
<kifu><sente>A &amp; B</sente>
  <move no="1" piece="8" from="77" to="76"/>
  <move no="2" piece="8" from="33" to="34"/>
  <move no="3" piece="3" from="88" to="22" promote="N"/>
  <move no="4" piece="5" from="31" to="22"/>
  <move no="5" piece="3" from="00" to="45"/>
</kifu>"#;

#[test]
fn reads_a_game() {
    let record = read_one::<Shogi>(GAME);
    assert_eq!((outline(&record).as_str(), record.warnings.len()), (MOVES, 0));
    assert_eq!(record.header.get(Field::Player(Side::First)), Some("A & B"));
    assert_eq!(read_all(GAME.repeat(2)).len(), 2);
}

#[test]
fn names_and_piece_numbers_are_learnt() {
    let rows = [
        (1, 76, 77, ""),
        (1, 34, 33, ""),
        (6, 22, 88, "N"),
        (4, 22, 31, ""),
        (6, 45, 0, ""),
        (1, 14, 13, ""),
    ];
    let rows = rows.iter().zip(1..).map(|((piece, to, from, promotion), ply)| {
        format!("<te><i>{ply}</i><k>{piece}</k><b>{to}</b><a>{from}</a><n>{promotion}</n></te>")
    });
    let record = read_one::<Shogi>(format!("<data>{}</data>", rows.collect::<String>()));
    assert_eq!(outline(&record), format!("{MOVES} 1c1d"));
}

#[test]
fn two_hundred_moves_are_a_draw() {
    let round = [(28, 38), (82, 72), (38, 28), (72, 82)]
        .map(|(from, to)| format!("<move piece='2' from='{from}' to='{to}'/>"));
    let game =
        |rounds| read_one::<Shogi>(format!("<kifu>{}</kifu>", round.concat().repeat(rounds)));
    assert_eq!(game(50).header.winner, Some(Outcome::Draw));
    assert_eq!(game(49).header.winner, None);
}

#[test]
fn a_file_cut_short_keeps_its_moves() {
    let record = read_one::<Shogi>(&GAME[..GAME.len() - 20]);
    assert_eq!(outline(&record), "7g7f 3c3d 8h2b+ 3a2b");
    assert_eq!(record.warnings[0].kind, FaultKind::Syntax);
}

#[test]
fn leaves_other_xml_alone() {
    assert_eq!(
        format_of("<graph><edge from='77' to='76'/><edge from='11' to='12'/></graph>"),
        None
    );
}
