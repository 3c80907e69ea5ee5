use itertools::Itertools;
use kurbo::{Line, Rect};
use proptest::prelude::any;

use crate::base::output::written;
use crate::base::rng::Rng;
use crate::formula::Cnf;
use crate::game::picture::layout::Layout;
use crate::game::picture::shapes::Figure;
use crate::game::picture::{route, *};
use crate::game::{Game, LabelledGame, Position};
use crate::games::Kind;
use crate::reductions::{Reduction, Target};
use crate::suite::families::hex_board;
use crate::testing::{assert_snapshot, cnfs, for_all, formula, games};

fn diagram(cnf: &Cnf, target: Target, style: Style) -> Diagram {
    target.reduction().build(cnf).diagram(cnf, style)
}

fn assert_apart(boxes: impl Iterator<Item = Rect>, what: &str) {
    let boxes = boxes.sorted_by(|a, b| a.y0.total_cmp(&b.y0)).collect_vec();
    for (index, a) in boxes.iter().enumerate() {
        assert!(
            boxes[index + 1..]
                .iter()
                .take_while(|b| b.y0 < a.y1)
                .all(|b| a.intersect(*b).area() < 0.01),
            "{what} overlap at {a}"
        );
    }
}

fn assert_legible(diagram: &Diagram) {
    let picture = diagram.picture(&Overlay::default());
    let texts = picture
        .shapes()
        .filter(|shape| matches!(shape.figure, Figure::Text { .. }));
    assert_apart(texts.map(|shape| shape.figure.bounds()), "labels");
    assert_apart(
        diagram.layout.nodes.iter().map(|node| node.pill().rect()),
        "vertices",
    );
    assert!(!picture.svg().contains("NaN"));
}

#[test]
fn no_labels_overlap_up_to_six_variables_and_eight_clauses() {
    let long = formula("exists a_rather_long_name forall WWWW exists 東京: (a_rather_long_name | !WWWW | 東京) & !東京 & (WWWW | 東京)").cnf;
    for (&target, style) in Target::ALL
        .iter()
        .cartesian_product([Style::Wide, Style::Sipser])
        .filter(|(target, style)| target.reduction().has_style(*style))
    {
        assert_legible(&diagram(&long, target, style));
        for_all(30, cnfs(6, 8), |cnf| {
            assert_legible(&diagram(&cnf, target, style))
        });
    }
}

#[test]
fn a_gadget_files_game_has_a_box_for_each_variable_and_clause() {
    for name in ["hex", "geography", "edge-geography"] {
        let path = format!(
            "{}/examples/gadgets/{name}.gadgets",
            env!("CARGO_MANIFEST_DIR")
        );
        let gadgets =
            crate::reductions::gadgets::read::read(path.as_ref(), &Default::default()).unwrap();
        for_all(20, cnfs(6, 8), |cnf| {
            let diagram = gadgets.build(&cnf).diagram(&cnf, Style::Wide);
            assert_legible(&diagram);
            assert_apart(
                diagram.layout.frames.iter().map(|frame| frame.rect),
                "boxes",
            );
            assert_eq!(
                diagram.layout.frames.len(),
                cnf.num_variables() + cnf.clauses().len()
            );
        });
    }
}

#[test]
fn any_graph_is_drawn_with_every_vertex_and_edge() {
    for &kind in Kind::ALL.iter().filter(|kind| !kind.is_on_board()) {
        for_all(25, games(kind, 14), |game| {
            let diagram = Diagram::of_game(LabelledGame::bare(game.clone()));
            assert_legible(&diagram);
            let groups = diagram.picture(&Overlay::default()).groups;
            let count = |letter| {
                groups
                    .iter()
                    .filter(|group| group.id.starts_with(letter))
                    .count()
            };
            assert_eq!(
                [count('v'), count('e')],
                [
                    game.num_vertices() + game.sets().concat().len(),
                    game.edges().count() + game.sets().len()
                ]
            );
        });
    }
}

