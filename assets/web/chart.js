// The chart component: panels, their legends and tools, and the playback controls.
const ICONS = { play: "M8 5v14l11-7z", pause: "M6 5h4v14H6zm8 0h4v14h-4z", back: "M6 6h2v12H6zm12 0v12l-9-6z", forward: "M16 6h2v12h-2zM6 6v12l9-6z" };
const states = new WeakMap();

function make(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function swatch(parent, { kind = "points", colour, style = "solid", dashed }) {
  const pen = preparedPen(make("canvas", parent, { className: "swatch" }));
  const places = kind === "points" ? [[9, 8]] : kind === "boxes" ? [[3, 2], [15, 14]] : [[0, 8], [18, 8]];
  const mark = { kind, rows: places, colour: each(colour, 0), style, dashed, size: 5, width: 2.5, opacity: 0.6 };
  paintMarks(pen, [mark], { toScreen: (place) => place }, 0);
}

function paint(state) {
  const frame = state.data.frames[state.frame];
  state.panels.forEach((panel, index) => {
    const { canvas, chart } = panel;
    if (!canvas.clientWidth) return;
    const pen = preparedPen(canvas);
    const layers = [...chart.marks, ...(frame?.marks[index] ?? [])];
    layers.sort((a, b) => (b.kind === "raster") - (a.kind === "raster")); // backgrounds go behind
    panel.view = (panel.solid ? solidView : flatView)(pen, chart, canvas.clientWidth, canvas.clientHeight, panel.turn);
    paintMarks(pen, [...layers, ...liveMarks(panel)], panel.view, state.frame);
    panel.canvas.view = panel.view; // lets a test find a data point on the screen
  });
}

function fillLegend(panel, index, { frames, words }) {
  const { chart, legend } = panel;
  legend.replaceChildren();
  if (chart.title) make("b", legend, { textContent: chart.title });
  const named = [...chart.marks, ...frames.flatMap((frame) => frame.marks[index] ?? [])].filter((mark) => mark.name);
  const entries = [...chart.groups.map((name, colour) => ({ name, colour })), ...new Map(named.map((m) => [m.name, m])).values()];
  for (const entry of entries) {
    const item = make("span", legend);
    swatch(item, entry);
    item.append(entry.name);
  }
  if (panel.solid) make("i", legend, { textContent: words.turn });
}

function fillTools(panel, words, send) {
  const { tools, chart: { editor } } = panel;
  tools.replaceChildren();
  if (!editor) return;
  if (desk.page !== location.pathname) Object.assign(desk, { page: location.pathname, tool: 0, history: [] });
  if (desk.tool !== "erase" && desk.tool >= editor.classes.length) desk.tool = 0;
  for (const tool of [...editor.classes.keys(), "erase"]) {
    const button = make("button", tools, { ariaPressed: String(tool === desk.tool) });
    if (tool !== "erase") swatch(button, { colour: tool });
    button.append(words[tool] ?? (editor.classes[tool] || words.add));
    button.onclick = () => ((desk.tool = tool), fillTools(panel, words, send));
  }
  const replace = (rows) => send({ rows: (editor.rows = rows) });
  make("button", tools, { textContent: words.undo }).onclick = () => desk.history.length && replace(desk.history.pop());
  make("button", tools, { textContent: words.clear }).onclick = () => (desk.history.push(editor.rows), replace([]));
  if (editor.rows.length >= editor.limit) make("i", tools, { textContent: words.full });
}

function makePlayer(figure, state) {
  const footer = make("div", figure, { className: "footer" });
  const bar = make("div", footer, { className: "player" });
  const [back, play, forward] = [0, 1, 2].map(() => make("button", bar));
  const scrub = make("input", bar, { type: "range", min: 0 });
  const caption = make("figcaption", footer, { role: "status" });
  const last = () => Math.max(0, state.data.frames.length - 1);
  const stop = () => (state.timer = clearInterval(state.timer));

  function go(frame) {
    const { frames, words } = state.data;
    state.frame = Math.max(0, Math.min(last(), frame));
    if (state.frame === last()) stop();
    bar.hidden = frames.length < 2;
    Object.assign(scrub, { max: last(), value: state.frame, ariaLabel: words.step });
    caption.textContent = frames[state.frame]?.caption ?? "";
    for (const [button, name] of [[back, "back"], [play, state.timer ? "pause" : "play"], [forward, "forward"]]) {
      if (button.title === words[name]) continue; // replacing the icon mid-click would lose the click
      button.title = button.ariaLabel = words[name];
      button.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name]}"/></svg>`;
    }
    paint(state);
  }
  back.onclick = () => (stop(), go(state.frame - 1));
  forward.onclick = () => (stop(), go(state.frame + 1));
  scrub.oninput = () => (stop(), go(Number(scrub.value)));
  play.onclick = () => {
    if (state.timer) return stop(), go(state.frame);
    state.timer = setInterval(() => go(state.frame + 1), Math.max(40, Math.min(800, 9000 / last())));
    go(state.frame === last() ? 0 : state.frame);
  };
  return { go, stop };
}

