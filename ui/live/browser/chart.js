// One chart: plotly's axes and still traces, with the moving ones over them.

const IMAGE = { format: "png", width: 800, height: 500, scale: 2, filename: "foldwise-chart" };

function mountChart(box, chart, theme) {
  const plot = Object.assign(document.createElement("div"), { className: "fw-plot" });
  const layer = svg("svg", { class: "fw-moving" });
  box.append(plot);
  const size = () => ({ width: Math.max(plot.clientWidth, 10), height: Math.max(plot.clientHeight, 10) });
  const [stillTraces, movingTraces] = [false, true].map((moves) => chart.traces.filter((_, i) => chart.moves[i] === moves));
  const still = () => pick(stillTraces, 0, theme.colours);
  const layout = () => {
    const themed = structuredClone(pick(chart.layout, 0, theme.colours)); // plotly writes into it
    themed.font.family = theme.font;
    return themed;
  };
  let moving = [];

  function fitLayer() {
    const { xaxis, yaxis } = plot._fullLayout;
    layer.style.cssText = `left:${xaxis._offset}px;top:${yaxis._offset}px;width:${xaxis._length}px;height:${yaxis._length}px`;
    drawMoving(layer, moving, plot._fullLayout);
  }

  Plotly.newPlot(plot, still(), { ...layout(), ...size() }, { staticPlot: true });
  plot.append(layer);
  plot.on("plotly_afterplot", fitLayer);
  fitLayer();
  const tip = attachTooltip(plot, chart.axes, () => [...still(), ...moving]);
  const resizing = new ResizeObserver(() => {
    const { width, height } = size();
    const hasChanged = width !== plot._fullLayout.width || height !== plot._fullLayout.height;
    if (plot.clientWidth && hasChanged) Plotly.relayout(plot, { width, height });
  });
  resizing.observe(plot);

  return {
    show(index) {
      moving = pick(movingTraces, index, theme.colours);
      tip.hidden = true;
      if (moving.length) drawMoving(layer, moving, plot._fullLayout);
    },
    save() {
      const page = {
        title: { text: chart.title },
        showlegend: true,
        margin: { l: 60, r: 20, t: 50, b: 50 },
        paper_bgcolor: theme.background,
      };
      return Plotly.downloadImage({ data: [...still(), ...moving], layout: { ...layout(), ...page } }, IMAGE);
    },
    remove() {
      resizing.disconnect();
      Plotly.purge(plot);
    },
  };
}
