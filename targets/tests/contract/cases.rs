//! The compiler's cases, from source to a finished image.

use arcc_targets::{MACHINES, Request};
use arcc_test_support::differential::SEED;
use arcc_test_support::examples::Example;

#[test]
fn walks_give_the_reference_text() {
    for case in Example::cases(8).filter(|case| !case.saves()) {
        let request = Request::new(&case.story, "Case");
        let request = Request { info: case.info.as_ref(), seed: Some(SEED), ..request };
        for machine in MACHINES {
            let release = machine.build(&request, machine.usual_medium()).unwrap();
            case.check(&mut *release.power_on().unwrap(), (release.columns, release.rows));
        }
    }
}
