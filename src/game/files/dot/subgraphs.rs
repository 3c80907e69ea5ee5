//! Which vertices each subgraph holds.
//!
//! A vertex belongs to every subgraph around its mention. To tell them all would cost the depth each time,
//! so mentions go into one list, and a subgraph is some stretches of it, which are read only for an edge.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::game::Vertex;

pub(super) type SubgraphId = usize;

#[derive(Default)]
struct Subgraph {
    /// Ascending, and without those in `unread`.
    members: Vec<Vertex>,
    unread: Vec<Range<usize>>,
}

#[derive(Default)]
pub(super) struct Subgraphs<'a> {
    all: Vec<Subgraph>,
    /// A name means the same subgraph again only within the same parent.
    named: FxHashMap<(Option<SubgraphId>, Cow<'a, str>), SubgraphId>,
    /// The subgraphs whose braces are open, and where their stretches begin.
    open: Vec<(SubgraphId, usize)>,
    mentions: Vec<Vertex>,
    /// The end and the distinct vertices of stretches that were read, by their start.
    digests: FxHashMap<usize, (usize, Vec<Vertex>)>,
}

impl<'a> Subgraphs<'a> {
    pub fn current(&self) -> Option<SubgraphId> {
        self.open.last().map(|&(subgraph, _)| subgraph)
    }

    pub fn open(&mut self, name: Option<Cow<'a, str>>) -> SubgraphId {
        let (fresh, parent) = (self.all.len(), self.current());
        let subgraph = name.map_or(fresh, |name| {
            *self.named.entry((parent, name)).or_insert(fresh)
        });
        if subgraph == fresh {
            self.all.push(Subgraph::default());
        }
        self.open.push((subgraph, self.mentions.len()));
        subgraph
    }

    /// `None` if the brace is the whole graph's.
    pub fn close(&mut self) -> Option<SubgraphId> {
        let (subgraph, start) = self.open.pop()?;
        if start < self.mentions.len() {
            self.all[subgraph].unread.push(start..self.mentions.len());
        }
        Some(subgraph)
    }

    pub fn mention(&mut self, vertex: Vertex) {
        if !self.open.is_empty() {
            self.mentions.push(vertex);
        }
    }

    pub fn is_empty(&self, subgraph: SubgraphId) -> bool {
        self.all[subgraph].members.is_empty() && self.all[subgraph].unread.is_empty()
    }

    /// In the order in which the file first names them.
    pub fn members(&mut self, subgraph: SubgraphId) -> Vec<Vertex> {
        let Subgraph {
            mut members,
            unread,
        } = std::mem::take(&mut self.all[subgraph]);
        for stretch in unread {
            members.extend(self.distinct(stretch));
        }
        members.sort_unstable();
        members.dedup();
        self.all[subgraph].members.clone_from(&members);
        members
    }

    fn distinct(&mut self, stretch: Range<usize>) -> Vec<Vertex> {
        let (mut vertices, mut at) = (Vec::new(), stretch.start);
        while at < stretch.end {
            if let Some((end, digest)) =
                self.digests.get(&at).filter(|(end, _)| *end <= stretch.end)
            {
                vertices.extend(digest);
                at = *end;
            } else {
                vertices.push(self.mentions[at]);
                at += 1;
            }
        }
        vertices.sort_unstable();
        vertices.dedup();
        self.digests
            .insert(stretch.start, (stretch.end, vertices.clone()));
        vertices
    }
}
