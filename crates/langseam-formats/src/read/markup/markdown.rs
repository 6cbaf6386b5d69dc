//! The text of a Markdown file: CommonMark with GitHub's extensions.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::html::Page;
use super::mask::Gap;
use crate::read::extract::Extract;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

pub(in crate::read) fn extract(source: &str) -> Extract {
    // The parser does not end a fenced block at a lone carriage return.
    let with_line_feeds = (!source.contains('\n')).then(|| source.replace('\r', "\n"));
    let source = with_line_feeds.as_deref().unwrap_or(source);
    let (mut page, mut skipped_until) = (Page::new(source), 0);
    for (event, range) in Parser::new_ext(source, EXTENSIONS).into_offset_iter() {
        match event {
            _ if range.start < skipped_until => {}
            Event::Text(_) => page.text(range),
            Event::InlineHtml(_) => page.read(range),
            Event::Start(Tag::HtmlBlock) => {
                page.mask.separate(Gap::Line);
                page.read(range.clone());
                skipped_until = range.end;
            }
            // Lower down, what looks like front matter is text between two rules.
            Event::Start(Tag::MetadataBlock(_)) if source[..range.start].trim_start().is_empty() => {
                skipped_until = range.end;
            }
            Event::Start(tag @ (Tag::CodeBlock(_) | Tag::Image { .. })) => {
                page.mask.separate(if matches!(tag, Tag::Image { .. }) { Gap::Space } else { Gap::Line });
                skipped_until = range.end;
            }
            Event::Start(tag) if is_inline(tag.to_end()) => {}
            Event::End(tag) if is_inline(tag) => {}
            Event::Start(_) => page.start(b"p", false),
            Event::End(_) => page.end(b"p"),
            Event::HardBreak | Event::Rule => page.mask.separate(Gap::Line),
            _ => page.mask.separate(Gap::Space),
        }
    }
    page.finish()
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link)
}
