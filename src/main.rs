//! The `gadgetry` command.

fn main() -> std::process::ExitCode {
    gadgetry::run_command_line()
}
