//! What the user typed into the search line or after `-q`.

mod condition;
mod error;
mod field;
mod range;
pub(super) mod split;

pub(super) use condition::{Condition, Inside, Pattern, Role, Subject};
pub use error::QueryError;
pub(super) use field::{FIELDS, Kind};
pub(super) use range::Bounds;

use super::Material;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// A record must match them all.
    pub(super) terms: Vec<Term>,
    error: Option<QueryError>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub is_negated: bool,
    /// One of them must hold, or none if the term is negated.
    pub alternatives: Vec<Condition>,
}

impl Term {
    fn asks_for_material(&self) -> bool {
        self.alternatives.iter().any(|it| matches!(it, Condition::Inside(Inside::Material(_))))
    }
}

impl Query {
    /// Examples, each with what it finds.
    pub const SYNTAX: &[(&str, &str)] = &[
        ("carlsen wijk", "each word in a player, event, place, title or file name"),
        ("\"new york\"", "two words as one"),
        ("-blitz", "not this"),
        ("tal|keres", "either"),
        ("player:tal", "in one field; also event: place: title: path:"),
        ("event:=olympiad", "the whole field"),
        ("black:seigen", "a player by colour; also white: red:"),
        ("won:habu", "the winner; also lost:"),
        ("winner:draw", "or black, white, red"),
        ("game:go|shogi", "or xiangqi, chess"),
        ("format:kif", "the file's format"),
        ("opening:B20..B99", "by code"),
        ("opening:najdorf", "by name, in English or the game's own language"),
        ("round:3", "the round, or a range"),
        ("date:2015..2019-06", "a range; either end may be left out"),
        ("rating:2700..", "either player's rating"),
        ("rank:9p", "either player's rank, in any spelling"),
        ("size:9", "the Go board"),
        ("handicap:2..", "stones or pieces given"),
        ("moves:..25", "the main line's length in plies"),
        ("has:comments", "or variations"),
        ("comment:tesuji", "in any comment"),
        ("material:KRP*/KR", "the pieces on the board at some move; * is any number"),
        ("tag:Annotator=smith", "in any tag of the file"),
        ("is:starred", "the records that you starred"),
    ];

    /// What is half typed or wrong is left out, and [`Self::error`] tells of it.
    pub fn parse(text: &str) -> Self {
        let mut query = Self::default();
        for written in split::terms(text) {
            let mut alternatives = Vec::new();
            for alternative in &split::with_tag_names(written.alternatives) {
                match Condition::parse(alternative) {
                    Ok(condition) => alternatives.extend(condition),
                    // `tal|` after a field is on its way to a second value.
                    Err(error::Cause::NoValue) if !alternatives.is_empty() => {}
                    Err(cause) => {
                        let term = &text[written.span.clone()];
                        query.error.get_or_insert_with(|| QueryError::new(term, cause));
                    }
                }
            }
            if !alternatives.is_empty() {
                query.terms.push(Term { is_negated: written.is_negated, alternatives });
            }
        }
        query
    }

    pub(super) fn asks_of_moves(&self) -> bool {
        self.conditions().any(Condition::needs_moves)
    }

    pub(super) fn asks_for_material(&self) -> bool {
        self.terms.iter().any(Term::asks_for_material)
    }

    /// Leaves out the terms that a club's member may not use during their game.
    pub fn refuse_material(&mut self) {
        if self.asks_for_material() {
            self.terms.retain(|term| !term.asks_for_material());
            self.error = Some(QueryError::new("material:", error::Cause::Playing));
        }
    }

    /// The material that a record which is found may have.
    pub(super) fn materials(&self) -> impl Iterator<Item = &Material> {
        let wanted = self.terms.iter().filter(|term| !term.is_negated);
        wanted.flat_map(|term| &term.alternatives).filter_map(|condition| match condition {
            Condition::Inside(Inside::Material(material)) => Some(material),
            _ => None,
        })
    }

    pub fn asks_for_stars(&self) -> bool {
        self.conditions().any(|condition| *condition == Condition::Starred)
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.terms.iter().flat_map(|term| &term.alternatives)
    }

    /// The first thing that was left out.
    pub fn error(&self) -> Option<&QueryError> {
        self.error.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    #[test]
    fn the_examples_are_valid() {
        for (example, _) in Query::SYNTAX {
            let query = Query::parse(example);
            assert!(query.error().is_none() && !query.terms.is_empty(), "{example}");
        }
    }

    #[test]
    fn a_half_typed_term_is_left_out() {
        let whole = Query::parse("tal game:go");
        for rest in [" -", " \"", "|", "|sh", " date:", " date:19", " date:1960..19", " playr:x"] {
            assert_eq!(Query::parse(&format!("tal game:go{rest}")).terms, whole.terms, "{rest}");
        }
    }

    #[test]
    fn an_input_method_types_the_same_query() {
        assert_eq!(
            Query::parse(
                "ーＧａｍｅ：ｇｏ｜ｓｈｏｇｉ　event：＝“名人 战”　date:２０１５。。２０１９ー０６"
            ),
            Query::parse("-game:go|shogi event:=\"名人 战\" date:2015..2019-06")
        );
    }

    proptest! {
        #[test]
        fn no_text_upsets_the_parser(text in "(date:|size:|opening:|rank:|tag:|round:|material:|[/*+kp]|[-\"|:=. 0-9aé九。])*") {
            let query = Query::parse(&text);
            assert!(query.terms.iter().all(|term| !term.alternatives.is_empty()));
        }
    }
}
