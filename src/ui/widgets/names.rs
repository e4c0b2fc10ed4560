//! The collection's players whose names hold what has been typed, in a row.

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;

use crate::library::player_names;
use crate::text;
use crate::ui::prelude::*;

#[derive(Default)]
pub struct Names {
    /// The one that has been taken comes first.
    all: Vec<String>,
    is_taken: bool,
}

impl Names {
    pub fn starting(typed: &str, cx: &Context) -> Self {
        let lists = [Some(&cx.list), cx.covered_list.as_ref()].into_iter().flatten();
        let lists = lists.filter(|_| !typed.trim().is_empty());
        let names = lists.flat_map(|list| player_names(&list.now.index, typed.trim()));
        Self {
            all: indexmap::IndexSet::<_>::from_iter(names).into_iter().collect(),
            is_taken: false,
        }
    }

    pub fn next(&mut self) -> Option<String> {
        let is_later = std::mem::replace(&mut self.is_taken, true) && !self.all.is_empty();
        self.all.rotate_left(is_later.into());
        self.all.first().cloned()
    }

    pub fn at(&self, at: Position, row: Rect) -> Option<String> {
        self.placed(row).find(|it| it.1.contains(at)).map(|it| it.0.to_owned())
    }

    pub fn draw(&self, canvas: &mut Canvas, row: Rect) {
        for (place, (name, cells)) in self.placed(row).enumerate() {
            canvas.line(cells, name.dim());
            if place == 0 && self.is_taken {
                canvas.select(cells);
            }
        }
    }

    fn placed(&self, row: Rect) -> impl Iterator<Item = (&str, Rect)> {
        self.all.iter().scan(row.x, move |x, name| {
            let cells = Rect { x: *x, width: text::width(name).min(999) as u16, ..row };
            *x = cells.right().saturating_add(3);
            (cells.x == row.x || cells.right() <= row.right())
                .then(|| (&**name, cells.intersection(row)))
        })
    }
}
