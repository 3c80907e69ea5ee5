use itertools::Itertools;
use proptest::prelude::*;

use super::plan::{Plan, all_sizes, total};
use super::search::Judge;
use super::small_board::SmallBoard;
use super::trials::Lessons;
use super::*;
use crate::base::rng::Rng;
use crate::game::search::Engine;
use crate::game::{Game, Vertex, graph};
use crate::games::Kind;
use crate::reductions::gadgets::End;
use crate::testing::*;

/// The built-in gadgets of Hex without their claims, and with one of them as a hole.
fn hex_with_hole(slot: Slot) -> gadgets::Sketch {
    let lines = include_str!("../../examples/gadgets/hex.gadgets").lines();
    let sketch =
        read::parse_sketch(&lines.filter(|line| !line.starts_with("claim")).join("\n")).unwrap();
    let number = sketch
        .gadgets
        .all()
        .iter()
        .position(|gadget| gadget.slots == [slot]);
    opened(&sketch, number.unwrap()).unwrap()
}

fn plan_of(sketch: &gadgets::Sketch, vertices: usize) -> Plan {
    let sizes = all_sizes(sketch, None).find(|sizes| total(sizes) == vertices);
    Plan::new(sketch, &sizes.unwrap())
}

#[test]
fn the_small_solver_agrees_with_the_real_one() {
    let wins = std::cell::Cell::new(0);
    for_all(
        3000,
        (3..16usize, 0..30usize, any::<u64>()),
        |(vertices, edges, seed)| {
            let rng = &mut Rng::new(seed);
            let edges = (0..edges).map(|_| [(); 2].map(|()| rng.below(vertices) as Vertex));
            let edges = edges.filter(|[a, b]| a + b != 1).collect_vec();
            let small = SmallBoard::new(vertices, edges.iter().copied())
                .unwrap()
                .blue_wins(usize::MAX);
            let game = Game::marking_first(Kind::Hex.definition(), graph(vertices, edges));
            assert_eq!(small, Some(answer(&game, Engine::Auto)));
            wins.set(wins.get() + u32::from(small == Some(true)));
        },
    );
    assert!((500..2500).contains(&wins.get()), "{wins:?}");
}

#[test]
fn symmetry_leaves_a_candidate_of_every_shape() {
    let plan = plan_of(&hex_with_hole(Slot::Forall), 6);
    let (hole, dropped) = (&plan.holes[0], std::cell::Cell::new(0));
    for_all(
        300,
        prop::collection::vec(any::<bool>(), plan.num_bits()),
        |bits| {
            let edges = plan.edges(hole, &bits);
            let is_kept = |(literals, others): (Vec<usize>, Vec<usize>)| {
                let order = [vec![0], literals, others].concat();
                let moved = |end| match end {
                    End::Own(vertex) => End::Own(order[vertex]),
                    other => other,
                };
                let possible = plan
                    .gadget(hole)
                    .edges
                    .iter()
                    .map(|edge| edge.ends.map(moved));
                let renamed = possible
                    .map(|[a, b]| edges.contains(&[a, b]) || edges.contains(&[b, a]))
                    .collect_vec();
                (1..=renamed.len()).all(|length| plan.comes_first(hole, &renamed[..length]))
            };
            assert!(
                (1..3)
                    .permutations(2)
                    .cartesian_product((3..6).permutations(3))
                    .any(is_kept)
            );
            dropped.set(dropped.get() + u32::from(!plan.comes_first(hole, &bits)));
        },
    );
    assert!(dropped.get() > 200, "{dropped:?}");
}

#[test]
fn no_refuted_beginning_leads_to_right_gadgets() {
    let sketch = hex_with_hole(Slot::Matrix);
    let (plan, trials, mut lessons) = (
        plan_of(&sketch, 3),
        Trials::new(&sketch.gadgets, &[]),
        Lessons::default(),
    );
    let mut judge = hex::Judge::new(&plan, &trials, &mut lessons);
    let all = std::iter::repeat_n([false, true], plan.num_bits())
        .multi_cartesian_product()
        .collect_vec();
    let right = all
        .iter()
        .filter(|bits| judge.accept(bits, &mut meter()).unwrap().is_some())
        .collect_vec();
    let mut survives = |bits: &[bool]| {
        (0..=bits.len()).all(|length| judge.is_viable(&bits[..length], &mut meter()).unwrap())
    };
    for bits in &right {
        // A candidate with a needless edge is dropped, but the one without that edge is not.
        let is_within = |other: &[bool]| other.iter().zip(*bits).all(|(own, outer)| own <= outer);
        assert!(
            right
                .iter()
                .any(|other| is_within(other) && survives(other))
        );
    }
    assert!(!right.is_empty() && all.iter().filter(|bits| survives(bits)).count() < all.len() / 2);
}
