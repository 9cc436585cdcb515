// The browser keeps the selection and the tool in hand. Python keeps the puzzle, and draws it.
import { Board } from "./board.js";
import { element, followTheme, nameOf, onSubmit } from "./dom.js";
import { Kernel } from "./kernel.js";
import { RuleForm } from "./rules.js";

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Without this, JupyterLab takes 1 for "make this cell a heading".
const NO_SHORTCUTS = "data-lm-suppress-shortcuts";

class Player {
  settingTool = "givens";
  layerName = "";
  pencil = false;
  drawn = {};

  constructor(model, root) {
    Object.assign(this, { root, view: model.get("_view") });
    this.board = new Board(this);
    this.rules = new RuleForm(this);
    this.kernel = new Kernel(model, reply => this.receive(reply), words => this.warn(words));
    model.on("change:_view", () => {
      this.view = model.get("_view");
      this.find(".sm-copy").hidden = true;
      this.update();
      this.kernel.pollIfBusy();
    });
    root.addEventListener("click", event => this.click(event));
    root.addEventListener("keydown", event => this.press(event));
    this.find(".sm-repeats").onchange = () => this.paint(false, []);
    onSubmit(this.find(".sm-new"), ({ rows, columns }) => this.send("new", { size: [Number(rows), Number(columns)] }));
    onSubmit(this.find(".sm-offer"), choice => this.send("resume", choice));
    // The picture that stands in for a widget with no kernel.
    this.find("style").textContent = `.sm-still-${this.view.id} { display: none }`;
    this.update();
    // A page that was reloaded may have missed an answer, or lost its kernel.
    this.send("poll");
  }

  get layer() { return this.view.mode === "play" && this.view.layers.find(({ name }) => name === this.layerName); }
  get painting() { return ["regions", "sums"].includes(this.tool); }

  // In Play it is "entries", "walls", or the look of another layer.
  get tool() {
    if (this.view.mode === "set") return this.settingTool;
    return this.layer?.look === "regions" ? "walls" : this.layer?.look ?? "entries";
  }

  find(selector) { return this.root.querySelector(selector); }
  all(selector) { return [...this.root.querySelectorAll(selector)]; }
  send(action, details) { this.kernel.send({ do: action, cells: this.board.selection, ...details }); }

  // Input

  click(event) {
    const data = event.target.closest("button")?.dataset ?? {};
    if (["undo", "redo"].includes(data.do) || data.mode || data.tool) this.rules.drop();
    if (data.do) this.send(data.do);
    else if (data.mode) this.send("mode", { mode: data.mode });
    else if (data.layout) this.send("layout", { layout: data.layout });
    else if (data.digit) this.type(Number(data.digit), false);
    else if (data.tool) this.settingTool = data.tool;
    else if ("layer" in data) this.layerName = data.layer;
    else if (data.own === "erase") this.erase();
    else if (data.own === "pencil") this.pencil = !this.pencil;
    else if (data.own === "spec") this.copy("The spec", this.view.spec);
    else if (data.own === "zoom") this.board.zoomed = !this.root.classList.contains("sm-zoomed");
    else return;
    this.copying = data.do === "link";
    // After a click the keys go on to the grid. Those who tab keep their place.
    if (event.detail) this.board.focus();
    this.update();
  }

  press(event) {
    const { key, target } = event, command = event.ctrlKey || event.metaKey;
    const inField = target.matches("input, select, textarea");
    const onButton = target !== this.board.grid && [" ", "Enter"].includes(key);
    const action = !inField && !onButton && this.actionOf(event);
    // Jupyter keeps its commands, such as saving, and its ways of running a cell.
    const isJupyters = key === "Enter" ? command || event.shiftKey || event.altKey : command && (inField ? key === "s" : !action);
    this.root.toggleAttribute(NO_SHORTCUTS, !isJupyters);
    if (isJupyters) return;
    event.stopPropagation();
    if (!action) return;
    event.preventDefault();
    action();
    this.update();
  }

  actionOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey) {
      const action = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      return action && (() => { this.rules.drop(); this.send(action); });
    }
    // With Shift, a digit's key gives a sign; on some keyboards it is the other way round.
    const symbol = key === "?" ? key : (code.match(/^Digit(\d)$/)?.[1] ?? key.toUpperCase());
    if (this.tool === "rules" && /^(\d|BACKSPACE)$/.test(symbol)) return () => this.rules.type(symbol);
    const digit = this.keys.find(each => each[1] === symbol);
    if (digit && !altKey) return () => this.type(digit[0], shiftKey && !/\d/.test(key));
    if (key in MOVES) return () => this.board.move(MOVES[key], shiftKey);
    return {
      Backspace: () => this.erase(),
      Delete: () => this.erase(),
      Escape: () => this.deselect(),
      " ": () => { this.pencil = !this.pencil; },
      "?": () => this.view.mode === "play" && this.send("hint"),
      Enter: () => this.confirm(),
    }[key];
  }

  // Each value that can be typed, with its key and its label.
  get keys() {
    return this.layer?.values?.map(value => [value, value.toString(36).toUpperCase(), value]) ?? this.view.digits;
  }

  type(digit, shifted) {
    if (this.layer) this.mark([digit]);
    else if (this.tool === "givens") this.send("digit", { digit });
    else if (this.tool === "entries") this.send(this.pencil || shifted ? "pencil" : "digit", { digit });
  }

  erase() {
    if (this.layer) this.mark([]);
    else if (this.painting) this.paint(true);
    else if (this.tool !== "rules") this.send("digit", { digit: null });
    else if (this.rules.picked) this.rules.remove(this.rules.number);
  }

  confirm() {
    if (this.view.can_apply) this.send("apply");
    else if (this.layer) this.mark(this.tool === "walls" ? [0, 1] : this.layer.values.toReversed());
    else if (this.painting) this.paint(false);
    else if (this.tool === "rules") this.rules.form.requestSubmit();
  }

  paint(erase, cells = this.board.selection) {
    this.send(this.tool, { cells, erase, distinct: !this.find(".sm-repeats").checked });
  }

  // Give what is selected in the layer the next of some values.
  mark(values) {
    const places = this.tool === "walls" ? this.board.pairs : this.board.selection.map(cell => [cell]);
    this.send("known", { names: places.map(cells => `${this.layerName}.${cells.map(nameOf).join("=")}`), values });
  }

  deselect() {
    this.board.selection = [];
    this.rules.drop();
  }

  endDrag() {
    const { selection, edges, extending } = this.board;
    if (this.painting) {
      this.paint(false);
      this.deselect();
    } else if (extending) return;
    else if (this.tool === "walls") this.mark([edges ? 0 : 1]);
    else if (this.layer && this.tool !== "digits") this.mark(this.layer.values.toReversed());
    else if (this.tool === "rules") this.rules.pickAt(selection);
  }

  // Output

  receive(reply) {
    this.rules.finish(reply);
    // Only the view that asked may write to the clipboard.
    if (this.copying && this.view.to_copy) {
      this.copying = false;
      this.copy("The link", this.view.to_copy);
    }
  }

  // Where the clipboard is out of reach, the text is in a box.
  async copy(what, text) {
    const box = this.find(".sm-copy"), [label, field] = box.children;
    box.hidden = false;
    field.value = text;
    try {
      await navigator.clipboard.writeText(text);
      label.textContent = `${what}: copied`;
    } catch {
      label.textContent = `${what}, to copy:`;
      field.select();
    }
  }

  warn(away) {
    const banner = this.find(".sm-away");
    banner.textContent = away || this.view.unkept;
    banner.hidden = !banner.textContent;
    this.root.classList.toggle("sm-asleep", Boolean(away));
  }

  update() {
    const view = this.view, active = [view.mode, this.tool];
    this.redraw("layers", layers => this.find(".sm-layers").replaceChildren(...layers.length ? [{ name: "" }, ...layers].map(({ name, look }) =>
      button({ "": "Digits" }[name] ?? (look === "regions" ? "Walls" : name), "layer", name)) : []));
    for (const part of this.all("[data-for]")) part.hidden = !part.dataset.for.split(" ").some(name => active.includes(name));
    for (const each of this.all("[data-mode], [data-tool]")) each.ariaPressed = active.includes(each.dataset.mode ?? each.dataset.tool);
    for (const each of this.all("[data-layer]")) each.ariaPressed = each.dataset.layer === this.layerName;
    for (const action of ["undo", "redo", "apply"]) this.find(`[data-do=${action}]`).disabled = !view[`can_${action}`];
    this.find("[data-own=pencil]").ariaPressed = this.pencil;
    this.root.classList.toggle("sm-pencil", this.pencil && this.tool === "entries");
    this.redraw("svg", svg => { this.board.grid.innerHTML = svg; });
    this.redraw("keys", keys => this.find(".sm-keys").replaceChildren(...keys.map(([digit, , label]) => button(label, "digit", digit))), this.keys);
    this.redraw("distinct", distinct => { if (distinct !== null) this.find(".sm-repeats").checked = !distinct; });
    this.redraw("size", size => this.all(".sm-new input").forEach((input, axis) => { input.value = size[axis]; }));
    this.redraw("offers", offers => {
      this.find(".sm-offer").hidden = !offers.length;
      this.find(".sm-offer select").replaceChildren(...offers.map(([name, words]) => new Option(words, name)));
    });
    this.rules.draw();
    this.board.fit();
    this.board.draw();
    this.drawNotice();
  }

  // Leave alone what has not changed, since the user may be typing in it.
  redraw(key, draw, value = this.view[key]) {
    const latest = JSON.stringify(value);
    if (this.drawn[key] !== latest) draw(value);
    this.drawn[key] = latest;
  }

  drawNotice() {
    const view = this.view, notice = this.find(".sm-notice");
    notice.dataset.tone = view.tone;
    this.redraw("heading", heading => { notice.querySelector("b").textContent = heading; });
    this.redraw("lines", lines => this.find(".sm-lines").replaceChildren(...lines.map(line => element("p", {}, line))));
    this.redraw("frames", frames => notice.querySelector("ol").replaceChildren(...frames.map(([text, depth], frame) =>
      element("li", { style: `margin-left: ${depth}em` }, element("button", { onclick: () => this.send("frame", { frame }) }, text)))));
    this.all(".sm-notice li button").forEach((each, frame) => { each.ariaPressed = view.frame === frame; });
    this.redraw("frame", () => {
      const list = notice.querySelector("ol"), line = list.children[view.frame];
      if (line) list.scrollTop = line.offsetTop - list.offsetTop - list.clientHeight / 2;
    }, [view.frame, view.frames]);
    Object.assign(this.find("[data-do=more]"), { textContent: view.offer, hidden: !view.offer });
    this.find(".sm-key").replaceChildren(
      ...view.key.map(([sample, meaning]) => element("span", { innerHTML: sample }, meaning)),
      ...view.notes.map(note => element("p", {}, note)));
  }
}

function button(label, key, value) {
  const made = element("button", {}, label);
  made.dataset[key] = value;
  return made;
}

function render({ model, el }) {
  const root = element("div", { className: "sm-play", innerHTML: model.get("_html") });
  root.toggleAttribute(NO_SHORTCUTS, true);
  el.append(root);
  const player = new Player(model, root);
  const adapt = () => requestAnimationFrame(() => { followTheme(root); player.board.fit(); });
  const watchers = [new MutationObserver(adapt), new ResizeObserver(adapt)];
  watchers[0].observe(document.body, { attributes: true });
  watchers[1].observe(root);
  return () => watchers.forEach(watcher => watcher.disconnect());
}

export default { render };
