//! Joins the spellings of players' names that are surely one person's.

use std::collections::{HashMap, HashSet};

use super::names::{Joiner, Name, without_titles};
use crate::game::Side;
use crate::library::index::schema::StringTable;
use crate::library::search::{Lexicon, games_played};
use crate::library::{Index, Row};
use crate::text::{fold, is_number, name};

/// What programs write for a player who is not known, as keys.
const NOBODY: &str = "black|white|red|nn|unknown|anonymous|player|\
    黑|白|红|黑方|白方|红方|黑棋|白棋|先手|後手|上手|下手|佚名|不明|흑|백";
/// The spellings of more names than this are looked up among all persons.
const MOST_NAMES: usize = 40;
/// In characters.
const LONGEST_NAME: usize = 60;

/// The number of the spelling that the person is shown by.
pub type Person = u32;

#[derive(Clone)]
pub struct Persons {
    by_name: Vec<Option<Person>>,
    /// Those who are never without a rank, and have had several.
    has_many_ranks: HashSet<Person>,
}

impl Persons {
    pub fn of(index: &Index) -> &Self {
        index.derived().persons.get_or_init(|| Self::find(index))
    }

    pub fn in_row(&self, row: Row) -> [Option<Person>; 2] {
        Side::BOTH.map(|side| self.by_name[row.player_id(side)])
    }

    pub fn name(index: &Index, person: Person) -> &str {
        let written = index.table(StringTable::Players).get(person as usize);
        if Self::of(index).has_many_ranks.contains(&person) {
            before_rank(written)
        } else {
            written
        }
    }

    pub fn named(index: &Index, name: &str) -> Option<Person> {
        let spellings = index.table(StringTable::Players).iter().zip(&Self::of(index).by_name);
        let mut persons =
            spellings.filter(|(written, _)| written.starts_with(name)).filter_map(|it| *it.1);
        persons.find(|&person| Self::name(index, person) == name)
    }

    /// These names by their numbers, and all other spellings of the same people.
    pub fn spellings(index: &Index, mut ids: HashSet<usize>) -> HashSet<usize> {
        let (written, folded) = (index.table(StringTable::Players), Lexicon::PLAYERS.folded(index));
        let own = Vec::from_iter(ids.iter().take(MOST_NAMES + 1).map(|&id| fold(written.get(id))));
        if own.len() > MOST_NAMES {
            let persons = &Self::of(index).by_name;
            let wanted = HashSet::<Person>::from_iter(ids.iter().filter_map(|&id| persons[id]));
            ids.extend(
                (0..persons.len()).filter(|&id| persons[id].is_some_and(|it| wanted.contains(&it))),
            );
            return ids;
        }
        // Only names that share a word can be joined, and a few are much quicker to go through than all.
        let words = own.iter().flat_map(|name| name::words(without_titles(name))).map(|it| it.1);
        let words =
            HashSet::<&str>::from_iter(words.filter(|word| word.len() > 1 && !is_number(word)));
        let kin = words
            .iter()
            .flat_map(|word| folded.containing(word).filter(|it| name::has_phrase(it.1, word)));
        let names = HashMap::<_, _>::from_iter(kin.map(|(id, name)| (id, Name::new(name))));
        let joiner = Joiner::new(names.values());
        let keys =
            HashSet::<String>::from_iter(own.iter().map(|name| joiner.key(&Name::new(name))));
        ids.extend(names.iter().filter(|it| keys.contains(&joiner.key(it.1))).map(|it| *it.0));
        ids
    }

    fn find(index: &Index) -> Self {
        let folded = Lexicon::PLAYERS.folded(index);
        let names = Vec::from_iter(folded.iter().map(|(id, name)| (id, Name::new(name))));
        let joiner = Joiner::new(names.iter().map(|it| &it.1));
        let nobody = fold(NOBODY);
        let is_somebody = |key: &String| nobody.split('|').all(|it| it != key) && !key.is_empty();
        let keys = names.iter().map(|(id, name)| (*id, name, joiner.key(name)));
        let mut keys = Vec::from_iter(keys.filter(|(.., key)| is_somebody(key)));
        // The best spelling to show has the first name and nothing else, and then the most games.
        let games = games_played(index);
        keys.sort_by_cached_key(|&(id, name, _)| {
            let has_team = joiner.without_team(&name.starting_at(0)).is_some();
            (name.is_abbreviated(), has_team, !name.title.is_empty(), u32::MAX - games[id])
        });
        let mut persons = Self { by_name: vec![None; games.len()], has_many_ranks: HashSet::new() };
        let mut shown = HashMap::new();
        for (id, name, key) in keys {
            let &mut (person, title) = shown.entry(key).or_insert((id as Person, name.title));
            persons.by_name[id] = Some(person);
            if !title.is_empty() && title != name.title {
                persons.has_many_ranks.insert(person);
            }
        }
        persons
    }
}

/// The name as it was written, up to its rank or title.
fn before_rank(written: &str) -> &str {
    let folded = fold(written);
    let bare = without_titles(&folded);
    let starts = written.char_indices().take(LONGEST_NAME).map(|(end, _)| &written[..end]);
    starts.filter(|start| fold(start) == bare).last().unwrap_or(written)
}
