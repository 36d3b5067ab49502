//! A message as text, with its excerpt and in colour.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};
use anstream::adapter::strip_str;
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use uplane::wording::{escaped, printable};
use uplane::{Diagnostic, Excerpt, Severity};

/// What a command adds to a message of the library, which names no flag: the flag that would help.
pub type Hint = fn(&Diagnostic) -> Option<String>;

/// Writes text with colour, which is kept only where it is wanted. Stripping it first makes one
/// write of what would be one for each coloured word.
pub fn styled(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    let mut out = AutoStream::auto(stream);
    if out.current_choice() == ColorChoice::Never {
        out.into_inner().write_all(strip_str(text).to_string().as_bytes())
    } else {
        out.write_all(text.as_bytes())
    }
}

/// In colour. `anstream` strips that where it is not wanted, as under `NO_COLOR`.
pub fn render(diagnostic: &Diagnostic, hint: Hint) -> String {
    let level = match diagnostic.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::NOTE,
    };
    let help = diagnostic.help().map(str::to_owned).into_iter().chain(hint(diagnostic));
    let help = help.map(|help| printable(&help));
    let Some((excerpt, line)) = diagnostic.excerpt().zip(diagnostic.line()) else {
        let title = level.secondary_title(printable(&diagnostic.to_string())).id(diagnostic.code());
        let titles =
            std::iter::once(title).chain(help.map(|help| Level::HELP.secondary_title(help)));
        let lines: Vec<_> =
            titles.map(|title| Renderer::styled().render(&[Group::with_title(title)])).collect();
        return lines.join("\n");
    };
    let title = level.primary_title(printable(diagnostic.message())).id(diagnostic.code());
    let group = with_excerpt(title, printable(diagnostic.file()), line, excerpt);
    Renderer::styled().render(&[group.elements(help.map(|help| Level::HELP.message(help)))]) + "\n"
}

fn with_excerpt<'a>(
    title: Title<'a>,
    path: String,
    line: usize,
    excerpt: &'a Excerpt,
) -> Group<'a> {
    let shown = |end: usize| escaped(&excerpt.text[..end], &['\t']);
    let highlight = shown(excerpt.highlight.start).len()..shown(excerpt.highlight.end).len();
    let column = shown(excerpt.highlight.start).chars().count() + 1;
    let snippet = Snippet::source(shown(excerpt.text.len()))
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(highlight));
    if column == excerpt.column {
        title.element(snippet.path(path))
    } else {
        // The snippet counts its own column, which is wrong for a part of a long line.
        title.element(Origin::path(path).line(line).char_column(excerpt.column)).element(snippet)
    }
}
