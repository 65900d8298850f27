use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let count = input.number("the count", 0..=1_000_000)?;
    let values: Vec<i64> = input.numbers(count, "a value", ..)?;
    writeln!(output, "{}", values.iter().sum::<i64>())
}
