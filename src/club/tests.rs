use std::fs;
use std::sync::atomic::Ordering;

use tempfile::TempDir;

use super::database::Sql;
use super::testing::{GAME, Passed, at, join, refused, timed_club_in, upload};
use super::*;
use crate::voice::{Frame, Sound};

struct Three {
    club: Club,
    members: [Member; 3],
    passed: Passed,
    folder: TempDir,
}

fn three() -> Three {
    let (folder, passed) = (tempfile::tempdir().unwrap(), Passed::default());
    let club = timed_club_in(folder.path(), passed.clone());
    Three {
        members: ["ana", "bo", "陈思远"].map(|name| join(&club, name)), club, passed, folder
    }
}

fn inbox(member: &Member) -> Vec<String> {
    let line = |it: Notice| format!("{} {}: {}", <&str>::from(it.kind), it.from, it.text);
    member.inbox().unwrap().into_iter().map(line).collect()
}

fn names(member: &Member, folder: &str) -> Vec<String> {
    member.items_in(&at(folder)).unwrap().into_iter().map(|item| item.name).collect()
}

fn said(member: &Member, talk: &Talk) -> Vec<String> {
    member.messages_after(talk, 0).unwrap().into_iter().map(|message| message.text).collect()
}

#[test]
fn a_name_is_letters_of_any_script_and_unique_once_folded() {
    let Three { club, folder: _folder, .. } = three();
    for (typed, kept) in [
        ("Zoë_2", "Zoë_2"),
        (" Zoe\u{308} ", "Zoë"),
        ("ｋｅｎ", "ken"),
        ("विश्वनाथन", "विश्वनाथन"),
        ("9p", "9p"),
    ] {
        assert_eq!(club.free_name(typed).unwrap(), kept);
    }
    for (typed, why) in [
        ("ANA", "taken"),
        ("Ána", "taken"),
        ("陳思遠", "taken"),
        ("Ｊｏｉｎ", "newcomers"),
        ("a", "2 to 24"),
        (&"a".repeat(25), "2 to 24"),
        ("-all", "starts with"),
        ("a b", "only letters"),
        ("../x", "only letters"),
        ("a\u{1b}[2J", "only letters"),
        ("\u{3164}\u{3164}", "only letters"),
    ] {
        refused(club.free_name(typed), why);
    }
}

