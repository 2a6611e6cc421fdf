//! Each entry's facts, checked by a simulation that shares no code with the program.

use std::collections::{BTreeSet, HashMap};

use life_tui::World;

use super::json;

type Cells = BTreeSet<(i128, i128)>;

fn cells_of(name: &str, generation: u64) -> Cells {
    let mut world = World::new();
    world.add(name, (0, 0)).unwrap();
    world.advance(generation.into()).unwrap();
    let mut text = Vec::new();
    world.write(life_tui::Format::Life106, &mut text).unwrap();
    let cell =
        |line: &str| line.split_once(' ').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    String::from_utf8(text).unwrap().lines().filter_map(cell).collect()
}

fn step(cells: &Cells) -> Cells {
    let mut counts = HashMap::new();
    for (x, y) in cells {
        (0..9)
            .filter(|&n| n != 4)
            .for_each(|n| *counts.entry((x + n % 3 - 1, y + n / 3 - 1)).or_insert(0) += 1);
    }
    counts
        .into_iter()
        .filter(|&(cell, count)| count == 3 || count == 2 && cells.contains(&cell))
        .map(|(cell, _)| cell)
        .collect()
}

fn generations(start: Cells) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some(start), |cells| Some(step(cells)))
}

/// How far `from` must move to become `to`.
fn shift(from: &Cells, to: &Cells) -> Option<(i128, i128)> {
    let (dx, dy) = (to.first()?.0 - from.first()?.0, to.first()?.1 - from.first()?.1);
    from.iter()
        .map(|(x, y)| (x + dx, y + dy))
        .eq(to.iter().copied())
        .then_some((dx.abs(), dy.abs()))
}

fn speed((dx, dy): (i128, i128), period: i128) -> String {
    let (far, near) = (dx.max(dy), dx.min(dy));
    let common = (1..=far).rfind(|n| far % n == 0 && period % n == 0).unwrap();
    let fraction = format!(
        "{}c/{}",
        Some(far / common).filter(|&n| n > 1).map_or(String::new(), |n| n.to_string()),
        period / common
    );
    match near {
        0 => fraction + " orthogonal",
        _ if near == far => fraction + " diagonal",
        _ => format!("({far},{near})c/{period}"),
    }
}

#[test]
fn every_stated_fact_is_true() {
    for entry in json("list")["patterns"].as_array().unwrap() {
        let (name, period) =
            (entry["name"].as_str().unwrap(), entry["period"].as_u64().unwrap_or(0) as usize);
        match entry["family"].as_str().unwrap() {
            // From its lifespan on the population repeats, and it did not before.
            "methuselah" => {
                let lifespan = entry["lifespan"].as_u64().unwrap();
                let late: Vec<Cells> = generations(cells_of(name, lifespan - 1)).take(26).collect();
                let is_steady = |at: usize| {
                    late[at].len() == late[at + 12].len()
                        && late[at].intersection(&late[at + 12]).count()
                            == late[at + 12].intersection(&late[at + 24]).count()
                };
                assert!(is_steady(1) && !is_steady(0), "{name}");
            }
            // It gains the same number of cells over every stretch of one period.
            "gun" | "puffer" => {
                let populations: Vec<usize> = generations(cells_of(name, 2000))
                    .take(2 * period)
                    .map(|cells| cells.len())
                    .collect();
                let gains = BTreeSet::from_iter(
                    (0..period).map(|at| populations[at + period] - populations[at]),
                );
                assert!(gains.len() == 1 && !gains.contains(&0), "{name}");
            }
            family => {
                let start = cells_of(name, 0);
                let mut returns = generations(start.clone()).enumerate().skip(1).take(period);
                let (found, moved) = returns
                    .find_map(|(time, cells)| Some((time, shift(&start, &cells)?)))
                    .expect(name);
                assert_eq!(
                    (found, moved != (0, 0), found == 1),
                    (period, family == "spaceship", family == "still life"),
                    "{name}"
                );
                assert_eq!(
                    entry["speed"].as_str(),
                    (moved != (0, 0)).then(|| speed(moved, period as i128)).as_deref(),
                    "{name}"
                );
            }
        }
    }
}
