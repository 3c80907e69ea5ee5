//! The candidates of one size: each hole with its vertices, and every edge that it might have.
//!
//! A candidate is a list of bits, one for each such edge, hole after hole. A partial candidate is the
//! beginning of such a list.

use std::ops::Range;

use itertools::Itertools;

use crate::formula::Cnf;
use crate::reductions::Target;
use crate::reductions::gadgets::{Edge, End, Gadget, Gadgets, Sketch, Slot};

const MOST_VERTICES_IN_HEX: usize = 10;
const MOST_VERTICES_IN_GEOGRAPHY: usize = 6;

pub(super) fn assumed_shapes(target: Target) -> Vec<String> {
    let shapes: &[&str] = match target {
        Target::Hex => &[
            "Play enters a gadget at its first vertex. Besides its own vertices it touches only `t` and `next`.",
            "`x` and `¬x` touch `t`, and a wire is one edge, from a vertex of its clause to a literal.",
            "No edge joins two neighbours of the entry or of `t`, and each line is the first of the smallest that fit.",
            "A hole has at most 10 vertices, and a pad at most 3.",
        ],
        _ => &[
            "Play enters a gadget at its first vertex, and a gadget has no cycle.",
            "Just two walks lead through a variable's gadget, and a wire leads only to `x` or `¬x`.",
            "A pad is one vertex or nothing, and is chosen for each of its places by itself.",
            "A hole has at most 6 vertices, and a wire or an end at most 3.",
        ],
    };
    let always = [
        "The entry, `x` and `¬x` are three different vertices.",
        "The entry of the matrix or a clause is a new vertex, or else the first that another gadget names.",
        "Gadgets count only if the lemmas prove them, so right ones of another kind may exist.",
    ];
    shapes
        .iter()
        .chain(&always)
        .map(|&shape| shape.to_owned())
        .collect()
}

/// How large one hole is to be.
#[derive(Clone, Copy, Default)]
pub(super) struct HoleSize {
    pub vertices: usize,
    /// Whether its entry is a new vertex, rather than the first that another gadget names.
    has_new_entry: bool,
}

/// A size for each gadget of a sketch. Those of the gadgets that are no holes are 0.
pub(super) type Sizes = Vec<HoleSize>;

pub(super) fn total(sizes: &Sizes) -> usize {
    sizes.iter().map(|size| size.vertices).sum()
}

fn hole_sizes(hole: &Gadget, is_hex: bool, most: usize) -> Vec<HoleSize> {
    let (slot, named) = (hole.slots[0], hole.vertices.len());
    let range = match slot {
        Slot::Pad(_) if !is_hex => 0..=0,
        Slot::Wire if is_hex => 0..=0,
        Slot::Pad(_) | Slot::Wire => 0..=most.min(3),
        Slot::End if !is_hex => 0..=most.min(3),
        _ => named.max(1)..=most,
    };
    let is_possible = |&(vertices, has_new_entry): &(usize, bool)| match has_new_entry {
        true => !slot.is_variable() && (vertices > named || named == 0),
        false => named > 0,
    };
    let sizes = range.cartesian_product([false, true]).filter(is_possible);
    sizes
        .map(|(vertices, has_new_entry)| HoleSize {
            vertices,
            has_new_entry,
        })
        .collect()
}

/// The ways to pick one of each list of options, so that the sizes add up to `total`.
fn with_total(options: &[Vec<HoleSize>], total: usize) -> Vec<Sizes> {
    let Some((first, later)) = options.split_first() else {
        return Vec::from_iter((total == 0).then(Vec::new));
    };
    let beginning_with = |&size: &HoleSize| {
        let rests = total
            .checked_sub(size.vertices)
            .map(|left| with_total(later, left));
        rests
            .into_iter()
            .flatten()
            .map(move |rest| [vec![size], rest].concat())
    };
    first.iter().flat_map(beginning_with).collect()
}

