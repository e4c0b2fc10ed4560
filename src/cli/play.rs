//! `kifu play`

use super::engine_choice::EngineChoice;
use super::tty;
use super::{Common, Failure, Output, choice};
use crate::engine::Strength;
use crate::game::go::{Rules, komi_in_points};
use crate::game::{GameKind, Side};
use crate::library::Collection;
use crate::text::choose;
use crate::ui::{FirstScreen, Seat, Settings, Terms};

#[derive(clap::Args)]
pub struct Play {
    #[arg(ignore_case = true, value_parser = choice::<GameKind>())]
    game: GameKind,
    /// Your side: its colour, first or second, or both for two people at one keyboard
    #[arg(long, default_value = "first")]
    side: String,
    /// How well the computer plays
    #[arg(long, ignore_case = true, default_value = "casual")]
    #[arg(value_parser = choice::<Strength>())]
    strength: Strength,
    /// Go: the lines of the board [default: 19]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=25))]
    size: Option<u8>,
    /// Go: the stones that Black is given, from 2 to 9
    #[arg(long, value_name = "N")]
    handicap: Option<u8>,
    /// Go: the points that White is given [default: 6.5 or what the rules suggest, or 0.5 with a
    /// handicap]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true, value_parser = parse_komi)]
    komi: Option<f64>,
    #[command(flatten)]
    engine: EngineChoice,
}

impl Play {
    pub fn run(
        self,
        common: &Common,
        mut settings: Settings,
        output: &Output,
    ) -> Result<(), Failure> {
        let terms = self.terms(common.rules)?;
        settings.engines.programs = self.engine.over(&settings.engines.programs);
        terms
            .check(&settings.engines.programs)
            .map_err(|error| Failure::Failed(error.to_string()))?;
        output.require_terminal("play")?;

        Ok(tty::browse(Collection::default(), String::new(), settings, FirstScreen::Game(terms))?)
    }

    fn terms(&self, rules: Option<Rules>) -> Result<Terms, Failure> {
        let Self { game, strength, size, handicap, komi, .. } = *self;
        if !game.places_stones()
            && (size.or(handicap).is_some() || komi.is_some() || rules.is_some())
        {
            return Err(Failure::Usage(
                "--size, --handicap, --komi and --rules are for Go".to_owned(),
            ));
        }
        let names = |side| [game.colour(side), ["first", "second"][side]];
        let seats = Side::BOTH.map(|side| names(side).map(|name| (name, Seat::Side(side))));
        let seats = seats.into_iter().flatten().chain([("both", Seat::Both)]);
        let seat = choose("side", &self.side.to_lowercase(), seats)?;
        let usual = Terms::new(game);
        let (size, handicap) = (size.unwrap_or(usual.size), handicap.unwrap_or(0));
        let terms = Terms { seat, strength, size, handicap, komi, rules, ..usual };
        let refusal = format!("a board of {size} lines has no handicap of {handicap} stones");
        terms.go_board().map(|_| terms).ok_or(Failure::Usage(refusal))
    }
}

fn parse_komi(text: &str) -> Result<f64, &'static str> {
    let komi = text.parse().ok().filter(|komi: &f64| komi.abs() <= 360.0);
    komi.map(komi_in_points).ok_or("it must be a number from -360 to 360")
}
