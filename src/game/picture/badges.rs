//! Where each hint goes, so that it hides no arrowhead.

use itertools::iproduct;
use kurbo::{Point, Vec2};
use rustc_hash::FxHashSet;

use super::layout::{Node, Outline};
use super::route::Route;

/// The side of the squares by which arrowheads are noted. Any number of heads can share one.
const SQUARE: f64 = 2.0;
/// A hint's radius, and a square's half diagonal.
const CLEARANCE: f64 = 9.0;

fn square_of(point: Point) -> [i64; 2] {
    [point.x, point.y].map(|along| (along / SQUARE).round() as i64)
}

pub(super) struct Badges {
    covered: FxHashSet<[i64; 2]>,
}

impl Badges {
    pub fn among(routes: &[Route]) -> Self {
        let outline = |[tip, left, right]: [Point; 3]| {
            let sides = [(tip, left), (left, right), (right, tip)];
            sides.into_iter().flat_map(|(a, b)| [a, a.midpoint(b)])
        };
        let heads = routes.iter().filter_map(|route| route.head);
        Self {
            covered: heads.flat_map(outline).map(square_of).collect(),
        }
    }

    fn is_clear(&self, at: Point) -> bool {
        let ([x, y], reach) = (square_of(at), (CLEARANCE / SQUARE).ceil() as i64);
        let is_near = |x: i64, y: i64| {
            at.distance(Point::new(x as f64 * SQUARE, y as f64 * SQUARE)) < CLEARANCE
        };
        iproduct!(x - reach..=x + reach, y - reach..=y + reach)
            .all(|(x, y)| !(is_near(x, y) && self.covered.contains(&[x, y])))
    }

    fn first_clear(&self, usual: Point, others: impl Iterator<Item = Point>) -> Point {
        let mut places = [usual].into_iter().chain(others);
        places.find(|&at| self.is_clear(at)).unwrap_or(usual)
    }

    /// At a corner of the vertex, or a little farther out.
    pub fn of_vertex(&self, node: &Node) -> Point {
        let usual = match node.outline {
            Outline::Hexagon => node.centre + (0.0, -16.0),
            _ if node.label.is_empty() => node.pill().origin() + (-4.0, -4.0),
            _ => node.pill().origin() + (1.0, 0.0),
        };
        let (corner, signs) = (usual - node.centre, [1.0, -1.0]);
        let others = iproduct!([0.0, 5.0, 10.0, 16.0], signs, signs).map(|(out, down, across)| {
            node.centre + ((corner.x - out) * across, (corner.y - out) * down)
        });
        self.first_clear(usual, others)
    }

    /// On the edge, or just beside it.
    pub fn of_edge(&self, route: &Route) -> Point {
        let aside = |(distance, eighth): (f64, u8)| {
            route.badge + distance * Vec2::from_angle(f64::from(eighth) * 45f64.to_radians())
        };
        self.first_clear(route.badge, iproduct!([6.0, 12.0, 18.0], 0..8).map(aside))
    }
}
