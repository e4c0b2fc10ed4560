fn main() -> std::process::ExitCode {
    kifu::run()
}
