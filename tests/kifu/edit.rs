//! `kifu edit`, `kifu undo` and `kifu convert --append`.

use std::fs;
use std::io::Write;

use encoding_rs::{GBK, SHIFT_JIS};

use crate::harness::{Run, Sandbox};

const GAMES: &str = "; A heading\n\n[White \"Tal, M\"]\n[Black \"B\"]\n\n1.e4  {Tal, M}  e5 1-0\n\n\
    [White \"Tal, Mikhail\"]\n[Black \"Tal, M\"]\n\n1.d4 *\n\n[White \"C\"]\n\n1.c4 *\n";

const MATE: &str = "後手の持駒：なし
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ 歩 ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金
";

impl Sandbox {
    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text_of(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// With arguments that are split at `|`.
    #[track_caller]
    fn does(&self, arguments: &str, code: i32) -> String {
        let run = Run::of(&mut self.command(&Vec::from_iter(arguments.split('|'))));
        assert_eq!(run.code, code, "{}{}", run.stdout, run.stderr);
        run.stdout + &run.stderr
    }
}

#[test]
fn a_player_is_renamed_by_their_whole_name_and_nothing_else_changes() {
    let sandbox = Sandbox::new(&[("a.pgn", GAMES), ("b.sgf", "(;PB[Tal, M]\n C[Tal, M];B[aa])")]);
    let told = sandbox.does("edit|.|--rename|Tal, M=A \"]\\ B|--dry-run", 0);
    assert!(told.contains("a.pgn: 2 records") && told.contains("3 records in 2 files"), "{told}");
    assert_eq!(sandbox.text_of("a.pgn"), GAMES);
    sandbox.does("edit|.|--rename|Tal, M=A \"]\\ B", 0);
    assert_eq!(sandbox.text_of("a.pgn"), GAMES.replace("\"Tal, M\"", r#""A \"]\\ B""#));
    assert_eq!(sandbox.text_of("b.sgf"), "(;PB[A \"\\]\\\\ B]\n C[Tal, M];B[aa])");
    assert!(sandbox.does("edit|.|--rename|tal=X", 0).contains("nothing to change"));
    assert!(sandbox.does("edit|.|-q|mkhail|--set|event=X", 0).contains("nothing to change"));
    assert!(sandbox.does("undo|--list", 0).contains("3 records in 2 files"));
    sandbox.does("undo", 0);
    assert_eq!(sandbox.text_of("a.pgn"), GAMES);
    assert!(sandbox.does("undo", 1).contains("no change to undo"));
}

#[test]
fn a_tag_is_set_and_removed_where_it_stands_in_each_format() {
    let jkf = r#"{ "header": {"先手": "A", "場所": "P"}, "moves": [{}] }"#;
    for (name, text, tags, wanted) in [
        (
            "a.pgn",
            "[White \"A\"]\r\n[X \"1\"]\r\n\r\n1.e4 * {end}\r\n",
            "date=2020-01-02|X=|result=1-0",
            "[Date \"2020.01.02\"]\r\n[White \"A\"]\r\n[Result \"1-0\"]\r\n\r\n1.e4 1-0 {end}\r\n",
        ),
        (
            "b.pgn",
            "[White \"A\"]\r\r1.e4 *\r",
            "black=B",
            "[White \"A\"]\r[Black \"B\"]\r\r1.e4 *\r",
        ),
        (
            "a.sgf",
            "(;SZ[9] PB[A]\nKM[6.5] ;B[aa])",
            "white=学生|komi=0.5|black=",
            "(;CA[UTF-8]SZ[9]PW[学生] \nKM[0.5] ;B[aa])",
        ),
        (
            "a.kif",
            "先手：A\n場所：P\n手数----指手--\n1 ７六歩(77)\n",
            "white=B|place=",
            "先手：A\n後手：B\n手数----指手--\n1 ７六歩(77)\n",
        ),
        (
            "a.csa",
            "V2.2\nN+A\n$SITE:P\nPI\n+\n+7776FU\n",
            "white=B|place=Q",
            "V2.2\nN+A\nN-B\n$SITE:Q\nPI\n+\n+7776FU\n",
        ),
        ("a.jkf", jkf, "place=Q", &jkf.replace("\"P\"", "\"Q\"")),
        ("b.jkf", jkf, "black=", &jkf.replace(r#""先手": "A","#, "")),
        (
            "c.jkf",
            r#"{"header": {}, "moves": [{}]}"#,
            "black=A",
            r#"{"header": {"先手":"A"}, "moves": [{}]}"#,
        ),
        (
            "c.pgn",
            "[Result \"0-1\"]\r\r\n\r\n1.e4 (1.d4 0-1) 0-1\r\n; 0-1 }\r\n",
            "result=first",
            "[Result \"1-0\"]\r\r\n\r\n1.e4 (1.d4 0-1) 1-0\r\n; 0-1 }\r\n",
        ),
        (
            "c.kif",
            &format!("{MATE}先手：A\n1 ５二金打\nまで1手で詰み\n"),
            "black=B",
            &format!("{MATE}先手：B\n1 ５二金打\nまで1手で詰み\n"),
        ),
        (
            "d.kif",
            &format!("{MATE}1 ５二金打\nまで1手で詰み\n"),
            "title=T",
            &format!("表題：T\n{MATE}1 ５二金打\nまで1手で詰み\n"),
        ),
        (
            "a.ki2",
            "先手：A\r\n▲７六歩  △３四歩\r\nまで2手で後手の勝ち\r\n",
            "result=draw",
            "先手：A\r\n▲７六歩  △３四歩\r\nまで2手で引き分け\r\n",
        ),
        (
            "b.kif",
            "先手：A\n手数----指手--\n1 ７六歩(77)\n\n変化：1手\n1 ２六歩(27)",
            "result=white",
            "先手：A\n手数----指手--\n1 ７六歩(77)\nまで1手で後手の勝ち\n\n変化：1手\n1 ２六歩(27)",
        ),
        (
            "a.ubb",
            "[DhtmlXQ]\n[DhtmlXQ_red]A[/DhtmlXQ_red]\n[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]\n[/DhtmlXQ]\n",
            "red=B",
            "[DhtmlXQ]\n[DhtmlXQ_red]B[/DhtmlXQ_red]\n[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]\n[/DhtmlXQ]\n",
        ),
    ] {
        let sandbox = Sandbox::new(&[(name, text)]);
        sandbox.does(&format!("edit|{name}|--set|{}", tags.replace('|', "|--set|")), 0);
        assert_eq!(sandbox.text_of(name), wanted);
    }
}

#[test]
fn an_edit_keeps_a_files_encoding_and_refuses_what_it_lacks() {
    let game = "[Event \"全国象棋个人赛\"]\r\n[Red \"胡荣华\"]\r\n\r\n1. 炮二平五 马８进７ *\r\n\r\n[Red \"Hu\"]\r\n\r\n1. C2.5 *\r\n";
    let kif = "棋戦：名人戦\n先手：表示\n手数----指手--\n1 ７六歩(77)\n";
    let wide = |text: &str| {
        Vec::from_iter([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes))
    };
    let sandbox = Sandbox::new(&[]);
    sandbox.write("gbk.pgn", GBK.encode(game).0);
    sandbox.write("wide.pgn", wide(game));
    sandbox.write("a.kif", SHIFT_JIS.encode(kif).0);
    sandbox.does("convert|gbk.pgn|--index|1|-o|a.xqf", 0);
    let xqf = sandbox.bytes("a.xqf");
    sandbox.does("edit|.|--rename|胡荣华=杨官璘|--rename|Hu=胡荣华|--rename|表示=能力", 0);
    let renamed = game.replace("胡荣华", "杨官璘").replace("Hu", "胡荣华");
    assert_eq!(
        [sandbox.bytes("gbk.pgn"), sandbox.bytes("wide.pgn")],
        [GBK.encode(&renamed).0.into(), wide(&renamed)]
    );
    assert_eq!(sandbox.bytes("a.kif"), *SHIFT_JIS.encode(&kif.replace("表示", "能力")).0);
    assert_eq!(sandbox.run("list a.xqf --json").column("/players/red"), ["杨官璘"]);
    assert_eq!(sandbox.bytes("a.xqf").iter().zip(&xqf).filter(|(new, old)| new != old).count(), 5);
    assert!(sandbox.does("edit|a.kif|--set|black=이창호", 1).contains("Shift_JIS, lacks"));
    sandbox.write(
        "cut.sgf",
        ["(;CA[UTF-8]EV[全国围棋个人赛第一轮]PB[舞".as_bytes(), b"\xe8\x80];B[aa])"].concat(),
    );
    sandbox.does("edit|cut.sgf|--set|black=舞者", 0);
    assert_eq!(sandbox.text_of("cut.sgf"), "(;CA[UTF-8]EV[全国围棋个人赛第一轮]PB[舞者];B[aa])");
    sandbox.does("edit|wide.pgn|--index|1|--delete", 0);
    assert_eq!(sandbox.bytes("wide.pgn"), wide("[Red \"胡荣华\"]\r\n\r\n1. C2.5 *\r\n"));
}

#[test]
fn a_tag_that_would_become_something_else_is_refused() {
    let sandbox =
        Sandbox::new(&[("a.sgf", "(;SZ[9];B[ee])"), ("a.kif", "手数----指手--\n1 ７六歩(77)\n")]);
    for tag in ["AB=aa", "ab=aa", "B=aa", "C=words", "TR=aa", "KM=much"] {
        assert!(
            sandbox.does(&format!("edit|a.sgf|--set|{tag}"), 1).contains("would not keep"),
            "{tag}"
        );
        assert!(
            sandbox.does(&format!("convert|a.sgf|--set|{tag}"), 1).contains("would not keep"),
            "{tag}"
        );
    }
    sandbox.does("edit|a.kif|--set|先手の持駒=金", 1);
    sandbox.does("edit|a.sgf|--set|SZ=19", 2);
    sandbox.does("edit|a.sgf|--set|event=a\nb", 2);
    assert_eq!(sandbox.text_of("a.sgf"), "(;SZ[9];B[ee])");
}

#[test]
fn a_word_that_is_no_result_does_not_erase_the_winner() {
    for (name, text, unfinished) in [
        ("a.pgn", "[Result \"1-0\"]\n\n1. e4 1-0\n", "*"),
        ("b.pgn", "[Red \"A\"]\n[Result \"1-0\"]\n\n1. C2.5 1-0\n", "未知"),
        ("a.sgf", "(;RE[B+R];B[aa])", "Void"),
        ("a.kif", "手数----指手--\n1 ７六歩(77)\nまで1手で先手の勝ち\n", "中断"),
    ] {
        let sandbox = Sandbox::new(&[(name, text)]);
        assert!(sandbox.does("edit|.|--set|result=drwa", 1).contains("is no result"), "{name}");
        assert_eq!(sandbox.text_of(name), text);
        sandbox.does(&format!("edit|.|--set|result={unfinished}"), 0);
        assert!(sandbox.run("list --json").column("/winner")[0].is_null(), "{name}");
    }
}

#[test]
fn records_are_deleted_from_among_others_and_an_emptied_file_goes() {
    let csa = "V2.2\nN+A\nPI\n+\n+7776FU\n/\nV2.2\nN+C\nPI\n+\n+2726FU\n";
    let sandbox = Sandbox::new(&[("a.pgn", GAMES), ("b.sgf", "(;PB[C];B[aa])\n"), ("c.csa", csa)]);
    for unselected in ["", "|-q|", "|--sort|date", "|--unique"] {
        assert!(
            sandbox.does(&format!("edit|.|--delete{unselected}"), 2).contains("nothing selected")
        );
    }
    assert!(sandbox.does("edit|.|-q|nobody|--delete", 1).contains("no record is selected"));
    let modified = || sandbox.path("b.sgf").metadata().unwrap().modified().unwrap();
    let before = modified();
    assert!(sandbox.does("edit|.|-q|player:c|--delete", 0).contains("b.sgf: removed"));
    assert_eq!(sandbox.text_of("c.csa"), "V2.2\nN+A\nPI\n+\n+7776FU\n");
    sandbox.does("edit|a.pgn|--index|1|--delete", 0);
    assert!(
        sandbox
            .text_of("a.pgn")
            .ends_with("[White \"Tal, Mikhail\"]\n[Black \"Tal, M\"]\n\n1.d4 *\n\n")
    );
    assert_eq!(sandbox.run("list --count").stdout, "2\n");
    ["undo"; 2].iter().for_each(|undo| _ = sandbox.does(undo, 0));
    assert_eq!([sandbox.text_of("a.pgn"), sandbox.text_of("c.csa")], [GAMES, csa]);
    assert_eq!(modified(), before);
}

#[test]
fn a_copy_goes_only_if_the_one_that_stays_has_all_that_it_says() {
    let game = |name: &str, moves: &str| {
        format!("[White \"A\"]\n[Black \"B\"]\n[Event \"{name}\"]\n\n1. e4 {moves} 2. Nf3 *\n\n")
    };
    let copies = [
        ("bare", "e5"),
        ("both", "{good} e5 (1... c5 2. c3)"),
        ("comment", "{good} e5"),
        ("short", "e5 (1... c5)"),
        ("other", "e5 {new}"),
        ("line", "e5 (1... e6)"),
        ("again", "e5 {new}"),
    ];
    let sandbox = Sandbox::new(&[(
        "a.pgn",
        &String::from_iter(copies.map(|(name, moves)| game(name, moves))),
    )]);
    #[cfg(unix)]
    fs::hard_link(sandbox.path("a.pgn"), sandbox.path("b.pgn")).unwrap();
    let told = sandbox.does("edit|.|a.pgn|--delete-copies", 0);
    assert!(
        told.contains("delete 4 records in 1 file") && told.contains("that its copy lacks"),
        "{told}"
    );
    assert_eq!(sandbox.run("list a.pgn --json").column("/event"), ["both", "other", "line"]);
}

#[test]
fn what_cannot_be_rewritten_is_named_and_left_alone() {
    let sandbox = Sandbox::new(&[
        ("a.sgf", "(;PB[A];B[aa])"),
        ("b.epd", "8/8/8/8/8/8/k7/7K w - - bm Kg1; id \"x\";\n"),
    ]);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(GAMES.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    sandbox.write("c.pgn.gz", &packed);
    for change in ["--set|event=E", "--index|1|--delete"] {
        let told = sandbox.does(&format!("edit|.|{change}"), 1);
        assert!(told.contains("b.epd: 1 record left alone: kifu does not write EPD"), "{told}");
        assert!(told.contains("c.pgn.gz") && told.contains("Done: 1 record in 1 file"), "{told}");
    }
    assert!(sandbox.bytes("c.pgn.gz") == packed && sandbox.path("b.epd").exists());
}

#[test]
fn records_are_appended_in_the_files_own_format_and_encoding() {
    let (old, new) =
        ("[Red \"胡荣华\"]\r\n\r\n1. 炮二平五 马８进７ *", "[Red \"杨官璘\"]\n\n1. H2+3 *\n");
    let sandbox = Sandbox::new(&[
        ("new.pgn", new),
        ("go.sgf", "(;B[aa])"),
        ("a.kif", "手数----指手--\n1 ７六歩(77)\n"),
    ]);
    sandbox.write("book.txt", GBK.encode(old).0);
    assert!(
        sandbox.does("convert|new.pgn|go.sgf|--append|-o|book.txt", 0).contains("1 of other games")
    );
    let text = GBK.decode(&sandbox.bytes("book.txt")).0.into_owned();
    assert!(
        text.starts_with(&format!("{old}\r\n\r\n[Game")) && text.contains("\"杨官璘\"]\r\n"),
        "{text}"
    );
    assert!(sandbox.does("convert|a.kif|--append|-o|a.kif", 1).contains("holds one record"));
    sandbox.does("convert|new.pgn|--append|-o|book.txt|--to|xqf", 2);
    sandbox.does("undo", 0);
    assert_eq!(sandbox.bytes("book.txt"), *GBK.encode(old).0);
    ["convert|go.sgf|--append|-o|all.sgf"; 3].iter().for_each(|it| _ = sandbox.does(it, 0));
    assert_eq!(sandbox.run("list all.sgf --count").stdout, "3\n");
}

#[test]
fn undo_refuses_whole_if_any_file_has_changed_and_takes_back_a_forced_conversion() {
    let sandbox = Sandbox::new(&[("a.sgf", "(;PB[A];B[aa])"), ("b.sgf", "(;PB[A];B[bb])")]);
    sandbox.does("edit|.|--rename|A=B", 0);
    sandbox.does("convert|a.sgf|-o|b.sgf|--force", 0);
    sandbox.does("undo", 0);
    sandbox.write("a.sgf", "(;PB[B];B[cc])");
    assert!(sandbox.does("undo", 1).contains("a.sgf: it has changed since"));
    assert_eq!(sandbox.text_of("b.sgf"), "(;PB[B];B[bb])");
    sandbox.write("a.sgf", "(;PB[B];B[aa])");
    sandbox.does("undo", 0);
    assert_eq!(sandbox.text_of("b.sgf"), "(;PB[A];B[bb])");
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_or_a_full_disk_leaves_every_file_whole_and_the_part_that_was_done_can_be_undone() {
    let (sandbox, old, new) =
        (Sandbox::new(&[]), GAMES.repeat(20), GAMES.replace("\"C\"", "\"Someone\"").repeat(20));
    let names = Vec::from_iter((0..150).map(|number| format!("{number:03}.pgn")));
    names.iter().for_each(|name| sandbox.write(name, &old));
    let changed = || {
        assert!(names.iter().all(|name| [&old, &new].contains(&&sandbox.text_of(name))));
        names.iter().filter(|name| sandbox.text_of(name) == new).count()
    };
    assert_eq!((sandbox.run_limited("-f 2", "edit . --rename C=Someone").code, changed()), (1, 0));
    let mut edit = std::process::Command::new(crate::harness::KIFU);
    edit.current_dir(sandbox.path("")).envs(sandbox.environment());
    edit.args(["edit", ".", "--rename", "C=Someone"]);
    let mut edit = edit.stdout(std::process::Stdio::null()).spawn().unwrap();
    crate::pty::eventually("a first change", || (sandbox.text_of(&names[2]) == new).then_some(()));
    edit.kill().and(edit.wait()).unwrap();
    assert!(changed() > 2);
    sandbox.does("undo", 0);
    assert_eq!(changed(), 0);
}
