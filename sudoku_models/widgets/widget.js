// The browser keeps the selection and the tool in hand. Python keeps the puzzle, and draws it.

const LAYOUT = `
<div class="sm-top">
  <span class="sm-tabs"><button data-mode="play">Play</button><button data-mode="set">Set</button></span>
  <button data-do="undo" title="Ctrl+Z">Undo</button>
  <button data-do="redo" title="Ctrl+Y">Redo</button>
  <button data-own="zoom" title="Enlarge the grid">Zoom</button>
</div>
<div class="sm-frame"><div class="sm-grid" tabindex="0" role="application" aria-label="Grid. Arrow keys move; digits type."></div></div>
<div class="sm-side">
  <div class="sm-tabs" data-for="set">
    <button data-tool="givens">Givens</button><button data-tool="regions">Regions</button><button
      data-tool="sums">Sums</button><button data-tool="rules">Rules</button>
  </div>
  <div class="sm-keys" data-for="play givens"></div>
  <div class="sm-row" data-for="play">
    <button data-own="pencil" title="Space, or hold Shift">Pencil</button>
    <button data-own="erase" title="Delete">Erase</button>
    <button data-do="check">Check</button>
    <button data-do="hint" title="?">Hint</button>
    <button data-do="apply" title="Enter" class="sm-main">Apply</button>
  </div>
  <form class="sm-row sm-new" data-for="givens" novalidate>
    <button type="button" data-own="erase" title="Delete">Erase</button>
    <input type="number" name="rows" aria-label="Rows"> ×
    <input type="number" name="columns" aria-label="Columns">
    <button>New grid</button>
  </form>
  <p class="sm-help" data-for="sums">Every region painted here has the same sum.</p>
  <p class="sm-help" data-for="regions sums">Drag from a bare cell to start a region, or from a
    region to extend it. Tap a cell to rub it out.</p>
  <div class="sm-row" data-for="regions">
    <button data-layout="none">No regions</button><button data-layout="boxes">Boxes</button>
  </div>
  <label data-for="sums"><input type="checkbox" class="sm-repeats"> Digits may repeat in a region</label>
  <form class="sm-rule" data-for="rules">
    <div class="sm-row"><select aria-label="Rule"></select><button class="sm-main">Add rule</button></div>
    <p class="sm-help"></p>
    <div class="sm-blanks"></div>
  </form>
  <div class="sm-notice" role="status">
    <b></b><div class="sm-lines"></div><ol></ol><div class="sm-key"></div>
    <textarea readonly rows="4" aria-label="Text to copy"></textarea>
  </div>
  <ul class="sm-rules" data-for="rules" aria-label="Rules"></ul>
  <div class="sm-row sm-minor">
    <button data-do="fill" data-for="play">Fill marks</button>
    <button data-do="restart" data-for="play">Restart</button>
    <button data-do="grade" data-for="set">Grade</button>
    <button data-do="spec">Copy spec</button>
    <button data-do="link" title="A SudokuPad link">Copy link</button>
  </div>
  <span class="sm-spoken" aria-live="polite"></span>
</div>`;

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const CELL_KINDS = ["cell", "cells", "groups"];
// A drag takes a cell only this near its centre, in cells, so that a line can run diagonally.
const REACH = 0.45;
// In pixels: a cell too small to use, and the size that zooming gives it.
const TINY_CELL = 20, ZOOMED_CELL = 48;
// An answer that comes within this many milliseconds is shown without a flicker of "Thinking".
const PATIENCE = 120;

const nameOf = ([row, column]) => `r${row}c${column}`;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.textContent = text;
  return made;
}

class Player {
  selection = [];
  tool = "givens";
  pencil = false;
  zoomed = null;
  copying = false;
  dragPoint = null;
  pending = null;
  drawn = {};

  constructor(model, root) {
    this.model = model;
    this.view = model.get("_view");
    this.root = root;
    this.grid = this.find(".sm-grid");
    root.addEventListener("click", event => this.click(event));
    root.addEventListener("keydown", event => this.press(event));
    this.grid.onpointerdown = event => this.startDrag(event);
    this.grid.onpointermove = event => this.drag(event);
    this.grid.onpointerup = () => this.endDrag();
    this.grid.onpointercancel = () => { this.dragPoint = null; };
    // JupyterLab would take the focus for its cell.
    this.grid.onmousedown = event => { event.preventDefault(); event.stopPropagation(); };
    this.find(".sm-rule select").onchange = event => this.send("form", { kind: event.target.value });
    this.find(".sm-repeats").onchange = () => this.send("sums", { cells: [], ...this.brush(false) });
    this.onSubmit(".sm-new", ({ rows, columns }) => this.send("new", { size: [Number(rows), Number(columns)] }));
    this.onSubmit(".sm-rule", written => this.send("add", { kind: this.view.form.kind, written }));
  }

