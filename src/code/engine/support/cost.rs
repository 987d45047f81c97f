//! The cost model: every constant by which a method forecasts or counts its *work*.
//!
//! Work is in rough nanoseconds on one thread. It is counted, never read from a clock, so a plan is
//! the same on every machine. A wrong constant costs time, never correctness.
//!
//! To refit a group of constants, run `benches/forecasts.rs`. It prints each method's forecast
//! beside its counted work and its measured time, and the factors that would bring them together.

/// What a plan is expected to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// Work.
    pub time: f64,
    /// The most memory at once.
    pub bytes: f64,
}

impl Cost {
    /// The cost of a plan that has no forecast yet.
    pub const UNKNOWN: Self = Self { time: f64::INFINITY, bytes: 0.0 };
}

/// The first touch of one byte of memory, which the system must find and clear.
pub(crate) const FRESH_BYTE: f64 = 0.5;

/// How long to plan, and how far to trust a forecast.
pub(crate) mod planning {
    /// The work of one round of reductions, for each choice of a problem and each of its tallies.
    pub const CHOICE: f64 = 60.0;
    pub const TALLY: f64 = 10.0;
    /// The work that the first round of planning gets for each plan.
    pub const FIRST_EFFORT: f64 = 15e3;
    /// Each round gets this many times the effort of the one before.
    pub const EFFORT_GROWTH: f64 = 4.0;
    /// Plans that get at least this much are refined side by side, where there are threads.
    pub const WORTH_SHARING: f64 = 5e5;
    /// No round gets this much.
    pub const LAST_EFFORT: f64 = 2e8;
    /// The most effort for a piece of a split, which is one of many to forecast.
    pub const GLANCE: f64 = 2e5;
    /// Planning ends when the best forecast is within this many times the effort of a round.
    pub const PATIENCE: f64 = 40.0;
    /// The same for shards, each of which repeats the planning.
    pub const SHARD_PATIENCE: f64 = 640.0;
    /// A sweep's first search for an order may take this many times what patience allows a round.
    pub const FIRST_ORDER: f64 = 4.0;
    /// After so many searches for an order, a sweep this many times slower than the best gets no more.
    pub const FAIR_ROUNDS: u32 = 3;
    pub const OUTCLASSED: f64 = 16.0;
    /// A search is not sampled if its solutions alone take this many times the best sweep.
    pub const HOPELESS: f64 = 10.0;
    /// A small sample mostly flatters a search, by about this factor.
    pub const FLATTERY: f64 = 5.0;
    /// Even well sampled, a search takes about this many times as long as a sweep of equal forecast.
    pub const OVERRUN: f64 = 2.5;
    /// A search that seems this many times slower than the best plan is out of the running.
    pub const CEILING: f64 = 3.0;
    /// A sweep may take this many times its forecast before the next best plan overtakes it.
    pub const SWEEP_SLACK: f64 = 4.0;
    /// While a search has not been sampled, a sweep gives way to planning at this many times its
    /// forecast, or after this much work if that is more.
    pub const UNRIVALLED_SLACK: f64 = 16.0;
    pub const UNRIVALLED_WORK: f64 = 2e7;
    /// A search that takes this many times what a light sample said is sampled again.
    pub const SEARCH_SLACK: f64 = 8.0;
    /// A search that has outlasted its sample is taken to need this share of the free guess at its work.
    pub const GUESS_SHARE: f64 = 0.03;
    /// A plan that ran out of budget is taken to need at least this many times that budget.
    pub const PENALTY: f64 = 2.0;
    /// Before a run longer than this, the other sweeps get a trial, in case they were misjudged.
    pub const LONG_RUN: f64 = 2e8;
    /// Those trials take this share of the long run's forecast between them.
    pub const TRIAL_SHARE: f64 = 1.0 / 64.0;
    /// A search that lists codes may take this many times as long as counting them.
    pub const LISTING_FACTOR: f64 = 8.0;
    /// It may also take this much more.
    pub const LISTING_ALLOWANCE: f64 = 1e6;
}

/// Cutting a problem up for want of memory.
pub(crate) mod splitting {
    /// Placing one hit of a clue with a target this small shrinks the state for little extra work.
    pub const NEARLY_MET: u32 = 2;
    /// With such a clue, the work grows by this times the factor by which memory must shrink.
    pub const CHEAP_GROWTH: f64 = 2.0;
    /// Without one, by this times the square of that factor.
    pub const DEAR_GROWTH: f64 = 3.0;
}

