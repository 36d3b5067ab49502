//! Spreads work over the cores, and counts it on the progress bar.

use std::sync::mpsc::{Receiver, sync_channel};

use rayon::prelude::*;

use super::progress::Progress;
use uplane::project::{Alone, Workers};

/// Starting the threads takes longer than reading a few scripts.
const MIN_ITEMS_FOR_THREADS: usize = 4;
/// One thread consumes a stream, and more than this many cannot keep it any busier.
const MAX_PRODUCERS: usize = 4;
/// How many messages a producer may be ahead by.
const BACKLOG: usize = 8;

impl Workers for Progress {
    fn map<'i, T: Sync, R: Send>(
        &self,
        stage: &'static str,
        items: &'i [T],
        work: impl Fn(&'i T) -> R + Sync,
    ) -> Vec<R> {
        self.stage(stage, items.len());
        let counted = |item| {
            let result = work(item);
            self.advance();
            result
        };
        if items.len() < MIN_ITEMS_FOR_THREADS {
            items.iter().map(counted).collect()
        } else {
            items.par_iter().map(counted).collect()
        }
    }

    fn stream<T: Sync, M: Send>(
        &self,
        stage: &'static str,
        items: &[T],
        produce: impl Fn(&T, &mut dyn FnMut(M)) + Sync,
        mut consume: impl FnMut(&T, M),
    ) {
        self.stage(stage, items.len());
        let counted = |item: &T, send: &mut dyn FnMut(M)| {
            produce(item, send);
            self.advance();
        };
        if items.len() < MIN_ITEMS_FOR_THREADS || rayon::current_num_threads() == 1 {
            return Alone.stream(stage, items, counted, consume);
        }

        // The producers take the items in rotation, and each ends an item with `None`.
        let producers = rayon::current_num_threads().min(MAX_PRODUCERS);
        std::thread::scope(|scope| {
            let start = |first: usize| -> Receiver<Option<M>> {
                let (sender, receiver) = sync_channel(BACKLOG);
                scope.spawn(move || {
                    // Sending fails only if the consumer has panicked, which the scope passes on.
                    for item in items.iter().skip(first).step_by(producers) {
                        counted(item, &mut |message| _ = sender.send(Some(message)));
                        _ = sender.send(None);
                    }
                });
                receiver
            };
            let receivers: Vec<_> = (0..producers).map(start).collect();
            for (item, receiver) in items.iter().zip(receivers.iter().cycle()) {
                while let Ok(Some(message)) = receiver.recv() {
                    consume(item, message);
                }
            }
        });
    }
}
