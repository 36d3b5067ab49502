//! Casts of objects, whose classes may be only partly known.

use super::state::{Machine, Outcome};
use crate::eval::context::Context;
use crate::eval::routine::{Action, CastTarget, Control};
use crate::eval::stored::{Identity, Reference, Stored};
use crate::lang::StockClass;
use crate::text::{CaselessStr, Problem, Span};

impl Machine<'_, '_> {
    pub(super) fn downcast(&mut self, target: CastTarget, span: Span) -> Outcome {
        let Some(object) = self.last().reference() else {
            return Ok(());
        };
        // Code such as `Pawn(Other).EyeHeight` has a result only if the object is a pawn.
        let next = self.frame.following().next();
        let is_relied_on = matches!(target, CastTarget::Stock(_))
            && matches!(next, Some(Control::Perform(Action::ExpectObject)));
        match self.is_instance(object, target, span) {
            Ok(true) => {}
            Ok(false) => *self.last() = Stored::Object(None),
            Err(_) if is_relied_on => {}
            Err(doubt) => return Err(doubt),
        }
        Ok(())
    }

    /// Fails if the given classes do not tell.
    fn is_instance(&self, object: Reference, target: CastTarget, span: Span) -> Outcome<bool> {
        let Context { program, stand_ins, .. } = &*self.context;
        let (wanted, given) = match target {
            CastTarget::Given(class) if program.inherits(object.class, class) => return Ok(true),
            CastTarget::Given(class) => (program.class(class).name, Some(class)),
            CastTarget::Stock(class) => (class.name(), None),
        };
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
            Some(class) => program.inherits(class, object.class),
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
            return Err(Problem::error("stand-in-class", span, message)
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
                Err(Problem::error("missing-class", span, message)
                    .with_cause(absent)
                    .with_help(format!("give its ancestor {absent} as well")))
            }
            _ => Ok(false),
        }
    }
}
