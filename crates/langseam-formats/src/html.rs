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
    let style = String::from_utf8_lossy(style).replace([' ', '\t', '\r', '\n'], "").to_ascii_lowercase();
    let declarations = || style.split(';').map(|one| one.trim_end_matches("!important"));
    let has = |any: &[&str]| declarations().any(|one| any.contains(&one));
    has(&["display:none", "visibility:hidden", "opacity:0", "mso-hide:all"])
        || has(&["overflow:hidden"]) && has(&["max-height:0", "max-height:0px"])
}

/// Whether an element has no content and no end tag.
pub(crate) fn is_void(name: &[u8]) -> bool {
    matches!(name, b"area" | b"base" | b"br" | b"col" | b"embed" | b"hr" | b"img" | b"input" | b"link")
        || matches!(name, b"meta" | b"param" | b"source" | b"track" | b"wbr")
}

/// Whether an element may lack its end tag.
fn has_optional_end(name: &[u8]) -> bool {
    matches!(name, b"p" | b"li" | b"dt" | b"dd" | b"tr" | b"td" | b"th" | b"option" | b"rt" | b"rp")
}

/// Follows a stream of tags through an element whose content is left out, to where a browser would end it.
#[derive(Default)]
pub(crate) struct Hidden {
    /// The element's name; empty if none is open.
    name: Vec<u8>,
    /// How many elements are open inside it: of its name, blocks that need an end tag, and those that need none.
    namesakes: usize,
    blocks: usize,
    optional: usize,
}

impl Hidden {
    pub fn is_open(&self) -> bool {
        !self.name.is_empty()
    }

    pub fn open(&mut self, name: &[u8]) {
        *self = Self { name: name.to_owned(), ..Self::default() };
    }

    /// Takes a start tag, and returns whether it is inside the hidden element.
    pub fn start(&mut self, name: &[u8]) -> bool {
        let ends_it = match &self.name[..] {
            b"" => return false,
            b"p" => matches!(layout(name), Layout::Paragraph | Layout::Block | Layout::Cell),
            b"td" | b"th" => self.blocks == 0 && matches!(name, b"td" | b"th" | b"tr"),
            b"dt" | b"dd" => self.blocks == 0 && matches!(name, b"dt" | b"dd"),
            own => self.blocks == 0 && own == name && has_optional_end(own),
        };
        if ends_it {
            self.name.clear();
        } else if let Some(count) = self.count(name) {
            *count += 1;
        }
        !ends_it
    }

    /// Takes an end tag, and returns whether it is inside the hidden element or its own. An element that was left
    /// open ends with the block round it.
    pub fn end(&mut self, name: &[u8]) -> bool {
        if !self.is_open() {
            return false;
        }
        let (is_own, is_outermost) = (self.name == name, self.blocks == 0 && has_optional_end(name));
        match self.count(name) {
            None => return true,
            Some(count) if *count > 0 && !(is_own && is_outermost) => {
                *count -= 1;
                return true;
            }
            Some(_) => self.name.clear(),
        }
        is_own
    }

    /// The count of the open elements like this one; `None` for one whose end tag could not end the hidden one.
    fn count(&mut self, name: &[u8]) -> Option<&mut usize> {
        match name {
            _ if has_optional_end(name) => Some(&mut self.optional),
            _ if self.name == name => Some(&mut self.namesakes),
            _ if name == b"ruby"
                || matches!(layout(name), Layout::Paragraph | Layout::Block) && !is_void(name) =>
            {
                Some(&mut self.blocks)
            }
            _ => None,
        }
    }
}
