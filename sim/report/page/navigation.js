// Moves between launches and source lines. Each move is an entry of the browser's history, so Back undoes it.

class Navigation {
  /** `showLaunch(index)` puts that launch on the page, and returns its report. */
  constructor(run, showLaunch) {
    this.run = run;
    this.showLaunch = showLaunch;
    /** By the depth of a history entry: what had the focus when the reader left it. */
    this.focusAt = [];
  }

  start() {
    addEventListener('popstate', event => this.restore(event.state));
    this.restore(history.state);
  }

  /** The launch that the address names, or else the first that has an error. */
  firstLaunch() {
    const {launches} = this.run;
    const named = launches[Number(/^#launch=(\d+)$/.exec(location.hash)?.[1]) - 1];
    return (named ?? launches.find(launch => !launch.completed || launch.diagnostics.some(isError)))?.index ?? 0;
  }

  restore(state) {
    this.state = state?.launch < this.run.launches.length ? state : {launch: this.firstLaunch(), depth: 0};
    const report = this.showLaunch(this.state.launch);
    if (this.state.at) report.source.reveal(this.state.at);
    this.focusAt[this.state.depth]?.focus({preventScroll: true});
  }

  push(state) {
    this.focusAt[this.state.depth] = document.activeElement;
    this.state = {...state, depth: this.state.depth + 1};
    this.focusAt.length = this.state.depth;
    try {
      history.pushState(this.state, '', this.run.launches.length > 1 ? `#launch=${state.launch + 1}` : undefined);
    } catch {
      // A sandboxed frame has no history, and the page works without one.
    }
  }

  openLaunch(index) {
    if (index === this.state.launch || !this.run.launches[index]) return;
    this.push({launch: index});
    this.showLaunch(index);
  }

  openLine(at) {
    this.push({launch: this.state.launch, at});
    this.showLaunch(this.state.launch).source.visit(at);
  }
}
