// One chart, drawn by plotly.

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: "reset" };
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false }, mode: "immediate" };
const IMAGE = { format: "png", width: 800, height: 500, scale: 2, filename: "foldwise-chart" };

function mountChart(plot, chart, { colours, font }, first) {
  const size = () => ({ width: Math.max(plot.clientWidth, 10), height: Math.max(plot.clientHeight, 10) });
  const layout = (more) => {
    const themed = structuredClone(pick({ ...chart.layout, ...more }, 0, colours)); // plotly writes into it
    themed.font.family = font;
    return themed;
  };
  const traces = [...chart.traces.keys()].filter((i) => moves(chart.traces[i]));
  let shown = first;
  let drawing = Promise.resolve();

  // Lays the cursor's box over the area between the axes.
  function fitCursor() {
    const { t, r, b, l } = plot._fullLayout._size;
    plot.querySelector(".fw-cursor")?.style.setProperty("inset", `${t}px ${r}px ${b}px ${l}px`);
  }

  Plotly.newPlot(plot, pick(chart.traces, first, colours), layout(size()), CONFIG);
  plot.on("plotly_afterplot", fitCursor);
  fitCursor();
  const resizing = new ResizeObserver(() => {
    const { width, height } = size();
    const hasChanged = width !== plot._fullLayout.width || height !== plot._fullLayout.height;
    if (plot.clientWidth && hasChanged) Plotly.relayout(plot, { width, height });
  });
  resizing.observe(plot);

  return {
    show(index) {
      if (index === shown || !traces.length) return;
      shown = index;
      const data = traces.map((i) => pick(chart.traces[i], index, colours, moves));
      // A frame that a newer one overtakes is rejected, which is what should happen.
      drawing = Plotly.animate(plot, { data, traces }, AT_ONCE).catch(() => {});
    },
    save() {
      const data = pick([...chart.traces, ...chart.image.traces], shown, colours);
      Plotly.downloadImage({ data, layout: layout(chart.image.layout) }, IMAGE);
    },
    remove() {
      resizing.disconnect();
      drawing.then(() => Plotly.purge(plot)); // a frame on its way still reads the chart
    },
  };
}
