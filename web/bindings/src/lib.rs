//! The library, as the page calls it. This only turns JavaScript's values into the library's, and back.
//!
//! A mistake of the user's is a [`message::Message`] in a reply. An error is a fault in the page.

mod actor;
mod check;
mod compare;
mod draft;
mod eval;
mod files;
mod games;
mod helpers;
mod lesson;
mod level;
mod mesh;
mod message;
mod model;
mod outline;
mod planes;
mod progress;
mod regions;
mod scripts;
