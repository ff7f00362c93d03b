use super::*;
use crate::finish::samples;

/// Where `annealer` stands after each of some hot sweeps, with its own account of the cost.
fn trail<W: Weight>(
    mut annealer: impl Annealer<W>,
    start: &Solution<W>,
    temperature: f64,
) -> Vec<Solution<W>> {
    let mut chance = Chance::new(1);
    let (noise, mut scaled) = (Noise::new(&mut chance), Vec::new());
    noise.scale(temperature, &mut scaled);
    let step = |_| {
        annealer.sweep(0..start.values.len(), Thresholds::new(&scaled, &mut chance));

        let mut place = Solution { cost: W::MAX, ..start.clone() };
        annealer.record(&mut place);
        place
    };
    (0..10).map(step).collect()
}

fn check_accounts<W: Weight>() {
    for seed in 0..200 {
        let formula = samples::any(&mut Chance::new(seed), 12);
        if formula.total_weight() > W::CAPACITY {
            continue;
        }
        let problem = samples::problem::<W>(&formula);
        let landscape = Landscape::new(&problem);
        let start = problem.solution((0..problem.variables).map(|it| it % 3 == 0).collect());
        let temperature = formula.total_weight() as f64 / formula.len() as f64;
        let replicas = |set| trail(Replicas::new(&landscape, &start, set), &start, temperature);
        let trails: Vec<_> = Instructions::available().map(replicas).collect();
        assert!(trails.iter().all(|trail| *trail == trails[0]), "{seed}");
        for place in
            trail(Walker::new(&landscape, &start), &start, temperature).iter().chain(&trails[0])
        {
            assert_eq!(*place, problem.solution(place.values.clone()), "{seed}");
        }
    }
}

#[test]
fn annealers_know_their_true_cost_with_every_set_of_instructions() {
    check_accounts::<i32>();
    check_accounts::<i64>();
    check_accounts::<i128>();
}