/// Every way to give the holes sizes of at most `most`, fewest vertices first.
///
/// Among equals, the gadgets that are copied most are smallest.
pub(super) fn all_sizes(sketch: &Sketch, most: Option<usize>) -> impl Iterator<Item = Sizes> {
    let (all, is_hex) = (sketch.gadgets.all(), sketch.gadgets.target == Target::Hex);
    let largest = if is_hex {
        MOST_VERTICES_IN_HEX
    } else {
        MOST_VERTICES_IN_GEOGRAPHY
    };
    let options = all
        .iter()
        .zip(&sketch.spans)
        .map(|(gadget, span)| match span.is_hole {
            true => hole_sizes(
                gadget,
                is_hex,
                most.map_or(largest, |most| most.min(largest)),
            ),
            false => vec![HoleSize::default()],
        });
    let options = options.collect_vec();
    let most_total = options
        .iter()
        .filter_map(|sizes| Some(sizes.last()?.vertices))
        .sum();
    let most_copied = [Slot::Wire, Slot::Clause]
        .map(|slot| all.iter().position(|gadget| gadget.slots[0] == slot));
    (0..=most_total).flat_map(move |total| {
        let sizes = with_total(&options, total).into_iter();
        sizes.sorted_by_key(|sizes| most_copied.map(|gadget| Some(sizes[gadget?].vertices)))
    })
}

pub(super) struct Hole {
    /// Its gadget in the plan.
    pub gadget: usize,
    /// One for each edge. A variable of geography has one more, which says which of its walks stands for true.
    pub bits: Range<usize>,
    /// For each exchange of two vertices that play the same part, where it takes each edge.
    exchanges: Vec<Vec<usize>>,
}

pub(super) struct Plan {
    /// Each hole has every edge that it might have.
    pub frame: Gadgets,
    /// In the order in which they are filled.
    pub holes: Vec<Hole>,
}

fn vertex_names(hole: &Gadget, size: HoleSize, is_hex: bool) -> Vec<String> {
    let entry = match (hole.slots[0], is_hex) {
        (Slot::Clause, true) => "check",
        (Slot::End, true) => "goal",
        (_, true) => "gate",
        (Slot::Matrix, _) => "selector",
        (slot, _) => slot.name(),
    };
    let spare = [entry.to_owned()]
        .into_iter()
        .take(usize::from(size.has_new_entry))
        .chain(('a'..='r').map(String::from));
    let mut spare = spare.filter(|name| !hole.vertices.contains(name));
    let entry = size.has_new_entry.then(|| spare.next()).flatten();
    entry
        .into_iter()
        .chain(hole.vertices.clone())
        .chain(spare)
        .take(size.vertices)
        .collect()
}

/// The edges at the entry and at `t` come first, since they decide most.
fn possible_edges(gadget: &Gadget, frame: &Gadgets) -> Vec<[End; 2]> {
    let (slot, is_hex) = (gadget.slots[0], frame.target == Target::Hex);
    let own = (0..gadget.vertices.len()).map(End::Own).collect_vec();
    let vertices_of = |slot| 0..frame.in_slot(slot).map_or(0, |other| other.vertices.len());
    let (feeders, exits) = match slot {
        Slot::Wire => (
            vertices_of(Slot::Clause).map(End::Clause).collect(),
            frame.literals().map_or(Vec::new(), Vec::from),
        ),
        Slot::Clause if !is_hex => (
            vertices_of(Slot::Matrix).map(End::Matrix).collect(),
            vec![End::Next],
        ),
        Slot::End => (Vec::new(), Vec::new()),
        _ => (Vec::new(), vec![End::Next]),
    };
    let joining = |from: &[End], to: &[End]| {
        from.iter()
            .cartesian_product(to)
            .map(|(&a, &b)| [a, b])
            .collect_vec()
    };
    let Some((entry, inner)) = own.split_at_checked(1) else {
        return joining(&feeders, &exits);
    };
    let at_target = match slot {
        _ if !is_hex => &[],
        Slot::End => &own[..],
        _ => inner,
    };
    let within = inner.iter().array_combinations().flat_map(|[&a, &b]| {
        [[a, b], [b, a]]
            .into_iter()
            .take(if is_hex { 1 } else { 2 })
    });
    [
        joining(&feeders, entry),
        joining(entry, inner),
        joining(at_target, &[End::Target]),
        joining(&own, &exits),
        within.collect(),
    ]
    .concat()
}

