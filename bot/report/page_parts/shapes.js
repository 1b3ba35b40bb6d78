// SVG shapes for tiles and paths. A tile is [face, bonus, points, isRock], and `pitch` is the distance between centres.

const DRAWN_PITCH = 100;
const MAX_SMALL_BOARD_SIDE = 7;

const isLargeBoard = (board) => board.shape !== "wheel" && Math.max(board.rows, board.cols) > MAX_SMALL_BOARD_SIDE;
const getDrawnCentres = (board) => board.places.map((position) => position.map((value) => (value + 0.5) * DRAWN_PITCH));

/** Returns [left, top, width, height] of `points`, with `margin` on each side. */
function getBoundingBox(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

function formatTile([face, bonus, points]) {
  return [face || "gap", bonus, points].filter((part) => part !== null).join(" ");
}

function buildBoardShapes(board, centres, pitch) {
  const tiles = board.tiles.flatMap((tile, cell) => buildTileShapes(tile, centres[cell], pitch, board.shape));
  const walls = board.walls.map((cells) => {
    const [[ax, ay], [bx, by]] = cells.map((cell) => centres[cell]);
    const [x, y, dx, dy] = [(ax + bx) / 2, (ay + by) / 2, (by - ay) * 0.45, (bx - ax) * 0.45];
    return svg("line", { class: "wall", x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy, "stroke-width": pitch * 0.08 });
  });
  return [...tiles, ...walls];
}

function buildTileShapes([face, bonus, points, isRock], [x, y], pitch, boardShape) {
  if (!face && !isRock) return [];
  const side = pitch * 0.9;
  const rx = boardShape === "wheel" ? side / 2 : pitch * 0.14;
  const shapes = [
    svg("rect", { class: isRock ? "rock" : "tile", x: x - side / 2, y: y - side / 2, width: side, height: side, rx }),
    svg("text", { x, y, "font-size": pitch * Math.min(0.52, 1 / face.length) }, face),
  ];
  if (bonus) shapes.push(buildBonusBadge(bonus, [x, y], pitch));
  if (points !== null) shapes.push(svg("text", { class: "value", x: x + pitch * 0.31, y: y - pitch * 0.31, "font-size": pitch * 0.18 }, points));
  return shapes;
}

function buildBonusBadge(bonus, [centreX, centreY], pitch) {
  const [x, y, width, height] = [centreX - pitch * 0.27, centreY - pitch * 0.36, pitch * 0.42, pitch * 0.25];
  return svg("g", { class: `bonus ${bonus}` },
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
    svg("text", { x, y, "font-size": pitch * 0.19 }, bonus));
}

/** A label in the corner of a pictured tile, with the face that was read. */
function buildFaceTag(face, [centreX, centreY], pitch, kind) {
  const [x, y] = [centreX + pitch * 0.32, centreY + pitch * 0.32];
  return svg("g", { class: `tag ${kind}` },
    svg("circle", { cx: x, cy: y, r: pitch * 0.16 }),
    svg("text", { x, y, "font-size": (pitch * 0.22) / Math.sqrt(face.length || 1) }, face || "?"));
}

/** A translucent line, or a ring for each tap, with each step's number in the corner that games leave free of badges. */
function buildTrailShapes(points, pitch, entry) {
  const steps = points.flatMap(([centreX, centreY], index) => {
    const [x, y] = [centreX - pitch * 0.31, centreY + pitch * 0.31];
    const disc = { cx: x, cy: y, r: pitch * 0.125, "stroke-width": pitch * 0.02 };
    return [
      svg("circle", { class: index ? "step" : "step first", ...disc }),
      svg("text", { x, y, "font-size": pitch * 0.15 }, index + 1),
    ];
  });
  if (!entry?.startsWith("tap")) {
    return [buildLine(points, "halo", pitch * 0.13), buildLine(points, "line", pitch * 0.09), ...steps];
  }
  const taps = points.map((point) => buildTapRing(point, pitch * 0.36, pitch));
  if (entry === "tap-twice") taps.push(buildTapRing(points.at(-1), pitch * 0.46, pitch));
  return [...taps, ...steps];
}

/** A wide band with a ring at its start, which stands out where step numbers are too small. */
function buildBandShapes(points, pitch, widthInPitches) {
  const [cx, cy] = points[0];
  return [
    buildLine(points, "band", pitch * widthInPitches),
    svg("circle", { class: "start", cx, cy, r: pitch * 0.47, "stroke-width": pitch * 0.14 }),
  ];
}

function buildLine(points, kind, width) {
  // The first point is repeated, so that a path of one tile is drawn as a dot.
  return svg("polyline", { class: kind, points: [points[0], ...points].join(" "), "stroke-width": width });
}

function buildTapRing([cx, cy], r, pitch) {
  return svg("circle", { class: "tap", cx, cy, r, "stroke-width": pitch * 0.06 });
}

function buildPressShapes(name, [x, y], pitch) {
  const label = { class: "press", x, y: y - pitch * 0.4, "font-size": pitch * 0.2, "stroke-width": pitch * 0.08 };
  return [buildTapRing([x, y], pitch * 0.22, pitch), svg("text", label, name)];
}
