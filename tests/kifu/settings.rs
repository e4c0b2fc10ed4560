//! The settings file, and the commands that help to set kifu up.

use std::process::{Command, Stdio};

use crate::harness::{KIFU, Sandbox};

/// Other systems keep their settings where no variable can move them.
#[cfg(target_os = "linux")]
mod files {
    use super::*;
    use crate::harness::{CHESS, GO};
    use crate::pty::Session;

    fn with(config: &str) -> Sandbox {
        let sandbox = Sandbox::new(&[("chess.pgn", CHESS), ("more/go.sgf", GO)]);
        sandbox.write("../XDG_CONFIG_HOME/kifu/config.toml", config);
        sandbox
    }

    #[test]
    fn mistakes_stop_a_command_but_not_the_doctor() {
        let sandbox = with("theme = 'mine'\nmose = true");
        sandbox.write("../XDG_CONFIG_HOME/kifu/themes/mine.toml", "\n\nwod = 'red'");
        for (command, prints) in [("show chess.pgn", false), ("doctor", true)] {
            let run = sandbox.run(command);
            let ends =
                Vec::from_iter(run.stderr.lines().filter_map(|line| line.rsplit('/').next()));
            let expected = [
                r#"mine.toml:3: unknown ink "wod"; did you mean "wood"?"#,
                r#"config.toml:2: unknown setting "mose"; did you mean "mouse"?"#,
            ];
            assert_eq!((run.code, ends, !run.stdout.is_empty()), (2, expected.into(), prints));
        }
    }

    #[test]
    fn a_notation_is_for_people_and_yields_to_the_option() {
        let sandbox = with("notation.chess = 'uci'");
        assert!(sandbox.run("show chess.pgn").stdout.contains("1. g1f3"));
        assert!(sandbox.run("show chess.pgn --notation san").stdout.contains("1. Nf3"));
        assert_eq!(sandbox.run("show chess.pgn --json").column("/moves/0/text"), ["f3", "Nf3"]);
    }

    #[test]
    fn the_browser_takes_its_folders_keys_theme_and_notation() {
        let sandbox = with(
            "folders = ['more']\ntheme = 'vscode'\nnotation.go = 'sgf'\nkeys.everywhere.quit = 'Q'",
        );
        assert_eq!(sandbox.run("").stdout, sandbox.run("list more").stdout);
        let mut kifu = Session::start(&sandbox, &[]);
        kifu.wait_for("1 B cc");
        kifu.press("t").wait_for("Theme: jade").press("Q");
        assert!(kifu.finish().success());
    }
}

#[test]
fn an_unknown_theme_is_wrong_usage() {
    let run = Sandbox::new(&[]).run("--theme monocrome");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains(r#"did you mean "monochrome"?"#), "{}", run.stderr);
}

#[test]
fn the_help_commands_print_and_take_a_closed_pipe_quietly() {
    let sandbox = Sandbox::new(&[]);
    for (command, wanted) in [
        ("doctor", "set  wide_ambiguous = true"),
        ("man", r"\-\-output\-encoding"),
        ("completions bash", "--notation"),
        ("completions zsh", "#compdef kifu"),
    ] {
        let run = sandbox.run(command);
        assert!(run.code == 0 && run.stdout.contains(wanted), "{command}: {}", run.stderr);

        let (_, closed) = std::io::pipe().unwrap();
        let mut kifu = Command::new(KIFU);
        kifu.args(command.split(' ')).envs(sandbox.environment()).stdout(Stdio::from(closed));
        let output = kifu.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}");
    }
}
