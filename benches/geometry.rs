//! Signed distances and ray hits, beside the same arithmetic on glam's `Vec3`.

use std::hint::black_box;

use divan::Bencher;
use glam::Vec3;
use uplane::{Plane, Ray, Vector};

const COUNT: usize = 4096;
const RAMP: [f32; 4] = [0.6, 0.0, 0.8, 6.0];

fn main() {
    divan::main();
}

fn points<T: From<[f32; 3]>>(seed: u64) -> Vec<T> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..COUNT).map(|_| [(); 3].map(|()| rng.f32() * 200.0 - 100.0).into()).collect()
}

/// Times one pass that fills a result for each input.
fn each<I: Copy>(bencher: Bencher, inputs: &[I], work: impl Fn([f32; 4], I) -> f32) {
    let mut results = vec![0.0; inputs.len()];
    bencher.counter(inputs.len()).bench_local(|| {
        let plane = black_box(RAMP);
        for (result, &input) in results.iter_mut().zip(black_box(inputs)) {
            *result = work(plane, input);
        }
        black_box(&mut results);
    });
}

fn rays<T: From<[f32; 3]>>() -> Vec<(T, T)> {
    points(1).into_iter().zip(points(2)).collect()
}

#[divan::bench(sample_count = 5000)]
fn distance_uplane(bencher: Bencher) {
    each(bencher, &points::<Vector>(1), |plane, point| Plane::from(plane).distance_to(point));
}

#[divan::bench(sample_count = 5000)]
fn distance_glam(bencher: Bencher) {
    each(bencher, &points::<Vec3>(1), |[x, y, z, w], point| Vec3::new(x, y, z).dot(point) - w);
}

#[divan::bench(sample_count = 5000)]
fn ray_hit_uplane(bencher: Bencher) {
    each(bencher, &rays::<Vector>(), |plane, (start, dir)| {
        Ray::new(start, dir).hit_plane(plane.into()).unwrap_or(-1.0)
    });
}

#[divan::bench(sample_count = 5000)]
fn ray_hit_glam(bencher: Bencher) {
    each(bencher, &rays::<Vec3>(), |[x, y, z, w], (start, dir)| {
        let normal = Vec3::new(x, y, z);
        let approach = normal.dot(dir);
        let t = (w - normal.dot(start)) / approach;
        if approach != 0.0 && t >= 0.0 { t } else { -1.0 }
    });
}
