//! What gogrow adds to a build from scratch.

use std::fs;
use std::process::Command;

use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::{CHECKOUT, Scratch, gogrow_dependency, goroot};

/// A crate that calls an empty proc macro on syn, which is what a macro usually costs.
fn baseline() -> Scratch {
    let user = Scratch::library("empty = { path = \"empty\" }", "empty::nothing!();");
    let dependencies = "proc-macro2 = \"1\"\nquote = \"1\"\n\
        syn = { version = \"3\", default-features = false, features = [\"parsing\", \"proc-macro\"] }";
    user.write(
        "empty/Cargo.toml",
        &format!("[package]\nname = \"empty\"\nedition = \"2024\"\n[lib]\nproc-macro = true\n[dependencies]\n{dependencies}"),
    );
    user.write("empty/src/lib.rs", "#[proc_macro] pub fn nothing(input: proc_macro::TokenStream) -> proc_macro::TokenStream { input }");
    user
}

pub fn run() {
    let function = "pub fn grow(slice: gogrow::Slice) -> bool { gogrow::DEFAULT.append(gogrow::Elem::BYTE, slice, 1).is_ok() }";
    let users = [
        ("an empty proc macro on syn with `parsing`", baseline()),
        (
            "one macro call",
            Scratch::library(
                &gogrow_dependency(true),
                "pub const C: usize = gogrow::go_capacity!(elem = 8, old = 300);",
            ),
        ),
        ("default features off", Scratch::library(&gogrow_dependency(false), function)),
        (
            "the containers, with the derive",
            Scratch::library(
                &gogrow_dependency(true).replace(" }", ", features = [\"alloc\"] }"),
                "use gogrow::slices::GoElem; #[derive(Clone, GoElem)] pub struct Id(pub i64);",
            ),
        ),
        (
            "only the feature `alloc`",
            Scratch::library(
                &gogrow_dependency(false).replace(" }", ", features = [\"alloc\"] }"),
                function,
            ),
        ),
    ];
    let best = best_of(7, users.len(), |index| {
        users[index].1.remove("target");
        // Cargo compiles a published dependency without the incremental cache that a path gets.
        seconds(|| output(users[index].1.cargo("build").env("CARGO_INCREMENTAL", "0")))
    });
    header(&["cold debug build", "time", "ratio"]);
    for ((name, _), time) in users.iter().zip(&best) {
        println!("| {name} | {} | {:.2}× |", duration(*time), time / best[0]);
    }
}

pub fn build_script() {
    let user = Scratch::library(&gogrow_dependency(false), "");
    output(&mut user.cargo("check"));
    let mut scripts = fs::read_dir(user.path("target/debug/build"))
        .unwrap()
        .map(|entry| entry.unwrap().path().join("build-script-build"));
    let script = scripts.find(|script| script.exists()).unwrap();

    let rows: String = (1..=670)
        .map(|class| {
            format!(
                "// {class} {} 65536 {} {}\n",
                class * 48,
                65536 / (class * 48),
                65536 % (class * 48)
            )
        })
        .collect();
    user.write("large.go", &format!("// class bytes/obj bytes/span objects waste bytes\n{rows}MaxSmallSize = 32160\nPageShift = 13\n"));
    let tables = [
        ("built-in tables", "".into()),
        ("a Go checkout", goroot()),
        ("a table of 670 classes", user.path("large.go")),
    ];
    let best = best_of(20, tables.len(), |index| {
        let mut command = Command::new(&script);
        command
            .current_dir(CHECKOUT)
            .env("OUT_DIR", user.path(""))
            .env("CARGO_CFG_TARGET_POINTER_WIDTH", "64")
            .env("GOGROW_GO", "1.27")
            .env("GOGROW_GOROOT", &tables[index].1);
        seconds(|| assert!(!output(&mut command).contains("cargo::error")))
    });
    header(&["build script", "time"]);
    for ((name, _), time) in tables.iter().zip(best) {
        println!("| {name} | {} |", duration(time));
    }
}
