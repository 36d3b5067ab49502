//! A hull's planes may come in any order, and a polygon may start at any corner.

use crate::eval::Value;
use crate::generate::Answer;

/// `actual`, with each of its lists in the order that is most like that of `expected`.
pub fn in_order_of(expected: &Answer, actual: &Answer) -> Answer {
    let mut ordered = actual.clone();
    for pair in expected.parts().zip(ordered.parts_mut()) {
        if let (Value::Array(wanted), Value::Array(items)) = pair
            && wanted.len() == items.len()
        {
            match wanted.first() {
                Some(Value::Plane(_)) => sort_planes(wanted, items),
                _ => turn_polygon(wanted, items),
            }
        }
    }
    ordered
}

fn sort_planes(wanted: &[Value], planes: &mut [Value]) {
    for (place, plane) in wanted.iter().enumerate() {
        let nearest = least(place..planes.len(), |index| gap(plane, &planes[index]));
        planes.swap(place, nearest);
    }
}

fn turn_polygon(wanted: &[Value], corners: &mut [Value]) {
    let first = least(0..corners.len(), |first| {
        let turned = corners.iter().cycle().skip(first);
        wanted.iter().zip(turned).map(|(a, b)| gap(a, b)).sum()
    });
    corners.rotate_left(first);
}

fn least(indices: impl Iterator<Item = usize>, cost: impl Fn(usize) -> f32) -> usize {
    indices.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
}

/// Leaves out a plane's W, whose rounding can be more than the difference between two normals.
fn gap(a: &Value, b: &Value) -> f32 {
    (a.xyz() - b.xyz()).length()
}
