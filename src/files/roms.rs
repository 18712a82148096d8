//! Finds the ROM that the user means, and the ROMs in what they give to be imported.

use std::{
    convert::Infallible,
    env,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result, anyhow, bail};
use roms_loader::{Library, Origin, Rom, files_in};

use super::input::{self, Input};
use crate::model::Family;

/// A folder in which `--rom original` also looks.
pub const ROMS_VARIABLE: &str = "ZXKNIGHT_ROMS";

/// The value of `--rom`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RomChoice {
    /// The original if one was imported, and otherwise the free firmware.
    #[default]
    Usual,
    Free,
    Original,
    /// An image, or a folder or zip that holds an original.
    Path(PathBuf),
}

impl FromStr for RomChoice {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "free" => Self::Free,
            "original" => Self::Original,
            _ => Self::Path(text.into()),
        })
    }
}

impl RomChoice {
    pub fn open(&self, family: Family) -> Result<Rom> {
        let first = |roms: Vec<Rom>| roms.into_iter().find(|rom| rom.family() == family);
        match self {
            Self::Usual => Ok(first(imported()).unwrap_or_else(|| Rom::free(family))),
            Self::Free => Ok(Rom::free(family)),
            Self::Original => first(imported()).or_else(|| first(in_named_folder())).ok_or_else(|| {
                anyhow!(
                    "no original {family} ROM is installed; add one with `zxknight roms import PATH`, or use --rom free"
                )
            }),
            Self::Path(path) => {
                let roms = at(path)?;
                let other = roms[0].family();
                first(roms).ok_or_else(|| {
                    anyhow!(
                        "{} is a ROM for the {other}, and the machine is a {family}; name a {family} ROM, or use --rom free",
                        path.display()
                    )
                })
            }
        }
    }

    /// The machine that a named image is for.
    pub fn family(&self) -> Option<Family> {
        let Self::Path(path) = self else { return None };
        Some(at(path).ok()?[0].family())
    }
}

/// The originals in the user's data folder.
pub fn imported() -> Vec<Rom> {
    Library::of_user().map_or(Vec::new(), |library| library.originals())
}

/// The originals in the folder that `ZXKNIGHT_ROMS` names.
pub fn in_named_folder() -> Vec<Rom> {
    let folder = env::var_os(ROMS_VARIABLE).filter(|folder| !folder.is_empty());
    folder.map_or(Vec::new(), |folder| Library::at(folder).originals())
}

/// The image in a file, or the originals in a folder or a zip. Never empty.
pub fn at(path: &Path) -> Result<Vec<Rom>> {
    let roms = if path.is_dir() {
        Rom::originals_among(files_in(path).iter().flat_map(|file| candidates_in(file)))
    } else {
        let file = input::read(path)?;
        if !file.is_zip() {
            let rom = Rom::new(&file.bytes);
            return Ok(vec![
                rom.with_context(|| format!("cannot use {} as a ROM", file.name))?,
            ]);
        }
        Rom::originals_among(input::unzip(&file)?.into_iter().map(|entry| entry.bytes))
    };
    if roms.is_empty() {
        bail!(
            "{} holds no original ROM; a TS2068 needs both HOME and EXROM, and `--rom FILE` runs any other image",
            path.display()
        );
    }
    Ok(roms)
}

/// The originals in files, folders and zips. The TS2068's two chips may be in different ones.
pub fn originals_at(paths: &[PathBuf]) -> Result<Vec<Rom>> {
    let files = paths.iter().flat_map(|path| {
        if path.is_dir() {
            files_in(path)
        } else {
            vec![path.clone()]
        }
    });
    let roms = Rom::originals_among(files.flat_map(|file| candidates_in(&file)));
    let Some(path) = paths.iter().find(|path| roms.is_empty() || !path.exists()) else {
        return Ok(roms);
    };
    // Opening it by itself gives the most exact reason.
    match at(path)? {
        roms if roms[0].origin() == Origin::Original => Ok(roms),
        _ => bail!(
            "{0} is not an original ROM, so it is not imported; `--rom {0}` runs it",
            path.display()
        ),
    }
}

/// What a file in a folder may contribute. One that cannot be read is passed over.
fn candidates_in(path: &Path) -> Vec<Vec<u8>> {
    let is_zip = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let is_small = path
        .metadata()
        .is_ok_and(|file| file.len() <= Rom::LARGEST_SIZE as u64);
    let files = match (is_zip, is_small) {
        (true, _) => input::read(path).and_then(|zip| input::unzip(&zip)),
        (false, true) => input::read(path).map(|file| vec![file]),
        (false, false) => return Vec::new(),
    };
    files
        .into_iter()
        .flatten()
        .map(|Input { bytes, .. }| bytes)
        .collect()
}
