//! The query language, and the examples in its documentation.

use crate::harness::{Run, Sandbox};

const DOCS: &str = include_str!("../../docs/search.md");

fn pgn(tags: &str, moves: &str) -> String {
    let tag =
        |tag: &str| tag.split_once('=').map(|(name, value)| format!("[{name} \"{value}\"]\n"));
    format!("{}\n{moves}\n\n", String::from_iter(tags.split(';').filter_map(tag)))
}

/// Each file holds one record, and is known by its stem.
fn library() -> Sandbox {
    let chess = |tags| pgn(tags, "1. e4 e5");
    Sandbox::new(&[
        ("2019/a.sgf", "(;PB[吴清源]BR[九段]PW[Kitani]WR[8p]GN[Final]DT[2019-05-28]RE[B+R];B[pd])"),
        (
            "b.sgf",
            "(;SZ[9]HA[2]AB[cc][gg]PB[Pupil (3 kyu)]PW[Coach]WR[9d]DT[2019]RE[W+1]
            (;W[ee]C[A tesuji.])(;W[gc]))",
        ),
        (
            "c.pgn",
            &chess(
                "Event=Tata Blitz;Site=Wijk aan Zee;Date=2015.01.20;White=Carlsen,M;\
                 Black=Caruana,F;Result=1/2-1/2;WhiteElo=2862;ECO=B90a;Opening=Najdorf;Round=3.1;\
                 Annotator=Smith;TimeControl=180",
            ),
        ),
        (
            "d.pgn",
            &chess(
                "Event=Candidates;Site=Moscow;Date=1959.09.07;White=Keres,P;Black=Tal,M;\
                 Result=0-1;BlackElo=2600;ECO=B19;Round=Final",
            ),
        ),
        (
            "e.pgn",
            &pgn(
                "Event=Candidates 10:30;Site=https://example.org/Qz7;Date=2019.07.01;\
                 White=Tal,M;Black=Carl Larsen;Result=0-1;FEN=4k2r/8/8/8/8/8/4P3/R3K3 w - - 0 1",
                "1. e4 Kd8",
            ),
        ),
        (
            "f.pgn",
            &pgn("Game=Chinese Chess;Red=胡荣华;Black=杨官璘;Result=1-0", "1. 炮二平五 马８进７"),
        ),
        (
            "g.kif",
            "戦型：横歩取り\n先手：羽生善治九段\n後手：西尾　明\n手数----指手--\n1 ７六歩(77)\n2 投了\n",
        ),
    ])
}

fn list(sandbox: &Sandbox, query: &str) -> Run {
    let mut command = sandbox.command(&["list", "--json", "-q", query]);
    Run::of(command.env("XDG_CONFIG_HOME", sandbox.path("../settings")))
}

#[track_caller]
fn stems(run: &Run) -> String {
    let stem = |path: &str| path.rsplit(['/', '.']).nth(1).unwrap().to_owned();
    run.column("/path").iter().map(|path| stem(path.as_str().unwrap())).collect()
}

/// Checks the stems of the files that each query finds without being fuzzy.
#[track_caller]
fn assert_finds(sandbox: &Sandbox, cases: &[(&str, &str)]) {
    for &(query, expected) in cases {
        let run = list(sandbox, query);
        assert_eq!((stems(&run).as_str(), run.stderr.as_str()), (expected, ""), "{query}");
    }
}

/// The rows of the table under a heading of the documentation: the code in each of their cells.
fn documented(heading: &str) -> Vec<Vec<Vec<String>>> {
    let section = DOCS.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let code =
        |cell: &str| cell.split('`').skip(1).step_by(2).map(|it| it.replace('¦', "|")).collect();
    let cells = |row: &str| row.replace("\\|", "¦").split('|').skip(1).map(code).collect();
    Vec::from_iter(section.lines().filter(|line| line.starts_with('|')).skip(2).map(cells))
}

#[test]
fn each_documented_term_finds_some_records_and_not_all() {
    let sandbox = library();
    let examples = Vec::from_iter(documented("Terms").into_iter().flat_map(|row| row[0].clone()));
    assert!(examples.len() > 30);
    // Stars are tested in the browser, and marks for deletion with the databases.
    for example in examples.into_iter().filter(|example| !example.starts_with("is:")) {
        let run = list(&sandbox, &example);
        assert!((1..7).contains(&run.json().len()) && run.stderr.is_empty(), "{example}");
    }
}

#[test]
fn each_documented_spelling_finds_its_names() {
    let rows = documented("Spellings");
    assert!(rows.len() > 10);
    for row in rows {
        let (query, found, others) = (&row[1][0], &row[2], &row[3]);
        let records =
            found.iter().chain(others).map(|name| format!("(;CA[UTF-8]PB[{name}];B[aa])"));
        let run = list(&Sandbox::new(&[("a.sgf", &String::from_iter(records))]), query);
        assert_eq!(run.column("/players/black"), found.as_slice(), "{query}");
        assert_eq!(run.stderr, "", "{query}");
    }
}

#[test]
fn terms_combine() {
    assert_finds(
        &library(),
        &[
            ("tal keres", "d"),
            ("tal -keres", "e"),
            ("-tal|carlsen", "abfg"),
            ("kitani|keres game:go|shogi", "a"),
            ("place:\"aan wijk\"", ""),
            ("event:candidates", "de"),
            ("event:=CANDIDATES", "d"),
            ("-event:=candidates game:chess", "ce"),
            ("ｇａｍｅ：ｇｏ　－ｓｉｚｅ：９", "a"),
            ("10:30", "e"),
        ],
    );
}

