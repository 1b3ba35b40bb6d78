// The ranked list and its filters. Only the rows in sight exist, so any number of words stays quick.

const SPARE_ROWS = 30;

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

/** Whether a key may step through words: it has no modifier, and no control has a use for it. */
function isNavigationKey({ altKey, ctrlKey, metaKey, target }) {
  return !(altKey || ctrlKey || metaKey || target.closest("select, form"));
}

class WordList {
  #list = byId("words");
  #rowHeight = parseFloat(getComputedStyle(this.#list).getPropertyValue("--row"));
  #rows = new Map();
  #shown = [];
  #at = -1;
  #words = [];
  #order;
  #onChoice;

  constructor(onChoice) {
    this.#onChoice = onChoice;
    for (const id of ["filter", "note"]) byId(id).addEventListener("input", () => this.#filter());
    this.#list.addEventListener("scroll", () => this.#render());
    new ResizeObserver(() => this.#render()).observe(this.#list);
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Replaces the words, clears the filters and selects the first word. `order` describes how they are sorted. */
  setWords(words, order = "best first") {
    this.#words = words;
    this.#order = order;
    this.#offerNotes();
    this.showOnly("");
  }

  /** The words that pass the filters. */
  get shownWords() {
    return this.#shown;
  }

  /** Chooses a word, even one that the filters hide. */
  reveal(word) {
    if (!this.#shown.includes(word)) this.showOnly("");
    this.#choose(this.#shown.indexOf(word));
  }

  move(steps) {
    this.#choose(this.#at + steps);
  }

  showOnly(note) {
    byId("filter").value = "";
    byId("note").value = note;
    this.#filter();
  }

  #offerNotes() {
    const counts = new Map();
    for (const { note } of this.#words) if (note) counts.set(note, (counts.get(note) ?? 0) + 1);
    byId("note").length = 1; // Keeps "All".
    for (const [note, count] of counts) {
      byId("note").append(html("option", { value: note }, `${note} (${number(count)})`));
    }
    byId("note").hidden = !counts.size;
  }

  #filter() {
    const spelling = byId("filter").value.trim().toLowerCase().normalize();
    const [letters, note] = [folded(spelling), byId("note").value];
    const chosen = this.#shown[this.#at];
    this.#shown = this.#words.filter(
      (word) => (!note || word.note === note) && (!letters || (word.key ??= folded(word.text)).includes(letters)));
    byId("count").textContent = this.#describeCount();
    byId("rows").replaceChildren();
    byId("rows").style.height = `${this.#shown.length * this.#rowHeight}px`;
    this.#rows.clear();
    this.#list.scrollTop = 0;
    // A word typed in full is selected wherever it ranks: with its exact spelling, or else ignoring accents.
    const typedWord = letters
      && (this.#shown.find((word) => word.text === spelling) ?? this.#shown.find((word) => word.key === letters));
    this.#choose(this.#shown.indexOf(typedWord || chosen));
  }

  #describeCount() {
    const [shown, all] = [this.#shown.length, this.#words.length];
    if (!all) return "No words on this board";
    if (!shown) return "No word matches";
    return shown < all ? `${number(shown)} of ${counted(all, "word")}` : `${counted(all, "word")}, ${this.#order}`;
  }

  #onKey(event) {
    if (event.defaultPrevented || !isNavigationKey(event)) return;
    const page = Math.max(1, Math.floor(this.#list.clientHeight / this.#rowHeight) - 1);
    const steps = { ArrowDown: 1, ArrowUp: -1 };
    if (event.target === this.#list) {
      Object.assign(steps, { PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity });
    }
    if (event.target !== byId("filter")) Object.assign(steps, { ArrowRight: 1, ArrowLeft: -1 });
    if (!(event.key in steps)) return;
    event.preventDefault();
    this.move(steps[event.key]);
  }

  #choose(index) {
    this.#at = Math.min(Math.max(index, 0), this.#shown.length - 1);
    const top = this.#at * this.#rowHeight;
    const least = top + this.#rowHeight - this.#list.clientHeight;
    this.#list.scrollTop = Math.min(top, Math.max(least, this.#list.scrollTop));
    this.#render();
    const word = this.#shown[this.#at];
    if (word) this.#list.setAttribute("aria-activedescendant", `word-${word.rank}`);
    else this.#list.removeAttribute("aria-activedescendant");
    this.#onChoice(word);
  }

  #render() {
    const first = Math.floor(this.#list.scrollTop / this.#rowHeight) - SPARE_ROWS;
    const count = Math.ceil(this.#list.clientHeight / this.#rowHeight) + 2 * SPARE_ROWS;
    // The chosen row always exists, since screen readers are pointed at it.
    const wanted = new Set([this.#at, ...Array.from({ length: count }, (_, step) => first + step)]);
    for (const [index, row] of this.#rows) {
      if (wanted.has(index)) continue;
      row.remove();
      this.#rows.delete(index);
    }
    let previous = null;
    for (const index of [...wanted].filter((index) => this.#shown[index]).sort((a, b) => a - b)) {
      if (!this.#rows.has(index)) {
        this.#rows.set(index, this.#makeRow(index));
        if (previous) previous.after(this.#rows.get(index));
        else byId("rows").prepend(this.#rows.get(index));
      }
      previous = this.#rows.get(index);
      previous.setAttribute("aria-selected", index === this.#at);
    }
  }

  #makeRow(index) {
    const { rank, text, score, note } = this.#shown[index];
    const place = { "aria-posinset": index + 1, "aria-setsize": this.#shown.length };
    const label = [text, counted(score, "point"), note].filter(Boolean).join(", ");
    const row = html("div", { id: `word-${rank}`, role: "option", "aria-label": label, ...place },
      html("span", { class: "rank" }, number(rank)),
      html("span", { class: "text" }, text),
      html("span", { class: `note ${note}` }, note),
      html("span", { class: "score" }, number(score)));
    row.style.top = `${index * this.#rowHeight}px`;
    row.addEventListener("click", () => this.#choose(index));
    return row;
  }
}
