//! The names that xiangqi's formats give their tags, and their words for a result.

use crate::format::Tagged;
use crate::format::pgn_syntax::{field_of, outcome};
use crate::game::xiangqi::Xiangqi;
use crate::game::{Outcome, Side};
use crate::record::Field;

/// A row is one tag: its name in PGN, in a Chinese text, and then anywhere else.
const NAMES: &[&[&str]] = &[
    &["Title", "标题", "標題", "棋局标题", "Name"],
    &["Event", "赛事", "賽事", "比赛名称", "赛事名称", "Contest"],
    &["Round", "轮次", "輪次", "比赛轮次"],
    &["Date", "日期", "比赛日期"],
    &["Site", "地点", "地點", "比赛地点", "place"],
    &["Red", "红方", "紅方", "红方棋手", "红方姓名"],
    &["Black", "黑方", "黑方棋手", "黑方姓名"],
    &["RedTeam", "红队", "紅隊", "红方单位"],
    &["BlackTeam", "黑队", "黑隊", "黑方单位"],
    &["RedElo", "红等级分", "红方等级分", "紅方等級分"],
    &["BlackElo", "黑等级分", "黑方等级分", "黑方等級分"],
    &["RedTitle", "红方等级", "紅方等級"],
    &["BlackTitle", "黑方等级", "黑方等級"],
    &["RedTime", "红方用时", "紅方用時"],
    &["BlackTime", "黑方用时", "黑方用時"],
    &["Result", "结果", "結果", "比赛结果", "棋局结果", "RecordResult"],
    &["Opening", "开局", "開局", "布局", "open"],
    &["ECCO", "ECCO"],
    &["TimeControl", "时间规则", "用时规则", "用時規則", "timerule"],
    &["Annotator", "解说", "评论", "評論", "讲评", "讲评人", "remark", "Commentator"],
    &["Termination", "结束方式", "結束方式"],
    &["Board", "台次", "臺次"],
    &["Section", "组别", "組別"],
    &["Source", "来源", "來源"],
    &["Author", "作者", "录入", "录入者", "Creator"],
];

/// The header's fields but the result, by their names in PGN and in the order of writing.
pub const FIELD_TAGS: [(&str, Field); 13] = [
    ("Title", Field::Title),
    ("Event", Field::Event),
    ("Round", Field::Round),
    ("Date", Field::Date),
    ("Site", Field::Place),
    ("Red", Field::Player(Side::First)),
    ("RedTitle", Field::Rank(Side::First)),
    ("RedElo", Field::Rating(Side::First)),
    ("Black", Field::Player(Side::Second)),
    ("BlackTitle", Field::Rank(Side::Second)),
    ("BlackElo", Field::Rating(Side::Second)),
    ("Opening", Field::Opening),
    ("ECCO", Field::OpeningCode),
];

fn row_of(tag: &str) -> Option<&'static [&'static str]> {
    NAMES.iter().copied().find(|row| row.iter().any(|name| name.eq_ignore_ascii_case(tag)))
}

pub fn pgn_name(tag: &str) -> &str {
    row_of(tag).map_or(tag, |row| row[0])
}

pub fn chinese_name(tag: &str) -> &str {
    row_of(tag).map_or(tag, |row| row[1])
}

pub fn is_known_tag(tag: &str) -> bool {
    row_of(tag).is_some()
}

pub fn chinese_result(winner: Option<Outcome>) -> &'static str {
    match winner {
        Some(Outcome::Win(side)) => ["红胜", "黑胜"][side],
        Some(Outcome::Draw) => "和棋",
        None => "未知",
    }
}

impl Tagged for Xiangqi {
    fn field_of(tag: &str) -> Option<Field> {
        field_of(pgn_name(tag))
    }

    fn own_name(tag: &str) -> &str {
        pgn_name(tag)
    }

    /// DhtmlXQ's letters are from Red's side.
    fn winner_of(result: &str) -> Option<Outcome> {
        match result {
            "W" => Some(Outcome::Win(Side::First)),
            "L" => Some(Outcome::Win(Side::Second)),
            "D" => Some(Outcome::Draw),
            _ => outcome(result),
        }
    }
}
