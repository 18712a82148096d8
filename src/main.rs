fn main() -> std::process::ExitCode {
    zxknight::command_line()
}
