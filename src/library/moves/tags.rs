//! Every tag of a record on one line, for `tag:` to search: `\tannotator=Smith, J\tplycount=80`.

use crate::library::query::Pattern;
use crate::text::{fold, fold_onto};

/// Names are folded now, so that one can be found at once. Values are folded only when it is.
pub fn push(line: &mut String, name: &str, value: &str) {
    line.push('\t');
    match name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        true => {
            let start = line.len();
            line.push_str(name);
            line[start..].make_ascii_lowercase();
        }
        false => line.push_str(&fold(name)),
    }
    line.push('=');
    match value.bytes().fold(false, |any, byte| any | (byte < b' ')) {
        true => line.push_str(&value.replace(['\t', '\n'], " ")),
        false => line.push_str(value),
    }
}

/// Tests the lines of records for a tag whose value has the pattern. An empty one asks for any value.
pub fn finder<'a>(name: &str, pattern: &'a Pattern) -> impl FnMut(&str) -> bool + 'a {
    let label = memchr::memmem::Finder::new(&format!("\t{name}=")).into_owned();
    let mut folded = String::new();
    move |line| {
        label.find_iter(line.as_bytes()).any(|start| {
            let value = line[start + label.needle().len()..].split('\t').next();
            folded.clear();
            fold_onto(&mut folded, value.unwrap_or_default());
            match folded.trim() {
                "" => false,
                value if pattern.is_whole => value == pattern.text,
                value => value.contains(&pattern.text),
            }
        })
    }
}
