//! The source of a program, which may quote whole records in its strings and is none itself.

/// How a statement starts, and how its line then ends. An empty list allows any ending.
#[rustfmt::skip]
const STATEMENTS: [(&[&str], &[char]); 4] = [
    (&["#!/", "#include", "#pragma ", "#define ", "<?php", "\"\"\"", "'''", "'use strict", "\"use strict",
        "import ", "package ", "require ", "require(", "#![", "#[cfg", "#[test", "module.exports", "export ",
        "const ", "pub ", "@file:"], &[]),
    (&["use ", "using ", "mod ", "extern ", "namespace "], &[';', '{']),
    (&["def ", "class ", "fn ", "func ", "function ", "public ", "private ", "static ", "async ", "int ",
        "void ", "describe(", "it(", "test("], &['{', ':', ';', ')', '(']),
    (&["let ", "var ", "val ", "my ", "local "], &[';', '`', '"', '\'', '(', '[', '{', '\\', '=']),
];
const COMMENTS: [&str; 6] = ["//", "/*", "*", "# ", "--", ";;"];

/// Whether the first line that is no comment is a statement. No record starts so.
pub fn is_program(sample: &str) -> bool {
    let is_comment =
        |line: &&str| matches!(*line, "" | "#") || COMMENTS.iter().any(|it| line.starts_with(it));
    let Some(line) = sample.lines().map(str::trim).find(|line| !is_comment(line)) else {
        return false;
    };
    let is_statement = |(starts, ends): &(&[&str], &[char])| {
        starts.iter().any(|start| line.starts_with(start))
            && (ends.is_empty() || line.ends_with(*ends))
    };
    line.starts_with(|c: char| c.is_ascii() && c != '(' && c != '[')
        && (STATEMENTS.iter().any(is_statement)
            || line.starts_with("from ") && line.contains(" import ")
            || assigns_text(line))
}

/// As in `GAME = """`, `kif = <<~EOS` and `$sgf = '`.
fn assigns_text(line: &str) -> bool {
    let Some((name, value)) = line.split_once(" = ").or_else(|| line.split_once(" := ")) else {
        return false;
    };
    let value = value.trim_start_matches(['r', 'u', 'b', 'f', '@']);
    name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.: ".contains(c))
        && (value.starts_with(['"', '\'', '`', '(', '[', '{']) || value.starts_with("<<"))
}

/// Whether what follows this text is a string in a program, or an example in a document.
pub fn is_quoted(before: &str) -> bool {
    before.ends_with(['"', '\'', '`', '>'])
        || before.contains("```")
        || before.trim_start().starts_with(['<', '{'])
        || ["\"\"\"", "'''", "#\"", "= \"", "\\", "`"]
            .iter()
            .any(|mark| before.trim_end().ends_with(mark))
}

#[cfg(test)]
mod tests {
    use crate::format::testing::format_of;

    #[test]
    fn a_record_in_a_string_is_no_record() {
        let records = [
            "先手：甲\n後手：乙\n手数----指手---------消費時間--\n1 ７六歩(77)\n2 ３四歩(33)\n",
            "V2.2\nN+a\nN-b\nPI\n+\n+7776FU\n-3334FU\n",
            "[Event \"a\"]\n[White \"b\"]\n\n1. e4 e5 *\n",
            "(;GM[1]SZ[9];B[aa];W[bb])\n",
            "position startpos moves 7g7f 3c3d\n",
        ];
        for record in records {
            for above in [
                "# A test.\nimport shogi\n\nGAME = \"\"\"\n",
                "// Copyright\nconst game = `\n",
                "GAME = <<~EOS\n",
                "#!/bin/sh\ncat <<E\n",
                "use std::fs;\nconst GAME: &str = \"\n",
            ] {
                assert_eq!(format_of(format!("{above}{record}")), None, "{above}{record}");
            }
            assert!(format_of(format!("Our game of last night\n\n{record}")).is_some(), "{record}");
        }
    }
}
