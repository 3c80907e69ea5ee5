//! XML as a stream of elements, whose errors are placed in the file.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::base::error::{Error, Result};
use crate::base::input::reader::Reader;

pub(super) struct Xml<'a, 'r> {
    reader: &'r Reader<'a>,
    events: quick_xml::Reader<&'a [u8]>,
    /// Where the latest event begins.
    pub place: &'a str,
}

/// What an element holds.
#[derive(Default)]
pub(super) struct Content {
    /// The text that stands directly in it.
    pub text: String,
    /// The first label among yEd's graphics in it.
    pub drawn_label: Option<String>,
}

impl<'a, 'r> Xml<'a, 'r> {
    pub fn new(reader: &'r Reader<'a>) -> Self {
        let mut events = quick_xml::Reader::from_str(reader.text);
        events.config_mut().expand_empty_elements = true;
        Self {
            reader,
            events,
            place: reader.text,
        }
    }

    pub fn error(&self, cause: impl Into<Error>) -> Error {
        self.reader.error(self.place, cause)
    }

    fn event(&mut self) -> Result<Event<'a>> {
        self.place = self
            .reader
            .text
            .get(self.events.buffer_position() as usize..)
            .unwrap_or(self.reader.end());
        self.events
            .read_event()
            .map_err(|cause| self.error(cause.to_string()))
    }

    fn cut_short(&self) -> Error {
        self.reader.error(
            self.reader.end(),
            "there is no `</graphml>`; the file may be cut short",
        )
    }

    /// The next element within the current one, or `None` at its end tag.
    pub fn child(&mut self) -> Result<Option<BytesStart<'a>>> {
        loop {
            match self.event()? {
                Event::Start(element) => return Ok(Some(element)),
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(self.cut_short()),
                // An entity may stand for whole elements.
                Event::GeneralRef(name) => _ = self.entity(&name)?,
                _ => {}
            }
        }
    }

    pub fn expect_end_of_file(&mut self) -> Result<()> {
        loop {
            match self.event()? {
                Event::Eof => return Ok(()),
                Event::Start(_) => {
                    return Err(
                        self.error("there is more after `</graphml>`; pass one graph at a time")
                    );
                }
                _ => {}
            }
        }
    }

    fn entity(&self, name: &str) -> Result<String> {
        quick_xml::escape::unescape(&format!("&{name};"))
            .map(String::from)
            .map_err(|_| {
                self.error(format!(
                    "the entity `&{name};` is not read; write the character itself, or its number"
                ))
            })
    }

    /// Reads up to the end tag of the current element.
    pub fn content(&mut self) -> Result<Content> {
        let mut content = Content::default();
        // The text of each open element, and whether that element is one of yEd's labels.
        let mut open = vec![(String::new(), false)];
        while let Some((text, _)) = open.last_mut() {
            match self.event()? {
                Event::Text(piece) => text.push_str(&piece.xml10_content()),
                Event::CData(piece) => text.push_str(&piece.xml10_content()),
                Event::GeneralRef(name) => text.push_str(&self.entity(&name)?),
                Event::Start(element) => open.push(match element.local_name().as_ref() {
                    "NodeLabel" | "Label.Text" => (String::new(), true),
                    "Label" => (self.optional(&element, "Text")?.unwrap_or_default(), true),
                    _ => (String::new(), false),
                }),
                Event::End(_) => match open.pop() {
                    Some((text, _)) if open.is_empty() => content.text = text,
                    Some((text, true)) if !text.trim().is_empty() => {
                        content
                            .drawn_label
                            .get_or_insert_with(|| text.trim().to_owned());
                    }
                    _ => {}
                },
                Event::Eof => return Err(self.cut_short()),
                _ => {}
            }
        }
        Ok(content)
    }

    /// Passes over the rest of the current element.
    pub fn skip(&mut self, element: &BytesStart) -> Result<()> {
        self.events
            .read_to_end(element.name())
            .map(drop)
            .map_err(|cause| self.error(cause.to_string()))
    }

    pub fn optional(&self, element: &BytesStart, name: &str) -> Result<Option<String>> {
        let attribute = element
            .try_get_attribute(name)
            .map_err(|cause| self.error(cause.to_string()))?;
        let value = attribute.map(|attribute| {
            attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map(String::from)
        });
        value
            .transpose()
            .map_err(|cause| self.error(cause.to_string()))
    }

    pub fn required(&self, element: &BytesStart, name: &str) -> Result<String> {
        let value = self
            .optional(element, name)?
            .ok_or_else(|| self.error(format!("this element lacks `{name}`")))?;
        self.reader.require_text(self.place, &value)?;
        Ok(value)
    }
}
