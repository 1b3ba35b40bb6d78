// A wheel's crossword or rows of answers, filled in, beside the wheel.

/** Draws `boxes`, and highlights the slot of `word`. While that is a hint, only revealed letters are shown. */
function drawCrossword(boxes, word) {
  const view = byId("crossword");
  view.toggleAttribute("hidden", !boxes.length);
  if (!boxes.length) return view.replaceChildren();
  const centres = boxes.map(({ x, y }) => [x * DRAWN_PITCH, y * DRAWN_PITCH]);
  view.setAttribute("viewBox", getBoundingBox(centres, DRAWN_PITCH * 0.56).join(" "));
  view.replaceChildren(...boxes.map((box, index) => {
    const letter = box.is_revealed || !word?.hint ? box.letter : "";
    const group = svg("g", { class: box.is_revealed ? "revealed" : "proposed" },
      ...buildTileShapes([letter || " ", null, null, false], centres[index], DRAWN_PITCH));
    group.classList.toggle("selected", box.words.includes(word?.text));
    group.classList.toggle("uncertain", !box.is_confident);
    return group;
  }));
}
