//! Why a package cannot be read, and what its user can do.

use std::fmt;

use super::version::{FIRST_READABLE_OF_UE3, Version};
use crate::text::{Code, Diagnostic, TOO_LARGE};

/// These two keep a small file from taking much memory. Real packages are far below both.
pub const MAX_TABLE_ENTRIES: usize = 1_000_000;
pub const MAX_COMPRESSION: u64 = 100;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("this file is empty")]
    Empty,
    #[error("{0}")]
    Disguised(&'static str),
    #[error(
        "this does not start as an Unreal package does, so it is damaged, encrypted or something else"
    )]
    NotAPackage,
    #[error("this package is cut short or damaged: {0}")]
    Damaged(String),
    #[error("this is a package of Unreal Engine 4 or later, which has no UnrealScript")]
    TooNew,
    #[error("once unpacked, {TOO_LARGE}")]
    TooLarge,
    #[error(
        "this package is damaged: it says that it has {0} {1}, and the limit is {MAX_TABLE_ENTRIES}"
    )]
    TooManyEntries(usize, &'static str),
    #[error(
        "this package is damaged: it says that it unpacks to over {MAX_COMPRESSION} times its size"
    )]
    TooCompressed,
    #[error(
        "this package is compressed {0}, which is not read; use the uncooked package, or unpack this one first"
    )]
    Compression(&'static str),
    #[error("this package is damaged, or in a layout that is not known for version {0} ({1}); {2}")]
    Layout(Version, String, Remedy),
    #[error("this package has the layout of {0} (version {1}), which is not read; {2}")]
    Foreign(&'static str, Version, Remedy),
    #[error(
        "this package is from an early Unreal Engine 3 (version {0}), and none below version {FIRST_READABLE_OF_UE3} is read; export what it holds as text from its editor"
    )]
    EarlyUe3(Version),
}

impl Unreadable {
    pub fn code(&self) -> Code {
        match self {
            Self::Empty => Code::EmptyFile,
            Self::NotAPackage => Code::NotAPackage,
            Self::TooLarge => Code::TooLarge,
            Self::Damaged(_) | Self::TooManyEntries(..) | Self::TooCompressed => {
                Code::DamagedPackage
            }
            Self::Layout(..) => Code::UnknownLayout,
            Self::Disguised(_)
            | Self::TooNew
            | Self::Compression(_)
            | Self::Foreign(..)
            | Self::EarlyUe3(_) => Code::UnsupportedPackage,
        }
    }

    pub fn refusal(self, file: &str) -> Diagnostic {
        Diagnostic::refusal(self.code(), file, self)
    }
}

/// What to export from a package with its game's own tools.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Level,
    Script,
    Objects,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Level => "export the level as .t3d",
            Self::Script => "export its script with `ucc batchexport Package.u class uc Folder`",
            Self::Objects => "export what it holds as text from its editor",
        })
    }
}

/// Why a file that holds a package in some other form cannot be read.
pub fn disguise(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Some(
            "this is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`",
        );
    }
    Some(match bytes {
        [0xD2, 0x04, 0, 0, ..] | [0x2E, 0x16, 0, 0, ..] | [_, _, 0, 0, _, _, 0, 0, 0x78, ..] => {
            "this is a compressed (.uz) package; unpack it with `ucc decompress` first"
        }
        [b'L', 0, b'i', 0, b'n', 0, b'e', 0, b'a', 0, b'g', 0, b'e', 0, b'2', 0, ..] => {
            "this is an encrypted package; export what it holds as text from its editor"
        }
        [0x9E, 0x2A, 0x83, 0xC1, ..] => {
            "this is a console (big-endian) package; use the one from the PC version"
        }
        _ => return None,
    })
}
