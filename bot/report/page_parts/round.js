// The third panel: a round's totals, score over time and lost words, or what a player found.

const PLOT = { left: 46, right: 346, top: 10, bottom: 186 };
const WORDS_NAMED = 24;
const LOSSES = {
  dropped: ["Dropped", "Earned nothing; the game may have missed the gesture."],
  refused: ["Refused", "Earned nothing, however carefully played."],
};

function showRound(round, words, list) {
  showTotals(round.totals, round.awarded.length ? "not settled" : "not read");
  drawChart(round);
  const count = (note) => words.filter((word) => word.note === note).length;
  // An unconfirmed word may have been dropped or refused, and a dropped one may have been refused.
  const unknown = { dropped: count("unconfirmed"), refused: count("unconfirmed") + count("dropped") };
  const judged = count("landed") + count("dropped") + count("refused");
  for (const [note, [heading, meaning]] of Object.entries(LOSSES)) {
    const known = count(note) ? `${unknown[note] ? "at least " : ""}${number(count(note))}` : "none";
    const amount = count(note) || (judged && !unknown[note]) ? known : "not known";
    showGroup(`${heading}: ${amount}`, meaning, note, words, list);
  }
  if (count("unconfirmed")) {
    const meaning = "The screen did not show whether these landed.";
    showGroup(`Unconfirmed: ${number(count("unconfirmed"))}`, meaning, "unconfirmed", words, list);
  }
  if (round.learned) byId("losses").append(html("h2", {}, "Learned"), html("p", {}, round.learned));
}

function showPlayer({ totals, invalid }, words, list) {
  showTotals(totals);
  const found = words.filter((word) => word.note === "found").length;
  showGroup(`Found: ${found ? number(found) : "none"}`, "", "found", words, list);
  if (invalid.length) {
    const items = invalid.map(([text, reason]) => html("li", {}, html("strong", {}, text), `: ${reason}`));
    byId("losses").append(html("h2", {}, `Not valid: ${number(invalid.length)}`), html("ul", {}, ...items));
  }
  if (words.some((word) => word.note === "missed")) {
    showGroup("Best missed", "The full list has the rare ones too.", "missed", words, list);
  }
}

function showTotals(totals, unknown) {
  byId("round").hidden = false;
  for (const [name, points] of Object.entries(totals)) {
    const shown = points === null ? unknown : number(points);
    byId("totals").append(html("div", {}, html("dt", {}, name), html("dd", {}, shown)));
  }
}

/** A heading, and a button for each of the first words with this note. */
function showGroup(heading, meaning, note, words, list) {
  const group = words.filter((word) => word.note === note);
  const buttons = group.slice(0, WORDS_NAMED).map((word) => wordButton(word.text, () => list.reveal(word)));
  if (group.length > WORDS_NAMED) buttons.push(wordButton(`List all ${number(group.length)}`, () => list.showOnly(note)));
  byId("losses").append(html("h2", {}, heading), ...(group.length ? [html("p", {}, meaning), ...buttons] : []));
}

function wordButton(text, choose) {
  const button = html("button", { type: "button" }, text);
  button.addEventListener("click", () => {
    choose();
    byId("stage").scrollIntoView({ block: "nearest" });
  });
  return button;
}

/** Round numbers from 0 that reach `most`, in at most five steps. */
function ticks(most) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((size) => size * 5 >= most);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

function drawChart({ seconds, awarded, predicted }) {
  const chart = byId("chart");
  byId("over-time").hidden = false;
  const highest = [...awarded, ...predicted].reduce((most, [, points]) => Math.max(most, points), 1);
  const [times, levels] = [ticks(Math.max(seconds, 1)), ticks(highest)];
  const x = (at) => PLOT.left + ((PLOT.right - PLOT.left) * Math.max(at, 0)) / times.at(-1);
  const y = (points) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * Math.max(points, 0)) / levels.at(-1);
  for (const level of levels) {
    chart.append(
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
      svg("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, number(level)));
  }
  for (const at of times) chart.append(svg("text", { x: x(at), y: PLOT.bottom + 17, "text-anchor": "middle" }, `${at} s`));
  for (const [name, scores] of Object.entries({ predicted, awarded })) {
    const corners = [[0, 0], ...scores].map(([at, points]) => `${x(at).toFixed(1)},${y(points).toFixed(1)}`);
    if (scores.length) chart.append(svg("path", { class: name, d: `M${corners.join("L")}` }));
  }
  const reached = (scores) => counted(scores.at(-1)?.[1] ?? 0, "point");
  const outcome = awarded.length ? `${reached(awarded)} awarded` : "the game's score not read";
  chart.setAttribute("aria-label", `Over ${seconds} seconds: ${reached(predicted)} predicted, ${outcome}`);
  byId("legend").textContent = awarded.length
    ? "Solid: the game's score. Dashed: had every word landed."
    : "Dashed: had every word landed. The game's score was not read.";
}
