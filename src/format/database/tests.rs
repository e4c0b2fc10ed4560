use std::ops::ControlFlow::Continue;

use super::testing::*;
use crate::format::Overrides;
use crate::format::testing::outline;
use crate::game::chess::{Chess, Variant};
use crate::game::{Game, Side};
use crate::record::{Field, NodeId, Record, key};

/// Its games and its flaws. It checks that the header pass agrees.
fn read(set: &Set) -> (Vec<Record<Chess>>, Vec<String>) {
    let (database, mut records) = (in_memory(set).unwrap().open(None).unwrap(), Vec::new());
    for rows in database.blocks() {
        let Ok(Continue(())) = rows.unwrap().try_for_each(Overrides::default(), |raw| {
            let record = raw.read().unwrap();
            raw.with_header(|header, _| assert_eq!(header, record.header())).unwrap();
            assert_eq!(raw.listed().unwrap().0.date(), record.header().date());
            records.push(record.try_into().ok().unwrap());
            Continue::<()>(())
        }) else {
            unreachable!()
        };
    }
    (records, database.flaws.iter().map(|it| it.message.clone()).collect())
}

fn only_game(game: ChessBaseGame) -> Record<Chess> {
    read(&chessbase(b"B", &[game])).0.remove(0)
}

fn tags(record: &Record<Chess>) -> String {
    Vec::from_iter(record.tags.iter().map(|(name, values)| format!("{name}={}", values[0])))
        .join("; ")
}

fn warnings(record: &Record<Chess>) -> Vec<&str> {
    record.warnings.iter().map(|it| &*it.message).collect()
}

#[test]
fn a_chessbase_game_has_its_tags_tree_and_annotations() {
    let (games, flaws) = read(&chessbase_sample());
    let (game, tree) = (&games[0], &games[0].tree);
    assert_eq!((games.len(), flaws.len(), warnings(game).len()), (2, 0, 0));
    assert_eq!(
        tags(game),
        "Event=Casual; Site=Wien; Date=1910.07.??; Round=2.1; White=Réti, Richard; Black=Tartakower; \
         Result=1-0; WhiteElo=2500; ECO=B15; Annotator=Teacher; BlackTeam=Wiener SK"
    );
    assert_eq!(
        outline(game),
        "{An old game.} e2e4 e7e5 (d7d5 e4d5) g1f3 {♘f3 is ±, naïve or not} pass f3e5"
    );
    let line = Vec::from_iter(tree.line_from(NodeId::ROOT));
    assert_eq!(tree.notes(line[1]).unwrap().glyphs(), [1, 14]);
    assert_eq!(tree.notes(line[1]).unwrap().arrows(), ["Gg1f3", "Rf7"]);
    assert_eq!(tree.extra(line[3], key::EVALUATION), ["0.35,20"]);
    assert!(tree.notes(line[3]).unwrap().asks_for_diagram());
    assert_eq!(tree.preface(tree.next_sibling(line[2]).unwrap()).unwrap(), "Or");
    assert_eq!([0, 1].map(|it| games[it].header.is_deleted), [false, true]);
}

#[test]
fn every_coding_of_moves_is_read() {
    for mode in [0, 4] {
        let game = only_game(ChessBaseGame::new(mode, &[128, word("c7c5")]));
        assert_eq!((&*outline(&game), warnings(&game).len()), ("e2e4 c7c5", 0), "{mode}");
    }
    for mode in [1, 5] {
        let words = [word("e2e4"), 1 << 15 | 1 << 14 | word("c7c5"), 1 << 14 | word("e7e6")];
        assert_eq!(outline(&only_game(ChessBaseGame::new(mode, &words))), "e2e4 c7c5 (e7e6)");
    }
    let unknown = only_game(ChessBaseGame::new(7, &[]));
    assert_eq!(warnings(&unknown), ["its moves are in coding 7, which is not supported"]);
}

