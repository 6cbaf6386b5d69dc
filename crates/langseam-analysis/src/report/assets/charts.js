// Saves each chart as a file that stands alone.

const byId = (id) => document.getElementById(id);

function save(name, type, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

for (const button of document.querySelectorAll("[data-chart]")) {
  button.addEventListener("click", () => {
    const chart = button.closest("figure").querySelector("svg").cloneNode(true);
    // Only the light colours go along, since the file is meant for paper.
    const style = document.createElementNS(chart.namespaceURI, "style");
    style.textContent = byId("chart-style").textContent;
    chart.firstElementChild.after(style);
    for (const strip of chart.querySelectorAll(".strip")) {
      ["role", "tabindex"].forEach((name) => strip.removeAttribute(name));
    }
    save(`${button.dataset.chart}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(chart));
  });
}
