// A program's launches: totals by kernel, and a list from which each one opens. It stays while the launches change.

const LAUNCHES_PER_PAGE = 100;

const durationOf = launch => launch.cycles + launch.overhead;
const slowestOf = launches => launches.reduce((worst, launch) =>
  (durationOf(launch) > durationOf(worst) ? launch : worst));

class LaunchList {
  constructor(run, navigation) {
    const {launches} = run;
    this.launches = launches;
    this.navigation = navigation;
    this.slowest = slowestOf(launches);
    const step = distance => () => navigation.openLaunch(this.current.index + distance);
    this.number = html('input', {
      id: 'launch', type: 'number', min: 1, max: launches.length,
      onchange: () => {
        navigation.openLaunch(Math.min(Math.max(Math.round(this.number.value), 1), launches.length) - 1);
        this.number.value = this.current.index + 1;
      },
    });
    this.list = html('div', {class: 'launch-list'});
    const whole = {run, navigation};
    this.section = section('launches', `${grouped(launches.length)} launches, ${this.totalText(launches)} in all`,
      html('div', {class: 'columns'}, this.totals(), html('div', {},
        html('div', {class: 'controls'},
          html('button', {id: 'previous-launch', onclick: step(-1)}, 'Previous'),
          html('label', {}, 'Launch ', this.number),
          html('button', {id: 'next-launch', onclick: step(1)}, 'Next')),
        this.list)),
      run.ownDiagnostics.length > 0 && html('h3', {}, 'Outside the launches'),
      run.ownDiagnostics.map(diagnostic => diagnosticBox(whole, diagnostic, true)));
  }

  totalText(launches) { return timeText(launches[0], sum(launches, durationOf)); }

  link(launch, text = `launch ${launch.index + 1}`) {
    return html('button', {class: 'place', onclick: () => this.navigation.openLaunch(launch.index)}, text);
  }

  totals() {
    // Two instances of a template may have the same shortened name.
    const rows = [...groupBy(this.launches, launch => launch.kernelIndex).values()].map(launches => {
      const faulty = launches.find(launch => launch.diagnostics.some(isError));
      return html('tr', {}, html('td', {class: 'name'}, launches[0].kernel), numberCell(grouped(launches.length)),
        numberCell(this.totalText(launches)), html('td', {}, this.link(slowestOf(launches))),
        html('td', {}, faulty && this.link(faulty)));
    });
    return html('div', {class: 'wide'}, html('table', {id: 'totals'},
      headingRow('kernel', 'launches', 'total', 'slowest', 'first error'), rows));
  }

  row(launch) {
    const codes = new Map(launch.diagnostics.map(({code, severity}) => [`${severity} ${code}`, {code, severity}]));
    return html('tr', {},
      html('td', {class: 'name'}, this.link(launch, `${launch.index + 1}: ${launch.kernel}`)),
      numberCell(launch.completed ? timeText(launch, durationOf(launch)) : 'stopped'),
      html('td', {}, [...codes.values()].map(({code, severity}) => html('span', {class: severity}, code, ' ')),
        launch === this.slowest && faint('slowest')));
  }

  /** The list holds the page of launches that has this one. */
  mark(launch) {
    this.current = launch;
    this.number.value = launch.index + 1;
    const first = launch.index - launch.index % LAUNCHES_PER_PAGE;
    if (first !== this.first) {
      this.first = first;
      this.rows = this.launches.slice(first, first + LAUNCHES_PER_PAGE).map(other => this.row(other));
      const [before, after] = [this.launches[first - 1], this.launches[first + LAUNCHES_PER_PAGE]];
      const hadFocus = this.list.contains(document.activeElement);
      this.list.replaceChildren(html('div', {}, before && this.link(before, 'Earlier launches'),
        html('table', {}, this.rows), after && this.link(after, 'Later launches')));
      if (hadFocus) this.rows[launch.index - first].querySelector('button').focus();
    }
    this.list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const row = this.rows[launch.index - first];
    row.setAttribute('aria-current', 'true');
    const above = row.getBoundingClientRect().top - this.list.getBoundingClientRect().top;
    if (above < 0 || above + row.offsetHeight > this.list.clientHeight) {
      this.list.scrollTop += above - this.list.clientHeight / 2;
    }
  }
}