/// Elimination with dense tables.
pub(crate) mod tables {
    /// Layers with fewer bytes than this stay in cache.
    pub const CACHED_BYTES: f64 = 4e6;
    /// Making a key, looking for it in one stream, and starting to add one row to its own.
    const KEY: f64 = 20.0;
    const STREAM: f64 = 2.0;
    const TERM: f64 = 7.0;
    /// Adding one byte of a row to another, and writing one: in cache, and out of it.
    const ADD: [f64; 2] = [0.02, 0.035];
    const WRITE: [f64; 2] = [0.04, 0.11];

    /// What the rows of one layer cost, for each entry.
    pub struct Rates {
        add: f64,
        write: f64,
    }

    impl Rates {
        pub fn new(is_cached: bool, entry_bytes: usize) -> Self {
            let [add, write] =
                [ADD, WRITE].map(|rate| rate[usize::from(!is_cached)] * entry_bytes as f64);
            Self { add, write }
        }

        /// Making one key from so many streams, with a row of so many entries.
        pub fn state(&self, streams: f64, entries: f64) -> f64 {
            KEY + STREAM * streams + self.write * entries
        }

        /// Adding up so many rows, with so many entries in all.
        pub fn terms(&self, rows: f64, entries: f64) -> f64 {
            TERM * rows + self.add * entries
        }
    }

    /// Compiling one transition, for rows of so many entries.
    pub fn transition(entries: usize) -> f64 {
        400.0 + 0.2 * entries as f64
    }

    /// An inner product of so many entries.
    pub fn dot(entries: usize) -> f64 {
        10.0 + 0.5 * entries as f64
    }

    /// Setting up one step, and the least step that is worth starting a thread for.
    pub const STEP: f64 = 1e3;
    pub const WORTH_SHARING: f64 = 3e5;
    /// The share of a step's transitions that apply to a given state.
    pub const ADMITTED: f64 = 0.6;
    /// The steps that a vertex with no cell left adds, and that closing a stock adds.
    pub const IDLE_STEP: f64 = 0.2;
    pub const CLOSING_STEP: f64 = 0.3;
    /// Weighing one final state, apart from its fill, and finding one that is known beforehand.
    pub const ENDING: f64 = 500.0;
    pub const END: f64 = 40.0;
    /// The usual fill, against one of every column from every copy.
    pub const LEFT_TO_FILL: f64 = 0.3;
    /// The bits of a value that each limb holds.
    pub const LIMB_BITS: f64 = 54.0;
    /// How far the stocks that leave each span are held back by those that left the one above.
    pub const ORDERED_SPANS: f64 = 0.25;
    /// With overlaps: the mixes of pegs for each that some profile holds, where profiles are many,
    /// and the profiles that share a part, where they are few.
    pub const MIXES_PER_HELD: f64 = 1.5;
    pub const PROFILES_PER_PART: f64 = 4.0;
    /// A state of a column's step, beside one for each stock, and a state of a switch.
    pub const COLUMN_STEP: f64 = 3.0;
    pub const SWITCH_STEP: f64 = 7.0;
    /// The transitions that a switch is forecast with, and one addition in choosing the switches.
    pub const SWITCH_TRANSITIONS: f64 = 4.0;
    pub const SWITCHING: f64 = 0.7;
    /// Sweeps meet only if the largest layer has so many states for each final one.
    pub const PEAK_PER_END: f64 = 4.0;
    /// Memory at once, in units of the largest layer: for one sweep, and for two that meet.
    pub const LAYERS_HELD: f64 = 1.8;
    pub const MEETING_HELD: f64 = 2.6;
    /// A forward and a backward pass, against a count.
    pub const ODDS: f64 = 4.0;
    /// Each point of an interpolation, against a count: its values are larger.
    pub const POINT: f64 = 1.3;
    /// Rating one neighbour of one vertex in the search for an order, and one cell of an equation.
    pub const ORDERING: f64 = 0.7;
    pub const LINK: f64 = 3.0;
    /// Rating one vertex as the next of an order, apart from its neighbours.
    pub const RATING: f64 = 5.6;
}

/// Counting the rows of a bag in big integers.
pub(crate) mod mixes {
    /// Scaling one number by a word, and what each place of its rows adds.
    const PRODUCT: f64 = 40.0;
    const PLACE: f64 = 0.5;

