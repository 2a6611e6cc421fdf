//! A rule or a world that parses prints as text that parses to the same.
#![no_main]

use life_tui::{Rule, Topology};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    }
    if let Ok(topology) = text.parse::<Topology>() {
        assert_eq!(topology.to_string().parse::<Topology>().unwrap(), topology);
    }
});
