// The Streamlit component. It is called again on each rerun, with the same root.

// In a short window, charts shrink to the room that the controls leave, if that is of any use.
const LEAST_ROOM = 130; // pixels
function measureRoom(root, page) {
  const chart = root.querySelector(".fw-chart");
  if (!chart || "enlarged" in root.dataset) return;
  const room = innerHeight - chart.getBoundingClientRect().top - page.scrollTop - 6;
  root.style.setProperty("--room", room < LEAST_ROOM ? "" : `${room}px`);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".fw-view");
  const page = root.closest("[data-testid=stMain]") ?? document.body;
  if (root.slider?.key !== data.slider) {
    root.slider?.remove();
    root.slider = new Slider(root, data.slider);
  }
  const { slider } = root;
  const position = () => slider.position ?? data.index;

  root.onclick = ({ target }) => {
    const { pick: picked, do: action } = target.closest("button")?.dataset ?? {};
    if (picked) setTriggerValue("picked", picked);
    if (action === "play" || action === "pause") {
      slider[action]();
      root.querySelector(`[data-do=${action === "play" ? "pause" : "play"}]`).focus({ preventScroll: true });
    }
  };

  root.listening?.abort();
  const { signal } = (root.listening = new AbortController());
  loadPlotly(data.plotly).then(() => {
    if (signal.aborted) return;
    const drawn = getComputedStyle(root).color + data.view;
    if (root.drawn !== drawn) {
      root.live?.remove();
      root.live = mount(root, JSON.parse(data.view), position());
      root.drawn = drawn;
    }
    const follow = () => {
      root.live.show(position());
      root.toggleAttribute("data-playable", slider.input?.disabled === false);
    };
    const arrange = () => {
      measureRoom(root, page);
      slider.dock();
    };
    // Streamlit loads its slider lazily, so that may come after the view and push it down.
    const [sliding, resizing] = [new MutationObserver(follow), new ResizeObserver(() => requestAnimationFrame(arrange))];
    sliding.observe(page, { subtree: true, attributeFilter: ["value", "aria-valuetext"] });
    for (const element of [page, page.firstElementChild]) resizing.observe(element);
    signal.onabort = () => [sliding, resizing].forEach((observer) => observer.disconnect());
    page.addEventListener("scroll", () => slider.dock(), { signal });
    root.addEventListener("enlarge", arrange, { signal });
    follow();
  });
  return () => {
    root.listening?.abort();
    root.slider?.remove();
    root.live?.remove();
    root.listening = root.slider = root.live = root.drawn = null;
  };
}
