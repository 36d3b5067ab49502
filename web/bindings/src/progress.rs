//! Tells the page how far the work has come.

use uplane::project::Workers;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, total: usize);
}

pub struct Progress;

impl Workers for Progress {
    fn map<'i, T: Sync, R: Send>(
        &self,
        _stage: &'static str,
        items: &'i [T],
        work: impl Fn(&'i T) -> R + Sync,
    ) -> Vec<R> {
        let results = items.iter().enumerate().map(|(done, item)| {
            report_progress(done, items.len());
            work(item)
        });
        results.collect()
    }

    fn stream<T: Sync, M: Send>(
        &self,
        _stage: &'static str,
        items: &[T],
        produce: impl Fn(&T, &mut dyn FnMut(M)) + Sync,
        mut consume: impl FnMut(&T, M),
    ) {
        for (done, item) in items.iter().enumerate() {
            report_progress(done, items.len());
            produce(item, &mut |message| consume(item, message));
        }
    }
}
