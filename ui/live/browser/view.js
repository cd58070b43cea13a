// Builds a view that Python computed, and shows one of its frames.

function themeOf(root) {
  const style = getComputedStyle(root);
  const thinned = (alpha) => style.color.replace(")", `, ${alpha})`);
  const paper = style.getPropertyValue("--fw-paper").trim();
  return {
    colours: { ink: style.color, grid: thinned(0.12), faint: thinned(0.25), paper },
    font: style.fontFamily,
  };
}

// Lets one of the figures fill the window or, without a number, none.
function enlarge(root, figures, number) {
  const before = figures[root.dataset.enlarged];
  figures.forEach((figure, i) => figure.classList.toggle("enlarged", i === number));
  if (figures[number]) root.dataset.enlarged = number;
  else delete root.dataset.enlarged;
  root.dispatchEvent(new Event("enlarge"));
  return before;
}

export function mount(root, view, first) {
  root.innerHTML = view.html; // escaped in Python
  const theme = themeOf(root);
  const figures = [...root.querySelectorAll("figure.chart")];
  const slots = [...root.querySelectorAll("[data-text], [data-style]")];
  enlarge(root, figures, Number(root.dataset.enlarged)); // new results keep it as it was
  const charts = figures.map((figure, i) => mountChart(figure.querySelector(".fw-plot"), view.charts[i], theme, first));

  function show(index) {
    for (const element of slots) {
      const { text, style } = element.dataset;
      // A new node in each frame would make Streamlit's tabs search their whole panel again.
      if (text) (element.firstChild ?? element.appendChild(new Text())).data = pick(view.slots[text], index);
      else element.style.cssText = pick(view.slots[style], index);
    }
    charts.forEach((chart) => chart.show(index));
    root.dataset.frame = index;
  }

  const shrink = () => enlarge(root, figures)?.querySelector("[data-do=enlarge]").focus();
  figures.forEach((figure, i) => {
    const button = (action) => figure.querySelector(`[data-do=${action}]`);
    button("save").onclick = charts[i].save;
    button("shrink").onclick = shrink;
    button("enlarge").onclick = () => {
      enlarge(root, figures, i);
      button("shrink").focus();
    };
  });
  const onKey = ({ key }) => key === "Escape" && shrink();
  document.addEventListener("keydown", onKey, true);

  show(first);
  return {
    show: (index) => root.dataset.frame === String(index) || show(index),
    remove() {
      document.removeEventListener("keydown", onKey, true);
      charts.forEach((chart) => chart.remove());
    },
  };
}
