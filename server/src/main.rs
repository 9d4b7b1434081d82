//! The `proofboard` binary.

fn main() -> std::process::ExitCode {
    proofboard::commands::run()
}
