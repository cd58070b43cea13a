// Draws the scatter traces that move as a few SVG paths, which costs far less than plotly does.

const DASHES = { dash: "9 9", dot: "3 3" };
// Each symbol's corners, for a radius of 1. Any other symbol is a circle.
const CORNERS = {
  square: [[1, 1], [-1, 1], [-1, -1], [1, -1]],
  diamond: [[1.3, 0], [0, 1.3], [-1.3, 0], [0, -1.3]],
  "triangle-up": [[-1.15, 0.5], [0, -1], [1.15, 0.5]],
  "triangle-down": [[1.15, -0.5], [0, 1], [-1.15, -0.5]],
  "triangle-left": [[0.5, 1.15], [-1, 0], [0.5, -1.15]],
  "triangle-right": [[-0.5, -1.15], [1, 0], [-0.5, 1.15]],
  "line-ns": [[0, -1.4], [0, 1.4]],
  x: [[-1, -1], [1, 1], [0, 0], [1, -1], [-1, 1], [0, 0]],
  star: Array.from({ length: 10 }, (_, corner) => {
    const [reach, angle] = [corner % 2 ? 0.53 : 1.4, (corner * Math.PI) / 5];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  }),
};

function svg(tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

// A trace's points in pixels from the corner of the axes, with null for a gap.
function pixels({ x, y }, { xaxis, yaxis }) {
  return x.map((across, i) => (across === null || y[i] === null ? null : [xaxis.d2p(across), yaxis.d2p(y[i])]));
}

function drawLine({ line, fill, fillcolor }, points, axes) {
  let d = "";
  points.forEach((point, i) => {
    if (!point) return;
    if (!points[i - 1]) d += `M${point}`;
    else d += line.shape === "hv" ? `H${point[0]}V${point[1]}` : `L${point}`;
  });
  const dashes = DASHES[line.dash] ?? "none";
  const stroke = svg("path", { d, fill: "none", stroke: line.color, "stroke-width": line.width, "stroke-dasharray": dashes });
  if (!fill || !d) return [stroke];
  const floor = fill === "tozeroy" ? `V${axes.yaxis.d2p(0)}H${points.find(Boolean)[0]}` : "";
  return [svg("path", { d: d + floor, fill: fillcolor }), stroke];
}

function outline(symbol, [x, y], r) {
  const corners = CORNERS[symbol.replace("-open", "")];
  if (corners) return `M${corners.map(([dx, dy]) => [x + r * dx, y + r * dy]).join("L")}Z`;
  return `M${x - r},${y}a${r},${r} 0 1 1 ${2 * r},0a${r},${r} 0 1 1 ${-2 * r},0`;
}

// Points of one colour share a path.
function drawDots({ marker }, points) {
  const paths = new Map();
  points.forEach((point, i) => {
    if (!point) return;
    const [symbol, colour] = [ofPoint(marker.symbol ?? "circle", i), ofPoint(marker.color, i)];
    const isHollow = symbol.endsWith("-open") || symbol === "x";
    const key = colour + isHollow;
    if (!paths.has(key)) {
      paths.set(key, isHollow ? { d: "", fill: "none", stroke: colour, "stroke-width": 1.5 } : { d: "", fill: colour });
    }
    paths.get(key).d += outline(symbol, point, ofPoint(marker.size, i) / 2);
  });
  return [...paths.values()].map((attributes) => svg("path", attributes));
}

function drawWords({ text, textfont }, points) {
  const look = { "font-size": textfont.size, fill: textfont.color ?? "currentColor" };
  return points.flatMap((point, i) => (point ? svg("text", { x: point[0], y: point[1], ...look }, ofPoint(text, i)) : []));
}

function drawMoving(layer, traces, axes) {
  const draw = { lines: drawLine, markers: drawDots, text: drawWords };
  layer.replaceChildren(...traces.flatMap((trace) => {
    const points = pixels(trace, axes);
    return trace.mode.split("+").flatMap((mode) => draw[mode](trace, points, axes));
  }));
}
