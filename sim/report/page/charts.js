// The balance across cores, and the roofline.

/** A chart is scaled to its section, so in a narrow window it is laid out narrow, to keep its text legible. */
const CHART_WIDTH = Math.max(300, Math.min(580, innerWidth - 44));

function halfSection(...parts) {
  const node = section(...parts);
  node.classList.add('half');
  return node;
}

const chart = (width, height, label, ...children) =>
  svg('svg', {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label}, children);
const chartText = (x, y, anchor, text) => svg('text', {x, y, 'text-anchor': anchor}, text);

function balanceText(launch, cores) {
  const mean = sum(cores, core => core.time) / cores.length;
  const slowest = cores.reduce((worst, core) => (core.time > worst.time ? core : worst));
  if (cores.length === 1) return `Only ${slowest.name} works, for ${timeText(launch, slowest.time)}. `;
  return `The slowest of ${counted(cores.length, cores[0].cube ? 'cube core' : 'vector core')}, ${slowest.name}, ` +
    `takes ${timeText(launch, slowest.time)}: ${percent(slowest.time / mean - 1)} above their mean. `;
}

function balanceSection(report) {
  const {launch} = report;
  const {cores} = launch;
  const [left, top, height] = [64, 10, 220];
  const longest = largest(cores, core => core.time);
  if (!launch.completed || longest === 0) return null;
  const yOf = time => top + height * (1 - time / longest);
  const step = Math.min((CHART_WIDTH - left) / cores.length, 64);
  const open = index => {
    report.timeline?.showCore(index);
    report.timeline?.section.scrollIntoView({block: 'nearest'});
  };
  const bars = cores.map((core, index) => svg('rect', {
    class: 'target', x: left + index * step, y: yOf(core.time), width: step, height: top + height - yOf(core.time),
    fill: colourOf(core.cube ? 'CUBE' : 'VECTOR'), onclick: () => open(index),
  }, svg('title', {}, `${core.name}: ${timeText(launch, core.time)}`)));
  const right = left + step * cores.length;
  const grid = [0, 0.5, 1].map(share => [
    svg('line', {class: 'grid', x1: left, x2: CHART_WIDTH, y1: yOf(share * longest), y2: yOf(share * longest)}),
    chartText(left - 5, yOf(share * longest) + 4, 'end', timeText(launch, share * longest)),
  ]);
  const mean = yOf(sum(cores, core => core.time) / cores.length);
  return halfSection('balance', 'Balance across cores',
    html('p', {}, [...groupBy(cores, core => core.cube).values()].map(kind => balanceText(launch, kind))),
    chart(CHART_WIDTH, top + height + 20, 'Time of each core', grid, bars,
      svg('line', {class: 'mean', x1: left, x2: right, y1: mean, y2: mean}),
      chartText(left, top + height + 15, 'start', cores[0].name),
      right - left > 200 && chartText(right, top + height + 15, 'end', cores.at(-1).name)));
}

/** A logarithmic axis over whole powers of ten that holds the values. */
function logAxis(values, from, to) {
  const low = Math.floor(Math.log10(Math.min(...values)) - 0.3);
  const high = Math.ceil(Math.log10(Math.max(...values)) + 0.3);
  const place = value => from + (to - from) * (Math.log10(value) - low) / (high - low);
  const ticks = Array.from({length: high - low + 1}, (_, index) => Number(`1e${low + index}`));
  return {place, ticks, low: ticks[0], high: ticks.at(-1)};
}

function rooflineChart(roofline, microseconds) {
  const [left, top, bottom, right] = [64, 10, 216, CHART_WIDTH - 16];
  // Rates per microsecond, over a thousand, are G per second.
  const [peak, bandwidth, rate] =
    [roofline.peakOperations, roofline.peakBytes, roofline.operations / microseconds].map(value => value / 1000);
  const intensity = roofline.operations / roofline.bytes;
  const ridge = peak / bandwidth;
  const x = logAxis([intensity, ridge], left, right);
  const y = logAxis([rate, peak], bottom, top);
  const roofStart = Math.max(x.low, y.low / bandwidth);
  const roof = [[roofStart, roofStart * bandwidth], [ridge, peak], [x.high, peak]];
  const [pointX, pointY] = [x.place(intensity), y.place(rate)];
  const roofY = y.place(Math.min(peak, intensity * bandwidth));
  const labelLeft = pointX > right - 130;
  const label = value => value.toLocaleString('en-US', {maximumSignificantDigits: 3});
  return chart(CHART_WIDTH, bottom + 34, 'Roofline',
    x.ticks.map(tick => [
      svg('line', {class: 'grid', x1: x.place(tick), x2: x.place(tick), y1: top, y2: bottom}),
      chartText(x.place(tick), bottom + 14, 'middle', label(tick)),
    ]),
    y.ticks.map(tick => [
      svg('line', {class: 'grid', x1: left, x2: right, y1: y.place(tick), y2: y.place(tick)}),
      chartText(left - 5, y.place(tick) + 4, 'end', label(tick)),
    ]),
    svg('polyline', {class: 'roof', points: roof.map(([a, b]) => `${x.place(a)},${y.place(b)}`).join(' ')}),
    svg('line', {class: 'mean', x1: pointX, x2: pointX, y1: pointY, y2: roofY}),
    svg('circle', {cx: pointX, cy: pointY, r: 5, fill: colourOf('MTE2')}),
    chartText(pointX + (labelLeft ? -9 : 9), pointY + 4, labelLeft ? 'end' : 'start',
      `this launch: ${label(rate)} G/s`),
    chartText(right - 4, y.place(peak) - 6, 'end', `${label(peak)} G/s; GM ${label(bandwidth)} GB/s`),
    chartText(CHART_WIDTH / 2, bottom + 30, 'middle', `G/s against ${roofline.unit} per byte of GM`));
}

function rooflineSection({launch}) {
  const {roofline} = launch;
  if (!roofline) return null;
  const drawable = [roofline.operations, roofline.bytes, roofline.peakOperations, roofline.peakBytes]
    .every(value => value > 0);
  return halfSection('roofline', 'Roofline',
    html('p', {}, `With ${grouped(roofline.operations)} ${roofline.unit} on ${counted(roofline.bytes, 'byte')} of GM, `,
      `the launch reaches ${percent(roofline.attained)} of the chip's roofline.`),
    drawable && rooflineChart(roofline, (launch.cycles + launch.overhead) / launch.clockMhz));
}
