//! Takes a player's folded name apart, and gives the names of one person one key.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::library::search::aliases;
use crate::text::{Rank, fold, is_east_asian, is_number, name};

/// Anything longer is no name to be taken apart, and is joined only with its equals.
const LONGEST_NAME_BYTES: usize = 256;
/// They follow a name in Japan.
const TITLES: &str = "永世|名誉|女流|名人|竜王|王位|王座|棋王|王将|棋聖|叡王|本因坊|天元|碁聖|\
    二冠|三冠|四冠|五冠|六冠|七冠|八冠|アマ";
/// They precede a name in chess.
const HONOURS: [&str; 6] = ["gm ", "im ", "fm ", "wgm ", "wim ", "wfm "];
/// They precede a name in xiangqi.
const TEAMS: &str = "北京|天津|上海|重庆|河北|河南|山东|山西|湖北|湖南|广东|广西|江苏|浙江|安徽|福建|江西|\
    四川|贵州|云南|陕西|甘肃|青海|宁夏|新疆|内蒙古|辽宁|吉林|黑龙江|海南|香港|澳门|台北|台湾|中国|\
    广州|深圳|杭州|厦门|武汉|成都|沈阳|大连|哈尔滨|火车头|煤矿|邮电";

/// A folded name without its rank, title or rating.
pub struct Name<'a> {
    words: Vec<&'a str>,
    /// How many of the words come before a comma.
    surname: Option<usize>,
    /// A bit for each word after the comma that may be cut short.
    cut: u32,
    /// What followed the name.
    pub title: &'a str,
}

impl<'a> Name<'a> {
    pub fn new(folded: &'a str) -> Self {
        let bare = without_titles(folded);
        let title = folded.split_once(bare).map_or("", |(_, after)| after.trim());
        // `ann_1` and `ann1` are two accounts of a server.
        if bare.len() > LONGEST_NAME_BYTES
            || bare.contains(|c: char| c.is_ascii_digit() || c == '_')
        {
            return Self { words: vec![bare], surname: None, cut: 0, title };
        }
        let surname = bare.split_once(',').map(|(surname, _)| name::words(surname).count());
        let given = name::words(bare).skip(surname.unwrap_or(usize::MAX)).zip(0..u32::BITS);
        let cut = given.filter(|it| name::is_abbreviation(bare, it.0)).map(|it| 1 << it.1).sum();
        Self { words: name::words(bare).map(|it| it.1).collect(), surname, cut, title }
    }

    /// The name without spaces, starting from one of its words.
    pub fn starting_at(&self, first: usize) -> String {
        [&self.words[first..], &self.words[..first]].concat().concat()
    }

    /// Whether its first name may be cut short.
    pub fn is_abbreviated(&self) -> bool {
        self.cut & 1 == 1
    }

    fn given(&self) -> &[&'a str] {
        &self.words[self.surname.unwrap_or(self.words.len())..]
    }

    /// `caruana,f`
    fn family(&self) -> Option<String> {
        let initial = self.given().first()?.chars().next()?;
        Some(format!("{},{initial}", self.words[..self.surname?].concat()))
    }

    /// Whether it may be short for another name of its [family](Self::family).
    fn is_short_for(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.given(), other.given());
        let fits = |((ours, theirs), at): ((&&str, &&str), u32)| {
            ours == theirs || self.cut >> at & 1 == 1 && name::abbreviates(ours, theirs)
        };
        self.cut != 0
            && ours != theirs
            && ours.len() <= theirs.len()
            && ours.iter().zip(theirs).zip(0..u32::BITS).all(fits)
    }
}

pub fn without_titles(folded: &str) -> &str {
    static FOLDED_TITLES: LazyLock<String> = LazyLock::new(|| fold(TITLES));
    if folded.len() > LONGEST_NAME_BYTES {
        return folded;
    }
    let folded = without_rating(folded).unwrap_or(folded);
    let mut name = Rank::text_before(folded).filter(|it| it.chars().count() > 1).unwrap_or(folded);
    while !name.is_ascii()
        && let Some(shorter) = FOLDED_TITLES.split('|').find_map(|title| name.strip_suffix(title))
        && shorter.chars().count() > 1
    {
        name = shorter.trim_end_matches([' ', '・']);
    }
    HONOURS.iter().find_map(|honour| name.strip_prefix(honour)).unwrap_or(name)
}

