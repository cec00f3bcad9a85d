// The views, each a list beside the card of its chosen item, and the keys that drive them.

const PAGE = 12;

const pairView = (label, count, empty) => ({
  label, empty,
  all: once(() => upTo(count)),
  test: (found) => (pair) => found(pairs.a[pair]) || found(pairs.b[pair]),
  lines(items) {
    const verdictOf = verdicts();
    return items.map((pair) => pairLine(pair, verdictOf(pair)));
  },
  card: pairCard,
});

const views = {
  queue: pairView("To review", data.queued, "Nothing is in doubt."),
  pairs: pairView("All pairs", pairs.a.length, "No two names were alike enough to compare."),
  entities: matching ? {
    label: "Left rows", empty: "There are no rows.",
    all: once(() => upTo(names.leftRows)),
    test: (found) => found,
    lines: (items) => items.map(rowLine),
    card: rowCard,
  } : {
    label: "Entities", empty: "There are no names.",
    all: entitiesInOrder,
    test(found) {
      const hit = new Uint8Array(names.text.length);
      names.canonical.forEach((entity, name) => (hit[entity] ||= found(name)));
      return (entity) => hit[entity];
    },
    lines: (items) => items.map(entityLine),
    card: entityCard,
  },
  decisions: {
    label: "Decisions", empty: "You have decided nothing yet.",
    all: () => decisions.standing().reverse(),
    test: (found) => (row) => namesIn(row).some(found),
    lines: (items) => items.map((row) => element("span", inWords(row))),
    card: (row) => [
      element("div.heading", element("h2", inWords(row))),
      element("p.muted", decisions.edits.has(keyOf(row)) ? "Decided on this page." : "Obeyed by the run that wrote this page."),
      element("div.actions",
        button("", "Withdraw", () => record([withdrawn(row)]), { key: "W" }),
        pairOf(row) >= 0 && button("", "Show the evidence", () => show("pairs", pairOf(row))),
        undoButton()),
    ],
  },
};

let view = data.queued ? views.queue : views.entities;
let cardState = {}; // how far the card's lists are unfolded

const chosen = (one = view) => one.items?.[one.at];

function pairOf(row) {
  const [a] = namesIn(row);
  const asks = (pair) => pairKey(pair) === keyOf(row);
  return a === undefined ? -1 : pairsOfName(a).find(asks) ?? (row.left_id ? pairsWithA(a)[0] : -1) ?? -1;
}

/** Apply the search to these views. When it is cleared, the queue goes back to where it was. */
function filter(listed = Object.values(views)) {
  const query = byId("search").value.trim(), found = searchNames(query);
  for (const one of listed) {
    if (!one.searched) one.resume = chosen(one);
    const before = one === views.queue && !query ? one.resume : chosen(one);
    one.searched = Boolean(query);
    one.items = query ? one.all().filter(one.test(found)) : one.all();
    one.at = query ? 0 : Math.max(0, one.items.indexOf(before));
  }
}

function say(message, alarming = false) {
  byId("status").textContent = message;
  byId("status").className = alarming ? "bad" : "";
}

function draw() {
  const focused = document.activeElement, home = focused.closest("#tabs, #list, #detail");
  const verdictOf = verdicts(), first = view.at - (view.at % PAGE), items = view.items.slice(first, first + PAGE);
  const count = (one) => (one === views.queue ? one.items.filter((pair) => !verdictOf(pair)) : one.items).length;
  const current = (yes) => ({ ariaCurrent: yes ? "true" : null });
  byId("tabs").replaceChildren(...Object.entries(views).map(([name, one]) =>
    button("", `${one.label} (${figure(count(one))})`, () => show(name), current(one === view))));
  byId("list").replaceChildren(...view.lines(items).map((line, at) => element("li",
    button("", line, () => go(first + at), { ...current(first + at === view.at), tabIndex: first + at === view.at ? 0 : -1 }))));
  byId("pager").hidden = view.items.length <= PAGE;
  byId("range").textContent = `${figure(first + 1)}–${figure(first + items.length)} of ${figure(view.items.length)}`;
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE >= view.items.length;
  const nothing = byId("search").value.trim() ? "Nothing here fits the search." : view.empty;
  byId("detail").replaceChildren(element("div", items.length ? view.card(chosen(), cardState) : element("p", nothing)));
  byId("unsaved").hidden = decisions.stored;
  if (home) {
    const same = (node) => node.ariaCurrent || (focused.name ? node.name === focused.name
      : node.ariaKeyShortcuts && node.ariaKeyShortcuts === focused.ariaKeyShortcuts);
    ([...home.querySelectorAll("button:enabled")].find(same) ?? byId("detail")).focus({ preventScroll: true });
  }
}

