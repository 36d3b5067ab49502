//! Lets a program lend its threads to the library, which starts none of its own.

/// Carries out work on many files, on as many threads as it likes, and may show the progress.
pub trait Workers {
    /// The result for each item, in order. `stage` names the work, for whoever shows progress.
    fn map<'i, T: Sync, R: Send>(
        &self,
        stage: &'static str,
        items: &'i [T],
        work: impl Fn(&'i T) -> R + Sync,
    ) -> Vec<R>;

    /// Hands `consume` all that `produce` sends for each item, in order. Only a few messages wait
    /// at any time.
    fn stream<T: Sync, M: Send>(
        &self,
        stage: &'static str,
        items: &[T],
        produce: impl Fn(&T, &mut dyn FnMut(M)) + Sync,
        consume: impl FnMut(&T, M),
    );
}

/// Does everything on the thread that asks.
#[derive(Clone, Copy, Debug)]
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

    fn stream<T: Sync, M: Send>(
        &self,
        _: &'static str,
        items: &[T],
        produce: impl Fn(&T, &mut dyn FnMut(M)) + Sync,
        mut consume: impl FnMut(&T, M),
    ) {
        for item in items {
            produce(item, &mut |message| consume(item, message));
        }
    }
}
