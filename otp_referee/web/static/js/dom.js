// Describe a page with `h`, and `draw` changes only what differs, so that focus, scrolling and
// half-typed sentences survive. Strings only ever become text nodes: nothing is parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["checked", "selected"]);
const drawn = new WeakMap();

/** `h("p.note", {id: "x"}, "text")`. A `key` tells siblings apart; `mounted` gets a new element. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const hasProps = first?.constructor === Object && !("tag" in first);
  const { key = "", mounted, ...props } = hasProps ? children.shift() : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, identity: `${selector}#${key}`, mounted, props, children };
}

export function icon(name) {
  const use = h("use", { href: `/static/art/icons.svg#${name}` });
  return h("svg.icon", { "aria-hidden": "true" }, use);
}

export function draw(parent, children) {
  const fresh = [];
  patchChildren(parent, children, fresh);
  for (const [node, mounted] of fresh) mounted(node);
}

function patchChildren(parent, children, fresh) {
  const wanted = [children].flat(Infinity).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const place = spare.findIndex((node) => drawn.get(node)?.identity === child.identity);
    return place < 0 ? create(child, parent, fresh) : spare.splice(place, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node)
      parent.insertBefore(node, parent.childNodes[place] ?? null);
    patch(node, wanted[place], fresh);
  });
}

function create(child, parent, fresh) {
  if (!child.tag) return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  const node = inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
  if (child.mounted) fresh.push([node, child.mounted]);
  return node;
}

function patch(node, child, fresh) {
  if (!child.tag) {
    // French punctuation stands apart from its word, but on the same line.
    const text = String(child)
      .replace(/ ([!?:;»])/g, "\u00a0$1")
      .replaceAll("« ", "«\u00a0");
    if (node.data !== text) node.data = text;
    return;
  }
  const before = drawn.get(node)?.props ?? {};
  drawn.set(node, child);
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (name.startsWith("on") || PROPERTIES.has(name)) node[name] = value ?? null;
    else if (value === before[name]) continue;
    else if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  patchChildren(node, child.children, fresh);
}
