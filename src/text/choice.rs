//! Picks one of several things by its name, and says what a name that is unknown may have meant.

/// `unknown theme "ligth"; did you mean "light"?`
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unknown(String);

impl Unknown {
    /// Offers the nearest name, and when that is only a far guess, all of a short list.
    pub fn new(noun: &str, typed: &str, names: &[&str]) -> Self {
        let (nearest, is_close) = nearest(&typed.to_lowercase(), names);
        let complaint = format!("unknown {noun} {typed:?}; did you mean {nearest:?}?");
        Self(match is_close || names.len() > 12 {
            true => complaint,
            false => format!("{complaint} The choices are {}", names.join(", ")),
        })
    }

    /// Only lists the names, after some opening words.
    pub fn among<'a>(opening: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(format!("{opening} {}", Vec::from_iter(names).join(", ")))
    }
}

pub fn choose<T>(
    noun: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Result<T, Unknown> {
    let (names, choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    let chosen = names.iter().zip(choices).find(|choice| *choice.0 == typed);
    chosen.map(|choice| choice.1).ok_or_else(|| Unknown::new(noun, typed, &names))
}

/// The name that `typed` starts, or else the one that it most resembles, and whether that is close.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> (&'a str, bool) {
    let likeness =
        |name: &str| if name.starts_with(typed) { 1.0 } else { strsim::jaro_winkler(typed, name) };
    let best = names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.map_or(("", false), |name| (name, likeness(name) >= 0.8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_guess_comes_with_the_whole_list() {
        let complaint = |wanted| Unknown::new("theme", wanted, &["default", "light"]).0;
        assert_eq!(complaint("Ligth"), r#"unknown theme "Ligth"; did you mean "light"?"#);
        assert!(complaint("solar").ends_with("? The choices are default, light"));
    }
}