/// Servers add the rating of the day: `ann(1043)`, `ann [R1500?]`.
fn without_rating(name: &str) -> Option<&str> {
    let (name, rating) = name.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let digits = rating.trim_start_matches('r').trim_end_matches(['?', '*']);
    Some(name.trim_end())
        .filter(|it| !it.is_empty() && is_number(digits) && (2..=4).contains(&digits.len()))
}

/// Gives one person's names one key.
#[derive(Default)]
pub struct Joiner {
    /// `fabianocaruana` leads to `caruanafabiano` if a name has a comma there. Without one, the
    /// order counts: Wei Yi is not Yi Wei.
    given_first: HashMap<String, String>,
    /// Each abbreviated name that can stand for only one other, and that one.
    in_full: HashMap<String, String>,
    /// The names that are not in Latin letters.
    east_asian: HashSet<String>,
}

impl Joiner {
    pub fn new<'a>(names: impl Iterator<Item = &'a Name<'a>>) -> Self {
        let (mut joiner, mut families) = (Self::default(), HashMap::<_, Vec<_>>::new());
        for name in names {
            if name.words.iter().any(|word| word.starts_with(is_east_asian)) {
                joiner.east_asian.insert(name.starting_at(0));
            }
            if let Some((surname, family)) = name.surname.zip(name.family()) {
                joiner.given_first.insert(name.starting_at(surname), name.starting_at(0));
                families.entry(family).or_default().push(name);
            }
        }
        families.into_values().for_each(|family| joiner.expand(family));
        joiner
    }

    fn expand(&mut self, mut family: Vec<&Name>) {
        /// Each name is compared with each. So many namesakes leave an abbreviation in doubt anyway.
        const LARGEST_FAMILY: usize = 200;
        // A name that is also met as a whole one is not cut short.
        family.sort_by_key(|name| (name.given(), name.cut));
        family.dedup_by(|one, other| one.given() == other.given());
        if !(2..=LARGEST_FAMILY).contains(&family.len()) {
            return;
        }
        let is_full = |name: &&&Name| !family.iter().any(|other| name.is_short_for(other));
        let full = Vec::from_iter(family.iter().filter(is_full));
        for name in &family {
            let mut meanings = full.iter().filter(|other| name.is_short_for(other));
            if let (Some(only), None) = (meanings.next(), meanings.next()) {
                self.in_full.insert(name.starting_at(0), only.starting_at(0));
            }
        }
    }

    /// Only a name that is also met alone, since 山西 is a Japanese surname too.
    pub fn without_team(&self, name: &str) -> Option<&String> {
        static FOLDED_TEAMS: LazyLock<String> = LazyLock::new(|| fold(TEAMS));
        if name.is_ascii() {
            return None;
        }
        let rest = FOLDED_TEAMS.split('|').find_map(|team| name.strip_prefix(team))?;
        self.east_asian.get(rest)
    }

    pub fn key(&self, name: &Name) -> String {
        static BY_ALIAS: LazyLock<HashMap<String, String>> = LazyLock::new(by_alias);
        let own = name.starting_at(0);
        let turned = || self.given_first.get(&own).or_else(|| self.without_team(&own));
        let key = name.surname.map_or_else(turned, |_| None).unwrap_or(&own);
        // `lia` is not `Li,A`.
        let is_joined = name.surname.is_some() || name.words.len() > 1;
        let key = self.in_full.get(key).filter(|_| is_joined).unwrap_or(key);
        BY_ALIAS.get(key).unwrap_or(key).clone()
    }
}

/// Each alias in each order of its words, with the key of its person.
fn by_alias() -> HashMap<String, String> {
    let mut keys = HashMap::new();
    for names in aliases::people_known() {
        for alias in names {
            let name = Name::new(&alias.text);
            let orders = (0..name.words.len()).map(|first| name.starting_at(first));
            keys.extend(orders.map(|order| (order, names[0].words.concat())));
        }
    }
    keys
}
