// A pair with its evidence, and the left rows of `match`.

const VERDICTS = { merge: ["merge", "good"], review: ["review", "doubt"], separate: ["separate", "bad"] };

function question(a, b) {
  if (!matching) return { name_a: names.text[a], name_b: names.text[b] };
  return { left_id: names.rowIds[a], right_id: names.rowIds[b] ?? "" };
}

const pairKeys = [];
const pairKey = (pair) => (pairKeys[pair] ??= keyOf(question(pairs.a[pair], pairs.b[pair])));

/** For `match`: the row that says which right row a left one is, or that it is none. */
const answersTo = (left) => decisions.standing().filter((row) =>
  row.left_id === names.rowIds[left] && (row.decision === "merge" || !row.right_id));

/** From a pair to the reviewer's word on it. To choose one right row is to reject the others. */
function verdicts() {
  const answered = new Set(decisions.standing()
    .filter((row) => row.left_id && (row.decision === "merge" || !row.right_id)).map((row) => row.left_id));
  return (pair) => decisions.findByKey(pairKey(pair))?.decision
    ?? (answered.has(names.rowIds[pairs.a[pair]]) ? "separate" : undefined);
}

/** Whether it could be made. */
function decide(a, b, decision) {
  const row = { ...question(a, b), decision };
  const clash = matching ? [] : decisions.clash(row);
  if (clash.length) {
    say(`Not recorded: you decided that ${clash.map(inWords).join(", and ")}. Change one of those first.`, true);
    return false;
  }
  const replaced = matching && (decision === "merge" || !row.right_id) ? answersTo(a) : [];
  record([...replaced.filter((other) => keyOf(other) !== keyOf(row)).map(withdrawn), row]);
  return true;
}

function verdictTag(decision) {
  return decision === "merge" ? tag("accepted", "good") : tag("rejected", "bad");
}

function pairLine(pair, verdict) {
  return [
    element("span", isolated(names.text[pairs.a[pair]]), element("br"), isolated(names.text[pairs.b[pair]])),
    element("span.aside", verdict ? verdictTag(verdict)
      : element(`span.${VERDICTS[pairs.decision[pair]][1]}`, percent(pairs.probability[pair]))),
  ];
}

function pairCard(pair) {
  const a = pairs.a[pair], b = pairs.b[pair], second = pairs.runnerUp[pair] ?? -1, verdict = verdicts()(pair);
  const shared = pairs.coauthors[pair] ?? [], snippets = pairs.snippets[pair] ?? [];
  const answer = (other, decision) => () => decide(a, other, decision) && advance();
  const pressed = (decision) => ({ ariaPressed: String(verdict === decision) });
  return [
    element("div.heading",
      element("h2", isolated(names.text[a]), element("span.muted", " and "), isolated(names.text[b])),
      element("span", element("strong", percent(pairs.probability[pair])), " ",
        verdict ? verdictTag(verdict) : tag(...VERDICTS[pairs.decision[pair]]))),
    element("p.muted", [pairs.reason[pair], pairs.difference[pair]].filter(Boolean).map(sentence).join(" ")),
    element("div.actions",
      button(".good", "Accept", answer(b, "merge"), { key: "A", ...pressed("merge") }),
      button(".bad", "Reject", answer(b, "separate"), { key: "R", ...pressed("separate") }),
      second >= 0 && button("", "Take runner-up", answer(second, "merge"), { key: "T" }),
      matching && rowButtons(a),
      button("", "Skip", () => step(1), { key: "J" }),
      undoButton()),
    pairs.parts.length && evidenceTable(pair),
    shared.length && [
      element("h4", "Shared coauthors"),
      element("div", joined(shared.map(isolated), ", ")),
    ],
    element("div.sides",
      side(a, shared, matching && "Left"),
      side(b, shared, matching && "Right"),
      second >= 0 && side(second, [], pairs.runnerUpProbability.length
        ? `Runner-up at ${percent(pairs.runnerUpProbability[pair])}` : "Runner-up")),
    snippets.length && element("h4", "On the web"),
    snippets.map(([url, title, text]) => element("blockquote",
      element("p", element("strong", title)),
      element("p", marked(text, [names.text[a], names.text[b]])),
      element("p.muted", address(url)))),
  ];
}

