// Streamlit's slider: where it stands, playing it, and keeping it in view.
// It tells Python on release only, but its input element always knows.

const PLAY = { whole: 8000, quickest: 50, slowest: 900 }; // milliseconds: for all steps, and for one

class Slider {
  constructor(root, key) {
    Object.assign(this, { root, key });
  }

  get box() {
    return this.key ? document.querySelector(`.st-key-${CSS.escape(this.key)}`) : null;
  }

  get input() {
    return this.box?.querySelector("input[type=range]");
  }

  indexOf(value) {
    return Math.round((value - this.input.min) / this.input.step);
  }

  get position() {
    return this.input ? this.indexOf(this.input.value) : null;
  }

  // As a held mouse would: the thumb moves, and Python does not hear yet.
  moveTo(index) {
    const { input } = this;
    input.valueAsNumber = Number(input.min) + index * input.step;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // As a press and a release on the thumb would: Python hears.
  commit() {
    for (const type of ["pointerdown", "pointerup"]) {
      this.input?.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerType: "touch", pointerId: 1 }));
    }
  }

  play() {
    const last = this.indexOf(this.input.max);
    const pause = Math.min(Math.max(PLAY.whole / last, PLAY.quickest), PLAY.slowest);
    const step = () => (this.input && this.position < last ? this.moveTo(this.position + 1) : this.pause());
    this.moveTo(this.position < last ? this.position + 1 : 0);
    this.timer = setInterval(step, pause);
    this.root.dataset.playing = "";
    this.box.onpointerdown = this.box.onkeydown = () => this.stop(); // the user takes over
  }

  stop() {
    clearInterval(this.timer);
    delete this.root.dataset.playing;
  }

  pause() {
    if (!("playing" in this.root.dataset)) return;
    this.stop();
    this.commit();
  }

  // Marks where window.css should put it: under an enlarged chart, or atop the view as that scrolls.
  dock() {
    const { box, root } = this;
    if (!box) return;
    const view = root.getBoundingClientRect();
    const top = document.querySelector("[data-testid=stHeader]")?.offsetHeight ?? 0;
    const hasScrolledAway = box.getBoundingClientRect().top < top && view.bottom > top + 2 * box.offsetHeight;
    if (!box.dataset.docked) box.style.setProperty("--height", `${box.offsetHeight}px`);
    for (const [name, pixels] of Object.entries({ top, left: view.left, width: view.width })) {
      box.style.setProperty(`--${name}`, `${pixels}px`);
    }
    box.style.setProperty("--fw-paper", themeOf(root).colours.paper);
    box.dataset.docked = "enlarged" in root.dataset ? "window" : hasScrolledAway ? "top" : "";
  }

  remove() {
    this.stop();
    if (this.box) this.box.dataset.docked = "";
  }
}
