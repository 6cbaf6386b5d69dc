//! How the languages are mixed, as tables.

use std::sync::Arc;

use clap::Args;
use langseam::{Counting, OutputKind, Settings};

use crate::Result;
use crate::console::Console;
use crate::flags::{Flags, JobFlags, OutputFlags, one_of};
use crate::json::write_json;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Table,
    Csv,
    Xlsx,
    Json,
}

const FORMATS: &[(&str, Format)] =
    &[("table", Format::Table), ("csv", Format::Csv), ("xlsx", Format::Xlsx), ("json", Format::Json)];

#[derive(Args)]
pub(crate) struct Stats {
    #[command(flatten)]
    output: OutputFlags,
    /// The figures' format [default: by its extension, else table]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMATS))]
    to: Option<Format>,
    #[command(flatten)]
    counting: Flags<Counting>,
    #[command(flatten)]
    job: JobFlags,
}

impl Stats {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let format = self.output.format(self.to, FORMATS)?.unwrap_or(Format::Table);
        let job = self.job.job(Settings { counting: self.counting.0, ..self.job.settings() }, console)?;
        let destination = job.destination(&self.output.get(), OutputKind::Stats)?;
        if format == Format::Xlsx {
            destination.refuse_terminal("a workbook", "xlsx")?;
        }
        let stats = job.stats()?;
        let mut writer = if format == Format::Csv { destination.open_csv()? } else { destination.open()? };
        writer.write(|out| match format {
            Format::Table => write!(out, "{stats}"),
            Format::Csv => stats.write_csv(out),
            Format::Xlsx => stats.write_xlsx(out),
            Format::Json => write_json(&stats, out),
        })?;
        writer.finish()
    }
}
