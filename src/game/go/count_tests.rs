//! Counts, in diagrams. Dead stones are in lower case.

use super::tests::under;
use super::*;

fn count(rules: Rules, picture: &str) -> Count {
    let position = under(rules, &picture.to_uppercase());
    let letters = picture.chars().filter(|letter| !letter.is_whitespace());
    let dead = position.size().points().zip(letters).filter(|(_, letter)| letter.is_lowercase());
    Count::new(&position, dead.map(|(point, _)| point).collect())
}

fn voided(count: &Count) -> String {
    Vec::from_iter(count.voided().iter().map(|&at| count.position().size().label(at))).join(" ")
}

const WALLS: &str = "..XO..
                     o.XO..
                     ..XO.O
                     X.XO..";

#[test]
fn territory_counts_prisoners_and_area_counts_stones() {
    let rows = |rules| {
        Vec::from_iter(
            count(rules, WALLS)
                .table()
                .into_iter()
                .map(|(label, [black, white])| format!("{label} {black} {white}")),
        )
    };
    assert_eq!(
        rows(Rules::Japanese)[1..],
        ["Territory 7 7", "Prisoners 1 0", "Komi  0", "Total 8 7"]
    );
    assert_eq!(
        rows(Rules::Chinese)[1..],
        ["Territory 7 7", "Stones 5 5", "Komi  0", "Total 12 12"]
    );
    let results =
        [Rules::Korean, Rules::NewZealand, Rules::Ing].map(|rules| count(rules, WALLS).result());
    assert_eq!(results, ["B+1", "0", "B+0"]);
}

#[test]
fn white_is_paid_for_handicap_stones_as_the_rules_say() {
    use Rules::*;
    let lead = |rules| {
        let conditions = Conditions { named_rules: Some(rules), komi: 0.5, handicap: 3 };
        Count::new(&under(rules, "..XO..").under(conditions), [].into()).lead()
    };
    assert_eq!([Japanese, Chinese, Aga, NewZealand, Ing].map(lead), [-0.5, -3.5, -2.5, -0.5, -3.5]);
}

#[test]
fn an_eye_in_seki_is_area_but_no_territory() {
    let seki = ".X.O.OX..
                XXOOOOX..
                OOXXXXX..
                .OOOOOX..
                .O...OXXX";
    assert_eq!(voided(&count(Rules::Japanese, seki)), "A5 E5");
    assert_eq!(count(Rules::Japanese, seki).territory(Side::First).len(), 8);
    assert_eq!(count(Rules::Chinese, seki).territory(Side::First).len(), 9);
}

#[test]
fn a_connection_that_the_dame_will_force_is_no_territory() {
    let edge = "...X.O..
                ..XOOO..
                ..XO....
                ..XO....";
    assert_eq!(voided(&count(Rules::Japanese, edge)), "C4");
    assert_eq!(voided(&count(Rules::Chinese, edge)), "");
}

#[test]
fn a_group_that_is_toggled_alive_spoils_the_territory_round_it() {
    let (before, stone) = (count(Rules::Japanese, WALLS), Point { x: 0, y: 1 });
    let after = before.toggled(stone).unwrap();
    assert_eq!((after.territory(Side::First).len(), after.result()), (0, "W+7".to_owned()));
    assert_eq!(after.toggled(stone).unwrap().result(), before.result());
    assert!(before.toggled(Point { x: 0, y: 0 }).is_none());
}

#[test]
fn a_gap_in_a_wall_is_closed_but_an_empty_board_is_nobodys() {
    let gap = "....XO. ....XO. .....O. ....XO. ....XO.";
    let figures = |count: Count| (count.territory(Side::First).len(), count.open_points() > 6);
    assert_eq!(figures(count(Rules::Chinese, gap)), (20, true));
    assert_eq!(figures(count(Rules::TrompTaylor, gap)), (0, true));
    assert_eq!(count(Rules::Japanese, "... ... ...").result(), "0");
}
