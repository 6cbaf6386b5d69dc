//! The `langseam` command.

fn main() -> std::process::ExitCode {
    langseam_cli::run(std::env::args_os()).into()
}
