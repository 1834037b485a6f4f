// Paint one chart on a canvas. classroom/marks.py describes the marks.

// Okabe and Ito's colour-blind-safe palette, and three more. Each colour has a shape of its own.
const PALETTE = ["#2b8cd6", "#e8730c", "#009e73", "#cc79a7", "#c9a800", "#56c8e9", "#8c6bd1", "#a6611a", "#e0434f", "#7f9c2a"];
const SHAPES = [[0, 0], [3, -90], [4, 45], [4, 0], [3, 90], [5, -90], [3, 0], [6, 0], [3, 180], [5, 90]]; // corners, tilt
const SHADES = { ink: 1, muted: 0.55, faint: 0.16 };

const bytes = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
const each = (value, index) => (Array.isArray(value) ? value[index] : value);

// Give each mark its `rows` of coordinates, its colours and its levels, out of the shared pool.
function unpack({ charts, frames, pool }) {
  const [buffers, tables] = [pool.map(bytes), new Map()];
  for (const mark of [...charts.flatMap((chart) => chart.marks), ...frames.flatMap((frame) => frame.marks.flat())]) {
    const [flat, n] = [new Float64Array(buffers[mark.xy].buffer), mark.dimensions];
    const id = `${mark.xy}/${n}`;
    if (!tables.has(id)) tables.set(id, Array.from({ length: flat.length / n }, (_, i) => [...flat.subarray(i * n, i * n + n)]));
    mark.rows = tables.get(id);
    if ("colours" in mark) mark.colour = [...new Int8Array(buffers[mark.colours].buffer)];
    if ("levels" in mark) mark.shades = buffers[mark.levels];
  }
}

function extent(marks, axis) {
  let [low, high] = [Infinity, -Infinity];
  for (const row of marks.flatMap((mark) => mark.rows)) {
    if (Number.isFinite(row[axis])) [low, high] = [Math.min(low, row[axis]), Math.max(high, row[axis])];
  }
  const room = high > low ? 0.06 * (high - low) : 1;
  return low <= high ? [low - room, high + room] : [0, 1];
}

function ticks([low, high], count) {
  const rough = (high - low) / Math.max(2, count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.8);
  const first = Math.ceil(low / step);
  const size = Math.max(Math.abs(low), Math.abs(high));
  const notation = size > 1e12 || size < 1e-4 ? "scientific" : step >= 1e4 ? "compact" : "standard";
  const format = new Intl.NumberFormat("en", { notation, maximumSignificantDigits: 10 });
  const places = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step + 0);
  return places.map((place) => [place, format.format(place)]);
}

function setColour(pen, colour, opacity = 1) {
  const grey = colour === -1;
  pen.fillStyle = pen.strokeStyle = typeof colour === "string" || grey ? pen.ink : PALETTE[colour % 10];
  pen.globalAlpha = opacity * (grey ? 0.45 : (SHADES[colour] ?? 1));
}

function symbol(pen, [x, y], radius, colour, style) {
  const [corners, tilt] = style === "star" ? [10, -90] : (style !== "ring" && SHAPES[colour % 10]) || [0, 0];
  pen.beginPath();
  if (style === "cross") {
    for (const s of [-radius, radius]) pen.moveTo(x - radius, y - s), pen.lineTo(x + radius, y + s);
  } else if (!corners) pen.arc(x, y, radius, 0, 7);
  else {
    for (let i = 0; i < corners; i++) {
      const [angle, reach] = [((tilt + (360 * i) / corners) * Math.PI) / 180, radius * (corners === 10 && i % 2 ? 0.55 : 1.25)];
      pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    }
    pen.closePath();
  }
  pen.lineWidth = 1.6;
  if (style === "solid" || style === "star") pen.fill();
  if (style === "star") pen.strokeStyle = pen.ink;
  if (style !== "solid") pen.stroke();
}

function pictureOf(mark) {
  if (mark.picture) return mark.picture;
  const levels = mark.shades;
  const rgb = PALETTE.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  const shade = {
    classes: (level) => (level ? [...rgb[(level - 1) % 10], 52] : [0, 0, 0, 0]),
    heat: (level) => [...rgb[0], level * 0.62],
    signed: (level) => [...rgb[+(level > 127)], Math.abs(level - 127.5) * 1.2],
    grey: (level) => [level, level, level, 255],
    rgb: (_, at) => [...levels.subarray(at, at + 3), 255],
  }[mark.scale];
  const depth = mark.scale === "rgb" ? 3 : 1;
  const pixels = new ImageData(mark.columns, levels.length / depth / mark.columns);
  for (let at = 0; at < levels.length; at += depth) pixels.data.set(shade(levels[at], at), (4 * at) / depth);
  mark.picture = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  mark.picture.getContext("2d").putImageData(pixels, 0, 0);
  return mark.picture;
}

