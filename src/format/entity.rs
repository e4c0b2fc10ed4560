//! HTML's entities, such as `&amp;`, `&frac12;` and `&#39;`, for the formats that live in web pages.

const LONGEST: usize = 40;

/// What the entity that starts the text stands for, which is never longer, and what follows it. A
/// no-break space is a plain one.
pub fn leading_entity(text: &str) -> Option<(String, &str)> {
    let mut name = text.strip_prefix('&')?.bytes().take(LONGEST);
    let length = name.position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    let (entity, rest) = text.split_at_checked(length + 2)?;
    let meant = html_escape::decode_html_entities(entity);
    (meant.len() < entity.len()).then(|| (meant.replace('\u{a0}', " "), rest))
}

/// The text with each piece of markup that `leading` knows replaced by what it stands for.
pub fn decoded(mut text: &str, leading: fn(&str) -> Option<(String, &str)>) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let (meant, rest) = leading(text).unzip();
        plain += meant.as_deref().unwrap_or(&text[..first.len_utf8()]);
        text = rest.unwrap_or(&text[first.len_utf8()..]);
    }
    plain
}
