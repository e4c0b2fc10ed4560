//! The faces that pictures are lettered in: a Latin one that is built in, and the system's for
//! the pieces of shogi and xiangqi.

use std::sync::OnceLock;

use resvg::usvg::fontdb::{Database, FaceInfo, ID};
use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::charmap::Charmap;

use crate::board::svg::Illustrate;
use crate::game::{shogi::Shogi, xiangqi::Xiangqi};

/// Parts of the names of faces that suit a piece, the best first.
const LIKED: [&str; 8] = [
    "NotoSerifCJKjp",
    "SourceHanSerif",
    "HiraMin",
    "Kai",
    "Mincho",
    "Song",
    "NotoSansCJKjp",
    "CJK",
];
const LATIN: FontKey = FontKey(u64::MAX);

#[derive(Default)]
pub struct Fonts {
    system: Database,
    /// For each game that has one. A face is read when it is first written in.
    chosen: Vec<Face>,
}

struct Face {
    id: ID,
    characters: &'static str,
    data: OnceLock<Option<FontData>>,
}

impl Fonts {
    /// Looks into every font file, which takes a while.
    pub fn of_system() -> Self {
        let mut system = Database::new();
        system.load_system_fonts();
        let rank = |face: &&FaceInfo| {
            let liked = LIKED.iter().position(|name| face.post_script_name.contains(name));
            (liked.unwrap_or(LIKED.len()), face.weight.0.abs_diff(700))
        };
        // Apple's last resort has a box for every character.
        let faces = system.faces().filter(|face| !face.post_script_name.contains("LastResort"));
        let mut faces = Vec::from_iter(faces);
        faces.sort_by_key(rank);
        let choose = |characters: &'static str| {
            let id = faces.iter().map(|face| face.id).find(|&id| has(&system, id, characters))?;
            Some(Face { id, characters, data: OnceLock::new() })
        };
        let chosen =
            [Shogi::CHARACTERS, Xiangqi::CHARACTERS].into_iter().filter_map(choose).collect();
        Self { system, chosen }
    }

    pub fn can_write(&self, text: &str) -> bool {
        let is_latin =
            |c: char| covers(dejavu::sans_condensed::bold(), 0, c.encode_utf8(&mut [0; 4]));
        text.is_ascii()
            || self.chosen.iter().any(|face| face.characters == text)
            || text.chars().all(|c| is_latin(c) || self.face_with(c).is_some())
    }

    fn face_with(&self, c: char) -> Option<usize> {
        let own = self.chosen.iter().find(|face| face.characters.contains(c));
        let face =
            own.or_else(|| self.chosen.iter().find(|it| has(&self.system, it.id, &c.to_string())))?;
        // A face that serves both games is read once.
        self.chosen.iter().position(|first| first.id == face.id)
    }
}

fn has(system: &Database, id: ID, text: &str) -> bool {
    system.with_face_data(id, |data, index| covers(data, index, text)) == Some(true)
}

fn covers(data: &[u8], index: u32, text: &str) -> bool {
    let map = skrifa::FontRef::from_index(data, index).map(|font| Charmap::new(&font));
    map.is_ok_and(|map| text.chars().all(|c| map.map(c).is_some()))
}

impl FontResolver for Fonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(LATIN)
    }

    fn select_fallback(&self, c: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        self.face_with(c).map(|place| FontKey(place as u64))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key == LATIN {
            return Some(FontData::new(dejavu::sans_condensed::bold(), 0));
        }
        let Face { id, data, .. } = self.chosen.get(key.0 as usize)?;
        let read = || self.system.with_face_data(*id, |it, at| FontData::new(it.to_vec(), at));
        data.get_or_init(read).clone()
    }
}
