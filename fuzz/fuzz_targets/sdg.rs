#![no_main]

use gamehall_sdg::{Family, Mode, Options, Sdg};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.domain = if bytes.contains(&b':') { Family::Cnf } else { Family::Csp };
    options.mode = if bytes.len().is_multiple_of(2) { Mode::Sync } else { Mode::Async };
    (options.init, options.max_turns) = (1.0, 2);
    gamehall_fuzz::converse::<Sdg>(options, bytes);
    let _ = gamehall_sdg::read_material(bytes);
});