#[test]
fn colours_are_each_games_own() {
    assert_finds(
        &library(),
        &[
            ("black:吴|tal|杨|羽生", "adfg"),
            ("white:kitani|tal|胡|杨|西尾", "aeg"),
            ("red:吴|tal|胡", "f"),
            ("won:tal", "d"),
            ("lost:tal", "e"),
            ("won:carlsen|lost:carlsen", ""),
            ("winner:black", "adeg"),
            ("winner:white|red", "bf"),
            ("winner:draw", "c"),
        ],
    );
}

#[test]
fn ranges_are_inclusive_and_leave_out_the_unknown() {
    assert_finds(
        &library(),
        &[
            ("date:2015..2019-06", "abc"),
            ("date:..2015-01-20", "cd"),
            ("date:2019.05", "a"),
            ("2019", "abe"),
            ("2019-05", "a"),
            ("rating:..2600", "d"),
            ("rating:2600..", "cd"),
            ("size:..19", "ab"),
            ("size:19", "a"),
            ("game:go handicap:0", "a"),
            ("opening:B20..B90", "c"),
            ("opening:..b1", "df"),
            ("opening:橫步", "g"),
        ],
    );
}

#[test]
fn a_rank_is_found_in_any_spelling_and_in_a_name() {
    let cases = [("rank:9p", "ag"), ("rank:9단", "abg"), ("rank:八段", "a"), ("rank:三級", "b")];
    assert_finds(&library(), &cases);
}

#[test]
fn a_url_is_read_only_when_it_is_asked_for() {
    let cases = [("qz7", ""), ("place:qz7", "e"), ("https://example.org/Qz7", "e")];
    assert_finds(&library(), &cases);
}

#[test]
fn a_place_or_a_surname_is_not_taken_for_a_first_name() {
    let cases = [("tal moscow", "d"), ("tal mikhail", "de"), ("tal misha", "de"), ("tal paul", "")];
    assert_finds(&library(), &cases);
    let sandbox = library();
    sandbox.write("h.pgn", pgn("White=Mecking,H;Black=Tal,M", "1. e4 e5"));
    assert_finds(&sandbox, &[("tal mecking", "h")]);
}

#[test]
fn only_a_plain_word_that_nothing_contains_is_fuzzy() {
    let sandbox = library();
    sandbox.write("0.pgn", pgn("White=Victor Wilson", "1. e4 e5"));
    let run = list(&sandbox, "crlsn");
    assert!(stems(&run).len() == 3 && stems(&run).ends_with('0'), "{}", stems(&run));
    assert!(run.stderr.contains("\"crlsn\""), "{}", run.stderr);
    assert_eq!(stems(&list(&sandbox, "wjk|keres")), "dc");
    assert_finds(&sandbox, &[("player:crlsn", ""), ("-crlsn", "0abcdefg"), ("tal carlsen", "")]);
    assert_eq!(sandbox.run("convert . -q crlsn").stdout, "");
}

#[test]
fn a_wrong_term_is_wrong_usage_before_any_file_is_read() {
    let sandbox = Sandbox::new(&[]);
    for (term, cause) in [
        ("plyer:tal", "the nearest is player:"),
        ("year:2015", "the nearest is date:"),
        ("game:shogy", "the nearest is shogi"),
        ("format:sfg", "the nearest is sgf"),
        ("winner:tal", "black, white, red, sente, gote, draw"),
        ("date:2019..2015", "ends before it starts"),
        ("date:2019-13", "expected a date"),
        ("rating:high", "expected a number"),
        ("size:..", "expected a number"),
        ("opening:B20..99", "opening codes"),
        ("event:", "a value must follow"),
        ("has:coments", "the nearest is comments"),
    ] {
        for command in ["list", "convert"] {
            let run = sandbox.run(&format!("{command} missing.pgn -q {term}"));
            assert_eq!((run.code, run.stderr.lines().count()), (2, 1), "{}", run.stderr);
            assert!(run.stderr.contains(term) && run.stderr.contains(cause), "{}", run.stderr);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_user_adds_aliases() {
    let (sandbox, file) = (library(), "../settings/kifu/aliases.txt");
    sandbox.write("h.pgn", pgn("White=Jane Smith", "1. e4 e5"));
    sandbox.write(file, DOCS.split("```").find_map(|block| block.strip_prefix("text")).unwrap());
    assert_finds(&sandbox, &[("knightowl", "h"), ("player:呉泉", "a"), ("habu", "g")]);

    sandbox.write(file, b"\xff");
    let run = list(&sandbox, "habu");
    assert!(stems(&run) == "g" && run.stderr.contains("aliases.txt"), "{}", run.stderr);
}

#[test]
fn paths_are_in_order_however_they_came() {
    let sandbox = Sandbox::new(&[("a.sgf", "(;B[aa])(;B[bb])"), ("z.sgf", "(;B[aa])")]);
    let mut tar = tar::Builder::new(Vec::new());
    for name in ["y.sgf", "x.sgf"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(8);
        tar.append_data(&mut header, name, &b"(;B[aa])"[..]).unwrap();
    }
    sandbox.write("m.tar", tar.into_inner().unwrap());
    for (sort, expected) in [("path", "aaxyz"), ("-path", "zyxaa"), ("-date", "aaxyz")] {
        let run = sandbox.run(&format!("list z.sgf m.tar a.sgf --json --sort {sort}"));
        assert_eq!(stems(&run), expected);
    }
    assert_eq!(sandbox.run("list z.sgf a.sgf --json").column("/index"), [1, 2, 1]);
}
