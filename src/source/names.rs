//! The names of an archive's members. Archivers write them in the system's own encoding, and do
//! not say which.

use yore::code_pages::CP437;

use crate::text::encoding::{self, Encoding, Hints};

pub fn of_zip(names: &[Vec<u8>]) -> Vec<String> {
    let is_legacy = |name: &&Vec<u8>| str::from_utf8(name).is_err();
    // One name is little to go by, so all of them together suggest the encoding.
    let legacy = Vec::from_iter(names.iter().filter(is_legacy).map(Vec::as_slice)).join(&b'\n');
    let likely = (!is_dos_latin(&legacy)).then(|| encoding::detect(&legacy, Hints::default()));
    let decode = |name: &Vec<u8>| match likely {
        None if is_legacy(&name) => tidied(&CP437.decode(name)),
        mut likely => decoded(name, &mut likely),
    };
    names.iter().map(decode).collect()
}

/// `likely` is the encoding of the names before.
pub fn decoded(bytes: &[u8], likely: &mut Option<&'static Encoding>) -> String {
    let hints = Hints { declared: likely.filter(|_| str::from_utf8(bytes).is_err()), likely: None };
    let found = encoding::detect(bytes, hints);
    *likely = Some(found).filter(|_| !bytes.is_ascii()).or(*likely);
    tidied(&found.decode_without_bom_handling(bytes).0)
}

fn tidied(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").trim_start_matches('/').to_owned()
}

/// Whether all that is not ASCII is the odd accented letter in a Latin word, as Western Windows
/// writes it.
fn is_dos_latin(names: &[u8]) -> bool {
    let is_accented = |byte: &u8| matches!(byte, 0x80..=0xa5 | 0xe1);
    names.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).all(|word| {
        let others = Vec::from_iter(word.iter().filter(|byte| !byte.is_ascii()));
        3 * others.len() <= word.len() && others.into_iter().all(is_accented)
    })
}
