//! PSN, PlayOK and BrainKing, in every spelling of moves.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::Side::{First, Second};
use crate::game::shogi::Shogi;
use crate::game::{Game, Outcome};
use crate::record::{FaultKind, Field, NodeId, Record};

const TAGS: &str = "[sente \"ann\"]\n[Gote \"bob\"]\n[Date \"19/07/2013\"]\n";
const MOVES: &str = "7g7f 3c3d 8h2b+ 3a2b 6i5h B*4e";
const LIST: &str = "1. P7f P3d\n2. Bx2b+ Sx2b\n3. G65h B*4e\n";

fn read(text: &str) -> Record<Shogi> {
    read_one(text)
}

fn psn(moves: &str) -> Record<Shogi> {
    read(&format!("{TAGS}{moves}"))
}

fn page(details: &str, moves: &str) -> String {
    let cells: String = moves.split(' ').map(|word| format!("<td><a>{word}</a></td>")).collect();
    format!(
        "<!DOCTYPE html>\n<html><title>BrainKing</title><script>if (a<b) {{ x(\"1. P2f\")</script>\
         {details}<table>{cells}</table><p>Back (to the top), page 2 of all my games, or h1</p></html>"
    )
}

#[test]
fn every_spelling_gives_the_same_moves() {
    for moves in [
        "P7g-7f P3c-3d B8hx2b+ S3ax2b G6i-5h B'4e",
        "1.P-7f 2.P-3d 3.Bx2b+ 4.Sx2b 5.G6i-5h 6.B*4e",
        "1.P76 P34 2.Bx22+ Sx22 3.G6958 B'45",
        "1.7g7f 2.3c3d 3.8h2b+ 4.3a2b 5.6i5h 6.B*4e",
        "1. Pc3-c4 Pg7-g6 2. Bb2xh8+ Sg9xh8 3. Gd1-e2 B*f5",
        "1. c4 g6 2. Bxh8+ Sxh8 3. Gde2 B*f5",
        "1. 7f 3d 2. Bx2b+ Sx2b 3. G65h B*4e",
    ] {
        let record = psn(moves);
        assert_eq!((outline(&record).as_str(), &record.warnings[..]), (MOVES, &[][..]), "{moves}");
        assert_eq!(record.header.get(Field::Player(First)), Some("ann"));
    }
}

#[test]
fn reads_times_comments_variations_and_endings() {
    let record = psn("1.P-7f (01:02 / 01:00:03) {good} ({or} 1.P-2f Interrupt)\n2.Resigns (0:01)");
    assert_eq!(outline(&record), "7g7f {good} (2g2f <中断>) <投了>");
    let first = record.tree.next(NodeId::ROOT).unwrap();
    assert_eq!(record.tree.extra(first, "seconds"), ["62"]);
    assert_eq!(record.tree.extra(first, "total_seconds"), ["3603"]);
    assert_eq!(record.warnings, []);
}

#[test]
fn finds_the_winner() {
    for (end, winner) in [
        ("2.Resigns", Some(Outcome::Win(First))),
        ("2.DeclarationWin", Some(Outcome::Win(Second))),
        ("2.MaxMovesDraw", Some(Outcome::Draw)),
        ("2.Adjourned", None),
        ("0-1", Some(Outcome::Win(Second))),
    ] {
        let record = psn(&format!("1.7g7f {end}"));
        assert_eq!((record.header.winner, record.warnings), (winner, vec![]), "{end}");
    }
}

#[test]
fn a_handicap_is_named_or_drawn() {
    let board = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
    for tag in ["[Handicap \"Two pieces\"]".to_owned(), format!("[SFEN \"{board}\"]")] {
        let record = psn(&format!("{tag}\n1. ... S-6b 2.P-7f"));
        assert_eq!((record.header.handicap, outline(&record).as_str()), (2, "7a6b 7g7f"));
    }
}

#[test]
fn faults_are_kept_and_reported() {
    for (moves, expected, kind) in [
        ("P-7f P-3z P-2f", "7g7f \"P-3z\" \"P-2f\"", FaultKind::Syntax),
        ("P-7f oh dear P-3d", "7g7f {oh dear} 3c3d", FaultKind::Syntax),
        ("G-5h", "\"G-5h\"", FaultKind::AmbiguousMove),
        ("P7g-7e", "7g7e", FaultKind::IllegalMove),
        ("P-7f (P-2f", "7g7f (2g2f)", FaultKind::Syntax),
    ] {
        let record = psn(moves);
        assert_eq!(outline(&record), expected);
        assert_eq!(record.warnings.iter().map(|fault| fault.kind).collect::<Vec<_>>(), [kind]);
    }
}

#[test]
fn reads_a_page() {
    let details = "<td>Black:</td><td>O&#39;Neil</td><p>White:&nbsp;<b>bob</b></p>";
    let record = read(&page(details, "1. P7f P3d 2. Bx2b&#43; Sx2b 3. G65h B*4e"));
    assert_eq!((outline(&record).as_str(), &record.warnings[..]), (MOVES, &[][..]));
    assert_eq!(record.header.get(Field::Player(First)), Some("O'Neil"));
    assert_eq!(record.header.get(Field::Player(Second)), Some("bob"));
}

#[test]
fn the_pass_of_a_handicap_game_is_no_ply() {
    let moves = "1. &ndash; S2b 2. P7f P3d 3. P2f";
    let named = read(&page("<p>Handicap: Bishop</p>", moves));
    assert_eq!((outline(&named).as_str(), named.warnings.len()), ("3a2b 7g7f 3c3d 2g2f", 0));
    let guessed = read(&page("", moves));
    assert_eq!(guessed.start.pieces(), named.start.pieces());
    assert_eq!(guessed.warnings[0].kind, FaultKind::Unsupported);
}

#[test]
fn tells_the_dialects_apart_and_splits_each() {
    let playok = "[Site \"PlayOK\"]\n\n1. Pc3-c4 Pg7-g6 2. Ph3-h4 Pf7-f6 1-0\n";
    for (text, id) in [
        (format!("{TAGS}{LIST}"), "psn"),
        (playok.to_owned(), "playok"),
        (format!("Black: ann\n{LIST}"), "brainking"),
        (page("", "1. P7f P3d"), "brainking"),
    ] {
        assert_eq!(format_of(&text), Some(id));
        assert_eq!(read_all(text.repeat(3)).len(), 3, "{text}");
    }
}

#[test]
fn leaves_chess_and_prose_alone() {
    for moves in ["1. e4 e6 2. d4 d6 3. Sd2", "1. Pe4 Pe6 2. Pd4 Pd6 3. Nf3"] {
        assert_eq!(format_of(format!("[Site \"PlayOK\"]\n{moves} *")), Some("pgn"));
    }
    for text in [
        page("", "1. e4 e5 2. Nf3 Nc6"),
        format!("<html><p>Many games of shogi open like this:</p><pre>\n{LIST}</pre></html>"),
        format!("An example:\n```\n{TAGS}{LIST}```\n"),
    ] {
        assert_eq!(format_of(&text), None, "{text}");
    }
}
