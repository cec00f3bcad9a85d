// The results, as packing.py wrote them, and the indexes over them. Nothing here changes after loading.

function unpack(value) {
  if (value?.base64 !== undefined) {
    const text = atob(value.base64), bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new ({ 1: Int8Array, 2: Int16Array, 4: Int32Array }[value.width])(bytes.buffer);
  }
  if (value?.codes) return Array.from(unpack(value.codes), (code) => value.distinct[code]);
  return value;
}

function once(compute) {
  let value;
  return () => (value ??= compute());
}

const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const distinct = (items) => [...new Set(items)];

/** A function from each key, of `count`, to the positions in `keys` that hold it. */
function grouped(keys, count) {
  const index = once(() => {
    const starts = new Int32Array(count + 2), positions = new Int32Array(keys.length);
    for (const key of keys) starts[key + 2]++;
    for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
    keys.forEach((key, at) => (positions[starts[key + 1]++] = at));
    return { starts, positions };
  });
  return (key) => Array.from(index().positions.subarray(index().starts[key], index().starts[key + 1]));
}

function numbering(texts, offset = 0) {
  const numbers = once(() => new Map(texts.map((text, at) => [text.trim(), at + offset])));
  return (text) => numbers().get(text?.trim());
}

const data = JSON.parse(document.getElementById("data").textContent);
const { names, people, authorships, records, pairs } = data;
for (const columns of [names, people, authorships, records, pairs, ...pairs.parts, ...records.fields]) {
  for (const key in columns) columns[key] = unpack(columns[key]);
}

people.ids = people.ids.map(String);

const matching = names.rowIds.length > 0;
const nameNumber = numbering(names.text);
const personNumber = numbering(people.ids);
const recordNumber = numbering(records.id);
const leftNumber = numbering(names.rowIds.slice(0, names.leftRows));
const rightNumber = numbering(names.rowIds.slice(names.leftRows), names.leftRows);

const namesOfEntity = grouped(names.canonical, names.text.length); // an entity is its canonical name's number
const authorshipsOfName = grouped(authorships.name, names.text.length);
const authorshipsOfRecord = grouped(authorships.record, records.id.length);
const authorshipsOfPerson = grouped(authorships.person, people.ids.length);
const pairsWithA = grouped(pairs.a, names.text.length), pairsWithB = grouped(pairs.b, names.text.length);
const pairsOfName = (name) => [...pairsWithA(name), ...pairsWithB(name)];

/** By entity: how many names, records and people it has. */
const sizes = once(() => {
  const [spellings, recorded, persons] = [0, 0, 0].map(() => new Int32Array(names.text.length));
  names.canonical.forEach((entity, name) => {
    spellings[entity]++;
    recorded[entity] += names.count[name];
  });
  const seen = new Set();
  authorships.person.forEach((person, at) => {
    const entity = names.canonical[authorships.name[at]], key = person * names.text.length + entity;
    if (!seen.has(key)) persons[entity]++;
    seen.add(key);
  });
  return { names: spellings, records: recorded, people: persons };
});

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Without case or accents. */
function fold(text) {
  const bare = text.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();
  return bare.replace(/[øłđðıßæœþ]/g, (letter) => PLAIN_LETTERS[letter]);
}

/** From a query to a test of each text's position: it must hold all the query's words, in any order. */
function searcher(texts) {
  const folded = once(() => fold(texts().map((text) => text.replaceAll("\n", " ")).join("\n")).split("\n"));
  return (query) => {
    const words = fold(query).split(/[\s,.]+/).filter(Boolean);
    if (!words.length) return () => true;
    const found = folded().map((text) => words.every((word) => text.includes(word)));
    return (at) => found[at];
  };
}

const searchNames = searcher(() =>
  names.text.map((text, name) => `${text} ${names.rowIds[name] ?? names.entity[name] ?? ""}`));
const searchPeople = searcher(() => people.names.map((name, person) => `${name} ${people.ids[person]}`));
