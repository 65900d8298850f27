//! The words in a fragment of HTML, for showing a site's message in a terminal.

use scraper::{ElementRef, Html, Node};

const BLOCKS: [&str; 5] = ["br", "div", "h1", "p", "title"];

/// The text of a page or of a part of one.
pub fn text(html: &str) -> String {
    words(parse(html).root_element())
}

/// The text of the first `<pre>` element.
pub fn preformatted(html: &str) -> Option<String> {
    let page = parse(html);
    let mut elements = page.root_element().descendent_elements();
    elements.find(|element| element.value().name() == "pre").map(words)
}

/// Only its start: no more is shown, and deep nesting takes quadratic time.
fn parse(html: &str) -> Html {
    Html::parse_fragment(&judge_text::shorten(html, 100_000))
}

fn words(element: ElementRef) -> String {
    let pieces = element.descendants().filter_map(|node| match node.value() {
        Node::Element(element) => BLOCKS.contains(&element.name()).then_some("\n"),
        Node::Text(text) => {
            let parent = node.parent()?.value().as_element()?.name();
            (!["script", "style"].contains(&parent)).then_some(&**text)
        }
        _ => None,
    });
    pieces.collect()
}

#[test]
fn compiler_output_reads_as_the_compiler_wrote_it() {
    let page = "<h3>Output</h3><pre class=\"a\">Vec&lt;&amp;&#039;a <b>T</b>&#x3e; \
        &amp;lt; 1 < 2 && x</pre><pre>second</pre>";
    assert_eq!(preformatted(page).unwrap(), "Vec<&'a T> &lt; 1 < 2 && x");
    assert_eq!(text("a<script>b</script><p>c"), "a\nc");
}
