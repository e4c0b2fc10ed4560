//! Flattens JKF into a list of entries.
//!
//! Forks nest without limit, so their brackets are followed here with a stack, and serde_json is
//! given only what lies between them.

use serde::de::IgnoredAny;

use crate::format::limits::{MAX_PARTS, too_many_parts};
use crate::record::{Fault, MAX_NODES};

/// A key of an object, and its value as JSON.
pub struct Member<'a> {
    pub name: String,
    pub json: &'a str,
    pub offset: usize,
}

/// An element of `moves` or of a fork, without its own forks.
pub struct ParsedNode<'a> {
    /// The index of the entry before it in its line of play.
    pub follows: Option<usize>,
    pub members: Vec<Member<'a>>,
}

#[derive(Default)]
pub struct Document<'a> {
    /// All but `moves`.
    pub members: Vec<Member<'a>>,
    /// Each comes before the forks that replace it.
    pub entries: Vec<ParsedNode<'a>>,
}

/// An open bracket.
#[derive(Clone, Copy)]
enum Inside {
    Document,
    Line { last: Option<usize> },
    ParsedNode(usize),
    Forks { follows: Option<usize> },
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    open: Vec<Inside>,
    keys_read: usize,
    document: Document<'a>,
}

/// As much as could be read, and the fault that stopped it.
pub fn parse(text: &str) -> (Document<'_>, Option<Fault>) {
    let mut parser =
        Parser { text, rest: text, open: Vec::new(), keys_read: 0, document: Document::default() };
    let fault = parser.run().err();
    (parser.document, fault)
}

impl<'a> Parser<'a> {
    fn run(&mut self) -> Result<(), Fault> {
        self.enter('{', Inside::Document)?;
        while let Some(&inside) = self.open.last() {
            self.eat(',');
            let is_object = matches!(inside, Inside::Document | Inside::ParsedNode(_));
            if self.eat(if is_object { '}' } else { ']' }) {
                self.open.pop();
                continue;
            }
            match inside {
                Inside::Document => self.member(None)?,
                Inside::ParsedNode(index) => self.member(Some(index))?,
                Inside::Line { last } => self.entry(last)?,
                Inside::Forks { follows } => self.enter('[', Inside::Line { last: follows })?,
            }
        }
        Ok(())
    }

    fn entry(&mut self, follows: Option<usize>) -> Result<(), Fault> {
        let index = self.document.entries.len();
        if index > MAX_NODES {
            return Err(Fault::over("2,000,000 nodes in one record").at(self.offset()));
        }
        self.open.pop();
        self.open.push(Inside::Line { last: Some(index) });
        self.enter('{', Inside::ParsedNode(index))?;
        self.document.entries.push(ParsedNode { follows, members: Vec::new() });
        Ok(())
    }

    fn member(&mut self, entry: Option<usize>) -> Result<(), Fault> {
        let offset = self.offset();
        self.keys_read += 1;
        if self.keys_read > MAX_PARTS {
            return Err(too_many_parts("keys").at(offset));
        }
        let name: String =
            serde_json::from_str(self.value()?).map_err(|_| self.expected("a key"))?;
        if !self.eat(':') {
            return Err(self.expected("a colon"));
        }
        let entry = entry.map(|index| (index, self.document.entries[index].follows));
        match (name.as_str(), entry) {
            ("moves", None) if self.eat('[') => self.open.push(Inside::Line { last: None }),
            ("forks", Some((_, follows))) if self.eat('[') => {
                self.open.push(Inside::Forks { follows })
            }
            _ => {
                let json = self.value()?;
                let Document { members, entries } = &mut self.document;
                let members = entry.map_or(members, |(index, _)| &mut entries[index].members);
                members.extend((json != "null").then_some(Member { name, json, offset }));
            }
        }
        Ok(())
    }

    /// serde_json passes over a value without recursion.
    fn value(&mut self) -> Result<&'a str, Fault> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter::<IgnoredAny>();
        match values.next() {
            Some(Ok(_)) => {
                let (json, rest) = self.rest.split_at(values.byte_offset());
                self.rest = rest;
                Ok(json.trim_start())
            }
            Some(Err(error)) if !error.is_eof() => Err(self.fault(&cause(&error))),
            _ => Err(self.fault("it is cut short")),
        }
    }

    fn enter(&mut self, bracket: char, inside: Inside) -> Result<(), Fault> {
        self.open.push(inside);
        if self.eat(bracket) { Ok(()) } else { Err(self.expected(&bracket.to_string())) }
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn expected(&self, what: &str) -> Fault {
        if self.rest.is_empty() {
            self.fault("it is cut short")
        } else {
            self.fault(&format!("expected {what}"))
        }
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault::syntax(format!("the JSON is broken: {cause}")).at(self.offset())
    }
}

/// The error without its place, which counts from the start of a value and not of the file.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0).to_owned()
}
