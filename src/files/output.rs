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
        let draft = Draft::of(path)?;
        draft.file()?.write_all(bytes)?;
        draft.finish()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A file that is being written, and takes its name only when it is finished.
pub struct Draft {
    target: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    file: Option<NamedTempFile>,
}

impl Draft {
    pub fn of(path: &Path) -> io::Result<Self> {
        // Renaming over a link or a device would replace it, not write to it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_special = target.exists() && !target.is_file();
        let folder = target.parent().unwrap_or(Path::new(""));
        let file = (!is_special).then(|| unnamed_file(folder)).transpose()?;
        Ok(Self { target, file })
    }

    pub fn file(&self) -> io::Result<fs::File> {
        match &self.file {
            Some(file) => file.as_file().try_clone(),
            None => fs::File::create(&self.target),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        if let Some(file) = self.file {
            file.as_file().sync_all()?;
            file.persist(self.target)?;
        }
        Ok(())
    }
}

/// Writes a file in `folder` under the first free one of `name(1)`, `name(2)` and so on.
pub fn create(folder: &Path, name: impl Fn(u32) -> String, bytes: &[u8]) -> Result<PathBuf> {
    let write = || -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let mut file = unnamed_file(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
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

fn unnamed_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened here so that it gets the user's usual permissions, not a temporary file's.
    tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))
}
