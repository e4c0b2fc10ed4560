//! Reads `config.toml` and the user's themes over the defaults.

use std::path::{Path, PathBuf};
use std::time::Duration;

use strum::VariantArray;

use crate::board::{Depth, Look, Theme, Themes};
use crate::engine::{Program, Protocol, check_option};
use crate::game::{Game, GameKind, Notation, chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};
use crate::home::{self, Mistakes, Setting, TomlFile};
use crate::ui::{Pictures, Settings};
use crate::voice::Devices;

pub struct Config {
    pub settings: Settings,
    /// What `kifu` browses when it is given no path.
    pub folders: Vec<PathBuf>,
    pub voice: Devices,
}

type Setter = fn(&mut Config, Setting) -> Result<(), Mistakes>;

const SETTINGS: [(&str, Setter); 11] = [
    ("ascii", |config, entry| entry.flag().map(|on| config.settings.look.ascii = on)),
    ("engines", |config, entry| entry.each(|game| config.set_engine(game))),
    ("folders", Config::set_folders),
    ("keys", |config, entry| config.settings.keymap.customise(entry)),
    ("letters", |config, entry| entry.flag().map(|on| config.settings.look.letters = on)),
    ("mouse", |config, entry| entry.flag().map(|on| config.settings.mouse = on)),
    ("notation", |config, entry| entry.each(|game| config.set_notation(game))),
    ("pictures", |config, entry| {
        let choices = Pictures::VARIANTS.iter().map(|&choice| (<&str>::from(choice), choice));
        entry.value_among("kind of pictures", choices).map(|it| config.settings.pictures = it)
    }),
    ("theme", Config::set_theme),
    ("voice", |config, entry| entry.each(|device| config.set_device(device))),
    ("wide_ambiguous", |config, entry| {
        entry.flag().map(|on| config.settings.look.wide_ambiguous = on)
    }),
];

impl Config {
    pub fn new(depth: Depth) -> Result<Self, Mistakes> {
        let mut settings = Settings::new(Look::new(depth, false)?, Themes::built_in(depth)?);
        settings.engines.programs.finds_installed = true;
        if std::env::var_os("TERM_PROGRAM").is_some_and(|program| program == "vscode") {
            settings.look.theme = Theme::built_in("vscode", depth)?;
        }
        Ok(Self { settings, folders: Vec::new(), voice: Devices::default() })
    }

    /// Takes from the settings folder all that is not mistaken.
    pub fn load(&mut self, folder: &Path) -> Result<(), Mistakes> {
        let (mut mistakes, Settings { look, themes, .. }) =
            (Mistakes::default(), &mut self.settings);
        mistakes.note(themes.load(&folder.join(home::THEMES)));
        // A file may have replaced the theme that is in use.
        if let Some((_, theme)) = themes.by_name().find(|&(name, _)| name == look.theme.name()) {
            look.theme = theme.clone();
        }
        mistakes.note(TomlFile::open(&folder.join(home::CONFIG)).and_then(|file| self.read(&file)));
        mistakes.into_result()
    }

    fn read(&mut self, file: &TomlFile) -> Result<(), Mistakes> {
        file.read(|file| file.each(|entry| entry.name_among("setting", SETTINGS)?(self, entry)))
    }

