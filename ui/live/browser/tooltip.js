// Names the point nearest to the pointer, and gives its real values.

const REACH = 30; // pixels
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function written(value, axis) {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  if (axis?.type === "date") return new Date(value).toISOString().slice(0, 16).replace("T00:00", "").replace("T", " ");
  const [digits, power] = value.toExponential(3).split("e");
  if (power > -7 && power < 12) {
    const rounding = Math.abs(value) < 1e4 ? { maximumSignificantDigits: 5 } : { maximumFractionDigits: 0 };
    return value.toLocaleString("en", rounding).replace("-", "−");
  }
  const raised = String(Number(power)).replace("-", "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS[digit]);
  return `${digits.replace("-", "−")} × 10${raised}`;
}

// The index of the place that is nearest, by `distanceTo`, and that distance.
function closest(places, distanceTo) {
  const distances = places.map((place) => (place === null ? Infinity : distanceTo(place)));
  const distance = distances.reduce((least, next) => Math.min(least, next), Infinity);
  return [distances.indexOf(distance), distance];
}

function nearestOf(trace, [x, y], axes) {
  const real = { ...trace, ...trace.meta };
  if (trace.type === "heatmap") {
    const [column] = closest(trace.x, (value) => Math.abs(axes.xaxis.d2p(value) - x));
    const [row] = closest(trace.y, (value) => Math.abs(axes.yaxis.d2p(value) - y));
    return { distance: REACH / 2, name: real.name, x: real.x[column], y: real.y[row], z: real.z[row][column] };
  }
  const [i, distance] = closest(pixels(trace, axes), ([across, up]) => {
    if (trace.type === "bar") return Math.min(Math.abs(trace.orientation === "h" ? up - y : across - x), REACH);
    const isInView = across > -1 && across < axes.xaxis._length + 1 && up > -1 && up < axes.yaxis._length + 1;
    return isInView ? Math.hypot(across - x, up - y) : Infinity;
  });
  return { distance, name: real.name, x: real.x[i], y: real.y[i] };
}

// One paragraph for each of the traces that are nearest, such as the parts of a stacked bar.
function tooltipLines(traces, pointer, axes, [xTitle, yTitle]) {
  const found = traces.filter((trace) => trace.meta).map((trace) => nearestOf(trace, pointer, axes));
  const least = Math.min(REACH, ...found.map(({ distance }) => distance));
  const row = (title, text) => (title && text ? `${title}: ${text}` : text);
  return found.filter(({ distance }) => distance <= least).slice(0, 6).map(({ name, x, y, z }) => {
    const heading = z === undefined ? name : row(name, written(z));
    const rows = [heading, row(xTitle, written(x, axes.xaxis)), row(yTitle, written(y, axes.yaxis))];
    return Object.assign(document.createElement("p"), { textContent: rows.filter(Boolean).join("\n") });
  });
}

function attachTooltip(plot, titles, traces) {
  const tip = Object.assign(document.createElement("div"), { className: "fw-tip", hidden: true });
  plot.append(tip);
  plot.onpointermove = plot.onpointerdown = ({ clientX, clientY }) => {
    const [box, axes] = [plot.getBoundingClientRect(), plot._fullLayout];
    const zoom = box.width / plot.clientWidth;
    const [x, y] = [(clientX - box.left) / zoom, (clientY - box.top) / zoom];
    tip.replaceChildren(...tooltipLines(traces(), [x - axes.xaxis._offset, y - axes.yaxis._offset], axes, titles));
    tip.hidden = !tip.children.length;
    const above = y - tip.offsetHeight - 10;
    tip.style.left = `${Math.max(0, Math.min(x + 10, plot.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${above < 0 ? y + 16 : above}px`;
  };
  // A finger leaves as it lifts, and what it touched should stay named.
  plot.onpointerleave = ({ pointerType }) => { tip.hidden ||= pointerType !== "touch"; };
  return tip;
}
