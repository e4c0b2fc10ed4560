//! The journal's bounds, and what follows an edited record.

use std::fs;
use std::ops::ControlFlow::Continue;

use tempfile::TempDir;

use super::{Chosen, Edit, edit_records};
use crate::export::{Changes, Journal, OwnStorage};
use crate::format::Overrides;
use crate::format::testing::read_all;
use crate::home::{Home, Quota, Star};
use crate::library::{Collection, Passes};
use crate::record::{Identity, Place};

const PROBLEM: &str = "(;SZ[9]PB[A]AB[aa];W[ba])";

/// A file, and a home whose journal holds 4,000 bytes.
struct Desk(TempDir, OwnStorage);

impl Desk {
    fn with(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.sgf"), text).unwrap();
        let home = Home::of_member(&folder.path().join(".home"), Quota { bytes: 4000, files: 9 });
        Self(folder, OwnStorage(home))
    }

    fn plan(&self, edit: Edit) -> Changes {
        let collection =
            Collection::new(&[self.0.path().into()], Overrides::default(), Passes::One);
        edit_records(&edit, &collection, &Chosen::default(), &self.1, &|_| Continue(()))
            .continue_value()
            .unwrap()
    }

    fn rename(&self, old: &str, new: &str) {
        let changes = self.plan(Edit::Rename(vec![(old.into(), new.into())]));
        assert_eq!(changes.make(&self.1, &|_| Continue(())).unwrap().files, 1);
    }

    fn undo(&self) -> Result<(), String> {
        let undone = Journal::of(&self.1.0).last().and_then(|last| last.run(&self.1));
        undone.map(drop).map_err(|why| why.to_string())
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("a.sgf")).unwrap_or_default()
    }

    fn star(&self) -> Star {
        let record = read_all(self.text()).remove(0).unwrap();
        Star::new(Identity::of(&record), record.header())
    }

    /// Its star, its misses, and the moves to its place.
    fn kept(&self) -> (bool, Option<u32>, Option<u64>) {
        let (home, identity) = (&self.1.0, self.star().identity);
        let (mut stars, mut progress) = (home.stars(), home.progress());
        stars.load().and(progress.load()).unwrap();
        let place = home.places.load().get(&identity.game_id).map(|place| place.moves);
        (stars.contains(identity), progress.of(identity).map(|tries| tries.misses), place)
    }

    fn study(&self, misses: u32) {
        let (home, star) = (&self.1.0, self.star());
        home.stars().set(&star, true).unwrap();
        home.progress().change(star.identity, |tries| tries.misses = misses).unwrap();
        home.places.note(star.identity.game_id, Some(Place { moves: misses.into(), nth: 0 }));
    }
}

#[test]
fn a_star_progress_and_a_place_follow_an_edit_and_its_undo() {
    let desk = Desk::with(PROBLEM);
    desk.rename("A", "B");
    desk.study(1);
    desk.rename("B", "C");
    assert_eq!(desk.kept(), (true, Some(1), Some(1)));
    desk.study(2);
    desk.undo().and(desk.undo()).unwrap();
    assert_eq!((&*desk.text(), desk.kept()), (PROBLEM, (true, Some(2), Some(2))));
}

#[test]
fn the_oldest_changes_are_forgotten_and_one_too_large_says_so_first() {
    let desk = Desk::with(&format!("(;PB[0]C[{}])", "long ".repeat(1000)));
    (0..30).for_each(|name| desk.rename(&name.to_string(), &(name + 1).to_string()));
    let kept = Journal::of(&desk.1.0).list().unwrap();
    assert!((5..30).contains(&kept.len()) && kept[0].summary.contains("\"29\" to \"30\""));
    let deletion = desk.plan(Edit::Delete);
    assert!(deletion.why_final(&desk.1).unwrap().contains("kifu keeps"));
    deletion.make(&desk.1, &|_| Continue(())).unwrap();
    assert!(desk.text().is_empty() && desk.undo().unwrap_err().contains("too large to keep"));
}

#[test]
fn a_file_that_changes_after_the_question_is_left_alone() {
    for edit in [Edit::Delete, Edit::Set(vec![("event".into(), "E".into())])] {
        let desk = Desk::with(PROBLEM);
        let changes = desk.plan(edit);
        fs::write(desk.0.path().join("a.sgf"), "(;C[later])").unwrap();
        let made = changes.make(&desk.1, &|_| Continue(())).unwrap();
        assert!(
            made.failures[0].to_string().contains("has changed") && desk.text() == "(;C[later])"
        );
        assert!(desk.undo().unwrap_err().contains("no change"));
    }
}

#[test]
fn a_damaged_or_later_journal_changes_nothing() {
    for (name, bytes, why) in
        [("patches", &[0; 24][..], "damaged"), ("steps.txt", b"kifu undo 2\n", "another version")]
    {
        let desk = Desk::with(PROBLEM);
        desk.rename("A", "B");
        fs::write(desk.1.0.undo_folder().unwrap().join("00000001").join(name), bytes).unwrap();
        assert!(desk.undo().unwrap_err().contains(why) && desk.text().contains("PB[B]"));
    }
}