    fn set_folders(&mut self, entry: Setting) -> Result<(), Mistakes> {
        let folders = entry.items().into_iter().map(|item| item.text().map(home::expanded));
        self.folders = folders.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn set_theme(&mut self, entry: Setting) -> Result<(), Mistakes> {
        let Settings { look, themes, .. } = &mut self.settings;
        look.theme = entry.value_among("theme", themes.by_name())?.clone();
        Ok(())
    }

    /// A command, or a table that has one.
    fn set_engine(&mut self, entry: Setting) -> Result<(), Mistakes> {
        let game = entry.name_among("game", GameKind::ALL.map(|game| (game.id(), game)))?;
        let details = entry.entries().unwrap_or_default();
        let command = details.iter().copied().find(|detail| detail.name == "command");
        let command = command.or(entry.text().is_ok().then_some(entry));
        let command = command.ok_or_else(|| {
            entry.mistake(format!("{} takes a command in quotes, or a table with one", entry.name))
        })?;
        let mut program =
            Program::parse(command.text()?).map_err(|cause| command.mistake(cause))?;
        let mut mistakes = Mistakes::default();
        details
            .into_iter()
            .for_each(|detail| mistakes.note(set_detail(&mut program, game, detail)));
        self.settings.engines.programs.set(game, program);
        mistakes.into_result()
    }

    fn set_device(&mut self, entry: Setting) -> Result<(), Mistakes> {
        let Devices { recorder, player } = &mut self.voice;
        let is_player =
            entry.name_among("voice setting", [("recorder", false), ("player", true)])?;
        let program = Program::parse(entry.text()?).map_err(|cause| entry.mistake(cause))?;
        *(if is_player { player } else { recorder }) = Some(program);
        Ok(())
    }

    fn set_notation(&mut self, entry: Setting) -> Result<(), Mistakes> {
        let games = [notations::<Go>, notations::<Xiangqi>, notations::<Shogi>, notations::<Chess>];
        let games = games.map(|game| game()).map(|(kind, notations)| (kind.id(), notations));
        let named = entry
            .name_among("game", games)?
            .iter()
            .map(|&notation| (notation.name().to_lowercase(), notation));
        let notation = entry.value_among(&format!("{} notation", entry.name), named)?;
        self.settings.notations.push(notation);
        Ok(())
    }
}

fn set_detail(program: &mut Program, game: GameKind, entry: Setting) -> Result<(), Mistakes> {
    let names = ["command", "options", "protocol", "timeout"];
    match entry.name_among("engine setting", names.map(|name| (name, name)))? {
        "options" => entry.each(|option| {
            let line =
                |text| check_option(text).map(str::to_owned).map_err(|cause| option.mistake(cause));
            let value = option.scalar()?;
            program.options.push((line(option.name)?, line(&value)?));
            Ok(())
        })?,
        "protocol" => {
            let protocols = Protocol::of(game).iter().map(|&protocol| (protocol.id(), protocol));
            program.protocol =
                Some(entry.value_among(&format!("{} protocol", game.id()), protocols)?);
        }
        "timeout" => {
            let seconds =
                entry.scalar()?.parse().ok().filter(|seconds| (1..=3600).contains(seconds));
            let seconds =
                seconds.ok_or_else(|| entry.mistake("timeout takes 1 to 3600 seconds"))?;
            program.timeout = Some(Duration::from_secs(seconds));
        }
        _ => {}
    }
    Ok(())
}

fn notations<G: Game>() -> (GameKind, &'static [Notation]) {
    (G::KIND, G::NOTATIONS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page's TOML blocks. Each opens with a comment that names its file.
    fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
        let blocks = include_str!("../../docs/settings.md").split("```toml").skip(1);
        blocks.map(|block| {
            let text = block.split("```").next().unwrap().trim_start();
            (text.lines().next().unwrap().trim_start_matches("# "), text)
        })
    }

    #[test]
    fn the_documented_examples_load() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join(home::THEMES)).unwrap();
        let configs = Vec::from_iter(examples().map(|(name, text)| {
            std::fs::write(folder.path().join(name), text).unwrap();
            let mut config = Config::new(Depth::Rgb).unwrap();
            config.load(folder.path()).map(|()| config).unwrap()
        }));
        let Config { settings: Settings { look, notations, .. }, folders, .. } = &configs[0];
        assert_eq!((look.theme.name(), look.letters, folders.len()), ("light", true, 2));
        assert!(configs[2].settings.themes.by_name().any(|(name, _)| name == "birch"));
        assert_eq!(Xiangqi::preferred_notation(notations), Notation::Wxf);
    }

    #[test]
    fn every_setting_and_theme_is_documented() {
        let (page, config) = (include_str!("../../docs/settings.md"), Config::new(Depth::Rgb));
        let themes = config.unwrap().settings.themes;
        let names = SETTINGS.iter().map(|&(name, _)| name);
        for name in names.chain(themes.by_name().map(|(name, _)| name)) {
            assert!(page.contains(&format!("| `{name}` |")), "{name}");
        }
    }

    #[test]
    fn an_engine_is_a_command_or_a_table() {
        let text = "[engines]\nchess = 'fish -x'\ngo = 3\n[engines.xiangqi]\ncommand = 'pika'\n\
            protocol = 'usi'\ntimeout = 60\noptions = { Threads = 2, Bad = \"a\\nquit\" }";
        let mut config = Config::new(Depth::Rgb).unwrap();
        let mistakes = config.read(&TomlFile::new("c", text)).unwrap_err().0;
        assert_eq!(mistakes[0], "c:3: go takes a command in quotes, or a table with one");
        assert!(mistakes[1].starts_with(r#"c:6: unknown xiangqi protocol "usi""#));
        assert_eq!(mistakes[2..], ["c:8: an option must be one line of text"]);
        let engine = |game| config.settings.engines.programs.of(game).unwrap();
        assert_eq!(engine(GameKind::Chess).name(), "fish");
        assert_eq!(engine(GameKind::Xiangqi).options, [("Threads".into(), "2".into())]);
        assert_eq!(engine(GameKind::Xiangqi).timeout, Some(Duration::from_secs(60)));
    }

    #[test]
    fn every_mistake_is_reported_and_the_rest_is_kept() {
        let text = "leters = true\ntheme = 'ligth'\nmouse = true\nfolders = [\n'a',\n1]\n\
            [notation]\nchess = 'figurines'\nshougi = 'usi'\ngo = 'san'";
        let mut config = Config::new(Depth::Rgb).unwrap();
        let expected = [
            r#"c:1: unknown setting "leters"; did you mean "letters"?"#,
            r#"c:2: unknown theme "ligth"; did you mean "light"?"#,
            "c:6: folders takes text in quotes",
            r#"c:8: unknown chess notation "figurines"; did you mean "figurine"?"#,
            r#"c:9: unknown game "shougi"; did you mean "shogi"?"#,
            r#"c:10: unknown go notation "san"; did you mean "sgf"? The choices are gtp, sgf"#,
        ];
        assert_eq!(config.read(&TomlFile::new("c", text)).unwrap_err().0, expected);
        assert!(config.settings.mouse);
    }
}
