//! Where the listed records lie: a tree of folders, archives, files of many and libraries' chapters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Listing, Narrowing};
use crate::source::Source;

/// A row of the tree. Those inside it follow it.
#[derive(Clone)]
pub struct Folder {
    pub name: String,
    pub depth: usize,
    pub records: usize,
    pub narrowing: Narrowing,
    pub has_children: bool,
}

#[derive(Default)]
struct Node {
    records: usize,
    /// Several, where a label stands for more than one folder.
    paths: Vec<PathBuf>,
    chapter: Option<String>,
    /// Folders go by name, and chapters by their first record.
    children: BTreeMap<String, (usize, Node)>,
}

impl Folder {
    /// `root` is left off the front of the names.
    pub fn tree(listing: &Listing, root: PathBuf) -> Vec<Self> {
        let (index, mut top) = (&listing.index, Node::default());
        let listed = index.rows_of_sources(listing.ids().iter().copied());
        let all = index.rows_of_sources(0..index.len() as u32);
        let root = root.strip_prefix(".").unwrap_or(&root);
        let real = |source: &Source| {
            PathBuf::from_iter(source.origin.path.iter().chain(Path::new(&source.member)))
        };
        for ((source, listed), all) in
            index.sources().iter().zip(listed).zip(all).filter(|it| it.0.1 > 0)
        {
            // A file of one record is no place to look into.
            top.reach(&source.name(), root, &real(source), all == 1, listed);
        }
        for row in listing.rows().filter(|row| !row.chapter().is_empty() && row.has_siblings()) {
            let (path, mut chapter) = (real(row.source()), String::new());
            let mut node = top.reach(&row.source().name(), root, &path, false, 0);
            for level in row.chapter().split('/') {
                chapter = if chapter.is_empty() {
                    level.to_owned()
                } else {
                    format!("{chapter}/{level}")
                };
                let (first, child) =
                    node.children.entry(level.to_owned()).or_insert((row.id(), Node::default()));
                (*first, child.records) = (row.id().min(*first), child.records + 1);
                (child.paths, child.chapter) = (vec![path.clone()], Some(chapter.clone()));
                node = child;
            }
        }
        top.flattened()
    }
}

impl Node {
    /// Counts the records on the way to a stream, whose shown name ends as its real path does.
    fn reach(
        &mut self,
        name: &str,
        root: &Path,
        real: &Path,
        stops_above: bool,
        records: usize,
    ) -> &mut Self {
        let name = Path::new(name);
        let parts = Vec::from_iter(name.strip_prefix(root).unwrap_or(name));
        let way = parts.iter().enumerate().take(parts.len().saturating_sub(stops_above.into()));
        way.fold(self, |node, (depth, part)| {
            let child =
                &mut node.children.entry(part.to_string_lossy().into_owned()).or_default().1;
            let path = real.ancestors().nth(parts.len() - 1 - depth).unwrap_or(real);
            if !child.paths.iter().any(|known| known.as_os_str() == path.as_os_str()) {
                child.paths.push(path.to_owned());
            }
            child.records += records;
            child
        })
    }

    /// A folder that holds nothing but another shares its row.
    fn flattened(mut self) -> Vec<Folder> {
        let (mut rows, mut pending) = (Vec::new(), self.take_children(0));
        while let Some((mut name, depth, mut node)) = pending.pop() {
            let is_all =
                |node: &Self| node.children.values().any(|it| it.1.records == node.records);
            while node.children.len() == 1
                && is_all(&node)
                && let Some((inner, (_, child))) = node.children.pop_first()
            {
                (name, node) = (format!("{}/{inner}", name.trim_end_matches('/')), child);
            }
            let children = node.take_children(depth + 1);
            let narrowing = match node.chapter {
                Some(chapter) => Narrowing::Chapter(node.paths.pop().unwrap_or_default(), chapter),
                None => Narrowing::Within(node.paths),
            };
            rows.push(Folder {
                name,
                depth,
                records: node.records,
                narrowing,
                has_children: !children.is_empty(),
            });
            pending.extend(children);
        }
        rows
    }

    /// The first last.
    fn take_children(&mut self, depth: usize) -> Vec<(String, usize, Self)> {
        let mut children = Vec::from_iter(std::mem::take(&mut self.children));
        children.sort_by_key(|(_, (order, _))| *order);
        children.into_iter().rev().map(|(name, (_, node))| (name, depth, node)).collect()
    }
}
