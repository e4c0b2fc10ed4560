//! What the moves alone name, beside what the tags of real games say. `--nocapture` prints the figures.

use std::ops::ControlFlow;
use std::path::Path;

use crate::format::Overrides;
use crate::game::{GameKind, Side};
use crate::library::{Cache, Collection, Index, Passes, read_moves, update_index};
use crate::record::{Field, Opening};
use crate::source::UNWATCHED;

/// Visits what the tags and what the moves say of each game that has the tag.
fn compare(file: &str, tag: Field, mut visit: impl FnMut(&str, Opening)) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/bulk").join(file);
    let collection = Collection::new(&[path], Overrides::default(), Passes::One);
    let mut index =
        update_index(&collection, &Index::default(), |_| ControlFlow::Continue(())).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::of(&collection, folder.path()).unwrap();
    read_moves(&collection, &mut index, Some(&cache), UNWATCHED).unwrap();
    for row in (0..index.len()).map(|row| index.row(row as u32)) {
        if let Some(tagged) = row.get(tag) {
            visit(tagged, index.moves().unwrap().openings().of_row(row.id()).unwrap_or_default());
        }
    }
}

/// The share of the codes whose first characters the moves give.
fn agreement(file: &str, characters: usize) -> f64 {
    let (mut agreed, mut all) = (0, 0);
    compare(file, Field::OpeningCode, |code, played| {
        agreed += u32::from(code.get(..characters).is_some_and(|it| played.code.starts_with(it)));
        all += 1;
    });
    println!("{file}: {agreed} of {all}");
    f64::from(agreed) / f64::from(all)
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_moves_give_most_codes_of_real_games() {
    assert!(agreement("chess.pgn.gz", 3) >= 0.8);
    assert!(agreement("xiangqi.tar.gz", 2) >= 0.8);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_moves_give_the_commonest_strategies_and_castles_of_real_games() {
    let names =
        "矢倉 角換わり 右玉 美濃 四間飛車 中飛車 腰掛け銀 雁木 向かい飛車 三間飛車 穴熊 引き角";
    // For each name: the sides that have it by the tags, by the moves, and by both.
    let mut counts = Vec::from_iter(names.split(' ').map(|name| (name, [0; 3])));
    compare("shogi.tar.gz", Field::Opening, |tagged, played| {
        // A lone 戦型 does not say whose the strategy is.
        let Some(tagged) = Opening::new("", tagged).filter(|it| it.name.contains(" vs ")) else {
            return;
        };
        for side in Side::BOTH {
            let parts = [&tagged, &played].map(|it| it.headings(GameKind::Shogi, side));
            for (name, counts) in &mut counts {
                let is_it = |part: &String| part.contains(*name) && !part.contains("右四間");
                let [by_tags, by_moves] = parts.each_ref().map(|parts| parts.iter().any(is_it));
                for (count, has) in counts.iter_mut().zip([by_tags, by_moves, by_tags && by_moves])
                {
                    *count += u32::from(has);
                }
            }
        }
    });
    println!("{counts:?}");
    let [by_tags, by_moves, by_both] =
        [0, 1, 2].map(|which| f64::from(counts.iter().map(|it| it.1[which]).sum::<u32>()));
    println!("{by_both} of {by_tags} found, and {} more", by_moves - by_both);
    assert!(by_both / by_tags >= 0.9 && by_both / by_moves >= 0.8);
}
