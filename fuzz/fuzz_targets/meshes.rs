#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| uplane_fuzz::meshes(bytes));
