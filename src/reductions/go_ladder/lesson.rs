//! What a lesson says of the reduction and of each move, and what a picture calls each gadget.

use super::{Course, Decision, Job};
use crate::formula::{Cnf, Lit};
use crate::game::Position;
use crate::game::picture::Part;
use crate::games::go::BLACK;
use crate::reductions::{Explanation, Instance, Remark};

pub(super) fn explanation() -> Explanation {
    let gadgets = [
        "A ladder runs along a diagonal lane, and on an empty lane neither player has a choice. A mirror turns \
         it. At a fork, one player chooses whether it goes straight on or turns. A lone white stone on a lane is a \
         breaker, where the prey escapes, and a lone black one is a stop, where it is captured.",
        "Each variable begins with a fork, which is Black’s for ∃ and White’s for ∀. The lane straight ahead makes \
         the variable true. The other makes it false, and four mirrors lead it round to a join, where the two meet.",
        "After the last variable, the ladder passes a fork of White’s for each clause. White must turn it into \
         some clause’s lane, because a stop lies straight ahead. That lane has a fork of Black’s for each of the \
         clause’s literals. Black must turn it at one of them, because a breaker lies straight ahead.",
        "The ladder then heads for the lane of that literal. If the literal is true, the ladder has already run \
         along that lane, and the black stones that it left there capture the prey. If the literal is false, the \
         lane is empty, and the ladder crosses it to a breaker.",
    ];
    Explanation {
        gadgets: gadgets.map(str::to_owned).into(),
        size: "With n variables, a of them universal, m clauses and L literals in them, it has \
               28n + 2a + 7m + 5L + 9 stones. Its side grows linearly too, so nearly all its points are empty.",
        deviations: vec![
            "If Black gives atari from the wrong side, the prey gets a third liberty within a few moves.",
            "White seldom has more than one move. If White captures a stone anywhere but at a fork, the prey is caught within a few moves.",
        ],
        plain_moves: Some(["keeps the ladder going", "run the ladder"]),
    }
}

pub(super) fn title(cnf: &Cnf, job: Job) -> String {
    match job {
        Job::Start => "prey".to_owned(),
        Job::Choice(var) if var.index() < cnf.num_variables() => cnf.show_bound(var),
        Job::Choice(_) => "unused ∃".to_owned(),
        Job::Detour(_) | Job::ToClauses => "mirror".to_owned(),
        Job::Join(_) => "join".to_owned(),
        Job::FalseLiteral(_) | Job::NoLiteral(_) => "breaker".to_owned(),
        Job::Clause(clause) => format!("clause {}", clause + 1),
        Job::Literal(_, lit) => cnf.show(lit),
        Job::NoClause => "stop".to_owned(),
    }
}

pub(super) fn part(cnf: &Cnf, job: Job) -> Option<Part> {
    let var = match job {
        Job::Choice(var) | Job::Detour(var) | Job::Join(var) => var,
        Job::FalseLiteral(lit) => lit.var(),
        Job::Clause(clause) | Job::Literal(clause, _) | Job::NoLiteral(clause) => {
            return Some(Part::Clause(clause));
        }
        Job::Start | Job::ToClauses | Job::NoClause => return None,
    };
    (var.index() < cnf.num_variables()).then_some(Part::Variable(var.index()))
}

/// `values` are the true literals of the whole line.
fn reason(cnf: &Cnf, decision: Decision, values: &[Lit]) -> Option<String> {
    let way = match decision.turns {
        true => "turns the ladder",
        false => "sends the ladder straight on",
    };
    Some(match (decision.job, decision.turns) {
        (Job::Clause(clause), true) => format!("challenges C{}, and {way}", clause + 1),
        (Job::Clause(clause), false) => format!("passes C{} by", clause + 1),
        (Job::Literal(_, lit), true) if values.contains(&lit) => {
            let lit = cnf.show(lit);
            format!("picks {lit}, which is true, so black stones line its lane")
        }
        (Job::Literal(_, lit), true) => {
            let lit = cnf.show(lit);
            format!("picks {lit}, which is false, so the way to its breaker is open")
        }
        (Job::Literal(_, lit), false) => format!("passes {} by", cnf.show(lit)),
        _ => {
            let value = cnf.show_value(decision.value(cnf)?);
            format!("chooses {value}, and {way}")
        }
    })
}

pub(super) fn remarks(course: &Course, cnf: &Cnf, line: &Position) -> Vec<Remark> {
    let (values, mut previous) = (course.values(cnf, line), None);
    let remark = |decision: Option<Decision>| {
        // White may still capture at a fork after turning there, if Black has strayed.
        let is_new = |decision: &Decision| previous.replace(decision.job) != Some(decision.job);
        let decision = decision.filter(is_new);
        Remark {
            why: decision.and_then(|decision| reason(cnf, decision, &values)),
            value: decision.and_then(|decision| decision.value(cnf)),
        }
    };
    let mut remarks: Vec<_> = course.history(line).map(remark).collect();
    if let (Some(last), Some(winner)) = (remarks.last_mut(), line.winner()) {
        let ending = match winner == BLACK {
            true => "captures the prey, which cannot get a second liberty",
            false => "escapes, since Black has no atari left",
        };
        last.why = Some(ending.to_owned());
    }
    remarks
}