function go(at) {
  view.at = Math.max(0, Math.min(at, view.items.length - 1));
  cardState = {};
  draw();
  if (byId("detail").getBoundingClientRect().top < 0) byId("status").scrollIntoView();
}

const step = (by) => go(view.at + by);

function show(name, item) {
  view = views[name];
  if (item !== undefined && !view.items.includes(item)) {
    byId("search").value = "";
    filter();
  }
  go(item === undefined ? view.at : view.items.indexOf(item));
}

/** In the queue, on to the next pair that has no decision. */
function advance() {
  if (view !== views.queue) return;
  const verdictOf = verdicts(), waiting = upTo(view.items.length).filter((at) => !verdictOf(view.items[at]));
  if (waiting.length) go(waiting.find((at) => at > view.at) ?? waiting[0]);
  else if (view.items.length) say(`${byId("status").textContent} That was the last one; export your decisions.`);
}

function changed(message) {
  filter([views.decisions]);
  say(message);
  draw();
}

function record(rows) {
  decisions.make(rows);
  const last = rows.at(-1);
  changed(last.decision === "undo" ? "Withdrawn." : `Recorded: ${inWords(last)}.`);
}

function undo() {
  const row = decisions.undo();
  if (!row) return say("There is nothing to undo.");
  changed(row.decision === "undo" ? "The decision stands again." : `Undone: ${inWords(row)}.`);
  if (view.card === pairCard && view.items.includes(pairOf(row))) go(view.items.indexOf(pairOf(row)));
}

const undoButton = () => button("", "Undo", undo, { key: "U", disabled: !decisions.history.length });

function exportDecisions() {
  const href = URL.createObjectURL(new Blob([decisions.csv()], { type: "text/csv" }));
  element("a", { href, download: "decisions.csv" }).click();
  say(`Exported ${counted(decisions.standing().length, "decision")} as decisions.csv.`);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("picker").open) return;
  if (event.target === byId("search")) {
    if (event.key === "Enter") byId("detail").focus({ preventScroll: true });
    return;
  }
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key, inList = event.target.closest("#list");
  const moves = { J: 1, ArrowRight: 1, K: -1, ArrowLeft: -1, ...(inList && { ArrowDown: 1, ArrowUp: -1 }) };
  const offered = [...document.querySelectorAll("button[aria-keyshortcuts]")].find((node) => node.ariaKeyShortcuts === key);
  const viewName = Object.keys(views)[key - 1];
  if (moves[key]) step(moves[key]);
  else if (event.repeat) return; // a key held down must not decide pairs unseen
  else if (key === "U") undo();
  else if (key === "/") byId("search").select();
  else if (viewName) show(viewName);
  else if (offered) offered.click();
  else return;
  event.preventDefault();
}

function start() {
  const { pairs: pairsOut, doubts, records: recordsOut } = data.leftOut;
  const leftOut = [
    pairsOut && counted(pairsOut, "pair") + (doubts ? ` (${figure(doubts)} of them in doubt)` : ""),
    recordsOut && counted(recordsOut, matching ? "row's details" : "record", matching ? "rows' details" : "records"),
  ].filter(Boolean);
  byId("left-out").hidden = !leftOut.length;
  byId("left-out").textContent = `To stay quick, this page leaves out ${leftOut.join(" and ")}. The CSV files are complete.`;
  byId("search").oninput = () => {
    filter();
    if (!view.items.length) view = [views.entities, views.pairs].find((one) => one.items.length) ?? view;
    go(view.at);
  };
  byId("export").onclick = exportDecisions;
  byId("earlier").onclick = () => go(view.at - (view.at % PAGE) - PAGE);
  byId("later").onclick = () => go(view.at - (view.at % PAGE) + PAGE);
  addEventListener("keydown", onKey);
  addEventListener("storage", (event) => {
    if (!decisions.slots.includes(event.key)) return;
    decisions.load();
    changed("Decisions from another tab were taken over.");
  });
  addEventListener("beforeunload", (event) => !decisions.stored && decisions.edits.size && event.preventDefault());
  decisions.load();
  filter();
  const verdictOf = verdicts();
  views.queue.at = Math.max(0, views.queue.items.findIndex((pair) => !verdictOf(pair)));
  draw();
}

start();
