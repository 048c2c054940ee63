// The user's source with time, diagnostics and advice by line. Stretches without any are folded.

const CONTEXT_LINES = 4;
const NO_FACTS = {work: [], path: 0, boxes: []};

/** One pipe's `busy` or `waiting` cycles at a line, as a mean over the cores of that kind which run the line. */
const meanOf = (line, kind, field) => line[kind][field] / (line[kind].cores || 1);

class SourceView {
  constructor(report) {
    this.report = report;
    this.facts = report.run.files.map(() => new Map());
    this.kinds = [...new Set(report.launch?.cores.map(core => (core.cube ? 'cube' : 'vector')))].sort();
    this.gather();
    this.files = report.run.files.map((_, index) => index)
      .filter(index => report.run.files[index].lines?.length > 0 && this.facts[index].size > 0);
    this.chooser = html('select', {
      'aria-label': 'File', onchange: event => this.showFile(this.files[event.target.selectedIndex]),
    }, this.files.map(index => html('option', {}, report.run.files[index].name)));
    this.listing = html('div', {class: 'listing', tabindex: 0, role: 'region', 'aria-label': 'Source lines'});
    this.section = this.files.length > 0 && section('source', 'Source',
      html('div', {class: 'controls'}, this.chooser, this.kinds.length > 0 &&
        faint('Times are averaged over the cores that run the line, and summed over the pipes. ' +
          'Waiting is the time that a pipe was idle there.')),
      this.listing);
  }

  factsAt([file, line]) {
    if (!this.facts[file].has(line)) this.facts[file].set(line, structuredClone(NO_FACTS));
    return this.facts[file].get(line);
  }

  gather() {
    const {run, launch, diagnostics} = this.report;
    const attach = (item, box) => item.locations.forEach((location, index) => {
      if (!location.at) return;
      const note = () => html('div', {class: `finding ${item.severity ?? 'good'}`},
        html('b', {}, item.code ?? item.rule), html('span', {}, location.note || 'also here'));
      this.factsAt(location.at).boxes.push(index === 0 ? () => box(this.report, item, false) : note);
    });
    for (const diagnostic of [...diagnostics, ...run.ownDiagnostics]) attach(diagnostic, diagnosticBox);
    if (!launch) return;
    for (const advice of launch.advice) attach(advice, adviceBox);
    for (const line of launch.lines) if (line.at) this.factsAt(line.at).work.push(line);
    for (const part of launch.pathByLine) if (part.at) this.factsAt(part.at).path += part.share;
    for (const buffer of launch.buffers) if (buffer.at) this.factsAt(buffer.at);
    const everyLine = this.facts.flatMap(lines => [...lines.values()]);
    this.mostBusy = largest(everyLine, facts => sum(facts.work, line => this.busyOf(line)));
  }

  busyOf(line) { return largest(this.kinds, kind => meanOf(line, kind, 'busy')); }

  /** Opens where it was, at the first diagnostic, or else at the line that keeps a pipe busiest. */
  revealFirst() {
    const {launch, diagnostics} = this.report;
    const busiest = [...(launch?.lines ?? [])].sort((a, b) => this.busyOf(b) - this.busyOf(a));
    const places = [...diagnostics.flatMap(diagnostic => diagnostic.locations), ...busiest].map(item => item.at);
    const first = [this.at, ...places].find(at => at && this.files.includes(at[0]));
    if (first) this.reveal(first);
    else if (this.files.length > 0) this.showFile(this.files[0]);
  }

  /** Marks the line and scrolls the listing to it, but not the page. Returns its row, if it has one. */
  reveal([file, line]) {
    if (!this.files.includes(file)) return null;
    if (file !== this.file) this.showFile(file);
    this.listing.querySelector('.selected')?.classList.remove('selected');
    const row = this.listing.querySelector(`tr[data-line="${line}"]`);
    if (!row) return null;
    this.at = [file, line];
    row.classList.add('selected');
    this.listing.scrollTop += row.getBoundingClientRect().top - this.listing.getBoundingClientRect().top -
      this.listing.clientHeight / 3;
    return row;
  }

