//! The values of a workbook's cells, as a spreadsheet shows them.

use std::fmt::Write as _;

use calamine::{DataRef, ExcelDateTime};
use jiff::civil::{DateTime, Time};

/// The serial number of the year 10000, which no date reaches.
const LAST_SERIAL: f64 = 2_958_466.0;

pub(super) fn put_value(out: &mut String, value: &DataRef<'_>) {
    // Writing to a string cannot fail.
    let _ = match value {
        DataRef::Empty => Ok(()),
        DataRef::SharedString(text) => out.write_str(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            out.write_str(text)
        }
        DataRef::Int(number) => write!(out, "{number}"),
        DataRef::Float(number) => put_number(out, *number),
        DataRef::Bool(truth) => out.write_str(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(time) => put_time(out, time),
        DataRef::Error(error) => write!(out, "{error}"),
    };
}

/// As a spreadsheet shows it: a whole number without a point, and a fraction to 15 digits.
fn put_number(out: &mut String, number: f64) -> std::fmt::Result {
    if number.fract() == 0.0 && number.abs() < 1e18 {
        return out.write_str(itoa::Buffer::new().format(number as i64));
    }
    let start = out.len();
    write!(out, "{number}")?;
    if out.len() - start > 16 {
        out.truncate(start);
        write!(out, "{}", format!("{number:.14e}").parse().unwrap_or(number))?;
    }
    Ok(())
}

fn put_time(out: &mut String, time: &ExcelDateTime) -> std::fmt::Result {
    let serial = time.as_f64();
    if !(0.0..LAST_SERIAL).contains(&serial) {
        return put_number(out, serial);
    }
    if time.is_duration() || serial < 1.0 {
        let millis = (serial * 86_400_000.0).round() as u64;
        write!(out, "{:02}:{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60)?;
        return if millis.is_multiple_of(1000) { Ok(()) } else { write!(out, ".{:03}", millis % 1000) };
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(|number| number as i8);
    match DateTime::new(year as i16, month, day, hour, minute, second, 0) {
        Ok(stamp) if stamp.time() == Time::midnight() => write!(out, "{}", stamp.date()),
        Ok(stamp) => write!(out, "{stamp}"),
        // Excel's calendar has a 29 February 1900.
        Err(_) => put_number(out, serial),
    }
}
