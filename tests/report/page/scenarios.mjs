// Uses the pages and plots of real runs, all in one browser. scenarios_test.cpp makes the runs in FOLDER.
// It prints a JSON object with each scenario's name, and "ok" or what went wrong.
// usage: node scenarios.mjs FOLDER
import assert from 'node:assert/strict';

import {withPage} from '../../../tools/perfetto/browser.mjs';
import {ALT, CTRL, Reader, SHIFT} from './reader.mjs';

const near = (seen, expected, share = 0.005) =>
  assert.ok(Math.abs(seen - expected) <= share * expected, `${seen} is not near ${expected}`);

/** A sweep's rows as objects. Its cells hold no commas. */
function rowsOf(reader, sweep) {
  const [names, ...rows] = reader.read(`${sweep}/sweep.csv`).trim().split('\n').map(line => line.split(','));
  return rows.map(cells => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

/** Runs in the page: where the parts of a plot are on the screen. */
function plotParts() {
  const middles = selector => [...document.querySelectorAll(selector)].map(node => {
    const {x, y, width, height} = node.getBoundingClientRect();
    return {x: x + width / 2, y: y + height / 2, text: node.textContent, colour: getComputedStyle(node).stroke};
  });
  const [best] = middles('.best');
  const lines = [...document.querySelectorAll('.line')];
  const crosses = middles('.failed');
  const passes = (line, x) =>
    Array.from({length: 400}, (_, y) => new DOMPoint(x, y)).some(at => line.isPointInStroke(at));
  return {
    best, crosses, dots: middles('circle'), grid: middles('.grid'), labels: middles('text[text-anchor=end]'),
    underBest: best && document.elementFromPoint(best.x, best.y).textContent,
    joinedOver: crosses.filter(({x, colour}) =>
      lines.some(line => getComputedStyle(line).stroke === colour && passes(line, x))),
  };
}

const scenarios = {
  async 'the buffers of the Matmul object are mapped'(reader) {
    await reader.open('matmul/report.html');
    const spaces = (await reader.texts('#memory h3')).map(text => text.split(':')[0]);
    for (const space of ['UB', 'L1', 'L0A', 'L0B', 'L0C']) assert.ok(spaces.includes(space), `no ${space}`);
  },

  async 'the times by line add up to those of the verdict'(reader) {
    await reader.open('matmul/report.html');
    const {aic, aiv} = reader.summary('matmul').launches[0].core_kinds;
    const [, cube] = /Mean of \d+ cube cores: .*CUBE ([\d.]+)/.exec(await reader.text('.split'));
    near(Number(cube), aic.pipes.CUBE.busy_us);
    const titles = await reader.page.evaluate(() => [...document.querySelectorAll('.share')].map(cell => cell.title));
    const stores = [...titles.join('\n').matchAll(/vector cores: .*MTE3 ([\d.]+)/g)];
    near(stores.reduce((total, [, time]) => total + Number(time), 0), aiv.pipes.MTE3.busy_us);
  },

  async 'a later cube core shows its multiplications'(reader) {
    await reader.open('matmul/report.html');
    await reader.click('#zoom-all');
    const first = await reader.painted('--CUBE');
    for (const core of ['core1.cubecore0', 'core23.cubecore0']) {
      await reader.chooseCore(core);
      near((await reader.painted('--CUBE')).count, first.count, 0.25);
    }
  },

  async 'each row of the critical path names its resource'(reader) {
    await reader.open('matmul/report.html');
    const rows = await reader.texts('#verdict .columns > :last-child tr');
    const parts = reader.summary('matmul').launches[0].critical_path.lines.filter(part => part.file);
    assert.equal(rows.length, 6);
    rows.forEach((row, index) => assert.match(row, new RegExp(`:${parts[index].line}\\s+${parts[index].resource}\\s`)));
  },

  async 'a program opens on the launch that races, and the others have no error'(reader) {
    await reader.open('thirteen/report.html');
    assert.match(await reader.text('#verdict'), /launch 3\b[^]*error\[race\]/);
    assert.equal(reader.summary('thirteen').diagnostics[0].launch, 2);
    await reader.click('#next-launch');
    assert.match(await reader.text('#verdict h2'), /launch 4$/);
    assert.doesNotMatch(await reader.text('main'), /error\[/);
  },

  async 'every launch is listed and opens, under the totals'(reader) {
    await reader.open('thirteen/report.html');
    const times = reader.summary('thirteen').launches.map(launch => launch.duration_us);
    near(Number(/^13 launches, ([\d.]+)/.exec(await reader.text('#launches h2'))[1]), times.reduce((a, b) => a + b));
    for (const [index, time] of times.entries()) {
      await reader.click(`.launch-list tr:nth-child(${index + 1}) button`);
      near(parseFloat(await reader.text('.figures b')), time);
      assert.ok((await reader.painted('--MTE2')).count > 0);
    }
  },

  async 'the slowest and the faulty launches of a long program have timelines'(reader) {
    await reader.open('many/report.html');
    assert.match(await reader.text('#verdict'), /launch 110\b[^]*error\[race\]/);
    assert.doesNotMatch(await reader.text('main'), /local-out-of-bounds/);
    assert.ok((await reader.painted('--VECTOR')).count > 0);
    await reader.click('#totals td:nth-child(4) button');
    assert.match(await reader.text('#verdict h2'), /launch 90$/);
    assert.ok((await reader.painted('--VECTOR')).count > 0);
    await reader.click('.launch-list tr:nth-child(70) button');
    assert.match(await reader.text('#verdict'), /local-out-of-bounds/);
    assert.ok((await reader.painted('--VECTOR')).count > 0);
    for (const number of [40, 80]) {
      await reader.click(`.launch-list tr:nth-child(${number}) button`);
      near(parseFloat(await reader.text('.figures b')), reader.summary('many').launches[number - 1].duration_us);
    }
  },

  async 'the keyboard picks a slice, opens its line and unfolds the source'(reader) {
    await reader.open('thirteen/report.html');
    await reader.tabTo('canvas');
    for (const key of ['ArrowDown', 'ArrowDown', 'Home']) await reader.press(key);
    const first = await reader.text('#slice');
    assert.match(first, /DataCopy on MTE2/);
    await reader.press('ArrowRight');
    assert.notEqual(await reader.text('#slice'), first);
    await reader.press('ArrowLeft');
    await reader.press('ArrowRight', ALT);
    assert.equal(await reader.text('#slice'), first);
    await reader.press('+');
    const {start} = await reader.view();
    await reader.press('ArrowRight', SHIFT);
    assert.ok(Number((await reader.view()).start) > Number(start));
    await reader.press('Enter');
    assert.ok(await reader.hasFocus('.selected'));
    assert.match(await reader.text('.selected'), /DataCopy\(tile, input/);
    await reader.tabTo('.fold button');
    const folds = (await reader.texts('.fold')).length;
    await reader.press('Enter');
    assert.equal((await reader.texts('.fold')).length, folds - 1);
    assert.ok(await reader.hasFocus('.listing tr[data-line]'));
  },

  async 'the keyboard steps through the launches, and keeps its focus'(reader) {
    await reader.open('thirteen/report.html');
    await reader.tabTo('#launch');
    for (const key of ['ArrowUp', 'ArrowUp']) await reader.press(key);
    assert.match(await reader.text('#verdict h2'), /launch 5$/);
    await reader.tabTo('#next-launch');
    for (const key of ['Enter', 'Enter']) await reader.press(key);
    assert.match(await reader.text('#verdict h2'), /launch 7$/);
    assert.ok(await reader.hasFocus('#next-launch'));
  },

  async 'in a narrow window a link shows the code of its line'(reader) {
    for (const run of ['matmul', 'thirteen']) {
      await reader.open(`${run}/report.html`, {width: 400, height: 700});
      await reader.click('#verdict .place');
      const seen = await reader.page.evaluate(() => {
        const code = new Range();
        code.selectNodeContents(document.querySelector('.selected .code'));
        const {left, right, top, bottom} = code.getBoundingClientRect();
        const overflowing = [document.documentElement, ...document.querySelectorAll('section, .listing')]
          .filter(node => node.scrollWidth > node.clientWidth).map(node => node.id || node.className);
        return {inView: left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight, overflowing};
      });
      assert.deepEqual(seen, {inView: true, overflowing: []});
    }
  },

  async 'the wheel scrolls the page past the timeline, and zooms with Ctrl'(reader) {
    await reader.open('matmul/report.html');
    const [x, y] = await reader.reach('canvas');
    const before = await reader.view();
    await reader.page.mouse('mouseWheel', x, y, {deltaX: 0, deltaY: -100, modifiers: CTRL});
    await reader.settle();
    const zoomed = await reader.view();
    near(Number(zoomed.span), 0.8 * before.span);
    const top = await reader.page.evaluate(() => scrollY);
    await reader.page.mouse('mouseWheel', x, y, {deltaX: 0, deltaY: 100});
    await reader.settle();
    assert.deepEqual(await reader.view(), zoomed);
    await reader.page.waitFor(from => scrollY > from, top);
  },

  async 'the zoom stays when the core changes'(reader) {
    await reader.open('matmul/report.html');
    await reader.click('#zoom-in');
    const zoomed = await reader.view();
    await reader.chooseCore('core2.veccore1');
    assert.deepEqual(await reader.view(), zoomed);
    await reader.click('#balance .target');
    assert.deepEqual(await reader.view(), zoomed);
  },

  async 'Back undoes a link and a change of launch, and stays in the report'(reader) {
    await reader.open('thirteen/report.html', {height: 600});
    await reader.click('#zoom-in');
    const zoomed = await reader.view();
    await reader.reach('#verdict .place');
    const top = await reader.page.evaluate(() => scrollY);
    await reader.click('#verdict .place');
    await reader.back();
    assert.match(await reader.page.evaluate(() => location.href), /report\.html/);
    await reader.page.waitFor(from => scrollY === from, top);
    await reader.click('#next-launch');
    await reader.back();
    await reader.page.waitFor(() => document.querySelector('#verdict h2').textContent.endsWith('launch 3'));
    assert.deepEqual(await reader.view(), zoomed);
  },

  async 'the labels of the timeline follow a change to dark mode'(reader) {
    await reader.open('matmul/report.html');
    await reader.settle();
    await reader.useScheme('dark');
    await reader.settle();
    const labels = await reader.painted('--text');
    assert.ok(labels.count > 100 && labels.left < 20, JSON.stringify(labels));
  },

  async 'the waits of a deadlock are drawn, on the core that hangs'(reader) {
    await reader.open('deadlock/report.html');
    const red = await reader.painted('--error');
    assert.ok(red.count > 1000 && red.right > red.width - 5, JSON.stringify(red));
    await reader.tabTo('canvas');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'End']) await reader.press(key);
    assert.match(await reader.text('#slice'),
      /hangs on VECTOR: waits forever[^]*veccore1[^]*WaitFlag<HardEvent::MTE2_V>/);
  },

  async 'a plot marks and names its best point, on a true axis'(reader) {
    await reader.open('tilings/sweep.svg');
    const [best] = rowsOf(reader, 'tilings').filter(row => row.status === 'ok')
      .sort((a, b) => a.duration_us - b.duration_us);
    const name = `block_dim=${best.block_dim} tiling.tileNum=${best['tiling.tileNum']}`;
    assert.match(await reader.text('text'), new RegExp(`^Fastest: .* at ${name}$`, 'm'));
    const {underBest, dots, grid, labels} = await reader.page.evaluate(plotParts);
    for (const setting of name.split(' ')) assert.match(underBest, new RegExp(`${setting}\\b`));
    // Each dot lies between the grid lines whose labels enclose its time.
    for (const dot of dots) {
      const time = Number(/: ([\d.]+) us/.exec(dot.text)[1]);
      grid.forEach((line, index) => assert.ok((time - labels[index].text) * (line.y - dot.y) > -0.01 * time, dot.text));
    }
  },

  async 'failed points are shown as failed, and break their lines'(reader) {
    await reader.open('failing/sweep.svg');
    const {crosses, joinedOver} = await reader.page.evaluate(plotParts);
    assert.ok(crosses.some(cross => /tiling\.tileNum=3 block_dim=1: output-not-written/.test(cross.text)));
    assert.deepEqual(joinedOver, []);
    const text = await reader.text('text');
    assert.match(text, /Not drawn: 1 line on which every point failed/);
    assert.match(text, /block_dim=3 \(every point failed\)/);
    assert.doesNotMatch(text, /slower|no faster/);
    const counts = [...text.matchAll(/^(\d+) points? failed:/gm)].map(match => Number(match[1]));
    assert.equal(counts.reduce((a, b) => a + b), rowsOf(reader, 'failing').filter(row => row.status !== 'ok').length);
  },

  async 'a plot without a correct point has no axis of times, and keeps text as text'(reader) {
    await reader.open('hopeless/sweep.svg');
    const {best, grid, crosses} = await reader.page.evaluate(plotParts);
    assert.deepEqual([best, grid, crosses.length], [undefined, [], 2]);
    assert.match(await reader.text('text'), /No point is correct[^]*<b>&/);
    assert.deepEqual(await reader.texts('b, parsererror'), []);
  },
};

await withPage(1300, 900, async page => {
  const reader = new Reader(page, process.argv[2]);
  const outcomes = {};
  for (const [name, scenario] of Object.entries(scenarios)) {
    outcomes[name] = await scenario(reader).then(() => page.errors.join('\n') || 'ok', error => error.stack);
    page.errors.length = 0;
  }
  console.log(JSON.stringify(outcomes));
});
