//! An index as bytes. Columns are written as they lie in memory, so that loading a million
//! records is little more than reading the file.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::column::Steps;
use super::schema::table_of;
use super::{Column, Index, IndexedFile, Problem, Strings};
use crate::format::Overrides;
use crate::library::container::{Section, SectionWriter};
use crate::record::Fault;
use crate::source::{Packing, Root, Source, Stamp};

#[derive(Serialize, Deserialize)]
struct StoredFile {
    root: usize,
    /// From the root, so that the cache serves however the root is spelled.
    path: OsString,
    stamp: Option<Stamp>,
    checksum: Option<u32>,
    rows: usize,
    sources: Vec<Packing>,
    problems: Vec<(Packing, Option<usize>, Fault)>,
}

/// Where the parts of an index are in its file.
#[derive(Serialize, Deserialize)]
pub struct StoredIndex {
    files: Section,
    columns: Vec<StoredColumn>,
    /// The lengths of each table's strings, and their text.
    tables: Vec<(StoredColumn, Section)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredColumn {
    Steps(Steps),
    /// With the bytes of one value.
    Values(u8, Section),
}

impl Index {
    pub fn store(
        &self,
        roots: &[Root],
        out: &mut SectionWriter<impl Write>,
    ) -> io::Result<StoredIndex> {
        let files = Vec::from_iter((0..self.files.len()).map(|file| self.stored_file(file, roots)));
        let columns = [&self.source_of].into_iter().chain(&self.numbers).chain(&self.texts);
        let columns = columns.map(|column| column.store(out)).collect::<Result<_, _>>()?;
        let tables = self.tables.iter().map(|table| {
            let mut lengths = Column::default();
            table.iter().skip(1).for_each(|text| lengths.push(text.len() as u64));
            Ok((lengths.store(out)?, out.write(String::from_iter(table.iter()).as_bytes())?))
        });
        let tables = tables.collect::<io::Result<_>>()?;
        Ok(StoredIndex { files: out.store(&files)?, columns, tables })
    }

    fn stored_file(&self, number: usize, roots: &[Root]) -> StoredFile {
        let (file, span) = (&self.files[number], self.span(number));
        let root = file.origin.root;
        let path = file.origin.path.strip_prefix(&roots[root].path).unwrap_or(Path::new(""));
        let problem =
            |problem: &Problem| (problem.source.packing(), problem.ordinal, problem.fault.clone());
        StoredFile {
            root,
            path: path.into(),
            stamp: file.origin.stamp,
            checksum: file.origin.checksum.get().copied(),
            rows: span.rows.len(),
            sources: self.sources[span.sources].iter().map(|source| source.packing()).collect(),
            problems: self.problems[span.problems].iter().map(problem).collect(),
        }
    }
}

impl StoredIndex {
    pub fn load_files(&self, input: &File, roots: &[Root], overrides: Overrides) -> Option<Index> {
        let mut index = Index { overrides, ..Index::default() };
        let mut rows = 0usize;
        for file in self.files.load::<Vec<StoredFile>>(input)? {
            let origin = Arc::new(roots.get(file.root)?.origin_at(
                file.root,
                file.path.as_ref(),
                file.stamp,
            ));
            _ = file.checksum.map(|checksum| origin.checksum.set(checksum));
            let source = |packing| Arc::new(Source::packed(origin.clone(), packing));
            let start = [rows, index.sources.len(), index.problems.len()];
            index.sources.extend(file.sources.into_iter().map(source));
            index.problems.extend(file.problems.into_iter().map(|(packing, ordinal, fault)| {
                Problem { source: source(packing), ordinal, fault }
            }));
            index.files.push(IndexedFile { origin, start });
            rows = rows.checked_add(file.rows)?;
        }
        Some(Index { source_of: Column::zeros(rows), ..index })
    }

    /// Whatever the bytes, the index is safe to use if this succeeds.
    pub fn load(&self, input: &File, roots: &[Root], overrides: Overrides) -> Option<Index> {
        let mut index = self.load_files(input, roots, overrides)?;
        let (rows, mut stored) = (index.len(), self.columns.iter());
        for column in
            [&mut index.source_of].into_iter().chain(&mut index.numbers).chain(&mut index.texts)
        {
            *column = stored.next()?.load(input).filter(|column| column.len() == rows)?;
        }
        for (table, (lengths, text)) in index.tables.iter_mut().zip(&self.tables) {
            let text = String::from_utf8(text.values(input)?).ok()?;
            *table = Strings::from_lengths(text, &lengths.load(input)?)?;
        }
        let is_in_table = |(number, column): (usize, &Column)| {
            column.bounds().1 < index.tables[table_of(number) as usize].len() as u64
        };
        let (first, last) = index.source_of.bounds();
        let is_sound = (rows == 0 || first >= 1)
            && last <= index.sources.len() as u64
            && index.texts.iter().enumerate().all(is_in_table);
        is_sound.then_some(index)
    }
}

impl Column {
    pub fn store(&self, out: &mut SectionWriter<impl Write>) -> io::Result<StoredColumn> {
        Ok(match self {
            Self::Steps(steps) => StoredColumn::Steps(*steps),
            Self::U8(values) => StoredColumn::Values(1, out.write(values)?),
            Self::U16(values) => StoredColumn::Values(2, out.write(values)?),
            Self::U32(values) => StoredColumn::Values(4, out.write(values)?),
            Self::U64(values) => StoredColumn::Values(8, out.write(values)?),
        })
    }
}

impl StoredColumn {
    pub fn load(self, input: &File) -> Option<Column> {
        match self {
            Self::Steps(steps) => Some(Column::Steps(steps)),
            Self::Values(1, section) => section.values(input).map(Column::U8),
            Self::Values(2, section) => section.values(input).map(Column::U16),
            Self::Values(4, section) => section.values(input).map(Column::U32),
            Self::Values(_, section) => section.values(input).map(Column::U64),
        }
    }
}
