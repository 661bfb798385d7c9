//! The Rust source that the build script writes.

use gogrow_core::Release;

use crate::settings::Project;
use crate::source::Table;

/// The body of the module `gogrow::tables`.
pub fn tables(built_in: &[(Release, Table)], project: &Project) -> String {
    let mut source = String::new();
    let mut entries = String::new();
    for (since, table) in built_in {
        let name = format!("GO1_{}", since.minor());
        source += &constants(&name, &format!("that Go {since} brought in"), table);
        entries += &format!("({}, &{name}), ", path_of(*since));
    }
    let mut own = "None".to_owned();
    if let Some(checkout) = &project.checkout {
        source += &constants("CHECKOUT", "of `GOGROW_GOROOT`", &checkout.table);
        // As code points, so that no character of the path can end the string.
        let file = checkout.table_file.to_string_lossy();
        own = format!("Some((&CHECKOUT, \"{}\"))", file.escape_unicode());
    }
    let release = path_of(project.release);
    format!(
        "{source}\
         pub(crate) const BUILT_IN: &[(Release, &SizeClasses)] = &[{entries}];\n\
         pub(crate) const PROJECT_RELEASE: Release = {release};\n\
         pub(crate) const OWN_TABLE: Option<(&SizeClasses, &str)> = {own};\n"
    )
}

/// The call that defines the macros around this build's settings. `gogrow-macros` reads the string:
/// the bits in a `usize`, the project's release, its own table or `-`, and then each built-in table
/// after its first release. A table is its page size and its classes, with commas between.
pub fn macros(built_in: &[(Release, Table)], project: &Project, pointer_width: &str) -> String {
    let own = project.checkout.as_ref().map_or("-".to_owned(), |checkout| sizes(&checkout.table));
    let mut settings = format!("{pointer_width} {} {own}", project.release);
    for (since, table) in built_in {
        settings += &format!(" {since} {}", sizes(table));
    }
    format!("define_macros!($ \"{settings}\");\n")
}

fn sizes(table: &Table) -> String {
    let mut text = table.page_size().to_string();
    for row in table.rows() {
        text += &format!(",{}", row.size);
    }
    text
}

fn path_of(release: Release) -> String {
    format!("Release::Go1_{}", release.minor())
}

fn constants(name: &str, origin: &str, table: &Table) -> String {
    let module = name.to_ascii_lowercase();
    let columns = table.to_rust();
    let count = table.rows().len();
    format!(
        "mod {module} {{\n{columns}}}\n\
         /// The table {origin}.\n\
         pub const {name}: SizeClasses = crate::size_classes!({module});\n\
         /// The rows of the table {origin}.\n\
         pub const {name}_ROWS: [SizeClass; {count}] = *{name}.rows().first_chunk().unwrap();\n"
    )
}
