//! The user's own keys: the `[keys]` tables of the settings file.

use crokey::{KeyCombination, OneToThree};
use crossterm::event::KeyCode;

use super::{Action, Keymap, Mode, simplified};
use crate::home::{Mistakes, Setting};
use crate::text::Unknown;

/// The keys that are not written as their own character.
pub const NAMED_KEYS: &str = "left right up down pageup pagedown home end enter esc space tab \
    shift-tab backspace delete insert";

impl Keymap {
    /// Merges a table of modes, each a table of actions, over the keys so far.
    pub fn customise(&mut self, modes: Setting) -> Result<(), Mistakes> {
        modes.each(|actions| {
            let mode = actions
                .name_among("mode", self.modes().into_iter().map(|mode| (mode.name(), mode)))?;
            actions.each(|entry| {
                let action = self.action_named(mode, entry)?;
                let keys = entry.items().into_iter().map(|item| self.free_key(mode, item));
                self.bind(mode, action, keys.collect::<Result<_, _>>()?);
                Ok(())
            })
        })
    }

    fn action_named(&self, mode: Mode, entry: Setting) -> Result<Action, Mistakes> {
        let actions = self.bindings(mode).map(|binding| (binding.action.name(), binding.action));
        entry.name_among("action", actions).map_err(|unknown| {
            let Some(home) = self.bindings.iter().find(|other| other.action.name() == entry.name)
            else {
                return unknown;
            };
            entry.mistake(format!("the action {:?} is in [keys.{}]", entry.name, home.mode.name()))
        })
    }

    /// A key that the mode can receive, and that the user has not given away already.
    fn free_key(&self, mode: Mode, item: Setting) -> Result<KeyCombination, Mistakes> {
        let text = item.text()?;
        let key = parse(text).map_err(|cause| item.mistake(cause))?;
        if mode.takes_text() && key.as_letter().is_some() {
            return Err(item.mistake(format!("{text:?} is text while typing; use ctrl-{text}")));
        }
        match self.bindings(mode).find(|other| other.is_custom && other.keys.contains(&key)) {
            Some(other) => {
                Err(item.mistake(format!("{text:?} is given to {} already", other.action.name())))
            }
            None => Ok(key),
        }
    }

    /// A key that is new to the action leaves whatever had it by default.
    fn bind(&mut self, mode: Mode, action: Action, keys: Vec<KeyCombination>) {
        let is_new = |key: &&_| self.bound_to(mode, key) != Some(action);
        let taken = Vec::from_iter(keys.iter().filter(is_new).copied());
        for binding in &mut self.bindings {
            if (binding.mode, binding.action) == (mode, action) {
                (binding.keys, binding.is_custom) = (keys.clone(), true);
            } else if !binding.is_custom && (binding.mode == mode || mode == Mode::Everywhere) {
                binding.keys.retain(|key| !taken.contains(key));
            }
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
enum BadKey {
    #[error("terminals send ctrl-i, ctrl-m and ctrl-[ as tab, enter and esc")]
    SentAsAnother,
    #[error(transparent)]
    Unknown(#[from] Unknown),
}

/// Reads `x`, `X`, `ctrl-x` or `pageup`.
fn parse(text: &str) -> Result<KeyCombination, BadKey> {
    let key = match (text.parse::<char>(), &*text.to_lowercase()) {
        (Ok(c), _) if !c.is_control() => Some(KeyCode::Char(c).into()),
        (_, "shift-tab") => Some(KeyCode::BackTab.into()),
        (_, "ctrl-i" | "ctrl-m" | "ctrl-[") => return Err(BadKey::SentAsAnother),
        _ => crokey::parse(text).ok().filter(|key| matches!(key.codes, OneToThree::One(_))),
    };
    key.map(simplified).ok_or_else(|| {
        let last = text.to_lowercase().chars().last().filter(char::is_ascii_alphabetic);
        let held = ["ctrl", "alt", "shift"].map(|held| format!("{held}-{}", last.unwrap_or('x')));
        let names = NAMED_KEYS.split(' ').chain(held.iter().map(String::as_str)).chain(["f1"]);
        Unknown::new("key", text, &Vec::from_iter(names)).into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::TomlFile;

    fn customised(text: &str) -> Result<Keymap, Mistakes> {
        let mut keymap = Keymap::default();
        TomlFile::new("keys", text).read(|modes| keymap.customise(modes)).map(|()| keymap)
    }

    fn action(keymap: &Keymap, mode: Mode, key: &str) -> Option<Action> {
        keymap.action(mode, parse(key).unwrap().into())
    }

    #[test]
    fn a_rebound_key_leaves_its_old_action() {
        let keymap = customised("[viewer]\nflip = ['h', 'É']\nmirror = []").unwrap();
        let actions = ["h", "É", "f", "left", "M"].map(|key| action(&keymap, Mode::Viewer, key));
        assert_eq!(
            actions,
            [Some(Action::Flip), Some(Action::Flip), None, Some(Action::Back), None]
        );
        assert_eq!(action(&keymap, Mode::Library, "k"), Some(Action::Up));
    }

    #[test]
    fn a_key_for_everywhere_yields_only_to_the_users_own() {
        let keymap = customised("viewer.flip = 'q'\neverywhere.quit = 'q'").unwrap();
        let actions = [Mode::Library, Mode::Viewer, Mode::Typing].map(|m| action(&keymap, m, "q"));
        assert_eq!(actions, [Some(Action::Quit), Some(Action::Flip), None]);
    }

    #[test]
    fn the_key_bar_does_not_offer_a_key_that_a_mode_has_taken() {
        let keymap = customised("viewer.flip = '?'").unwrap();
        assert_eq!(keymap.label(Mode::Viewer, &[Action::Help]), "F1");
    }

    #[test]
    fn each_kind_of_mistake_is_explained() {
        for (text, cause) in [
            ("veiwer.flip = 'x'", r#"unknown mode "veiwer"; did you mean "viewer"?"#),
            ("viewer.flp = 'x'", r#"unknown action "flp"; did you mean "flip"?"#),
            ("library.flip = 'x'", r#"the action "flip" is in [keys.viewer]"#),
            ("viewer.flip = 'pgup'", r#"unknown key "pgup"; did you mean "pageup"?"#),
            ("viewer.flip = 'Ctrl+F'", r#"unknown key "Ctrl+F"; did you mean "ctrl-f"?"#),
            ("viewer.flip = 'a-b'", r#"unknown key "a-b""#),
            ("viewer.flip = 'ctrl-m'", "terminals send"),
            ("viewer.flip = 5", "flip takes text in quotes"),
            ("viewer = 'x'", "viewer takes a table"),
            ("typing.open = 'o'", r#""o" is text while typing"#),
            ("viewer = { flip = 'x', back = 'x' }", r#""x" is given to flip already"#),
        ] {
            let message = customised(text).err().unwrap().to_string();
            assert!(message.starts_with(&format!("keys:1: {cause}")), "{message}");
        }
    }

    #[test]
    fn keys_are_read_as_the_reference_spells_them() {
        assert!(NAMED_KEYS.split(' ').all(|name| parse(name).is_ok()));
        for key in Keymap::default().bindings.iter().flat_map(|binding| &binding.keys) {
            assert_eq!(parse(&super::super::reference::spelling(key)), Ok(*key));
        }
    }
}
