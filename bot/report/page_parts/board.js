// The screenshot or the drawn board, and the selected word's path over it.

const SMALL_SCREEN = matchMedia("(max-width: 639px), (max-height: 599px)");
const ENLARGED_PITCH_PX = 48;
const MIN_DETAILED_PITCH_PX = 40; // Below this, a large board has no step numbers or tags.
const MAX_LISTED_CORRECTION_COUNT = 4;
const LATER_NOTE = ", planned for a later board. Only the first board is shown.";
const ENTRIES = { "swipe-submit": "swiped", "tap-submit": "tapped", "tap-twice": "tapped, the last tile twice" };

/** Returns the first board with its picture and answer slots, and the `laterBoards` to which a word's `boardIndex` refers. */
function decodeScene({ board, picture, falls, round, slot_boxes: slotBoxes = [] }) {
  let { tiles } = board;
  const fallenBoards = falls?.map((changes) => {
    tiles = tiles.map((tile, cell) => changes[cell] ?? tile);
    return { ...board, tiles };
  });
  return { board, picture, slotBoxes, laterBoards: fallenBoards ?? round?.later_boards ?? [] };
}

function decodeWords({ words, falls, round }) {
  return words.map(([text, score, path, note], index) => ({
    rank: index + 1, text, score, path, note,
    caveat: round ? "" : note, // A round's notes are outcomes, which its own panel explains.
    isMove: Boolean(falls),
    boardIndex: falls && index > 0 ? index - 1 : null,
  }));
}

function getPosition(board, cell) {
  return { row: Math.floor(cell / board.cols) + 1, column: (cell % board.cols) + 1 };
}

class BoardView {
  #svg = byId("board");
  #trail = svg("g", { id: "trail", class: "trail" });
  #showsWholePicture = !SMALL_SCREEN.matches;
  #isEnlarged = false;
  #hasCrossword = false;
  #pathPoints = [];
  #onTile;
  #board;
  #picture;
  #centres;
  #pitch;

