//! The `life-tui` program.

fn main() -> std::process::ExitCode {
    life_tui::program::main()
}
