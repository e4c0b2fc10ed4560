//! Joins the spellings of players' names that are surely one person's.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::game::Side;
use crate::library::index::schema::Table;
use crate::library::search::{Lexicon, aliases, games_played};
use crate::library::{Index, Row};
use crate::text::{Rank, fold, is_east_asian, name};

/// What programs write for a player who is not known, as keys.
const NOBODY: &str = "black|white|red|nn|unknown|anonymous|player|\
    黑|白|红|黑方|白方|红方|黑棋|白棋|先手|後手|上手|下手|佚名|不明|흑|백";
/// They follow a name in Japan.
const TITLES: &str = "永世|名誉|女流|名人|竜王|王位|王座|棋王|王将|棋聖|叡王|本因坊|天元|碁聖|\
    二冠|三冠|四冠|五冠|六冠|七冠|八冠|アマ";
/// They precede a name in chess.
const HONOURS: [&str; 6] = ["gm ", "im ", "fm ", "wgm ", "wim ", "wfm "];

/// They precede a name in xiangqi.
const TEAMS: &str = "北京|天津|上海|重庆|河北|河南|山东|山西|湖北|湖南|广东|广西|江苏|浙江|安徽|福建|江西|\
    四川|贵州|云南|陕西|甘肃|青海|宁夏|新疆|内蒙古|辽宁|吉林|黑龙江|海南|香港|澳门|台北|台湾|中国|\
    广州|深圳|杭州|厦门|武汉|成都|沈阳|大连|哈尔滨|火车头|煤矿|邮电";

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
        let written = index.table(Table::Players).get(person as usize);
        if Self::of(index).has_many_ranks.contains(&person) {
            before_rank(written)
        } else {
            written
        }
    }

    pub fn named(index: &Index, name: &str) -> Option<Person> {
        let spellings = index.table(Table::Players).iter().zip(&Self::of(index).by_name);
        let mut persons =
            spellings.filter(|(written, _)| written.starts_with(name)).filter_map(|it| *it.1);
        persons.find(|&person| Self::name(index, person) == name)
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
        let is_short = |id| is_abbreviated(index.table(Table::Players).get(id));
        let games = games_played(index);
        keys.sort_by_cached_key(|&(id, name, _)| {
            let has_team = joiner.without_team(&name.starting_at(0)).is_some();
            (is_short(id), has_team, !name.title.is_empty(), u32::MAX - games[id])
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

fn is_abbreviated(name: &str) -> bool {
    name.split_once(',')
        .is_some_and(|(_, given)| name::words(given).all(|it| name::is_initial(it.1)))
}

/// A folded name without its rank or title.
struct Name<'a> {
    words: Vec<&'a str>,
    /// How many of the words come before a comma.
    surname: Option<usize>,
    /// What followed the name.
    title: &'a str,
}

impl<'a> Name<'a> {
    fn new(folded: &'a str) -> Self {
        let bare = without_titles(folded);
        let title = folded.split_once(bare).map_or("", |(_, after)| after.trim());
        // `ann_1` and `ann1` are two accounts of a server.
        if bare.contains(|c: char| c.is_ascii_digit() || c == '_') {
            return Self { words: vec![bare], surname: None, title };
        }
        let surname = bare.split_once(',').map(|(surname, _)| name::words(surname).count());
        Self { words: name::words(bare).map(|it| it.1).collect(), surname, title }
    }

    /// The name without spaces, starting from one of its words.
    fn starting_at(&self, first: usize) -> String {
        [&self.words[first..], &self.words[..first]].concat().concat()
    }

    /// `caruana,f`, and whether that is all that the name says.
    fn abbreviation(&self) -> Option<(String, bool)> {
        let (surname, given) = self.words.split_at(self.surname?);
        let is_all = given.len() == 1 && name::is_initial(given[0]);
        Some((format!("{},{}", surname.concat(), given.first()?.chars().next()?), is_all))
    }
}

fn without_titles(folded: &str) -> &str {
    static FOLDED_TITLES: LazyLock<String> = LazyLock::new(|| fold(TITLES));
    let mut name = Rank::text_before(folded).filter(|it| it.chars().count() > 1).unwrap_or(folded);
    while !name.is_ascii()
        && let Some(shorter) = FOLDED_TITLES.split('|').find_map(|title| name.strip_suffix(title))
        && shorter.chars().count() > 1
    {
        name = shorter.trim_end_matches([' ', '・']);
    }
    HONOURS.iter().find_map(|honour| name.strip_prefix(honour)).unwrap_or(name)
}

/// Gives one person's names one key.
#[derive(Default)]
struct Joiner {
    /// `fabianocaruana` leads to `caruanafabiano` if a name has a comma there. Without one, the
    /// order counts: Wei Yi is not Yi Wei.
    given_first: HashMap<String, String>,
    /// The one full name that an abbreviation can stand for.
    in_full: HashMap<String, Option<String>>,
    by_alias: HashMap<String, String>,
    /// The names that are not in Latin letters.
    east_asian: HashSet<String>,
}

impl Joiner {
    fn new<'a>(names: impl Iterator<Item = &'a Name<'a>>) -> Self {
        let mut joiner = Self::default();
        for name in names {
            if name.words.iter().any(|word| word.starts_with(is_east_asian)) {
                joiner.east_asian.insert(name.starting_at(0));
            }
            if let Some((surname, (abbreviation, false))) = name.surname.zip(name.abbreviation()) {
                let key = name.starting_at(0);
                joiner.given_first.insert(name.starting_at(surname), key.clone());
                let known = joiner.in_full.entry(abbreviation).or_insert(Some(key.clone()));
                known.take_if(|known| *known != key);
            }
        }
        for names in aliases::people_known() {
            for alias in names {
                let name = Name::new(&alias.text);
                let orders = (0..name.words.len()).map(|first| name.starting_at(first));
                joiner.by_alias.extend(orders.map(|order| (order, names[0].words.concat())));
            }
        }
        joiner
    }

    /// Only a name that is also met alone, since 山西 is a Japanese surname too.
    fn without_team(&self, name: &str) -> Option<&String> {
        static FOLDED_TEAMS: LazyLock<String> = LazyLock::new(|| fold(TEAMS));
        if name.is_ascii() {
            return None;
        }
        let rest = FOLDED_TEAMS.split('|').find_map(|team| name.strip_prefix(team))?;
        self.east_asian.get(rest)
    }

    fn key(&self, name: &Name) -> String {
        let own = name.starting_at(0);
        let joined = match name.abbreviation() {
            Some((abbreviation, true)) => self.in_full.get(&abbreviation).and_then(Option::as_ref),
            Some(_) => None,
            None => self.given_first.get(&own).or_else(|| self.without_team(&own)),
        };
        let key = joined.unwrap_or(&own);
        self.by_alias.get(key).unwrap_or(key).clone()
    }
}
