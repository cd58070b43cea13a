// Once for a tab, whoever asks first.
function loadPlotly(src) {
  window.foldwisePlotly ??= new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  return window.foldwisePlotly;
}
