//! The protocols, against engines that are a few lines of shell.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::*;
use crate::engine::{
    Analysis, Claim, Engine, EngineError, Limit, Playable, Score, Startup, Strength,
};
use crate::game::{
    Game, GameKind, History, PieceGame, chess::Chess, go, go::Go, shogi::Shogi, xiangqi::Xiangqi,
};

const UCI: &str = "uci) echo id name Mock; echo uciok;; isready) echo readyok;;";
const GTP: &str = r"name) printf '= Mock\n\n';; *) printf '=\n\n';;";

/// An engine that answers by the arms of a `case`.
fn mock(arms: &str) -> Program {
    let script = format!("while read line; do case \"$line\" in quit) exit;; {arms} esac; done");
    Program::parse(&shlex::try_join(["sh", "-c", &script]).unwrap()).unwrap()
}

fn engine<G: Playable>(program: Program) -> Engine<G> {
    let mut programs = Programs::default();
    programs.set(G::KIND, program);
    Engine::new(&programs)
}

fn after<G: Playable>(start: G, moves: &str) -> History<G> {
    let mut history = History::new(start);
    moves
        .split_whitespace()
        .for_each(|text| history.play(history.position().read_move(text).unwrap()));
    history
}

fn think<G: Playable>(
    engine: &mut Engine<G>,
    history: &History<G>,
) -> Result<Analysis<G>, EngineError> {
    engine.think(history, &Limit { lines: 2, ..Limit::millis(1) }, &AtomicBool::new(false), |_| {})
}

/// Each line as its moves and score, or else the message.
fn answer<G: Playable>(program: Program, history: &History<G>) -> String {
    let lines = |found: Analysis<G>| {
        let words = found.lines.iter().map(|line| {
            format!(
                "{} {:?}",
                line.written(history.position(), G::COORDINATES).join(" "),
                line.score
            )
        });
        Vec::from_iter(words).join(", ")
    };
    think(&mut engine(program), history).map_or_else(|error| error.to_string(), lines)
}

#[test]
fn uci_gets_the_history_and_gives_its_legal_lines() {
    let arms = format!(
        "{UCI} 'position fen rnbqkbnr/'*' w KQkq - 0 1 moves e2e4') reply=e7e5;; 'go movetime 1') \
         echo noise; echo info score cp 5 pv $reply g1f3 g1f3; \
         echo info multipv 2 score mate -3 pv f7f6; echo bestmove $reply ponder g1f3;;"
    );
    let found = answer(mock(&arms), &after(Chess::default(), "e4"));
    assert_eq!(found, "e7e5 g1f3 Some(Points(5)), f7f6 Some(Mate(-6))");
}

/// All that an engine hears between its greeting and its position, which it gives as its last words.
fn preamble<G: Playable>(protocol: &str, options: &str, limit: Limit) -> String {
    let arms = format!(
        "{protocol}) printf 'option name %s\\n' {options}; echo {protocol}ok;; \
         isready) heard=\"$heard isready,\"; echo readyok;; position*) echo $heard; exit;; \
         *) heard=\"$heard ${{line#setoption name }},\";;"
    );
    let stop = AtomicBool::new(false);
    let ended = engine::<G>(mock(&arms)).think(&History::default(), &limit, &stop, |_| {});
    ended.err().unwrap().to_string().split('"').nth_back(1).unwrap().to_owned()
}

#[test]
fn options_are_set_in_the_engines_spelling_and_range() {
    let options = "'multipv type spin min 1 max 2' 'Skill level type spin min 1 max 100'";
    assert_eq!(
        preamble::<Chess>("uci", options, Limit { lines: 3, ..Strength::Club.limit() }),
        "isready, multipv value 2, Skill level value 60, ucinewgame, isready,"
    );
    assert_eq!(
        preamble::<Shogi>("usi", "'USI_AnalyseMode type check'", Limit::millis(1)),
        "isready, USI_AnalyseMode value true, isready, usinewgame,"
    );
}

#[test]
fn a_null_move_is_never_sent() {
    let arms = format!("{UCI} *moves*) exit;; go*) echo bestmove d2d4;;");
    assert_eq!(answer(mock(&arms), &after(Chess::default(), "e4 --")), "d2d4 None");
}

#[test]
fn usi_may_resign_or_declare_a_win() {
    for (word, claim) in [("resign", Claim::Resignation), ("win", Claim::Win)] {
        let arms = format!(
            "usi) echo usiok;; isready) echo readyok;; 'go infinite') echo bestmove {word};;"
        );
        let found = think(&mut engine::<Shogi>(mock(&arms)), &History::default());
        assert_eq!(found.unwrap().claim, Some(claim));
    }
}

