// What the pointer and the keyboard do to a TimelineView. What the page or the browser has a use for is left to them.

class TimelineInput {
  constructor(view) {
    this.view = view;
    fillElement(view.canvas, {
      onwheel: event => this.onWheel(event),
      onpointerdown: event => { this.drag = {x: event.clientX, start: view.start, moved: false}; },
      onpointermove: event => this.onMove(event),
      onclick: event => this.onClick(event),
      onkeydown: event => this.onKey(event),
    }, []);
  }

  timeAt(event) {
    const {canvas, start, pixelsPerCycle} = this.view;
    return start + (event.clientX - canvas.getBoundingClientRect().left - LABEL_WIDTH) / pixelsPerCycle;
  }

  /** The slice under the pointer, or else one within two pixels of it. */
  sliceAt(event) {
    const {view} = this;
    const y = event.clientY - view.canvas.getBoundingClientRect().top;
    const row = view.rows.find(other => y >= other.top && y < other.top + other.height);
    const time = this.timeAt(event);
    if (!row || time < view.start) return null;
    const lane = Math.floor((y - row.top) / row.laneHeight);
    const within = slack => row.slices.find(slice =>
      slice.lane === lane && slice.start - slack <= time && time < slice.end + slack);
    return within(0) ?? within(2 / view.pixelsPerCycle) ?? null;
  }

  /** A pinch on a touchpad arrives as the wheel with Ctrl. The wheel alone scrolls the page. */
  onWheel(event) {
    const {view} = this;
    if (event.ctrlKey || event.metaKey) {
      view.zoom(event.deltaY > 0 ? 1.25 : 0.8, Math.max(this.timeAt(event), view.start));
    } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      view.setView(view.start + event.deltaX / view.pixelsPerCycle, view.span);
    } else {
      return;
    }
    event.preventDefault();
  }

  onMove(event) {
    const {view} = this;
    if (this.drag && event.buttons === 1) {
      const distance = event.clientX - this.drag.x;
      this.drag.moved ||= Math.abs(distance) > 3;
      if (this.drag.moved) view.setView(this.drag.start - distance / view.pixelsPerCycle, view.span);
      return;
    }
    const slice = this.sliceAt(event);
    view.canvas.title = slice ? `${sliceName(slice)}, ${lengthText(view.launch, slice)}` : '';
  }

  onClick(event) {
    if (!this.drag?.moved) this.view.select(this.sliceAt(event));
    this.drag = null;
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const {view} = this;
    const sideways = step => () =>
      (event.shiftKey ? view.setView(view.start + step * view.span / 5, view.span) : this.pickAlong(step));
    const around = view.selected && view.shows(view.selected) ? Math.max(view.selected.start, view.start) : undefined;
    const action = {
      '+': () => view.zoom(0.5, around), '=': () => view.zoom(0.5, around), '-': () => view.zoom(2, around),
      ArrowLeft: sideways(-1), ArrowRight: sideways(1),
      ArrowUp: () => this.pickAcross(-1), ArrowDown: () => this.pickAcross(1),
      Home: () => this.pickAlong(-Infinity), End: () => this.pickAlong(Infinity),
      Enter: () => view.selected?.line.at && view.report.navigation.openLine(view.selected.line.at),
      Escape: () => view.select(null),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  get filledRows() { return this.view.rows.filter(row => row.slices.length > 0); }

  /** Selects the slice, and brings it into view. */
  pick(slice) {
    const {view} = this;
    if (!slice) return;
    if (!view.shows(slice)) view.setView(slice.start - view.span / 2, view.span);
    view.select(slice);
  }

  pickNearest(row, time) {
    const distance = slice => Math.max(slice.start - time, time - slice.end + 1, 0);
    this.pick(row?.slices.reduce((best, slice) => (distance(slice) < distance(best) ? slice : best)));
  }

  pickAlong(step) {
    const {selected, start} = this.view;
    if (!selected) return this.pickNearest(this.filledRows[0], start);
    const {slices} = selected.row;
    return this.pick(slices[Math.min(Math.max(slices.indexOf(selected) + step, 0), slices.length - 1)]);
  }

  pickAcross(step) {
    const {selected, start} = this.view;
    const rows = this.filledRows;
    this.pickNearest(rows[selected ? rows.indexOf(selected.row) + step : 0], Math.max(selected?.start ?? 0, start));
  }
}
