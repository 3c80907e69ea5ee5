use super::*;

fn endless(meter: &mut Meter) -> Result<u32, Stop> {
    loop {
        meter.node(100)?;
    }
}

/// Needs ten million steps, which is several rounds of a race by steps.
fn patient(meter: &mut Meter) -> Result<u32, Stop> {
    (0..100_000).try_for_each(|_| meter.node(100))?;
    Ok(7)
}

fn steps(steps: u64) -> Budget {
    Budget::unlimited().at_most_steps(steps)
}

#[test]
fn a_meter_allows_exactly_its_steps() {
    for bound in [0, 1, 19_999, 20_000, 20_001, 70_000] {
        let mut meter = steps(bound).meter();
        assert_eq!((0..bound).try_for_each(|_| meter.work(1)), Ok(()));
        assert_eq!(meter.work(1), Err(Stop::Steps), "{bound}");
    }
}

#[test]
fn many_small_children_use_up_their_parent() {
    let parent = steps(1000);
    let finished = (0..100).take_while(|_| parent.meter().work(100).is_ok());
    assert_eq!(finished.count(), 10);
    assert_eq!(parent.check(), Err(Stop::Steps));
}

#[test]
fn a_share_of_steps_leaves_the_rest_to_its_parent() {
    let parent = steps(1_000_000);
    assert_eq!(endless(&mut parent.time_share(4).meter()), Err(Stop::Steps));
    assert_eq!(parent.steps_left(), Some(750_000 - 100));
}

#[test]
fn an_endless_method_cannot_starve_another_on_one_thread() {
    for budget in [Budget::unlimited(), steps(u64::MAX)] {
        let mut meter = budget.meter();
        assert_eq!(race_methods(&mut meter, &[&endless, &patient]), Ok(7));
        assert!(meter.nodes >= 100_000);
    }
}

#[test]
fn a_race_by_steps_stays_on_its_thread_and_within_its_bound() {
    let caller = std::thread::current().id();
    let on_this_thread = |meter: &mut Meter| {
        assert_eq!(std::thread::current().id(), caller);
        endless(meter)
    };
    let mut meter = steps(20_000_000).meter();
    let thorough = |meter: &mut Meter| race_methods(meter, &[&on_this_thread, &on_this_thread]);
    assert_eq!(quick_or(&mut meter, endless, thorough), Err(Stop::Steps));
    assert_eq!(meter.nodes, 200_001);
}

#[test]
fn a_method_that_runs_out_of_memory_leaves_the_race_to_the_other() {
    let greedy = |_: &mut Meter| Err(Stop::Memory);
    let mut meter = steps(10_000_000).meter();
    assert_eq!(race_methods(&mut meter, &[&greedy, &patient]), Ok(7));
}

#[test]
fn threads_spend_from_one_count_of_steps() {
    let mut meter = steps(10_000_000).with_threads(2).meter();
    assert_eq!(
        race_methods(&mut meter, &[&endless, &endless]),
        Err(Stop::Steps)
    );
    assert!((100_000..101_000).contains(&meter.nodes), "{}", meter.nodes);
}
