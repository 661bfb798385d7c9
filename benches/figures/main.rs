//! The timings in docs/performance.md. `cargo bench -- NAME` runs the sections that match.

mod append;
mod cold_build;
mod command;
mod compile_time;
mod containers;
mod features;
mod growths;
mod hand_port;
mod measure;
mod ports;
mod scratch;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == "--port") {
        return ports::run_one(&arguments[1..]);
    }
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let filter =
        arguments.iter().find(|argument| !argument.starts_with('-')).map_or("", String::as_str);
    let sections: [(&str, fn()); 11] = [
        ("append", append::run),
        ("ports", ports::run),
        ("containers", containers::run),
        ("features", features::run),
        ("check", compile_time::run),
        ("cold-build", cold_build::run),
        ("build-script", cold_build::build_script),
        ("command", command::run),
        ("layout", command::layout),
        ("scan", command::scan),
        ("against", command::against),
    ];
    for (name, run) in sections.into_iter().filter(|(name, _)| name.contains(filter)) {
        println!("\n## {name}\n");
        run();
    }
}
