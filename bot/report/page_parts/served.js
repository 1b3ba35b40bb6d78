// The served page: draws the session's state, and turns the user's actions into changes of it.

const config = JSON.parse(byId("content").textContent);
const hasRoomForOptions = matchMedia("(min-width: 540px) and (min-height: 600px)");
const settingFields = Object.fromEntries([...byId("settings").elements].map((field) => [field.name, field]));

const session = new Session(render);
const { state } = session;
const boardView = new BoardView(openCorrection);
const dialog = new CorrectionDialog(config.bonuses, (correction) => session.addCorrection(correction));
// Registered before the list's own handler, which then skips the keys that this one has used.
document.addEventListener("keydown", stepByArrowKey);
const wordList = new WordList((word) => session.update({ word }));

// Derived from `state.answer` whenever that changes.
let renderedAnswer = null;
let scene = null;

const isSheetShown = () => state.showsSheet && !state.showsHints;

function render() {
  if (state.answer !== renderedAnswer) {
    renderedAnswer = state.answer;
    scene = state.answer && decodeScene(state.answer);
    // The list selects its first word, which renders the rest.
    wordList.setWords(state.answer ? decodeWords(state.answer) : [], state.answer?.order);
    return;
  }
  renderControls();
  renderMessages();
  renderAnswer();
  if (!scene) dialog.close();
  else if (state.rejections.length && !dialog.isOpen) {
    const { correction, error } = state.rejections.shift();
    dialog.open(scene, correction, error);
  }
}

function renderControls() {
  for (const [name, value] of Object.entries(state.settings)) {
    // Assigning the same text would move the caret.
    if (settingFields[name].value !== value) settingFields[name].value = value;
  }
  byId("options").hidden = !state.showsOptions;
  byId("toggle-options").setAttribute("aria-expanded", state.showsOptions);
  byId("toggle-sheet").setAttribute("aria-pressed", isSheetShown());
  byId("toggle-sheet").disabled = state.showsHints;
  byId("hints").checked = state.showsHints;
  byId("board-index").replaceChildren(...state.boardLabels.map((label, index) => new Option(label, index)));
  byId("board-index").value = state.boardIndex;
  byId("board-index").hidden = state.boardLabels.length < 2;
  const [index, count] = getStepPosition();
  byId("previous").disabled = index <= 0;
  byId("next").disabled = index >= count - 1;
}

function renderMessages() {
  const error = state.error || state.deviceError;
  byId("served").setAttribute("aria-busy", state.isBusy);
  byId("problem").textContent = error;
  byId("problem").hidden = !error;
  byId("notices").textContent = state.answer?.notices.join(" ") ?? "";
  byId("summary").textContent = state.answer?.summary ?? "";
  byId("placeholder").hidden = Boolean(scene);
  byId("placeholder").textContent = getPlaceholderText();
}

function getPlaceholderText() {
  if (state.isBusy) return state.input instanceof ImageInput ? "Reading the picture…" : "Solving…";
  if (config.watches_device) return "Waiting for a board on the device.";
  return "Choose, paste or drop a screenshot of a letter game, or photograph the board.";
}

function renderAnswer() {
  byId("stage").hidden = !scene || isSheetShown();
  byId("ranking").hidden = !scene || isSheetShown() || state.showsHints;
  byId("sheet").hidden = !scene || !isSheetShown();
  byId("sheet").replaceChildren(...(byId("sheet").hidden ? [] : buildSheetCards()));
  if (byId("stage").hidden) return;
  const noHint = { path: [], hint: "There is no word to hint at." };
  boardView.draw(scene, state.showsHints ? (state.answer.hints[state.hintIndex] ?? noHint) : state.word);
}

function buildSheetCards() {
  const start = state.sheetPageIndex * config.sheet_word_count;
  return wordList.shownWords.slice(start, start + config.sheet_word_count).map((word) =>
    buildSheetCard(scene, word, () => {
      session.update({ showsSheet: false });
      wordList.reveal(word);
    }));
}

/** Returns the index and the count of what Previous and Next step through: hints, sheets or words. */
function getStepPosition() {
  const words = wordList.shownWords;
  if (state.showsHints) return [state.hintIndex, state.answer?.hints.length ?? 0];
  if (state.showsSheet) return [state.sheetPageIndex, Math.ceil(words.length / config.sheet_word_count)];
  return [words.indexOf(state.word), words.length];
}

function stepBy(offset) {
  const [index, count] = getStepPosition();
  const nextIndex = index + offset;
  if (nextIndex < 0 || nextIndex >= count) return;
  if (state.showsHints) session.update({ hintIndex: nextIndex });
  else if (state.showsSheet) session.update({ sheetPageIndex: nextIndex });
  else wordList.move(offset);
}

function stepByArrowKey(event) {
  const offset = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!offset || !(state.showsHints || state.showsSheet) || !isNavigationKey(event)) return;
  event.preventDefault();
  stepBy(offset);
}

function openCorrection(cell) {
  const [face, bonus, points, isRock] = scene.board.tiles[cell];
  // The board on screen lacks a correction whose answer is still pending.
  const pendingCorrection = (state.isBusy || state.error) && session.corrections.findLast((correction) => correction.cell === cell);
  dialog.open(scene, pendingCorrection || { cell, face: isRock ? "#" : face, bonus, points: `${points ?? ""}` });
}

function submitInput(input) {
  session.setInput(input);
  if (!hasRoomForOptions.matches) session.update({ showsOptions: false });
}

function submitFile(file) {
  if (file.size > config.max_upload_bytes) session.update({ error: config.upload_too_large_message });
  else submitInput(new ImageInput({ file }));
}

for (const [name, { labels, default_label: defaultLabel }] of Object.entries(config.choices)) {
  settingFields[name].append(...Object.entries(labels).map(([value, label]) => new Option(label, value)));
  if (defaultLabel) settingFields[name].options[0].textContent = `Default: ${defaultLabel}`;
}
byId("settings").addEventListener("input", ({ target }) => session.setSetting(target.name, target.value));
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("letters").value.trim()) submitInput(new TypedInput(byId("letters").value, byId("wheel").checked));
  else session.update({ error: "Type the board's rows first, as in: PERS LATG SINE TERS" });
});
for (const id of ["file", "photo"]) {
  byId(id).addEventListener("change", ({ target }) => {
    if (target.files.length) submitFile(target.files[0]);
    target.value = ""; // So that the same file can be chosen again.
  });
}
for (const [eventName, property] of [["paste", "clipboardData"], ["drop", "dataTransfer"]]) {
  document.addEventListener(eventName, (event) => {
    if (!event[property].files.length) return;
    event.preventDefault();
    submitFile(event[property].files[0]);
  });
}
document.addEventListener("dragover", (event) => event.preventDefault());
byId("correction").addEventListener("close", render); // Another rejected correction may be waiting.
byId("board-index").addEventListener("change", ({ target }) => session.selectBoard(Number(target.value)));
byId("hints").addEventListener("change", ({ target }) => session.update({ showsHints: target.checked }));
byId("toggle-sheet").addEventListener("click", () => session.update({ showsSheet: !state.showsSheet, sheetPageIndex: 0 }));
byId("toggle-options").addEventListener("click", () => session.update({ showsOptions: !state.showsOptions }));
byId("previous").addEventListener("click", () => stepBy(-1));
byId("next").addEventListener("click", () => stepBy(1));

session.update({ showsOptions: !config.watches_device || hasRoomForOptions.matches });
if (config.watches_device) session.followDevice();
