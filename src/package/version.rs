//! A package's version, and the encodings that depend on it.

use std::fmt;

use nom::number::complete::le_i32;

use super::binary::{Parsed, compact, string_of_length, unsigned};
use crate::lang::Engine;

const FIRST_OF_UE2: u16 = 100;

/// Above the versions of UE2's licensees, and below those of shipped UE3 games.
const FIRST_OF_UE3: u16 = 200;

/// Earlier versions of UE3 lay out their header and their names in other ways.
pub const FIRST_READABLE_OF_UE3: u16 = 343;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version {
    pub number: u16,
    /// Each game that changes the format counts its changes here.
    pub licensee: u16,
}

impl Version {
    pub fn engine(self) -> Engine {
        match self.number {
            ..FIRST_OF_UE2 => Engine::Ue1,
            FIRST_OF_UE2..FIRST_OF_UE3 => Engine::Ue2,
            FIRST_OF_UE3.. => Engine::Ue3,
        }
    }

    pub fn is_ue1(self) -> bool {
        self.number < FIRST_OF_UE2
    }

    pub fn is_ue3(self) -> bool {
        self.number >= FIRST_OF_UE3
    }

    /// The game that this version stands for, if that lays out its objects in a way of its own.
    pub fn foreign_game(self) -> Option<&'static str> {
        match (self.number, self.licensee) {
            (129, 27) => Some("SWAT 4"),
            (130, 26 | 27) => Some("Tribes: Vengeance"),
            _ => None,
        }
    }

    /// Reads a reference to an object: 0 for none, an export from 1 up, an import from -1 down.
    pub fn reference<'a>(self) -> impl Fn(&'a [u8]) -> Parsed<'a, i32> {
        move |input| if self.is_ue3() { le_i32(input) } else { compact(input) }
    }

    /// Reads a count, a size or an index.
    pub fn count<'a>(self) -> impl Fn(&'a [u8]) -> Parsed<'a, usize> {
        unsigned(self.reference())
    }

    pub fn string<'a>(self) -> impl Fn(&'a [u8]) -> Parsed<'a, String> {
        move |input| {
            let (rest, length) = self.reference()(input)?;
            string_of_length(length, rest)
        }
    }

    /// The size of a field that packages have from some version on.
    pub fn size_from(self, first_version: u16, size: usize) -> usize {
        if self.number >= first_version { size } else { 0 }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.licensee {
            0 => write!(f, "{}", self.number),
            licensee => write!(f, "{}/{licensee}", self.number),
        }
    }
}
