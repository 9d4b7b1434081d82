//! The text for `/goal`.

use proofboard_domain::spec::{MAX_PROMPT_LENGTH, Spec, goal_prompt};

use crate::FULL;

#[test]
fn it_points_to_the_spec_and_asks_for_the_proof_to_be_printed() {
    let prompt = goal_prompt(&"SHOP-38".parse().unwrap(), &Spec::parse(FULL));

    assert!(prompt.starts_with("Complete Proofboard task SHOP-38: Validate all site pages\n"));
    for part in [
        "`proofboard brief SHOP-38`",
        "1. `npm run validate` → 0 errors\n",
        "4. manual: the home page",
        "run `proofboard verify SHOP-38`, and print",
    ] {
        assert!(prompt.contains(part), "{prompt}");
    }
}

#[test]
fn a_long_spec_is_cut_between_criteria_and_keeps_its_instructions() {
    let (long, criteria) = ("🛒".repeat(5000), "- `npm test` → \"🛒🛒🛒\"\n".repeat(900));
    let spec = Spec::parse(&format!("# {long}\n## Outcome\n{long} sold\n## Acceptance\n{criteria}"));

    let prompt = goal_prompt(&"SHOP-38".parse().unwrap(), &spec);

    let listed = prompt.matches("`npm test` → \"🛒🛒🛒\"\n").count();
    assert!(prompt.encode_utf16().count() <= MAX_PROMPT_LENGTH);
    assert!(listed > 0 && prompt.contains(&format!("…and {} criteria", 900 - listed)));
    assert!(prompt.contains("proofboard verify SHOP-38"));
}
