//! Generates `docs/keys.md` from the default keymap.

use crokey::KeyCombination;
use crossterm::event::KeyCode;
use strum::EnumMessage;

use super::custom::NAMED_KEYS;
use super::{Binding, Keymap, Mode};

const UPDATE: &str = "KIFU_UPDATE_DOCS=1 cargo test --lib key_reference";

/// The key as the settings file has it.
pub fn spelling(key: &KeyCombination) -> String {
    match (key.as_letter(), key.codes.first()) {
        (Some(letter), _) if letter != ' ' => letter.to_string(),
        (_, KeyCode::BackTab) => "shift-tab".to_owned(),
        _ => key.to_string().to_lowercase(),
    }
}

fn quoted(words: impl Iterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(words.map(|word| format!("`{}`", word.as_ref().replace('|', "\\|")))).join(" ")
}

fn row(Binding { keys, description, action, .. }: &Binding) -> String {
    format!("| {} | {description} | `{}` |\n", quoted(keys.iter().map(spelling)), action.name())
}

fn page(keymap: &Keymap) -> String {
    let section = |mode: Mode| {
        format!(
            "\n## `[keys.{}]`\n\n{}\n\n| Keys | What they do | Action |\n|---|---|---|\n{}",
            mode.name(),
            mode.get_documentation().unwrap_or_default().trim_end(),
            String::from_iter(keymap.bindings(mode).map(row)),
        )
    };
    format!(
        "<!-- Generated from src/ui/keymap by: {UPDATE} -->\n\n# Keys\n\n\
        These are the defaults. `?` in the browser shows the keys in force, and\n\
        [settings.md](settings.md#keys) says how to change them.\n\n\
        A key is a character, `f1` to `f24`, or one of {}.\n\
        `ctrl-`, `alt-` or `shift-` may come before it.\n{}",
        quoted(NAMED_KEYS.split(' ')),
        String::from_iter(keymap.modes().into_iter().map(section)),
    )
}

#[test]
fn the_key_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = page(&Keymap::default());
    if std::env::var_os("KIFU_UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap();
    assert!(written.lines().eq(page.lines()), "docs/keys.md is stale. Run: {UPDATE}");
}
