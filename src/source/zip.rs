//! The members of a zip file. Several may have one name.

use std::fs::File;
use std::io::{self, Read};

use rawzip::extra_fields::ExtraFieldId;
use rawzip::{
    CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord,
};

use super::{Layer, UNWATCHED, names};
use crate::record::Fault;

pub struct Zip {
    archive: ZipArchive<FileReader>,
    /// In the order of the archive's directory.
    pub members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    pub packed_bytes: u64,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Zip {
    pub fn open(file: File) -> Result<Self, Fault> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipArchive::from_file(file, &mut buffer).map_err(damaged)?;
        let (mut members, mut written) = (Vec::new(), Vec::new());
        let mut entries = archive.entries(&mut buffer);
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            written.push(name_of(&entry));
            members.push(Member {
                name: String::new(),
                packed_bytes: entry.compressed_size_hint(),
                place: entry.wayfinder(),
                method: entry.compression_method(),
                is_encrypted: entry.flags().is_encrypted(),
            });
        }
        members.iter_mut().zip(names::of_zip(&written)).for_each(|(it, name)| it.name = name);
        Ok(Self { archive, members })
    }

    /// What leads from the archive's bytes to the member's, and those, which fail at their end if
    /// their checksum is wrong.
    pub fn read(&self, member: &Member) -> Result<(Vec<Layer>, impl Read), Fault> {
        let compression = match member.method {
            _ if member.is_encrypted => return Err(Fault::unreadable("it needs a password")),
            CompressionMethod::STORE => None,
            CompressionMethod::DEFLATE => Some(Layer::Deflate),
            CompressionMethod::BZIP2 => Some(Layer::Bzip2),
            CompressionMethod::ZSTD => Some(Layer::Zstd),
            other => {
                let method = other.name().unwrap_or("an unknown method");
                return Err(Fault::unreadable(format!("kifu cannot unpack {method}")));
            }
        };
        let entry = self.archive.get_entry(member.place).map_err(damaged)?;
        let slice =
            Layer::Slice { offset: entry.compressed_data_range().0, length: member.packed_bytes };
        let packed: Box<dyn Read> = Box::new(entry.reader());
        let stream =
            compression.iter().try_fold(packed, |it, layer| layer.remove(it, UNWATCHED))?;
        Ok(([slice].into_iter().chain(compression).collect(), entry.verifying_reader(stream)))
    }
}

/// Info-ZIP's field repeats the name in UTF-8, after a version and the checksum of the name that
/// it stands for.
fn name_of(entry: &ZipFileHeaderRecord) -> Vec<u8> {
    let path = entry.file_path();
    let written: &[u8] = path.as_ref();
    let mut fields = entry.extra_fields();
    let unicode = fields.find(|field| field.0 == ExtraFieldId::INFO_ZIP_UNICODE_PATH).and_then(
        |(_, field)| field.get(1..)?.strip_prefix(&crc32fast::hash(written).to_le_bytes()),
    );
    unicode.unwrap_or(written).to_owned()
}

fn damaged(error: rawzip::Error) -> Fault {
    io::Error::other(format!("the zip file is damaged: {error}")).into()
}
