//! Bare lists and USF, whole and damaged.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::shogi::Shogi;
use crate::game::{Outcome, Side};
use crate::record::{Field, NodeId};

const LIST: &str = "7g7f 3c3d 8h2B 3a2b b*4e";
const USF: &str = "USF:1.0\n^w:SLNT7g7f3c3dRSGN\nBN:ann\n.0\n#start\n.\n.\n#one\n~ARROW,2h2c\n\
                   .8c8d2g2f\n#side\n.3:6i7h\n.1\n.5g5f\nGN:cup";

#[test]
fn a_list_is_spaced_or_run_together() {
    for text in [LIST, &LIST.replace(' ', ""), "A game\n1. 7g7f 3c3d\n2. 8h2B 3a2b 3. B*4e\nBye"] {
        assert_eq!(outline(&read_one::<Shogi>(text)), "7g7f 3c3d 8h2b+ 3a2b B*4e");
    }
}

#[test]
fn usf_numbers_nodes_along_the_line_added_last() {
    let record = read_one::<Shogi>(USF);
    assert_eq!(
        outline(&record),
        "{start} - 7g7f {one} (5g5f) 3c3d (8c8d 2g2f {side} (6i7h)) <投了>"
    );
    assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
    assert_eq!(record.header.get(Field::Player(Side::First)), Some("ann"));
    let first_move = record.tree.line_from(NodeId::ROOT).find(|&node| record.tree.ply(node) == 1);
    assert_eq!(record.tree.extra(first_move.unwrap(), "drawing"), ["ARROW,2h2c"]);
    assert_eq!(record.warnings, []);
}

#[test]
fn usf_may_give_a_start() {
    let record = read_one::<Shogi>("USF:1.0\n^*4k4/9/4P4/9/9/9/9/9/9 b G:G*5bMATE");
    assert_eq!((outline(&record).as_str(), record.warnings.len()), ("G*5b <詰み>", 0));
}

#[test]
fn faults_are_reported() {
    for rest in ["3c3z", "5e5d", "3c", "\n.9", "\nwhat\n."] {
        assert_eq!(
            read_one::<Shogi>(format!("USF:1.0\n^*:7g7f{rest}")).warnings.len(),
            1,
            "{rest}"
        );
    }
}

#[test]
fn splits_joined_files() {
    for text in [LIST, USF] {
        for joint in ["", "\n"] {
            let records = read_all([text; 3].join(joint));
            assert_eq!(records.len(), 3);
            assert_eq!(
                records[0].as_ref().unwrap().header(),
                records[2].as_ref().unwrap().header()
            );
        }
    }
}

#[test]
fn leaves_hashes_and_patterns_alone() {
    for text in ["1a2b3c4d5e6f7a8b\n", "^a: b\n^c: d\n"] {
        assert_eq!(format_of(text), None);
    }
}