const PAINTERS = {
  points(pen, mark, spots, visible) {
    const crowd = Math.max(2.4, Math.min(5.5, 45 / Math.sqrt(spots.length)));
    const usual = { star: 10, ring: crowd + 5 }[mark.style] ?? crowd;
    spots.forEach((spot, i) => {
      if (!visible(i)) return;
      setColour(pen, each(mark.colour, i), mark.style === "solid" ? 0.85 : 1);
      symbol(pen, spot, each(mark.size, i) ?? usual, each(mark.colour, i), mark.style);
    });
  },
  line(pen, mark, spots, visible) {
    setColour(pen, mark.colour);
    pen.beginPath();
    let down = false;
    spots.forEach((spot, i) => {
      const real = visible(i) && !Number.isNaN(spot[0] + spot[1]);
      if (real) pen[down ? "lineTo" : "moveTo"](...spot);
      down = real;
    });
    pen.stroke();
  },
  segments(pen, mark, spots, visible) {
    for (let i = 0; i < spots.length / 2; i++) {
      if (!visible(i) || each(mark.width, i) === 0) continue;
      const [from, to] = [spots[2 * i], spots[2 * i + 1]];
      const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
      setColour(pen, each(mark.colour, i));
      pen.lineWidth = each(mark.width, i) ?? pen.lineWidth;
      pen.beginPath(), pen.moveTo(...from), pen.lineTo(...to);
      for (const side of mark.arrow ? [-0.45, 0.45] : []) {
        pen.moveTo(...to), pen.lineTo(to[0] + 10 * Math.cos(angle + side), to[1] + 10 * Math.sin(angle + side));
      }
      pen.stroke();
    }
  },
  boxes(pen, mark, spots, visible) {
    for (let i = 0; i < spots.length / 2; i++) {
      if (!visible(i)) continue;
      const [[x, y], [farX, farY]] = [spots[2 * i], spots[2 * i + 1]];
      setColour(pen, each(mark.colour, i), mark.opacity ?? 0.2);
      pen.fillRect(x, y, farX - x, farY - y);
      setColour(pen, each(mark.colour, i), 0.7);
      pen.strokeRect(x, y, farX - x, farY - y);
    }
  },
  labels(pen, mark, spots, visible) {
    const size = mark.size ?? 13;
    pen.font = `${size}px ${pen.family}`;
    spots.forEach(([x, y], i) => {
      if (!visible(i)) return;
      const lines = mark.texts[i].split("\n");
      const top = y - (mark.lift ?? 0) - (lines.length * size * 1.2) / 2;
      if (mark.boxed) {
        const width = Math.max(...lines.map((text) => pen.measureText(text).width)) + 10;
        pen.beginPath(), pen.roundRect(x - width / 2, top - 3, width, lines.length * size * 1.2 + 6, 5);
        [pen.fillStyle, pen.globalAlpha] = [pen.paper, 1];
        pen.fill();
        setColour(pen, each(mark.colour, i), 0.18), pen.fill();
        setColour(pen, each(mark.colour, i)), pen.stroke();
      }
      setColour(pen, mark.boxed ? "ink" : each(mark.colour, i));
      lines.forEach((text, row) => pen.fillText(text, x, top + (row + 0.55) * size * 1.2));
    });
  },
  raster(pen, mark, [[left, bottom], [right, top]]) {
    pen.imageSmoothingEnabled = !mark.cells;
    pen.transform(right - left, 0, 0, top - bottom, left, bottom);
    pen.drawImage(pictureOf(mark), 0, 0, 1, 1);
  },
  tiles(pen, mark, spots, visible, view) {
    const [origin, corner] = [[0, 0], mark.room].map(view.toScreen);
    const size = Math.min(corner[0] - origin[0], origin[1] - corner[1]);
    spots.forEach(([x, y], i) => {
      const square = [-size / 2, -size / 2, size, size];
      pen.save(), pen.transform(1, 0, 0, -1, x, y);
      pen.fillStyle = pen.paper;
      pen.fillRect(...square);
      pen.globalAlpha = each(mark.opacity, i) ?? 1;
      pen.drawImage(pictureOf(mark), 0, i * mark.columns, mark.columns, mark.columns, ...square);
      setColour(pen, "muted", pen.globalAlpha);
      pen.lineWidth = each(mark.width, i) ?? 1;
      pen.strokeRect(...square), pen.restore();
    });
  },
};

function paintMarks(pen, marks, view, frame) {
  for (const mark of marks) {
    pen.save();
    Object.assign(pen, { globalAlpha: 1, lineWidth: mark.width ?? 1.2 });
    pen.setLineDash(mark.dashed ? [6, 5] : []);
    const visible = (i) => (each(mark.since, i) ?? 0) <= frame;
    PAINTERS[mark.kind](pen, mark, mark.rows.map(view.toScreen), visible, view);
    pen.restore();
  }
}

