//! Mail, read through the public interface.

mod bodies;
mod containers;
mod own_words;

use std::path::Path;

use crate::{Error, ReadOptions, open};

/// A document's text and metadata lines, or the message of what was skipped.
type Item = Result<(String, Vec<String>), String>;

fn read_with(name: &str, bytes: &[u8], options: &ReadOptions) -> Vec<Item> {
    let mut reader = open(Box::new(bytes), Path::new(name), options).unwrap();
    let mut items = Vec::new();
    loop {
        items.push(match reader.advance() {
            Ok(false) => return items,
            Ok(true) => {
                let document = reader.document();
                Ok((document.text.into(), document.metadata.iter().map(|entry| entry.line.clone()).collect()))
            }
            Err(error @ Error::Skipped { .. }) => Err(error.to_string()),
            Err(error) => panic!("{error}"),
        });
    }
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Item> {
    read_with(name, bytes.as_ref(), &ReadOptions::default())
}

/// The notes on what is left out of an input.
fn left_out(name: &str, text: &str) -> Vec<String> {
    let mut reader = open(Box::new(text.as_bytes()), Path::new(name), &ReadOptions::default()).unwrap();
    while reader.advance().unwrap() {}
    reader.left_out().notes().iter().map(ToString::to_string).collect()
}

/// The text of a message with this content type, and any further headers after it.
fn body(content_type: &str, content: impl AsRef<[u8]>) -> Result<String, String> {
    let head = format!("From: ana@example.org\nContent-Type: {content_type}\n\n");
    read("one.eml", [head.as_bytes(), content.as_ref()].concat()).remove(0).map(|(text, _)| text)
}

/// The text of a plain message, which must not depend on its line ends.
fn plain(content: &str) -> String {
    let text = body("text/plain", content).unwrap();
    assert_eq!(body("text/plain", content.replace('\n', "\r\n")).unwrap(), text);
    text
}

fn html(content: &str) -> String {
    body("text/html", content).unwrap()
}
