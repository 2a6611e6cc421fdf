//! The notations that spell out a table bit by bit: `MAP…` in base64, and Wolfram's `W22`.

use base64::Engine as _;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};

use super::{CENTRE, Table};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The cells that index each size of map, most significant first.
const MOORE: &[u16] = &[256, 128, 64, 32, 16, 8, 4, 2, 1];
const HEXAGONAL: &[u16] = &[256, 128, 32, 16, 8, 2, 1];
/// Golly reads the rows of a two-state hexagonal map from the bottom up.
const HEXAGONAL_TWO_STATE: &[u16] = &[2, 1, 32, 16, 8, 256, 128];
const VON_NEUMANN: &[u16] = &[128, 32, 16, 8, 2];

/// Splits what follows `MAP` into the data and the number of states, if any.
pub fn split(text: &str) -> Option<(&str, Option<&str>)> {
    // Base64 has slashes of its own, so only the length tells where it ends.
    [86, 22, 6].into_iter().find_map(|length| {
        let (data, rest) = text.split_at_checked(length)?;
        match rest.trim_start_matches('=') {
            "" => Some((data, None)),
            rest => Some((data, Some(rest.strip_prefix('/').filter(|states| states.len() <= 3)?))),
        }
    })
}

pub fn decode(data: &str, states: u16) -> Option<Table> {
    let bytes = BASE64.decode(data).ok()?;
    let order = match (bytes.len(), states) {
        (64, _) => MOORE,
        (16, 2) => HEXAGONAL_TWO_STATE,
        (16, _) => HEXAGONAL,
        (4, _) => VON_NEUMANN,
        _ => return None,
    };
    Some(Table::from_fn(|cells| {
        let index = order.iter().fold(0, |index, bit| index << 1 | usize::from(cells & bit != 0));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    }))
}

pub fn encode(table: &Table) -> String {
    let byte = |first: u16| {
        (first..first + 8).fold(0, |byte, cells| byte << 1 | u8::from(table.get(cells)))
    };
    BASE64.encode((0..Table::FULL).step_by(8).map(byte).collect::<Vec<u8>>())
}

/// A one-dimensional rule that draws its history downwards: cells never die.
pub fn wolfram(number: u8) -> Table {
    Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1)
}

pub fn wolfram_number(table: &Table) -> Option<u8> {
    let number = (0..8).fold(0, |number, above| number | u8::from(table.get(above << 6)) << above);
    (number % 2 == 0 && *table == wolfram(number)).then_some(number)
}
