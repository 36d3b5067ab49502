//! Conversions through `mint`, which most Rust maths libraries accept.

use super::{Plane, Vector};

macro_rules! convert {
    ($ours:ty, $theirs:ty, $members:ty) => {
        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                Into::<$members>::into(value).into()
            }
        }

        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                <$members>::from(value).into()
            }
        }
    };
}

convert!(Vector, mint::Vector3<f32>, [f32; 3]);
convert!(Vector, mint::Point3<f32>, [f32; 3]);
convert!(Plane, mint::Vector4<f32>, [f32; 4]);
