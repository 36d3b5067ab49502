mod rewrite;

use memchr::memmem;
use rustc_hash::FxHashSet;

use self::rewrite::Rewriter;
use crate::Plane;
use crate::check::code_site::advise;
use crate::check::rule::{PlaneDefaults, Rule};
use crate::lang::defaults::{
    Cause, Change, Defaults, Holder, Index, Interpretation, Key, Loss, SkipReason,
};
use crate::lang::literals::{Literal, Setting, Sighting, garbled_planes};
use crate::lang::{Engine, Known, StructId, Type};
use crate::text::plane_literal::{MEMBERS, member_texts, read_number};
use crate::text::{CaselessStr, Code, Problem, Severity, Span, abbreviated};

pub const ID: Code = Code::DroppedDefault;

pub const RULE: Rule = Rule {
    id: ID,
    in_code: |_| None,
    in_defaults,
    finds: "\
This rule finds a plane in `defaultproperties` or in an `.ini` file that would be skipped or misread.

What it finds in `defaultproperties` depends on the engine that you name:

| Engine | What is found |
|---|---|
| UE1 | Every plane that UT99's compiler does not store as it is written, and every plane that it reads from inside a comment. The message says what the game would hold. A vector or a rotator that loses a member is found too. |
| UE2 | A malformed literal, a `const` as the value of a member, spaces in the struct, and a `{` on the same line as `defaultproperties`. |
| UE3 | The same as for UE2, except that spaces are allowed. |
| None | What is found for UE1 and for UE2. Syntax that UE1 does not have, such as a subobject, is taken to be meant for a later engine. |

In an `.ini` file it finds `Walls(0)=` in place of `Walls[0]=`, a malformed literal, and spaces that
the game does not expect. If you give the class too, it also finds a variable that does not exist or is
not declared `config`, and an index that does not suit its variable.",
    why: "\
Neither the compiler nor the game reports an error. The game simply holds a different plane from the one
that you wrote. To be safe, give each variable or array element a line of its own, with no spaces in it.",
    wrong: "\
var plane Ramp;

defaultproperties
{
    Ramp=(X=0.6, Y=0.0, Z=0.8, W=6.0)
}",
    right: "\
var plane Ramp;

defaultproperties
{
    Ramp=(X=0.6,Y=0.0,Z=0.8,W=6.0)
}",
    how_sure: "\
It was measured for UT99, and is reported for the others. None of the `.ini` files that were
examined from UE2 and UE3 games has an index in round brackets.",
};

fn in_defaults(defaults: &PlaneDefaults<'_, '_>) -> Vec<Problem> {
    if defaults.is_compiled() {
        return Vec::new();
    }
    // Reading a class a second time is slow, and few have anything to lose.
    let is_measured = match defaults.engine {
        None => !defaults.found.is_empty() || may_hide_lines(defaults),
        Some(engine) => engine == Engine::Ue1,
    };
    let losses = is_measured.then(|| defaults.resolver.losses(defaults.class));
    let judge = Judge {
        defaults,
        losses: losses.as_deref().unwrap_or_default(),
        rewriter: Rewriter::new(defaults.program, defaults.class),
    };
    let mut findings = Vec::from_iter(misplaced_brace(defaults, &judge.rewriter));
    for (setting, sighting) in defaults.found {
        match sighting {
            Sighting::Literal(literal) => findings.extend(judge.literal(setting, literal)),
            Sighting::Problem(problem) => {
                let lost = judge.losses_in(setting.property.span()).next();
                let plane = lost.map(|loss| enclosing_struct(&loss.edit.path));
                findings.push(judge.with_outcome(malformed(problem.clone()), setting, plane));
            }
            Sighting::Lookalike => {}
        }
    }
    findings.extend(judge.unintended_planes());
    findings.extend(judge.lost_vectors());
    findings.extend(garbled_planes(defaults.program, defaults.class).into_iter().map(malformed));
    findings
}

