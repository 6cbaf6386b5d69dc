//! The two languages of a mixed word.

use langseam_core::{Language, Token};

/// The languages of a token's stem and affix, if it has both.
pub(super) fn mixture<'a>(token: &Token<'a>) -> Option<[Language<'a>; 2]> {
    let parts = [token.language?, token.affix_language?];
    parts.iter().all(|part| part.number().is_some()).then_some(parts)
}
