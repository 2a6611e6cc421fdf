//! Any bytes are refused in plain text, or open to a world that survives being saved.
#![no_main]

use life_tui::{Format, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let world = match World::read(bytes) {
        Ok(world) => world,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let is_small = world.population().to_u128().is_some_and(|cells| cells < 10_000);
    for format in [Format::Macrocell, Format::Rle].into_iter().filter(|_| is_small) {
        let mut text = Vec::new();
        world.write(format, &mut text).unwrap();
        let again = World::read(&text[..]).unwrap();
        let facts = |world: &World| {
            (world.population(), world.bounds(), world.generation(), world.rule(), world.topology())
        };
        assert_eq!(facts(&again), facts(&world));
    }
});