/// Whether a comment or a garbled line may hold what UT99 reads as a default.
fn may_hide_lines(defaults: &PlaneDefaults<'_, '_>) -> bool {
    let class = defaults.program.class(defaults.class);
    let (text, blocks) = (class.file.text(), &class.ast.defaults);
    let keywords = ["efaultproperties", "efaultProperties", "EFAULTPROPERTIES"]
        .map(|keyword| memmem::find_iter(text.as_bytes(), keyword).count());
    keywords.iter().sum::<usize>() > blocks.len()
        || blocks.iter().any(|block| {
            block.text.contains("/*")
                || block.text.contains('|')
                || block.contents().any(|content| content.may_hide_default())
        })
}

struct Judge<'a, 'p> {
    defaults: &'a PlaneDefaults<'a, 'p>,
    /// Empty for an engine that UT99 does not speak for.
    losses: &'a [Loss<'a>],
    rewriter: Rewriter<'a>,
}

impl<'a> Judge<'a, '_> {
    fn is_ue1(&self) -> bool {
        self.defaults.engine == Some(Engine::Ue1)
    }

    /// With no engine named, syntax that UE1 lacks is taken to be written for a later engine.
    fn applies(&self, loss: &Loss<'_>) -> bool {
        self.is_ue1() || !loss.is_later_syntax
    }

    fn losses_in(&self, span: Span) -> impl Iterator<Item = &'a Loss<'a>> {
        let losses = self.losses;
        let start = move |loss: &Loss<'_>| Span::from(loss.edit.text).start();
        let following = &losses[losses.partition_point(|loss| start(loss) < span.start())..];
        let inside = following.iter().take_while(move |loss| span.contains(start(loss)));
        inside.filter(|loss| self.applies(loss))
    }

    fn literal(&self, setting: &Setting<'_>, literal: &Literal<'_>) -> Option<Problem> {
        let problem = unreadable_member(self.defaults, literal)
            .or_else(|| self.lost_member(setting, literal))
            .or_else(|| reported_spaces(self.defaults, literal))?;
        let problem = self.with_rewrite(problem, setting, literal);
        Some(self.with_outcome(problem, setting, literal.address.as_deref()))
    }

    /// Adds the default as it should be written, where all that is wrong is how it is written.
    fn with_rewrite(
        &self,
        problem: Problem,
        setting: &Setting<'_>,
        literal: &Literal<'_>,
    ) -> Problem {
        let is_spelling = |loss: &Loss<'_>| match loss.cause {
            Cause::Skipped(skip_reason) => !matches!(
                skip_reason,
                SkipReason::UnknownVariable
                    | SkipReason::IndexOutOfRange
                    | SkipReason::NegativeIndex
                    | SkipReason::StaticList
                    | SkipReason::DynamicElement
            ),
            // The rewriter gives up on any but a `const` that stands for a number.
            Cause::Malformed | Cause::Unintended => true,
            Cause::Misread | Cause::OutsideBlock => false,
        };
        let has_bad_member =
            literal.group.is_closed && member_texts(&literal.group, MEMBERS).is_err();
        let is_only_spelling = self.losses_in(setting.property.span()).all(is_spelling);
        if has_bad_member || self.is_impossible_subobject(setting) || !is_only_spelling {
            return problem;
        }
        let owner = self.defaults.resolver.type_of(setting.holder);
        let Some((line, fix)) = self.rewriter.property(&setting.property, &owner) else {
            return problem;
        };
        match advise(&line) {
            Some(advice) => {
                problem.with_help(format!("{advice} on a line of its own")).with_fix(fix)
            }
            None => problem.with_fix(fix),
        }
    }

    fn is_impossible_subobject(&self, setting: &Setting<'_>) -> bool {
        self.is_ue1() && matches!(setting.holder, Holder::Subobject(..))
    }

    fn lost_member(&self, setting: &Setting<'_>, literal: &Literal<'_>) -> Option<Problem> {
        if self.is_impossible_subobject(setting) {
            let message =
                "this plane is inside `Begin Object`, which UE1 does not have, so it would be lost";
            return Some(Problem::warning(ID, literal.group.text, message).with_cause("subobject"));
        }
        let mut losses = self.losses_in(literal.group.text.into());
        let loss = losses.find(|loss| loss.cause != Cause::Unintended)?;
        Some(lost(loss, literal.address.as_deref()))
    }

    /// One for each line that has a vector or a rotator, and no plane.
    fn lost_vectors(&self) -> Vec<Problem> {
        const OTHER_MEMBERS: [&str; 6] = ["X", "Y", "Z", "Pitch", "Yaw", "Roll"];

        let found = self.defaults.found.iter();
        let planes = found.filter(|(_, sighting)| !matches!(sighting, Sighting::Lookalike));
        let mut judged: FxHashSet<_> = planes.map(|(setting, _)| setting.property.span()).collect();
        let is_lost_member = |loss: &&Loss<'_>| {
            self.is_ue1()
                && !matches!(
                    loss.cause,
                    Cause::Unintended | Cause::Skipped(SkipReason::UnknownVariable)
                )
                && matches!(&loss.edit.path[..], [_, .., last] if last.name.is_any(&OTHER_MEMBERS))
        };
        let losses = self.losses.iter().filter(is_lost_member);
        losses.filter(|loss| judged.insert(loss.property)).map(|loss| lost(loss, None)).collect()
    }

    /// Planes that are set by what the author took for a comment.
    fn unintended_planes(&self) -> impl Iterator<Item = Problem> {
        let program = self.defaults.program;
        let is_plane = move |loss: &&Loss<'_>| match (&loss.edit.change, loss.edit.path.last()) {
            (&Change::Enter(Some(id)), _) => program.is_struct(&Type::Struct(id), StructId::PLANE),
            (Change::Enter(None), Some(key)) => {
                matches!(Known::by_name(&key.name), Some(Known::Plane(_)))
            }
            _ => false,
        };
        let losses = self.losses.iter();
        let unintended =
            losses.filter(|loss| loss.cause == Cause::Unintended && !loss.is_later_syntax);
        unintended.filter(is_plane).map(|loss| {
            let message = format!("{}; {}", loss.describe(), self.outcome(&loss.edit.path));
            Problem::warning(ID, loss.edit.text, message).with_cause(loss.cause_name()).with_help(
                "start the line with `//`; in defaults, `/* */` makes no comment, and a `|` ends a comment",
            )
        })
    }

    /// Adds what the game would hold, where that is known.
    fn with_outcome(
        &self,
        mut problem: Problem,
        setting: &Setting<'_>,
        plane: Option<&[Key<'_>]>,
    ) -> Problem {
        let is_for_ue1 = self.is_ue1() || self.losses_in(setting.property.span()).next().is_some();
        if is_for_ue1 && let (Some(plane), Holder::Class(_)) = (plane, setting.holder) {
            problem.message += &format!("; {}", self.outcome(plane));
        }
        problem
    }

    fn outcome(&self, plane: &[Key<'_>]) -> String {
        let PlaneDefaults { program, class, resolver, .. } = *self.defaults;
        let is_declared = program.find_variable(class, &plane[0].name).is_some();
        if !is_declared && program.is_fully_declared(class) {
            return "the game would hold nothing".to_owned();
        }
        let held = Plane::from(resolver.class_values(class, Interpretation::Ue1).plane_at(plane));
        let doubt = if is_declared { "" } else { ", unless a parent class sets the rest" };
        let name = plane.iter().map(Key::to_string).collect::<Vec<_>>().join(".");
        format!("in UT99 `{name}` would hold {held}{doubt}")
    }
}

/// The path of the plane, given that of the plane or of one of its members.
fn enclosing_struct<'p, 'a>(path: &'p [Key<'a>]) -> &'p [Key<'a>] {
    match path.split_last() {
        Some((last, plane)) if !plane.is_empty() && last.name.is_any(&MEMBERS) => plane,
        _ => path,
    }
}

