// The zoomable timeline: a row for each pipe of a core, or of a cube core and its vector cores.
// A long run has slices only for its start; after them a row shows how busy the pipe was in each stretch.

const LABEL_WIDTH = 96;
const AXIS_HEIGHT = 22;
const SLICE_FIELDS = 5;
const SLICES_AT_FIRST = 600;
const NARROWEST_VIEW = 20;
const CLOSE_STRETCH_PIXELS = 60;

function slicesByPipe(launch, core) {
  const flat = core.timeline.slices;
  const pipes = PIPES.map(() => []);
  for (let i = 0; i < flat.length; i += SLICE_FIELDS) {
    const [start, length, index, wait, slot] = flat.slice(i, i + SLICE_FIELDS);
    const line = launch.lines[index];
    pipes[line.pipe].push({start, end: start + length, line, wait: wait === 1, slot});
  }
  return pipes;
}

const sliceName = slice => (slice.wait ? 'wait' : slice.line.name || 'scalar');

class TimelineView {
  constructor(report) {
    this.report = report;
    this.launch = report.launch;
    this.detail = html('div', {id: 'slice'});
    this.remark = html('p', {class: 'faint'});
    this.canvas = html('canvas', {
      tabindex: 0, role: 'img', 'aria-label': 'Timeline of the pipes',
      onwheel: event => this.onWheel(event),
      onpointerdown: event => { this.drag = {x: event.clientX, start: this.start, moved: false}; },
      onpointermove: event => this.onMove(event),
      onclick: event => this.onClick(event),
      onkeydown: event => this.onKey(event),
    });
    this.chooser = html('select', {'aria-label': 'Core', onchange: event => this.showCore(event.target.selectedIndex)},
      this.launch.cores.map(core => html('option', {}, core.name)));
    this.section = section('timeline', 'Timeline',
      html('div', {class: 'controls'}, this.chooser,
        html('button', {id: 'zoom-in', onclick: () => this.zoom(0.5)}, 'Zoom in'),
        html('button', {id: 'zoom-out', onclick: () => this.zoom(2)}, 'Zoom out'),
        html('button', {id: 'zoom-all', onclick: () => this.setView(0, Infinity)}, 'Whole run'),
        faint('Scroll to zoom, drag to pan. Darker slices work on a queue\'s second buffer; thin lines are waits.')),
      this.remark, this.canvas, this.detail);
    new ResizeObserver(() => this.draw()).observe(this.section);
    this.showCore(0);
  }

  showCore(index) {
    const {cores} = this.launch;
    const groupOf = core => core.name.split('.')[0];
    const mixed = cores.some(core => core.cube !== cores[0].cube);
    const shown = mixed ? cores.filter(core => groupOf(core) === groupOf(cores[index])) : [cores[index]];
    this.chooser.selectedIndex = index;
    this.layOut(shown.sort((a, b) => b.cube - a.cube));
    this.select(null);

    const cut = Math.min(...shown.map(core => (core.timeline.bin > 0 ? core.timeline.until : Infinity)));
    this.remark.textContent = cut === Infinity ? '' : `Slices are kept for the first ${timeText(this.launch, cut)}. ` +
      'After that, and from far away, the height of a pale band shows how busy its pipe is.';
    const starts = this.rows.flatMap(row => row.slices.map(slice => slice.start)).sort((a, b) => a - b);
    this.setView(0, starts[SLICES_AT_FIRST] ?? cut);
  }

  layOut(cores) {
    this.rows = [];
    let top = AXIS_HEIGHT;
    for (const core of cores) {
      const slices = slicesByPipe(this.launch, core);
      for (const pipe of core.pipes) {
        const heading = cores.length > 1 && pipe === core.pipes[0] ? core.name : null;
        if (heading) top += 20;
        const lanes = assignLanes(slices[pipe]);
        const laneHeight = Math.max(3, Math.min(22, Math.floor(88 / lanes)));
        this.rows.push({core, pipe, heading, slices: slices[pipe], top, laneHeight, height: lanes * laneHeight});
        top += lanes * laneHeight + 8;
      }
    }
    this.height = top;
  }

