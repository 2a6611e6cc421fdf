//! How a topology is written: our way (`torus:80x46`) and Golly's (`T80,46`).

use std::fmt;
use std::str::FromStr;

use super::{Axis, Edges, Topology};
use crate::error::Error;

impl Topology {
    /// Golly's notation, which follows a colon after a rule. The plane has none.
    pub(crate) fn golly_notation(self) -> Option<String> {
        let Self { width, height, edges } = self;
        let shift = |by: i32| if by == 0 { String::new() } else { format!("{by:+}") };
        Some(match edges {
            _ if self == Self::PLANE => return None,
            Edges::Dead => format!("P{width},{height}"),
            Edges::Torus { shift_x, shift_y } => {
                format!("T{width}{},{height}{}", shift(shift_x), shift(shift_y))
            }
            Edges::Klein { mirrored: Axis::X, shifted } => {
                format!("K{width}*{},{height}", shift(shifted.into()))
            }
            Edges::Klein { mirrored: Axis::Y, shifted } => {
                format!("K{width},{height}*{}", shift(shifted.into()))
            }
            Edges::CrossSurface => format!("C{width},{height}"),
            Edges::Sphere => format!("S{width}"),
        })
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Edges::NAMED.into_iter().find(|&(_, edges)| edges == self.edges);
        match (self.golly_notation(), name) {
            (None, _) => write!(f, "plane"),
            (_, Some((name, Edges::Sphere))) => write!(f, "{name}:{}", self.width),
            (_, Some((name, _))) => write!(f, "{name}:{}x{}", self.width, self.height),
            (Some(notation), None) => write!(f, "{notation}"),
        }
    }
}

impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let spelling = text.trim().trim_start_matches(':').to_ascii_lowercase();
        let parsed = match spelling.split_once(':') {
            None if spelling == "plane" => Ok(Self::PLANE),
            None => parse_golly_notation(&spelling),
            Some((name, size)) => match (Edges::named(name), parse_size(size)) {
                (Some(edges), Some((width, height))) => Self::new(edges, width, height),
                (Some(_), None) => {
                    Err("the size should look like 80x46, at most 2,000,000,000 a side".into())
                }
                (None, _) => Err(EXPECTED.into()),
            },
        };
        parsed.map_err(|cause| Error::Topology { text: text.into(), cause })
    }
}

const EXPECTED: &str = "expected plane, torus:80x46, box:80x46, klein:80x46, cross:80x46, sphere:50 \
                        or Golly's notation, such as T80,46";

/// Reads `80x46`, or `80` for a square.
pub fn parse_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// One side in Golly's notation: `80`, `80*`, `80-2` or `80*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = length.strip_suffix('*').unwrap_or(length);
        let shift = if shift.is_empty() { 0 } else { shift.parse().ok()? };
        Some(Self { length: digits.parse().ok()?, twisted: digits != length, shift })
    }
}

fn parse_golly_notation(text: &str) -> Result<Topology, String> {
    let (letter, sides) = text.split_at_checked(1).ok_or(EXPECTED)?;
    let (across, down) = match sides.split_once(',') {
        Some((across, down)) => Side::parse(across).zip(Side::parse(down)),
        None => Side::parse(sides).map(|side| (side, Side { twisted: false, shift: 0, ..side })),
    }
    .ok_or(EXPECTED)?;
    let is_twisted = across.twisted || down.twisted;
    let is_shifted = across.shift != 0 || down.shift != 0;
    let edges = match letter {
        "k" if across.twisted && down.twisted => {
            return Err("a Klein bottle has one twisted side".into());
        }
        "k" => {
            let (mirrored, twisted, plain) =
                if across.twisted { (Axis::X, across, down) } else { (Axis::Y, down, across) };
            if plain.shift != 0 {
                return Err("a Klein bottle can be shifted only on its twisted side".into());
            }
            // On an odd side a shift only moves the mirror line, and Golly ignores it.
            Edges::Klein { mirrored, shifted: twisted.shift != 0 && twisted.length % 2 == 0 }
        }
        _ if is_twisted => return Err("only a Klein bottle has a twisted side".into()),
        "t" => Edges::Torus { shift_x: across.shift, shift_y: down.shift },
        _ if is_shifted => return Err("only a torus or a Klein bottle can be shifted".into()),
        "p" => Edges::Dead,
        "c" => Edges::CrossSurface,
        "s" => Edges::Sphere,
        _ => return Err(EXPECTED.into()),
    };
    Topology::new(edges, across.length, down.length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_round_trip() {
        for text in ["P4,3", "P0,3", "T4,0", "T4-1,3", "T4,3+2", "K4*+1,3", "K4,3*", "C4,3", "S4"] {
            let topology: Topology = text.parse().unwrap();
            assert_eq!(topology.golly_notation().unwrap(), text);
            assert_eq!(topology.to_string().parse::<Topology>().unwrap(), topology);
        }
    }

    #[test]
    fn impossible_worlds_are_refused() {
        for text in
            ["", "é", "T", "T4+1,3+1", "K0,3", "S4,3", "P4*,3", "C4+1,3", "torus:x", "T3000000000"]
        {
            assert!(text.parse::<Topology>().is_err(), "{text}");
        }
    }
}
