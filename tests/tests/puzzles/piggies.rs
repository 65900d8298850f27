//! Every field of the board game, held against the spec's brute force.

#[expect(dead_code, reason = "the spec uses more of it")]
#[path = "../../../solvers/three-little-piggies/tests/rules/mod.rs"]
mod rules;

use itertools::Itertools;

use crate::answer;
use rules::{Field, layouts};

/// Trees in three corners, two or three pigs, and at most one wolf.
fn fields() -> Vec<Field> {
    let board: Field = ".XX.XXXXXXXX.XXX".chars().collect_array().unwrap();
    let grass = |field: &Field| field.iter().positions(|&cell| cell == 'X').collect_vec();
    let mut fields = Vec::new();
    for pigs in (2..=3).flat_map(|count| grass(&board).into_iter().combinations(count)) {
        let mut day = board;
        pigs.into_iter().for_each(|cell| day[cell] = 'P');
        fields.push(day);
        for wolf in grass(&day) {
            let mut night = day;
            night[wolf] = 'W';
            fields.push(night);
        }
    }
    fields
}

fn render(field: &Field) -> String {
    field.chunks(4).map(|row| String::from_iter(row) + "\n").collect()
}

#[test]
fn of_4082_fields_284_have_one_layout_218_several_and_3580_none() {
    let mut split = [0; 3];
    for field in fields() {
        let right = layouts(&field).unique().map(|layout| render(&layout)).collect_vec();
        let found = answer("three-little-piggies", render(&field));
        let is_right = right.contains(&found) || right.is_empty() && found == "IMPOSSIBLE\n";
        assert!(is_right, "{}gives\n{found}", render(&field));
        split[right.len().min(2)] += 1;
    }
    assert_eq!(split, [3580, 284, 218]);
}

#[test]
fn the_checker_accepts_every_layout_of_an_open_field() {
    let field = ['X'; 16];
    let all = layouts(&field).unique().collect_vec();
    assert!(all.len() > 100);
    for layout in all {
        assert!(rules::replay(&field, &layout).1.is_ok(), "{}", render(&layout));
    }
}
