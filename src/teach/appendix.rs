//! The proof of a gadget file, written out for the appendix of a paper.

use std::path::Path;

use itertools::Itertools;

use super::document::{Block, Document, paragraph};
use crate::api;
use crate::audit::{Report, Verdict};
use crate::base::budget::SearchLimits;
use crate::base::error::{Result, capitalised};
use crate::base::output::{fill_folder, write_file};
use crate::game::picture::{Diagram, Overlay, Picture};
use crate::game::{Game, LabelledGame, Vertex, graph};
use crate::games::Kind;
use crate::reductions::gadgets::{self, End, Gadget, Gadgets, Slot};

const CONSTRUCTION: &str = "Each variable gets a copy of its quantifier's gadget, in the order of the prefix, with any pads \
    between them. The matrix gadget follows, then a copy of the clause gadget for each clause, and then any end gadget. \
    Each literal of a clause gets a copy of the wire. In a gadget, next is the first vertex of the gadget after it. The \
    lines marked true and false say how a variable's gadget is meant to be played.";

const GEOGRAPHY_PREMISES: [&str; 5] = [
    "No arc leads back along the chain of gadgets.",
    "Unless the clauses are in the chain, they are all entered from one vertex of the matrix.",
    "A clause's wires are all entered from one vertex of the clause.",
    "In edge geography, only one arc of a gadget leads to the next.",
    "After the last variable, the same player is always to move where one gadget hands over to another.",
];

const HEX_PREMISES: [&str; 4] = [
    "The clauses are in the chain of gadgets, and touch no vertex of the matrix.",
    "A wire has no vertex of its own, and touches one vertex of its clause.",
    "No gadget touches s, except for a pad at the start.",
    "Each line joins its gadget's first vertex to the next gadget. It joins neither that gadget to t nor a wire to s.",
];

const HEX_NOTATION: &str = "A gadget's region is its own vertices and those that it borrows from the next gadget. {L | R} is a game \
    in which Blue may move to a game in L, and Red to one in R. ⊤ is a win for Blue, and ⊥ for Red. Each Q is the region \
    with one line blue and the gadget's other vertices red. Equality is that of Selinger's order, so it holds whatever \
    the rest of the board is. Each case was checked over all play in the region.";

const INDUCTION: &str = "Give the first k variables values, and play their lines. We claim that the player who moved first wins what is left \
    of the game exactly when what is left of the formula is true. When every variable has a value, the lemmas of the clauses show \
    this. The lemma of a variable then takes the claim from k to k − 1, since it makes the game the OR of its two successors \
    if the variable is existential, and their AND if it is universal. At k = 0 the claim is the theorem.";

/// The gadget with whatever its edges touch. In Hex, `s` stands for the play before it.
fn picture(gadgets: &Gadgets, gadget: &Gadget) -> Picture {
    let (is_hex, is_wire) = (
        gadgets.target.kind() == Kind::Hex,
        gadget.slots[0] == Slot::Wire,
    );
    let mut edges = gadget.edges.iter().map(|edge| edge.ends).collect_vec();
    // The first vertices are the game's marks.
    let (kind, mut ends) = match is_hex {
        true if is_wire => (Kind::NodeKayles, Vec::new()),
        true => (Kind::Hex, vec![End::Source, End::Target]),
        false => {
            let is_feeder = |end: &End| matches!(end, End::Matrix(_) | End::Clause(_));
            (
                gadgets.target.kind(),
                Vec::from_iter(edges.iter().flatten().copied().find(is_feeder)),
            )
        }
    };
    edges.extend((is_hex && !is_wire).then_some([End::Source, End::Own(0)]));
    ends.extend(
        (0..gadget.vertices.len())
            .map(End::Own)
            .chain(edges.iter().flatten().copied()),
    );
    let ends = ends.into_iter().unique().collect_vec();
    let number = |end| {
        ends.iter()
            .position(|&known| known == end)
            .unwrap_or_default() as Vertex
    };
    let game = Game::marking_first(
        kind.definition(),
        graph(ends.len(), edges.iter().map(|edge| edge.map(number))),
    );
    let names = ends
        .iter()
        .map(|&end| gadgets.end_name(gadget, end))
        .collect();
    let mut diagram = Diagram::of_game(LabelledGame::named(game, names));
    diagram.title = gadget.title();
    diagram.picture(&Overlay::default())
}

fn gadget_blocks(gadgets: &Gadgets) -> Vec<Block> {
    let mut blocks = vec![Block::Heading("The gadgets"), paragraph(CONSTRUCTION)];
    for gadget in gadgets.all() {
        blocks.push(Block::Subheading(capitalised(&gadget.place())));
        blocks.push(Block::Verbatim(gadgets.written(gadget)));
        let is_empty = gadget.vertices.is_empty() && gadget.edges.is_empty();
        blocks.extend((!is_empty).then(|| Block::Figure(picture(gadgets, gadget))));
    }
    blocks
}

