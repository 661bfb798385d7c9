// Generated; do not edit. This command prints it:
// gogrow layout ./store.Record --arch 'amd64,arm' --format rust
// Laid out by Go 1.27 for linux/amd64, linux/arm.

/// The Go type `` ./store.Record ``.
#[rustfmt::skip]
pub const RECORD: gogrow::GoType = gogrow::GoType::new(&[
    (gogrow::Arch::Amd64, gogrow::Layout { size: 48, align: 8, pointers: true }),
    (gogrow::Arch::Arm, gogrow::Layout { size: 36, align: 4, pointers: true }),
]);
