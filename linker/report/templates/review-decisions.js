// The reviewer's decisions: rows of the decisions CSV, kept in the browser's storage.

function keyOf(row) {
  if (row.record_id) return JSON.stringify(["move", row.record_id, row.name]);
  if (row.left_id) return JSON.stringify(["rows", row.left_id, row.right_id ?? ""]);
  if (row.name_a) return JSON.stringify(["names", ...[row.name_a, row.name_b].sort()]);
  return JSON.stringify(["pin", row.name, row.person ?? ""]);
}

/** The names that a row is about, as numbers. One that this page lacks is undefined. */
function namesIn(row) {
  if (row.left_id) return [leftNumber(row.left_id), ...(row.right_id ? [rightNumber(row.right_id)] : [])];
  return row.name_a ? [nameNumber(row.name_a), nameNumber(row.name_b)] : [nameNumber(row.name)];
}

const decisions = new (class {
  obeyed = new Map(data.decisions.map((row) => [keyOf(row), row])); // by the run that wrote this page
  edits = new Map(); // made here; "undo" takes back one that was obeyed
  history = [];
  stored = true;
  // By the file's place, so that edits outlast a rerun; and by its names, so that they outlast a move.
  slots = [location.pathname, data.fingerprint].map((slot) => `namelink ${matching} ${slot}`);

  load() {
    try {
      const saved = JSON.parse(this.slots.map((slot) => localStorage.getItem(slot)).find(Boolean) ?? "{}");
      const current = (saved.edits ?? []).filter(([row, context]) => context === this.context(row));
      this.edits = new Map(current.map(([row]) => [keyOf(row), row]));
      this.history = current.length === saved.edits?.length ? saved.history : [];
    } catch {
      this.stored = false;
    }
  }

  /** An edit lapses when a later run has ruled on the same question, or its ids have come to mean other names. */
  context(row) {
    return JSON.stringify([this.obeyed.get(keyOf(row)), namesIn(row).map((name) => names.text[name])]);
  }

  save() {
    const edits = [...this.edits.values()].map((row) => [row, this.context(row)]);
    const saved = JSON.stringify({ edits, history: this.history.slice(-200) });
    try {
      for (const slot of this.slots) localStorage.setItem(slot, saved);
      this.stored = true;
    } catch {
      this.stored = false;
    }
  }

  /** The decision in force on the question that `row` asks. */
  find(row) {
    return this.findByKey(keyOf(row));
  }

  findByKey(key) {
    const found = this.edits.get(key) ?? this.obeyed.get(key);
    return found?.decision === "undo" ? undefined : found;
  }

  rows() {
    return [...[...this.obeyed].filter(([key]) => !this.edits.has(key)), ...this.edits].map(([, row]) => row);
  }

  standing() {
    return this.rows().filter((row) => row.decision !== "undo");
  }

  /** Several rows are one step for `undo`. */
  make(rows) {
    this.history.push(rows.map((row) => [row, this.edits.get(keyOf(row)) ?? null]));
    for (const row of rows) {
      const key = keyOf(row);
      this.edits.delete(key);
      if (row.decision !== "undo" || this.obeyed.has(key)) this.edits.set(key, row);
    }
    this.save();
  }

  /** Take back the last step, and return its main row. */
  undo() {
    const step = this.history.pop() ?? [];
    for (const [row, before] of [...step].reverse()) {
      if (before) this.edits.set(keyOf(row), before);
      else this.edits.delete(keyOf(row));
    }
    this.save();
    return step.at(-1)?.[0];
  }

  /** The decisions on names that `row` cannot stand with: a chain of merges, and the separation across it. */
  clash(row) {
    const all = [...this.standing().filter((other) => other.name_a && keyOf(other) !== keyOf(row)), row];
    const links = new Map();
    for (const merge of all.filter((other) => other.decision === "merge")) {
      for (const [from, to] of [[merge.name_a, merge.name_b], [merge.name_b, merge.name_a]]) {
        if (!links.has(from)) links.set(from, []);
        links.get(from).push([to, merge]);
      }
    }
    const chainsFrom = (start) => {
      const chains = new Map([[start, []]]);
      for (const [name, chain] of chains) {
        for (const [to, merge] of links.get(name) ?? []) if (!chains.has(to)) chains.set(to, [...chain, merge]);
      }
      return chains;
    };
    const joined = chainsFrom(row.name_a);
    const apart = all.find((one) => one.decision === "separate" && joined.has(one.name_a) && joined.has(one.name_b));
    return apart ? [...chainsFrom(apart.name_a).get(apart.name_b), apart].filter((one) => one !== row) : [];
  }

  /** As corpora/tables.py writes it, with an apostrophe before what a spreadsheet would run. */
  csv() {
    const formula = new RegExp(data.csv.formula), number = new RegExp(`^(?:${data.csv.number})$`);
    const cell = (text = "") => {
      const guarded = formula.test(text) && !number.test(text) ? `'${text}` : text;
      return /[",\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
    };
    const lines = this.rows().map((row) => data.csv.columns.map((column) => cell(row[column])));
    return [data.csv.columns, ...lines].map((cells) => `${cells.join(",")}\n`).join("");
  }
})();

const withdrawn = (row) => ({ ...row, decision: "undo" });

function inWords(row) {
  const [first, second] = namesIn(row).map((name) => names.text[name]);
  if (row.record_id) return `“${row.name}” on record ${row.record_id} is person ${row.person}`;
  if (row.name) return `“${row.name}” is the preferred name${row.person ? ` of person ${row.person}` : ""}`;
  const [one, other] = [row.name_a ?? first ?? row.left_id, row.name_b ?? second ?? row.right_id];
  if (!other) return `“${one}” has no match`;
  return `“${one}” ${row.decision === "separate" ? "is not" : "is"} “${other}”`;
}
