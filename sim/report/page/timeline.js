// The zoomable timeline: a row for each pipe of a core, or of a cube core and its vector cores.

const SLICE_FIELDS = 5;
/** For each core that is shown. */
const SLICES_AT_FIRST = 600;
const NARROWEST_VIEW = 20;
/** After a deadlock the axis goes on by this factor, to give the waits that hang some room. */
const ROOM_FOR_HANGS = 1.2;

/** Each pipe's slices in the order of their starts. A wait that hangs reaches to `extent`. */
function slicesByPipe(launch, core, extent) {
  const flat = core.timeline.slices;
  const pipes = PIPES.map(() => []);
  for (let i = 0; i < flat.length; i += SLICE_FIELDS) {
    const [start, length, index, wait, slot] = flat.slice(i, i + SLICE_FIELDS);
    const line = launch.lines[index];
    pipes[line.pipe].push({start, end: start + length, line, wait: wait === 1, slot});
  }
  for (const {start, line: index} of core.hung) {
    const line = launch.lines[index];
    pipes[line.pipe].push({start, end: extent, line, wait: true, hung: true, slot: 0});
  }
  return pipes.map(slices => slices.sort((a, b) => a.start - b.start));
}

const sliceName = slice => (slice.hung ? 'hangs' : slice.wait ? 'wait' : slice.line.name || 'scalar');

function lengthText(launch, {start, end, hung}) {
  return hung ? 'waits forever' : `${counted(end - start, 'cycle')} (${timeText(launch, end - start)})`;
}

class TimelineView {
  constructor(report) {
    const {launch} = report;
    this.report = report;
    this.launch = launch;
    this.hangs = launch.cores.some(core => core.hung.length > 0);
    this.extent = Math.max(launch.cycles, 1) * (this.hangs ? ROOM_FOR_HANGS : 1);
    this.detail = html('div', {id: 'slice', 'aria-live': 'polite'});
    this.remark = html('p', {class: 'faint'});
    this.canvas = html('canvas', {tabindex: 0, role: 'application', 'aria-label': 'Timeline of the pipes'});
    this.input = new TimelineInput(this);
    this.chooser = html('select', {'aria-label': 'Core', onchange: event => this.showCore(event.target.selectedIndex)},
      launch.cores.map(core => html('option', {}, core.name, core.hung.length > 0 && ' (hangs)')));
    this.section = section('timeline', 'Timeline',
      html('div', {class: 'controls'}, this.chooser,
        html('button', {id: 'zoom-in', onclick: () => this.zoom(0.5)}, 'Zoom in'),
        html('button', {id: 'zoom-out', onclick: () => this.zoom(2)}, 'Zoom out'),
        html('button', {id: 'zoom-all', onclick: () => this.setView(0, Infinity)}, 'Whole run'),
        faint('Hold Ctrl and scroll to zoom, and drag to pan. Darker slices work on a queue\'s second buffer; ' +
          `thin lines are waits${this.hangs ? '; red bars are waits that never end' : ''}.`)),
      this.remark, this.canvas, this.detail);
    new ResizeObserver(() => this.draw()).observe(this.section);

    this.start = 0;
    this.span = this.extent;
    this.showCore(this.firstCore());
    const starts = this.rows.flatMap(row => row.slices.map(slice => slice.start)).sort((a, b) => a - b);
    const cores = new Set(this.rows.map(row => row.core)).size;
    this.setView(0, this.hangs ? Infinity : starts[SLICES_AT_FIRST * cores] ?? this.cut);
  }

  /** The first that hangs where the deadlock's diagnostic points, or hangs at all, or else the first of all. */
  firstCore() {
    const {cores, lines, diagnostics} = this.launch;
    const blamed = String(diagnostics.find(diagnostic => diagnostic.code === 'deadlock')?.locations[0]?.at);
    const core = cores.find(({hung}) => hung.some(wait => String(lines[wait.line].at) === blamed)) ??
      cores.find(({hung}) => hung.length > 0) ?? cores[0];
    return cores.indexOf(core);
  }

  /** The stretch of time stays, so that cores can be compared. */
  showCore(index) {
    const {cores} = this.launch;
    const groupOf = core => core.name.split('.')[0];
    const mixed = cores.some(core => core.cube !== cores[0].cube);
    const shown = mixed ? cores.filter(core => groupOf(core) === groupOf(cores[index])) : [cores[index]];
    this.chooser.selectedIndex = index;
    this.layOut(shown.sort((a, b) => b.cube - a.cube));
    this.cut = Math.min(...shown.map(core => (core.timeline.bin > 0 ? core.timeline.until : Infinity)));
    this.remark.textContent = this.cut === Infinity ? '' :
      `Slices are kept for the first ${timeText(this.launch, this.cut)}. ` +
      'After that time, and when you zoom out, the height of a pale band shows how busy its pipe is.';
    this.select(null);
  }

  layOut(cores) {
    this.rows = [];
    let top = AXIS_HEIGHT;
    for (const core of cores) {
      const byPipe = slicesByPipe(this.launch, core, this.extent);
      for (const pipe of core.pipes) {
        const heading = cores.length > 1 && pipe === core.pipes[0] ? core.name : null;
        if (heading) top += 20;
        const slices = byPipe[pipe];
        const lanes = assignLanes(slices);
        const laneHeight = Math.max(3, Math.min(22, Math.floor(88 / lanes)));
        const row = {core, pipe, heading, slices, top, laneHeight, height: lanes * laneHeight};
        for (const slice of slices) slice.row = row;
        this.rows.push(row);
        top += row.height + 8;
      }
    }
    this.height = top;
  }

  setView(start, span) {
    this.span = Math.min(Math.max(span, NARROWEST_VIEW), this.extent);
    this.start = Math.min(Math.max(start, 0), this.extent - this.span);
    Object.assign(this.canvas.dataset, {start: this.start, span: this.span});
    this.draw();
  }

  zoom(factor, around = this.start + this.span / 2) {
    const span = Math.max(this.span * factor, NARROWEST_VIEW);
    this.setView(around - (around - this.start) * span / this.span, span);
  }

  get pixelsPerCycle() { return (this.canvas.clientWidth - LABEL_WIDTH) / this.span; }
  shows(slice) { return slice.end > this.start && slice.start < this.start + this.span; }

  select(slice) {
    this.selected = slice;
    this.detail.replaceChildren(slice ? this.describe(slice) :
      faint('Click a slice to see its line. The arrow keys select a slice, Enter opens its line, + and - zoom, ' +
        'and Shift with an arrow key pans.'));
    if (slice?.line.at) this.report.source.reveal(slice.line.at);
    this.draw();
  }

  describe(slice) {
    const {at, pipe} = slice.line;
    const buffer = slice.slot > 0 ? `, buffer ${slice.slot} of its queue` : '';
    return html('div', {},
      html('b', {}, sliceName(slice)),
      ` on ${PIPES[pipe]}: ${lengthText(this.launch, slice)} from ${timeText(this.launch, slice.start)}${buffer}`,
      faint(` (${slice.row.core.name})`),
      at && html('pre', {}, placeLink(this.report, at), '  ', sourceText(this.report, at)));
  }

  draw() {
    if (this.canvas.clientWidth > LABEL_WIDTH) new TimelineDrawing(this).draw();
  }
}
