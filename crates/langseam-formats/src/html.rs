//! What HTML's elements do to their text, for pages and for mail. Names are in small letters.

/// How an element stands among its neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// On lines of its own, with a margin.
    Paragraph,
    /// On lines of its own.
    Block,
    /// A table's cell.
    Cell,
    /// Within a line, and apart from the words beside it.
    Object,
    Inline,
}

pub(crate) fn layout(name: &[u8]) -> Layout {
    match name {
        b"p" | b"blockquote" | b"hr" | [b'h', b'1'..=b'6'] => Layout::Paragraph,
        b"div" | b"pre" | b"center" | b"address" | b"section" | b"article" | b"aside" => Layout::Block,
        b"header" | b"footer" | b"main" | b"nav" | b"figure" | b"figcaption" | b"body" => Layout::Block,
        b"ul" | b"ol" | b"li" | b"dl" | b"dt" | b"dd" | b"table" | b"tr" | b"caption" => Layout::Block,
        b"form" | b"fieldset" | b"legend" | b"details" | b"summary" | b"dialog" | b"menu" => Layout::Block,
        b"td" | b"th" => Layout::Cell,
        b"img" | b"input" | b"button" | b"label" | b"option" => Layout::Object,
        _ => Layout::Inline,
    }
}

/// Whether an element's content is never shown as part of the text.
pub(crate) fn is_hidden(name: &[u8]) -> bool {
    matches!(name, b"style" | b"script" | b"title" | b"template" | b"noscript" | b"iframe" | b"rt" | b"rp")
}

/// Whether the value of a `style` attribute hides its element.
pub(crate) fn hides(style: &[u8]) -> bool {
    String::from_utf8_lossy(style).replace(' ', "").to_ascii_lowercase().contains("display:none")
}

/// Whether an element has no content and no end tag.
pub(crate) fn is_void(name: &[u8]) -> bool {
    matches!(name, b"area" | b"base" | b"br" | b"col" | b"embed" | b"hr" | b"img" | b"input" | b"link")
        || matches!(name, b"meta" | b"param" | b"source" | b"track" | b"wbr")
}

/// Whether an element ends, even without its end tag, where another of its name starts.
pub(crate) fn has_optional_end(name: &[u8]) -> bool {
    matches!(name, b"p" | b"li" | b"dt" | b"dd" | b"tr" | b"td" | b"th" | b"option" | b"rt" | b"rp")
}
