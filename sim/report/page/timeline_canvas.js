// Draws a TimelineView. A long run has slices only for its start; after them a row shows how busy its pipe was.

const LABEL_WIDTH = 64;
const AXIS_HEIGHT = 22;
const CLOSE_STRETCH_PIXELS = 60;

class TimelineDrawing {
  constructor(view) {
    const {canvas} = view;
    const ratio = window.devicePixelRatio;
    this.view = view;
    this.width = canvas.clientWidth;
    this.scale = view.pixelsPerCycle;
    canvas.style.height = `${view.height}px`;
    canvas.width = this.width * ratio;
    canvas.height = view.height * ratio;
    this.theme = getComputedStyle(canvas);
    this.pen = canvas.getContext('2d');
    this.pen.scale(ratio, ratio);
    this.pen.font = '11px system-ui, sans-serif';
    this.pen.textBaseline = 'middle';
  }

  colour(name) { return this.theme.getPropertyValue(`--${name}`); }
  xOf(time) { return LABEL_WIDTH + (time - this.view.start) * this.scale; }

  draw() {
    const {pen, view} = this;
    this.drawAxis();
    for (const row of view.rows) {
      pen.fillStyle = this.colour('text');
      pen.fillText(PIPES[row.pipe], 8, row.top + Math.min(row.height, 22) / 2);
      if (row.heading) pen.fillText(row.heading, 0, row.top - 10);
      // From far away, slices narrower than a pixel would make every pipe look busy.
      const {bin, until} = row.core.timeline;
      const close = bin === 0 || bin * this.scale >= CLOSE_STRETCH_PIXELS || view.start + view.span <= until;
      this.drawStretches(row, close ? until : 0);
      this.drawSlices(row, close ? row.slices : row.slices.filter(slice => slice.hung || slice === view.selected));
    }
  }

  drawAxis() {
    const {pen} = this;
    const {start, span, height, launch} = this.view;
    const wanted = Math.min(110, this.width / 5) / this.scale / launch.clockMhz;
    const power = Math.floor(Math.log10(wanted));
    const step = [1, 2, 5, 10].map(digit => digit * 10 ** power).find(size => size >= wanted);
    const cyclesPerStep = step * launch.clockMhz;
    for (let tick = Math.ceil(start / cyclesPerStep); tick * cyclesPerStep <= start + span; ++tick) {
      const x = Math.round(this.xOf(tick * cyclesPerStep));
      const label = `${Number((tick * step).toFixed(Math.max(0, -power)))} µs`;
      pen.fillStyle = this.colour('rule');
      pen.fillRect(x, 0, 1, height);
      pen.fillStyle = this.colour('faint');
      if (x + 4 + pen.measureText(label).width <= this.width) pen.fillText(label, x + 4, 8);
    }
  }

  drawStretches(row, from) {
    const {pen} = this;
    const {bin, busy} = row.core.timeline;
    pen.fillStyle = this.colour(PIPES[row.pipe]);
    pen.globalAlpha = 0.45;
    busy[row.pipe].forEach((cycles, index) => {
      const end = Math.min((index + 1) * bin, row.core.finish);
      const left = Math.round(Math.max(this.xOf(Math.max(index * bin, from)), LABEL_WIDTH));
      const right = Math.round(Math.min(this.xOf(end), this.width));
      const height = row.height * cycles / (end - index * bin);
      if (right > left) pen.fillRect(left, row.top + row.height - height, right - left, height);
    });
    pen.globalAlpha = 1;
  }

  drawSlices(row, slices) {
    const {pen} = this;
    const {start, span, selected} = this.view;
    const [fill, idle, outline] = [PIPES[row.pipe], 'faint', 'text'].map(name => this.colour(name));
    const height = row.laneHeight - 1;
    for (const slice of slices) {
      if (slice.end <= start || slice.start >= start + span) continue;
      const left = Math.max(this.xOf(slice.start), LABEL_WIDTH);
      const full = Math.min(this.xOf(slice.end), this.width) - left;
      const width = full > 3 ? full - 1 : Math.max(full, 0.5);
      const top = row.top + slice.lane * row.laneHeight;
      if (slice.hung) {
        this.drawBox(sliceName(slice), this.colour('error'), this.colour('card'), [left, top, width, height]);
      } else if (slice.wait) {
        pen.fillStyle = idle;
        pen.fillRect(left, top + Math.floor(height / 2), width, 1);
      } else {
        const second = slice.slot > 0 && slice.slot % 2 === 0;
        this.drawBox(sliceName(slice), fill, '#fff', [left, top, width, height], second);
      }
      if (slice === selected) {
        pen.strokeStyle = outline;
        pen.lineWidth = 2;
        pen.strokeRect(left, top, width, height);
      }
    }
  }

  drawBox(name, fill, ink, [left, top, width, height], darker = false) {
    const {pen} = this;
    pen.fillStyle = fill;
    pen.fillRect(left, top, width, height);
    if (darker) {
      pen.fillStyle = 'rgb(0 0 0 / 35%)';
      pen.fillRect(left, top, width, height);
    }
    if (height >= 12 && width > 24 && pen.measureText(name).width + 6 < width) {
      pen.fillStyle = ink;
      pen.fillText(name, left + 3, top + height / 2 + 1);
    }
  }
}
