// The user's source with time, diagnostics and advice by line. Stretches without any are folded.

const CONTEXT_LINES = 4;

class SourceView {
  constructor(report) {
    this.report = report;
    this.facts = report.run.files.map(() => new Map());
    this.gather();
    this.files = report.run.files.map((_, index) => index)
      .filter(index => report.run.files[index].lines?.length > 0 && this.facts[index].size > 0);
    this.chooser = html('select', {
      'aria-label': 'File', onchange: event => this.showFile(this.files[event.target.selectedIndex]),
    }, this.files.map(index => html('option', {}, report.run.files[index].name)));
    this.listing = html('div', {class: 'listing'});
    this.section = this.files.length > 0 && section('source', 'Source',
      html('div', {class: 'controls'}, this.chooser,
        report.launch && faint('Times are means over the cores. Waiting is the time that a pipe stood idle there.')),
      this.listing);
  }

  factsAt([file, line]) {
    if (!this.facts[file].has(line)) this.facts[file].set(line, {work: [], path: 0, boxes: []});
    return this.facts[file].get(line);
  }

  gather() {
    const {run, launch} = this.report;
    const attach = (item, box) => item.locations.forEach((location, index) => {
      if (!location.at) return;
      const note = () => html('div', {class: `finding ${item.severity ?? 'good'}`},
        html('b', {}, item.code ?? item.rule), html('span', {}, location.note || 'also here'));
      this.factsAt(location.at).boxes.push(index === 0 ? () => box(this.report, item, false) : note);
    });
    for (const diagnostic of run.diagnostics) attach(diagnostic, diagnosticBox);
    if (!launch) return;
    for (const advice of launch.advice) attach(advice, adviceBox);
    for (const line of launch.lines) if (line.at) this.factsAt(line.at).work.push(line);
    for (const part of launch.pathByLine) if (part.at) this.factsAt(part.at).path += part.share;
    for (const buffer of launch.buffers) if (buffer.at) this.factsAt(buffer.at);
    const everyLine = this.facts.flatMap(lines => [...lines.values()]);
    this.mostBusy = largest(everyLine, facts => sum(facts.work, line => line.busy));
  }

  /** Opens at the first diagnostic, or else at the line that keeps a pipe busiest. */
  revealFirst() {
    const {run, launch} = this.report;
    const busiest = [...(launch?.lines ?? [])].sort((a, b) => b.busy - a.busy);
    const places = [...run.diagnostics.flatMap(diagnostic => diagnostic.locations), ...busiest].map(item => item.at);
    const first = places.find(at => at && this.files.includes(at[0]));
    if (first) this.reveal(first, false);
    else if (this.files.length > 0) this.showFile(this.files[0]);
  }

  reveal([file, line], scrollPage) {
    if (!this.files.includes(file)) return;
    if (file !== this.file) this.showFile(file);
    this.listing.querySelector('.selected')?.classList.remove('selected');
    const row = this.listing.querySelector(`tr[data-line="${line}"]`);
    if (!row) return;
    row.classList.add('selected');
    this.listing.scrollTop = row.offsetTop - this.listing.clientHeight / 2;
    if (scrollPage) this.section.scrollIntoView({block: 'nearest'});
  }

  showFile(file) {
    this.file = file;
    this.chooser.selectedIndex = this.files.indexOf(file);
    const count = this.report.run.files[file].lines.length;
    const rows = [];
    let next = 1;
    for (const line of [...this.facts[file].keys()].filter(line => line <= count).sort((a, b) => a - b)) {
      const from = Math.max(next, line - CONTEXT_LINES);
      const to = Math.min(count, line + CONTEXT_LINES);
      rows.push(this.fold(next, from - 1), this.rows(from, to));
      next = to + 1;
    }
    rows.push(this.fold(next, count));
    const headings = ['', 'busy', 'waiting', this.report.launch?.pathByLine.length > 0 ? 'path' : '', 'line', ''];
    this.listing.replaceChildren(html('table', {},
      html('tr', {}, headings.map(text => html('th', {class: 'number'}, text))), rows));
  }

  fold(from, to) {
    if (to - from < CONTEXT_LINES) return this.rows(from, to);
    const unfold = () => row.replaceWith(fillElement(document.createDocumentFragment(), {}, this.rows(from, to)));
    const row = html('tr', {class: 'fold', onclick: unfold},
      html('td', {colspan: 5}), html('td', {}, `Show lines ${from} to ${to}`));
    return row;
  }

  rows(from, to) {
    return Array.from({length: Math.max(0, to - from + 1)}, (_, offset) => this.row(from + offset));
  }

  row(number) {
    const {run, launch} = this.report;
    const {work, path, boxes} = this.facts[this.file].get(number) ?? {work: [], path: 0, boxes: []};
    const mean = cycles => (cycles > 0 ? timeText(launch, cycles / launch.cores.length) : '');
    const split = work.filter(line => line.busy > 0).map(line => `${PIPES[line.pipe]} ${mean(line.busy)}`).join(', ');
    return [
      html('tr', {'data-line': number},
        html('td', {title: split}, bar(...work.map(line => [line.busy / this.mostBusy, PIPES[line.pipe]]))),
        numberCell(mean(sum(work, line => line.busy))),
        numberCell(mean(sum(work, line => line.waiting))),
        numberCell(path > 0 ? percent(path) : ''),
        html('td', {class: 'number faint'}, number),
        html('td', {class: 'code'}, run.files[this.file].lines[number - 1])),
      boxes.map(box => html('tr', {}, html('td', {colspan: 5}), html('td', {}, box()))),
    ];
  }
}
