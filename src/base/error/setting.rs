//! The settings that a message can name.

/// Makes the enum from its table, in which each row is a variant and its name.
macro_rules! settings {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A setting that an [`Error`](crate::Error) speaks of.
        ///
        /// A program that offers it under another name can say so with
        /// [`Error::worded`](crate::Error::worded).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $($(#[$doc])* $variant,)*
        }

        impl Setting {
            /// What messages call it, such as `max_vertices`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

impl Setting {
    /// Its name as the library's own messages have it.
    pub(crate) fn quoted(self) -> String {
        format!("`{}`", self.name())
    }
}

settings! {
    /// The largest input.
    MaxInput "max_input",
    /// The most vertices, variables or gates.
    MaxVertices "max_vertices",
    /// The deepest nesting of brackets.
    MaxNesting "max_nesting",
    /// The most positions of an integer program.
    MaxPositions "max_positions",
    /// The time that a search may take.
    Timeout "timeout",
    /// The memory that a search may take.
    Memory "memory",
    /// The format of the input.
    InputFormat "input_format",
    /// Whether an edge list begins with a heading.
    Header "header",
    /// The game to play on a graph.
    Game "game",
    /// One terminal of Hex.
    Source "source",
    /// The other terminal of Hex.
    Target "target",
    /// The vertex where play starts.
    Start "start",
    /// What to compile to.
    To "to",
    /// The format of the output.
    Format "format",
    /// The most moves that a game's formula looks ahead.
    Depth "depth",
    /// The gadget file.
    Gadgets "gadgets",
    /// The command under audit.
    Run "run",
    /// The program that decides games.
    Solver "solver",
    /// Whether an audit proves gadgets right.
    Prove "prove",
    /// Whether an audit removes each part of the gadgets.
    Mutate "mutate",
    /// What an audit assumes of its inputs.
    Assume "assume",
    /// The answers that a suite's instances have.
    Answer "answer",
    /// The program that gives a suite's answers.
    Oracle "oracle",
    /// Whether a suite has equivalence proofs.
    Proofs "proofs",
    /// The blocks of a random formula.
    Prefix "prefix",
    /// The literals that a random clause takes from each block.
    Widths "widths",
    /// The clauses of a random formula for each variable of a block.
    Ratio "ratio",
    /// The degree of a random graph.
    Degree "degree",
    /// The stones on a random Hex board.
    Stones "stones",
    /// The method of a search.
    Engine "engine",
    /// Whether to make an equivalence proof.
    Proof "proof",
    /// How a picture is laid out.
    Style "style",
    /// The moves to play before drawing.
    After "after",
    /// Whether to judge every legal move.
    Moves "moves",
    /// Whether to write a page in place of serving it.
    Export "export",
    /// The port that the page is served on.
    Port "port",
    /// The file or folder to write to.
    Output "output",
    /// The table or the manifest that gives the answers of some instances.
    Answers "answers",
    /// A stone of the chain that a ladder hunts.
    Prey "prey",
    /// How many moves of a record to play.
    AfterMove "after_move",
    /// The one gadget to draw.
    Only "only",
    /// How many exercises to make.
    Count "count",
    /// The variables of an exercise.
    Variables "variables",
    /// The clauses of an exercise.
    Clauses "clauses",
}
