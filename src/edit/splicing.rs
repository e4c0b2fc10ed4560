//! Turns a difference between tags into stretches of a record's bytes, and what takes their place.

use std::ops::Range;

use crate::export::Differences;
use crate::format::{Raw, TagSpan, TagSyntax, Tagged, Writing, declared_encoding, with_commas};
use crate::game::{GameKind, Side, with_game};
use crate::record::{Fault, Field};
use crate::text::encoding::Encoding;

/// A stretch of a record, and what takes its place.
type Splice<T> = (Range<usize>, T);

pub struct Retagged {
    /// In order.
    pub splices: Vec<Splice<Vec<u8>>>,
    pub differences: Differences,
}

/// For a binary record whose fields have fixed places: the bytes in which the two headings differ.
pub fn overlaid(raw: Raw, before: &[u8], after: &[u8]) -> Option<(Vec<u8>, Retagged)> {
    let mut new = raw.bytes().to_vec();
    let changed =
        Vec::from_iter((0..before.len()).filter(|&at| after.get(at) != Some(&before[at])));
    for &at in &changed {
        *new.get_mut(at)? = *after.get(at)?;
    }
    let range = *changed.first()?..changed.last()? + 1;
    let splices = vec![(range.clone(), new[range].to_vec())];
    Some((new, Retagged { splices, differences: Differences::of("") }))
}

fn field_of(span: &TagSpan, game: GameKind) -> Option<Field> {
    with_game!(game, G => G::field_of(&span.name))
}

/// `tags` names each player by their colour.
pub fn renaming(
    tags: &[(String, String)],
    game: GameKind,
    syntax: &TagSyntax,
    text: &str,
) -> Vec<Splice<String>> {
    let spans = (syntax.spans)(text);
    let splice = |side| {
        let (_, new) = tags.iter().find(|tag| tag.0 == game.colour(side))?;
        let span = spans.iter().find(|span| field_of(span, game) == Some(Field::Player(side)))?;
        Some((span.value.clone(), syntax.escape(new)))
    };
    Side::BOTH.into_iter().filter_map(splice).collect()
}

/// What makes the text differ in its tags as `after` does from `before`.
pub fn carried_over(
    [before, after]: [&str; 2],
    game: GameKind,
    syntax: &TagSyntax,
    text: &str,
) -> Vec<Splice<String>> {
    let [old, new, own] = [before, after, text].map(syntax.spans);
    let [old, new] =
        [&old, &new].map(|spans| Vec::from_iter(spans.iter().filter(|it| !it.whole.is_empty())));
    let is_alike = |one: &TagSpan, other: &TagSpan| {
        one.name.eq_ignore_ascii_case(&other.name)
            || field_of(one, game).is_some_and(|it| field_of(other, game) == Some(it))
    };
    let mut splices = Vec::new();
    let is_gone = |span: &TagSpan| {
        old.iter().any(|it| is_alike(it, span)) && !new.iter().any(|it| is_alike(it, span))
    };
    splices.extend(
        own.iter().filter(|it| is_gone(it)).map(|span| (span.whole.clone(), String::new())),
    );
    // A new tag follows the one that it follows in the writer's order.
    let mut place =
        own.iter().find(|it| it.is_tag()).map_or((syntax.opening)(text), |it| it.whole.start);
    for span in &new {
        let value = &after[span.value.clone()];
        let is_changed =
            !old.iter().any(|it| it.name == span.name && before[it.value.clone()] == *value);
        let mut alike =
            Vec::from_iter(own.iter().filter(|it| it.name.eq_ignore_ascii_case(&span.name)));
        alike.extend(own.iter().find(|it| alike.is_empty() && is_alike(it, span)));
        if is_changed {
            splices.extend(alike.iter().map(|it| (it.value.clone(), value.to_owned())));
        }
        match alike.iter().find(|it| !it.whole.is_empty()) {
            Some(known) => place = known.whole.end,
            // A span that is all empty has marked the place.
            None if is_changed && alike.iter().all(|it| !it.value.is_empty()) => {
                splices.push((place..place, after[span.whole.clone()].to_owned()))
            }
            None => {}
        }
    }
    splices
}

/// The record's new bytes, and what leads to them. `None` if the splices do not fit it.
pub fn spliced(
    raw: Raw,
    mut changes: Vec<Splice<String>>,
    encoding: &'static Encoding,
) -> Result<Option<(Vec<u8>, Retagged)>, Fault> {
    let (old, mut writing) = (raw.bytes(), Writing::default());
    // Other programs take SGF for Latin-1 unless it says otherwise.
    let is_widened = old.is_ascii() && changes.iter().any(|change| !change.1.is_ascii());
    if let (true, "sgf", None) = (is_widened, raw.location.format.id, declared_encoding(old))
        && let Some(root) = old
            .iter()
            .position(|&byte| byte == b';')
            .filter(|_| raw.location.encoding.is_ascii_compatible())
    {
        changes.insert(0, (root + 1..root + 1, format!("CA[{}]", encoding.name())));
    }
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    if raw.location.format.id == "jkf" {
        let Some(change) = as_json(&raw.as_text(), &changes) else { return Ok(None) };
        changes = vec![change];
    }
    let (mut splices, mut new, mut done) = (Vec::new(), Vec::new(), 0);
    for (range, text) in changes.into_iter().filter(|it| !it.0.is_empty() || !it.1.is_empty()) {
        let Some((start, end)) = byte_at(raw, range.start).zip(byte_at(raw, range.end)) else {
            return Ok(None);
        };
        let (Some(kept), bytes) = (old.get(done..start), writing.encode_in(&text, encoding)) else {
            return Ok(None);
        };
        new.extend([kept, &bytes].concat());
        splices.push((start..end, bytes));
        done = end;
    }
    if !writing.losses.is_empty() {
        return Err(Fault::unreadable(format!(
            "its encoding, {}, lacks some of the characters",
            encoding.name()
        )));
    }
    new.extend(&old[done..]);
    let differences = Differences::of(&raw.holding(&new, encoding).as_text());
    Ok((new != old).then_some((new, Retagged { splices, differences })))
}

/// The changes, which are in order, as one that also mends the commas between the tags.
fn as_json(old: &str, changes: &[Splice<String>]) -> Option<Splice<String>> {
    let (mut new, mut done) = (String::new(), 0);
    for (range, text) in changes {
        new.extend([old.get(done..range.start)?, text]);
        done = range.end;
    }
    let new = with_commas(new + &old[done..]);
    // kifu's own reader would forgive what other programs do not.
    let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let alike = |(one, other): (char, char)| (one == other).then_some(one.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(alike).sum();
    let end: usize =
        old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(alike).sum();
    (is_json(&new) || !is_json(old))
        .then(|| (start..old.len() - end, new[start..new.len() - end].to_owned()))
}

/// Where a place in the record's text is among its bytes.
fn byte_at(raw: Raw, place: usize) -> Option<usize> {
    let bytes = raw.bytes();
    if bytes.get(..place).is_some_and(|start| start.is_ascii()) {
        return Some(place);
    }
    let (mut decoder, mut decoded) = (raw.encoding().new_decoder_without_bom_handling(), 0);
    for (at, byte) in bytes.iter().enumerate() {
        decoded += decoder.decode_to_utf8(&[*byte], &mut [0; 16], false).2;
        match decoded.checked_sub(place) {
            None => {}
            Some(0) => return Some(at + 1),
            // A broken character is only given up with the byte after it.
            Some(1) if byte.is_ascii() => return Some(at),
            Some(_) => break,
        }
    }
    None
}
