// The map of each local memory: the buffers from InitBuffer, and the ranges that were placed by address.

const bufferOwner = buffer => (buffer.placed ? 'placed' : buffer.queue > 0 ? `queue ${buffer.queue}` : 'TBuf');

function bufferColour(buffer) {
  if (buffer.queue > 0) return colourOf(PIPES[1 + (buffer.queue + 2) % (PIPES.length - 1)]);
  return colourOf(buffer.placed ? 'MTE1' : 'SCALAR');
}

function memoryMap(report, space, buffers) {
  const laneHeight = 28;
  const {capacity} = buffers[0];
  // Buffers share addresses where a TPipe or a pool was reset.
  const spans = [...buffers].sort((a, b) => a.begin - b.begin)
    .map(buffer => ({buffer, start: buffer.begin, end: buffer.begin + buffer.size}));
  const height = assignLanes(spans) * laneHeight;
  const boxes = spans.map(({buffer, lane}) => html('div', {
    style: `left: ${100 * buffer.begin / capacity}%; width: ${100 * buffer.size / capacity}%; ` +
      `top: ${lane * laneHeight}px; line-height: ${laneHeight}px; background: ${bufferColour(buffer)}`,
    title: `${bufferOwner(buffer)}: ${sizeText(buffer.size)} at ${buffer.begin}`,
    onclick: () => buffer.at && report.navigation.openLine(buffer.at),
  }, html('span', {}, bufferOwner(buffer))));
  const calls = groupBy(buffers, buffer => [bufferOwner(buffer), buffer.at, buffer.size].join());
  const rows = [...calls.values()].map(([first, ...others]) => html('tr', {},
    html('td', {class: 'owner'}, html('span', {style: `color: ${bufferColour(first)}`}, '■ '), bufferOwner(first)),
    numberCell(`${1 + others.length} × ${sizeText(first.size)}`),
    numberCell(`at 0x${first.begin.toString(16)}`),
    html('td', {}, placeLink(report, first.at)),
    html('td', {}, first.at && html('pre', {}, sourceText(report, first.at)))));

  let [used, coveredTo] = [0, 0];
  for (const {start, end} of spans) {
    used += Math.max(0, end - Math.max(start, coveredTo));
    coveredTo = Math.max(coveredTo, end);
  }
  return [
    html('h3', {}, `${space}: ${sizeText(used)} of ${sizeText(capacity)} (${percent(used / capacity)})`),
    html('div', {class: 'map', role: 'img', 'aria-label': `Map of ${space}`, style: `height: ${height}px`}, boxes),
    html('table', {class: 'stacks'}, rows),
  ];
}

function memorySection(report) {
  const {buffers} = report.launch;
  const maps = [...groupBy(buffers, buffer => buffer.space)].map(([space, own]) => memoryMap(report, space, own));
  return section('memory', 'Buffers',
    buffers.some(buffer => buffer.placed) && html('p', {class: 'faint'},
      'A placed range has no InitBuffer: the kernel or a library call, such as the Matmul object, chose its address. ',
      'It covers the bytes that instructions accessed, and links to the first line that used it.'),
    maps.length > 0 ? maps : faint('The kernel used no local memory.'));
}
