//! The charts' style sheets. Their rules are scoped, so that they leave a page around them alone; what lies in
//! an element of class `palette` may borrow the series' colours.

/// The whole sheet, for white paper.
pub(crate) const LIGHT: &str = "\
.chart{font:13px system-ui,'Segoe UI',Helvetica,Arial,sans-serif}
.chart text{fill:#1f2328}.chart .soft{fill:#59636e}.chart .strong{font-weight:600}
.chart .paper{fill:#fff}.chart .plot{fill:#f4f6f8}.chart .grid{stroke:#dde2e7}
.chart .hatch{stroke:#fff}.chart .whisker{stroke:#1f2328}.chart .level{color:#59636e}
.palette .c0{color:#0072b2}.palette .c1{color:#c24f00}.palette .c2{color:#00805e}.palette .c3{color:#a8478a}
.palette .c4{color:#1f2328}.palette .c5{color:#806c00}.palette .c6{color:#6a4fd0}.palette .c7{color:#007a8a}
.chart .line{fill:none;stroke:currentColor;stroke-width:1.5}
.chart .mark{fill:currentColor;fill-opacity:.35;stroke:currentColor;stroke-width:1.3}
";

/// What changes on a dark background.
pub(crate) const DARK: &str = "
.chart text{fill:#e6edf3}.chart .soft{fill:#9ea7b3}
.chart .paper{fill:#0d1117}.chart .plot{fill:#171d26}.chart .grid{stroke:#2c343f}
.chart .hatch{stroke:#0d1117}.chart .whisker{stroke:#fff}.chart .level{color:#9ea7b3}
.palette .c0{color:#56b4e9}.palette .c1{color:#f0a030}.palette .c2{color:#3fcf9f}.palette .c3{color:#e69ac9}
.palette .c4{color:#e6edf3}.palette .c5{color:#d8cc55}.palette .c6{color:#b0a0ff}.palette .c7{color:#5fd4e0}
";
