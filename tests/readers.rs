//! Graphs as other tools write them are read rightly, or refused by name.

mod common;

use common::{Desk, ROOT, Run, board};
use itertools::Itertools;
use serde_json::{Value, json};

/// Reads a graph as geography from `start`, and writes it as JSON.
fn converted(text: impl AsRef<[u8]>, start: &str, flags: &str) -> Run {
    let desk = Desk::new();
    desk.write("f", text);
    desk.run(&format!(
        "compile f --game geography --start '{start}' --to geography {flags}"
    ))
}

fn arcs(text: &str, start: &str) -> String {
    let game = converted(text, start, "").exits(0).json();
    let name = |end: &Value| {
        game["labels"][end.as_u64().unwrap() as usize]
            .as_str()
            .map_or(end.to_string(), String::from)
    };
    game["edges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|edge| format!("{}>{}", name(&edge[0]), name(&edge[1])))
        .join(" ")
}

fn graphml(keys: &str, direction: &str, body: &str) -> String {
    format!("<graphml>{keys}<graph edgedefault='{direction}'>{body}</graph></graphml>")
}

#[test]
fn every_row_of_the_index_holds() {
    let (desk, index) = (
        Desk::new(),
        std::fs::read_to_string(format!("{ROOT}/tests/cases/graphs/INDEX.tsv")).unwrap(),
    );
    for row in index.lines().skip(1) {
        let (file, flags, answer) = row.split('\t').collect_tuple().unwrap();
        let run = desk.run(&format!(
            "solve \"$ROOT/tests/cases/graphs/{file}\" {flags}"
        ));
        let code = if answer.starts_with("true") { 10 } else { 20 };
        let is_refused = run.code == 2 && run.err.contains(&format!("{file}:"));
        assert!(
            run.code == code || (is_refused && answer.ends_with("refused")),
            "{file}: {run:?}"
        );
    }
}

#[test]
fn dot_means_what_it_means_to_graphviz() {
    for (text, expected) in [
        (
            "digraph { a -> {c b} -> subgraph { d:p:nw, e } }",
            "a>c a>b c>d c>e b>d b>e",
        ),
        (
            "digraph { subgraph s { b {c} } a -> subgraph s { d } { subgraph s {} -> a } }",
            "a>b a>c a>d",
        ),
        (
            "strict digraph { a -> b -> a -> b; a -> a; a -> a }",
            "a>b b>a a>a",
        ),
        (
            "digraph { a -> b [key=1] a -> b [key=1] a -> b }",
            "a>b a>b",
        ),
        (
            r#"digraph { "a" -> "b" + "c"; <bc> -> "x\y"; "x\\y" -> "q\"" }"#,
            r#"a>bc bc>x\y x\\y>q""#,
        ),
        (
            r#"DiGraph { Node [label="\N!"] a -> b; b [label=<<b>B</b><br/>&amp;>] }"#,
            "a!>B &",
        ),
        (
            "digraph { node [label=\"\"] { game=chess } format=svg a -> -.5 }",
            "a>-.5",
        ),
    ] {
        assert_eq!(arcs(text, "a"), expected, "{text}");
    }
    converted("digraph { a -> b [dir=back] }", "a", "")
        .exits(0)
        .says("`dir` only moves arrowheads");
    assert_eq!(
        converted("digraph { 0 [name=x] 1 [name=y] }", "y", "").json()["start"],
        1
    );
    converted("digraph { a -> 2nd }", "a", "")
        .exits(0)
        .says("splits `2nd`");
}

#[test]
fn stones_come_from_defaults_and_columns() {
    let desk = Desk::new();
    let keys = "<key id='k' for='edge' attr.name='stone'><default>red</default></key>";
    let body = "<node id='s'/><node id='t'/><edge source='s' target='t'><data key='k'/></edge>\
                <edge source='s' target='t'/><edge source='s' target='t'><data key='k'> blue </data></edge>";
    for text in [
        "graph { s -- t; { edge [stone=red] s -- t [key=k] } edge [stone=blue] s -- t; t -- s [key=k] }",
        &graphml(keys, "undirected", body),
        "from,to,stone\ns,t,\ns,t,red\ns,t,blue",
        "s t {}\ns t {'note': \"it's, 'stone': 'blue'\", 'stone': 'red'}\ns t {'stone': 'blue', 'at': (1, 2)}",
    ] {
        desk.write("f", text);
        let game = desk
            .run("compile f --game edge-hex --source s --target t --to edge-hex")
            .exits(0)
            .json();
        assert_eq!(
            (&game["red"], &game["blue"]),
            (&json!([1]), &json!([2])),
            "{text}"
        );
    }
    desk.write("f", "graph { t -- s [stone=red] }");
    let game = desk
        .run("compile f --game directed-edge-hex --source s --target t --to directed-edge-hex")
        .json();
    assert_eq!(game["red"], json!([0, 1]));
}

#[test]
fn graphml_follows_its_schema() {
    let nodes = "<node id='a'/><node id='b'/><node id='c'/>";
    let mixed = format!(
        "<edge source='a' target='b' directed='0'/>{nodes}<edge source='b' target='c' directed=' 1'/>"
    );
    for direction in ["directed", "undirected"] {
        assert_eq!(arcs(&graphml("", direction, &mixed), "a"), "a>b b>c b>a");
    }
    let nested = "<node id='a'><port name='p'><data key='label'>no</data></port><graph edgedefault='undirected'>\
                  <node id='b'/><edge source='a' target='b'/></graph><data key='label'>A&#38;<![CDATA[<]]></data></node>";
    assert_eq!(arcs(&graphml("", "directed", nested), "a"), "A&<>b b>A&<");

    // igraph makes up the ids, so its names go first.
    let named =
        "<node id='n0'><data key='k'>n1</data></node><node id='n1'><data key='k'>n2</data></node>";
    let igraph = graphml(
        "<key id='k' for='node' attr.name='name'/>",
        "directed",
        named,
    );
    assert_eq!(converted(igraph, "n1", "").json()["start"], 0);
}

#[test]
fn columns_and_first_lines_are_obeyed() {
    for (text, expected) in [
        (
            "Source,Target,Type\n1,2,Directed\n2,3,Undirected",
            "1>2 2>3 3>2",
        ),
        ("from;to;directed\n1;2;FALSE", "1>2 2>1"),
        ("start_time,end_time,toNode,fromNode\n7,8,2,1", "1>2"),
        ("\tsource\ttarget\n0\t1\t2\n1\t2\t3", "1>2 2>3"),
        ("1,2,{'a': 1, 'b': 2}\n2,3,{}", "1>2 2>3"),
        ("1 2 # one, two\n2 3", "1>2 2>3"),
        ("# 1\n1 2\n# 2\n2 3", "1>2 2>3"),
        ("1 --> 2\n2 --> 3", "1>2 2>3"),
        ("% sym unweighted\n% 1 2 2\n1 2", "1>2 2>1"),
        ("0 1 5\n1 2 3\n2 0 1", "0>1 1>2 2>0"),
        (
            "%%MatrixMarket matrix coordinate real symmetric\n%\n3 3 2\n2 1 1e0\n3 3 1",
            "2>1 3>3 1>2",
        ),
        ("&DI?AO?", "0>2 0>4 3>1 3>4"),
        (":Fa@x^", "0>1 0>2 1>2 5>6 1>0 2>0 2>1 6>5"),
    ] {
        assert_eq!(arcs(text, "1"), expected, "{text}");
    }
    assert_eq!(arcs(&format!("{{_{}", "?".repeat(294)), "59"), "0>1 1>0");
}

#[test]
fn a_comment_or_a_title_says_whether_the_graph_is_directed() {
    let undirected = [
        "# undirected",
        "# directed: false",
        "# type: undirected",
        "# not directed",
        "% is_directed = False",
        "// This is an UNDIRECTED graph of roads.",
        "# 2 nodes, 1 edge, non-directed",
        "# Undirected graph: directed.txt",
        "Undirected graph\nfrom,to",
        "from,to\n# undirected",
    ];
    for top in undirected {
        let text = format!("{top}\na,b\nb,c");
        assert_eq!(arcs(&text, "a"), "a>b b>c b>a c>b", "{top}");
    }
    for top in ["# directed", "# undirected: no", "# not undirected"] {
        let text = format!("{top}\na,b");
        assert_eq!(arcs(&text, "a"), "a>b", "{top}");
        assert_eq!(converted(&text, "a", "").err, "", "{top}");
    }
    for (text, warning) in [
        ("# made from an undirected graph\na,b", "is not obeyed"),
        ("# from,to,undirected\na,b,0", "is not obeyed"),
        ("a,b\n# undirected", "is not obeyed"),
        ("from,to,type\na,b,road", "the type `road`"),
    ] {
        assert_eq!(arcs(text, "a"), "a>b", "{text}");
        converted(text, "a", "").says(warning);
    }
}

#[test]
fn edges_that_resemble_something_else_can_be_read() {
    for (text, expected) in [
        ("from,to,x,y\n0,0,1,0\n1,0,0,1\n2,1,0,0", "0>0 1>0 2>1"),
        ("0 1 1 1990\n1 2 1 1991\n2 0 1 1992", "0>1 1>2 2>0"),
        ("0 1 1\n1 0 1", "0>1 1>0"),
        ("from,to,bearing\n0,1,north", "0>1"),
        ("Source,Target,Type,Kind\n0,1,Directed,road", "0>1"),
    ] {
        assert_eq!(arcs(text, "1"), expected, "{text}");
    }
}

#[test]
fn a_word_list_has_the_comments_of_any_table() {
    for text in [
        "sep=,\nlima\nathens",
        "sep=;\r\nlima;athens;oslo",
        "% cities\n// and towns\nlima\nathens",
    ] {
        assert_eq!(arcs(text, "lima"), "lima>athens", "{text}");
        let labels = &converted(text, "lima", "").json()["labels"];
        assert_eq!(labels[0], "lima", "{text}");
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let sparse = "%%MatrixMarket matrix coordinate integer general\n";
    let cases: &[(&str, &str)] = &[
        ("digraph { a } digraph { b }", "more than one graph"),
        ("graph { a -> b }", "since this is a graph"),
        ("digraph { a -> \"b }", "never closed"),
        ("digraph { a -> b\u{fffd} }", "not UTF-8"),
        (
            &graphml("", "directed", "<node id='\u{fffd}'/>"),
            "not UTF-8",
        ),
        (
            &graphml("", "directed", "<node id='a'/><node id='a'/>"),
            "two nodes",
        ),
        (&graphml("", "directed", "<hyperedge/>"), "hyperedges"),
        (&graphml("", "directed", "<edges/>"), "no element `edges`"),
        (&graphml("", "both", ""), "`edgedefault`"),
        ("<?xml version='1.0'?><gexf/>", "`gexf`"),
        ("#positions\na \u{fffd}", "not UTF-8"),
        ("0 1\n0 0", "adjacency matrix"),
        ("0,2,5\n1,0,0\n0,7,0", "adjacency matrix"),
        (";a;b\na;0;1\nb;0;0", "adjacency matrix"),
        ("0,1,2\n0,1,1\n0,0,1\n0,0,0", "adjacency matrix"),
        ("0,0,1,0\n1,0,0,1\n2,1,0,0", "adjacency matrix"),
        ("a 0 1\nb 1 0", "adjacency matrix"),
        ("3\na,0,2,0\nb,0,0,5\nc,7,0,0", "adjacency matrix"),
        (
            "# directed\na b\n# undirected\nb c",
            "both directed and undirected",
        ),
        ("Source,Target,Type\na,b,Undirectd", "not `Undirectd`"),
        (
            "from,to,type\na,b,both ways\nb,c,directed",
            "not `both ways`",
        ),
        ("from,to,direction\na,b,north", "rename it"),
        ("from,to,mutual\na,b,friends", "rename it"),
        ("3 3 2\n1 2\n2 3", "--header"),
        ("a,b\nb,c\nc,a\nc d", "another separator"),
        ("a,b\n#REF!,c", "spreadsheet"),
        ("1 2\n2.0 3", "one vertex or two"),
        ("1 -> 2 -> 3", "two ends"),
        ("a -> b [color=red]", "more than a name"),
        ("a,b,1,Undirected", "no name"),
        ("from,to,direction\na,b,back", "`back`"),
        ("from,to,multiplicity\na,b,2", "multiplicity"),
        ("# target source\na b", "may be a heading"),
        ("from to\n1 5 6\n2 6 7", "count of the rows"),
        ("% bip unweighted\n1 1", "bipartite"),
        ("graph [\n node [\n id 0\n ]\n]", "GML"),
        ("*Vertices 2\n*Arcs\n1 2", "Pajek"),
        ("1 Oslo\n2 Rome\n#\n1 2", "TGF"),
        ("# a\nb\n# b\nc", "LGL"),
        ("# 0\n1 4\n# 1\n2 5", "LGL"),
        (&format!("{sparse}2 3 0"), "square"),
        (&format!("{sparse}2 2 2\n1 2 1"), "number of entries"),
        (&format!("{sparse}2 2 1\n1 2 0"), "an entry of 0"),
        (&format!("{sparse}2 2 2\n1 2 1\n1 2 1"), "twice"),
        (
            "%%MatrixMarket matrix array real general\n1 1\n0",
            "`array`",
        ),
    ];
    for (text, cause) in cases {
        converted(text, "a", "").exits(2).says("f:").says(cause);
    }
}

#[test]
fn short_files_do_not_get_round_the_limits() {
    let nested = |depth| {
        format!(
            "digraph {{ a -> {} b {} }}",
            "{".repeat(depth),
            "}".repeat(depth)
        )
    };
    converted(nested(10_001), "a", "")
        .exits(2)
        .says("--max-nesting");
    assert_eq!(
        converted(nested(200_000), "a", "--max-nesting 200000").json()["edges"],
        json!([[0, 1]])
    );

    let square = |side| format!("digraph {{ {{{0}}} -> {{{0}}} }}", (0..side).join(" "));
    converted(square(100_000), "0", "")
        .exits(2)
        .says("10000000000 edges");
    converted(square(100), "0", "--max-vertices 1000")
        .exits(2)
        .says("--max-vertices");
    converted(square(1000), "0", "--max-input 1")
        .exits(2)
        .says("--max-input");
    let labels = format!(
        "digraph {{ node [label={}] {} }}",
        "x".repeat(10_000),
        (0..1000).join(" ")
    );
    converted(labels, "0", "--max-input 1")
        .exits(2)
        .says("the labels");
    converted(":~~~~~~~~", "0", "")
        .exits(2)
        .says("--max-vertices");
}

const LABELS: [&str; 8] = [
    "",
    "tab\there",
    "two\nlines\r",
    "\\N \\t \\",
    "&amp; &lt; <b>",
    "\"東\"",
    "esc\u{1b}",
    " 0 ",
];

#[test]
fn released_labels_still_read_and_tabs_and_newlines_survive() {
    let desk = Desk::new();
    let labels = |file: &str| {
        desk.run(&format!("compile {file} --to hex"))
            .exits(0)
            .json()["labels"]
            .clone()
    };
    assert_eq!(labels("$ROOT/tests/format-1/labels.dot"), json!(LABELS));
    // That GraphML spells out its control characters, and nothing marks them as escapes.
    let spelt = LABELS.map(|label| {
        label
            .replace('\t', "\\t")
            .replace('\n', "\\n")
            .replace('\r', "\\r")
    });
    assert_eq!(
        labels("$ROOT/tests/format-1/labels.graphml"),
        json!(spelt.map(|label| label.replace('\u{1b}', "\\u{1b}")))
    );
    for file in ["again.dot", "again.graphml"] {
        desk.run(&format!(
            "compile $ROOT/tests/format-1/labels.dot --to hex -o {file}"
        ))
        .exits(0);
        assert_eq!(labels(file).as_array().unwrap()[..6], LABELS[..6]);
    }
}

#[test]
fn positions_are_written_in_the_grid_form_and_keep_their_names() {
    let desk = Desk::new();
    let sample = std::fs::read_to_string(format!("{ROOT}/tests/format-1/board.pg")).unwrap();
    assert!(sample.starts_with("#blackinitials\na1\nb1\n#whiteinitials\n#times"));
    assert_eq!(
        desk.run("compile $ROOT/tests/format-1/board.pg --to hex --format pg")
            .out,
        sample
    );

    let game = |file: &str| {
        desk.run(&format!("compile {file} --to hex"))
            .exits(0)
            .json()
    };
    let (mut original, both) = (
        game("$ROOT/tests/format-1/labels.dot"),
        game("$ROOT/tests/format-1/both-forms.pg"),
    );
    original["labels"] = json!(["v0", "v1", "v2", "v3", "v4", "\"東\"", "v6", "v7"]);
    assert_eq!(both, original);
    desk.run("compile $ROOT/tests/format-1/labels.dot --to hex -o f.pg")
        .exits(0);
    assert_eq!(game("f.pg"), original);
    desk.write("f.pg", desk.read("f.pg") + "v0 v1\n");
    desk.run("solve f.pg")
        .exits(2)
        .says("differ from #neighbours");

    desk.write("large.json", board(300, "", "", "red"));
    desk.run("compile large.json --to hex -o large.pg").exits(0);
    desk.run("compile large.pg --to hex --size-only")
        .says("90002 vertices, 269401 edges");
}

#[test]
fn a_position_without_proper_borders_is_written_too() {
    let desk = Desk::new();
    for (edges, code) in [("s -- t; s -- a", 10), ("s -- a; t", 20)] {
        desk.write("f", format!("graph {{ {edges} }}"));
        desk.run("compile f --source s --target t --to hex -o f.pg")
            .exits(0);
        assert!(desk.read("f.pg").starts_with("#blackinitials\ns\nt\n"));
        desk.run("solve f.pg").exits(code);
    }
}
