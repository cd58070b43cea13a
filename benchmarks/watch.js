// Records the time of each input, and of each paint in which a chart had changed.
window.watch = { inputs: [], paints: [], changed: false };
new MutationObserver((records) => {
  watch.changed ||= records.some(({ target }) => target.closest?.(".scatterlayer, .barlayer, .fw-cursor"));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["d", "transform", "style"] });
for (const type of ["keydown", "pointerup"]) {
  addEventListener(type, (event) => watch.inputs.push(event.timeStamp), true);
}
// A message posted from an animation frame arrives after that frame has been painted.
const afterPaint = new MessageChannel();
afterPaint.port1.onmessage = () => {
  if (watch.changed) watch.paints.push(performance.now());
  watch.changed = false;
};
(function frame() {
  afterPaint.port2.postMessage(0);
  requestAnimationFrame(frame);
})();
