// Buttons, choices and one-line forms.

import { h, icon } from "../dom.js";

export function button(text, onclick, options = {}) {
  const { icon: name, look, label, key, ...rest } = options;
  const props = { type: "button", onclick, class: look, "aria-label": label, title: label };
  return h("button.button", { ...props, key: key ?? name, ...rest }, name && icon(name), text);
}

/** One of a few `options`, each a value and its words. */
export function choice(legend, options, chosen, choose) {
  const radio = ([value, words]) => {
    const props = { name: legend, checked: value === chosen, onchange: () => choose(value) };
    return h("label", { key: value }, h("input", { type: "radio", ...props }), h("span", words));
  };
  return h(
    "div.choice",
    { role: "radiogroup", "aria-label": legend },
    h("span", { "aria-hidden": "true" }, legend),
    h("div", options.map(radio)),
  );
}

/** As `choice`, for many options. */
export function menu(legend, options, chosen, choose) {
  const onchange = ({ target }) => choose(options[target.selectedIndex][0]);
  const items = options.map(([value, words]) => h("option", { selected: value === chosen }, words));
  return h("label.choice", h("span", legend), h("select", { onchange }, items));
}

/** The text goes back into the field unless `submit` gives something true. */
export function lineForm(options) {
  const { label, action, icon: name, submit, look, initial = "", ...field } = options;
  const mounted = (input) => (input.value = initial);
  async function onsubmit(event) {
    event.preventDefault();
    const input = event.target.elements[0];
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    if (!(await submit(text))) input.value = `${text} ${input.value}`.trim();
  }
  return h(
    "form.line-form",
    { onsubmit, class: look, key: label },
    h("input", { "aria-label": label, placeholder: label, autocomplete: "off", mounted, ...field }),
    h("button.button.main", name && icon(name), h("span", action)),
  );
}
