//! Prenex conjunctive normal form.

use std::borrow::Cow;
use std::ops::{Index, Range};

use super::{Lit, Quantifier, Var};

/// A list of clauses in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Clauses {
    literals: Vec<Lit>,
    ends: Vec<usize>,
}

impl Clauses {
    pub fn push(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Lit]> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|clause| &self[clause])
    }

    /// Every occurrence of a literal, clause after clause.
    pub fn literals(&self) -> &[Lit] {
        &self.literals
    }

    /// Where a clause lies in [`Self::literals`].
    pub fn span(&self, clause: usize) -> Range<usize> {
        clause.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[clause]
    }
}

impl Index<usize> for Clauses {
    type Output = [Lit];

    fn index(&self, clause: usize) -> &[Lit] {
        &self.literals[self.span(clause)]
    }
}

impl<C: IntoIterator<Item = Lit>> FromIterator<C> for Clauses {
    fn from_iter<I: IntoIterator<Item = C>>(clauses: I) -> Self {
        let mut all = Self::default();
        for clause in clauses {
            all.push(clause);
        }
        all
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Names {
    /// 1, 2, 3 and so on.
    Counted,
    Numbers(Vec<u32>),
    Words(Vec<String>),
}

/// A closed formula. Variable i is the i-th of the prefix, and no clause repeats a literal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cnf {
    prefix: Vec<Quantifier>,
    clauses: Clauses,
    names: Names,
}

impl Cnf {
    /// The variables are named 1, 2, 3 and so on.
    pub fn new(
        prefix: Vec<Quantifier>,
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = Lit>>,
    ) -> Self {
        let mut last_seen_in = vec![usize::MAX; 2 * prefix.len()];
        let mut distinct = Clauses::default();
        for (number, clause) in clauses.into_iter().enumerate() {
            let is_new =
                |lit: &Lit| std::mem::replace(&mut last_seen_in[lit.index()], number) != number;
            distinct.push(clause.into_iter().filter(is_new));
        }
        Self {
            prefix,
            clauses: distinct,
            names: Names::Counted,
        }
    }

    pub fn numbered(self, numbers: Vec<u32>) -> Self {
        let is_counted = numbers
            .iter()
            .zip(1..)
            .all(|(&number, place)| number == place);
        Self {
            names: if is_counted {
                Names::Counted
            } else {
                Names::Numbers(numbers)
            },
            ..self
        }
    }

    /// Names that are all DIMACS numbers stay the variables' numbers.
    pub fn named(self, names: Vec<String>) -> Self {
        let number = |name: &String| {
            let number = name
                .parse::<i32>()
                .ok()
                .filter(|n| *n > 0 && n.to_string() == *name);
            number.map(i32::unsigned_abs)
        };
        match names.iter().map(number).collect() {
            Some(numbers) => self.numbered(numbers),
            None => Self {
                names: Names::Words(names),
                ..self
            },
        }
    }

    pub fn prefix(&self) -> &[Quantifier] {
        &self.prefix
    }

    pub fn clauses(&self) -> &Clauses {
        &self.clauses
    }

    pub fn num_variables(&self) -> usize {
        self.prefix.len()
    }

    pub fn variables(
        &self,
    ) -> impl ExactSizeIterator<Item = (Var, Quantifier)> + DoubleEndedIterator {
        self.prefix
            .iter()
            .enumerate()
            .map(|(index, &quantifier)| (Var::new(index), quantifier))
    }

    /// The runs of equal quantifiers, outermost first.
    pub fn blocks(&self) -> impl Iterator<Item = (Quantifier, Range<usize>)> {
        self.prefix.chunk_by(PartialEq::eq).scan(0, |start, block| {
            *start += block.len();
            Some((block[0], *start - block.len()..*start))
        })
    }

    pub fn outermost_block_len(&self) -> usize {
        self.blocks().next().map_or(0, |(_, block)| block.len())
    }

    pub fn has_word_names(&self) -> bool {
        matches!(self.names, Names::Words(_))
    }

    pub fn name(&self, var: Var) -> Cow<'_, str> {
        match &self.names {
            Names::Words(words) => words[var.index()].as_str().into(),
            _ => self.dimacs(var.is(true)).to_string().into(),
        }
    }

    /// A literal for people: `¬y`, or `x3` for variable 3.
    pub fn show(&self, lit: Lit) -> String {
        self.show_between(&[], lit, "")
    }

    /// As [`Self::show`], within other text. Large games have millions of such labels.
    pub fn show_between(&self, before: &[&str], lit: Lit, after: &str) -> String {
        let mut text = String::with_capacity(32);
        text.extend(before.iter().copied());
        if !lit.is_positive() {
            text.push('¬');
        }
        match &self.names {
            Names::Words(words) => text.push_str(&words[lit.var().index()]),
            _ => text.extend(["x", itoa::Buffer::new().format(self.dimacs(lit).abs())]),
        }
        text + after
    }

    /// `∃x`.
    pub fn show_bound(&self, var: Var) -> String {
        format!(
            "{}{}",
            self.prefix[var.index()].symbol(),
            self.show(var.is(true))
        )
    }

    /// `x = false`, for the literal ¬x.
    pub fn show_value(&self, lit: Lit) -> String {
        format!("{} = {}", self.show(lit.var().is(true)), lit.is_positive())
    }

    /// The literal as QDIMACS writes it.
    pub fn dimacs(&self, lit: Lit) -> i64 {
        let number = match &self.names {
            Names::Numbers(numbers) => i64::from(numbers[lit.var().index()]),
            Names::Counted | Names::Words(_) => lit.var().index() as i64 + 1,
        };
        if lit.is_positive() { number } else { -number }
    }

    /// The formula that remains once the first variables have these values. They stay in the prefix.
    pub fn restricted(&self, values: &[bool]) -> Self {
        let is_set = |lit: &Lit| lit.var().index() < values.len();
        let open = self
            .clauses
            .iter()
            .filter(|clause| !clause.iter().any(|lit| is_set(lit) && lit.holds(values)));
        let rest = open.map(|clause| clause.iter().copied().filter(|lit| !is_set(lit)));
        let mut prefix = self.prefix.clone();
        if let Some(&next) = self.prefix.get(values.len()) {
            // The unused variables join the next block, which makes that block the outermost.
            prefix[..values.len()].fill(next);
        }
        Self::new(prefix, rest)
    }

    pub fn first_false_clause(&self, values: &[bool]) -> Option<usize> {
        self.clauses
            .iter()
            .position(|clause| !clause.iter().any(|lit| lit.holds(values)))
    }
}
