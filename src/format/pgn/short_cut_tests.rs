//! The short cuts for plain PGN, each compared with the long way on random text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Glance, Movetext, chess, read_head, split, sure_end};
use crate::format::Window;
use crate::game::chess::Chess;
use crate::game::{Game, Notation, Side};
use crate::record::Field;

#[rustfmt::skip]
const ODDITIES: [&str; 22] = [
    "(", ")", "( {why} ", "{so}", "$1 ", "!", "#", "+", "1-0 ", "* ", "word ", "Nf3 ", "Ke9 ", "3.",
    "12...", "105. ", ",", "\t", "\r\n", "\n%no\n", "\n\n--\n", "é",
];

#[rustfmt::skip]
const TAGS: [&str; 16] = [
    "Site", "Date", "Round", "White", "Black", "WhiteElo", "ECO", "Opening", "Variation", "UTCDate",
    "WhiteTitle", "PlyCount", "Annotator", "white", "Red", "Event",
];
#[rustfmt::skip]
const VALUES: [&str; 16] = [
    "", "?", "-", "a", "7", "2500", "+12", "1999.01.02", "????.??.??", "(a)", " a", "a ", "é", "a\\\"b",
    "{", "a value that is longer than any glance takes in",
];
#[rustfmt::skip]
const MOVES: [&str; 16] = [
    " e5", " e5", " O-O", "\n2. Nf3", "\n", "\n\n", " 1-0", "\n0-1", " 1/2-1/2", " *", " 1:0", " {", "}",
    " ;", "\n%", "\n1. d4",
];

/// Mostly as programs write it.
fn game() -> impl Strategy<Value = String> {
    let tag = (select(&TAGS[..]), select(&VALUES[..]))
        .prop_map(|(name, value)| format!("[{name} \"{value}\"]\n"));
    let end = select(&[" 1-0", "\n0-1", " 1/2-1/2", ""][..]);
    (vec(tag, 0..4), vec(select(&MOVES[..]), 0..4), end).prop_map(|(tags, moves, end)| {
        format!(
            "[Event \"e\"]\n{}[Result \"1-0\"]\n\n1. e4 {}{end}\n\n",
            tags.concat(),
            moves.concat()
        )
    })
}

fn games() -> impl Strategy<Value = String> {
    (vec(game(), 1..5), any::<bool>()).prop_map(|(games, is_dos)| {
        let text = games.concat() + "[Event \"last\"]" + &" ".repeat(1100);
        if is_dos { text.replace('\n', "\r\n") } else { text }
    })
}

/// A legal game, with oddities strewn in it.
fn movetext(steps: &[(Index, Index)]) -> String {
    let (mut chess, mut text) = (Chess::default(), String::from("[Event \"?\"]\n\n"));
    for (choice, oddity) in steps {
        let moves = chess.legal_moves();
        let Some(&mv) = moves.get(choice.index(moves.len().max(1))) else { break };
        text += &format!("{}.{}", chess.move_number(), chess.write_move(mv, Notation::San));
        text += if choice.index(1000) % 50 == 0 { "" } else { " " };
        text += ODDITIES.get(oddity.index(10 * ODDITIES.len())).unwrap_or(&"");
        chess.play(mv);
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_glance_finds_what_splitting_and_reading_do(all in vec(games(), 12)) {
        for text in all {
            let (window, mut glance) = (Window::of(&text), Glance::default());
            let Some(range) = glance.take(&window) else { continue };
            prop_assert_eq!(Some(range.clone()), split(&window), "{}", text);
            let (game, header) = (&window.bytes[range.clone()], read_head(&text[range]).header);
            for field in Field::ALL {
                let (bytes, length) = glance.place(field.slot(), game);
                prop_assert_eq!(&bytes[..length], header.get(field).unwrap_or_default().as_bytes(), "{}", text);
            }
            let rating = header.get(Field::Rating(Side::First)).and_then(|it| it.parse().ok());
            prop_assert_eq!(
                (Chess::KIND, glance.winner, glance.date(game), glance.rating(Side::First, game)),
                (header.game, header.winner, header.date(), rating)
            );
            prop_assert_eq!(glance.opening(game)[1], header.variation.as_deref().unwrap_or_default().as_bytes());
        }
    }

    #[test]
    fn a_sure_end_is_met_in_splitting_from_the_start(text in games(), reach in any::<Index>()) {
        if let Some(sure) = sure_end(&Window::of(&text), reach.index(text.len() - 1000)) {
            let mut end = 0;
            while end < sure {
                end += split(&Window::of(&text[end..])).unwrap().end;
            }
            prop_assert_eq!(end, sure, "{}", text);
        }
    }

    #[test]
    fn plain_words_are_read_as_any_others(steps in vec(any::<(Index, Index)>(), 0..60)) {
        let text = movetext(&steps);
        let head = read_head(&text);
        let quick = Movetext::new(&text, head.end, &head.header);
        // Any extra syntax turns the short cuts off.
        let slow = Movetext { extra: Some(|_, _| None), ..quick };
        let [quick, slow] = [quick, slow].map(|way| format!("{:?}", chess::read(&way, &head)));
        prop_assert_eq!(quick, slow, "{}", text);
    }
}

#[test]
fn a_tidy_game_is_glanced_at() {
    let text = "[Event \"e\"]\n[Black \"b\"]\n[Round \"?\"]\n[Result \"0-1\"]\n\n1. e4 O-O 0-1\n\n"
        .repeat(20);
    assert_eq!(Glance::default().take(&Window::of(&text)), Some(0..text.len() / 20 - 2));
    assert!(sure_end(&Window::of(&text), 500).is_some());
}