const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

function evidenceTable(pair) {
  const parts = pairs.parts
    .map(({ label, weights, words }) => ({ label, words: words[pair], weight: weights[pair] / data.scale }))
    .sort((one, other) => Math.abs(other.weight) - Math.abs(one.weight));
  const prior = { label: "Before any evidence", words: "", weight: pairs.prior[pair] / data.scale };
  const total = [prior, ...parts].reduce((sum, part) => sum + part.weight, 0);
  const shown = [prior, ...parts].filter((part) => part.words || Math.abs(part.weight) >= 0.005);
  const widest = Math.max(2, ...shown.map((part) => Math.abs(part.weight)));
  const signed = (weight) => `${weight <= -0.005 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;
  const bar = (weight) => {
    const width = (50 * Math.abs(weight)) / widest, node = element(`span.${weight < 0 ? "bad" : "good"}`);
    Object.assign(node.style, { width: `${width}%`, marginLeft: `${weight < 0 ? 50 - width : 50}%` });
    return node;
  };
  const line = (label, words, weight, drawn) => element("tr",
    element("th", { scope: "row" }, label), element("td", words),
    element("td.bar", drawn && bar(weight)), element("td.number", signed(weight)));
  return element("table.evidence", { ariaLabel: "Evidence" },
    element("tbody", shown.map((part) => line(part.label, part.words, part.weight, true))),
    element("tfoot", line("Total", `log-odds, or ${percent(data.scale / (1 + Math.exp(-total)))}`, total, false)));
}

/** A name with its records: those with a shared coauthor first. */
function side(name, sharedNames, role) {
  const shared = new Set(sharedNames);
  const own = authorshipsOfName(name).sort(newestFirst);
  const telling = new Set(shared.size ? own.filter((one) =>
    authorshipsOfRecord(authorships.record[one]).some((other) => shared.has(names.text[authorships.name[other]]))) : []);
  const years = own.map((one) => records.year[authorships.record[one]]).filter(Boolean);
  const facts = matching ? [role, `id ${names.rowIds[name]}`]
    : [counted(names.count[name], "record"), years.length && distinct([years.at(-1), years[0]]).join("–")];
  return element("div",
    element("h4",
      matching ? isolated(names.text[name]) : button(".link", names.text[name], () => show("entities", names.canonical[name])),
      " ", element("span.muted", facts.filter(Boolean).join(", "))),
    shortList("ul.records", distinct([...telling, ...own]), (one) => recordItem(one, shared), 3));
}

function pairLinks(listed) {
  const verdictOf = verdicts();
  return listed.length && [
    element("h4", "Pairs"),
    shortList("div", listed, (pair) => element("div.line",
      button(".link", [isolated(names.text[pairs.a[pair]]), " and ", isolated(names.text[pairs.b[pair]])],
        () => show("pairs", pair)),
      element("span.number", percent(pairs.probability[pair]), " ",
        verdictOf(pair) ? verdictTag(verdictOf(pair)) : tag(...VERDICTS[pairs.decision[pair]]))), 6),
  ];
}

function rowButtons(left) {
  const rights = (query) => {
    const found = searchNames(query);
    return upTo(names.text.length).slice(names.leftRows).filter(found).slice(0, 50).map((right) => ({
      label: names.text[right], note: names.rowIds[right], choose: () => decide(left, right, "merge") && advance(),
    }));
  };
  return [
    button("", "Other row", () => pick(`Which row is “${names.text[left]}”?`, rights), { key: "O" }),
    button("", "No match", () => decide(left, -1, "separate") && advance(), { key: "N" }),
  ];
}

function rowLine(left) {
  return [isolated(names.text[left]), element("span.aside.muted", names.rowIds[left])];
}

function rowCard(left) {
  return [
    element("div.heading", element("h2", isolated(names.text[left]))),
    answersTo(left).map((row) => element("p", `You decided: ${inWords(row)}.`)),
    element("div.actions", rowButtons(left), undoButton()),
    side(left, [], "Left"),
    pairLinks(pairsWithA(left)) || element("p.muted", "This page holds no candidate for this row."),
  ];
}
