//! A problem as a box on a sheet, and its answer for the end of the page.

use super::{Book, Figures, Layout, Press, escaped, language};
use crate::board::{Board, Draw, svg};
use crate::game::{Outcome, Refereed};
use crate::record::{Goal, NodeId, Problem};
use crate::text::fit;

/// A box has room for so many columns of title and statement, on a sheet of six and of twelve.
const ROOM: [usize; 2] = [150, 80];

/// Its parts are HTML.
pub struct Posed {
    /// How many of its size go on a page.
    pub per_page: usize,
    language: &'static str,
    task: String,
    board: String,
    about: String,
    title: String,
    answer: String,
}

impl Posed {
    pub fn question(&self, number: usize) -> String {
        let Self { language, task, board, about, .. } = self;
        format!(
            "<div class=\"problem\"{language}><p><b>{number}.</b> {task}</p>{board}<p class=\"about\">{about}</p></div>\n"
        )
    }

    pub fn answer(&self, number: usize) -> String {
        let Self { language, title, answer, .. } = self;
        format!("<div class=\"answer\"{language}><h2>{number}. {title}</h2>\n{answer}</div>\n")
    }
}

impl<G: Draw + Refereed> Press<G> {
    pub(super) fn pose(&self) -> Posed {
        let (record, tree) = (&self.record, &self.record.tree);
        let problem = Problem::new(record.clone()).ok();
        let start = problem.as_ref().map_or(record.node_after(0), |problem| problem.start);
        let mut position = record.position_at(start).afresh();
        let mut task = format!("{} to play", G::KIND.side_name(position.turn()));
        // A bare position is played to win in training, but a sheet claims only what the record does.
        let is_bare = |it: &&Problem<G>| {
            it.goal == Goal::Win && !matches!(record.header.winner, Some(Outcome::Win(_)))
        };
        let mut posed = start;
        if let Some(problem) = problem.as_ref().filter(|it| !is_bare(it)) {
            task = problem.task();
            // The opponent may move first.
            if let Some(&first) = problem.right_moves(start).first()
                && let Some(mv) =
                    tree.move_at(first).filter(|&mv| position.mover(mv) != problem.solver)
            {
                position.play(mv);
                posed = first;
            }
        }
        let is_small = self.crop.is_some();
        let per_page = self.layout.per_page.unwrap_or(Layout::SHEETS[usize::from(is_small)]);
        let comment = tree.ancestry(start).find_map(|node| tree.remarks(node));
        let statement = problem.as_ref().map_or(comment.clone(), Problem::statement);
        let title = record.header.headline().unwrap_or_default();
        let about =
            [title, statement.as_deref().unwrap_or_default()].map(|it| it.replace("[#]", ""));
        let about =
            Vec::from_iter(about.iter().flat_map(|it| Some(it.trim()).filter(|it| !it.is_empty())))
                .join(" · ");
        let shown = fit(&about, ROOM[usize::from(per_page > Layout::SHEETS[0] || is_small)], "…");
        let is_told = statement.is_some() && !shown.ends_with('…');
        let rest = self.comment(comment.filter(|_| !is_told)).map(|it| format!("<p>{it}</p>\n"));
        let marks = tree.notes(start).map(|notes| &notes.extra);
        let source = record.header.pairing().filter(|pairing| pairing != title);
        let title = Vec::from_iter(
            [Some(title).filter(|it| !it.is_empty()), source.as_deref()].into_iter().flatten(),
        );
        Posed {
            per_page,
            language: language(G::KIND),
            task: escaped(&task),
            board: svg::element(&Board { marks, ..self.board(&position) }),
            about: escaped(&shown),
            title: escaped(&title.join(" · ")),
            answer: rest.unwrap_or_default() + &self.answer(problem.as_ref(), posed),
        }
    }

    fn answer(&self, problem: Option<&Problem<G>>, posed: NodeId) -> String {
        let tree = &self.record.tree;
        let listed = |label: &str, moves: &[G::Move], position: &G| {
            let names =
                Vec::from_iter(moves.iter().map(|&mv| position.write_move(mv, self.notation)));
            let line = format!("<p>{label}: <b>{}</b></p>\n", escaped(&names.join(", ")));
            if moves.is_empty() { String::new() } else { line }
        };
        match problem {
            Some(Problem { goal: Goal::Choice { best, avoid }, position, .. }) => {
                listed("Best", best, position) + &listed("To avoid", avoid, position)
            }
            Some(problem) if G::PLACES_STONES => {
                let last = problem.line_from(problem.start).pop().unwrap_or(NodeId::ROOT);
                let mut line = Vec::from_iter(tree.ancestry(last).take_while(|&it| it != posed));
                line.reverse();
                let others = problem.right_moves(posed).into_iter().skip(1);
                let others = Vec::from_iter(others.filter_map(|node| tree.move_at(node)));
                Figures::new(self).answer(line) + &listed("Also right", &others, &problem.position)
            }
            _ if tree.move_count() > 0 && !G::PLACES_STONES => Book::answer(self, posed),
            _ => "<p>The record gives no answer.</p>\n".to_owned(),
        }
    }
}
