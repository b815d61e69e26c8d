// Draws the charts of harness/report/Charts.h.
"use strict";

const section = document.getElementById("charts");
const charts = JSON.parse(section.dataset.charts);
const theme = (name) => getComputedStyle(document.body).getPropertyValue(name);

// A name has one colour in every chart.
const palette = ["#3b76d9", "#e58a2b", "#26a69a", "#9467d1", "#d85f9b", "#8a9a2d", "#4fb3e0", "#a9744f"];
const colours = new Map([
  ["new", theme("--fail")], ["still failing", "#e5a23b"], ["fixed", theme("--pass")],
  ["known", "#a7b0be"], ["clang", "#8893a5"], ["clang-22", "#8893a5"],
]);
let sides = 0;
function colourOf(chart, name, index) {
  if (!colours.has(name) && (chart.kind === "lines" || chart.series.length === 1))
    return palette[index];
  if (!colours.has(name))
    colours.set(name, palette[sides++ % palette.length]);
  return colours.get(name);
}

function dataset(chart, { name, points }, index) {
  const colour = colourOf(chart, name, index);
  const values = new Map(points);
  return {
    label: name,
    data: chart.kind === "lines"
      ? points.map(([x, y]) => ({ x, y }))
      : chart.labels.map((_, at) => values.get(at) ?? null),
    backgroundColor: colour,
    borderColor: colour,
    borderWidth: chart.kind.endsWith("lines") ? (points.length > 60 ? 1.2 : 2) : 0,
    pointRadius: points.length > 20 ? 0 : 2.5,
    maxBarThickness: 40,
    ...(chart.labels.length > 60 && { barPercentage: 1, categoryPercentage: 1 }),
  };
}

function xAxis({ kind, labels }) {
  if (kind === "lines")
    return { type: "linear", min: 0, ticks: { callback: (seconds) => `${seconds} s` } };
  if (kind === "bars")
    return { ticks: { autoSkip: false } };
  const oneDay = labels[0].slice(0, 10) === labels.at(-1).slice(0, 10);
  const short = (at) => (oneDay ? labels[at].slice(11) : labels[at].slice(0, 10));
  return { ticks: { maxRotation: 0, maxTicksLimit: 4, callback: short } };
}

function draw(canvas, chart) {
  const stacked = chart.kind === "trend-stack";
  const crowded = chart.kind === "bars" && chart.labels.length > 6;
  canvas.closest("figure").classList.toggle("wide", crowded);
  new Chart(canvas, {
    type: chart.kind.endsWith("lines") ? "line" : "bar",
    data: {
      labels: chart.labels,
      datasets: chart.series.map((series, index) => dataset(chart, series, index)),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: chart.kind === "lines" ? "nearest" : "index", intersect: false },
      plugins: { legend: { position: "bottom", labels: { boxWidth: 10, boxHeight: 10 } } },
      scales: {
        x: { stacked, grid: { display: false }, ...xAxis(chart) },
        y: { stacked, beginAtZero: true, ticks: { maxTicksLimit: 6, ...(stacked && { precision: 0 }) } },
      },
    },
  });
}

Object.assign(Chart.defaults, { color: theme("--faint"), borderColor: theme("--line") });
Object.assign(Chart.defaults.font, { family: theme("font-family"), size: 11 });
section.hidden = charts.length === 0;
section.querySelectorAll("canvas").forEach((canvas, index) => draw(canvas, charts[index]));