  /** Takes the reader there, with the focus. */
  visit(at) {
    const row = this.reveal(at);
    if (!row) return;
    this.listing.scrollIntoView({block: 'nearest'});
    row.focus();
  }

  showFile(file) {
    this.file = file;
    this.chooser.selectedIndex = this.files.indexOf(file);
    const count = this.report.run.files[file].lines.length;
    this.columns = this.figureColumns();
    const rows = [];
    let next = 1;
    for (const line of [...this.facts[file].keys()].filter(line => line <= count).sort((a, b) => a - b)) {
      const from = Math.max(next, line - CONTEXT_LINES);
      const to = Math.min(count, line + CONTEXT_LINES);
      rows.push(this.fold(next, from - 1), this.rows(from, to));
      next = to + 1;
    }
    rows.push(this.fold(next, count));
    const headings = ['', ...this.columns.map(column => column.name), 'line', ''];
    this.listing.replaceChildren(html('table', {},
      html('tr', {class: 'headings'}, headings.map(text => html('th', {class: 'number'}, text))), rows));
  }

  timeText(cycles) { return cycles > 0 ? timeText(this.report.launch, cycles) : ''; }

  /** A mixed kernel has the times of its two kinds of core side by side. */
  figureColumns() {
    const columns = this.kinds.flatMap(kind => ['busy', 'waiting'].map(field => ({
      name: this.kinds.length > 1 ? `${kind} ${field}` : field,
      text: ({work}) => this.timeText(sum(work, line => meanOf(line, kind, field))),
    })));
    const path = {name: 'path', text: facts => (facts.path > 0 ? percent(facts.path) : '')};
    return this.report.launch?.pathByLine.length > 0 ? [...columns, path] : columns;
  }

  /** A row whose one cell stands under the code. */
  asideRow(attributes, ...content) {
    return html('tr', attributes,
      html('td', {colspan: this.columns.length + 2}), html('td', {class: 'aside'}, content));
  }

  fold(from, to) {
    if (to - from < CONTEXT_LINES) return this.rows(from, to);
    const unfold = () => {
      const rows = fillElement(document.createDocumentFragment(), {}, this.rows(from, to));
      const first = rows.firstChild;
      row.replaceWith(rows);
      first.focus({preventScroll: true});
    };
    const row = this.asideRow({class: 'fold', onclick: unfold},
      html('button', {class: 'place'}, `Show lines ${from} to ${to}`));
    return row;
  }

  rows(from, to) {
    return Array.from({length: Math.max(0, to - from + 1)}, (_, offset) => this.row(from + offset));
  }

  /** Each pipe's part of a line's busy time. */
  split(work, kind) {
    const busy = work.filter(line => line[kind].busy > 0);
    const parts = busy.map(line => `${PIPES[line.pipe]} ${this.timeText(meanOf(line, kind, 'busy'))}`);
    return {
      pipes: busy.length,
      text: busy.length > 0 ? `Mean of ${counted(busy[0][kind].cores, `${kind} core`)}: ${parts.join(', ')}` : '',
    };
  }

  row(number) {
    const facts = this.facts[this.file].get(number) ?? NO_FACTS;
    const splits = this.kinds.map(kind => this.split(facts.work, kind));
    const title = splits.map(split => split.text).filter(Boolean).join('\n');
    return [
      html('tr', {'data-line': number, tabindex: -1},
        html('td', {class: 'share', title},
          bar(...facts.work.map(line => [this.busyOf(line) / this.mostBusy, PIPES[line.pipe]]))),
        this.columns.map(({name, text}) =>
          html('td', {class: 'number figure', 'data-name': name}, text(facts) || null)),
        html('td', {class: 'number faint line'}, number),
        html('td', {class: 'code'}, this.report.run.files[this.file].lines[number - 1])),
      // Most calls use the scalar unit and one pipe. A library call's sum over more of them needs its parts.
      splits.filter(split => split.pipes > 2).map(split => this.asideRow({class: 'split faint'}, split.text)),
      facts.boxes.map(box => this.asideRow({}, box())),
    ];
  }
}