fn proof_blocks(gadgets: &Gadgets, formulas: usize, lemmas: Vec<gadgets::Lemma>) -> Vec<Block> {
    let is_hex = gadgets.target.kind() == Kind::Hex;
    let premises = if is_hex {
        &HEX_PREMISES[..]
    } else {
        &GEOGRAPHY_PREMISES
    };
    let mut blocks = vec![
        Block::Heading("Premises"),
        paragraph(
            "These conditions were checked on the gadgets' edges. They make each gadget hand the next the same state of play.",
        ),
        Block::List(premises.iter().map(|&premise| premise.to_owned()).collect()),
        Block::Heading("Lemmas"),
        paragraph(format!(
            "A program that knows no gadget checked the lemmas on the games of {formulas} small formulas. By the premises, \
             those show every way in which the gadgets can meet."
        )),
    ];
    blocks.extend(is_hex.then(|| paragraph(HEX_NOTATION)));
    for lemma in lemmas {
        blocks.extend([
            Block::Subheading(lemma.title),
            paragraph(lemma.statement),
            Block::Table(lemma.cases),
        ]);
    }
    let mut trusted = vec![
        "The induction above, and the argument that the small formulas contain every case of every lemma. No program checks these.".to_owned(),
        format!(
            "Version {} of gadgetry: its reader of gadget files, its rules of the game, its check of the premises, and its equivalence checker.",
            env!("CARGO_PKG_VERSION")
        ),
    ];
    trusted.extend(is_hex.then(|| {
        "Selinger's theorem that equal games can replace each other (On the combinatorial value of Hex positions, arXiv 2101.06694).".to_owned()
    }));
    blocks.extend([
        Block::Heading("The induction"),
        paragraph(INDUCTION),
        Block::Heading("What remains trusted"),
        Block::List(trusted),
        paragraph("No game solver and no search for gadgets is trusted."),
    ]);
    blocks
}

fn document(gadgets: &Gadgets, report: &Report) -> Document {
    let target = gadgets.target;
    let first = target
        .kind()
        .about()
        .player_in_prose(crate::game::Player::First);
    let proved = report.proof.as_ref().and_then(|proof| proof.as_ref().ok());
    let lemmas =
        proved.and_then(|_| gadgets::lemmas(gadgets, &SearchLimits::default().start()).ok());
    let mut blocks = vec![Block::Heading("The result")];
    blocks.push(paragraph(match &report.proof {
        Some(Ok(_)) => format!(
            "Theorem. For every closed formula in prenex conjunctive normal form, {first} wins the game of {target} that \
             the gadgets below make of it exactly when the formula is true."
        ),
        Some(Err(unproved)) => format!("These gadgets are not proved right: {unproved}."),
        None => "No proof of these gadgets was tried.".to_owned(),
    }));
    if let Some(found) = &report.counterexample {
        blocks.push(paragraph(format!(
            "The audit fails, because {}.",
            found.fault
        )));
        blocks.push(Block::Verbatim(found.to_string()));
    } else if !report.claims.is_empty() && report.verdict != Verdict::Undecided {
        let cases = report.true_cases + report.false_cases;
        blocks.push(paragraph(format!(
            "These claims were tested on {cases} formulas, but are not proved:"
        )));
        blocks.push(Block::List(
            report.claims.iter().map(ToString::to_string).collect(),
        ));
    }
    blocks.extend(gadget_blocks(gadgets));
    if let Some((&formulas, lemmas)) = proved.zip(lemmas) {
        blocks.extend(proof_blocks(gadgets, formulas, lemmas));
    }
    Document {
        title: format!("A reduction from QBF to {target}"),
        blocks,
    }
}

/// Writes an account of the gadgets' audit for a paper: `report.md` with its pictures, and `report.tex`.
///
/// It has each gadget's picture, each lemma with its cases, and what remains trusted. If the audit
/// found no proof, it says why.
pub fn write_appendix(
    gadgets: &api::Gadgets,
    report: &Report,
    folder: impl AsRef<Path>,
) -> Result<()> {
    let document = document(&gadgets.0, report);
    let (markdown, mut files) = document.markdown();
    files.extend([
        ("report.md".to_owned(), markdown),
        ("report.tex".to_owned(), document.latex()),
    ]);
    fill_folder(folder.as_ref(), |folder| {
        let write = |(name, text): &(String, String)| {
            write_file(&folder.join(name), |out| out.write_all(text.as_bytes()))
        };
        files.iter().try_for_each(write)
    })
}
