//! Files in the shape of Go's `sizeclasses.go`, made from the built-in figures.

pub const TABLE_1_9: &str = include_str!("../../../data/go1.9.txt");
pub const TABLE_1_16: &str = include_str!("../../../data/go1.16.txt");

const ROW_1408: &str = "1408       16384       11         896";
const ROW_1536: &str = "1536       16384       10        1024";
const ROW_4864: &str = "4864       24576        5         256";
const ROW_5120: &str = "5120       24576        4        4096";

/// The whole file around a comment table.
pub fn whole_file(table: &str) -> String {
    let sizes: Vec<&str> =
        table.lines().skip(3).map(|row| row.split_whitespace().nth(2).unwrap()).collect();
    format!(
        "package runtime\n\n{table}\n\
         // alignment  bits  min obj size\n//         8     3             8\n\n\
         const (\n\t_MaxSmallSize = 32768\n\t_NumSizeClasses = {}\n\t_PageShift = 13\n)\n\n\
         var class_to_size = [_NumSizeClasses]uint16{{0, {}}}\n",
        sizes.len() + 1,
        sizes.join(", ")
    )
}

/// The newer file, with the class of 1408 bytes changed to 1536.
pub fn file_without_1408() -> String {
    whole_file(&TABLE_1_16.replace(ROW_1408, ROW_1536))
}

/// The newer file, with the class of 4864 bytes changed to 5120.
pub fn patched_file() -> String {
    whole_file(&TABLE_1_16.replace(ROW_4864, ROW_5120))
}
