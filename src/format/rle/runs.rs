//! Reading counted runs such as `bo$2bo$3o!`, in pieces of any size.

use std::io::Read;

use crate::error::{Error, Limit, Result};
use crate::format::document::impossible_state;
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::pattern::{Builder, Cell, Pattern};

/// The letters that add 24, 48 and so on to the state after them.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// `p` to `y`.
    Rle,
    /// `a` to `j`.
    MCell,
}

const LONGEST_RUN: i128 = 2 * COORDINATE_LIMIT;

pub struct Runs {
    dialect: Dialect,
    states: u16,
    builder: Builder,
    /// The place of the next cell.
    pen: Point,
    /// The live cells so far of the 64 columns that the pen is in.
    word: u64,
    /// The count so far, or 0 if there is none.
    count: i128,
    /// The states that a prefix has added.
    prefix: Option<u16>,
    mode: Mode,
    line: usize,
    column: usize,
    last_byte: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    LineStart,
    Runs,
    Comment,
    Ended,
}

impl Runs {
    pub fn new(dialect: Dialect, states: u16) -> Self {
        Self {
            dialect,
            states,
            builder: Builder::default(),
            pen: Point::ORIGIN,
            word: 0,
            count: 0,
            prefix: None,
            mode: Mode::LineStart,
            line: 1,
            column: 1,
            last_byte: 0,
        }
    }

    /// Says where in the file the next byte is.
    pub fn move_to(&mut self, line: usize, column: usize) {
        (self.line, self.column) = (line, column);
    }

    pub fn is_ended(&self) -> bool {
        self.mode == Mode::Ended
    }

    pub fn rows(&self) -> i128 {
        self.pen.y + i128::from(self.pen.x > 0)
    }

    pub fn feed_all(&mut self, reader: &mut dyn Read) -> Result<()> {
        let mut chunk = Vec::new();
        while !self.is_ended() && reader.take(1 << 16).read_to_end(&mut chunk)? > 0 {
            self.feed(&chunk)?;
            chunk.clear();
        }
        Ok(())
    }

    pub fn feed(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !self.is_ended() {
            if self.mode == Mode::Runs
                && self.dialect == Dialect::Rle
                && self.prefix.is_none()
                && self.count < 64
            {
                let read = self.read_short_runs(bytes);
                (bytes, self.column) = (&bytes[read..], self.column + read);
            }
            let Some((&byte, rest)) = bytes.split_first() else { break };
            self.read_symbol(byte, bytes).map_err(|cause| self.error(cause))?;
            (bytes, self.last_byte) = (rest, byte);
        }
        Ok(())
    }

    /// Reads counts, `b` and `o` until the word is full or anything else comes, and says how many
    /// bytes that was. In a soup they come at random, so this loop must not branch on them.
    fn read_short_runs(&mut self, bytes: &[u8]) -> usize {
        const REFUSED: u8 = u8::MAX;
        /// For each byte: its value as a digit, and masks for whether it is a run, and a live one.
        static SYMBOLS: [[u8; 4]; 256] = {
            let mut symbols = [[REFUSED, 0, 0, 0]; 256];
            let mut digit = 0;
            while digit < 10 {
                symbols[(b'0' + digit) as usize][0] = digit;
                digit += 1;
            }
            symbols[b'b' as usize] = [0, u8::MAX, 0, 0];
            symbols[b'o' as usize] = [0, u8::MAX, u8::MAX, 0];
            symbols
        };
        let first = self.pen.x as u64 % 64;
        let (mut word, mut used, mut count, mut read) = (self.word, first, self.count as u64, 0);
        for &byte in bytes {
            let [digit, is_run, is_live, _] = SYMBOLS[usize::from(byte)];
            let (is_run, is_live) = (is_run as i8 as u64, is_live as i8 as u64);
            let next_count = (count * 10 + u64::from(digit)) & !is_run;
            let next_used = used + (count.max(1) & is_run);
            // A leading zero makes the last term wrap.
            if next_used | (next_count | is_run & 1).wrapping_sub(1) >= 64 {
                break;
            }
            word |= ((1 << next_used) - (1 << used)) & is_live;
            (used, count, read) = (next_used, next_count, read + 1);
        }
        (self.word, self.count) = (word, count.into());
        self.pen.x += i128::from(used - first);
        read
    }