#[test]
fn a_password_is_standard_argon2id_and_is_the_same_however_it_is_composed() {
    use argon2::PasswordVerifier;

    let Three { club, folder: _folder, .. } = three();
    refused(Password::new("秀策秀策秀策秀"), "8 characters");
    let hash = club.hash(&Password::new("mot de passé").unwrap()).unwrap();
    assert!(hash.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
    argon2::Argon2::default().verify_password("mot de passé".as_bytes(), hash.0.as_str()).unwrap();
    let mika = club.join("Mika", &hash, None).unwrap();
    let opens = |name, password| club.by_password(name, password).unwrap().is_some();
    assert!(
        opens("mika", "mot de passe\u{301}")
            && !opens("mika", "mot de passe")
            && !opens("nobody", "mot de passé")
    );
    refused(
        mika.change_password("wrong", &Password::new("another one").unwrap()),
        "not your password",
    );
    mika.change_password("mot de passé", &Password::new("another one").unwrap()).unwrap();
    assert!(opens("mika", "another one") && !opens("mika", "mot de passé"));
}

#[test]
fn friendship_needs_both_and_a_block_ends_it() {
    let Three { members: [ana, bo, _], folder: _folder, .. } = three();
    assert!(!ana.add_friend(&bo).unwrap() && !ana.add_friend(&bo).unwrap());
    assert_eq!(inbox(&bo), ["request ana: wants to be your friend"]);
    assert!(!ana.relations().unwrap().is_friend(bo.id) && bo.add_friend(&ana).unwrap());
    assert_eq!(
        [inbox(&ana), inbox(&bo)],
        [["friend bo: is now your friend"], ["friend ana: is now your friend"]]
    );
    bo.block(&ana).and_then(|()| bo.unblock(&ana)).unwrap();
    assert!(ana.relations().unwrap().added.is_empty() && bo.relations().unwrap().added.is_empty());
}

#[test]
fn nothing_gets_through_a_block() {
    let Three { members: [ana, bo, chen], folder: _folder, .. } = three();
    ["mine/a.sgf", "mine/b.sgf"].iter().for_each(|path| upload(&bo, path, GAME).unwrap());
    bo.share(&at("mine/a.sgf"), Some(&ana)).unwrap();
    ana.block(&bo).unwrap();
    refused(bo.say(&Talk::With(ana.clone()), "hello"), "nothing of yours reaches ana");
    refused(bo.add_friend(&ana), "nothing of yours");
    refused(bo.share(&at("mine/b.sgf"), Some(&ana)), "nothing of yours");
    refused(ana.say(&Talk::With(bo.clone()), "hello"), "you have blocked bo");
    bo.share(&at("mine/b.sgf"), None).and_then(|()| bo.say(&Talk::Room, "@ana look")).unwrap();
    assert!(
        inbox(&ana).is_empty()
            && said(&ana, &Talk::Room).is_empty()
            && names(&ana, "shared").is_empty()
    );
    assert_eq!(
        (said(&chen, &Talk::Room).len(), names(&chen, "shared/bo")),
        (2, vec!["b.sgf".to_owned()])
    );
}

#[test]
fn a_mention_is_a_whole_name_after_an_at_sign() {
    let Three { club, members: [ana, bo, chen], folder: _folder, .. } = three();
    let bob = join(&club, "bob");
    for text in ["@BOB, and ＠陳思遠你好", "@bobby bo me@bo.example @ana", "看@bo的棋 @bo"]
    {
        ana.say(&Talk::Room, text).unwrap();
    }
    assert_eq!([&ana, &bo, &bob, &chen].map(|it| inbox(it).len()), [0, 1, 1, 1]);
    assert_eq!(inbox(&bo), ["mention ana: 看@bo的棋 @bo"]);
}

#[test]
fn a_talk_is_between_two_and_its_text_stays_text() {
    let Three { members: [ana, bo, chen], folder: _folder, .. } = three();
    ana.say(&Talk::With(bo.clone()), "'); DROP TABLE messages; --\n\x1b[2J\u{202e}").unwrap();
    let talk = Talk::With(ana.clone());
    assert_eq!(said(&bo, &talk), ["'); DROP TABLE messages; -- [2J"]);
    assert!(
        [talk.clone(), Talk::With(bo.clone()), Talk::Room]
            .iter()
            .all(|it| said(&chen, it).is_empty())
    );
    assert_eq!(bo.unread().unwrap().len(), 1);
    bo.mark_seen(&talk, &bo.messages_until(&talk, i64::MAX, 1).unwrap()[0]).unwrap();
    assert!(bo.unread().unwrap().is_empty());
}

#[test]
fn messages_have_a_length_and_a_rate_of_their_senders_own() {
    let Three { members: [ana, bo, _], passed, folder: _folder, .. } = three();
    refused(ana.say(&Talk::Room, &"棋".repeat(1001)), "at most 1,000 characters");
    refused(ana.say(&Talk::Room, " \x07 "), "empty");
    let accepted = |member: &Member| {
        (0..50).filter(|_| member.say(&Talk::Room, &"棋".repeat(1000)).is_ok()).count()
    };
    assert_eq!([accepted(&ana), accepted(&bo)], [30, 30]);
    passed.fetch_add(5000, Ordering::SeqCst);
    assert_eq!(accepted(&ana), 5);
}

#[test]
fn a_share_follows_renames_and_ends_with_its_file() {
    let Three { members: [ana, bo, chen], folder: _folder, .. } = three();
    ["mine/a", "mine/a_"].iter().for_each(|folder| ana.make_folder(&at(folder)).unwrap());
    ["mine/a/1.sgf", "mine/a/2.sgf", "mine/a_/1.sgf"]
        .iter()
        .for_each(|path| upload(&ana, path, GAME).unwrap());
    ["mine/a/1.sgf", "mine/a_/1.sgf"]
        .iter()
        .for_each(|path| ana.share(&at(path), Some(&bo)).unwrap());
    ana.rename(&at("mine/a"), &at("mine/棋"))
        .and_then(|()| ana.rename(&at("mine/棋/1.sgf"), &at("mine/棋/3.sgf")))
        .unwrap();
    assert_eq!(
        [names(&bo, "shared/ana"), names(&bo, "shared/ANA/棋")],
        [vec!["a_", "棋"], vec!["3.sgf"]]
    );
    assert_eq!(inbox(&bo)[0], "share ana: shared/ana/棋/3.sgf");
    refused(bo.item(&at("shared/ana/棋/2.sgf")), "no such file");
    refused(chen.item(&at("shared/ana/棋/3.sgf")), "no such file");
    refused(bo.delete(&at("shared/ana/棋/3.sgf")), "read only");
    refused(bo.share(&at("shared/ana/棋/3.sgf"), None), "only a file in mine/");
    refused(ana.rename(&at("mine/棋/2.sgf"), &at("mine/棋/3.sgf")), "already");
    refused(ana.delete(&at("mine/棋")), "not empty");
    ana.delete(&at("mine/棋/3.sgf")).and_then(|()| upload(&ana, "mine/棋/3.sgf", GAME)).unwrap();
    assert_eq!((names(&bo, "shared/ana"), inbox(&bo).len()), (vec!["a_".to_owned()], 1));
}

#[test]
fn a_share_that_a_kill_has_left_behind_opens_no_later_file() {
    let Three { club, members: [ana, bo, _], folder: _folder, .. } = three();
    upload(&ana, "mine/a.sgf", GAME).and_then(|()| ana.share(&at("mine/a.sgf"), None)).unwrap();
    let path = ana.item(&at("mine/a.sgf")).unwrap().path.unwrap();
    fs::rename(&path, path.with_file_name("b.sgf")).unwrap();
    let _in_charge = club.take_charge().unwrap();
    upload(&ana, "mine/a.sgf", GAME).unwrap();
    assert!(names(&bo, "shared").is_empty());
    refused(club.take_charge(), "another `kifu serve`");
}

#[test]
fn no_path_leaves_the_tree() {
    for (typed, place) in [
        ("~/mine/./a//b", "mine/a/b"),
        ("/../../mine/x/..", "mine"),
        ("shared/bo/../../games", "games"),
        ("..", "/"),
    ] {
        assert_eq!(at(typed).to_string(), place);
    }
    for typed in [
        "/etc/passwd",
        "mine/../../homes/2/shelf",
        "http://localhost/a.sgf",
        "-",
        "mine/a\0",
        "mine/\x1b[2J.sgf",
    ] {
        refused(Place::parse(typed), "no such file");
    }
}

#[test]
fn an_upload_that_is_refused_leaves_the_old_file_and_nothing_else() {
    let Three { club, members: [ana, ..], folder: _folder, .. } = three();
    upload(&ana, "mine/a.sgf", GAME).unwrap();
    let mut tar = tar::Builder::new(Vec::new());
    tar.append_path_with_name(ana.item(&at("mine/a.sgf")).unwrap().path.unwrap(), "a.sgf").unwrap();
    for (bytes, why) in [
        (&b"#!/bin/sh\nid\n"[..], "mine/a.sgf: "),
        (b"", "mine/a.sgf: "),
        (&zstd::encode_all(GAME.as_bytes(), 1).unwrap(), "compressed or an archive"),
        (&tar.into_inner().unwrap(), "compressed or an archive"),
    ] {
        refused(upload(&ana, "mine/a.sgf", bytes), why);
    }
    let mut large = ana.upload(&at("mine/a.sgf"), false).unwrap();
    large.write(0, b"(;B[aa])").unwrap();
    refused(large.write(u64::MAX, b" "), "16 MiB");
    refused(large.finish(), "16 MiB");
    refused(upload(&ana, "mine/.a.sgf", GAME), "dot");
    refused(upload(&ana, "games/a.sgf", GAME), "read only");
    let files = walkdir::WalkDir::new(club.home_folder(ana.id)).into_iter().flatten();
    assert_eq!(Vec::from_iter(files.flat_map(|file| fs::read_to_string(file.path()))), [GAME]);
}

#[test]
fn the_quota_holds_for_uploads_and_saves_alike() {
    let Three { members: [ana, bo, _], folder: _folder, .. } = three();
    upload(&ana, "mine/a.sgf", GAME).unwrap();
    let shelf = ana.home().shelf().unwrap().folder;
    File::create(shelf.join("large.sgf"))
        .unwrap()
        .set_len(QUOTA.bytes - GAME.len() as u64)
        .unwrap();
    refused(upload(&ana, "mine/b.sgf", GAME), "over your quota of 100 MiB and 5,000 files");
    assert!(
        ana.home()
            .shelf()
            .unwrap()
            .put("b", "sgf", GAME.as_bytes())
            .unwrap_err()
            .to_string()
            .contains("quota")
    );
    upload(&ana, "mine/a.sgf", "(;B[aa])").and_then(|()| upload(&bo, "mine/b.sgf", GAME)).unwrap();
    ana.delete(&at("mine/large.sgf")).unwrap();
    (1..QUOTA.files).for_each(|number| fs::create_dir(shelf.join(number.to_string())).unwrap());
    refused(ana.make_folder(&at("mine/more")), "quota");
}

#[test]
fn a_small_file_cannot_fill_its_readers_memory() {
    let Three { members: [ana, ..], folder: _folder, .. } = three();
    refused(
        upload(&ana, "mine/a.sgf", format!("{GAME}({})", ";".repeat(250_001))),
        "250,000 nodes",
    );
    let many = "(;B[aa])".repeat(150_000);
    upload(&ana, "mine/a.sgf", &many).and_then(|()| upload(&ana, "mine/a.sgf", &many)).unwrap();
    refused(upload(&ana, "mine/b.sgf", &many), "200,000 records");
}

#[test]
fn a_member_is_online_until_their_last_connection_ends_and_others_hear_once() {
    let Three { club, members: [ana, bo, _], passed, folder: _folder } = three();
    let (tell, told) = crossbeam_channel::unbounded();
    let news = bo.subscribe(News::People, move |_| tell.send(()).unwrap());
    assert!(news.take() && !news.take());
    let mut visits = Vec::from_iter(std::iter::from_fn(|| ana.visit().ok()));
    assert_eq!((visits.len(), told.len()), (16, 1));
    visits.truncate(1);
    assert!(club.roster().unwrap()[0].is_online);
    passed.fetch_add(3_600_000, Ordering::SeqCst);
    drop(visits);
    let roster = club.roster().unwrap();
    assert_eq!((roster[0].is_online, roster[0].seen, told.len()), (false, club.now(), 1));
}

#[test]
fn a_ban_from_another_process_holds_at_once_and_hides_what_was_shared() {
    let Three { club, members: [ana, bo, _], passed, folder } = three();
    upload(&bo, "mine/a.sgf", GAME).and_then(|()| bo.share(&at("mine/a.sgf"), None)).unwrap();
    club.catch_up().unwrap();
    assert_eq!(club.catch_up().unwrap(), None);
    timed_club_in(folder.path(), passed).set_banned("BO", true).unwrap();
    refused(bo.say(&Talk::Room, "still here"), "banned");
    refused(upload(&bo, "mine/b.sgf", GAME), "banned");
    assert_eq!(club.catch_up().unwrap(), Some(vec![bo.id]));
    assert!(names(&ana, "shared").is_empty() && inbox(&ana).is_empty());
    refused(club.free_name("bo"), "taken");
}

#[test]
fn a_full_disk_refuses_a_message_and_a_rename_whole() {
    let Three { club, members: [ana, bo, _], folder: _folder, .. } = three();
    upload(&ana, "mine/a.sgf", GAME)
        .and_then(|()| ana.share(&at("mine/a.sgf"), Some(&bo)))
        .unwrap();
    let set = |pragma| club.read(|db| Ok(db.execute_batch(pragma)?)).unwrap();
    set("PRAGMA max_page_count = 1");
    let talk = Talk::With(bo.clone());
    let kept = (0..20).filter(|_| ana.say(&talk, &"棋".repeat(1000)).is_ok()).count();
    assert!(kept < 20 && said(&ana, &talk).len() == kept && inbox(&bo).len() == kept + 1);
    set("PRAGMA query_only = ON");
    refused(ana.rename(&at("mine/a.sgf"), &at("mine/b.sgf")), "the club has a fault");
    assert_eq!([names(&ana, "mine"), names(&bo, "shared/ana")], [["a.sgf"]; 2]);
}

#[test]
fn a_later_versions_database_is_left_alone() {
    let Three { club, folder, .. } = three();
    club.write(|db| db.run("PRAGMA user_version = 999", [])).unwrap();
    let error = Club::open(folder.path(), Surroundings::default()).err().unwrap().to_string();
    assert!(error.ends_with("club.db: it is from a later version of kifu"), "{error}");
}

#[test]
fn sound_passes_only_in_a_call_that_is_answered_and_not_muted() {
    let Three { club, members: [ana, bo, chen], passed, folder: _folder } = three();
    let ([_ana_is_in, bo_is_in], headset) = ([&ana, &bo].map(|it| it.visit()), bo.put_on_headset());
    let is_heard = || {
        ana.speak(Frame { number: 0, sound: Sound::Plain(vec![1, 2]) });
        headset.frames.try_recv().is_ok()
    };
    let wait =
        |seconds: i64| _ = (passed.fetch_add(seconds * 1000, Ordering::SeqCst), club.keep_time());
    refused(ana.call(&chen), "is offline");
    ana.call(&bo).unwrap();
    refused(ana.answer(), "nobody is calling");
    refused(chen.call(&bo), "bo is in a call");
    assert!(!is_heard() && inbox(&bo) == ["call ana: called you"]);
    wait(60);
    refused(bo.answer(), "nobody is calling");
    assert!(ana.call(&bo).and_then(|()| bo.answer()).is_ok() && is_heard());
    assert!(ana.mute(true).is_ok() && !is_heard() && ana.mute(false).is_ok() && is_heard());
    assert_eq!((0..2000).filter(|_| is_heard()).count(), 1498);
    assert!(bo.block(&ana).is_ok() && ana.call_state().is_none());
    refused(ana.call(&bo), "nothing of yours reaches");
    bo.unblock(&ana).and_then(|()| ana.call(&bo)).and_then(|()| bo.call(&ana)).unwrap();
    drop(bo_is_in);
    wait(29);
    assert!(is_heard());
    wait(1);
    assert!(ana.call_state().is_none());
}

#[test]
fn a_crowd_is_woken_over_a_spell_and_a_game_at_once() {
    let Three { club, members, folder: _folder, .. } = three();
    let (tell, told) = crossbeam_channel::unbounded();
    for (news, longest) in [(News::People, 40), (News::Game(1), 0)] {
        let listen = |member: &Member| {
            let tell = tell.clone();
            member.subscribe(news, move |delay| tell.send(delay.as_millis()).unwrap())
        };
        let subscriptions = members.each_ref().map(listen);
        assert!(subscriptions.iter().all(Subscription::take));
        club.tell_all(&[news, news]);
        assert_eq!((told.len(), told.try_iter().max()), (3, Some(longest)));
    }
    assert!(locked(&club.0.listeners).is_empty());
}

#[test]
fn a_new_roster_shares_those_who_have_not_changed() {
    let Three { club, members: [_, bo, _], folder: _folder, .. } = three();
    let (old, _visit) = (club.roster().unwrap(), bo.visit());
    join(&club, "al");
    let new = club.roster().unwrap();
    let is_shared = |person| old.iter().any(|old| Arc::ptr_eq(old, person));
    assert_eq!(Vec::from_iter(new.iter().map(is_shared)), [false, true, false, true]);
    assert_eq!(new[2].status(), "idle");
}
