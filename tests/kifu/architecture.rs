//! The repository is laid out as its manual says, and as installing it needs.

use std::collections::BTreeSet;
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

/// Each file under a folder of `src` by its module's path from there, with its code but no tests.
fn modules(folder: &str) -> Vec<(Vec<String>, String)> {
    let top = Path::new(ROOT).join("src").join(folder);
    let paths = WalkDir::new(&top).into_iter().map(|file| file.unwrap().into_path());
    let module = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&top).unwrap().to_str()?.strip_suffix(".rs")?.to_owned();
        let parts = name.split(std::path::is_separator).filter(|&part| part != "mod");
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("\nmod tests {").next().unwrap().to_owned();
        (!name.contains("test")).then(|| (parts.map(str::to_owned).collect(), code))
    };
    paths.filter_map(module).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_below_it() {
    let layers = layers();
    assert_eq!((layers[0], layers[layers.len() - 1]), ("cli", "text"));
    assert_eq!(imports("use crate::ui::App;\nuse crate::{home, text};"), ["ui", "home", "text"]);
    for (row, layer) in layers.iter().enumerate() {
        for (module, code) in modules(layer) {
            let upward = imports(&code).into_iter().find(|it| layers[..row].contains(it));
            assert_eq!(upward, None, "{layer} {module:?}");
        }
    }
}

#[test]
fn the_browser_reads_nothing_of_its_process() {
    let signs = [
        "env::",
        "path::absolute",
        "of_user",
        "_folder()",
        "stdout",
        "process::",
        "\nstatic ",
        "thread::",
    ];
    // The key reference is built only for tests.
    for (module, code) in modules("ui").into_iter().filter(|it| it.0 != ["keymap", "reference"]) {
        assert_eq!(signs.iter().find(|&sign| code.contains(sign)), None, "{module:?}");
    }
}

#[test]
fn formats_import_one_another_in_no_circle() {
    // A format is a file or a folder, in its game's folder or beside those.
    let format = |path: &[String]| {
        let is_of_game = ["go", "xiangqi", "shogi", "chess"].contains(&path.first()?.as_str());
        Some(path.get(..=usize::from(is_of_game))?.join("/"))
    };
    let mut edges = BTreeSet::new();
    for (module, code) in modules("format") {
        for path in code.split("\nuse ").skip(1).flat_map(|rest| rest.split(';').next()) {
            let path = path.replacen("crate::format::", &"super::".repeat(module.len()), 1);
            let (stem, list) = path.split_once('{').unwrap_or((&path, ""));
            let Some(up @ 1..) = Some(stem.matches("super::").count()) else { continue };
            for last in list.split([',', '}']) {
                let rest = stem
                    .split("::")
                    .skip(up)
                    .chain([last])
                    .flat_map(|it| it.split_whitespace().next());
                let target =
                    module[..module.len() - up].iter().cloned().chain(rest.map(str::to_owned));
                edges.extend(
                    format(&module).zip(format(&Vec::from_iter(target))).filter(|it| it.0 != it.1),
                );
            }
        }
    }
    assert!(edges.contains(&("pgn".to_owned(), "chess/pgn".to_owned())));
    // Only circles, and what leads to them, outlast the removal of every dead end.
    while let Some(end) =
        edges.iter().find(|edge| edges.iter().all(|next| next.0 != edge.1)).cloned()
    {
        edges.retain(|edge| edge.1 != end.1);
    }
    assert_eq!(edges, BTreeSet::new());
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
