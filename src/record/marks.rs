//! What an annotator adds to a move: glyphs, and marks on the board.
//!
//! Go has SGF's own properties. The other games have PGN's glyphs and its `[%cal Ge2e4]` and
//! `[%csl Rd5]`, with their own names for the squares. A format that has neither keeps those in the
//! comment, where a glyph that judges a move is a word and any other is `[%nag 14]`.

use super::{DIAGRAM, Notes, Record, Tags, key};
use crate::game::Game;

/// Glyphs 1 to 6, which judge a move: the sign, the word in a comment, and SGF's property.
const JUDGEMENTS: [(&str, &str, (&str, &str)); 6] = [
    ("!", "好手", ("TE", "1")),
    ("?", "悪手", ("BM", "1")),
    ("!!", "妙手", ("TE", "2")),
    ("??", "大悪手", ("BM", "2")),
    ("!?", "勝負手", ("IT", "")),
    ("?!", "疑問手", ("DO", "")),
];

/// The glyphs that judge a position, of which a move has one.
const ASSESSMENTS: std::ops::RangeInclusive<u8> = 10..=21;

const COMMANDS: [&str; 3] = [key::ARROWS, key::SQUARES, key::GLYPH];

/// The number of the glyph that `!?` or the like stands for.
pub fn judgement_signed(sign: &str) -> Option<u8> {
    (1..).zip(JUDGEMENTS).find(|(_, known)| known.0 == sign).map(|(glyph, _)| glyph)
}

fn word_for(glyph: &str) -> Option<&'static str> {
    Some(JUDGEMENTS.get(glyph.parse::<usize>().ok()?.checked_sub(1)?)?.1)
}

