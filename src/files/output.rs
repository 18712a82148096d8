//! Writes files whole or not at all, so that a full disk or Ctrl-C never leaves half of one.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Writes a file that the user named. What was there survives unless the new file is complete.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // Renaming over a link or a device would replace it, not write to it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return fs::write(target, bytes);
        }
        let folder = target.parent().unwrap_or(Path::new(""));
        draft(folder, bytes)?.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file in `folder` under the first free one of `name(1)`, `name(2)` and so on.
pub fn create(folder: &Path, name: impl Fn(u32) -> String, bytes: &[u8]) -> Result<PathBuf> {
    let write = || -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let mut file = draft(folder, bytes)?;
        for number in 1..=u32::MAX {
            let path = folder.join(name(number));
            match file.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.file,
                Err(failure) => return Err(failure.error),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    };
    write().with_context(|| format!("cannot write in the folder {}", folder.display()))
}

fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opened here so that it gets the user's usual permissions, not a temporary file's.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
