//! The graph readers, held to the tools that define the formats. These need Graphviz and nauty.

mod common;

use common::Desk;
use itertools::Itertools;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

/// Writes random text by the grammar of DOT.
struct Author {
    rng: ChaCha8Rng,
    is_strict: bool,
    edge_sign: &'static str,
}

impl Author {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn several(
        &mut self,
        least: usize,
        most: usize,
        between: &str,
        mut one: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..least + self.below(most - least + 1))
            .map(|_| one(self))
            .join(between)
    }

    fn vertex(&mut self) -> String {
        let name = self.one_of(&[
            "a",
            "\"a\"",
            "<a>",
            "A",
            "b",
            "c",
            "ab",
            "\"a\" + \"b\"",
            "\"a\\\nb\"",
            "\"a\\b\"",
            "\"a\\\\b\"",
            "\"a\\\\\"",
            "\"a\\\"\"",
            "\"node\"",
            "nodes",
            "é",
            "_1",
            "1",
            "01",
            "1.",
            "-.5",
            "\"1\"",
            "2x",
            "<<i>a</i>>",
            "\"&amp;\"",
            "\"&\"",
            "\"// {\"",
        ]);
        format!(
            "{name}{}",
            self.one_of(&[
                "",
                "",
                "",
                "",
                ":p",
                ":\"p q\":nw",
                " /* -> */",
                " // }\n",
                "\n# }\n"
            ])
        )
    }

    fn attributes(&mut self, least: usize) -> String {
        let assignment = |author: &mut Self| {
            // With keys, Graphviz lets parallel edges into a strict graph by way of subgraphs.
            let key = if author.is_strict {
                "x=1"
            } else {
                author.one_of(&["key=k", "key=\"l\""])
            };
            let choices = [
                "stone=red",
                "stone=\"blue\"",
                "stone=\"\"",
                "color=\"]\"",
                "tip=<<b>;</b>>",
                key,
            ];
            format!(
                "{}{}",
                author.one_of(&choices),
                author.one_of(&[" ", ",", ";"])
            )
        };
        self.several(least, 2, "", |author| {
            format!("[{}]", author.several(0, 2, "", assignment))
        })
    }

    fn side(&mut self, depth: usize) -> String {
        if depth == 0 || self.below(3) > 0 {
            return self.several(1, 2, ", ", Self::vertex);
        }
        let heading = self.one_of(&["", "subgraph", "subgraph s", "SubGraph \"s\"", "subgraph t"]);
        format!("{heading} {}", self.body(depth - 1))
    }

    fn statement(&mut self, depth: usize) -> String {
        let statement = match self.below(8) {
            0 => format!(
                "{} {}",
                self.one_of(&["edge", "EDGE", "graph"]),
                self.attributes(1)
            ),
            1 => self
                .one_of(&["rank=same", "format=svg", "node [shape=box]"])
                .to_owned(),
            2 => self.side(depth),
            _ => {
                let chain = self.several(2, 3, self.edge_sign, |author| author.side(depth));
                // A name that splits ends the statement, so the attributes may fall to a vertex.
                if chain.contains("2x") {
                    chain
                } else {
                    chain + &self.attributes(0)
                }
            }
        };
        statement + self.one_of(&[";", "\n", " ; "])
    }

    fn body(&mut self, depth: usize) -> String {
        format!(
            "{{ {} }}",
            self.several(0, 5, " ", |author| author.statement(depth))
        )
    }
}

/// A line for each vertex and each edge, as the script for `gvpr` prints them.
fn described(game: &Value) -> Vec<String> {
    let name = |vertex: &Value| {
        game["labels"][vertex.as_u64().unwrap() as usize]
            .as_str()
            .unwrap()
    };
    let vertices = game["labels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|label| label.as_str().unwrap().to_owned());
    let edges = game["edges"]
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
        .map(|(index, ends)| {
            let has = |colour: &&str| {
                game[colour]
                    .as_array()
                    .is_some_and(|stones| stones.contains(&index.into()))
            };
            format!(
                "{}|{}|{}",
                name(&ends[0]),
                name(&ends[1]),
                ["blue", "red"].into_iter().find(has).unwrap_or("")
            )
        });
    vertices.chain(edges).sorted().collect()
}

#[test]
#[ignore = "needs Graphviz"]
fn peer_gvpr_reads_random_dot_as_we_do() {
    let (desk, mut edges) = (Desk::new(), 0);
    desk.write(
        "script",
        r#"N { print($.name) } E { print($.tail.name, "|", $.head.name, "|", aget($, "stone")) }"#,
    );
    for seed in 0..300 {
        let (kind, edge_sign, game) = if seed % 2 == 0 {
            ("digraph", " -> ", "directed-edge-hex")
        } else {
            ("graph", " -- ", "edge-hex")
        };
        let mut author = Author {
            rng: ChaCha8Rng::seed_from_u64(seed),
            is_strict: seed % 3 == 0,
            edge_sign,
        };
        let statements = author.several(1, 6, " ", |author| author.statement(3));
        let text = format!(
            "{} {kind} {{ s t {statements} }}",
            if author.is_strict { "strict" } else { "" }
        );
        desk.write("f.dot", &text);
        let ours = desk.run(&format!(
            "compile f.dot --game {game} --source s --target t --to {game}"
        ));
        assert_eq!(ours.code, 0, "{text}\n{ours:?}");
        let theirs = desk.sh("gvpr -f script f.dot").exits(0).out;
        assert_eq!(
            described(&ours.json()),
            theirs.lines().sorted().collect_vec(),
            "{text}"
        );
        edges += ours.json()["edges"].as_array().unwrap().len();
    }
    assert!(edges > 3000);
}

#[test]
#[ignore = "needs nauty"]
fn peer_nauty_lists_the_same_edges_at_every_size() {
    let desk = Desk::new();
    for vertices in [1, 2, 3, 4, 8, 16, 17, 36, 60, 62, 63, 64, 300] {
        for (dialect, game) in [
            ("g", "undirected-geography"),
            ("s", "undirected-geography"),
            ("z", "geography"),
        ] {
            desk.sh(&format!(
                "nauty-genrang -{dialect} -P1/3 -S{vertices} {vertices} 1 > f"
            ))
            .exits(0);
            let listed = desk.sh("nauty-listg -eq -l0 f").exits(0).out;
            let mut theirs = listed
                .split_whitespace()
                .map(|number| number.parse::<u64>().unwrap())
                .tuples();
            let ours = desk
                .run(&format!("compile f --game {game} --start 0 --to {game}"))
                .exits(0)
                .json();
            let edges: Vec<(u64, u64)> = serde_json::from_value(ours["edges"].clone()).unwrap();
            assert_eq!(
                theirs.next(),
                Some((ours["num_vertices"].as_u64().unwrap(), edges.len() as u64))
            );
            assert_eq!(
                edges.into_iter().sorted().collect_vec(),
                theirs.sorted().collect_vec()
            );
        }
    }
}
