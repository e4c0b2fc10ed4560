//! Corrects one move or the start of a record, and keeps all that follows.
//!
//! Each later move is read again as a score sheet has it, so `Nf3` stays a knight's move. One that
//! no longer fits is kept as its text with the rest of its line, and the next correction tries it
//! again. Stones stay on their points, and go on alternating where they did.

use super::{Fault, FaultKind, NodeId, Record, Step, Tree};
use crate::game::{Arrange, Game, MoveError};

/// The tags that describe a start, which the writers work out afresh.
const START_TAGS: [&str; 5] = ["FEN", "SetUp", "SZ", "HA", "手合割"];

#[derive(Clone, Copy)]
pub enum Correction<M> {
    Replace(M),
    /// Before the node.
    Insert(M),
    Remove,
}

pub struct Corrected {
    /// The new move, or what came before the one that was removed.
    pub node: NodeId,
    /// The first later move that does not fit.
    pub misfit: Option<NodeId>,
}

/// The position before a node, as it was and as it is now.
#[derive(Clone)]
struct Replay<G> {
    old: G,
    new: G,
    is_lost: bool,
}

impl<G: Arrange> Record<G> {
    pub fn correct(&mut self, node: NodeId, correction: Correction<G::Move>) -> Corrected {
        let before = self.cursor().position_before(&self.tree, node);
        let parent = self.tree.parent(node).map_or(self.start.clone(), |it| self.position_at(it));
        let correction = match (correction, self.tree.move_at(node)) {
            // The stone keeps its colour, even out of turn.
            (Correction::Replace(new), Some(old)) if G::PLACES_STONES => {
                let mut position = before.clone();
                position.give_turn(before.mover(old));
                Correction::Replace(as_played_by_turn(&position, new))
            }
            _ => correction,
        };
        self.refit(
            node,
            Some(correction),
            Replay { old: parent.clone(), new: parent, is_lost: false },
        )
    }

    /// Gives it another start, in place of any stones that were set up before the first move.
    pub fn restart(&mut self, start: G) -> Corrected {
        let old = self.position_at(self.node_after(0));
        let opening = self.tree.line_from(NodeId::ROOT).take_while(|&it| self.tree.ply(it) == 0);
        for node in Vec::from_iter(opening.filter(|&node| self.tree.setup(node).is_some())) {
            self.tree.notes_mut(node).setup = None;
        }
        self.tags.retain(|name| !START_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)));
        (self.header.size, self.header.handicap) =
            (Self::new(start.clone()).header.size, start.handicap());
        self.start = start.clone();
        self.refit(NodeId::ROOT, None, Replay { old, new: start, is_lost: false })
    }

    /// Copies the tree, and from `first` on replays it.
    fn refit(
        &mut self,
        first: NodeId,
        correction: Option<Correction<G::Move>>,
        start: Replay<G>,
    ) -> Corrected {
        let old = std::mem::take(&mut self.tree);
        let (mut corrected, mut start) =
            (Corrected { node: NodeId::ROOT, misfit: None }, Some(start));
        // For each node, its copy and whether it was replayed.
        let (mut copies, mut faults) = (vec![None; old.node_count()], Vec::new());
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT, None)];
        while let Some((was, mut parent, replay)) = pending.pop() {
            let mut replay: Option<Replay<G>> = replay.or_else(|| start.take_if(|_| was == first));
            let own = correction.filter(|_| was == first);
            if let (Some(Correction::Insert(mv)), Some(replay)) = (own, &mut replay) {
                parent = self.tree.add(parent, Step::Move(mv));
                replay.new.play(mv);
                corrected.node = parent;
            }
            let (step, fault) = match &mut replay {
                Some(replay) => replay.follow(&old, was, own),
                None => (old.step(was).clone(), None),
            };
            let is_gone = matches!(own, Some(Correction::Remove)) && old.setup(was).is_none();
            let is =
                if was == NodeId::ROOT || is_gone { parent } else { self.tree.add(parent, step) };
            match old.notes(was) {
                Some(notes) if !is_gone => *self.tree.notes_mut(is) = notes.clone(),
                _ => old
                    .remarks(was)
                    .iter()
                    .for_each(|text| self.tree.notes_mut(is).add_comment(text)),
            }
            if let Some(Correction::Replace(_) | Correction::Remove) = own {
                corrected.node = is;
            }
            if let Some((fault, is_new)) = fault {
                corrected.misfit = corrected.misfit.or(is_new.then_some(is));
                Fault { node: Some(is), ..fault }.add_to(&mut faults);
            }
            copies[was.index()] = Some((is, replay.is_some()));
            let children = Vec::from_iter(old.children(was));
            pending.extend(children.into_iter().rev().map(|child| (child, is, replay.clone())));
        }
        self.warnings.retain_mut(|fault| {
            let Some((was, (is, is_replayed))) =
                fault.node.and_then(|it| Some((it, copies[it.index()]?)))
            else {
                return true;
            };
            let is_about_move = matches!(old.step(was), Step::Unread(_))
                || matches!(
                    fault.kind,
                    FaultKind::IllegalMove | FaultKind::AmbiguousMove | FaultKind::WrongResult
                );
            fault.node = Some(is);
            !(is_replayed && is_about_move)
        });
        self.warnings.append(&mut faults);
        corrected
    }
}

