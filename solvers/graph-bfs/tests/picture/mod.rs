//! Vertices in rings by distance, with the queue below them and the unreachable apart.

use itertools::Itertools;
use judge::picture::{Colour, Picture, Shape};
use judge::spec::{Fault, Tokens};
use judge::text::count;
use spec_kit::cross;
use spec_kit::queries::{Subject, first_difference};
use spec_kit::rings::Rings;
use spec_kit::search::Flood;

use crate::Graph;

/// Beyond this many, only the edges that the search follows are drawn.
const MOST_EDGES: usize = 60;
const MOST_FRAMES: usize = 50;
const LABEL_WIDTH: f32 = 2.0;

pub fn draw(graph: &Graph, query: &[&str], line: &str, picture: &mut Picture) -> Result<(), Fault> {
    let (flood, goal) = graph.search(query)?;
    let path =
        Tokens::new(line).skip(1).map_while(|name| graph.numbers.get(name).copied()).collect_vec();
    let rings = Rings::new(&flood, &graph.names, usize::MAX, &path[..path.len().min(100)]);
    let view = View { graph, flood: &flood, rings };
    view.draw_graph(picture);
    picture.frame(query.join(" "));
    if let Some(goal) = goal {
        let found = flood.order.iter().position(|&vertex| vertex == goal);
        view.draw_search(picture, found.map_or(usize::MAX, |found| found + 1));
        view.draw_path(picture, &path, line);
        return Ok(());
    }
    let mistake = first_difference(line, &graph.answer(query)?);
    view.draw_search(picture, mistake.unwrap_or(usize::MAX));
    match mistake {
        Some(index) => view.mark(picture, flood.order.get(index).copied()),
        None => picture.frame(format!(
            "The queue is empty: {} of {} found",
            flood.order.len(),
            graph.names.len()
        )),
    }
    Ok(())
}

struct View<'a> {
    graph: &'a Graph,
    flood: &'a Flood,
    rings: Rings<'a>,
}

impl View<'_> {
    fn draw_graph(&self, picture: &mut Picture) {
        let Self { graph, flood, rings } = self;
        let apart =
            (0..graph.names.len()).filter(|&vertex| flood.distance(vertex).is_none()).collect_vec();
        picture.scene(rings.size(), rings.size() + if apart.is_empty() { 0.9 } else { 1.7 });
        rings.draw_bands(picture, usize::MAX);
        let shown = rings.rings.iter().flat_map(|(ring, _)| ring).copied().collect_vec();
        let edges = shown.iter().flat_map(|&from| {
            graph.edges[from].iter().filter_map(move |&to| rings.arrow(from, to))
        });
        let edges = edges.take(MOST_EDGES + 1).collect_vec();
        if edges.len() <= MOST_EDGES {
            picture.draw(Shape::group((0.0, 0.0), 1.0, edges).stroke(Colour::Rule, 0.03));
        }
        for vertex in shown {
            picture.draw(rings.badge(vertex, false));
        }
        if !apart.is_empty() {
            picture.draw(self.strip(1, "unreachable", &apart, false));
        }
        picture.draw(rings.badge(flood.order[0], true));
        picture.flash(self.strip(0, "queue", &flood.order[..1], true));
    }

    /// A row of vertices under the rings.
    fn strip(&self, row: usize, label: &str, vertices: &[usize], are_found: bool) -> Shape {
        let room = (self.rings.size() - LABEL_WIDTH) as usize;
        let shown = if vertices.len() > room { room - 1 } else { vertices.len() };
        let place = |index: usize| (LABEL_WIDTH + index as f32 + 0.5, 0.0);
        let tray =
            Shape::rectangle((0.0, -0.36), (self.rings.size(), 0.72), 0.36).fill(Colour::Shade);
        let mut shapes = vec![
            tray,
            Shape::text((LABEL_WIDTH / 2.0, 0.0), 0.22, LABEL_WIDTH, label).fill(Colour::Faint),
        ];
        let badges = vertices[..shown].iter().enumerate();
        shapes.extend(
            badges.map(|(index, &vertex)| self.rings.badge_at(vertex, place(index), are_found)),
        );
        if shown < vertices.len() {
            shapes.push(Shape::text(
                place(shown),
                0.26,
                0.9,
                format!("+{}", vertices.len() - shown),
            ));
        }
        Shape::group((0.0, self.rings.size() + 0.5 + 0.8 * row as f32), 1.0, shapes)
    }

    /// Takes vertices from the queue until `most` have been found.
    fn draw_search(&self, picture: &mut Picture, most: usize) {
        let Self { graph, flood, rings } = self;
        let order = &flood.order[..flood.order.len().min(most)];
        let is_drawn = |vertex: &&usize| rings.place(**vertex).is_some();
        let (mut tail, mut step, steps) = (1, 0, order.iter().filter(is_drawn).count());
        for (head, &vertex) in order.iter().enumerate() {
            if tail >= most {
                break;
            }
            let found = order[tail..]
                .iter()
                .take_while(|&&next| flood.parent(next) == Some(vertex))
                .collect_vec();
            tail += found.len();
            for &&next in found.iter().filter(|&&&next| rings.place(next).is_some()) {
                let arrow = Shape::group((0.0, 0.0), 1.0, rings.arrow(vertex, next));
                picture.draw(arrow.stroke(Colour::Faint, 0.035));
                picture.draw(rings.badge(next, true));
            }
            let Some(at) = rings.place(vertex) else {
                continue;
            };
            step += 1;
            if !picture.samples(step, steps, MOST_FRAMES) {
                continue;
            }
            picture.flash(rings.outline(at).stroke(Colour::Ink, 0.06));
            picture.flash(self.strip(0, "queue", &order[head + 1..tail], true));
            let added = match found.len() {
                0 => "nothing new".to_owned(),
                1..=5 => {
                    format!("add {:.100}", found.iter().map(|&&next| &graph.names[next]).join(", "))
                }
                many => format!("add {}", count(many, "neighbour")),
            };
            picture.frame(format!("Take {:.40} from the queue: {added}", graph.names[vertex]));
        }
    }

    fn draw_path(&self, picture: &mut Picture, path: &[usize], line: &str) {
        let Self { graph, rings, .. } = self;
        let steps = Tokens::new(line).count().saturating_sub(2);
        if line.trim() == "-1" {
            picture.frame("The answer is -1: no path");
        }
        for (index, (&from, &to)) in path.iter().tuple_windows().enumerate() {
            let arrow = Shape::group((0.0, 0.0), 1.0, rings.arrow(from, to));
            if !graph.edges[from].contains(&to) {
                picture.flash(arrow.stroke(Colour::Mistake, 0.07));
                return self.mark(picture, Some(to));
            }
            if picture.samples(index + 1, steps, MOST_FRAMES) {
                picture.draw(arrow.stroke(Colour::Accent, 0.08));
                for at in [from, to].into_iter().filter_map(|vertex| rings.place(vertex)) {
                    picture.draw(rings.outline(at).stroke(Colour::Accent, 0.07));
                }
                let (from, to) = (&graph.names[from], &graph.names[to]);
                picture.frame(format!("Step {} of {steps}: {from:.40} → {to:.40}", index + 1));
            }
        }
    }

    fn mark(&self, picture: &mut Picture, vertex: Option<usize>) {
        if let Some((x, y)) = vertex.and_then(|vertex| self.rings.place(vertex)) {
            picture.flash(self.rings.outline((x, y)).stroke(Colour::Mistake, 0.07));
            picture.flash(cross((x + 0.3, y - 0.3), 0.17));
        }
    }
}
