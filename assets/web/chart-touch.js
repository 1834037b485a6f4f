// What a finger, a mouse or the arrow keys do to a chart: move handles, edit points, press buttons, or turn it.
const REACH = 22; // pixels
// The chosen tool and the undo history outlive any one chart.
const desk = (globalThis.aiLabDesk ??= { tool: 0, history: [] });

function nearest(panel, places, spot) {
  const gaps = places.map((place) => Math.hypot(...panel.view.toScreen(place).map((v, axis) => v - spot[axis])));
  const gap = Math.min(...gaps);
  return { index: gaps.indexOf(gap), hit: gap < REACH };
}

// The marks that must follow the finger at once, before the server has heard of the move.
function liveMarks({ chart: { handles, editor }, view, unsent }) {
  const marks = [];
  if (handles?.residuals) {
    const [[x0, y0], [x1, y1]] = handles.xy;
    const height = (x) => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
    const points = handles.residuals;
    const squares = points.flatMap(([x, y]) => {
      const [[left, top], [, bottom]] = [view.toScreen([x, y]), view.toScreen([x, height(x)])];
      return [[x, y], view.toData([left + Math.abs(bottom - top), bottom])];
    });
    const ends = [3 * x0 - 2 * x1, 3 * x1 - 2 * x0].map((x) => [x, height(x)]);
    marks.push({ kind: "boxes", rows: points.length > 60 ? [] : squares, colour: 1, opacity: 0.16 });
    marks.push({ kind: "segments", rows: points.length > 60 ? points.flatMap(([x, y]) => [[x, y], [x, height(x)]]) : [], colour: "faint" });
    marks.push({ kind: "line", rows: ends, colour: 1, width: 3 });
  }
  if (editor && unsent) marks.push({ kind: "points", rows: editor.rows, colour: editor.rows.map((row) => row[2]), style: "hollow", size: 7 });
  if (handles) {
    marks.push({ kind: "points", rows: handles.xy, colour: handles.colour, style: "solid", size: 6 });
    marks.push({ kind: "points", rows: handles.xy, colour: "ink", style: "ring", size: 13 });
  }
  return marks;
}

function listen(panel, repaint, send) {
  const { canvas } = panel;
  let gesture = null;
  const spotOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const placeOf = (spot) => panel.view.toData(panel.view.inside(spot));

  function moveHandle(index, spot) {
    const { xy, vertical } = panel.chart.handles;
    xy[index] = vertical ? [xy[index][0], placeOf(spot)[1]] : placeOf(spot);
  }

  function editPoints(spot) {
    const { editor } = panel.chart;
    const { index, hit } = nearest(panel, editor.rows, spot);
    if (desk.tool === "erase") {
      const erase = (at) => (editor.rows = editor.rows.filter((row) => !nearest(panel, [row], at).hit));
      return erase(spot), erase;
    }
    // A near miss adds a point, or crowded clusters could never be drawn.
    const [x, y] = hit ? panel.view.toScreen(editor.rows[index]) : [Infinity, Infinity];
    const grabbed = Math.hypot(x - spot[0], y - spot[1]) < REACH / 2;
    if (!grabbed && editor.rows.length >= editor.limit) return () => {};
    const row = grabbed ? editor.rows[index] : [...placeOf(spot), desk.tool];
    if (!grabbed) editor.rows.push(row);
    return (at) => row.splice(0, 2, ...placeOf(at));
  }

  // A finger that starts away from the handles scrolls the page, and a tap there brings a handle.
  canvas.addEventListener("touchstart", (event) => gesture?.holds && event.preventDefault(), { passive: false });
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button > 0) return;
    const [spot, { handles, editor }] = [spotOf(event), panel.chart];
    const handle = handles && nearest(panel, handles.xy, spot);
    if (panel.solid) {
      const turn = panel.turn;
      gesture = { move: ([x]) => (panel.turn = turn + (x - spot[0]) / 120) };
    } else if (handle && (handle.hit || !editor)) {
      const move = (at) => moveHandle(handle.index, at);
      const holds = handle.hit || event.pointerType === "mouse";
      gesture = { holds, move: holds ? move : () => {}, end: (at) => (move(at), send({ handles: handles.xy })) };
    } else if (editor) {
      desk.history.push(structuredClone(editor.rows));
      panel.unsent = true;
      gesture = { holds: true, move: editPoints(spot), end: () => send({ rows: editor.rows }) };
    } else return;
    panel.busy = true;
    canvas.setPointerCapture(event.pointerId);
    repaint();
  };
  canvas.onpointermove = (event) => gesture && event.isPrimary && (gesture.move(spotOf(event)), repaint());
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    if (event.type === "pointerup") gesture?.end?.(spotOf(event));
    [gesture, panel.busy] = [null, false];
    repaint();
  };

  canvas.onclick = (event) => {
    const { buttons } = panel.chart;
    const found = buttons && nearest(panel, Object.values(buttons), spotOf(event));
    if (found?.hit) send({ button: Object.keys(buttons)[found.index] });
  };

  // Arrow keys move a handle; Enter picks the next one.
  let chosen = 0;
  canvas.onkeydown = (event) => {
    const { handles } = panel.chart;
    const push = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] }[event.key];
    if (event.key === "Enter") chosen++;
    if (!push || !(handles || panel.solid)) return;
    event.preventDefault();
    if (panel.solid) panel.turn += push[0] / 60;
    else {
      const index = chosen % handles.xy.length;
      moveHandle(index, panel.view.toScreen(handles.xy[index]).map((v, axis) => v + push[axis]));
      send({ handles: handles.xy });
    }
    repaint();
  };
}
