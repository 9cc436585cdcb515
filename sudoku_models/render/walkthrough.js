// A frame is a step, one of its parts, or the end. Each shape says in which frames it shows.
const byId = id => document.getElementById(id);
const numbers = words => words?.split(" ").map(Number) ?? [];
const steps = [...byId("steps").children];
const frames = [...byId("steps").querySelectorAll("li")];
const layers = [...document.querySelectorAll("[data-frames]")];
const keyEntries = [...byId("key").children];
const verdict = byId("sentence").textContent;
const figure = byId("grid");
const picture = figure.lastElementChild;
const whole = picture.viewBox.baseVal;
// Inside a notebook's frame the page has no address of its own to keep the step in.
const addressable = location.protocol !== "about:";
// In pixels: a cell too small to read, and the size that it is given instead.
const TINY_CELL = 27, READABLE_CELL = 54, LARGEST_CELL = 100;
// Room around a step for a scroll bar.
const SLACK = 20;
let current = 0, part = 0, zoom = null;

const partsOf = step => step ? [...step.querySelectorAll("li")] : [];
const sentenceOf = frame => frame.querySelector("span").textContent;
const within = (low, value, high) => Math.max(low, Math.min(high, value));

function linkTo(number) {
  const link = document.createElement("a");
  link.href = "#" + (number + 1);
  link.textContent = "step " + (number + 1);
  link.title = sentenceOf(steps[number]);
  link.onclick = event => {
    if (addressable) return;
    event.preventDefault();
    show(number);
  };
  return link;
}

function outlineItem(frame, index) {
  const item = document.createElement("li");
  item.textContent = sentenceOf(frame);
  item.style.marginLeft = frame.dataset.depth - 1 + "em";
  item.onclick = () => show(current, index + 1);
  return item;
}

function markCurrent(list, index) {
  [...list.children].forEach((item, n) => { item.ariaCurrent = n === index ? "step" : null; });
  list.scrollTop = (list.children[index]?.offsetTop ?? 0) - list.clientHeight / 3;
}

function show(number, partNumber = 0) {
  current = within(0, number, steps.length);
  const step = steps[current], parts = partsOf(step);
  part = within(0, partNumber, parts.length);
  const frame = parts[part - 1] ?? step;
  const index = step ? frames.indexOf(frame) : frames.length;
  for (const layer of layers) {
    const [first, last] = numbers(layer.dataset.frames);
    layer.setAttribute("display", first <= index && index <= last ? "inline" : "none");
  }
  const where = part ? `, part ${part} of ${parts.length}` : ` of ${steps.length}: ${step?.firstChild.textContent}`;
  byId("heading").textContent = step ? `Step ${current + 1}${where}` : "The end";
  byId("sentence").textContent = step ? sentenceOf(frame) : verdict;
  byId("key").replaceChildren(...numbers(frame?.dataset.key).map(n => keyEntries[n]));
  const needs = numbers(step?.dataset.needs).flatMap(needed => [", ", linkTo(needed)]).slice(1);
  byId("needs").replaceChildren(step ? "Rests on " : "", ...(step && !needs.length ? ["the clues alone."] : needs));
  byId("outline").replaceChildren(...parts.map(outlineItem));
  for (const id of ["outline", "earlier", "later"]) byId(id).hidden = !parts.length;
  markCurrent(byId("outline"), part - 1);
  markCurrent(byId("steps"), current);
  byId("panel").scrollTop = 0;
  byId("slider").value = current;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("next").disabled = byId("last").disabled = !step;
  byId("earlier").disabled = part === 0;
  byId("later").disabled = part === parts.length;
  resize();
}

// Size the grid, and bring all that this frame argues from into view, beside the pinned numbers.
function resize() {
  const [side, left, top] = ["--side", "--left", "--top"].map(name => Number(figure.style.getPropertyValue(name)));
  const frame = partsOf(steps[current])[part - 1] ?? steps[current];
  const [x0, y0, x1, y1] = numbers(frame?.dataset.extent ?? `${-left} ${-top} ${whole.width - left} ${whole.height - top}`);
  const width = figure.offsetWidth - byId("rows").offsetWidth, height = figure.offsetHeight - byId("columns").offsetHeight;
  const fit = Math.min((width - 2) / whole.width, (height - 2) / whole.height);
  const snug = Math.min(READABLE_CELL / side, (width - SLACK) / (x1 - x0), (height - SLACK) / (y1 - y0));
  const scale = within(fit, zoom ?? (fit * side < TINY_CELL ? snug : fit), LARGEST_CELL / side);
  figure.style.setProperty("--scale", scale + "px");
  picture.style.width = whole.width * scale + "px";
  byId("smaller").disabled = scale <= fit;
  byId("larger").disabled = scale >= LARGEST_CELL / side;
  figure.scrollTo((left + (x0 + x1) / 2) * scale - (width - SLACK / 2) / 2, (top + (y0 + y1) / 2) * scale - (height - SLACK / 2) / 2);
  // A disabled button that kept the focus would swallow the keys.
  if (document.activeElement.disabled || document.activeElement.hidden) document.activeElement.blur();
}

function go(number) {
  show(number);
  if (addressable) location.replace("#" + (current + 1));
}

function zoomBy(factor) {
  zoom = factor * picture.clientWidth / whole.width;
  resize();
}

const actions = {
  first: () => go(0),
  back: () => go(current - 1),
  next: () => go(current + 1),
  last: () => go(steps.length),
  earlier: () => show(current, part - 1),
  later: () => show(current, part + 1),
  smaller: () => zoomBy(1 / 1.5),
  larger: () => zoomBy(1.5),
};
const keys = {
  Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last",
  ArrowUp: "earlier", ArrowDown: "later", "-": "smaller", "+": "larger", "=": "larger",
};
for (const name in actions) byId(name).onclick = actions[name];
steps.forEach((item, number) => { item.onclick = () => go(number); });
byId("slider").max = steps.length;
byId("slider").oninput = event => go(Number(event.target.value));
window.onkeydown = event => {
  const name = keys[event.key];
  if (!name || byId(name).hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[name]();
};
const addressed = () => (parseInt(location.hash.slice(1), 10) || 1) - 1;
window.onhashchange = () => { if (addressed() !== current) show(addressed()); };
window.onresize = resize;
// A notebook sends the colour of its text, which is light in a dark theme.
window.onmessage = ({ data }) => {
  const [red, green, blue] = String(data).match(/[\d.]+/g)?.map(Number) ?? [];
  if (blue >= 0) document.documentElement.style.colorScheme = red + green + blue > 384 ? "dark" : "light";
};
show(addressed());
