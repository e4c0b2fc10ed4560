//! The questions that make a newcomer a member. They come one at a time, so that a mistake is
//! asked again by itself.

use russh::MethodKind::KeyboardInteractive;
use russh::server::Auth;

use super::login::Login;
use crate::club::{self, ClubError, Password};
use crate::text::sentence;

const MOST_MISTAKES: usize = 3;
/// OpenSSH shows an instruction properly only if it is ASCII.
const WELCOME: &str = "Welcome. Your name never changes, and a password has 8 characters or more.";

#[derive(Default)]
pub struct Joining {
    asked: Question,
    mistakes: usize,
}

/// Each holds the answers before it.
#[derive(Default)]
enum Question {
    #[default]
    Invitation,
    Name,
    Password(String),
    PasswordAgain(String, Password),
}

impl Login {
    /// Without an answer it starts from the first question.
    pub async fn join(&mut self, answer: Option<String>) -> Auth {
        let Some(answer) = answer else {
            self.joining.mistakes = 0;
            return self.ask(
                if self.server.host.is_open { Question::Name } else { Question::Invitation },
                WELCOME,
            );
        };
        let (again, why) = match std::mem::take(&mut self.joining.asked) {
            Question::Invitation => match self
                .check(move |it| Ok(it.host.club.is_invitation(&answer)?.then_some(())))
                .await
            {
                Some(()) => return self.ask(Question::Name, ""),
                None => {
                    self.log("failure", "wrong invitation");
                    (Question::Invitation, ClubError::refused("that is not the club's invitation"))
                }
            },
            Question::Name => {
                match self.server.blocking(move |it| it.host.club.free_name(&answer)).await {
                    Ok(name) => return self.ask(Question::Password(name), ""),
                    Err(why) => (Question::Name, why),
                }
            }
            Question::Password(name) => match Password::new(&answer) {
                Ok(password) => return self.ask(Question::PasswordAgain(name, password), ""),
                Err(why) => (Question::Password(name), why),
            },
            Question::PasswordAgain(name, first)
                if Password::new(&answer).as_ref() != Ok(&first) =>
            {
                (Question::Password(name), ClubError::refused("the two passwords differ"))
            }
            Question::PasswordAgain(name, password) => match self.enrol(name, password).await {
                Ok(auth) => return auth,
                Err(why) => (Question::Name, why),
            },
        };
        self.joining.mistakes += 1;
        if self.joining.mistakes < MOST_MISTAKES {
            return self.ask(again, &sentence(why));
        }
        self.log("failure", &format!("a newcomer was turned away: {why}"));
        Auth::Reject {
            proceed_with_methods: Some([KeyboardInteractive][..].into()),
            partial_success: false,
        }
    }

    fn ask(&mut self, question: Question, instructions: &str) -> Auth {
        let (prompt, is_shown) = match question {
            Question::Invitation => ("Invitation: ", true),
            Question::Name => ("Name: ", true),
            Question::Password(_) => ("Password: ", false),
            Question::PasswordAgain(..) => ("Password again: ", false),
        };
        self.joining.asked = question;
        let (instructions, prompts) =
            (instructions.to_owned().into(), vec![(prompt.into(), is_shown)].into());
        Auth::Partial { name: "".into(), instructions, prompts }
    }

    async fn enrol(&mut self, name: String, password: Password) -> club::Result<Auth> {
        let (server, key) = (self.server.clone(), self.newcomers_key.clone());
        if server.host.is_open && !server.door.allows_joining(self.address, server.host.club.now())
        {
            return Err(ClubError::refused(
                "too many have joined from your address: try again later",
            ));
        }
        let _turn = server.door.hashing.acquire().await;
        let joined = server.blocking(move |it| {
            it.host.club.join(&name, &it.host.club.hash(&password)?, key.as_ref())
        });
        Ok(self.accept(joined.await?, "has joined"))
    }
}
