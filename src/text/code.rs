//! Every kind of message. The manual's list of messages is made from this file.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// The kind of a [`Diagnostic`](super::Diagnostic).
///
/// ```
/// use uplane::Code;
///
/// assert_eq!(Code::NotT3d.id(), "not-t3d");
/// assert_eq!(Code::EmptyFile.meaning(), "The file is empty.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// The script reads a variable of an object that is `none`, or calls its function.
    AccessedNone,
    /// Two classes have this name, and the code could mean either. Leave out the one that you do not mean.
    AmbiguousClass,
    /// More than one class has this name or this function. Say which class you mean.
    AmbiguousName,
    /// A cell such as `1,234` could hold a decimal or a thousands separator.
    AmbiguousNumber,
    /// A key stands twice in an `.ini` file, and only its class can tell whether it is an array.
    AmbiguousRepeat,
    /// A call has too many arguments, or too few.
    ArgumentCount,
    /// An array is larger than the evaluator allows.
    ArrayLimit,
    /// The ray meets a triangle from behind, and it is not known whether the game stops a shot there.
    BackFace,
    /// A helper is called in a way that would not compile.
    BadCall,
    /// A brush's `CsgOper` is not one that the editors have.
    BadCsgOperation,
    /// A CSV file does not name each column of a plane once, in a row above all its planes.
    BadCsvHeader,
    /// A line of `defaultproperties` cannot be read.
    BadDefault,
    /// A field of a JSON or CSV record has a value that it cannot have.
    BadField,
    /// The file is not JSON, or is not a list of records.
    BadJson,
    /// A number, a vector or another value is written in a way that the compiler does not take.
    BadLiteral,
    /// A member of a plane or a vector is empty, or is not a number.
    BadNumber,
    /// The location, the rotation or the scale of an actor cannot be read.
    BadPlacement,
    /// An item of a JSON file is not a record of a plane.
    BadRecord,
    /// A `--set` or another given value is not written as a variable and a value that it can take.
    BadSetting,
    /// A `--stub` is not written as a function and its result.
    BadStub,
    /// A key of the regions file has the wrong kind of value.
    BadValue,
    /// A vertex of a polygon in a `.t3d` file is not three numbers.
    BadVertex,
    /// The section that you chose cuts nothing, so the picture is empty.
    BlankSection,
    /// The point lies inside something solid, so the surfaces that it is behind are left out.
    BuriedPoint,
    /// Calls are nested more deeply than the game allows.
    CallLimit,
    /// The script does something that the evaluator cannot work out.
    CannotEvaluate,
    /// A static mesh, a terrain or the package that holds it is damaged.
    DamagedMesh,
    /// A map or a compiled package is damaged or cut short.
    DamagedPackage,
    /// A function has two variables or two labels of one name.
    DeclaredTwice,
    /// The script uses something that the chosen engine lacks.
    Dialect,
    /// The script divides by zero. The message says what the result is worth.
    DivisionByZero,
    /// The game does not read a default or an `.ini` line as it is written.
    DroppedDefault,
    /// The compiler cuts a part of a sum to a whole number before the rest is worked out.
    EarlyConversion,
    /// A line such as `.Remove(...)` changes an array of planes in a way that cannot be followed.
    EditedArray,
    /// The file is empty.
    EmptyFile,
    /// A region has no inside, or the regions file has no region.
    EmptyRegion,
    /// The file has no planes or brushes to trace or to draw.
    EmptyScene,
    /// The condition of an `assert` is false.
    FailedAssertion,
    /// A file or a folder could not be read or written.
    FileAccess,
    /// A variable has the name of the function that is called, and so hides it.
    HiddenFunction,
    /// A class or a package cannot have this name. For a name in a flag, the command gives `usage`.
    IllegalName,
    /// The parameters or the results of the two functions are of types that cannot be compared.
    IncomparableTypes,
    /// Some of the level could not be used, so `locate` may have missed a brush that holds the spot.
    IncompleteAnswer,
    /// A float is too large for an int, and builds of the game differ in what they make of it.
    IntOverflow,
    /// `Min`, `Max` or `Clamp` cuts a fraction off its arguments.
    IntegerMinMax,
    /// The brushes of a `.t3d` file cross each other too often to be worked out. Use the built map.
    IntricateLevel,
    /// Some faces of a brush pointed into it, and were turned round.
    InwardFaces,
    /// An array of planes is too large to be read through another object or a struct.
    LargePlaneArray,
    /// A solid brush that matters to the answer has no inside. Use the built map.
    LeakyBrush,
    /// Values that are of the type `Plane` but are not geometry, such as colours, were not listed.
    LeftOut,
    /// Brushes that are flat or open have no inside, and so gave no region.
    LeftOutHulls,
    /// Values of other types that also have a `W`, such as quaternions, were not listed.
    LeftOutLookalikes,
    /// The triangles of static meshes and terrain were not listed.
    LeftOutMeshes,
    /// Movers and volumes were not listed, since they are not in a map's BSP.
    LeftOutMovers,
    /// Values that another line replaces were not listed.
    LeftOutOverridden,
    /// Values in a package were skipped, since no given package declares their type.
    LeftOutUndeclared,
    /// A plane is not written as `(X=0,Y=0,Z=1,W=64)` is.
    MalformedLiteral,
    /// A statement such as `break` or `case` stands where the compiler does not take it.
    MisplacedStatement,
    /// An `End` line of a `.t3d` file has no `Begin` line.
    MissingBegin,
    /// The answer depends on a class that was not given.
    MissingClass,
    /// A `Begin` line of a `.t3d` file has no `End` line, so the file may be cut short.
    MissingEnd,
    /// An entry of the regions file lacks a key that it needs.
    MissingKey,
    /// A function whose result is assigned to a variable has ended with no `return`.
    MissingReturn,
    /// The script goes to a state that the class does not have.
    MissingState,
    /// A CSV file has both points and commas as decimal marks.
    MixedDecimalMarks,
    /// The packages are of two engines. Name the game to follow.
    MixedEngines,
    /// Only a running game knows the result of this call. Give it with `--stub`.
    NeedsGame,
    /// A static function uses a variable or a function that only an object has.
    NeedsInstance,
    /// The script takes the square root of a negative number, and builds of the game differ in what that gives.
    NegativeRoot,
    /// An expression is nested more deeply than the evaluator allows.
    NestingLimit,
    /// A polygon has no area, and so no plane.
    NoArea,
    /// The map has no BSP, as when it has never been built.
    NoBsp,
    /// There is no class to compare.
    NoClass,
    /// A folder holds no file that the command reads.
    NoFiles,
    /// A brush or a region cannot go into a class. The message says why.
    NoHull,
    /// There is no region to put in the class or the `.ini` file.
    NoHulls,
    /// The command needs one level, and the files hold none, or are several maps.
    NoLevel,
    /// The files hold no planes.
    NoPlanes,
    /// The regions need more room than a `--config` class has.
    NoRoom,
    /// The file holds no script.
    NoScript,
    /// The expression needs a class for `self`. Choose one with `--self`.
    NoSelf,
    /// The level has no zones. Only a built map of UE1 or UE2 has those.
    NoZones,
    /// The normal of a plane is not 1 long, so distances from it come out scaled.
    NonUnitNormal,
    /// The actor that a region is to move with is not a mover.
    NotAMover,
    /// The file has the extension of a map or a package, but is not one.
    NotAPackage,
    /// Something that is not a variable is assigned to, or is passed as an `out` argument.
    NotAVariable,
    /// A number is infinite or NaN.
    NotFinite,
    /// A file was left as it is, because `--fix` could not safely write it.
    NotFixed,
    /// The file has the extension `.t3d`, but holds something else.
    NotT3d,
    /// The file is binary or damaged, or is UTF-16 with no byte-order mark.
    NotText,
    /// Nothing was written, because the result would have been incomplete or wrong.
    NotWritten,
    /// No solid surface lies within the radius of `--around`.
    NothingNear,
    /// An index lies outside its array.
    OutOfBounds,
    /// A variable gets a call's result and is also its `out` argument, so the result is lost.
    OverwrittenResult,
    /// A class was asked for from a map's BSP, which has no brushes to make regions of. Add `--brushes`.
    OwnersInBsp,
    /// A plane is used as a vector, or a vector as a plane.
    PlaneAsVector,
    /// A plane is an operand of `dot`, which crashes UT2003.
    PlaneDot,
    /// An operator has taken a plane as a vector, and ignored its `W`.
    PlaneOperand,
    /// A struct contains itself.
    RecursiveStruct,
    /// Two regions of a config `.ini` file would have one name, so script could find only one.
    RepeatedHullName,
    /// More messages of one kind were counted, and not shown.
    Repeats,
    /// A row of a CSV file is a spreadsheet's totals, and not a plane.
    RowOfTotals,
    /// The files hold several levels, and the command works on one.
    SeveralLevels,
    /// The regions are in several maps. Choose one with `--map`.
    SeveralMaps,
    /// A number such as `1.0e-5` is misread by the compiler.
    SignedExponent,
    /// A box's `yaw` is so small that it was probably meant as degrees. A quarter turn is 16384.
    SmallYaw,
    /// Some classes of a package were passed over, since their sources were given too.
    SourcePreferred,
    /// A function has a parameter that the other lacks. Give it a value with `--fixed`.
    SpareParameter,
    /// `generate --check` found that a class is missing, or is not what would be written now.
    StaleClass,
    /// The script asks for the class of a stand-in object, which has not been given one.
    StandInClass,
    /// The script took more steps than the evaluator allows, so it may never end.
    StepLimit,
    /// The script does something that crashes or hangs the game.
    StopsGame,
    /// A package has classes whose script was stripped out or obfuscated.
    StrippedScript,
    /// The normal and the point seem to be given in the wrong order.
    SwappedArguments,
    /// The script has a syntax error.
    Syntax,
    /// The regions file is not valid TOML, as when it repeats a key in any letter case.
    TomlSyntax,
    /// Brackets or blocks are nested more deeply than the limit.
    TooDeep,
    /// A file is larger than the limit, or a regions file has too many planes.
    TooLarge,
    /// The terrain and the static meshes of a map have more triangles than the limit.
    TooManyTriangles,
    /// The output holds two classes, and each needs a file of its own.
    TwoClasses,
    /// One region would move with two movers.
    TwoMovers,
    /// An entry of the regions file has more than one of `box`, `brushes`, `zone` and `planes`.
    TwoShapes,
    /// A value is not of the type that is needed there, so the script would not compile.
    TypeMismatch,
    /// A quoted cell of a CSV file is never closed.
    UnclosedQuote,
    /// No given class declares this function. Give its class, or its result with `--stub`.
    UndeclaredFunction,
    /// No given class declares this variable. Give its class, or its value with `--set`.
    UndeclaredVariable,
    /// The regions file is written in a form that the page cannot change by a click.
    UneditableRegions,
    /// A seeded value does not fit the byte that is to hold it.
    UnfitValue,
    /// The level has no actor of this name.
    UnknownActor,
    /// It is not known what the game does here, so there is no result.
    UnknownBehaviour,
    /// No given class has this name.
    UnknownClass,
    /// A program has asked for an entry that the regions file does not have.
    UnknownEntry,
    /// The file is in no format that `uplane` reads.
    UnknownFormat,
    /// There is no function of this name to compare or to call. For a name in `--as`, the command gives `usage`.
    UnknownFunction,
    /// There is no helper of this name. For a name in a flag, the command gives `usage`.
    UnknownHelper,
    /// The regions file has a key that it cannot have there.
    UnknownKey,
    /// A package is laid out in a way of its game's own, which is not read.
    UnknownLayout,
    /// No region is in the map that `--map` names.
    UnknownMap,
    /// A value could be a plane or a sphere, and those are moved differently. Say which with `--unknown`.
    UnknownMeaning,
    /// A plane leaves out members that it takes from a parent class, and that class was not given.
    UnknownMember,
    /// A package lacks a static mesh that the map takes from it.
    UnknownMesh,
    /// The script or the expression names a variable, function, member or label that does not exist.
    UnknownName,
    /// Nothing in the files has the name that `--owner` or `brushes` gives.
    UnknownOwner,
    /// `--fixed` names a parameter that the function does not have.
    UnknownParameter,
    /// A brush is turned or scaled, and it is not known where its editor would put it.
    UnknownPlacement,
    /// The class has no state of this name.
    UnknownState,
    /// `--set` names a variable that the class does not have.
    UnknownVariable,
    /// The map has no zone of this name or number.
    UnknownZone,
    /// A brush was exported alone, so the file does not say where it stood.
    UnplacedBrush,
    /// A brush of a map cannot be read.
    UnreadableBrush,
    /// A package has classes whose defaults cannot be read.
    UnreadableDefaults,
    /// A file is missing, or cannot be opened.
    UnreadableFile,
    /// The script uses an object that only a running game would have. Give it a stand-in with `--set`.
    UnsetObject,
    /// The script reads a variable whose value is not known. Give it with `--set`.
    UnsetVariable,
    /// The picture lacks static meshes or terrain that were not read.
    UnshownMeshes,
    /// The `.t3d` file is from the pre-release editor or from Unreal 4, which are not read.
    UnsupportedEditor,
    /// The package is compressed, encrypted or of a version that is not read, or the file is an archive.
    UnsupportedPackage,
    /// Static meshes or terrain were not read, and could change the answer.
    UntracedMeshes,
    /// A `--set` has no effect, since nothing that ran has used that variable.
    UnusedSetting,
    /// No given code calls the function that a `--stub` names.
    UnusedStub,
    /// These planes or regions cannot be written as a class, as when script cannot hold one of their names. The message says why.
    UnwritableClass,
    /// These planes cannot be written as lines of `defaultproperties`.
    UnwritableDefaults,
    /// A config `.ini` file cannot hold the name of a region or a mover as it is.
    UnwritableHullName,
    /// A config `.ini` file cannot hold the name of a map as it is.
    UnwritableMapName,
    /// The flags or the arguments do not go together, or one is missing.
    Usage,
    /// Writing the result would replace an input, or a file that `uplane` did not write as it now is.
    WouldOverwrite,
    /// A row of a CSV file has more cells or fewer than its header.
    WrongCellCount,
    /// The function is in another class than that of `self`.
    WrongClass,
    /// A program has called a function with inputs of other types than its helper takes.
    WrongInputs,
    /// The function is only in a state that `self` is not in.
    WrongState,
    /// The normal of a plane is zero, so it is no plane at all.
    ZeroNormal,
}

impl Code {
    /// In the order of the alphabet.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// What messages show in square brackets. It stays the same from one release to the next.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// What such a message is about, in Markdown.
    pub fn meaning(self) -> String {
        self.get_documentation().unwrap_or_default().lines().collect::<Vec<_>>().join(" ")
    }
}
