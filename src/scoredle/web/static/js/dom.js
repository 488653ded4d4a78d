// @ts-check
// Describing the page. Preact changes only what differs, so focus, scrolling and taps survive a redraw.
// Text only ever becomes text nodes, never markup.

import { Component, h } from "../vendor/preact.js";

export const DOUBLE_TAP = 600; // milliseconds

const orNothing = (child) => (Array.isArray(child) ? child.map(orNothing) : child || null);

/**
 * `el("p.faint", {title: "x"}, "text", child)`. Empty children are left out.
 * @param {string} name
 */
export function el(name, ...content) {
  const [tag, ...classes] = name.split(".");
  const { class: more, style, ...attributes } = content[0]?.constructor === Object ? content.shift() : {};
  // Preact would take a bare number for pixels.
  const rules = style && Object.fromEntries(Object.entries(style).map(([key, value]) => [key, String(value)]));
  return h(tag, { ...attributes, style: rules, class: [...classes, more].filter(Boolean).join(" ") || null }, ...orNothing(content));
}

export const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);
export const busy = (text) => el("div.busy", { role: "status" }, text);
export const errorLine = (text) => el("p.error", { role: "alert" }, text);
export const card = (title, ...content) => el("section.card", el("h2", title), ...content);

/** As an element's `ref`, this scrolls it into view when it appears. */
export function reveal(node) {
  if (node) requestAnimationFrame(() => node.scrollIntoView({ block: "nearest" }));
}

class AfterPause extends Component {
  state = { isReady: false };

  componentDidMount() {
    this.timer = setTimeout(() => this.setState({ isReady: true }), DOUBLE_TAP);
  }

  componentWillUnmount() {
    clearTimeout(this.timer);
  }

  render({ kind, children }) {
    return el("div.controls", { class: `${kind} ${this.state.isReady ? "" : "pausing"}` }, children);
  }
}

/** Controls that take no tap at first, as they may appear under the second half of a double tap. */
export const afterPause = (key, kind, ...controls) => h(/** @type {any} */ (AfterPause), { key, kind }, ...orNothing(controls));

/** `names` maps each value to its text. */
export function select(label, names, chosen, choose, attributes = {}) {
  const options = Object.entries(names).map(([value, name]) => el("option", { value }, name));
  return el("label", label, el("select", { value: String(chosen), onchange: ({ target }) => choose(target.value), ...attributes }, options));
}

export const checkbox = (label, checked, choose, name) =>
  el("label.check", el("input", { type: "checkbox", name, checked, onchange: ({ target }) => choose(target.checked) }), label);

export function filePicker(label, take, accept) {
  const onchange = ({ target }) => {
    if (target.files.length) take(target.files[0]);
    target.value = ""; // or the same file again would be no change
  };
  return el("label.button.picker", label, el("input.spoken", { type: "file", accept, onchange }));
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function form(name, onSubmit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return el(`form.${name}`, { onsubmit }, ...content);
}

/** A field for words, which a phone must not correct. */
export const wordInput = (value, change, attributes = {}, tag = "input") =>
  el(tag, { value, oninput: ({ target }) => change(target.value), autocomplete: "off", autocapitalize: "none", autoCorrect: "off", spellcheck: false, ...attributes });

export function table(headings, rows) {
  const cells = ([first, ...rest]) => [el("th", { scope: "row" }, first), rest.map((cell) => el("td", cell))];
  return el(
    "table",
    el("thead", el("tr", headings.map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", rows.map((row) => el("tr", cells(row)))),
  );
}

/** An element of index.html. */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Say something to a screen reader. */
export function announce(text) {
  part("announcer").textContent = text;
}
