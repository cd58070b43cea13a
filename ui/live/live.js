// Draws a view that Python computed, and picks its frames as the slider moves.

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: "reset" };
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false }, mode: "immediate" };

const isObject = (node) => node?.constructor === Object;
const moves = (node) => isObject(node) && ("frames" in node || Object.values(node).some(moves));

// `node` with its frames picked and its colours named, optionally only the parts that move.
function pick(node, index, colours, keep = () => true) {
  if (Array.isArray(node) && isObject(node[0])) return node.map((item) => pick(item, index, colours));
  if (!isObject(node)) return node;
  if ("frames" in node) return node.frames[Math.min(index, node.frames.length - 1)];
  const entries = Object.entries(node).filter(([, value]) => keep(value));
  return Object.fromEntries(entries.map(([key, value]) =>
    [key, (key.endsWith("color") && colours[value]) || pick(value, index, colours, keep)]));
}

// Lays the cursor's box over the area between the axes.
function fitCursor(plot) {
  const { t, r, b, l } = plot._fullLayout._size;
  plot.querySelector(".fw-cursor")?.style.setProperty("inset", `${t}px ${r}px ${b}px ${l}px`);
}

// Builds the view inside `root`, and returns the function that shows one of its frames.
export function mount(root, view, first) {
  root.innerHTML = view.html; // escaped in Python
  const { color, fontFamily } = getComputedStyle(root);
  const colours = { ink: color, grid: color.replace(")", ", 0.12)"), faint: color.replace(")", ", 0.25)") };
  const plots = [...root.querySelectorAll(".fw-chart")];
  const slots = [...root.querySelectorAll("[data-text], [data-style]")];

  function fill(index) {
    for (const element of slots) {
      const { text, style } = element.dataset;
      if (text) element.textContent = pick(view.slots[text], index);
      else element.style.cssText = pick(view.slots[style], index);
    }
    root.dataset.frame = index;
  }

  fill(first);
  plots.forEach((plot, i) => {
    const layout = pick(view.charts[i].layout, first, colours);
    layout.font.family = fontFamily;
    Plotly.newPlot(plot, pick(view.charts[i].traces, first, colours), layout, CONFIG);
    plot.on("plotly_afterplot", () => fitCursor(plot));
    fitCursor(plot);
  });
  let width = root.clientWidth;
  const resizing = new ResizeObserver(() => {
    if (root.clientWidth !== width) plots.forEach((plot) => Plotly.Plots.resize(plot).catch(() => {}));
    width = root.clientWidth;
  });
  resizing.observe(root);

  return {
    show(index) {
      if (root.dataset.frame === String(index)) return;
      fill(index);
      plots.forEach((plot, i) => {
        const all = view.charts[i].traces;
        const traces = [...all.keys()].filter((k) => moves(all[k]));
        const data = traces.map((k) => pick(all[k], index, colours, moves));
        // A frame that a newer one overtakes is rejected, which is what should happen.
        if (traces.length) Plotly.animate(plot, { data, traces }, AT_ONCE).catch(() => {});
      });
    },
    remove() {
      resizing.disconnect();
      plots.forEach((plot) => Plotly.purge(plot));
    },
  };
}

function loadPlotly(src) {
  window.foldwisePlotly ??= new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  return window.foldwisePlotly;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".fw-view");
  root.onclick = ({ target }) => {
    const picked = target.closest("[data-pick]")?.dataset.pick;
    if (picked) setTriggerValue("picked", picked);
  };
  // Streamlit tells Python about a slider on release only, but its input element always knows.
  const slider = () => data.slider && document.querySelector(`.st-key-${data.slider} input[type=range]`);
  const position = (input = slider()) =>
    input ? Math.round((input.value - input.min) / input.step) : data.index;

  root.watching?.disconnect();
  const watching = (root.watching = new MutationObserver(() => root.live.show(position())));
  loadPlotly(data.plotly).then(() => {
    if (root.watching !== watching) return;
    const drawn = getComputedStyle(root).color + data.view;
    if (root.drawn !== drawn) {
      root.live?.remove();
      root.live = mount(root, JSON.parse(data.view), position());
      root.drawn = drawn;
    }
    root.live.show(position());
    const page = root.closest("[data-testid=stMain]") ?? document.body;
    watching.observe(page, { subtree: true, attributeFilter: ["value"] });
  });
  return () => {
    root.watching?.disconnect();
    root.live?.remove();
    root.watching = root.live = root.drawn = null;
  };
}
