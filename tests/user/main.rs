//! What users do with gogrow. One binary, so that the modules share their support code.

mod support;

mod append;
mod build_settings;
mod checkouts;
mod compile_errors;
mod containers;
mod derive;
mod go_types;
mod guide;
mod layers;
mod library;
mod macros;
mod manual;
mod maximum;
mod programs;
mod real_trees;
mod recorded;
mod runs;
mod serde_forms;
mod spellings;
mod table_parser;
mod threads;