impl<G: Game> Notes<G> {
    /// Its glyphs by number, with those that a word or a property of SGF stands for.
    pub fn glyphs(&self) -> Vec<u8> {
        let mut glyphs =
            Vec::from_iter(self.extra.all(key::GLYPH).iter().filter_map(|it| it.parse().ok()));
        let is_told = |(_, word, (name, degree)): (&str, &str, (&str, &str))| match G::PLACES_STONES
        {
            true => self
                .extra
                .first(name)
                .is_some_and(|it| degree.is_empty() || (it == "2") == (degree == "2")),
            false => self.comment.lines().any(|line| line.trim() == word),
        };
        if !glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
            glyphs.extend((1..).zip(JUDGEMENTS).find(|it| is_told(it.1)).map(|it| it.0));
        }
        glyphs
    }

    /// Whether it is marked `?` or `??`.
    pub fn is_mistake(&self) -> bool {
        self.glyphs().iter().any(|glyph| matches!(glyph, 2 | 4))
    }

    /// By a glyph, which Scid numbers as kifu does and others 220 or 221, or by `[#]` in the comment.
    pub fn asks_for_diagram(&self) -> bool {
        self.glyphs().iter().any(|glyph| matches!(*glyph, DIAGRAM | 220 | 221))
            || self.comment.contains("[#]")
    }

    pub fn judges_move(&self) -> bool {
        self.glyphs().iter().any(|glyph| (1..=6).contains(glyph))
    }

    /// Adds the glyph in place of any other of its kind, or removes it.
    pub fn set_glyph(&mut self, glyph: u8, is_on: bool) {
        let kind = [1..=6, ASSESSMENTS]
            .into_iter()
            .find(|it| it.contains(&glyph))
            .unwrap_or(glyph..=glyph);
        self.extra
            .retain_values(key::GLYPH, |old| old.parse().map_or(true, |it| !kind.contains(&it)));
        let judgement = JUDGEMENTS.get(usize::from(glyph).wrapping_sub(1));
        if judgement.is_some() {
            self.extra
                .retain(|name| !G::PLACES_STONES || JUDGEMENTS.iter().all(|it| it.2.0 != name));
            self.remove_lines(&JUDGEMENTS.map(|it| it.1));
        }
        match judgement {
            _ if !is_on => {}
            Some((.., (name, degree))) if G::PLACES_STONES => self.extra.push(name, *degree),
            _ => self.extra.push(key::GLYPH, glyph.to_string()),
        }
    }

    pub(super) fn remove_lines(&mut self, lines: &[&str]) {
        if self.comment.lines().any(|line| lines.contains(&line.trim())) {
            let kept = self.comment.lines().filter(|line| !lines.contains(&line.trim()));
            self.comment = Vec::from_iter(kept).join("\n");
        }
    }

    /// The lines of a comment that say its glyphs and marks, in a format that has no place for them.
    pub fn told_in_comment(&self) -> impl Iterator<Item = String> {
        let words = self.extra.all(key::GLYPH).iter().filter_map(|glyph| word_for(glyph));
        let words = words.filter(|word| !self.comment.lines().any(|line| line.trim() == *word));
        let commands = COMMANDS.into_iter().flat_map(|name| {
            let values = self
                .extra
                .all(name)
                .iter()
                .filter(move |it| name != key::GLYPH || word_for(it).is_none());
            values.map(move |value| format!("[%{name} {value}]"))
        });
        words
            .map(str::to_owned)
            .chain(Some(String::from_iter(commands)).filter(|it| !it.is_empty()))
    }

    /// Whether [`Self::told_in_comment`] says the property.
    pub fn is_told_in_comment(name: &str) -> bool {
        COMMANDS.contains(&name)
    }

    /// Takes the marks and glyphs that are written in the comment out of it.
    pub fn lift_commands(&mut self) {
        if G::PLACES_STONES || !self.comment.contains("[%") {
            return;
        }
        let lift = |line: &str| {
            let prose = without_commands(line, &mut self.extra);
            (prose.len() == line.len())
                .then(|| line.to_owned())
                .or(Some(prose.trim().to_owned()).filter(|it| !it.is_empty()))
        };
        self.comment = Vec::from_iter(self.comment.lines().filter_map(lift)).join("\n");
    }

    /// Each arrow and coloured square: `Ge2e4`, `Rd5`.
    pub fn arrows(&self) -> Vec<String> {
        let lists = [key::ARROWS, key::SQUARES].into_iter().flat_map(|name| self.extra.all(name));
        lists
            .flat_map(|list| list.split([',', ' ']))
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect()
    }

    pub fn set_arrows(&mut self, all: &[String]) {
        self.extra.retain(|name| ![key::ARROWS, key::SQUARES].contains(&name));
        for (name, is_square) in [(key::SQUARES, true), (key::ARROWS, false)] {
            let own = Vec::from_iter(
                all.iter().filter(|it| (it.len() == 3) == is_square).map(String::as_str),
            );
            if !own.is_empty() {
                self.extra.push(name, own.join(","));
            }
        }
    }
}

fn without_commands(line: &str, extra: &mut Tags) -> String {
    let mut prose = String::new();
    for piece in line.split_inclusive(']') {
        let command = piece.strip_suffix(']').and_then(|rest| {
            let (before, command) = rest.rsplit_once("[%")?;
            Some((before, command.trim().split_once(' ').filter(|it| COMMANDS.contains(&it.0))?))
        });
        let text = command.map_or(piece, |(before, (name, value))| {
            extra.push(name, value.trim());
            before
        });
        prose += if prose.ends_with(' ') { text.trim_start() } else { text };
    }
    prose
}

impl<G: Game> Record<G> {
    pub fn lift_commands(&mut self) {
        self.tree
            .notes_mut_where(|notes| notes.comment.contains("[%"))
            .for_each(Notes::lift_commands);
    }

    /// Only xiangqi is mirrored, whose files run from `a` to `i`.
    pub(super) fn mirror_arrows(&mut self) {
        let mirrored =
            |c: char| if ('a'..='i').contains(&c) { char::from(b'a' + b'i' - c as u8) } else { c };
        for notes in self.tree.notes_mut_where(|notes| !notes.arrows().is_empty()) {
            let turn = |mark: &String| {
                mark.chars().take(1).chain(mark.chars().skip(1).map(mirrored)).collect()
            };
            notes.set_arrows(&Vec::from_iter(notes.arrows().iter().map(turn)));
        }
    }
}
