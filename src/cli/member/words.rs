//! Splits a command into words, with a shell's quotes and backslashes and nothing else of it.
//!
//! `ssh` joins its arguments without quoting them, so `say it's Bo's turn #1` arrives bare. An
//! apostrophe that follows a letter, and `#`, therefore stand for themselves.

pub fn split(line: &str) -> Result<Vec<String>, &'static str> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let (mut chars, mut quote, mut before) = (line.chars().peekable(), None, ' ');
    while let Some(c) = chars.next() {
        let kept = match (c, quote) {
            (_, None) if c.is_ascii_whitespace() => {
                words.extend(word.take());
                before = c;
                continue;
            }
            ('\'', None) if before.is_alphanumeric() => Some(c),
            ('\'' | '"', None) => quote.replace(c),
            (_, Some(open)) if c == open => quote.take().and(None),
            ('\\', None) => chars.next().or(Some(c)),
            ('\\', Some('"')) => chars.next_if(|next| "\"\\$`".contains(*next)).or(Some(c)),
            _ => Some(c),
        };
        word.get_or_insert_default().extend(kept);
        before = c;
    }
    words.extend(word);
    quote.map_or(Ok(words), |_| {
        Err("a quotation mark is not closed: put \\ before one that is meant as text")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_work_as_in_a_shell_and_prose_stays_as_it_was_typed() {
        for (line, words) in [
            (
                r#"list -q player:'Go Seigen' "a \"b\" \c" '' mine/a\ b"#,
                &["list", "-q", "player:Go Seigen", r#"a "b" \c"#, "", "mine/a b"][..],
            ),
            (r#"say 'it'\''s' 'Bo'"'"'s'"#, &["say", "it's", "Bo's"]),
            (
                "say it's Bo's turn #1; $(id) `id` | *",
                &["say", "it's", "Bo's", "turn", "#1;", "$(id)", "`id`", "|", "*"],
            ),
        ] {
            assert_eq!(split(line).unwrap(), words);
        }
        assert!(split("say \"hello").is_err());
    }
}
