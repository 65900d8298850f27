//! What each puzzle's picture says of right, wrong and huge answers.

use itertools::Itertools;

use crate::{show, show_text};

#[test]
fn eight_discs_animate_in_full() {
    let shown = show(&["hanoi", "tower-of-8"]);
    let captions = shown.captions();
    assert_eq!(captions.len(), 256);
    assert_eq!([captions[0], captions[5]], ["Initial position", "Move 5 of 255: disk 1, C → A"]);
    assert!(!shown.html.contains("Sampled"));
}

#[test]
fn a_right_answer_plays_to_its_end_and_needs_no_network() {
    for (puzzle, case, caption) in [
        ("cses-tower-of-hanoi", "example", "Move 3 of 3: disk 1, 2 → 3"),
        ("maze", "example", "The search finds 2 cells at distance 1"),
        ("cses-labyrinth", "example", "Step 10 of 10: U"),
        ("graph-bfs", "example", "Take A from the queue: add B, C"),
        ("word-chain", "example", "3 words at distance 1"),
        ("three-little-piggies", "night", "House 3 of 3: the brick house"),
        ("codingame-sudoku", "size-16", "Row 16 of 16"),
        ("kattis-tight-fit-sudoku", "example", "Row 6 of 6"),
        ("codingame-shikaku", "example", "Rectangle 4 of 12: D, 3 by 5"),
    ] {
        let shown = show(&[puzzle, case]);
        shown.holds(">AC<").holds("<svg viewBox").run.exits(0);
        assert!(shown.captions().contains(&caption), "{puzzle}: {:?}", shown.captions());
        assert_eq!(shown.mistake(), None, "{puzzle}");
        assert!(
            !["src=", "href=", "url(", "http:", "https:"]
                .iter()
                .any(|link| shown.html.contains(link))
        );
    }
}

#[test]
fn a_wrong_answer_stops_at_its_first_illegal_step() {
    let empty_sudoku = "000000000\n".repeat(9);
    for (puzzle, input, output, explanation) in [
        (
            "hanoi",
            "2",
            "A --> B\nA --> B\nB --> C\n",
            "Move 2 of 3: disk 2, A → B, would lie on the smaller disk 1",
        ),
        ("hanoi", "2", "B --> C\n", "Move 1 of 1: B → C, but B is empty"),
        ("hanoi", "2", "A --> B\n", "The moves end, but the tower is not on C"),
        ("hanoi", "1", "A --> C\n", "The last line should be &quot;1 moves for 1 disks&quot;"),
        ("cses-tower-of-hanoi", "1", "2\n1 2\n2 3\n", "That took 2 moves, but 1 will do"),
        (
            "maze",
            "..\n.#\n*\npath 0 0 1 0",
            "3 RDL\n",
            "line 1 (path 0 0 1 0): step 2 (D) runs into a wall",
        ),
        ("cses-labyrinth", "1 2\nAB", "YES\n1\nU\n", "step 1 (U) leaves the grid"),
        (
            "graph-bfs",
            "a: b c\n*\nfrom a",
            "a:0 c:1 b:1\n",
            "line 1 (from a): expected b:1, found c:1",
        ),
        (
            "graph-bfs",
            "a: b\nb: c\n*\npath a c",
            "1 a c\n",
            "line 1 (path a c): step 1 cannot go from a to c",
        ),
        (
            "word-chain",
            "at it in\n*\nbfs at in",
            "1 at in\n",
            "line 1 (bfs at in): step 1 cannot go from at to in",
        ),
        (
            "three-little-piggies",
            "XXX.\nXXXX\nXXXX\nXXXX",
            "XHBB\nXBHs\nXXsX\nSHSX",
            "the brick tile covers a tree",
        ),
        (
            "codingame-sudoku",
            &empty_sudoku,
            "123456789\n213456789\n",
            "row 2, column 1: this box already has 2",
        ),
        ("codingame-shikaku", "2 2\n2 0\n2 0", "1\nAB\nAB\n", "Rectangle A holds 2 numbers"),
    ] {
        let shown = show_text(puzzle, input, None, Some(output));
        assert_eq!(shown.mistake(), Some(explanation), "{}", shown.run);
    }
}

#[test]
fn a_wrong_answer_to_a_late_query_is_drawn() {
    let input = format!("..\n*\n{}", "bfs 0 0 0 1\n".repeat(50));
    let shown = show_text("maze", &input, None, Some(&format!("{}2\n", "1\n".repeat(49))));
    assert_eq!(
        shown.holds("Sampled: of 50 queries").mistake(),
        Some("line 50 (bfs 0 0 0 1): expected 1, found 2")
    );
}

#[test]
fn a_huge_case_is_sampled_or_cropped_and_says_so() {
    let open_rows = format!("{}\n", ".".repeat(1000)).repeat(1000);
    let tree = (0..50_000).map(|vertex| {
        format!("{vertex}: {} {} {}\n", 3 * vertex + 1, 3 * vertex + 2, 3 * vertex + 3)
    });
    let numbers = (0..10_000).map(|number| format!("{number:04}")).join(" ");
    for (puzzle, input, note) in [
        ("hanoi", "20".to_owned(), "Sampled: "),
        (
            "maze",
            format!("{open_rows}*\n{}", "path 500 500 0 0\n".repeat(7)),
            "Cropped: the maze has 1000 by 1000",
        ),
        (
            "graph-bfs",
            format!("{}*\n{}", tree.collect::<String>(), "from 0\n".repeat(7)),
            "Cropped: at most 7 rings",
        ),
        (
            "word-chain",
            format!("{numbers}\n*\ndfs 0000 9999\nlist 0000 4\n"),
            "Cropped: at most 7 rings",
        ),
    ] {
        let shown = show_text(puzzle, &input, None, None);
        shown.holds(note).run.exits(0);
        assert!(shown.html.len() < 5_000_000, "{puzzle}: {} bytes", shown.html.len());
        assert!(!shown.html.contains("the page has room"), "{puzzle} should sample its own frames");
    }
}
