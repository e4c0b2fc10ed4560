//! What a member may be called. Two names are the same if they are once folded, as in a search.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Result;
use super::error::require;
use crate::text::{fold, narrow};

/// The user name under which a newcomer connects.
pub const JOIN: &str = "join";
pub const LONGEST_NAME: usize = 24;
/// Unicode counts these as letters, but they show as nothing.
const FILLERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

pub fn is_join(typed: &str) -> bool {
    folded(typed) == JOIN
}

pub fn is_in_name(c: char) -> bool {
    (c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '-' | '_')) && !FILLERS.contains(&c)
}

/// What finds a member. The name may be typed as in a mention.
pub fn folded(typed: &str) -> String {
    fold(narrow(typed).trim().trim_start_matches('@'))
}

/// The name as it is kept. The refusals are in ASCII, since `ssh` shows nothing else while it logs in.
pub fn checked(typed: &str) -> Result<String> {
    let name = String::from_iter(narrow(typed).trim().nfc());
    let is_sized = (2..=LONGEST_NAME).contains(&name.chars().count());
    require(is_sized, || format!("a name has 2 to {LONGEST_NAME} characters"))?;
    require(name.chars().all(is_in_name), || "a name has only letters, digits, - and _".into())?;
    let starts_well = name.starts_with(|c: char| c.is_alphanumeric() && !is_combining_mark(c));
    require(starts_well, || "a name starts with a letter or a digit".into())?;
    require(!is_join(&name), || "that name is kept for newcomers".into())?;
    Ok(name)
}