#[test]
fn a_board_shows_the_stones_that_play_has_left_on_it() {
    for kind in [Kind::GoLadder, Kind::HexBoard] {
        for_all(200, (games(kind, 14), any::<u64>()), |(game, seed)| {
            let (mut position, mut rng) = (Position::new(&game), Rng::new(seed));
            while position.winner().is_none() && rng.below(12) > 0 {
                position.play(rng.pick(&position.moves()));
            }
            let overlay = Overlay {
                moves: position.history().collect(),
                ..Overlay::default()
            };
            let picture = Diagram::of_game(LabelledGame::bare(game.clone())).picture(&overlay);
            let (rules, board) = (
                kind.definition().board_game().unwrap(),
                game.board().unwrap(),
            );
            for (x, y) in (0..board.size()).cartesian_product(0..board.size()) {
                let made = rules.move_at(&game, [x, y].into());
                let held = made.map_or(board.at([x, y].into()), |made| position.owner(made));
                let centre = rules.look().centre([x, y].map(f64::from));
                let is_there = |group: &&shapes::Group| {
                    !group.classes.is_empty() && group.shapes[0].figure.bounds().center() == centre
                };
                let topmost = picture.groups.iter().rfind(is_there);
                let shown = topmost.map_or(board.background().map(player_class), |group| {
                    group.classes.get(1).map(String::as_str)
                });
                assert_eq!(shown, held.map(player_class));
            }
        });
    }
}

