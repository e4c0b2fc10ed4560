//! Finds records again in a newer index, after their files have been edited or renamed.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;

use super::{Index, Row};
use crate::record::Field;

type File<'a> = (&'a OsStr, &'a str);

/// The row of `new` for each of these rows of `old` that is still there. A record is known by its
/// bytes in its own file; if it was edited, by its tags there; if it was moved, by its bytes anywhere.
pub fn successors(old: &Index, rows: &[u32], new: &Index) -> Vec<Option<u32>> {
    let mut search = Search { old, new, rows, found: vec![None; rows.len()] };
    search.by(|row| (file(row), row.checksum()), true);
    search.by(|row| (file(row), row.date(), Field::ALL.map(|field| row.get(field))), false);
    search.by(Row::checksum, false);
    search.found
}

fn file(row: Row<'_>) -> File<'_> {
    (row.source().origin.path.as_os_str(), &row.source().member)
}

struct Search<'a> {
    old: &'a Index,
    new: &'a Index,
    rows: &'a [u32],
    found: Vec<Option<u32>>,
}

impl<'a> Search<'a> {
    /// Pairs the rows that are still missing with rows that have the same key. Equal rows are paired
    /// in their order if they `are_copies`. Otherwise just one must have gone and just one have come.
    fn by<K: std::hash::Hash + Eq>(&mut self, key: impl Fn(Row<'a>) -> K, are_copies: bool) {
        let missing = self.rows.iter().zip(&self.found).filter(|it| it.1.is_none());
        let missing = Vec::from_iter(missing.map(|it| self.old.row(*it.0)));
        // Hashing a number first spares most rows their key.
        let sums = HashSet::<u32>::from_iter(missing.iter().map(|row| row.checksum()));
        let mut groups: HashMap<K, [Vec<Row>; 2]> =
            missing.iter().map(|&row| (key(row), Default::default())).collect();
        for (side, index) in
            [self.old, self.new].into_iter().enumerate().filter(|_| !missing.is_empty())
        {
            let rows = (0..index.len() as u32).map(|row| index.row(row));
            for row in rows.filter(|row| !are_copies || sums.contains(&row.checksum())) {
                groups.get_mut(&key(row)).into_iter().for_each(|group| group[side].push(row));
            }
        }
        let mut pairs = HashMap::new();
        for [mut old, mut new] in groups.into_values() {
            if !are_copies {
                let [before, after] = [&old, &new].map(|rows| {
                    HashSet::<_>::from_iter(rows.iter().map(|&it| (file(it), it.checksum())))
                });
                old.retain(|&row| !after.contains(&(file(row), row.checksum())));
                new.retain(|&row| !before.contains(&(file(row), row.checksum())));
            }
            if are_copies || old.len() == 1 && new.len() == 1 {
                pairs.extend(
                    old.iter().zip(&new).map(|(old, new)| (old.id() as u32, new.id() as u32)),
                );
            }
        }
        for (row, found) in self.rows.iter().zip(&mut self.found) {
            *found = found.or_else(|| pairs.get(row).copied());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::testing::Folder;

    #[test]
    fn a_record_is_followed_or_else_given_up() {
        let [a, b, c] = ["(;PB[A];B[aa])", "(;PB[A];B[bb])", "(;PB[C];B[cc])"];
        let folder = Folder::with(&[("1.sgf", &[a, b, c].concat())]);
        let old = folder.headers();
        for (name, text, rows) in [
            ("1.sgf", ["(;PB[A];B[dd])\n", b, a, c].concat(), [Some(2), Some(1), Some(3)]),
            ("1.sgf", ["(;PB[C];B[cc]C[Hm.])", a].concat(), [Some(1), None, Some(0)]),
            ("1.sgf", "(;PB[A];B[dd])".to_owned(), [None; 3]),
            ("2.sgf", b.to_owned(), [None, Some(1), None]),
        ] {
            std::fs::write(folder.path(name), &text).unwrap();
            assert_eq!(successors(&old, &[0, 1, 2], &folder.headers()), rows, "{text}");
        }
    }
}