export default function ({ parentElement, data, setTriggerValue }) {
  const figure = parentElement.querySelector("figure");
  if (!states.has(figure)) {
    const state = { row: make("div", figure, { className: "panels" }), panels: [], data };
    state.player = makePlayer(figure, state);
    state.observer = new ResizeObserver(() => paint(state));
    state.observer.observe(state.row);
    states.set(figure, state);
  }
  const state = states.get(figure);
  const trace = JSON.stringify(data.frames.map((frame) => frame.caption));
  unpack(data);
  state.data = data;
  for (const layout of ["pair", "trio"]) figure.classList.toggle(layout, data[layout]);
  for (const panel of state.panels.splice(data.charts.length)) panel.box.remove();
  data.charts.forEach((chart, index) => {
    const send = (change) => {
      state.awaited = change.rows && JSON.stringify(change.rows.map((row) => row[2]));
      state.sentAt = Date.now();
      state.trigger("touch", { chart: index, ...change });
    };
    if (!state.panels[index]) {
      const box = make("div", state.row, { className: "panel" });
      const [tools, legend] = ["tools", "legend"].map((className) => make("div", box, { className }));
      const canvas = make("canvas", box, { className: "plot", role: "img" });
      state.panels[index] = { box, tools, legend, canvas, turn: 0.5 };
      listen(state.panels[index], () => paint(state), send);
    }
    const panel = state.panels[index];
    // An answer to an earlier tap must not take back the taps made since.
    const stale = state.awaited && Date.now() - state.sentAt < 5000 && state.awaited !== JSON.stringify(chart.editor?.rows.map((row) => row[2]));
    if (chart.editor && panel.chart?.editor && (panel.busy || stale)) chart = { ...chart, editor: panel.chart.editor };
    else panel.unsent = false;
    if (chart.handles && panel.chart?.handles && panel.busy) chart = { ...chart, handles: panel.chart.handles };
    if (chart.editor && !stale) state.awaited = null;
    Object.assign(panel, { chart, solid: chart.marks.some((mark) => mark.dimensions === 3) });
    const touchable = chart.handles || chart.editor || panel.solid;
    Object.assign(panel.canvas, { ariaLabel: data.about, tabIndex: touchable ? 0 : -1 });
    panel.canvas.style.cssText = `--height: ${data.height}px; cursor: ${touchable ? "crosshair" : chart.buttons ? "pointer" : "auto"}`;
    fillTools(panel, data.words, send);
    fillLegend(panel, index, data);
  });
  state.trigger = setTriggerValue;
  if (trace !== state.trace) state.player.stop();
  state.player.go(trace === state.trace ? state.frame : data.start);
  state.trace = trace;
  return () => (state.player.stop(), state.observer.disconnect());
}
