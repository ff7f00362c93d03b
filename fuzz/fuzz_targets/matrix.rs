#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gamehall_fuzz::converse::<gamehall_matrix::Matrix>(Default::default(), bytes);
});