/// Where each edge goes when two vertices change places.
fn exchange(edges: &[Edge], [a, b]: [usize; 2]) -> Vec<usize> {
    let moved = |end| match end {
        End::Own(vertex) if vertex == a || vertex == b => End::Own(a + b - vertex),
        other => other,
    };
    let place = |ends: [End; 2]| edges.iter().position(|edge| edge.ends == ends);
    let image = |edge: &Edge| {
        let [from, to] = edge.ends.map(moved);
        place([from, to])
            .or(place([to, from]))
            .expect("the two vertices may have the same edges")
    };
    edges.iter().map(image).collect()
}

/// The gadgets that small formulas can try without the others come first.
fn rank(slot: Slot) -> usize {
    use Slot::*;
    let order = [
        End,
        Matrix,
        Slot::pad(Start, Matrix),
        Clause,
        Exists,
        Slot::pad(Start, Exists),
        Slot::pad(Exists, Matrix),
        Wire,
        Slot::pad(Exists, Exists),
        Forall,
    ];
    order
        .iter()
        .position(|&other| other == slot)
        .unwrap_or(order.len())
}

/// The sketch's gadgets with the holes at their sizes, each with its number in the sketch.
fn sized(sketch: &Sketch, sizes: &Sizes) -> Vec<(usize, Gadget)> {
    let (all, is_hex) = (sketch.gadgets.all(), sketch.gadgets.target == Target::Hex);
    let shift = |slot| {
        let number = all.iter().position(|gadget| gadget.slots[0] == slot);
        usize::from(number.is_some_and(|number| sizes[number].has_new_entry))
    };
    let mut sized = Vec::new();
    for (number, mut gadget) in all.iter().cloned().enumerate() {
        let slot = gadget.slots[0];
        for end in gadget.edges.iter_mut().flat_map(|edge| &mut edge.ends) {
            match end {
                End::Matrix(vertex) => *vertex += shift(Slot::Matrix),
                End::Clause(vertex) => *vertex += shift(Slot::Clause),
                _ => {}
            }
        }
        if !sketch.spans[number].is_hole {
            sized.push((number, gadget));
        } else if slot.is_pad() && !is_hex {
            let alone = |&slot: &Slot| {
                (
                    number,
                    Gadget {
                        slots: vec![slot],
                        vertices: vec!["pad".to_owned()],
                        ..gadget.clone()
                    },
                )
            };
            sized.extend(gadget.slots.iter().map(alone));
        } else if sizes[number].vertices > 0 || slot == Slot::Wire {
            gadget.vertices = vertex_names(&gadget, sizes[number], is_hex);
            sized.push((number, gadget));
        }
    }
    sized
}

impl Plan {
    pub fn new(sketch: &Sketch, sizes: &Sizes) -> Self {
        let (sections, mut all): (Vec<usize>, Vec<Gadget>) =
            sized(sketch, sizes).into_iter().unzip();
        let bare = sketch.gadgets.with_all(all.clone());
        let is_hex = bare.target == Target::Hex;
        let open = (0..all.len()).filter(|&gadget| sketch.spans[sections[gadget]].is_hole);
        let first_rank = |&gadget: &usize| match all[gadget].slots[0] {
            // Its few options decide what each of the variables' gadgets must do.
            Slot::Wire if is_hex => Some(rank(Slot::Clause)),
            _ => all[gadget].slots.iter().map(|&slot| rank(slot)).min(),
        };
        let mut holes: Vec<Hole> = Vec::new();
        for gadget in
            open.sorted_by_key(|gadget| (first_rank(gadget), all[*gadget].slots[0] == Slot::Wire))
        {
            let (hole, section) = (&mut all[gadget], sections[gadget]);
            hole.edges = possible_edges(hole, &bare)
                .into_iter()
                .map(|ends| Edge {
                    ends,
                    text: String::new(),
                })
                .collect();
            let is_variable = hole.slots[0].is_variable();
            let named = sketch.gadgets.all()[section].vertices.len()
                + usize::from(sizes[section].has_new_entry);
            // A gadget whose literals are exchanged plays the negated variable, which is as good.
            let alike = (named + 1..hole.vertices.len())
                .map(|vertex| [vertex - 1, vertex])
                .chain(is_variable.then_some([1, 2]));
            let start = holes.last().map_or(0, |before| before.bits.end);
            holes.push(Hole {
                gadget,
                bits: start..start + hole.edges.len() + usize::from(is_variable && !is_hex),
                exchanges: alike
                    .filter(|_| !is_variable || !bare.has_unsigned_wire())
                    .map(|pair| exchange(&hole.edges, pair))
                    .collect(),
            });
        }
        Self {
            frame: bare.with_all(all),
            holes,
        }
    }