#[test]
fn xiangqi_tries_ucci_and_then_uci_with_either_count_of_ranks() {
    let history = after(Xiangqi::default(), "h2e2");
    let ucci = "ucci) echo ucciok;; isready) echo readyok;; stop) echo info score 4 pv h9g7; echo bestmove h9g7;;";
    assert_eq!(answer(mock(ucci), &history), "h9g7 Some(Points(4))");
    let plain = format!("ucci) echo Unknown command: ucci;; {UCI} go*) echo bestmove h9g7;;");
    assert_eq!(answer(mock(&plain), &history), "h9g7 None");
    let variants = "ucci) exit;; isready) echo readyok;; \
        uci) echo option name UCI_Variant type combo var xiangqi; echo uciok;; \
        *'value xiangqi') from=h10;; *'moves h3e3') to=g8;; go*) echo bestmove $from$to;;";
    assert_eq!(answer(mock(variants), &history), "h9g7 None");
}

#[test]
fn usi_thinks_until_it_is_stopped() {
    let arms = "usi) echo usiok;; isready) echo readyok;; *byoyomi*) echo bestmove 1g1f;; stop) echo bestmove 7g7f;;";
    assert_eq!(answer(mock(arms), &History::<Shogi>::default()), "7g7f None");
}

#[test]
fn ucci_is_asked_again_without_the_past_that_it_takes_for_a_draw() {
    let arms = "ucci) echo ucciok;; isready) echo readyok;; *moves*) reply=nobestmove;; \
        *' b - - 0 1') reply='bestmove h9g7';; go*) echo $reply;;";
    assert_eq!(answer(mock(arms), &after(Xiangqi::default(), "h2e2")), "h9g7 None");
}

#[test]
fn a_slow_engine_is_told_of_and_goes_on_starting_between_questions() {
    // It reads both greetings only once it is up, and knows both.
    let arms =
        format!("ucci) sleep 2.3; echo ucciok;; {UCI} 'go movetime 1') echo bestmove h2e2;;");
    let (stop, (send, news)) = (Arc::new(AtomicBool::new(false)), crossbeam_channel::unbounded());
    let flag = stop.clone();
    let on_startup = move |startup| {
        flag.store(true, Ordering::Relaxed);
        send.send(startup).unwrap()
    };
    let mut engine = engine::<Xiangqi>(mock(&arms));
    engine.on_startup = Some(std::sync::Arc::new(on_startup));
    let given_up = engine.think(&History::default(), &Limit::millis(1), &stop, |_| {});
    assert!(given_up.unwrap().lines.is_empty() && news.try_recv() == Ok(Startup::Slow));
    assert!(think(&mut engine, &History::default()).unwrap().best_move().is_some());
}

#[test]
fn each_failure_has_its_message() {
    let history = History::<Chess>::default();
    for (arms, expected) in [
        (
            "go*) echo out of memory; exit 3;;",
            r#"ended unexpectedly (exit status: 3); it last said "out of memory""#,
        ),
        ("go*) echo bestmove e2e5;;", r#"answered "e2e5", which is not a legal move"#),
        ("go*) echo bestmove 0000;;", "found no move"),
    ] {
        let message = answer(mock(&format!("{UCI} {arms}")), &history);
        assert!(
            message.starts_with("the engine \"sh\" ") && message.contains(expected),
            "{message}"
        );
    }
    for arms in
        ["*) ;;", "*) yes nonsense;;", "*) cat /dev/zero;;", &format!("{UCI} go*) sleep 60;;")]
    {
        let mut program = mock(arms);
        program.timeout = Some(Duration::from_millis(200));
        let message = answer(program, &history);
        assert!(message.contains("did not answer") && !message.contains('\0'), "{message}");
    }
    let missing = answer(Program::parse("no-such-engine -x").unwrap(), &history);
    assert_eq!(missing, "the engine \"no-such-engine\" cannot be started: it was not found");
}

#[test]
fn what_an_engine_cannot_take_is_not_sent() {
    let position = |fen| History::new(Chess::from_fen(fen).unwrap());
    assert!(answer(mock(UCI), &position("8/8/8/3q4/8/8/3R4/8 w")).ends_with("a king is missing"));
    assert_eq!(
        answer(mock(UCI), &position("k7/8/8/8/8/8/8/4K3[Q] w")),
        "Mock does not play crazyhouse"
    );
}

#[test]
fn a_stopped_search_does_not_answer_the_next() {
    let arms = "'go infinite') echo info score cp 1 pv a2a3; read stop; echo bestmove a2a3;; go*) echo bestmove e2e4;;";
    let (mut engine, history) =
        (engine::<Chess>(mock(&format!("{UCI} {arms}"))), History::default());
    let stop = AtomicBool::new(false);
    let found =
        engine.think(&history, &Limit::default(), &stop, |_| stop.store(true, Ordering::Relaxed));
    assert_eq!(found.unwrap().score(), Some(Score::Points(1)));
    assert_eq!(
        think(&mut engine, &history).unwrap().best_move(),
        history.position().read_move("e4").ok()
    );
}

fn small_game() -> History<Go> {
    after(Go::new(go::Size::square(9).unwrap()), "E5")
}

#[test]
fn gtp_moves_and_estimates() {
    let arms = format!(
        r"list_commands) printf '= estimate_score\nreg_genmove\n\n';; 'play black E5') to=c3; printf '=\n\n';;
        'reg_genmove white') printf '= %s\n\n' $to;; *_score) printf '= B+3.5 (about)\n\n';;
        {GTP}"
    );
    assert_eq!(answer(mock(&arms), &small_game()), "cg Some(Points(-350))");
    let refusing = format!(r"boardsize*) printf '? unacceptable size\n\n';; {GTP}");
    assert_eq!(
        answer(mock(&refusing), &small_game()),
        r#"Mock refused `boardsize 9`: "unacceptable size""#
    );
    let occupied = format!(r"genmove*) printf '= E5\n\n';; {GTP}");
    assert!(answer(mock(&occupied), &small_game()).ends_with("not a legal move"));
}

