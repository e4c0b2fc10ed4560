//! A member's password and keys, and what their terminal can do.

use std::rc::Rc;

use super::{closing, told};
use crate::club::{Key, Member, Password};
use crate::game::Notation;
use crate::text::{count, sentence};
use crate::ui::Settings;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};
use crate::ui::screens::prompt::Prompt;

type Switch = fn(&mut Settings) -> &mut bool;

const SWITCHES: [(char, &str, &str, Switch); 4] = [
    ('m', "Mouse", "clicks and the wheel", |it| &mut it.mouse),
    ('l', "Letters for pieces", "for a font without them", |it| &mut it.look.letters),
    ('w', "Wide signs", "if lines and stones are out of step", |it| &mut it.look.wide_ambiguous),
    ('s', "ASCII only", "for a terminal without Unicode", |it| &mut it.look.ascii),
];

pub fn open(member: &Member, cx: &mut Context) -> Transition {
    Transition::open(Dialog::new(&format!("Your account, {}", member.name), rows(member, cx)))
}

fn rows(member: &Member, cx: &mut Context) -> Vec<Row> {
    let (keys, of_password, of_keys) =
        (member.keys().unwrap_or_default(), member.clone(), member.clone());
    let password = move |_: &str, _: &mut Context| {
        Transition::Close.then(change_password(of_password.clone()))
    };
    let mut rows = vec![
        Row::new("Change the password…", "", password).key('p'),
        Row::new("Keys…", count(keys.len(), "key"), move |_, _| list_keys(&of_keys)).key('y'),
    ];
    rows.extend(SWITCHES.map(|(key, label, purpose, switch)| {
        let state = if *switch(&mut cx.settings) { "on " } else { "off" };
        let member = member.clone();
        let flip = move |_: &str, cx: &mut Context| {
            let was_ascii = cx.settings.look.ascii;
            *switch(&mut cx.settings) ^= true;
            if cx.settings.look.ascii != was_ascii {
                cx.choices.notations.retain(|it| !Notation::IN_ASCII.contains(it));
                cx.choices.notations.extend(Notation::IN_ASCII.into_iter().filter(|_| !was_ascii));
            }
            let rows = self::rows(&member, cx);
            Transition::on(|dialog: &mut Dialog, _| {
                dialog.rows = rows;
                Transition::Stay
            })
        };
        Row::new(label, format!("{state}  {purpose}"), flip).key(key)
    }));
    rows
}

/// Nothing is judged until all three are typed, so that no password is ever taken for commands.
fn change_password(member: Member) -> Transition {
    Prompt::secret(
        |_| "Your password: ".to_owned(),
        move |old, _| {
            let known = Rc::new((member.clone(), old.to_owned()));
            Prompt::secret(
                |_| "New password: ".to_owned(),
                move |new, _| {
                    let (known, new) = (known.clone(), new.to_owned());
                    Prompt::secret(
                        |_| "New password again: ".to_owned(),
                        move |again, cx| {
                            let ((member, old), new) = ((*known).clone(), new.clone());
                            if new != again {
                                return Transition::say(
                                    "The two new passwords differ. Nothing has changed.",
                                );
                            }
                            let change = move |_: &_, _| {
                                Ok(Password::new(&new)
                                    .and_then(|new| member.change_password(&old, &new)))
                            };
                            cx.write(change, |done, _| {
                                let refusal =
                                    |why| format!("{} Nothing has changed.", sentence(why));
                                Transition::Say(done.map_or_else(refusal, |()| {
                                    "Your password is changed.".to_owned()
                                }))
                            })
                        },
                    )
                },
            )
        },
    )
}

fn list_keys(member: &Member) -> Transition {
    let keys = match member.keys() {
        Ok(keys) => keys,
        Err(why) => return told(Err(why)),
    };
    let add = Row::new("Add a key…", "paste the line in your .pub file", |line, cx| {
        add_keys(line, cx).unwrap_or_default()
    });
    let rows = [add.asking("").key('a')]
        .into_iter()
        .chain(keys.into_iter().map(|key| key_row(member.clone(), key)));
    let mut dialog = Dialog::new("Your keys: choose one to remove it", rows.collect());
    dialog.on_paste = Some(add_keys);
    Transition::Replace(Box::new(dialog))
}

fn add_keys(text: &str, cx: &mut Context) -> Option<Transition> {
    let added = cx.member()?.add_keys(text);
    Some(closing(added.map(|keys| format!("Added {}.", count(keys.len(), "key")))))
}

fn key_row(member: Member, Key { fingerprint, algorithm, comment, .. }: Key) -> Row {
    let label = if comment.is_empty() { algorithm } else { comment };
    Row::new(label, fingerprint.clone(), move |_, _| {
        let (member, removed) = (member.clone(), fingerprint.clone());
        let remove = move |_: &str, _: &mut Context| {
            closing(member.remove_key(&removed).map(|()| "The key is removed.".to_owned()))
        };
        let no = Row::new("No, keep it", "", |_, _| Transition::Close).key('n');
        let rows = vec![no, Row::new("Yes, remove it", &fingerprint, remove).key('y')];
        Transition::Replace(Box::new(Dialog::new("Remove this key?", rows)))
    })
}