// Draws the axes, clips to them, and returns the way between data and screen.
function flatView(pen, chart, width, height) {
  const limits = chart.bounds ? [chart.bounds.slice(0, 2), chart.bounds.slice(2)] : [0, 1].map((axis) => extent(chart.marks, axis));
  const widest = (marks) => Math.max(0, ...marks.map(([, text]) => pen.measureText(text).width));
  const yRoom = Math.min(width / 3, widest(chart.y_ticks ?? ticks(limits[1], height / 55)));
  const crowded = chart.x_ticks && widest(chart.x_ticks) * chart.x_ticks.length > width - yRoom - 40;
  const xRoom = crowded ? Math.min(70, 0.7 * widest(chart.x_ticks) + 8) : 12;
  const [left, top] = chart.axes ? [yRoom + (chart.y_label ? 28 : 10), 6] : [0, 0];
  const size = chart.axes ? [width - left - 10, height - top - xRoom - (chart.x_label ? 28 : 10)] : [width, height];
  const perPixel = limits.map(([low, high], axis) => (high - low) / size[axis]);
  if (chart.equal) perPixel.fill(Math.max(...perPixel));
  const [xs, ys] = limits.map(([low, high], axis) => [-1, 1].map((side) => (low + high + side * perPixel[axis] * size[axis]) / 2));
  const near = (pixels) => Math.max(-1e5, Math.min(1e5, pixels)); // a canvas drops far-off lines
  const toScreen = ([x, y]) => [near(left + (x - xs[0]) / perPixel[0]), near(top + (ys[1] - y) / perPixel[1])];
  const toData = ([x, y]) => [xs[0] + (x - left) * perPixel[0], ys[1] - (y - top) * perPixel[1]];
  const bottom = top + size[1];

  function write(text, x, y, align, angle = 0, room = undefined) {
    pen.save(), pen.translate(x, y), pen.rotate(angle), setColour(pen, "ink", 0.8);
    pen.textAlign = align;
    pen.fillText(text, 0, 0, room), pen.restore();
  }
  if (chart.axes) {
    setColour(pen, "faint", 0.6);
    for (const [place, text] of chart.x_ticks ?? ticks(xs, size[0] / 75)) {
      const [x] = toScreen([place, 0]);
      if (!chart.x_ticks) pen.fillRect(x, top, 1, size[1]);
      if (crowded) write(text, x + 3, bottom + 9, "right", -0.75, 90);
      else write(text, x, bottom + 12, "center");
    }
    for (const [place, text] of chart.y_ticks ?? ticks(ys, height / 55)) {
      const [, y] = toScreen([0, place]);
      if (!chart.y_ticks) pen.fillRect(left, y, size[0], 1);
      write(text, left - 5, y, "right", 0, yRoom + 4);
    }
    setColour(pen, "faint"), pen.strokeRect(left, top, ...size);
    write(chart.x_label, left + size[0] / 2, height - 9, "center", 0, size[0]);
    write(chart.y_label, 9, top + size[1] / 2, "center", -Math.PI / 2, size[1]);
  }
  pen.beginPath(), pen.rect(left, top, ...size), pen.clip();
  const inside = ([x, y]) => [Math.max(left + 2, Math.min(left + size[0] - 2, x)), Math.max(top + 2, Math.min(bottom - 2, y))];
  return { toScreen, toData, inside };
}

function solidView(pen, chart, width, height, turn) {
  const limits = [0, 1, 2].map((axis) => extent(chart.marks, axis));
  const scale = Math.min(width / 1.75, height / 1.5);
  const project = ([x, y, z]) => [
    width / 2 + scale * (x * Math.cos(turn) - y * Math.sin(turn)),
    height / 2 - scale * (0.85 * z + 0.35 * (x * Math.sin(turn) + y * Math.cos(turn))),
  ];
  const corner = [-0.5, -0.5, -0.5];
  [chart.x_label, chart.y_label, chart.z_label].forEach((label, axis) => {
    const along = (share) => project(corner.with(axis, share - 0.5));
    setColour(pen, "muted");
    pen.beginPath(), pen.moveTo(...along(0)), pen.lineTo(...along(1)), pen.stroke();
    const [low, high] = limits[axis];
    for (const [place, text] of ticks([low + 0.12 * (high - low), high - 0.05 * (high - low)], 2)) {
      const [x, y] = along((place - low) / (high - low));
      pen.fillText(text, x - (axis === 2 ? 16 : 0), y + (axis === 2 ? 0 : 10));
    }
    setColour(pen, "ink"), pen.fillText(label, ...along(1.09));
  });
  return { toScreen: (row) => project(limits.map(([low, high], axis) => (row[axis] - low) / (high - low) - 0.5)) };
}

function preparedPen(canvas) {
  const [width, height, density] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  [canvas.width, canvas.height] = [width * density, height * density];
  const [pen, style] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  pen.scale(density, density);
  return Object.assign(pen, {
    ink: style.color, paper: style.backgroundColor, family: style.fontFamily, font: `12px ${style.fontFamily}`,
    textAlign: "center", textBaseline: "middle", lineJoin: "round",
  });
}
