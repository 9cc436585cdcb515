// The Rules tool: a form for a new rule or for one that is picked, and the list of the rules.
import { element, nameOf, onSubmit, placeIn } from "./dom.js";

const CELL_KINDS = ["cell", "cells", "groups"];

export class RuleForm {
  // Every message about the rule in hand has the same token, so that Python makes just one rule.
  token = String(Math.random());
  // The place in the list of the rule that was picked, and the digits typed on the grid.
  number = undefined;
  typed = "";

  constructor(player) {
    this.player = player;
    this.form = player.find(".sm-rule");
    this.kinds = this.form.querySelector("select");
    this.kinds.onchange = () => {
      this.drop();
      player.send("form", { kind: this.kinds.value });
    };
    onSubmit(this.form, () => this.send({ finished: true }));
  }

  get picked() { return this.player.view.rules[this.number]; }

  send(details) {
    const { token, number } = this, written = Object.fromEntries(new FormData(this.form));
    this.player.send("rule", { kind: this.player.view.form.kind, written, token, number, ...details });
  }

  // Let go of the rule in hand, and clear what belonged to it alone.
  drop() {
    if (this.typed || this.picked) this.form.querySelectorAll("input").forEach(input => { input.value = ""; });
    Object.assign(this, { token: String(Math.random()), number: undefined, typed: "" });
    this.form.querySelector(".sm-main").textContent = "Add rule";
  }

  // Once a rule has been added, the next starts from no cells.
  finish({ token, finished, done }) {
    if (token !== this.token || !finished || !done) return;
    for (const input of this.form.querySelectorAll("input[data-cells]")) input.value = "";
    this.player.deselect();
    this.player.board.draw();
  }

  // Digits typed on the grid make the rule's first number, such as a cage's total.
  type(key) {
    const blank = this.player.view.form.blanks.find(({ kind }) => kind === "number");
    if (!blank || !this.player.board.selection.length) return;
    this.typed = key === "BACKSPACE" ? this.form.elements[blank.name].value.slice(0, -1) || " " : this.typed + key;
    this.form.elements[blank.name].value = this.typed.trim();
    this.send();
  }

  // A click on a rule of the kind in hand picks it, and so does a drag over just its cells.
  pickAt(selection) {
    const { rules, form } = this.player.view;
    const isMeant = cells => [1, cells.length].includes(selection.length) && selection.every(cell => placeIn(cells, cell) >= 0);
    const number = rules.findLastIndex(({ kind, cells }) => kind === form.kind && isMeant(cells));
    if (number >= 0) this.pick(number);
  }

  pick(number) {
    this.drop();
    this.number = number;
    this.player.board.selection = [...this.picked.cells];
    this.player.board.draw();
    this.form.querySelector(".sm-main").textContent = "Change rule";
    if (this.picked.kind === this.player.view.form.kind) this.drawForm(this.player.view.form);
    else this.player.send("form", { kind: this.picked.kind });
  }

  remove(number) {
    this.player.send("remove", { number, of: this.player.view.rules.length });
    this.player.deselect();
  }

  draw() {
    const player = this.player;
    player.redraw("kinds", kinds => this.kinds.replaceChildren(...kinds.map(([name, kind]) => new Option(name, kind))));
    player.redraw("form", form => this.drawForm(form));
    // The second click of a double click lands on the rule that has moved up.
    const once = act => event => event.detail > 1 || act();
    player.redraw("rules", rules => player.find(".sm-rules").replaceChildren(...rules.map(({ title }, number) => element("li", {},
      element("button", { title: "Change it", onclick: once(() => { this.pick(number); player.board.focus(); }) }, title),
      element("button", { ariaLabel: `Remove ${title}`, onclick: once(() => this.remove(number)) }, "×")))));
  }

  drawForm({ kind, summary, blanks }) {
    if (this.kinds.value !== kind) this.kinds.selectedIndex = [...this.kinds.options].findIndex(({ text }) => text === kind);
    this.form.querySelector(".sm-help").textContent = summary;
    this.form.querySelector(".sm-blanks").replaceChildren(...blanks.map(blank => this.rowOf(blank)));
  }

  rowOf({ name, kind, required, choices, default: usual }) {
    const options = kind === "flag" ? ["true", "false"] : choices, value = this.picked?.written[name] ?? "";
    const takesCells = CELL_KINDS.includes(kind), chosen = (value || usual).toLowerCase();
    let placeholder = required ? "needed" : usual || "optional";
    if (takesCells && required) placeholder = "the selection";
    else if (this.picked && kind === "list") placeholder = "as it is";
    const input = options.length
      ? element("select", { name }, ...options.map(word => new Option(word, word, false, word.toLowerCase() === chosen)))
      : element("input", { name, value, placeholder, autocomplete: "off" });
    const row = element("div", { className: "sm-row" }, element("label", {}, element("span", {}, name), input));
    if (takesCells) {
      input.dataset.cells = "";
      const onclick = () => {
        const names = this.player.board.selection.map(nameOf).join(" ");
        input.value = kind === "groups" ? `${input.value}${names}; ` : names;
      };
      row.append(element("button", { type: "button", title: `Write the selected cells in ${name}`, onclick }, "Take"));
    }
    return row;
  }
}