#[test]
fn katago_is_asked_for_its_analysis_again_and_again() {
    let arms = format!(
        r"list_commands) printf '= kata-analyze\n\n';; kata-analyze*) echo =;
        echo info move G7 scoreLead -2 order 1 pv G7 info move C4 scoreLead -1.25 order 0 pv C4 G7;
        read line; printf '\n= Mock\n\n';; {GTP}"
    );
    assert_eq!(
        answer(mock(&arms), &small_game()),
        "cf gc Some(Points(-125)), gc Some(Points(-200))"
    );
    let mut engine = engine(mock(&arms));
    for _ in 0..2 {
        assert_eq!(think(&mut engine, &small_game()).unwrap().score(), Some(Score::Points(-125)));
    }
}

#[test]
fn katago_is_read_right_when_it_always_speaks_for_black() {
    let arms = format!(
        r"list_commands) printf '= kata-analyze\n\n';; kata-analyze*) echo =;
        echo info move A1 winrate 0.95 scoreLead 20 order 0; read line; printf '\n= Mock\n\n';; {GTP}"
    );
    assert_eq!(answer(mock(&arms), &small_game()), "ai Some(Points(-2000))");
}

#[test]
fn katago_is_told_the_conditions_once_and_keeps_its_game() {
    let arms = r"list_commands) printf '= kata-set-rules\n\n';; name) printf '= Mock\n\n';;
        genmove*) [ $asked ] && echo $heard && exit; asked=1; printf '= A1\n\n';;
        'kata-set-rules '*|clear*|komi*|play*) heard=$heard$line,; printf '=\n\n';; *) printf '=\n\n';;";
    let conditions = go::Conditions { named_rules: Some(go::Rules::Aga), komi: 0.5, handicap: 3 };
    let mut history = History::new(Go::new(go::Size::square(9).unwrap()).under(conditions));
    let mut engine = engine(mock(arms));
    history.play(think(&mut engine, &history).unwrap().best_move().unwrap());
    history.play(history.position().read_move("E5").unwrap());
    let heard = think(&mut engine, &history).unwrap_err().to_string();
    assert!(
        heard.ends_with(r#""clear_board,kata-set-rules aga,komi 2.5,play white E5,""#),
        "{heard}"
    );
}

#[test]
fn an_engine_with_only_estimates_leaves_a_review_to_the_built_in_one() {
    let limit = Limit { is_for_review: true, ..Limit::millis(1) };
    let found = engine(mock(GTP)).think(&small_game(), &limit, &AtomicBool::new(false), |_| {});
    assert_eq!(found.unwrap().engine, crate::engine::BUILT_IN);
}

#[test]
fn an_engine_that_has_crashed_starts_again() {
    let mut engine = engine(mock(&format!("{UCI} *moves*) exit 1;; go*) echo bestmove d2d4;;")));
    assert!(think(&mut engine, &after(Chess::default(), "e4")).is_err());
    assert!(think(&mut engine, &History::default()).unwrap().best_move().is_some());
}

/// It is stopped in an analysis of two lines, and then plays at each strength.
fn converse<G: Playable>(command: &str, mut history: History<G>) {
    let (mut engine, stop) = (engine(Program::parse(command).unwrap()), AtomicBool::new(false));
    let enough = |found: &Analysis<G>| stop.store(found.lines.len() == 2, Ordering::Relaxed);
    let found = engine.think(&history, &Limit { lines: 2, ..Limit::default() }, &stop, enough);
    assert_eq!(found.unwrap().lines.len(), if G::KIND == GameKind::Go { 1 } else { 2 });
    for strength in Strength::ALL {
        let limit = Limit { time: Some(Duration::from_millis(100)), ..strength.limit() };
        let found = engine.think(&history, &limit, &AtomicBool::new(false), |_| {});
        assert!(found.as_ref().unwrap().engine.contains(' '), "{command} has given its name");
        history.play(found.unwrap().best_move().unwrap());
    }
}

#[test]
#[ignore = "needs stockfish, fairy-stockfish and gnugo"]
fn real_engines_analyse_and_play() {
    converse::<Chess>("stockfish", History::default());
    converse::<Xiangqi>("fairy-stockfish", History::default());
    converse::<Shogi>("fairy-stockfish", History::default());
    converse("gnugo", small_game());
}