#[test]
fn pieces_keep_their_numbers_through_captures_promotions_and_castling() {
    // Black takes the first rook, so the second becomes the first, and a new one the second.
    let pieces = "Ke1 Ra1 Rh1 Pb7 kd4 ra8";
    let moves = [39, word("e1e2"), word("d4d5"), 1 << 12 | word("b7b8"), 1, 39, 8, 59, POP];
    let game = only_game(ChessBaseGame::new(0, &moves).set_up(pieces, [16, 0, 30], &[]));
    assert_eq!(game.start.fen().unwrap(), "r7/1P6/8/8/3k4/8/8/R3K2R b - - 0 30");
    assert_eq!(outline(&game), "a8a1 e1e2 d4d5 b7b8r d5d6 h1h2 d6c7 b8b7");

    // It does not say that it may castle.
    let old =
        only_game(ChessBaseGame::new(0, &[9, 1, 39, POP]).set_up("Ke1 Rh1 kd4", [0, 0, 0], &[]));
    assert_eq!((&*outline(&old), warnings(&old).len()), ("e1g1 d4d5 f1f2", 0));

    let homes = ["b1", "h8", "c1", "a1", "h8", "a8", "a1", "a1"].map(square);
    let shuffled =
        ChessBaseGame::new(10, &[word("g1g1"), POP]).set_up("Kb1 Rc1 kh8", [0, 2, 1], &homes);
    let shuffled = only_game(shuffled);
    let end = shuffled.position_at(shuffled.tree.end_of_line(NodeId::ROOT));
    assert_eq!((end.variant(), &*end.pieces()), (Variant::Chess960, "7k/8/8/8/8/8/8/5RK1"));
}

#[test]
fn names_are_judged_together() {
    let russian = encoding_rs::WINDOWS_1251.encode("Алехин Александр").0;
    let cut = &"Алехин".as_bytes()[..11];
    for (written, read_as) in [(&russian[..], "Алехин Александр"), (cut, "Алехи")]
    {
        let (games, _) = read(&chessbase(written, &[ChessBaseGame::new(0, &[POP])]));
        assert_eq!(games[0].header.get(Field::Player(Side::Second)), Some(read_as));
    }
}

#[test]
fn a_damaged_game_costs_only_its_own_later_moves() {
    let games = [&[128, 240, 128, POP][..], &[124, POP]].map(|moves| ChessBaseGame::new(0, moves));
    let (games, _) = read(&chessbase(b"B", &games));
    assert_eq!([0, 1].map(|it| outline(&games[it])), ["e2e4", "d2d4"]);
    assert_eq!(warnings(&games[0]), ["the game is damaged: no piece can make its next move"]);

    let mut set = scid_4_sample();
    let length = set[1].1.len();
    set[1].1.truncate(length - 1);
    let (games, _) = read(&set);
    assert_eq!(Vec::from_iter(games.iter().map(|it| it.warnings.len())), [0, 0, 1]);
}

#[test]
fn what_chessbase_adds_to_a_game_is_read_or_named() {
    let name = |text: &str| [&[text.len() as u8], text.as_bytes(), &[0]].concat();
    let quotation = |kind| {
        let date = (1960u32 << 9).to_be_bytes().to_vec();
        let names = ["Tal,M", "Botvinnik,M"].map(name).concat();
        let rest = [vec![0; 6], name("Match"), name(""), date, vec![0; 10], vec![2]].concat();
        [vec![0, 0, 0, kind, 0, 0], names, rest].concat()
    };
    let period = |time: u32, increment: u32, moves: u16| {
        [&time.to_be_bytes()[..], &increment.to_be_bytes(), &moves.to_be_bytes(), &[1]].concat()
    };
    let game = |annotations| {
        only_game(ChessBaseGame { annotations, ..ChessBaseGame::new(0, &[128, POP]) })
    };
    let read = game(vec![
        (-1, 0x16, 372_500u32.to_be_bytes().into()),
        (
            -1,
            0x24,
            [period(540_000, 3000, 40), period(180_000, 0, 1000), period(0, 0, 1000)].concat(),
        ),
        (0, 0x13, quotation(1)),
        (0, 0x1c, b"\0\0\x0bexample.org\0".into()),
        (0, 0x18, vec![2]),
        (0, 0x22, vec![0, 0, 1, 0]),
    ]);
    assert!(tags(&read).ends_with("WhiteClock=1:02:05; TimeControl=40/5400+30:1800"));
    assert_eq!(outline(&read), "e2e4 {Tal,M - Botvinnik,M, Match, 1960, 1-0\nexample.org}");
    let marks = ["critical", "mdl"].map(|name| read.tree.extra(read.node_after(1), name).concat());
    assert_eq!((marks, read.warnings.len()), (["middlegame", "256"].map(String::from), 0));

    let unread = game(vec![(0, 0x09, vec![1]), (0, 0x13, quotation(2)), (0, 0x09, vec![1])]);
    assert_eq!(warnings(&unread), ["not read: the moves of quoted games, training questions"]);
    let cut = game(vec![(0, 0x13, quotation(1)[..20].into())]);
    assert_eq!(warnings(&cut), ["the game is damaged: some of its annotations cannot be read"]);
}

