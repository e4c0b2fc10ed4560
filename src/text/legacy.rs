//! Chooses among the encodings that came before UTF-8: the declared one, or else what chardetng
//! makes of a sample.
//!
//! chardetng is made for web pages, and a record may hold only two names. Each rule here besides
//! it is one that a real record needs, which its comment names.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_8859_2, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1252,
};

use super::encoding::Hints;

const SAMPLE_BYTES: usize = 384;
/// With fewer bytes beyond ASCII than this, a record goes by its neighbours.
const ENOUGH_BYTES: usize = 16;
/// What a familiar character is worth beyond a common one.
const FAMILIAR_BONUS: i8 = 3;
const CLEAR_LEAD: i32 = 3;

/// Words of the four games, numerals, common surnames, and the commonest characters of prose.
const FAMILIAR: &str = "\
    黑黒白红紅先后後手段级級胜勝负負和中盘盤目子半棋局赛賽战戦戰届屆第杯轮輪决決名人王位本因坊\
    围圍囲碁象将將帅帥车車马馬炮兵卒仕士相进進退平歩香桂銀金角飛玉龍竜成打同投了変化合割持駒\
    一二三四五六七八九十初年月日时時間间分秒国國全联聯个個团團体體队隊院网網开開始終场場所\
    面的是不在有这這好下上方正解失败敗图圖死活题題劫对對着著变變大小山田川井藤村野林木东東京海\
    李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭何高罗羅郑鄭许許吕呂朴崔曹古常柯江\
    のはにをがでとてしたいかなすまるらもこれうっ\
    흑백단급승집반불계수기전국회제배결선바둑대한이김박최조유서신강정창호세돌훈현진민영의는을에다가하고지시간분초";

const DOUBLE_BYTE: [&Encoding; 5] = [GBK, BIG5, SHIFT_JIS, EUC_KR, EUC_JP];

/// What each pair of bytes is worth, a byte an encoding, found when it is first met. 0 is unknown.
static WORTH: [AtomicU64; 1 << 15] = [const { AtomicU64::new(0) }; _];

pub fn detect(bytes: &[u8], hints: Hints) -> &'static Encoding {
    let sample = sample(bytes);
    let reads = |encoding: &&'static Encoding| {
        let text = encoding.decode_without_bom_handling(&sample).0;
        // A sample, or a name that was too long, may end in the middle of a character.
        let errors = text.matches(char::REPLACEMENT_CHARACTER).count();
        *encoding != UTF_8
            && 8 * errors <= sample.len() - sample.iter().filter(|it| it.is_ascii()).count()
    };
    let declared = hints.declared.filter(reads);
    // Drago's dosaku.sgf declares Latin-1 and is in GBK, so that declaration has to wait.
    if let Some(declared) = declared.filter(|declared| !declared.is_single_byte()) {
        return declared;
    }
    let likely = hints.likely.filter(reads);
    match (by_characters(&sample, likely), declared) {
        (Some((best, lead)), _) if lead >= CLEAR_LEAD => best,
        (_, Some(declared)) => declared,
        (Some((best, _)), _) => {
            Some(by_statistics(&sample, likely)).filter(|it| !it.is_single_byte()).unwrap_or(best)
        }
        (None, _) => by_statistics(&sample, likely),
    }
}

fn by_statistics(sample: &[u8], likely: Option<&'static Encoding>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // In pychess's eco-de.pgn, two German letters in a row pass for Big5, and so does the no-break
    // space of `z. B.`.
    let is_plain = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == 0xa0;
    let is_accented = |word: &[u8]| 2 * word.iter().filter(is_plain).count() > word.len();
    let mut words = sample.trim_ascii().split(|&byte| byte == b' ');
    let has_run = sample.windows(4).any(|bytes| bytes.iter().all(|byte| !byte.is_ascii()));
    let is_western = !guess.is_single_byte() && !has_run && words.all(is_accented);
    let guess = if is_western { WINDOWS_1252 } else { guess };
    let foreign = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let is_latin = |encoding: &'static Encoding| {
        encoding.is_single_byte()
            && !encoding.decode(sample).0.chars().any(|c| c.is_alphabetic() && c > 'ɏ')
    };
    match likely {
        // Most of pychess's eco-hu.pgn has too few Hungarian letters to be told record by record.
        Some(likely) if foreign < ENOUGH_BYTES && is_latin(likely) == is_latin(guess) => likely,
        // In pychess's mate_in_2.pgn, the lone accent of Polgár passes for Central European.
        _ if is_latin(guess) && (foreign < 6 || ![WINDOWS_1250, ISO_8859_2].contains(&guess)) => {
            WINDOWS_1252
        }
        _ => guess,
    }
}