  setView(start, span) {
    const total = Math.max(this.launch.cycles, 1);
    this.span = Math.min(Math.max(span, NARROWEST_VIEW), total);
    this.start = Math.min(Math.max(start, 0), total - this.span);
    Object.assign(this.canvas.dataset, {start: this.start, span: this.span});
    this.draw();
  }

  zoom(factor, around = this.start + this.span / 2) {
    const span = Math.max(this.span * factor, NARROWEST_VIEW);
    this.setView(around - (around - this.start) * span / this.span, span);
  }

  get pixelsPerCycle() { return (this.canvas.clientWidth - LABEL_WIDTH) / this.span; }
  xOf(time) { return LABEL_WIDTH + (time - this.start) * this.scale; }
  timeAt(event) {
    return this.start + (event.clientX - this.canvas.getBoundingClientRect().left - LABEL_WIDTH) / this.pixelsPerCycle;
  }

  /** The slice under the pointer, or else one within two pixels of it. */
  sliceAt(event) {
    const y = event.clientY - this.canvas.getBoundingClientRect().top;
    const row = this.rows.find(other => y >= other.top && y < other.top + other.height);
    const time = this.timeAt(event);
    if (!row || time < this.start) return null;
    const lane = Math.floor((y - row.top) / row.laneHeight);
    const within = slack => row.slices.find(slice =>
      slice.lane === lane && slice.start - slack <= time && time < slice.end + slack);
    return within(0) ?? within(2 / this.pixelsPerCycle) ?? null;
  }