/// The same stone in the colour whose turn it is.
fn as_played_by_turn<G: Game>(position: &G, mv: G::Move) -> G::Move {
    position.read_move(&position.write_move(mv, G::COORDINATES)).unwrap_or(mv)
}

impl<G: Game> Replay<G> {
    /// The node's new step and what is wrong with it, with whether that is news.
    fn follow(
        &mut self,
        tree: &Tree<G>,
        node: NodeId,
        correction: Option<Correction<G::Move>>,
    ) -> (Step<G::Move>, Option<(Fault, bool)>) {
        for setup in tree.setup(node).into_iter() {
            self.old.set_up(setup);
            self.new.set_up(setup);
        }
        let old = tree.move_at(node);
        let was_illegal = old.is_some_and(|mv| self.old.judge(mv).is_err());
        let (step, why) = match (correction, tree.step(node)) {
            (Some(Correction::Replace(mv)), _) => (Step::Move(mv), None),
            (Some(Correction::Remove), _) => (Step::Pause, None),
            (_, &Step::Move(mv)) if G::PLACES_STONES => {
                let alternates = self.old.mover(mv) == self.old.turn();
                (Step::Move(if alternates { as_played_by_turn(&self.new, mv) } else { mv }), None)
            }
            (_, &Step::Move(mv)) if was_illegal && !self.is_lost => (Step::Move(mv), None),
            (_, &Step::Move(mv)) => self.read(&self.old.write_move(mv, G::NOTATIONS[0]), Some(mv)),
            (_, Step::Unread(text)) if !G::PLACES_STONES => self.read(text, None),
            (_, Step::Unread(text)) => {
                (Step::Unread(text.clone()), Some("it is not a move".to_owned()))
            }
            (_, other) => (other.clone(), None),
        };
        old.into_iter().for_each(|mv| self.old.play(mv));
        let fault = match &step {
            &Step::Move(mv) => {
                let name = self.new.write_move(mv, G::NOTATIONS[0]);
                let foul =
                    self.new.judge(mv).err().map(|foul| format!("{name} is illegal: {foul}"));
                self.new.play(mv);
                foul
            }
            Step::Unread(text) => why.map(|why| format!("cannot play {text}: {why}")),
            _ => None,
        };
        (step, fault.map(|message| (Fault::new(FaultKind::IllegalMove, message), !was_illegal)))
    }

    /// `old` is the move that the text stood for, if that is known.
    fn read(&mut self, text: &str, old: Option<G::Move>) -> (Step<G::Move>, Option<String>) {
        let (side, turn) =
            (old.map(|mv| self.old.mover(mv)).or(G::side_written(text)), self.new.turn());
        let why = match (self.new.read_move(text), old) {
            _ if self.is_lost => None,
            _ if side.is_some_and(|side| side != turn) => {
                Some(format!("it is {}'s turn", G::KIND.side_name(turn)))
            }
            (Ok(mv), _) if self.new.mover(mv) == turn => return (Step::Move(mv), None),
            (Err(MoveError::Ambiguous), Some(mv)) if self.new.judge(mv).is_ok() => {
                return (Step::Move(mv), None);
            }
            (read, _) => Some(read.err().unwrap_or(MoveError::Impossible).to_string()),
        };
        self.is_lost = true;
        (Step::Unread(text.into()), why)
    }
}
