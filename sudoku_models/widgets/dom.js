// Small helpers for the page.

export const nameOf = ([row, column]) => `r${row}c${column}`;
export const placeIn = (cells, cell) => cells.map(nameOf).indexOf(nameOf(cell));

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function onSubmit(form, handle) {
  form.onsubmit = event => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(form)));
  };
}

// Not every notebook sets a colour scheme, but in a dark one the text is light.
export function followTheme(root) {
  const [red, green, blue] = getComputedStyle(root.parentElement ?? document.body).color.match(/[\d.]+/g)?.map(Number) ?? [];
  root.style.colorScheme = red + green + blue > 384 ? "dark" : "light";
}