fn lost(loss: &Loss<'_>, address: Option<&[Key<'_>]>) -> Problem {
    let problem = Problem::warning(ID, loss.edit.text, loss.describe());
    problem.with_cause(loss.cause_name()).with_help(remedy(loss, address))
}

fn remedy(loss: &Loss<'_>, address: Option<&[Key<'_>]>) -> &'static str {
    if loss.is_later_syntax {
        return "give the whole variable on one line, with no spaces or braces";
    }
    match (loss.cause, address) {
        (Cause::Skipped(SkipReason::UnknownVariable), _) => "correct its name, or declare it",
        (Cause::Skipped(SkipReason::RoundMemberIndex), _) => {
            "put the index in square brackets; round ones work only before a line's first `=`"
        }
        (Cause::Misread, _) => "write a plain decimal number",
        (Cause::OutsideBlock, _) => "give the keyword and each brace a line of its own",
        (Cause::Skipped(SkipReason::IndexOutOfRange), _)
        | (Cause::Malformed, _)
        | (_, Some([Key { index: Index::Named(_), .. }])) => {
            "give the number of an element that the variable has"
        }
        _ => "give the variable a line of its own, with no spaces",
    }
}

/// Turns an error in reading a literal into a finding of this rule.
pub fn malformed(problem: Problem) -> Problem {
    let message = format!("the game may drop or misread this value: {}", problem.message);
    Problem { severity: Severity::Warning, message, ..problem }
}

