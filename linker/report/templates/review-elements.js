// Pieces of the page. Users' text only ever becomes text nodes.

const byId = (id) => document.getElementById(id);

/** `element("p.muted", {title}, ...children)`. The properties are optional, and false children are left out. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split("."), node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun, plural = `${noun}s`) => `${figure(number)} ${number === 1 ? noun : plural}`;
const joined = (items, between) => items.flatMap((item, at) => (at ? [between, item] : [item]));
const isolated = (text) => element("bdi", text); // or a right-to-left name reorders its neighbours
const tag = (text, tone) => element(`span.tag.${tone}`, text);

function percent(probability) {
  const rounded = Math.round((100 * probability) / data.scale);
  return rounded > 99 ? ">99%" : rounded < 1 ? "<1%" : `${rounded}%`;
}

/** `key` is its shortcut. */
function button(selector, label, onclick, { key, ...properties } = {}) {
  const node = element(`button${selector}`, { onclick, ...properties }, label, key && [" ", element("kbd", key)]);
  if (key) node.setAttribute("aria-keyshortcuts", key);
  return node;
}

/** `text` with each of `phrases` marked. */
function marked(text, phrases) {
  const escaped = phrases.filter(Boolean).sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  if (!escaped.length) return text;
  return text.split(new RegExp(`(${escaped.join("|")})`, "i")).map((part, at) => (at % 2 ? element("mark", part) : part));
}

function address(url) {
  if (!/^https?:\/\//i.test(url)) return url;
  return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
}

/** A list of the first few items, with a button for more. `state.shown` outlasts a redraw. */
function shortList(selector, items, draw, first, state = {}) {
  const list = element(selector), whole = element("div", list);
  const extend = (count) => {
    list.append(...items.slice(list.children.length, count).map(draw));
    state.shown = count;
    more.textContent = `Show more (${figure(items.length - count)} left)`;
    more.hidden = count >= items.length;
  };
  const more = button(".link.muted", "", () => extend(state.shown + 50));
  whole.append(more);
  extend(state.shown ?? first);
  return whole;
}

const NAMES_A_RECORD = 12;

function recordItem(authorship, shared = new Set(), control = null) {
  const record = authorships.record[authorship], everyone = authorshipsOfRecord(record);
  const others = everyone.filter((other) => other !== authorship).map((other) => names.text[authorships.name[other]]);
  const listed = others.filter((name, at) => at < NAMES_A_RECORD || shared.has(name));
  const details = records.fields.map(({ label, values }) =>
    values[record] && (label === "venue" ? values[record] : `${label}: ${values[record]}`));
  const facts = [...details, records.year[record], !matching && `record\u00a0${records.id[record]}`];
  return element("li",
    element("div",
      element("p", records.title[record]),
      element("p.muted", authorships.note[authorship]),
      others.length && element("p.muted", "with ",
        joined(listed.map((name) => element(shared.has(name) ? "mark" : "bdi", name)), ", "),
        others.length > listed.length && ` and ${figure(others.length - listed.length)} more`),
      element("p.muted", facts.filter(Boolean).join(" · "))),
    control);
}

const newestFirst = (a, b) => records.year[authorships.record[b]] - records.year[authorships.record[a]];

/** Ask for one of `options(query)`, each `{label, note, choose}`. */
function pick(title, options) {
  const dialog = byId("picker"), search = byId("picker-search"), list = byId("picker-list");
  search.oninput = () => list.replaceChildren(...options(search.value.trim()).map(({ label, note, choose }) =>
    element("li", button("", [isolated(label), element("span.muted", note)], () => {
      dialog.close();
      choose();
    }))));
  byId("picker-title").textContent = title;
  search.value = "";
  search.oninput();
  dialog.showModal();
}
