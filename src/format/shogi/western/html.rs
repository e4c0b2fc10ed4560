//! The text that a web page shows.

use crate::format::entity::{decoded, leading_entity};

const HIDDEN: [(&str, &str); 3] =
    [("<!--", "-->"), ("<script", "</script>"), ("<style", "</style>")];

/// Each piece of text is on a line of its own, and at the offset that it has in the page.
pub fn visible_text(page: &str) -> String {
    let lower = page.to_ascii_lowercase();
    let mut text = String::with_capacity(page.len());
    while let Some(rest) = page.get(text.len()..).filter(|rest| !rest.is_empty()) {
        let run = &rest[..rest.find('<').unwrap_or(rest.len())];
        let open = text.len() + run.len();
        text += &decoded(run, leading_entity);
        let markup = &lower[open..];
        let hidden = HIDDEN.iter().find(|hidden| markup.starts_with(hidden.0));
        let closer = hidden.map_or(">", |hidden| hidden.1);
        let end = markup.find(closer).map_or(page.len(), |at| open + at + closer.len());
        let blanks = std::iter::once('\n').chain(std::iter::repeat(' '));
        text.extend(blanks.take(end - text.len()));
    }
    text
}
