//! The openings of Go, xiangqi and shogi, as tables of formations.
//!
//! A line such as `C40 中炮对屏风马 14 @C30 ci7 !Rh4|Ri1` gives a code if the game has codes, a name, the
//! last ply at which the formation counts, and needs that must all hold at once:
//!
//! | Need | Holds when |
//! |---|---|
//! | `ci7` `.h2` | The square has this piece, or is empty. |
//! | `@C30` | The formation of that code or name has been reached. |
//! | `Rh4\|Ri1` `!Rh4` | One of them holds, or none does. |
//!
//! The last line that a game reaches is its opening. A line that starts with `+` begins a new group, which
//! adds a name of its own. A formation after `-` only serves others. An underscore in a name is a space.

use std::sync::LazyLock;

use crate::game::{Arrange, Content, EMPTY, GameKind, Shape, Side, go::Go, of_other_side};
use crate::game::{shogi::Shogi, xiangqi::Xiangqi};
use crate::library::moves::{Code, Playback};
use crate::record::Opening;

pub(super) const GO: &str = include_str!("go.txt");
pub(super) const XIANGQI: &str = include_str!("xiangqi.txt");
pub(super) const SHOGI: &str = include_str!("shogi.txt");

/// A game's table in each way that it can lie on the board: turned, mirrored, or for the other side.
type Views = Vec<Vec<Formation>>;

struct Table {
    views: Views,
    /// For each bit of [`Formation::cells`], the views and lines of the formations that have it.
    by_cell: [Vec<(usize, usize)>; 64],
    plies: usize,
}

impl From<Views> for Table {
    fn from(views: Views) -> Self {
        let all = || {
            views
                .iter()
                .enumerate()
                .flat_map(|(view, it)| it.iter().enumerate().map(move |it| (view, it)))
        };
        let having = |bit| {
            all()
                .filter(|(_, (_, it))| it.cells >> bit & 1 == 1)
                .map(|(view, (line, _))| (view, line))
                .collect()
        };
        let plies = all().map(|(_, (_, it))| it.plies).max().unwrap_or(0);
        Self { by_cell: std::array::from_fn(having), plies, views }
    }
}

#[derive(Clone)]
pub(super) struct Formation {
    /// `None` if it only serves others.
    opening: Option<Opening<'static>>,
    group: usize,
    plies: usize,
    needs: Vec<Need>,
    /// Has the bit, of 64, of each cell whose change can complete it.
    cells: u64,
}

#[derive(Clone)]
struct Need {
    is_negated: bool,
    tests: Vec<Test>,
}

#[derive(Clone, Copy)]
enum Test {
    Holds(usize, Content),
    Reached(usize),
}

pub(super) fn name(
    game: GameKind,
    playback: Playback<impl Iterator<Item = Code>>,
) -> Option<Opening<'static>> {
    static TABLES: [LazyLock<Table>; 3] = [
        LazyLock::new(|| go_views().into()),
        LazyLock::new(|| xiangqi_views().into()),
        LazyLock::new(|| shogi_views().into()),
    ];
    let table = TABLES.get(game as usize)?;
    let (views, reached) = (&table.views, follow(table, playback)?);
    let reached = Vec::from_iter(reached.chunks(views.first()?.len().max(1)));
    let shown = |view: usize| {
        let formations = views[view].iter().zip(reached[view]).enumerate();
        formations.filter_map(|(line, (it, ply))| Some((line, it, it.opening.as_ref()?, (*ply)?)))
    };
    if game != GameKind::Shogi {
        return Some((0..views.len()).flat_map(shown).max_by_key(|it| it.0)?.2.clone());
    }
    Opening::of_sides([0, 1].map(|side| {
        let all = Vec::from_iter(shown(side));
        let groups = all.chunk_by(|one, other| one.1.group == other.1.group);
        let mut lasts = Vec::from_iter(groups.filter_map(<[_]>::last));
        // The kind of game leads, and the rest are told as they came.
        lasts.sort_by_key(|it| (it.1.group > 1, it.3));
        lasts.iter().map(|it| &*it.2.name).collect()
    }))
}

/// For each formation of each view in turn, the ply at which it was reached.
fn follow(
    Table { views, by_cell, plies }: &Table,
    mut playback: Playback<impl Iterator<Item = Code>>,
) -> Option<Vec<Option<usize>>> {
    // A start may lack pieces, as with a handicap. Any other is a problem or a study.
    let mut is_set_up = false;
    playback.step(|change| is_set_up |= change.new != EMPTY);
    (!is_set_up).then_some(())?;
    let lines = views.first()?.len();
    let (mut reached, mut due) = (vec![None; views.len() * lines], Vec::new());
    for ply in 1..=*plies {
        if !playback.step(|change| due.extend_from_slice(&by_cell[change.cell % 64])) {
            break;
        }
        // A formation may need an earlier one.
        due.sort_unstable();
        for (view, line) in due.drain(..) {
            let (it, reached) = (&views[view][line], &mut reached[view * lines..][..lines]);
            if ply <= it.plies && reached[line].is_none() && it.holds(playback.board(), reached) {
                reached[line] = Some(ply);
            }
        }
    }
    Some(reached)
}

