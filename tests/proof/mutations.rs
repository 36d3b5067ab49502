//! The small faults that can be planted in a helper.
//!
//! The helpers are written in one plain style, with spaces around each binary operator, so their
//! tokens are enough to tell where an operand or an assignment ends.

use std::ops::Range;

use uplane::wording::Decimal;

/// A part of the script, and what takes its place.
pub type Mutation = (Range<usize>, String);

const LONG_OPERATORS: [&str; 11] =
    ["<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", ">>", "++"];

struct Token<'s> {
    text: &'s str,
    start: usize,
    /// How many round or square brackets are around it.
    depth: usize,
    /// Whether it is a minus with no left operand.
    is_sign: bool,
}

impl Token<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// An operand runs up to the next token that binds more loosely than its operator does.
    fn looseness(&self) -> u8 {
        match self.text {
            "+" | "-" if !self.is_sign => 1,
            "<" | "<=" | ">" | ">=" | "==" | "!=" | ">>" => 2,
            "&&" => 3,
            "||" => 4,
            "$" | "=" | "+=" | "-=" | "*=" | "," | ";" | "return" => 5,
            _ => 0,
        }
    }
}

/// Each token changed for a like one, each assignment left out, and each term of a sum or of a
/// condition left out.
pub fn mutations(script: &str) -> Vec<Mutation> {
    let tokens = tokens_of_code(script);
    let mut mutations = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        for other in replacements(script, token) {
            mutations.push((token.start..token.end(), other));
        }
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        if token.text == "=" {
            mutations.push((assignment(before, after), String::new()));
        } else if matches!(token.text, "+" | "-" | "&&" | "||") && !token.is_sign {
            let [left, right] = operands(before, token, after);
            for kept in [left.clone(), right.clone()] {
                mutations.push((left.start..right.end, format!("({})", &script[kept])));
            }
        }
    }
    mutations
}

/// From the start of the target to the end of the value, given the tokens around an `=`.
fn assignment(before: &[Token<'_>], after: &[Token<'_>]) -> Range<usize> {
    let start = match before {
        [.., variable, dot, _member] if dot.text == "." => variable.start,
        [.., bracket] if bracket.text == "]" => {
            before[before.iter().rposition(|token| token.text == "[").unwrap() - 1].start
        }
        _ => before.last().unwrap().start,
    };
    start..after.iter().find(|token| token.text == ";").unwrap().start
}

fn operands(before: &[Token<'_>], operator: &Token<'_>, after: &[Token<'_>]) -> [Range<usize>; 2] {
    let is_within = |token: &Token<'_>, looseness| {
        token.depth > operator.depth
            || (token.depth == operator.depth && token.looseness() <= looseness)
    };
    // Operators group from the left, so only the left operand may hold one of the same looseness.
    let left = before.iter().rev().take_while(|token| is_within(token, operator.looseness()));
    let right = after.iter().take_while(|token| is_within(token, operator.looseness() - 1));
    [
        left.last().unwrap().start..before.last().unwrap().end(),
        after[0].start..right.last().unwrap().end(),
    ]
}

/// The tokens of the function's body, without the comments and the declarations.
fn tokens_of_code(script: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = script[script.find("\n{").unwrap()..].trim_start();
    let mut depth = 0;
    while !rest.is_empty() {
        let start = script.len() - rest.len();
        let (text, after) = rest.split_at(token_length(rest));
        if matches!(text, ")" | "]") {
            depth -= 1;
        }
        if !is_left_out(text) {
            tokens.push(Token {
                text,
                start,
                depth,
                is_sign: text == "-" && !after.starts_with(' '),
            });
        }
        if matches!(text, "(" | "[") {
            depth += 1;
        }
        rest = after.trim_start();
    }
    tokens
}

/// Whether the rest of the line is a comment or a declaration.
fn is_left_out(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("local ")
}

fn token_length(text: &str) -> usize {
    let first = text.chars().next().unwrap();
    if is_left_out(text) {
        text.find('\n').unwrap()
    } else if first == '"' {
        text[1..].find('"').unwrap() + 2
    } else if first.is_ascii_digit() {
        text.find(|next: char| !next.is_ascii_digit() && next != '.').unwrap()
    } else if first.is_ascii_alphabetic() {
        text.find(|next: char| !next.is_ascii_alphanumeric()).unwrap()
    } else if LONG_OPERATORS.iter().any(|operator| text.starts_with(operator)) {
        2
    } else {
        1
    }
}

fn replacements(script: &str, token: &Token<'_>) -> Vec<String> {
    if token.text.starts_with(|first: char| first.is_ascii_digit()) {
        return other_numbers(token.text);
    }
    let follows_dot = script[..token.start].ends_with('.');
    let words: &[&str] = match token.text {
        // Script has no plus sign before a name.
        "-" if token.is_sign => &[""],
        "+" => &["-"],
        "-" => &["+"],
        "*" => &["/"],
        "/" => &["*"],
        "+=" => &["-="],
        "*=" => &["/="],
        ">>" => &["<<"],
        "<" => &["<=", ">"],
        "<=" => &["<", ">="],
        ">" => &[">=", "<"],
        ">=" => &[">", "<="],
        "==" => &["!=", "<=", "~="],
        "!=" => &["==", ">"],
        "&&" => &["||"],
        "||" => &["&&"],
        "!" | "Abs" | "Sqrt" => &[""],
        "FMax" => &["FMin"],
        "FMin" => &["FMax"],
        "Sin" => &["Cos"],
        "Cos" => &["Sin"],
        "true" => &["false"],
        "false" => &["true"],
        "X" if follows_dot => &["Y"],
        "Y" if follows_dot => &["Z"],
        "Z" | "W" if follows_dot => &["X"],
        _ => &[],
    };
    words.iter().map(|&word| word.to_owned()).collect()
}

fn other_numbers(token: &str) -> Vec<String> {
    match (token.parse::<i32>(), token.parse::<f32>().unwrap()) {
        (Ok(whole), _) => vec![(whole + 1).to_string()],
        (_, 0.0) => vec!["0.0001".to_owned()],
        (_, small @ ..0.001) => {
            [small * 100.0, small / 100.0].map(|other| Decimal(other).to_string()).into()
        }
        (_, float) => vec![Decimal(float * 1.01).to_string()],
    }
}

#[test]
fn terms_are_dropped_as_script_groups_them() {
    let script = "f()\n{\n\treturn (A - B * -C + D) || E && F; // G + H\n}\n";
    let changes = mutations(script).into_iter().filter(|(_, new)| new.starts_with('('));
    let changes: Vec<_> =
        changes.map(|(range, new)| format!("{} → {new}", &script[range])).collect();
    let expected = [
        "A - B * -C → (A)",
        "A - B * -C → (B * -C)",
        "A - B * -C + D → (A - B * -C)",
        "A - B * -C + D → (D)",
        "(A - B * -C + D) || E && F → ((A - B * -C + D))",
        "(A - B * -C + D) || E && F → (E && F)",
        "E && F → (E)",
        "E && F → (F)",
    ];
    assert_eq!(changes, expected);
}
