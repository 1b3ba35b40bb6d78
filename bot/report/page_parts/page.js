// Joins the parts to a saved page's content.

const content = JSON.parse(byId("content").textContent);
const later = new Set(content.round?.on_later_boards);
const presses = new Map(content.round?.presses);
const getPlacementKey = (text, path) => `${text} ${path}`;
const lastMoves = new Map(content.round?.moves.map((move) => [getPlacementKey(move.text, move.path), move]));

function addRoundDetails(word) {
  const move = lastMoves.get(getPlacementKey(word.text, word.path));
  return {
    ...word,
    boardIndex: move?.board_index,
    onLaterBoard: !move && later.has(word.text),
    entry: word.note === "unplayed" ? undefined : content.round.entry,
    presses: presses.get(word.text),
  };
}

const words = content.round ? decodeWords(content).map(addRoundDetails) : decodeWords(content);
const scene = decodeScene(content);
const boardView = new BoardView();
const drawWord = (word) => boardView.draw(scene, word);

const list = new WordList(drawWord);
list.setWords(words, content.order);
if (content.round) {
  showRound(content.round, words, list);
  showTimeline(content.round, words, drawWord);
}
if (content.player) showPlayer(content.player, words, list);
