// An entity with its names, people and records; pinning a name, and moving an authorship.

/** Those with several names or several people first, then by their number of records. */
const entitiesInOrder = once(() => {
  const { names: spellings, records: recorded, people: persons } = sizes();
  const plain = (entity) => spellings[entity] < 2 && persons[entity] < 2;
  return upTo(names.text.length).filter((name) => spellings[name])
    .sort((a, b) => plain(a) - plain(b) || recorded[b] - recorded[a]);
});

const pinsAmong = (numbers, person = "") =>
  numbers.map((name) => decisions.find({ name: names.text[name], person })).filter(Boolean);

const entityName = (entity) => pinsAmong(namesOfEntity(entity)).at(-1)?.name ?? names.text[entity];

function entityFacts(entity) {
  const size = sizes();
  return [
    size.names[entity] > 1 && counted(size.names[entity], "name"),
    size.people[entity] > 1 && `${figure(size.people[entity])} people`,
    counted(size.records[entity], "record"),
  ].filter(Boolean).join(", ");
}

function entityLine(entity) {
  return element("span", isolated(entityName(entity)), element("br"), element("span.muted", entityFacts(entity)));
}

/** `among` are the names that compete with it. */
function pinButton(name, among, person = "") {
  const row = { name: names.text[name], person, decision: "pin" }, pinned = decisions.find(row);
  const label = pinned ? "Unpin" : "Pin";
  return button(".small", label, () => record([...pinsAmong(among, person).map(withdrawn), ...(pinned ? [] : [row])]),
    { ariaLabel: `${label} ${row.name} as the preferred name`, name: keyOf(row) });
}

function entityCard(entity, state) {
  const members = namesOfEntity(entity).sort((a, b) => names.count[b] - names.count[a]);
  const own = members.flatMap(authorshipsOfName).sort(newestFirst), preferred = entityName(entity);
  const missing = sizes().records[entity] - own.length;
  return [
    element("div.heading", element("h2", isolated(preferred)), element("span.muted", entity in names.entity && `entity ${names.entity[entity]}`)),
    element("p.muted", entityFacts(entity)),
    element("h4", "Names"),
    members.map((name) => element("div.line",
      element("span", isolated(names.text[name]), " ", element("span.muted", counted(names.count[name], "record")), " ",
        names.text[name] === preferred && tag("preferred", "good")),
      pinButton(name, members))),
    pairLinks(distinct(members.flatMap(pairsOfName)).sort((a, b) => pairs.probability[b] - pairs.probability[a])),
    people.ids.length ? peopleSections(own, state)
      : own.length && [element("h4", "Records"), shortList("ul.records", own, (one) => recordItem(one), 5)],
    missing && element("p.muted", `This page leaves out ${counted(missing, "record")} of this entity.`),
  ];
}

const placeOf = (authorship) =>
  ({ record_id: records.id[authorships.record[authorship]], name: names.text[authorships.name[authorship]] });

const linkedPerson = (authorship) => people.ids[authorships.person[authorship]];

/** The id of the person who holds it, after the moves made on this page. */
function holderOf(authorship) {
  const move = decisions.edits.get(keyOf(placeOf(authorship)));
  return move?.decision === "move" ? move.person : linkedPerson(authorship);
}

function peopleSections(own, state) {
  const held = new Map();
  for (const authorship of own) {
    const id = holderOf(authorship);
    if (!held.has(id)) held.set(id, []);
    held.get(id).push(authorship);
  }
  const ids = [...held.keys()].sort((a, b) => held.get(b).length - held.get(a).length);
  const section = (id) => {
    const spellings = distinct([...held.get(id), ...authorshipsOfPerson(personNumber(id) ?? people.ids.length)]
      .map((authorship) => authorships.name[authorship]));
    const name = pinsAmong(spellings, id).at(-1)?.name ?? people.names[personNumber(id)] ?? names.text[spellings[0]];
    const item = (authorship) => recordItem(authorship, undefined,
      element("span.number", holderOf(authorship) !== linkedPerson(authorship) && [tag("moved", "doubt"), " "],
        button(".small", "Move", () => askWhere(authorship, held),
          { ariaLabel: `Move record ${placeOf(authorship).record_id}`, name: `authorship ${authorship}` })));
    return element("section.person",
      element("h4", ids.length > 1 ? isolated(name) : "Records", " ",
        element("span.muted", `person ${id}, ${counted(held.get(id).length, "record")}`)),
      ids.length > 1 && spellings.length > 1 && personNumber(id) !== undefined && element("div.actions.muted",
        spellings.map((one) => element("span", isolated(names.text[one]), " ", pinButton(one, spellings, id)))),
      shortList("ul.records", held.get(id), item, ids.length > 1 ? 3 : 5, (state[`person ${id}`] ??= {})));
  };
  return shortList("div", ids, section, 10, (state.people ??= {}));
}

/** `held` gives the authorships of each person of the entity. */
function askWhere(authorship, held) {
  const place = placeOf(authorship), moves = decisions.standing().filter((row) => row.decision === "move");
  const option = (id) => {
    const number = personNumber(id);
    const unmoved = authorshipsOfPerson(number ?? people.ids.length).filter((one) => holderOf(one) === id);
    const like = unmoved.find((one) => one !== authorship), example = like ?? held.get(id)?.[0];
    const anchor = like === undefined ? {} : { like_record_id: placeOf(like).record_id, like_name: placeOf(like).name };
    const row = { ...place, decision: "move", person: id, ...anchor };
    const back = id === linkedPerson(authorship) && !decisions.obeyed.has(keyOf(row));
    return {
      label: `${people.names[number] ?? "New person"} (${id})`,
      note: records.title[authorships.record[example]] ?? "",
      choose: () => record([back ? withdrawn(row) : row]),
    };
  };
  // Named after the authorship, so that no two exports mean different people by one label.
  const fresh = `new ${place.record_id} ${place.name}`;
  pick(`Who is “${place.name}” on record ${place.record_id}?`, (query) => {
    const found = searchPeople(query);
    const ids = query ? people.ids.filter((_, person) => found(person)) : distinct([...held.keys(), linkedPerson(authorship)]);
    const options = ids.filter((id) => id !== holderOf(authorship)).slice(0, 100).map(option);
    const taken = moves.some((row) => row.person === fresh) || personNumber(fresh) !== undefined;
    return query || taken ? options : [...options, { ...option(fresh), label: "A new person" }];
  });
}
