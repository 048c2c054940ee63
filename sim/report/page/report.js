// Lays out the page for one launch at a time. `report` holds the run, that launch, and the views that others link to.

function showReport(run) {
  const stopped = run.launches.find(launch => !launch.completed);
  const show = launch => {
    showHeader(run, launch, show);
    showLaunch({run, launch});
  };
  show(stopped ?? run.launches[0]);
}

function showHeader(run, launch, show) {
  const title = launch ? launch.kernel : 'No launch';
  document.title = `${title} - ascsim report`;
  const choices = run.launches.map(other => html('option', other === launch ? {selected: ''} : {},
    `launch ${other.number} of ${run.launchCount}: ${other.kernel}, `,
    timeText(other, other.cycles + other.overhead)));
  const chooser = html('select', {
    id: 'launch', 'aria-label': 'Launch', onchange: event => show(run.launches[event.target.selectedIndex]),
  }, choices);
  const deduced = launch?.deducedType && `kernel type ${launch.deducedType} (deduced)`;
  const facts = [run.chip, launch && counted(launch.blocks, 'block'), deduced, `ascsim ${run.version}`].filter(Boolean);
  document.getElementById('header').replaceChildren(
    html('h1', {}, title),
    html('span', {class: `status ${run.status === 'ok' ? 'good' : 'error'}`}, run.status),
    faint(facts.join(' · ')),
    run.launchCount > 1 ? chooser : '');
}

function showLaunch(report) {
  report.source = new SourceView(report);
  report.timeline = report.launch?.cores[0]?.timeline.until > 0 ? new TimelineView(report) : null;
  const sections = [verdictSection(report), report.timeline?.section, report.source.section];
  if (report.launch) sections.push(memorySection(report), balanceSection(report), rooflineSection(report));
  document.getElementById('sections').replaceChildren(...sections.filter(Boolean));
  report.timeline?.draw();
  report.source.revealFirst();
}
