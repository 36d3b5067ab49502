//! Lets the command spread the library's work over threads, which the library itself never starts.

pub trait Workers {
    /// The result for each item, in order. `stage` names the work, for whoever shows progress.
    fn map<'i, T: Sync, R: Send>(
        &self,
        stage: &'static str,
        items: &'i [T],
        work: impl Fn(&'i T) -> R + Sync,
    ) -> Vec<R>;
}

/// Does everything on the thread that asks.
pub struct Alone;

impl Workers for Alone {
    fn map<'i, T: Sync, R: Send>(
        &self,
        _: &'static str,
        items: &'i [T],
        work: impl Fn(&'i T) -> R + Sync,
    ) -> Vec<R> {
        items.iter().map(work).collect()
    }
}
