//! Hands the region of a brush to the generator, which knows nothing of levels.

use crate::generate::{Bounds, HullPart};
use crate::level::Region;

impl Region {
    pub(crate) fn into_parts(self) -> Vec<HullPart> {
        let parts = self.boxed_parts().map(|(planes, corners)| HullPart {
            planes: planes.to_vec(),
            bounds: corners.map(|[low, high]| Bounds { low: low.into(), high: high.into() }),
        });
        parts.collect()
    }
}
