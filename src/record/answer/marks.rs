//! The ways in which authors mark a line as right or wrong.

use crate::game::{Game, Side};
use crate::record::{NodeId, Tree, key};
use crate::text::narrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// In words: the problem is solved here.
    Solved,
    /// A good move, or the name of a right line.
    Right,
    Wrong,
}

/// They come first, because some hold a word of the other list.
const WRONG_WORDS: [&str; 18] = [
    "wrong",
    "incorrect",
    "not correct",
    "not right",
    "fail",
    "failed",
    "fails",
    "failure",
    "falsch",
    "неверно",
    "不正解",
    "不正确",
    "失败",
    "失敗",
    "错误",
    "錯誤",
    "실패",
    "오답",
];
const RIGHT_WORDS: [&str; 17] = [
    "correct",
    "right",
    "also correct",
    "also right",
    "solution",
    "solved",
    "success",
    "well done",
    "richtig",
    "верно",
    "правильно",
    "正解",
    "正确",
    "正確",
    "成功",
    "정해",
    "정답",
];

/// `mover` has made the node's move, if it has one.
pub fn mark<G: Game>(
    tree: &Tree<G>,
    node: NodeId,
    mover: Option<Side>,
    solver: Side,
) -> Option<Mark> {
    let notes = tree.notes(node)?;
    let has = |name| !notes.extra.all(name).is_empty();
    let has_glyph = |glyphs: &[&str]| {
        notes.extra.all(key::GLYPH).iter().any(|glyph| glyphs.contains(&&**glyph))
    };
    let is_own = mover == Some(solver);
    let by_property = if has("WV")
        || has(["GW", "GB"][solver])
        || is_own && (has("BM") || has_glyph(&["2", "4"]))
    {
        Some(Mark::Wrong)
    } else {
        let is_good = has(["GB", "GW"][solver]) || is_own && (has("TE") || has_glyph(&["1", "3"]));
        is_good.then_some(Mark::Right)
    };
    let by_name = || {
        notes
            .extra
            .first("N")
            .and_then(words)
            .map(|mark| if mark == Mark::Solved { Mark::Right } else { mark })
    };
    // goproblems.com puts its capitals anywhere in the comment.
    let is_flagged = G::PLACES_STONES && notes.comment.contains("RIGHT");
    is_flagged
        .then_some(Mark::Solved)
        .or_else(|| words(&notes.comment))
        .or_else(by_name)
        .or(by_property)
}

/// A verdict opens or closes a comment. Elsewhere the same words are only prose.
fn words(comment: &str) -> Option<Mark> {
    let text = narrow(comment).to_lowercase();
    let mut sentences = text
        .split(['.', '!', ',', ':', '-', '(', ')', '\n', '。', '、', '【', '】'])
        .map(str::trim)
        .filter(|part| !part.is_empty());
    let ends = [sentences.next(), sentences.next_back()];
    let says = |words: &[&str]| {
        let opens = |sentence: &str, word: &&str| {
            // `正解は…` and `Correct is A` point to another move.
            let rest = sentence
                .strip_prefix(word)
                .map(|rest| rest.trim_matches(|c: char| c == ' ' || c.is_ascii_digit()));
            rest.is_some_and(|rest| {
                ["", "answer", "move", "图", "圖", "図", "도", "です", "입니다"].contains(&rest)
            })
        };
        ends.iter().flatten().any(|sentence| words.iter().any(|word| opens(sentence, word)))
    };
    match text.trim() {
        "+" => Some(Mark::Solved),
        "-" => Some(Mark::Wrong),
        _ if says(&WRONG_WORDS) => Some(Mark::Wrong),
        _ => says(&RIGHT_WORDS).then_some(Mark::Solved),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_verdict_counts() {
        for text in [
            "Correct",
            "Also correct, but slow.",
            "Black lives. Right!",
            "正解图1",
            "【正解】黒先活",
            "+",
        ] {
            assert_eq!(words(text), Some(Mark::Solved), "{text}");
        }
        for text in ["Incorrect.", "Wrong answer", "White lives - failure", "不正解", "失败图"]
        {
            assert_eq!(words(text), Some(Mark::Wrong), "{text}");
        }
        for text in ["Right side is weak.", "Correct is A.", "正解はＡ", "Wrong would be Qxe4.", ""]
        {
            assert_eq!(words(text), None, "{text}");
        }
    }
}
