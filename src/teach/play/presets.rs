//! The games that the page offers ready-made.

use serde::Serialize;

use super::source::{Origin, Source};
use crate::game::picture::Style;
use crate::games::Kind;
#[cfg(feature = "tangled")]
use crate::games::tangled;
use crate::reductions::Target;

const DIRECTED: [Kind; 2] = [Kind::Geography, Kind::EdgeGeography];
const UNDIRECTED: [Kind; 2] = [Kind::UndirectedGeography, Kind::UndirectedEdgeGeography];

#[derive(Clone, Serialize)]
pub(super) struct Preset {
    name: &'static str,
    games: Vec<&'static str>,
    source: Source,
}

fn formula_preset(name: &'static str, source: Source) -> Preset {
    Preset {
        name,
        games: Target::ALL.iter().map(|target| target.name()).collect(),
        source,
    }
}

fn preset(name: &'static str, kinds: &[Kind], source: Source) -> Preset {
    Preset {
        name,
        games: kinds.iter().map(|kind| kind.name()).collect(),
        source: Source {
            game: kinds[0].to_string(),
            ..source
        },
    }
}

fn with_gadgets(name: &'static str, kind: Kind, gadgets: &str) -> Preset {
    let source = Source {
        gadgets: Some(gadgets.to_owned()),
        ..Source::text(Origin::Formula, "", "forall x exists y:\n  x <-> y")
    };
    preset(name, &[kind], source)
}

#[cfg(feature = "tangled")]
fn tangled_preset(name: &'static str, origin: Origin) -> Preset {
    Preset {
        name,
        games: tangled::Board::names().collect(),
        source: Source::new(origin, "k3"),
    }
}

/// The first is the one that the page opens with.
pub(super) fn presets(given: Option<Source>) -> Vec<Preset> {
    let formula =
        |name, text| formula_preset(name, Source::formula(text, Target::Hex, Style::Wide));
    let graph = |text| Source::text(Origin::Graph, "", text);
    let random = Source {
        size: Some(10),
        seed: Some(1),
        ..Source::new(Origin::Random, "")
    };
    let given = given.map(|source| match (source.kind(), source.reduction()) {
        (Ok(kind), _) if source.origin == Origin::Graph => preset("Your game", &[kind], source),
        (_, Ok(reduction)) if source.gadgets.is_some() => Preset {
            name: "Your formula and gadgets",
            games: vec![reduction.target().name()],
            source,
        },
        _ => formula_preset("Your formula", source),
    });
    // Geography comes first, since its random graphs make the best games.
    let all_with_direction = |first: &[Kind], is_directed: bool| -> Vec<Kind> {
        let others = Kind::ALL
            .iter()
            .filter(|kind| !kind.is_on_board())
            .filter(|kind| kind.is_directed() == is_directed && !first.contains(kind));
        first.iter().chain(others).copied().collect()
    };
    let cities = include_str!("../../../examples/cities.words");
    let gadget = "digraph {\n  A -> B -> D -> E -> G -> H -> A\n  \
                  A -> C -> D -> F -> G\n  C -> F -> B\n}";
    let board = Source {
        size: Some(4),
        ..Source::new(Origin::Board, "")
    };
    let built_in = [
        formula("Formula: y copies x", "forall x exists y:\n  x <-> y"),
        formula("Formula: x must guess y", "exists x forall y:\n  x <-> y"),
        formula(
            "Formula: three variables",
            "exists x forall y exists z:\n  (x | y | z) & (!x | y | !z) & (!y | z)",
        ),
        with_gadgets(
            "Your own reduction to geography",
            Kind::Geography,
            include_str!("../../../examples/gadgets/geography.gadgets"),
        ),
        with_gadgets(
            "Your own reduction to Hex",
            Kind::Hex,
            include_str!("../../../examples/gadgets/hex.gadgets"),
        ),
        preset(
            "Word list: cities, or yours",
            &DIRECTED,
            Source::text(Origin::Words, "", cities),
        ),
        preset("Geography: a gadget", &DIRECTED, graph(gadget)),
        preset(
            "Undirected: a path of 6",
            &UNDIRECTED,
            graph("graph { A -- B -- C -- D -- E -- F }"),
        ),
        preset(
            "Undirected: a path of 7",
            &UNDIRECTED,
            graph("graph { A -- B -- C -- D -- E -- F -- G }"),
        ),
        preset(
            "Undirected: two triangles",
            &UNDIRECTED,
            graph("graph {\n  A -- B -- C -- A\n  C -- D -- E -- F -- D\n  F -- G\n}"),
        ),
        preset(
            "Random directed graph",
            &all_with_direction(&DIRECTED, true),
            random.clone(),
        ),
        preset(
            "Random undirected graph",
            &all_with_direction(&UNDIRECTED, false),
            random,
        ),
        preset(
            "Maker–Breaker: tic-tac-toe",
            &[Kind::MakerBreaker],
            graph(include_str!("../../../examples/tic-tac-toe.json")),
        ),
        preset("Hex board", &[Kind::Hex], board),
        preset(
            "Hex on 8 vertices",
            &[Kind::Hex, Kind::EdgeHex],
            graph(include_str!("../../../examples/eight-vertices.dot")),
        ),
        preset(
            "Hex: a record in SGF, or yours",
            &[Kind::HexBoard],
            graph(include_str!("../../../examples/hex-game.sgf")),
        ),
        preset(
            "Go: a ladder in SGF, or yours",
            &[Kind::GoLadder],
            Source {
                prey: Some(String::new()),
                ..graph(include_str!("../../../examples/ladder.sgf"))
            },
        ),
        #[cfg(feature = "tangled")]
        tangled_preset("Tangled: claim a vertex", Origin::Tangled),
        #[cfg(feature = "tangled")]
        tangled_preset("Tangled: fixed vertices", Origin::FixedTangled),
    ];
    given.into_iter().chain(built_in).collect()
}