#[test]
fn a_missing_or_cut_file_is_named() {
    let without =
        |extension| Vec::from_iter(chessbase_sample().into_iter().filter(|it| it.0 != extension));
    let refusal = in_memory(&without("cbg")).unwrap().open(None).err().unwrap();
    assert_eq!(refusal.message, "base.cbg is missing, so no game can be read");
    assert_eq!(read(&without("cba")).1, ["base.cba is missing, so the games have no annotations"]);
    let no_teams =
        [without("cbj"), without("cbe"), [without("cbe"), vec![("cbe", Vec::new())]].concat()];
    assert_eq!(no_teams.map(|set| read(&set).1.len()), [0; 3]);
    let (games, flaws) = read(&without("cbp"));
    assert_eq!((games.len(), &*flaws[0]), (2, "base.cbp is missing, so the players are unknown"));
    for (mut set, lost) in [(scid_4_sample(), 47), (scid_4_sample(), 5), (chessbase_sample(), 46)] {
        let (whole, length) = (read(&set).0.len(), set[0].1.len());
        set[0].1.truncate(length - lost);
        let (games, flaws) = read(&set);
        assert_eq!(games.len(), whole - 1);
        assert_eq!(flaws, ["the index is cut short, so its last games are lost"]);
    }
}

#[test]
fn scids_flags_become_a_tag() {
    let mut set = scid_4_sample();
    // The first row starts at 182.
    set[0].1[182 + 6] |= 0b10_0001;
    set[0].1[182 + 7] |= 0b0100_0100;
    let games = read(&set).0;
    assert_eq!([0, 2].map(|it| games[it].tags.first("ScidFlags")), [Some("T?16"), None]);
}

#[test]
fn scid_4_is_read_as_scid_was_given_it() {
    let (games, flaws) = read(&scid_4_sample());
    assert!(flaws.is_empty() && games.iter().all(|it| it.warnings.is_empty()));
    assert_eq!(
        outline(&games[0]),
        "{A short lesson.} e2e4 e7e5 d1h5 {Early.} (g1f3 pass f3e5 (f1c4 g8f6 e1g1)) b8c6 f1c4 g8f6 h5f7"
    );
    let (header, tree, queen) = (&games[0].header, &games[0].tree, games[0].node_after(3));
    assert_eq!(header.pairing().unwrap(), "Novice, Ann CM 1510 – Équipe noire");
    assert_eq!(header.opening().unwrap().to_string(), "C20 King's pawn: Wayward queen");
    assert_eq!(
        tree.notes(queen).map(|it| (it.glyphs(), it.arrows())),
        Some((vec![6], vec!["Gh5f7".to_owned()]))
    );
    assert_eq!(tree.preface(tree.next_sibling(queen).unwrap()).unwrap(), "Sounder is");
    assert_eq!(outline(&games[1]), "e2e4 f4e3 b7a8n e8d7 a8b6");
    assert_eq!([0, 2].map(|it| games[it].header.is_deleted), [false, true]);
}

#[test]
fn scid_5_has_chess960_and_comments_without_marks() {
    let game = read(&scid_5_sample()).0.remove(0);
    let end = game.tree.end_of_line(NodeId::ROOT);
    assert_eq!(game.position_at(end).pieces(), "2kr4/8/8/8/8/8/8/5RK1");
    assert_eq!(
        [game.node_after(1), end].map(|it| game.tree.comment(it)),
        [Some("Safe."), Some("At last.")]
    );
    let listed = "Event=Open; Date=2020.02.29; Round=7; White=Müller é; Result=0-1; WhiteElo=2100; ECO=A01a1; BlackDWZ=1800";
    assert!(tags(&game).starts_with(listed), "{}", tags(&game));
}
