//! Records written in each format of shogi, and read back.

use proptest::prelude::*;

use crate::format::round_trip::{config, facts, piece_game_records, round_trip};
use crate::format::shogi::csa::CSA;
use crate::format::shogi::jkf::JKF;
use crate::format::shogi::kif::{KI2, KIF};
use crate::format::shogi::usi::USI;
use crate::format::testing::{outline, read_all, read_one};
use crate::format::{Format, Writing};
use crate::game::shogi::{Handicap, Shogi};
use crate::game::{Game, PieceGame};
use crate::record::{Builder, Field, Header, NodeId, Record, Step, Tags};

static ALL: [&Format; 5] = [&KIF, &KI2, &JKF, &CSA, &USI];

const GAME: &str = "\
#KIF version=2.0 encoding=UTF-8
開始日時：2024/01/20 09:00
先手：山川 三段
後手：海野
掲載：新聞
手合割：平手
手数----指手---------消費時間--
*前書き #KIF
   1 ７六歩(77)   ( 1:02/00:01:02)
**解析 0
&栞
   2 ３四歩(33)   ( 0:03/00:00:03)+
   3 ２二角成(88) ( 0:05/00:01:07)
   4 同　銀(31)   ( 0:01/00:00:04)
   5 投了         ( 0:02/00:01:09)+
*残念
まで4手で後手の勝ち

変化：5手
   5 ４五角打

変化：2手
*別案
   2 中断
まで1手で中断
";

fn written(record: &Record<Shogi>, format: &Format) -> String {
    let bytes = format.write(&record.clone().into(), &mut Writing::default());
    String::from_utf8(bytes.unwrap()).unwrap()
}

/// Also checks that a second conversion changes nothing.
fn through(record: &Record<Shogi>, format: &Format) -> (Record<Shogi>, Vec<String>) {
    let (again, losses) = round_trip(record, format, Writing::default());
    assert_eq!(written(&again, format), written(record, format));
    (again, losses)
}

/// Without end markers, which KI2 tells from the winner, or the space that guards a star.
fn play(record: &Record<Shogi>) -> String {
    let outline = outline(record).replace("\n *", "\n*");
    outline.replace(" <投了>", "").replace(" <引き分け>", "")
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn random_records_come_back(record in piece_game_records::<Shogi>()) {
        for format in ALL {
            let (again, losses) = through(&record, format);
            prop_assert!(again.tree.main_moves().eq(record.tree.main_moves()));
            prop_assert_eq!(again.header.winner, record.header.winner);
            prop_assert_eq!(&again.warnings, &[]);
            if format.id != "usi" {
                prop_assert_eq!(facts(&again), facts(&record));
            }
            if !["usi", "csa"].contains(&format.id) {
                prop_assert_eq!((play(&again), losses), (play(&record), vec![]));
            }
        }
    }
}

#[test]
fn kif_and_jkf_hold_everything() {
    let record = read_one(GAME);
    assert_eq!(written(&record, &KIF), GAME);
    assert_eq!(written(&through(&record, &JKF).0, &KIF), GAME);
}

#[test]
fn the_others_say_what_they_lose() {
    let record = read_one(GAME);
    let (again, losses) = through(&record, &KI2);
    assert_eq!((outline(&again), losses), (outline(&record), vec!["times".to_owned()]));
    assert!(written(&record, &KI2).contains("△３四歩    ▲２二角成  △同　銀\nまで4手で後手の勝ち"));
    assert_eq!(through(&record, &CSA).1, ["variations", "bookmarks"]);
    assert!(written(&record, &CSA).ends_with("+8822UM\nT5\n-3122GI\nT1\n%TORYO\nT2\n'*残念\n"));
    assert_eq!(written(&record, &USI), "position startpos moves 7g7f 3c3d 8h2b+ 3a2b resign\n");
    let lost = [
        "names, dates and other tags",
        "variations",
        "comments",
        "times",
        "engine lines",
        "bookmarks",
    ];
    assert_eq!(through(&record, &USI).1, lost);
}

