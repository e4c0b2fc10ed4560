//! How a club's member likes things drawn. They have no settings file, so their choices are kept.
//!
//! The browser works as well without the file, so no failure is reported.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::source::{AtomicFile, locked};

/// It is stored as JSON, so its fields keep their names.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferred {
    pub theme: String,
    pub notations: Vec<String>,
    pub ascii: bool,
    pub letters: bool,
    pub wide_ambiguous: bool,
    pub mouse: bool,
    pub pictures: String,
}

#[derive(Default)]
pub struct Preferences {
    path: Option<PathBuf>,
    unsaved: Mutex<Option<Preferred>>,
}

impl Preferences {
    pub fn at(path: PathBuf) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub fn load(&self) -> Preferred {
        let stored = self.path.as_ref().and_then(|path| std::fs::read(path).ok());
        stored.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    pub fn note(&self, preferred: Preferred) {
        *locked(&self.unsaved) = Some(preferred);
    }

    pub(super) fn save(&self) {
        let mut unsaved = locked(&self.unsaved);
        let _ = self.path.as_ref().zip(unsaved.take()).map(|(path, preferred)| {
            let mut file = AtomicFile::create(path, true)?;
            file.write_all(&serde_json::to_vec(&preferred)?)?;
            file.commit()
        });
    }
}
