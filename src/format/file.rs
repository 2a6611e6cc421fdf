//! Replacing a file all at once, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::is_gzipped;
use crate::error::{Error, Result};

/// Writes beside `path` and then renames, so that a failure leaves the old file whole.
/// A name that ends in `.gz` is gzipped.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| error.in_file(path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe is written to, not replaced.
        Some(existing) if !existing.is_file() => {
            return fill(&File::create(path)?, is_gzipped(path), write);
        }
        Some(existing) if existing.permissions().readonly() => {
            return Err(Error::unsuitable("the file is read-only".into()));
        }
        _ => {}
    }
    // A symbolic link stays one.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new()
        .prefix(".life-tui-")
        .make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    fill(temporary.as_file(), is_gzipped(path), write)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(io::Error::from)?;
    Ok(())
}

fn fill(
    mut file: &File,
    gzip: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let buffered = |out: &mut dyn Write| -> Result<()> {
        let mut out = BufWriter::new(out);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    if !gzip {
        return buffered(&mut file);
    }
    let mut encoder = GzEncoder::new(file, Compression::default());
    buffered(&mut encoder)?;
    encoder.finish()?;
    Ok(())
}
