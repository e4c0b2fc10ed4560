//! Blocks of fields, alone and in pages, read and written.

use proptest::prelude::*;

use super::DHTMLXQ;
use crate::format::Writing;
use crate::format::round_trip::{config, facts, piece_game_records, round_trip};
use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::xiangqi::Xiangqi;
use crate::game::{Game, Outcome, Side};
use crate::record::Record;

fn block(fields: &[(&str, &str)]) -> String {
    let fields = fields.iter().map(|(name, value)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_x]"));
    format!("[DhtmlXQ]{}[/DhtmlXQ]", String::from_iter(fields))
}

fn read(fields: &[(&str, &str)]) -> Record<Xiangqi> {
    read_one(block(fields))
}

#[test]
fn lines_and_comments_come_in_any_order() {
    let record = read(&[
        ("comment1_3", "a||b &amp; c"),
        ("move_2_3_1", "1927"),
        ("move_0_2_2", "72427967"),
        ("movelist", ""),
        ("movelist", "774770\n62"),
        ("comment0", "start"),
    ]);
    assert_eq!(outline(&record), "{start} h2e2 h9g7 (h7e7 h0g2 (b0c2 {a\nb & c}))");
    assert_eq!(record.warnings, []);
}

#[test]
fn the_first_move_tells_who_starts() {
    let start =
        ["39", "40"].map(|king| format!("{}{king}{}", "99".repeat(4), "99".repeat(11))).concat();
    let record = read(&[("binit", &start), ("movelist", "4041"), ("result", "L")]);
    assert_eq!(record.start.fen().unwrap(), "4k4/9/9/9/9/9/9/9/9/3K5 b - - 0 1");
    assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
}

#[test]
fn a_page_holds_several_records() {
    let game = block(&[("movelist", "7747")]);
    let page =
        format!("<html><p>Paste a [DhtmlXQ] block.<div>{game}</div><div>{game}</div></html>");
    assert_eq!(read_all(page).len(), 2);
}

#[test]
fn what_has_no_place_is_kept_with_a_warning() {
    let strays = [("move_0_9_1", "7062"), ("move_5_1_5", "7062"), ("comment7", "late")];
    let record = read(&[&[("movelist", "7747")], &strays[..]].concat());
    assert_eq!((&*outline(&record), record.warnings.len()), ("h2e2", 3));
    assert!(strays.iter().all(|&(name, value)| record.tags.first(name) == Some(value)));
}

#[test]
fn a_cut_keeps_the_moves_before_it() {
    let record = read_one::<Xiangqi>("[DhtmlXQ][DhtmlXQ_movelist]774770");
    assert_eq!((&*outline(&record), record.warnings.len()), ("h2e2 \"70\"", 2));
}

#[test]
fn prose_about_the_format_is_no_record() {
    assert_eq!(format_of("Put `[DhtmlXQ_movelist]moves[/DhtmlXQ_movelist]` in `[DhtmlXQ]`."), None);
}

#[test]
fn a_tag_cannot_pass_for_moves() {
    let mut record = read(&[("movelist", "7747")]);
    record.tags.push("movelist", "7062");
    record.tags.push("my]tag", "&lt;\n<br>");
    let (again, losses) = round_trip(&record, &DHTMLXQ, Writing::default());
    assert_eq!((&*outline(&again), losses), ("h2e2", vec![]));
    assert_eq!(again.tags.first("tag_movelist"), Some("7062"));
    assert_eq!(again.tags.first("my_tag"), Some("&lt;\n<br>"));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn records_come_back_whole(record in piece_game_records::<Xiangqi>()) {
        let (again, losses) = round_trip(&record, &DHTMLXQ, Writing::default());
        prop_assert_eq!((outline(&again), facts(&again)), (outline(&record), facts(&record)));
        prop_assert!(losses.is_empty());
        let write = |record: Record<Xiangqi>| DHTMLXQ.write(&record.into(), &mut Writing::default());
        prop_assert_eq!(write(again), write(record));
    }
}

#[test]
fn a_block_is_found_far_down_a_page() {
    let page = format!("<!DOCTYPE html>\n<script>{}</script>", " ".repeat(100_000));
    let block = "[DhtmlXQ]\n[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]\n[/DhtmlXQ]";
    assert_eq!(format_of(&page), None);
    assert_eq!(outline(&read_one::<Xiangqi>(page + block)), "h2e2");
}
