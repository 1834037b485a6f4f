// The drawing pad. Gradio, or classroom/pad.py, provides `element` and `trigger`.
const canvas = element.querySelector("canvas");
const pen = canvas.getContext("2d", { willReadFrequently: true });
const MILLISECONDS_BETWEEN_GUESSES = 150;
let strokes = [];
let pointer = null;
let lastSent = 0;

function draw() {
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { lineWidth: 11, lineCap: "round", lineJoin: "round", strokeStyle: "#111" });
  for (const stroke of strokes) {
    pen.beginPath();
    pen.moveTo(stroke[0][0] + 0.01, stroke[0][1]); // a tap leaves a dot
    for (const point of stroke) pen.lineTo(...point);
    pen.stroke();
  }
  element.querySelector(".hint").hidden = strokes.length > 0;
}

function send() {
  lastSent = performance.now();
  trigger("input", { picture: canvas.toDataURL(), finished: pointer === null });
}

function extend(event) {
  const box = canvas.getBoundingClientRect();
  const scale = canvas.width / box.width;
  strokes.at(-1).push([(event.clientX - box.left) * scale, (event.clientY - box.top) * scale]);
  draw();
}

canvas.onpointerdown = (event) => {
  if (pointer !== null || event.button > 0) return; // a resting palm, or a right click
  pointer = event.pointerId;
  canvas.setPointerCapture(pointer);
  strokes.push([]);
  lastSent = performance.now();
  extend(event);
};
canvas.onpointermove = (event) => {
  if (event.pointerId !== pointer) return;
  extend(event);
  if (performance.now() - lastSent > MILLISECONDS_BETWEEN_GUESSES) send();
};
canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (event.pointerId !== pointer) return;
  pointer = null;
  send();
};
for (const button of element.querySelectorAll("[data-action]")) {
  button.onclick = () => {
    strokes = button.dataset.action === "undo" ? strokes.slice(0, -1) : [];
    pointer = null;
    draw();
    send();
  };
}
draw();
