//! What a lesson says of the reduction, and of each move.

use super::{Gadget, Role, Tiled};
use crate::formula::{Cnf, Lit};
use crate::game::{Player, Position};
use crate::reductions::{Explanation, Remark};

pub(super) fn explanation(is_balanced: bool) -> Explanation {
    let gadgets = [
        "Red attacks from the left side, and each of his moves is a threat that Blue must answer. He first \
         passes a gadget for each variable. A loop of red stones leads from that gadget to both ends of a line \
         of tiles, and play in the gadget leaves just one end joined to the right side. That end is the \
         variable’s value. Blue picks it for ∃, and Red for ∀.",
        "Each clause has a selector, and a lane of tiles behind it. At a selector Red either enters the lane or \
         goes on to the next one, so he tests exactly one clause.",
        "A tile lies where a lane crosses a variable’s line. It has an exit for each value, which works only if \
         the variable has that value. A literal of the clause puts a blue stone on the exit for the value that \
         makes it true. So Red gets through the lane exactly when the clause is false.",
    ];
    let balance = "A block of red stones beyond the outermost loop changes nothing in play. It gives the players \
                   equally many stones, so that a real game could reach this position.";
    let paragraphs = gadgets.into_iter().chain(is_balanced.then_some(balance));
    Explanation {
        gadgets: paragraphs.map(str::to_owned).collect(),
        size: "With n variables and m clauses it has nm tiles, and each tile has at most 14 free cells.",
        deviations: vec![
            "If Blue ignores a threat, Red joins his sides.",
            "If Red makes a move that is no threat, Blue cuts off the one path by which he advances.",
            "A variable’s line passes through the tiles by links that survive two blue moves in a row, so Blue gains nothing by playing there early.",
        ],
        plain_moves: None,
    }
}

/// Why Red takes a cell, if that is a step from one gadget to the next.
fn advance(tiled: &Tiled, cnf: &Cnf, Role { gadget, letter }: Role) -> Option<String> {
    let title = tiled.title(cnf, gadget);
    Some(match (gadget, letter) {
        (Gadget::Variable(_), 'g') => format!("goes on to {title}"),
        (Gadget::LastGate, 'g') => "goes on to the clauses".to_owned(),
        (Gadget::Selector(_), 'q') => format!("passes by {title}"),
        (Gadget::Selector(_), 'i') => format!("enters the lane of {title}"),
        (Gadget::Tile { variable, .. }, 'k' | 'K') => {
            let value = tiled.variable(variable)?.is(letter == 'K');
            format!("takes the exit for {}", cnf.show_value(value))
        }
        _ => return None,
    })
}

pub(super) fn remarks(tiled: &Tiled, cnf: &Cnf, line: &Position) -> Vec<Remark> {
    let mut is_settled = vec![false; cnf.num_variables()];
    let mut settles = |lit: &Lit| !std::mem::replace(&mut is_settled[lit.var().index()], true);
    let remark = |made| {
        let mover = line.owner(made).expect("the move was made");
        let value = tiled.choice(made, mover).filter(&mut settles);
        let why = match value {
            Some(lit) => Some(format!("chooses {}", cnf.show_value(lit))),
            None if mover == Player::RED => advance(tiled, cnf, tiled.roles[made as usize]),
            None => None,
        };
        Remark { why, value }
    };
    line.history().map(remark).collect()
}
