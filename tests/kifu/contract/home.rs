//! The settings that users write, and the data that kifu has stored for them.

use crate::harness::Sandbox;
use crate::pty::Session;

const CONFIG: &str = include_str!("../../contract/settings/config.toml");
const THEME: &str = include_str!("../../contract/settings/themes/mine.toml");

fn with(folder: &str, variable: &str) -> Sandbox {
    let sandbox = super::sandbox();
    sandbox.copy(&format!("tests/contract/{folder}"), &format!("../{variable}/kifu"));
    sandbox
}

#[test]
fn settings_keep_their_meaning() {
    let sandbox = with("settings", "XDG_CONFIG_HOME");
    sandbox.write("../HOME/games/a.pgn", "[White \"Homebody\"]\n\n1. e4 *\n");
    for (command, wanted) in [
        ("", "Homebody"),
        ("show chess.pgn", "d8h4"),
        ("show go.sgf --svg", "#123456"),
        ("list -q knightowl", "Novice"),
        ("list -q player:third", "张三"),
    ] {
        let run = sandbox.run(command);
        assert!(run.code == 0 && run.stdout.contains(wanted), "{command}: {}", run.stderr);
    }
    for theme in "default light high-contrast colour-blind-safe monochrome vscode jade".split(' ') {
        assert_eq!(sandbox.run(&format!("list --theme {theme}")).code, 0, "{theme}");
    }
    assert!(Session::start(&sandbox, &[]).wait_for("2 records").press("\x1bq").finish().success());
}

#[test]
fn every_action_and_ink_is_pinned() {
    let config: toml::Table = CONFIG.parse().unwrap();
    for mode in include_str!("../../../docs/keys.md").split("## `[keys.").skip(1) {
        let (name, table) = mode.split_once(']').unwrap();
        for action in table.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next()) {
            assert!(config["keys"][name].get(action).is_some(), "{name}.{action}");
        }
    }
    let [pinned, default] = [THEME, include_str!("../../../themes/default.toml")]
        .map(|theme| theme.parse::<toml::Table>().unwrap());
    default.keys().for_each(|ink| assert!(pinned.contains_key(ink), "{ink}"));
}

#[test]
fn stars_and_the_shelf_are_found() {
    let sandbox = with("data", "XDG_DATA_HOME");
    let starred = sandbox.run("list -q is:starred --json").column("/game");
    assert_eq!(starred, ["chess", "chess", "go", "shogi", "xiangqi"]);
    assert!(sandbox.run("--shelf -q is:starred").stdout.contains("吳清源"));
}

#[test]
fn unsaved_work_is_recovered_at_its_move() {
    let sandbox = with("data", "XDG_DATA_HOME");
    let mut kifu = Session::start(&sandbox, &[]);
    kifu.wait_for("unsaved work").press("r").wait_for("recovered");
    kifu.wait_for("Variation").wait_for("1/1").wait_for("d4").wait_for("Opens the diagonal.");
}

#[test]
fn training_goes_on_where_it_stopped() {
    let sandbox = with("data", "XDG_DATA_HOME");
    std::fs::remove_dir_all(sandbox.path("../XDG_DATA_HOME/kifu/recovery")).unwrap();
    let mut kifu = Session::start(&sandbox, &["train", "--game", "chess"]);
    kifu.wait_for("1 of").wait_for("solved").wait_for("skipped").press("\r").wait_for("Level 3");
}

/// A position of a repertoire goes by a hash of the position, and not of its file.
#[test]
fn a_repertoire_keeps_its_schedule() {
    let sandbox = with("data", "XDG_DATA_HOME");
    std::fs::remove_dir_all(sandbox.path("../XDG_DATA_HOME/kifu/recovery")).unwrap();
    sandbox.write(
        "mine.pgn",
        "[Event \"Repertoire\"]\n[Orientation \"white\"]\n\n1. e4 e5 (1... c5 2. c3) 2. Nf3 *",
    );
    Session::start(&sandbox, &["train", "mine.pgn"]).wait_for("3 positions: 2 new, 1 due.");
}

#[test]
fn places_and_searches_are_remembered() {
    let sandbox = with("state", "XDG_STATE_HOME");
    Session::start(&sandbox, &["go.sgf"]).wait_for("Variation").wait_for("2/2");
    Session::start(&sandbox, &[]).wait_for("5 records").press("/\x12").wait_for("won:たなか");
}

/// Its paths are relative, so that it can be tried anywhere.
#[test]
fn a_journal_of_each_kind_of_step_is_undone() {
    let sandbox = with("journal", "XDG_DATA_HOME");
    sandbox.write("moved/b.sgf", "(;PB[New];B[aa])");
    for files in ["(;PB[New];B[aa])|", "(;PB[Old];B[aa])|", "(;PB[Old];B[aa])|(;B[bb])"] {
        assert_eq!(sandbox.run("undo").code, 0);
        let read = ["a.sgf", "c.sgf"]
            .map(|it| std::fs::read_to_string(sandbox.path(it)).unwrap_or_default());
        assert_eq!(read.join("|"), files);
    }
}