#[test]
fn every_start_comes_back() {
    let problem = Shogi::from_fen("6+L1k/9/9/9/9/9/9/9/+p8 w 2Gb10P8p 31").unwrap();
    for start in Handicap::ALL.map(Handicap::position).into_iter().chain([problem]) {
        let mut builder = Builder::new(start.clone());
        for mv in &start.legal_moves()[..2] {
            builder.go_to(NodeId::ROOT);
            builder.add(Step::Move(*mv)).unwrap();
        }
        let record = crate::format::shogi::finish(builder, Tags::default(), Default::default());
        for format in ALL {
            let (again, losses) = through(&record, format);
            assert!(again.start.repeats(&start));
            let lost = |what: &str| losses.iter().any(|loss| loss.contains(what));
            assert_eq!(again.start.move_number() != start.move_number(), lost("number"));
            assert_eq!(outline(&again) != outline(&record), lost("variations"));
        }
    }
}

#[test]
fn every_ending_keeps_its_winner() {
    let words = "投了 詰み 時間切れ 反則勝ち 反則負け 入玉勝ち 千日手 引き分け 最大手数 封じ手 不戦勝 不戦敗 待った 指し掛け";
    for word in words.split(' ') {
        for result in [None, Some("black"), Some("0-1"), Some("draw"), Some("*"), Some("rain")] {
            let mut record = read_one::<Shogi>(format!("1 ７六歩(77)\n2 {word}\n"));
            result.inspect(|result| record.set_tag("result", result));
            for format in ALL {
                let again = through(&record, format).0;
                assert_eq!(
                    again.header.winner,
                    record.header.winner,
                    "{}",
                    written(&record, format)
                );
                if result == Some("rain") && format.id != "usi" {
                    assert_eq!(again.header.get(Field::Result), result);
                }
            }
        }
    }
}

#[test]
fn kif_gets_its_own_words_for_those_of_csa() {
    let record = read_one("N+ann\n$START_TIME:2024-1-2 9:30\n$1:x\n+7776FU,T1.5\n%MAX_MOVES\n");
    let text = written(&record, &KIF);
    assert!(text.contains("開始日時：2024/01/02 9:30\n先手：ann\n_1：x\n"), "{text}");
    assert!(text.ends_with("( 0:01/00:00:01)\n   2 持将棋\nまで1手で最大手数\n"), "{text}");
    assert_eq!(through(&record, &KIF).1, ["fractions of a second"]);
}

#[test]
fn fouls_and_unread_moves_are_written_again() {
    let record = read_one("1 ７五歩(77)\n2 ▲５五金打\n3 ３四X(33)\n4 ２六歩(27)\n");
    for format in [&KIF, &KI2, &JKF, &USI] {
        let again = through(&record, format).0;
        assert_eq!(outline(&again).replace(['▲', '△'], ""), outline(&record), "{}", format.id);
    }
    assert_eq!(through(&record, &CSA).1, ["moves that were not understood, except as comments"]);
}

#[test]
fn variations_nest_to_any_depth() {
    let mut builder = Builder::new(Shogi::default());
    for mv in ["5i5h", "5a5b", "5h5i", "5b5a"].iter().cycle().take(400) {
        let node = builder.node();
        builder.add(Step::End("中断".into())).unwrap();
        builder.go_to(node);
        builder.add_written(mv, |position| position.read_move(mv)).unwrap();
    }
    let record = builder.finish(Header::new(Shogi::KIND), Tags::default());
    for format in [&KIF, &KI2, &JKF] {
        assert!(outline(&through(&record, format).0) == outline(&record), "{}", format.id);
    }
}

#[test]
fn csa_and_usi_hold_several_records() {
    for format in [&CSA, &USI] {
        let separator = format.writer.as_ref().unwrap().separator.unwrap();
        assert_eq!(read_all(vec![written(&read_one(GAME), format); 3].join(separator)).len(), 3);
    }
}

#[test]
fn a_property_cannot_pass_for_a_key_of_jkf() {
    let record = read_one("[Sente \"a\"] 1.P-7f {[%time 3] [%move x] [%forks y]} 2.P-3d");
    let again = through(&record, &JKF).0;
    assert_eq!((outline(&again).as_str(), again.warnings.len()), ("7g7f 3c3d", 0));
    assert_eq!(again.tree.extra(again.node_after(1), "_time"), ["3"]);
}