fn unreadable_member(defaults: &PlaneDefaults<'_, '_>, literal: &Literal<'_>) -> Option<Problem> {
    let texts = match member_texts(&literal.group, MEMBERS) {
        Ok(texts) => texts,
        Err(problem) => return Some(malformed(problem)),
    };
    let (text, problem) = texts
        .into_iter()
        .flatten()
        .find_map(|text| Some((text, read_number::<f32>(text).err()?)))?;
    if defaults.program.find_const(defaults.class, text.trim_start_matches(['-', '+'])).is_none() {
        let help = "write a plain number; only the digits that it starts with are read";
        return Some(malformed(problem).with_help(help));
    }
    let message =
        format!("`{}` is a `const`, which silently becomes zero in defaults", abbreviated(&text));
    Some(
        Problem::warning(ID, text, message)
            .with_cause("const-member")
            .with_help("write the number itself"),
    )
}

/// UT99 469 reads such a block, so only an engine that may be a later one is warned.
fn misplaced_brace(defaults: &PlaneDefaults<'_, '_>, rewriter: &Rewriter<'_>) -> Option<Problem> {
    let mut literals = defaults.literals();
    let has_planes = literals.any(|(setting, _)| !matches!(setting.holder, Holder::Struct(_)));
    if defaults.engine == Some(Engine::Ue1) || !has_planes {
        return None;
    }
    let blocks = &defaults.program.class(defaults.class).ast.defaults;
    let brace = blocks.iter().find_map(Defaults::brace_on_same_line)?;
    let message = "with its brace on this line, compilers other than UT99 469's are reported to skip the block";
    let problem = Problem::warning(ID, brace, message)
        .with_cause("brace-on-keyword-line")
        .with_help("move the brace to a line of its own");
    Some(problem.with_fix(rewriter.brace(brace)))
}

fn reported_spaces(defaults: &PlaneDefaults<'_, '_>, literal: &Literal<'_>) -> Option<Problem> {
    if matches!(defaults.engine, Some(Engine::Ue1 | Engine::Ue3)) {
        return None;
    }
    let space = literal.group.first_space()?;
    let message = "UE2 is reported not to read a struct that has spaces in it";
    Some(Problem::warning(ID, space, message).with_cause("spaces").with_help("take the spaces out"))
}
