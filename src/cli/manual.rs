//! `kifu completions` and `kifu man`, both made from the definition of the arguments.

use std::io;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, Failure, Output};

const CLOSING_SECTIONS: &str = r".SH FILES
.TP
\fIconfig.toml\fR, \fIthemes/NAME.toml\fR
Optional settings and themes, in \fI~/.config/kifu\fR on Linux.
\fBkifu doctor\fR prints every path in use.
.SH ENVIRONMENT
.TP
\fBNO_COLOR\fR
Draw without colour.
.TP
\fBCOLORTERM\fR
\fBtruecolor\fR allows exact colours.
.TP
\fBSSL_CERT_FILE\fR
The certificate authorities to trust, in place of Mozilla's list.
.SH EXIT STATUS
0 when done; 1 when an input could not be read, an output could not be written,
or \fBcheck\fR found a fault; 2 for wrong usage or a mistake in the settings.
";

pub fn completions(shell: Shell, output: &mut Output) -> Result<(), Failure> {
    // The generator panics if a write fails, as it does when a pipe is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "kifu", &mut script);
    Ok(output.write(&script)?)
}

/// One page for all the commands, so that it is installed as one file.
pub fn man(output: &mut Output) -> Result<(), Failure> {
    let (man, mut page) = (Man::new(Cli::command()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(b".SH COMMANDS\n");
    for command in Cli::command().get_subcommands() {
        page.extend(subsection("kifu", command)?.as_bytes());
    }
    page.extend(CLOSING_SECTIONS.as_bytes());
    Ok(output.write(&page)?)
}

/// A command's own page, under one heading, and then those of its own commands.
fn subsection(above: &str, command: &Command) -> io::Result<String> {
    let name = format!("{above} {}", command.get_name());
    let (man, mut page) =
        (Man::new(command.clone().bin_name(&name).disable_help_flag(true)), vec![]);
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let page = String::from_utf8_lossy(&page);
    let lines = page.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
    let below: String =
        command.get_subcommands().map(|it| subsection(&name, it)).collect::<Result<_, _>>()?;
    Ok(format!(".SS {name}\n{}\n{below}", Vec::from_iter(lines).join("\n")))
}
