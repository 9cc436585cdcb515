// The grid on the page: what is selected, by pointer or by arrow key, and what is in view.
import { nameOf, placeIn } from "./dom.js";

// A drag takes a cell only this near its centre, in cells, so that a line can run diagonally.
const REACH = 0.45, EDGE_REACH = 0.3;
// In pixels: a cell too small to use, the size that zooming gives it, and room for a scroll bar.
const TINY_CELL = 20, ZOOMED_CELL = 48, SLACK = 20;

const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

// The middle of the nearest edge between cells.
function edgeNear(point) {
  const [row, column] = point, cell = point.map(Math.round);
  return Math.abs(row - cell[0]) > Math.abs(column - cell[1])
    ? [Math.floor(row) + 0.5, cell[1]] : [cell[0], Math.floor(column) + 0.5];
}

export class Board {
  selection = [];
  // In a drag along the lines of the grid: the middles of the edges passed.
  edges = null;
  zoomed = null;

  // The `player` is told when a selection starts, and when a drag ends.
  constructor(player) {
    this.player = player;
    const grid = this.grid = player.find(".sm-grid");
    grid.onpointerdown = event => event.button || this.startDrag(event);
    grid.onpointermove = event => this.point && this.drag(event);
    grid.onpointerup = grid.onpointercancel = ({ type }) => {
      if (this.point && type === "pointerup") player.endDrag();
      this.point = this.edges = null;
      this.draw();
    };
    // JupyterLab would take the focus for its cell.
    grid.onmousedown = event => { event.preventDefault(); event.stopPropagation(); };
  }

  get cells() { return this.player.view.grid.cells; }
  has(cell) { return placeIn(this.cells, cell) >= 0; }
  focus() { this.grid.focus({ preventScroll: true }); }

  // The edges that were dragged along, or else those between each selected cell and the next.
  get pairs() {
    const pairs = this.edges?.map(edge => [edge.map(Math.floor), edge.map(Math.ceil)])
      ?? this.selection.slice(1).map((cell, n) => [this.selection[n], cell].sort((a, b) => a[0] - b[0] || a[1] - b[1]));
    return pairs.filter(pair => distance(...pair) === 1 && pair.every(cell => this.has(cell)));
  }

  // An arrow key jumps over holes, and stops at the edge.
  move([down, right], extend) {
    const from = this.selection.at(-1);
    const ahead = this.cells.filter(([row, column]) => from
      && Math.sign(row - from[0]) === down && Math.sign(column - from[1]) === right);
    const to = (down + right > 0 ? ahead[0] : ahead.at(-1)) ?? from ?? this.cells[0];
    if (!extend) this.player.deselect();
    this.selection = [...this.selection.filter(cell => distance(cell, to)), to];
    this.draw();
    this.player.find(".sm-selection rect:last-of-type").scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // The pointer's place in cells, where a cell's centre is its row and column.
  pointOf({ clientX, clientY }) {
    const { left, top, side } = this.player.view.grid;
    const toPicture = this.grid.firstChild.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    return [(y - top) / side + 0.5, (x - left) / side + 0.5];
  }

  startDrag(event) {
    this.focus();
    this.grid.setPointerCapture(event.pointerId);
    this.extending = event.shiftKey || event.ctrlKey || event.metaKey;
    if (!this.extending) this.player.deselect();
    const point = this.point = this.pointOf(event), cell = point.map(Math.round);
    const place = placeIn(this.selection, cell);
    if (this.player.tool === "walls" && point.some((at, axis) => Math.abs(at - cell[axis]) > EDGE_REACH)) {
      this.edges = [];
      this.pass(point);
    } else if (place >= 0) {
      this.selection.splice(place, 1);
      this.point = null;
    } else if (this.has(cell)) this.selection.push(cell);
    this.draw();
  }

  drag(event) {
    const from = this.point, to = this.point = this.pointOf(event);
    const samples = Math.ceil(10 * distance(from, to));
    for (let n = 1; n <= samples; n++) this.pass(from.map((start, axis) => start + (to[axis] - start) * n / samples));
    this.draw();
  }

  pass(point) {
    const [taken, target, reach] = this.edges
      ? [this.edges, edgeNear(point), EDGE_REACH] : [this.selection, point.map(Math.round), REACH];
    if (distance(point, target) < reach && (this.edges || this.has(target)) && placeIn(taken, target) < 0) taken.push(target);
  }

  draw() {
    const { grid: { left, top, side }, contents } = this.player.view;
    this.selection = this.selection.filter(cell => this.has(cell));
    const shapes = (this.edges ?? this.selection).map(([row, column], place) => {
      const x = left + (column - 0.5) * side, y = top + (row - 0.5) * side, reach = side / 2 - 2;
      const across = column % 1 ? 1 : reach, down = row % 1 ? 1 : reach;
      const frame = `<rect x="${x - across}" y="${y - down}" width="${2 * across}" height="${2 * down}" rx="3"/>`;
      const number = `<circle cx="${x + reach - 8}" cy="${y - reach + 8}" r="10"/><text x="${x + reach - 8}" y="${y - reach + 12}">${place + 1}</text>`;
      return this.player.tool === "rules" ? frame + number : frame;
    });
    this.player.find(".sm-selection")?.remove();
    this.grid.firstChild.insertAdjacentHTML("beforeend", `<g class="sm-selection">${shapes.join("")}</g>`);
    const last = this.selection.at(-1), spoken = this.player.find(".sm-spoken");
    const words = last ? `${nameOf(last)}, ${contents[placeIn(this.cells, last)]}` : "";
    if (spoken.textContent !== words) spoken.textContent = words;
  }

  // Until the user says otherwise, a grid is zoomed if its cells would be too small.
  fit() {
    const { root, view } = this.player, { left, top, side } = view.grid, frame = this.grid.parentElement;
    const { width, height } = this.grid.firstChild.viewBox.baseVal;
    root.classList.toggle("sm-wide", width > 1.6 * height);
    const zoomed = this.zoomed ?? (frame.offsetWidth > 0 && frame.offsetWidth * side / width < TINY_CELL);
    root.classList.toggle("sm-zoomed", zoomed);
    this.player.find("[data-own=zoom]").ariaPressed = zoomed;
    // It is enlarged only so far that all of a hint stays in view.
    const [x0, y0, x1, y1] = view.extent, room = parseFloat(getComputedStyle(frame).maxHeight) - SLACK;
    const snug = Math.min((frame.offsetWidth - SLACK) / (x1 - x0), room / (y1 - y0)) || Infinity;
    const usual = Math.max(ZOOMED_CELL / side, 1.5 * frame.offsetWidth / width);
    this.grid.style.minWidth = zoomed ? `${width * Math.min(snug, usual)}px` : "";
    this.player.redraw("extent", () => {
      const scale = this.grid.offsetWidth / width;
      if (y1) frame.scrollTo((left + (x0 + x1) / 2) * scale - frame.clientWidth / 2, (top + (y0 + y1) / 2) * scale - frame.clientHeight / 2);
    });
  }
}