    /// `byte` is the first of `bytes`.
    fn read_symbol(&mut self, byte: u8, bytes: &[u8]) -> Result<(), String> {
        match (byte, self.mode) {
            (b'\n' | b'\r', _) => {
                let is_second_half = byte == b'\n' && self.last_byte == b'\r' && self.column == 1;
                (self.line, self.column) = (self.line + usize::from(!is_second_half), 1);
                self.mode = Mode::LineStart;
                return Ok(());
            }
            (b' ' | b'\t', _) | (_, Mode::Comment) => {}
            (b'#', Mode::LineStart) => self.mode = Mode::Comment,
            _ => {
                self.mode = Mode::Runs;
                self.read_run_symbol(byte, bytes)?;
            }
        }
        self.column += 1;
        Ok(())
    }

    fn read_run_symbol(&mut self, byte: u8, bytes: &[u8]) -> Result<(), String> {
        if !byte.is_ascii_uppercase() {
            self.end_lone_prefix()?;
        }
        match (byte, self.dialect) {
            (b'0', _) if self.count == 0 => return Err("a count cannot start with 0".into()),
            (b'0'..=b'9', _) => {
                self.count = self.count * 10 + i128::from(byte - b'0');
                if self.count > LONGEST_RUN {
                    return Err("this count passes the coordinate limit of 2^120".into());
                }
            }
            (b'p'..=b'y', Dialect::Rle) => self.prefix = Some(24 * u16::from(byte - b'o')),
            (b'a'..=b'j', Dialect::MCell) => self.prefix = Some(24 * u16::from(byte - b'a' + 1)),
            (b'b' | b'.', _) => self.put(0)?,
            (b'o', _) => self.put(1)?,
            (b'A'..=b'X', _) => {
                let state = self.prefix.take().unwrap_or(0) + u16::from(byte - b'A' + 1);
                self.put(state)?;
            }
            (b'$', _) => {
                let rows = self.take_count();
                self.move_pen(Point::new(0, self.pen.y + rows))?;
            }
            (b'!', _) => (self.count, self.mode) = (0, Mode::Ended),
            _ => {
                let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4)]);
                return Err(format!(
                    "unexpected {:?} among the cells",
                    text.chars().next().unwrap_or_default()
                ));
            }
        }
        Ok(())
    }

    /// With no capital after it, a prefix is a live cell.
    fn end_lone_prefix(&mut self) -> Result<(), String> {
        self.prefix.take().map_or(Ok(()), |_| self.put(1))
    }

    fn take_count(&mut self) -> i128 {
        std::mem::take(&mut self.count).max(1)
    }

    fn put(&mut self, state: u16) -> Result<(), String> {
        if state >= self.states {
            return Err(impossible_state(state, self.states));
        }
        let (start, length) = (self.pen, self.take_count());
        let end = start + Point::new(length, 0);
        if state == 1 && length <= 64 {
            let cells = ((1u128 << length) - 1) << (start.x % 64);
            self.word |= cells as u64;
            self.move_pen(end)?;
            self.word |= (cells >> 64) as u64;
        } else {
            if state > 0 {
                self.builder
                    .set_run(start, length, Cell::in_state(state as u8))
                    .map_err(|limit| limit.to_string())?;
            }
            self.move_pen(end)?;
        }
        Ok(())
    }

    fn move_pen(&mut self, to: Point) -> Result<(), String> {
        if to.x.max(to.y) > LONGEST_RUN {
            return Err(Limit::Coordinates.to_string());
        }
        if to.y != self.pen.y || to.x / 64 != self.pen.x / 64 {
            self.flush().map_err(|limit| limit.to_string())?;
        }
        self.pen = to;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Limit> {
        self.builder.set_row(
            Point::new(self.pen.x & !63, self.pen.y),
            std::mem::take(&mut self.word),
            Cell::NEWBORN,
        );
        self.builder.check_size()
    }

    pub fn finish(mut self) -> Result<Pattern> {
        self.end_lone_prefix().map_err(|cause| self.error(cause))?;
        if self.count > 0 {
            return Err(self.error("it is cut short: nothing follows the last count".into()));
        }
        self.flush()?;
        Ok(self.builder.build())
    }

    fn error(&self, cause: String) -> Error {
        Error::Syntax { line: self.line, column: self.column, cause }
    }
}
