//! The `cardc` command.

fn main() -> std::process::ExitCode {
    cardc::main()
}
