//! The Rust source that the build script writes.

use gogrow_core::internal::token;
use gogrow_core::{Catalog, Release, Table};

use crate::settings::Project;

/// The body of the module `gogrow::tables`. Values are printed with `Debug`, which is valid Rust
/// for these types and keeps a path as text.
pub fn tables(built_in: &[(Release, Table)], project: &Project) -> String {
    let mut source = String::new();
    let mut entries = String::new();
    for (since, table) in built_in {
        let name = constant_name(*since);
        source += &table_constants(&name, &format!("that Go {since} brought in"), table);
        entries += &format!("(Release::{since:?}, &{name}), ");
    }
    let (name, origin) = match &project.checkout {
        Some(checkout) => {
            source += &table_constants("CHECKOUT", "of `GOGROW_GOROOT`", &checkout.table);
            (
                "CHECKOUT".to_owned(),
                format!("File({:?})", checkout.table_file.display().to_string()),
            )
        }
        None => {
            let since = built_in[Catalog::position(built_in, project.release)].0;
            (constant_name(since), format!("BuiltIn(Release::{since:?})"))
        }
    };
    let release = project.release;
    source
        + &format!(
            "pub(crate) const BUILT_IN: &[(Release, &SizeClasses)] = &[{entries}];\n\
             pub(crate) const PROJECT_RELEASE: Release = Release::{release:?};\n\
             pub(crate) const PROJECT_TABLE: &SizeClasses = &{name};\n\
             pub(crate) const PROJECT_SOURCE: TableSource = TableSource::{origin};\n"
        )
}

/// The call that defines the macros around this build's tables.
pub fn macros(built_in: &[(Release, Table)], project: &Project) -> String {
    let own = project.checkout.as_ref().map(|checkout| &checkout.table);
    format!("define_macros!($ {:?});\n", token::encode(project.release, own, built_in))
}

fn constant_name(release: Release) -> String {
    format!("GO{}", release.name().replace('.', "_"))
}

fn table_constants(name: &str, origin: &str, table: &Table) -> String {
    let (rows, blocks, page_size) = (table.rows(), table.blocks(), table.page_size());
    format!(
        "/// The rows of the table {origin}.\n\
         pub const {name}_ROWS: [SizeClass; {}] = {rows:?};\n\
         /// The table {origin}.\n\
         pub const {name}: SizeClasses = SizeClasses::from_parts(&{name}_ROWS, &{blocks:?}, {page_size});\n",
        rows.len()
    )
}
