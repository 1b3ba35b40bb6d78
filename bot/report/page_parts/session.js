// The served page's state, and the requests that keep its answer current.
// Each action changes the state at once. Every request is built from the whole state, and supersedes the one before.

const DEVICE_RETRY_DELAY_MS = 2000;
const NO_RESPONSE_MESSAGE = "wordswipe did not answer. If it was started again, open its new address.";

class ServerError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Returns the response's JSON, or throws a `ServerError`. A request with a `body` is a POST. */
async function fetchJson(url, { body, signal } = {}) {
  let response, content;
  try {
    response = await fetch(url, { method: body ? "POST" : "GET", body, signal });
    content = await response.json();
  } catch {
    throw new ServerError(NO_RESPONSE_MESSAGE);
  }
  if (!response.ok) throw new ServerError(content.error, response.status);
  return content;
}

/** A picture, which is uploaded again only if that failed or the server has since evicted it. */
class ImageInput {
  #content;
  #upload;
  #controller = new AbortController();

  /** A board from the device has a `uploadId` and no `file`. */
  constructor({ file, uploadId }) {
    // The content is copied at once: Android revokes a file from Drive after its first use.
    this.#content = file?.arrayBuffer();
    this.#upload = uploadId && Promise.resolve({ upload_id: uploadId });
  }

  async fetchAnswer(query, signal) {
    try {
      return await this.#fetchAnswerOnce(query, signal);
    } catch (error) {
      if (error.status !== 410 || !this.#content) throw error;
      this.#upload = null;
      return this.#fetchAnswerOnce(query, signal);
    }
  }

  cancel() {
    this.#controller.abort();
  }

  async #fetchAnswerOnce(query, signal) {
    this.#upload ??= this.#uploadContent(query.language);
    return fetchJson("answer", { body: JSON.stringify({ ...query, ...(await this.#upload) }), signal });
  }

  async #uploadContent(language) {
    try {
      const url = `uploads?${new URLSearchParams({ language })}`;
      return await fetchJson(url, { body: await this.#content, signal: this.#controller.signal });
    } catch (error) {
      this.#upload = null;
      throw error;
    }
  }
}

class TypedInput {
  constructor(letters, isWheel) {
    this.fields = { letters, is_wheel: isWheel };
  }

  fetchAnswer(query, signal) {
    return fetchJson("answer", { body: JSON.stringify({ ...query, ...this.fields }), signal });
  }

  cancel() {}
}

class Session {
  state = {
    input: null,
    boardIndex: 0,
    correctionsByBoard: new Map(),
    rejections: [], // Corrections that the server refused, each with its `error`, until the dialog has shown them.
    settings: { game: "", language: "", pattern: "", length: "", sort: "" },
    isGameInherited: false, // The game was chosen for an earlier board.
    boardLabels: [],
    answer: null, // Always for this `input` and `boardIndex`. While `isBusy`, it predates the latest change.
    isBusy: false,
    error: "",
    deviceError: "",
    showsOptions: true,
    showsHints: false,
    showsSheet: false,
    word: null,
    hintIndex: 0,
    sheetPageIndex: 0,
  };
  #controller = new AbortController();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get corrections() {
    return this.state.correctionsByBoard.get(this.state.boardIndex) ?? [];
  }

  update(changes) {
    Object.assign(this.state, changes);
    this.#onChange();
  }

  setInput(input) {
    const { input: previousInput, settings } = this.state;
    const isLaterImage = Boolean(previousInput) && input instanceof ImageInput;
    previousInput?.cancel();
    this.#refresh({
      input, boardIndex: 0, correctionsByBoard: new Map(), rejections: [], boardLabels: [], answer: null,
      isGameInherited: isLaterImage,
      settings: isLaterImage ? { ...settings, pattern: "", length: "" } : settings,
    });
  }

  selectBoard(boardIndex) {
    this.#refresh({ boardIndex, rejections: [], answer: null, isGameInherited: true });
  }

  setSetting(name, value) {
    const { settings, isGameInherited } = this.state;
    this.#refresh({ settings: { ...settings, [name]: value }, isGameInherited: isGameInherited && name !== "game" });
  }

  addCorrection(correction) {
    this.#setCorrections([...this.corrections, correction]);
    this.#refresh({});
  }

  /** Shows each board that the server finds on its phone or in its window. It never returns. */
  async followDevice() {
    let [version, uploadId] = [0, null];
    for (;;) {
      try {
        const event = await fetchJson(`device?after=${version}`);
        this.update({ deviceError: event.error });
        if (event.upload_id && event.upload_id !== uploadId) this.setInput(new ImageInput({ uploadId: event.upload_id }));
        [version, uploadId] = [event.version, event.upload_id];
      } catch (error) {
        version = 0; // A restarted server counts from 0 again.
        this.update({ deviceError: error.message });
        await new Promise((resolve) => setTimeout(resolve, DEVICE_RETRY_DELAY_MS));
      }
    }
  }

  #setCorrections(corrections) {
    this.state.correctionsByBoard.set(this.state.boardIndex, corrections);
  }

  /** Applies `changes`, and requests the answer for the resulting state. */
  async #refresh(changes) {
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    const input = changes.input ?? this.state.input;
    this.update({ ...changes, isBusy: Boolean(input), error: "" });
    if (!input) return;
    try {
      const answer = await input.fetchAnswer(this.#buildQuery(), signal);
      if (!signal.aborted) this.#acceptAnswer(answer);
    } catch (error) {
      if (!signal.aborted) this.update({ isBusy: false, error: error.message });
    }
  }

  #buildQuery() {
    const { settings, boardIndex, isGameInherited, answer } = this.state;
    return {
      ...settings,
      board_index: boardIndex,
      corrections: this.corrections,
      is_game_inherited: isGameInherited,
      cached_image_id: answer?.picture?.image_id,
    };
  }

  #acceptAnswer(answer) {
    const { corrections, state } = this;
    if (answer.picture) answer.picture.source ??= state.answer.picture.source;
    const rejections = Object.entries(answer.correction_errors).map(([index, error]) => ({ correction: corrections[index], error }));
    this.#setCorrections(corrections.filter((_, index) => !(index in answer.correction_errors)));
    this.update({
      answer, boardLabels: answer.board_labels, isBusy: false, hintIndex: 0, sheetPageIndex: 0,
      rejections: [...state.rejections, ...rejections],
      settings: { ...state.settings, game: answer.game },
    });
  }
}
