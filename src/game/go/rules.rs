//! The rule sets of Go, and the conditions that a game is played under.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rules {
    Japanese,
    Korean,
    Chinese,
    Aga,
    NewZealand,
    Ing,
    TrompTaylor,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Only the immediate retaking.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board with the same side to move.
    Situational,
}

/// The first spelling that is found decides. KataGo writes `koSIMPLEscoreTERRITORYtaxSEKIsui0`.
const SPELLINGS: [(Rules, &[&str]); 7] = [
    (Rules::Ing, &["ing", "goe", "sst", "应氏", "應氏", "応氏", "응씨"]),
    (Rules::Japanese, &["japan", "jp", "jpn", "日本", "日韩", "数目", "일본", "scoreterritory"]),
    (Rules::Korean, &["korea", "kr", "kor", "韩国", "韓國", "韓国", "한국"]),
    (Rules::Aga, &["aga", "bga", "american", "french"]),
    (Rules::NewZealand, &["nz", "zealand"]),
    (Rules::TrompTaylor, &["tromp", "tt", "scoreareataxnonesui1"]),
    (
        Rules::Chinese,
        &["chinese", "china", "cn", "chn", "中国", "中國", "数子", "중국", "scorearea"],
    ),
];

impl Rules {
    /// Reads a name as records write it: `Japanese`, `JPN`, `Ing Goe`, `Tromp/Taylor`, `中国规则`.
    pub fn named(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let is_found = |spelling: &&str| match spelling.len() {
            ..=3 => text.split(|c: char| !c.is_alphabetic()).any(|word| word == *spelling),
            _ => text.contains(spelling),
        };
        SPELLINGS.iter().find(|(_, spellings)| spellings.iter().any(is_found)).map(|found| found.0)
    }

    /// The name in JSON and on the command line.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn name(self) -> &'static str {
        ["Japanese", "Korean", "Chinese", "AGA", "New Zealand", "Ing", "Tromp-Taylor"]
            [self as usize]
    }

    /// The value of SGF's `RU`.
    pub fn sgf_name(self) -> &'static str {
        match self {
            Self::NewZealand => "NZ",
            Self::Ing => "GOE",
            _ => self.name(),
        }
    }

    /// Whether living stones count, and not prisoners.
    pub fn counts_area(self) -> bool {
        !matches!(self, Self::Japanese | Self::Korean)
    }

    pub fn allows_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::Ing | Self::TrompTaylor)
    }

    /// Under Tromp-Taylor rules every stone that has not been captured is alive.
    pub fn removes_dead_stones(self) -> bool {
        self != Self::TrompTaylor
    }

    /// Ing's own ko rule needs a judge, so superko stands in for it.
    pub fn ko(self) -> Ko {
        match self {
            Self::Japanese | Self::Korean => Ko::Simple,
            Self::Chinese | Self::Ing | Self::TrompTaylor => Ko::Positional,
            Self::Aga | Self::NewZealand => Ko::Situational,
        }
    }

    pub fn usual_komi(self) -> f64 {
        match self {
            Self::Japanese | Self::Korean => 6.5,
            Self::NewZealand => 7.0,
            _ => 7.5,
        }
    }
}

/// Komi in points, from one that may be in stones. Only such a komi has quarters, as 3.75 does.
pub fn komi_in_points(komi: f64) -> f64 {
    if komi.abs() % 0.5 == 0.25 { komi * 2.0 } else { komi }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// Without them, moves are judged as by Japanese rules, whose fouls are no game's custom.
    pub named_rules: Option<Rules>,
    pub komi: f64,
    pub handicap: u8,
}

impl Conditions {
    /// The rules to count by: those that are named, or else those that the komi suggests.
    pub fn rules(&self) -> Rules {
        self.named_rules.unwrap_or(if self.komi == 7.5 { Rules::Chinese } else { Rules::Japanese })
    }

    /// The points that White gets back for handicap stones that count as Black's area.
    pub fn compensation(&self) -> u8 {
        match self.rules() {
            Rules::Chinese | Rules::Ing => self.handicap,
            Rules::Aga => self.handicap.saturating_sub(1),
            _ => 0,
        }
    }

    /// `Chinese rules`, or `Chinese rules assumed`.
    pub fn describe_rules(&self) -> String {
        let doubt = if self.named_rules.is_some() { "" } else { " assumed" };
        format!("{} rules{doubt}", self.rules().name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        for &rules in Rules::VARIANTS {
            assert_eq!(
                [rules.id(), rules.name(), rules.sgf_name()].map(Rules::named),
                [Some(rules); 3]
            );
        }
    }

    #[test]
    fn names_are_read_as_records_write_them() {
        for (text, expected) in [
            (" JPN", Some(Rules::Japanese)),
            ("中国规则", Some(Rules::Chinese)),
            ("Ing Goe", Some(Rules::Ing)),
            ("Tromp/Taylor", Some(Rules::TrompTaylor)),
            ("koPOSITIONALscoreAREAtaxNONEsui0", Some(Rules::Chinese)),
            ("Free handicap placement, no scoring", None),
            ("", None),
        ] {
            assert_eq!(Rules::named(text), expected, "{text}");
        }
    }
}
