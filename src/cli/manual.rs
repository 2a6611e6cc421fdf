//! `life-tui man`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::{Arg, Command, CommandFactory};

use super::Cli;

pub fn print() -> Result<()> {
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
