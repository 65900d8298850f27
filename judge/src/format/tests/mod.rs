mod mistakes;
mod validation;

use super::Format;

fn format(text: &str) -> Format {
    Format::parse("format.txt", text).unwrap_or_else(|mistake| panic!("{mistake}\n{text}"))
}
