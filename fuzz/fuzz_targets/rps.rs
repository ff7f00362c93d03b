#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gamehall_fuzz::converse::<gamehall_rps::Rps>(Default::default(), bytes);
});