  onWheel(event) {
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.setView(this.start + event.deltaX / this.pixelsPerCycle, this.span);
    } else {
      this.zoom(event.deltaY > 0 ? 1.25 : 0.8, Math.max(this.timeAt(event), this.start));
    }
  }

  onMove(event) {
    if (this.drag && event.buttons === 1) {
      const distance = event.clientX - this.drag.x;
      this.drag.moved ||= Math.abs(distance) > 3;
      if (this.drag.moved) this.setView(this.drag.start - distance / this.pixelsPerCycle, this.span);
      return;
    }
    const slice = this.sliceAt(event);
    this.canvas.title = slice ? `${sliceName(slice)}, ${counted(slice.end - slice.start, 'cycle')}` : '';
  }

  onClick(event) {
    if (!this.drag?.moved) this.select(this.sliceAt(event));
    this.drag = null;
  }

  onKey(event) {
    const pan = share => this.setView(this.start + share * this.span, this.span);
    const action = {
      '+': () => this.zoom(0.5), '-': () => this.zoom(2), ArrowLeft: () => pan(-0.2), ArrowRight: () => pan(0.2),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  }

  select(slice) {
    this.selected = slice;
    this.detail.replaceChildren(slice ? this.describe(slice) : faint('Click a slice to see its line.'));
    if (!slice) return;
    if (slice.line.at) this.report.source.reveal(slice.line.at, false);
    this.draw();
  }

  describe(slice) {
    const {at, pipe} = slice.line;
    const cycles = slice.end - slice.start;
    const buffer = slice.slot > 0 ? `, buffer ${slice.slot} of its queue` : '';
    return html('div', {},
      html('b', {}, sliceName(slice)),
      ` on ${PIPES[pipe]}: ${counted(cycles, 'cycle')} (${timeText(this.launch, cycles)}) from `,
      `${timeText(this.launch, slice.start)}${buffer}`,
      at && html('pre', {}, placeLink(this.report, at), '  ', sourceText(this.report, at)));
  }

  draw() {
    const width = this.canvas.clientWidth;
    if (width <= LABEL_WIDTH) return;
    const ratio = window.devicePixelRatio;
    this.canvas.style.height = `${this.height}px`;
    this.canvas.width = width * ratio;
    this.canvas.height = this.height * ratio;
    this.scale = this.pixelsPerCycle;
    const theme = getComputedStyle(this.canvas);
    const colour = name => theme.getPropertyValue(`--${name}`);
    const pen = this.canvas.getContext('2d');
    pen.scale(ratio, ratio);
    pen.font = '11px system-ui, sans-serif';
    pen.textBaseline = 'middle';

    this.drawAxis(pen, colour);
    for (const row of this.rows) {
      pen.fillStyle = colour('text');
      pen.fillText(PIPES[row.pipe], 8, row.top + Math.min(row.height, 22) / 2);
      if (row.heading) pen.fillText(row.heading, 0, row.top - 10);
      // From far away, slices narrower than a pixel would make every pipe look busy.
      const {bin, until} = row.core.timeline;
      const close = bin === 0 || bin * this.scale >= CLOSE_STRETCH_PIXELS || this.start + this.span <= until;
      this.drawStretches(pen, row, colour, close ? until : 0);
      if (close) this.drawSlices(pen, row, colour);
    }
  }

  drawAxis(pen, colour) {
    const wanted = 110 / this.scale / this.launch.clockMhz;
    const power = Math.floor(Math.log10(wanted));
    const step = [1, 2, 5, 10].map(digit => digit * 10 ** power).find(size => size >= wanted);
    const cyclesPerStep = step * this.launch.clockMhz;
    for (let tick = Math.ceil(this.start / cyclesPerStep); tick * cyclesPerStep <= this.start + this.span; ++tick) {
      const x = Math.round(this.xOf(tick * cyclesPerStep));
      pen.fillStyle = colour('rule');
      pen.fillRect(x, 0, 1, this.height);
      pen.fillStyle = colour('faint');
      pen.fillText(`${Number((tick * step).toFixed(Math.max(0, -power)))} µs`, x + 4, 8);
    }
  }

  drawStretches(pen, row, colour, from) {
    const {bin, busy} = row.core.timeline;
    pen.fillStyle = colour(PIPES[row.pipe]);
    pen.globalAlpha = 0.45;
    busy[row.pipe].forEach((cycles, index) => {
      const end = Math.min((index + 1) * bin, row.core.finish);
      const left = Math.round(Math.max(this.xOf(Math.max(index * bin, from)), LABEL_WIDTH));
      const right = Math.round(Math.min(this.xOf(end), this.canvas.width));
      const height = row.height * cycles / (end - index * bin);
      if (right > left) pen.fillRect(left, row.top + row.height - height, right - left, height);
    });
    pen.globalAlpha = 1;
  }

  drawSlices(pen, row, colour) {
    const [fill, idle, outline] = [PIPES[row.pipe], 'faint', 'text'].map(colour);
    const height = row.laneHeight - 1;
    const edge = this.xOf(this.start + this.span);
    for (const slice of row.slices) {
      if (slice.end <= this.start || slice.start >= this.start + this.span) continue;
      const left = Math.max(this.xOf(slice.start), LABEL_WIDTH);
      const full = Math.min(this.xOf(slice.end), edge) - left;
      const width = full > 3 ? full - 1 : Math.max(full, 0.5);
      const top = row.top + slice.lane * row.laneHeight;
      if (slice.wait) {
        pen.fillStyle = idle;
        pen.fillRect(left, top + Math.floor(height / 2), width, 1);
      } else {
        this.drawWork(pen, slice, fill, [left, top, width, height]);
      }
      if (slice === this.selected) {
        pen.strokeStyle = outline;
        pen.lineWidth = 2;
        pen.strokeRect(left, top, width, height);
      }
    }
  }

  drawWork(pen, slice, fill, [left, top, width, height]) {
    pen.fillStyle = fill;
    pen.fillRect(left, top, width, height);
    if (slice.slot > 0 && slice.slot % 2 === 0) {
      pen.fillStyle = 'rgb(0 0 0 / 35%)';
      pen.fillRect(left, top, width, height);
    }
    if (height >= 12 && width > 24 && pen.measureText(sliceName(slice)).width + 6 < width) {
      pen.fillStyle = '#fff';
      pen.fillText(sliceName(slice), left + 3, top + height / 2 + 1);
    }
  }
}
