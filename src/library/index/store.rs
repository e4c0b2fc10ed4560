//! An index as bytes. Columns are written as they lie in memory, so that loading a million
//! records is little more than reading the file.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::schema::table_of;
use super::{Column, Index, IndexedFile, Problem, Strings};
use crate::format::Overrides;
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

impl Index {
    pub fn write_files(&self, roots: &[Root], out: &mut impl Write) -> io::Result<()> {
        let files: Vec<_> =
            (0..self.files.len()).map(|file| self.stored_file(file, roots)).collect();
        write_bytes(out, &postcard::to_stdvec(&files).map_err(io::Error::other)?)
    }

    pub fn write_columns(&self, out: &mut impl Write) -> io::Result<()> {
        [&self.source_of]
            .into_iter()
            .chain(&self.numbers)
            .chain(&self.texts)
            .try_for_each(|column| write_column(out, column))?;
        self.tables.iter().try_for_each(|table| {
            let mut lengths = Column::default();
            table.iter().skip(1).for_each(|text| lengths.push(text.len() as u64));
            write_column(out, &lengths)?;
            write_bytes(out, String::from_iter(table.iter()).as_bytes())
        })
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

    pub fn read_files(
        roots: &[Root],
        overrides: Overrides,
        input: &mut io::Take<impl Read>,
    ) -> Option<Self> {
        let mut index = Self { overrides, ..Self::default() };
        let mut rows = 0usize;
        for file in postcard::from_bytes::<Vec<StoredFile>>(&read_values(input)?).ok()? {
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
        Some(Self { source_of: Column::Zeros(rows), ..index })
    }

    /// Whatever the bytes, the index is safe to use if this succeeds.
    pub fn read_columns(&mut self, input: &mut io::Take<impl Read>) -> Option<()> {
        let rows = self.len();
        for column in
            [&mut self.source_of].into_iter().chain(&mut self.numbers).chain(&mut self.texts)
        {
            *column = read_column(input).filter(|column| column.len() == rows)?;
        }
        for table in &mut self.tables {
            let lengths = read_column(input)?;
            *table = Strings::from_lengths(String::from_utf8(read_values(input)?).ok()?, &lengths)?;
        }
        let is_in_table = |(number, column): (usize, &Column)| {
            column.bounds().1 < self.tables[table_of(number) as usize].len() as u64
        };
        let (first, last) = self.source_of.bounds();
        let is_sound = (rows == 0 || first >= 1)
            && last <= self.sources.len() as u64
            && self.texts.iter().enumerate().all(is_in_table);
        is_sound.then_some(())
    }
}

pub fn write_bytes(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(&(bytes.len() as u64).to_le_bytes())?;
    out.write_all(bytes)
}

/// Reads what [`write_bytes`] wrote. A length that lies allocates nothing.
pub fn read_values<T: bytemuck::Pod>(input: &mut io::Take<impl Read>) -> Option<Vec<T>> {
    let bytes = read_number(input).filter(|&bytes| bytes as u64 <= input.limit())?;
    let mut values = vec![T::zeroed(); bytes / size_of::<T>()];
    input.read_exact(bytemuck::cast_slice_mut(&mut values)).ok()?;
    Some(values)
}

fn read_number(input: &mut impl Read) -> Option<usize> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes).ok()?;
    u64::from_le_bytes(bytes).try_into().ok()
}

pub fn write_column(out: &mut impl Write, column: &Column) -> io::Result<()> {
    let (width, bytes): (u64, &[u8]) = match column {
        Column::Zeros(length) => {
            return out.write_all([0, *length as u64].map(u64::to_le_bytes).as_flattened());
        }
        Column::U8(values) => (1, values),
        Column::U16(values) => (2, bytemuck::cast_slice(values)),
        Column::U32(values) => (4, bytemuck::cast_slice(values)),
        Column::U64(values) => (8, bytemuck::cast_slice(values)),
    };
    out.write_all(&width.to_le_bytes())?;
    write_bytes(out, bytes)
}

pub fn read_column(input: &mut io::Take<impl Read>) -> Option<Column> {
    match read_number(input)? {
        0 => read_number(input).map(Column::Zeros),
        1 => read_values(input).map(Column::U8),
        2 => read_values(input).map(Column::U16),
        4 => read_values(input).map(Column::U32),
        8 => read_values(input).map(Column::U64),
        _ => None,
    }
}
