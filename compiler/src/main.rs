//! The `cardc` command.

/// Parsing and layout make many small, short-lived values on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cardc::main()
}
