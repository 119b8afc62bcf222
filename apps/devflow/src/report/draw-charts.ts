// Runs in the browser.
import { Chart, type ChartConfiguration } from "chart.js/auto";
import type { ChartSpec } from "./chart-spec.js";

declare const document: { querySelectorAll(selector: string): Iterable<{ dataset: { chart: string } }> };

/** Okabe and Ito's colours, which readers with any kind of colour vision can tell apart. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#b5a800", "#888888"];
const MARK_COLOUR = "#d55e00";
const DOTTED_UP_TO = 80;
const SHORT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

Chart.defaults.color = "#7d8590";
Chart.defaults.borderColor = "#7d859030";

function configure({ type, unit, labels, series }: ChartSpec): ChartConfiguration {
  const datasets = series.map(({ label, data, marks }, at) => {
    const colour = marks ? MARK_COLOUR : COLOURS[at % COLOURS.length];
    const look = marks
      ? { showLine: false, pointStyle: "triangle", pointRadius: 7, order: -1 }
      : {
          pointRadius: data.length <= DOTTED_UP_TO ? 2.5 : 0,
          borderWidth: type === "bar" ? 0 : 2,
          maxBarThickness: 28,
        };
    return { label, data, borderColor: colour, backgroundColor: colour, ...look };
  });
  const values = {
    beginAtZero: true,
    title: { display: true, text: unit },
    ticks: { callback: SHORT_NUMBER.format },
  };
  const requests = {
    type: "linear",
    bounds: "data",
    title: { display: true, text: "request" },
    ticks: { precision: 0 },
  };
  const options = {
    animation: false,
    locale: "en",
    maintainAspectRatio: false,
    indexAxis: type === "bar" ? "y" : "x",
    interaction: { mode: "nearest", intersect: false },
    plugins: { legend: { display: series.length > 1, labels: { usePointStyle: true, boxHeight: 8 } } },
    scales:
      type === "bar"
        ? {
            x: { ...values, stacked: true },
            y: { stacked: true, grid: { display: false }, ticks: { autoSkip: false } },
          }
        : { x: requests, y: values },
  };
  return { type, data: { labels, datasets }, options } as ChartConfiguration;
}

for (const canvas of document.querySelectorAll("canvas"))
  new Chart(canvas, configure(JSON.parse(canvas.dataset.chart)));
