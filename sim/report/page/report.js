// Lays out the page for one launch at a time. `report` holds the run, that launch, and the views that others link to.

/** What a launch that is only listed has in place of its details. */
const NO_DETAILS = {
  cores: [], lines: [], buffers: [], caveats: [], advice: [], pathByResource: [], pathByLine: [],
  range: '', bound: '', verdict: '',
};

function showReport(run) {
  run.launches = run.launches.map(({kernel, details, ...listed}, index) => ({
    ...listed, ...(details ?? NO_DETAILS), index, kernel: run.kernels[kernel], kernelIndex: kernel, diagnostics: [],
  }));
  // With several launches, what belongs to none of them is shown once, above them all.
  const several = run.launches.length > 1;
  run.ownDiagnostics = several ? run.diagnostics.filter(diagnostic => diagnostic.launches.length === 0) : [];
  for (const diagnostic of run.diagnostics) {
    for (const index of several ? diagnostic.launches : [0]) run.launches[index]?.diagnostics.push(diagnostic);
  }

  const reports = new Map();
  let current = null;
  const navigation = new Navigation(run, index => {
    if (!reports.has(index)) reports.set(index, makeReport(run, run.launches[index], navigation));
    if (current === reports.get(index)) return current;
    current = reports.get(index);
    showHeader(run, current.launch);
    list?.mark(current.launch);
    document.getElementById('sections').replaceChildren(...current.sections);
    current.timeline?.draw();
    current.source.revealFirst();
    return current;
  });
  const list = several ? new LaunchList(run, navigation) : null;
  if (list) document.getElementById('header').after(list.section);
  // A canvas keeps the colours that it was drawn in.
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => current.timeline?.draw());
  navigation.start();
}

function showHeader(run, launch) {
  const title = launch ? launch.kernel : 'No launch';
  document.title = `${title} - ascsim report`;
  const deduced = launch?.deducedType && `kernel type ${launch.deducedType} (deduced)`;
  const facts = [run.chip, launch && counted(launch.blocks, 'block'), deduced, `ascsim ${run.version}`].filter(Boolean);
  document.getElementById('header').replaceChildren(
    html('h1', {}, title),
    html('span', {class: `status ${run.status === 'ok' ? 'good' : 'error'}`},
      run.launches.length > 1 && 'program: ', run.status),
    faint(facts.join(' · ')));
}

function makeReport(run, launch, navigation) {
  const report = {run, launch, navigation, diagnostics: launch?.diagnostics ?? run.diagnostics};
  report.source = new SourceView(report);
  report.timeline = launch?.cores[0]?.timeline.until > 0 ? new TimelineView(report) : null;
  const sections = [verdictSection(report), report.timeline?.section, report.source.section];
  if (launch?.cores.length > 0) sections.push(memorySection(report), balanceSection(report), rooflineSection(report));
  report.sections = sections.filter(Boolean);
  return report;
}
