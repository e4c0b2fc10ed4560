//! The repository is laid out as its manual says, and as installing it needs.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::harness::ROOT;

/// The modules of the manual's table, from the top.
fn layers() -> Vec<&'static str> {
    let rows = include_str!("../../docs/architecture.md").lines();
    let names = rows.filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/`")?.0));
    names.filter(|&name| name != "src").collect()
}

/// The first word of each path that starts at the crate's root.
fn imports(code: &str) -> Vec<&str> {
    let word = |path: &'_ str| path.find(|c: char| !c.is_alphabetic()).unwrap_or(path.len());
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(str::trim).collect(),
        None => vec![rest],
    });
    paths.map(|path| &path[..word(path)]).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_below_it() {
    let layers = layers();
    assert_eq!((layers[0], layers[layers.len() - 1]), ("cli", "text"));
    assert_eq!(imports("use crate::ui::App;\nuse crate::{home, text};"), ["ui", "home", "text"]);
    for (row, layer) in layers.iter().enumerate() {
        let files = WalkDir::new(Path::new(ROOT).join("src").join(layer)).into_iter();
        for path in files.map(|file| file.unwrap().into_path()) {
            if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("\nmod tests {").next().unwrap();
                let upward = imports(code).into_iter().find(|it| layers[..row].contains(it));
                assert_eq!(upward, None, "{}", path.display());
            }
        }
    }
}

/// `cargo install --git` searches all but hidden folders, and refuses to choose among packages.
#[test]
fn only_one_package_is_in_sight() {
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target")
    };
    let entries = WalkDir::new(ROOT).into_iter().filter_entry(is_searched).flatten();
    assert_eq!(entries.filter(|entry| entry.file_name() == "Cargo.toml").count(), 1);
}