    pub fn num_bits(&self) -> usize {
        self.holes.last().map_or(0, |hole| hole.bits.end)
    }

    pub fn gadget(&self, hole: &Hole) -> &Gadget {
        &self.frame.all()[hole.gadget]
    }

    /// The place among the holes of the one that the last of these bits belongs to.
    pub fn latest_hole(&self, bits: &[bool]) -> Option<usize> {
        self.holes
            .iter()
            .position(|hole| hole.bits.contains(&bits.len().wrapping_sub(1)))
    }

    /// The edges that the hole has been given so far.
    pub fn edges(&self, hole: &Hole, bits: &[bool]) -> Vec<[End; 2]> {
        let chosen = self
            .gadget(hole)
            .edges
            .iter()
            .zip(bits.iter().skip(hole.bits.start));
        chosen
            .filter(|(_, is_there)| **is_there)
            .map(|(edge, _)| edge.ends)
            .collect()
    }

    /// Of the candidates that differ only by an exchange of vertices, the search keeps the one that it meets first.
    pub fn comes_first(&self, hole: &Hole, bits: &[bool]) -> bool {
        let own = &bits[hole.bits.start..];
        hole.exchanges.iter().all(|images| {
            let pairs = own
                .iter()
                .zip(images)
                .map_while(|(&bit, &image)| Some((bit, *own.get(image)?)));
            pairs
                .into_iter()
                .find(|(bit, exchanged)| bit != exchanged)
                .is_none_or(|(bit, _)| !bit)
        })
    }

    /// The place of the last hole that the formula's game is made with. With none, it counts as the first.
    pub fn last_hole_of(&self, cnf: &Cnf) -> usize {
        let used = self.frame.used_by(cnf);
        self.holes
            .iter()
            .rposition(|hole| used.contains(&hole.gadget))
            .unwrap_or(0)
    }

    /// The gadgets with the edges so far. `finish` gives each hole its lines, and says whether to keep it.
    pub fn gadgets(
        &self,
        bits: &[bool],
        finish: impl Fn(&Hole, &mut Gadget) -> Option<bool>,
    ) -> Option<Gadgets> {
        let mut all = Vec::new();
        for (number, gadget) in self.frame.all().iter().enumerate() {
            let mut gadget = gadget.clone();
            if let Some(hole) = self.holes.iter().find(|hole| hole.gadget == number) {
                let mut chosen = bits.iter().skip(hole.bits.start);
                gadget.edges.retain(|_| chosen.next() == Some(&true));
                if hole.bits.end <= bits.len() && !finish(hole, &mut gadget)? {
                    continue;
                }
            }
            all.push(gadget);
        }
        Some(self.frame.with_all(all))
    }

    /// The sketch's text with the holes filled by these gadgets.
    pub fn written(&self, sketch: &Sketch, found: &Gadgets) -> String {
        let filled = |(section, hole): (usize, &Gadget)| {
            let slots = hole
                .slots
                .iter()
                .copied()
                .filter(|&slot| found.in_slot(slot).is_some())
                .collect_vec();
            let gadget = slots.first().and_then(|&slot| found.in_slot(slot));
            let whole = gadget.map(|gadget| Gadget {
                slots,
                ..gadget.clone()
            });
            (
                section,
                whole.map_or(String::new(), |whole| found.written(&whole)),
            )
        };
        let holes = sketch
            .gadgets
            .all()
            .iter()
            .enumerate()
            .filter(|(section, _)| sketch.spans[*section].is_hole);
        sketch.replaced(&holes.map(filled).collect_vec())
    }
}
