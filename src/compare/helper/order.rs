//! A hull's planes may come in any order, and a polygon may start at any corner.

use crate::eval::Value;
use crate::generate::Answer;

/// Puts each list of `actual` in the order that is most like that of `expected`. Returns whether it moved anything.
pub fn put_in_order_of(expected: &Answer, actual: &mut Answer) -> bool {
    let mut has_moved = false;
    for pair in expected.parts().zip(actual.parts_mut()) {
        if let (Value::Array(wanted), Value::Array(items)) = pair
            && wanted.len() == items.len()
            && !wanted.iter().zip(&*items).all(|(a, b)| a.is_same_as(b))
        {
            has_moved |= match wanted.first() {
                Some(Value::Plane(_)) => sort_planes(wanted, items),
                _ => turn_polygon(wanted, items),
            };
        }
    }
    has_moved
}

fn sort_planes(wanted: &[Value], planes: &mut [Value]) -> bool {
    let mut has_moved = false;
    for (place, plane) in wanted.iter().enumerate() {
        let nearest = least(place..planes.len(), |index| gap(plane, &planes[index]));
        planes.swap(place, nearest);
        has_moved |= nearest != place;
    }
    has_moved
}

fn turn_polygon(wanted: &[Value], corners: &mut [Value]) -> bool {
    let first = least(0..corners.len(), |first| {
        let turned = corners.iter().cycle().skip(first);
        wanted.iter().zip(turned).map(|(a, b)| gap(a, b)).sum()
    });
    corners.rotate_left(first);
    first != 0
}

fn least(indices: impl Iterator<Item = usize>, cost: impl Fn(usize) -> f32) -> usize {
    indices.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
}

/// Leaves out a plane's W, whose rounding can be more than the difference between two normals.
fn gap(a: &Value, b: &Value) -> f32 {
    (a.xyz() - b.xyz()).length()
}