  /** With `onTile`, each tile of the first board is a button that calls it with the cell. */
  constructor(onTile) {
    this.#onTile = onTile;
    SMALL_SCREEN.addEventListener("change", () => {
      this.#showsWholePicture = !SMALL_SCREEN.matches;
      this.#updateFrame();
    });
    new ResizeObserver(() => this.#updateFrame()).observe(byId("viewport"), { box: "border-box" });
    byId("zoom").addEventListener("click", () => {
      this.#showsWholePicture = !this.#showsWholePicture;
      this.#updateFrame();
    });
    byId("enlarge").addEventListener("click", () => {
      this.#isEnlarged = !this.#isEnlarged;
      this.#updateFrame();
    });
  }

  /** Draws `word` on its own board of `scene`. Without a word, the first board is drawn with no path. */
  draw(scene, word) {
    const laterBoard = scene.laterBoards[word?.boardIndex];
    const board = laterBoard ?? scene.board;
    if (board !== this.#board) this.#drawBoard(board, laterBoard ? null : scene.picture, !laterBoard);
    this.#drawPath(word);
    this.#hasCrossword = scene.slotBoxes.length > 0;
    drawCrossword(scene.slotBoxes, word);
    this.#updateFrame();
    byId("chosen").replaceChildren(...(word ? describeWord(word, board) : []));
  }

  #drawBoard(board, picture, isFirstBoard) {
    this.#board = board;
    this.#picture = picture;
    this.#pitch = picture?.pitch ?? DRAWN_PITCH;
    this.#centres = picture?.centres ?? getDrawnCentres(board);
    const hasButtons = Boolean(this.#onTile) && isFirstBoard;
    this.#svg.replaceChildren(
      ...(picture ? buildPictureShapes(board, picture, hasButtons) : buildBoardShapes(board, this.#centres, this.#pitch)),
      this.#trail,
      ...(hasButtons ? board.tiles.map((_, cell) => this.#buildTileButton(cell)) : []));
    const rows = Array.from({ length: board.rows }, (_, row) =>
      board.tiles.slice(row * board.cols, (row + 1) * board.cols).map(([face]) => face || "gap").join(" "));
    this.#svg.setAttribute("aria-label", `The board, row by row: ${rows.join("; ")}`);
    this.#svg.setAttribute("role", hasButtons ? "group" : "img");
    byId("doubt").textContent = picture ? describeReading(board, picture) : "";
    byId("doubt").hidden = !byId("doubt").textContent;
  }

  #drawPath(word) {
    const points = (word?.path ?? []).map((cell) => this.#centres[cell]).filter(Boolean);
    const presses = this.#picture ? Object.entries(word?.presses ?? {}) : []; // They are in the picture's pixels.
    const hasBand = isLargeBoard(this.#board) || Boolean(word?.hint);
    this.#pathPoints = points;
    this.#trail.replaceChildren(
      ...(points.length && hasBand ? buildBandShapes(points, this.#pitch, 0.8) : []),
      ...(points.length ? buildTrailShapes(points, this.#pitch, word.entry) : []),
      ...presses.flatMap(([name, point]) => buildPressShapes(name, point, this.#pitch)));
    // The letters under such a path are not the word's, so they fade.
    this.#svg.classList.toggle("outdated", Boolean(word?.onLaterBoard));
  }

  #buildTileButton(cell) {
    const [[x, y], pitch] = [this.#centres[cell], this.#pitch];
    const { row, column } = getPosition(this.#board, cell);
    const button = svg("rect", {
      class: "tile-button", x: x - pitch / 2, y: y - pitch / 2, width: pitch, height: pitch, role: "button", tabindex: 0,
      "aria-label": `Correct ${this.#board.tiles[cell][0] || "the gap"} in row ${row}, column ${column}`,
    });
    button.addEventListener("click", () => this.#onTile(cell));
    button.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#onTile(cell);
    });
    return button;
  }

  #updateFrame() {
    if (!this.#board) return;
    const isLarge = isLargeBoard(this.#board);
    const isEnlarged = isLarge && this.#isEnlarged;
    byId("enlarge").hidden = !isLarge;
    byId("enlarge").textContent = isEnlarged ? "Fit" : "Enlarge";
    const offersWholePicture = Boolean(this.#picture) && !isEnlarged && !this.#hasCrossword;
    byId("zoom").hidden = !offersWholePicture;
    byId("zoom").textContent = this.#showsWholePicture ? "Board only" : "Whole picture";
    const showsWholePicture = offersWholePicture && this.#showsWholePicture;
    const box = showsWholePicture ? this.#picture.box : getBoundingBox(this.#centres, this.#pitch * 0.56);
    this.#svg.setAttribute("viewBox", box.join(" "));
    const isDense = isLarge && !isEnlarged && this.#pitch * computeFittingScale(box) < MIN_DETAILED_PITCH_PX;
    this.#svg.classList.toggle("dense", isDense);
    if (isEnlarged) this.#enlargeAroundPath(box);
    else this.#svg.removeAttribute("style");
  }

  /** Scales the board up as far as the path still fits in the viewport, and scrolls to the path. */
  #enlargeAroundPath(boardBox) {
    const viewport = byId("viewport");
    const points = this.#pathPoints.length ? this.#pathPoints : this.#centres.slice(0, 1);
    const pathBox = getBoundingBox(points, this.#pitch * 0.7);
    const preferredScale = Math.max(ENLARGED_PITCH_PX / this.#pitch, 1.5 * computeFittingScale(boardBox));
    const scale = Math.min(preferredScale, computeFittingScale(pathBox));
    const [[left, top, width, height], [pathLeft, pathTop, pathWidth, pathHeight]] = [boardBox, pathBox];
    this.#svg.style.width = `${width * scale}px`;
    this.#svg.style.height = `${height * scale}px`;
    viewport.scrollTo(
      (pathLeft + pathWidth / 2 - left) * scale - viewport.clientWidth / 2,
      (pathTop + pathHeight / 2 - top) * scale - viewport.clientHeight / 2);
  }
}

/** Returns the scale at which a box fills the viewport. */
function computeFittingScale([, , width, height]) {
  const { clientWidth, clientHeight } = byId("viewport");
  return Math.min(clientWidth / width, clientHeight / height);
}

/** The image, with uncertain and corrected tiles marked. With `labelsAllTiles`, every face and bonus is labelled. */
function buildPictureShapes(board, picture, labelsAllTiles) {
  const { source, box: [x, y, width, height], centres, pitch } = picture;
  const marks = board.tiles.flatMap((tile, cell) => {
    const [[face, bonus], centre, originalTile] = [tile, centres[cell], picture.read_as[cell]];
    if (originalTile) {
      // An opaque tile replaces the pictured one. For a gap, it has a dash.
      const shapes = buildTileShapes(face ? tile : ["–", null, null, false], centre, pitch, board.shape);
      return originalTile[0] === face ? shapes : [...shapes, buildFaceTag(originalTile[0], centre, pitch, "replaced")];
    }
    const isUncertain = picture.unsure.includes(cell);
    if (!isUncertain && !(labelsAllTiles && face)) return [];
    return [
      ...(isUncertain ? [buildUncertaintyRing(tile, centre, pitch)] : []),
      ...(bonus ? [buildBonusBadge(bonus, centre, pitch)] : []),
      buildFaceTag(face, centre, pitch, isUncertain ? "uncertain" : "confident"),
    ];
  });
  return [svg("image", { href: source, x, y, width, height, preserveAspectRatio: "none" }), ...marks];
}

function buildUncertaintyRing(tile, [cx, cy], pitch) {
  const ring = { cx, cy, r: pitch * 0.46, "stroke-width": pitch * 0.05, "stroke-dasharray": pitch * 0.1 };
  return svg("circle", { class: "unsure", ...ring }, svg("title", {}, `Read as ${formatTile(tile)}, which may be wrong`));
}

function describeReading(board, { unsure, read_as: readAs }) {
  const corrections = Object.entries(readAs).map(
    ([cell, tile]) => `${formatTile(board.tiles[cell])}, read as ${formatTile(tile)}`);
  const listed = corrections.length > MAX_LISTED_CORRECTION_COUNT ? counted(corrections.length, "tile") : corrections.join("; ");
  return [
    unsure.length && `Dashed ring: ${counted(unsure.length, "tile")} that may be misread.`,
    corrections.length && `Corrected: ${listed}.`,
  ].filter(Boolean).join(" ");
}

/** Returns the caption's nodes. A word with a `hint` shows only that. */
function describeWord(word, board) {
  if (word.hint) return [word.hint];
  const steps = word.path.map((cell) => getPosition(board, cell)).map(({ row, column }) => `row ${row} column ${column}`);
  const actions = [ENTRIES[word.entry], ...Object.keys(word.presses ?? {})].filter(Boolean);
  return [
    word.isMove ? `Move ${word.rank}: ` : "",
    html("strong", {}, word.text),
    ` · ${counted(word.score, "point")}${actions.length ? ` · ${actions.join(", then ")}` : ""}`,
    word.caveat ? ` · ${word.caveat}` : "",
    word.onLaterBoard ? LATER_NOTE : "",
    html("span", { class: "spoken" }, `: ${steps.join(", ")}`),
  ];
}
