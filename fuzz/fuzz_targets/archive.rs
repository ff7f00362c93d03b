#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(summary) = gamehall_sdg::audit(bytes) {
        let gains =
            summary.standings.iter().map(|it| it.account.balance - summary.table.terms.init);
        assert_eq!(gains.map(|gain| gain.units()).sum::<i64>(), 0);
    }
});
