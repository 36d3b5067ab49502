//! Casts of objects, whose classes may be only partly known.

use super::state::{Machine, Outcome};
use crate::eval::context::Context;
use crate::eval::routine::{Action, CastTarget, Control};
use crate::eval::stored::{Identity, Reference, Stored};
use crate::lang::{ClassId, StockClass};
use crate::text::{CaselessStr, Code, Problem, Span};

impl Machine<'_, '_> {
    pub(super) fn downcast(&mut self, target: CastTarget, span: Span) -> Outcome {
        let Some(object) = self.last().reference() else {
            return Ok(());
        };
        let (wanted, given) = match target {
            CastTarget::Given(class) => (self.context.program.class(class).name, Some(class)),
            CastTarget::Stock(class) => (class.name(), None),
        };
        self.note_asked_class(wanted);
        // Code such as `Pawn(Other).EyeHeight` has a result only if the object is a pawn.
        let program = self.context.program;
        let is_relied_on = StockClass::named(wanted).is_some()
            && given.is_none_or(|class| program.may_extend(object.class, class))
            && matches!(
                self.frame.following().next(),
                Some(Control::Perform(Action::ExpectObject))
            );
        match self.is_instance(object, wanted, given, span) {
            Ok(true) => {}
            Ok(false) => *self.last() = Stored::Object(None),
            Err(_) if is_relied_on => {}
            Err(doubt) => return Err(doubt),
        }
        Ok(())
    }

    pub(super) fn presume(&mut self, class: ClassId, span: Span) -> Outcome {
        let Some(object) = self.last().reference() else {
            return Ok(());
        };
        let program = self.context.program;
        let wanted = program.class(class).name;
        match self.is_instance(object, wanted, Some(class), span) {
            Ok(true) => Ok(()),
            Ok(false) => {
                let message =
                    format!("expected {wanted}, found {}", program.class(object.class).name);
                Err(Problem::error(Code::TypeMismatch, span, message))
            }
            Err(_) if program.may_extend(object.class, class) => {
                self.presumed.insert((object, class));
                Ok(())
            }
            Err(doubt) => Err(doubt),
        }
    }

    /// `IsA`, which goes by name, and so may ask for a class that is not given.
    pub(super) fn is_a(&self, object: Reference, wanted: &str, span: Span) -> Outcome<bool> {
        let program = self.context.program;
        let given = program.class_named(wanted, object.class);
        if given.is_some() || StockClass::named(wanted).is_some() {
            return self.is_instance(object, wanted, given, span);
        }
        let absent = self.context.nearest_absent_class(object);
        // UT99's movers and every volume extend `Brush`, which is the one class among those of the stock
        // that the engines place differently.
        let may_lie_above =
            |absent: &str| StockClass::named(absent).is_none() || wanted.is("Brush");
        if absent.is_some_and(|absent| absent.is(wanted)) {
            Ok(true)
        } else if absent.is_some_and(may_lie_above)
            || self.context.stand_in(object).is_some_and(|own| own.may_be_subclass)
        {
            let message =
                format!("cannot tell whether this is a {wanted}, a class that is not given");
            let help =
                "give a stand-in its class, as in `Actor(NAME)`, or give the result of `IsA`";
            Err(Problem::error(Code::NeedsGame, span, message).with_cause("IsA").with_help(help))
        } else {
            Ok(false)
        }
    }

    /// Fails if the given classes do not tell.
    fn is_instance(
        &self,
        object: Reference,
        wanted: &str,
        given: Option<ClassId>,
        span: Span,
    ) -> Outcome<bool> {
        let Context { program, stand_ins, .. } = &*self.context;
        let presumed = self.presumed.iter().filter(|&&(other, _)| other == object);
        let mut classes = presumed.map(|&(_, class)| class).chain([object.class]);
        if given.is_some_and(|wanted| classes.any(|class| program.inherits(class, wanted))) {
            return Ok(true);
        }
        let own_name = program.class(object.class).name;
        let absent = self.context.nearest_absent_class(object);
        let stock = absent.and_then(StockClass::named);
        let extends_wanted = |class: Option<StockClass>| {
            class.zip(StockClass::named(wanted)).is_some_and(|(own, wanted)| own.inherits(wanted))
        };
        if extends_wanted(stock) {
            return Ok(true);
        }

        let may_extend_own = match given {
            Some(class) => {
                program.inherits(class, object.class) || Some(object.class) == program.stand_in()
            }
            None => own_name.is("Object") || StockClass::named(own_name).is_some(),
        };
        if let Identity::StandIn(number) = object.identity
            && stand_ins[number].may_be_subclass
            && may_extend_own
        {
            let name = &stand_ins[number].name;
            let message = format!("cannot tell whether the stand-in `{name}` is of class {wanted}");
            let help = format!(
                "give it a class: write `{wanted}(NAME)` in place of a new name, or `{own_name}(NAME)` \
                 if it is not a {wanted}"
            );
            return Err(Problem::error(Code::StandInClass, span, message)
                .with_cause(wanted)
                .with_help(help));
        }
        // Two classes that have the same absent ancestor both lie below it.
        let lies_below = |absent: &str| {
            let own = given.and_then(|class| program.missing_ancestor(class));
            own.is_some_and(|own| own.is(absent))
        };
        match absent {
            Some(absent) if stock.is_none() && !lies_below(absent) => {
                let message = format!("cannot tell whether {own_name} extends {wanted}");
                Err(Problem::error(Code::MissingClass, span, message)
                    .with_cause(absent)
                    .with_help(format!("give its ancestor {absent} as well")))
            }
            _ => Ok(false),
        }
    }
}
