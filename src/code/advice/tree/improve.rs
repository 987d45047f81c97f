//! Replacing the parts of a tree that the search can better.

use super::goal::FAILURE;
use super::node::Node;
use super::search::{Search, Searcher};
use super::split::Set;
use crate::code::Stopped;

impl Searcher<'_> {
    /// Makes `node`, a strategy for `set`, at least as good as the best within this width.
    ///
    /// It works from the leaves up and leaves a whole strategy at every moment, so nothing is lost
    /// when it is stopped. If it `keeps_move`, only the branches of `node` change.
    pub fn improve(&mut self, node: &mut Node, set: Set, keeps_move: bool) -> Result<(), Stopped> {
        let (Search { board, bounds, .. }, tries) = (self.search, set.tries);
        if node.cost(bounds.prices, tries) <= bounds.by_size(set.codes.len(), tries).min(FAILURE) {
            return Ok(());
        }
        let split = board.split_as(set, node);
        for ((_, child), part) in node.branches.iter_mut().zip(split.parts()) {
            self.improve(child, part, false)?;
        }
        let cost = node.cost(bounds.prices, tries);
        if !keeps_move && self.solve(set, cost)? < cost {
            *node = self.write_out(set)?;
        }
        Ok(())
    }

    /// Makes `node` the first of the best strategies, whatever it was. There must be one.
    pub fn rewrite(&mut self, node: &mut Node, set: Set, keeps_move: bool) -> Result<(), Stopped> {
        if !keeps_move {
            return self.write_out(set).map(|best| *node = best);
        }
        let split = self.search.board.split_as(set, node);
        let mut branches = node.branches.iter_mut().zip(split.parts());
        branches.try_for_each(|((_, child), part)| self.rewrite(child, part, false))
    }

    /// The best strategy for a set that has one.
    fn write_out(&mut self, set: Set) -> Result<Node, Stopped> {
        let Search { board, .. } = self.search;
        if set.codes.len() == 1 {
            // One code leaves nothing to ask.
            return Ok(Node { play: board.hit(set), codes: 1, hits: 1, branches: Vec::new() });
        }
        let best = self.best_move(set)?;
        let (play, split) = (board.play(set, best), board.split(set, best));
        let mut branches = Vec::with_capacity(split.parts().count());
        for part in split.parts().filter(|part| part.tries.count() > 0) {
            let response = play.response(board.game, board.codes.row(part.codes[0].into()));
            let response = response.expect("a part holds no code that is hit");
            branches.push((response, self.write_out(part)?));
        }
        branches.sort_unstable_by_key(|&(response, _)| response);
        Ok(Node { play, codes: set.codes.len(), hits: split.hits(), branches })
    }
}
