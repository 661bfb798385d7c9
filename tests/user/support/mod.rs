pub mod cases;
pub mod go;
pub mod go_source;
pub mod model;
pub mod random;
pub mod user_crate;
