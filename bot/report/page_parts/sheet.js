// The sheet view: several words at once, each with its path on a small board.

/** Returns a button that shows `word` on its own board of `scene`. */
function buildSheetCard(scene, word, onClick) {
  const board = scene.laterBoards[word.boardIndex] ?? scene.board;
  // A wheel's letters are where the picture has them, which may be one in the centre.
  const { centres, pitch } = (board.shape === "wheel" && scene.picture) || { centres: getDrawnCentres(board), pitch: DRAWN_PITCH };
  const points = word.path.map((cell) => centres[cell]);
  const box = getBoundingBox(centres, pitch * 0.56);
  const tiles = isLargeBoard(board) ? [buildBoardOutline(box)] : buildBoardShapes(board, centres, pitch);
  const trail = svg("g", { class: "trail" }, ...buildBandShapes(points, pitch, isLargeBoard(board) ? 0.8 : 0.26));
  const card = html("button", { type: "button", class: word.note ? "noted" : "" },
    html("span", {}, word.isMove ? `${word.rank}. ` : "", html("strong", {}, word.text), " ", html("small", {}, word.note || number(word.score))),
    svg("svg", { class: "board", viewBox: box.join(" "), "aria-hidden": true }, ...tiles, trail));
  card.addEventListener("click", onClick);
  return card;
}

/** Replaces the tiles of a large board, whose letters would be illegible on a card. */
function buildBoardOutline([x, y, width, height]) {
  return svg("rect", { class: "tile", x, y, width, height });
}
