use gamehall_game::{Setup, testing};
use gamehall_sdg::*;

#[test]
fn smoke() {
    for seed in 0..40u64 {
        let mut options = Options::default();
        options.domain = [Family::Csp, Family::Cnf][seed as usize % 2];
        options.mode = [Mode::Sync, Mode::Async][seed as usize / 2 % 2];
        options.init = [100.0, 1.0][seed as usize / 4 % 2];
        options.max_turns = 4;
        let setup = Setup::new(Settings::try_from(options).unwrap(), 4, seed);
        testing::check::<Sdg>(&setup, &["random"; 4], |_, _| Action::Turn(Turn::default()));
    }
    let formula = read_material(b"<?xml version='1.0'?>\n<rawMaterial>\n <clause weight='1' literals='1 -2'/>\n</rawMaterial>\n<!-- end -->\n").unwrap();
    let mut bytes = Vec::new();
    write_material(&formula, &mut bytes);
    assert_eq!(read_material(&bytes), Ok(formula));
}
