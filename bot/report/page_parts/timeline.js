// A round's moves in order. Choosing one draws it on the board as it was then.

function showTimeline({ moves, time_usage: timeUsage }, words, drawWord) {
  const wordsByText = new Map(words.map((word) => [word.text, word]));
  byId("timeline").hidden = !moves.length;
  byId("time-usage").textContent = `Time: ${timeUsage}.`;
  byId("moves").append(...moves.map((move) => {
    const { text, path, board_index: boardIndex } = move;
    const word = { score: 0, ...wordsByText.get(text), text, path, boardIndex, onLaterBoard: false };
    const button = wordButton(text, () => drawWord(word));
    const retry = move.try_number > 1 ? `Try ${move.try_number}. ` : "";
    return html("li", {}, html("span", { class: "at" }, `${move.at_s.toFixed(1)} s`), button, html("span", {}, retry + move.evidence));
  }));
}
