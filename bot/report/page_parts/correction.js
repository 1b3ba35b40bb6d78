// The dialog that corrects a tile. A correction is { cell, face, bonus, points }, with the text as typed.

class CorrectionDialog {
  #dialog = byId("correction");
  #fields = byId("correction-form").elements;
  #cell;

  /** `bonuses` maps each bonus to its description. */
  constructor(bonuses, onCorrection) {
    byId("bonuses").append(...Object.entries({ "": "no bonus", ...bonuses }).map(([value, title]) =>
      html("label", { class: "button", title }, html("input", { type: "radio", name: "bonus", value }), value || "None")));
    byId("cancel").addEventListener("click", () => this.close());
    byId("correction-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const { face, bonus, points } = this.#fields;
      this.close();
      onCorrection({ cell: this.#cell, face: face.value, bonus: bonus.value || null, points: points.value });
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** Fills the fields from `correction`. `error` says why the server rejected it. */
  open(scene, correction, error = "") {
    const { cell, face, bonus, points } = correction;
    const { row, column } = getPosition(scene.board, cell);
    const originalTile = scene.picture && (scene.picture.read_as[cell] ?? scene.board.tiles[cell]);
    this.#cell = cell;
    this.#fields.face.value = face;
    this.#fields.bonus.value = bonus ?? "";
    this.#fields.points.value = points;
    byId("correction-title").textContent = scene.board.shape === "wheel" ? `Tile ${column}` : `Row ${row}, column ${column}`;
    byId("read-as").textContent = originalTile ? `read as ${formatTile(originalTile)}` : "";
    byId("correction-error").textContent = error;
    byId("correction-error").hidden = !error;
    this.#dialog.showModal();
    this.#fields.face.select();
  }

  close() {
    this.#dialog.close();
  }
}