#[test]
fn a_picture_of_a_board_grows_with_its_side_and_not_its_area() {
    let length = |size: u32| {
        let text =
            format!(r#"{{"game": "hex-board", "size": {size}, "red": [], "free": [[1,1]]}}"#);
        let game: crate::Game = text.parse().unwrap();
        Diagram::of_game(game.0)
            .picture(&Overlay::default())
            .svg()
            .len()
    };
    assert!(length(200) < 12 * length(20) && length(10_000) < 12 * length(1_000));
}

#[test]
fn planar_geography_has_no_crossing() {
    for_all(12, cnfs(3, 3), |cnf| {
        let diagram = diagram(&cnf, Target::PlanarGeography, Style::Wide);
        let mut pieces = Vec::new();
        for (edge, route) in route::routes(&diagram.labelled.game, &diagram.layout)
            .into_iter()
            .enumerate()
        {
            let mut points = Vec::new();
            kurbo::flatten(route.line, 0.5, |step| points.extend(step.end_point()));
            pieces.extend(
                points
                    .windows(2)
                    .map(|ends| (edge, Line::new(ends[0], ends[1]))),
            );
        }
        let parts = |a: Line, b: Line| {
            (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) < -1e-6
        };
        assert!(
            pieces
                .iter()
                .array_combinations()
                .all(|[a, b]| a.0 == b.0 || !(parts(a.1, b.1) && parts(b.1, a.1)))
        );
    });
}

#[test]
fn no_hint_hides_an_arrowhead() {
    let targets = [
        Target::Geography,
        Target::EdgeGeography,
        Target::PlanarGeography,
    ];
    for (target, style) in targets
        .into_iter()
        .cartesian_product([Style::Wide, Style::Sipser])
    {
        for_all(15, cnfs(3, 3), |cnf| {
            let live = Overlay {
                is_live: true,
                ..Overlay::default()
            };
            let picture = diagram(&cnf, target, style).picture(&live);
            let of_class = |class| picture.shapes().filter(move |shape| shape.class == class);
            for (hint, head) in
                of_class("win disc").cartesian_product(of_class("head").collect_vec())
            {
                let (hint, Figure::Path(head)) = (hint.figure.bounds(), &head.figure) else {
                    panic!("a head is a path");
                };
                let mut corners = head.iter().filter_map(|step| step.end_point());
                assert!(
                    corners.all(|at| at.distance(hint.center()) > hint.width() / 2.0),
                    "{target}"
                );
            }
        });
    }
}

#[test]
fn no_wire_comes_near_an_arc_of_a_diamond_but_at_its_own_literal() {
    use kurbo::{ParamCurve, ParamCurveNearest};
    for style in [Style::Wide, Style::Sipser] {
        for_all(15, cnfs(3, 3), |cnf| {
            let Diagram {
                labelled, layout, ..
            } = diagram(&cnf, Target::Geography, style);
            let routes = labelled
                .game
                .edges()
                .zip(route::routes(&labelled.game, &layout));
            let part = |end: u32| layout.nodes[end as usize].part;
            let (arcs, wires): (Vec<_>, Vec<_>) = routes
                .filter(|([_, to], _)| matches!(part(*to), Some(Part::Variable(_))))
                .filter(|([from, to], _)| {
                    part(*from) == part(*to) || matches!(part(*from), Some(Part::Clause(_)))
                })
                .partition(|([from, to], _)| part(*from) == part(*to));
            for ((_, arc), (_, wire)) in arcs.iter().cartesian_product(&wires) {
                let arc = arc.line.segments().next().unwrap();
                for at in (0..=10).map(|tenth| arc.eval(f64::from(tenth) / 10.0)) {
                    let is_clear =
                        |piece: kurbo::PathSeg| piece.nearest(at, 0.1).distance_sq > 36.0;
                    assert!(wire.line.segments().all(is_clear), "{at}");
                }
            }
        });
    }
}

#[test]
fn a_figure_of_planar_geography_closes_its_crossings_and_opens_one() {
    let text = "exists x forall y exists z: (x | y | z) & (!x | y | !z) & (!y | z)";
    let diagram = diagram(&formula(text).cnf, Target::PlanarGeography, Style::Wide);
    let figure = diagram.picture(&Overlay::default());
    assert!(figure.bounds().height() < 1600.0, "{}", figure.bounds());
    assert_eq!(figure.svg().matches(">neck<").count(), 1);
    let is_crossing = |group: &&shapes::Group| group.classes == ["vertex", "crossing"];
    let mut inner = figure.groups.iter().filter(is_crossing).peekable();
    assert!(inner.peek().is_some() && inner.all(|group| group.shapes.is_empty()));
    assert_eq!(diagram.live_svg().matches(">neck<").count(), 0);
}

#[test]
fn a_board_is_known_by_its_graph_alone_and_its_neighbours_touch() {
    for side in 2..8 {
        let game = hex_board(side, 1, &mut Rng::new(1))
            .0
            .shuffled(side as u64)
            .0;
        let layout = Layout::of_game(&LabelledGame::bare(game.clone()));
        let cells = |edge: [u32; 2]| edge.map(|end| &layout.nodes[end as usize]);
        let inner = game.edges().map(cells).filter(|ends| {
            ends.iter()
                .all(|node| matches!(node.outline, layout::Outline::Hexagon))
        });
        let gaps = inner
            .map(|[a, b]| a.centre.distance(b.centre).round() as u32)
            .collect_vec();
        assert_eq!(gaps, vec![48; (side - 1) * (3 * side - 1)]);
        let damaged = Game::new(
            Kind::Hex.definition(),
            game.num_vertices(),
            game.edges().skip(1).collect_vec(),
            game.setup().clone(),
        )
        .unwrap();
        assert!(
            Layout::of_game(&LabelledGame::bare(damaged))
                .red_sides
                .is_empty()
        );
    }
}

#[test]
fn names_stay_text() {
    let name = r#"</text>&"\%東é"#;
    let game = hex_board(1, 0, &mut Rng::new(1)).0;
    let mut diagram = Diagram::of_game(LabelledGame {
        labels: Some(vec![name.to_owned(); 3].into()),
        ..LabelledGame::bare(game)
    });
    diagram.title = name.to_owned();
    let picture = diagram.picture(&Overlay::default());
    assert_eq!(
        picture
            .svg()
            .matches(r"&lt;/text&gt;&amp;&quot;\%東é")
            .count(),
        8
    );
    assert_eq!(
        crate::base::output::latex_text(r"\%é東"),
        r"${\backslash}${\%{}}\'{e}\otherscript{東}{6771}"
    );
    assert!(!written(|out| Medium::Tikz.write(&picture, out)).contains(name));
}

#[test]
fn the_textbook_layout_stays_as_it_was_reviewed() {
    let diagram = diagram(
        &formula("forall x exists y: x <-> y").cnf,
        Target::Geography,
        Style::Sipser,
    );
    assert_snapshot("sipser", &diagram.picture(&Overlay::default()).svg());
}