/// The East Asian reading with the most everyday characters, above all those of games, and its lead.
/// GNU Go's 9handicap.sgf has nothing but 白, which chardetng takes for `°×`. This is also ten times
/// quicker.
fn by_characters(
    sample: &[u8],
    likely: Option<&'static Encoding>,
) -> Option<(&'static Encoding, i32)> {
    let (mut scores, mut bytes, mut pairs) = ([0; DOUBLE_BYTE.len()], sample.iter().copied(), 0);
    while let Some(lead) = bytes.find(|byte| !byte.is_ascii()) {
        let trail = bytes.next().unwrap_or(b' ');
        let known = &WORTH[usize::from(u16::from_be_bytes([lead & 0x7f, trail]))];
        if known.load(Relaxed) == 0 {
            known.store(packed_worths(lead, trail), Relaxed);
        }
        for (score, worth) in scores.iter_mut().zip(known.load(Relaxed).to_le_bytes()) {
            *score += i32::from(worth as i8);
        }
        pairs += 1;
    }
    let mut readings =
        std::array::from_fn::<_, { DOUBLE_BYTE.len() }, _>(|at| (scores[at], DOUBLE_BYTE[at]));
    readings.sort_by_key(|&(score, encoding)| (-score, Some(encoding) != likely));
    let [(score, best), (second, _), ..] = readings;
    // An accent with the letter after it, or two Cyrillic letters, may be a character by chance.
    let has_latin_words = sample.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let is_text = score >= pairs + i32::from(FAMILIAR_BONUS)
        || pairs > 1 && 2 * score >= pairs && !has_latin_words;
    is_text.then_some((best, score - second))
}

/// The first words that are not ASCII, wherever they stand, each followed by a space.
fn sample(mut bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::with_capacity(2 * SAMPLE_BYTES);
    while sample.len() < SAMPLE_BYTES && !bytes.is_ascii() {
        let first = Encoding::ascii_valid_up_to(bytes);
        let letters = bytes[..first].iter().rev().take(16).take_while(|b| b.is_ascii_alphabetic());
        let start = first - letters.count();
        let continues = |at: usize| match bytes[at] {
            byte if !byte.is_ascii() || byte.is_ascii_alphabetic() => true,
            byte => byte >= 0x40 && !bytes[at - 1].is_ascii(),
        };
        let limit = bytes.len().min(first + SAMPLE_BYTES);
        let end = (first + 1..limit).find(|&at| !continues(at)).unwrap_or(limit);
        sample.extend_from_slice(&bytes[start..end]);
        sample.push(b' ');
        bytes = &bytes[end..];
    }
    sample
}

#[cold]
fn packed_worths(lead: u8, trail: u8) -> u64 {
    let worths = DOUBLE_BYTE.map(|encoding| worth(encoding, lead, trail) as u8);
    worths.into_iter().rfold(0, |packed, worth| packed << 8 | u64::from(worth))
}

/// Never 0.
fn worth(encoding: &'static Encoding, lead: u8, trail: u8) -> i8 {
    let commonness = if is_common(encoding, lead, trail) { 1 } else { -1 };
    match encoding.decode_without_bom_handling_and_without_replacement(&[lead, trail]) {
        None => commonness - 3,
        Some(text) if FAMILIAR.contains(&*text) => commonness + FAMILIAR_BONUS,
        Some(_) => commonness,
    }
}

/// Whether the character is punctuation, a syllable, or in the standard's first level of Han.
fn is_common(encoding: &'static Encoding, lead: u8, trail: u8) -> bool {
    match encoding {
        _ if encoding == BIG5 => trail >= 0x40 && (0xa1..=0xc6).contains(&lead),
        _ if encoding == SHIFT_JIS => trail >= 0x40 && matches!(lead, 0x81..=0x84 | 0x88..=0x98),
        _ if trail < 0xa1 => false,
        _ if encoding == GBK => matches!(lead, 0xa1..=0xa3 | 0xb0..=0xd7),
        _ if encoding == EUC_JP => matches!(lead, 0xa1..=0xa5 | 0xb0..=0xcf),
        _ => matches!(lead, 0xa1..=0xa3 | 0xb0..=0xc8),
    }
}
