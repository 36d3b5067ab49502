//! What `compare` and `eval --cases` share.

use super::actor::{ActorOptions, name_and_value};
use uplane::compare::{Setup, Trials};

#[derive(clap::Args)]
pub struct SeedOptions {
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = Trials::USUAL_SEED)]
    pub seed: u64,
    /// Pass a parameter the same value in every case, such as Damping=1
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub fixed: Vec<(String, String)>,
}

impl SeedOptions {
    pub fn setup(&self, actor: &ActorOptions) -> Setup {
        let mut setup = actor.setup();
        setup.fixed.clone_from(&self.fixed);
        setup
    }
}
