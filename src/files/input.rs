//! Reads what the user names: a file, a zip holding one, or standard input.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

/// The most that is read from one file, or from all of a zip. It is 25 minutes of CD-quality sound.
const LARGEST_FILE: u64 = 256 << 20;
/// The same for anything but a sound recording or a zip.
const LARGEST_PLAIN_FILE: u64 = 16 << 20;
const MOST_FILES_IN_A_ZIP: usize = 10_000;

/// A file's contents.
pub struct Input {
    /// What to call it in a message. It ends with the file's extension.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        extension(&self.name)
    }

    pub fn is_zip(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
            || self.bytes.starts_with(b"PK\x05\x06")
            || self.extension() == "zip"
    }
}

/// A name's extension in lower case, or nothing if it has none.
pub fn extension(name: &str) -> String {
    let extension = Path::new(name).extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Input> {
    let (name, bytes) = if path == Path::new("-") {
        (
            "standard input".to_owned(),
            read_within_limit(io::stdin().lock()),
        )
    } else {
        let name = printable(&path.to_string_lossy());
        if path.is_dir() {
            bail!("{name} is a folder; name a file in it");
        }
        (
            name,
            File::open(path)
                .map_err(Into::into)
                .and_then(read_within_limit),
        )
    };
    Ok(Input {
        bytes: bytes.with_context(|| format!("cannot read {name}"))?,
        name,
    })
}

/// The files in a zip, without those that archivers add for themselves.
pub fn unzip(zip: &Input) -> Result<Vec<Input>> {
    unzip_some(zip, |_| true)
}

/// The same, unpacking only the files whose names are wanted.
pub fn unzip_some(zip: &Input, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Input>> {
    let read_all = || {
        let mut archive = ZipArchive::new(Cursor::new(&zip.bytes))?;
        if archive.len() > MOST_FILES_IN_A_ZIP {
            bail!("it holds more than {MOST_FILES_IN_A_ZIP} files");
        }
        let (mut files, mut total) = (Vec::new(), 0);
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let name = printable(&file.name()?);
            if !file.is_file()
                || !is_wanted(&name)
                || name
                    .split('/')
                    .any(|part| part == "__MACOSX" || part.starts_with("._"))
            {
                continue;
            }
            let bytes = read_within_limit(file).context(name.clone())?;
            total += bytes.len() as u64;
            if total > LARGEST_FILE {
                bail!("it holds more than the limit of {} MB", LARGEST_FILE >> 20);
            }
            files.push(Input {
                name: format!("{}/{name}", zip.name),
                bytes,
            });
        }
        Ok(files)
    };
    read_all().with_context(|| {
        format!(
            "cannot read the zip {}; unpack it with another program, or find another copy",
            zip.name
        )
    })
}

fn read_within_limit(mut source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.by_ref().take(4).read_to_end(&mut bytes)?;
    let may_be_large = bytes.starts_with(b"RIFF") || bytes.starts_with(b"PK");
    let limit = if may_be_large {
        LARGEST_FILE
    } else {
        LARGEST_PLAIN_FILE
    };
    source.take(limit).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        bail!(
            "it is larger than the limit of {} MB, so it is no tape or listing",
            limit >> 20
        );
    }
    Ok(bytes)
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::{collection::vec, prelude::*, sample::Index};
    use zip::{ZipWriter, write::SimpleFileOptions};

    use super::*;

    fn zip_of(contents: &[u8]) -> Input {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("tour.p", SimpleFileOptions::default())
            .unwrap();
        zip.write_all(contents).unwrap();
        Input {
            name: "tapes.zip".to_owned(),
            bytes: zip.finish().unwrap().into_inner(),
        }
    }

    #[test]
    fn a_zip_that_expands_hugely_meets_the_limit() {
        let zip = zip_of(&vec![0; LARGEST_PLAIN_FILE as usize + 1]);
        let error = unzip(&zip).err().unwrap();
        assert!(format!("{error:#}").contains("limit of 16 MB"), "{error:#}");
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(1000))]

        #[test]
        fn a_damaged_zip_gives_its_file_whole_or_not_at_all(
            contents in vec(any::<u8>(), 1..60),
            damage in vec(any::<(Index, u8)>(), 0..4),
        ) {
            let mut zip = zip_of(&contents);
            for (place, byte) in &damage {
                *place.get_mut(&mut zip.bytes) = *byte;
            }
            let files = unzip(&zip).unwrap_or_default();
            prop_assert!(files.len() == 1 || !damage.is_empty());
            for file in files {
                prop_assert_eq!(&file.bytes, &contents);
                prop_assert!(!file.name.contains(char::is_control));
            }
        }
    }
}
