//! Go's move numbers: how they run, and which stones show them.

use super::{Browsable, Viewer};
use crate::board::Figure;
use crate::game::Game;
use crate::record::{NodeId, Numbering, Tree};
use crate::ui::choices::Choices;
use crate::ui::choices::Numbers;

const RECENT_MOVES: usize = 5;
const ONLY_GO: &str = "Only Go has numbered stones.";

pub struct Numberings {
    /// The move that the user has made the first.
    first: Option<NodeId>,
    throughout: Numbering,
    by_variation: Numbering,
}

impl Numberings {
    pub fn new<G: Game>(tree: &Tree<G>, first: Option<NodeId>) -> Self {
        let restart =
            |node| (first == Some(node)).then_some(1).or_else(|| Numbering::stated(tree, node));
        Self {
            first,
            throughout: Numbering::new(tree, restart),
            by_variation: Numbering::new(tree, |node| {
                restart(node).or(tree.starts_variation(node).then_some(1))
            }),
        }
    }
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn numbering(&self, choices: &Choices) -> Option<&Numbering> {
        let numberings = self.numberings.as_ref()?;
        Some(if choices.numbers == Numbers::Variation {
            &numberings.by_variation
        } else {
            &numberings.throughout
        })
    }

    pub(super) fn is_numbered(&self, choices: &Choices) -> bool {
        self.numberings
            .as_ref()
            .is_some_and(|it| it.first.is_some() || choices.numbers != Numbers::Off)
    }

    pub(super) fn next_numbers(&self, choices: &mut Choices) -> &'static str {
        if self.numberings.is_none() {
            return ONLY_GO;
        }
        let (numbers, notice) = choices.numbers.next();
        choices.numbers = numbers;
        notice
    }

    pub(super) fn count_from_here(&mut self) -> &'static str {
        let Some(Numberings { first, .. }) = self.numberings else { return ONLY_GO };
        let first = Some(self.cursor.node()).filter(|&here| first != Some(here));
        self.numberings = Some(Numberings::new(&self.record.tree, first));
        if first.is_some() {
            "Numbering from here. The same key here undoes it."
        } else {
            "Numbering as the record does."
        }
    }

    /// How many of the latest moves are numbered.
    fn numbered_moves(&self, numbering: &Numbering, choices: &Choices) -> usize {
        let first = self.numberings.as_ref().and_then(|numberings| numberings.first);
        let run = numbering.run(self.cursor.node());
        match choices.numbers {
            _ if first.is_some_and(|first| self.cursor.is_on_path(&self.record.tree, first)) => run,
            Numbers::Recent => run.min(RECENT_MOVES),
            Numbers::Variation if self.is_in_variation() => run,
            Numbers::All => run,
            Numbers::Off | Numbers::Variation => 0,
        }
    }

    pub(super) fn figure(&self, choices: &Choices) -> Figure {
        let Some(numbering) = self.numbering(choices) else { return Figure::default() };
        let (tree, here, position) =
            (&self.record.tree, self.cursor.node(), self.cursor.position());
        let count = self.numbered_moves(numbering, choices);
        let nodes = tree.ancestry(here).take_while(|&node| tree.ply(here) - tree.ply(node) < count);
        let moves = nodes.filter_map(|node| Some((numbering.number(node), tree.move_at(node)?)));
        Figure::standing(position, moves, |_| true, choices.notation::<G>())
    }
}
