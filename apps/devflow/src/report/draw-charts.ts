// Runs in the browser.
import { Chart, type ChartConfiguration } from "chart.js/auto";
import type { ChartSpec, Point } from "./chart-spec.js";
import { type Element, element, find } from "./dom.js";
import { sessionChart } from "./session-chart.js";

/** Okabe and Ito's colours, which readers with any kind of colour vision can tell apart. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#b5a800", "#888888"];
const MARK_COLOUR = "#d55e00";
const LABEL_LENGTH = 22;
const DOTTED_UP_TO = 80;
const SHORT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

Chart.defaults.color = "#7d8590";
Chart.defaults.borderColor = "#7d859030";

function configure({ type, unit, labels, series }: ChartSpec): ChartConfiguration {
  const datasets = series.map(({ label, data, marks }, at) => {
    const colour = marks ? MARK_COLOUR : COLOURS[at % COLOURS.length];
    const look = marks
      ? {
          showLine: false,
          pointStyle: marks,
          pointRadius: 7,
          ...(marks === "circle" && { backgroundColor: "transparent" }),
          order: -1,
        }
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
    plugins: {
      legend: { display: series.length > 1, labels: { usePointStyle: true, boxHeight: 8 } },
      tooltip: { callbacks: { afterLabel: ({ raw }: { raw: Point }) => raw.jump?.cause ?? "" } },
    },
    scales:
      type === "bar"
        ? {
            x: { ...values, stacked: true },
            y: { stacked: true, grid: { display: false }, ticks: { autoSkip: false } },
          }
        : { x: requests, y: values },
  };
  // A long name would push the bars off a phone's screen. The table has it whole.
  const short = labels?.map((label) => (label.length > LABEL_LENGTH ? `…${label.slice(1 - LABEL_LENGTH)}` : label));
  return { type, data: { labels: short, datasets }, options } as ChartConfiguration;
}

function table(header: string[], rows: (string | number)[][]): Element {
  const line = (tag: string, cells: (string | number)[]): Element =>
    element(
      "tr",
      {},
      ...cells.map((cell, at) =>
        typeof cell === "string"
          ? element(tag, {}, cell)
          : element(
              tag,
              { className: "figure", title: header[at] },
              cell.toLocaleString("en", { maximumFractionDigits: 4 }),
            ),
      ),
    );
  const body = element("tbody", {});
  for (const row of rows) body.append(line("td", row));
  return element(
    "div",
    { className: "scroll", tabIndex: 0 },
    element("table", { className: "drawn" }, element("thead", {}, line("th", header)), body),
  );
}

function figuresOf({ labels, series, unit }: ChartSpec): Element {
  if (labels) {
    const rows = labels.map((label, at) => [label, ...series.map(({ data }) => data[at] as number)]);
    return table([unit, ...series.map(({ label }) => label)], rows);
  }
  const rows = series.flatMap(({ label, data }) =>
    (data as Point[]).flatMap(({ x, y }) => (y === null ? [] : [[label, x, y]])),
  );
  return table(["Series", "Request", unit], rows);
}

/** Fills `place` with a chart, the causes of its jumps, and its figures. */
function draw(place: Element, caption: string, spec: ChartSpec): Chart {
  const canvas = element("canvas", { role: "img", ariaLabel: caption });
  const height = spec.labels ? 110 + 30 * spec.labels.length : 280;
  const figures = element("details", {}, element("summary", {}, "The chart's figures"));
  figures.addEventListener("toggle", () => figures.append(figuresOf(spec)), { once: true });
  const jumps = spec.series
    .flatMap(({ data }) => data as Point[])
    .flatMap(({ x, jump }) => (jump ? [[jump.cause, x, jump.tokens]] : []));
  place.replaceChildren(
    element("p", { className: "note" }, caption),
    element("div", { style: `position:relative;height:${height}px` }, canvas),
    ...(jumps.length > 0 ? [table(["What made it jump", "Request", "Tokens"], jumps)] : []),
    figures,
  );
  return new Chart(canvas, configure(spec));
}

for (const place of find("figure")) {
  const show = (): Chart => draw(place, place.dataset.caption ?? "", JSON.parse(place.dataset.chart ?? ""));
  const fold = place.closest("details:not([open])");
  if (fold) fold.addEventListener("toggle", show, { once: true });
  else show();
}

for (const place of find("#session")) {
  let shown: Chart | undefined;
  const show = (): void => {
    shown?.destroy();
    for (const choice of find("[name=session]:checked")) {
      const caption = `Context size at each request: ${choice.nextElementSibling.firstChild.textContent}`;
      shown = draw(place, caption, sessionChart(JSON.parse(choice.dataset.curves ?? "")));
    }
  };
  show();
  for (const list of find(".choices")) list.addEventListener("change", show);
  for (const search of find("[type=search]")) {
    search.addEventListener("input", () => {
      const wanted = search.value.toLowerCase();
      for (const label of find(".choices label")) label.hidden = !label.textContent.toLowerCase().includes(wanted);
    });
  }
}
