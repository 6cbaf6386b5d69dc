//! The `langseam` command.

/// It takes memory from the system in large pages and uses it again, which saves a tenth of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    langseam_cli::run(std::env::args_os()).into()
}