    /// Putting the copies of one more kind into rows of so many lengths, up to a limit.
    pub fn interleaving(lengths: f64, copies: u32, limit: u32) -> f64 {
        lengths * f64::from(copies.min(limit / 2) + 1) * (PRODUCT + PLACE * f64::from(limit))
    }

    /// The rows of equal kinds, from those of one kind fewer.
    pub fn equal_kinds(limit: u32) -> f64 {
        interleaving(limit.into(), 2, limit)
    }

    /// The memory of the few lists of rows, one for each length, that are held at once.
    pub fn bytes(limit: u32) -> f64 {
        2.0 * f64::from(limit) * f64::from(limit)
    }
}

/// Meet in the middle.
pub(crate) mod halves {
    /// Finding where one move takes one state of a layer, and making a state.
    pub const EDGE: f64 = 9.3;
    pub const STATE: f64 = 20.0;
    /// Looking into one bucket for one move, even if it is empty.
    pub const BUCKET: f64 = 8.0;
    /// Putting a state in a layer, sifting one, joining one that passes, and testing a pair.
    pub const LAYER: f64 = 16.0;
    pub const SIFT: f64 = 2.5;
    pub const MATCH: f64 = 20.0;
    pub const PAIR: f64 = 0.15;
    /// Setting up one column.
    pub const COLUMN: f64 = 3e3;
    /// A forward and a backward pass, against a count.
    pub const ODDS: f64 = 2.5;
    /// The bytes of a state in a layer, and of one that is matched in a bucket.
    pub const STATE_BYTES: f64 = 32.0;
    pub const MATCH_BYTES: f64 = 400.0;
    /// The share of the memory that the layers of one half may take.
    pub const HALF_SHARE: f64 = 0.4;
    /// Layers held at once, in units of the last: of a tail, of a head, and of all that odds keep.
    pub const TAILS_HELD: f64 = 3.0;
    pub const HEADS_HELD: f64 = 1.5;
    pub const KEPT_HELD: f64 = 2.0;
    /// A tail has at most this many times the states of a head of the same length.
    pub const TAIL_SPREAD: f64 = 4.0;
    /// The most that short runs of a head add to sifting one state.
    pub const SHORT_RUNS: f64 = 8.0;
    /// A tally takes about this many values, over the chance that two rows agree on it.
    pub const SUPPORT: f64 = 1.3;
}

/// Equal columns counted together.
pub(crate) mod groups {
    /// Following one edge with small numbers, and what each word of the count adds.
    pub const EDGE: f64 = 60.0;
    pub const WORD: f64 = 6.0;
    /// What each pair of words adds, in a product.
    pub const WORD_PAIR: f64 = 0.25;
    /// Setting up one step.
    pub const STEP: f64 = 2e3;
    /// A forward and a backward pass, against a count.
    pub const ODDS: f64 = 2.5;
    /// The bytes of an edge, of a state, and of each word of a state's number.
    pub const EDGE_BYTES: f64 = 24.0;
    pub const STATE_BYTES: f64 = 200.0;
    pub const WORD_BYTES: f64 = 16.0;
}

/// Stocks closed into polynomials.
pub(crate) mod polynomials {
    /// Finding one edge of the graph.
    pub const KEY_EDGE: f64 = 60.0;
    /// Setting up one pass, and each act of it.
    pub const PASS: f64 = 2e5;
    pub const ACT: f64 = 2e3;
    /// In one sweep: making an entry of a row, adding another row to it, and each product of that.
    pub const ENTRY: f64 = 6.0;
    pub const TERM: f64 = 10.0;
    pub const PRODUCT: f64 = 1.0;
    /// The share of its widest range that the usual row has.
    pub const FILLED: f64 = 0.7;
    /// The sweeps that odds take, and those for each stock that mirrors no other.
    pub const ODDS: f64 = 5.5;
    pub const STOCK: f64 = 1.2;
    /// No plan is proposed with more states in a layer.
    pub const MOST_STATES: f64 = 1e11;
}

/// Peg by peg over subsets of the columns.
pub(crate) mod subsets {
    /// Visiting one node of the graph of profiles.
    pub const PROFILE_NODE: f64 = 300.0;
    /// Making one table, and each of its values.
    pub const TABLE: f64 = 150.0;
    pub const VALUE: f64 = 0.5;
    /// Adding one row to another, and each of its values.
    pub const EDGE: f64 = 1.5;
    pub const ADD: f64 = 0.12;
    /// A forward and a backward pass, against a count.
    pub const ODDS: f64 = 4.0;
}

