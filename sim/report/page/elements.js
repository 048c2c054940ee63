// Building blocks of the page. Text only ever becomes text nodes, so nothing of the user's is read as markup.

const PIPES = ['SCALAR', 'MTE1', 'CUBE', 'FIXP', 'MTE2', 'VECTOR', 'MTE3'];

function fillElement(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) node.append(child);
  }
  return node;
}

const html = (tag, attributes = {}, ...children) => fillElement(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fillElement(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const section = (id, title, ...children) => html('section', {id}, html('h2', {}, title), children);
const faint = text => html('span', {class: 'faint'}, text);
const numberCell = text => html('td', {class: 'number'}, text);
const headingRow = (...texts) => html('tr', {}, texts.map(text => html('th', {}, text)));
const isError = diagnostic => diagnostic.severity === 'error';
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const largest = (items, value) => items.reduce((most, item) => Math.max(most, value(item)), 0);
const colourOf = resource => `var(--${PIPES.includes(resource) ? resource : 'SCALAR'})`;

const grouped = number => Math.round(number).toLocaleString('en-US');
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`;
const percent = share => `${(100 * (share || 0)).toFixed(1)}%`;
const sizeText = bytes => (bytes >= 1024 ? `${Number((bytes / 1024).toFixed(2))} KiB` : `${bytes} B`);

function timeText(launch, cycles) {
  const microseconds = cycles / launch.clockMhz;
  return `${microseconds.toFixed(microseconds < 10 ? 3 : microseconds < 1000 ? 2 : 1)} µs`;
}

/** Parts are [share, resource], drawn end to end. */
function bar(...parts) {
  return html('span', {class: 'bar'}, parts.map(([share, resource]) =>
    html('span', {style: `width: ${percent(share)}; background: ${colourOf(resource)}`})));
}

const placeText = (report, at) => report.run.files[at[0]].name + (at[1] > 0 ? `:${at[1]}` : '');
const sourceText = (report, at) => (report.run.files[at[0]].lines?.[at[1] - 1] ?? '').trim();

function placeLink(report, at) {
  return at && html('button', {class: 'place', onclick: () => report.navigation.openLine(at)}, placeText(report, at));
}

/** Groups items into a Map, in the order in which the keys first appear. */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Gives each item, taken in order, the first `lane` that is free at its `start`. Returns the number of lanes. */
function assignLanes(items) {
  const freeFrom = [];
  for (const item of items) {
    const free = freeFrom.findIndex(time => time <= item.start);
    item.lane = free < 0 ? freeFrom.length : free;
    freeFrom[item.lane] = item.end;
  }
  return Math.max(freeFrom.length, 1);
}