impl Formation {
    fn holds(&self, board: &[Content], reached: &[Option<usize>]) -> bool {
        let passes = |test: &Test| match *test {
            Test::Holds(cell, content) => board[cell] == content,
            Test::Reached(line) => reached[line].is_some(),
        };
        self.needs.iter().all(|need| need.tests.iter().any(passes) != need.is_negated)
    }
}

fn go_views() -> Views {
    let (table, shape) = (read::<Go>(GO).unwrap_or_default(), Shape::usual(GameKind::Go));
    let colourings = [std::convert::identity, of_other_side];
    let ways = shape.symmetries().iter().flat_map(|&turn| colourings.map(|it| (turn, it)));
    ways.map(|(turn, colour)| view(&table, |cell, it| (shape.turned_cell(turn, cell), colour(it))))
        .collect()
}

fn xiangqi_views() -> Views {
    let table = read::<Xiangqi>(XIANGQI).unwrap_or_default();
    let shape = Shape::usual(GameKind::Xiangqi);
    let turned = |&turn| view(&table, |cell, piece| (shape.turned_cell(turn, cell), piece));
    shape.symmetries().iter().map(turned).collect()
}

fn shogi_views() -> Views {
    let table = read::<Shogi>(SHOGI).unwrap_or_default();
    let squares = Shape::usual(GameKind::Shogi).squares();
    let for_gote = |cell: usize, content| match cell.checked_sub(squares) {
        Some(held) => (squares + (held ^ Side::Second as usize), content),
        None => (squares - 1 - cell, of_other_side(content)),
    };
    vec![view(&table, |cell, content| (cell, content)), view(&table, for_gote)]
}

fn view(table: &[Formation], turn: impl Fn(usize, Content) -> (usize, Content)) -> Vec<Formation> {
    let mut view = table.to_vec();
    for line in 0..view.len() {
        let (earlier, rest) = view.split_at_mut(line);
        let Formation { needs, cells, .. } = &mut rest[0];
        for test in needs.iter_mut().flat_map(|need| &mut need.tests) {
            *cells |= match test {
                Test::Holds(cell, content) => {
                    (*cell, *content) = turn(*cell, *content);
                    1 << (*cell % 64)
                }
                Test::Reached(other) => earlier.get(*other).map_or(0, |it| it.cells),
            };
        }
    }
    view
}

/// The error is the word that cannot be read.
pub(super) fn read<G: Arrange>(table: &'static str) -> Result<Vec<Formation>, &'static str> {
    let (mut lines, mut group) = (Vec::new(), 0);
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let words = Vec::from_iter(line.split(' '));
        match words.iter().position(|word| word.parse::<usize>().is_ok()) {
            _ if line.starts_with('+') => group += 1,
            Some(plies @ 1..) => lines.push((group, words, plies)),
            _ => return Err(line),
        }
    }
    let start = G::default();
    let test = |word: &'static str| {
        if let Some(name) = word.strip_prefix('@') {
            let line = lines.iter().position(|(_, words, plies)| words[..*plies].contains(&name));
            return line.map(Test::Reached);
        }
        let (letter, square) = word.split_at_checked(1)?;
        let piece = if letter == "." { EMPTY } else { G::piece_typed(letter.chars().next()?)? };
        match square {
            "00" => Some(Test::Holds(G::hand_of(piece)?, 1)),
            _ => Some(Test::Holds(start.cell_at(start.spot_named(square)?), piece)),
        }
    };
    let need = |word: &&'static str| {
        let tests = word.trim_start_matches('!').split('|').map(test).collect::<Option<_>>();
        Ok::<_, &str>(Need { is_negated: word.starts_with('!'), tests: tests.ok_or(*word)? })
    };
    let formation = |&(group, ref words, plies): &(usize, Vec<&'static str>, usize)| {
        let (code, name) = (if plies > 1 { words[0] } else { "" }, words[plies - 1]);
        Ok(Formation {
            opening: Opening::new(code, name.replace('_', " ")).filter(|_| code != "-"),
            group,
            plies: words[plies].parse().unwrap_or(0),
            needs: words[plies + 1..].iter().map(need).collect::<Result<_, _>>()?,
            cells: 0,
        })
    };
    lines.iter().map(formation).collect()
}