/// The entropy bound on one node of a search. An *entry* is one tally of one open choice.
pub(crate) mod entropy {
    /// Loading a node, and each of its entries.
    pub const NODE: f64 = 200.0;
    pub const LOAD: f64 = 3.0;
    /// Evaluating the bound: for each choice, and each entry.
    pub const CHOICE: f64 = 10.0;
    pub const EVALUATE_ENTRY: f64 = 1.0;
    /// The covariance: for each entry, and each cell of the row that it changes.
    pub const COVARIANCE: f64 = 6.0;
    pub const COVARIANCE_CELL: f64 = 1.0 / 8.0;
    /// Solving for a Newton step: for the cube of the tallies, and for their square.
    pub const SOLVE: f64 = 1.0 / 16.0;
    pub const SOLVE_CELL: f64 = 1.5;
}

/// Search with propagation.
pub(crate) mod search {
    /// Visiting a node, and scanning one word of the matrix there.
    pub const NODE: f64 = 60.0;
    pub const WORD: f64 = 1.0 / 6.0;
    /// Changing one rule.
    pub const UPDATE: f64 = 2.5;
    /// Making the root of one profile.
    pub const ROOT: f64 = 500.0;
    /// A search that should take less than this is not cut into jobs.
    pub const WORTH_SHARING: f64 = 1e6;
    /// Cutting it up takes at most this share of its work, this much in all, and this for a node.
    pub const CUTTING_SHARE: f64 = 1.0 / 20.0;
    pub const CUTTING: f64 = 5e7;
    pub const CUTTING_NODE: f64 = 1e6;
    /// The bytes that the nodes of one depth of a sample may take.
    pub const SAMPLE_BYTES: f64 = 5e5;
}

/// What lies outside the core problem: cases, pairings, links and word lists.
pub(crate) mod pairs {
    /// Making a case, for each of its places and pegs.
    pub const CASE_ENTRY: f64 = 20.0;
    /// Making one step of a graph.
    pub const STEP: f64 = 80.0;
    /// Taking one key along a step.
    pub const KEY: f64 = 15.0;
    /// Checking a word, for each of its letters.
    pub const LETTER: f64 = 5.0;
    /// The budget with which cases and a sweep over links first race, and its growth each round.
    pub const FIRST_HEAT: f64 = 1e7;
    pub const HEAT_GROWTH: f64 = 4.0;
}

/// Lattice reduction, and the walk over a reduced basis.
pub(crate) mod lattice {
    /// Reading or making one entry of a vector.
    pub const ENTRY: f64 = 0.6;
    /// Changing one vector, and each of its entries.
    pub const ROW: f64 = 20.0;
    pub const ROW_ENTRY: f64 = 0.12;
    /// Seeing how far one vector leans on another, and turning one vector's coordinates in a swap.
    pub const LEAN: f64 = 1.5;
    pub const TURN: f64 = 1.2;
    /// Visiting a node in the hunt for a block's shortest vector.
    pub const BLOCK_NODE: f64 = 22.0;
    /// Making one number of a functional, and what each basis vector adds to that.
    pub const FUNCTIONAL_NUMBER: f64 = 12.0;
    pub const FUNCTIONAL_PRODUCT: f64 = 0.8;
    /// Finding a node's children, and what each plane of its functional adds.
    pub const NODE: f64 = 50.0;
    pub const PLANE: f64 = 3.5;
    /// Keeping a node of a sample.
    pub const BRANCH: f64 = 150.0;
    /// Checking a leaf, for each choice.
    pub const CHECK: f64 = 8.0;
    /// The least effort worth giving it, for each clue and each pair of basis vectors.
    pub const FIRST_EFFORT: f64 = 5.0;
    /// One LLL reduction that takes longer than this is given up.
    pub const LONGEST_STEP: f64 = 5e8;
    /// Reduction ends once it has taken this share of the walk's forecast.
    pub const REDUCTION_SHARE: f64 = 0.3;
    /// The tree is sampled again when the work has grown by this factor, with this share of it.
    pub const RESAMPLING: f64 = 1.4;
    pub const SAMPLING_SHARE: f64 = 0.05;
    /// A shorter walk is not shared among threads.
    pub const WORTH_SHARING: f64 = 2e6;
    /// The bytes for each entry of the basis, and those of a sample for each choice.
    pub const ENTRY_BYTES: f64 = 80.0;
    pub const SAMPLE_BYTES: f64 = 2e4;
}
