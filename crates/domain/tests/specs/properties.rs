//! What holds for any text at all.

use proofboard_domain::{
    lint::lint,
    spec::{Spec, drift},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// Pieces that mean something to the reader, so that random texts reach its depths.
const PIECES: &str = "\n¦\n¦\n¦\n\n¦\r\n¦\r¦ ¦ ¦    ¦\t¦\u{a0}¦\u{feff}¦# ¦## ¦\n## Acceptance criteria\n¦\n\
    ## Setup\n¦\n### Gate: ¦\
    \n## Constraints\n¦\n## Testing\n¦Done when:¦Goal: ¦\n- ¦\n1. ¦\n  - ¦[ ] ¦`¦`¦``¦\n```¦\n```bash\n¦---\n¦===¦|¦\
    \n|-|-|\n¦\\¦**¦:¦：¦(¦)¦\
    <!--¦-->¦<!-- proofboard: allow ¦ → ¦ -> ¦\"¦'¦#¦$ ¦limit ¦regression¦manual: ¦evidence: ¦Expected: ¦\
    test_command: ¦npm test¦\
    `npm test`¦`git status a/`¦`git diff`¦ || true¦ && ¦cd a¦passes¦0 failures¦(in a/, timeout 2m)¦ and ¦\
    do not touch a/¦<x y>¦é¦İ¦功能¦。¦🛒¦> ¦,¦.";

fn texts() -> impl Strategy<Value = String> {
    let pieces = prop::sample::select(PIECES.split('¦').collect::<Vec<_>>());
    prop_oneof![9 => prop::collection::vec(pieces, 0..40).prop_map(|pieces| pieces.concat()), 1 => any::<String>()]
}

fn seeded() -> Config {
    Config { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_finding_and_fix_lies_within_the_text(text in texts()) {
        for diagnostic in lint(&text).diagnostics {
            prop_assert!(text.get(diagnostic.range).is_some());
            prop_assert!(diagnostic.fixes.into_iter().all(|fix| text.get(fix.range).is_some()));
        }
    }

    #[test]
    fn a_spec_does_not_drift_from_itself(text in texts()) {
        let spec = Spec::parse(&text);
        prop_assert_eq!(drift(&spec, &spec).changes, []);
    }

    #[test]
    fn highlights_are_sorted_and_apart(text in texts()) {
        let tokens = Spec::parse(&text).highlights;
        prop_assert!(tokens.iter().all(|(range, _)| text.get(range.clone()).is_some_and(|token| !token.is_empty())));
        prop_assert!(tokens.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
    }
}
