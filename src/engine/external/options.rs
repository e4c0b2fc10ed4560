//! The options of an engine that speaks UCI or one of its offspring.

use std::collections::{HashMap, HashSet};

use super::info::{after, number};

/// More options than this are nonsense.
const MAX_OPTIONS: usize = 1000;

/// The protocols ignore the case of a name, so all are kept in lower case.
pub struct Options {
    offered: HashMap<String, Offer>,
    /// The options that the user has set, which kifu leaves alone.
    reserved: HashSet<String>,
}

struct Offer {
    /// As the engine writes it.
    name: String,
    least: i64,
    most: i64,
    choices: Vec<String>,
    /// What kifu last set it to.
    value: Option<String>,
}

impl Options {
    pub fn new(set_by_user: &[(String, String)]) -> Self {
        let reserved = set_by_user.iter().map(|(name, _)| name.to_lowercase()).collect();
        Self { offered: HashMap::new(), reserved }
    }

    /// Takes the words of an `option` line, from the name on.
    pub fn declare(&mut self, words: &[&str]) {
        let name = words.split(|&word| word == "type").next().unwrap_or_default().join(" ");
        let details = after(words, "type");
        let choices = details.windows(2).filter(|pair| pair[0] == "var");
        let offer = Offer {
            name,
            least: number(details, "min").unwrap_or(i64::MIN),
            most: number(details, "max").unwrap_or(i64::MAX),
            choices: choices.map(|pair| pair[1].to_owned()).collect(),
            value: None,
        };
        if self.offered.len() < MAX_OPTIONS {
            self.offered.insert(offer.name.to_lowercase(), offer);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.offered.contains_key(&name.to_lowercase())
    }

    pub fn has_choice(&self, name: &str, choice: &str) -> bool {
        let offer = self.offered.get(&name.to_lowercase());
        offer.is_some_and(|offer| offer.choices.iter().any(|it| it.eq_ignore_ascii_case(choice)))
    }

    /// The highest value of a number, if the engine states one.
    pub fn most(&self, name: &str) -> Option<u32> {
        self.offered.get(&name.to_lowercase())?.most.try_into().ok()
    }

    /// The name and the value to send, if kifu may set the option and the value is new. A number
    /// is brought into the option's range.
    pub fn change(&mut self, name: &str, value: String) -> Option<(String, String)> {
        let name = Some(name.to_lowercase()).filter(|name| !self.reserved.contains(name))?;
        let offer = self.offered.get_mut(&name)?;
        let in_range = |number: i64| number.max(offer.least).min(offer.most).to_string();
        let value = value.parse().map_or(value, in_range);
        let is_new = offer.value.replace(value.clone()).as_ref() != Some(&value);
        is_new.then(|| (offer.name.clone(), value))
    }
}