  get activeTool() { return this.view.mode === "set" ? this.tool : "play"; }
  get painting() { return ["regions", "sums"].includes(this.activeTool); }

  find(selector) { return this.root.querySelector(selector); }
  all(selector) { return [...this.root.querySelectorAll(selector)]; }
  send(action, details = {}) { this.model.send({ do: action, cells: this.selection, ...details }); }
  indexOf(cell, cells) { return cells.findIndex(other => nameOf(other) === nameOf(cell)); }
  exists(cell) { return this.indexOf(cell, this.view.grid.cells) >= 0; }
  brush(erase) { return { erase, distinct: !this.find(".sm-repeats").checked }; }

  onSubmit(selector, handle) {
    this.find(selector).onsubmit = event => {
      event.preventDefault();
      handle(Object.fromEntries(new FormData(event.target)));
    };
  }

  // Input

  click(event) {
    const data = event.target.closest("button, li")?.dataset ?? {};
    if (data.do) this.send(data.do);
    else if (data.mode) this.send("mode", { mode: data.mode });
    else if (data.layout) this.send("layout", { layout: data.layout });
    else if (data.digit) this.type(Number(data.digit), false);
    else if (data.tool) this.tool = data.tool;
    else if (data.own === "erase") this.erase();
    else if (data.own === "pencil") this.pencil = !this.pencil;
    else if (data.own === "zoom") this.zoomed = !this.root.classList.contains("sm-zoomed");
    else return;
    this.copying = ["spec", "link"].includes(data.do);
    // After a click the keys go on to the grid. Those who tab keep their place.
    if (event.detail) this.grid.focus({ preventScroll: true });
    this.update();
  }

  press(event) {
    event.stopPropagation();
    if (event.target.matches("input, select, textarea")) return;
    if (event.target !== this.grid && [" ", "Enter"].includes(event.key)) return;
    const action = this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
    this.update();
  }

  actionOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey) {
      const action = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      return action && (() => this.send(action));
    }
    // With Shift, a digit's key gives a sign; on some keyboards it is the other way round.
    const symbol = key === "?" ? key : (code.match(/^Digit(\d)$/)?.[1] ?? key.toUpperCase());
    const digit = this.view.digits.find(each => each[1] === symbol);
    if (digit && !altKey) return () => this.type(digit[0], shiftKey && !/\d/.test(key));
    if (key in MOVES) return () => this.move(MOVES[key], shiftKey);
    return {
      Backspace: () => this.erase(),
      Delete: () => this.erase(),
      Escape: () => { this.selection = []; },
      " ": () => { this.pencil = !this.pencil; },
      "?": () => this.activeTool === "play" && this.send("hint"),
      Enter: () => this.confirm(),
    }[key];
  }

  type(digit, shifted) {
    const pencilled = this.activeTool === "play" && (this.pencil || shifted);
    if (!this.painting) this.send(pencilled ? "pencil" : "digit", { digit });
  }

  erase() {
    if (this.painting) this.send(this.tool, this.brush(true));
    else this.send("digit", { digit: null });
  }

  confirm() {
    if (this.painting) this.send(this.tool, this.brush(false));
    else if (this.activeTool === "rules") this.find(".sm-rule").requestSubmit();
    else this.send("apply");
  }

  // An arrow key jumps over holes, and stops at the edge.
  move([down, right], extend) {
    const cells = this.view.grid.cells, from = this.selection.at(-1);
    const ahead = cells.filter(([row, column]) => from
      && Math.sign(row - from[0]) === down && Math.sign(column - from[1]) === right);
    const to = (down + right > 0 ? ahead[0] : ahead.at(-1)) ?? from ?? cells[0];
    this.selection = extend ? this.selection.filter(cell => nameOf(cell) !== nameOf(to)) : [];
    this.selection.push(to);
    this.drawSelection();
    this.find(".sm-selection rect:last-of-type").scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // The pointer's place in cells, where a cell's centre is its row and column.
  pointOf({ clientX, clientY }) {
    const { left, top, side } = this.view.grid;
    const toPicture = this.grid.firstChild.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    return [(y - top) / side + 0.5, (x - left) / side + 0.5];
  }

  startDrag(event) {
    if (event.button) return;
    this.grid.focus({ preventScroll: true });
    const point = this.pointOf(event), cell = point.map(Math.round);
    if (!(event.shiftKey || event.ctrlKey || event.metaKey)) this.selection = [];
    const place = this.indexOf(cell, this.selection);
    if (place >= 0) this.selection.splice(place, 1);
    else if (this.exists(cell)) {
      this.selection.push(cell);
      this.dragPoint = point;
      this.grid.setPointerCapture(event.pointerId);
    }
    this.drawSelection();
  }

  drag(event) {
    if (!this.dragPoint) return;
    const from = this.dragPoint, to = this.dragPoint = this.pointOf(event);
    const samples = Math.ceil(10 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let n = 1; n <= samples; n++) {
      const point = from.map((start, axis) => start + (to[axis] - start) * n / samples);
      const cell = point.map(Math.round);
      const near = Math.hypot(point[0] - cell[0], point[1] - cell[1]) < REACH;
      if (near && this.exists(cell) && this.indexOf(cell, this.selection) < 0) this.selection.push(cell);
    }
    this.drawSelection();
  }

  endDrag() {
    if (this.dragPoint && this.painting) {
      this.confirm();
      this.selection = [];
      this.drawSelection();
    }
    this.dragPoint = null;
  }

  // Output

  receive() {
    const show = () => {
      clearTimeout(this.pending);
      this.pending = null;
      this.view = this.model.get("_view");
      this.update();
      this.copyIfAsked();
    };
    if (this.model.get("_view").tone === "busy") this.pending ??= setTimeout(show, PATIENCE);
    else show();
  }

  update() {
    const view = this.view, active = [view.mode, this.activeTool];
    for (const part of this.all("[data-for]")) {
      part.hidden = !part.dataset.for.split(" ").some(name => active.includes(name));
    }
    for (const button of this.all("[data-mode], [data-tool]")) {
      button.ariaPressed = active.includes(button.dataset.mode ?? button.dataset.tool);
    }
    this.find("[data-own=pencil]").ariaPressed = this.pencil;
    for (const action of ["undo", "redo", "apply"]) this.find(`[data-do=${action}]`).disabled = !view[`can_${action}`];
    this.root.classList.toggle("sm-pencil", this.pencil && view.mode === "play");
    this.redraw("svg", () => { this.grid.innerHTML = view.svg; });
    this.redraw("digits", () => this.drawKeys());
    this.redraw("kinds", () => this.find(".sm-rule select").replaceChildren(
      ...view.kinds.map(kind => new Option(kind, kind, false, kind === view.form.kind))));
    this.redraw("form", () => this.drawForm());
    this.redraw("rules", () => this.drawRules());
    this.redraw("distinct", () => { if (view.distinct !== null) this.find(".sm-repeats").checked = !view.distinct; });
    this.redraw("size", () => this.all(".sm-new input").forEach((input, axis) => { input.value = view.size[axis]; }));
    this.drawZoom();
    this.selection = this.selection.filter(cell => this.exists(cell));
    this.drawSelection();
    this.drawNotice();
  }

  // Leave alone what has not changed, since the user may be typing in it.
  redraw(key, draw) {
    const latest = JSON.stringify(this.view[key]);
    if (this.drawn[key] !== latest) draw();
    this.drawn[key] = latest;
  }

  // Until the user says otherwise, a grid is zoomed if its cells would be too small.
  drawZoom() {
    const { left, top, side } = this.view.grid, frame = this.grid.parentElement;
    const { width, height } = this.grid.firstChild.viewBox.baseVal;
    this.root.classList.toggle("sm-wide", width > 1.6 * height);
    const zoomed = this.zoomed ?? (frame.offsetWidth > 0 && frame.offsetWidth * side / width < TINY_CELL);
    this.root.classList.toggle("sm-zoomed", zoomed);
    this.find("[data-own=zoom]").ariaPressed = zoomed;
    this.grid.style.minWidth = zoomed ? `max(150%, ${width * ZOOMED_CELL / side}px)` : "";
    this.redraw("focus", () => {
      if (!this.view.focus) return;
      const [row, column] = this.view.focus, scale = this.grid.offsetWidth / width;
      frame.scrollTo((left + (column - 0.5) * side) * scale - frame.clientWidth / 2,
        (top + (row - 0.5) * side) * scale - frame.clientHeight / 2);
    });
  }

  drawSelection() {
    const { left, top, side, cells } = this.view.grid, numbered = this.activeTool === "rules";
    const group = shape("g", { class: "sm-selection" });
    this.selection.forEach(([row, column], place) => {
      const x = left + (column - 1) * side, y = top + (row - 1) * side;
      group.append(shape("rect", { x: x + 2, y: y + 2, width: side - 4, height: side - 4, rx: 3 }));
      if (!numbered) return;
      group.append(shape("circle", { cx: x + side - 10, cy: y + 10, r: 10 }));
      group.append(shape("text", { x: x + side - 10, y: y + 14 }, place + 1));
    });
    this.find(".sm-selection")?.remove();
    this.grid.firstChild.append(group);
    const last = this.selection.at(-1);
    const spoken = last ? `${nameOf(last)}, ${this.view.contents[this.indexOf(last, cells)]}` : "";
    if (this.find(".sm-spoken").textContent !== spoken) this.find(".sm-spoken").textContent = spoken;
  }

  drawKeys() {
    this.find(".sm-keys").replaceChildren(...this.view.digits.map(([digit, , label]) => {
      const key = element("button", {}, label);
      key.dataset.digit = digit;
      return key;
    }));
  }

  drawForm() {
    this.find(".sm-rule .sm-help").textContent = this.view.form.summary;
    this.find(".sm-blanks").replaceChildren(...this.view.form.blanks.map(blank => this.blankRow(blank)));
  }

  blankRow({ name, kind, required, choices, default: usual }) {
    const options = kind === "flag" ? ["true", "false"] : choices;
    const takesCells = CELL_KINDS.includes(kind);
    const placeholder = required ? (takesCells ? "the selection" : "needed") : usual || "optional";
    const input = options.length
      ? element("select", { name }, ...options.map(word => new Option(word, word, false, word.toLowerCase() === usual.toLowerCase())))
      : element("input", { name, placeholder, autocomplete: "off" });
    const row = element("div", { className: "sm-row" }, element("label", {}, element("span", {}, name), input));
    if (takesCells) {
      const onclick = () => {
        const names = this.selection.map(nameOf).join(" ");
        input.value = kind === "groups" ? `${input.value}${names}; ` : names;
      };
      row.append(element("button", { type: "button", title: `Write the selected cells in ${name}`, onclick }, "Take"));
    }
    return row;
  }

  drawRules() {
    // Once a rule has been added, the next starts from no cells.
    if (this.view.rules.length > this.find(".sm-rules").children.length) {
      this.selection = [];
      for (const take of this.all(".sm-blanks button")) take.parentElement.querySelector("input").value = "";
    }
    this.find(".sm-rules").replaceChildren(...this.view.rules.map(([title, cells], number) => {
      const select = () => { this.selection = [...cells]; this.drawSelection(); };
      const remove = () => this.send("remove", { number });
      return element("li", {},
        element("button", { title: "Select its cells", onclick: select }, title),
        element("button", { ariaLabel: `Remove ${title}`, onclick: remove }, "×"));
    }));
  }

  drawNotice() {
    const view = this.view, notice = this.find(".sm-notice"), box = this.find("textarea");
    notice.dataset.tone = view.tone;
    this.redraw("heading", () => { notice.querySelector("b").textContent = view.heading; });
    this.redraw("lines", () => this.find(".sm-lines").replaceChildren(...view.lines.map(line => element("p", {}, line))));
    this.redraw("parts", () => notice.querySelector("ol").replaceChildren(...view.parts.map(({ text, depth }, index) => {
      const onclick = () => this.send("part", { part: this.view.part === index + 1 ? 0 : index + 1 });
      return element("li", { style: `margin-left: ${depth - 1}em` }, element("button", { onclick }, text));
    })));
    this.all(".sm-notice li button").forEach((button, index) => { button.ariaPressed = view.part === index + 1; });
    this.find(".sm-key").replaceChildren(
      ...view.key.map(([sample, meaning]) => element("span", { innerHTML: sample }, meaning)),
      ...view.notes.map(note => element("p", {}, note)));
    box.hidden = !view.to_copy;
    this.redraw("to_copy", () => { box.value = view.to_copy; });
  }

  // Only the view that asked may write to the clipboard. Where it cannot, the text is in the box.
  async copyIfAsked() {
    if (!this.copying || !this.view.to_copy) return;
    this.copying = false;
    try {
      await navigator.clipboard.writeText(this.view.to_copy);
      this.find(".sm-notice b").textContent = `${this.view.heading}: copied`;
    } catch {
      this.find("textarea").select();
    }
  }
}

// Not every notebook sets a colour scheme, but in a dark one the text is light.
function followTheme(root) {
  const [red, green, blue] = getComputedStyle(root.parentElement ?? document.body).color.match(/[\d.]+/g)?.map(Number) ?? [];
  root.style.colorScheme = red + green + blue > 384 ? "dark" : "light";
}

function render({ model, el }) {
  const root = element("div", { className: "sm-play", innerHTML: LAYOUT });
  // Without this, JupyterLab takes 1 for "make this cell a heading".
  root.dataset.lmSuppressShortcuts = "true";
  el.append(root);
  const player = new Player(model, root);
  player.update();
  model.on("change:_view", () => player.receive());
  const adapt = () => requestAnimationFrame(() => { followTheme(root); player.drawZoom(); });
  const watchers = [new MutationObserver(adapt), new ResizeObserver(adapt)];
  watchers[0].observe(document.body, { attributes: true });
  watchers[1].observe(root);
  return () => watchers.forEach(watcher => watcher.disconnect());
}

export default { render };
