//! What the pages hold.

use super::*;
use crate::format::testing::read_all;

fn page(input: &str, layout: Layout) -> String {
    let mut handout = Handout::default();
    let parts =
        read_all(input).into_iter().map(|record| Part::of(record.unwrap(), None, layout).unwrap());
    String::from_iter(parts.map(|part| handout.add(&part))) + &handout.finish()
}

/// The words of the body, with `[]` for each diagram.
fn words(page: &str) -> String {
    let mut body = page.split_once("<body>").unwrap().1.to_owned();
    while let Some((start, end)) = body.find("<svg").zip(body.find("</svg>")) {
        body.replace_range(start..end + "</svg>".len(), " [] ");
    }
    let text = String::from_iter(
        body.split('<')
            .map(|part| part.split_once('>').map_or(part, |it| it.1))
            .flat_map(|it| [it, " "]),
    );
    Vec::from_iter(text.split_whitespace()).join(" ").replace(" :", ":")
}

#[test]
fn a_game_has_diagrams_where_it_is_annotated_or_marked() {
    let pgn = "[White \"A\"]\n[Result \"1-0\"]\n\n1. e4 e5 {Open.} 2. Nf3 (2. f4 {[#]} exf4) Nc6 {[#]} 3. Bb5 a6 1-0";
    assert_eq!(
        words(&page(pgn, Layout::default())),
        "A – Black 1. e4 e5 [] After 1… e5 Open. 2. Nf3 2. f4 [] After 2. f4 2… exf4 2… Nc6 [] After 2… Nc6 3. Bb5 a6 [] After 3… a6 1-0"
    );
    let kif = "手合割：平手\n1 ７六歩(77)\n*角道[#]\n2 ３四歩(33)\n3 ２六歩(27)\n";
    assert!(
        words(&page(kif, Layout::default()))
            .ends_with("７六歩 角道 2. ３四歩 3. ２六歩 [] After 3. ２六歩")
    );
}

#[test]
fn go_has_figures_with_notes_and_a_diagram_for_each_variation() {
    let ko = ";B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb];B[sa];W[sb];B[cb]C[Takes back.]";
    let filler = String::from_iter((0..110u8).map(|n| {
        format!(
            ";{}[{}{}]",
            ['W', 'B'][usize::from(n % 2)],
            char::from(b'a' + n % 19),
            char::from(b'g' + n / 19 * 2)
        )
    }));
    let sgf = format!("(;SZ[19]{ko}({filler})(;W[];B[bb](;W[aa]C[Nested.])(;W[ee])))");
    let html = page(&sgf, Layout::default());
    let expected = "Go [] Figure 1 (1–50) 11 at 7 Black 11: Takes back. [] Diagram 1: instead of White 12 1 pass \
        White 3: Nested. [] Diagram 2: instead of White 3 in Diagram 1 [] Figure 2 (51–100) [] Figure 3 (101–121)";
    assert_eq!(words(&html), expected);
    assert!(html.contains(">121</text>") && html.contains(">8</text>"));
    let long = page(&sgf, Layout { figure_moves: Some(100), ..Layout::default() });
    assert!(words(&long).ends_with("[] Figure 2 (101–121)"));
}

#[test]
fn problems_fill_sheets_and_their_answers_come_last() {
    let mate = "[Event \"Mate\"]\n[FEN \"k7/8/1K6/8/8/8/8/7R w\"]\n\n{Try Rh8.} 1. Rh8# *\n\n";
    let input = format!("{}[Event \"Game\"]\n\n1. e4 *\n\n{}", mate.repeat(2), mate.repeat(11));
    let html = page(&input, Layout::default());
    let sheets = Vec::from_iter(
        html.split("\"sheet of-6\"").skip(1).map(|it| it.matches("\"problem\"").count()),
    );
    let (questions, answers) = html.split_once("Answers").unwrap();
    assert!(
        sheets == [6, 6, 1] && !questions.contains("Rh8") && answers.matches("Rh8#").count() == 13
    );
    assert!(
        words(&html)
            .contains("13. White to play and mate in 1 [] Mate Answers 1. Mate Try Rh8. 1. Rh8#")
    );
    assert_eq!(
        page(&input, Layout { per_page: Some(12), ..Layout::default() })
            .matches("\"sheet of-12\"")
            .count(),
        2
    );
    assert!(!page(&input, Layout { as_games: true, ..Layout::default() }).contains("Answers"));
    let go = "(;AB[aa][ba]AW[ab][bb](;W[da]C[Wrong])(;W[ca]C[Correct]))";
    assert_eq!(
        words(&page(go, Layout::default())),
        "1. White to play [] Answers 1. [] White 1: Correct"
    );
}

#[test]
fn a_records_text_stays_text() {
    let evil = "</title></style></svg><script>x</script><img src=x>&amp;\u{1b}\u{202e}";
    let inputs = [
        format!(
            "(;CA[UTF-8]PB[{evil}]EV[{evil}]RE[{evil}]C[{evil}];B[aa]C[{evil}]LB[cc:<i>](;W[bb])(;W[<u>]N[{evil}]))"
        ),
        format!("(;CA[UTF-8]GN[{evil}]C[{evil}]AB[aa]AW[bb]LB[cc:<i>];B[ab]C[{evil}])"),
        format!("[White \"{evil}\"]\n[Event \"{evil}\"]\n\n1. e4 {{{evil}}} ({{{evil}}} 1. d4) *"),
        format!(
            "[Event \"{evil}\"]\n[FEN \"k7/8/1K6/8/8/8/8/7R w\"]\n\n{{{evil}}} 1. Rh8# {{{evil}}} *"
        ),
    ];
    for html in inputs.map(|input| page(&input, Layout::default())) {
        assert!(
            html.contains("&lt;script&gt;x&lt;/script&gt;&lt;img src=x&gt;&amp;amp;"),
            "{html}"
        );
        assert!(
            !["<script", "<img", "<i>", "<u>", "\u{1b}", "\u{202e}", "url(", "href"]
                .iter()
                .any(|it| html.contains(it))
        );
        assert_eq!([html.matches("</title>").count(), html.matches("</style>").count()], [1, 1]);
    }
}

#[test]
fn a_small_record_cannot_make_a_huge_page() {
    let sgf = format!("(;SZ[52]AB[aa:ZY];W[aZ]{})", "(;B[bZ])".repeat(50_000));
    let record = read_all(sgf).remove(0).unwrap();
    let refusal = Part::of(record, None, Layout { as_games: true, ..Layout::default() }).err();
    assert!(refusal.unwrap().message.contains("64 MiB of diagrams"));
}
