//! `life-tui completions` and `life-tui man`: the command line, described for other programs.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::catalog;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to print a script for
    shell: Shell,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let names: Vec<&str> = catalog::entries()
            .iter()
            .flat_map(|entry| entry.names())
            .filter(|name| !name.contains([' ', '\'']))
            .collect();
        let with_names = |command: Command| {
            command.mut_args(|arg: Arg| {
                if arg.get_id() == "patterns" { arg.value_parser(names.clone()) } else { arg }
            })
        };
        let mut command = with_names(Cli::command()).mut_subcommands(with_names);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "life-tui", &mut script);
        let script = with_files(self.shell, String::from_utf8(script)?, &names.join(" "));
        Ok(stdout().write_all(script.as_bytes())?)
    }
}

/// A pattern is a name or a file, but clap_complete can offer only one or the other.
fn with_files(shell: Shell, script: String, names: &str) -> String {
    match shell {
        Shell::Zsh => script.replace(&format!(":({names})'"), ":_life_tui_patterns'").replacen(
            "\n_life-tui() {",
            &format!("\n_life_tui_patterns() {{\n    _alternative 'names:pattern:({names})' 'files:file:_files'\n}}\n\n_life-tui() {{"),
            1,
        ),
        Shell::Fish => format!("{script}complete -c life-tui -n 'not __fish_seen_subcommand_from list completions man help' -d pattern -a '{names}'\n"),
        // Bash goes on to files when no name matches.
        _ => script,
    }
}

pub fn man_page() -> Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let (page, out) = (clap_mangen::Man::new(command.clone()), &mut stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    // One page holds it all, with the options that are each subcommand's own.
    for subcommand in command.get_subcommands() {
        let is_own =
            |arg: &&Arg| command.get_arguments().all(|shared| shared.get_id() != arg.get_id());
        let own = Command::new("life-tui")
            .disable_help_flag(true)
            .args(subcommand.get_arguments().filter(is_own));
        let mut options = Vec::new();
        clap_mangen::Man::new(own).render_options_section(&mut options)?;
        let options = String::from_utf8(options)?;
        let options = options.split_once(".SH OPTIONS\n").map_or("", |(_, options)| options);
        let about = subcommand.get_about().unwrap_or_default();
        writeln!(out, ".SH \"life-tui {}\"\n{about}.\n{options}", subcommand.get_name())?;
    }
    page.render_extra_section(out)?;
    Ok(page.render_version_section(out)?)
}
