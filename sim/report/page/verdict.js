// The top of the page: the headline figures, what is wrong, what limits the kernel and what to change.

function diagnosticBox(report, diagnostic, withPlaces) {
  const [headline, ...details] = diagnostic.message.split('\n');
  const spread = diagnostic.launches.length > 1 ? ` in ${grouped(diagnostic.launches.length)} launches` : '';
  const places = diagnostic.locations.filter(location => location.at).map(location =>
    html('div', {}, placeLink(report, location.at), ' ', location.note));
  return html('div', {class: `finding ${diagnostic.severity}`},
    html('b', {}, `${diagnostic.severity}[${diagnostic.code}]`),
    html('span', {}, headline, diagnostic.count > 1 && faint(` (${counted(diagnostic.count, 'time')}${spread})`)),
    withPlaces && [details.length > 0 && html('pre', {}, details.join('\n')), places],
    diagnostic.hint !== '' && html('div', {}, faint('Hint: '), diagnostic.hint));
}

function adviceBox(report, advice, withPlaces) {
  return html('div', {class: 'finding good'},
    html('b', {}, `${advice.rule}: saves about ${Math.round(100 * advice.gain)}%`),
    advice.estimated && faint('(estimated) '),
    withPlaces && advice.locations.map(location => [placeLink(report, location.at), ' ']),
    html('div', {}, advice.message));
}

function outputFigure(outputs) {
  const checked = outputs.filter(output => output.checked);
  const wrong = sum(checked, output => output.mismatches);
  if (checked.length === 0) return [faint('not checked'), 'values'];
  const names = checked.map(output => output.name).join(', ');
  if (wrong === 0) return [html('span', {class: 'good'}, 'right'), `values of ${names}`];
  const total = counted(sum(checked, output => output.elements), 'value');
  return [html('span', {class: 'error'}, `${grouped(wrong)} wrong`), `of ${total} of ${names}`];
}

function headlineFigures({run, launch}) {
  const {cores} = launch;
  const instructions = sum(cores, core => sum(core.usage, pipe => pipe.instructions));
  const figures = [
    launch.completed ? [timeText(launch, launch.cycles + launch.overhead), 'with the launch overhead']
      : [html('span', {class: 'error'}, 'stopped'), 'the figures stop at the error'],
    launch.range !== '' && [`${launch.range} µs`, 'expected on the chip (80% interval)'],
    [grouped(launch.cycles), 'cycles'],
    cores.length > 0 && [grouped(instructions), `instructions on ${counted(cores.length, 'core')}`],
    cores.length > 0 &&
      [percent(sum(cores, core => core.overlap) / sum(cores, core => core.time)), 'compute overlaps transfers'],
    launch.bound !== '' && [launch.bound, 'bounds it'],
    outputFigure(run.outputs),
  ];
  return html('div', {class: 'figures'},
    figures.filter(Boolean).map(([value, label]) => html('div', {}, html('b', {}, value), faint(label))));
}

function pipeTable(launch, cores) {
  const time = sum(cores, core => core.time);
  const rows = cores[0].pipes.map(pipe => {
    const busy = sum(cores, core => core.usage[pipe].busy);
    return html('tr', {}, html('td', {}, PIPES[pipe]), html('td', {}, bar([busy / time, PIPES[pipe]])),
      numberCell(percent(busy / time)), numberCell(timeText(launch, busy / cores.length)));
  });
  const kind = counted(cores.length, cores[0].cube ? 'cube core' : 'vector core');
  return html('div', {}, html('h3', {}, `Busy time, mean of ${kind}`), html('table', {}, rows));
}

function pathTable(report, title, parts) {
  const rows = parts.slice(0, 6).map(part => html('tr', {},
    part.at && html('td', {class: 'name'}, placeLink(report, part.at)), html('td', {}, part.resource),
    html('td', {}, bar([part.share, part.resource])), numberCell(percent(part.share))));
  return rows.length > 0 && html('div', {}, html('h3', {}, title), html('table', {}, rows));
}

function verdictSection(report) {
  const {run, launch} = report;
  const findings = [
    report.diagnostics.map(diagnostic => diagnosticBox(report, diagnostic, true)),
    run.notes.map(note => html('p', {class: 'faint'}, note)),
  ];
  if (!launch) return section('verdict', 'Verdict', html('p', {}, 'No kernel was launched.'), findings);
  const left = launch.cores.length === 0 ? 'only its time and diagnostics; summary.json has the rest'
    : !report.timeline && 'no timeline; trace.json has it, up to its cap';
  return section('verdict', run.launches.length > 1 ? `Verdict on launch ${launch.index + 1}` : 'Verdict',
    headlineFigures(report),
    left && run.launches.length > 1 && html('p', {class: 'faint'}, `For this launch the page has ${left}.`),
    launch.caveats.map(caveat => html('p', {class: 'warning'}, caveat)),
    launch.verdict !== '' && html('p', {class: 'verdict'}, launch.verdict),
    findings,
    launch.advice.map(advice => adviceBox(report, advice, true)),
    html('div', {class: 'columns'},
      [...groupBy(launch.cores, core => core.cube).values()].map(cores => pipeTable(launch, cores)),
      pathTable(report, 'Critical path', launch.pathByResource),
      pathTable(report, 'Critical path by line', launch.pathByLine.filter(part => part.at))));
}
